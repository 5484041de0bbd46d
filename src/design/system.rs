//! A whole design: its networks, the interface of its endpoints, and its clocks.

use super::{Design, Signal};
use crate::analysis::Analysis;
use crate::config::Config;
use crate::error::{Error, Result};
use crate::interface::Interface;
use crate::plan::{Plan, idle_key_warnings};
use crate::sim::Agent;

#[derive(Debug)]
pub struct System {
    pub config: Config,
    pub plan: Plan,
    /// Those that are built. They share one graph and one routing.
    pub networks: Vec<Design>,
    /// If those are pruned channels, the whole that they were cut from.
    outline: Option<Design>,
}

impl System {
    /// Plans and analyses a config, and builds the design if its proofs hold or are excused.
    pub fn of(config: &Config, allow_deadlock: bool) -> Result<Self> {
        let plan = Plan::of(config)?;
        let analyses = plan.analyse(config)?;
        Self::new(config, plan, analyses, allow_deadlock)
    }

    pub fn new(config: &Config, plan: Plan, analyses: Vec<Analysis>, allow_deadlock: bool) -> Result<Self> {
        let verified = analyses.into_iter().map(|it| it.verify(allow_deadlock)).collect::<Result<Vec<_>>>()?;
        let channels: Vec<_> = verified[0].channels().map(Design::new).collect();
        let mut networks: Vec<_> = verified.into_iter().map(Design::new).collect();
        let outline = (!channels.is_empty()).then(|| std::mem::replace(&mut networks, channels).remove(0));
        let system = Self { networks, outline, plan, config: config.clone() };
        let mut names = std::collections::HashSet::new();
        if let Some(twice) = system.ports().into_iter().find(|port| !names.insert(port.name.clone())) {
            let message = format!("two ports of the top module would be named `{}`", twice.name);
            return Err(Error::usage(format!("{message}; rename the endpoint, plane or clock that gives that name")));
        }
        Ok(system)
    }

    pub fn name(&self) -> &str {
        &self.plan.name
    }

    pub fn interface(&self) -> &dyn Interface {
        &*self.plan.interface
    }

    pub fn agent(&self) -> &dyn Agent {
        self.interface().agent()
    }

    /// The network that stands for all where they are alike.
    pub fn network(&self) -> &Design {
        self.outline.as_ref().unwrap_or(&self.networks[0])
    }

    /// The networks as a user sees them: each plane, or the outline of the channels.
    pub fn wholes(&self) -> &[Design] {
        self.outline.as_ref().map_or(&self.networks, std::slice::from_ref)
    }

    /// The networks that are built for `design`, which run together.
    pub fn built_for<'a>(&'a self, design: &'a Design) -> &'a [Design] {
        if design.analysis.channels.is_empty() { std::slice::from_ref(design) } else { &self.networks }
    }

    /// Cycles without a beat at any port of `design` after which it has hung, if it holds flits.
    pub fn longest_silence(&self, design: &Design) -> usize {
        self.built_for(design).iter().map(Design::longest_silence).max().unwrap_or(0)
    }

    /// The network whose router stands for all: of channels, the widest.
    pub fn widest_network(&self) -> &Design {
        let built = self.built_for(self.network());
        built.iter().max_by_key(|design| design.widths.flit).unwrap_or(&built[0])
    }

    /// The network, for what works only on a design that is one.
    pub fn sole_network(&self, what: &str) -> Result<&Design> {
        let first = self.network();
        first.name().strip_prefix(&format!("{}_", self.name())).map_or(Ok(first), |plane| {
            Err(Error::usage(format!("{what} works on one plane; choose it, as in --plane {plane}")))
        })
    }

    /// The top module's ports after `clk` and `rst_n`.
    pub fn ports(&self) -> Vec<Signal> {
        self.interface().ports(self)
    }

    /// What a user should know before relying on the design.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.config.spec.flows.warnings.clone();
        if !self.plan.flows.is_empty() && self.plan.clocks.hertz.is_none() {
            warnings.push("without `clocks.clk`, nocgen cannot tell whether the flows fit".to_owned());
        }
        let idle_keys = idle_key_warnings(&self.config, &self.network().analysis);
        let of_networks = self.outline.iter().chain(&self.networks).flat_map(Design::warnings);
        for warning in
            of_networks.chain(self.die_rate_warning()).chain(self.interface().warnings(self)).chain(idle_keys)
        {
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        }
        warnings
    }
}

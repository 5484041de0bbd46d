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
    /// They differ at most in their widths.
    pub networks: Vec<Design>,
}

impl System {
    /// Plans and analyses a config, and builds the design if its proofs hold or are excused.
    pub fn of(config: &Config, allow_deadlock: bool) -> Result<Self> {
        let plan = Plan::of(config)?;
        let analyses = plan.analyse(config)?;
        Self::new(config, plan, analyses, allow_deadlock)
    }

    pub fn new(config: &Config, plan: Plan, analyses: Vec<Analysis>, allow_deadlock: bool) -> Result<Self> {
        let networks = analyses.into_iter().map(|analysis| analysis.verify(allow_deadlock).map(Design::new));
        Ok(Self { networks: networks.collect::<Result<_>>()?, plan, config: config.clone() })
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
        &self.networks[0]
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
        let mut warnings: Vec<String> = Vec::new();
        let idle_keys = idle_key_warnings(&self.config, &self.network().analysis);
        for warning in
            self.networks.iter().flat_map(Design::warnings).chain(self.interface().warnings(self)).chain(idle_keys)
        {
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        }
        warnings
    }
}

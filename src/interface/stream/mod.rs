//! AXI4-Stream ports: those of one network or of several planes, and the converters at them.

mod bench;
pub mod cocotb;
pub mod converters;
pub mod pages;
mod planes;
pub mod shell;
pub mod wrapper;

use std::sync::Arc;

use super::{Interface, Needs, Pages, Tops};
use crate::analysis::Analysis;
use crate::config::{NetworkSpec, Problem, Spec, StreamSpec};
use crate::design::luts::Bill;
use crate::design::{Design, Signal, System};
use crate::emit::FileSet;
use crate::report::{Report, counted};
use crate::sim::{Agent, Shell, StreamAgent};

const ASSUMPTIONS: [&str; 2] = [
    "a sender finishes each packet that it starts, without waiting on other traffic in the same virtual network",
    "a sink accepts each beat in the end, without waiting on other traffic in the same virtual network",
];

#[derive(Debug)]
struct Streams {
    /// Each plane's name and data width. Empty if the top module is one network.
    planes: Vec<(String, usize)>,
    /// Whether the networks have the widths of [[plane]] tables.
    are_planes: bool,
    agent: StreamAgent,
}

pub fn needs(spec: &Spec) -> Result<Needs, Vec<Problem>> {
    let mut base = spec.network.clone();
    base.assumptions = assumptions(&base.stream);
    let plane = |(name, width): &(String, usize)| {
        let name = format!("{}_{name}", base.name);
        let stream = StreamSpec {
            data_width: *width,
            keep_width: base.stream.keep_width.min(1) * width / 8,
            ..base.stream.clone()
        };
        NetworkSpec { module: name.clone(), name, stream, ..base.clone() }
    };
    let (mut networks, planes): (Vec<_>, _) = match spec.only_plane {
        Some(index) => (vec![plane(&spec.planes[index])], Vec::new()),
        None if spec.planes.is_empty() => (vec![base.clone()], Vec::new()),
        None => (spec.planes.iter().map(plane).collect(), spec.planes.clone()),
    };
    for network in &mut networks {
        network.converters = converters::plan(&spec.stream_endpoints, network)?;
    }
    let agent = StreamAgent { networks: base.stream.virtual_networks, adapter_cycles: 0.0 };
    Ok(Needs { networks, interface: Arc::new(Streams { planes, are_planes: base.has_siblings, agent }) })
}

/// What the deadlock proof takes for granted about the endpoints.
pub fn assumptions(stream: &StreamSpec) -> Vec<String> {
    let waits: Vec<_> = stream.waits.iter().map(|(waiter, other)| format!("{waiter} on {other}")).collect();
    let about_waits = (stream.virtual_networks > 1).then(|| match waits.is_empty() {
        true => "at the endpoints, no virtual network waits on another".to_owned(),
        false => format!("at the endpoints, virtual networks wait only as declared: {}", waits.join(", ")),
    });
    ASSUMPTIONS.map(String::from).into_iter().chain(about_waits).collect()
}

pub fn partial_byte_warning(system: &System) -> Option<String> {
    let at_ports = |design: &Design| {
        let NetworkSpec { stream, converters, .. } = &design.analysis.spec;
        let shows_link = converters.len() < design.analysis.topology.endpoint_ids || design.analysis.tree.is_some();
        let widths = converters.iter().map(|endpoint| endpoint.data_width);
        shows_link.then_some(stream.data_width).into_iter().chain(widths).find(|width| width % 8 != 0)
    };
    let width = system.networks.iter().find_map(at_ports)?;
    Some(format!(
        "a `tdata` of {width} bits is not the whole bytes that AXI4-Stream asks for, so Vivado and other IP may \
         refuse the interface; `data_width = {}` would fit",
        width.next_multiple_of(8)
    ))
}

pub fn has_converters(design: &Design) -> bool {
    !design.analysis.spec.converters.is_empty()
}

impl Streams {
    /// Whether each network has a bench of its own. The bench of all planes drives only plain lanes, on one clock.
    fn tests_each(&self, system: &System) -> bool {
        let is_special =
            |it: &Design| has_converters(it) || it.analysis.tree.is_some() || !it.clocked_dies().is_empty();
        self.planes.is_empty() || system.networks.iter().any(is_special)
    }

    /// Converters are in the wrappers, so with any, the outermost module is around those.
    fn joins_wrappers(&self, system: &System) -> bool {
        !self.planes.is_empty() && system.networks.iter().any(has_converters)
    }
}

impl Interface for Streams {
    fn overrules(&self, key: &str) -> bool {
        self.are_planes && key == "link.data_width"
    }

    fn warnings(&self, system: &System) -> Vec<String> {
        Vec::from_iter(partial_byte_warning(system))
    }

    fn area(&self, system: &System) -> Bill {
        let mut bill = Bill::default();
        system.networks.iter().for_each(|design| wrapper::add_area(&mut bill, design));
        bill
    }

    fn ports(&self, system: &System) -> Vec<Signal> {
        if self.planes.is_empty() { system.network().top_signals() } else { planes::ports(system, &self.planes) }
    }

    fn add_modules(&self, files: &mut FileSet, system: &System) {
        let mut wrappers = Vec::new();
        for design in &system.networks {
            let ports = wrapper::Ports::new(design, design.top_signals(), design.networks());
            wrappers.push(wrapper::add(files, design, &ports));
            if has_converters(design) {
                wrapper::add_bench(files, design, &ports, &format!("{}_tb", design.name()), &[]);
            } else if self.tests_each(system) {
                bench::add(files, design);
            }
        }
        if !self.planes.is_empty() {
            planes::add_top(files, system, &self.planes);
        }
        if self.joins_wrappers(system) {
            planes::add_wrapper(files, system, &self.planes, wrappers);
        } else if !self.planes.is_empty() {
            bench::add_for_planes(files, system, &self.planes);
        }
    }

    fn tops(&self, system: &System) -> Tops {
        let top = |is_wrapper| format!("{}{}", system.name(), if is_wrapper { "_axis" } else { "" });
        let whole = (!self.planes.is_empty() && !self.joins_wrappers(system)).then(|| system.name());
        let each = system.networks.iter().filter(|_| self.tests_each(system)).map(Design::name);
        Tops {
            linted: top(self.planes.is_empty() || self.joins_wrappers(system)),
            synthesized: top(system.networks.iter().any(has_converters)),
            benches: whole.into_iter().chain(each).map(|name| format!("{name}_tb")).collect(),
        }
    }

    fn parts(&self, system: &System) -> Vec<(String, usize)> {
        system.networks.iter().flat_map(|design| wrapper::parts(design, design.networks())).collect()
    }

    fn add_aids(&self, files: &mut FileSet, system: &System, ports: &[Signal]) {
        if self.planes.is_empty() && system.network().clocked_dies().is_empty() {
            cocotb::add(files, system.network(), ports);
        }
    }

    fn shell(&self, system: &System, design: &Design) -> Shell {
        shell::shell(system, design)
    }

    fn agent(&self) -> &dyn Agent {
        &self.agent
    }

    fn describe(&self, report: &mut Report, _: &Analysis) {
        let planes: Vec<_> =
            self.planes.iter().map(|(name, width)| format!("{name} of {}", counted(*width, "bit"))).collect();
        if !planes.is_empty() {
            report.line("planes", planes.join(", "));
        }
    }

    fn pages(&self, system: &System, files: &FileSet) -> Pages {
        pages::pages(system, files, self.agent.networks)
    }
}

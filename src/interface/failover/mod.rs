//! Dual planes: the network is built twice, and adapters spread each endpoint's flows over both copies.

mod adapter;
mod bench;
mod ports;
mod report;
mod shell;
mod top;

use std::sync::Arc;

use super::stream::{self, wrapper};
use super::{Interface, Needs, Pages, Tops};
use crate::analysis::Analysis;
use crate::config::dual_plane::{DualPlaneSpec, ENABLED};
use crate::config::{Code, NetworkSpec, Priority, Problem, Spec};
use crate::design::{Design, Signal, System};
use crate::emit::FileSet;
use crate::plan::unless;
use crate::report::Report;
use crate::sim::{Agent, Measurement, Shell, StreamAgent};

const PLANES: usize = 2;
/// Each of the user's virtual networks is two in a plane: one for packets, and one for notes. A note is an
/// acknowledgement, a probe or a reply.
const NETWORKS: usize = 2;
/// The data bits that tell those three apart.
const NOTE_WIDTH: usize = 2;
/// A register on the way in, and one on the way out.
const ADAPTER_CYCLES: f64 = 2.0;

#[derive(Debug)]
struct Failover {
    keys: DualPlaneSpec,
    agent: StreamAgent,
}

/// One plane's design, with the keys of the pair.
#[derive(Clone, Copy)]
struct Planes<'a> {
    design: &'a Design,
    keys: &'a DualPlaneSpec,
}

impl std::ops::Deref for Planes<'_> {
    type Target = Design;

    fn deref(&self) -> &Design {
        self.design
    }
}

pub fn needs(keys: &DualPlaneSpec, spec: &Spec) -> Result<Needs, Vec<Problem>> {
    let mut network = spec.network.clone();
    unless(conflicts(&network))?;
    network.converters = stream::converters::plan(&spec.stream_endpoints, &network)?;
    network.assumptions = stream::assumptions(&network.stream);
    (network.module, network.copies) = (format!("{}_fabric", network.name), PLANES);
    let (networks, stream) = (network.stream.virtual_networks, &mut network.stream);
    stream.virtual_networks *= NETWORKS;
    stream.waits.retain(|_| networks > 1);
    // A packet's last beat waits until its acknowledgement can be sent.
    stream.waits.extend((0..networks).map(|data| (data, networks + data)));
    // No queue of packets delays a probe, so load cannot look like a dead link.
    stream.priority = Priority::Strict;
    let agent = StreamAgent { networks, adapter_cycles: ADAPTER_CYCLES };
    Ok(Needs { networks: vec![network], interface: Arc::new(Failover { keys: keys.clone(), agent }) })
}

fn conflicts(NetworkSpec { routing, stream, .. }: &NetworkSpec) -> Vec<Problem> {
    let conflicts = [
        (
            !routing.ordered,
            "routing that reorders packets, since flows must keep their order",
            "use an algorithm with one path per pair, and leave routing.ordered true",
        ),
        (
            stream.virtual_networks > 1 && stream.priority != Priority::Strict,
            "virtual networks that share a link by turns, since probes need strict priority, and a router has one kind",
            "set stream.priority = \"strict\"",
        ),
        (
            stream.max_packet_flits.is_some(),
            "a bound on packets, since one that is cut would not be acknowledged as sent",
            "remove stream.max_packet_flits, and use wormhole switching",
        ),
        (
            stream.data_width < NOTE_WIDTH,
            "one data bit, since acknowledgements and probes need two",
            "raise link.data_width",
        ),
    ];
    let problem = |(_, what, fix)| {
        Problem::new(ENABLED.path, Code::Conflict, format!("dual planes cannot be used with {what}"), fix)
    };
    conflicts.into_iter().filter(|conflict| conflict.0).map(problem).collect()
}

impl Failover {
    fn on<'a>(&'a self, system: &'a System) -> Planes<'a> {
        Planes { design: system.network(), keys: &self.keys }
    }
}

impl Interface for Failover {
    fn overrules(&self, key: &str) -> bool {
        key == "stream.waits" && self.agent.networks == 1
    }

    fn warnings(&self, system: &System) -> Vec<String> {
        Vec::from_iter(stream::partial_byte_warning(system))
    }

    fn ports(&self, system: &System) -> Vec<Signal> {
        self.on(system).outer_signals()
    }

    fn add_modules(&self, files: &mut FileSet, system: &System) {
        let design = &self.on(system);
        let ports = wrapper::Ports::new(design, design.outer_signals(), design.user_networks());
        top::add(files, design);
        wrapper::add(files, design, &ports);
        bench::add(files, design);
        if stream::has_converters(design) {
            wrapper::add_bench(files, design, &ports, &format!("{}_axis_tb", design.name()), &["plane_enable"]);
        }
    }

    fn tops(&self, system: &System) -> Tops {
        let (name, wrapper) = (system.name().to_owned(), format!("{}_axis", system.name()));
        let converting = stream::has_converters(system.network()).then(|| wrapper.clone());
        let benches = [&name].into_iter().chain(&converting).map(|top| format!("{top}_tb")).collect();
        Tops { linted: wrapper, synthesized: converting.unwrap_or(name), benches }
    }

    fn parts(&self, system: &System) -> Vec<(String, usize)> {
        let design = self.on(system);
        [vec![(adapter::name(&design), design.adapters().len())], wrapper::parts(&design, design.user_networks())]
            .concat()
    }

    fn add_aids(&self, files: &mut FileSet, system: &System, ports: &[Signal]) {
        stream::cocotb::add(files, system.network(), ports);
    }

    fn shell(&self, system: &System, _: &Design) -> Shell {
        shell::shell(system, &self.on(system))
    }

    fn agent(&self) -> &dyn Agent {
        &self.agent
    }

    fn bars_collectives(&self) -> Option<&'static str> {
        Some("collectives run on one plane; use a config of that plane alone")
    }

    fn describe(&self, report: &mut Report, _: &Analysis) {
        report::describe(report, &self.keys);
    }

    fn report_measurement(&self, report: &mut Report, measurement: &Measurement) {
        report::add_balance(report, measurement);
    }

    fn pages(&self, system: &System, files: &FileSet) -> Pages {
        stream::pages::pages(system, files, self.agent.networks)
    }
}

//! Planes: separate networks side by side in one module. They share only the clocks.

use crate::design::{Signal, System};
use crate::emit::FileSet;
use crate::emit::top::empty_top;
use crate::emit::verilog::Connections;

/// Each plane's name and data width.
pub type Planes = [(String, usize)];

/// A plane's port as the module around all planes names it.
pub fn outer(plane: &str, signal: &Signal) -> Signal {
    if signal.is_clocking() { signal.clone() } else { signal.of_part(plane) }
}

/// The ports of a module around others that have these, after `clk` and `rst_n`.
fn joined(planes: &Planes, inner: &[Vec<Signal>]) -> Vec<Signal> {
    let all =
        planes.iter().zip(inner).flat_map(|(plane, signals)| signals.iter().map(|signal| outer(&plane.0, signal)));
    let mut seen = std::collections::HashSet::from(["clk", "rst_n"].map(String::from));
    all.filter(|signal| seen.insert(signal.name.clone())).collect()
}

fn network_ports(system: &System) -> Vec<Vec<Signal>> {
    let clocking = ["clk", "rst_n"].map(|name| Signal::input(name, 1));
    system.networks.iter().map(|design| [clocking.to_vec(), design.top_signals()].concat()).collect()
}

pub fn ports(system: &System, planes: &Planes) -> Vec<Signal> {
    joined(planes, &network_ports(system))
}

pub fn add_top(files: &mut FileSet, system: &System, planes: &Planes) {
    add(files, system, planes, "", network_ports(system), "Each plane is a network of its own, with its own ports.");
}

/// `wrappers` are the ports of each plane's.
pub fn add_wrapper(files: &mut FileSet, system: &System, planes: &Planes, wrappers: Vec<Vec<Signal>>) {
    add(
        files,
        system,
        planes,
        "_axis",
        wrappers,
        "Here, though, each plane is in its wrapper, which has named ports and converters.",
    );
}

fn add(files: &mut FileSet, system: &System, planes: &Planes, suffix: &str, inner: Vec<Vec<Signal>>, remark: &str) {
    let mut top = empty_top(system.network(), format!("{}{suffix}", system.name()), &joined(planes, &inner), remark);
    for ((design, (name, _)), signals) in system.networks.iter().zip(planes).zip(inner) {
        let mut connections = Connections::default();
        signals.iter().for_each(|signal| connections.add(&signal.name, outer(name, signal).name));
        top.add(format!("{}{suffix}", design.name()), format!("u_{name}"), connections);
    }
    files.add_module(system.network(), "rtl", top.module());
}

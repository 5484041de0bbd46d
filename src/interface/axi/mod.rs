//! Memory-mapped ports, whose AXI channels travel on four physical networks.

mod area;
mod containment;
mod dma;
mod flows;
mod map_files;
mod pages;
mod peripherals;
pub mod places;
mod plan;
mod ports;
mod proofs;
pub mod qos;
mod report;
mod rtl;
mod savings;
pub mod shell;
pub mod stages;
mod warnings;
mod widths;
mod windows;

pub use peripherals::Share;
pub use plan::needs;
pub use ports::Outlet;

use super::{Interface, Pages, Tops};
use crate::analysis::Analysis;
use crate::config::axi::{Region, Role, Table};
use crate::config::choice;
use crate::config::flows::Flow;
use crate::config::{NetworkSpec, Problem, Spec};
use crate::design::luts::Bill;
use crate::design::{Design, Signal, System};
use crate::emit::FileSet;
use crate::flows::Placed;
use crate::plan::{Clock, Clocks};
use crate::report::Report;
use crate::router::Proofs;
use crate::sim::{Agent, Measurement, Shell};
use crate::tools::{BenchRun, Simulator};
use crate::topology::Topology;
pub use flows::Shape;
pub use widths::{AxiWidths, longest_pieces};
pub use windows::Window;

// In the order of the system's networks. A write's address rides beside its data on AW.
choice!(Network { Ar = "ar", Aw = "aw", R = "r", B = "b" });

impl Network {
    pub fn is_request(self) -> bool {
        matches!(self, Self::Ar | Self::Aw)
    }

    /// 0 for reads, and 1 for writes.
    pub fn way(self) -> usize {
        self as usize % 2
    }

    /// The networks of a way's requests and of its responses.
    pub fn of_way(way: usize) -> [Self; 2] {
        [[Self::Ar, Self::R], [Self::Aw, Self::B]][way]
    }
}

#[derive(Debug)]
pub struct Axi {
    pub groups: Vec<Group>,
    /// By rising address.
    pub regions: Vec<Region>,
    pub widths: AxiWidths,
    pub ranks: qos::Ranks,
    warnings: Vec<String>,
}

/// The endpoints of one table, with their places.
#[derive(Debug)]
pub struct Group {
    table: Table,
    /// Its place among the groups.
    pub index: usize,
    pub ports: Vec<Port>,
}

#[derive(Debug)]
pub struct Port {
    pub name: String,
    /// Its id in the network.
    pub endpoint: usize,
    pub router: usize,
}

/// The networks and their outline, with the ports around them.
struct Fabric<'a> {
    design: &'a Design,
    networks: &'a [Design],
    axi: &'a Axi,
    clocks: &'a Clocks,
}

impl Group {
    fn member(&self, port: &Port) -> usize {
        self.ports.iter().position(|other| other.name == port.name).unwrap_or_default()
    }

    /// Whether its signals are ports of the top module.
    pub fn is_outside(&self) -> bool {
        self.engine.is_none()
    }
}

impl std::ops::Deref for Group {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.table
    }
}

impl std::ops::Deref for Fabric<'_> {
    type Target = Design;

    fn deref(&self) -> &Design {
        self.design
    }
}

impl Fabric<'_> {
    fn network(&self, network: Network) -> &Design {
        &self.networks[network as usize]
    }
}

impl Axi {
    /// In the order of the config.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (&Group, &Port)> {
        self.all_ports().filter(move |(group, _)| group.role == role)
    }

    /// The bits that number the endpoints with a role.
    fn number_width(&self, role: Role) -> usize {
        crate::bits::index_width(self.with_role(role).count()) as usize
    }

    /// A port's place among those with its role.
    fn number_of(&self, role: Role, port: &Port) -> usize {
        self.with_role(role).position(|(_, other)| other.endpoint == port.endpoint).unwrap_or_default()
    }

    pub fn all_ports(&self) -> impl Iterator<Item = (&Group, &Port)> {
        self.groups.iter().flat_map(|group| group.ports.iter().map(move |port| (group, port)))
    }

    /// The bits of a subordinate's addresses above those that travel, which are the same for all.
    fn high_address(&self, group: &Group, port: &Port) -> u64 {
        let lowest = widths::seen_range(&self.regions, group.index, group.member(port)).unwrap_or_default().0;
        ((lowest % (1 << group.address_width)) >> self.widths.local) as u64
    }

    fn on<'a>(&'a self, system: &'a System) -> Fabric<'a> {
        Fabric { design: system.network(), networks: &system.networks, axi: self, clocks: &system.plan.clocks }
    }
}

impl Interface for Axi {
    fn clocks(&self) -> Vec<Clock> {
        self.groups.iter().map(|group| Clock(group.clock.clone())).collect()
    }

    fn warnings(&self, system: &System) -> Vec<String> {
        let design = self.on(system);
        [self.warnings.clone(), qos::warnings(&design), containment::warnings(&design), peripherals::warnings(&design)]
            .concat()
    }

    fn area(&self, system: &System) -> Bill {
        area::of_ports(&self.on(system))
    }

    fn place(&self, flow: &Flow, _: &Topology) -> Result<Placed, Problem> {
        self.placed(flow)
    }

    /// The config has put walls around the flows, and the networks follow those.
    fn keep_only(&self, _: &[Placed], _: &mut NetworkSpec) {}

    fn names(&self, _: &Spec) -> Vec<String> {
        self.endpoint_names()
    }

    fn ports(&self, system: &System) -> Vec<Signal> {
        self.on(system).outer_signals()
    }

    fn add_modules(&self, files: &mut FileSet, system: &System) {
        rtl::add(files, &self.on(system));
    }

    fn tops(&self, system: &System) -> Tops {
        let name = system.name();
        Tops { linted: name.to_owned(), synthesized: name.to_owned(), benches: vec![format!("{name}_tb")] }
    }

    fn parts(&self, system: &System) -> Vec<(String, usize)> {
        let design = self.on(system);
        let ports = self.groups.iter().map(|group| (rtl::port::name(&design, group), group.ports.len()));
        ports.chain(dma::parts(&design)).collect()
    }

    fn add_aids(&self, files: &mut FileSet, system: &System, ports: &[Signal]) {
        map_files::add(files, &self.on(system), ports);
        dma::add_aids(files, &self.on(system));
    }

    fn shell(&self, system: &System, _: &Design) -> Shell {
        shell::shell(&self.on(system))
    }

    fn agent(&self) -> &dyn Agent {
        self
    }

    fn bars_collectives(&self) -> Option<&'static str> {
        Some("collectives run on a stream fabric, and this one is memory-mapped")
    }

    fn proofs(&self, system: &System) -> Option<Proofs> {
        Some(proofs::proofs(self, system))
    }

    fn describe(&self, report: &mut Report, analysis: &Analysis) {
        report::describe(report, self, analysis);
        peripherals::describe(report, self);
    }

    fn report_bench(&self, system: &System, simulator: Simulator, run: &BenchRun) -> Report {
        report::test(self, system.name(), simulator, run)
    }

    fn report_measurement(&self, report: &mut Report, measurement: &Measurement) {
        report::add_managers(report, self, &measurement.channels);
    }

    fn pages(&self, system: &System, files: &FileSet) -> Pages {
        pages::pages(system, files)
    }
}

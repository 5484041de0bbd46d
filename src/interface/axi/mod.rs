//! AXI4 and AXI4-Lite ports, whose channels travel on four physical networks.

mod map_files;
mod pages;
mod places;
mod plan;
mod ports;
mod proofs;
mod report;
mod rtl;
mod savings;
pub mod shell;
pub mod stages;
mod warnings;
mod widths;

pub use plan::needs;

use super::{Interface, Pages, Tops};
use crate::analysis::Analysis;
use crate::config::axi::{PAGE, Region, Role, Table};
use crate::config::choice;
use crate::design::{Design, Signal, System};
use crate::emit::FileSet;
use crate::plan::{Clock, Clocks};
use crate::report::Report;
use crate::router::Proofs;
use crate::sim::{Agent, Measurement, Shell};
use crate::tools::{BenchRun, Simulator};
pub use widths::{AxiWidths, longest_pieces};

// In the order of the system's networks. A write's address rides beside its data on AW.
choice!(Network { Ar = "ar", Aw = "aw", R = "r", B = "b" });

impl Network {
    pub fn is_request(self) -> bool {
        matches!(self, Self::Ar | Self::Aw)
    }
}

#[derive(Debug)]
pub struct Axi {
    pub groups: Vec<Group>,
    /// By rising address.
    pub regions: Vec<Region>,
    pub widths: AxiWidths,
    warnings: Vec<String>,
}

/// The endpoints of one table, with their places.
#[derive(Debug)]
pub struct Group {
    table: Table,
    pub ports: Vec<Port>,
}

#[derive(Debug)]
pub struct Port {
    pub name: String,
    /// Its id in the network.
    pub endpoint: usize,
    pub router: usize,
}

/// One subordinate's share of a region, as far as a manager can reach it.
#[derive(Clone, Copy, Debug)]
pub struct Window<'a> {
    pub region: &'a Region,
    /// Its place among the region's members.
    pub member: usize,
    /// Of the whole region.
    pub pages: u128,
}

/// The networks and their outline, with the ports around them.
struct Fabric<'a> {
    design: &'a Design,
    networks: &'a [Design],
    axi: &'a Axi,
    clocks: &'a Clocks,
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

    pub fn all_ports(&self) -> impl Iterator<Item = (&Group, &Port)> {
        self.groups.iter().flat_map(|group| group.ports.iter().map(move |port| (group, port)))
    }

    /// The bits of a subordinate's addresses above those that travel, which are the same for all.
    fn high_address(&self, group: &Group, port: &Port) -> u64 {
        let index = self.groups.iter().position(|other| other.name == group.name).unwrap_or_default();
        let member = group.members.iter().position(|member| member.name == port.name).unwrap_or_default();
        let lowest = widths::seen_range(&self.regions, index, member).unwrap_or_default().0;
        ((lowest % (1 << group.address_width)) >> self.widths.local) as u64
    }

    pub fn windows(&self, manager: &Group) -> Vec<Window<'_>> {
        let of_region = |region| {
            let Region { base, granule, members, .. }: &Region = region;
            let reach = region.end().min(1 << manager.address_width).saturating_sub(*base);
            // Whole rounds of turns only, so that every member's window is within reach.
            let pages = (reach - reach % (granule.unwrap_or(PAGE) * members.len() as u128)) / PAGE;
            (0..members.len()).filter(move |_| pages > 0).map(move |member| Window { region, member, pages })
        };
        self.regions.iter().flat_map(of_region).collect()
    }

    fn on<'a>(&'a self, system: &'a System) -> Fabric<'a> {
        Fabric { design: system.network(), networks: &system.networks, axi: self, clocks: &system.plan.clocks }
    }
}

impl Interface for Axi {
    fn clocks(&self) -> Vec<Clock> {
        self.groups.iter().map(|group| Clock(group.clock.clone())).collect()
    }

    fn warnings(&self, _: &System) -> Vec<String> {
        self.warnings.clone()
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
        self.groups.iter().map(|group| (rtl::port::name(&self.on(system), group), group.ports.len())).collect()
    }

    fn add_aids(&self, files: &mut FileSet, system: &System, ports: &[Signal]) {
        map_files::add(files, &self.on(system), ports);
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

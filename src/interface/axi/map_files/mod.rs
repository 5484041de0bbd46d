//! The address map for software, scripts and people: the system's, and each manager's view of it.

mod device_tree;
mod header;
mod json;
mod markdown;

use super::peripherals::Share;
use super::{Fabric, Group};
use crate::config::axi::{Region, Role};
use crate::design::Signal;
use crate::emit::{FileSet, cocotb};

const COCOTB: &[(&str, &str)] = &[
    ("test_axi", include_str!("../../../../testbenches/cocotb/test_axi.py")),
    ("axi_system", include_str!("../../../../testbenches/cocotb/axi_system.py")),
    ("peripheral_models", include_str!("../../../../testbenches/cocotb/peripheral_models.py")),
];

/// A map as one table of managers sees it, or the system's own.
struct View<'a> {
    design: &'a Fabric<'a>,
    manager: Option<&'a Group>,
    /// By rising address.
    entries: Vec<Entry<'a>>,
}

/// A region, or the part of one that a manager reaches.
struct Entry<'a> {
    region: &'a Region,
    name: &'a str,
    /// How many earlier entries have this name.
    repeat: usize,
    subordinates: Vec<&'a str>,
    base: u128,
    size: u128,
    /// Where `base` leads in the system's map.
    system_base: u128,
}

impl Entry<'_> {
    fn last(&self) -> u128 {
        self.base + self.size - 1
    }
}

impl<'a> View<'a> {
    fn new(design: &'a Fabric, manager: Option<&'a Group>) -> Self {
        let axi = design.axi;
        let shares = manager.map_or_else(|| axi.all_shares(), |it| axi.shares(it.spans.clone()));
        let mut seen = std::collections::HashMap::new();
        let entry = |Share { region, owner, from, to, size }| {
            let name = Region::name(region, owner);
            let subordinates = owner.members[region.members.clone()].iter().map(|member| &*member.name).collect();
            let repeat = *seen.entry(name).and_modify(|count| *count += 1).or_insert(0);
            Entry { region, name, repeat, subordinates, base: from, size, system_base: to }
        };
        let is_open = |share: &Share| manager.is_none_or(|manager| !share.region.barred.contains(&manager.name));
        Self { design, manager, entries: shares.into_iter().filter(is_open).map(entry).collect() }
    }

    /// The start of its files' names, and of its macros.
    fn stem(&self) -> String {
        stem(self.design, self.manager)
    }

    fn title(&self) -> String {
        let seen_by = self.manager.map_or(String::new(), |manager| format!(", as {} sees it", manager.name));
        format!("The address map of {}{seen_by}", self.design.name())
    }
}

fn stem(design: &Fabric, manager: Option<&Group>) -> String {
    manager.map_or(design.name().to_owned(), |manager| format!("{}_{}", design.name(), manager.name))
}

fn path(design: &Fabric, manager: Option<&Group>, extension: &str) -> String {
    format!("integration/{}_map.{extension}", stem(design, manager))
}

pub fn add(files: &mut FileSet, design: &Fabric, ports: &[Signal]) {
    let managers = design.axi.groups.iter().filter(|group| group.role == Role::Manager);
    for manager in [None].into_iter().chain(managers.map(Some)) {
        let view = View::new(design, manager);
        files.add(path(design, manager, "h"), header::text(&view));
        files.add(path(design, manager, "json"), format!("{:#}\n", json::of(&view)));
        files.add(path(design, manager, "md"), markdown::text(&view));
        files.add(path(design, manager, "dtsi"), device_tree::text(&view));
    }
    cocotb::add(files, design, design.name(), ports, COCOTB, serde_json::json!({ "map": path(design, None, "json") }));
}

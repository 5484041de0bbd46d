//! The address map for software, scripts and people, and the cocotb test that reads it.

use std::collections::HashMap;

use askama::Template;
use serde_json::{Value as Json, json};

use super::ports::{Bus, interface_name};
use super::{Axi, Fabric, Group, Port};
use crate::config::axi::{Region, Role, Table};
use crate::design::Signal;
use crate::emit::{FileSet, banner, cocotb, render};

const FORMAT: u32 = 1;
const COCOTB: &[(&str, &str)] = &[
    ("test_axi", include_str!("../../../testbenches/cocotb/test_axi.py")),
    ("axi_system", include_str!("../../../testbenches/cocotb/axi_system.py")),
];

#[derive(Template)]
#[template(path = "integration/map.h")]
struct Header<'a> {
    banner: String,
    name: &'a str,
    prefix: String,
    /// The start of each region's names, and their ends with their values.
    regions: Vec<(String, Vec<(String, String)>)>,
}

pub fn add(files: &mut FileSet, design: &Fabric, ports: &[Signal]) {
    let (name, map) = (design.name(), format!("integration/{}_map.json", design.name()));
    files.add(format!("integration/{name}_map.h"), header(design));
    files.add(&map, format!("{:#}\n", json(design)));
    files.add(format!("integration/{name}_map.md"), markdown(design));
    cocotb::add(files, design, name, ports, COCOTB, json!({ "map": map }));
}

fn members<'a>(axi: &'a Axi, region: &Region) -> Vec<&'a str> {
    axi.groups[region.group].ports[region.members.clone()].iter().map(|port| &*port.name).collect()
}

fn owner<'a>(axi: &'a Axi, region: &Region) -> &'a str {
    if region.granule.is_some() { &axi.groups[region.group].name } else { members(axi, region)[0] }
}

fn header(design: &Fabric) -> String {
    let (axi, mut seen) = (design.axi, HashMap::new());
    let constants = |region| {
        let name = owner(axi, region);
        let number = *seen.entry(name).and_modify(|number| *number += 1).or_insert(0);
        // The number comes last, where it cannot make another endpoint's name.
        let ending = if number > 0 { format!("_{number}") } else { String::new() };
        let figures = [("BASE", Some(region.base)), ("SIZE", Some(region.size)), ("LAST", Some(region.end() - 1))];
        let figures = figures.into_iter().chain([("INTERLEAVE", region.granule)]);
        let constant = |(what, value): (&str, Option<u128>)| {
            let value = u64::try_from(value?).ok()?;
            Some((format!("{what}{ending}"), format!("{value:#010x}{}", if value >> 32 == 0 { "UL" } else { "ULL" })))
        };
        (name.to_uppercase(), figures.filter_map(constant).collect())
    };
    let (name, regions) = (design.name(), axi.regions.iter().map(constants).collect());
    render(&Header { banner: banner(design, "//"), name, prefix: name.to_uppercase(), regions })
}

/// Addresses are text, since many readers of JSON lose the low bits of a large number.
fn json(design: &Fabric) -> Json {
    let axi = design.axi;
    let port = |(group, port): (&Group, &Port)| {
        json!({
            "name": port.name,
            "interface": interface_name(group, port),
            "protocol": group.protocol.to_string(),
            "data_width": group.data_width,
            "id_width": if group.is_lite() { 0 } else { Bus::of(group).id },
            "address_width": group.address_width,
            "user_width": group.user_width,
            "clock": design.clock_of(group, port).0,
            "router": port.router,
        })
    };
    let region = |region: &Region| {
        json!({
            "name": owner(axi, region),
            "base": format!("{:#x}", region.base),
            "size": format!("{:#x}", region.size),
            "last": format!("{:#x}", region.end() - 1),
            "subordinates": members(axi, region),
            "interleave": region.granule.map(|bytes| bytes as u64),
        })
    };
    json!({
        "format": FORMAT,
        "name": design.name(),
        "regions": axi.regions.iter().map(region).collect::<Vec<_>>(),
        "managers": axi.with_role(Role::Manager).map(port).collect::<Vec<_>>(),
        "subordinates": axi.with_role(Role::Subordinate).map(port).collect::<Vec<_>>(),
    })
}

/// Such as `64 KiB`.
fn in_units(bytes: u128) -> String {
    let power = (bytes.trailing_zeros() / 10).min(6);
    format!("{} {}", bytes >> (10 * power), ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize])
}

fn markdown(design: &Fabric) -> String {
    let (axi, digits) = (design.axi, 2 + design.axi.widths.address.div_ceil(4));
    let comment: String = banner(design, "<!--").lines().map(|line| format!("{line} -->\n")).collect();
    let mut text = format!("{}\n# The address map of `{}`\n\n", comment.replace("--allow", "allow"), design.name());
    text += "Every other address gives DECERR.\n\n| Base | Last | Size | Subordinate |\n|---|---|---|---|\n";
    for region in &axi.regions {
        let (base, last, names) = (region.base, region.end() - 1, members(axi, region).join("`, `"));
        let turns = region.granule.map_or(String::new(), |bytes| format!(", in turns of {}", in_units(bytes)));
        text +=
            &format!("| `{base:#0digits$x}` | `{last:#0digits$x}` | {} | `{names}`{turns} |\n", in_units(region.size));
    }
    text += "\n| Interface | Role | Protocol | Data bits | Clock | Router |\n|---|---|---|---|---|---|\n";
    for (group, port) in axi.all_ports() {
        let (Table { role, protocol, data_width, .. }, clock) = (&group.table, design.clock_of(group, port).port());
        let name = interface_name(group, port);
        text += &format!("| `{name}` | {role} | {protocol} | {data_width} | `{clock}` | {} |\n", port.router);
    }
    text
}

//! The address map for software, scripts and people.

use std::collections::HashMap;

use askama::Template;
use serde_json::{Value as Json, json};

use crate::config::axi::{AxiSpec, Group, Port, Region, Role};
use crate::design::Design;
use crate::design::axi::{Bus, clock_ports, interface_name};
use crate::emit::{FileSet, banner, render};

const FORMAT: u32 = 1;

#[derive(Template)]
#[template(path = "integration/map.h")]
struct Header<'a> {
    banner: String,
    name: &'a str,
    prefix: String,
    /// The start of each region's names, and their ends with their values.
    regions: Vec<(String, Vec<(String, String)>)>,
}

pub(super) fn json_path(design: &Design) -> String {
    format!("integration/{}_map.json", design.name())
}

pub(super) fn add(files: &mut FileSet, design: &Design) {
    let name = design.name();
    files.add(format!("integration/{name}_map.h"), header(design));
    files.add(json_path(design), format!("{:#}\n", json(design)));
    files.add(format!("integration/{name}_map.md"), markdown(design));
}

fn members<'a>(axi: &'a AxiSpec, region: &Region) -> Vec<&'a str> {
    axi.groups[region.group].ports[region.members.clone()].iter().map(|port| &*port.name).collect()
}

fn owner<'a>(axi: &'a AxiSpec, region: &Region) -> &'a str {
    if region.granule.is_some() { &axi.groups[region.group].name } else { members(axi, region)[0] }
}

fn header(design: &Design) -> String {
    let (axi, mut seen) = (design.axi(), HashMap::new());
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
fn json(design: &Design) -> Json {
    let axi = design.axi();
    let port = |(group, port): (&Group, &Port)| {
        json!({
            "name": port.name,
            "interface": interface_name(group, port),
            "protocol": group.protocol.to_string(),
            "data_width": group.data_width,
            "id_width": if group.is_lite() { 0 } else { Bus::of(group).id },
            "address_width": group.address_width,
            "user_width": group.user_width,
            "clock": group.clock,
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
        "managers": axi.ports(Role::Manager).map(port).collect::<Vec<_>>(),
        "subordinates": axi.ports(Role::Subordinate).map(port).collect::<Vec<_>>(),
    })
}

/// Such as `64 KiB`.
fn in_units(bytes: u128) -> String {
    let power = (bytes.trailing_zeros() / 10).min(6);
    format!("{} {}", bytes >> (10 * power), ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize])
}

fn markdown(design: &Design) -> String {
    let (axi, digits) = (design.axi(), 2 + design.axi().widths.address.div_ceil(4));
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
    for (group @ Group { role, protocol, data_width, .. }, port) in axi.all_ports() {
        let [clock, _] = clock_ports(group.clock.as_deref());
        let name = interface_name(group, port);
        text += &format!("| `{name}` | {role} | {protocol} | {data_width} | `{clock}` | {} |\n", port.router);
    }
    text
}

//! The map for people.

use super::{Entry, View};
use crate::config::axi::{Access, Table};
use crate::emit::banner;
use crate::interface::axi::Outlet;

/// Such as `64 KiB`.
fn in_units(bytes: u128) -> String {
    let power = (bytes.trailing_zeros() / 10).min(6);
    format!("{} {}", bytes >> (10 * power), ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize])
}

fn remarks(Entry { region, base, system_base, .. }: &Entry) -> String {
    let remarks = [
        region.granule.map(|bytes| format!("in turns of {}", in_units(bytes))),
        (region.access != Access::ReadWrite).then(|| region.access.to_string()),
        region.secure.then(|| "secure".to_owned()),
        (base != system_base).then(|| format!("remapped to `{system_base:#x}`")),
    ];
    remarks.into_iter().flatten().map(|remark| format!(", {remark}")).collect()
}

pub fn text(view: &View) -> String {
    let (design, digits) = (view.design, 2 + view.design.axi.widths.address.div_ceil(4));
    let comment: String = banner(design, "<!--").lines().map(|line| format!("{line} -->\n")).collect();
    let mut text = format!("{}\n# {}\n\n", comment.replace("--allow", "allow"), view.title().replace('_', "\\_"));
    text += "Every other address gives DECERR.\n\n| Base | Last | Size | Subordinate |\n|---|---|---|---|\n";
    for entry in &view.entries {
        let (base, last, names) = (entry.base, entry.last(), entry.subordinates.join("`, `"));
        let (size, remarks) = (in_units(entry.size), remarks(entry));
        text += &format!("| `{base:#0digits$x}` | `{last:#0digits$x}` | {size} | `{names}`{remarks} |\n");
    }
    if view.manager.is_some() {
        return text;
    }
    text += "\n| Interface | Role | Protocol | Data bits | Clock | Router |\n|---|---|---|---|---|---|\n";
    for outlet @ Outlet { table, group, port, .. } in design.axi.outlets().filter(|it| it.group.is_outside()) {
        let (Table { role, protocol, data_width, .. }, clock) = (table, design.clock_of(group, port).port());
        let name = outlet.interface_name();
        text += &format!("| `{name}` | {role} | {protocol} | {data_width} | `{clock}` | {} |\n", port.router);
    }
    text
}

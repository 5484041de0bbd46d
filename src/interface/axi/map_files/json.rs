//! The map for scripts. Addresses are text, since many readers of JSON lose the low bits of a large number.

use serde_json::{Value as Json, json};

use super::{Entry, View, path};
use crate::config::axi::Role;
use crate::interface::axi::ports::{Bus, Outlet};

const FORMAT: u32 = 1;

pub fn of(view: &View) -> Json {
    let (design, axi) = (view.design, view.design.axi);
    let region = |entry: &Entry| {
        json!({
            "name": entry.name,
            "base": format!("{:#x}", entry.base),
            "size": format!("{:#x}", entry.size),
            "last": format!("{:#x}", entry.last()),
            "subordinates": entry.subordinates,
            "interleave": entry.region.granule.map(|bytes| bytes as u64),
            "system_base": format!("{:#x}", entry.system_base),
            "access": entry.region.access.to_string(),
            "secure": entry.region.secure,
        })
    };
    let port = |(number, outlet): (usize, Outlet)| {
        let Outlet { name, table, group, port } = outlet;
        let mut entry = json!({
            "name": name,
            "interface": outlet.interface_name(),
            "protocol": table.protocol.to_string(),
            "data_width": table.data_width,
            "id_width": if table.is_lite() { 0 } else { Bus::of(table).id },
            "address_width": table.address_width,
            "user_width": table.user_width,
            "clock": design.clock_of(group, port).0,
            "router": port.router,
        });
        if group.role == Role::Manager {
            (entry["number"], entry["map"]) = (number.into(), path(design, Some(group), "json").into());
        }
        if group.segment.is_some() {
            entry["segment"] = group.name.as_str().into();
        }
        group.is_outside().then_some(entry)
    };
    let mut map =
        json!({ "format": FORMAT, "name": design.name(), "regions": Json::from_iter(view.entries.iter().map(region)) });
    match view.manager {
        Some(manager) => map["manager"] = manager.name.as_str().into(),
        None => {
            let ports =
                |role| Json::from_iter(axi.outlets().filter(|it| it.table.role == role).enumerate().filter_map(port));
            (map["managers"], map["subordinates"]) = (ports(Role::Manager), ports(Role::Subordinate));
        }
    }
    map
}

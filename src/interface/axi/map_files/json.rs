//! The map for scripts. Addresses are text, since many readers of JSON lose the low bits of a large number.

use serde_json::{Value as Json, json};

use super::{Entry, View, path};
use crate::config::axi::Role;
use crate::interface::axi::ports::{Bus, interface_name};
use crate::interface::axi::{Group, Port};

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
    let port = |(number, (group, port)): (usize, (&Group, &Port))| {
        let mut entry = json!({
            "name": port.name,
            "interface": interface_name(group, port),
            "protocol": group.protocol.to_string(),
            "data_width": group.data_width,
            "id_width": if group.is_lite() { 0 } else { Bus::of(group).id },
            "address_width": group.address_width,
            "user_width": group.user_width,
            "clock": design.clock_of(group, port).0,
            "router": port.router,
        });
        if group.role == Role::Manager {
            (entry["number"], entry["map"]) = (number.into(), path(design, Some(group), "json").into());
        }
        group.is_outside().then_some(entry)
    };
    let mut map =
        json!({ "format": FORMAT, "name": design.name(), "regions": Json::from_iter(view.entries.iter().map(region)) });
    match view.manager {
        Some(manager) => map["manager"] = manager.name.as_str().into(),
        None => {
            let ports = |role| Json::from_iter(axi.with_role(role).enumerate().filter_map(port));
            (map["managers"], map["subordinates"]) = (ports(Role::Manager), ports(Role::Subordinate));
        }
    }
    map
}

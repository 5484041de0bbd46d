//! The proof of the walls, in two steps: each address map denies what it should, and a port obeys its map.

use askama::Template;

use crate::config::axi::{Access, Role, Span};
use crate::emit::Module;
use crate::interface::axi::rtl::address_map::{self, Map};
use crate::interface::axi::{Fabric, Group, Network, peripherals};
use crate::router::proofs::{ProofTop, Proofs, sizes};

#[derive(Template)]
#[template(path = "axi/map_proof.v")]
struct MapProof<'a> {
    design: &'a str,
    name: &'a str,
    own_width: usize,
    width: usize,
    ways: [Way; 2],
}

struct Way {
    channel: Network,
    decoder: String,
    address: String,
    /// When an access lies in a span and is allowed, and when its target is then no subordinate of that span.
    spans: Vec<(String, String)>,
}

pub fn add(proofs: &mut Proofs, design: &Fabric) {
    let axi = design.axi;
    let mut regions = axi.regions.iter().chain(axi.segments().flat_map(|(_, segment)| &segment.regions));
    let is_walled = regions
        .any(|it| it.secure || it.access != Access::ReadWrite || !it.barred.is_empty() || !it.barred_ways.is_empty());
    if !is_walled && axi.groups.iter().all(|group| group.remaps.is_empty()) {
        return;
    }
    proofs.generated.extend(address_map::modules(design));
    peripherals::add_proofs(proofs, design);
    proofs.scaled.push("the port behind each wall to one piece in flight; its address map is proved whole".to_owned());
    for manager in axi.groups.iter().filter(|group| group.role == Role::Manager) {
        let (name, subject) = (proofs.top_name(), format!("{}_map", manager.name));
        let (own_width, width) = (manager.address_width, axi.widths.address);
        let ways = [0, 1].map(|way| of_way(design, manager, way));
        let module = Module::rendered(&name, &MapProof { design: design.name(), name: &name, own_width, width, ways });
        proofs.tops.push(ProofTop { module, subject, is_router: false });
        for (way, name) in super::WAYS.into_iter().enumerate() {
            let (mut parameters, _) = super::manager(axi, manager, way, 1, &design.analysis.spec.router);
            parameters.retain(|parameter| parameter.0 != "REORDERS");
            parameters.extend(sizes([("WRITES", way)]));
            proofs.add_block(format!("{}_denied_{name}", manager.name), "axi_walls", parameters);
        }
    }
}

fn of_way(design: &Fabric, manager: &Group, way: usize) -> Way {
    let (axi, channel, map) = (design.axi, Network::of_way(way)[0], Map::of(design, manager));
    let of_span = |&Span { from, size, region, .. }: &Span| {
        let region = Some(&axi.regions[region]).filter(|region| region.allows(manager, way))?;
        let security = if region.secure { " && !arprot[1]" } else { "" };
        let members = axi.groups[region.group].ports[region.members.clone()].iter();
        let misses = members.map(|port| format!("{channel}_map_target != {}", axi.number_of(Role::Subordinate, port)));
        let condition = format!("own_address >= 65'h{from:x} && own_address < 65'h{:x}{security}", from + size);
        Some((condition, misses.collect::<Vec<_>>().join(" && ")))
    };
    let spans = manager.spans.iter().filter_map(of_span).collect();
    Way { channel, decoder: map.decoder(channel), address: map.address(channel), spans }
}

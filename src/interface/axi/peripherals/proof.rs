//! The proof of the walls between a segment's members, which the managers' maps know only by the page.

use askama::Template;

use super::map;
use crate::config::axi::{Region, Role};
use crate::emit::Module;
use crate::interface::axi::{Axi, Fabric};
use crate::router::proofs::{ProofTop, Proofs};

#[derive(Template)]
#[template(path = "axi/segment_proof.v")]
struct SegmentProof<'a> {
    design: &'a str,
    name: &'a str,
    width: usize,
    own_width: usize,
    manager_width: usize,
    members: usize,
    member_width: usize,
    map: String,
    /// When each run of its pages admits an access, and the same for each region, with its member.
    pages: Vec<String>,
    regions: Vec<(String, usize)>,
}

pub fn add_proofs(proofs: &mut Proofs, design: &Fabric) {
    let axi = design.axi;
    proofs.generated.extend(map::modules(design));
    for (group, segment) in axi.segments() {
        let name = proofs.top_name();
        let text = SegmentProof {
            design: design.name(),
            name: &name,
            width: axi.widths.address,
            own_width: group.address_width,
            manager_width: map::manager_width(axi),
            members: segment.peripherals.len(),
            member_width: map::member_width(segment),
            map: map::instance(axi, group, segment).text(design.name()),
            pages: axi.regions.iter().filter(|it| it.group == group.index).map(|it| admits(axi, it)).collect(),
            regions: segment.regions.iter().map(|region| (admits(axi, region), region.group)).collect(),
        };
        let (module, subject) = (Module::rendered(&name, &text), format!("{}_members", group.name));
        proofs.tops.push(ProofTop { module, subject, is_router: false });
    }
}

fn admits(axi: &Axi, region: &Region) -> String {
    let managers = axi.with_role(Role::Manager).enumerate().filter(|(_, (it, _))| !region.barred.contains(&it.name));
    let managers: Vec<_> = managers.map(|(number, _)| format!("walk_key == {number}")).collect();
    let [reads, writes] = [0, 1].map(|way| u8::from(region.access.allows(way)));
    format!(
        "address >= 65'h{:x} && address < 65'h{:x} && (walk_write ? 1'b{writes} : 1'b{reads}){} && ({})",
        region.base,
        region.end(),
        if region.secure { " && !walk_prot[1]" } else { "" },
        managers.join(" || ")
    )
}

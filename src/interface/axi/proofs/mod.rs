//! The proofs of each table's port: its reads and its writes, with the stages that it has, scaled down.

mod walls;

use super::stages::{Cutting, ManagerStages, Pieces};
use super::{Axi, Group};
use crate::config::RouterSpec;
use crate::config::axi::{PAGE, Role};
use crate::design::System;
use crate::emit::library::sources;
use crate::emit::verilog::quoted;
use crate::router::proofs::{COMMON_CHECKS, Parameters, Proofs, sizes};

const MOST_IN_FLIGHT: usize = 2;
/// log2 of the bytes of the narrowest bus.
const NARROWEST: usize = 2;
/// log2 of the beats of AXI's longest burst, and of what stands for it.
const LONGEST_BURST: [usize; 2] = [8, 2];
/// The RTL knows two lengths: AXI's longest burst, and the 16 beats below which only the splitter cuts. They become
/// 4 beats and 2, so that a burst can be cut in a model that is small enough to prove.
const CONSTANTS: [[&str; 3]; 3] = [
    ["_axi_", "LONGEST < 8", "LONGEST < 2"],
    ["_axi_", "LONGEST >= 4", "LONGEST >= 1"],
    ["_axi_", "LONGEST < 4", "LONGEST < 1"],
];
const WAYS: [&str; 2] = ["reads", "writes"];

const HANDSHAKES: &[(&str, &str)] = sources!["testbenches/formal": "any_offer", "steady_offer"];
const ENVIRONMENTS: &[(&str, &str)] = sources!["testbenches/formal/axi":
    "axi_any_map",
    "axi_any_requester",
    "axi_any_responder",
    "axi_manager_reads_proof",
    "axi_manager_writes_proof",
    "axi_subordinate_reads_proof",
    "axi_subordinate_writes_proof",
    "axi_walls_proof",
    "axi_write_checks",
];

pub fn proofs(axi: &Axi, system: &System) -> Proofs {
    let mut proofs = Proofs::new(system.name(), &[COMMON_CHECKS, HANDSHAKES], &[ENVIRONMENTS]);
    proofs.constants = CONSTANTS.to_vec();
    proofs.scaled.push(format!(
        "each AXI port to 2 bursts and {MOST_IN_FLIGHT} pieces in flight, bursts of 4 beats, pieces of 2, buffers for one \
         piece or two, 1 or 2 bits of ID, 2 subordinates, and buses that differ by a factor of 2 at most"
    ));
    let router = &system.network().analysis.spec.router;
    for group in &axi.groups {
        let is_built = |way| group.role == Role::Manager || !axi.reaching(group, way).is_empty();
        for (way, name) in WAYS.into_iter().enumerate().filter(|it| is_built(it.0)) {
            let port = |in_flight| match group.role {
                Role::Manager => manager(axi, group, way, in_flight, router),
                Role::Subordinate => subordinate(axi, group, way, in_flight),
            };
            let (subject, inner) = (format!("{}_{name}", group.name), format!("axi_{}_{name}", group.role));
            let (parameters, cuts) = port(group.outstanding.min(MOST_IN_FLIGHT));
            proofs.add_block(subject.clone(), &inner, parameters);
            // Two bursts that stay whole can only run into a lower limit.
            if !cuts && group.outstanding > 1 {
                proofs.add_block(format!("{subject}_limit"), &inner, port(1).0);
            }
            // Only a third piece can find a buffer for two full.
            let reads = group.role == Role::Manager && way == 0;
            if reads && group.outstanding > MOST_IN_FLIGHT && is_roomy(&axi.manager_stages(group, router), way) {
                proofs.add_block(format!("{subject}_room"), &inner, port(MOST_IN_FLIGHT + 1).0);
            }
        }
    }
    walls::add(&mut proofs, &axi.on(system));
    proofs
}

/// log2 of the beats that stand for those of a burst or a piece.
fn scaled_length(real: usize) -> usize {
    if real == LONGEST_BURST[0] { LONGEST_BURST[1] } else { real.min(1) }
}

/// What all four modules have, and whether a burst can become several pieces. `arriving` is log2 of the most beats in a
/// burst that comes in.
fn common(axi: &Axi, group: &Group, cutting: Cutting, arriving: usize, in_flight: usize) -> (Parameters, bool) {
    let (bus, link) = (group.size(), axi.widths.link_size);
    let longest = scaled_length(cutting.longest);
    let arriving = if arriving > cutting.longest { LONGEST_BURST[1] } else { scaled_length(arriving) };
    let mut parameters = sizes([
        ("BUS_SIZE", NARROWEST + usize::from(bus > link)),
        ("LINK_SIZE", NARROWEST + usize::from(link > bus)),
        ("LONGEST", longest),
        ("OUTSTANDING", in_flight),
        ("MOST_LEN", (1 << arriving) - 1),
    ]);
    parameters.push(("PIECES", quoted(cutting.pieces)));
    (parameters, arriving > longest)
}

/// Whether the read buffer holds two pieces or more, and so has a quicker test for room.
fn is_roomy(stages: &ManagerStages, way: usize) -> bool {
    let longest = stages.cutting[way].longest;
    longest > 0 && stages.read_slots >= 2 << longest
}

fn manager(axi: &Axi, group: &Group, way: usize, in_flight: usize, router: &RouterSpec) -> (Parameters, bool) {
    let stages = axi.manager_stages(group, router);
    let cutting = stages.cutting[way];
    let piece = 1 << scaled_length(cutting.longest);
    let slots =
        if in_flight > 1 && is_roomy(&stages, way) { 2 * piece } else { stages.read_slots.min(piece.max(in_flight)) };
    let class_width = usize::from(group.id_classes > 1);
    let is_striped = axi.regions.iter().any(|region| region.granule.is_some_and(|bytes| bytes < PAGE));
    let link_size = NARROWEST + usize::from(axi.widths.link_size > group.size());
    let reorders = class_width > 0 || stages.is_in_order && (way == 1 || slots > 0);
    let arriving = if group.is_lite() { 0 } else { LONGEST_BURST[0] };
    let (mut parameters, cuts) = common(axi, group, cutting, arriving, in_flight);
    parameters.extend(sizes([
        ("ID_WIDTH", 1),
        ("CLASS_WIDTH", class_width),
        ("IN_ORDER", stages.is_in_order.into()),
        ("STRIPE_SIZE", if is_striped && cutting.pieces == Pieces::Split { link_size } else { PAGE.ilog2() as usize }),
        ("REORDERS", (reorders && in_flight > 1 && (way == 1 || slots != 1)).into()),
    ]));
    parameters.extend(match way {
        0 => sizes([("SLOTS", slots), ("REGISTERED", stages.registers_reads.into())]),
        _ => sizes([("BEATS", stages.write_beats.min(piece + 1)), ("GUARDS_B", group.buffered.into())]),
    });
    (parameters, cuts)
}

fn subordinate(axi: &Axi, group: &Group, way: usize, in_flight: usize) -> (Parameters, bool) {
    let (stages, widths) = (axi.subordinate_stages(group), &axi.widths);
    // One bit for those of the key that the subordinate sees, and one for those that it does not.
    let (seen, hidden) = (stages.id_width.min(1), usize::from(stages.id_width < widths.key()));
    let (mut parameters, cuts) = common(axi, group, stages.cutting[way], widths.longest[way], in_flight);
    parameters.extend(sizes([
        ("KEY_WIDTH", (seen + hidden).max(1)),
        ("KEYS", 1 << (seen + hidden)),
        ("ID_WIDTH", seen),
        ("TRACKS", stages.tracks[way].into()),
        ("REORDERS", (seen > 0 && in_flight > 1).into()),
    ]));
    if way == 1 {
        parameters.extend(sizes([("GUARDED", stages.guards_exclusives.into()), ("LITE", group.is_lite().into())]));
    }
    (parameters, cuts)
}

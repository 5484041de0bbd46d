//! What analysis says of a flow: the flits and beats that its bursts become, and all that they take up on their way.

use super::bounds::speed_of;
use super::contents::READ;
use crate::config::Choice;
use crate::config::flows::Target;
use crate::design::System;
use crate::flows::{Leg, Placed, PortUse, Trip};
use crate::interface::axi::{Axi, Group, Network, Port, Shape, longest_pieces};

/// What a FIFO between two clocks adds at least, in cycles of the one that reads it.
const CROSSING_CYCLES: f64 = 3.0;

pub fn trips(axi: &Axi, system: &System, placed: &Placed) -> Vec<Trip> {
    let each = placed.flow.targets.iter().flat_map(|target| placed.flow.ways().iter().map(move |&way| (target, way)));
    each.map(|(target, way)| trip(axi, system, placed, target, way)).collect()
}

fn trip(axi: &Axi, system: &System, Placed { flow, .. }: &Placed, target: &Target, way: usize) -> Trip {
    let (analysis, clocks) = (&*system.network().analysis, &system.plan.clocks);
    let near @ (manager, own) = axi.manager_of(flow);
    let window = axi.window_to(manager, target).expect("the plan has placed the flow");
    let far @ (subordinate, other) = axi.target(&window);
    let Shape { bytes, beats, size, longest } = axi.shape_of(flow);
    let bytes_a_second = flow.bandwidth / (flow.targets.len() * flow.ways().len()) as f64;
    let bursts = bytes_a_second / bytes as f64;

    // Of one burst: its flits of data, its beats at the subordinate, and the requests that it is cut into.
    let (link, on_bus) = (axi.widths.link_size, |bus: usize| beats << size.saturating_sub(bus));
    let (flits, far_beats, requests) = (on_bus(link), on_bus(link.min(subordinate.size())), beats.div_ceil(longest));
    let turns = window.region.granule.map_or(1, |turn| (beats << size).div_ceil(turn as usize));
    let pieces = flits.div_ceil(1 << longest_pieces(manager, link)[way]).max(requests).max(turns);
    // Its parts pass the members of an interleaved table side by side.
    let far_beats_in_turn = far_beats.div_ceil(turns.min(flow.targets.len()));

    let leg = |network: Network, has_data: bool| {
        let (from, to) = if network.is_request() { (own, other) } else { (other, own) };
        Leg {
            network: Network::ALL.iter().position(|it| *it == network).unwrap_or_default(),
            from: from.endpoint,
            to: to.endpoint,
            flits: if has_data { flits } else { 1 },
            flits_a_second: bursts * if has_data { flits } else { pieces } as f64,
            bytes_a_second: if has_data { bytes_a_second } else { 0.0 },
        }
    };
    let [there, back] = Network::of_way(way);

    // All times are in cycles of `clk`.
    let cycle = |(group, port): (&Group, &Port)| 1.0 / speed_of(clocks, analysis, group, port);
    let of_router = |port: &Port| 1.0 / analysis.speed_of(port.router);
    let crossing =
        |end: (&Group, &Port)| f64::from(end.0.clock.is_some()) * CROSSING_CYCLES * (cycle(end) + of_router(end.1));
    let (stages, far_stages) =
        (axi.manager_stages(manager, &analysis.spec.router), axi.subordinate_stages(subordinate));
    // A segment makes one access at a time. These are the cycles of a lone burst, and of one that follows another.
    let in_segment = subordinate.segment.as_ref().zip(axi.share_of(&window, target)).map(|(segment, share)| {
        let [first, next] =
            [false, true].map(|follows| share.owner.access_cycles(cycle(far) / of_router(other), follows));
        let accesses = on_bus(axi.register_size(segment, share.region)) as f64;
        // It rests for a cycle after each beat, which a crossing hides if another access follows.
        let rests = if share.owner.clock.is_some() { [1.0, 0.0] } else { [flits as f64; 2] };
        [first + (accesses - 1.0) * next + rests[0] + way as f64, accesses * next + rests[1]]
            .map(|cycles| cycles * of_router(other))
    });
    let at_subordinate = in_segment.map_or(subordinate.latency as f64 * cycle(far) + crossing(far), |cycles| cycles[0]);
    let answering = at_subordinate + far_stages.cycles()[way] as f64 * of_router(other);
    // The legs count the flits' own time. A slower port spreads the beats further.
    let in_network = (flits - 1) as f64 * of_router(own).max(of_router(other));
    let at_manager = (beats - 1) as f64 * cycle(near);
    let beyond = |cycles: f64| (cycles.max((far_beats_in_turn - 1) as f64 * cycle(far)) - in_network).max(0.0);
    // A buffered manager's write leaves only when its first piece is whole, and its address waits meanwhile.
    let first_piece = (beats.div_ceil(pieces) as f64 - 1.0) * cycle(near) + of_router(own);
    let waiting = (stages.write_address_cycles() + usize::from(!stages.is_in_order)) as f64 * of_router(own);
    let streaming = match way == READ || stages.write_beats == 0 {
        _ if in_segment.is_some() => -in_network,
        true => beyond(at_manager),
        false => (first_piece - waiting).max(0.0) + beyond((at_manager - first_piece).max(0.0)),
    };

    let (data, what) = (["read data", "write data"][way], ["reads", "writes"][way]);
    let busy = |port: &Port, name: String, cycles: f64| PortUse {
        endpoint: port.endpoint,
        name,
        cycles_a_second: bursts * cycles,
        round_trips_a_second: 0.0,
        bytes_a_second,
    };
    // So much of a store is held until the answer comes.
    let held = |name: String, share: f64| PortUse {
        round_trips_a_second: bursts * share,
        ..busy(own, name, share * answering / if in_segment.is_some() { pieces as f64 } else { 1.0 })
    };
    // Without a reorder buffer, each stripe waits until the one before has been answered.
    let (changes, in_stages) =
        (if stages.is_in_order { 0.0 } else { (turns - 1) as f64 }, stages.cycles()[way] as f64 * of_router(own));
    let between_stripes = changes * (in_stages + answering - of_router(own));
    let limit = axi.limit(clocks, manager).map(|rate| (beats << size) as f64 / rate);
    let slots = Some(stages.read_slots).filter(|&slots| way == READ && slots > 0);
    let ports = [
        Some(PortUse {
            round_trips_a_second: bursts * changes,
            ..busy(own, format!("the {data} port of {}", own.name), beats as f64 * cycle(near) + between_stripes)
        }),
        Some(match in_segment {
            Some([_, cycles]) => busy(other, format!("the segment {}", other.name), cycles),
            None => busy(other, format!("the {data} port of {}", other.name), far_beats as f64 * cycle(far)),
        }),
        limit.map(|cycles| busy(own, format!("the `limit` of {}", own.name), cycles)),
        Some(match manager.is_bridged() {
            true => held(format!("the bus of {}", own.name), requests as f64),
            false => {
                held(format!("the `outstanding` {what} of {}", own.name), pieces as f64 / manager.outstanding as f64)
            }
        }),
        slots.map(|slots| held(format!("the `read_buffer` of {}", own.name), flits as f64 / slots as f64)),
        far_stages.tracks[way].then(|| {
            let cycles = pieces as f64 * subordinate.latency as f64 * cycle(far) / subordinate.outstanding as f64;
            busy(other, format!("the `outstanding` {what} of {}", other.name), cycles)
        }),
    ];
    let in_one_router = 2.0 * system.networks[0].head_latency(0.0) * of_router(own);
    Trip {
        legs: vec![leg(there, way != READ), leg(back, way == READ)],
        ports: ports.into_iter().flatten().collect(),
        cycles_outside: in_stages + crossing(near) + answering + streaming + between_stripes + changes * in_one_router,
    }
}

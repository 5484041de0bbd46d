use super::{Assessment, Kind, assess};
use crate::analysis::loads;
use crate::config::{Algorithm, Choice};
use crate::design::System;
use crate::test_support::{analysis, config};
use crate::traffic::{Demand, Hotspot, Pattern};

/// `shape` is the text below `[topology]`, where `;` ends a line. A flow is `from to MB/s` and further keys.
fn text(shape: &str, flows: &[&str]) -> String {
    let table = |flow: &&str| {
        let words: Vec<_> = flow.splitn(4, ' ').chain([""]).collect();
        format!("; [[flow]]; from = '{}'; to = '{}'; bandwidth = '{}MB/s'; {}", words[0], words[1], words[2], words[3])
    };
    format!("{shape}{}", flows.iter().map(table).collect::<String>()).replace("; ", "\n")
}

fn system(shape: &str, flows: &[&str]) -> System {
    System::of(&config(&text(shape, flows)), false).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_share(assessment: &Assessment, name: &str, expected: f64) {
    let found = assessment.resources.iter().find(|resource| resource.name == name).and_then(|it| it.share);
    assert!(found.is_some_and(|share| (share - expected).abs() < 1e-9), "{name}: {found:?} in {assessment:#?}");
}

/// Its links carry 1,000 MB/s.
const LINE: &str = "size = 3; [link]; data_width = 32; [clocks]; clk = '250MHz'";

#[test]
fn loads_add_up_and_only_the_flows_through_a_full_place_cannot_fit() {
    let found = assess(&system(LINE, &["0 2 600", "1 2 300 burst_bytes = 6", "2 0 1000", "1 1 5"]));
    // Six bytes take two flits of four.
    assert_share(&found, "link r1 east -> r2", 0.6 + 0.4);
    assert_share(&found, "injection at 1", 0.405);
    assert!(found.flows.iter().all(|route| route.fault.is_none()));
    let routes: Vec<_> = found.flows.iter().map(|route| (&route.routers[0][..], route.idle_cycles)).collect();
    assert_eq!(routes, [(&[0, 1, 2][..], 11.0), (&[1, 2], 7.0), (&[2, 1, 0], 11.0), (&[1], 7.0)]);

    let found = assess(&system(LINE, &["0 2 601", "1 2 400", "2 0 9 latency = '43ns'", "2 0 9 latency = '44ns'"]));
    let faults: Vec<_> = found.flows.iter().map(|route| route.fault.as_deref().unwrap_or_default()).collect();
    assert!(faults[..2].iter().all(|why| why.contains("100.1% busy, with 1,001 MB/s")), "{faults:?}");
    assert_eq!(faults[2..], ["it takes 44 ns in an idle network, and its bound is 43 ns", ""]);
}

#[test]
fn shallow_buffers_slow_dies_and_converters_lower_a_capacity() {
    let found = assess(&system(&format!("{LINE}; [router]; kind = 'elastic'; buffer_depth = 1"), &["0 1 100"]));
    assert_share(&found, "link r0 east -> r1", 0.2);
    let dies = "size = 2; [link]; data_width = 32; [chiplets]; dies = 2; own_clocks = true; phit_width = 64; \
                [router]; buffer_depth = 'auto'; [clocks]; clk = '250MHz'; die1 = '125MHz'";
    assert_share(&assess(&system(dies, &["0 1 100"])), "ejection at 1", 0.2);
    let narrow = "; io = '50MHz'; [stream]; keep = true; [[stream.endpoint]]; id = 0; data_width = 8; clock = 'io'";
    assert_share(&assess(&system(&format!("{LINE}{narrow}"), &["0 1 100"])), "the sending port of 0", 2.0);
}

#[test]
fn a_load_that_adaptive_routing_can_move_is_no_fault() {
    let shape = "size = [3, 2]; [link]; data_width = 32; [clocks]; clk = '250MHz'; [routing]; algorithm = 'adaptive'";
    let found = assess(&system(shape, &["0 4 900", "3 5 900"]));
    // Going north is one of the first flow's three choices, since the escape VC is another way east.
    assert_share(&found, "link r3 east -> r4", 0.9 + 0.3);
    assert!(found.flows.iter().all(|route| route.fault.is_none()) && !found.flows[0].has_one_way);
}

const SOC: &str = "size = [2, 2]; [clocks]; clk = '500MHz'; ddr = '250MHz'; \
                   [[endpoint]]; name = 'cpu'; count = 2; role = 'manager'; limit = '2GB/s'; \
                   [[endpoint]]; name = 'ddr'; count = 2; role = 'subordinate'; base = 0; size = 4096; clock = 'ddr'; latency = 100";

#[test]
fn a_memory_mapped_flow_loads_ports_limits_and_buffers() {
    let found = assess(&system(SOC, &["cpu0 ddr 1000 direction = 'both'", "cpu1 ddr1 500"]));
    assert_share(&found, "the read data port of ddr1", (250.0 + 500.0) / 2000.0);
    assert_share(&found, "the write data port of cpu0", 500.0 / 4000.0);
    assert_share(&found, "injection at cpu1 of AR", 500.0 / 4000.0 / 16.0);
    assert_share(&found, "the `limit` of cpu0", 0.5);
    // A buffer of 32 beats, each held for over 400 ns, passes less than 640 MB/s.
    let found =
        assess(&system(&SOC.replace("limit = '2GB/s'", "read_buffer = 32"), &["cpu0 ddr0 640", "cpu1 ddr1 500"]));
    assert!(found.flows[0].fault.as_ref().unwrap().starts_with("the `read_buffer` of cpu0"));
    assert_eq!(found.flows[1].fault, None);
}

#[test]
fn only_the_managers_directions_and_subordinates_of_flows_stay_joined() {
    let built = system(&format!("{SOC}; [flows]; only = true"), &["cpu0 ddr0 5", "cpu1 ddr1 5 direction = 'both'"]);
    let pairs = |network: usize| {
        let talks = built.networks[network].analysis.spec.talks.iter().flatten();
        Vec::from_iter(talks.map(|&(from, to)| format!("{}>{}", built.plan.name_of(from), built.plan.name_of(to))))
    };
    let mut reads = pairs(0);
    reads.sort();
    assert_eq!([reads, pairs(1), pairs(3)], [&["cpu0>ddr0", "cpu1>ddr1"][..], &["cpu1>ddr1"], &["ddr1>cpu1"]]);
}

/// Endpoints 0 and 1 share a router, and three routers have none.
const PLACED: &str = "size = [3, 3]; endpoints = [8, 8, 0, 2, 3, 6, 5]";

/// Each mesh and torus with an algorithm that runs on it.
fn grids() -> impl Iterator<Item = String> {
    let shapes = ["mesh", "torus"].into_iter().flat_map(|kind| Algorithm::NAMES.iter().map(move |name| (kind, name)));
    let shapes = shapes.map(|(kind, name)| format!("kind = '{kind}'; {PLACED}; [routing]; algorithm = '{name}'"));
    shapes.filter(|shape| crate::Config::parse(&format!("[topology]\n{}", text(shape, &[])), "noc.toml", &[]).is_ok())
}

#[test]
fn listed_endpoints_keep_every_algorithm_and_its_loads() {
    assert!(grids().count() > 20);
    for shape in grids() {
        let analysis = analysis(&text(&shape, &[]));
        assert!(analysis.proof.holds(), "{shape}");
        let uniform = Pattern::Uniform.demand(&analysis.topology, Hotspot::default(), 1).unwrap();
        let listed = Demand::spread_over(&analysis.topology, &uniform.pairs().collect());
        let both = loads(&analysis, &[uniform, listed]);
        assert!((both[0].channel_load - both[1].channel_load).abs() < 1e-9, "{shape}: {both:?}");
    }
    let found = assess(&system(&format!("{PLACED}; [clocks]; clk = '1GHz'"), &["2 1 5", "0 4 5"]));
    assert_eq!([&found.flows[0].routers[0], &found.flows[1].routers[0]], [&vec![0, 1, 2, 5, 8], &vec![8, 7, 6, 3]]);
}

#[test]
fn under_every_algorithm_what_is_left_is_what_the_flows_use() {
    for shape in grids() {
        let built = system(&format!("{shape}; [flows]; only = true"), &["2 1 5", "0 4 5", "0 1 5"]);
        let (analysis, found) = (&built.network().analysis, assess(&built));
        let used = found.resources.iter().filter(|resource| matches!(resource.kind, Kind::Link(_))).count();
        // The proof lets a packet of ROMM pass any waypoint.
        assert!(used == analysis.topology.links.len() || shape.contains("romm"), "{shape}");
        let sides = [0, 1, 2, 3].map(|id| (analysis.topology.sends(id), analysis.topology.receives(id)));
        assert_eq!(sides, [(true, false), (false, true), (true, false), (false, false)], "{shape}");
    }
}

#[test]
fn the_proof_is_of_the_flows_alone() {
    let built = |shape: &str, flows: &[&str]| {
        System::of(&config(&text(&format!("{shape}; [flows]; only = true"), flows)), false).map_err(|it| it.to_string())
    };
    let ring = "kind = 'ring'; size = 5; [router]; kind = 'elastic'";
    assert!(built(ring, &["0 2 1", "1 3 1", "2 4 1", "3 0 1"]).is_ok());
    assert!(built(ring, &["0 2 1", "1 3 1", "2 4 1", "3 0 1", "4 1 1"]).unwrap_err().contains("can deadlock"));
    let one_way = "kind = 'custom'; routers = 4; one_way_links = [[0, 1], [1, 2]]";
    assert_eq!(built(one_way, &["0 2 1", "3 3 1"]).unwrap().network().analysis.topology.links.len(), 2);
    assert!(built(one_way, &["0 2 1", "2 0 1"]).unwrap_err().contains("from endpoint 2 to 0 has no way on"));
}

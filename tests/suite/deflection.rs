//! Deflection routers, and the one-way rings and tori that they run on.

use crate::floods::{Floods, NARROW, generated, is_refused, works};
use crate::support::{Project, cases, number};

fn one_way(size: &str, keys: &str) -> String {
    format!("kind = 'torus'; size = {size}; one_way = true; [router]; kind = 'deflection'; {keys}")
}

cases!(works {
    torus: &one_way("[3, 2]", "[stream]; keep = true; user_width = 2");
    ring: &one_way("[1, 4]", "");
    one_way_with_datelines: "kind = 'ring'; size = 3; one_way = true";
});

/// Endpoint 0's flits pass router 1 in every cycle. So do those of 6 at router 1's column, from another row.
#[test]
fn a_sender_that_finds_no_place_is_let_in() {
    let project = generated(&one_way("[3, 3]", NARROW));
    let patience = number(&project.json("check"), "/deflection/patience_cycles") as usize;
    let crossings =
        [&[(0, 2), (1, 2)], &[(7, 4), (1, 4)]].map(|pairs| Floods { endpoints: 9, pairs, ..Floods::default() });
    for served in crossings.iter().map(|floods| floods.on(&project)) {
        assert!(served[0].rate > 0.7 && served[1].longest_gap < patience + 24, "{served:?}");
    }
    project.edit("out/rtl/noc_deflection_core.v", "is_held = column_hold[1]", "is_held = 1'b0");
    assert!(crossings.iter().all(|floods| floods.on(&project)[1].rate == 0.0));
}

#[test]
fn check_gives_the_bound_on_time_in_flight() {
    for (size, cycles) in [("[8, 8]", 71.0), ("[2, 3]", 8.0), ("5", 5.0)] {
        let check = Project::new(&one_way(size, "")).json("check");
        assert!(number(&check, "/deflection/flight_cycles") == cycles && check["ordered"] == false, "{check:#}");
    }
}

#[test]
fn fit_places_its_endpoints() {
    let flows = "[flows]; file = 'f.csv'";
    let project = Project::new(&one_way("[3, 2]", flows));
    project.write("f.csv", "from,to,MB/s\na,b,1\nc,a,9\nb,d,5\n");
    assert_eq!(number(&project.json("fit --out fitted"), "/hop_cost"), 15.0);
}

cases!(is_refused {
    with_a_wide_endpoint: &one_way("[2, 2]", "[[stream.endpoint]]; id = 1; data_width = 128"), "set link.data_width = 128";
    on_a_mesh: "size = [2, 2]; [router]; kind = 'deflection'", "one-way rings and tori";
    in_three_dimensions: &one_way("[2, 2, 2]", ""), "one or two dimensions";
    with_buffers: &one_way("3", "buffer_depth = 2"), "has no buffers";
    with_long_packets: &one_way("3", "[stream]; max_packet_flits = 2"), "sends each beat by itself";
    in_order: &one_way("3", "[routing]; ordered = true"), "pass one that it has deflected";
    with_stages: &one_way("3", "[link]; stages = 1"), "plain links of one cycle";
    with_a_monitor: &one_way("3", "[monitor]; counters = true"), "flits that wait in routers";
    with_virtual_networks: &one_way("3", "[stream]; virtual_networks = 2"), "there are no VCs";
    one_way_on_a_mesh: "size = 3; one_way = true", "a mesh takes no `topology.one_way`";
    one_way_with_romm: "kind = 'ring'; size = 4; one_way = true; [routing]; algorithm = 'romm'", "needs both ways";
});

//! Priority, weights and parallel links do what they say. `tests/long` tries every kind of link and pipeline.

use crate::share_checks::*;
use crate::support::{Project, assert_near, cases};

cases!(holds {
    strict_on_a_narrow_link: STRICT, NARROW;
    strict_into_a_slower_die: STRICT, SLOW_DIE;
    networks_on_a_narrow_link: NETWORKS_1_TO_7, NARROW;
    networks_between_dies: NETWORKS_1_TO_7, "chiplets.dies=[2,1] chiplets.phit_width=4";
    networks_around_an_idle_one: NETWORKS_1_TO_7, AROUND_AN_IDLE_NETWORK;
    networks_around_an_idle_one_on_a_narrow_link: NETWORKS_1_TO_7, &format!("{AROUND_AN_IDLE_NETWORK} {NARROW}");
    senders_on_a_narrow_link: SENDERS_1_TO_4, NARROW;
    senders_on_one_classic_vc: SENDERS_1_TO_4, "router.pipeline=classic router.vcs=1";
});

cases!(is_warned_of {
    senders_on_classic_vcs: SENDERS_1_TO_4, "router.pipeline=classic", "ahead of its turn";
    senders_with_shallow_buffers: SENDERS_1_TO_4, "router.buffer_depth=2", "waits for credits";
    networks_with_shallow_buffers: NETWORKS_1_TO_7, "router.buffer_depth=2", "waits for credits";
    networks_without_room_for_packets: NETWORKS_1_TO_7,
        "router.switching=cut-through stream.max_packet_flits=4 router.buffer_depth=4", "waits for credits";
    senders_without_room_to_store: SENDERS_1_TO_4,
        "router.switching=store-and-forward stream.max_packet_flits=4 router.buffer_depth=6", "waits for credits";
});

#[test]
fn short_packets_among_bubbles_need_the_buffers_that_the_warning_names() {
    let keys = format!(
        "{NETWORKS_1_TO_7} topology.kind=ring topology.size=2 routing.deadlock_avoidance=bubble stream.max_packet_flits=4"
    );
    let (share, warnings) = measure(&keys, 1);
    assert!(share < 0.6 && warnings.contains("buffers of 20 flits"), "{share}\n{warnings}");
    let (share, warnings) = measure(&format!("{keys} router.buffer_depth=20"), 1);
    assert!((0.85..0.9).contains(&share) && !warnings.contains("cannot hold"), "{share}\n{warnings}");
}

#[test]
fn shared_vcs_are_warned_of_where_flits_queue() {
    let adaptive = "routing.algorithm=adaptive router.vcs=2";
    holds(NETWORKS_1_TO_7, adaptive);
    let (share, warnings) = measure(&format!("{NETWORKS_1_TO_7} {adaptive} link.phit_width=10"), 8);
    assert!(share < 0.8 && warnings.contains("only when empty"), "{share}\n{warnings}");
}

#[test]
fn weights_are_warned_of_where_dies_differ_in_rate() {
    let project = Project::new(
        "size = [2]; [router]; vcs = 1; arbiter = 'weighted'; weights = [1, 4]; \
         [chiplets]; dies = 2; own_clocks = true; [clocks]; clk = '600MHz'",
    );
    let is_warned = |rate: &str| {
        let check = project.json(&format!("check --set clocks.die1={rate}"));
        check["warnings"].to_string().contains("between senders on different dies")
    };
    assert!(is_warned("200MHz") && !is_warned("600MHz"));
}

fn a_scheduled_link_loses_nothing(keys: &str) {
    Project::new(&format!("size = [2]; [link]; data_width = 8; {keys}")).assert_works(4);
}

cases!(a_scheduled_link_loses_nothing {
    by_age: "phit_width = 9; [router]; arbiter = 'age'; [routing]; ordered = false";
    ranked_between_clocks: "[router]; vcs = 1; [stream]; virtual_networks = 2; priority = 'strict'; \
                            [chiplets]; dies = 2; phit_width = 6; own_clocks = true";
});

/// Four senders at 0.5 fill two links.
fn both_ways_are_used(graph: &str) {
    let project = Project::new(&format!("kind = 'custom'; {graph}"));
    project.write(
        "routes.csv",
        (0..8).fold("router,destination,next\n".to_owned(), |rows, dest| {
            rows + &format!("{},{dest},{}\n", 1 - dest / 4, dest / 4)
        }),
    );
    let check = project.json("check");
    assert_near(&check, "/throughput_bound/bit-complement", 0.5, 1e-9);
    assert!(!check["warnings"].to_string().contains("routes take only"));
}

const PARALLEL: &str = "routers = 2; concentration = 4; links = [[0, 1], [0, 1]]";

cases!(both_ways_are_used {
    parallel_links: PARALLEL;
    by_up_down: &format!("{PARALLEL}; [routing]; algorithm = 'up-down'");
    by_source_routes: &format!("{PARALLEL}; [routing]; implementation = 'source'");
    by_a_table_of_next_routers: &format!("{PARALLEL}; [routing]; algorithm = 'file'; file = 'routes.csv'");
    two_spines: "routers = 4; endpoints = [0, 0, 0, 0, 1, 1, 1, 1]; links = [[0, 2], [0, 3], [1, 2], [1, 3]]";
});

#[test]
fn a_parallel_link_that_no_route_takes_is_named() {
    let project = Project::new("kind = 'custom'; routers = 2; links = [[0, 1], [0, 1]]");
    project.nocgen("check").exits(0, "routes take only 1 of the 2 links from router 0 to router 1");
}

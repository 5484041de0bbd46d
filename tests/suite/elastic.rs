//! The elastic router, with each feature that it goes with. tests/long/elastic.rs has the slower cases.

use crate::axi_support::PAIR;
use crate::checks::is_clean;
use crate::elastic_checks::{a_hotspot_is_shared, a_lone_stream_runs_at_full_rate, elastic};
use crate::support::{Project, cases};

const LINE: &str = "size = 3";
const SQUARE: &str = "size = [2, 2]";

fn passes_its_bench(shape: &str, keys: &str) {
    let project = Project::new(&elastic(shape, keys));
    project.nocgen("--out out --set link.data_width=16").ok();
    assert!(project.read("out/noc.f").contains("elastic_core") && !project.read("out/noc.f").contains("router_core"));
    project.make("lint").ok();
    project.make("sim SIMULATOR=icarus PACKETS=6").exits(0, "PASS packets=");
}

cases!(passes_its_bench {
    depth_1: LINE, "buffer_depth = 1";
    depth_2_in_two_cycles: LINE, "buffer_depth = 2; pipeline = 'two-cycle'";
    depth_3_with_crosspoints: LINE, "buffer_depth = 3; crossbar = 'matrix'; storage = 'flip-flops'";
    link_stages_with_a_round_trip: LINE, "buffer_depth = 'auto'; [link]; stages = 3";
    link_stages_with_one_credit: LINE, "buffer_depth = 1; pipeline = 'two-cycle'; [link]; stages = 1";
    one_narrow_link: LINE, "[[link.override]]; between = [[0, 1]]; phit_width = 7";
    dies_with_their_own_clocks: "size = 2", "[chiplets]; dies = 2; phit_width = 9; own_clocks = true";
    turn_model: "size = [3, 2]; [routing]; algorithm = 'west-first'", "";
    tables: "size = [2, 2]; [faults]; links = [[0, 1]]; [routing]; implementation = 'table'", "";
    source_routes: "size = [2, 2]; [routing]; implementation = 'source'", "pipeline = 'two-cycle'";
    an_unused_parallel_link: "kind = 'custom'; routers = 2; links = [[0, 1], [0, 1]]", "";
    butterfly: "kind = 'butterfly'; radix = 2; levels = 2", "";
    fat_tree: "kind = 'fat-tree'; radix = 2; levels = 2", "";
    weights_and_a_bound_on_packets: LINE, "arbiter = 'weighted'; weights = [1, 5, 2]; [stream]; max_packet_flits = 3";
    planes: "size = 2", "[[plane]]; data_width = 8; [[plane]]; data_width = 24";
    converters: "size = 2", "[stream]; keep = true; [[stream.endpoint]]; id = 0; data_width = 8; clock = 'io'";
});

#[test]
fn the_bench_fails_if_packets_are_interleaved() {
    let project = Project::new(&elastic(LINE, "[link]; data_width = 16"));
    project.nocgen("--out out").ok();
    project.edit("out/rtl/noc_elastic_output.v", "switched[WIDTH-1]", "1'b1");
    project.make("sim SIMULATOR=icarus PACKETS=6").exits(2, "FAIL");
}

#[test]
fn the_fabric_and_the_lone_router_are_clean() {
    is_clean(&elastic("size = [3, 2]", "[link]; data_width = 8; [monitor]; counters = true"));
}

cases!(a_lone_stream_runs_at_full_rate {
    one_cycle_a_hop: "", 3.0;
});

/// With equal turns at each router, the far corner would get half as much as its neighbour.
#[test]
fn every_sender_gets_the_same_share_of_a_hotspot() {
    a_hotspot_is_shared(&elastic(SQUARE, ""), &[1.0; 4]);
}

#[test]
fn weights_that_cannot_fit_every_receiver_get_a_warning() {
    let warns = |shape: &str| {
        let project = Project::new(&elastic(shape, "arbiter = 'weighted'; weights = [1, 2, 1, 1, 1, 1]"));
        project.nocgen("check").ok().stderr.contains("cannot hold for every receiver")
    };
    assert!(warns("kind = 'ring'; size = 6; [routing]; algorithm = 'up-down'") && !warns("size = [3, 2]"));
}

#[test]
fn each_key_of_vc_routers_is_refused_with_its_reason() {
    let project = Project::new(&elastic("kind = 'ring'; size = 3", "[stream]; max_packet_flits = 2"));
    project.nocgen("check --set router.vcs=1 --set router.buffers=private --set router.switching=wormhole").ok();
    for (setting, reason) in [
        ("router.vcs=2", "has no VCs"),
        ("router.buffers=shared", "has no VCs"),
        ("router.input_speedup=2", "has no VCs"),
        ("routing.dateline_vcs=shared", "has no VCs"),
        ("routing.deadlock_avoidance=bubble", "has neither VCs for a dateline nor room for a bubble"),
        ("router.allocator=wavefront", "needs no allocator"),
        ("router.switching=cut-through", "cannot tell whether a whole packet fits"),
        ("link.flow_control=on-off", "has ready and valid"),
        ("router.pipeline=classic", "takes one or two cycles a hop"),
        ("router.arbiter=matrix", "gives its inputs turns by weight"),
        ("router.arbiter=age", "gives its inputs turns by weight"),
        ("router.storage=block-ram", "reads its FIFOs in the cycle in which a flit leaves"),
    ] {
        let key = setting.split('=').next().unwrap();
        let message = format!("this `{key}` is for `kind = \"vc\"`: an elastic router {reason}");
        project.nocgen(&format!("check --set {setting}")).exits(2, &message);
    }
}

#[test]
fn a_memory_mapped_fabric_is_elastic_unless_its_routing_or_a_key_needs_vcs() {
    let project = Project::new(&format!("size = 6; {PAIR}"));
    for (settings, kind) in [
        ("", "elastic"),
        ("router.pipeline=two-cycle router.buffer_depth=4 link.stages=1", "elastic"),
        ("routing.algorithm=yx topology.size=3x2", "elastic"),
        ("topology.kind=ring routing.algorithm=up-down", "elastic"),
        ("topology.kind=ring", "vc"),
        ("router.vcs=2", "vc"),
        ("router.allocator=input-first", "vc"),
        ("router.pipeline=classic", "vc"),
        ("router.kind=vc", "vc"),
    ] {
        let overrides: String = settings.split_whitespace().map(|setting| format!(" --set {setting}")).collect();
        assert_eq!(project.json(&format!("check{overrides}"))["router_kind"], kind, "{settings}");
    }
    assert_eq!(Project::new("size = 6").json("check")["router_kind"], "vc");
}

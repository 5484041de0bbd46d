//! Virtual networks, switching modes, backpressure, and links that are more than wires.

use crate::checks::{a_lone_packet_takes, engines_agree, proves};
use crate::support::{Project, assert_near, cases, number};

const NARROW: &str = "[link]; data_width = 8";

/// The bench passes, and fails with these words once `module` is edited.
fn passes_and_can_fail(shape: &str, packets: usize, [module, old, new, words]: [&str; 4]) {
    let project = Project::new(&shape.replace("[link]", NARROW));
    project.assert_works(packets);
    project.edit(&format!("out/rtl/noc_{module}.v"), old, new);
    project.make(&format!("sim SIMULATOR=icarus PACKETS={packets}")).exits(2, words);
}

cases!(passes_and_can_fail {
    a_stalled_network_blocks_no_other:
        "size = [2]; [router]; vcs = 1; [link]; [stream]; virtual_networks = 2; priority = 'strict'", 6,
        ["injector", "request_o = |usable", "request_o = full_q", "FAIL"];
    a_stalled_network_leaves_room_in_a_shared_buffer:
        "size = [2]; [router]; vcs = 1; buffers = 'shared'; buffer_depth = 2; [link]; [stream]; virtual_networks = 2", 8,
        ["shared_credits", "has_room = !held[MOST-1]", "has_room = free[0]", "FAIL"];
    an_over_long_packet_is_cut_and_flagged:
        "size = [2]; [router]; switching = 'store-and-forward'; [link]; [stream]; max_packet_flits = 3", 6,
        ["packet_limiter", " && !was_cut_q;", ";", "too_long"];
    a_ring_on_one_vc_needs_its_bubble:
        "kind = 'ring'; size = 12; [routing]; deadlock_avoidance = 'bubble'; [router]; pipeline = 'single-cycle'; \
         [link]; [stream]; max_packet_flits = 2", 6,
        ["admission", " & ~must_wait;", ";", "watchdog"];
    on_off_stops_just_in_time:
        "size = [2]; [router]; buffer_depth = 6; vcs = 1; [link]; flow_control = 'on-off'; stages = 1", 8,
        ["router_2port", "{16'd2, 16'd0}", "{16'd3, 16'd0}", "FAIL"];
    links_differ_in_width_and_depth:
        "size = [3]; [router]; buffer_depth = 'auto'; [link]; stages = 1; [[link.override]]; between = [[1, 2]]; phit_width = 5", 4,
        ["link_receiver", "{phit, earlier_q}", "{earlier_q, phit}", "FAIL"];
    planes_have_their_own_widths:
        "size = [2]; [[plane]]; name = 'a'; data_width = 3; [[plane]]; name = 'b'; data_width = 24", 3,
        ["b_ejector", "credit_q <= pop;", "credit_q <= 0;", "watchdog"];
});

#[test]
fn dies_work_at_any_ratio_of_clocks_and_order_of_resets() {
    let project =
        Project::new(&format!("size = [2]; {NARROW}; [chiplets]; dies = 2; phit_width = 7; own_clocks = true"));
    project.nocgen("--out out").ok();
    project.make("lint").ok();
    assert!(project.read("out/noc.sdc").contains("clk_die1") && project.read("out/noc.f").contains("noc_die1.v"));
    let run = |[period0, period1, lag0, lag1]: [usize; 4]| {
        let clocks = format!("PLUSARGS=+period0={period0} +period1={period1} +lag0={lag0} +lag1={lag1}");
        project.tool("out", "make", ["sim", "SIMULATOR=icarus", "PACKETS=3", &clocks])
    };
    for clocks in [[16, 113, 0, 60], [16, 111, 60, 0], [113, 16, 0, 60], [112, 16, 60, 0], [32, 33, 0, 0]] {
        run(clocks).exits(0, "PASS");
    }
    project.edit("out/rtl/noc_link_sender.v", "up || !CROSSES", "1'b1");
    run([16, 113, 0, 60]).exits(2, "FAIL");
}

#[test]
fn requests_and_replies_hang_on_one_network_and_drain_on_two() {
    let project =
        Project::new(&format!("kind = 'ring'; size = 4; [router]; vcs = 1; {NARROW}; [stream]; waits = [[0, 0]]"));
    let refusal = project.nocgen("check --json").exits(1, "a sink of network 0 waits to send on network 0").json();
    assert!(refusal["deadlock_free"] == false && refusal["network_cycle"][0] == 0);
    project
        .nocgen("check --set stream.virtual_networks=3 --set stream.waits=[[0,1],[1,2],[2,1]]")
        .exits(1, "network 2 waits");
    let load = "sim --rate 0.9 --replies 4 --cycles 2000 --json";
    assert_eq!(project.nocgen(&format!("{load} --allow-deadlock")).exits(1, "deadlock").json()["verdict"], "deadlock");

    let two = "--set stream.virtual_networks=2 --set stream.waits=[[0,1]]";
    let drained = project.nocgen(&format!("{load} {two}")).ok().json();
    assert!(drained["verdict"] == "saturated" && number(&drained, "/accepted") > 0.15, "{drained:#}");
    let light = project.json(&format!("sim --rate 0.002 --replies 2 --cycles 400000 {two}"));
    assert_near(&light, "/latency/mean", number(&light, "/analytic/zero_load_latency"), 0.4);
    let shared = project.json(&format!("sim --rate 0.2 --networks 3,1 {two}"));
    assert_near(&shared, "/networks/0/accepted", 0.15, 0.015);
    assert_near(&shared, "/networks/1/accepted", 0.05, 0.015);
}

cases!(a_lone_packet_takes {
    store_and_forward: "switching = 'store-and-forward'; [link]; stages = 1; [stream]; max_packet_flits = 5", 5, 26;
    cut_through_over_phits: "switching = 'cut-through'; [link]; phit_width = 24; [stream]; max_packet_flits = 5", 5, 26;
    on_off_at_full_rate: "[link]; flow_control = 'on-off'; stages = 2", 200, 211;
});

cases!(engines_agree {
    networks_over_clocked_dies: "kind = 'ring'; size = 2; [router]; vcs = 1; [link]; data_width = 8; [stream]; virtual_networks = 2; \
                                 priority = 'weighted'; weights = [2, 1]; [chiplets]; dies = 2; phit_width = 6; own_clocks = true";
});

cases!(proves {
    networks_on_narrow_links: "size = [2]; [router]; vcs = 1; buffer_depth = 2; pipeline = 'single-cycle'; \
                                      [link]; phit_width = 40; [stream]; virtual_networks = 2";
});

#[test]
fn analysis_counts_a_narrow_link_by_its_cycles() {
    let project =
        Project::new("size = [4, 4]; [router]; buffer_depth = 'auto'; [chiplets]; dies = [2, 1]; phit_width = 19");
    let check = project.json("check");
    assert_near(&check, "/throughput_bound/uniform", 0.25, 1e-9);
    let narrow = &check["link_kinds"][1];
    assert!(
        narrow["count"] == 8 && narrow["cycles_per_flit"] == 4 && narrow["round_trip"] == 16 && narrow["slots"] == 8,
        "{check:#}"
    );
    assert_near(&project.json("check --set routing.algorithm=adaptive"), "/throughput_bound/uniform", 0.25, 1e-9);
}

#[test]
fn a_bubble_s_certificate_orders_whole_rings() {
    let project = Project::new(
        "kind = 'torus'; size = [5, 6]; [routing]; deadlock_avoidance = 'bubble'; [stream]; max_packet_flits = 2",
    );
    assert_eq!(project.json("check --out out")["vcs"], 1);
    let proof: serde_json::Value = serde_json::from_str(&project.read("out/certificate.json")).unwrap();
    let list = |json: &serde_json::Value| serde_json::from_value::<Vec<Vec<usize>>>(json.clone()).unwrap();
    let place = |channel: usize| proof["order"].as_array().unwrap().iter().position(|it| *it == channel).unwrap();
    assert_eq!(list(&proof["rings"]).len(), 2 * (5 + 6));
    let waits = list(&proof["dependencies"]);
    assert!(waits.concat().len() > 100);
    assert!(waits.iter().enumerate().all(|(held, wanted)| wanted.iter().all(|&next| place(held) < place(next))));
}

#[test]
fn what_cannot_work_is_refused_with_the_reason() {
    let (on_off, bubble) =
        ("[link]; flow_control = 'on-off'", "kind = 'ring'; [routing]; deadlock_avoidance = 'bubble'");
    for (keys, words) in [
        ("[router]; switching = 'cut-through'", "needs `stream.max_packet_flits`"),
        ("[router]; switching = 'cut-through'; [stream]; max_packet_flits = 5", "buffer_depth to 5"),
        (&format!("{bubble}; [stream]; max_packet_flits = 3"), "two packets"),
        (&format!("{bubble}; [router]; switching = 'wormhole'"), "room for a whole packet"),
        (&format!("{bubble}; algorithm = 'valiant'; [stream]; max_packet_flits = 2"), "dimension-order"),
        (&format!("{bubble}; ordered = false; [router]; vcs = 2; [stream]; max_packet_flits = 2"), "its own bubble"),
        (&format!("[routing]; algorithm = 'adaptive'; {on_off}"), "when a VC is empty"),
        (&format!("[router]; buffers = 'shared'; {on_off}"), "own slot"),
        (&format!("{on_off}; stages = 2"), "buffer_depth to 8"),
        (&format!("{on_off}; phit_width = 8"), "overrun"),
        ("[router]; buffers = 'shared'; input_speedup = 2", "one read port"),
        ("[router]; buffers = 'shared'; vcs = 1", "nobody to share"),
        ("[router]; vcs = 4; [stream]; virtual_networks = 5", "limit of 16"),
        ("[stream]; waits = [[0, 1]]", "no virtual network 1"),
        ("[stream]; priority = 'strict'", "there is one"),
        ("[stream]; virtual_networks = 2; weights = [1, 2]", "no effect"),
        ("[link]; phit_width = 200", "fits these wires"),
        ("[[link.override]]; between = [[0, 2]]; stages = 1", "no link joins routers 0 and 2"),
        ("[[link.override]]; stages = 1", "needs `between`"),
        ("[chiplets]; dies = 4", "do not divide"),
        ("[chiplets]; stages = 3", "chiplets.dies"),
        ("[[plane]]; name = 'a'; [[plane]]; name = 'A'", "two planes"),
        ("[[plane]]; name = 'a b'", "letters and digits"),
    ] {
        Project::new(&format!("size = 6; {keys}")).nocgen("check").exits(2, words);
    }
    let planes = Project::new("size = 2; [[plane]]; name = 'a'");
    planes.nocgen("sim --rate 0.1").exits(2, "--plane a");
    planes.nocgen("check --plane b").exits(2, "the config has a");
    assert_eq!(planes.json("--plane a --set plane.0.data_width=9 --out out")["flit_width"], 12);
}

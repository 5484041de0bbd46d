//! Recovery from deadlock. `tests/long` overloads larger graphs.

use crate::floods::{NARROW, compile, generated, is_refused, works};
use crate::support::{Project, cases, number};

fn with(shape: &str, scheme: &str) -> String {
    format!("{shape}; [routing]; recovery = '{scheme}'; recovery_cycles = 20; [stream]; max_packet_flits = 2")
}

fn clears_rings_that_overlap(scheme: &str) {
    let project = generated(&format!("{}; {NARROW}", with("kind = 'torus'; size = [3, 3]; one_way = true", scheme)));
    project.make("lint").ok();
    let compile = || compile(&project, "recovery/deadlock_tb.v", &[]);
    // The verdict, the rings that formed, the most at once, the times that two shared a router, and the rounds that found any.
    let run = |load: &str| {
        let printed = project.tool("out", "vvp", ["-n", "bench.vvp", load]).ok().stdout;
        let counts: Vec<usize> = printed.split(['=', ' ', '\n']).filter_map(|word| word.parse().ok()).collect();
        (printed.split(' ').next().unwrap().to_owned(), <[usize; 4]>::try_from(counts).expect(&printed))
    };
    compile();
    let (verdict, [formed, most, overlaps, found]) = run("+rings");
    assert!(verdict == "ARRIVED" && formed > 6 && most >= 3 && overlaps > 0, "{verdict}: {formed}, {most}, {overlaps}");
    assert_eq!(found > 0, scheme != "drain");
    for load in ["+hotspot", "+stall"] {
        let (verdict, [formed, _, _, found]) = run(load);
        assert!(
            verdict == "ARRIVED" && found == 0 && (formed == 0 || scheme == "drain"),
            "{load}: {verdict}, {formed}, {found}"
        );
    }

    project.edit("out/rtl/noc_recovery_round.v", "{rests_q, checks_q, acts_q};", "{rests_q, 2'b00};");
    compile();
    assert_eq!([run("+rings").0, run("+stall").0], ["HUNG", "ARRIVED"]);
}

cases!(clears_rings_that_overlap {
    spin: "spin";
    static_bubble: "static-bubble";
    drain: "drain";
});

#[test]
fn a_drain_that_keeps_time_with_a_packet_s_lap_still_lets_it_out() {
    let ring = "kind = 'ring'; size = 3; one_way = true; [routing]; recovery = 'drain'; recovery_cycles = 1";
    let project = generated(&format!("{ring}; [stream]; max_packet_flits = 1; {NARROW}"));
    let round = number(&project.json("check"), "/recovery/round_cycles");
    let arrived = || {
        compile(&project, "recovery/lone_tb.v", &[format!("-Plone_tb.ROUND={round}")]);
        project.tool("out", "vvp", ["-n", "bench.vvp"]).ok().stdout.trim().parse::<f64>().unwrap()
    };
    assert_eq!(arrived(), round);
    project.edit("out/rtl/noc_recovery_core.v", "~(LINKS_OUT & {M{checks}})", "~{M{checks}}");
    assert!(arrived() < round);
}

cases!(works {
    around_a_fault: &with("size = [3, 2]; [faults]; links = [[1, 4]]", "drain");
    with_two_packets_and_a_monitor: &with("kind = 'ring'; size = 4; [router]; buffer_depth = 4; [monitor]; counters = true", "static-bubble");
});

#[test]
fn check_says_that_it_recovers_and_not_that_it_is_free_of_deadlock() {
    let project = Project::new(&with("size = [3, 3]", "static-bubble"));
    let check = project.json("check");
    assert!(check["deadlock_free"] == false && check["recovers"] == true && check["vcs"] == 1, "{check:#}");
    assert_eq!(check["recovery"]["spare_routers"].as_array().unwrap().len(), 2);
    assert!(!project.nocgen("check").exits(0, "recovers from deadlock").stdout.contains("deadlock-free"));
    project.nocgen("check --set topology.size=3").exits(0, "is not needed here");
    project.nocgen("check --set router.buffer_depth=5").exits(0, "has 4 flits, not the 5");
}

cases!(is_refused {
    without_a_bound: "size = [2, 2]; [routing]; recovery = 'spin'", "needs `stream.max_packet_flits`";
    with_vcs: &with("size = [2, 2]; [router]; vcs = 2", "spin"), "has no VCs";
    with_too_small_a_buffer: &with("size = [2, 2]; [router]; buffer_depth = 1", "spin"), "does not hold a whole packet";
    a_drain_without_a_tour: &with("kind = 'custom'; routers = 3; one_way_links = [[0, 1], [1, 2], [2, 0], [0, 2]]", "drain"), "router 0 has 1 in and 2 out";
    in_elastic_routers: &with("size = [2, 2]; [router]; kind = 'elastic'", "spin"), "holds whole packets";
    cycles_without_a_scheme: "size = 2; [routing]; recovery_cycles = 9", "has no effect";
});

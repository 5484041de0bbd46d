//! Multicast and reduction in the routers.

use crate::collective_alu::run_alu;
use crate::collective_checks::{BOTH, OVERLAPPING, assert_in_network_verified};
use crate::support::{Project, cases, number, repository};

#[test]
fn the_alu_agrees_with_the_host_bit_for_bit() {
    run_alu(2000, ["", ""]).exits(0, "PASS vectors=2000");
}

#[test]
fn an_adder_that_loses_its_sticky_bit_is_caught() {
    run_alu(2000, ["{{WIDTH{1'b0}}, lost}", "0"]).exits(0, "FAIL");
}

#[test]
fn neither_unicast_nor_the_tree_starves_on_a_full_link() {
    let project = Project::new("");
    let blocks =
        ["credit_counter", "arbiter", "or_slices", "round_robin_arbiter", "priority", "collectives/link_share"];
    let read = |name| std::fs::read_to_string(repository().join(format!("templates/rtl/{name}.v"))).unwrap();
    project.write("share.v", blocks.map(read).concat());
    project.write("tb.v", include_str!("../../testbenches/collectives/link_share_tb.v"));
    let run = |one_credit: u8| {
        let command = format!("-g2005 -o tb -s link_share_tb -Plink_share_tb.ONE_CREDIT={one_credit} tb.v share.v");
        project.tool("", "iverilog", command.split(' ')).ok();
        project.tool("", "vvp", ["-n", "tb"])
    };
    (0..2).for_each(|one_credit| drop(run(one_credit).exits(0, "PASS")));
    project.edit("share.v", "!holding_q && (link_credit_i", "(link_credit_i");
    run(0).exits(0, "FAIL");
}

/// The design's own bench has overlapping groups, stalled receivers and unicast overload at once.
fn works(shape: &str, features: &str) {
    Project::new(&format!("{shape}; {features}; {OVERLAPPING}")).assert_works(4);
}

cases!(works {
    mesh: "size = [2, 2]; [link]; data_width = 32", super::BOTH;
    torus_over_serial_links: "kind = 'torus'; size = [2, 2]; [link]; data_width = 5; phit_width = 8; stages = 1",
        "[collectives]; multicast = true";
    fat_tree: "kind = 'fat-tree'; radix = 2; levels = 2; [link]; data_width = 32", "[collectives]; reduction = true";
});

/// Each fault is an edit of one generated file.
fn bench_catches(module: &str, old: &str, new: &str, words: &str) {
    let project = Project::new(&format!("size = [2, 2]; [link]; data_width = 32; {BOTH}; {OVERLAPPING}"));
    project.nocgen("--out out").ok();
    project.edit(&format!("out/rtl/noc_{module}.v"), old, new);
    project.make("sim SIMULATOR=icarus PACKETS=16").exits(2, words);
}

cases!(bench_catches {
    a_fork_that_repeats_a_flit: "tree_fork", " && !served_q[n]", "", "collective lane";
    a_fork_that_ignores_groups: "tree_fork", " && groups[group_i]", "", "collective lane";
    a_root_that_does_not_wait_for_all: "tree_merge", "gathers && !asked_q[group]", "gathers && asked_q[group]", "collective lane";
    a_merge_that_interleaves: "tree_merge", "|busy_q ? busy_q : next", "next", "collective lane";
});

#[test]
fn the_routers_reduce_at_a_flit_a_cycle_and_in_the_order_of_the_reference() {
    // Five branches meet at the router, so the order of the additions shows in the last bits.
    let project = Project::new(&format!("kind = 'crossbar'; size = 5; {BOTH}; {OVERLAPPING}"));
    assert_in_network_verified(&project, "");
    for operation in ["all-reduce", "broadcast"] {
        let json = project.json(&format!("collective --op {operation} --bytes 16KiB"));
        assert!(json["algorithm"] == "in-network" && number(&json, "/cycles") < 1.02 * 2048.0, "{json:#}");
    }
    project.write(
        "step.toml",
        "layers = 3\nendpoints = [0, 1, 3]\n[compute]\nforward = 50\n[data]\nsize = 3\nbytes = 3000",
    );
    assert_eq!(project.json("workload step.toml")["parallelism"]["data"]["algorithms"][0], "in-network");
    project.nocgen("collective --op barrier --algorithm in-network --members 2,4").exits(2, "members = [2, 4]");
}

#[test]
fn switched_off_they_leave_no_trace() {
    let [absent, off] = ["", "; [collectives]; multicast = false; reduction = false"].map(|keys| {
        let project = Project::new(&format!("size = [2, 2]{keys}"));
        let files = project.json("--out out")["files"].clone();
        (files, project.read("out/rtl/noc.v"), project.read("out/rtl/noc_tile_3port.v"))
    });
    assert!(absent == off && !off.1.contains("coll") && !off.2.contains("tree"));
}

#[test]
fn bad_groups_and_combinations_are_refused() {
    let with_members = |members: &str| format!("size = [2, 2]; {BOTH}; [[collectives.group]]; {members}");
    let cases = [
        (with_members("members = [1, 4]"), "no endpoint 4"),
        (with_members("members = [1, 2, 1]"), "listed twice"),
        (with_members("members = []"), "needs members"),
        (with_members(&["members = [0]"; 64].join("; [[collectives.group]]; ")), "at most 63 groups"),
        (format!("size = [2, 2]; {OVERLAPPING}"), "groups need multicast or reduction"),
        (format!("size = [2, 2]; [link]; data_width = 48; {BOTH}"), "multiple of 32"),
        (format!("size = [2, 2]; [link]; flow_control = 'on-off'; {BOTH}"), "on/off has none"),
        (format!("size = [2, 2]; [router]; vcs = 16; {BOTH}"), "needs a VC"),
        (format!("kind = 'butterfly'; radix = 2; levels = 2; {BOTH}"), "no tree of two-way links"),
    ];
    for (shape, words) in cases {
        Project::new(&shape).nocgen("check").exits(2, words);
    }
}

#[test]
fn the_examples_are_proved_with_their_groups() {
    for (name, groups) in [("mesh", 4), ("torus", 2), ("fat_tree", 1)] {
        let project = Project::new("");
        project
            .write("noc.toml", std::fs::read(repository().join(format!("configs/collectives/{name}.toml"))).unwrap());
        let json = project.json("--out out");
        assert_eq!(json["collectives"]["groups"].as_array().map(Vec::len), Some(groups), "{json:#}");
    }
}

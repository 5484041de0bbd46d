//! Two planes: spreading, draining, and surviving a dead link.

use crate::support::{Project, Run, cases};

const PLANES: &str = "[router]; vcs = 1; [link]; data_width = 16; [dual_plane]; enabled = true; patience_cycles = 32";

fn pair_of_routers() -> Project {
    let project = Project::new(&format!("size = [2, 1]; {PLANES}"));
    project.nocgen("--out out").ok();
    project
}

/// A count from the bench's last line.
fn figure(run: &Run, name: &str) -> u64 {
    let pair = run.stdout.split_whitespace().rev().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    pair.unwrap_or_else(|| panic!("no {name} in {run:?}")).parse().unwrap()
}

/// The bench stalls a sink past the timeout, retires each plane, and cuts a link of each, and one of the last in service.
#[test]
fn flows_use_both_planes_and_survive_a_dead_link_with_every_loss_flagged() {
    let project = pair_of_routers();
    project.make("lint").ok();
    let run = project.make("sim SIMULATOR=icarus PACKETS=20").exits(0, "PASS packets=");
    let count = |name| figure(&run, name);
    assert_eq!(count("failures"), 3);
    assert!(count("cut") > 0 && count("lost") >= count("cut") && count("outage") > 0, "{run:?}");
    // Thirteen phases, and two senders.
    assert_eq!(count("plane0") + count("plane1") + count("lost") + count("dropped"), 13 * 2 * 20);
    assert!(count("plane0").min(count("plane1")) > 50, "{run:?}");
}

#[test]
fn keep_user_a_removed_router_and_a_window_of_one_work() {
    let shape =
        format!("size = [3, 1]; [faults]; routers = [0]; [stream]; keep = true; user_width = 3; {PLANES}; window = 1");
    Project::new(&shape).assert_works(2);
}

fn seeded_fault(module: &str, old: &str, new: &str, verdict: &str) {
    let project = pair_of_routers();
    project.edit(&format!("out/rtl/noc_plane_{module}.v"), old, new);
    project.make("sim SIMULATOR=icarus PACKETS=12").exits(2, verdict);
}

cases!(seeded_fault {
    a_flow_changes_plane_early: "sender", "is_busy[dest_q] ? planes[dest_q] : ", "", "FAIL";
    a_loss_passes_for_a_delivery: "adapter", "{acknowledged, lost} : 4'd0", "{acknowledged | lost, 2'd0} : 4'd0", "FAIL";
    a_cut_packet_is_not_marked: "receiver", "{2'b11, {BEAT", "{2'b10, {BEAT", "corrupt";
    the_last_plane_is_given_up: "control", "(other_serves_i || !enable_i)", "1'b1", "last plane in service was given up";
    probes_get_no_reply: "prober", "arrives && in_kind_i == PROBE", "1'b0", "a sound plane was declared failed";
});

fn refused(keys: &str, words: &str) {
    Project::new(&format!("size = [2, 2]; [dual_plane]; {keys}")).nocgen("check").exits(2, words);
}

cases!(refused {
    a_key_without_planes: "window = 4", "no effect on a single plane";
    unordered_routing: "enabled = true; [routing]; algorithm = 'adaptive'", "flows must keep their order";
    virtual_networks: "enabled = true; [stream]; virtual_networks = 2", "probes need strict priority";
    bounded_packets: "enabled = true; [stream]; max_packet_flits = 4", "a bound on packets";
    one_data_bit: "enabled = true; [link]; data_width = 1", "need two";
});

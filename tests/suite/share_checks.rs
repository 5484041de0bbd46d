//! What priority and weights promise: each flow's share of a link that two flood.

use crate::support::{Project, repository};

pub const STRICT: &str = "router.vcs=1 stream.virtual_networks=2 stream.priority=strict";
pub const NETWORKS_1_TO_7: &str =
    "router.vcs=1 stream.virtual_networks=2 stream.priority=weighted stream.weights=[1,7]";
/// The network between the two that flood is idle.
pub const AROUND_AN_IDLE_NETWORK: &str = "stream.virtual_networks=3 stream.weights=[1,8,7]";
pub const SENDERS_1_TO_4: &str = "router.arbiter=weighted router.weights=[1,4,1,1]";

pub const NARROW: &str = "link.phit_width=6";
/// The far die's clock has a third of the rate, so flits wait at the crossing.
pub const SLOW_DIE: &str = "chiplets.dies=[2,1] chiplets.phit_width=64 chiplets.own_clocks=true";

/// The second flow's share of the beats that are delivered, and the design's warnings.
pub fn measure(keys: &str, packet_flits: usize) -> (f64, String) {
    let project =
        Project::new("size = [2, 1]; concentration = 2; [link]; data_width = 8; [router]; buffer_depth = 'auto'");
    let settings: String = keys.split_whitespace().map(|key| format!(" --set {key}")).collect();
    let warnings = project.nocgen(&format!("--out out {settings}")).ok().stderr;
    project.make("lint").ok();
    project.write("out/tb.v", std::fs::read(repository().join("testbenches/fabric/shares_tb.v")).unwrap());
    let networks = keys.rsplit_once("virtual_networks=").map_or("1", |(_, rest)| &rest[..1]);
    let (clock, cycles) = match (keys.contains(SLOW_DIE), keys.contains(SENDERS_1_TO_4)) {
        // Ages settle slowly behind the crossing's deep queues.
        (true, true) => ("-DSLOW_DIE=3", 12_000),
        (true, false) => ("-DSLOW_DIE=3", 1248),
        (false, _) => ("", 1248),
    };
    let build = format!(
        "-o shares {clock} -s shares_tb -Pshares_tb.NETWORKS={networks} -Pshares_tb.CYCLES={cycles} \
         -Pshares_tb.PACKET={packet_flits} -f noc.f tb.v"
    );
    project.tool("out", "iverilog", build.split_whitespace()).ok();
    let output = project.tool("out", "vvp", ["-n", "shares"]).ok().stdout;
    let beats: Vec<f64> = output.split_whitespace().take(2).map(|count| count.parse().unwrap()).collect();
    assert!(beats[1] > 100.0, "{keys}: {output}");
    (beats[1] / (beats[0] + beats[1]), warnings)
}

pub fn holds(promise: &str, keys: &str) {
    let wanted = match promise {
        STRICT => 1.0..=1.0,
        NETWORKS_1_TO_7 => 0.85..=0.9,
        _ => 0.75..=0.85,
    };
    let (share, warnings) = measure(&format!("{promise} {keys}"), 4);
    assert!(wanted.contains(&share) && !warnings.contains("cannot hold"), "{promise} {keys}: {share}\n{warnings}");
}

/// The warning is no false alarm.
pub fn is_warned_of(promise: &str, keys: &str, reason: &str) {
    let (share, warnings) = measure(&format!("{promise} {keys}"), 4);
    assert!(
        share < 0.7 && warnings.contains("weights` cannot hold") && warnings.contains(reason),
        "{keys}: {share}\n{warnings}"
    );
}

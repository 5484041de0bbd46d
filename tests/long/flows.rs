//! Flows on the RTL of whole designs, against what analysis says of them.

use serde_json::Value as Json;

use crate::support::{Project, Run, assert_near, cases, examples, number};

#[test]
fn every_example_meets_its_flows_and_passes_its_bench() {
    for path in examples("flows") {
        let project = Project::new("");
        for command in ["check", "sim --flows", "test --mode assertions", "sim --rate 1", "--out out"] {
            Run::of(project.command(command).arg("--config").arg(&path)).ok();
        }
        project.make("lint").ok();
    }
}

fn flow(from: &str, to: &str, megabytes: f64, keys: &str) -> String {
    format!("; [[flow]]; from = '{from}'; to = '{to}'; bandwidth = '{megabytes}MB/s'; {keys}")
}

/// The first flow's result, whether or not it is met.
fn first_flow(shape: &str) -> Json {
    Project::new(shape).nocgen("sim --flows --cycles 20000 --json").json()["flows"][0].take()
}

/// A light flow takes its idle latency, within so many cycles. A heavy one gets the rate that `check` gives as the most,
/// or this share of it.
fn agrees(shape: &str, [from, to, keys]: [&str; 3], cycles: f64, share: f64) {
    let light = first_flow(&format!("{shape}{}", flow(from, to, 5.0, keys)));
    assert_eq!(light["met"], true, "{light:#}");
    assert_near(&light, "/latency/p50", number(&light, "/idle_latency"), cycles);

    let heavy = format!("{shape}{}", flow(from, to, 20_000.0, keys));
    let most = 20_000.0
        / number(&Project::new(&heavy).nocgen("check --json").exits(1, "cannot fit").json(), "/loads/0/utilisation");
    let result = first_flow(&heavy);
    let achieved = number(&result, "/achieved_mb_s");
    assert!(result["met"] == false && (share * most..1.005 * most).contains(&achieved), "{achieved} of {most}");
}

const LINE: &str = "size = 3; [link]; data_width = 16; [clocks]; clk = '500MHz'";
const PAIR: &str = "size = 2; [clocks]; clk = '500MHz'; [[endpoint]]; name = 'cpu'; role = 'manager'; order = 'id'";
const RAM: &str = "[[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = '64KiB'";

fn axi(manager: &str, subordinate: &str) -> String {
    let clock = if subordinate.contains("'ram'") { "clk = '500MHz'; ram = '200MHz'" } else { "clk = '500MHz'" };
    format!("{PAIR}; {manager}; {RAM}; {subordinate}").replace("clk = '500MHz'", clock)
}

/// Analysis takes each synchroniser at its quickest. An access passes two on each clock, and each may take a cycle more.
const UNLUCKY_PHASES: f64 = 2.0 * (1.0 + 2.5);

cases!(agrees {
    cut_packets: &format!("{LINE}; [stream]; max_packet_flits = 3"), ["0", "2", "burst_bytes = 15"], 0.0, 0.99;
    narrow_links: &LINE.replace("16", "16; phit_width = 8; stages = 2; [router]; buffer_depth = 'auto'"), ["0", "2", ""], 0.0, 0.99;
    a_slow_die: "size = 2; [chiplets]; dies = 2; own_clocks = true; phit_width = 80; [router]; buffer_depth = 'auto'; [clocks]; clk = '500MHz'; die1 = '200MHz'", ["1", "0", ""], 8.0, 0.99;
    a_converter: &format!("{LINE}; io = '100MHz'; [stream]; keep = true; [[stream.endpoint]]; id = 2; data_width = 8; clock = 'io'"), ["0", "2", ""], 2.0, 0.99;
    dual_planes: "size = 2; [link]; data_width = 16; [dual_plane]; enabled = true; [clocks]; clk = '500MHz'", ["0", "1", "burst_bytes = 64"], 0.0, 0.9;
    reads: &axi("", "latency = 10"), ["cpu", "ram", ""], 0.0, 0.99;
    writes: &axi("", "latency = 10"), ["cpu", "ram", "direction = 'write'"], 0.0, 0.99;
    a_slow_clock: &axi("", "clock = 'ram'; latency = 10"), ["cpu", "ram", "direction = 'both'"], 6.0, 0.99;
    a_small_read_buffer: &axi("read_buffer = 32", "latency = 200"), ["cpu", "ram", ""], 0.0, 0.85;
    few_reads_in_flight: &axi("outstanding = 2", "latency = 200"), ["cpu", "ram", "burst_bytes = 8"], 0.0, 0.95;
    a_limit: &axi("limit = '700MB/s'", ""), ["cpu", "ram", "direction = 'both'"], 0.0, 0.98;
    interleaved_long_bursts: &axi("", "count = 2; interleave = 256; router = 0").replace("'id'", "'id'; router = 0"), ["cpu", "ram", "burst_bytes = 4096"], 4.0, 0.95;
    a_segment: &axi("", "protocol = 'apb'; data_width = 16; latency = 3"), ["cpu", "ram", "direction = 'both'"], 3.0, 0.8;
    a_slow_segment: &axi("", "protocol = 'apb'; clock = 'ram'"), ["cpu", "ram", "burst_bytes = 32"], 8.0 * UNLUCKY_PHASES, 0.75;
    small_members: &axi("", "protocol = 'apb'; count = 3").replace("'64KiB'", "4"), ["cpu", "ram", "burst_bytes = 8"], 3.0, 0.6;
    an_ahb_manager: &axi("protocol = 'ahb-lite'", "latency = 20").replace("; order = 'id'", ""), ["cpu", "ram", "direction = 'both'"], 3.0, 0.8;
    a_lite_subordinate: &axi("", "protocol = 'axi4-lite'; data_width = 32"), ["cpu", "ram", ""], 1.0, 0.5;
});

#[test]
fn priority_keeps_a_flow_within_its_bound_beside_a_flood() {
    let flows = flow("video", "ram", 1000.0, "latency = '250ns'") + &flow("cpu", "ram", 3900.0, "burst_bytes = 512");
    let shape = format!("{}; [[endpoint]]; name = 'video'; role = 'manager'; PRIORITY{flows}", axi("", "latency = 10"));
    let [equal, first] = ["", "priority = 1"].map(|key| first_flow(&shape.replace("PRIORITY", key)));
    assert!(equal["met"] == false && first["met"] == true, "{equal:#} {first:#}");
}

#[test]
fn a_dma_engine_has_flows_from_its_manager_and_to_its_registers() {
    let flows = flow("dma", "ram", 800.0, "direction = 'both'") + &flow("cpu", "dma", 4.0, "direction = 'both'");
    let project = Project::new(&format!(
        "{}; [[endpoint]]; name = 'dma'; role = 'dma'; base = 0x10000; [flows]; only = true{flows}",
        axi("", "")
    ));
    assert_near(&project.json("sim --flows --cycles 20000"), "/flows/0/achieved_mb_s", 800.0, 4.0);
    project.assert_works(3);
}

#[test]
fn flows_go_to_a_whole_segment_or_to_members_and_only_those_are_reached() {
    let member = |name, base| {
        format!(
            "[[endpoint]]; name = '{name}'; role = 'subordinate'; protocol = 'apb'; segment = 'slow'; base = {base}; size = 64"
        )
    };
    let shape = format!(
        "{}; {}; count = 2; {}; [flows]; only = true",
        axi("", ""),
        member("io", 0x10000),
        member("spi", 0x10080)
    );
    let whole = Project::new(&(shape.clone() + &flow("cpu", "slow", 30.0, "")));
    assert_eq!(whole.json("sim --flows --cycles 20000")["flows"][0]["to"], "slow");
    let part = Project::new(&(shape + &flow("cpu", "io1", 30.0, "") + &flow("cpu", "ram", 30.0, "")));
    part.nocgen("check").exits(0, "cuts off io0, spi");
    part.assert_works(4);
}

#[test]
fn endpoints_and_converters_that_no_flow_uses_cost_no_gates() {
    let cells = |endpoints: &str, converters: &str| {
        let shape = format!(
            "size = [2, 2]; endpoints = {endpoints}; [link]; data_width = 8; [router]; kind = 'elastic'; {converters}; [flows]; only = true"
        );
        let result = Project::new(&(shape + &flow("0", "2", 5.0, ""))).json("synth --flatten --totals-only");
        number(&result, "/flip_flops")
    };
    assert_eq!(cells("[0, 2, 1, 3]", "[[stream.endpoint]]; id = 3; clock = 'io'"), cells("[0, 2, 1]", ""));
}

#[test]
fn a_pruned_network_is_proved_and_all_engines_agree_on_it() {
    let flows = flow("0", "2", 100.0, "") + &flow("0", "1", 100.0, "") + &flow("1", "2", 200.0, "");
    let project = Project::new(&format!("{LINE}; [router]; kind = 'elastic'; [flows]; only = true{flows}"));
    let proofs = project.json("prove");
    assert!(proofs["properties"].as_array().unwrap().iter().all(|it| it["status"] == "proved"), "{proofs:#}");
    let [tiled, flat, sliced] =
        ["tiled", "flat", "sliced"].map(|it| project.json(&format!("sim --flows --cycles 5000 --engine {it}")));
    assert_eq!([&tiled["flows"]; 2], [&flat["flows"], &sliced["flows"]]);
}

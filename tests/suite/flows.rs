//! Flows through the command: `check`, `sim --flows`, the datasheet, and the RTL of `flows.only`.

use serde_json::json;

use crate::support::{Project, assert_near, number};

/// Two senders and a receiver on one router, whose ports carry 500 MB/s.
fn funnel(flows: &str) -> Project {
    let project = Project::new(
        "size = 1; concentration = 3; [router]; kind = 'elastic'; [link]; data_width = 8; [clocks]; clk = '500MHz'; \
         [flows]; file = 'flows.csv'; only = true",
    );
    project.write("flows.csv", format!("from,to,MB/s,latency (ns)\n{flows}"));
    project
}

#[test]
fn a_flow_is_met_only_if_it_gets_its_bandwidth_within_its_bound() {
    let project = funnel("cam,mem,350,\n<b>cpu,mem,100,40\n");
    let result = project.json("sim --flows --cycles 10000");
    for (index, from, required) in [(0, "cam", 350.0), (1, "<b>cpu", 100.0)] {
        let flow = &result["flows"][index];
        assert_eq!(
            json!([flow["from"], flow["to"], flow["required_mb_s"], flow["met"]]),
            json!([from, "mem", required, true])
        );
        assert_near(flow, "/achieved_mb_s", required, 0.005 * required);
        assert_eq!(number(flow, "/latency/min"), number(flow, "/idle_latency"));
        assert_eq!(number(flow, "/latency_ns/p99"), 2.0 * number(flow, "/latency/p99"));
    }
    project.nocgen("report --skip area --cycles 2000 --out out").ok();
    let page = project.read("out/report.html");
    for words in
        ["2 of 2</strong> flows met", "<td>&#60;b&#62;cpu -&#62; mem</td>", "latency (ns)", "ejection at mem: 90."]
    {
        assert!(page.contains(words) && !page.contains("<b>"), "no {words} in {page}");
    }

    // It fits when idle, but not behind the other's packets.
    project.edit("flows.csv", "100,40", "100,10");
    project.nocgen("check").ok();
    let run = project.nocgen("sim --flows --cycles 10000 --json").exits(1, "cpu -> mem: the 99th percentile");
    assert_eq!([&run.json()["flows"][0]["met"], &run.json()["flows"][1]["met"]], [true, false]);

    project.edit("flows.csv", "350,", "450,");
    project.edit("flows.csv", "100,10", "100,");
    let run = project.nocgen("check --json").exits(1, "ejection at mem would be 110.0% busy, with 550 MB/s");
    assert_eq!(run.json()["flows"][1]["fits"], false);
    project.nocgen("--out rtl").exits(0, "warning: 2 of 2 flows cannot fit");
    let run = project.nocgen("sim --flows --cycles 10000 --json").exits(1, "1 of 2 flows fell short");
    assert_near(&run.json(), "/flows/0/achieved_mb_s", 400.0, 2.0);

    // This is beyond the port by less than a run can show.
    project.edit("flows.csv", "450,", "401,");
    project.nocgen("sim --flows --cycles 10000").exits(1, "would be 100.2% busy");
}

#[test]
fn what_flows_need_and_what_they_rule_out_is_said() {
    let project = funnel("cam,mem,350,\ncpu,mem,100,\n");
    project.write("m.csv", "source,destination,rate\n0,2,0.1\n");
    for (arguments, words) in [
        ("sim --flows --rate 0.1", "cannot be used with"),
        ("sim --matrix m.csv", "has left out the way from endpoint 0 to 2"),
        ("sim --traffic hotspot --rate 0.1", "has left out the way"),
        ("sim --rate 0.1 --replies 1", "has left out the way from endpoint 1 to 0"),
        ("collective --op all-reduce --bytes 64", "`flows.only` has left ways out"),
        ("check --set topology.concentration=2", "line 3: there is no endpoint 2 for \"cpu\""),
    ] {
        project.nocgen(arguments).exits(2, words);
    }
    project.edit("noc.toml", "clk = '500MHz'", "");
    project.nocgen("check").exits(0, "cannot tell whether the flows fit");
    project.nocgen("sim --flows").exits(2, "add clk =");
    Project::new("size = 2").nocgen("sim --flows").exits(2, "the config has no flows");
    Project::new("size = 2; [flows]; only = true").nocgen("check").exits(2, "has no flows to act on");
    Project::new("size = 2; endpoints = [0, 2]").nocgen("check").exits(2, "there is no router 2");
}

#[test]
fn a_packet_that_no_flow_allows_is_dropped_and_the_bench_would_notice_if_not() {
    let project = funnel("a,b,5,\na,c,5,\nb,c,5,\n");
    project.assert_works(8);
    // The second sender may reach endpoint 2 alone.
    project.edit("out/rtl/noc_tile_2port.v", "s1_reach_i = 4'd4", "s1_reach_i = 4'd6");
    assert!(project.make("sim SIMULATOR=icarus PACKETS=8").stdout.contains("FAIL"));
}

#[test]
fn on_dies_with_own_clocks_the_bench_sees_the_fabrics_own_tready() {
    let project = Project::new(
        "size = 2; [router]; vcs = 1; [link]; data_width = 8; [chiplets]; dies = 2; own_clocks = true; \
         [flows]; only = true; [[flow]]; from = 0; to = 1; bandwidth = '1MB/s'",
    );
    project.assert_works(2);
    project.edit("out/tb/noc_tb.v", "(s_axis_tready[1])", "(1'b1)");
    assert!(project.make("sim SIMULATOR=icarus PACKETS=2").stdout.contains("a sender that is not built is active"));
}

#[test]
fn weights_take_names_and_an_override_of_a_link_that_is_left_out_is_warned_of() {
    let project = Project::new(
        "size = 3; [router]; arbiter = 'weighted'; weights = { b = 3 }; [flows]; only = true; \
         [[flow]]; from = 'a'; to = 'b'; bandwidth = '1MB/s'; [[flow]]; from = 'b'; to = 'b'; bandwidth = '1MB/s'",
    );
    let top = |settings: &str| {
        project.nocgen(&format!("--out out {settings}")).ok();
        project.read("out/rtl/noc_tile_1port.v")
    };
    assert!(top("") == top("--set router.weights=[1,3,1]") && top("") != top("--set router.weights=[3,1,1]"));
    let warns =
        |pair| project.nocgen(&format!("check --set link.override=[{{between=[{pair}],stages=1}}]")).ok().stderr;
    assert!(warns("[1,2]").contains("has no effect") && !warns("[0,1]").contains("has no effect"));
}

fn is_not_guessed(file: &str, text: &str, words: &str) {
    let format = if file == "f.txt" { "; format = 'noxim'; burst_bytes = 8" } else { "" };
    let project = Project::new(&format!("size = 2; [clocks]; clk = '1GHz'; [flows]; file = '{file}'{format}"));
    project.write(file, text);
    project.nocgen("check").exits(2, words);
}

crate::support::cases!(is_not_guessed {
    a_comma_beside_a_unit: "f.csv", "from;to;bandwidth\na;b;1,5 GB/s\n", "a comma could mark";
    a_comma_in_a_graph: "f.app", "0 1 70,5\n", "a comma could mark";
    a_comma_in_a_noxim_table: "f.txt", "0 1 0,01\n", "a comma could mark";
    a_unit_in_words: "f.app", "# kilobytes per second\n0 1 70\n", "this remark says kbytes/s";
});

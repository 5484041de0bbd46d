//! The networks that `fit` designs, on the RTL.

use serde_json::Value as Json;

use crate::support::{Project, Run, number};

fn needs(header: &str, rows: &str, keys: &str) -> Project {
    let project = Project::new("");
    project.write("noc.toml", format!("[clocks]; clk = '500MHz'; [flows]; file = 'f.csv'; {keys}").replace("; ", "\n"));
    project.write("f.csv", format!("from,to,MB/s{header}\n{rows}"));
    project
}

fn on_result(project: &Project, command: &str) -> Json {
    Run::of(&mut project.command(&format!("{command} --json --config fitted/noc.toml"))).ok().json()
}

#[test]
fn the_search_goes_on_when_a_flow_falls_short_on_the_rtl() {
    // The third flow fits an idle network of 8 bits, but not behind the others' packets.
    let project = needs(",latency (ns)", "a,m,200,\nb,m,200,\nc,m,20,20\n", "burst_bytes = 8");
    let result = project.json("fit --out fitted");
    let tries = result["tries"].as_array().unwrap();
    assert!(tries.len() > 1 && tries[0]["unmet"] != 0 && result["confirmed"] == true, "{result:#}");
    assert_eq!(on_result(&project, "sim --flows")["flows"], result["flows"]);

    let run = project.nocgen("fit --out never --tries 1").exits(1, "no network met these flows in 1 try");
    assert!(run.stderr.contains("c -> m (20 MB/s), a -> m") && !project.path("never").exists(), "{run:?}");
}

/// Ten endpoints in two rows, 2 mm apart, with random flows.
#[test]
fn random_flows_on_a_floorplan_are_met_and_the_area_is_as_estimated() {
    let positions: String = (0..10).map(|id| format!("; n{id} = [{}, {}]", 2 * (id % 5), 2 * (id / 5))).collect();
    for seed in 0..2 {
        let mut random = fastrand::Rng::with_seed(seed);
        let row = |at: usize| format!("n{},n{},{}\n", at % 10, (at + random.usize(1..10)) % 10, random.u16(5..400));
        let keys = format!("[fit]; reach = 2.5; [fit.positions]{positions}");
        let project = needs("", &(0..18).map(row).collect::<String>(), &keys);
        let result = project.json("fit --out fitted");
        assert!(result["confirmed"] == true && number(&result, "/links") > 1.0, "{result:#}");
        on_result(&project, "test --simulator icarus --packets 5");
        let luts = number(&on_result(&project, "synth --flatten --target xc7 --totals-only"), "/luts");
        assert!((number(&result, "/estimated_luts") / luts - 1.0).abs() < 0.15, "{luts} LUTs: {result:#}");
    }
}

#[test]
fn a_memory_mapped_design_with_walls_priorities_an_engine_and_a_segment_meets_its_flows() {
    let keys = "[fit]; max_ports = 5; \
        [[endpoint]]; name = 'cpu'; role = 'manager'; limit = '900MB/s'; \
        [[endpoint]]; name = 'video'; role = 'manager'; priority = 1; reaches = ['ram']; \
        [[endpoint]]; name = 'dma'; role = 'dma'; base = 0x20000; \
        [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = '64KiB'; latency = 20; \
        [[endpoint]]; name = 'io'; count = 3; role = 'subordinate'; protocol = 'apb'; segment = 'slow'; base = 0x10000; size = 256";
    let rows = "cpu,ram,600,both,\nvideo,ram,400,read,400\ndma,ram,300,write,\ncpu,io1,4,both,\n";
    let project = needs(",direction,latency (ns)", rows, keys);
    let result = project.json("fit --out fitted");
    assert!(result["confirmed"] == true && number(&result, "/routers") > 1.0, "{result:#}");
    on_result(&project, "test --simulator icarus --packets 2");
}

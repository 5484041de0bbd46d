//! `power`, and power in `explore` and `report`. The model's agreement with OpenSTA is tested in src/power.

use serde_json::{Value as Json, json};

use crate::support::{LIBERTY, Project, assert_near, number};

const PAIR: &str =
    "size = [2]; [link]; data_width = 8; [router]; vcs = 1; buffer_depth = 2; [clocks]; clk = \"250MHz\"";
/// What a cycle costs the library's flip-flop, in pJ: its clock pin's two edges, and that pin's charge at 1.8 V.
const CLOCKING: f64 = 0.1107 + 0.02792 * 1.8 * 1.8;

fn project(shape: &str) -> Project {
    let project = Project::new(shape);
    project.write("osu.lib", std::fs::read(LIBERTY).expect("qflow-tech-osu018 is installed"));
    project
}

fn power(project: &Project, options: &str) -> Json {
    project.json(&format!("power --liberty osu.lib {options}"))
}

#[track_caller]
fn assert_within(json: &Json, path: &str, expected: f64, share: f64) {
    assert_near(json, path, expected, share * expected);
}

fn assert_adds_up(power: &Json) {
    let parts: Vec<_> = power["breakdown"].as_object().unwrap().values().collect();
    for divided in [parts, power["tiles"].as_array().unwrap().iter().collect()] {
        for field in ["/total_mw", "/gated_mw", "/clock_mw"] {
            assert_within(power, field, divided.iter().map(|each| number(each, field)).sum(), 1e-9);
        }
    }
    let kinds = ["/leakage_mw", "/clock_mw", "/internal_mw", "/nets_mw"];
    assert_within(power, "/total_mw", kinds.map(|kind| number(power, kind)).iter().sum(), 1e-9);
}

#[test]
fn power_follows_the_registers_the_clock_and_the_load() {
    let project = project(PAIR);
    let [light, heavy] = [0.1, 0.3].map(|rate| power(&project, &format!("--rate {rate}")));
    assert_adds_up(&heavy);
    let synthesized = project.json("synth --liberty osu.lib --totals-only");
    assert_eq!(heavy["flip_flops"], synthesized["flip_flops"]);
    assert_within(&heavy, "/idle_mw", number(&synthesized, "/flip_flops") * CLOCKING * 0.25, 0.002);
    assert_within(&heavy, "/switching_mw", 3.0 * number(&light, "/switching_mw"), 0.2);
    let delivered = 2.0 * 250.0 * number(&project.json("sim --rate 0.3 --engine sliced"), "/accepted");
    assert_within(&heavy, "/delivered_mb_s", delivered, 1e-9);
    // Half of the packets are for their own sender.
    assert_within(&heavy, "/pj_per_byte_hop", 1e3 * number(&heavy, "/total_mw") / (0.5 * delivered), 1e-9);

    // Idle registers with an enable draw nothing once gated, and each gate of 4 or more costs what one did.
    let gated = number(&heavy, "/gated_flip_flops") / number(&heavy, "/flip_flops");
    let left = number(&heavy, "/gated_idle_mw") / number(&heavy, "/idle_mw");
    assert!(gated > 0.4 && 1.0 - gated < left && left < 1.0 - 0.75 * gated, "{heavy:#}");
    let saved = |run: &Json| number(run, "/total_mw") - number(run, "/gated_mw");
    assert!(saved(&light) > saved(&heavy) && saved(&heavy) > 0.0);

    let faster = power(&project, "--rate 0.3 --set clocks.clk=500MHz");
    assert_within(&faster, "/total_mw", 2.0 * number(&heavy, "/total_mw"), 1e-4);
    assert_eq!(faster["leakage_mw"], heavy["leakage_mw"]);
}

#[test]
fn only_the_tiles_and_the_cycles_with_traffic_draw_more_than_idle() {
    let project = project(PAIR);
    project.write("own.csv", "source,destination,rate\n1,1,0.3\n");
    let own = power(&project, "--matrix own.csv");
    let half = number(&own, "/idle_mw") / 2.0;
    assert_within(&own, "/tiles/0/total_mw", half, 0.01);
    assert!(number(&own, "/tiles/1/total_mw") > 1.1 * half && own["pj_per_byte_hop"].is_null(), "{own:#}");

    // The same packets take the same energy, however long the simulator jumps between them.
    let [brief, long] = [200, 100_000].map(|pause| {
        project.write("trace.csv", format!("0,0,1,8\n{pause},1,0,8\n"));
        power(&project, "--trace trace.csv")
    });
    assert_within(&long, "/added_pj_per_byte_hop", number(&brief, "/added_pj_per_byte_hop"), 0.02);
    assert_within(&long, "/gated_mw", number(&long, "/gated_idle_mw"), 1e-3);
}

#[test]
fn the_wires_of_flows_cost_by_their_length_and_their_toggles() {
    let project = project(&format!("{PAIR}; [[flow]]; from = 0; to = 1; bandwidth = \"50MB/s\"; burst_bytes = 32"));
    let flows = |options: &str| power(&project, &format!("--flows --cycles 10000 {options}"));
    let tiled = flows("--tile-mm 2");
    assert_adds_up(&tiled);
    assert_within(&tiled, "/delivered_mb_s", 50.0, 0.02);
    // A byte of random data toggles four wires of 0.4 pF, and its valid and its credit at most two each.
    let toggles = number(&tiled, "/breakdown/wires/total_mw") / (0.5 * 0.4 * 1.8 * 1.8 * 0.05);
    assert!((4.0..9.0).contains(&toggles), "{toggles}");
    project.write("plan.json", json!({ "router_positions": [[1, 0], [0, 3]] }).to_string());
    assert_eq!(flows("--floorplan plan.json --wire-ff-per-mm 100")["breakdown"], tiled["breakdown"]);
    assert!(flows("")["breakdown"]["wires"].is_null());
    project
        .nocgen("power --liberty osu.lib --flows --cycles 2000 --set flow.0.bandwidth=1GB/s")
        .exits(0, "1 flow unmet");
}

#[test]
fn each_die_runs_at_its_own_rate() {
    let project = project(&format!("{PAIR}; die1 = \"125MHz\"; [chiplets]; dies = [2]; own_clocks = true"));
    let run = power(&project, "--rate 0.05");
    assert_adds_up(&run);
    // Each die has one tile, and one end of each link.
    assert_within(&run, "/clock_mw", number(&run, "/flip_flops") * CLOCKING * (0.25 + 0.125) / 2.0, 0.002);
    assert!(number(&run, "/breakdown/links/switching_mw") > 0.0);
    assert!(number(&run, "/tiles/0/clock_mw") > number(&run, "/tiles/1/clock_mw"));
}

#[test]
fn the_ports_of_a_memory_mapped_fabric_count_at_their_clocks() {
    let port = "data_width = 32; id_width = 1; address_width = 12; order = \"id\"; max_burst = 16; buffered = false";
    let project = project(&format!(
        "kind = \"crossbar\"; size = 2; [clocks]; clk = \"250MHz\"; slow = \"100MHz\"; \
         [[endpoint]]; name = \"cpu\"; role = \"manager\"; {port}; \
         [[endpoint]]; name = \"ram\"; role = \"subordinate\"; data_width = 32; base = 0; size = \"4KiB\"; clock = \"slow\""
    ));
    let [slow, fast] = ["100MHz", "250MHz"]
        .map(|rate| power(&project, &format!("--rate 0.1 --warmup 200 --cycles 4000 --set clocks.slow={rate}")));
    assert_adds_up(&slow);
    let each_way = number(&project.json("sim --rate 0.1 --warmup 200 --cycles 4000 --engine sliced"), "/accepted");
    assert_within(&slow, "/delivered_mb_s", 2.0 * each_way * 4.0 * 250.0, 1e-9);
    assert_within(&fast, "/clock_mw", number(&fast, "/flip_flops") * CLOCKING * 0.25, 0.002);
    let in_ports = |run: &Json| number(run, "/breakdown/ports/clock_mw");
    assert!(in_ports(&slow) < in_ports(&fast));
    assert_near(&slow, "/clock_mw", number(&fast, "/clock_mw") - in_ports(&fast) + in_ports(&slow), 1e-9);
}

#[test]
fn explore_ranks_and_limits_by_power_and_the_datasheet_shows_it() {
    let project = project(PAIR);
    let alone = power(&project, "--rate 0.2 --cycles 2000");
    let search = "explore --vary router.buffer_depth=2,3 --liberty osu.lib --cycles 2000 --power-at 0.2 --out out";
    let study = project.json(&format!("{search} --max-power {}", 1.01 * number(&alone, "/total_mw")));
    assert_eq!(study["designs"][0]["power_mw"], alone["total_mw"]);
    assert_eq!(
        (&study["designs"][0]["pareto"], &study["designs"][1]["missed_limits"]),
        (&json!(true), &json!(["power"]))
    );
    assert!(
        project.read("out/explore.csv").contains(",power_mw,") && project.read("out/pareto.svg").contains("Power (mW")
    );
    assert_eq!(project.json(&format!("{search} --gated"))["designs"][0]["power_mw"], alone["gated_mw"]);

    let report = "report --liberty osu.lib --skip latency,area --cycles 2000 --out out";
    project.json(&format!("{report} --power-at 0.2"));
    let tip = format!("<title>router 1: {:.2}", number(&alone, "/tiles/1/total_mw"));
    assert!(project.read("out/report.html").contains(tip.trim_end_matches('0')), "{tip}");
    project.edit("osu.lib", "internal_power", "other");
    assert!(project.json(report)["missing"].to_string().contains("has no `internal_power` tables"));
}

#[test]
fn what_power_cannot_use_is_refused() {
    let project = project(PAIR);
    project.write("timing.lib", project.read("osu.lib").replace("internal_power", "other"));
    project.write("one.json", "{\"router_positions\": [[0, 0]]}");
    project.write("microns.json", "{\"router_positions\": [[0, 0], [1500, 0]]}");
    for (arguments, words) in [
        ("--liberty osu.lib --floorplan microns.json", "router 1 beyond 1000 mm"),
        ("--liberty timing.lib", "timing.lib has no `internal_power` tables"),
        ("--liberty noc.toml", "not an uncompressed Liberty file"),
        ("--liberty osu.lib --set clocks=default", "power needs the clock's rate"),
        ("--liberty osu.lib --engine flat", "cannot be used with '--engine"),
        ("--liberty osu.lib --wave run.vcd", "cannot be used with '--wave"),
        ("--liberty osu.lib --packets times.csv", "cannot be used with '--packets"),
        ("--liberty osu.lib --traffic uniform,neighbor", "`power` takes one --traffic"),
        ("--liberty osu.lib --wire-ff-per-mm 100", "--tile-mm"),
        ("--liberty osu.lib --tile-mm 1 --floorplan one.json", "cannot be used with"),
        (
            "--liberty osu.lib --tile-mm 1 --set topology.kind=crossbar --set topology.size=2",
            "needs a mesh, torus or ring",
        ),
        ("--liberty osu.lib --floorplan one.json", "places 1 router, and the design has 2"),
        ("--liberty osu.lib --floorplan noc.toml", "cannot read the floorplan"),
    ] {
        project.nocgen(&format!("power --rate 0.1 {arguments}")).exits(2, words);
    }
    for (arguments, words) in [
        ("power --liberty osu.lib --flows", "the config has no flows"),
        ("explore --vary router.vcs=1,2 --max-power 5", "--liberty"),
        ("explore --vary router.vcs=1,2 --max-power 5 --liberty timing.lib", "has no `internal_power` tables"),
        ("explore --vary router.vcs=1,2 --max-power 5 --liberty osu.lib --set clocks=default", "the clock's rate"),
        ("explore --vary router.vcs=1,2 --liberty osu.lib --gated", "add --power-at or --max-power"),
        ("report --liberty timing.lib --power-at 0.1", "has no `internal_power` tables"),
        ("report --liberty osu.lib --skip power --tile-mm 1", "--skip power leaves out"),
        ("report --liberty osu.lib --skip power,area", "--skip area leaves out"),
    ] {
        project.nocgen(arguments).exits(2, words);
    }
}

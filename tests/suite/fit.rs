//! `fit`, as far as it goes without a simulation. `tests/long` confirms its networks on the RTL.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use crate::support::{Project, Run, cases, number};

/// A ring of four, in which each sends to the next.
const RING: &str = "a,b,300\nb,c,200\nc,d,100\nd,a,50\n";
const DESIGN: &str = "fit --no-sim --out fitted";
const FLOOR: &str = "[fit]; reach = 2; [fit.positions]; a = [0, 0]; b = [9, 0]; c = [9, 1]; d = [0, 1]";
const SOC: &str = "[[endpoint]]; name = 'cpu'; count = 3; role = 'manager'; \
                   [[endpoint]]; name = 'ram'; count = 2; role = 'subordinate'; base = 0; size = '64KiB'; latency = 40";

fn needs(rows: &str, keys: &str) -> Project {
    let project = Project::new("");
    project.write(
        "noc.toml",
        format!("# Mine\n[clocks]; clk = '500MHz'; [flows]; file = 'f.csv'; {keys}").replace("; ", "\n"),
    );
    project.write("f.csv", format!("from,to,MB/s,latency (ns)\n{}", rows.replace("\n", ",\n").replace("ns,", "")));
    project
}

/// `check` of the config that was written, which must pass.
fn checked(project: &Project, result: &Json) -> Json {
    Run::of(project.command("check --json --config").arg(result["config"].as_str().unwrap())).ok().json()
}

#[test]
fn endpoints_are_placed_around_their_pins_and_check_agrees_on_the_hops() {
    let project = needs(&RING.replace('d', "<d>"), "[topology]; size = [3, 2]; [fit.pins]; A = 5");
    let result = project.json("fit --out fitted");
    assert_eq!(json!([result["placement"]["a"], result["hop_cost"]]), json!([5, 650.0]));
    assert!(checked(&project, &result)["flows"].as_array().unwrap().iter().all(|flow| flow["hops"] == 1.0));
    let (config, picture) = (project.read("fitted/noc.toml"), project.read("fitted/noc.svg"));
    assert!(config.starts_with("# Mine\n") && !config.contains("pins"), "{config}");
    assert!(picture.contains(": 300 MB/s, 7.5% busy") && !picture.contains("<d>"), "{picture}");
}

#[test]
fn a_bound_on_latency_outweighs_hops() {
    let project = needs("a,b,300\nb,c,300\na,c,1,18ns\n", "[topology]; size = 3");
    let placement = &project.json("fit --out fitted")["placement"];
    assert_eq!((number(placement, "/a") - number(placement, "/c")).abs(), 1.0, "{placement}");
}

#[test]
fn a_designed_network_is_as_narrow_as_can_be_and_works() {
    let project = needs(&format!("{RING}a,c,300\n"), "[fit]; max_ports = 3");
    let result = project.nocgen(&format!("{DESIGN} --json")).exits(0, "try 1: 2 routers").json();
    let config = project.read("fitted/noc.toml");
    assert!(config.contains("data_width = 16") && config.contains("only = true") && result["confirmed"] == false);
    project.nocgen(DESIGN).ok();
    assert_eq!(project.read("fitted/noc.toml"), config);
    Run::of(&mut project.command("--config fitted/noc.toml --out out")).ok();
    project.make("sim SIMULATOR=icarus PACKETS=4").exits(0, "PASS packets=");
}

#[test]
fn no_wire_of_a_floorplan_is_longer_than_its_stages_allow() {
    let project = needs(RING, FLOOR);
    let result = project.json(DESIGN);
    let config: toml::Table = project.read("fitted/noc.toml").parse().unwrap();
    let config = json!(config);
    let at = |router: &Json| [0, 1].map(|axis| number(&result, &format!("/router_positions/{router}/{axis}")));
    let length = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() - 1e-6;
    for (name, spot) in [("a", [0.0, 0.0]), ("b", [9.0, 0.0]), ("c", [9.0, 1.0]), ("d", [0.0, 1.0])] {
        assert!(length(at(&result["placement"][name]), spot) <= 2.0, "{result:#}");
    }
    let list = |value: &Json| value.as_array().cloned().unwrap_or_default();
    let links = ["links", "one_way_links"].map(|key| list(&config["topology"][key])).concat();
    assert!(!links.is_empty());
    for link in links {
        let names_it =
            |it: &Json| list(&it["between"]).iter().any(|ends| [&link, &json!([link[1], link[0]])].contains(&ends));
        let stages =
            list(&config["link"]["override"]).into_iter().find(names_it).map_or(0.0, |it| number(&it, "/stages"));
        assert!(length(at(&link[0]), at(&link[1])) <= 2.0 * (stages + 1.0), "{config:#}");
    }
    let dearer = project.json(&format!("{DESIGN} --set fit.wire_cost=1000"));
    let free = project.json(&format!("{DESIGN} --set fit.wire_cost=0"));
    assert!(number(&dearer, "/wire_mm") < number(&free, "/wire_mm"));
}

#[test]
fn flows_that_no_network_meets_are_named() {
    let project = needs("a,m,700\nb,m,400\na,b,10\n", "[link]; data_width = 16");
    let result = project.nocgen("fit --out fitted --json").exits(1, "ejection at m would be 110.0% busy").json();
    let flows = &result["conflicts"][0]["flows"];
    assert_eq!(json!([flows[0]["from"], flows[1]["from"], flows[2]]), json!(["a", "b", null]));
    assert!(!project.path("fitted").exists());
    needs("a,b,5,1ns\n", "").nocgen(DESIGN).exits(1, "through one idle router, and its bound is 1");
}

#[test]
fn managers_get_routers_of_their_own_with_flows_or_without() {
    let project = needs("cpu,ram0,500\ncpu0,ram1,900\n", &format!("[topology]; size = [3, 2]; {SOC}"));
    let result = project.json("fit --out fitted");
    let distinct = |routers: Vec<&Json>| BTreeSet::from_iter(routers.into_iter().map(Json::as_u64)).len();
    assert_eq!(distinct(result["placement"].as_object().unwrap().values().collect()), 5);
    assert_eq!(result["hop_cost"], 2400.0);
    for endpoint in checked(&project, &result)["axi"]["endpoints"].as_array().unwrap() {
        assert_eq!(endpoint["router"], result["placement"][endpoint["name"].as_str().unwrap()]);
    }
    let check = project.json("check --set flows=default --set topology.concentration=3");
    assert_eq!(distinct(check["axi"]["endpoints"].as_array().unwrap().iter().map(|it| &it["router"]).collect()), 5);
}

#[test]
fn a_memory_mapped_design_keeps_its_ports_and_its_map_and_gets_the_buffers_that_it_needs() {
    let dma = "[[endpoint]]; name = 'dma'; role = 'dma'; base = 0x100000";
    // Wire is so dear that narrow links are worth their resizers.
    let floor = "[fit]; wire_cost = 20; reach = 2; [fit.positions]; cpu = [0, 0]; ram = [3, 3]; dma = [3, 2]";
    let project = needs("cpu0,ram0,1500\ndma,ram1,100\n", &format!("{SOC}; {dma}; {floor}"));
    let result = project.json(DESIGN);
    let config = json!(project.read("fitted/noc.toml").parse::<toml::Table>().unwrap());
    let cpu = &config["endpoint"][0];
    assert_eq!(json!([config["link"]["data_width"], cpu["data_width"], cpu["read_buffer"]]), json!([32, 64, 128]));
    assert!(config["flows"]["only"].is_null() && number(&result, "/routers") > 1.0);
    assert_eq!(checked(&project, &result)["deadlock_free"], true);
}

#[test]
fn a_segment_has_one_position_and_a_designed_network_is_not_placed_again() {
    let members =
        "[[endpoint]]; name = 'io'; count = 2; role = 'subordinate'; protocol = 'apb'; base = 0x100000; size = 64";
    let floor = "[fit]; reach = 2; [fit.positions]; cpu = [0, 0]; ram = [1, 1]; io0 = [0, 1]; io1 = [9, 9]";
    needs("cpu0,io0,1\n", &format!("{SOC}; {members}; {floor}"))
        .nocgen(DESIGN)
        .exits(2, "`io0` and `io1` are one port");
    let project = needs(RING, FLOOR);
    project.nocgen(DESIGN).ok();
    Run::of(&mut project.command("fit --config fitted/noc.toml")).exits(2, "the endpoints cannot be moved");
}

fn goes_with(keys: &str, words: &str) {
    let project = needs(RING, keys);
    project.nocgen(DESIGN).exits(0, words);
    Run::of(&mut project.command("check --config fitted/noc.toml")).ok();
}

cases!(goes_with {
    virtual_networks: "[stream]; virtual_networks = 2", "routers with 2 VCs";
    planes: "[[plane]]; data_width = 32; [[plane]]", "32-bit links";
    dual_planes: "[dual_plane]; enabled = true", "not counting the adapters";
    collectives: "[collectives]; multicast = true", "not counting the hardware for collectives";
    a_monitor: "[monitor]; counters = true", "not counting the monitor";
    a_converter: "[stream]; keep = true; [link]; data_width = 8; [[stream.endpoint]]; id = 0; data_width = 16", "the ports take";
});

fn is_refused(keys: &str, words: &str) {
    needs(RING, keys).nocgen(DESIGN).exits(2, words);
}

cases!(is_refused {
    too_small_a_topology: "[topology]; size = 3", "room for 3 of the 4 endpoints";
    a_pin_for_nobody: "[topology]; size = 4; [fit.pins]; e = 0", "no endpoint is named \"e\"";
    two_pins_on_one_place: "[topology]; size = 4; [fit.pins]; a = 0; b = 0", "router 0, which is full";
    two_pins_for_one_endpoint: "[topology]; size = 4; [fit.pins]; a = 0; A = 1", "are one port of the network";
    a_converter_that_rules_out_wide_links: "[[stream.endpoint]]; id = 0; data_width = 4", "set stream.keep = true";
    a_pin_without_a_topology: "[fit.pins]; a = 0", "needs a [topology]";
    positions_with_a_topology: &format!("[topology]; size = 4; {FLOOR}"), "is for designing a network";
    a_missing_position: &FLOOR.replace("; d = [0, 1]", ""), "`d` has no position";
    positions_without_a_reach: &FLOOR.replace("reach = 2", ""), "positions need `fit.reach`";
    a_reach_in_other_units: &FLOOR.replace("reach = 2", "reach = 0.01"), "both keys are in millimetres";
});

#[test]
fn the_config_is_never_replaced() {
    needs(RING, "").nocgen("fit --no-sim --out .").exits(2, "would replace the config");
    Project::new("size = 2").nocgen("fit").exits(2, "no flows to fit");
}

//! Segments, and the protocols beside AXI.

use serde_json::{Value as Json, json};

use crate::axi_random::{SHORT_BURSTS, assert_is_clean_and_works};
use crate::axi_random_peripherals::config;
use crate::axi_support::*;
use crate::prove_checks::{catches, property};
use crate::support::*;

const CPU: &str = "[[endpoint]]; name = 'cpu'; role = 'manager'; max_burst = 16; outstanding = 2";

/// A table of subordinates, whose keys start with its name.
fn subordinates(tables: &[&str]) -> String {
    tables.iter().map(|keys| format!("; [[endpoint]]; role = 'subordinate'; name = {keys}")).collect()
}

fn with(cpu: &str, tables: &[&str]) -> Project {
    Project::new(&format!("size = [2, 1]; {CPU}; {cpu}{}", subordinates(tables)))
}

#[test]
fn cocotbext_sees_stalls_errors_walls_and_timeouts_in_every_protocol() {
    Directed::peripherals().assert_passes();
}

#[test]
fn the_example_passes_both_benches() {
    assert_passes_both_benches(&example("peripherals"));
}

fn a_random_system_works(seed: u64) {
    assert_is_clean_and_works(&Project::new(&config(seed)), SHORT_BURSTS);
}

cases!(a_random_system_works { seed_16: 16; });

#[test]
fn a_name_or_a_shared_page_makes_a_segment() {
    let project = with(
        "",
        &[
            "'far'; count = 2; protocol = 'apb'; base = 0x1000; size = 4096; segment = 'slow'",
            "'apart'; count = 2; protocol = 'wishbone'; base = 0x3000; size = 4096",
            "'tiny'; count = 2; protocol = 'axi4-lite'; base = 0x5000; size = 4",
            "'named'; base = 0x6000; size = 4; segment = 'slow'",
            "'beside'; protocol = 'ahb-lite'; base = 0x6ffc; size = 8",
            "'ram'; base = 0x8000; size = 4096",
        ],
    );
    let check = project.json("check");
    let segments = check["axi"]["segments"].as_array().unwrap().iter().map(|it| json!([it["name"], it["members"]]));
    let slow = json!(["slow", ["far0", "far1", "named", "beside"]]);
    let expected = json!([slow, ["apart0", ["apart0"]], ["apart1", ["apart1"]], ["tiny0", ["tiny0", "tiny1"]]]);
    assert_eq!(Json::from_iter(segments), expected);
    assert_eq!((check["axi"]["endpoints"].as_array().unwrap().len(), &check["warnings"]), (6, &json!([])));
}

#[test]
fn members_have_their_own_ports_and_their_own_places_in_each_map() {
    let guest = "[[endpoint]]; name = 'guest'; role = 'manager'; protocol = 'wishbone'; reaches = ['io1']; \
                 [[endpoint]]; name = 'core'; role = 'manager'; protocol = 'ahb-lite'; reaches = ['slow']";
    let io = "'io'; count = 2; protocol = 'apb'; data_width = 8; base = 0x1004; size = 12; segment = 'slow'";
    let project = with(guest, &[io, "'rom'; protocol = 'ahb-lite'; base = 0x2000; size = 4096"]);
    project.nocgen("--out out").ok();
    let top = project.read("out/rtl/noc.v");
    for port in ["m_apb_io1_psel", "[7:0] m_apb_io0_prdata", "m_ahb_rom_haddr", "s_ahb_core_hready", "s_wb_guest_cyc"] {
        assert!(top.contains(port), "{port}");
    }
    let view = |manager: &str| {
        let map: Json = project.read(&format!("out/integration/noc_{manager}_map.json")).parse().unwrap();
        Json::from_iter(map["regions"].as_array().unwrap().iter().map(|it| json!([it["name"], it["base"], it["size"]])))
    };
    assert_eq!(view("guest"), json!([["io1", "0x1010", "0xc"]]));
    assert_eq!(view("core"), json!([["io0", "0x1004", "0xc"], ["io1", "0x1010", "0xc"]]));
    let check = "#include \"noc_map.h\"\n_Static_assert(NOC_IO1_BASE == 0x1010 && NOC_IO1_LAST == 0x101b, \"\");\n";
    project.write("out/integration/check.c", check);
    project.tool("out/integration", "gcc", ["-Werror", "-fsyntax-only", "check.c"]).ok();
    assert_eq!(project.tool("out/integration", "dtc", ["-I", "dts", "-o", "x.dtb", "noc_map.dtsi"]).ok().stderr, "");
}

const UART: &str = "'uart'; protocol = 'apb'; base = 0x1000; size = 16";

/// `uart` is further keys of its table, which `other` follows in the same page.
fn refused(cpu: &str, uart: &str, other: &str, words: &str) {
    let tables = [&format!("{UART}; {uart}"), &*format!("'gpio'; base = 0x1010; size = 4; {other}")];
    let cpu = format!("[[endpoint]]; name = 'host'; role = 'manager'; {cpu}");
    Project::new(&format!("size = [2, 1]; {cpu}{}", subordinates(&tables))).nocgen("check").exits(2, words);
}

cases!(refused {
    an_apb_manager: "protocol = 'apb'", "", "", "APB is only for subordinates";
    a_narrow_manager: "protocol = 'wishbone'; data_width = 16", "", "", "a manager has no data width of 16";
    a_bridges_depth: "protocol = 'ahb-lite'; outstanding = 2", "", "", "AHB-Lite takes no `endpoint.outstanding`";
    a_managers_segment: "segment = 'slow'", "", "", "a manager takes no `endpoint.segment`";
    wide_apb: "", "data_width = 64", "", "APB has no data width of 64";
    two_clocks: "", "clock = 'io'", "", "`uart` and `gpio` share a segment or a 4 KiB page, but have different clocks";
    two_names: "", "segment = 'a'", "segment = 'b'", "name different segments";
    two_routers: "", "router = 0", "router = 1", "have different routers";
    the_name_of_another: "", "segment = 'Host'", "", "the segment `Host` has the name of `host`";
    a_name_that_is_code: "", "segment = 'a);b'", "", "cannot be part of a port's name";
    user_signals: "", "", "user_width = 2", "takes no `endpoint.user_width`";
    a_member_that_nobody_reaches: "reaches = ['uart']", "", "", "gpio (0x1010 to 0x1013) is reached by no manager";
});

fn warned(keys: &str, words: &str) {
    let warnings = with("", &[&format!("'io'; base = 0; {keys}")]).json("check")["warnings"].clone();
    assert!(warnings.as_array().unwrap().len() == 1 && warnings[0].as_str().unwrap().contains(words), "{warnings}");
}

cases!(warned {
    a_memory_of_an_odd_size: "size = '6KiB'", "gets one beat at a time";
    a_depth_that_a_segment_lacks: "size = 4096; protocol = 'apb'; outstanding = 2", "a segment makes one access at a time";
    a_timeout_below_the_crossing: "size = 4096; protocol = 'apb'; clock = 'io'; timeout = 8", "to answer at all";
});

#[test]
fn a_design_in_which_no_access_is_allowed_gets_a_warning_and_no_bounds() {
    let core = "[[endpoint]]; name = 'core'; role = 'manager'; protocol = 'ahb-lite'";
    let project = Project::new(&format!("size = [2]; {core}{}; secure = true", subordinates(&[UART])));
    let check = project.nocgen("check").exits(0, "only AHB-Lite and Wishbone managers reach it");
    assert!(check.stdout.contains("undefined without any traffic") && !check.stdout.contains("NaN"), "{check:?}");
    project.nocgen("sim --rate 0.1").exits(2, "every burst of this traffic would get an error");
}

#[test]
fn the_simulator_plays_every_protocol_and_finds_what_analysis_predicts() {
    let mixed = example("peripherals");
    let run = mixed.json("sim --rate 0.005 --cycles 20000");
    assert_eq!(run["verdict"], "ok", "{run:#}");
    for path in (0..3).flat_map(|manager| ["read", "write"].map(|way| format!("/managers/{manager}/{way}/bursts"))) {
        assert!(number(&run, &path) > 10.0, "{run:#}");
    }
    let pair = with("data_width = 32", &["'io'; count = 2; protocol = 'apb'; base = 0; size = 2048"]);
    let busy = pair.json("sim --rate 1 --packet-flits 16");
    assert_near(&busy, "/accepted", number(&busy, "/analytic/throughput_bound"), 0.1 * number(&busy, "/accepted"));
    for options in ["1 --direction read", "1 --direction write", "4 --direction read"] {
        let idle = pair.json(&format!("sim --rate 0.002 --packet-flits {options}"));
        assert_near(&idle, "/analytic/zero_load_latency", number(&idle, "/latency/min"), 0.01);
    }
}

#[test]
fn the_netlist_passes_the_bench_and_the_datasheet_has_every_member() {
    let project = with("", &[&format!("{UART}; count = 2; data_width = 8; clock = 'io'")]);
    assert_eq!(project.json("test --mode netlist --simulator icarus --packets 3")["passed"], true);
    project.nocgen("report --out sheet").ok();
    assert!(project.read("sheet/report.html").contains("m_apb_uart1_*"));
}

fn walled() -> String {
    let lite = "role = 'manager'; protocol = 'axi4-lite'; data_width = 32; outstanding = 1";
    let tables = [UART, "'keys'; protocol = 'apb'; base = 0x1010; size = 12; secure = true; access = 'read-only'"];
    format!(
        "kind = 'crossbar'; size = 3; [[endpoint]]; name = 'cpu'; {lite}; \
         [[endpoint]]; name = 'guest'; {lite}; reaches = ['uart']{}",
        subordinates(&tables)
    )
}

#[test]
fn the_walls_within_a_page_are_proved() {
    let result = Project::new(&walled()).json("prove");
    let walls = property(&result, "axi_walls");
    assert!(walls["status"] == "proved" && walls["modules"].to_string().contains("uart_members"), "{walls:#}");
}

fn a_hole_in_a_wall_fails_the_proof(module: &str, old: &str, new: &str) {
    catches(&walled(), &[["axi_walls", module, old, new]]);
}

cases!(a_hole_in_a_wall_fails_the_proof {
    in_the_decoder: "segment_map_uart", "!prot_i[1]", "1'b1";
    in_the_gate: "segment_gate", "!mapped_i || !allowed_i", "!mapped_i";
});

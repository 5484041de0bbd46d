//! What each manager can reach: in the networks, the map's files, the benches and the proofs.

use serde_json::{Value as Json, json};

use crate::axi_support::*;
use crate::support::*;

const WALLED: &str = "size = [2, 2]; \
    [[endpoint]]; name = 'cpu'; role = 'manager'; max_burst = 16; outstanding = 2; remap = [[0, 0x1_0000_3000, '12KiB']]; \
    [[endpoint]]; name = 'guest'; role = 'manager'; protocol = 'axi4-lite'; reaches = ['rom', 'io1']; \
    [[endpoint]]; name = 'rom'; role = 'subordinate'; base = 0x2000; size = '8KiB'; access = 'read-only'; outstanding = 2; \
    [[endpoint]]; name = 'io'; count = 2; role = 'subordinate'; protocol = 'axi4-lite'; base = 0x8000; size = 4096; secure = true; \
    [[endpoint]]; name = 'high'; role = 'subordinate'; base = 0x1_0000_0000; size = '64KiB'; outstanding = 2";

fn generated() -> Project {
    let project = Project::new(WALLED);
    project.nocgen("--out out").ok();
    project
}

#[test]
fn both_benches_get_decerr_just_where_an_access_is_denied() {
    assert_passes_both_benches(&Project::new(WALLED));
}

fn the_bench_catches(module: &str, edit: [&str; 2]) {
    let project = generated();
    seed_fault(&project, module, &[edit]);
    project.make("sim SIMULATOR=icarus PACKETS=24").exits(2, "FAIL");
}

cases!(the_bench_catches {
    a_leak_of_a_secure_region: "axi_map_guest", ["mapped_o = !address_i[33];", ""];
    a_wrong_remap: "axi_map_cpu", ["33'h100003000", "33'h100004000"];
    data_in_a_refusal: "axi_responses", ["DECERR = 3", "DECERR = 3 | 64"];
});

#[test]
fn each_manager_has_its_own_view() {
    let project = generated();
    let view = |manager: &str| {
        let map: Json = project.read(&format!("out/integration/noc_{manager}_map.json")).parse().unwrap();
        let regions = map["regions"].as_array().unwrap().iter();
        Json::from_iter(regions.map(|it| json!([it["name"], it["base"], it["size"], it["system_base"]])))
    };
    let io = |number: u32| {
        json!([format!("io{number}"), format!("0x{}000", 8 + number), "0x1000", format!("0x{}000", 8 + number)])
    };
    assert_eq!(view("guest"), json!([["rom", "0x2000", "0x2000", "0x2000"], io(1)]));
    assert_eq!(
        view("cpu"),
        json!([["high", "0x0", "0x3000", "0x100003000"], ["rom", "0x3000", "0x1000", "0x3000"], io(0), io(1)])
    );

    let includes = ["", "_cpu", "_guest"].map(|view| format!("#include \"noc{view}_map.h\"\n")).concat();
    let facts = "NOC_HIGH_BASE == 1ULL << 32 && NOC_CPU_HIGH_BASE == 0 && NOC_GUEST_ROM_SIZE == 8192 && !defined NOC_GUEST_IO0_BASE";
    project.write("out/integration/check.c", format!("{includes}#if !({facts})\n#error\n#endif\nint unused;\n"));
    project.tool("out/integration", "gcc", ["-Werror", "-fsyntax-only", "check.c"]).ok();
}

#[test]
fn dtc_compiles_the_fragments_alone_and_within_a_board() {
    let project = generated();
    project.write(
        "out/integration/board.dts",
        "/dts-v1/;\n/include/ \"noc_cpu_map.dtsi\"\n&rom { compatible = \"mtd-rom\"; };\n",
    );
    for source in ["noc_guest_map.dtsi", "noc_map.dtsi", "board.dts"] {
        let run = project.tool("out/integration", "dtc", ["-I", "dts", "-o", &format!("{source}.dtb"), source]).ok();
        assert_eq!(run.stderr, "");
    }
    let get = |tree: &str, node: &str, property: &str| {
        let kind = if property == "reg" { "x" } else { "s" };
        project.tool("out/integration", "fdtget", ["-t", kind, &format!("{tree}.dtb"), node, property]).ok().stdout
    };
    assert_eq!(get("noc_map.dtsi", "/soc/high@100000000", "reg"), "1 0 0 10000\n");
    assert_eq!(
        get("board.dts", "/soc/rom@3000", "reg") + &get("board.dts", "/soc/rom", "compatible"),
        "3000 1000\nmtd-rom\n"
    );
    assert_eq!(
        get("board.dts", "/soc/io0", "status") + &get("board.dts", "/soc/io0", "secure-status"),
        "disabled\nokay\n"
    );
}

#[test]
fn paths_and_channels_that_nobody_may_use_are_not_built() {
    let links = |keys: &str| {
        let shape = format!(
            "size = 3; [[endpoint]]; name = 'host'; role = 'manager'; router = 2; reaches = ['ram']; \
             [[endpoint]]; name = 'io'; role = 'subordinate'; base = 0x10000; size = 4096; router = 1; {}; router = 2",
            PAIR.replace("'manager'", &format!("'manager'; router = 0; {keys}"))
        );
        let networks = Project::new(&shape).json("check")["axi"]["networks"].clone();
        Json::from_iter((0..4).map(|network| networks[network]["links"].clone()))
    };
    assert_eq!((links(""), links("reaches = ['io']")), (json!([2, 2, 2, 2]), json!([1, 1, 1, 1])));
    let rom = Project::new(&format!("size = 2; [monitor]; counters = true; {PAIR}; access = 'read-only'"));
    let networks = rom.json("check")["axi"]["networks"].clone();
    assert_eq!(Json::from_iter((0..4).map(|network| networks[network]["routers"].clone())), json!([2, 0, 2, 0]));
    rom.assert_works(4);
    assert!(!rom.path("out/rtl/noc_axi_subordinate_writes.v").exists());
}

/// `cpu` and `ram` are further keys of their tables.
fn pair(cpu: &str, ram: &str) -> Project {
    Project::new(&format!("size = 2; {}; {ram}", PAIR.replace("'manager'", &format!("'manager'; {cpu}"))))
}

fn refused(cpu: &str, ram: &str, words: &str) {
    pair(cpu, ram).nocgen("check").exits(2, words);
}

cases!(refused {
    a_misspelt_name: "reaches = ['rma']", "", "did you mean \"ram\"?";
    a_subordinate_that_nobody_reaches: "reaches = ['ram0']", "count = 2", "ram1 (0x10000 to 0x1ffff) is reached by no manager";
    half_of_an_interleaved_table: "reaches = ['ram0']", "count = 2; interleave = 256", "name \"ram\" as a whole";
    a_remap_off_a_page: "remap = [[0x20000, 0, 256]]", "", "not one or more whole pages";
    remaps_that_overlap: "remap = [[0x20000, 0, 8192], [0x21000, 0, 4096]]", "", "from 0x21000 overlaps another";
    a_remap_the_wrong_way_round: "remap = [[0, 0x20000, 4096]]", "", "where `cpu` reaches nothing";
    a_remap_beyond_the_manager: "remap = [[0xffff_f000, 0, 8192]]", "", "beyond the manager's 32 address bits";
    a_remap_without_a_size: "remap = [[0x20000, 0]]", "", "lists of from, to and size";
    a_secure_manager: "secure = true", "", "a manager takes no `endpoint.secure`";
    a_subordinates_priority: "", "priority = 2", "a subordinate takes no `endpoint.priority`";
    a_priority_too_high: "priority = 16", "", "use 0 to 15";
    axqos_on_lite: "protocol = 'axi4-lite'; priority = 'axqos'", "", "has no AxQOS";
    a_limit_without_a_clock: "limit = '1GB/s'", "", "needs the rate of the fabric's clock";
    a_limit_without_a_unit: "limit = 800", "", "a bandwidth with its unit";
    a_weight_for_nobody: "", "[router]; arbiter = 'weighted'; weights = { cpv = 2 }", "did you mean `cpu`?";
});

fn warned(cpu: &str, ram: &str, words: &str) {
    pair(cpu, ram).nocgen("check").exits(0, words);
}

const ENGINE: &str = "[[endpoint]]; role = 'dma'; base = 0x20000";

cases!(warned {
    a_backlog_without_priorities: "", "backlog = 32", "`endpoint.backlog` of `ram` has no effect";
    a_weight_without_a_rival: "", "[router]; arbiter = 'weighted'; weights = { ram = 2 }", "it is the only subordinate";
    weights_at_an_inbox: "count = 2", "isolate = true; [router]; arbiter = 'weighted'; weights = { cpu0 = 2 }", "does not share out `ram`";
    an_engine_that_reaches_only_itself: "", &format!("{ENGINE}; name = 'd'; reaches = ['d']"), "`d_engine` reaches nothing";
    a_secure_memory_and_no_secure_manager: "protocol = 'wishbone'", "secure = true", "nothing can use what is `secure`";
});

#[test]
fn two_ports_never_have_one_name() {
    refused("", &format!("{ENGINE}; name = 'error'; [monitor]; errors = true"), "would be named `error_irq`");
    refused("clock = 'detach'", "[[endpoint]]; name = 'clk'; role = 'manager'; detachable = true", "`clk_detach`");
}

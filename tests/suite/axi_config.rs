//! The `[[endpoint]]` tables: placement, and what is refused.

use crate::axi_support::example;
use crate::support::*;

const CPU: &str = "[[endpoint]]; name = 'cpu'; role = 'manager'";
const RAM: &str = "[[endpoint]]; name = 'ram'; role = 'subordinate'";
const PAGES: &str = "base = 0x1000; size = '8KiB'";

fn routers(check: &serde_json::Value, role: &str) -> Vec<u64> {
    let endpoints = check["axi"]["endpoints"].as_array().unwrap().iter().filter(|endpoint| endpoint["role"] == role);
    endpoints.map(|endpoint| endpoint["router"].as_u64().unwrap()).collect()
}

#[test]
fn twenty_lines_place_the_memories_in_rows_and_columns_of_their_own() {
    let project = example("soc12x4");
    assert!(project.read("noc.toml").lines().count() <= 20);
    let check = project.json("check");
    assert_eq!(check["deadlock_free"], true);
    let memories = routers(&check, "subordinate");
    for axis in [1, 4] {
        let mut places: Vec<_> = memories.iter().map(|router| router / axis % 4).collect();
        places.sort_unstable();
        assert_eq!(places, [0, 1, 2, 3]);
    }
}

const SHAPES: [&str; 15] = [
    "size = [2, 2]",
    "size = [5, 5]",
    "size = [3, 3]; [faults]; routers = [4]",
    "kind = 'torus'; size = [4, 4]",
    "kind = 'ring'; size = 5",
    "kind = 'spidergon'; size = 8",
    "kind = 'fully-connected'; size = 5",
    "kind = 'flattened-butterfly'; size = [3, 3]",
    "kind = 'crossbar'; size = 18",
    "kind = 'bus'; size = 20",
    "kind = 'butterfly'; radix = 4; levels = 2",
    "kind = 'omega'; radix = 3; levels = 3",
    "kind = 'benes'; radix = 4; levels = 2",
    "kind = 'fat-tree'; radix = 3; levels = 3",
    "kind = 'custom'; routers = 3; links = [[0, 1], [1, 2], [2, 0]]",
];

#[test]
fn twelve_managers_and_four_memories_fit_every_topology() {
    for shape in SHAPES {
        let project = Project::new(&format!("{shape}; {CPU}; count = 12; {RAM}; count = 4; {PAGES}"));
        let check = project.json("check");
        assert_eq!((&check["deadlock_free"], routers(&check, "manager").len()), (&true.into(), 12), "{shape}");
    }
}

#[test]
fn endpoints_go_where_they_are_put() {
    let shape = format!("size = [2, 2]; {CPU}; count = 2; routers = [3, 0]; {RAM}; {PAGES}; router = 3");
    let check = Project::new(&shape).json("check");
    assert_eq!((routers(&check, "manager"), routers(&check, "subordinate")), (vec![3, 0], vec![3]));
}

/// `cpu` and `ram` are further keys of their tables.
fn refused(cpu: &str, ram: &str, words: &[&str]) {
    let project = Project::new(&format!("size = [2, 2]; {CPU}; {cpu}; {RAM}; {ram}"));
    let run = project.nocgen("check").exits(2, "error");
    assert!(words.iter().all(|words| run.stderr.contains(words)), "{}", run.stderr);
}

cases!(refused {
    an_overlap: "", "base = 0x1000; size = '8KiB'; [[endpoint]]; name = 'rom'; role = 'subordinate'; base = 0x2000; size = 4096",
        &["rom (0x2000 to 0x2fff) overlaps ram", "| base = 0x1000", "| base = 0x2000"];
    a_base_off_a_word: "", "base = 0x1802; size = '8KiB'", &["4-byte boundary", "| base = 0x1802", "| size = '8KiB'"];
    a_size_off_a_word: "", "base = 0x1000; size = 254", &["4-byte boundary", "| base = 0x1000", "| size = 254"];
    stripes_off_a_page: "", "count = 2; interleave = 64; base = 0x1800; size = '8KiB'", &["4 KiB boundary", "| base = 0x1800"];
    no_region: "", "regions = []", &["needs `endpoint.base`"];
    a_region_out_of_reach: "address_width = 16", "base = 0x10000; size = 4096", &["beyond the 16 address bits", "| address_width"];
    a_region_partly_out_of_reach: "address_width = 16", "base = 0xf000; size = 8192", &["beyond the 16 address bits"];
    regions_that_alias: "", "address_width = 12; regions = [[0, 4096], [0x8000, 4096]]", &["cannot tell the bytes"];
    three_way_interleaving: "", "count = 3; base = 0; size = 4096; interleave = 256", &["power of two of subordinates"];
    an_odd_width: "data_width = 96", super::PAGES, &["no data width of 96"];
    ids_on_lite: "protocol = 'axi4-lite'; id_width = 2", super::PAGES, &["AXI4-Lite takes no `endpoint.id_width`"];
    a_managers_base: "base = 0", super::PAGES, &["a manager takes no `endpoint.base`"];
    a_clock_that_is_no_name: "clock = 'a);b'", super::PAGES, &["cannot be part of a port's name"];
    one_name_twice: "count = 2; [[endpoint]]; name = 'CPU1'; role = 'manager'", super::PAGES, &["two endpoints are named"];
    a_router_that_is_not_there: "router = 4", super::PAGES, &["cannot go on router 4"];
    too_many: "count = 256", super::PAGES, &["beyond the limit of 256"];
    adaptive_routing: "[routing]; algorithm = 'adaptive'", super::PAGES, &["stay in order"];
    a_subordinates_order: "", "base = 0; size = 4096; order = 'id'", &["a subordinate takes no `endpoint.order`"];
    a_managers_latency: "latency = 4", super::PAGES, &["a manager takes no `endpoint.latency`"];
    classes_in_request_order: "id_classes = 2", super::PAGES, &["in request order takes no `endpoint.id_classes`"];
    three_classes: "order = 'id'; id_classes = 3", super::PAGES, &["do not fall into 3 equal classes"];
    more_classes_than_ids: "order = 'id'; id_width = 1; id_classes = 4", super::PAGES, &["do not fall into 4 equal classes"];
    a_buffer_without_buffers: "buffered = false; read_buffer = 16", super::PAGES, &["takes no `endpoint.read_buffer`"];
    a_buffer_below_a_short_burst: "read_buffer = 15", super::PAGES, &["use 16 or more", "| read_buffer = 15"];
    stream_keys: "[stream]; keep = true", super::PAGES, &["is for stream fabrics"];
});

/// `cpu` is further keys of a manager, beside which another has 64 address bits.
fn warned(cpu: &str, ram: &str, words: Option<&str>) {
    let other = "[[endpoint]]; name = 'host'; role = 'manager'; data_width = 1024; address_width = 64";
    let check = Project::new(&format!("size = [2, 2]; {CPU}; {cpu}; {other}; {RAM}; {ram}")).json("check");
    let warnings = check["warnings"].as_array().unwrap();
    assert_eq!(warnings.len(), usize::from(words.is_some()), "{warnings:?}");
    assert!(words.is_none_or(|words| warnings[0].as_str().unwrap().contains(words)), "{warnings:?}");
}

cases!(warned {
    a_region_above_a_manager: "address_width = 16", "base = 0x10000; size = 4096",
        Some("`cpu` has 16 address bits, so it cannot reach ram (0x10000 to 0x10fff);");
    a_region_partly_above: "address_width = 16", "base = 0xf000; size = 8192; count = 3",
        Some("the part from 0x10000 of ram0 (0xf000 to 0x10fff), nor the 2 regions above it");
    not_for_the_last_page_in_reach: "address_width = 16", "base = 0xf000; size = 4096", None;
    links_narrower_than_a_register: "[link]; data_width = 32", "base = 0; size = 4096; protocol = 'axi4-lite'; data_width = 64",
        Some("64 bits, not the 32 of `link.data_width`");
    links_wider_than_a_turn: "[link]; data_width = 1024", "base = 0; size = 4096; count = 2; interleave = 64",
        Some("512 bits, not the 1024 of `link.data_width`");
    a_reorder_buffer_that_is_rounded: "read_buffer = 100", "base = 0; size = 4096", Some("room for 128 beats, not the 100");
    not_for_a_plain_buffer: "order = 'id'; read_buffer = 100", "base = 0; size = 4096", None;
    a_buffer_that_cannot_fill: "protocol = 'axi4-lite'; read_buffer = 8", "base = 0; size = 4096", Some("room for 4 beats, not the 8");
    not_for_links_narrower_than_a_memory: "[link]; data_width = 32", "base = 0; size = 4096; data_width = 64", None;
});

#[test]
fn a_crossbar_that_is_too_small_is_refused() {
    let project = Project::new(&format!("kind = 'crossbar'; size = 2; {CPU}; count = 2; {RAM}; {PAGES}"));
    project.nocgen("check").exits(2, "has room for 2 of the 3 endpoints");
}

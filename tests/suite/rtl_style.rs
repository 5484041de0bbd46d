//! The hand-written modules explain and guard their parameters, and a design ships only what it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use regex_lite::Regex;

use crate::support::{Project, Run, cases, repository};

fn library() -> Vec<PathBuf> {
    let list = |folder: PathBuf| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let nested = |path: PathBuf| if path.is_dir() { list(path).collect() } else { vec![path] };
    list(repository().join("templates/rtl")).flat_map(nested).collect()
}

#[test]
fn every_parameter_has_a_comment() {
    let mut bare = Vec::new();
    for path in library() {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        let is_bare =
            |pair: &&[&str]| pair[1].starts_with("parameter ") && !pair[1].contains("//") && !pair[0].starts_with("//");
        bare.extend(lines.windows(2).filter(is_bare).map(|pair| format!("{}: {}", path.display(), pair[1])));
    }
    assert!(bare.is_empty(), "{bare:#?}");
}

/// Once Verilator has inlined a module, it looks for the `g_x` of `g_x[n].signal` in the enclosing module first. If that
/// has such a block too, the reference fails, or silently takes the wrong block's signal.
#[test]
fn no_block_hides_one_that_a_module_below_refers_to() {
    let named =
        |path: PathBuf| (path.file_stem().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap());
    let texts: BTreeMap<_, _> = library().into_iter().map(named).collect();
    let [parts, blocks, references] =
        [r"nocgen_(\w+)", r"begin : (\w+)", r"[^.\w](g_\w+)(?:\[[^\]]*\])?\."].map(|pattern| {
            let pattern = Regex::new(pattern).unwrap();
            let found = |text| pattern.captures_iter(text).map(|found| found[1].to_owned()).collect::<BTreeSet<_>>();
            texts.iter().map(|(module, text)| (module, found(text))).collect::<BTreeMap<_, _>>()
        });
    let mut hidden = BTreeSet::new();
    for outer in texts.keys() {
        let (mut seen, mut waiting) = (BTreeSet::from([outer]), vec![outer]);
        while let Some(module) = waiting.pop() {
            for part in parts[module].iter().filter(|part| texts.contains_key(*part) && seen.insert(*part)) {
                hidden.extend(
                    (&blocks[outer] & &references[part]).iter().map(|block| format!("{outer} hides {part}'s {block}")),
                );
                waiting.push(part);
            }
        }
    }
    assert!(hidden.is_empty(), "{hidden:#?}");
}

#[test]
fn a_bad_parameter_stops_elaboration() {
    let project = Project::new("");
    let elaborate = |module: &str, settings: &str| {
        let flags = settings.split_whitespace().map(|setting| format!("-Pnocgen_{module}.{setting}"));
        let files = library().into_iter().map(|path| path.display().to_string());
        project.tool("", "iverilog", flags.chain([format!("-snocgen_{module}")]).chain(files))
    };
    for (module, settings, words) in [
        ("arbiter", r#"KIND="oldest""#, "KIND_is_unknown"),
        ("allocator", r#"KIND="greedy""#, "KIND_is_unknown"),
        ("matching_allocator", r#"KIND="input-first""#, "KIND_is_unknown"),
        ("crossbar", r#"KIND="bus""#, "KIND_is_unknown"),
        ("memory", r#"KIND="latches""#, "KIND_is_unknown"),
        ("flow_control", r#"FLOW="ready""#, "FLOW_is_unknown"),
        ("router_core", r#"PIPELINE="three-cycle""#, "PIPELINE_is_unknown"),
        ("router_core", r#"ROUTE_VCS="none""#, "ROUTE_VCS_is_unknown"),
        ("router_core", r#"ARBITER="oldest""#, "KIND_is_unknown"),
        ("router_core", "VCS=3 NETWORKS=2", "NETWORKS_must_divide_VCS"),
        ("router_core", "VCS=3 SPEEDUP=2", "SPEEDUP_must_divide_VCS"),
        ("router_core", r#"PIPELINE="single-cycle" STORAGE="sram""#, "STORAGE_needs_a_cycle_to_read"),
        ("ejector", r#"STORAGE="block-ram""#, "STORAGE_must_read_combinationally"),
        ("round_robin_arbiter", "N=1", "N_must_be_at_least_2"),
        ("matrix_arbiter", "N=1", "N_must_be_at_least_2"),
        ("credit_counter", "DEPTH=0", "DEPTH_must_be_at_least_1"),
        ("fifo", "DEPTH=0", "DEPTH_must_be_at_least_1"),
        ("shared_credits", "DEPTH=1", "DEPTH_must_be_at_least_2"),
        ("packet_credits", "PACKET=9", "PACKET_must_fit_DEPTH"),
        ("async_fifo", "DEPTH_BITS=0", "DEPTH_BITS_must_be_at_least_1"),
        ("tree_mux", "CONNECTED=0", "CONNECTED_must_have_a_bit_set"),
        ("axi_exclusive_guard", "ID_WIDTH=6", "ID_WIDTH_must_be_less_than_KEY_WIDTH"),
        ("axi_exclusive_guard", "ENTRY_WIDTH=4", "ENTRY_WIDTH_must_be_1_to_ID_WIDTH"),
        ("axi_cutter", "LONGEST=3", "LONGEST_must_be_4_to_8"),
        ("axi_joiner", "FROM_SIZE=3", "FROM_SIZE_and_TO_SIZE_must_differ"),
        ("axi_ledger", "ID_WIDTH=7", "ID_WIDTH_must_be_at_most_KEY_WIDTH"),
        ("axi_manager_writes", "BEATS=16", "BEATS_must_be_more_than_the_longest_piece"),
        ("axi_pieces", r#"KIND="none""#, "KIND_is_unknown"),
        ("axi_pieces", "ADDRESS_WIDTH=12", "ADDRESS_WIDTH_and_LOCAL_WIDTH_must_be_at_least_13"),
        ("axi_responses", "SLOTS=15", "SLOTS_must_hold_the_longest_response"),
        ("axi_responses", "HAS_NOTES=1", "HAS_NOTES_needs_ONE_ID"),
        ("axi_splitter", "LONGEST=9", "LONGEST_must_be_0_to_8"),
        ("axi_splitter", "WIDEST=4", "WIDEST_must_be_at_most_BUS_SIZE"),
        ("axi_subordinate_reads", "LINK_SIZE=4", "PIECES_and_another_width_need_TRACKS"),
        ("axi_subordinate_writes", "LITE=1", "PIECES_and_LITE_need_TRACKS"),
        ("axi_tally", "MOST=8", "MOST_must_be_1_to_what_WIDTH_holds"),
        ("axi_tracker", "ENTRIES=5", "ENTRIES_must_be_1_to_what_INDEX_WIDTH_holds"),
        ("dma", "ADDRESS_WIDTH=12", "ADDRESS_WIDTH_must_be_13_to_64"),
        ("dma", "SIZE=8", "SIZE_must_be_2_to_7"),
        ("dma", "LONGEST=9", "LONGEST_must_be_4_to_8"),
        ("dma", "WINDOWS=65", "WINDOWS_must_be_1_to_64"),
        ("dma", "BUFFER=5", "BUFFER_must_hold_four_bursts"),
        ("segment_walker", "WORD_SIZE=4", "WORD_SIZE_must_be_2_to_BUS_SIZE"),
        ("segment_gate", "MEMBERS=3", "MEMBERS_must_be_1_to_what_INDEX_WIDTH_holds"),
        ("apb_driver", "SIZE=3", "SIZE_must_be_0_to_2"),
        ("wishbone_driver", "SIZE=4", "SIZE_must_be_0_to_3"),
        ("wishbone_bridge", "SIZE=4", "SIZE_must_be_2_or_3"),
        ("deflection_core", "PORTS=2", "PORTS_must_be_3_with_rows"),
        ("recovery_core", r#"SCHEME="retry""#, "SCHEME_is_unknown"),
        ("sink_queue", "DEPTH=1", "DEPTH_must_be_at_least_2"),
        ("tdm_sender", "SLOT_WIDTH=1", "QUEUE_WIDTH_must_be_at_most_SLOT_WIDTH"),
        ("elastic_arbiter", "N=5", "N_must_be_1_to_what_INDEX_WIDTH_holds"),
        ("elastic_input", "DEPTH=0", "DEPTH_must_be_at_least_1"),
        ("elastic_input", r#"STORAGE="sram""#, "STORAGE_must_read_combinationally"),
        ("elastic_output", r#"CROSSBAR="bus""#, "CROSSBAR_is_unknown"),
        ("retry_framer", "PHITS=1", "PHITS_must_hold_a_frame"),
        ("retry_position", "SLOTS=5", "SLOTS_must_be_2_to_half_of_what_WIDTH_holds"),
        ("ring_index", "SLOTS=5", "SLOTS_must_be_1_to_what_WIDTH_holds"),
        ("element_adder", "BYTES=16", "BYTES_must_be_4_or_8"),
        ("tree_alu", "WIDTH=48", "WIDTH_must_be_a_multiple_of_32"),
        ("tree_fork", "GROUPS=3", "GROUPS_must_fit_GROUP_WIDTH"),
        ("tree_injector", "GROUPS=3", "GROUPS_must_fit_GROUP_WIDTH"),
        ("tree_injector", "ID_WIDTH=7", "TAG_WIDTH_must_hold_an_operation_and_an_id"),
        ("tree_outlet", "ID_WIDTH=7", "TAG_WIDTH_must_hold_an_operation_and_an_id"),
        ("tree_merge", "WIDTH=50", "WIDTH_must_be_left_as_it_is"),
        ("tree_root", "WIDTH=50", "WIDTH_must_be_left_as_it_is"),
        ("tree_gather", "WIDTH=50", "WIDTH_must_be_left_as_it_is"),
        ("plane_control", "SILENCE=0", "SILENCE_must_be_at_least_1"),
        ("plane_control", "GRACE=1", "GRACE_must_be_at_least_2"),
        ("plane_sender", "ENDPOINTS=5", "ENDPOINTS_must_fit_ID_WIDTH"),
        ("plane_sender", "WINDOW=0", "WINDOW_must_be_at_least_1"),
        ("plane_prober", "ENDPOINTS=5", "ENDPOINTS_must_fit_ID_WIDTH"),
        ("monitor", "OUTPUTS=65", "INPUTS_and_OUTPUTS_must_be_at_most_64"),
        ("monitor_port", "ROUTERS=5", "ROUTERS_must_fit_ROUTER_WIDTH"),
        ("monitor_port", "ROUTER_WIDTH=17", "ROUTER_WIDTH_must_be_at_most_16"),
        ("watchdog", "CYCLES=0", "CYCLES_must_be_at_least_1"),
        ("beat_limiter", "LONGEST=4", "LONGEST_must_be_above_PIECES_and_no_multiple"),
        ("stream_converter", "IN_PIECES=2", "IN_PIECES_or_OUT_PIECES_must_be_1"),
    ] {
        elaborate(module, "").ok();
        let run = elaborate(module, settings);
        assert!(run.status != 0 && run.stderr.contains(words), "{module} {settings}: {run:?}");
    }
}

/// Icarus names the module of every scope that it elaborates. Yosys also elaborates each module's defaults.
fn ships_only_what_it_elaborates(example: &str, settings: &str) {
    let project = Project::new("");
    let config = repository().join("configs").join(example);
    let settings: String = settings.split_whitespace().map(|setting| format!(" --set {setting}")).collect();
    Run::of(project.command(&format!("--out out --set name=noc{settings} --config")).arg(config)).ok();
    project.make("lint").ok();
    let list = project.read("out/noc.f");
    let shipped: BTreeSet<_> = list.lines().map(|path| &path["rtl/".len()..path.len() - ".v".len()]).collect();
    let tops = shipped.iter().filter(|name| **name == "noc" || name.ends_with("_axis")).map(|top| format!("-s{top}"));
    project.tool("out", "iverilog", tops.chain(["-oall.vvp".into(), "-fnoc.f".into()])).ok();
    let elaborated = project.read("out/all.vvp");
    let scopes = elaborated.lines().filter(|line| line.contains(".scope module,"));
    assert_eq!(shipped, scopes.map(|line| line.split('"').nth(3).unwrap()).collect());
    let script = format!("read_verilog {}; hierarchy -check -top noc", list.replace('\n', " "));
    project.tool("out", "yosys", ["-q", "-p", &script]).ok();
}

cases!(ships_only_what_it_elaborates {
    default_mesh: "mesh4x4.toml", "topology.size=2";
    other_kinds: "mesh4x4.toml", "topology.size=2 router.arbiter=matrix router.allocator=wavefront router.crossbar=matrix router.storage=sram";
    ack_nack: "mesh4x4.toml", "topology.size=2 link.flow_control=ack-nack";
    narrow_links: "links/narrow_links.toml", "topology.size=2";
    axi: "axi/mixed.toml", "";
    peripherals: "axi/peripherals.toml", "";
});

#[test]
fn options_that_are_off_leave_no_parameter_and_no_branch() {
    let project = Project::new("size = 2");
    let core = |settings: &str| {
        project.nocgen(&format!("--out out {settings}")).ok();
        project.read("out/rtl/noc_router_core.v")
    };
    let (plain, by_age) = (core(""), core("--set router.arbiter=age --set router.buffers=shared"));
    for words in ["parameter AGE_WIDTH", "parameter [0:0] POOLED", "parameter [8*16-1:0] FLOW", "g_by_age"] {
        assert!(!plain.contains(words) && by_age.contains(words), "{words}");
    }
}

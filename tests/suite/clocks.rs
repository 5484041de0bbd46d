//! Stream endpoints with widths and clocks of their own.

use crate::scripted;
use crate::support::{LIBERTY, Project, cases, number, repository};

/// Two endpoints on one router: the first narrower and the second wider than the link.
const PAIR: &str = "kind = 'crossbar'; size = 2; [router]; vcs = 1; [link]; data_width = 16; \
                    [stream]; keep = true; user_width = 2; \
                    [[stream.endpoint]]; id = 0; data_width = 8; clock = 'io'; \
                    [[stream.endpoint]]; id = 1; data_width = 48; clock = 'ddr'";

const UNKEPT: &str = "size = [2, 1]; [router]; vcs = 1; [link]; data_width = 8; [stream]; max_packet_flits = 3; \
                      [[stream.endpoint]]; id = 0; data_width = 16; [[stream.endpoint]]; id = 1; data_width = 16";

/// The bench sets the clocks at 1:7, 7:1 and at random, drifts their phases, and resets them in each order.
fn works(shape: &str) {
    Project::new(shape).assert_works(3);
}

cases!(works {
    widths_and_clocks: super::PAIR;
    widths_alone: "size = [2, 1]; [link]; data_width = 32; [stream]; keep = true; user_width = 4; \
                   [[stream.endpoint]]; id = 0; data_width = 8; [[stream.endpoint]]; id = 1; data_width = 64";
    all_equally_wide_without_keep: "kind = 'crossbar'; size = 2; [link]; data_width = 5; \
                   [[stream.endpoint]]; id = 0; data_width = 15; [[stream.endpoint]]; id = 1; data_width = 15";
    a_clock_alone_beside_a_removed_router: "size = [3, 1]; [faults]; routers = [0]; [routing]; ordered = false; \
                   [link]; data_width = 3; [[stream.endpoint]]; id = 2; clock = 'slow'";
    a_limit_within_a_beat_without_keep: super::UNKEPT;
    a_limit_within_a_beat_of_each_ratio: "kind = 'crossbar'; size = 4; [router]; vcs = 1; [link]; data_width = 16; \
                   [stream]; keep = true; user_width = 2; max_packet_flits = 7; [[stream.endpoint]]; id = 0; data_width = 8; \
                   [[stream.endpoint]]; id = 1; data_width = 64; clock = 'a'; [[stream.endpoint]]; id = 2; data_width = 48";
    two_virtual_networks: "kind = 'crossbar'; size = 2; [router]; vcs = 1; [link]; data_width = 16; \
                   [stream]; keep = true; virtual_networks = 2; max_packet_flits = 3; [[stream.endpoint]]; id = 1; data_width = 8; clock = 'a'";
});

fn seeded_fault(module: &str, old: &str, new: &str, verdict: &str) {
    let project = Project::new(PAIR);
    project.nocgen("--out out").ok();
    project.edit(&format!("out/rtl/noc_{module}.v"), old, new);
    project.make("sim SIMULATOR=icarus PACKETS=16").exits(2, verdict);
}

cases!(seeded_fault {
    a_full_fifo_is_overwritten: "async_fifo", " && writes_q != (reads_seen ^ DEPTH)", "", "FAIL";
    a_stalled_last_beat_is_dropped: "upsizer", "full_q && !ready_i;", "full_q && !ready_i && !last_q;", "FAIL";
    stale_bytes_fill_a_last_beat: "upsizer", "else if (take && place_q[0])", "else if (!rst_ni)", "corrupt";
    tuser_of_null_bytes_is_left_out: "stream_converter", "? ~NOTHING <<", "? ~(~NOTHING << KEEP_WIDTH) <<", "corrupt";
    tdest_is_read_late: "upsizer", "take && place_q[0]) tag_q", "take) tag_q", "FAIL";
    one_side_ignores_the_others_reset: "reset_synchroniser", ".data_i(running_q)", ".data_i(1'b1)", "FAIL";
});

fn faulty_cut(keep: bool, module: &str, old: &str, new: &str, verdict: &str) {
    let project = Project::new(UNKEPT);
    project.nocgen(&format!("--out out --set stream.keep={keep}")).ok();
    project.edit(&format!("out/rtl/noc_{module}.v"), old, new);
    project.make("sim SIMULATOR=icarus PACKETS=6").exits(2, verdict);
}

cases!(faulty_cut {
    within_a_beat: false, "converter_16", ".LONGEST(3)", ".LONGEST(0)", "corrupt";
    of_a_packet_that_fits: true, "beat_limiter", "is_held ? overflows_i", "is_held ? 1'b1", "corrupt";
    flagged_twice: false, "beat_limiter", " && !was_cut_q", "", "too_long does not pulse once";
});

/// Compiles a bench with the hand-written modules, and gives what it prints.
fn icarus(project: &Project, bench: &str, parameters: &[(&str, usize)]) -> String {
    let top = bench.rsplit('/').next().unwrap();
    let mut arguments = vec!["-s".to_owned(), top.to_owned(), "-o".into(), "tb.vvp".into()];
    arguments.extend(scripted::parameters(top, parameters));
    let modules =
        ["clocks", "streams"].map(|folder| repository().join("templates/rtl").join(folder).read_dir().unwrap());
    let others =
        [format!("testbenches/{bench}.v"), "templates/rtl/and_or_mux.v".into(), "templates/rtl/or_slices.v".into()];
    let sources = modules.into_iter().flatten().flatten().map(|entry| entry.path());
    arguments.extend(sources.chain(others.map(|file| repository().join(file))).map(|path| path.display().to_string()));
    project.tool("", "iverilog", arguments).ok();
    project.tool("", "vvp", ["-N", "tb.vvp"]).ok().stdout
}

#[test]
fn converters_run_at_the_full_rate_of_their_slower_side() {
    let project = Project::new("");
    let cases = [
        (1, 1, 1000, 1000),
        (1, 1, 1000, 1002),
        (1, 1, 7000, 1000),
        (1, 1, 1000, 7000),
        (1, 4, 250, 1002),
        (4, 1, 1002, 250),
    ];
    for (pieces_in, pieces_out, period_in, period_out) in cases {
        let parameters = [
            ("IN_PIECES", pieces_in),
            ("OUT_PIECES", pieces_out),
            ("IN_PERIOD", period_in),
            ("OUT_PERIOD", period_out),
        ];
        let figures = serde_json::from_str(&icarus(&project, "streams/converter_timing_tb", &parameters)).unwrap();
        assert!(number(&figures, "/rate") > 0.99, "{parameters:?}: {figures}");
    }
}

#[test]
fn the_sdc_bounds_every_crossing_by_the_shorter_period() {
    let project = Project::new(PAIR);
    project.nocgen("--out out").ok();
    let script = format!(
        "read_verilog {}; synth -flatten -top noc_axis; dfflibmap -liberty {LIBERTY}; abc -liberty {LIBERTY}; \
         splitnets; opt_clean -purge; write_verilog -noattr -noexpr netlist.v",
        project.read("out/noc.f").replace('\n', " ")
    );
    project.tool("out", "yosys", ["-q", "-p", &script]).ok();
    project.edit("out/noc.sdc", "period_clk_io 10.0", "period_clk_io 7.25");
    let mut commands =
        format!("read_liberty {LIBERTY}\nread_verilog netlist.v\nlink_design noc_axis\nread_sdc noc.sdc\n");
    for (from, to) in [("clk", "clk_io"), ("clk_io", "clk"), ("clk", "clk_ddr"), ("clk_ddr", "clk")] {
        commands += &format!("report_checks -path_delay min_max -from [get_clocks {from}] -to [get_clocks {to}]\n");
    }
    project.write("out/check.tcl", commands);
    let run = project.tool("out", "sta", ["-no_splash", "-exit", "check.tcl"]).ok();
    let bounds = run.stdout.lines().filter(|line| line.ends_with("max_delay"));
    let bounds: Vec<_> = bounds.map(|line| line.split_whitespace().next().unwrap()).collect();
    assert_eq!(bounds, ["7.25", "7.25", "10.00", "10.00"], "{run:?}");
    assert!(
        !["Error", "Path Type: min"].iter().any(|word| run.stdout.contains(word) || run.stderr.contains(word)),
        "{run:?}"
    );
    assert_eq!(project.read("out/noc.xdc").matches("set_max_delay -datapath_only").count(), 6);
}

#[test]
fn a_plain_fabric_gets_no_converter_and_no_constraints() {
    let files = Project::new("size = [2, 1]").json("--out out")["files"].to_string();
    assert!(!["async_fifo", "converter", ".sdc"].iter().any(|word| files.contains(word)), "{files}");
}

fn refused(keys: &str, words: &str) {
    Project::new(&format!("size = [2, 2]; {keys}")).nocgen("check").exits(2, words);
}

cases!(refused {
    narrower_without_keep: "[[stream.endpoint]]; id = 1; data_width = 32", "stream.keep = true";
    wider_without_keep: "[[stream.endpoint]]; id = 1; data_width = 128", "last beat at endpoint 1 would look full";
    no_whole_ratio: "[stream]; keep = true; [[stream.endpoint]]; id = 1; data_width = 48", "neither a multiple";
    part_of_a_byte: "[stream]; keep = true; [[stream.endpoint]]; id = 1; data_width = 4", "not whole bytes";
    user_bits_do_not_divide: "[stream]; keep = true; user_width = 3; [[stream.endpoint]]; id = 0; data_width = 16", "user_width = 4";
    no_such_endpoint: "[[stream.endpoint]]; id = 4; clock = 'a'", "the ids are 0 to 3";
    a_removed_endpoint: "[faults]; routers = [3]; [[stream.endpoint]]; id = 3; clock = 'a'", "faults.routers";
    two_tables: "[[stream.endpoint]]; id = 1; clock = 'a'; [[stream.endpoint]]; id = 1; clock = 'b'", "has two tables";
    no_id: "[[stream.endpoint]]; clock = 'a'", "needs an `id`";
    no_effect: "[[stream.endpoint]]; id = 0", "changes nothing";
    a_clock_that_is_no_name: "[[stream.endpoint]]; id = 0; clock = 'a [exit]'", "ASCII letters";
});

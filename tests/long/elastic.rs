//! The elastic router in the simulator, and under every command.

use crate::axi_support::PAIR;
use crate::checks::{engines_agree, figures};
use crate::elastic_checks::{a_hotspot_is_shared, a_lone_stream_runs_at_full_rate, elastic};
use crate::support::{LIBERTY, Project, cases, number};

cases!(a_lone_stream_runs_at_full_rate {
    two_cycles_a_hop: "pipeline = 'two-cycle'", 6.0;
    long_links: "[link]; stages = 3", 9.0;
    long_links_and_two_cycles: "pipeline = 'two-cycle'; [link]; stages = 2", 10.0;
});

cases!(a_hotspot_is_shared {
    equally_on_a_larger_mesh: &elastic("size = [3, 3]", ""), &[1.0; 9];
    by_weight: &elastic("size = [2, 2]", "arbiter = 'weighted'; weights = [1, 4, 1, 2]"), &[1.0, 4.0, 1.0, 2.0];
});

cases!(engines_agree {
    plain_mesh: &elastic("size = [2, 2]", "");
    adaptive_with_long_links: &elastic("size = [2, 2]; [routing]; algorithm = 'west-first'", "pipeline = 'two-cycle'; [link]; stages = 1");
    axi_mesh: &format!("size = [2, 2]; {}", PAIR.replace("; role", "; count = 2; role"));
});

fn every_command_works(shape: &str) {
    let project = Project::new(&format!("{shape}; [link]; data_width = 32; [monitor]; watchdog_cycles = 100"));
    let run = "sim --rate 0.3 --warmup 0 --cycles 60";
    assert_eq!(figures(project.json(&format!("{run} --wave run.vcd"))), figures(project.json(run)));
    assert!(project.read("run.vcd").contains("front_q"));

    project.nocgen("report --skip area --cycles 1000 --traffic uniform --out out").ok();
    assert_eq!(project.read("out/report.html").matches("<option data-remark").count(), {
        project.json("sweep --cycles 1000")["curves"][0]["points"].as_array().unwrap().len()
    });

    let router = project.json(&format!("synth --scope router --liberty {LIBERTY} --totals-only"));
    assert!(number(&router, "/area") > 0.0 && number(&router, "/delay_ns") > 0.0);
    project.nocgen("synth --totals-only --out cells").ok();
    project.tool("cells", "iverilog", ["-s", "noc", "netlist.v"]).ok();
    assert_eq!(project.json("test --mode netlist --simulator icarus --packets 2")["passed"], true);
}

cases!(every_command_works {
    on_a_stream_fabric: &elastic("size = 2", "");
    on_a_memory_mapped_fabric: &format!("size = 2; {}", PAIR.replace("'manager'", "'manager'; order = 'id'; buffered = false"));
});

#[test]
fn software_collectives_run() {
    let project = Project::new(&elastic("size = [2, 2]", ""));
    for algorithm in ["ring", "double-tree", "direct"] {
        let run = project.json(&format!("collective --op all-reduce --bytes 256 --algorithm {algorithm}"));
        // Each endpoint has 32 beats to receive.
        assert!((32.0..200.0).contains(&number(&run, "/cycles")), "{run:#}");
    }
}

#[test]
fn a_hang_names_who_waits_for_whom() {
    let project = Project::new(&elastic("kind = 'ring'; size = 6", ""));
    project.nocgen("check").exits(1, "can deadlock");
    // Each packet takes its first link, and then needs the one that its neighbour's has.
    project.write("round.csv", (0..6).map(|id| format!("0,{id},{},20\n", (id + 2) % 6)).collect::<String>());
    let run = |engine: &str| {
        let arguments = format!("sim --allow-deadlock --trace round.csv --json --engine {engine}");
        project.nocgen(&arguments).exits(1, "r0 east -> r1 waits for r1 east -> r2").json()
    };
    let tiled = run("tiled");
    assert!(tiled["verdict"] == "deadlock" && tiled["waits"].as_array().unwrap().len() == 6);
    ["flat", "sliced"].into_iter().for_each(|engine| assert_eq!(tiled["waits"], run(engine)["waits"], "{engine}"));
}

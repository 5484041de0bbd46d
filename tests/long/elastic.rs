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

#[test]
fn a_hang_names_who_waits_for_whom() {
    let project = Project::new(&elastic("kind = 'ring'; size = 6", ""));
    project.nocgen("check").exits(1, "can deadlock");
    let run = |engine: &str| {
        let arguments = format!("sim --allow-deadlock --traffic tornado --rate 0.9 --json --engine {engine}");
        project.nocgen(&arguments).exits(1, "r0 east -> r1 waits for r1 east -> r2").json()
    };
    let tiled = run("tiled");
    assert!(tiled["verdict"] == "deadlock" && tiled["waits"].as_array().unwrap().len() == 6);
    assert_eq!(tiled["waits"], run("flat")["waits"]);
}

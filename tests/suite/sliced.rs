//! The sliced engine gives exactly what Verilator does, however its instances are packed and shared out.

use serde_json::Value as Json;

use crate::checks::figures;
use crate::random_features::{assert_no_seed_fails, first_accepted};
use crate::support::{Project, Run, cases, number};

#[test]
fn on_any_mix_of_features() {
    assert_no_seed_fails(4, |seed| {
        let project = Project::new("");
        let (settings, _) = first_accepted(&project, "check", 1000 + seed);
        let plane = if settings.contains(" plane.0") { "--plane plane0" } else { "" };
        for load in ["--rate 0.05 --burst 20:20 --sink-ready 0.7", "--rate 0.9"] {
            let command = format!("sim {load} {plane} {settings} --warmup 50 --cycles 800 --seed {seed} --json");
            let [tiled, sliced] =
                ["tiled", "sliced"].map(|engine| project.nocgen(&format!("{command} --engine {engine}")));
            if tiled.status != 0 || sliced.status != 0 || figures(tiled.json()) != figures(sliced.json()) {
                return Err(format!("seed {seed}: {command}\n{:.600}\n{:.600}", tiled.stderr, sliced.stderr));
            }
        }
        Ok(())
    });
}

/// Probes cross the links between flits, and without them this ring stays deadlocked.
fn recovers_from_deadlock(scheme: &str) {
    let routing = format!("[routing]; ordered = false; recovery = '{scheme}'");
    let project =
        Project::new(&format!("kind = 'ring'; size = 3; one_way = true; {routing}; [stream]; max_packet_flits = 1"));
    let [tiled, sliced] =
        ["tiled", "sliced"].map(|it| figures(project.json(&format!("sim --rate 1 --cycles 2000 --engine {it}"))));
    assert_eq!(tiled, sliced);
}

cases!(recovers_from_deadlock {
    spin: "spin";
    static_bubble: "static-bubble";
});

fn sim(project: &Project, engine: &str, variable: (&str, &str)) -> Json {
    let options = "--rate 0.05 --sink-ready 0.8 --warmup 20 --cycles 200 --json";
    let mut command = project.command(&format!("sim -c noc.toml {options} --engine {engine}"));
    figures(Run::of(command.env(variable.0, variable.1)).ok().json())
}

fn with_any_vectors_and_cores(shape: &str) {
    let project = Project::new(shape);
    let tiled = sim(&project, "tiled", ("RAYON_NUM_THREADS", "2"));
    assert!(number(&tiled, "/packets") > 20.0);
    for variable in [("RAYON_NUM_THREADS", "1"), ("RAYON_NUM_THREADS", "5"), ("NOCGEN_NO_VECTORS", "1")] {
        assert!(tiled == sim(&project, "sliced", variable), "with {variable:?}");
    }
}

cases!(with_any_vectors_and_cores {
    four_vcs_in_a_vector: "kind = 'ring'; size = 12; [router]; vcs = 4; buffer_depth = 2; [link]; data_width = 70";
    many_blocks_of_each_width: "size = [31, 30]; [router]; kind = 'elastic'; [link]; data_width = 16";
});

#[test]
fn loads_that_share_words_give_what_they_do_alone() {
    let project =
        Project::new("kind = 'ring'; size = 12; [router]; vcs = 4; buffer_depth = 2; [link]; data_width = 70");
    let [tiled, sliced] = ["tiled", "sliced"].map(|engine| {
        project.json(&format!("sweep --warmup 100 --cycles 400 --sink-ready 0.9 --engine {engine} --out out"));
        let rows = project.read("out/sweep.csv");
        assert!(rows.lines().count() > 10);
        rows
    });
    assert_eq!(tiled, sliced);
}

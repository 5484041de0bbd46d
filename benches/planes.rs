//! Load balance of two planes against one hashed Clos with the same links, their area, and the time to fail over.

mod support;

use std::process::Command;

use serde_json::Value as Json;
use support::{Workspace, measure, table};

/// The leaf of each endpoint, as in configs/dual_plane/rails.toml.
const LEAF_OF: [usize; 16] = [0, 1, 0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2, 3, 2, 3];
const LEAVES: usize = 4;
const SPINES: usize = 4;
const PERMUTATIONS: usize = 16;
const TRAFFIC: &str = "--packet-flits 16 --warmup 500";

/// Each leaf picks a spine by a hash of itself and the destination. In a permutation that is a hash of the flow.
fn hashed_routes(spines: usize) -> String {
    let mut text = "router,destination,next\n".to_owned();
    for (dest, home) in LEAF_OF.into_iter().enumerate() {
        for leaf in (0..LEAVES).filter(|&leaf| leaf != home) {
            let hash = fastrand::Rng::with_seed((leaf * LEAF_OF.len() + dest) as u64).u64(..) as usize;
            text += &format!("{leaf},{dest},{}\n", LEAVES + hash % spines);
        }
        text.extend((LEAVES..LEAVES + spines).map(|spine| format!("{spine},{dest},{home}\n")));
    }
    text
}

fn network(workspace: &Workspace, planes: usize) -> String {
    let spines = SPINES / planes;
    std::fs::write(workspace.path().join("routes.csv"), hashed_routes(spines)).expect("the table is written");
    let links: Vec<_> = (0..LEAVES).flat_map(|leaf| (0..spines).map(move |spine| [leaf, LEAVES + spine])).collect();
    format!(
        "kind = 'custom'\nrouters = {}\nendpoints = {LEAF_OF:?}\nlinks = {links:?}\n[routing]\nalgorithm = 'file'\nfile = 'routes.csv'\n\
         [router]\nvcs = 1\n[link]\ndata_width = 32\n[dual_plane]\nenabled = {}",
        LEAVES + spines,
        planes > 1
    )
}

/// The busiest link's load over the mean, on all planes.
fn imbalance(result: &Json) -> f64 {
    let list = |json: &Json| json.as_array().cloned().unwrap_or_default();
    let mut loads: Vec<_> = list(&result["planes"]).iter().flat_map(|plane| list(&plane["link_utilisation"])).collect();
    if loads.is_empty() {
        loads = list(&result["links"]).iter().map(|link| link["utilisation"].clone()).collect();
    }
    let loads: Vec<_> = loads.iter().filter_map(Json::as_f64).collect();
    loads.iter().copied().fold(0.0, f64::max) * loads.len() as f64 / loads.iter().sum::<f64>()
}

/// Imbalance at a load that no link limits, and the load accepted in overload.
fn balance(workspace: &Workspace, shape: &str, pattern: &str, seeds: usize) -> String {
    let run = |load, seed| workspace.nocgen(shape, &format!("sim --traffic {pattern} {load} --seed {seed} {TRAFFIC}"));
    let mean = |figure: &dyn Fn(usize) -> f64| (1..=seeds).map(figure).sum::<f64>() / seeds as f64;
    format!(
        "{:.2} | {:.2}",
        mean(&|seed| imbalance(&run("--rate 0.2 --cycles 16000", seed).json())),
        mean(&|seed| run("--rate 1 --cycles 2000", seed).figure("/accepted"))
    )
}

fn main() {
    let workspace = Workspace::new();
    table("Network | Permutations: imbalance | Throughput | Uniform: imbalance | Throughput");
    for (planes, name) in [(1, "one Clos"), (2, "two planes")] {
        let shape = network(&workspace, planes);
        let permutations = balance(&workspace, &shape, "permutation", PERMUTATIONS);
        println!("| {name} | {permutations} | {} |", balance(&workspace, &shape, "uniform", 4));
    }

    let mesh = |is_dual| {
        format!("size = [2, 2]\n[router]\nvcs = 1\n[link]\ndata_width = 32\n[dual_plane]\nenabled = {is_dual}")
    };
    table("2x2 mesh | Cells | Flip-flops");
    for (is_dual, name) in [(false, "one plane"), (true, "two planes")] {
        let result = workspace.nocgen(&mesh(is_dual), "synth --totals-only");
        println!("| {name} | {} | {} |", result.figure("/cells"), result.figure("/flip_flops"));
    }

    println!("\nIts bench, with 60 cut links:");
    workspace.nocgen(&mesh(true), "--out out");
    let run =
        measure(Command::new("make").args(["-s", "sim", "PACKETS=640"]).current_dir(workspace.path().join("out")));
    println!("{}", run.stdout.lines().find(|line| line.starts_with("PASS")).expect("the bench passes"));
}

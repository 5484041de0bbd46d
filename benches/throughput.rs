//! What an overloaded 8x8 network accepts, and how fairly: 4 VCs x 4, two-cycle, 4-flit packets.

mod support;

use support::{Usage, Workspace, table};

const OVERLOAD: &str = "sim --rate 1 --warmup 10000 --cycles 30000";

fn network(kind: &str, ordered: bool, keys: &str) -> String {
    format!("kind = '{kind}'\nsize = [8, 8]\n[routing]\nordered = {ordered}\n[router]\nvcs = 4\n{keys}")
}

fn by_source(run: &Usage) -> Vec<f64> {
    let json = run.json();
    json["sources"].as_array().into_iter().flatten().filter_map(|source| source["accepted"].as_f64()).collect()
}

fn main() {
    let workspace = Workspace::new();
    table("Uniform traffic | Accepted load");
    for (ordered, keys) in [(false, ""), (true, ""), (false, "input_speedup = 4"), (false, "allocator = \"wavefront\"")]
    {
        let accepted = workspace.nocgen(&network("mesh", ordered, keys), OVERLOAD).figure("/accepted");
        println!("| `ordered = {ordered}{}{keys}` | {accepted:.3} |", if keys.is_empty() { "" } else { "`, `" });
    }

    table("Network | Traffic | `ordered` | `round-robin`: mean | Worst / mean | `age`: mean | Worst / mean");
    for (kind, traffic) in [("mesh", "hotspot"), ("mesh", "tornado"), ("torus", "tornado")] {
        for ordered in [true, false] {
            let figures = ["round-robin", "age"].map(|arbiter| {
                let shape = network(kind, ordered, &format!("arbiter = '{arbiter}'"));
                let run = workspace.nocgen(&shape, &format!("{OVERLOAD} --traffic {traffic}"));
                let (mean, worst) = (run.figure("/accepted"), by_source(&run).into_iter().fold(1.0, f64::min));
                format!("{mean:.3} | {:.2}", worst / mean)
            });
            println!("| {kind} | {traffic} | {ordered} | {} |", figures.join(" | "));
        }
    }

    table("Weight, on a mesh under hotspot | Share, over that of weight 1: mean | Lowest | Highest");
    let weights: Vec<_> = (0..64).map(|id| [1, 2, 4, 8][(id + id / 8) % 4]).collect();
    let shape = network("mesh", true, &format!("arbiter = 'weighted'\nweights = {weights:?}"));
    let accepted = by_source(&workspace.nocgen(&shape, &format!("{OVERLOAD} --traffic hotspot")));
    let of_weight =
        |weight| accepted.iter().zip(&weights).filter(move |source| *source.1 == weight).map(|source| *source.0);
    let mean = |weight| of_weight(weight).sum::<f64>() / of_weight(weight).count() as f64;
    for weight in [1, 2, 4, 8] {
        let figures = [mean(weight), of_weight(weight).fold(1.0, f64::min), of_weight(weight).fold(0.0, f64::max)];
        println!("| {weight} | {} |", figures.map(|figure| format!("{:.1}", figure / mean(1))).join(" | "));
    }
}

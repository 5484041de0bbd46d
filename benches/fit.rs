//! What `fit` finds, how long it takes, and how near its estimates of area are. Arguments choose among the tables.
//! One that is a folder has the graphs `vopd.csv`, `mpeg4.csv` and `pip.csv`, whose rows are left out without it.

mod support;

use std::path::PathBuf;

use support::{Usage, Workspace, table};

const CLOCK: &str = "[clocks]\nclk = '500MHz'\n[flows]\nfile = 'flows.csv'\n";
const HEADER: &str = "from,to,MB/s\n";
const APPLICATION: &str = include_str!("../configs/axi/application.toml");
const APPLICATION_FLOWS: &str = include_str!("../configs/flows/application.csv");
const VIDEO_SOC: &str = include_str!("../configs/flows/video_soc.toml");

fn main() {
    let tables: [(_, fn(&Workspace)); 4] =
        [("placement", placement), ("scale", scale), ("area", area), ("application", application)];
    support::run_tables(&tables);
}

fn graph(name: &str) -> Option<String> {
    let folder = std::env::args().skip(1).map(PathBuf::from).find(|path| path.is_dir())?;
    Some(std::fs::read_to_string(folder.join(format!("{name}.csv"))).expect("the folder has the graph"))
}

/// The result is `fitted/noc.toml`.
fn fit(workspace: &Workspace, config: &str, flows: &str, options: &str) -> Usage {
    workspace.write("noc.toml", config);
    workspace.write("flows.csv", flows);
    workspace.run(&format!("fit --config noc.toml --out fitted {options}"))
}

fn luts(workspace: &Workspace, config: &str) -> f64 {
    workspace.run(&format!("synth --flatten --target xc7 --totals-only --config {config}")).figure("/luts")
}

/// Neighbours in a grid talk, under shuffled names. The least cost has one hop for each flow.
fn shuffled_grid(side: usize, most: u32, seed: u64) -> (String, f64) {
    let (mut random, mut names) = (fastrand::Rng::with_seed(seed), Vec::from_iter(0..side * side));
    random.shuffle(&mut names);
    let pairs = (0..side * side).flat_map(|at| [(at % side + 1 < side).then_some((at, at + 1)), Some((at, at + side))]);
    let pairs = pairs.flatten().filter(|pair| pair.1 < side * side);
    let mut flows: Vec<_> = pairs.map(|(from, to)| (names[from], names[to], random.u32(10..=most))).collect();
    random.shuffle(&mut flows);
    let rows: String = flows.iter().map(|(from, to, weight)| format!("c{from},c{to},{weight}\n")).collect();
    (format!("{HEADER}{rows}"), flows.iter().map(|flow| f64::from(flow.2)).sum())
}

fn placement(workspace: &Workspace) {
    table("Graph | Mesh | Least possible | Found | Seconds | CPU seconds");
    let row = |name: &str, size: &str, (flows, least): (String, f64)| {
        let run = fit(workspace, &format!("[topology]\nsize = '{size}'\n[flows]\nfile = 'flows.csv'"), &flows, "");
        let (found, wall, cpu) = (run.figure("/hop_cost"), run.wall_seconds, run.cpu_seconds);
        println!("| {name} | {size} | {least} | {found} | {wall:.2} | {cpu:.2} |");
    };
    for (name, size, least) in
        [("vopd", "4x4", 4119.0), ("mpeg4", "4x4", 3567.0), ("mpeg4", "4x3", 3633.0), ("pip", "4x2", 640.0)]
    {
        graph(name).into_iter().for_each(|flows| row(name, size, (flows, least)));
    }
    for (side, most, seed) in [(6, 500, 1), (8, 10, 2), (8, 500, 3), (8, 500, 4)] {
        row(&format!("Shuffled grid, 10 to {most} MB/s"), &format!("{side}x{side}"), shuffled_grid(side, most, seed));
    }
}

/// Most flows go to one of the next few endpoints, and the others anywhere.
fn random_flows(endpoints: usize, flows: usize, most: u32) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let row = |at: usize| {
        let farthest = if random.u8(..4) == 0 { endpoints } else { endpoints.min(8) };
        format!("c{},c{},{}\n", at % endpoints, (at + random.usize(1..farthest)) % endpoints, random.u32(1..most))
    };
    HEADER.to_owned() + &(0..flows).map(row).collect::<String>()
}

/// In rows, 1.5 mm apart.
fn floorplan(endpoints: usize) -> String {
    let at = |id: usize| [id % endpoints.isqrt(), id / endpoints.isqrt()].map(|step| 1.5 * step as f64);
    let positions: String = (0..endpoints).map(|id| format!("c{id} = {:?}\n", at(id))).collect();
    format!("[fit]\nreach = 2.0\n[fit.positions]\n{positions}")
}

fn scale(workspace: &Workspace) {
    table("100 endpoints and 400 flows | Routers | Links | Estimated LUTs | Seconds | CPU seconds | MiB");
    for (name, keys) in [("No floorplan", String::new()), ("On a floorplan", floorplan(100))] {
        let run = fit(workspace, &format!("{CLOCK}{keys}"), &random_flows(100, 400, 200), "--no-sim");
        let [routers, links, luts] = ["/routers", "/links", "/estimated_luts"].map(|path| run.figure(path));
        let Usage { wall_seconds, cpu_seconds, peak_mib, .. } = run;
        println!("| {name} | {routers} | {links} | {luts} | {wall_seconds:.1} | {cpu_seconds:.1} | {peak_mib:.0} |");
    }
}

fn area_row(workspace: &Workspace, name: &str, run: &Usage) {
    let (estimate, luts) = (run.figure("/estimated_luts"), luts(workspace, "fitted/noc.toml"));
    println!(
        "| {name} | {} | {estimate} | {luts} | {:+.1}% |",
        run.figure("/routers"),
        100.0 * (estimate / luts - 1.0)
    );
}

const AREA_COLUMNS: &str = "Design | Routers | Estimated LUTs | Synthesized | Error";

fn area(workspace: &Workspace) {
    table(AREA_COLUMNS);
    for (name, flows) in ["vopd", "mpeg4"].into_iter().filter_map(|name| Some((name, graph(name)?))) {
        area_row(workspace, name, &fit(workspace, CLOCK, &flows, ""));
    }
    for (name, endpoints, keys) in [
        ("16 endpoints on a floorplan", 16, floorplan(16)),
        ("8 endpoints, all pairs, deep buffers", 8, "only = false\n[router]\nbuffer_depth = 8".to_owned()),
        ("8 endpoints, routers with VCs", 8, "[router]\nkind = 'vc'\nvcs = 2".to_owned()),
    ] {
        let flows = random_flows(endpoints, 3 * endpoints, 300);
        area_row(workspace, name, &fit(workspace, &format!("{CLOCK}{keys}"), &flows, "--no-sim"));
    }
    let unplaced: Vec<_> = VIDEO_SOC.lines().filter(|line| !line.starts_with("router")).collect();
    area_row(workspace, "video_soc", &fit(workspace, &unplaced.join("\n"), "", "--set topology=default --no-sim"));
}

fn application(workspace: &Workspace) {
    table(AREA_COLUMNS);
    let run = fit(workspace, APPLICATION, APPLICATION_FLOWS, "--set topology=default --set flows.file=flows.csv");
    area_row(workspace, "The application SoC", &run);
    println!("| The same on its mesh | 9 | | {} | |", luts(workspace, "noc.toml --set flows.file=flows.csv"));
}

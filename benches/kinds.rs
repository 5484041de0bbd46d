//! Every kind of router on an 8x8 network, and what segments and a bypass gain. Arguments choose among the tables.

mod support;

use support::{Usage, Workspace, table};

const LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
const OVERLOAD: &str = "sim --rate 1 --warmup 5000 --cycles 15000";
const DEFLECTION: &str = "topology.kind=torus topology.one_way=true router.kind=deflection";
const RECOVERY: &str = "stream.max_packet_flits=4 routing.recovery";

fn main() {
    support::run_tables(&[("speed", speed), ("cost", cost), ("buses", buses), ("bypass", bypass)]);
}

fn run(workspace: &Workspace, shape: &str, command: &str, settings: &str) -> Usage {
    let overrides: String = settings.split_whitespace().map(|setting| format!(" --set {setting}")).collect();
    workspace.nocgen(shape, &format!("{command}{overrides}"))
}

/// Each is a label, and overrides of a mesh.
fn kinds() -> Vec<(&'static str, String)> {
    let plain = [
        ("VCs, 2 x 4", ""),
        ("Elastic", "router.kind=elastic"),
        ("Deflection, one-way torus", DEFLECTION),
        ("Circuits", "router.kind=circuit"),
        ("TDM, all-to-all, torus", "topology.kind=torus router.kind=tdm"),
        ("Up*/down*, 1 VC x 4", "routing.algorithm=up-down router.vcs=1"),
        ("Escape VC, 2 x 4", "routing.algorithm=adaptive router.vcs=2"),
    ];
    let schemes = [("Spin", "spin"), ("Static bubble", "static-bubble"), ("Drain", "drain")];
    let recovering = schemes.map(|(label, scheme)| (label, format!("{RECOVERY}={scheme}")));
    plain.map(|(label, keys)| (label, keys.to_owned())).into_iter().chain(recovering).collect()
}

const MESH: &str = "size = [8, 8]\n[link]\ndata_width = 32";

fn speed(workspace: &Workspace) {
    table("Kind | Latency | Saturation | In overload");
    for (label, settings) in kinds() {
        let latency = run(workspace, MESH, "sim --rate 0.005 --cycles 40000", &settings).figure("/latency/mean");
        let saturation = run(workspace, MESH, "sweep --out sweep", &settings).figure("/curves/0/saturation");
        let accepted = run(workspace, MESH, OVERLOAD, &settings).figure("/accepted");
        println!("| {label} | {latency:.1} | {saturation:.2} | {accepted:.3} |");
    }
}

fn cost(workspace: &Workspace) {
    table("Kind | Area | LUTs");
    for (label, settings) in kinds() {
        let of_tile = |flow: &str, path| {
            run(workspace, MESH, &format!("synth --totals-only {flow}"), &settings).figure(path) / 64.0
        };
        let (area, luts) = (of_tile(&format!("--liberty {LIBERTY}"), "/area"), of_tile("--target xc7", "/luts"));
        println!("| {label} | {:.0} | {luts:.0} |", area / 1e3);
    }
    let alone = run(workspace, MESH, "synth --scope router --target xc7", DEFLECTION).figure("/luts");
    println!("| A deflection router alone | | {alone} |");
}

fn matrix(workspace: &Workspace, rows: impl Iterator<Item = (usize, usize, f64)>) {
    let rows: String = rows.map(|(from, to, rate)| format!("{from},{to},{rate}\n")).collect();
    workspace.write("matrix.csv", &format!("source,destination,rate\n{rows}"));
}

fn buses(workspace: &Workspace) {
    table("Traffic that stays in its group of 4 | One bus of 16 | 4 segments of 4");
    for local in [1.0, 0.8, 0.25] {
        let share = move |from: usize, to: usize| if from / 4 == to / 4 { local / 4.0 } else { (1.0 - local) / 12.0 };
        matrix(workspace, (0..16).flat_map(|from| (0..16).map(move |to| (from, to, share(from, to)))));
        let [one, four] = ["16", "[4, 4]"].map(|size| {
            let shape = format!("kind = 'bus'\nsize = {size}\n[router]\nkind = 'elastic'");
            16.0 * run(workspace, &shape, &format!("{OVERLOAD} --matrix matrix.csv"), "").figure("/accepted")
        });
        println!("| {:.0}% | {one:.2} | {four:.2} |", 100.0 * local);
    }
}

/// Three dies of 4x2 in a row. The outer dies send to each other, and the middle one within itself.
fn bypass(workspace: &Workspace) {
    let shape =
        "size = [12, 2]\n[router]\nkind = 'elastic'\n[link]\ndata_width = 32\n[chiplets]\ndies = 3\nphit_width = 48";
    let (die, ids) = (|id: usize| id % 12 / 4, || 0..24);
    table("Bypass | Idle latency across | The middle die's load | The outer dies' load | LUTs");
    for has in [false, true] {
        let settings = format!("chiplets.bypass={has}");
        let pairs =
            || ids().flat_map(|from| ids().map(move |to| (from, to, 0.125))).filter(|it| die(it.0) + die(it.1) == 2);
        matrix(workspace, pairs().filter(|it| die(it.0) != 1));
        let latency = run(workspace, shape, "sim --matrix matrix.csv --rate 0.01 --cycles 40000", &settings)
            .figure("/latency/mean");
        matrix(workspace, pairs());
        let loaded = run(workspace, shape, "sim --matrix matrix.csv --warmup 5000 --cycles 15000", &settings);
        let mean = |is_middle: bool| {
            let own: Vec<_> = ids().filter(|&id| (die(id) == 1) == is_middle).collect();
            own.iter().map(|id| loaded.figure(&format!("/sources/{id}/accepted"))).sum::<f64>() / own.len() as f64
        };
        let luts = run(workspace, shape, "synth --totals-only --target xc7", &settings).figure("/luts");
        println!("| {has} | {latency:.1} | {:.2} | {:.2} | {luts} |", mean(true), mean(false));
    }
}

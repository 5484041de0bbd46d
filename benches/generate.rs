//! Time and memory to prove and write large designs, and to estimate their area.

mod support;

/// A random tree, and as many links again between random pairs.
fn random_graph(routers: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let links = (1..routers).flat_map(|id| [[id, random.usize(..id)], [id, (id + random.usize(1..routers)) % routers]]);
    format!("kind = 'custom'\nrouters = {routers}\nlinks = {:?}", links.collect::<Vec<_>>())
}

fn main() {
    let workspace = support::Workspace::new();
    support::table("Design | Command | Seconds | Peak MiB");
    let cases = [
        ("32x32 mesh", "size = [32, 32]", "generate"),
        ("64x64 mesh", "size = [64, 64]", "generate"),
        ("64x64 torus", "kind = 'torus'\nsize = [64, 64]", "generate"),
        ("fat tree of 1,024 endpoints", "kind = 'fat-tree'\nradix = 2\nlevels = 10", "generate"),
        ("random graph of 1,024 routers, mean degree 4", &random_graph(1024), "generate"),
        ("4x4 mesh", "size = [4, 4]", "synth"),
        ("16x16 mesh", "size = [16, 16]", "synth"),
    ];
    for (name, shape, command) in cases {
        let usage = workspace.nocgen(shape, command);
        println!("| {name} | `{command}` | {:.2} | {:.0} |", usage.wall_seconds, usage.peak_mib);
    }
}

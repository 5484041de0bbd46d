//! Time and memory to prove and write large designs, and to estimate their area.

mod support;

fn main() {
    let workspace = support::Workspace::new();
    support::table("Design | Command | Seconds | Peak MiB");
    let cases = [
        ("32x32 mesh", "size = [32, 32]", "generate"),
        ("64x64 mesh", "size = [64, 64]", "generate"),
        ("64x64 torus", "kind = 'torus'\nsize = [64, 64]", "generate"),
        ("4x4 mesh", "size = [4, 4]", "synth"),
        ("16x16 mesh", "size = [16, 16]", "synth"),
    ];
    for (name, shape, command) in cases {
        let usage = workspace.nocgen(shape, command);
        println!("| {name} | `{command}` | {:.2} | {:.0} |", usage.wall_seconds, usage.peak_mib);
    }
}

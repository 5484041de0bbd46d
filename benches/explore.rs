//! Time to explore 24 variants of a 4x4 mesh from an empty cache, and to repeat the search.

mod support;

const AXES: &str = "--vary router.vcs=1,2,4 --vary router.buffer_depth=4,8 \
                    --vary router.pipeline=single-cycle,two-cycle --vary routing.algorithm=xy,odd-even";

fn main() {
    let workspace = support::Workspace::new();
    support::table("Run | Designs | Jobs run | Seconds | CPU seconds");
    for name in ["first", "repeated"] {
        let usage = workspace.nocgen("size = [4, 4]", &format!("explore {AXES}"));
        let (designs, jobs) = (usage.json()["designs"].as_array().map_or(0, Vec::len), usage.figure("/jobs/run"));
        println!("| {name} | {designs} | {jobs} | {:.1} | {:.1} |", usage.wall_seconds, usage.cpu_seconds);
    }
}

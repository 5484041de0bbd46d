//! The bench of each building block passes in Verilator, and fails on a seeded fault.

use crate::support::{Project, cases, repository};

fn bench(name: &str, module: &str, old: &str, new: &str, verdict: &str) {
    let project = Project::new("");
    project.copy_blocks();
    let run = |simulator: &str| {
        let folders =
            ["rtl", "build"].map(|folder| format!("{}={}", folder.to_uppercase(), project.path(folder).display()));
        let benches = repository().join("testbenches/blocks").display().to_string();
        project.tool("", "make", ["-C", &benches, name, &format!("SIMULATOR={simulator}"), &folders[0], &folders[1]])
    };
    run("verilator").exits(0, "PASS");
    project.edit(&format!("rtl/{module}.v"), old, new);
    run("icarus").exits(2, verdict);
}

cases!(bench {
    arbiter: "arbiter", "arbiter", "hold_i & {N{~expired_q}}", "hold_i", "passed over too often";
    allocator: "allocator", "wavefront_matcher", "pass < 2", "pass < 1", "not maximal";
    fifo: "fifo", "slot_pointers", "base + slot", "base | slot", "wrong flit";
    crossbar: "crossbar", "tree_mux", "% 2 == 1", "% 4 == 1", "wrong input";
    credit: "credit", "credit_counter", "| (free_q & refund_i)", "", "disagree";
});

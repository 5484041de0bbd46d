//! Checks of collectives that the long tests share.

use crate::support::{Project, number};

pub const BOTH: &str = "[collectives]; multicast = true; reduction = true";
/// For four endpoints or more.
pub const OVERLAPPING: &str = "[[collectives.group]]; members = [0, 1, 3]; [[collectives.group]]; members = [3, 2, 0]";
const OPERATIONS: [&str; 8] =
    ["broadcast", "scatter", "gather", "reduce", "all-gather", "reduce-scatter", "all-reduce", "all-to-all"];

/// Runs every algorithm of every operation, and holds each to its bound.
pub fn assert_all_verified(project: &Project, options: &str) {
    let sweeps = OPERATIONS.map(|operation| format!("--op {operation} --bytes 260,2KiB"));
    let barrier = "--op barrier --algorithm ring,recursive-doubling,double-tree,row-column,parameter-server,direct";
    for sweep in sweeps.iter().map(String::as_str).chain([barrier]) {
        let json = project.json(&format!("collective {sweep} {options}"));
        let points = json["points"].as_array().unwrap();
        assert!(points.len() >= 6 && json["verified"] == true, "{json:#}");
        for point in points {
            assert!(number(point, "/cycles") >= number(point, "/lower_bound_cycles"), "{sweep}: {point:#}");
        }
    }
}

/// Holds each operation to its bound, among all and in a group.
pub fn assert_in_network_verified(project: &Project, options: &str) {
    let reductions = ["int8 --reducer min", "uint16 --reducer max", "int32 --reducer xor", "int64", "fp32", "bf16"];
    let reductions = reductions.map(|kind| format!("all-reduce --bytes 1000 --type {kind}"));
    let others =
        ["broadcast", "all-gather", "reduce", "reduce-scatter"].map(|op| format!("{op} --bytes 500 --chunks 2"));
    for run in reductions.iter().chain(&others).map(String::as_str).chain(["barrier"]) {
        for group in 0..2 {
            let json = project.json(&format!("collective --algorithm in-network --group {group} --op {run} {options}"));
            assert!(
                json["verified"] == true && number(&json, "/cycles") >= number(&json, "/lower_bound_cycles"),
                "{json:#}"
            );
        }
    }
}

//! Collectives on more topologies, and their hardware beside each feature that touches a link.

#[path = "../suite/collective_alu.rs"]
mod alu;
#[path = "../suite/collective_checks.rs"]
mod checks;

use crate::support::{Project, cases};
use checks::{BOTH, OVERLAPPING, assert_all_verified, assert_in_network_verified};

#[test]
fn the_alu_agrees_with_the_host_on_many_values() {
    alu::run_alu(20_000, ["", ""]).exits(0, "PASS vectors=20000");
}

fn every_algorithm_delivers(shape: &str) {
    assert_all_verified(&Project::new(shape), "");
}

cases!(every_algorithm_delivers {
    odd_torus_with_short_packets: "kind = 'torus'; size = [3, 3]; [stream]; max_packet_flits = 3; virtual_networks = 2";
    unordered: "size = [2, 2]; [routing]; algorithm = 'o1turn'; [link]; data_width = 12";
    butterfly_with_serial_links: "kind = 'butterfly'; radix = 2; levels = 3; [link]; phit_width = 40; stages = 1";
});

#[test]
fn a_fat_tree_reduces_in_both_engines() {
    let project = Project::new(&format!("kind = 'fat-tree'; radix = 2; levels = 2; {BOTH}; {OVERLAPPING}"));
    ["--engine tiled", "--engine flat", "--engine sliced"]
        .into_iter()
        .for_each(|engine| assert_in_network_verified(&project, engine));
}

fn works(shape: &str) {
    Project::new(&format!("{shape}; {BOTH}; {OVERLAPPING}")).assert_works(4);
}

cases!(works {
    torus: "kind = 'torus'; size = [3, 3]; [link]; data_width = 32";
    faults: "size = [3, 2]; [link]; data_width = 32; [faults]; routers = [5]";
    adaptive: "size = [3, 2]; [link]; data_width = 32; [routing]; algorithm = 'adaptive'";
    crossbar: "kind = 'crossbar'; size = 5; [link]; data_width = 96";
    shared_buffers: "size = [2, 2]; [link]; data_width = 32; [router]; buffers = 'shared'; pipeline = 'single-cycle'; [routing]; ordered = false";
    virtual_networks: "size = [2, 2]; [router]; pipeline = 'classic'; [stream]; virtual_networks = 2; keep = true; user_width = 3";
    dies: "size = [2, 2]; [link]; data_width = 32; [chiplets]; dies = [2, 1]; own_clocks = false";
    monitor: "size = [2, 2]; [link]; data_width = 32; [monitor]; counters = true";
});

#[test]
fn a_mesh_passes_a_long_bench_with_assertions_on() {
    let project = Project::new(&format!("size = [3, 2]; [link]; data_width = 32; {BOTH}; {OVERLAPPING}"));
    assert_eq!(project.json("test --mode assertions --packets 400")["passed"], true);
}

#[test]
fn the_netlist_passes_the_bench() {
    let project = Project::new(&format!("size = 2; concentration = 2; [link]; data_width = 32; {BOTH}; {OVERLAPPING}"));
    assert_eq!(project.json("test --mode netlist --simulator icarus --packets 4")["passed"], true);
}

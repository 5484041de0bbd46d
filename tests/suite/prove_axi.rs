//! `prove` on the smallest AXI ports. tests/long/proofs.rs has the other stages, and more faults.

use crate::prove_checks::*;

fn smallest() -> String {
    axi_pair("protocol = 'axi4-lite'; outstanding = 1", "data_width = 32; outstanding = 2")
}

#[test]
fn the_ports_and_the_routers_of_all_channels_are_proved() {
    let result = proves_just(&smallest(), &[&ELASTIC_PROPERTIES, &AXI_PROPERTIES]);
    let modules = property(&result, "axi_order")["modules"].as_array().unwrap().iter();
    let names: Vec<_> = modules.map(|module| module["module"].as_str().unwrap()).collect();
    assert_eq!(names, ["cpu_reads", "cpu_writes", "ram_reads", "ram_reads_limit", "ram_writes", "ram_writes_limit"]);
    assert!(result["stands_for"]["router_ar_1port"].as_array().unwrap().contains(&"router_b_1port".into()));
}

#[test]
fn an_address_that_is_withdrawn_and_a_lost_beat_are_caught() {
    let faults = [
        ["axi_handshakes", "axi_subordinate_reads", "ar_valid_o = shows || shown_q", "ar_valid_o = shows"],
        ["axi_responses", "axi_subordinate_writes", "has_beat && data_room && (", "has_beat && ("],
    ];
    catches(&smallest(), &faults);
}

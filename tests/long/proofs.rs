//! `prove` on elastic routers and on each stage of the AXI ports, and a seeded fault for each of their properties.

use crate::prove_checks::*;
use crate::support::{Project, cases};

const LINE: &str = "size = [3]; [router]; kind = 'elastic'";
const LONG_LINKS: &str = "size = [2]; [router]; kind = 'elastic'; [link]; stages = 1";
const LITE: &str = "protocol = 'axi4-lite'; outstanding = 2";

fn elastic(shape: &str, more: &[&str]) {
    proves_just(shape, &[&ELASTIC_PROPERTIES, &["sender_port"], more]);
}

cases!(elastic {
    weighted_mesh: "size = [3, 3]; [router]; kind = 'elastic'", &[];
    adaptive: "size = [2, 2]; [routing]; algorithm = 'west-first'; [router]; kind = 'elastic'; crossbar = 'matrix'", &[];
    deep_with_credits: "size = [2]; [router]; kind = 'elastic'; buffer_depth = 5; [link]; stages = 2", &["credits"];
});

/// An AXI4 manager is not always proved for all time, but nothing may fail in it.
fn holds_at_least_for_a_while(manager: &str, subordinate: &str) {
    let result = Project::new(&axi_pair(manager, subordinate)).json("prove");
    for module in AXI_PROPERTIES.iter().flat_map(|name| property(&result, name)["modules"].as_array().unwrap()) {
        assert!(module["status"] == "proved" || module["status"] == "bounded", "{result:#}");
    }
    assert_covered(&result);
}

cases!(holds_at_least_for_a_while {
    in_request_order: "order = 'request'", "id_width = 1; max_burst = 16";
    in_id_order_to_lite: "order = 'id'", "protocol = 'axi4-lite'";
    unbuffered_and_narrowed: "order = 'id'; buffered = false; max_burst = 256", "data_width = 32";
});

cases!(catches {
    grants: LINE, &[["grants", "elastic_output", "{N{switched_valid && switched_ready}}", "{N{switched_ready}}"]];
    buffers: LINE, &[["buffers", "elastic_input", "(lacks_second_q && !push)", "lacks_second_q"]];
    credits: LONG_LINKS, &[["credits", "elastic_output", "valid_o = offered && may_send", "valid_o = offered"]];
    ownership: LINE, &[["ownership", "elastic_arbiter", "sent ? !last_i : in_packet_q", "1'b0"]];
    delivery: LINE, &[["delivery", "memory", "] <= data_i;", "] <= data_i ^ write_address_i;"]];
    receiver_port: LINE, &[["receiver_port", "elastic_output", "= {offered, ready_i}", "= {offered && ready_i, ready_i}"]];
    axi_order_without_a_buffer: &axi_pair("order = 'id'; buffered = false; max_burst = 256", "outstanding = 2"),
        &[["axi_order", "axi_flows", "flow == flow_i ||", "1'b1 ||"]];
    axi_order_across_ids: &axi_pair(LITE, "data_width = 32"),
        &[["axi_order", "axi_reorder", "words_q[entry_q] <= data_q", "words_q[head] <= data_q"]];
    axi_writes_and_room: &axi_pair("order = 'id'; outstanding = 3", "outstanding = 2"), &[
        ["axi_writes", "axi_subordinate_writes", "data, last})", "data, first})"],
        ["axi_room", "axi_responses", "has_entry && has_slots", "has_entry"],
    ];
    a_write_that_pauses: &axi_pair("order = 'id'; outstanding = 2", "outstanding = 2"),
        &[["axi_room", "axi_manager_writes", "has_all || !first", "has_all || first"]];
});

//! Multicast and reduction in the routers.

use crate::collective_alu::run_alu;

#[test]
fn the_alu_agrees_with_the_host_bit_for_bit() {
    run_alu(4000, ["", ""]).exits(0, "PASS vectors=4000");
}

#[test]
fn an_adder_that_loses_its_sticky_bit_is_caught() {
    run_alu(4000, ["{{WIDTH{1'b0}}, lost}", "0"]).exits(0, "FAIL");
}

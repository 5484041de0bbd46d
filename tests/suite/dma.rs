//! The DMA engine: alone between cocotbext-axi's models, and in a fabric.

use crate::dma_support::*;
use crate::support::*;

#[test]
fn the_engine_does_what_its_model_does() {
    Engine::new().cocotb(USUAL, &[]).exits(0, ALL_PASS);
}

cases!(a_seeded_fault_fails {
    a_strobe_too_many: RANDOM, "dma_aligner", "ALL << lowest_q &", "ALL << (lowest_q & 3'd6) &", "a wrong byte is written";
});

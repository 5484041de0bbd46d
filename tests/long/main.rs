//! The tests that take too long for CI. `make test-long` runs them.

mod ack_nack;
mod axi;
#[path = "../suite/axi_random.rs"]
mod axi_random;
#[path = "../suite/axi_random_peripherals.rs"]
mod axi_random_peripherals;
#[path = "../suite/axi_random_services.rs"]
mod axi_random_services;
#[allow(dead_code, reason = "the main suite uses the rest")]
#[path = "../suite/axi_support.rs"]
mod axi_support;
#[path = "../suite/checks.rs"]
mod checks;
mod clocks;
mod collectives;
mod dma;
#[allow(dead_code, reason = "the main suite uses the rest")]
#[path = "../suite/dma_support.rs"]
mod dma_support;
mod dual_plane;
mod elastic;
#[path = "../suite/elastic_checks.rs"]
mod elastic_checks;
mod fabrics;
mod fit;
mod flow_control;
mod flows;
#[path = "../suite/guide_reader.rs"]
mod guide_reader;
mod guides;
mod kinds;
#[path = "../suite/patience_checks.rs"]
#[allow(dead_code, reason = "the main suite uses the rest")]
mod patience_checks;
mod peripherals;
mod proofs;
#[path = "../suite/prove_checks.rs"]
mod prove_checks;
#[path = "../suite/scripted.rs"]
mod scripted;
mod services;
mod shares;
mod small_designs;
#[allow(dead_code, unused, reason = "the main suite uses the rest")]
#[path = "../suite/support.rs"]
mod support;

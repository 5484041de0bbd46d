//! Every key of a workload file.

use super::{Parallelism, PipelineOrder, SequenceStyle};
use crate::config::collectives::Strategy;
use crate::config::key::{KeyTable, Typed, keys};
use crate::config::limits;

const MOST_REPEATS: usize = 1024;
const LONGEST_COMPUTE: usize = 1_000_000_000;
const MOST_BYTES: usize = 1 << 30;
const STEEPEST_SKEW: f64 = 8.0;

const SIZE: &str = "The ranks that share the work in this way.";
const BYTES: &str = "The size of what they exchange.";
const ALGORITHM: &str = "The algorithm of their collective. Default: the best predicted.";

keys! {
    LAYERS = "layers", Count(1, MOST_REPEATS), Some("1"),
        "The layers of each pipeline stage.";
    MICROBATCHES = "microbatches", Count(1, MOST_REPEATS), Some("1"),
        "The microbatches of one step.";
    PLACEMENT = "placement", Choices<Parallelism>, None,
        "Kinds of parallelism, the one whose ranks are next to one another first.";
    ENDPOINTS = "endpoints", Numbers(0, limits::ENDPOINTS - 1), None,
        "The endpoint of each rank. Default: the design's first ones.";

    COMPUTE_FORWARD = "compute.forward", Count(0, LONGEST_COMPUTE), Some("0"),
        "Cycles of the forward pass, for one layer and microbatch.";
    COMPUTE_BACKWARD = "compute.backward", Count(0, LONGEST_COMPUTE), None,
        "Cycles of the backward pass. Default: twice those of the forward pass.";
    COMPUTE_OPTIMIZER = "compute.optimizer", Count(0, LONGEST_COMPUTE), Some("0"),
        "Cycles of the optimizer.";

    TENSOR_SIZE = "tensor.size", Count(1, limits::ROUTERS), None, SIZE;
    TENSOR_BYTES = "tensor.bytes", Payload(MOST_BYTES), None, BYTES;
    TENSOR_ALGORITHM = "tensor.algorithm", Choice<Strategy>, None, ALGORITHM;

    SEQUENCE_SIZE = "sequence.size", Count(1, limits::ROUTERS), None, SIZE;
    SEQUENCE_BYTES = "sequence.bytes", Payload(MOST_BYTES), None, BYTES;
    SEQUENCE_ALGORITHM = "sequence.algorithm", Choice<Strategy>, None, ALGORITHM;
    SEQUENCE_STYLE = "sequence.style", Choice<SequenceStyle>, Some("\"ring\""),
        "Whether blocks go round a ring, or from all to all.";

    EXPERT_SIZE = "expert.size", Count(1, limits::ROUTERS), None, SIZE;
    EXPERT_BYTES = "expert.bytes", Payload(MOST_BYTES), None, BYTES;
    EXPERT_ALGORITHM = "expert.algorithm", Choice<Strategy>, None, ALGORITHM;
    EXPERT_SKEW = "expert.skew", Decimal(0.0, STEEPEST_SKEW), Some("0"),
        "How unevenly the tokens go to the experts.";

    PIPELINE_SIZE = "pipeline.size", Count(1, limits::ROUTERS), None, SIZE;
    PIPELINE_BYTES = "pipeline.bytes", Payload(MOST_BYTES), None, BYTES;
    PIPELINE_ALGORITHM = "pipeline.algorithm", Choice<Strategy>, None, ALGORITHM;
    PIPELINE_SCHEDULE = "pipeline.schedule", Choice<PipelineOrder>, Some("\"1f1b\""),
        "The order of the forward and backward passes.";

    DATA_SIZE = "data.size", Count(1, limits::ROUTERS), None, SIZE;
    DATA_BYTES = "data.bytes", Payload(MOST_BYTES), None, BYTES;
    DATA_ALGORITHM = "data.algorithm", Choice<Strategy>, None, ALGORITHM;
    DATA_OVERLAP = "data.overlap", Flag, Some("true"),
        "Reduces a layer's gradients while the next layer's are computed.";
    DATA_SHARDED = "data.sharded", Flag, Some("false"),
        "Leaves each rank with only its share of the gradients.";
}

pub const WORKLOAD: KeyTable = KeyTable { groups: &[KEYS], arrays: &[] };

/// The size, the bytes and the algorithm of a kind of parallelism.
pub fn keys_of(kind: Parallelism) -> (&'static Typed<usize>, &'static Typed<usize>, &'static Typed<Strategy>) {
    match kind {
        Parallelism::Tensor => (TENSOR_SIZE, TENSOR_BYTES, TENSOR_ALGORITHM),
        Parallelism::Sequence => (SEQUENCE_SIZE, SEQUENCE_BYTES, SEQUENCE_ALGORITHM),
        Parallelism::Expert => (EXPERT_SIZE, EXPERT_BYTES, EXPERT_ALGORITHM),
        Parallelism::Pipeline => (PIPELINE_SIZE, PIPELINE_BYTES, PIPELINE_ALGORITHM),
        Parallelism::Data => (DATA_SIZE, DATA_BYTES, DATA_ALGORITHM),
    }
}

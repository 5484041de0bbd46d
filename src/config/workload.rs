//! A workload file: one training step, and how it is spread over the endpoints.

use std::path::Path;

use super::collectives::{Operation, Strategy};
use super::diagnostic::Code;
use super::workload_fields::Fields;
use super::{Choice, choice, limits};
use crate::error::Result;

choice!(Parallelism {
    Tensor = "tensor",
    Sequence = "sequence",
    Expert = "expert",
    Pipeline = "pipeline",
    Data = "data",
});
choice!(PipelineOrder { OneForwardOneBackward = "1f1b", Gpipe = "gpipe" });
choice!(SequenceStyle { Ring = "ring", AllToAll = "all-to-all" });

const MOST_REPEATS: u64 = 1024;
const LONGEST_COMPUTE: u64 = 1_000_000_000;
const MOST_BYTES: u64 = 1 << 30;
const STEEPEST_SKEW: f64 = 8.0;

/// One kind of parallelism. Of size 1 it is off.
#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    pub size: usize,
    pub bytes: usize,
    pub strategy: Option<Strategy>,
}

#[derive(Clone, Debug)]
pub struct WorkloadSpec {
    /// Of each pipeline stage.
    pub layers: usize,
    pub microbatches: usize,
    /// Cycles for one layer and microbatch.
    pub forward: u64,
    pub backward: u64,
    pub optimizer: u64,
    /// In the order of `Parallelism`.
    pub dimensions: Vec<Dimension>,
    /// Every kind, the one whose ranks are next to one another first.
    pub placement: Vec<Parallelism>,
    /// By rank.
    pub endpoints: Vec<usize>,
    pub overlap: bool,
    pub sharded: bool,
    pub order: PipelineOrder,
    pub style: SequenceStyle,
    pub skew: f64,
}

impl WorkloadSpec {
    /// `attached` are the ids of the design's endpoints.
    pub fn load(path: &Path, attached: &[usize]) -> Result<Self> {
        let mut fields = Fields::open(path)?;
        let mut spec = Self {
            layers: fields.number("layers", 1..=MOST_REPEATS).unwrap_or(1) as usize,
            microbatches: fields.number("microbatches", 1..=MOST_REPEATS).unwrap_or(1) as usize,
            forward: fields.number("compute.forward", 0..=LONGEST_COMPUTE).unwrap_or(0),
            backward: 0,
            optimizer: fields.number("compute.optimizer", 0..=LONGEST_COMPUTE).unwrap_or(0),
            dimensions: Vec::new(),
            placement: placement(&mut fields),
            endpoints: Vec::new(),
            overlap: fields.flag("data.overlap").unwrap_or(true),
            sharded: fields.flag("data.sharded").unwrap_or(false),
            order: fields.choice("pipeline.schedule").unwrap_or(PipelineOrder::OneForwardOneBackward),
            style: fields.choice("sequence.style").unwrap_or(SequenceStyle::Ring),
            skew: fields.decimal("expert.skew", 0.0..=STEEPEST_SKEW).unwrap_or(0.0),
        };
        spec.backward = fields.number("compute.backward", 0..=LONGEST_COMPUTE).unwrap_or(2 * spec.forward);
        spec.dimensions = Parallelism::ALL.iter().map(|&kind| spec.read_dimension(&mut fields, kind)).collect();
        spec.endpoints = spec.read_endpoints(&mut fields, attached);
        fields.finish().map(|()| spec)
    }

    pub fn dimension(&self, kind: Parallelism) -> Dimension {
        self.dimensions[kind as usize]
    }

    /// The collective that a kind of parallelism runs, if it does not just send to a neighbour.
    pub fn operation(&self, kind: Parallelism) -> Option<Operation> {
        match kind {
            Parallelism::Data if self.sharded => Some(Operation::ReduceScatter),
            Parallelism::Data | Parallelism::Tensor => Some(Operation::AllReduce),
            Parallelism::Sequence if self.style == SequenceStyle::Ring => None,
            Parallelism::Sequence | Parallelism::Expert => Some(Operation::AllToAll),
            Parallelism::Pipeline => None,
        }
    }

    fn read_dimension(&self, fields: &mut Fields, kind: Parallelism) -> Dimension {
        let [size_key, bytes_key, algorithm_key] = ["size", "bytes", "algorithm"].map(|key| format!("{kind}.{key}"));
        let dimension = Dimension {
            size: fields.number(&size_key, 1..=limits::ROUTERS as u64).unwrap_or(1) as usize,
            bytes: fields.bytes(&bytes_key, 1..=MOST_BYTES).unwrap_or(0) as usize,
            strategy: fields.choice(&algorithm_key),
        };
        fields.require(&size_key, "4");
        fields.require(&bytes_key, "\"64KiB\"");
        match (dimension.strategy, self.operation(kind)) {
            (Some(_), None) => {
                let message = format!("here {kind} parallelism only sends to a neighbour, so it has no algorithm");
                fields.complain(&algorithm_key, Code::Conflict, message, "remove this key");
            }
            (Some(strategy), Some(operation)) if !strategy.applies_to(operation) => {
                let message = format!("{strategy} does not apply to {operation}");
                fields.complain(&algorithm_key, Code::Conflict, message, "remove this key to get the best predicted");
            }
            _ => {}
        }
        dimension
    }

    fn read_endpoints(&self, fields: &mut Fields, attached: &[usize]) -> Vec<usize> {
        let ranks = self.dimensions.iter().fold(1usize, |ranks, dimension| ranks.saturating_mul(dimension.size));
        let widest = Parallelism::ALL.iter().max_by_key(|&&kind| self.dimension(kind).size);
        let size_key = widest.map(|kind| format!("{kind}.size")).unwrap_or_default();
        let listed = fields.numbers("endpoints");
        if !fields.is_sound() {
            return Vec::new();
        }
        let Some(listed) = listed else {
            if ranks == 1 {
                let fix = "add a section such as [data], with size = 4 and bytes = \"64KiB\"";
                fields.complain(
                    &size_key,
                    Code::MissingKey,
                    "this workload has no parallelism, so it sends nothing",
                    fix,
                );
            } else if ranks > attached.len() {
                let message =
                    format!("the sizes multiply to {ranks} ranks, but there are {} endpoints", attached.len());
                fields.complain(&size_key, Code::Conflict, message, "lower a size, or use a larger network");
            }
            return attached.iter().copied().take(ranks).collect();
        };
        let mut seen = std::collections::HashSet::new();
        let fault = match listed.iter().find(|&id| !attached.contains(id) || !seen.insert(id)) {
            Some(id) if attached.contains(id) => Some(format!("endpoint {id} is listed twice")),
            Some(id) => Some(format!("the design has no endpoint {id}")),
            None => (listed.len() != ranks).then(|| format!("{} endpoints are listed for {ranks} ranks", listed.len())),
        };
        if let Some(message) = fault {
            fields.complain("endpoints", Code::Conflict, message, "list one endpoint of the design for each rank");
        }
        listed
    }
}

fn placement(fields: &mut Fields) -> Vec<Parallelism> {
    let mut order = Vec::new();
    for kind in fields.choices::<Parallelism>("placement").unwrap_or_default() {
        if order.contains(&kind) {
            fields.complain("placement", Code::Conflict, format!("{kind} is listed twice"), "list each kind once");
            break;
        }
        order.push(kind);
    }
    let rest: Vec<_> = Parallelism::ALL.iter().filter(|kind| !order.contains(kind)).copied().collect();
    [order, rest].concat()
}

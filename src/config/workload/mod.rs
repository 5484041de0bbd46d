//! A workload file: one training step, and how it is spread over the endpoints.

mod keys;

use std::path::Path;

use keys::*;

use super::collectives::{Operation, Strategy};
use super::diagnostic::{self, Code, MOST_SHOWN, Problem, excerpt};
use super::document::Document;
use super::settings::{self, Settings};
use super::{Choice, choice, text};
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

const MAX_FILE_BYTES: u64 = 1 << 20;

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
    pub warnings: Vec<String>,
}

impl WorkloadSpec {
    /// `attached` are the ids of the design's endpoints.
    pub fn load(path: &Path, attached: &[usize]) -> Result<Self> {
        let mut document = Document::parse(WORKLOAD, &text::read(path, MAX_FILE_BYTES)?, path, &[])?;
        let warnings = drop_stray_keys(&mut document);
        let (settings, mut diagnostics) = settings::read(&document);
        let mut problems = Vec::new();
        // A wrong value is reported, so what stands in for it is never used.
        let forward = settings.get(COMPUTE_FORWARD).unwrap_or_default();
        let mut spec = Self {
            layers: settings.get(LAYERS).unwrap_or_default(),
            microbatches: settings.get(MICROBATCHES).unwrap_or_default(),
            forward: forward as u64,
            backward: settings.get(COMPUTE_BACKWARD).unwrap_or(2 * forward) as u64,
            optimizer: settings.get(COMPUTE_OPTIMIZER).unwrap_or_default() as u64,
            dimensions: Vec::new(),
            placement: placement(&settings, &mut problems),
            endpoints: Vec::new(),
            overlap: settings.get(DATA_OVERLAP).unwrap_or_default(),
            sharded: settings.get(DATA_SHARDED).unwrap_or_default(),
            order: settings.get(PIPELINE_SCHEDULE).unwrap_or(PipelineOrder::OneForwardOneBackward),
            style: settings.get(SEQUENCE_STYLE).unwrap_or(SequenceStyle::Ring),
            skew: settings.get(EXPERT_SKEW).unwrap_or_default(),
            warnings,
        };
        for &kind in Parallelism::ALL {
            problems.extend(missing_keys(&document, &settings, kind));
            spec.dimensions.push(spec.read_dimension(&settings, kind, &mut problems));
        }
        if diagnostics.is_empty() && problems.is_empty() {
            match spec.read_endpoints(&settings, attached) {
                Ok(endpoints) => return Ok(Self { endpoints, ..spec }),
                Err(problem) => problems.push(problem),
            }
        }
        diagnostics.extend(problems.into_iter().map(|problem| document.locate(problem)));
        Err(diagnostic::render(document.sources(), diagnostics))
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

    fn read_dimension(&self, settings: &Settings, kind: Parallelism, problems: &mut Vec<Problem>) -> Dimension {
        let (size, bytes, algorithm) = keys_of(kind);
        let strategy = settings.get(algorithm);
        let mut conflict = |message, fix| problems.push(Problem::new(algorithm.path, Code::Conflict, message, fix));
        match (strategy, self.operation(kind)) {
            (Some(_), None) => {
                let message = format!("here {kind} parallelism only sends to a neighbour, so it has no algorithm");
                conflict(message, "remove this key");
            }
            (Some(strategy), Some(operation)) if !strategy.applies_to(operation) => {
                let message = format!("{strategy} does not apply to {operation}");
                conflict(message, "remove this key to get the best predicted");
            }
            _ => {}
        }
        Dimension { size: settings.get(size).unwrap_or(1), bytes: settings.get(bytes).unwrap_or(0), strategy }
    }

    fn read_endpoints(&self, settings: &Settings, attached: &[usize]) -> Result<Vec<usize>, Problem> {
        let ranks = self.dimensions.iter().fold(1usize, |ranks, dimension| ranks.saturating_mul(dimension.size));
        let Some(listed) = settings.get(ENDPOINTS) else {
            let widest = Parallelism::ALL.iter().max_by_key(|&&kind| self.dimension(kind).size);
            let key = widest.map_or(DATA_SIZE, |&kind| keys_of(kind).0).path;
            return if ranks == 1 {
                let fix = "add a section such as [data], with size = 4 and bytes = \"64KiB\"";
                Err(Problem::new(key, Code::MissingKey, "this workload has no parallelism, so it sends nothing", fix))
            } else if ranks > attached.len() {
                let message =
                    format!("the sizes multiply to {ranks} ranks, but there are {} endpoints", attached.len());
                Err(Problem::new(key, Code::Conflict, message, "lower a size, or use a larger network"))
            } else {
                Ok(attached[..ranks].to_vec())
            };
        };
        let mut seen = std::collections::HashSet::new();
        let message = match listed.iter().copied().find(|&id| !attached.contains(&id) || !seen.insert(id)) {
            Some(id) if attached.contains(&id) => format!("endpoint {id} is listed twice"),
            Some(id) => format!("the design has no endpoint {id}"),
            None if listed.len() != ranks => format!("{} endpoints are listed for {ranks} ranks", listed.len()),
            None => return Ok(listed),
        };
        Err(Problem::new(ENDPOINTS.path, Code::Conflict, message, "list one endpoint of the design for each rank"))
    }
}

/// A key in quotes, such as `"my.note"`, that is under no known section gets a warning and not an error.
fn drop_stray_keys(document: &mut Document) -> Vec<String> {
    let strays = document.take(|path| path.split_once('.').is_some_and(|parts| !WORKLOAD.has_section(parts.0)));
    let warning = |path: &String| format!("`{}` has no effect: a workload has no such key", excerpt(path));
    strays.iter().take(MOST_SHOWN).map(warning).collect()
}

/// A kind of parallelism that has a section needs its size and its bytes.
fn missing_keys(document: &Document, settings: &Settings, kind: Parallelism) -> Vec<Problem> {
    let (size, bytes, _) = keys_of(kind);
    let missing = [(size, "4"), (bytes, "\"64KiB\"")].into_iter().filter(|(key, _)| settings.lacks(key));
    let problems = missing.filter(|(key, _)| document.has_section(key.parts().0)).map(|(key, example)| {
        let name = key.parts().1;
        Problem::new(key.path, Code::MissingKey, format!("[{kind}] needs `{name}`"), format!("add {name} = {example}"))
    });
    problems.collect()
}

fn placement(settings: &Settings, problems: &mut Vec<Problem>) -> Vec<Parallelism> {
    let mut order = Vec::new();
    for kind in settings.get(PLACEMENT).unwrap_or_default() {
        if order.contains(&kind) {
            let message = format!("{kind} is listed twice");
            problems.push(Problem::new(PLACEMENT.path, Code::Conflict, message, "list each kind once"));
            break;
        }
        order.push(kind);
    }
    let rest: Vec<_> = Parallelism::ALL.iter().filter(|kind| !order.contains(kind)).copied().collect();
    [order, rest].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> Result<WorkloadSpec> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text.replace("; ", "\n")).unwrap();
        WorkloadSpec::load(file.path(), &[0, 1, 2, 3])
    }

    #[test]
    fn values_may_be_quoted_and_counts_may_have_exponents() {
        let plain = "layers = 2; endpoints = [3, 2, 1, 0]; placement = ['data']; compute.forward = 1500000; \
                     [expert]; size = 2; bytes = 64; skew = 1.0; [data]; size = 2; bytes = 1024; overlap = false";
        let loose = "layers = 2.0; endpoints = ['3', 2, ' 1', 0x0]; placement = [' Data']; 'compute.forward' = 1.5e6; \
                     expert = { size = '2', bytes = 64.0, skew = ' 1' }; \
                     [data]; size = '2e0'; bytes = ' 1 kB '; overlap = ' FALSE '";
        let spec = load(plain).unwrap();
        assert_eq!((spec.forward, spec.backward, spec.skew, spec.overlap), (1_500_000, 3_000_000, 1.0, false));
        assert_eq!(format!("{:?}", load(loose).unwrap()), format!("{spec:?}"));
        assert!(load(&format!("'my.note' = 1; {plain}")).unwrap().warnings[0].contains("`my.note` has no effect"));
    }

    #[test]
    fn a_bad_value_gets_one_error() {
        for (keys, words) in [
            ("size = 2.5; bytes = 8", "takes a whole number"),
            ("size = 1e9; bytes = 8", "use 1 to 8192"),
            ("size = 2; bytes = 0", "use 1 byte to 1 GiB"),
            ("size = 2; bytes = '2GiB'", "use 1 byte to 1 GiB"),
            ("size = 2; bytse = 8", "did you mean `bytes`?"),
            ("size = 2; bytes = 8; skew = nan", "use 0 to 8"),
            ("size = 2; bytes = 8; skew = 'steep'", "takes a number"),
        ] {
            let error = load(&format!("[expert]; {keys}")).unwrap_err().to_string();
            assert!(error.contains(words) && error.matches("error[").count() == 1, "{error}");
        }
    }
}

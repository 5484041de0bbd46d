//! What a kind of router or an interface asks `prove` to prove, and the proofs of links, which all routers share.

use askama::Template;

use crate::config::Priority;
use crate::design::Design;
use crate::emit::Module;
use crate::emit::library::{renamed_for, sources};
use crate::emit::verilog::Connections;

const MOST_PHITS: usize = 3;
const MOST_STAGES: usize = 2;

/// What the checks of every kind are built from.
pub const COMMON_CHECKS: &[(&str, &str)] = sources!["testbenches/formal": "assertion", "shadow_fifo"];
const LINKS: &[(&str, &str)] = sources!["testbenches/formal": "any_neighbours", "link_model", "link_proof"];
/// What those use, and a design may not have.
const SPARES: &[(&str, &str)] = sources!["templates/rtl": "and_or_mux", "priority"];

pub type Parameters = Vec<(&'static str, String)>;

/// A top module with assertions in it.
#[derive(Clone, Debug)]
pub struct ProofTop {
    /// All of a design's have one name, so those that prove the same have the same text.
    pub module: Module,
    /// What it stands for, such as `router_5port`.
    pub subject: String,
    /// It holds a VC router, whose tick and allocator can be set free.
    pub is_router: bool,
}

#[derive(Debug, Default)]
pub struct Proofs {
    /// The start of the modules' names.
    pub design: String,
    /// The checks, as they ship with the design.
    pub checks: Vec<Module>,
    /// The modules around those that are proved, which may give them parameters that they no longer have.
    pub environments: Vec<Module>,
    /// Modules of the design that are proved as they were generated, beside the hand-written ones.
    pub generated: Vec<Module>,
    pub tops: Vec<ProofTop>,
    /// Constants that are scaled down though they are no parameters: a part of a module's name, a text, and its stand-in.
    pub constants: Vec<[&'static str; 3]>,
    /// How the proved modules differ from the design's.
    pub scaled: Vec<String>,
}

#[derive(Template)]
#[template(path = "design/block_proof.v")]
struct BlockProof<'a> {
    name: &'a str,
    inner_module: String,
    parameters: Connections,
}

impl Proofs {
    pub fn new(design: &str, checks: &[&[(&str, &str)]], environments: &[&[(&str, &str)]]) -> Self {
        let all = |lists: &[&[(&str, &str)]]| lists.concat().iter().map(|source| renamed_for(design, source)).collect();
        Self { design: design.to_owned(), checks: all(checks), environments: all(environments), ..Self::default() }
    }

    pub fn top_name(&self) -> String {
        format!("{}_proof", self.design)
    }

    /// Adds a top that is the environment `<inner>_proof` with these parameters.
    pub fn add_block(&mut self, subject: String, inner: &str, parameters: Parameters) {
        let (name, inner_module) = (self.top_name(), format!("{}_{inner}_proof", self.design));
        let block = BlockProof { name: &name, inner_module, parameters: connections(parameters) };
        self.tops.push(ProofTop { module: Module::rendered(&name, &block), subject, is_router: false });
    }

    /// Adds each kind of link that is more than wires.
    pub fn add_links(&mut self, design: &Design, age_width: usize) {
        self.environments.extend(LINKS.iter().chain(SPARES).map(|source| renamed_for(design.name(), source)));
        for (index, (shape, _)) in design.link_kinds().into_iter().enumerate() {
            let phits = shape.cycles_per_flit.min(MOST_PHITS);
            let is_scheduled = design.schedules(&shape);
            let parameters = sizes([
                ("PHITS", phits),
                ("STAGES", shape.stages.min(MOST_STAGES)),
                ("CROSSES", shape.crosses_clocks.into()),
                ("RANKED", (is_scheduled && design.analysis.spec.stream.priority != Priority::Equal).into()),
                // A flit has as many bits as phits, and one of them is `last`.
                ("AGE_WIDTH", if is_scheduled { age_width.min(phits - 1) } else { 0 }),
            ]);
            self.add_block(format!("link{index}"), "link", parameters);
        }
        let links = format!("each link to one clock, {MOST_STAGES} stages, {MOST_PHITS} phits, and 2 VCs of one flit");
        self.scaled.extend((!design.link_kinds().is_empty()).then_some(links));
    }
}

pub fn sizes(sizes: impl IntoIterator<Item = (&'static str, usize)>) -> Parameters {
    sizes.into_iter().map(|(name, size)| (name, size.to_string())).collect()
}

pub fn connections(parameters: Parameters) -> Connections {
    let mut connections = Connections::default();
    parameters.into_iter().for_each(|(name, value)| connections.add(name, value));
    connections
}

/// A deeper buffer is proved at `most`, or at one less if its own depth is no power of two.
pub fn scaled_depth(real: usize, most: usize) -> usize {
    if real <= most { real } else { most - usize::from(!real.is_power_of_two()) }
}

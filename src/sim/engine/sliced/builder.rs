//! Builds the kernels of a model, each unless it is cached.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Once;

use rayon::prelude::*;

use super::kernel::{self, Ends, Kernel, Time};
use super::library::{self, Instructions, Library};
use super::sites::{Site, sites};
use super::{Kind, Sliced, Unit, Watched, Watcher, elaboration};
use crate::emit::FileSet;
use crate::error::{Error, Result};
use crate::sim::engine::network::{Role, Stepped, Wrapping};
use crate::tools::cache::{cached, is_cached, key};
use crate::tools::process::*;

pub struct Builder<'a> {
    wrapping: &'a Wrapping<'a>,
    pub modules: Vec<Stepped>,
    /// By module.
    pub sites: Vec<Vec<Site>>,
    pub rtl: FileSet,
    /// What all kernels' sources follow from, and what else their libraries do.
    recipes: [String; 2],
    instructions: Instructions,
}

impl<'a> Builder<'a> {
    pub fn new(wrapping: &'a Wrapping) -> Result<Self> {
        let (modules, rtl) = wrapping.tiled();
        let (yosys, compiler) = rayon::join(|| YOSYS.version(), || CXX.version());
        let own = [
            include_str!("builder.rs"),
            include_str!("elaboration.rs"),
            include_str!("../../../../templates/sim/unit.v"),
        ];
        let files = rtl.rtl_files().flat_map(<[_; 2]>::from);
        let texts: String = own.into_iter().chain(kernel::RECIPE).chain(files).collect();
        let recipes = [key(texts + &yosys?), compiler? + std::env::consts::ARCH];
        Ok(Self {
            wrapping,
            sites: sites(wrapping, &modules),
            modules,
            rtl,
            recipes,
            instructions: Instructions::found(),
        })
    }

    /// The 64-bit words in each slot of a module.
    pub fn words(&self, module: usize) -> usize {
        self.sites[module].len().div_ceil(64).next_power_of_two().min(self.instructions.words)
    }

    pub fn is_built(&self, module: usize) -> bool {
        is_cached(&self.recipes(module, None)[1], "so")
    }

    /// Of a module's source, and of its library.
    fn recipes(&self, module: usize, watched: Option<&Watched>) -> [String; 2] {
        let netlist = watched.map(|it| BuildHasherDefault::<DefaultHasher>::default().hash_one(it));
        let Wrapping { shell, beat_words, .. } = self.wrapping;
        let Stepped { part, shape, inside, .. } = &self.modules[module];
        let own = (&part.module, &part.parameters, &part.ports, shape, inside, shell.parts.len(), beat_words, netlist);
        let source = key(format!("{}{own:?}", self.recipes[0]));
        let library = format!("{source}{}{}", self.instructions.arguments(self.words(module)), self.recipes[1]);
        [source, library]
    }

    /// `announce` is called before the first thing that is built.
    pub fn build(&self, watcher: Option<Watcher>, announce: impl Fn() + Sync) -> Result<Sliced> {
        let once = Once::new();
        let announce = || once.call_once(&announce);
        // They are taken in turn, so that the largest tile starts first.
        let kinds =
            (0..self.modules.len()).par_bridge().map(|index| Ok((index, self.kind(index, watcher, &announce)?)));
        let Wrapping { shell, domains, beat_words, .. } = self.wrapping;
        Ok(Sliced {
            kinds: kinds.collect::<Result<BTreeMap<_, _>>>()?.into_values().collect(),
            lane_domains: shell.lanes.iter().map(|clock| domains.of(clock)).collect(),
            links: self.wrapping.layout().links(),
            beat_words: *beat_words,
        })
    }

    fn kind(&self, index: usize, watcher: Option<Watcher>, announce: &dyn Fn()) -> Result<Kind> {
        let (&Stepped { ref part, role, .. }, sites) = (&self.modules[index], &self.sites[index]);
        let (module, parameters, &Wrapping { members, shell, .. }) =
            (&part.module, part.parameters.as_ref(), self.wrapping);
        let unit = Unit { index, module, parameters, rtl: &self.rtl, role, sites, members, shell };
        let watched = watcher.map(|watcher| watcher(&unit)).transpose()?;
        let recipes = self.recipes(index, watched.as_ref());
        let path = cached(&recipes[0], "json", || {
            announce();
            Ok(serde_json::json!(self.kernel(&self.modules[index], watched)?).to_string().into_bytes())
        })?;
        let Kernel { source, boundary } = serde_json::from_slice(&read_bytes(YOSYS, &path)?)
            .map_err(|cause| Error::tool(format!("cannot load {}: {cause}", path.display())))?;
        let words = self.words(index);
        let path = cached(&recipes[1], "so", || {
            announce();
            library::compile(&source, &self.instructions.arguments(words))
        })?;
        Ok(Kind { index, role, library: Library::load(&path)?, boundary, words, sites: sites.clone() })
    }

    fn kernel(&self, module: &Stepped, watched: Option<Watched>) -> Result<Kernel> {
        let (netlist, nets) = match watched {
            Some(Watched { module, nets }) => (module, Some(nets)),
            None => (elaboration::elaborate(&self.rtl, module)?, None),
        };
        // A part reads the tiles' lanes before they are stepped.
        let is_read_early = module.role == Role::Tile && !self.wrapping.shell.parts.is_empty();
        let lane_time = if is_read_early { Time::Early } else { Time::Late };
        Kernel::new(
            netlist,
            Ends::new(&module.part, module.shape, self.wrapping.beat_words, lane_time),
            nets.as_deref(),
        )
        .map_err(|why| {
            Error::tool(format!(
                "the sliced engine cannot run {}: {why}\nhelp: give --engine tiled",
                module.part.module
            ))
        })
    }
}

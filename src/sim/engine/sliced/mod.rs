//! The engine that steps all the instances of a module at once: bit n of a machine word belongs to instance n.
//!
//! Yosys flattens each module (`elaboration`), and `kernel` makes C++ of it, which `library` compiles. `wiring` packs
//! the instances into blocks, and `board` steps those.

mod activity;
mod board;
mod elaboration;
mod kernel;
mod library;
mod sites;
mod wiring;

use std::sync::Mutex;

use rayon::prelude::*;

pub use activity::{Activity, Tallies, Unit, Watched, Watcher};
pub use sites::Site;

use super::network::{Role, Stepped, Wrapping};
use crate::emit::FileSet;
use crate::error::{Error, Result};
use crate::tools::cache::{cached, key};
use crate::tools::process::*;
use board::Seat;
use kernel::{Boundary, Ends, Kernel, Time};
use library::{Instructions, Library};

/// A module, compiled, with its instances.
struct Kind {
    index: usize,
    role: Role,
    library: Library,
    boundary: Boundary,
    /// The 64-bit words of a slot.
    words: usize,
    sites: Vec<Site>,
}

pub struct Sliced {
    kinds: Vec<Kind>,
    /// By outer lane, its domain.
    lane_domains: Vec<usize>,
    links: usize,
    beat_words: usize,
}

/// What the kernels of one model share.
struct Builder<'a> {
    wrapping: &'a Wrapping<'a>,
    rtl: FileSet,
    watcher: Option<Watcher<'a>>,
    /// All else that decides a kernel's source, and all else that decides its library.
    recipes: [String; 2],
    instructions: Instructions,
    announce: &'a (dyn Fn() + Sync),
}

impl Sliced {
    /// Builds the kernels that are not cached, with room for so many copies of the fabric in each block.
    pub fn new(
        wrapping: &Wrapping,
        watcher: Option<Watcher>,
        copies: usize,
        announce: impl FnOnce() + Send,
    ) -> Result<Self> {
        let (modules, rtl) = wrapping.tiled();
        let (yosys, compiler) = rayon::join(|| YOSYS.version(), || CXX.version());
        let texts = [include_str!("elaboration.rs"), include_str!("mod.rs")].into_iter().chain(kernel::RECIPE);
        let files = rtl.iter().filter(|file| file.0.starts_with("rtl/")).flat_map(<[_; 2]>::from);
        let recipes = [key(texts.chain(files).collect::<String>() + &yosys?), compiler? + std::env::consts::ARCH];
        let once = Mutex::new(Some(announce));
        let announce = &|| once.lock().ok().and_then(|mut once| once.take()).map_or((), |announce| announce());
        let builder = Builder { wrapping, rtl, watcher, recipes, instructions: Instructions::found(), announce };
        // Taken in turn, so that the largest tile starts first.
        let kinds = modules.iter().zip(sites::sites(wrapping, &modules)).enumerate().par_bridge();
        let kind = |(index, (module, sites))| Ok((index, builder.kind(index, module, sites, copies)?));
        Ok(Self {
            kinds: kinds.map(kind).collect::<Result<std::collections::BTreeMap<_, _>>>()?.into_values().collect(),
            lane_domains: wrapping.shell.lanes.iter().map(|clock| wrapping.domains.of(clock)).collect(),
            links: wrapping.layout().links(),
            beat_words: wrapping.beat_words,
        })
    }

    /// So many fabrics just out of reset, which share their words and so are stepped together.
    pub fn start(&self, copies: usize) -> Vec<Seat<'_>> {
        board::seats(self, copies)
    }
}

impl Builder<'_> {
    fn kind(&self, index: usize, module: &Stepped, sites: Vec<Site>, copies: usize) -> Result<Kind> {
        let Stepped { part, shape, role, .. } = module;
        let parameters = part.parameters.as_ref();
        let unit = Unit { index, module: &part.module, parameters, rtl: &self.rtl, role: *role, sites: &sites };
        let watched = self.watcher.map(|watcher| watcher(&unit)).transpose()?;
        let wrapper = elaboration::wrapper(module);
        // A part reads the tiles' lanes before they are stepped.
        let lane_time =
            if *role == Role::Part || self.wrapping.shell.parts.is_empty() { Time::Late } else { Time::Early };
        let beat_words = self.wrapping.beat_words;
        let netlist = watched.as_ref().map(|it| (key(&it.json), &it.nets));
        let recipe =
            key(format!("{}{wrapper}{:?}{shape:?}{lane_time:?}{beat_words}{netlist:?}", self.recipes[0], part.ports));
        let path = cached(&recipe, "json", || {
            (self.announce)();
            let json = watched
                .as_ref()
                .map_or_else(|| elaboration::elaborate(&self.rtl, &wrapper), |it| Ok(it.json.clone()))?;
            let kernel = Kernel::new(
                &json,
                Ends::new(part, *shape, beat_words, lane_time),
                watched.as_ref().map(|it| &*it.nets),
            )
            .map_err(|why| Error::tool(format!("the sliced engine cannot run {}: {why}", part.module)))?;
            Ok(serde_json::json!(kernel).to_string().into_bytes())
        })?;
        let Kernel { source, boundary } = serde_json::from_slice(&read_bytes(YOSYS, &path)?)
            .map_err(|cause| Error::tool(format!("cannot load {}: {cause}", path.display())))?;

        let words = (sites.len() * copies).div_ceil(64).next_power_of_two().min(self.instructions.words);
        let arguments = self.instructions.arguments(words);
        let path = cached(&format!("{recipe}{arguments}{}", self.recipes[1]), "so", || {
            (self.announce)();
            library::compile(&source, &arguments)
        })?;
        Ok(Kind { index, role: *role, library: Library::load(&path)?, boundary, words, sites })
    }
}

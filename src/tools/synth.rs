//! Estimates cost with Yosys. Each kind of tile is synthesized once, and counted once per router.

use std::path::{Path, PathBuf};

use askama::Template;
use rayon::prelude::*;

use super::cell_counts::Cost;
use super::liberty::{Liberty, Selection};
use super::process::*;
use super::timing::worst_path;
use crate::config::choice;
use crate::design::{Design, System};
use crate::emit::{self, FileSet, render};
use crate::error::{Error, Result};
use crate::output::write_scratch;
use crate::router::{looped_router, looped_tile};

choice!(Scope { Fabric = "fabric", Router = "router" });
choice!(Target { Generic = "generic", Xc7 = "xc7", Ecp5 = "ecp5", Ice40 = "ice40" });

/// The parts of the breakdown, by the names of their instances. The first that matches counts.
pub(super) const PARTS: &[(&str, &[&str])] = &[
    (
        "adapters",
        &[
            "u_injector",
            "u_ejector",
            "u_header",
            "u_random",
            "u_limiter",
            "u_merge",
            "u_reads",
            "u_writes",
            "u_ar_map",
            "u_aw_map",
        ],
    ),
    ("buffers", &["u_buffer", "u_queue"]),
    ("crossbar", &["u_crossbar"]),
    ("allocators", &["u_vc_allocator", "u_switch_allocator"]),
];
pub(super) const OTHER_PART: &str = "control";

#[derive(Debug)]
pub struct SynthOptions {
    pub scope: Scope,
    pub target: Target,
    pub liberty: Option<Liberty>,
    /// Synthesize the whole fabric as one module.
    pub flatten: bool,
    /// Without it the breakdown is empty, which halves the work.
    pub breakdown: bool,
}

#[derive(Debug)]
pub struct Synthesis {
    pub top: String,
    pub total: Cost,
    /// Each part's share of the total, what is left as `control`.
    pub breakdown: Vec<(&'static str, Cost)>,
    /// Each module that was synthesized, how often it is used, and the cost of one.
    pub modules: Vec<(String, usize, Cost)>,
    pub delay_ns: Option<f64>,
    pub selection: Option<Selection>,
    pub yosys_version: String,
    /// The netlist and the logs.
    pub files: FileSet,
}

/// A module to synthesize.
struct Unit {
    top: String,
    count: usize,
    clock: &'static str,
    /// A module around the netlist that loops its links back, for timing.
    timing_wrapper: Option<String>,
}

#[derive(Template)]
#[template(path = "scripts/synth.ys")]
struct Script<'a> {
    top: &'a str,
    sources: &'a [String],
    target: Target,
    has_liberty: bool,
    /// The parts to keep apart and count; none for the run that gives the totals.
    parts: &'a [(&'a str, &'a [&'a str])],
}

pub fn synthesize(system: &System, options: &SynthOptions) -> Result<Synthesis> {
    let scratch = scratch_folder()?;
    let folder = scratch.path();
    let selection = options.liberty.as_ref().map(Liberty::select).transpose()?;
    if let Some(selection) = &selection {
        selection.write(folder)?;
        OPENSTA.find()?;
    }
    let yosys_version = YOSYS.version()?.split(" (").next().unwrap_or_default().to_owned();
    let (rtl, units) = plan(system, options);
    write_scratch(folder, &rtl)?;
    let fabrics = system.networks.iter().map(Design::fabric_name).chain([system.name().to_owned()]);
    let tops: Vec<_> = fabrics.collect();
    // These only wire the units together.
    let is_wiring = |path: &str| {
        let module = path.trim_start_matches("rtl/").trim_end_matches(".v");
        let is_die =
            |top: &String| module.strip_prefix(&format!("{top}_die")).is_some_and(|n| n.parse::<usize>().is_ok());
        tops.iter().any(|top| top == module || is_die(top))
    };
    let is_tiled = options.scope == Scope::Fabric && !options.flatten;
    let is_wrapper =
        |path: &str| !units[0].top.ends_with("_axis") && tops.iter().any(|top| path == format!("rtl/{top}_axis.v"));
    let is_needed = |path: &&str| !(is_wrapper(path) || is_tiled && is_wiring(path));
    let sources: Vec<_> = rtl.rtl_paths().filter(is_needed).map(|path| format!("../{path}")).collect();
    let flow = Flow { folder, sources: &sources, options };
    let outcomes = (units.par_iter().with_max_len(1))
        .map(|unit| {
            let (whole, parts) = rayon::join(|| flow.whole(unit), || flow.shares(unit));
            Ok((whole?, parts?))
        })
        .collect::<Result<Vec<_>>>()?;

    let mut files = FileSet::default();
    let mut netlist = String::new();
    for (unit, (whole, _)) in units.iter().zip(&outcomes) {
        netlist += &whole.netlist;
        whole.logs.iter().for_each(|(name, text)| files.add(format!("{}.{name}", unit.top), text));
    }
    // The wiring also holds the halves of the links between dies, and a monitor's port. Those stay RTL.
    let design = system.network();
    let has_loose_parts = design.analysis.spec.link.chiplets.is_some() || !design.side_signals().is_empty();
    netlist.extend(
        rtl.rtl_files()
            .filter(|file| {
                is_tiled
                    && has_loose_parts
                    && !is_wiring(file.0)
                    && units.iter().all(|unit| file.0 != format!("rtl/{}.v", unit.top))
            })
            .map(|file| file.1),
    );
    netlist.extend(rtl.iter().filter(|file| is_tiled && is_wiring(file.0)).map(|file| file.1));
    files.add("netlist.v", netlist);
    let counted =
        || units.iter().zip(&outcomes).map(|(unit, (whole, shares))| (whole.cost.times(unit.count as f64), shares));
    let names = PARTS.iter().map(|part| part.0).chain([OTHER_PART]).filter(|_| options.breakdown);
    let part_cost = |part: usize| counted().map(|(cost, shares)| cost.combine(shares[part], |a, b| a * b)).sum();
    Ok(Synthesis {
        top: if is_tiled { system.name().to_owned() } else { units[0].top.clone() },
        total: counted().map(|(cost, _)| cost).sum(),
        breakdown: names.enumerate().map(|(part, name)| (name, part_cost(part))).collect(),
        modules: units
            .iter()
            .zip(&outcomes)
            .map(|(unit, (whole, _))| (unit.top.clone(), unit.count, whole.cost))
            .collect(),
        delay_ns: outcomes.iter().filter_map(|(whole, _)| whole.delay_ns).reduce(f64::max),
        selection,
        yosys_version,
        files,
    })
}

fn plan(system: &System, options: &SynthOptions) -> (FileSet, Vec<Unit>) {
    let design = system.widest_network();
    let alone = |top: String, clock| vec![Unit { top, count: 1, clock, timing_wrapper: None }];
    match options.scope {
        Scope::Router if options.liberty.is_some() => {
            let (mut files, top) = (emit::router_only(system), format!("{}_looped", emit::single_router_name(design)));
            files.add(format!("rtl/{top}.v"), looped_router(design));
            (files, alone(top, "clk_i"))
        }
        Scope::Router => (emit::router_only(system), alone(emit::single_router_name(design), "clk_i")),
        Scope::Fabric if options.flatten => {
            (emit::fabric(system), alone(system.interface().tops(system).synthesized, "clk"))
        }
        Scope::Fabric => {
            let tiles = system.networks.iter().flat_map(|fabric| fabric.kinds.iter().map(move |kind| (fabric, kind)));
            let units = tiles.map(|(fabric, kind)| Unit {
                top: emit::tile_name(fabric, kind),
                count: design.copies() * kind.routers.len(),
                clock: "clk_i",
                timing_wrapper: Some(looped_tile(fabric, kind)),
            });
            let other = |(top, count)| Unit { top, count, clock: "clk_i", timing_wrapper: None };
            (emit::fabric(system), units.chain(emit::other_parts(system).into_iter().map(other)).collect())
        }
    }
}

struct Flow<'a> {
    folder: &'a Path,
    sources: &'a [String],
    options: &'a SynthOptions,
}

struct Whole {
    cost: Cost,
    delay_ns: Option<f64>,
    netlist: String,
    logs: Vec<(&'static str, String)>,
}

impl Flow<'_> {
    fn run_yosys(&self, top: &str, parts: &[(&str, &[&str])]) -> Result<PathBuf> {
        let folder = self.folder.join(format!("{top}.{}", parts.len()));
        std::fs::create_dir(&folder).map_err(|cause| Error::cannot_write(&folder, cause))?;
        let SynthOptions { target, liberty, .. } = self.options;
        let script = Script { top, sources: self.sources, target: *target, has_liberty: liberty.is_some(), parts };
        write_file(&folder.join("synth.ys"), render(&script))?;
        YOSYS.run(&folder, ["-q", "-l", "yosys.log", "-s", "synth.ys"])?;
        Ok(folder)
    }

    fn whole(&self, unit: &Unit) -> Result<Whole> {
        let folder = self.run_yosys(&unit.top, &[])?;
        let read = |name: &str| read_result(YOSYS, &folder.join(name));
        let logs = vec![("yosys.log", read("yosys.log")?), ("synth.ys", read("synth.ys")?)];
        let mut whole = Whole { cost: read_cost(&folder, "whole")?, delay_ns: None, netlist: read("netlist.v")?, logs };
        if self.options.liberty.is_some() {
            // A library's names do not say which cells hold state.
            let Cost { flip_flops, latches, .. } = read_cost(&folder, "unmapped")?;
            whole.cost = Cost { flip_flops, latches, luts: 0.0, block_rams: 0.0, ..whole.cost };
            let (delay, report) = match &unit.timing_wrapper {
                None => worst_path(&folder, &["netlist.v"], &unit.top, unit.clock)?,
                Some(wrapper) => {
                    write_file(&folder.join("looped.v"), wrapper)?;
                    worst_path(&folder, &["netlist.v", "looped.v"], &format!("{}_looped", unit.top), unit.clock)?
                }
            };
            whole.delay_ns = Some(delay);
            whole.logs.push(("timing.log", report));
        }
        Ok(whole)
    }

    /// Each part's fraction of each figure, from a run that optimises nothing across the parts.
    fn shares(&self, unit: &Unit) -> Result<Vec<Cost>> {
        if !self.options.breakdown {
            return Ok(Vec::new());
        }
        let folder = self.run_yosys(&unit.top, PARTS)?;
        let whole = read_cost(&folder, "whole")?;
        let mut parts = PARTS.iter().map(|part| read_cost(&folder, part.0)).collect::<Result<Vec<_>>>()?;
        parts.push(whole.combine(parts.iter().copied().sum(), |all, counted| all - counted));
        Ok(parts.into_iter().map(|part| part.combine(whole, |a, all| if all > 0.0 { a / all } else { 0.0 })).collect())
    }
}

fn read_cost(folder: &Path, name: &str) -> Result<Cost> {
    let text = read_result(YOSYS, &folder.join(format!("{name}.stat")))?;
    Cost::from_stat(&text).ok_or_else(|| Error::tool(format!("cannot understand Yosys's statistics:\n{text}")))
}

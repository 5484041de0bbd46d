//! `collective` and `workload`.

use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;

use super::arguments::{Shared, choice};
use super::progress::during;
use super::sim_commands::simulation;
use super::{Outcome, note, warn};
use crate::collective::{self, Element, Field, MOST_BYTES, Reducer, Request, Routes, Schedule, Step};
use crate::config::collectives::{Operation, Strategy};
use crate::config::workload::WorkloadSpec;
use crate::config::{limits, parse_bytes};
use crate::design::Design;
use crate::emit::FileSet;
use crate::error::{Error, Result};
use crate::output;
use crate::report::collective as report;
use crate::sim::{Engine, Purpose};

const MOST_SIZES: usize = 64;

#[derive(Debug, Args)]
#[command(
    after_help = "Several sizes or algorithms make a sweep, with a table and a plot of where the algorithms cross."
)]
pub struct Collective {
    /// broadcast, scatter, gather, reduce, all-gather, reduce-scatter, all-reduce, all-to-all or barrier
    #[arg(long, value_parser = choice::<Operation>)]
    op: Operation,
    /// ring, recursive-doubling, double-tree, row-column, parameter-server, direct or in-network
    /// [default: the best predicted; in a sweep, all that apply]
    #[arg(long, value_parser = choice::<Strategy>, value_delimiter = ',')]
    algorithm: Vec<Strategy>,
    /// Each endpoint's buffer, such as 64KiB; or a list, or a range such as 256..64KiB, which doubles
    #[arg(long, value_name = "SIZE", value_parser = sizes, value_delimiter = ',')]
    bytes: Vec<Numbers>,
    /// The endpoints that take part, such as 0-3,8 [default: all]
    #[arg(long, value_name = "IDS", value_parser = ids, value_delimiter = ',')]
    members: Vec<Numbers>,
    /// The members are those of this group of the config
    #[arg(long, conflicts_with = "members")]
    group: Option<usize>,
    /// The root's endpoint, or the parameter server's [default: the first member]
    #[arg(long, value_name = "ID")]
    root: Option<usize>,
    /// int8 to int64, uint8 to uint64, fp32 or bf16 [default: int32, if such elements fill the buffer]
    #[arg(long = "type", value_name = "TYPE", value_parser = choice::<Element>)]
    element: Option<Element>,
    /// add (the default), min, max, and, or, or xor
    #[arg(long, value_parser = choice::<Reducer>)]
    reducer: Option<Reducer>,
    /// Pipeline the buffer in this many chunks [default: the best predicted]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=4096))]
    chunks: Option<u32>,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Debug, Args)]
pub struct Workload {
    /// The TOML file that describes the training step
    file: PathBuf,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Debug, Args)]
#[group(skip)]
struct RunOptions {
    /// Varies the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// As for `sim`: auto, sliced, tiled or flat
    #[arg(long, default_value = "auto", value_parser = choice::<Engine>)]
    engine: Engine,
    /// Where to write the table and the picture [default: rtl_out/<name>_<what is run>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Debug)]
struct Numbers(Vec<usize>);

fn sizes(text: &str) -> Result<Numbers, String> {
    let advice = "write a size of at most 1GiB, such as 4096 or 64KiB, or a rising range such as 256..64KiB";
    let size = |text: &str| parse_bytes(text).map_err(|bad| bad.or(advice));
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let (low, high) = match (size(low)?, size(high)?) {
        (low, high) if low <= high && high <= MOST_BYTES as u128 && (low > 0 || high == 0) => {
            (low as usize, high as usize)
        }
        _ => return Err(advice.into()),
    };
    Ok(Numbers(std::iter::successors(Some(low), |&bytes| (bytes < high).then_some((2 * bytes).min(high))).collect()))
}

fn ids(text: &str) -> Result<Numbers, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let id = |text: &str| text.trim().parse().ok().filter(|&id: &usize| id < limits::ENDPOINTS);
    let range = id(low).zip(id(high)).filter(|(low, high)| low <= high);
    range.map(|(low, high)| Numbers((low..=high).collect())).ok_or("write endpoints and ranges, such as 0-3,8".into())
}

fn flatten(lists: &[Numbers]) -> Vec<usize> {
    lists.iter().flat_map(|list| list.0.iter().copied()).collect()
}

impl RunOptions {
    /// A folder that cannot be written should not cost a whole run.
    fn folder(&self, design: &Design, what: impl std::fmt::Display) -> Result<PathBuf> {
        let folder = self.out.clone().unwrap_or_else(|| Path::new("rtl_out").join(format!("{}_{what}", design.name())));
        output::write_results(&folder, &FileSet::default()).map(|()| folder)
    }
}

impl Collective {
    fn sizes(&self) -> Result<Vec<usize>> {
        let mut sizes = flatten(&self.bytes);
        sizes.sort_unstable();
        sizes.dedup();
        match (self.op, &sizes[..]) {
            (Operation::Barrier, [] | [0]) => Ok(vec![0]),
            (Operation::Barrier, [_]) => {
                note("warning: a barrier carries no data, so --bytes does not change it");
                Ok(vec![0])
            }
            (Operation::Barrier, _) => Err(Error::usage("a barrier carries no data, so it has no sizes to sweep")),
            (op, [] | [0, ..]) => Err(Error::usage(format!("{op} needs a buffer, such as --bytes 64KiB"))),
            _ if sizes.len() > MOST_SIZES => Err(Error::usage(format!("a sweep has at most {MOST_SIZES} sizes"))),
            _ => Ok(sizes),
        }
    }

    fn members(&self, routes: &Routes) -> Result<Option<Vec<usize>>> {
        if let Some(group) = self.group.filter(|&group| group > 0) {
            let members = routes.tree().and_then(|tree| tree.groups.get(group)).cloned();
            return members.map(Some).ok_or_else(|| Error::usage(format!("the config has no group {group}")));
        }
        let (members, mut seen) = (flatten(&self.members), std::collections::HashSet::new());
        for &id in &members {
            if routes.design.analysis.topology.endpoint(id).is_none() {
                return Err(Error::usage(format!("--members names {id}, but the design has no such endpoint")));
            } else if !seen.insert(id) {
                return Err(Error::usage(format!("--members names endpoint {id} twice")));
            }
        }
        Ok(Some(members).filter(|members| !members.is_empty()))
    }

    fn request(&self, routes: &Routes, bytes: usize) -> Result<Request> {
        let (op, mut request) = (self.op, Request::among_all(routes.design, self.op, bytes));
        request.members = self.members(routes)?.unwrap_or(request.members);
        if let Some(root) = self.root {
            if !op.has_root() && !self.algorithm.contains(&Strategy::ParameterServer) {
                return Err(Error::usage(format!("{op} has a --root only with --algorithm parameter-server")));
            }
            let rank = request.members.iter().position(|&id| id == root);
            request.root = rank.ok_or_else(|| Error::usage(format!("the root, endpoint {root}, is not a member")))?;
        }
        if !op.combines() && (self.element.is_some() || self.reducer.is_some()) {
            return Err(Error::usage(format!("{op} combines nothing, so it takes no --type or --reducer")));
        }
        let arithmetic = &mut request.arithmetic;
        arithmetic.element = self.element.unwrap_or(arithmetic.element);
        arithmetic.reducer = self.reducer.unwrap_or(arithmetic.reducer);
        if arithmetic.element.is_float() && arithmetic.reducer != Reducer::Add {
            return Err(Error::usage(format!("{} elements can only be added", arithmetic.element)));
        }
        request.validate().map(|()| request)
    }

    fn schedules(&self, routes: &Routes, request: &Request, is_sweep: bool) -> Result<Vec<Schedule>> {
        let chunks = self.chunks.map(|chunks| chunks as usize);
        if self.algorithm.is_empty() {
            return collective::candidates(
                routes,
                request,
                chunks,
                if is_sweep { Field::All } else { Field::Contenders },
            );
        }
        let distinct = self.algorithm.iter().enumerate().filter(|(place, a)| !self.algorithm[..*place].contains(a));
        distinct.map(|(_, &strategy)| collective::plan(routes, request, strategy, chunks)).collect()
    }
}

pub fn collective(shared: &Shared, arguments: Collective) -> Result<Outcome> {
    let system = shared.system()?;
    let design = collective::network_of(&system)?;
    let (routes, options) = (Routes::new(design), &arguments.run);
    let requests: Vec<_> =
        arguments.sizes()?.into_iter().map(|bytes| arguments.request(&routes, bytes)).collect::<Result<_>>()?;
    let is_sweep = requests.len() > 1 || arguments.algorithm.len() > 1;
    // The largest is the likeliest to be refused.
    let mut schedules: Vec<_> =
        requests.iter().rev().map(|request| arguments.schedules(&routes, request, is_sweep)).collect::<Result<_>>()?;
    schedules.reverse();
    let folder = (is_sweep || options.out.is_some()).then(|| options.folder(design, arguments.op)).transpose()?;
    let simulation = simulation(&system, design, Purpose::new(options.engine, collective::USUAL_CYCLES))?;
    let cases = requests.iter().zip(&schedules).flat_map(|(request, all)| all.iter().map(move |one| (request, one)));
    let cases: Vec<_> = cases.take(if is_sweep { usize::MAX } else { 1 }).collect();
    let measure = |&(request, schedule): &(&Request, &Schedule)| {
        let measured =
            during("simulating", || collective::measure(&simulation, &routes, request, schedule, options.seed))?;
        if is_sweep {
            note(format_args!(
                "{} bytes, {}: {} cycles",
                request.payload_bytes(),
                schedule.strategy,
                measured.run.cycles
            ));
        }
        Ok(measured)
    };
    let points = cases.par_iter().with_max_len(1).map(measure).collect::<Result<Vec<_>>>()?;
    let mut report =
        if is_sweep { report::sweep(design, &points) } else { report::single(design, &points[0], &schedules[0]) };
    if let Some(folder) = folder {
        let files = report::sweep_files(design, &points);
        output::write_results(&folder, &files)?;
        report.list_files(&files, &folder);
    }
    Ok(Outcome { report, failure: points.iter().find_map(|point| point.run.error()) })
}

pub fn workload(shared: &Shared, Workload { file, run: options }: Workload) -> Result<Outcome> {
    let system = shared.system()?;
    let design = collective::network_of(&system)?;
    let attached: Vec<_> = design.analysis.topology.endpoints.iter().map(|endpoint| endpoint.id).collect();
    let (routes, spec) = (Routes::new(design), WorkloadSpec::load(&file, &attached)?);
    warn(&spec.warnings);
    let step = Step::new(&routes, &spec, options.seed)?;
    let folder = options.folder(design, "workload")?;
    let simulation = simulation(&system, design, Purpose::new(options.engine, collective::USUAL_CYCLES))?;
    let run = during("simulating", || collective::run_step(&simulation, &step))?;
    let (mut report, files) =
        report::step(design, &file.file_stem().unwrap_or_default().to_string_lossy(), &step, &run);
    output::write_results(&folder, &files)?;
    report.list_files(&files, &folder);
    Ok(Outcome { report, failure: run.error() })
}

//! `explore`.

use std::path::Path;

use serde_json::json;

use super::arguments::Shared;
use super::explore_arguments::{Explore, variants};
use super::jobs::{Planner, cause, failed_jobs, read};
use super::offered::Offered;
use super::{Outcome, warn};
use crate::emit::FileSet;
use crate::error::{Error, Result};
use crate::explore::{
    self, Bounds, Dropped, Fate, Figures, Job, Measured, Powered, Powering, Settings, Study, Variant,
};
use crate::sim::{Curve, Workload};
use crate::tools::Target;
use crate::tools::process::{CXX, VERILATOR, YOSYS};
use crate::{output, power, report};

/// A variant that is worth measuring. Its jobs are the next in the batch.
struct Candidate {
    number: usize,
    settings: Settings,
    bounds: Bounds,
    config: String,
}

struct Search<'a> {
    shared: &'a Shared,
    options: &'a Explore,
    area_recipe: String,
    powering: Option<Powering>,
    study: Study,
    candidates: Vec<Candidate>,
    jobs: Vec<Job>,
    warnings: Vec<String>,
}

pub fn explore(shared: &Shared, options: Explore) -> Result<Outcome> {
    let variants = variants(shared, &options)?;
    let Some(name) = variants.iter().find_map(|variant| Some(variant.1.config().ok()?.name().to_owned())) else {
        let errors =
            variants.iter().filter_map(|(settings, variant)| Some((settings, reason(&variant.config().err()?))));
        return Err(nothing_valid(errors));
    };
    let folder = options.out.clone().unwrap_or_else(|| Path::new("rtl_out").join(format!("{name}_explore")));
    let mut search = Search::new(shared, &options, name, &variants[0].0)?;
    // A folder that cannot be written should not cost a whole search.
    output::write_results(&folder, &FileSet::default())?;
    let planner = Planner::new(&folder, shared);
    for ((settings, variant), number) in variants.into_iter().zip(1..) {
        search.consider(&planner, number, settings, &variant)?;
    }
    let dropped = &search.study.dropped;
    if search.candidates.is_empty() && dropped.iter().all(|dropped| dropped.fate == Fate::Invalid) {
        return Err(nothing_valid(dropped.iter().map(|dropped| (&dropped.settings, dropped.reason.clone()))));
    }
    if options.launch.launcher.is_none() && !search.jobs.is_empty() {
        [YOSYS, VERILATOR, CXX].into_iter().try_for_each(|tool| tool.find().map(drop))?;
    }
    warn(&search.warnings);
    let batch = options.launch.run(&folder, &search.jobs)?;
    let failure = failed_jobs(&search.gather(batch.results));
    if failure.is_none() && !search.study.measured.iter().any(|design| design.pareto) {
        warn(&["no design meets the limits".to_owned()]);
    }
    let (mut report, files) = report::explore::study(&search.study);
    explore::write_results(&folder, &files)?;
    report.list_files(&files, &folder);
    report.json["jobs"] = json!({ "run": batch.run, "cached": batch.cached });
    Ok(Outcome { report, failure })
}

/// An error's messages and fixes, without the lines that show where they are in a text that the user never saw.
fn reason(error: &Error) -> String {
    let text = error.to_string();
    let headed = text.lines().filter_map(|line| {
        let heading = line.strip_prefix("error").and_then(|rest| Some(rest.split_once(": ")?.1));
        heading.or_else(|| line.trim_start_matches([' ', '=']).strip_prefix("help: "))
    });
    headed.collect::<Vec<_>>().join("; ")
}

fn nothing_valid<'a>(reasons: impl Iterator<Item = (&'a Settings, String)>) -> Error {
    let mut seen = std::collections::HashSet::new();
    let distinct = reasons.filter(|(_, reason)| seen.insert(reason.clone())).take(20);
    let lines: String =
        distinct.map(|(settings, reason)| format!("\n  {}: {reason}", explore::label(settings))).collect();
    Error::usage(format!("no variant is valid:{lines}"))
}

impl<'a> Search<'a> {
    fn new(shared: &'a Shared, options: &'a Explore, name: String, settings: &Settings) -> Result<Self> {
        let size = options.bytes.map_or(String::new(), |bytes| format!(" of {bytes} bytes"));
        let collective = options.collective.map(|operation| format!("{operation}{size}"));
        let keys = settings.iter().map(|setting| setting.0.clone()).collect();
        let (powering, gated) = (options.powering()?, if options.gated { ", clock gated" } else { "" });
        let power_unit = powering.as_ref().map(|powering| format!("mW at load {}{gated}", powering.rate));
        Ok(Self {
            shared,
            options,
            powering,
            area_recipe: options.cells.recipe()?,
            study: Study { name, keys, collective, power_unit, area_unit: options.cells.unit(), ..Study::default() },
            candidates: vec![],
            jobs: vec![],
            warnings: vec![],
        })
    }

    fn drop_variant(&mut self, number: usize, settings: Settings, fate: Fate, reason: String) {
        self.study.dropped.push(Dropped { number, settings, fate, reason });
    }

    /// Analyses a variant, and either drops it or adds its jobs.
    fn consider(&mut self, planner: &Planner, number: usize, settings: Settings, variant: &Variant) -> Result<()> {
        let Explore { traffic, cells, .. } = self.options;
        let analyse = || {
            let system = self.shared.system_of(&variant.config()?.on_plane(self.shared.plane.as_deref())?)?;
            let named = traffic.on(&system)?.remove(0);
            let workload = Workload::Synthetic(named.traffic.clone());
            let prediction = workload.predict(&system, system.sole_network("`explore`")?, traffic.sink_ready)?;
            if let Some(Powering { wires, rate, .. }) = &self.powering {
                power::measurable(&system, wires.as_ref())?;
                Offered::at(&system, &named, *rate, "--power-at")?;
            }
            Ok((self.options.request(&system)?, system, named, prediction))
        };
        let (request, system, named, prediction) = match analyse() {
            Ok(analysed) => analysed,
            Err(error) => {
                self.drop_variant(number, settings, Fate::Invalid, reason(&error));
                return Ok(());
            }
        };
        self.study.traffic.clone_from(&named.name);
        self.study.load_unit = system.agent().units().load;
        let design = system.network();
        let is_generic = cells.target == Target::Generic && cells.liberty.is_none();
        let bounds = Bounds {
            area: if is_generic { explore::buffered_bits(design) } else { 0.0 },
            prediction,
            collective_cycles: request.as_ref().map(|request| explore::fewest_cycles(design, request)),
        };
        if let Some(reason) = self.options.limits().rule_out(&bounds) {
            self.drop_variant(number, settings, Fate::Pruned, reason);
            return Ok(());
        }
        let caveat = system.interface().shell(&system, design).caveat;
        for warning in system.warnings().into_iter().chain(caveat) {
            self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
        }
        let label = explore::label(&settings);
        let planned = planner.design(variant, &system, &label)?;
        self.jobs.extend([planned.area(cells, &self.area_recipe), planned.curve(traffic, &named)]);
        self.jobs.extend(request.map(|request| planned.collective(request.operation, request.bytes, traffic.engine)));
        self.jobs.extend(self.powering.as_ref().map(|it| planned.power(it, &self.area_recipe, traffic, &named)));
        self.candidates.push(Candidate { number, settings, bounds, config: planned.config });
        Ok(())
    }

    /// Ranks the candidates by their jobs' results, and gives the label and error of each that failed.
    fn gather(&mut self, results: Vec<Result<serde_json::Value>>) -> Vec<(String, Error)> {
        let (mut failed, candidates) = (Vec::new(), std::mem::take(&mut self.candidates));
        let each = 2 + usize::from(self.options.collective.is_some()) + usize::from(self.powering.is_some());
        for (Candidate { number, settings, bounds, config }, results) in
            candidates.into_iter().zip(results.chunks(each))
        {
            match self.figures(results) {
                Ok(figures) => {
                    let missed_limits = self.options.limits().missed_by(&figures);
                    let design = Measured { number, settings, figures, bounds, missed_limits, pareto: false, config };
                    self.study.measured.push(design);
                }
                Err(error) => {
                    failed.push((explore::label(&settings), error.clone()));
                    self.drop_variant(number, settings, Fate::Failed, cause(&error));
                }
            }
        }
        self.study.rank();
        failed
    }

    /// From a design's results: its area, its curve, and then its collective's cycles and its power if they count.
    fn figures(&self, results: &[Result<serde_json::Value>]) -> Result<Figures> {
        let curve: Curve = read(results[1].clone())?;
        let power: Option<Powered> = self.powering.as_ref().and(results.last().cloned()).map(read).transpose()?;
        let mut runs = curve.points.iter().map(|point| &point.1).chain(power.as_ref().map(|it| &it.measurement));
        runs.find_map(report::failure).map_or(Ok(()), Err)?;
        let no_packet = || Error::usage("no packet arrived at zero load; give more --cycles");
        Ok(Figures {
            area: read(results[0].clone())?,
            saturation: curve.saturation,
            zero_load_latency: curve.zero_load_latency.ok_or_else(no_packet)?,
            collective_cycles: self.options.collective.map(|_| read(results[2].clone())).transpose()?,
            power_mw: power.map(|power| if self.options.gated { power.gated_mw } else { power.total_mw }),
        })
    }
}

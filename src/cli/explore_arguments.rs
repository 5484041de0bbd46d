//! The options of `explore`, and the variants that they describe.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{Shared, choice};
use super::jobs::{Cells, Launch};
use super::power_commands::{USUAL_LOAD, Wiring};
use super::sim_arguments::{Traffic, share};
use crate::collective::{self, Request};
use crate::config::collectives::Operation;
use crate::config::parse_bytes;
use crate::design::System;
use crate::error::{Error, Result};
use crate::explore::{self, Axis, CONFIG_KEY, Limits, Powering, Settings, Variant};
use crate::power;

const MOST_VARIANTS: usize = 4096;

#[derive(Debug, Args)]
pub struct Explore {
    /// A key and the values to try; may be repeated. `default` leaves the key out, and {a=1,b=2} is a whole section
    #[arg(long, value_name = "SECTION.KEY=A,B,C")]
    pub vary: Vec<Axis>,
    /// The most area, in the unit of --target or --liberty
    #[arg(long, value_name = "AREA", value_parser = positive)]
    pub max_area: Option<f64>,
    /// The highest zero-load latency
    #[arg(long, value_name = "CYCLES", value_parser = positive)]
    pub max_latency: Option<f64>,
    /// The lowest saturation, in flits per endpoint per cycle
    #[arg(long, alias = "min-saturation", value_name = "LOAD", value_parser = positive)]
    pub min_throughput: Option<f64>,
    /// Also time this collective among all endpoints, such as all-reduce, by the best predicted algorithm
    #[arg(long, alias = "op", value_name = "OPERATION", value_parser = choice::<Operation>)]
    pub collective: Option<Operation>,
    /// Each endpoint's buffer in the collective, such as 64KiB
    #[arg(long, value_name = "SIZE", requires = "collective", value_parser = bytes)]
    pub bytes: Option<usize>,
    /// The most cycles that the collective may take
    #[arg(long, value_name = "CYCLES", requires = "collective", value_parser = positive)]
    pub max_cycles: Option<f64>,
    /// Also work out the power at this load, in the cells of --liberty [default with --max-power: 0.1]
    #[arg(long, value_name = "LOAD", requires = "liberty", value_parser = share)]
    power_at: Option<f64>,
    /// The most power at that load
    #[arg(long, value_name = "MW", requires = "liberty", value_parser = positive)]
    max_power: Option<f64>,
    /// Judge power with clock gating
    #[arg(long)]
    pub gated: bool,
    #[command(flatten)]
    pub cells: Cells,
    #[command(flatten)]
    wiring: Wiring,
    /// Where to write the results [default: rtl_out/<name>_explore]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Traffic")]
    pub traffic: Traffic,
    #[command(flatten, next_help_heading = "Jobs")]
    pub launch: Launch,
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().replace('_', "").parse().ok();
    number
        .filter(|number: &f64| number.is_finite() && *number > 0.0)
        .ok_or("write a number above 0, such as 0.3 or 2e5")
}

fn bytes(text: &str) -> Result<usize, String> {
    let advice = format!("write a size such as 64KiB, of at most {} MiB", collective::MOST_BYTES >> 20);
    let size = parse_bytes(text).map_err(|bad| bad.or(&advice))?;
    (1..=collective::MOST_BYTES as u128).contains(&size).then_some(size as usize).ok_or(advice)
}

impl Explore {
    pub fn limits(&self) -> Limits {
        let Self { max_area, max_latency, min_throughput, max_cycles, max_power, .. } = *self;
        Limits { max_area, max_latency, min_throughput, max_cycles, max_power }
    }

    /// How to work out the power, if that was asked for.
    pub fn powering(&self) -> Result<Option<Powering>> {
        let (rate, wires) = (self.power_at.or(self.max_power.map(|_| USUAL_LOAD)), self.wiring.wires()?);
        match rate.zip(self.cells.library()) {
            Some((rate, liberty)) => {
                power::check_library(&liberty)?;
                Ok(Some(Powering { liberty: liberty.absolute(), wires, rate }))
            }
            None if self.gated || wires.is_some() => {
                Err(Error::usage("--gated, --tile-mm and --floorplan are about power; add --power-at or --max-power"))
            }
            None => Ok(None),
        }
    }

    /// The collective that was asked for, if any, on a design.
    pub fn request(&self, system: &System) -> Result<Option<Request>> {
        let Some(operation) = self.collective else { return Ok(None) };
        let request = Request::among_all(collective::network_of(system)?, operation, self.bytes.unwrap_or(1));
        request.validate().map(|()| Some(request))
    }
}

pub fn variants(shared: &Shared, options: &Explore) -> Result<Vec<(Settings, Variant)>> {
    let configs = shared.configs()?;
    if options.vary.is_empty() && configs.len() < 2 {
        return Err(Error::usage(
            "nothing varies\nhelp: give an axis such as --vary router.vcs=1,2,4, or several configs",
        ));
    }
    if options.traffic.traffic.len() + options.traffic.matrix.len() > 1 {
        return Err(Error::usage("`explore` takes one --traffic or --matrix; run it once for each"));
    }
    if options.collective.is_some_and(|operation| (operation == Operation::Barrier) == options.bytes.is_some()) {
        return Err(Error::usage("give --bytes, such as 64KiB, with every collective but a barrier"));
    }
    explore::check_distinct(&options.vary, &shared.set)?;
    let settings_of = |axis: &Axis| axis.values.iter().map(|value| (axis.key.clone(), value.clone())).collect();
    let axes: Vec<Settings> = options.vary.iter().map(settings_of).collect();
    let variant = |(path, mut settings): (&Path, Settings)| {
        let mut variant = Variant::read(path)?;
        let mut all = shared.set.clone();
        all.extend(settings.iter().map(|(key, value)| format!("{key}={value}")));
        // A whole section goes in before the keys that change it.
        all.sort_by_key(|setting| setting.split('=').next().map(|key| key.matches('.').count()));
        all.iter().try_for_each(|setting| variant.set(setting))?;
        settings.splice(..0, (configs.len() > 1).then(|| (CONFIG_KEY.to_owned(), path.display().to_string())));
        Ok((settings, variant))
    };
    explore::combinations(configs, &axes, MOST_VARIANTS)?.into_iter().map(variant).collect()
}

//! The choices that hold for a whole network: the links' width, the kind of router and the depth of its buffers.

use super::needs::Needs;
use super::source::Source;
use super::{Endpoints, conflicts};
use crate::design::System;
use crate::design::luts::Bill;
use crate::error::{Error, Result};
use crate::flows::{Kind, assess, runnable};
use crate::report::counted;

/// Of the widths that the endpoints' ports allow, the narrowest are tried.
const MOST_WIDTHS: usize = 4;
const PER_ROUTER: usize = 24;
const ELASTIC: &str = "router.kind=elastic";
const VCS: [&str; 2] = ["router.kind=vc", "router.vcs=2"];
/// LUT RAM costs the same up to this depth.
const DEEPEST: usize = 32;
/// Queues grow without bound as a port nears all of its time, so a width that needs more than this is a last resort.
const BUSIEST_PORT: f64 = 0.95;
const MOST_VCS: usize = 4;

pub struct Style {
    /// The overrides that choose it.
    pub settings: Vec<String>,
    pub width: usize,
    /// A design in this style on a stand-in topology, which gives the flits' widths and what the flows become.
    pub sample: System,
    pub needs: Needs,
    pub ports: Bill,
    /// Whether it has the largest buffers of those with its width and the config's own kind of router.
    pub is_ample: bool,
}

impl Style {
    /// Such as `32-bit links, elastic routers with buffers of 2`.
    pub fn title(&self) -> String {
        let design = self.sample.network();
        let routers = match design.analysis.spec.router.is_elastic() {
            true => "elastic routers with buffers".to_owned(),
            false => format!("routers with {}", counted(design.vcs(), "VC")),
        };
        format!("{}-bit links, {routers} of {}", self.width, design.analysis.links.local.depth)
    }
}

/// The styles that could meet the flows. If there are none, the one that comes nearest.
pub fn all(source: &Source, endpoints: &dyn Endpoints) -> Result<Result<Vec<Style>, Box<Style>>> {
    let (stand_in, spec) = (stand_in(endpoints), &source.config.spec);
    let given = spec.planes.first().map_or(spec.network.stream.data_width, |plane| plane.1);
    let style = |width: Option<usize>, choices: &[&[String]]| {
        let settings = [endpoints.settings(width), choices.concat()].concat();
        let sample = System::of(&source.varied(&[&settings[..], &stand_in].concat())?, false)?;
        let (needs, ports) = (Needs::of(&sample, runnable(&sample)?), sample.interface().area(&sample));
        Ok::<_, Error>(Style { settings, width: width.unwrap_or(given), sample, needs, ports, is_ample: false })
    };
    let has_width = source.has("link.data_width") || source.has_in("plane.data_width", 0);
    let widths = if has_width { vec![None] } else { endpoints.widths().into_iter().map(Some).collect() };
    let (mut styles, mut crowded, mut nearest, mut refusal) = (Vec::<Style>::new(), Vec::new(), None, None);
    for width in widths {
        if styles.chunk_by(|a, b| a.width == b.width).count() == MOST_WIDTHS {
            break;
        }
        // Some features need VCs, which shows in a refusal of the routers that have fewer.
        let elastic = (!source.has("router.kind")).then(|| ELASTIC.to_owned());
        let vcs = (1..=MOST_VCS).filter(|_| !source.has("router.vcs")).map(|vcs| format!("router.vcs={vcs}"));
        let with_kind = |kind: Vec<String>| Ok((style(width, &[&kind])?, kind));
        let least = elastic.into_iter().chain(vcs).map(|kind| with_kind(vec![kind])).find(Result::is_ok);
        let least = least.unwrap_or_else(|| with_kind(Vec::new()));
        let (least, kind) = match least {
            Ok(found) => found,
            Err(error) => {
                refusal = refusal.filter(|_| width != Some(given)).or(Some(error));
                continue;
            }
        };
        let buffers = endpoints.buffers(&least.sample);
        let deeper = Vec::from_iter(depth(&least.sample).filter(|_| !source.has("router.buffer_depth")));
        let mut choices: Vec<_> = buffers.iter().map(|buffers| [&kind[..], buffers].concat()).collect();
        let largest = &buffers[buffers.len() - 1];
        choices.extend((!deeper.is_empty()).then(|| [&kind[..], largest, &deeper].concat()));
        let ample = choices.len() - 1;
        choices.extend((kind == [ELASTIC]).then(|| [&VCS.map(String::from)[..], largest, &deeper].concat()));
        for (index, choice) in choices.iter().enumerate() {
            let Ok(style) = style(width, &[choice]) else { continue };
            let assessment = assess(&style.sample);
            let mut ports =
                assessment.resources.iter().filter(|it| matches!(it.kind, Kind::Injection(_) | Kind::Ejection(_)));
            let list = if ports.any(|port| port.share > Some(BUSIEST_PORT)) { &mut crowded } else { &mut styles };
            if conflicts::certain(&style.sample, &assessment, true).is_empty() {
                list.push(Style { is_ample: index == ample, ..style });
            }
        }
        nearest = Some(least);
    }
    let styles = if styles.is_empty() { crowded } else { styles };
    match (nearest, refusal) {
        // Wider links might have met the flows, so what ruled them out is the cause.
        (Some(nearest), Some(refusal)) if styles.is_empty() && nearest.width < given && !has_width => Err(refusal),
        (Some(nearest), _) if styles.is_empty() => Ok(Err(Box::new(nearest))),
        (None, Some(refusal)) => Err(refusal),
        _ => Ok(Ok(styles)),
    }
}

/// The overrides for a line of routers that has room for all.
fn stand_in(endpoints: &dyn Endpoints) -> Vec<String> {
    let mut homes = Vec::from_iter((0..endpoints.names().len()).map(|endpoint| endpoint / PER_ROUTER));
    let routers = homes.len().div_ceil(PER_ROUTER);
    endpoints.twins().into_iter().for_each(|[first, second]| homes[first] = homes[second]);
    let line = Vec::from_iter((1..routers).map(|router| [router - 1, router]));
    let topology = format!("topology={{kind=custom, routers={routers}, endpoints={homes:?}, links={line:?}}}");
    [vec![topology], endpoints.homes(&homes)].concat()
}

/// A buffer that holds a few packets lets a sender go on while one of them waits.
fn depth(system: &System) -> Option<String> {
    let trips = system.plan.flows.iter().flat_map(|flow| system.agent().trips(system, flow));
    let longest = trips.flat_map(|trip| trip.legs).map(|leg| leg.flits).max()?;
    let depth = (4 * longest).next_power_of_two().clamp(8, DEEPEST);
    (depth > system.network().analysis.links.local.depth).then(|| format!("router.buffer_depth={depth}"))
}

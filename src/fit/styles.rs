//! The choices that hold for a whole network: the links' width, the kind of router and the depth of its buffers.

use super::needs::Needs;
use super::source::Source;
use super::{Endpoints, conflicts};
use crate::design::System;
use crate::error::Result;
use crate::flows::{assess, runnable};

/// Of the widths that the endpoints' ports allow, the narrowest are tried.
const MOST_WIDTHS: usize = 4;
const PER_ROUTER: usize = 32;
/// LUT RAM costs the same up to this depth.
const DEEPEST: usize = 32;

pub struct Style {
    /// A design in this style on a stand-in topology, which gives the flits' widths and what the flows become.
    pub sample: System,
    pub needs: Needs,
    /// Styles of one width have the same.
    pub rank: usize,
}

impl Style {
    /// Such as `32-bit links, elastic routers with buffers of 2`.
    pub fn title(&self) -> String {
        let (design, width) = (self.sample.network(), self.sample.config.spec.network.stream.data_width);
        let routers = match design.analysis.spec.router.is_elastic() {
            true => "elastic routers with buffers".to_owned(),
            false => format!("routers with {}", crate::report::counted(design.vcs(), "VC")),
        };
        format!("{width}-bit links, {routers} of {}", design.analysis.links.local.depth)
    }
}

/// The styles that could meet the flows. If there are none, the design that comes nearest.
pub fn all(source: &Source, endpoints: &dyn Endpoints) -> Result<Result<Vec<Style>, Box<System>>> {
    let count = endpoints.count(&source.config);
    let routers = count.div_ceil(PER_ROUTER);
    let homes = Vec::from_iter((0..count).map(|endpoint| endpoint / PER_ROUTER));
    let line = Vec::from_iter((1..routers).map(|router| [router - 1, router]));
    let stand_in = format!("topology={{kind=custom, routers={routers}, endpoints={homes:?}, links={line:?}}}");
    let sample = |settings: &[&[String]]| {
        let settings = [&[stand_in.clone()], &settings.concat()[..]].concat();
        System::of(&source.varied(&settings)?, false)
    };
    let is_hopeful = |system: &System| conflicts::certain(system, &assess(system), true).is_empty();

    let given = source.has("link.data_width");
    let widths: Vec<_> = if given { vec![None] } else { endpoints.widths().into_iter().map(Some).collect() };
    let (mut styles, mut nearest, mut refusal) = (Vec::<Style>::new(), None, None);
    for width in widths {
        let (own, rank) = (endpoints.settings(source, width), styles.last().map_or(0, |last| last.rank + 1));
        if rank == MOST_WIDTHS {
            break;
        }
        // Some features need VCs, which shows in a refusal of elastic routers.
        let elastic = Vec::from_iter((!source.has("router.kind")).then(|| "router.kind=elastic".to_owned()));
        let least = sample(&[&own, &elastic]).map(|it| (it, elastic)).or_else(|_| Ok((sample(&[&own])?, Vec::new())));
        let (least, kind) = match least {
            Ok(found) => found,
            Err(error) => {
                refusal = refusal.filter(|_| width != Some(64)).or(Some(error));
                continue;
            }
        };
        let hertz = runnable(&least)?;
        let deeper = Vec::from_iter(depth(&least).filter(|_| !source.has("router.buffer_depth")));
        let mut samples = vec![least];
        samples.extend((!deeper.is_empty()).then(|| sample(&[&own, &kind, &deeper]).ok()).flatten());
        samples.extend((!kind.is_empty()).then(|| sample(&[&own, &["router.kind=vc".into()], &deeper]).ok()).flatten());
        for (index, sample) in samples.into_iter().enumerate() {
            if is_hopeful(&sample) {
                styles.push(Style { needs: Needs::of(&sample, hertz), sample, rank });
            } else if index == 0 {
                nearest = Some(Box::new(sample));
            }
        }
    }
    match (nearest, refusal) {
        (Some(nearest), _) if styles.is_empty() => Ok(Err(nearest)),
        (None, Some(refusal)) if styles.is_empty() => Err(refusal),
        _ => Ok(Ok(styles)),
    }
}

/// A buffer that holds a few packets lets a sender go on while one of them waits.
fn depth(system: &System) -> Option<String> {
    let trips = system.plan.flows.iter().flat_map(|flow| system.agent().trips(system, flow));
    let longest = trips.flat_map(|trip| trip.legs).map(|leg| leg.flits).max()?;
    let depth = (4 * longest).next_power_of_two().clamp(8, DEEPEST);
    (depth > system.network().analysis.links.local.depth).then(|| format!("router.buffer_depth={depth}"))
}

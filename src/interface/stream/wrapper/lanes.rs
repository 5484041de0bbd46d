//! A top module's ports, sorted into clocks, stream lanes and the rest.

use std::collections::BTreeSet;

use crate::config::Converter;
use crate::design::{Design, Signal};
use crate::plan::Clock;

pub const SIDES: [&str; 2] = ["s_axis", "m_axis"];
pub const COLLECTIVE_SIDES: [&str; 2] = ["s_axis_coll", "m_axis_coll"];
/// A dual-plane fabric's addition to AXI4-Stream.
pub const ERROR: &str = "terror";
/// The signals that grow and shrink with an endpoint's width, the lowest in a piece first.
pub const PAYLOAD: [&str; 3] = ["tdata", "tkeep", "tuser"];

/// One endpoint's pair of streams on one virtual network.
pub struct Lane<'a> {
    pub id: usize,
    pub network: usize,
    /// Such as `n3`, or `n3_v1` if there are several networks.
    pub name: String,
    pub converter: Option<&'a Converter>,
    /// The clock of the endpoint's router.
    pub fabric_clock: Clock,
}

impl Lane<'_> {
    pub fn interface(&self, side: &str) -> String {
        format!("{side}_{}", self.name)
    }

    pub fn clock(&self) -> Clock {
        let own = self.converter.and_then(|endpoint| endpoint.clock.clone());
        own.map_or_else(|| self.fabric_clock.clone(), |name| Clock(Some(name)))
    }
}

pub struct Interface {
    pub name: String,
    pub clock: Clock,
    pub signals: Vec<Signal>,
    /// The endpoint, unless this is a collective lane, which the bench leaves idle.
    pub driver: Option<usize>,
}

impl Interface {
    pub fn port(&self, signal: &Signal) -> Signal {
        Signal { name: format!("{}_{}", self.name, signal.name), ..*signal }
    }
}

pub struct Ports<'a> {
    /// In the order of the top module's vectors.
    pub lanes: Vec<Lane<'a>>,
    pub fabric_clocks: Vec<Clock>,
    /// The ports that the wrapper passes through as they are.
    pub others: Vec<Signal>,
    /// For each side, one lane's signals at the fabric.
    streams: [Vec<Signal>; 2],
    /// Likewise for an endpoint's collective lanes, which are never converted. Empty if there are none.
    pub collective_streams: [Vec<Signal>; 2],
    pub ids: usize,
    link_width: usize,
}

impl<'a> Ports<'a> {
    pub fn new(design: &'a Design, top_signals: Vec<Signal>, networks: usize) -> Self {
        let (spec, ids) = (&design.analysis.spec, design.analysis.topology.endpoint_ids);
        let lane = |(network, id)| Lane {
            id,
            network,
            name: if networks == 1 { format!("n{id}") } else { format!("n{id}_v{network}") },
            converter: (spec.converters.binary_search_by_key(&id, |endpoint| endpoint.id).ok())
                .map(|index| &spec.converters[index]),
            fabric_clock: design.clock_of_endpoint(id),
        };
        let mut ports = Self {
            lanes: (0..networks).flat_map(|network| (0..ids).map(move |id| (network, id))).map(lane).collect(),
            fabric_clocks: vec![Clock(None)],
            others: Vec::new(),
            streams: Default::default(),
            collective_streams: Default::default(),
            ids,
            link_width: spec.stream.data_width,
        };
        for signal in top_signals {
            if let Some((side, signal)) = slice_of(&signal, SIDES, ports.lanes.len()) {
                ports.streams[side].push(signal);
            } else if let Some((side, signal)) = slice_of(&signal, COLLECTIVE_SIDES, ids) {
                ports.collective_streams[side].push(signal);
            } else if let Some(name) = signal.name.strip_prefix("clk_") {
                ports.fabric_clocks.push(Clock(Some(name.to_owned())));
            } else if !signal.name.starts_with("rst_") {
                ports.others.push(signal);
            }
        }
        ports
    }

    /// Every clock of the wrapper, `clk` first.
    pub fn clocks(&self) -> Vec<Clock> {
        let all = self.fabric_clocks.iter().cloned().chain(self.lanes.iter().map(Lane::clock));
        all.collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn inner(&self, side: &str) -> &[Signal] {
        &self.streams[usize::from(side != SIDES[0])]
    }

    /// One side's signals at a width of `data_width`.
    pub fn resized(&self, side: &str, data_width: usize) -> Vec<Signal> {
        let resize = |signal: &Signal| match PAYLOAD.contains(&signal.name.as_str()) {
            true => Signal { width: signal.width * data_width / self.link_width, ..signal.clone() },
            false => signal.clone(),
        };
        self.inner(side).iter().map(resize).collect()
    }

    pub fn data_width(&self, lane: &Lane) -> usize {
        lane.converter.map_or(self.link_width, |endpoint| endpoint.data_width)
    }

    /// The wrapper's stream interfaces.
    pub fn interfaces(&self) -> Vec<Interface> {
        let of_lane = |(lane, side): (&Lane, &str)| Interface {
            name: lane.interface(side),
            clock: lane.clock(),
            signals: self.outer(lane, side),
            driver: Some(lane.id),
        };
        let collective = |(id, side): (usize, usize)| Interface {
            name: format!("{}_n{id}", COLLECTIVE_SIDES[side]),
            clock: self.lanes[id].fabric_clock.clone(),
            signals: self.collective_streams[side].clone(),
            driver: None,
        };
        (self.lanes.iter().flat_map(|lane| SIDES.map(|side| (lane, side))).map(of_lane))
            .chain((0..self.ids).flat_map(|id| [(id, 0), (id, 1)]).map(collective))
            .filter(|interface| !interface.signals.is_empty())
            .collect()
    }

    /// One side of a lane, as the endpoint sees it.
    pub fn outer(&self, lane: &Lane, side: &str) -> Vec<Signal> {
        self.resized(side, self.data_width(lane))
    }
}

/// If a port belongs to one of these sides, which, and one lane's part of it under its bare name.
fn slice_of(port: &Signal, sides: [&str; 2], lanes: usize) -> Option<(usize, Signal)> {
    let bare = |side| port.name.strip_prefix(side)?.strip_prefix('_').filter(|name| name.starts_with('t'));
    let (side, name) = sides.into_iter().enumerate().find_map(|(index, side)| Some((index, bare(side)?)))?;
    Some((side, Signal { name: name.to_owned(), width: port.width / lanes, ..*port }))
}

/// The width of a signal, which is 0 if it is switched off.
pub fn width_of(signals: &[Signal], name: &str) -> usize {
    signals.iter().find(|signal| signal.name == name).map_or(0, |signal| signal.width)
}

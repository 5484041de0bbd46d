//! Gives the managers the bursts of their flows. The flows of one manager and direction take turns, request by request,
//! and each flow's bursts go to its targets in turn.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use super::manager::Channel;
use super::targets::Target;
use crate::config::axi::Role;
use crate::config::flows;
use crate::flows::{Pace, Placed};
use crate::interface::axi::{Axi, Shape};
use crate::traffic::Packet;

const PLACED: &str = "the plan has placed the flow";

/// One direction of a flow.
struct Stream<'a> {
    pace: &'a mut Pace,
    flow: usize,
    channel: usize,
    shape: Shape,
    /// Each with its endpoint, and their places among the channel's.
    targets: Vec<(Target, usize)>,
    places: Vec<usize>,
    /// The burst that has begun, and its beats that have not been asked for.
    rest: Option<(u64, usize)>,
}

pub struct Feeder<'a> {
    streams: Vec<Stream<'a>>,
    /// The streams that have no burst, by when they next create one; and by channel, those that have one.
    due: BinaryHeap<Reverse<(u64, usize)>>,
    waiting: Vec<VecDeque<usize>>,
    /// By channel and serial number, each open request's stream and burst.
    requests: HashMap<(usize, u64), (usize, u64)>,
    /// By stream and burst, the requests that have yet to be answered.
    missing: HashMap<(usize, u64), usize>,
}

impl<'a> Feeder<'a> {
    /// Each manager has two channels, in the order of the config.
    pub fn new(axi: &Axi, flows: &[Placed], paces: &'a mut [Vec<Pace>]) -> Self {
        let managers: Vec<_> = axi.with_role(Role::Manager).map(|(_, port)| port.endpoint).collect();
        let mut streams = Vec::new();
        for (index, (Placed { flow, source, sinks }, paces)) in flows.iter().zip(paces).enumerate() {
            let first = 2 * managers.iter().position(|endpoint| endpoint == source).unwrap_or_default();
            let manager = axi.manager_of(flow).0;
            let aimed = |way: usize| {
                let target = |named: &flows::Target| {
                    let all = axi.targets(manager, &axi.window_to(manager, named).expect(PLACED), way);
                    all.into_iter().find(|(_, region)| region.base == named.base).expect(PLACED).0
                };
                flow.targets.iter().map(target).zip(sinks.iter().copied()).collect()
            };
            streams.extend(flow.ways().iter().zip(paces).map(|(way, pace)| Stream {
                pace,
                flow: index,
                channel: first + way,
                shape: axi.shape_of(flow),
                targets: aimed(*way),
                places: Vec::new(),
                rest: None,
            }));
        }
        Self {
            due: streams.iter().enumerate().map(|(index, stream)| Reverse((stream.pace.due(), index))).collect(),
            streams,
            waiting: vec![VecDeque::new(); 2 * managers.len()],
            requests: HashMap::new(),
            missing: HashMap::new(),
        }
    }

    /// Gives each channel the targets of its flows alone. A target's place sets the ID of its requests.
    pub fn aim(&mut self, channels: &mut [Channel]) {
        channels.iter_mut().for_each(|channel| channel.targets.clear());
        for Stream { channel, targets, places, .. } in &mut self.streams {
            let all = &mut channels[*channel].targets;
            for (target, _) in targets {
                let known = all.iter().position(|other| other == target);
                all.extend(known.is_none().then(|| target.clone()));
                places.push(known.unwrap_or(all.len() - 1));
            }
        }
    }

    /// Notes what was answered in the cycle `past`, and hands out what is due in the cycle `next`.
    pub fn step(&mut self, [past, next]: [u64; 2], channels: &mut [Channel]) {
        while let Some(&Reverse((_, index))) = self.due.peek().filter(|Reverse((due, _))| *due <= next) {
            self.due.pop();
            self.waiting[self.streams[index].channel].push_back(index);
        }
        for (number, Channel { progress, .. }) in channels.iter_mut().enumerate() {
            if let Some(burst) = progress.answered.take().and_then(|serial| self.requests.remove(&(number, serial))) {
                let Stream { pace, shape, .. } = &mut self.streams[burst.0];
                let missing = self.missing.entry(burst).or_insert(shape.beats.div_ceil(shape.longest));
                *missing -= 1;
                if *missing == 0 {
                    self.missing.remove(&burst);
                    pace.finish(burst.1, past);
                }
            }
            if progress.next.is_none()
                && let Some(index) = self.waiting[number].pop_front()
            {
                let stream = &mut self.streams[index];
                let (burst, left) = stream.rest.unwrap_or_else(|| (stream.pace.begin(), stream.shape.beats));
                let (beats, turn) = (left.min(stream.shape.longest), burst as usize % stream.targets.len());
                stream.rest = (beats < left).then_some((burst, left - beats));
                progress.next = Some(Packet { created: next, dest: stream.targets[turn].1, flits: beats as u32 });
                progress.aim = Some(stream.places[turn]);
                self.requests.insert((number, progress.begun), (index, burst));
                self.due.push(Reverse((if stream.rest.is_some() { next } else { stream.pace.due().max(next) }, index)));
            }
        }
    }

    /// The flow of an open request, and when its burst was created.
    pub fn origin(&self, channel: usize, serial: u64) -> Option<(usize, u64)> {
        let (stream, burst) = self.requests.get(&(channel, serial))?;
        Some((self.streams[*stream].flow, self.streams[*stream].pace.created(*burst)))
    }

    /// To be called as the measurement ends.
    pub fn close(&mut self) {
        self.streams.iter_mut().for_each(|stream| stream.pace.close());
    }
}

//! How much a memory-mapped port must have in flight for its flows, by Little's law.

use super::needs::cycles_without_links;
use crate::config::axi::{Role, Table};
use crate::design::System;
use crate::interface::axi::Network;

/// The shortest pieces that AXI allows.
const SHORT_BURST: usize = 16;
const LARGEST_READ_BUFFER: usize = 4096;
const OUTSTANDING: [usize; 2] = [4, 64];
/// Requests wait behind one another, and each is far cheaper than its beats, so they get this much more room.
const SPARE_REQUESTS: f64 = 1.5;

/// One direction of a flow, to one subordinate, in an idle network.
struct Stream {
    reads: bool,
    beats_in_flight: f64,
    burst: usize,
}

/// By endpoint of a table, the streams that begin or end there.
pub struct Load(Vec<Vec<Stream>>);

impl Load {
    pub fn of(sample: &System, endpoints: impl Iterator<Item = usize>) -> Self {
        let hertz = sample.plan.clocks.hertz.as_ref().map_or(1.0, |hertz| hertz[0]);
        let of_endpoint = |id: usize| {
            let flows = sample.plan.flows.iter().filter(|flow| flow.source == id || flow.sinks.contains(&id));
            let streams = flows.flat_map(|flow| sample.agent().trips(sample, flow)).filter_map(|trip| {
                let data = trip.legs.iter().find(|leg| leg.bytes_a_second > 0.0 && [leg.from, leg.to].contains(&id))?;
                let beats_in_flight = data.flits_a_second / hertz * cycles_without_links(sample, &trip);
                Some(Stream { reads: data.network == Network::R as usize, beats_in_flight, burst: data.flits })
            });
            streams.collect()
        };
        Self(endpoints.map(of_endpoint).collect())
    }

    /// The greatest sum over the streams of one endpoint in one direction.
    fn most(&self, amount: impl Fn(&Stream) -> f64) -> f64 {
        let sums = self.0.iter().flat_map(|streams| {
            [false, true].map(|reads| streams.iter().filter(|it| it.reads == reads).map(&amount).sum::<f64>())
        });
        sums.fold(0.0, f64::max)
    }

    fn requests(&self, piece: usize, margin: f64) -> usize {
        let in_flight = self.most(|it| it.beats_in_flight / it.burst.min(piece) as f64);
        (margin * in_flight) as usize + 1
    }

    /// The keys that differ from the table's, of those that `is_given` leaves open.
    pub fn keys(&self, table: &Table, margin: f64, is_given: impl Fn(&str) -> bool) -> Vec<(&'static str, usize)> {
        let is_guarded = table.role == Role::Manager && table.buffered;
        let most_requests = if is_given("outstanding") { table.outstanding } else { OUTSTANDING[1] };
        let pieces = || std::iter::successors(Some(SHORT_BURST), |piece| Some(2 * piece));
        let piece = match table.role {
            Role::Manager if !is_guarded || is_given("max_burst") || is_given("read_buffer") => table.max_burst,
            Role::Manager => pieces()
                .find(|&piece| piece >= table.max_burst || self.requests(piece, margin) <= most_requests)
                .unwrap_or(table.max_burst),
            Role::Subordinate => table.max_burst.min(SHORT_BURST),
        };
        let requests = self.requests(piece, SPARE_REQUESTS * margin).min(OUTSTANDING[1]).next_power_of_two();
        let mut keys = vec![("outstanding", requests.max(OUTSTANDING[0]), table.outstanding)];
        if is_guarded {
            let beats = (margin * self.most(|it| if it.reads { it.beats_in_flight } else { 0.0 })) as usize;
            let room = (beats + piece).clamp(2 * piece, LARGEST_READ_BUFFER).next_power_of_two();
            keys.extend([
                ("max_burst", piece, table.max_burst),
                ("read_buffer", room, table.read_buffer.unwrap_or(2 * piece)),
            ]);
        }
        keys.into_iter().filter(|&(key, value, now)| value != now && !is_given(key)).map(|it| (it.0, it.1)).collect()
    }
}

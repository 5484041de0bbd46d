//! Sends packets on stream ports, and checks each beat that arrives.

mod due;
mod flows;
mod run;
mod schedule;
mod scoreboard;
mod senders;
mod stages;

use super::{Agent, Units};
use crate::analysis::{Analysis, Figures, loads, permutation_bound};
use crate::design::{Design, System};
use crate::error::{Error, Result};
use crate::flows::{Pace, Placed, Trip};
use crate::plan::Clocks;
use crate::sim::{Measurement, Method, Prediction, Simulation, Workload};
use crate::topology::Endpoint;
use crate::traffic::{Demand, Hotspot, Pattern, Source};
use run::Plan;
use senders::Replies;

#[derive(Debug)]
pub struct StreamAgent {
    /// The virtual networks that the endpoints see.
    pub networks: usize,
    /// The latency of what stands between them and the network.
    pub adapter_cycles: f64,
}

/// The error names a pair that the network is not built for.
fn carries(analysis: &Analysis, mut pairs: impl Iterator<Item = (usize, usize)>) -> Result<(), String> {
    let missing = pairs.find(|&(from, to)| !analysis.spec.carries(from, to));
    missing.map_or(Ok(()), |(from, to)| Err(format!("`flows.only` has left out the way from endpoint {from} to {to}")))
}

fn carried(analysis: &Analysis, demand: &Demand) -> Result<(), String> {
    if analysis.spec.is_bespoke { carries(analysis, demand.pairs()) } else { Ok(()) }
}

impl Agent for StreamAgent {
    fn units(&self) -> Units {
        Units { packet: "packet", flit: "flit", load: "flits per endpoint per cycle", real_load: "MB/s per endpoint" }
    }

    fn packet_networks(&self) -> Option<usize> {
        Some(self.networks)
    }

    fn beat_bytes(&self, design: &Design, _: usize) -> f64 {
        design.analysis.spec.stream.data_width as f64 / 8.0
    }

    fn demand(
        &self,
        analysis: &Analysis,
        pattern: Pattern,
        hotspot: Option<Hotspot>,
        seed: u64,
    ) -> Result<Demand, String> {
        let topology = &analysis.topology;
        match analysis.spec.only_pairs() {
            Some(pairs) if pattern == Pattern::Uniform => Ok(Demand::spread_over(topology, pairs)),
            _ => pattern
                .demand(topology, hotspot.unwrap_or_default(), seed)
                .and_then(|it| carried(analysis, &it).map(|()| it)),
        }
    }

    fn figures(&self, _: &Clocks, analysis: &Analysis, demands: Vec<(String, Demand)>) -> Figures {
        let (names, demands): (Vec<_>, Vec<_>) = demands.into_iter().unzip();
        Figures::of(analysis, names.into_iter().zip(loads(analysis, &demands)).collect(), permutation_bound(analysis))
    }

    fn vet(&self, design: &Design, workload: &Workload) -> Result<()> {
        let (longest, traffic) = match workload {
            Workload::Synthetic(traffic) => {
                (traffic.lengths.longest().max(traffic.reply_flits.unwrap_or(0)), Some(traffic))
            }
            Workload::Trace(trace) => (trace.lengths().max().unwrap_or(0), None),
        };
        let (shares, networks) = (traffic.map_or(0, |traffic| traffic.network_shares.len()), self.networks);
        let wants_networks = shares > 0 || traffic.is_some_and(|traffic| traffic.reply_flits.is_some());
        let why = if let Some(limit) =
            design.analysis.spec.stream.max_packet_flits.filter(|&limit| longest as usize > limit)
        {
            format!(
                "the traffic has packets of {longest} flits, and `stream.max_packet_flits` is {limit}\nhelp: give --packet-flits {limit}"
            )
        } else if wants_networks && networks == 1 && design.copies() > 1 {
            "--networks and --replies need virtual networks, and these dual planes carry one stream".to_owned()
        } else if shares > 0 && shares != networks {
            format!("--networks has {shares} shares for {networks} virtual networks")
        } else if traffic.is_some_and(|traffic| traffic.direction.is_some()) {
            "--direction is for designs with [[endpoint]] tables".to_owned()
        } else if let Err(why) = carried(&design.analysis, workload.demand()) {
            format!("this traffic cannot run here: {why}")
        } else if design.analysis.spec.is_bespoke && traffic.is_some_and(|traffic| traffic.reply_flits.is_some()) {
            let pairs = workload.demand().pairs().map(|(from, to)| (to, from));
            let Err(why) = carries(&design.analysis, pairs) else { return Ok(()) };
            format!("--replies cannot run here: {why}")
        } else {
            return Ok(());
        };
        Err(Error::usage(why))
    }

    fn predict(&self, _: &System, design: &Design, workload: &Workload, sink_ready: f64) -> Prediction {
        let demand = workload.demand();
        let load = loads(&design.analysis, std::slice::from_ref(demand)).remove(0);
        let in_network = design.zero_load_latency(demand, &load);
        let latency = |flits| in_network(flits) + self.adapter_cycles;
        let zero_load_latency = match workload {
            // A reply starts a cycle after its request has arrived, and is taken to have as far to go.
            Workload::Synthetic(traffic) => {
                traffic.lengths.mean_of(latency) + traffic.reply_flits.map_or(0.0, |flits| 1.0 + latency(flits))
            }
            Workload::Trace(trace) => trace.mean_of(latency),
        };
        let fastest = design.analysis.fastest_die();
        let at_sinks = fastest * sink_ready / demand.received().into_iter().fold(0.0, f64::max);
        let at_senders = fastest / demand.endpoints().iter().map(|&id| demand.sent_by(id)).fold(0.0, f64::max);
        // With two planes, this leaves out the acknowledgements.
        let (in_copies, at_ports) = (design.copies() as f64 * load.throughput_bound, at_sinks.min(at_senders));
        let (throughput_bound, bottleneck) = match design.copies() {
            1 if at_sinks < in_copies - 1e-9 => (at_sinks, "stalling sinks".to_owned()),
            1 => (in_copies, load.bottleneck.clone()),
            _ if in_copies < at_ports => (in_copies, format!("{} of both planes", load.bottleneck)),
            _ => (at_ports, "an endpoint's port".to_owned()),
        };
        Prediction { zero_load_latency: zero_load_latency / fastest, throughput_bound, bottleneck }
    }

    fn run(
        &self,
        simulation: &Simulation,
        workload: &Workload,
        prediction: &Prediction,
        runs: &[(f64, Method)],
    ) -> Result<Vec<Measurement>> {
        let (analysis, networks) = (&simulation.design.analysis, self.networks);
        let (topology, ids) = (&analysis.topology, analysis.topology.endpoint_ids);
        let source = |lane: usize, rate: f64, method: Method| match (workload, lane / ids, lane % ids) {
            (Workload::Synthetic(traffic), network, id) if topology.endpoint(id).is_some() => {
                let rate = rate * traffic.share_of(network, networks);
                traffic.source(id, rate, method.seed.wrapping_add((network as u64) << 48))
            }
            _ => Source::Silent,
        };
        let declared =
            analysis.spec.stream.waits.iter().find(|wait| wait.0 == 0 && wait.1 < networks).map(|wait| wait.1);
        let first_lane = declared.unwrap_or(usize::from(networks > 1)) * ids;
        let (burst, reply_flits, trace) = match workload {
            Workload::Synthetic(traffic) => (traffic.burst, traffic.reply_flits, None),
            Workload::Trace(trace) => (None, None, Some(trace)),
        };
        let slowness = simulation.model.slowness() as f64 * analysis.fastest_die();
        let plan = |&(rate, method): &(f64, Method)| Plan {
            sources: (0..networks * ids).map(|lane| source(lane, rate, method)).collect(),
            replies: reply_flits.map(|flits| Replies { flits, first_lane }),
            window: trace.map_or(method.warmup..method.total_cycles(), |trace| 0..trace.last_cycle + 1),
            trace,
            sink_ready: method.sink_ready,
            seed: method.seed,
            zero_load_latency: slowness * prediction.zero_load_latency / method.sink_ready,
            burst_cycles: burst.map_or(0.0, |burst| burst.on),
        };
        stages::run(simulation, runs.iter().map(plan).collect())
    }

    fn bursts(&self, system: &System, flow: &Placed) -> Vec<f64> {
        vec![flows::burst(system, flow).0]
    }

    fn trips(&self, system: &System, flow: &Placed) -> Vec<Trip> {
        vec![flows::trip(self, system, flow)]
    }

    fn run_flows(&self, simulation: &Simulation, paces: &mut [Vec<Pace>], method: Method) -> Result<Measurement> {
        flows::run(simulation, paces, method)
    }

    fn port_shares(&self, simulation: &Simulation, beats: &[[f64; 2]]) -> Vec<[f64; 2]> {
        let analysis = &simulation.design.analysis;
        let mut shares = vec![[0.0; 2]; analysis.topology.endpoint_ids];
        for Endpoint { id, injects, ejects } in &analysis.topology.endpoints {
            // Its virtual networks share one port of the router.
            let lanes = || beats[*id..].iter().step_by(shares.len()).take(self.networks);
            let share = |way: usize, router| lanes().map(|lane| lane[way]).sum::<f64>() / analysis.speed_of(router);
            shares[*id] = [share(0, injects.router), share(1, ejects.router)];
        }
        shares
    }
}

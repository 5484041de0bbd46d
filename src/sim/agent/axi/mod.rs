//! Plays AXI managers and memories at a fabric's ports, and checks every word that they exchange.

mod bounds;
mod contents;
mod feeder;
mod manager;
mod memory;
mod peripheral;
mod run;
mod single;
mod targets;
mod trips;

use super::{Agent, Units};
use crate::analysis::{Analysis, Figures, WorstCase};
use crate::config::axi::{PAGE, Role};
use crate::design::{Design, System};
use crate::error::{Error, Result};
use crate::flows::{Pace, Placed, Trip};
use crate::interface::axi::shell::LANES;
use crate::interface::axi::{Axi, Outlet, Port};
use crate::plan::Clocks;
use crate::sim::{Engine, Measurement, Method, Prediction, Simulation, Workload};
use crate::topology::hops_from;
use crate::traffic::{Demand, Hotspot, Lengths, Pattern, Synthetic};

const LONGEST_BURST: u128 = 256;
/// The beats of the bursts that `check` gives its bounds for, as `sim` has by default.
const USUAL_BURST: u32 = 4;

impl Axi {
    /// The traffic of one direction. A manager's bursts go only where that is allowed, in the same shares and as many.
    fn one_way(&self, analysis: &Analysis, traffic: &Synthetic, way: usize) -> Synthetic {
        let mut flows = std::collections::BTreeMap::new();
        for (group, manager) in self.played_managers().filter(|_| traffic.directions()[way]) {
            let windows = self.open_windows(group, way).into_iter();
            let open: Vec<_> = windows.map(|window| self.target(&window).1.endpoint).collect();
            let kept =
                || traffic.demand.flows_from(manager.endpoint).filter(|flow| flow.1 > 0.0 && open.contains(&flow.0));
            let gain = traffic.demand.sent_by(manager.endpoint) / kept().map(|flow| flow.1).sum::<f64>();
            flows.extend(kept().map(|(dest, weight)| ((manager.endpoint, dest), weight * gain)));
        }
        Synthetic { demand: bounds::demand(analysis, flows), ..traffic.clone() }
    }

    /// Each manager sends to the subordinates of its windows, by their weights.
    fn weighted(&self, analysis: &Analysis, weights: impl Fn(&Port, &[&Port]) -> Vec<f64>) -> Demand {
        let mut flows = std::collections::BTreeMap::<_, f64>::new();
        for (group, manager) in self.played_managers() {
            let targets: Vec<_> = self.windows(group).iter().map(|window| self.target(window).1).collect();
            let weights = weights(manager, &targets);
            let total: f64 = weights.iter().sum();
            for (target, weight) in targets.iter().zip(weights).filter(|pair| pair.1 > 0.0) {
                *flows.entry((manager.endpoint, target.endpoint)).or_default() += weight / total;
            }
        }
        bounds::demand(analysis, flows)
    }

    fn hotspot(&self, analysis: &Analysis, Hotspot { endpoint, fraction }: Hotspot) -> Demand {
        self.weighted(analysis, |_, targets| {
            let hot = targets.iter().filter(|target| target.endpoint == endpoint).count();
            // A manager that cannot reach it spreads its bursts evenly.
            let rest = if hot > 0 { 1.0 - fraction } else { 1.0 } / targets.len() as f64;
            targets
                .iter()
                .map(|target| rest + if target.endpoint == endpoint { fraction / hot as f64 } else { 0.0 })
                .collect()
        })
    }

    fn synthetic<'a>(&self, workload: &'a Workload) -> &'a Synthetic {
        let Workload::Synthetic(traffic) = workload else { unreachable!("`vet` refuses a trace") };
        traffic
    }
}

impl Agent for Axi {
    fn units(&self) -> Units {
        Units {
            packet: "burst",
            flit: "beat",
            load: "beats per manager, direction and cycle",
            real_load: "MB/s per manager and direction",
        }
    }

    fn beat_bytes(&self, _: &Design, endpoint: usize) -> f64 {
        let manager = self.with_role(Role::Manager).find(|(_, port)| port.endpoint == endpoint);
        manager.map_or(0.0, |(group, _)| group.data_width as f64 / 8.0)
    }

    fn demand(
        &self,
        analysis: &Analysis,
        pattern: Pattern,
        hotspot: Option<Hotspot>,
        seed: u64,
    ) -> Result<Demand, String> {
        let topology = &analysis.topology;
        let next_routers = topology.next_routers();
        let nearest = |id: usize, targets: &[&Port]| {
            let hops = hops_from(&next_routers, topology.endpoint(id).map_or(0, |end| end.injects.router));
            let distance = |target: &&&Port| topology.endpoint(target.endpoint).map(|end| hops[end.ejects.router]);
            let chosen = targets.iter().min_by_key(distance).map(|target| target.endpoint);
            targets.iter().map(|target| f64::from(Some(target.endpoint) == chosen)).collect()
        };
        Ok(match pattern {
            Pattern::Uniform => self.weighted(analysis, |_, targets| vec![1.0; targets.len()]),
            Pattern::Neighbor => self.weighted(analysis, |manager, targets| nearest(manager.endpoint, targets)),
            Pattern::Hotspot => {
                let region =
                    self.regions.iter().find(|it| self.groups[it.group].is_outside()).ok_or("there is no memory")?;
                let lowest = &self.groups[region.group].ports[region.members.start];
                let hotspot = hotspot.unwrap_or(Hotspot { endpoint: lowest.endpoint, fraction: 1.0 });
                let ids: Vec<_> = self.with_role(Role::Subordinate).map(|(_, port)| port.endpoint).collect();
                if !ids.contains(&hotspot.endpoint) {
                    return Err(format!("endpoint {} is no subordinate; those are {ids:?}", hotspot.endpoint));
                }
                self.hotspot(analysis, hotspot)
            }
            _ => {
                let among_all = pattern.demand(topology, Hotspot::default(), seed)?;
                let dest = |id| among_all.flows_from(id).next().map_or(id, |flow| flow.0);
                self.weighted(analysis, |manager, targets| nearest(dest(manager.endpoint), targets))
            }
        })
    }

    fn figures(&self, clocks: &Clocks, analysis: &Analysis, demands: Vec<(String, Demand)>) -> Figures {
        let load = |demand| {
            let traffic = Synthetic::new(demand, Lengths::only(USUAL_BURST), None);
            bounds::load(self, clocks, analysis, &traffic, 1.0)
        };
        let crowded =
            self.with_role(Role::Subordinate).filter(|_| analysis.proof.strays.is_empty()).map(|(_, port)| {
                let load = load(self.hotspot(analysis, Hotspot { endpoint: port.endpoint, fraction: 1.0 }));
                WorstCase {
                    throughput_bound: load.throughput_bound,
                    cause: format!("all managers at {}", port.name),
                    place: load.bottleneck,
                    permutation: self.played_managers().map(|(_, manager)| (manager.endpoint, port.endpoint)).collect(),
                }
            });
        // Walls and small regions can leave a pattern with no burst at all.
        let worst = crowded
            .filter(|case| case.throughput_bound.is_finite())
            .min_by(|a, b| a.throughput_bound.total_cmp(&b.throughput_bound));
        let loads = demands.into_iter().map(|(name, demand)| (name, load(demand)));
        let loads = loads.filter(|(_, load)| load.throughput_bound.is_finite()).collect();
        let reason = if analysis.proof.strays.is_empty() { "without any traffic" } else { "while packets get lost" };
        let note = format!("in {}, reading and writing bursts of {USUAL_BURST} beats", self.units().load);
        Figures { note: Some(note), ..Figures::of(analysis, loads, worst.ok_or(format!("undefined {reason}"))) }
    }

    fn vet(&self, design: &Design, workload: &Workload) -> Result<()> {
        let for_streams =
            |option| Err(Error::usage(format!("{option} is for stream fabrics, and this one is memory-mapped")));
        let traffic = match workload {
            Workload::Trace(_) => return for_streams("--trace"),
            Workload::Synthetic(traffic) if traffic.reply_flits.is_some() => return for_streams("--replies"),
            Workload::Synthetic(traffic) if !traffic.network_shares.is_empty() => return for_streams("--networks"),
            Workload::Synthetic(traffic) => traffic,
        };
        let widest = self.played_managers().map(|(group, _)| group.size()).max().unwrap_or(0);
        let longest = LONGEST_BURST.min(PAGE >> widest) as u32;
        if traffic.lengths.longest() > longest {
            return Err(Error::usage(format!(
                "--packet-flits is the beats of a burst here; give numbers from 1 to {longest}"
            )));
        }
        for &source in traffic.demand.endpoints() {
            let manager = self.played_managers().find(|(_, port)| port.endpoint == source);
            let windows = manager.map_or(Vec::new(), |(group, _)| self.windows(group));
            let is_reached = |dest| windows.iter().any(|window| self.target(window).1.endpoint == dest);
            if let Some((dest, _)) = traffic.demand.flows_from(source).find(|flow| flow.1 > 0.0 && !is_reached(flow.0))
            {
                return Err(Error::usage(format!(
                    "the traffic goes from endpoint {source} to {dest}, which is not from a manager to a subordinate that it \
                     reaches\nhelp: `nocgen check --json` lists the endpoints under `axi`"
                )));
            }
        }
        let ways = [0, 1].map(|way| self.one_way(&design.analysis, traffic, way).demand);
        if ways.iter().all(|way| self.played_managers().all(|(_, port)| way.sent_by(port.endpoint) == 0.0)) {
            return Err(Error::usage(
                "every burst of this traffic would get an error, since its subordinates deny it or are smaller than an \
                 AXI4-Lite manager's beat\nhelp: choose another --traffic or --direction",
            ));
        }
        Ok(())
    }

    fn predict(&self, system: &System, design: &Design, workload: &Workload, sink_ready: f64) -> Prediction {
        let traffic = self.synthetic(workload);
        let load = bounds::load(self, &system.plan.clocks, &design.analysis, traffic, sink_ready);
        let zero_load_latency = bounds::zero_load_latency(self, system, traffic);
        Prediction { zero_load_latency, throughput_bound: load.throughput_bound, bottleneck: load.bottleneck }
    }

    fn run(
        &self,
        simulation: &Simulation,
        workload: &Workload,
        _: &Prediction,
        runs: &[(f64, Method)],
    ) -> Result<Vec<Measurement>> {
        runs.iter()
            .map(|&(rate, method)| run::run(self, simulation, self.synthetic(workload), rate, method, None))
            .collect()
    }

    fn bursts(&self, _: &System, Placed { flow, .. }: &Placed) -> Vec<f64> {
        vec![self.shape_of(flow).bytes as f64; flow.ways().len()]
    }

    fn trips(&self, system: &System, flow: &Placed) -> Vec<Trip> {
        trips::trips(self, system, flow)
    }

    fn run_flows(&self, simulation: &Simulation, paces: &mut [Vec<Pace>], method: Method) -> Result<Measurement> {
        let flows = &simulation.system.plan.flows;
        let is_used =
            |port: &Port| flows.iter().any(|it| it.source == port.endpoint || it.sinks.contains(&port.endpoint));
        if simulation.engine() == Engine::Flat
            && self.all_ports().any(|(group, port)| !group.is_outside() && is_used(port))
        {
            return Err(Error::usage(
                "a DMA engine's ports are inside the top module, so its flows cannot run with --engine flat",
            ));
        }
        let nothing =
            Synthetic::new(bounds::demand(&simulation.design.analysis, Default::default()), Lengths::only(1), None);
        run::run(self, simulation, &nothing, 0.0, method, Some(feeder::Feeder::new(self, flows, paces)))
    }

    /// A port's busiest channel stands for each way.
    fn port_shares(&self, simulation: &Simulation, beats: &[[f64; 2]]) -> Vec<[f64; 2]> {
        let (clocks, analysis) = (&simulation.system.plan.clocks, &simulation.design.analysis);
        let mut shares = vec![[0.0; 2]; analysis.topology.endpoint_ids];
        for (Outlet { group, port, .. }, lanes) in self.outlets().zip(beats.chunks(LANES)) {
            let speed = bounds::speed_of(clocks, analysis, group, port);
            let busiest =
                |way: usize| lanes.iter().map(|lane| lane[way] / speed).fold(shares[port.endpoint][way], f64::max);
            shares[port.endpoint] = [0, 1].map(busiest);
        }
        shares
    }
}

//! The stages of a run: warm-up, measurement, drain under load, and a flush that accounts for every flit.
//! Several runs go in step, so that an engine can clock their fabrics at once.

use super::run::{Plan, Run, Snapshot};
use crate::error::Result;
use crate::sim::agent::{Failure, finish_output, has_lost_output};
use crate::sim::{Measurement, Simulation, Verdict};

/// Source queues that grow by this share of the offered flits mean overload.
const OVERLOAD_SHARE: f64 = 0.03;

#[derive(Clone, Copy)]
enum Stage {
    WarmingUp,
    Replaying,
    Measuring,
    /// Until so many measured packets have arrived.
    Draining(u64),
    Flushing,
}

struct Staged<'a> {
    run: Run<'a>,
    stage: Stage,
    is_trace: bool,
    deadline: u64,
    /// A wait at a source that is no sign of overload.
    usual_wait: f64,
    /// At the start of the measurement, and at its end.
    marks: Vec<Snapshot>,
    is_overloaded: bool,
    failure: Option<Failure>,
}

pub fn run(simulation: &Simulation, plans: Vec<Plan>) -> Result<Vec<Measurement>> {
    let mut measurements = vec![Measurement::default(); plans.len()];
    let mut going = Vec::new();
    for (index, (fabric, plan)) in
        simulation.model.fabrics(plans.len(), simulation.wave)?.into_iter().zip(plans).enumerate()
    {
        let staged = Staged {
            stage: Stage::WarmingUp,
            is_trace: plan.trace.is_some(),
            deadline: Plan::deadline(&plan.window, plan.zero_load_latency),
            usual_wait: 10.0 * plan.zero_load_latency + 5.0 * plan.burst_cycles,
            run: Run::new(simulation, fabric, plan)?,
            marks: Vec::new(),
            is_overloaded: false,
            failure: None,
        };
        going.push((index, staged));
    }
    while !going.is_empty() {
        for (index, staged) in going.extract_if(.., |(_, staged)| staged.is_over()) {
            measurements[index] = staged.finish(simulation)?;
        }
        going.iter_mut().for_each(|(_, staged)| staged.run.drive());
        going.iter_mut().for_each(|(_, staged)| staged.failure = staged.run.step().err());
    }
    Ok(measurements)
}

impl Staged<'_> {
    /// Moves on through each stage that has ended.
    fn is_over(&mut self) -> bool {
        while self.failure.is_none() && !has_lost_output(&self.run.fabric, &self.run.log) {
            let run = &mut self.run;
            self.stage = match self.stage {
                Stage::WarmingUp if run.cycle >= run.window.start => {
                    self.marks.push(run.snapshot());
                    if self.is_trace { Stage::Replaying } else { Stage::Measuring }
                }
                Stage::Measuring if run.cycle >= run.window.end => self.end_measurement(),
                Stage::Draining(packets)
                    if self.is_overloaded || run.latencies.packets() == packets || run.cycle >= self.deadline =>
                {
                    self.is_overloaded |= run.latencies.packets() < packets;
                    run.senders.stop();
                    Stage::Flushing
                }
                Stage::Replaying => return run.scoreboard.in_flight() == 0 && run.next_due().is_none(),
                Stage::Flushing => return run.scoreboard.in_flight() == 0,
                _ => return false,
            };
        }
        true
    }

    fn end_measurement(&mut self) -> Stage {
        let (start, end, window) = (&self.marks[0], self.run.snapshot(), &self.run.window);
        let offered = self.run.senders.offered(window.end);
        let (packets, flits) = offered.iter().fold((0, 0), |sum, tally| (sum.0 + tally.packets, sum.1 + tally.flits));
        let (grown, wait) = (end.queued_flits.saturating_sub(start.queued_flits) as f64, end.longest_wait as f64);
        // All the queues grow a little, or a few grow a lot.
        self.is_overloaded = (grown > OVERLOAD_SHARE * flits as f64 && wait > 0.3 * self.usual_wait)
            || (wait > self.usual_wait.max(OVERLOAD_SHARE * window.end as f64)
                && end.longest_wait > start.longest_wait);
        self.marks.push(end);
        Stage::Draining(packets)
    }

    fn finish(self, simulation: &Simulation) -> Result<Measurement> {
        let Self { mut run, mut marks, is_overloaded, failure, .. } = self;
        finish_output(&mut run.fabric, &mut run.log)?;
        marks.resize_with(2, || run.snapshot());
        let measurement = run.measure(simulation, &marks[0], &marks[1]);
        let verdict = match failure {
            None if is_overloaded => Verdict::Saturated,
            None => Verdict::Ok,
            Some(failure) => failure.verdict(simulation, run.fabric),
        };
        Ok(Measurement { verdict, ..measurement })
    }
}

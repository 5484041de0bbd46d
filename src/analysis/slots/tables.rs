//! The tables that the routers get. Writing them is the proof that no two flits meet: each entry is written once.

use super::Channel;
use crate::topology::{PortId, Topology};

/// By slot, what is used in it.
type Row = Vec<Option<usize>>;

#[derive(Debug)]
pub struct Tables {
    /// By router and output, the input that it takes.
    pub switches: Vec<Vec<Row>>,
    /// By sender's id, the queue that sends.
    pub senders: Vec<Row>,
    /// By sender's id, the destination of each of its queues.
    pub queues: Vec<Vec<usize>>,
}

impl Tables {
    pub fn of(topology: &Topology, channels: &[Channel], period: usize) -> Result<Self, String> {
        let mut tables = Self {
            switches: topology.routers.iter().map(|router| vec![vec![None; period]; router.outputs.len()]).collect(),
            senders: vec![vec![None; period]; topology.endpoint_ids],
            queues: vec![Vec::new(); topology.endpoint_ids],
        };
        for Channel { pair: (from, to), links, starts, .. } in channels {
            let [sender, receiver] =
                [from, to].map(|&id| topology.endpoint(id).expect("a channel joins two endpoints"));
            let inputs = [sender.injects].into_iter().chain(links.iter().map(|&link| topology.links[link].to));
            let outputs = links.iter().map(|&link| topology.links[link].from).chain([receiver.ejects]);
            let turns: Vec<(PortId, PortId)> = inputs.zip(outputs).collect();
            for &start in starts {
                let mut is_sound = tables.senders[*from][start].replace(tables.queues[*from].len()).is_none();
                for ((input, output), slot) in turns.iter().zip(start + 1..) {
                    let entry = &mut tables.switches[output.router][output.port][slot % period];
                    is_sound &= input.router == output.router && entry.replace(input.port).is_none();
                }
                if !is_sound {
                    return Err(format!(
                        "the flit from endpoint {from} to {to} in slot {start} would collide with another"
                    ));
                }
            }
            tables.queues[*from].push(*to);
        }
        Ok(tables)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Scheme;
    use crate::design::System;
    use crate::test_support::config;

    #[test]
    fn all_to_all_on_a_torus_is_no_longer_than_the_published_schedules_and_a_collision_is_found() {
        for (side, most) in [(4, 19), (5, 27), (6, 42), (8, 87)] {
            let keys = format!("kind = 'torus'\nsize = [{side}, {side}]\n[router]\nkind = 'tdm'");
            let system = System::of(&config(&keys), false).unwrap();
            let analysis = &system.network().analysis;
            let Scheme::Slots(slots) = &analysis.scheme else { panic!() };
            assert!(slots.period <= most, "{} slots at {side}x{side}", slots.period);
            let mut channels = slots.channels.clone();
            channels[1].starts = channels[2].starts.clone();
            assert!(Tables::of(&analysis.topology, &channels, slots.period).unwrap_err().contains("collide"));
        }
    }
}

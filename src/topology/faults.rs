//! Takes faulty links and routers out of a wiring.

use std::collections::HashSet;

use super::hops_from;
use super::wiring::Wiring;
use crate::config::{Code, Faults, Problem};

impl Wiring {
    pub(super) fn remove(&mut self, faults: &Faults) -> Result<(), Problem> {
        let refuse = |key, message: String, fix: String| Err(Problem::new(key, Code::OutOfRange, message, fix));
        if let Some(id) = faults.routers.iter().find(|&&id| id >= self.routers) {
            return refuse(
                "faults.routers",
                format!("there is no router {id}"),
                format!("the routers are 0 to {}", self.routers - 1),
            );
        }
        let pair = |a: usize, b: usize| (a.min(b), a.max(b));
        let joined: HashSet<_> = self.links.iter().map(|(from, to)| pair(from.0, to.0)).collect();
        if let Some((a, b)) = faults.links.iter().find(|&&(a, b)| !joined.contains(&pair(a, b))) {
            return refuse(
                "faults.links",
                format!("no link joins routers {a} and {b}"),
                "`nocgen check --out DIR` draws the links".into(),
            );
        }
        let links: HashSet<_> = faults.links.iter().map(|&(a, b)| pair(a, b)).collect();
        let routers: HashSet<_> = faults.routers.iter().collect();
        self.links.retain(|(from, to)| {
            !links.contains(&pair(from.0, to.0)) && !routers.contains(&from.0) && !routers.contains(&to.0)
        });
        for attachment in &mut self.attachments {
            attachment.take_if(|(injects, ejects)| routers.contains(injects) || routers.contains(ejects));
        }
        if self.attachments.iter().all(Option::is_none) {
            return refuse("faults.routers", "no endpoint is left".into(), "remove fewer routers".into());
        }
        Ok(())
    }

    /// Drops the links that lie on no path from a sender to a receiver, so that no port is dead.
    pub(super) fn prune(&mut self) {
        let outside = self.routers;
        let (mut forward, mut backward) = (vec![Vec::new(); outside + 1], vec![Vec::new(); outside + 1]);
        let ends =
            self.attachments.iter().flatten().flat_map(|&(injects, ejects)| [(outside, injects), (ejects, outside)]);
        for (from, to) in self.links.iter().map(|(from, to)| (from.0, to.0)).chain(ends) {
            forward[from].push(to);
            backward[to].push(from);
        }
        let (from_sender, to_receiver) = (hops_from(&forward, outside), hops_from(&backward, outside));
        self.links.retain(|(from, to)| from_sender[from.0] != usize::MAX && to_receiver[to.0] != usize::MAX);
    }
}

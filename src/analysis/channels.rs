//! Networks that have only the links and turns that their packets take: the channel of one class of messages, cut out
//! of the outline that all classes share, and a whole network that is built for its flows alone.

use super::{Analysis, LinkPlan, Network, Proof, Scheme, sized_links};
use crate::config::{ChannelSpec, NetworkSpec, Problem, Switching};

impl Analysis {
    pub(super) fn channel(&self, channel: &ChannelSpec) -> Result<Self, Problem> {
        let mut spec = NetworkSpec {
            module: format!("{}_network_{}", self.spec.name, channel.name),
            has_siblings: true,
            talks: Some(channel.talks.clone()),
            channels: Vec::new(),
            channel: Some(channel.name),
            monitor: self.spec.monitor.filter(|monitor| monitor.watches_routers() && !channel.talks.is_empty()),
            ..self.spec.clone()
        };
        let uses_bound = spec.router.is_elastic() || spec.router.switching != Switching::Wormhole;
        spec.stream.data_width = channel.data_width;
        spec.stream.max_packet_flits = uses_bound.then_some(channel.max_packet_flits);
        spec.stream.waits.clear();
        self.pruned(spec)
    }

    /// The proof is made again on what is left, so a link or a turn that was dropped wrongly would strand a packet.
    /// If packets are lost already, all stays, so that the refusal can say where.
    pub(super) fn pruned(&self, spec: NetworkSpec) -> Result<Self, Problem> {
        let program = self.program.clone();
        let proved = |topology| Proof::attempt(&Network::new(topology, &program, spec.talks.as_ref()), &spec);
        let Proof { dependencies: turns, strays, .. } = proved(&self.topology);
        let topology = self.topology.pruned(|input, output| !strays.is_empty() || turns.has_turn(input, output));
        let proof = proved(&topology);
        let (widths, all) = sized_links(&spec, &self.topology, &program)?;
        let links = LinkPlan { shapes: topology.links.iter().map(|link| all.shapes[link.number]).collect(), ..all };
        Ok(Self {
            spec,
            topology,
            program,
            widths,
            links,
            proof,
            scheme: Scheme::None,
            tree: None,
            channels: Vec::new(),
        })
    }
}

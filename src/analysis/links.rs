//! Each link's width and delay, the buffer at its far end, and the die of each router.

use std::collections::HashMap;

use crate::config::{Buffers, Code, FlowControl, Lockstep, NetworkSpec, Pipeline, Problem, Switching, limits};
use crate::retry::{self, Retry};
use crate::topology::Topology;

/// Cycles through a FIFO between two clocks of the same rate.
const CROSSING_CYCLES: usize = 4;
/// A slot is free again a cycle after its flit has left, and ready comes from a register.
const READY_ROUND_TRIP: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkShape {
    pub stages: usize,
    /// The wires that carry a flit.
    pub phit_width: usize,
    pub cycles_per_flit: usize,
    pub crosses_clocks: bool,
    /// Whether it has ready and valid. Otherwise its sender counts credits, or is told to stop.
    pub has_ready: bool,
    /// The slots that one VC can reach at the far end, and those of all together.
    pub depth: usize,
    pub slots: usize,
    /// The flits that a lone VC may have in flight. A shared buffer keeps some slots for the others.
    pub window: usize,
    /// The flits that the collective tree's VC holds there; zero without collectives.
    pub tree_depth: usize,
    pub retry: Option<Retry>,
    /// Its router has a flow control of its own, under which a packet's flits follow one another without a gap.
    pub is_gapless: bool,
}

impl LinkShape {
    /// Whether flits may have to wait in it.
    pub fn queues(&self) -> bool {
        self.cycles_per_flit > 1 || self.crosses_clocks || self.retry.is_some()
    }

    /// Whether it is only wires.
    pub fn is_plain(&self) -> bool {
        self.stages == 0 && !self.queues()
    }

    /// The flits of one VC that the sending router has credits for.
    pub fn credits(&self) -> usize {
        self.retry.map_or(self.depth, |retry| retry.replay)
    }

    /// Of one VC, between the two routers.
    pub fn most_on_the_way(&self) -> usize {
        self.depth.max(self.tree_depth) + self.retry.map_or(0, |retry| retry.replay)
    }

    /// With ack/nack, a flit also waits for the start of a slot.
    pub fn mean_delay(&self) -> f64 {
        self.delay() as f64 + self.retry.map_or(0.0, |_| (self.cycles_per_flit - 1) as f64 / 2.0)
    }

    /// The cycles that it adds to a hop.
    pub fn delay(&self) -> usize {
        self.stages
            + self.retry.map_or(0, |_| retry::CYCLES)
            + usize::from(self.queues()) * self.cycles_per_flit
            + usize::from(self.crosses_clocks) * CROSSING_CYCLES
    }

    /// Cycles from spending a credit until it can be spent again.
    pub fn round_trip(&self, pipeline: Pipeline) -> usize {
        if self.is_gapless {
            return 1;
        } else if self.has_ready {
            return READY_ROUND_TRIP;
        } else if self.retry.is_some() {
            // The far buffer's credits go back only to the receiving half, which has a register even if routers do not.
            let registered = pipeline.round_trip().max(Pipeline::TwoCycle.round_trip());
            return registered + usize::from(self.crosses_clocks) * (2 * CROSSING_CYCLES + 1);
        }
        let back = if self.is_plain() { 0 } else { self.stages.max(1) };
        pipeline.round_trip() + self.delay() + back + usize::from(self.crosses_clocks) * CROSSING_CYCLES
    }

    /// The same for a flit that is not a head, which needs no cycle to get a VC.
    pub fn body_round_trip(&self, pipeline: Pipeline) -> usize {
        self.round_trip(pipeline) - usize::from(pipeline == Pipeline::Classic)
    }

    /// Under on/off, the flits that can still be sent once one has filled the buffer to its mark, that one included.
    pub fn stopping_flits(&self, pipeline: Pipeline) -> usize {
        self.body_round_trip(pipeline) - 1
    }
}

#[derive(Clone, Debug)]
pub struct LinkPlan {
    /// By link.
    pub shapes: Vec<LinkShape>,
    /// Between a router and one of its endpoints.
    pub local: LinkShape,
    /// By router. All are on die 0 without chiplets.
    pub dies: Vec<usize>,
}

/// What the config says of a link.
#[derive(Clone, Copy)]
struct Wish {
    stages: usize,
    phit_width: Option<usize>,
    retries: bool,
    depth: Option<usize>,
    /// The override that gave the depth.
    depth_table: Option<usize>,
}

impl LinkPlan {
    /// `vcs` counts those of all virtual networks.
    pub(super) fn new(spec: &NetworkSpec, topology: &Topology, vcs: usize, flit_width: usize) -> Result<Self, Problem> {
        let dies = dies(spec, topology);
        let is_retry = |flow_control| flow_control == FlowControl::AckNack;
        let bare =
            Wish { stages: 0, phit_width: None, retries: false, depth: spec.router.buffer_depth, depth_table: None };
        let between_dies = |link: usize| {
            let link = topology.links[link];
            spec.link.chiplets.as_ref().filter(|_| dies[link.from.router] != dies[link.to.router])
        };
        let usual = |link| match between_dies(link) {
            Some(chiplets) => Wish {
                stages: chiplets.stages,
                phit_width: Some(chiplets.phit_width),
                retries: is_retry(chiplets.flow_control.unwrap_or(spec.link.flow_control)),
                ..bare
            },
            None => Wish {
                stages: spec.link.stages,
                phit_width: spec.link.phit_width,
                retries: is_retry(spec.link.flow_control),
                ..bare
            },
        };
        let mut wishes: Vec<_> = (0..topology.links.len()).map(usual).collect();
        refuse_idle_keys(spec, topology, flit_width)?;
        apply_overrides(spec, topology, &mut wishes, |link| between_dies(link).is_some())?;

        let sizer = Sizer { spec, vcs, flit_width };
        if let Some(kind) = spec.lockstep() {
            let shape = sizer.in_lockstep(bare, kind)?;
            return Ok(Self { shapes: vec![shape; wishes.len()], local: LinkShape { has_ready: true, ..shape }, dies });
        }
        let shape = |(link, wish)| sizer.link(wish, between_dies(link).is_some_and(|chiplets| chiplets.own_clocks));
        Ok(Self {
            shapes: wishes.into_iter().enumerate().map(shape).collect::<Result<_, _>>()?,
            local: sizer.local(bare)?,
            dies,
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &LinkShape> {
        self.shapes.iter().chain([&self.local])
    }
}

fn dies(spec: &NetworkSpec, topology: &Topology) -> Vec<usize> {
    let (grid, counts) = (topology.grid(), spec.link.chiplets.as_ref().map_or(&[][..], |chiplets| &chiplets.dies));
    let die_of = |router| {
        let along = |axis: usize| grid.coordinate(router, axis) * counts[axis] / grid.size[axis];
        (0..counts.len()).rev().fold(0, |die, axis| die * counts[axis] + along(axis))
    };
    (0..topology.routers.len()).map(die_of).collect()
}

fn refuse_idle_keys(spec: &NetworkSpec, topology: &Topology, flit_width: usize) -> Result<(), Problem> {
    let for_links = [
        ("link.stages", spec.link.stages > 0),
        ("link.phit_width", spec.link.phit_width.is_some()),
        ("link.flow_control", spec.link.flow_control != FlowControl::Credit),
        ("router.buffers", spec.router.buffers != Buffers::Private),
    ];
    if let Some((key, _)) = for_links.into_iter().find(|key| key.1 && topology.links.is_empty()) {
        let message = format!("`{key}` is for links between routers, and there are none");
        return Err(Problem::new(key, Code::Conflict, message, "remove the key"));
    }
    // A narrow plane may fit the wires that a wide one is serialised over.
    if spec.link.phit_width.is_some_and(|wires| wires >= flit_width)
        && !spec.has_siblings
        && spec.link.retry_key().is_none()
    {
        let message = format!("a whole flit of {flit_width} bits fits these wires");
        return Err(Problem::new("link.phit_width", Code::Conflict, message, "use fewer, or remove the key"));
    }
    Ok(())
}

fn apply_overrides(
    spec: &NetworkSpec,
    topology: &Topology,
    wishes: &mut [Wish],
    is_between_dies: impl Fn(usize) -> bool,
) -> Result<(), Problem> {
    let mut joining = HashMap::<_, Vec<_>>::new();
    for (id, link) in topology.links.iter().enumerate().filter(|_| !spec.link.overrides.is_empty()) {
        joining
            .entry((link.from.router.min(link.to.router), link.from.router.max(link.to.router)))
            .or_default()
            .push(id);
    }
    for (index, table) in spec.link.overrides.iter().enumerate() {
        let refuse = |key, why: String, fix| Problem::new(key, Code::Conflict, why, fix).in_table(index);
        for &(a, b) in &table.between {
            let links = joining.get(&(a.min(b), a.max(b))).ok_or_else(|| {
                let why = format!("no link joins routers {a} and {b}");
                refuse("link.override.between", why, "`nocgen check --out DIR` draws the links")
            })?;
            for &link in links {
                let wish = &mut wishes[link];
                wish.stages = table.stages.unwrap_or(wish.stages);
                wish.phit_width = table.phit_width.or(wish.phit_width);
                wish.retries = table.flow_control.map_or(wish.retries, |it| it == FlowControl::AckNack);
                if let Some(depth) = table.buffer_depth {
                    (wish.depth, wish.depth_table) = (depth, Some(index));
                }
                if wish.stages < 2 && is_between_dies(link) {
                    let why = format!("routers {a} and {b} are on two dies, and each die needs a register");
                    return Err(refuse("link.override.stages", why, "use 2 or more"));
                }
            }
        }
    }
    Ok(())
}

/// Chooses and checks the depths of buffers.
struct Sizer<'a> {
    spec: &'a NetworkSpec,
    vcs: usize,
    flit_width: usize,
}

impl Sizer<'_> {
    fn wires(&self, wish: Wish, crosses_clocks: bool) -> LinkShape {
        let phit_width = wish.phit_width.unwrap_or(usize::MAX).min(self.flit_width);
        let cycles_per_flit = self.flit_width.div_ceil(phit_width);
        let shape = LinkShape {
            stages: wish.stages,
            phit_width,
            cycles_per_flit,
            crosses_clocks,
            has_ready: false,
            depth: 0,
            slots: 0,
            window: 0,
            tree_depth: 0,
            is_gapless: false,
            retry: None,
        };
        let shape = if wish.retries { self.with_retries(wish, shape) } else { shape };
        LinkShape { has_ready: self.spec.router.is_elastic() && shape.is_plain(), ..shape }
    }

    fn with_retries(&self, wish: Wish, shape: LinkShape) -> LinkShape {
        let (spec, stages) = (self.spec, wish.stages.max(retry::LEAST_STAGES));
        let packet = spec.stream.max_packet_flits.filter(|_| spec.router.switching != Switching::Wormhole);
        let demands = retry::Demands {
            vcs: self.vcs + usize::from(spec.collectives.is_some()),
            flit_width: self.flit_width,
            stages,
            wires: wish.phit_width,
            spare_flits: packet.unwrap_or(1) - 1,
        };
        let (retry, phit_width, cycles_per_flit) = Retry::sized(spec, &demands);
        LinkShape { stages, phit_width, cycles_per_flit, retry: Some(retry), ..shape }
    }

    fn link(&self, wish: Wish, crosses_clocks: bool) -> Result<LinkShape, Problem> {
        let NetworkSpec { router, routing, link, stream, .. } = self.spec;
        let shape = self.wires(wish, crosses_clocks);
        let (round_trip, packet) = (shape.round_trip(router.pipeline), stream.max_packet_flits.unwrap_or(1));
        let in_flight = round_trip.div_ceil(shape.cycles_per_flit);
        let for_packets = match router.switching {
            Switching::Wormhole => in_flight,
            Switching::CutThrough => in_flight + packet - 1,
            Switching::StoreAndForward => in_flight + 2 * (packet - 1),
        };
        let (least, full_rate, need) = if routing.uses_bubbles {
            (2 * packet, for_packets.next_multiple_of(packet) + packet, "two packets, for bubble flow control".into())
        } else if router.switching != Switching::Wormhole {
            (packet, for_packets, format!("a whole packet, for {} switching", router.switching))
        } else if link.flow_control == FlowControl::OnOff {
            let enough = 2 * shape.stopping_flits(router.pipeline);
            (round_trip, enough, "the flits that arrive while on/off's stop is on its way".into())
        } else if router.buffers == Buffers::Shared {
            let too_shallow = (2..).take_while(|&each| self.shared(each).1 < in_flight).count();
            (2, 2 + too_shallow, "a slot for each VC, and some to share".into())
        } else {
            (1, in_flight, String::new())
        };
        let each = check_depth(wish, least, full_rate, &need)?;
        if shape.retry.is_some() {
            check_depth(wish, in_flight, full_rate, "a steady stream, so ack/nack would resend most of it")?;
        }
        let (depth, window) = if router.buffers == Buffers::Shared { self.shared(each) } else { (each, each) };
        let most = depth.max(shape.credits());
        if most > limits::BUFFER_DEPTH {
            let message = format!("one VC could hold {most} flits, beyond the limit of {}", limits::BUFFER_DEPTH);
            return Err(depth_problem(wish, message, "use shallower buffers, shorter packets or fewer stages".into()));
        }
        // The tree takes one cycle a hop, whatever the router does.
        let tree_trip = shape.round_trip(Pipeline::SingleCycle).div_ceil(shape.cycles_per_flit).max(2);
        let tree_depth =
            if self.spec.collectives.is_some() { shape.retry.map_or(tree_trip, |it| it.replay) } else { 0 };
        Ok(LinkShape { depth, slots: self.vcs * each, window, tree_depth, ..shape })
    }

    /// All links are alike, and only recovery has buffers at them.
    fn in_lockstep(&self, wish: Wish, kind: Lockstep) -> Result<LinkShape, Problem> {
        let packet = self.spec.stream.max_packet_flits.unwrap_or(1);
        let depth = match kind {
            Lockstep::Recovery(_) => {
                check_depth(wish, packet, packet, "a whole packet, for recovery")? / packet * packet
            }
            _ => 1,
        };
        if depth > limits::BUFFER_DEPTH {
            let message = format!("a buffer of {depth} flits is beyond the limit of {}", limits::BUFFER_DEPTH);
            return Err(Problem::new("stream.max_packet_flits", Code::OutOfRange, message, "use shorter packets"));
        }
        Ok(LinkShape { depth, slots: depth, window: depth, is_gapless: true, ..self.wires(wish, false) })
    }

    /// The depth and the window of a shared buffer with `each` slots for each VC, as `shared_credits.v` has them.
    fn shared(&self, each: usize) -> (usize, usize) {
        let (depth, share) = (self.vcs * (each - 1) + 1, (each - 1).min(2));
        (depth, share * depth / (share + 1) + 1)
    }

    /// Endpoints have private buffers and plain wires, whatever the links have.
    fn local(&self, wish: Wish) -> Result<LinkShape, Problem> {
        let router = &self.spec.router;
        let stored = self.spec.stream.max_packet_flits.filter(|_| router.switching == Switching::StoreAndForward);
        let shape = self.wires(wish, false);
        let (packet, round_trip) = (stored.unwrap_or(1), shape.round_trip(router.pipeline));
        let depth = check_depth(wish, packet, round_trip + packet - 1, "a whole packet, to store it")?;
        if depth > limits::BUFFER_DEPTH {
            let message = format!("a buffer of {depth} flits is beyond the limit of {}", limits::BUFFER_DEPTH);
            return Err(depth_problem(wish, message, "use shorter packets".into()));
        }
        let depth = if router.buffers == Buffers::Shared { depth.max(round_trip) } else { depth };
        Ok(LinkShape { depth, slots: self.vcs * depth, window: depth, ..shape })
    }
}

fn check_depth(wish: Wish, least: usize, full_rate: usize, need: &str) -> Result<usize, Problem> {
    let depth = wish.depth.unwrap_or(full_rate.max(least));
    if depth >= least {
        return Ok(depth);
    }
    let fix = format!("set buffer_depth to {least} or more, or to \"auto\"");
    Err(depth_problem(wish, format!("a buffer of {depth} does not hold {need}"), fix))
}

fn depth_problem(wish: Wish, message: String, fix: String) -> Problem {
    match wish.depth_table {
        Some(index) => Problem::new("link.override.buffer_depth", Code::Conflict, message, fix).in_table(index),
        None => Problem::new("router.buffer_depth", Code::Conflict, message, fix),
    }
}

//! Plays the endpoints: sends each message of a job when it is ready, and keeps what comes out of the RTL.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::element::BARRIER;
use super::graph::{Message, Progress, Target, TaskId, Work};
use super::job::Job;
use super::packing::{pack, unpack};
use super::routes::{Routes, TAG_BITS};
use super::values::Memory;
use crate::error::Error;
use crate::sim::group_address;
use crate::sim::{Beat, Fabric};

/// Cycles after which an empty fabric is still, so that time can jump to the next task.
const SETTLING_CYCLES: u64 = 64;

#[derive(Clone, Debug)]
pub enum Failure {
    Deadlock(String),
    Corrupt(String),
}

#[derive(Debug)]
pub struct Run {
    pub cycles: u64,
    /// By task, the cycle in which it was done.
    pub done: Vec<u64>,
    pub link_flits: Vec<u64>,
    pub failure: Option<Failure>,
}

impl Run {
    pub fn error(&self) -> Option<Error> {
        self.failure.as_ref().map(|failure| match failure {
            Failure::Deadlock(what) => Error::design(format!("deadlock: {what}")),
            Failure::Corrupt(what) => Error::design(format!("corrupt data: {what}")),
        })
    }
}

/// Some flits of a task's message.
#[derive(Clone, Debug)]
struct Packet {
    task: TaskId,
    flits: Range<usize>,
    tag: u16,
}

/// The message at a sender's port.
struct Sending {
    /// What is left of the packet in hand.
    packet: Packet,
    tag_flits_left: usize,
    address: usize,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct Lane {
    queue: VecDeque<TaskId>,
    sending: Option<Sending>,
    next_tag: u16,
    /// The tag that is coming in, and how many of its flits have.
    tag: ([u8; TAG_BITS / 8], usize),
    receiving: Option<Packet>,
}

struct Driver<'a> {
    job: &'a Job<'a>,
    routes: &'a Routes<'a>,
    progress: Progress<'a>,
    memory: Memory<'a>,
    lanes: Vec<Lane>,
    /// By receiving lane and the address that it will show, the packets that are due there.
    expected: HashMap<(usize, usize), VecDeque<Packet>>,
    /// By task, the flits that have still to arrive. A delivery counts its being ready as one more.
    missing: Vec<usize>,
    is_ready: Vec<bool>,
    /// Sends and deliveries that are ready and not done.
    open: usize,
}

/// Runs the job to its end, and checks every result.
pub fn run(job: &Job, mut fabric: Fabric) -> Run {
    let mut driver = Driver::new(job);
    let failure =
        (driver.drive(&mut fabric).err()).or_else(|| job.verify(&mut driver.memory).err().map(Failure::Corrupt));
    let done = driver.progress.done;
    Run { cycles: done.iter().copied().max().unwrap_or(0), done, link_flits: fabric.link_flits(), failure }
}

impl<'a> Driver<'a> {
    fn new(job: &'a Job) -> Self {
        let (routes, tasks) = (job.routes, job.graph.tasks.len());
        let mut driver = Self {
            job,
            routes,
            progress: Progress::new(&job.graph),
            memory: Memory::new(&job.values, tasks),
            lanes: std::iter::repeat_with(Lane::default).take(routes.design.simulated_lane_count()).collect(),
            expected: HashMap::new(),
            missing: vec![0; tasks],
            is_ready: vec![false; tasks],
            open: 0,
        };
        for (task, work) in job.graph.tasks.iter().map(|task| &task.work).enumerate() {
            if let Work::Receive(delivery) = work {
                let flits = 0..routes.data_flits(delivery.bytes);
                driver.missing[task] = flits.end + 1;
                driver.memory.arrived[task] = vec![0; delivery.bytes];
                let address = group_address(delivery.group, delivery.code, delivery.sender);
                let due = driver.expected.entry((routes.group_lane(delivery.at), address)).or_default();
                due.push_back(Packet { task, flits, tag: 0 });
            }
        }
        driver
    }

    fn drive(&mut self, fabric: &mut Fabric) -> Result<(), Failure> {
        let (mut cycle, mut last_motion, patience) =
            (0, 0, self.routes.design.longest_silence() as u64 * fabric.slowness());
        let settling = SETTLING_CYCLES * fabric.slowness();
        loop {
            while let Some(task) = self.progress.next_transfer(cycle) {
                self.admit(task, cycle, fabric);
                last_motion = cycle;
            }
            // The last cycles would show a flit too many.
            if self.progress.is_finished() && cycle > last_motion + settling {
                return Ok(());
            }
            cycle += u64::from(fabric.clock(cycle));
            for (lane, _, beat) in fabric.shown() {
                last_motion = cycle;
                let id = lane % self.routes.design.analysis.topology.endpoint_ids;
                let placed =
                    |what| Failure::Corrupt(format!("at endpoint {id} in cycle {}, {what}", cycle.saturating_sub(1)));
                self.receive(lane, beat, cycle).map_err(placed)?;
            }
            for index in 0..fabric.taken().len() {
                last_motion = cycle;
                self.advance(fabric.taken()[index] as usize, cycle, fabric);
            }
            let is_still = cycle > last_motion + if self.open == 0 { settling } else { patience };
            match self.progress.next_event() {
                Some(next) if is_still => cycle = cycle.max(next),
                None if is_still && !self.progress.is_finished() => {
                    let open = self.open;
                    return Err(Failure::Deadlock(format!("{open} messages have not moved since cycle {last_motion}")));
                }
                _ => {}
            }
        }
    }

    fn message(&self, task: TaskId) -> Option<&'a Message> {
        if let Work::Send(message) = &self.job.graph.tasks[task].work { Some(message) } else { None }
    }

    fn admit(&mut self, task: TaskId, cycle: u64, fabric: &mut Fabric) {
        self.open += 1;
        self.is_ready[task] = true;
        let lane = match self.message(task) {
            Some(Message { from, to: Target::Endpoint(_), .. }) => *from,
            Some(Message { from, .. }) => self.routes.group_lane(*from),
            None => return self.count_down(task, cycle),
        };
        self.lanes[lane].queue.push_back(task);
        if self.lanes[lane].sending.is_none() {
            self.begin_message(lane);
            self.offer(lane, fabric);
        }
    }

    fn count_down(&mut self, task: TaskId, cycle: u64) {
        self.missing[task] -= 1;
        if self.missing[task] == 0 {
            self.open -= 1;
            self.progress.finish_at(task, cycle);
        }
    }

    fn begin_message(&mut self, lane: usize) {
        self.lanes[lane].sending = None;
        let Some(task) = self.lanes[lane].queue.pop_front() else { return };
        let Some(message) = self.message(task) else { return };
        let flits = self.routes.data_flits(message.bytes);
        self.missing[task] = flits;
        let bytes = self.memory.gather(&message.parts);
        self.lanes[lane].sending = Some(match message.to {
            Target::Endpoint(to) => {
                self.memory.arrived[task] = vec![0; message.bytes];
                self.begin_packet(lane, to, task, 0, bytes)
            }
            Target::Group { group, code, .. } => {
                let address = group_address(group, code, 0);
                Sending { packet: Packet { task, flits: 0..flits, tag: 0 }, tag_flits_left: 0, address, bytes }
            }
        });
    }

    fn begin_packet(&mut self, from: usize, to: usize, task: TaskId, first_flit: usize, bytes: Vec<u8>) -> Sending {
        let length = (self.routes.data_flits(bytes.len()) - first_flit).min(self.routes.packet_room());
        let packet = Packet { task, flits: first_flit..first_flit + length, tag: self.lanes[from].next_tag };
        self.lanes[from].next_tag = packet.tag.wrapping_add(1);
        self.expected.entry((to, from)).or_default().push_back(packet.clone());
        Sending { packet, tag_flits_left: self.routes.tag_flits(), address: to, bytes }
    }

    fn offer(&mut self, lane: usize, fabric: &mut Fabric) {
        let Some(Sending { packet, tag_flits_left, address, bytes }) = &self.lanes[lane].sending else {
            return fabric.offer_nothing(lane);
        };
        let words = fabric.offer(lane, *address, *tag_flits_left == 0 && packet.flits.len() == 1);
        match tag_flits_left {
            0 => pack(bytes, packet.flits.start, self.routes.data_width(), words),
            left => pack(&packet.tag.to_le_bytes(), self.routes.tag_flits() - left, self.routes.data_width(), words),
        }
    }

    /// Moves on from a beat that was taken.
    fn advance(&mut self, lane: usize, cycle: u64, fabric: &mut Fabric) {
        let Some(mut sending) = self.lanes[lane].sending.take() else { return };
        let task = sending.packet.task;
        if sending.tag_flits_left > 0 {
            sending.tag_flits_left -= 1;
        } else {
            sending.packet.flits.start += 1;
        }
        if self.routes.is_group_lane(lane) {
            self.count_down(task, cycle);
        }
        match sending.packet.flits.start {
            sent if sent == self.routes.data_flits(sending.bytes.len()) => self.begin_message(lane),
            sent if sending.packet.flits.is_empty() => {
                self.lanes[lane].sending = Some(self.begin_packet(lane, sending.address, task, sent, sending.bytes));
            }
            _ => self.lanes[lane].sending = Some(sending),
        }
        self.offer(lane, fabric);
    }

    fn receive(&mut self, lane: usize, beat: Beat, cycle: u64) -> Result<(), &'static str> {
        let (width, port) = (self.routes.data_width(), &mut self.lanes[lane]);
        let tag_flits = if self.routes.is_group_lane(lane) { 0 } else { self.routes.tag_flits() };
        if port.receiving.is_none() && port.tag.1 < tag_flits {
            unpack(beat.payload, port.tag.1, width, &mut port.tag.0);
            port.tag.1 += 1;
            return if beat.last { Err("a packet ended before its data") } else { Ok(()) };
        }
        let begun = port.receiving.take().or_else(|| {
            let (due, tag) =
                (self.expected.get_mut(&(lane, beat.id))?, u16::from_le_bytes(std::mem::take(&mut port.tag).0));
            due.remove(due.iter().position(|packet| tag_flits == 0 || packet.tag == tag)?)
        });
        let mut packet = begun.ok_or("a packet arrived that nobody sent")?;
        let task = packet.task;
        unpack(beat.payload, packet.flits.start, width, &mut self.memory.arrived[task]);
        packet.flits.start += 1;
        if beat.last != packet.flits.is_empty() {
            return Err("a packet has the wrong length");
        }
        port.receiving = (!beat.last).then_some(packet);
        if let Work::Receive(delivery) = self.job.graph.tasks[task].work
            && delivery.code == BARRIER
            && !self.has_everyone_offered(task)
        {
            return Err("a barrier opened before all had reached it");
        }
        self.count_down(task, cycle);
        Ok(())
    }

    /// Whether all the sends that a delivery waits for have become ready.
    fn has_everyone_offered(&self, task: TaskId) -> bool {
        let tasks = &self.job.graph.tasks;
        tasks[task].after.iter().flat_map(|&join| &tasks[join].after).all(|&send| self.is_ready[send])
    }
}

//! The compiled RTL, clocked through the C interface of templates/sim/fabric.cpp.
#![allow(unsafe_code, reason = "this file is the boundary to the loaded library")]

use std::ffi::{CString, c_char, c_int, c_void};
use std::path::Path;

use super::build::{Engine, build};
use super::domains::{Domains, Edges};
use super::layout::Layout;
use super::network::Wrapping;
use super::{Members, Shell};
use crate::design::{Design, System};
use crate::emit;
use crate::error::{Error, Result};

#[repr(C)]
struct Streams {
    offers: *const u32,
    ready: *const u8,
    taken: *mut u32,
    shown: *mut u32,
    taken_count: u32,
    shown_count: u32,
}

/// A loaded library, from which any number of threads can each make a fabric.
pub struct Model {
    create: unsafe extern "C" fn(*const u32, *const c_char) -> *mut c_void,
    step: unsafe extern "C" fn(*mut c_void, *const u8, *const u64, *mut Streams) -> c_int,
    flush_wave: unsafe extern "C" fn(*mut c_void) -> c_int,
    count_flits: unsafe extern "C" fn(*const c_void, *mut u64),
    probe: unsafe extern "C" fn(*mut c_void, *mut u32),
    destroy: unsafe extern "C" fn(*mut c_void),
    layout: Vec<u32>,
    domains: Domains,
    lanes: usize,
    links: usize,
    beat_words: usize,
    wait_words: usize,
}

impl Model {
    /// Builds the model of one of a system's networks, unless it is cached. `announce` is called before a build.
    pub fn new(
        system: &System,
        design: &Design,
        shell: &Shell,
        engine: Engine,
        traces: bool,
        announce: impl FnOnce(),
    ) -> Result<Self> {
        let domains = Domains::new(&system.plan.clocks, design, shell);
        let members = Members(system.built_for(design));
        let beat_words =
            1 + members.0.iter().map(|it| it.widths.payload).fold(shell.payload_bits, usize::max).div_ceil(32);
        let wrapping = Wrapping { members, shell, beat_words, has_domains: domains.count() > 1 };
        let (harnesses, own) =
            if engine == Engine::Tiled { wrapping.tiled() } else { (vec![wrapping.flat()], Vec::new()) };
        let rtl = emit::simulated(system, design, engine == Engine::Flat || !shell.parts.is_empty(), own);
        let path = build(&rtl, &harnesses, engine, beat_words, traces, announce)?;
        let shapes: Vec<_> = harnesses.iter().map(|harness| harness.shape).collect();
        let wiring = Layout { members, shell, domains: &domains };
        let (layout, links) =
            (if engine == Engine::Tiled { wiring.tiled(&shapes) } else { wiring.flat(&shapes[0]) }, wiring.links());
        let wait_words =
            members.routers().map(|(member, kind, _)| super::network::wait_words(member.design, kind)).sum();
        // SAFETY: nocgen built the library from fabric.cpp, which has these signatures.
        let load = || unsafe {
            // Never unloaded, since Verilator keeps thread-local state with destructors.
            let library = Box::leak(Box::new(libloading::Library::new(path.as_os_str())?));
            Ok::<_, libloading::Error>(Self {
                create: *library.get(b"noc_create")?,
                step: *library.get(b"noc_step")?,
                flush_wave: *library.get(b"noc_flush_wave")?,
                count_flits: *library.get(b"noc_count_flits")?,
                probe: *library.get(b"noc_probe")?,
                destroy: *library.get(b"noc_destroy")?,
                layout,
                domains,
                links,
                lanes: shell.lanes.len(),
                beat_words,
                wait_words,
            })
        };
        load().map_err(|cause| Error::tool(format!("cannot load {}: {cause:?}", path.display())))
    }

    /// The cycles of `clk` in one of the slowest clock, rounded up.
    pub fn slowness(&self) -> u64 {
        self.domains.slowness()
    }

    /// A fabric just out of reset. `wave` is given exactly when the model was built to trace.
    pub fn fabric(&self, wave: Option<&Path>) -> Result<Fabric<'_>> {
        let unopened = || Error::cannot_write(wave.unwrap_or(Path::new("")), "it cannot be opened");
        let path =
            CString::new(wave.map_or(&[][..], |path| path.as_os_str().as_encoded_bytes())).map_err(|_| unopened())?;
        // SAFETY: the layout was made for this library's shapes, and the path ends in a zero.
        let handle = unsafe { (self.create)(self.layout.as_ptr(), path.as_ptr()) };
        if handle.is_null() {
            return Err(unopened());
        }
        Ok(Fabric {
            model: self,
            handle,
            edges: self.domains.start(),
            offers: vec![0; self.lanes * self.beat_words],
            ready: vec![1; self.lanes],
            taken: vec![0; self.lanes],
            shown: vec![0; self.lanes * (1 + self.beat_words)],
            counts: (0, 0),
            beats: vec![[0; 2]; self.lanes],
            has_lost_wave: false,
        })
    }
}

/// A beat at a stream port. `id` is its `tdest` or `tid`.
#[derive(Clone, Copy, Debug)]
pub struct Beat<'a> {
    pub id: usize,
    pub last: bool,
    pub payload: &'a [u32],
}

/// What has passed so far.
#[derive(Clone, Debug)]
pub struct Counts {
    pub link_flits: Vec<u64>,
    /// By lane, into the fabric and out of it.
    pub lane_beats: Vec<[u64; 2]>,
}

pub struct Fabric<'a> {
    model: &'a Model,
    handle: *mut c_void,
    edges: Edges<'a>,
    offers: Vec<u32>,
    ready: Vec<u8>,
    taken: Vec<u32>,
    shown: Vec<u32>,
    counts: (usize, usize),
    /// By lane, the beats that it has sent and received.
    beats: Vec<[u64; 2]>,
    /// Whether a write of the waveform has failed, so that the run is not worth finishing.
    pub has_lost_wave: bool,
}

impl Fabric<'_> {
    /// Raises a sender's `tvalid`, and gives the payload's words to fill in.
    pub fn offer(&mut self, sender: usize, dest: usize, last: bool) -> &mut [u32] {
        let beat = &mut self.offers[sender * self.model.beat_words..][..self.model.beat_words];
        beat[0] = (dest as u32) << 2 | u32::from(last) << 1 | 1;
        &mut beat[1..]
    }

    pub fn offer_nothing(&mut self, sender: usize) {
        self.offers[sender * self.model.beat_words] = 0;
    }

    pub fn set_ready(&mut self, receiver: usize, ready: bool) {
        self.ready[receiver] = ready.into();
    }

    pub fn slowness(&self) -> u64 {
        self.model.slowness()
    }

    /// Goes to the next edge of any clock within this cycle of `clk`. Gives whether that ended the cycle.
    #[must_use]
    pub fn clock(&mut self, cycle: u64) -> bool {
        let times = self.edges.advance(cycle);
        let mut streams = Streams {
            offers: self.offers.as_ptr(),
            ready: self.ready.as_ptr(),
            taken: self.taken.as_mut_ptr(),
            shown: self.shown.as_mut_ptr(),
            taken_count: 0,
            shown_count: 0,
        };
        // SAFETY: each array has an entry for every lane or domain, and a lane adds at most one.
        self.has_lost_wave =
            unsafe { (self.model.step)(self.handle, self.edges.ticks.as_ptr(), times.as_ptr(), &mut streams) } != 0;
        self.counts = (streams.taken_count as usize, streams.shown_count as usize);
        self.taken[..self.counts.0].iter().for_each(|&lane| self.beats[lane as usize][0] += 1);
        for &lane in self.shown.iter().step_by(1 + self.model.beat_words).take(self.counts.1) {
            self.beats[lane as usize][1] += u64::from(self.ready[lane as usize]);
        }
        self.edges.ticks[0] != 0
    }

    /// Writes the rest of the waveform, if there is one.
    pub fn flush_wave(&mut self) -> Result<()> {
        // SAFETY: the handle came from `create`.
        match unsafe { (self.model.flush_wave)(self.handle) } {
            0 => Ok(()),
            code => Err(Error::tool(format!("cannot write the waveform: {}", std::io::Error::from_raw_os_error(code)))),
        }
    }

    /// The senders whose beats the last clock edge took.
    pub fn taken(&self) -> &[u32] {
        &self.taken[..self.counts.0]
    }

    /// Each receiver that showed a beat before the last edge, whether it was ready, and the beat.
    pub fn shown(&self) -> impl Iterator<Item = (usize, bool, Beat<'_>)> {
        self.shown.chunks_exact(1 + self.model.beat_words).take(self.counts.1).map(|record| {
            let beat = Beat { id: record[1] as usize >> 2, last: record[1] & 2 != 0, payload: &record[2..] };
            (record[0] as usize, self.ready[record[0] as usize] != 0, beat)
        })
    }

    /// By link, member after member, the flits that have crossed it.
    pub fn link_flits(&self) -> Vec<u64> {
        let mut flits = vec![0; 2 * self.model.links];
        // SAFETY: the layout names only the near and far ends of the design's links.
        unsafe { (self.model.count_flits)(self.handle, flits.as_mut_ptr()) };
        flits.truncate(self.model.links);
        flits
    }

    pub fn counts(&self) -> Counts {
        Counts { link_flits: self.link_flits(), lane_beats: self.beats.clone() }
    }

    /// Ends the run, and gives each router's probe, kind by kind.
    pub fn into_waits(self) -> Vec<u32> {
        let mut waits = vec![0; self.model.wait_words];
        // SAFETY: the length is the sum of the shapes' `wait_words` over all tiles.
        unsafe { (self.model.probe)(self.handle, waits.as_mut_ptr()) };
        waits
    }
}

impl Drop for Fabric<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle came from `create`, and is not used again.
        unsafe { (self.model.destroy)(self.handle) };
    }
}

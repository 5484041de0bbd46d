//! The RTL as Verilator compiles it, clocked through the C interface of templates/sim/fabric.cpp.
#![allow(unsafe_code, reason = "this file is the boundary to the loaded library")]

use std::ffi::{CString, c_char, c_int, c_void};
use std::path::Path;

use super::build::Sources;
use super::fabric::{Clocked, Driven, Seen};
use super::network::{Wrapping, wait_words};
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
pub struct Verilated {
    create: unsafe extern "C" fn(*const u32, *const c_char) -> *mut c_void,
    step: unsafe extern "C" fn(*mut c_void, *const u8, *const u64, *mut Streams) -> c_int,
    flush_wave: unsafe extern "C" fn(*mut c_void) -> c_int,
    count_flits: unsafe extern "C" fn(*const c_void, *mut u64),
    probe: unsafe extern "C" fn(*mut c_void, *mut u32),
    destroy: unsafe extern "C" fn(*mut c_void),
    layout: Vec<u32>,
    links: usize,
    wait_words: usize,
}

impl Verilated {
    /// Builds the library, unless it is cached. `announce` is called before a build.
    pub fn new(wrapping: &Wrapping, sources: Sources, announce: impl FnOnce()) -> Result<Self> {
        let (path, layout) = (sources.build(announce)?, sources.layout);
        let wait_words = wrapping.members.routers().map(|(member, kind, _)| wait_words(member.design, kind)).sum();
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
                links: wrapping.layout().links(),
                wait_words,
            })
        };
        load().map_err(|cause| Error::tool(format!("cannot load {}: {cause:?}", path.display())))
    }

    /// A fabric just out of reset. `wave` is given exactly when the library was built to trace.
    pub fn start(&self, wave: Option<&Path>) -> Result<Instance<'_>> {
        let unopened = || Error::cannot_write(wave.unwrap_or(Path::new("")), "it cannot be opened");
        let path =
            CString::new(wave.map_or(&[][..], |path| path.as_os_str().as_encoded_bytes())).map_err(|_| unopened())?;
        // SAFETY: the layout was made for this library's shapes, and the path ends in a zero.
        let handle = unsafe { (self.create)(self.layout.as_ptr(), path.as_ptr()) };
        if handle.is_null() { Err(unopened()) } else { Ok(Instance { library: self, handle }) }
    }
}

pub struct Instance<'a> {
    library: &'a Verilated,
    handle: *mut c_void,
}

impl Clocked for Instance<'_> {
    fn step(&mut self, ticks: &[u8], times: [u64; 2], driven: &Driven, Seen { taken, shown }: &mut Seen) -> bool {
        let (lanes, record) = (driven.ready.len(), 1 + driven.beat_words);
        for (list, most) in [(&mut *taken, lanes), (&mut *shown, lanes * record)] {
            list.clear();
            list.reserve(most);
        }
        let mut streams = Streams {
            offers: driven.offers.as_ptr(),
            ready: driven.ready.as_ptr(),
            taken: taken.as_mut_ptr(),
            shown: shown.as_mut_ptr(),
            taken_count: 0,
            shown_count: 0,
        };
        // SAFETY: each array has room for every lane or domain, a lane adds at most one entry, and those counted are whole.
        unsafe {
            let error = (self.library.step)(self.handle, ticks.as_ptr(), times.as_ptr(), &mut streams);
            taken.set_len(streams.taken_count as usize);
            shown.set_len(streams.shown_count as usize * record);
            error == 0
        }
    }

    fn flush_wave(&mut self) -> std::io::Result<()> {
        // SAFETY: the handle came from `create`.
        match unsafe { (self.library.flush_wave)(self.handle) } {
            0 => Ok(()),
            code => Err(std::io::Error::from_raw_os_error(code)),
        }
    }

    fn link_flits(&self) -> Vec<u64> {
        let mut flits = vec![0; 2 * self.library.links];
        // SAFETY: the layout names only the near and far ends of the design's links.
        unsafe { (self.library.count_flits)(self.handle, flits.as_mut_ptr()) };
        flits.truncate(self.library.links);
        flits
    }

    fn waits(&mut self) -> Vec<u32> {
        let mut waits = vec![0; self.library.wait_words];
        // SAFETY: the length is the sum of the shapes' `wait_words` over all tiles.
        unsafe { (self.library.probe)(self.handle, waits.as_mut_ptr()) };
        waits
    }
}

impl Drop for Instance<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle came from `create`, and is not used again.
        unsafe { (self.library.destroy)(self.handle) };
    }
}

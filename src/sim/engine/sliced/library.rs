//! Compiles a kernel for this processor, and loads it.
#![allow(unsafe_code, reason = "this file is the boundary to the loaded library")]

use std::path::Path;

use crate::error::{Error, Result};
use crate::tools::process::*;

const CXX_FLAGS: &str = "-std=c++17 -O1 -fPIC -shared -fvisibility=hidden -fno-stack-protector \
                         -fno-strict-aliasing -fno-exceptions -fno-asynchronous-unwind-tables -w -Wno-psabi -pipe";

/// The instructions that a kernel may use.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    flags: &'static str,
    /// The 64-bit words in a vector register.
    pub words: usize,
}

impl Instructions {
    const PLAIN: Self = Self { flags: "", words: 1 };

    pub fn found() -> Self {
        if std::env::var_os("NOCGEN_NO_VECTORS").is_some_and(|value| !value.is_empty()) {
            return Self::PLAIN;
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
            return match is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl") {
                true => Self { flags: "-mavx512f -mavx512vl -mbmi -mbmi2", words: 8 },
                false => Self { flags: "-mavx2 -mbmi -mbmi2", words: 4 },
            };
        }
        // Every x86-64 and AArch64 has registers of 128 bits.
        Self { words: if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) { 2 } else { 1 }, ..Self::PLAIN }
    }

    /// The compiler's arguments for slots of so many words.
    pub fn arguments(self, words: usize) -> String {
        format!("{CXX_FLAGS} {} -DWORDS={words}", self.flags)
    }
}

pub fn compile(source: &str, arguments: &str) -> Result<Vec<u8>> {
    let scratch = scratch_folder()?;
    write_file(&scratch.path().join("kernel.cpp"), source)?;
    CXX.run(scratch.path(), arguments.split_whitespace().chain(["kernel.cpp", "-o", "kernel.so"]))?;
    read_bytes(CXX, &scratch.path().join("kernel.so"))
}

/// Some of a word's bits, and where they come from: as in templates/sim/sliced.cpp.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Move {
    pub mask: u64,
    pub from: u32,
    pub stride: u16,
    pub turn: u16,
}

/// Each takes a block's slots.
#[derive(Debug)]
pub struct Library {
    pub reset: unsafe extern "C" fn(*mut u64),
    pub edge: unsafe extern "C" fn(*mut u64, *const u64, *const Move),
    pub show: unsafe extern "C" fn(*mut u64),
    pub probe: unsafe extern "C" fn(*mut u64),
    _loaded: libloading::Library,
}

impl Library {
    pub fn load(path: &Path) -> Result<Self> {
        // SAFETY: nocgen built the library from sliced.cpp, which has these signatures.
        let load = || unsafe {
            let loaded = libloading::Library::new(path.as_os_str())?;
            Ok::<_, libloading::Error>(Self {
                reset: *loaded.get(b"reset")?,
                edge: *loaded.get(b"edge")?,
                show: *loaded.get(b"show")?,
                probe: *loaded.get(b"probe")?,
                _loaded: loaded,
            })
        };
        load().map_err(|cause| Error::tool(format!("cannot load {}: {cause:?}", path.display())))
    }
}

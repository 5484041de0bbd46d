//! Compiles a design's RTL, with Verilator and g++, into a library that the simulator loads.

use std::path::{Path, PathBuf};

use askama::Template;
use rayon::prelude::*;

use super::Engine;
use super::harness::{Harness, Shape};
use super::network::{Stepped, Wrapping};
use crate::emit::library::sources;
use crate::emit::{FileSet, render};
use crate::error::Result;
use crate::output::write_scratch;
use crate::tools::cache::{cached, is_cached};
use crate::tools::process::*;

const VERILATOR_FLAGS: &str = "--cc --x-assign fast --x-initial fast --noassert -Wno-fatal -Wno-lint -Wno-style";
const TILED_VERILATOR_FLAGS: &str = "-O3 --flatten --output-split 0 hints.vlt";
const FLAT_VERILATOR_FLAGS: &str = "--output-split 50000";
const CXX_FLAGS: &str = "-std=c++17 -fPIC -fvisibility=hidden -fno-stack-protector -faligned-new -w -pthread \
                         -DVL_TIME_CONTEXT -DVM_COVERAGE=0 -DVM_SC=0 -DVM_TRACE_FST=0";
const SOURCES: &[(&str, &str)] = sources![
    "templates/sim", "":
    "hints.vlt", "fabric.h", "fabric.cpp", "instances.h", "crossing_group.h", "part_group.h", "tile_group.h"
];

#[derive(Template)]
#[template(path = "sim/kind.cpp")]
struct KindSource<'a> {
    class: &'a str,
    shape: Shape,
    sources: &'a [String],
    /// Verilator's variable for the clock's previous level, where this version has a known one.
    last_clock: Option<String>,
    /// Whether this version has an evaluation function that skips its bookkeeping.
    has_eval: bool,
}

#[derive(Template)]
#[template(path = "sim/groups.h")]
struct GroupList<'a> {
    classes: &'a [String],
}

/// All that goes into a library.
pub struct Sources {
    /// What the library is given to make a fabric.
    pub layout: Vec<u32>,
    files: FileSet,
    harnesses: Vec<Harness>,
    classes: Vec<String>,
    build: Build,
}

impl Sources {
    pub fn new(wrapping: &Wrapping, engine: Engine, traces: bool) -> Result<Self> {
        let (modules, rtl) = if engine == Engine::Flat { wrapping.flat() } else { wrapping.tiled() };
        Self::of_modules(wrapping, &modules, &rtl, engine, traces)
    }

    /// For a caller that has the engine's modules and their RTL already.
    pub fn of_modules(
        wrapping: &Wrapping,
        modules: &[Stepped],
        rtl: &FileSet,
        engine: Engine,
        traces: bool,
    ) -> Result<Self> {
        let (verilator, compiler) = rayon::join(|| VERILATOR.version(), || CXX.version());
        let tools = format!("{}\n{}\n{}", verilator?, compiler?, std::env::consts::ARCH);
        let harnesses: Vec<_> = modules.iter().map(|module| Harness::new(module, wrapping.beat_words)).collect();
        let mut files = FileSet::default();
        rtl.rtl_files().chain(SOURCES.iter().copied()).for_each(|(path, text)| files.add(path, text));
        let classes: Vec<_> = (0..harnesses.len()).map(|kind| format!("Vkind{kind}")).collect();
        files.add("groups.h", render(&GroupList { classes: &classes }));
        harnesses.iter().zip(&classes).for_each(|(harness, class)| files.add(format!("{class}.sv"), &harness.text));

        let shapes: Vec<_> = harnesses.iter().map(|harness| harness.shape).collect();
        let layout =
            if engine == Engine::Flat { wrapping.layout().flat(&shapes[0]) } else { wrapping.layout().tiled(&shapes) };
        let defines = format!("{CXX_FLAGS} -DVM_TRACE={0} -DVM_TRACE_VCD={0}", u8::from(traces));
        let build = Build { engine, traces, defines, beat_words: wrapping.beat_words, tools };
        Ok(Self { layout, files, harnesses, classes, build })
    }

    /// Adds an interface before the fabric's: `front.cpp`, what it includes, and the linker's options in `link.args`.
    pub fn add_front(&mut self, front: &FileSet) {
        front.iter().for_each(|(path, text)| self.files.add(format!("front/{path}"), text));
    }

    pub fn engine(&self) -> Engine {
        self.build.engine
    }

    pub fn is_built(&self) -> bool {
        is_cached(&self.recipe(), "so")
    }

    fn recipe(&self) -> String {
        let shapes: Vec<_> = self.harnesses.iter().map(|harness| harness.shape).collect();
        // This file's own text stands for the flags and the steps.
        let steps = concat!(include_str!("build.rs"), include_str!("../../../templates/sim/kind.cpp"));
        format!("{:?}{shapes:?}{steps}{}", self.build, self.files.iter().flat_map(<[_; 2]>::from).collect::<String>())
    }

    /// Gives the library's path. `announce` is called before a build, and not when the cache has the model.
    pub fn build(&self, announce: impl FnOnce()) -> Result<PathBuf> {
        cached(&self.recipe(), "so", || {
            announce();
            self.build.run(&self.files, &self.harnesses, &self.classes)
        })
    }
}

/// C++ that includes what Verilator made of one kind.
struct Verilated {
    hot: String,
    cold: String,
    apart: Vec<String>,
}

#[derive(Debug)]
struct Build {
    engine: Engine,
    traces: bool,
    defines: String,
    beat_words: usize,
    tools: String,
}

impl Build {
    fn run(&self, files: &FileSet, harnesses: &[Harness], classes: &[String]) -> Result<Vec<u8>> {
        let scratch = scratch_folder()?;
        let folder = scratch.path();
        write_scratch(folder, files)?;
        let include = Path::new(VERILATOR.run(folder, ["--getenv", "VERILATOR_ROOT"])?.trim()).join("include");
        let runtime = self.runtime(folder, &include)?;
        let kinds = (harnesses.par_iter().zip(classes).with_max_len(1))
            .map(|(harness, class)| self.verilate(folder, files, harness, class))
            .collect::<Result<Vec<_>>>()?;
        let units = self.units(&kinds).into_iter().chain([("#include \"fabric.cpp\"\n".to_owned(), "-O1")]);
        let front = files.text("front/front.cpp");
        let units = units.chain(front.map(|_| ("#include \"front/front.cpp\"\n".to_owned(), "-O1")));
        let compile = |(index, (text, optimisation)): (usize, (String, _))| {
            let name = format!("unit{index}.cc");
            write_file(&folder.join(&name), text)?;
            self.compile(folder, &include, &name, optimisation)
        };
        let units: Vec<_> = units.collect();
        let objects = units.into_par_iter().enumerate().with_max_len(1).map(compile).collect::<Result<Vec<_>>>()?;
        let link = ["-shared", "-pthread", "-o", "model.so"].into_iter().chain(front.map(|_| "@front/link.args"));
        CXX.run(folder, link.map(PathBuf::from).chain(objects).chain([runtime]))?;
        read_bytes(CXX, &folder.join("model.so"))
    }

    /// Verilator's run-time library, which all designs share.
    fn runtime(&self, folder: &Path, include: &Path) -> Result<PathBuf> {
        cached(&format!("runtime {} {}", self.tools, self.defines), "o", || {
            let parts = ["verilated.cpp", "verilated_threads.cpp"]
                .into_iter()
                .chain(self.traces.then_some("verilated_vcd_c.cpp"));
            write_file(
                &folder.join("runtime.cpp"),
                parts.map(|part| format!("#include \"{part}\"\n")).collect::<String>(),
            )?;
            read_bytes(CXX, &self.compile(folder, include, "runtime.cpp", "-O1")?)
        })
    }

    fn verilate(&self, folder: &Path, files: &FileSet, harness: &Harness, class: &str) -> Result<Verilated> {
        let is_tiled = self.engine == Engine::Tiled;
        let flags = format!(
            "{VERILATOR_FLAGS} {} {} --prefix {class} --Mdir {class} --top-module {} {class}.sv",
            if is_tiled { TILED_VERILATOR_FLAGS } else { FLAT_VERILATOR_FLAGS },
            if self.traces { "--trace" } else { "" },
            harness.module
        );
        VERILATOR.run(folder, flags.split_whitespace().chain(files.rtl_paths()))?;

        let listing = std::fs::read_dir(folder.join(class)).map_err(|cause| VERILATOR.failure(&cause.to_string()))?;
        let mut sources: Vec<_> =
            listing.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        sources.retain(|name| name.ends_with(".cpp"));
        sources.sort();
        // Start-up code needs no optimisation. A whole fabric is compiled in pieces, to use every core.
        let (hot, rest): (Vec<_>, Vec<_>) = sources.into_iter().partition(|name| !name.contains("Slow"));
        let (inlined, apart) = if is_tiled { (hot, vec![]) } else { (vec![format!("{class}.cpp")], hot) };
        let read = |name: String| read_result(VERILATOR, &folder.join(class).join(name));
        let has_eval = read(format!("{class}.cpp"))?.contains(&format!("{class}___024root___eval(")) && !self.traces;
        let last_clock = last_clock_variable(&read(format!("{class}___024root.h"))?).filter(|_| !self.traces);
        let source = KindSource { class, shape: harness.shape, sources: &inlined, last_clock, has_eval };

        let apart: Vec<_> = apart.into_iter().filter(|name| !inlined.contains(name)).collect();
        let including = |name: &String| format!("#include \"{class}/{name}\"\n");
        Ok(Verilated {
            hot: render(&source),
            cold: rest.iter().map(including).collect(),
            apart: apart.iter().map(including).collect(),
        })
    }

    /// The text of each unit to compile, and its optimisation. Reading Verilator's headers takes longer than a small
    /// kind does, so kinds share units. Those that trace cannot, because their private names clash.
    fn units(&self, kinds: &[Verilated]) -> Vec<(String, &'static str)> {
        let dealt = |texts: Vec<&str>, units: usize| {
            let units = if self.traces { texts.len() } else { units.min(texts.len()) };
            // Newer Verilators refuse a second kind's header, in case it is precompiled. None is.
            let joined = |unit| Vec::from_iter(texts.iter().skip(unit).step_by(units).copied());
            (0..units).map(|unit| joined(unit).join("\n#undef VL_PCH_INCLUDED\n")).collect::<Vec<String>>()
        };
        let hot = dealt(kinds.iter().map(|kind| &*kind.hot).collect(), cores());
        let cold = dealt(kinds.iter().map(|kind| &*kind.cold).collect(), cores().div_ceil(2));
        let apart = dealt(kinds.iter().flat_map(|kind| &kind.apart).map(String::as_str).collect(), 2 * cores());
        let optimisation = if self.engine == Engine::Tiled { "-O2" } else { "-O0" };
        let plain = cold.into_iter().chain(apart).map(|text| (text, "-O0"));
        hot.into_iter().map(|text| (text, optimisation)).chain(plain).collect()
    }

    fn compile(&self, folder: &Path, include: &Path, source: &str, optimisation: &str) -> Result<PathBuf> {
        let flags =
            format!("{} {optimisation} -DNOC_BEAT_WORDS={} -c {source} -o {source}.o", self.defines, self.beat_words);
        let includes = ["-I".into(), include.to_owned(), "-I".into(), include.join("vltstd")];
        CXX.run(folder, flags.split_whitespace().map(PathBuf::from).chain(includes))?;
        Ok(folder.join(format!("{source}.o")))
    }
}

fn last_clock_variable(header: &str) -> Option<String> {
    let mut names = header.split([' ', ';']).filter(|word| word.starts_with("__Vtrig") && word.contains("clk_i"));
    names.next().filter(|_| names.next().is_none()).map(String::from)
}

//! Files that help to use a design in a larger one.

use askama::Template;

use super::verilog::{Connections, range};
use super::{FileSet, banner, render};
use crate::design::{Direction, Signal, System};

#[derive(Template)]
#[template(path = "integration/instance.v")]
struct Instance<'a> {
    banner: String,
    name: &'a str,
    top: &'a str,
    wires: Vec<String>,
    connections: Connections,
}

#[derive(Template)]
#[template(path = "integration/core.txt")]
struct Core<'a> {
    banner: String,
    name: &'a str,
    title: String,
    outermost: &'a str,
    rtl: Vec<&'a str>,
    bench: Vec<&'a str>,
}

#[derive(Template)]
#[template(path = "integration/rust_hdl.txt")]
struct RustHdl<'a> {
    banner: String,
    top: &'a str,
    type_name: String,
    fields: Vec<(&'a str, String)>,
    outputs: Vec<&'a str>,
    connections: Connections,
}

pub fn add(files: &mut FileSet, system: &System) {
    let (name, outermost) = (system.name(), system.interface().tops(system).linted);
    let [ports, outer_ports] = [name, &outermost].map(|top| ports_of(files, top));
    for (top, ports) in [(name, &ports), (&outermost, &outer_ports)] {
        files.add(format!("integration/{top}_instance.vh"), instance(system, top, ports));
    }
    files.add(format!("{name}.core"), core(files, system, &outermost));
    if system.config.spec.rust_hdl {
        files.add(format!("integration/{name}.rs"), rust_hdl(system, &ports));
    }
    system.interface().add_aids(files, system, &outer_ports);
}

/// Read from the module as it was printed, so that no feature's ports can be missed here.
pub fn ports_of(files: &FileSet, module: &str) -> Vec<Signal> {
    ports_in(files.text(&format!("rtl/{module}.v")).unwrap_or_default())
}

pub fn ports_in(text: &str) -> Vec<Signal> {
    let port = |line: &str| {
        let words: Vec<_> = line.split("//").next()?.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let direction = match *words.first()? {
            "input" => Direction::In,
            "output" => Direction::Out,
            _ => return None,
        };
        let highest = words.iter().find_map(|word| word.strip_prefix('[')?.strip_suffix(":0]")?.parse::<usize>().ok());
        Some(Signal { name: (*words.last()?).to_owned(), width: highest.unwrap_or(0) + 1, direction })
    };
    text.lines().take_while(|line| *line != ");").filter_map(port).collect()
}

fn passed(ports: &[Signal]) -> Connections {
    let mut connections = Connections::default();
    connections.pass(ports.iter().cloned());
    connections
}

fn instance(system: &System, top: &str, ports: &[Signal]) -> String {
    let wire = |port: &Signal| {
        let range = if port.width > 1 { range(port.width) } else { String::new() };
        let side = if port.direction == Direction::In { "to" } else { "from" };
        format!("wire {range:9} {};  // {side} the fabric", port.name)
    };
    let (banner, wires) = (banner(system.network(), "//"), ports.iter().map(wire).collect());
    render(&Instance { banner, name: system.name(), top, wires, connections: passed(ports) })
}

fn core(files: &FileSet, system: &System, outermost: &str) -> String {
    let is_bench =
        |path: &&str| path.strip_prefix("tb/").is_some_and(|name| name.ends_with(".v") && !name.contains('/'));
    render(&Core {
        banner: banner(system.network(), "#"),
        name: system.name(),
        title: system.network().analysis.topology.title(),
        outermost,
        rtl: files.rtl_paths().collect(),
        bench: files.iter().map(|file| file.0).filter(is_bench).collect(),
    })
}

fn rust_hdl(system: &System, ports: &[Signal]) -> String {
    let kind = |port: &Signal| {
        let direction = if port.direction == Direction::In { "In" } else { "Out" };
        match port.width {
            _ if port.name == "clk" || port.name.starts_with("clk_") => "Signal<In, Clock>".to_owned(),
            1 => format!("Signal<{direction}, Bit>"),
            width => format!("Signal<{direction}, Bits<{width}>>"),
        }
    };
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let words: String = system.name().split('_').filter(|word| !word.is_empty()).map(capitalised).collect();
    render(&RustHdl {
        banner: banner(system.network(), "//"),
        top: system.name(),
        // The suffix keeps it from being a keyword, or a name of RustHDL's.
        type_name: format!("{}Fabric", words.trim_start_matches(|c: char| c.is_ascii_digit())),
        fields: ports.iter().map(|port| (&*port.name, kind(port))).collect(),
        outputs: ports.iter().filter(|port| port.direction == Direction::Out).map(|port| &*port.name).collect(),
        connections: passed(ports),
    })
}

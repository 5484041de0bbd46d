//! The levels of logic in an xc7 netlist: the most LUTs on any path.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;

/// By bit, whether a LUT drives it, and the bits that it depends on.
type Drivers = HashMap<u64, (bool, Vec<u64>)>;

/// A read of LUT RAM counts as a LUT. Carry chains and the multiplexers between LUTs do not.
pub fn levels(netlist: &Path) -> usize {
    let yosys = Command::new("yosys").args(["-q", "-f", "verilog", "-p", "write_json"]).arg(netlist).output();
    let design: Json = serde_json::from_slice(&yosys.expect("Yosys runs").stdout).expect("it prints JSON");
    let top = design["modules"].as_object().and_then(|modules| modules.values().next()).expect("one module");
    let mut drivers = Drivers::new();
    top["cells"].as_object().expect("it has cells").values().for_each(|cell| add(&mut drivers, cell));
    let mut known = HashMap::new();
    drivers.keys().map(|&bit| depth(&drivers, &mut known, bit)).max().unwrap_or(0)
}

fn add(drivers: &mut Drivers, cell: &Json) {
    let ports = cell["connections"].as_object().expect("it has ports");
    // The lowest bits of the ports whose names start so. A constant has no number.
    let bits = |prefixes: &[&str], count: usize| -> Vec<u64> {
        let named = ports.iter().filter(|port| prefixes.iter().any(|prefix| port.0.starts_with(prefix)));
        named.flat_map(|port| port.1.as_array().into_iter().flatten().take(count)).filter_map(Json::as_u64).collect()
    };
    let all = |prefixes: &[&str]| bits(prefixes, usize::MAX);
    let mut drive = |outputs: Vec<u64>, is_lut: bool, inputs: Vec<u64>| {
        for bit in outputs {
            drivers.entry(bit).or_insert((is_lut, inputs.clone()));
        }
    };
    match cell["type"].as_str().expect("it has a type") {
        kind if kind.starts_with("LUT") || kind == "INV" => drive(all(&["O"]), true, all(&["I"])),
        "MUXF7" | "MUXF8" => drive(all(&["O"]), false, all(&["I", "S"])),
        "CARRY4" => (1..=4).for_each(|n| drive(bits(&["O", "CO"], n), false, bits(&["S", "DI", "CI", "CYINIT"], n))),
        "RAM32M" | "RAM64M" => {
            "ABCD".chars().for_each(|port| drive(all(&[&format!("DO{port}")]), true, all(&[&format!("ADDR{port}")])));
        }
        kind if kind.starts_with("RAM") && kind.contains("X1") => {
            drive(all(&["SPO", "O"]), true, all(&["A"]));
            drive(all(&["DPO"]), true, all(&["DPRA"]));
        }
        _ => {}
    }
}

fn depth(drivers: &Drivers, known: &mut HashMap<u64, usize>, bit: u64) -> usize {
    let Some((is_lut, inputs)) = drivers.get(&bit) else { return 0 };
    if !known.contains_key(&bit) {
        let deepest = inputs.iter().map(|&input| depth(drivers, known, input)).max().unwrap_or(0);
        known.insert(bit, deepest + usize::from(*is_lut));
    }
    known[&bit]
}

//! The model against OpenSTA, and against sums worked out by hand.

use std::path::PathBuf;

use super::Power;
use super::circuit::{Circuit, Gate, Signal};
use super::library::Library;
use super::watch::observe;
use crate::design::System;
use crate::emit;
use crate::error::Result;
use crate::sim::{Method, Simulation, Verdict, Workload};
use crate::test_support::config;
use crate::tools::mapping::{Instance, Netlist, Subject, map};
use crate::tools::process::{OPENSTA, scratch_folder, write_file};
use crate::tools::{Liberty, Selection};
use crate::traffic::{Lengths, Pattern, Synthetic};

const OSU: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
const HERTZ: f64 = 250e6;

fn liberty(path: PathBuf) -> Liberty {
    Liberty { path, driving_cell: None, dont_use: Vec::new() }
}

fn selection(text: &str) -> Selection {
    let folder = scratch_folder().unwrap();
    let path = folder.path().join("cells.lib");
    write_file(&path, text).unwrap();
    liberty(path).select().unwrap()
}

fn circuit(netlist: &Netlist, selection: &Selection) -> Result<Circuit> {
    Circuit::new(netlist, &Library::read(selection, &liberty("cells.lib".into()))?)
}

fn small_mesh() -> System {
    let config = config("size = [2, 2]\n[router]\nvcs = 1\nbuffer_depth = 2\n[link]\ndata_width = 16");
    System::of(&config, false).unwrap()
}

fn tile(selection: &Selection) -> Netlist {
    let system = small_mesh();
    let top = &emit::tile_name(system.network(), &system.network().kinds[0]);
    map(
        &Subject {
            rtl: &emit::simulated(&system, system.network(), false, Vec::new()),
            top,
            parameters: Vec::new(),
            has_parts: true,
        },
        selection,
        || (),
    )
    .unwrap()
}

/// Nets are named by their numbers. The constants are inputs, so that OpenSTA gives them the same activity.
fn verilog(netlist: &Netlist) -> String {
    let inputs: Vec<_> = input_nets(netlist).map(|net| format!("n{net}")).collect();
    let instance = |(index, cell): (usize, &Instance)| {
        let pins: Vec<_> = cell.pins.iter().map(|(pin, net)| format!(".{pin}(n{net})")).collect();
        format!("{} u{index} ({});\n", cell.kind, pins.join(", "))
    };
    let (inputs, instances) = (inputs.join(", "), netlist.cells.iter().enumerate().map(instance).collect::<String>());
    format!("module tile ({inputs});\ninput {inputs};\n{instances}endmodule\n")
}

fn input_nets(netlist: &Netlist) -> impl Iterator<Item = usize> {
    netlist.ports.iter().filter(|port| port.is_input).flat_map(|port| port.nets.clone()).chain([0, 1])
}

fn clock_net(netlist: &Netlist) -> usize {
    netlist.ports.iter().find(|port| port.name == "clk_i").unwrap().nets[0]
}

/// Internal, switching and leakage power, when every net but the clock toggles so often a cycle.
fn by_opensta(netlist: &Netlist, activity: f64) -> [f64; 3] {
    let (folder, clock, period) = (scratch_folder().unwrap(), clock_net(netlist), 1e9 / HERTZ);
    let script = format!(
        "read_liberty {OSU}\nread_verilog tile.v\nlink_design tile\ncreate_clock -name clock -period {period} n{clock}\n\
         foreach port [all_inputs] {{ if {{[get_full_name $port] ne \"n{clock}\"}} {{ set_input_delay 0 -clock clock $port }} }}\n\
         set_power_activity -global -activity {activity} -duty 0.5\nreport_power -digits 5\n"
    );
    write_file(&folder.path().join("tile.v"), verilog(netlist)).unwrap();
    write_file(&folder.path().join("power.tcl"), script).unwrap();
    let report = OPENSTA.run(folder.path(), ["-no_init", "-no_splash", "-exit", "power.tcl"]).unwrap();
    let totals = report.lines().find_map(|line| line.strip_prefix("Total")).unwrap_or_else(|| panic!("{report}"));
    let totals: Vec<f64> = totals.split_whitespace().take(3).map(|total| total.parse().unwrap()).collect();
    // Before 2.1 it charged each toggle with both a rise and a fall. Debian's is 2.0.17.
    let counts_twice = OPENSTA.version().unwrap().starts_with("2.0.");
    [if counts_twice { totals[0] / 2.0 } else { totals[0] }, totals[1], totals[2]]
}

/// The same three. OpenSTA leaves out the charge of the nets that come from outside, such as the clock.
fn by_model(netlist: &Netlist, selection: &Selection, activity: f64) -> [f64; 3] {
    let circuit = circuit(netlist, selection).unwrap();
    let mut signals = vec![Signal { toggles_a_second: activity * HERTZ, share_high: 0.5 }; circuit.nets];
    signals[clock_net(netlist)] = Signal::clock(HERTZ);
    let (power, loads) = (circuit.power(&signals).into_iter().sum::<Power>(), circuit.loads());
    let charge = |net: usize| circuit.charge_energy * loads[net] * signals[net].toggles_a_second;
    let of_clock = charge(clock_net(netlist));
    let of_inputs = input_nets(netlist).map(charge).sum::<f64>() - of_clock;
    [power.internal + power.clock - of_clock, power.nets - of_inputs, power.leakage]
}

fn agree(ours: [f64; 3], theirs: [f64; 3]) -> bool {
    ours.into_iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() <= 0.1 * theirs)
}

#[test]
fn under_a_uniform_activity_each_kind_of_power_is_within_a_tenth_of_opensta_s() {
    let osu = std::fs::read_to_string(OSU).expect("qflow-tech-osu018 is installed");
    let netlist = tile(&selection(&osu));
    for activity in [0.0, 0.1, 0.3] {
        let (ours, theirs) = (by_model(&netlist, &selection(&osu), activity), by_opensta(&netlist, activity));
        println!("at {activity}: {ours:?} W, and by OpenSTA {theirs:?}");
        assert!(agree(ours, theirs));
    }
    let theirs = by_opensta(&netlist, 0.1);
    for (right, wrong) in [("voltage : 1.8", "voltage : 1.65"), ("\"1nW\"", "\"1pW\""), ("fall_power", "left_out")] {
        assert!(!agree(by_model(&netlist, &selection(&osu.replace(right, wrong)), 0.1), theirs), "{wrong}");
    }
}

#[test]
fn a_gated_register_changes_no_more_often_than_its_gate_opens() {
    let (system, source) = (small_mesh(), liberty(OSU.into()));
    let demand = system.agent().demand(&system.network().analysis, Pattern::Uniform, None, 1).unwrap();
    let workload = Workload::Synthetic(Synthetic::new(demand, Lengths::only(4), None));
    let prediction = workload.predict(&system, system.network(), 1.0).unwrap();
    let method = Method { warmup: 100, cycles: 2000, seed: 1, sink_ready: 1.0 };
    let run = |simulation: &Simulation| {
        simulation.run(&workload, &prediction, 0.1, method).map(|it| (it.verdict, it.activity))
    };
    let selection = source.select().unwrap();
    let library = Library::read(&selection, &source).unwrap();
    let (verdict, observation) = observe(&system, &library, HERTZ, &|_| (), run).unwrap();
    assert_eq!(verdict, Verdict::Ok);

    let [busy, idle] = observation.signals(0, 0);
    let gated: Vec<_> = observation.modules[0].circuit.registers().filter(|gate| gate.is_gated()).collect();
    let fits = |gate: &&Gate, enables: &[Signal]| {
        busy[gate.nets[gate.cell.inputs()]].toggles_a_second / HERTZ <= gate.share_clocked(enables) + 1e-3
    };
    assert!(gated.len() > 100 && gated.iter().all(|gate| fits(gate, &busy) && gate.share_clocked(&busy) < 0.2));
    assert!(!gated.iter().all(|gate| fits(gate, &idle)), "the idle run's gates would not do for the busy one");
}

/// In fF, and so in fJ, with a supply of 2 V.
const SMALL: &str = r#"library (small) {
    capacitive_load_unit (1, ff); leakage_power_unit : "10nW"; voltage_unit : "1V"; nom_voltage : 2;
    lu_table_template (by_load) { variable_1 : total_output_net_capacitance; index_1 ("0, 10"); }
    power_lut_template (by_both) {
        variable_1 : input_transition_time; variable_2 : total_output_net_capacitance; index_1 ("0, 1"); index_2 ("0, 1");
    }
    cell (buffer) {
        pin (A) { direction : input; capacitance : 1; }
        pin (Y) { direction : output; function : "A";
            timing () { related_pin : "A"; rise_transition (by_load) { values ("0, 1"); } } }
    }
    cell (nand) {
        cell_leakage_power : 1;
        leakage_power () { when : "!Y"; value : 9; }
        pin (A, B) { direction : input; capacitance : 5; }
        pin (Y) { direction : output; function : "(A B)'";
            internal_power () { related_pin : "A"; power (by_both) { index_2 ("0, 4"); values ("0, 4", "20, 24"); } }
            internal_power () { related_pin : "B"; rise_power (scalar) { values ("60"); } } }
    }
    cell (register) {
        ff (S, SN) { clocked_on : "C"; next_state : "D"; }
        pin (C) { direction : input; capacitance : 1;
            internal_power () { when : "D & Q"; power (scalar) { values ("7"); } }
            internal_power () { power (scalar) { values ("3"); } } }
        pin (D) { direction : input; capacitance : 2; }
        pin (Q) { direction : output; function : "S"; }
    }
}"#;

/// Net 2 is the clock. A buffer drives one input of a NAND gate, which feeds four registers that net 4 enables.
fn small_power(library: &str) -> Result<Power> {
    let cell = |kind: &str, pins: &[(&str, usize)], enables| Instance {
        kind: kind.to_owned(),
        part: 0,
        pins: pins.iter().map(|&(pin, net)| (pin.to_owned(), net)).collect(),
        enables,
    };
    let mut cells =
        vec![cell("buffer", &[("A", 3), ("Y", 5)], vec![]), cell("nand", &[("A", 5), ("B", 4), ("Y", 6)], vec![])];
    cells.extend((0..4).map(|_| cell("register", &[("C", 2), ("D", 6)], vec![(4, false)])));
    let circuit = circuit(&Netlist { ports: Vec::new(), cells, nets: 7 }, &selection(library))?;
    let mut signals = vec![Signal::default(); circuit.nets];
    let busy = [(2.0, 0.5), (0.2, 0.5), (0.1, 0.8), (0.2, 0.5), (0.3, 0.6)];
    for (net, (toggles, share_high)) in (2..).zip(busy) {
        signals[net] = Signal { toggles_a_second: toggles * 1e9, share_high };
    }
    Ok(circuit.power(&signals)[0])
}

#[test]
fn a_small_circuit_draws_what_its_library_says_in_any_units() {
    // At 1 GHz, a femtojoule a cycle is a microwatt. A toggle of 1 fF takes 2 fJ.
    let clock = 4.0 * 2.0 * (2.0 + 0.6 * 7.0 + 0.4 * 3.0);
    // Input A takes 0.5 to change, and the output's load is 8. Input B has energy for a rise only.
    let (by_a, by_b) = (0.2 * 0.8, 0.1 * 0.5);
    let expected = [
        0.01 * (0.4 * 9.0 + 0.6 * 1.0),
        clock,
        clock * (0.2 + 0.25),
        0.3 * (by_a * 18.0 + by_b * 30.0) / (by_a + by_b),
        2.0 * (0.2 * 1.0 + 0.2 * 5.0 + 0.1 * 5.0 + 0.3 * 8.0),
    ];
    let in_millivolts = SMALL.replace("\"1V\"", "\"1mV\"").replace("nom_voltage : 2", "nom_voltage : 2000");
    for (library, scales) in [
        (SMALL.to_owned(), [1.0, 1.0]),
        (SMALL.replace("(1, ff)", "(0.001, \"pF\")").replace("10nW", "0.01uW"), [1.0, 1.0]),
        (SMALL.replace("(1, ff)", "(1, pf)").replace("10nW", "10pW"), [1e-3, 1e3]),
    ] {
        let Power { leakage, clock, gated_clock, internal, nets } = small_power(&library).unwrap();
        for (index, found) in [leakage, clock, gated_clock, internal, nets].into_iter().enumerate() {
            let ratio = 1e6 * found / scales[index.min(1)] / expected[index];
            assert!((ratio - 1.0).abs() < 1e-6, "figure {index} is {ratio} times what it should be");
        }
    }
    // The tables' unit is that of capacitance times the square of that of voltage.
    let Power { internal, nets, .. } = small_power(&in_millivolts).unwrap();
    assert!((1e12 * internal / expected[3] - 1.0).abs() < 1e-6 && (1e6 * nets / expected[4] - 1.0).abs() < 1e-6);
}

#[test]
fn a_library_that_cannot_give_power_is_refused_with_the_cause() {
    for (right, wrong, words) in [
        ("internal_power", "other", "has no `internal_power` tables"),
        ("capacitive_load_unit (1, ff);", "", "gives no `capacitive_load_unit`"),
        ("10nW", "10nA", "\"10nA\" is no `leakage_power_unit`"),
        ("nom_voltage : 2", "nom_voltage : 0", "no supply voltage"),
        ("\"20, 24\"", "\"20\"", "in cell nand, its power table has 3 values, and its template has room for 4"),
        ("\"0, 4\"); values", "\"4, 4\"); values", "index_2 of its power table"),
        ("input_transition_time", "temperature", "depends on temperature"),
        ("capacitance : 5", "capacitance : nan", "\"nan\" is not a number"),
        ("D & Q", "D & R", "\"D & R\" is no function of its pins"),
        ("clocked_on : \"C\"", "clocked_on : \"!C\"", "rising edge"),
        ("cell (nand) {", "cell (nand) { pin (E) {", "ends before the library's last brace"),
        ("ff (S, SN)", "latch (S, SN)", "no flip-flop"),
        ("cell (register)", "cell (other)", "has no cell that Yosys can use"),
    ] {
        let error = small_power(&SMALL.replace(right, wrong)).unwrap_err();
        assert!(error.to_string().contains(words) && error.kind() == crate::ErrorKind::Usage, "{error}");
    }
}

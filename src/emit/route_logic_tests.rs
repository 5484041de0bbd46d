//! The printed route logic equals the interpreter that the proof ran, on every input.

use std::process::Command;

use super::*;
use crate::emit::verilog::literal;
use crate::test_support::design;

/// Random inputs wider than this are sampled.
const MOST_BITS_TO_ENUMERATE: u32 = 12;

/// A bench that tries each value of the inputs at each of the routers.
/// `inputs` are the circuit's, by width, and `ports` the module's that pack them.
fn bench(
    design: &Design,
    kind: &TileKind,
    module: &Module,
    circuit: &Circuit,
    inputs: &[u32],
    ports: &[(&str, u32)],
) -> String {
    let input_bits: u32 = inputs.iter().sum();
    let outputs: Vec<_> = circuit.outputs.iter().map(|&gate| circuit.gates[gate].width).collect();
    let (pins, mut interpreter) = (Pin::of(circuit), circuit.interpreter());
    let mut text =
        format!("module bench;\nreg [{input_bits}:0] given;\nwire [{}-1:0] found;\n", outputs.iter().sum::<u32>());
    let mut connections = Vec::new();
    for Signal { name, width, .. } in pins.iter().map(Pin::signal) {
        text += &format!("reg [{width}-1:0] {name};\n");
        connections.push(format!(".{name}({name})"));
    }
    let mut low = 0;
    for &(port, width) in ports.iter().filter(|port| port.1 > 0) {
        connections.push(format!(".{port}(given[{low}+:{width}])"));
        low += width;
    }
    low = 0;
    for line in module.text.lines().filter_map(|line| line.trim().strip_prefix("output wire [")) {
        let (high, name) = line.trim_end_matches(',').split_once(":0]").unwrap();
        let width = high.parse::<u32>().unwrap() + 1;
        connections.push(format!(".{}(found[{low}+:{width}])", name.trim()));
        low += width;
    }
    text += &format!("{} u({});\ninitial begin\n", module.name, connections.join(", "));
    let mut random = fastrand::Rng::with_seed(1);
    for &router in &kind.routers {
        for pin in &pins {
            let Signal { name, width, .. } = pin.signal();
            text += &format!("{name} = {};\n", literal(width, &pin.value(&design.analysis.topology, router)));
        }
        for count in 0..1u128 << input_bits.min(MOST_BITS_TO_ENUMERATE) {
            let given = if input_bits > MOST_BITS_TO_ENUMERATE { random.u128(..1 << input_bits) } else { count };
            let mut rest = given;
            let mut take = |&width: &u32| {
                let higher = rest >> width;
                std::mem::replace(&mut rest, higher) as u64 & crate::bits::ones(width)
            };
            interpreter.run(router, &inputs.iter().map(&mut take).collect::<Vec<_>>());
            let expected = outputs
                .iter()
                .enumerate()
                .rev()
                .fold(0u128, |all, (n, width)| all << width | u128::from(interpreter.output(n)));
            text += &format!("given = 128'd{given}; #1 if (found !== 128'd{expected}) $stop;\n");
        }
    }
    text + "$display(\"equal\");\nend\nendmodule\n"
}

fn simulates_equal(bench: &str, module: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.v"), format!("{module}{bench}")).unwrap();
    let run =
        |program, arguments: [&str; 2]| Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
    let compiled = run("iverilog", ["-g2005", "all.v"]);
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    String::from_utf8_lossy(&run("vvp", ["-N", "a.out"]).stdout).contains("equal")
}

/// Each route and header module of a design, after `spoil`, with its bench.
fn all_equal(shape: &str, spoil: fn(&str) -> String) -> bool {
    let design = design(shape);
    let (program, widths) = (&design.analysis.program, design.widths);
    design.kinds.iter().all(|kind| {
        let in_port = in_port_width(kind).unwrap_or(0) as u32;
        let fields: Vec<_> =
            [in_port].into_iter().chain(program.header.iter().map(|field| field.value.width())).collect();
        let draws = [&[widths.id as u32], &program.random_widths[..]].concat();
        let at_hop =
            (hop(&design, kind), &kind.hop, fields, [("in_port_i", in_port), ("header_i", widths.header as u32)]);
        let at_injection = (
            injection(&design, kind),
            &kind.injection,
            draws,
            [("tdest_i", widths.id as u32), ("random_i", widths.random as u32)],
        );
        [at_hop, at_injection].into_iter().take(1 + kind.senders).all(|(module, circuit, inputs, ports)| {
            simulates_equal(&bench(&design, kind, &module, circuit, &inputs, &ports), &spoil(&module.text))
        })
    })
}

#[test]
fn printed_logic_equals_the_interpreter() {
    for shape in [
        "size = [5, 3]\nconcentration = 3\n[router]\nvcs = 3",
        "size = [2, 3, 2]\n[routing]\nalgorithm = 'yx'",
        "kind = 'torus'\nsize = [6, 5]\n[router]\nvcs = 5",
        "kind = 'ring'\nsize = 8\n[routing]\nordered = false",
        "kind = 'spidergon'\nsize = 14",
        "kind = 'spidergon'\nsize = 10\n[routing]\nalgorithm = 'across-last'",
        "size = [7, 2]\nexpress = 3",
        "size = [4, 3]\n[routing]\nalgorithm = 'odd-even'",
        "kind = 'torus'\nsize = [5, 2]\n[routing]\nalgorithm = 'adaptive'",
        "kind = 'ring'\nsize = 5\n[routing]\nalgorithm = 'romm'",
        "kind = 'ring'\nsize = 6\n[routing]\nalgorithm = 'weighted-random'",
        "size = [2, 2]\n[routing]\nalgorithm = 'valiant'",
        "kind = 'flattened-butterfly'\nsize = [3, 4]\n[routing]\nalgorithm = 'o1turn'",
        "kind = 'fat-tree'\nradix = 3\nlevels = 3",
        "kind = 'benes'\nradix = 2\nlevels = 3",
        "kind = 'ring'\nsize = 5\n[routing]\nimplementation = 'source'",
        "size = [3, 3]\n[faults]\nrouters = [4]",
    ] {
        assert!(all_equal(shape, str::to_owned), "{shape}");
    }
}

#[test]
fn a_misprint_is_noticed() {
    assert!(!all_equal("size = [3, 3]", |text| text.replace("x_i < dest_x", "x_i <= dest_x")));
}

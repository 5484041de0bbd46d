//! Holds each cell's gates to what Yosys itself breaks the cell into.

use std::collections::BTreeSet;

use super::cells::{UNDERSTOOD, output, values};
use super::graph::{Bit, Graph, Leaf, Node};
use super::netlist::{Netlist, Step};
use crate::tools::process::*;
use crate::tools::yosys_json::{Module, Net};

const BINARY: &str = "& | ^ ~^ && || == != < <= > >= + - * << <<< >> >>>";
const UNARY: &str = "~ - & | ^ ! +";

fn verilog() -> String {
    let operands = [["a", "b"], ["b", "a"], ["$signed(a)", "$signed(b)"], ["$signed(b)", "a[2:0]"], ["a", "3'd5"]];
    let binary = BINARY.split(' ').flat_map(|operator| operands.map(|[x, y]| format!("{x} {operator} {y}")));
    let unary = UNARY.split(' ').flat_map(|operator| ["a", "$signed(b)"].map(|x| format!("{operator}{x}")));
    let others = ["b ? a : ~a", "wide[b[2:0] * 3 +: 5]", "chosen", "placed"].map(String::from);
    let all: Vec<_> = binary.chain(unary).chain(others).collect();
    let assign = |(n, value)| format!("assign y[{}+:9] = {value}; assign y[{}+:3] = {value};\n", 12 * n, 12 * n + 9);
    format!(
        "module top(input [6:0] a, input [3:0] b, output [{}:0] y);
           wire [27:0] wide = {{a, ~a, b, a, b[2:0]}};
           reg [8:0] chosen, placed;
           always @* case (b) 0: chosen = a; 3, 4: chosen = 77; 9: chosen = ~a; default: chosen = b; endcase
           always @* begin placed = 0; placed[b[1:0] +: 4] = a[3:0]; end
           {}
         endmodule",
        12 * all.len() - 1,
        all.iter().enumerate().map(assign).collect::<String>()
    )
}

/// The output for 64 values of the inputs at once.
fn evaluate(netlist: &Netlist, seed: u64) -> Vec<u64> {
    let (mut graph, mut known) = (Graph::default(), vec![Bit::ZERO; netlist.nets]);
    let set = |known: &mut [Bit], nets: &[Net], bits: Vec<Bit>| {
        nets.iter().zip(bits).for_each(|(net, bit)| {
            if let Net::Number(net) = net {
                known[*net] = bit
            }
        });
    };
    let inputs = [&netlist.ports["a"].bits[..], &netlist.ports["b"].bits].concat();
    set(&mut known, &inputs, (0..inputs.len()).map(|slot| graph.leaf(Leaf::Wire(slot))).collect());
    for step in &netlist.steps {
        let &Step::Gate(index) = step else { panic!("there is no memory") };
        let bits = output(&mut graph, &netlist.gates[index], &known).expect(&netlist.gates[index].kind);
        set(&mut known, netlist.gates[index].nets("Y"), bits);
    }
    let (mut words, mut random) = (Vec::<u64>::new(), fastrand::Rng::with_seed(seed));
    let word = |words: &[u64], bit: Bit| words[bit.node()] ^ u64::from(bit.is_inverted()).wrapping_neg();
    for bit in graph.bits() {
        words.push(match graph.node(bit) {
            Node::Zero => 0,
            Node::Leaf(_) => random.u64(..),
            Node::And(a, b) => word(&words, a) & word(&words, b),
            Node::Xor(a, b) => word(&words, a) ^ word(&words, b),
            Node::Mux(s, a, b) => word(&words, s) & word(&words, a) | !word(&words, s) & word(&words, b),
        });
    }
    values(&netlist.ports["y"].bits, &known).into_iter().map(|bit| word(&words, bit)).collect()
}

#[test]
fn every_cell_computes_what_yosys_says() {
    let scratch = scratch_folder().unwrap();
    write_file(&scratch.path().join("top.v"), verilog()).unwrap();
    let script =
        "read_verilog top.v; proc -norom -noopt; opt_clean; write_json cells.json; techmap; write_json gates.json";
    YOSYS.run(scratch.path(), ["-q", "-p", script]).unwrap();
    let read = |name| Netlist::new(Module::read(&scratch.path().join(name), "top").unwrap()).unwrap();
    let [cells, gates] = ["cells.json", "gates.json"].map(read);
    let kinds = BTreeSet::from_iter(cells.gates.iter().map(|cell| &cell.kind[1..]));
    let untried: Vec<_> = UNDERSTOOD.split_whitespace().filter(|kind| !kinds.contains(kind)).collect();
    assert!(untried.iter().all(|kind| "dff mem_v2 scopeinfo buf pos shift".contains(kind)), "{untried:?}");
    for seed in 0..8 {
        let [own, theirs] = [&cells, &gates].map(|netlist| evaluate(netlist, seed));
        assert_eq!(own.iter().zip(&theirs).position(|(own, theirs)| own != theirs).map(|bit| bit / 12), None);
    }
    assert_ne!(evaluate(&cells, 0), evaluate(&gates, 1));
}

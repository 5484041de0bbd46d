//! What each of Yosys's cells computes.

use std::collections::HashMap;

use super::graph::{Bit, Graph};
use crate::tools::yosys_json::{Cell, Net};

/// Yosys breaks every other cell into one-bit gates.
pub const UNDERSTOOD: &str = "dff mem_v2 scopeinfo buf pos not and or xor xnor mux pmux reduce_and reduce_or reduce_bool \
                              reduce_xor logic_not logic_and logic_or eq ne lt le gt ge add sub neg mul \
                              shl sshl shr sshr shift shiftx";

/// An unknown value is zero, as it is in Verilator.
pub fn values(nets: &[Net], known: &[Bit]) -> Vec<Bit> {
    let value = |net: &Net| match *net {
        Net::Number(number) => known[number],
        Net::Constant(digit) => Bit::ZERO.inverted_if(digit == '1'),
    };
    nets.iter().map(value).collect()
}

fn inverse(bits: &[Bit]) -> Vec<Bit> {
    bits.iter().map(|&bit| !bit).collect()
}

/// The lowest bits of a cell's output; any others are zero. `None` if the cell is not understood.
pub fn output(graph: &mut Graph, cell: &Cell, known: &[Bit]) -> Option<Vec<Bit>> {
    let [a, b, selects] = ["A", "B", "S"].map(|port| values(cell.nets(port), known));
    let is_signed = cell.number("A_SIGNED") == 1 && (b.is_empty() || cell.number("B_SIGNED") == 1);
    let extended = |width: usize| {
        [a.clone(), b.clone()].map(|mut bits| {
            bits.resize(width, bits.last().copied().filter(|_| is_signed).unwrap_or(Bit::ZERO));
            bits
        })
    };
    let width = cell.nets("Y").len();
    let ([x, y], kind) = (extended(width), cell.kind.trim_matches(['$', '_']).to_ascii_lowercase());
    Some(match &*kind {
        "buf" | "pos" => x,
        "not" => inverse(&x),
        "and" => graph.bitwise(width, |graph, n| graph.and(x[n], y[n])),
        "or" => graph.bitwise(width, |graph, n| graph.or(x[n], y[n])),
        "xor" | "xnor" => graph.bitwise(width, |graph, n| graph.xor(x[n], y[n]).inverted_if(kind == "xnor")),
        "mux" | "pmux" => {
            // Yosys gives a memory an unknown address and word while it is not written, so either input will do.
            let is_unknown = |port, n: usize| matches!(cell.nets(port)[n], Net::Constant('x'));
            selects.iter().enumerate().fold(a, |others, (case, &select)| {
                graph.bitwise(width, |graph, n| match case * width + n {
                    chosen if is_unknown("B", chosen) => others[n],
                    chosen if case == 0 && is_unknown("A", n) => b[chosen],
                    chosen => graph.mux(select, b[chosen], others[n]),
                })
            })
        }
        "reduce_and" => vec![graph.all(a)],
        "reduce_or" | "reduce_bool" => vec![graph.any(a)],
        "reduce_xor" => vec![a.into_iter().fold(Bit::ZERO, |parity, bit| graph.xor(parity, bit))],
        "logic_not" => vec![!graph.any(a)],
        "logic_and" | "logic_or" => {
            let [a, b] = [a, b].map(|bits| graph.any(bits));
            vec![if kind == "logic_and" { graph.and(a, b) } else { graph.or(a, b) }]
        }
        "eq" | "ne" => {
            let [x, y] = extended(a.len().max(b.len()));
            let differences: Vec<_> = x.into_iter().zip(y).map(|(x, y)| graph.xor(x, y)).collect();
            vec![graph.any(differences).inverted_if(kind == "eq")]
        }
        "lt" | "le" | "gt" | "ge" => {
            let [mut x, mut y] = extended(a.len().max(b.len()));
            for top in [x.last_mut(), y.last_mut()].into_iter().flatten() {
                *top = top.inverted_if(is_signed);
            }
            // A carry out of x + ~y + 1 means x >= y; without the 1, it means x > y.
            let carry = Bit::ZERO.inverted_if(matches!(&*kind, "lt" | "ge"));
            vec![graph.sum(&x, &inverse(&y), carry).pop()?.inverted_if(kind.starts_with('l'))]
        }
        "add" => graph.sum(&x, &y, Bit::ZERO),
        "sub" => graph.sum(&x, &inverse(&y), Bit::ONE),
        "neg" => graph.sum(&y, &inverse(&x), Bit::ONE),
        "mul" => (0..width).fold(vec![Bit::ZERO; width], |sum, place| {
            let row = (0..width).map(|n| n.checked_sub(place).map_or(Bit::ZERO, |n| graph.and(x[n], y[place])));
            let row: Vec<_> = row.collect();
            graph.sum(&sum, &row, Bit::ZERO)
        }),
        "shl" | "sshl" | "shr" | "sshr" | "shift" | "shiftx" => {
            let sign =
                a.last().copied().filter(|_| cell.number("A_SIGNED") == 1 && kind != "shiftx").unwrap_or(Bit::ZERO);
            let mut bits = a.clone();
            bits.resize(a.len().max(width), sign);
            let fill = if kind == "sshr" { sign } else { Bit::ZERO };
            let may_be_negative = kind.starts_with("shift") && cell.number("B_SIGNED") == 1;
            let distance = |place: usize| {
                let is_upward = kind.ends_with('l') || may_be_negative && place + 1 == b.len();
                if is_upward { -1_i128 << place.min(100) } else { 1 << place.min(100) }
            };
            let steps: Vec<_> = b.iter().enumerate().map(|(place, &select)| (select, distance(place))).collect();
            let mut shifter = Shifter { graph, bits, fill, known: HashMap::new() };
            shifter.window(&steps, 0, width)
        }
        _ => return None,
    })
}

/// Multiplexers that choose a window of some bits. Only the windows that can be reached are built.
struct Shifter<'a> {
    graph: &'a mut Graph,
    bits: Vec<Bit>,
    /// What lies above the bits.
    fill: Bit,
    known: HashMap<(usize, i128), Vec<Bit>>,
}

impl Shifter<'_> {
    /// Each step moves the window's start by its distance if its bit is set.
    fn window(&mut self, steps: &[(Bit, i128)], start: i128, width: usize) -> Vec<Bit> {
        let reach = |sign: i128| -> i128 {
            steps.iter().filter(|it| it.0 != Bit::ZERO && it.1.signum() == sign).map(|it| it.1).sum()
        };
        let is_outside = start + reach(-1) >= self.bits.len() as i128 || start + reach(1) + width as i128 <= 0;
        let Some((&(select, distance), rest)) = steps.split_last().filter(|_| !is_outside) else {
            let bit =
                |n: i128| usize::try_from(n).map_or(Bit::ZERO, |n| self.bits.get(n).copied().unwrap_or(self.fill));
            return (start..start + width as i128).map(bit).collect();
        };
        if select.is_constant() {
            return self.window(rest, start + if select == Bit::ONE { distance } else { 0 }, width);
        }
        if let Some(known) = self.known.get(&(steps.len(), start)) {
            return known.clone();
        }
        let [one, zero] = [distance, 0].map(|distance| self.window(rest, start + distance, width));
        let chosen = self.graph.bitwise(width, |graph, n| graph.mux(select, one[n], zero[n]));
        self.known.insert((steps.len(), start), chosen.clone());
        chosen
    }
}

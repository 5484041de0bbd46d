//! A counterexample as a VCD file, at 10 ns a cycle.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::aiger::value_of;

/// `names` is Yosys's map, and `cycles` has the variables of each cycle.
pub fn vcd(names: &str, cycles: &[Vec<bool>]) -> String {
    let mut wires: BTreeMap<Vec<&str>, BTreeMap<usize, usize>> = BTreeMap::new();
    for line in names.lines() {
        if let ["wire", literal, bit, name] = line.split(' ').collect::<Vec<_>>()[..]
            && let (Ok(literal), Ok(bit), false) =
                (literal.parse(), bit.parse(), name.contains('$') || name.ends_with("clk_i"))
        {
            wires.entry(name.split('.').collect()).or_default().insert(bit, literal);
        }
    }
    let width = |bits: &BTreeMap<usize, usize>| bits.keys().max().map_or(1, |highest| highest + 1);
    let mut text = String::from("$timescale 1ns $end\n$scope module proof $end\n$var wire 1 ! clk $end\n");
    let mut open: &[&str] = &[];
    for (id, (path, bits)) in wires.iter().enumerate() {
        let (scopes, name) = (&path[..path.len() - 1], path[path.len() - 1]);
        let shared = open.iter().zip(scopes).take_while(|(a, b)| a == b).count();
        text += &"$upscope $end\n".repeat(open.len() - shared);
        text.extend(scopes[shared..].iter().map(|scope| format!("$scope module {scope} $end\n")));
        let _ = writeln!(text, "$var wire {} w{id} {name} $end", width(bits));
        open = scopes;
    }
    text += &"$upscope $end\n".repeat(open.len() + 1);
    text += "$enddefinitions $end\n";
    let mut shown = vec![String::new(); wires.len()];
    for (cycle, variables) in cycles.iter().enumerate() {
        let _ = writeln!(text, "#{}\n1!", 10 * cycle);
        for (id, bits) in wires.values().enumerate() {
            // A bit that the map lacks is a constant, or feeds no check.
            let digit =
                |bit| bits.get(&bit).map_or('x', |&literal| if value_of(variables, literal) { '1' } else { '0' });
            let value: String = (0..width(bits)).rev().map(digit).collect();
            if shown[id] != value {
                let _ = writeln!(text, "b{value} w{id}");
                shown[id] = value;
            }
        }
        let _ = writeln!(text, "#{}\n0!", 10 * cycle + 5);
    }
    text + &format!("#{}\n", 10 * cycles.len())
}

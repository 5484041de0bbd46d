//! Expressions flattened into a list of gates, which is both interpreted and printed.

use std::collections::HashMap;
use std::sync::Arc;

use super::expr::{Binary, Expr, Node, Strap, Table, Term};
use crate::bits::ones;

/// Operands are indices of earlier gates; straps and tables index the circuit's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Constant(u64),
    Input(usize),
    Strap(usize),
    Lookup(usize, usize),
    Not(usize),
    Binary(Binary, usize, usize),
    Select(usize, usize, usize),
    Slice(usize, u32),
}

impl Op {
    pub fn operands(self) -> Vec<usize> {
        match self {
            Self::Constant(_) | Self::Input(_) | Self::Strap(_) => vec![],
            Self::Lookup(_, a) | Self::Not(a) | Self::Slice(a, _) => vec![a],
            Self::Binary(_, a, b) => vec![a, b],
            Self::Select(a, b, c) => vec![a, b, c],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub op: Op,
    pub width: u32,
    pub name: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Circuit {
    pub gates: Vec<Gate>,
    pub straps: Vec<Arc<Strap>>,
    pub tables: Vec<Arc<Table>>,
    /// The gate of each output.
    pub outputs: Vec<usize>,
    /// The gates that some output depends on, operands first.
    pub live: Vec<usize>,
}

impl Circuit {
    /// The circuit for a group of routers. Straps on which they all agree become constants.
    pub fn compile(outputs: &[Expr], routers: &[usize]) -> Self {
        let mut compiler =
            Compiler { circuit: Self::default(), routers, visited: HashMap::new(), shared: HashMap::new() };
        let outputs: Vec<_> = outputs.iter().map(|output| compiler.visit(output)).collect();
        let mut circuit = compiler.circuit;
        let mut needed = vec![false; circuit.gates.len()];
        outputs.iter().for_each(|&gate| needed[gate] = true);
        for gate in (0..needed.len()).rev() {
            if needed[gate] {
                circuit.gates[gate].op.operands().into_iter().for_each(|operand| needed[operand] = true);
            }
        }
        circuit.live = (0..needed.len()).filter(|&gate| needed[gate]).collect();
        circuit.outputs = outputs;
        circuit
    }

    pub fn live_ops(&self) -> impl Iterator<Item = Op> {
        self.live.iter().map(|&gate| self.gates[gate].op)
    }

    pub fn reads_input(&self, input: usize) -> bool {
        self.live_ops().any(|op| op == Op::Input(input))
    }

    pub fn depends_on_router(&self) -> bool {
        self.live_ops().any(|op| matches!(op, Op::Strap(_) | Op::Lookup(..)))
    }

    pub fn interpreter(&self) -> Interpreter<'_> {
        let mut values = vec![0; self.gates.len()];
        let mut steps = Vec::new();
        for &index in &self.live {
            match self.gates[index] {
                Gate { op: Op::Constant(value), .. } => values[index] = value,
                Gate { op, width, .. } => steps.push((index, op, ones(width))),
            }
        }
        Interpreter { circuit: self, steps, values }
    }
}

pub struct Interpreter<'a> {
    circuit: &'a Circuit,
    steps: Vec<(usize, Op, u64)>,
    values: Vec<u64>,
}

impl Interpreter<'_> {
    pub fn run(&mut self, router: usize, inputs: &[u64]) {
        let values = &mut self.values[..];
        for &(gate, op, mask) in &self.steps {
            values[gate] = mask
                & match op {
                    Op::Constant(value) => value,
                    Op::Input(input) => inputs[input],
                    Op::Strap(strap) => self.circuit.straps[strap].values[router],
                    Op::Lookup(table, index) => self.circuit.tables[table].entry(router, values[index] as usize),
                    Op::Not(a) => !values[a],
                    Op::Binary(op, a, b) => op.apply(values[a], values[b]),
                    Op::Select(when, a, b) => values[if values[when] != 0 { a } else { b }],
                    Op::Slice(a, low) => values[a] >> low,
                };
        }
    }

    /// An output of the last run.
    pub fn output(&self, index: usize) -> u64 {
        self.values[self.circuit.outputs[index]]
    }
}

struct Compiler<'a> {
    circuit: Circuit,
    routers: &'a [usize],
    visited: HashMap<*const Node, usize>,
    shared: HashMap<(Op, u32), usize>,
}

impl Compiler<'_> {
    fn visit(&mut self, expr: &Expr) -> usize {
        if let Some(&gate) = self.visited.get(&Arc::as_ptr(&expr.0)) {
            return gate;
        }
        let op = match &expr.0.term {
            Term::Constant(value) => Op::Constant(*value),
            Term::Input(input) => Op::Input(*input),
            Term::Strap(strap) => {
                let value = strap.values[self.routers[0]];
                if !strap.is_position && self.routers.iter().all(|&router| strap.values[router] == value) {
                    Op::Constant(value)
                } else {
                    Op::Strap(position_or_push(&mut self.circuit.straps, strap, |s| &s.name))
                }
            }
            Term::Lookup(table, index) => {
                Op::Lookup(position_or_push(&mut self.circuit.tables, table, |t| &t.name), self.visit(index))
            }
            Term::Not(a) => Op::Not(self.visit(a)),
            Term::Binary(op, a, b) => Op::Binary(*op, self.visit(a), self.visit(b)),
            Term::Select(when, a, b) => Op::Select(self.visit(when), self.visit(a), self.visit(b)),
            Term::Slice(a, low) => Op::Slice(self.visit(a), *low),
        };
        let gate = self.add(op, expr.width());
        let name = &mut self.circuit.gates[gate].name;
        *name = name.take().or_else(|| expr.0.name.clone());
        self.visited.insert(Arc::as_ptr(&expr.0), gate);
        gate
    }

    fn add(&mut self, op: Op, width: u32) -> usize {
        if let Some(simpler) = self.simplify(op, width) {
            return simpler;
        }
        let gates = &mut self.circuit.gates;
        *self.shared.entry((op, width)).or_insert_with(|| {
            gates.push(Gate { op, width, name: None });
            gates.len() - 1
        })
    }

    /// An equal but simpler gate. This also keeps comparisons that a linter calls constant out of the Verilog.
    fn simplify(&mut self, op: Op, width: u32) -> Option<usize> {
        use Binary::*;
        let gates = &self.circuit.gates;
        let known = |gate: usize| if let Op::Constant(value) = gates[gate].op { Some(value) } else { None };
        let all = ones(width);
        let value = match op {
            Op::Not(a) => match gates[a].op {
                Op::Not(inner) => return Some(inner),
                _ => !known(a)?,
            },
            Op::Slice(a, low) => match gates[a] {
                Gate { width: source, .. } if low >= source => 0,
                Gate { op: Op::Constant(value), .. } => value >> low,
                // Narrowing moves toward the constants, so that a kind's masks have its own width.
                Gate { op: inner @ (Op::Select(..) | Op::Binary(Or, ..)), width: source, .. }
                    if low == 0 && width < source =>
                {
                    let mut narrow = |gate| self.add(Op::Slice(gate, 0), width);
                    let narrowed = match inner {
                        Op::Select(when, a, b) => Op::Select(when, narrow(a), narrow(b)),
                        Op::Binary(op, a, b) => Op::Binary(op, narrow(a), narrow(b)),
                        _ => return None,
                    };
                    return Some(self.add(narrowed, width));
                }
                _ => return None,
            },
            Op::Select(_, a, b) if a == b => return Some(a),
            Op::Select(when, a, b) => return Some(if known(when)? != 0 { a } else { b }),
            Op::Binary(op, a, b) => match (op, known(a), known(b)) {
                (_, Some(a), Some(b)) => op.apply(a, b),
                (And | Mul, Some(0), _) | (And | Mul | Less, _, Some(0)) => 0,
                (Less, Some(value), _) if value == ones(gates[b].width) => 0,
                (And, Some(value), _) if value == all => return Some(b),
                (And, _, Some(value)) if value == all => return Some(a),
                (Or, Some(value), _) | (Or, _, Some(value)) if value == all => all,
                (Or | Xor | Add, Some(0), _) => return Some(b),
                (Or | Xor | Add | Sub, _, Some(0)) => return Some(a),
                _ => return None,
            },
            _ => return None,
        };
        Some(self.add(Op::Constant(value & all), width))
    }
}

fn position_or_push<T>(list: &mut Vec<Arc<T>>, item: &Arc<T>, name: fn(&T) -> &String) -> usize {
    list.iter().position(|other| name(other) == name(item)).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}

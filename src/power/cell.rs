//! One cell of a library: its logic, and what it draws in each state of its inputs.
//! A *state* is a number with a bit for each input.

use std::collections::HashSet;

use super::function::Function;
use super::library::Library;
use super::table::{Table, number};
use crate::config::excerpt;
use crate::tools::Group;

/// There is an entry for each state, and ABC uses no cell of nearly this many.
const MOST_INPUTS: usize = 12;

#[derive(Debug, Default)]
pub struct Cell {
    /// The inputs, and then the outputs.
    pub pins: Vec<String>,
    /// By input, in the library's unit.
    pub capacitances: Vec<f64>,
    /// By output.
    pub functions: Vec<Function>,
    pub register: Option<Register>,
    pub transitions: Vec<Transition>,
    pub energies: Vec<Energy>,
    /// By state, in watts.
    pub leakage: Vec<f64>,
}

/// A flip-flop. nocgen's resets are synchronous, so Yosys ties off any other that the cell has.
#[derive(Debug)]
pub struct Register {
    pub clock: usize,
    pub next: Function,
}

/// How long an output takes to rise and to fall, when an input causes that.
#[derive(Debug)]
pub struct Transition {
    pub output: usize,
    pub cause: usize,
    pub tables: Vec<Table>,
}

/// What the cell spends within itself when a pin toggles in certain states.
#[derive(Debug)]
pub struct Energy {
    pub pin: usize,
    /// For an output, the input that made it toggle.
    pub cause: Option<usize>,
    /// The supply pin that it is drawn from. The energies of different ones add up.
    pub rail: String,
    pub states: Vec<usize>,
    /// Their sum is the energy of a rise and a fall.
    pub tables: Vec<Table>,
}

impl Cell {
    /// The error says what is wrong with it.
    pub fn read(library: &Library, group: &Group) -> Result<Self, String> {
        let pins = |direction| {
            let groups = group.groups("pin").filter(move |pin| pin.value("direction") == Some(direction));
            groups.flat_map(|pin| pin.names.iter().map(move |&name| (name, pin))).collect::<Vec<_>>()
        };
        let (inputs, outputs) = (pins("input"), pins("output"));
        if inputs.len() > MOST_INPUTS {
            return Err(format!("there are over {MOST_INPUTS} inputs; leave it out with --dont-use"));
        }
        let capacitance = |pin: &(_, &Group)| library.figure(pin.1, "capacitance", "default_input_pin_cap");
        let cell = Self {
            pins: inputs.iter().chain(&outputs).map(|pin| pin.0.to_owned()).collect(),
            capacitances: inputs.iter().map(capacitance).collect::<Result<_, _>>()?,
            ..Self::default()
        };
        let mut reader = Reader { library, flip_flop: group.groups("ff").next(), cell };
        for (_, pin) in &outputs {
            let function = reader.function(pin, "function")?;
            reader.cell.functions.push(function);
        }
        reader.cell.register = reader.flip_flop.map(|group| reader.register(group)).transpose()?;
        for (place, (_, pin)) in inputs.iter().chain(&outputs).enumerate() {
            reader.add_transitions(place, pin)?;
            reader.add_energies(place, pin)?;
        }
        Ok(Self { leakage: reader.leakage(group)?, ..reader.cell })
    }

    pub fn inputs(&self) -> usize {
        self.capacitances.len()
    }

    pub fn is_clock(&self, pin: usize) -> bool {
        self.register.as_ref().is_some_and(|register| register.clock == pin)
    }

    /// A register is taken to hold what it is about to store, as it does in most cycles.
    fn holds(&self, function: &Function, state: usize) -> bool {
        function.holds(state, self.register.as_ref().is_some_and(|register| register.next.holds(state, false)))
    }

    /// Whether a toggle of an input can toggle an output in this state.
    fn passes(&self, input: usize, output: usize, state: usize) -> bool {
        let function = &self.functions[output - self.inputs()];
        self.register.is_some() || self.holds(function, state) != self.holds(function, state ^ 1 << input)
    }
}

/// Each part of a cell refers to those that were read before it.
struct Reader<'a> {
    library: &'a Library<'a>,
    flip_flop: Option<&'a Group<'a>>,
    cell: Cell,
}

impl Reader<'_> {
    fn function(&self, group: &Group, attribute: &str) -> Result<Function, String> {
        let meaning = |name: &str| {
            let stored = self.flip_flop.and_then(|group| group.names.iter().position(|own| *own == name));
            match (stored, self.cell.pins.iter().position(|pin| pin == name)) {
                (Some(0), _) => Some(Function::Stored),
                (Some(_), _) => Some(Function::Stored.inverted()),
                (_, Some(pin)) if pin < self.cell.inputs() => Some(Function::Input(pin)),
                (_, pin) => self.cell.functions.get(pin? - self.cell.inputs()).cloned(),
            }
        };
        let text = group.value(attribute).ok_or_else(|| format!("a `{}` group has no `{attribute}`", group.kind))?;
        Function::parse(text, &meaning).ok_or_else(|| format!("\"{}\" is no function of its pins", excerpt(text)))
    }

    fn register(&self, group: &Group) -> Result<Register, String> {
        match self.function(group, "clocked_on")? {
            Function::Input(clock) => Ok(Register { clock, next: self.function(group, "next_state")? }),
            _ => {
                Err("the register does not store on the rising edge of a pin; leave it out with --dont-use".to_owned())
            }
        }
    }

    /// The inputs that a group's `related_pin` lists.
    fn causes(&self, group: &Group) -> Vec<usize> {
        let names = group.value("related_pin").unwrap_or_default().split_whitespace();
        names.filter_map(|name| self.cell.pins[..self.cell.inputs()].iter().position(|pin| pin == name)).collect()
    }

    fn add_transitions(&mut self, output: usize, pin: &Group) -> Result<(), String> {
        for group in pin.groups("timing") {
            for cause in self.causes(group) {
                let tables =
                    self.library.tables(group, &["rise_transition", "fall_transition"], "lu_table_template")?;
                self.cell.transitions.extend((!tables.is_empty()).then_some(Transition { output, cause, tables }));
            }
        }
        Ok(())
    }

    /// The groups of a kind, each with the states in which it applies. One without a `when` comes last, since it is
    /// for the states that the others leave.
    fn by_state<'g>(&self, outer: &'g Group, kind: &'g str) -> Result<Vec<(&'g Group<'g>, Vec<usize>)>, String> {
        let mut groups: Vec<_> = outer.groups(kind).collect();
        groups.sort_by_key(|group| group.value("when").is_none());
        let with_states = |group: &'g Group| {
            let when = group.value("when").map_or(Ok(Function::Constant(true)), |_| self.function(group, "when"))?;
            Ok((group, (0..1 << self.cell.inputs()).filter(|&state| self.cell.holds(&when, state)).collect()))
        };
        groups.into_iter().map(with_states).collect()
    }

    fn add_energies(&mut self, pin: usize, pin_group: &Group) -> Result<(), String> {
        let mut taken = HashSet::new();
        for (group, all_states) in self.by_state(pin_group, "internal_power")? {
            let rail = group.value("related_pg_pin").unwrap_or_default();
            let causes = Some(self.causes(group)).filter(|causes| pin >= self.cell.inputs() && !causes.is_empty());
            for cause in causes.map_or(vec![None], |causes| causes.into_iter().map(Some).collect()) {
                let mut states = all_states.clone();
                states.retain(|&state| {
                    cause.is_none_or(|cause| self.cell.passes(cause, pin, state)) && taken.insert((rail, cause, state))
                });
                // A `power` table stands for both directions.
                let [rise, fall] = [["rise_power", "power"], ["fall_power", "power"]]
                    .map(|kinds| self.library.tables(group, &kinds, "power_lut_template"));
                let tables = rise?.into_iter().chain(fall?).collect();
                self.cell.energies.push(Energy { pin, cause, rail: rail.to_owned(), states, tables });
            }
        }
        Ok(())
    }

    fn leakage(&self, cell: &Group) -> Result<Vec<f64>, String> {
        let (mut by_state, mut taken) = (vec![None; 1 << self.cell.inputs()], HashSet::new());
        for (group, states) in self.by_state(cell, "leakage_power")? {
            let (value, rail) = (number(group.value("value").unwrap_or_default())?, group.value("related_pg_pin"));
            for state in states.into_iter().filter(|&state| taken.insert((rail, state))) {
                *by_state[state].get_or_insert(0.0) += value;
            }
        }
        let usual = self.library.figure(cell, "cell_leakage_power", "default_cell_leakage_power")?;
        by_state.into_iter().map(|value| self.library.watts(value.unwrap_or(usual))).collect()
    }
}

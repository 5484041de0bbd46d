//! What a whole Liberty library says about power: its units, its supply and its tables' templates.

use super::cell::Cell;
use super::table::{Table, number};
use crate::config::excerpt;
use crate::error::{Error, Result};
use crate::tools::{Group, Liberty, Selection};

const PREFIXES: [(&str, f64); 6] = [("f", 1e-15), ("p", 1e-12), ("n", 1e-9), ("u", 1e-6), ("m", 1e-3), ("", 1.0)];

/// Times need no unit, since they only lead from one table to another.
pub struct Library<'a> {
    pub selection: &'a Selection,
    name: String,
    group: Group<'a>,
    pub volts: f64,
    /// Its units of capacitance and of the tables' energy.
    pub farads: f64,
    pub joules: f64,
}

impl<'a> Library<'a> {
    pub fn read(selection: &'a Selection, source: &Liberty) -> Result<Self> {
        let (group, name) = (selection.library(), source.path.display().to_string());
        if !group.is_closed {
            return Err(unusable(&name, "the file ends before the library's last brace"));
        }
        if group.groups("cell").all(|cell| cell.groups("ff").next().is_none()) {
            return Err(unusable(&name, "it has no flip-flop that may be used"));
        }
        let pins = group.groups("cell").flat_map(|cell| cell.groups("pin"));
        if pins.flat_map(|pin| pin.groups("internal_power")).next().is_none() {
            return Err(Error::usage(format!(
                "{name} has no `internal_power` tables, so it does not say what its cells draw\n\
                 help: use a file of the library that is characterized for power"
            )));
        }
        let figures = || {
            let farads = unit(&group, "capacitive_load_unit", "f")?;
            let volt = if group.value("voltage_unit").is_some() { unit(&group, "voltage_unit", "v")? } else { 1.0 };
            Ok([volt * supply(&group)?, farads, farads * volt * volt])
        };
        let [volts, farads, joules] = figures().map_err(|why: String| unusable(&name, &why))?;
        Ok(Self { selection, name, group, volts, farads, joules })
    }

    pub fn cell(&self, name: &str) -> Result<Cell> {
        let missing = || Error::usage(format!("{} has no cell that Yosys can use for its {name}", self.name));
        let group = self.group.groups("cell").find(|cell| cell.name() == name).ok_or_else(missing)?;
        Cell::read(self, group).map_err(|why| unusable(&self.name, &format!("in cell {}, {why}", excerpt(name))))
    }

    /// An attribute of `group`, or else the library's default for it, or else zero.
    pub(super) fn figure(&self, group: &Group, attribute: &str, default: &str) -> Result<f64, String> {
        group.value(attribute).or(self.group.value(default)).map_or(Ok(0.0), number)
    }

    /// A figure of leakage in watts. A library that has none need not give their unit.
    pub(super) fn watts(&self, leakage: f64) -> Result<f64, String> {
        Ok(if leakage == 0.0 { 0.0 } else { leakage * unit(&self.group, "leakage_power_unit", "w")? })
    }

    /// The tables of these kinds in a group. Templates for power and for timing may share a name.
    pub(super) fn tables(&self, group: &Group, kinds: &[&str], template_kind: &str) -> Result<Vec<Table>, String> {
        let read = |table: &Group| {
            let named = |kind| self.group.groups(kind).find(|template| template.name() == table.name());
            Table::read(table, named(template_kind).or_else(|| named("lu_table_template")))
        };
        group.inner().iter().filter(|table| kinds.contains(&table.kind)).map(read).collect()
    }
}

/// Refuses a library that cannot give power, before any work is done with it.
pub fn check_library(liberty: &Liberty) -> Result<()> {
    Library::read(&liberty.select()?, liberty).map(drop)
}

fn unusable(name: &str, why: &str) -> Error {
    Error::usage(format!("cannot work out power from {name}: {why}"))
}

/// In the library's unit of voltage.
fn supply(library: &Group) -> Result<f64, String> {
    let chosen = library.value("default_operating_conditions");
    let conditions = library.groups("operating_conditions").find(|conditions| Some(conditions.name()) == chosen);
    let given = conditions.and_then(|conditions| conditions.value("voltage")).or(library.value("nom_voltage"));
    let volts = given.map(number).transpose()?.filter(|&volts| volts > 0.0);
    volts.ok_or_else(|| "it gives no supply voltage, in `nom_voltage` or in its default operating conditions".into())
}

/// An attribute such as `"100uW"` or `(1, pf)`, in the unit whose symbol is given.
fn unit(library: &Group, attribute: &str, symbol: &str) -> Result<f64, String> {
    let text = library.values(attribute).ok_or_else(|| format!("it gives no `{attribute}`"))?.concat();
    let scaled = |&(prefix, scale): &(&str, f64)| {
        let count = number(text.to_lowercase().trim().strip_suffix(symbol)?.strip_suffix(prefix)?).ok()?;
        (count > 0.0).then_some(count * scale)
    };
    PREFIXES.iter().find_map(scaled).ok_or_else(|| format!("\"{}\" is no `{attribute}`", excerpt(&text)))
}

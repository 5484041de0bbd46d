//! Cuts the hand-written modules down to what one design uses.
//!
//! A module that is never elaborated is left out. An *option* is a parameter that is a flag or a name, or whose default
//! is zero. One that every instance leaves at its default is removed, with the branches that it switches off, and so is
//! any parameter that nothing then reads. The hardware stays the same.

mod constants;
mod outline;
mod uses;

use std::collections::{BTreeMap, BTreeSet};

use super::Module;
use constants::{Known, ZERO, evaluate, holds};
use outline::{Arm, Item, Kind, Outline, Parameter, code, definitions, print, without_overrides, words};
use uses::{Uses, define};

const FLAG_OR_NAME: [&str; 2] = ["[0:0] ", "[8*16-1:0] "];

/// By module, the parameters that it no longer has.
#[derive(Debug, Default)]
pub struct Removed(BTreeMap<String, BTreeSet<String>>);

impl Removed {
    /// A module's text, without the parameters that it gives to others in vain.
    pub fn applied_to(&self, text: &str) -> String {
        let mut outline = Outline::read(text, &|module| self.0.contains_key(module));
        self.disconnect(&mut outline.body);
        outline.header() + &print(&outline.body)
    }

    fn disconnect(&self, items: &mut [Item]) {
        for item in items {
            match &mut item.kind {
                Kind::Instance { module, text } => {
                    *text = without_overrides(text, |name| self.0[module].contains(name))
                }
                Kind::Branches { arms, .. } => arms.iter_mut().for_each(|arm| self.disconnect(&mut arm.body)),
                _ => {}
            }
        }
    }
}

/// Gives the generated modules, and those of the library that they use.
pub fn specialise(modules: Vec<Module>) -> (Vec<Module>, Removed) {
    let (library, mut generated): (Vec<_>, Vec<_>) = modules.into_iter().partition(|module| module.is_library);
    let names: BTreeSet<_> = library.iter().map(|module| module.name.as_str()).collect();
    let read = |module: &Module| Outline::read(&module.text, &|name| names.contains(name));
    let library: BTreeMap<_, _> = library.iter().map(|module| (module.name.clone(), read(module))).collect();
    let mut uses = Uses::new(&library);
    generated.iter().for_each(|module| uses.visit(&read(module).body, &mut Known::new()));

    let mut cutter = Cutter { library: &library, instances: &uses.instances, removed: Removed::default(), cut: vec![] };
    uses.instances.keys().for_each(|name| cutter.module(name));
    let Cutter { removed, cut, .. } = cutter;
    generated.iter_mut().for_each(|module| module.text = removed.applied_to(&module.text));
    (generated.into_iter().chain(cut).collect(), removed)
}

struct Cutter<'a> {
    library: &'a BTreeMap<String, Outline>,
    instances: &'a BTreeMap<&'a str, BTreeSet<Known>>,
    removed: Removed,
    cut: Vec<Module>,
}

impl Cutter<'_> {
    /// Cuts a module, after those that it instantiates.
    fn module(&mut self, name: &str) {
        if self.removed.0.contains_key(name) {
            return;
        }
        let (mut outline, instances) = (self.library[name].clone(), &self.instances[name]);
        // Verilog-2005 has no local parameters in a header, so what the header reads must stay a parameter.
        let header = outline.header();
        let is_fixed = |parameter: &&Parameter| {
            let is_default = |known: &Known| {
                known
                    .get(&parameter.name)
                    .is_some_and(|value| evaluate(&parameter.default, &Known::new()).as_ref() == Some(value))
            };
            instances.iter().all(is_default) && count(&header, &parameter.name) == 1
        };
        let fixed: Vec<_> = outline.parameters.iter().filter(is_fixed).cloned().collect();
        let mut options = Known::new();
        for Parameter { name, range, default, .. } in &fixed {
            let value = evaluate(default, &Known::new())
                .filter(|value| *value == ZERO || FLAG_OR_NAME.contains(&range.as_str()));
            options.extend(value.map(|value| (name.clone(), value)));
        }

        let whole = print(&outline.body);
        outline.body = self.fold(outline.body, &mut options.clone(), &whole);
        self.removed.disconnect(&mut outline.body);
        while drop_unread(&mut outline) {}

        let text = tidied(&with_constants(&mut outline, &fixed, &options));
        let is_gone = |name: &String| outline.parameters.iter().all(|kept| kept.name != *name);
        let gone = self.library[name].parameters.iter().map(|parameter| parameter.name.clone()).filter(is_gone);
        self.removed.0.insert(name.to_owned(), gone.collect());
        self.cut.push(Module { name: name.to_owned(), text, is_library: true });
    }

    /// Resolves the branches that the options decide, and empties those that need a module which is left out.
    fn fold(&mut self, items: Vec<Item>, options: &mut Known, whole: &str) -> Vec<Item> {
        let mut kept = Vec::new();
        for Item { above, kind } in items {
            let Kind::Branches { indent, arms } = kind else {
                match &kind {
                    Kind::Declaration(statement) => define(statement, options),
                    Kind::Instance { module, .. } => self.module(module),
                    _ => {}
                }
                kept.push(Item { above, kind });
                continue;
            };
            let mut live: Vec<Arm> = Vec::new();
            for Arm { condition, label, body } in arms {
                let is_taken = condition.as_ref().map_or(Some(true), |condition| holds(condition, options));
                if is_taken == Some(false) || live.last().is_some_and(|arm| arm.condition.is_none()) {
                    continue;
                }
                let is_missing = |item: &Item| matches!(&item.kind, Kind::Instance { module, .. } if !self.instances.contains_key(module.as_str()));
                let body = match body.iter().any(is_missing) {
                    true => vec![Item {
                        above: format!("{indent}  // This design never takes this branch.\n"),
                        kind: Kind::Line(String::new()),
                    }],
                    false => self.fold(body, &mut options.clone(), whole),
                };
                live.push(Arm { condition: condition.filter(|_| is_taken.is_none()), label, body });
            }
            match live.first_mut() {
                None => {}
                // A block that stands alone needs no scope, unless something reaches into it by its label.
                Some(Arm { condition: None, label, body }) if whole.matches(label.as_str()).count() == 1 => {
                    let text = above + &dedented(&print(body));
                    let outline =
                        Outline::read(&format!("module m (\n);\n{text}"), &|name| self.library.contains_key(name));
                    kept.extend(outline.body);
                }
                Some(first) => {
                    first.condition.get_or_insert_with(|| "1".to_owned());
                    kept.push(Item { above, kind: Kind::Branches { indent, arms: live } });
                }
            }
        }
        kept
    }
}

/// The module's text. An option that some expression still reads becomes a constant. What only the assertions read
/// goes beside them, so that lint does not find it unused.
fn with_constants(outline: &mut Outline, fixed: &[Parameter], options: &Known) -> String {
    let opens_checks = |item: &Item| matches!(&item.kind, Kind::Line(line) if line.ends_with("_ASSERTIONS\n"));
    let end = outline.body.iter().position(opens_checks).map_or(outline.body.len(), |line| line + 1);
    let (mut hardware, mut checks) = (outline.body[..end].to_vec(), outline.body[end..].to_vec());
    for index in (0..end).rev().filter(|_| end < outline.body.len()) {
        let Kind::Declaration(statement) = &hardware[index].kind else { continue };
        let text = print(&hardware);
        if definitions(statement).iter().all(|(name, _)| count(&text, name) == 1) {
            checks.insert(0, hardware.remove(index));
        }
    }
    let (hardware, mut constants) = (print(&hardware), [String::new(), String::new()]);
    outline.parameters.retain(|parameter| {
        let is_for_checks = count(&hardware, &parameter.name) == 0 && fixed.iter().any(|it| it.name == parameter.name);
        let is_constant = is_for_checks || options.contains_key(&parameter.name);
        if is_constant {
            constants[usize::from(is_for_checks)] += &dedented(&parameter.declared("    localparam", ";"));
        }
        !is_constant
    });
    format!("{}{}\n{hardware}{}{}", outline.header(), constants[0], constants[1], print(&checks))
}

fn count(text: &str, name: &str) -> usize {
    text.lines().filter(|line| line.contains(name)).flat_map(words).filter(|word| *word == name).count()
}

/// Removes the parameters and declarations that nothing reads, which lint would flag. Gives whether there were any.
fn drop_unread(outline: &mut Outline) -> bool {
    let text = outline.header() + &print(&outline.body);
    let mut counts = BTreeMap::<_, usize>::new();
    words(&text).for_each(|word| *counts.entry(word).or_default() += 1);
    let is_read = |name: &str| counts.get(name).is_some_and(|&count| count > 1);
    outline.parameters.retain(|parameter| is_read(&parameter.name));
    drop_declarations(&mut outline.body, &is_read);
    outline.header().len() + print(&outline.body).len() < text.len()
}

fn drop_declarations(items: &mut Vec<Item>, is_read: &dyn Fn(&str) -> bool) {
    items.retain_mut(|item| match &mut item.kind {
        Kind::Declaration(statement) => {
            let names: Vec<_> =
                definitions(statement).into_iter().map(|pair| pair.0).filter(|name| is_read(name)).collect();
            if code(statement).starts_with("genvar") {
                *statement = format!("  genvar {};\n", names.join(", "));
            }
            !names.is_empty()
        }
        Kind::Branches { arms, .. } => {
            arms.iter_mut().for_each(|arm| drop_declarations(&mut arm.body, is_read));
            true
        }
        _ => true,
    });
}

fn dedented(text: &str) -> String {
    text.split_inclusive('\n').map(|line| line.strip_prefix("  ").unwrap_or(line)).collect()
}

/// Closes the gaps that were left, and unwraps each generate region that has no block any more.
fn tidied(text: &str) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for line in text.lines() {
        let closes = ["", "end", "endgenerate", "endmodule"].contains(&line.trim());
        if lines.last() == Some(&"") && closes {
            lines.pop();
        }
        let region = || lines.iter().rposition(|line| *line == "  generate");
        let has_no_block = |&start: &usize| !lines[start..].iter().any(|line| line.contains("begin : "));
        if let Some(start) = (line == "  endgenerate").then(region).flatten().filter(has_no_block) {
            lines.remove(start);
            lines[start..].iter_mut().for_each(|line| *line = line.strip_prefix("  ").unwrap_or(line));
        } else if !(line.is_empty() && matches!(lines.last(), Some(&("  generate" | ");")))) {
            lines.push(line);
        }
    }
    lines.join("\n")
}

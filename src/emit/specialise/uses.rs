//! Elaborates a design as far as its parameters are known, to find which modules it uses, and how.

use std::collections::{BTreeMap, BTreeSet};

use super::constants::{Known, evaluate, holds};
use super::outline::{Item, Kind, Outline, definitions, overrides};

pub struct Uses<'a> {
    library: &'a BTreeMap<String, Outline>,
    /// For each module that is used, the parameters of each different instance.
    pub instances: BTreeMap<&'a str, BTreeSet<Known>>,
}

impl<'a> Uses<'a> {
    pub fn new(library: &'a BTreeMap<String, Outline>) -> Self {
        Self { library, instances: BTreeMap::new() }
    }

    /// Follows every instance that may be built. A loop counts as built.
    pub fn visit(&mut self, items: &[Item], known: &mut Known) {
        for item in items {
            match &item.kind {
                Kind::Line(_) => {}
                Kind::Declaration(statement) => define(statement, known),
                Kind::Instance { module, text } => self.instantiate(module, text, known),
                Kind::Branches { arms, .. } => {
                    for arm in arms {
                        let is_taken = arm.condition.as_ref().map_or(Some(true), |condition| holds(condition, known));
                        if is_taken != Some(false) {
                            self.visit(&arm.body, &mut known.clone());
                        }
                        if is_taken == Some(true) {
                            break;
                        }
                    }
                }
            }
        }
    }

    fn instantiate(&mut self, module: &str, instance: &str, outer: &Known) {
        let Some((name, outline)) = self.library.get_key_value(module) else { return };
        let (given, mut known) = (overrides(instance), Known::new());
        for parameter in &outline.parameters {
            let value = match given.iter().find(|connection| connection.0 == parameter.name) {
                Some((_, value)) => evaluate(value, outer),
                None => evaluate(&parameter.default, &known),
            };
            known.extend(value.map(|value| (parameter.name.clone(), value)));
        }
        if self.instances.entry(name).or_default().insert(known.clone()) {
            self.visit(&outline.body, &mut known);
        }
    }
}

/// Adds what a `localparam` statement defines. A name with no value hides any earlier one.
pub fn define(statement: &str, known: &mut Known) {
    for (name, expression) in definitions(statement) {
        match evaluate(&expression, known) {
            Some(value) => known.insert(name, value),
            None => known.remove(&name),
        };
    }
}

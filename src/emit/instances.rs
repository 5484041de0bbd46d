//! A module that only wires others together.

use askama::Template;

use super::Module;
use super::verilog::{Connections, range};

pub struct Instance {
    pub module: String,
    pub parameters: Option<Connections>,
    pub name: String,
    pub connections: Connections,
}

#[derive(Default, Template)]
#[template(path = "design/instances.v")]
pub struct Instances {
    /// The header comment.
    pub about: String,
    pub name: String,
    pub ports: String,
    /// Each declaration, after `wire`.
    pub wires: Vec<String>,
    /// What the additions put before the instances.
    pub added: String,
    pub instances: Vec<Instance>,
    /// The ports of endpoints that are not built: outputs with their widths, and inputs.
    pub idle_outputs: Vec<(String, usize)>,
    pub ignored_inputs: Vec<String>,
}

impl Instances {
    pub fn declare(&mut self, width: usize, names: &[&str]) {
        self.wires.push(format!("{} {}", range(width), names.join(", ")));
    }

    pub fn add(&mut self, module: String, name: String, connections: Connections) {
        self.instances.push(Instance { module, parameters: None, name, connections });
    }

    pub fn module(&self) -> Module {
        Module::rendered(&self.name, self)
    }
}

//! The wrapper with one named port per signal, for block designs and verification libraries.

use askama::Template;

use super::verilog::{Connections, concatenation, declaration, range};
use super::{FileSet, Module};
use crate::design::{Design, Signal};

/// Some tools limit the length of a string, so a larger fabric leaves its clock unassociated.
const MOST_ASSOCIATED_ENDPOINTS: usize = 256;

#[derive(Template)]
#[template(path = "design/axis_wrapper.v")]
struct Wrapper<'a> {
    design: &'a str,
    associated: Option<String>,
    /// Each interface's name, and its signals' logical names and declarations.
    interfaces: Vec<(String, Vec<(String, String)>)>,
    endpoint_range: String,
    connections: Connections,
}

pub(super) fn add(files: &mut FileSet, design: &Design) {
    files.add_module(design, "rtl", module(design));
}

pub(super) fn parts(_design: &Design) -> Vec<(String, usize)> {
    Vec::new()
}

fn module(design: &Design) -> Module {
    let endpoints = design.analysis.topology.endpoint_ids;
    let sides = [("s_axis", design.sender_signals()), ("m_axis", design.receiver_signals())];
    let mut interfaces = Vec::new();
    for (id, (side, signals)) in (0..endpoints).flat_map(|id| sides.iter().map(move |side| (id, side))) {
        let port = |signal: &Signal| {
            let named = Signal { name: format!("{side}_n{id}_{}", signal.name), ..*signal };
            let is_scalar = ["tvalid", "tready", "tlast"].contains(&signal.name.as_str());
            let text = declaration(&named, 0);
            (signal.name.to_uppercase(), if is_scalar { text.replace("[0:0] ", "") } else { text })
        };
        interfaces.push((format!("{side}_n{id}"), signals.iter().map(port).collect()));
    }
    let mut connections = Connections::default();
    ["clk", "rst_n"].into_iter().for_each(|name| connections.add(name, name));
    for (side, signal) in sides.iter().flat_map(|(side, signals)| signals.iter().map(move |s| (side, &s.name))) {
        let lanes = (0..endpoints).map(|id| format!("{side}_n{id}_{signal}"));
        connections.add(format!("{side}_{signal}"), concatenation(lanes));
    }
    connections.add("bad_dest", "bad_dest");
    let names = interfaces.iter().map(|interface: &(String, _)| interface.0.as_str());
    let template = Wrapper {
        design: design.name(),
        associated: (endpoints <= MOST_ASSOCIATED_ENDPOINTS).then(|| names.collect::<Vec<_>>().join(":")),
        interfaces,
        endpoint_range: range(endpoints),
        connections,
    };
    Module::rendered(&format!("{}_axis", design.name()), &template)
}

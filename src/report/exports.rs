//! What `check --out` writes: drawings of the network, and the proof as a certificate.

use serde_json::json;

use super::network_picture;
use crate::analysis::Analysis;
use crate::config::Lockstep;
use crate::emit::FileSet;
use crate::error::{Error, Result};
use crate::topology::placement;

const CERTIFICATE_FORMAT: u32 = 1;
const MOST_DEPENDENCIES: usize = 20_000_000;

pub fn exports(analysis: &Analysis) -> Result<FileSet> {
    let cycle: Vec<_> = analysis.proof.cycle.iter().map(|wait| wait.channel.link).collect();
    let mark = if cycle.is_empty() { "" } else { "; the red links can deadlock" };
    let title = format!("{}: {}{mark}", analysis.spec.name, analysis.topology.title());
    let mut files = FileSet::default();
    files.add("topology.svg", network_picture::topology(&analysis.topology, &title, &cycle));
    files.add("topology.dot", dot(analysis, &title, &cycle));
    files.add("certificate.json", certificate(analysis)?);
    Ok(files)
}

fn dot(Analysis { topology, .. }: &Analysis, title: &str, cycle: &[usize]) -> String {
    let mut text = format!("digraph {{\n  label=\"{title}\"\n  layout=neato\n  node [shape=circle]\n");
    let places = placement(topology);
    for id in topology.live_routers() {
        let (endpoints, (x, y)) = (topology.routers[id].senders().count(), places[id]);
        text += &format!("  r{id} [endpoints={endpoints}, pos=\"{:.2},{:.2}!\"]\n", 1.3 * x, 1.3 * y);
    }
    for (id, link) in topology.links.iter().enumerate() {
        let style = if cycle.contains(&id) { " [color=red, penwidth=3]" } else { "" };
        text += &format!("  r{} -> r{}{style}\n", link.from.router, link.to.router);
    }
    text + "}\n"
}

/// `dependencies[c]` lists the channels that a packet in channel `c` can wait for.
fn certificate(Analysis { spec, topology, proof, program, .. }: &Analysis) -> Result<String> {
    let (mut channels, mut waits, mut count) = (Vec::new(), Vec::new(), 0);
    let ring_of: std::collections::HashMap<_, _> =
        proof.rings.iter().enumerate().flat_map(|(ring, nodes)| nodes.iter().map(move |&node| (node, ring))).collect();
    for node in 0..proof.dependencies.node_count() {
        let (channel, mut successors) =
            (proof.dependencies.channel(node), proof.dependencies.successors(topology, node));
        successors.retain(|_| !spec.lockstep().is_some_and(Lockstep::never_waits));
        successors.retain(|next| ring_of.get(&node).is_none_or(|ring| ring_of[next] != *ring));
        let link = topology.links[channel.link];
        channels.push(json!({ "from": link.from.router, "to": link.to.router, "port": topology.output_name(link.from), "vc": channel.vc }).to_string());
        count += successors.len();
        if count > MOST_DEPENDENCIES {
            return Err(Error::usage(format!(
                "the certificate is beyond the limit of {MOST_DEPENDENCIES} dependencies; leave out --out"
            )));
        }
        waits.push(format!("{successors:?}"));
    }
    Ok(format!(
        "{{\n\"format\": {CERTIFICATE_FORMAT},\n\"name\": {},\n\"deadlock_free\": {},\n\"escape_vcs_only\": {},\n\
         \"channels\": [\n{}\n],\n\"dependencies\": [\n{}\n],\n\"order\": {:?},\n\"rings\": {:?},\n\"network_waits\": {}\n}}\n",
        json!(spec.name),
        proof.is_deadlock_free(),
        program.shared_vcs != 0,
        channels.join(",\n"),
        waits.join(",\n"),
        proof.order,
        proof.rings,
        json!(spec.stream.waits)
    ))
}

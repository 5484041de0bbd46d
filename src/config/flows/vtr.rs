//! The `.flows` files of VTR: XML with bandwidths in bits a second, latencies in seconds, and a regular expression for
//! each end, which must match the whole name of one endpoint.

use std::collections::HashMap;

use regex_lite::Regex;
use roxmltree::{Document, Node};

use super::units::DURATIONS;
use super::{Flow, Reading};
use crate::config::excerpt;
use crate::error::Result;

pub const FORM: &str =
    "a VTR file reads: <traffic_flows> <single_flow src=\"a\" dst=\"b\" bandwidth=\"8e9\"/> </traffic_flows>";
const ATTRIBUTES: [&str; 5] = ["src", "dst", "bandwidth", "latency_cons", "priority"];
/// The XML library descends into each element, and a file of flows has two levels.
const DEEPEST: usize = 64;

pub fn read(text: &str, reading: &mut Reading) -> Result<()> {
    let start = text.len() - text.trim_start().len();
    let line_starts: Vec<_> = text.match_indices('\n').map(|found| found.0).collect();
    let line_of = |node: Node| 1 + line_starts.partition_point(|&end| end < start + node.range().start);
    if depth(text) > DEEPEST {
        return Err(
            reading.error(1, format!("its elements are nested over {DEEPEST} deep; is a flow not closed with />?"))
        );
    }
    let document = Document::parse(&text[start..]).map_err(|cause| {
        reading.error(text[..start].matches('\n').count() + cause.pos().row as usize, format!("it is not XML: {cause}"))
    })?;
    let root = document.root_element();
    let mut names = HashMap::new();
    for node in root.descendants().filter(Node::is_element) {
        let (line, tag) = (line_of(node), node.tag_name().name());
        let wanted = if node == root { "traffic_flows" } else { "single_flow" };
        if tag != wanted || node.parent_element().is_some_and(|parent| parent != root) {
            return Err(reading.error(line, format!("<{}> does not belong here", excerpt(tag))));
        } else if node != root {
            let flow = flow(node, &reading.endpoints, &mut names).map_err(|why| reading.error(line, why))?;
            if node.attribute("priority").is_some_and(|priority| priority.trim() != "1") {
                reading
                    .warn(line, "the priority is ignored: it weighs VTR's placement, and here every flow must be met");
            }
            reading.add(line, flow)?;
        }
    }
    Ok(())
}

/// No less than the most elements that are open at once.
fn depth(text: &str) -> usize {
    let step = |open: &mut usize, tag: &str| {
        let is_empty = tag.trim_end().ends_with("/>") || tag.starts_with(['!', '?']);
        *open = if tag.starts_with('/') { open.saturating_sub(1) } else { *open + usize::from(!is_empty) };
        Some(*open)
    };
    text.split('<').skip(1).scan(0, step).max().unwrap_or(0)
}

/// `names` are the endpoints of the patterns that have been seen.
fn flow<'a>(node: Node<'a, '_>, endpoints: &[String], names: &mut HashMap<&'a str, String>) -> Result<Flow, String> {
    if let Some(other) = node.attributes().find(|attribute| !ATTRIBUTES.contains(&attribute.name())) {
        return Err(format!(
            "a flow has no attribute \"{}\"; it takes {}",
            excerpt(other.name()),
            ATTRIBUTES.join(", ")
        ));
    }
    let needed = |name| node.attribute(name).ok_or(format!("the flow has no `{name}`"));
    let number = |name, unit| {
        let text = needed(name)?;
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite() && *number > 0.0);
        number.ok_or(format!("`{name}` is a number of {unit} above 0, not \"{}\"", excerpt(text)))
    };
    let mut end = |name| -> Result<String, String> {
        let pattern = needed(name)?;
        if !names.contains_key(pattern) {
            names.insert(pattern, endpoint(pattern, endpoints)?);
        }
        Ok(names[pattern].clone())
    };
    let latency = node.has_attribute("latency_cons").then(|| number("latency_cons", "seconds")).transpose()?;
    if latency.is_some_and(|seconds| !DURATIONS.contains(&seconds)) {
        return Err("`latency_cons` is in seconds, from 1e-12 to 1".to_owned());
    }
    let bandwidth = number("bandwidth", "bits a second")? / 8.0;
    Ok(Flow { from: end("src")?, to: end("dst")?, bandwidth, latency, ..Flow::default() })
}

/// With no endpoints to match, the pattern names one itself, less the `.*` at its ends.
fn endpoint(pattern: &str, endpoints: &[String]) -> Result<String, String> {
    let (bare, shown) = (pattern.trim_start_matches(".*").trim_end_matches(".*"), excerpt(pattern));
    if endpoints.is_empty() || endpoints.iter().any(|name| name == bare) {
        return Ok(bare.to_owned());
    }
    let whole = Regex::new(&format!("^(?:{pattern})$")).map_err(|why| format!("\"{shown}\" is no pattern: {why}"))?;
    let mut matches = endpoints.iter().filter(|name| whole.is_match(name));
    match (matches.next(), matches.next()) {
        (Some(one), Some(other)) => Err(format!("\"{shown}\" matches both {} and {}", excerpt(one), excerpt(other))),
        (found, _) => Ok(found.map_or(bare, String::as_str).to_owned()),
    }
}

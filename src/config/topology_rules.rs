//! Which shape keys each kind of topology takes, and the limits on its size.

use std::path::Path;

use super::choices::TopologyKind as Kind;
use super::custom_rules;
use super::diagnostic::{Code, Problem};
use super::keys::{self, limits};
use super::settings::Settings;
use super::spec::{Faults, Graph, TopologySpec};

/// The keys that a kind takes besides `kind`; first those that it needs, each with an example.
fn keys_of(kind: Kind) -> (&'static [(&'static str, &'static str)], &'static [&'static str]) {
    const AXES: &[(&str, &str)] = &[("topology.size", "[4, 4]")];
    const COUNT: &[(&str, &str)] = &[("topology.size", "8")];
    match kind {
        Kind::Mesh => (AXES, &["concentration", "express"]),
        Kind::Torus => (AXES, &["concentration", "express", "folded"]),
        Kind::FlattenedButterfly => (AXES, &["concentration"]),
        Kind::Ring => (COUNT, &["concentration", "express", "folded"]),
        Kind::Spidergon | Kind::FullyConnected => (COUNT, &["concentration"]),
        Kind::Crossbar | Kind::Bus => (COUNT, &[]),
        Kind::Butterfly | Kind::Omega | Kind::Benes | Kind::FatTree => {
            (&[("topology.radix", "2"), ("topology.levels", "3")], &[])
        }
        Kind::Custom => (&[], &["routers", "links", "one_way_links", "endpoints", "concentration", "file"]),
    }
}

pub fn topology(settings: &Settings, folder: &Path, problems: &mut Vec<Problem>) -> Option<TopologySpec> {
    let kind: Kind = settings.choice("topology.kind")?;
    check_keys(settings, kind, problems);
    let concentration = settings.number("topology.concentration").unwrap_or(1);
    let (size, custom) = match kind {
        Kind::Custom => (vec![], custom_rules::graph(settings, folder, concentration, problems)?),
        _ if kind.is_staged() => {
            (vec![settings.number("topology.radix")?; settings.number("topology.levels")?], Graph::default())
        }
        _ => (settings.numbers("topology.size")?, Graph::default()),
    };
    let spec = TopologySpec {
        kind,
        size,
        concentration,
        folded: settings.flag("topology.folded").unwrap_or(false),
        express: settings.number("topology.express"),
        custom,
        unused_endpoints: Vec::new(),
        faults: Faults {
            links: settings.pairs("faults.links").unwrap_or_default(),
            routers: settings.numbers("faults.routers").unwrap_or_default(),
        },
    };
    problems.extend(check_size(&spec).err());
    Some(spec)
}

fn check_keys(settings: &Settings, kind: Kind, problems: &mut Vec<Problem>) {
    let (needed, optional) = keys_of(kind);
    for &(key, example) in needed.iter().filter(|key| settings.lacks(key.0)) {
        let fix = format!("add {} = {example} under [topology]", &key["topology.".len()..]);
        problems.push(Problem::new(key, Code::MissingKey, format!("a {kind} needs `{key}`"), fix));
    }
    let taken: Vec<_> = needed.iter().map(|key| &key.0["topology.".len()..]).chain(optional.iter().copied()).collect();
    for key in keys::all().filter(|key| settings.has(key.path)) {
        let is_default = match key.path {
            "topology.concentration" => settings.number(key.path) == Some(1),
            path => settings.flag(path) == Some(false),
        };
        if key.parts().0 == "topology" && key.parts().1 != "kind" && !taken.contains(&key.parts().1) && !is_default {
            let (message, fix) = (
                format!("a {kind} takes no `{}`", key.path),
                format!("remove it; a {kind} takes {}", taken.join(", ")),
            );
            problems.push(Problem::new(key.path, Code::Conflict, message, fix));
        }
    }
}

fn check_size(spec: &TopologySpec) -> Result<(), Problem> {
    let TopologySpec { kind, ref size, concentration, .. } = *spec;
    let places = size.iter().fold(1usize, |product, &axis| product.saturating_mul(axis));
    let key = if kind.is_staged() { "topology.levels" } else { "topology.size" };
    let refuse = |key, message: String, fix: String| Err(Problem::new(key, Code::OutOfRange, message, fix));
    let (routers, ports) = match kind {
        Kind::Crossbar | Kind::Bus => (2, places),
        Kind::Benes => ((places / size[0]).saturating_mul(2 * size.len() - 1), size[0]),
        Kind::FatTree if size.len() > 1 => ((places / size[0]).saturating_mul(size.len()), 2 * size[0]),
        _ if kind.is_staged() => ((places / size[0]).saturating_mul(size.len()), size[0]),
        _ if kind.is_all_to_all() => (places, concentration + size.iter().map(|axis| axis - 1).sum::<usize>()),
        _ => (places, 0),
    };
    let longest = size.iter().copied().max().unwrap_or(0);
    let longest_skip = if kind.wraps() { longest / 2 } else { longest.saturating_sub(1) };
    if keys_of(kind).0.first().is_some_and(|key| key.1 == "8") && size.len() > 1 {
        Err(Problem::new(key, Code::Conflict, format!("a {kind} has one size"), format!("write size = {places}")))
    } else if kind == Kind::Spidergon && (routers % 2 == 1 || routers < 4) {
        let fix = format!("write size = {}", routers.next_multiple_of(2).max(4));
        refuse(key, "a Spidergon has an even number of routers, 4 or more".into(), fix)
    } else if routers > limits::ROUTERS {
        refuse(key, format!("this {kind} is beyond the limit of {} routers", limits::ROUTERS), "make it smaller".into())
    } else if ports > limits::PORTS {
        let message = format!("a router would have {ports} ports, beyond the limit of {}", limits::PORTS);
        refuse(if kind.is_staged() { "topology.radix" } else { key }, message, "make it smaller".into())
    } else if places * concentration > limits::ENDPOINTS {
        let message = format!("{} endpoints are beyond the limit of {}", places * concentration, limits::ENDPOINTS);
        refuse(
            if concentration > 1 { "topology.concentration" } else { key },
            message,
            "lower the size or the concentration".into(),
        )
    } else if spec.express.is_some_and(|skip| skip > longest_skip) {
        let fix = if longest_skip < 2 { "remove the key".into() } else { format!("use 2 to {longest_skip}") };
        refuse("topology.express", format!("no route in this {kind} is long enough for these express links"), fix)
    } else {
        Ok(())
    }
}

//! Which shape keys each kind of topology takes, and the limits on its size.

use std::path::Path;

use super::choices::TopologyKind as Kind;
use super::custom_rules;
use super::diagnostic::{Code, Problem};
use super::key::Key;
use super::keys::*;
use super::settings::Settings;
use super::spec::{Faults, Graph, TopologySpec};

/// The keys that a kind needs, each with an example.
fn needed_keys(kind: Kind) -> Vec<(&'static Key, &'static str)> {
    match kind {
        Kind::Mesh | Kind::Torus | Kind::FlattenedButterfly => vec![(TOPOLOGY_SIZE, "[4, 4]")],
        Kind::Ring | Kind::Spidergon | Kind::FullyConnected | Kind::Crossbar | Kind::Bus => vec![(TOPOLOGY_SIZE, "8")],
        Kind::Butterfly | Kind::Omega | Kind::Benes | Kind::FatTree => {
            vec![(TOPOLOGY_RADIX, "2"), (TOPOLOGY_LEVELS, "3")]
        }
        Kind::Custom => vec![],
    }
}

fn optional_keys(kind: Kind) -> Vec<&'static Key> {
    match kind {
        Kind::Mesh => vec![TOPOLOGY_CONCENTRATION, TOPOLOGY_EXPRESS, TOPOLOGY_ENDPOINTS],
        Kind::Torus | Kind::Ring => {
            vec![TOPOLOGY_CONCENTRATION, TOPOLOGY_EXPRESS, TOPOLOGY_FOLDED, TOPOLOGY_ONE_WAY, TOPOLOGY_ENDPOINTS]
        }
        Kind::FlattenedButterfly | Kind::Spidergon | Kind::FullyConnected => vec![TOPOLOGY_CONCENTRATION],
        Kind::Crossbar | Kind::Bus | Kind::Butterfly | Kind::Omega | Kind::Benes | Kind::FatTree => vec![],
        Kind::Custom => vec![
            TOPOLOGY_ROUTERS,
            TOPOLOGY_LINKS,
            TOPOLOGY_ONE_WAY_LINKS,
            TOPOLOGY_ENDPOINTS,
            TOPOLOGY_CONCENTRATION,
            TOPOLOGY_FILE,
        ],
    }
}

pub fn topology(settings: &Settings, folder: &Path, problems: &mut Vec<Problem>) -> Option<TopologySpec> {
    let kind = settings.get(TOPOLOGY_KIND)?;
    check_keys(settings, kind, problems);
    let concentration = settings.get(TOPOLOGY_CONCENTRATION).unwrap_or(1);
    let (size, custom) = match kind {
        Kind::Custom => (vec![], custom_rules::graph(settings, folder, concentration, problems)?),
        _ if kind.is_staged() => {
            (vec![settings.get(TOPOLOGY_RADIX)?; settings.get(TOPOLOGY_LEVELS)?], Graph::default())
        }
        Kind::Mesh | Kind::Torus | Kind::Ring if settings.has(TOPOLOGY_ENDPOINTS) => {
            let size = settings.get(TOPOLOGY_SIZE)?;
            let routers = size.iter().fold(1usize, |product, &axis| product.saturating_mul(axis));
            (size, custom_rules::on_grid(settings, routers, problems)?)
        }
        _ => (settings.get(TOPOLOGY_SIZE)?, Graph::default()),
    };
    let spec = TopologySpec {
        kind,
        bypassed_dies: settings.get(CHIPLETS_DIES).filter(|_| settings.get(CHIPLETS_BYPASS) == Some(true)).map(
            |mut dies| {
                dies.resize(size.len(), 1);
                dies
            },
        ),
        one_way: settings.get(TOPOLOGY_ONE_WAY).unwrap_or(false),
        size,
        concentration,
        folded: settings.get(TOPOLOGY_FOLDED).unwrap_or(false),
        express: settings.get(TOPOLOGY_EXPRESS),
        custom,
        unused_endpoints: Vec::new(),
        faults: Faults {
            links: settings.get(FAULTS_LINKS).unwrap_or_default(),
            routers: settings.get(FAULTS_ROUTERS).unwrap_or_default(),
        },
    };
    problems.extend(check_size(&spec).err());
    Some(spec)
}

fn check_keys(settings: &Settings, kind: Kind, problems: &mut Vec<Problem>) {
    let needed = needed_keys(kind);
    for &(key, example) in needed.iter().filter(|key| settings.lacks(key.0)) {
        let fix = format!("add {} = {example} under [topology]", key.parts().1);
        problems.push(Problem::new(key.path, Code::MissingKey, format!("a {kind} needs `{key}`"), fix));
    }
    let taken: Vec<_> = needed.iter().map(|key| key.0).chain(optional_keys(kind)).map(|key| key.parts().1).collect();
    for key in CONFIG.all().filter(|key| settings.has(key)) {
        let is_default = (key.path == TOPOLOGY_CONCENTRATION.path && settings.get(TOPOLOGY_CONCENTRATION) == Some(1))
            || [TOPOLOGY_FOLDED, TOPOLOGY_ONE_WAY]
                .iter()
                .any(|it| key.path == it.path && settings.get(it) == Some(false));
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
    let key = if kind.is_staged() { TOPOLOGY_LEVELS.path } else { TOPOLOGY_SIZE.path };
    let refuse = |key, message: String, fix: String| Err(Problem::new(key, Code::OutOfRange, message, fix));
    let (routers, ports) = match kind {
        Kind::Bus if spec.segments() > 1 => (2, size[0].max(size[1].saturating_add(1))),
        Kind::Crossbar | Kind::Bus => (2, places),
        Kind::Benes => ((places / size[0]).saturating_mul(2 * size.len() - 1), size[0]),
        Kind::FatTree if size.len() > 1 => ((places / size[0]).saturating_mul(size.len()), 2 * size[0]),
        _ if kind.is_staged() => ((places / size[0]).saturating_mul(size.len()), size[0]),
        _ if kind.is_all_to_all() => (places, concentration + size.iter().map(|axis| axis - 1).sum::<usize>()),
        _ => (places, 0),
    };
    let longest = size.iter().copied().max().unwrap_or(0);
    let longest_skip = if kind.wraps() { longest / 2 } else { longest.saturating_sub(1) };
    if kind == Kind::Bus && size.len() > 2 {
        let (message, fix) = ("a bus has one size, or two", "write size = [3, 4] for 3 segments of 4 endpoints");
        Err(Problem::new(key, Code::Conflict, message, fix))
    } else if kind != Kind::Bus && needed_keys(kind).first().is_some_and(|key| key.1 == "8") && size.len() > 1 {
        Err(Problem::new(key, Code::Conflict, format!("a {kind} has one size"), format!("write size = {places}")))
    } else if kind == Kind::Spidergon && (routers % 2 == 1 || routers < 4) {
        let fix = format!("write size = {}", routers.next_multiple_of(2).max(4));
        refuse(key, "a Spidergon has an even number of routers, 4 or more".into(), fix)
    } else if routers > limits::ROUTERS {
        refuse(key, format!("this {kind} is beyond the limit of {} routers", limits::ROUTERS), "make it smaller".into())
    } else if ports > limits::PORTS {
        let message = format!("a router would have {ports} ports, beyond the limit of {}", limits::PORTS);
        refuse(if kind.is_staged() { TOPOLOGY_RADIX.path } else { key }, message, "make it smaller".into())
    } else if places * concentration > limits::ENDPOINTS {
        let message = format!("{} endpoints are beyond the limit of {}", places * concentration, limits::ENDPOINTS);
        refuse(
            if concentration > 1 { TOPOLOGY_CONCENTRATION.path } else { key },
            message,
            "lower the size or the concentration".into(),
        )
    } else if spec.express.is_some_and(|skip| skip > longest_skip) {
        let fix = if longest_skip < 2 { "remove the key".into() } else { format!("use 2 to {longest_skip}") };
        refuse(TOPOLOGY_EXPRESS.path, format!("no route in this {kind} is long enough for these express links"), fix)
    } else {
        Ok(())
    }
}

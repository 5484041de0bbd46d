//! Which shape keys each kind of topology takes, and the limits on its size.

use super::choices::TopologyKind;
use super::diagnostic::{Code, Problem};
use super::keys::limits;
use super::settings::Settings;
use super::spec::TopologySpec;

pub fn topology(settings: &Settings, problems: &mut Vec<Problem>) -> Option<TopologySpec> {
    let kind: TopologyKind = settings.choice("topology.kind")?;
    let is_grid = matches!(kind, TopologyKind::Mesh | TopologyKind::Torus);
    if settings.lacks("topology.size") {
        let example = if is_grid { "[4, 4]" } else { "8" };
        problems.push(Problem::new(
            "topology.size",
            Code::MissingKey,
            format!("a {kind} needs `topology.size`"),
            format!("add size = {example} under [topology]"),
        ));
    }
    let spec = TopologySpec {
        kind,
        size: settings.numbers("topology.size")?,
        concentration: settings.number("topology.concentration").unwrap_or(1),
    };
    let routers = spec.size.iter().fold(1usize, |product, &axis| product.saturating_mul(axis));
    let mut refuse = |key, code, message: String, fix: String| problems.push(Problem::new(key, code, message, fix));
    if !is_grid && spec.size.len() > 1 {
        refuse("topology.size", Code::Conflict, format!("a {kind} has one size"), format!("write size = {routers}"));
    } else if kind == TopologyKind::Spidergon && (routers % 2 == 1 || routers < 4) {
        refuse(
            "topology.size",
            Code::OutOfRange,
            "a Spidergon has an even number of routers, 4 or more".into(),
            format!("write size = {}", routers.next_multiple_of(2).max(4)),
        );
    } else if routers > limits::ROUTERS {
        refuse(
            "topology.size",
            Code::OutOfRange,
            format!("this {kind} is beyond the limit of {} routers", limits::ROUTERS),
            "make it smaller; `concentration` adds endpoints without routers".into(),
        );
    } else if routers * spec.concentration > limits::ENDPOINTS {
        refuse(
            "topology.concentration",
            Code::OutOfRange,
            format!("{} endpoints are beyond the limit of {}", routers * spec.concentration, limits::ENDPOINTS),
            "lower the size or the concentration".into(),
        );
    }
    Some(spec)
}

//! Finishes a draft: gives each VC class its VCs, and merges the rules into masks.

use std::ops::Range;

use super::draft::{Draft, Rule, VcSet};
use super::expr::Expr;
use super::program::{Choice, RouteProgram};
use crate::bits::{index_width, ones};
use crate::config::{Algorithm, Lockstep, NetworkSpec, Pipeline, Recovery, limits};

const DEFAULT_VCS: usize = 2;
/// They count how often a packet has been drained. When they are full, it keeps to the tour.
const DRAIN_BITS: u32 = 6;
/// A second VC hides the classic pipeline's VC allocation. The others gain nothing measurable from it.
const CLASSIC_EJECTION_VCS: usize = 2;

pub(super) fn finish(mut draft: Draft, algorithm: Algorithm, spec: &NetworkSpec) -> RouteProgram {
    if draft.header.is_empty() {
        // Verilog has no vector of no bits.
        draft.field("spare", &Expr::truth(false));
    }
    if let Some((name, width)) = spec.lockstep().and_then(own_field) {
        draft.field(name, &Expr::constant(0, width));
    }
    let (adaptive, fixed): (Vec<_>, Vec<_>) = draft.rules.iter().partition(|rule| rule.vc_set == VcSet::Adaptive);
    let classes = (fixed.iter())
        .map(|rule| if let VcSet::Classes(range) = &rule.vc_set { range.end } else { 1 })
        .fold(1, usize::max);
    let needed_vcs = classes + usize::from(!adaptive.is_empty());
    // Bubbles exist to save VCs, and AXI's channels, or many virtual networks, bring enough of their own.
    let is_sparing = spec.routing.uses_bubbles
        || spec.router.prefers_few_vcs
        || DEFAULT_VCS * spec.stream.virtual_networks > limits::VCS;
    let vcs = spec.router.vcs.unwrap_or(
        needed_vcs.max(if is_sparing { 1 } else { DEFAULT_VCS }).next_multiple_of(spec.router.input_speedup),
    );
    let ordered = spec.routing.ordered;
    let shares = !adaptive.is_empty() || spec.routing.shares_dateline_vcs;
    let plan = Plan {
        vcs,
        classes,
        shared: if shares { vcs.saturating_sub(classes) } else { 0 },
        classes_use_shared: adaptive.is_empty(),
    };

    let flow = |field: fn(&super::program::Field) -> &Expr| {
        ordered.then(|| draft.header.iter().map(|f| field(f).clone()).collect::<Vec<_>>())
    };
    let flow_at_hop = flow(|field| &field.value);
    let choices = [fixed, adaptive].into_iter().filter(|rules| !rules.is_empty());
    RouteProgram {
        warnings: Vec::new(),
        algorithm,
        implementation: spec.routing.implementation,
        ordered,
        vcs,
        needed_vcs,
        shared_vcs: ones(plan.shared as u32) as u16,
        ejection_vcs: if ordered || spec.router.pipeline != Pipeline::Classic {
            1
        } else {
            vcs.min(CLASSIC_EJECTION_VCS)
        },
        injection_vcs: plan.mask_of(0..vcs, flow(|field| &field.initial).as_deref()),
        deliverable: deliverable(&draft),
        choices: choices.map(|rules| plan.merge(&rules, flow_at_hop.as_deref())).collect(),
        header: draft.header,
        random_widths: draft.random_widths,
        coins: draft.coins,
        detour: draft.detour,
    }
}

/// The highest bits of the header, which the router sets for itself.
fn own_field(kind: Lockstep) -> Option<(&'static str, u32)> {
    match kind {
        Lockstep::Deflection => Some(("hold", 2)),
        Lockstep::Tdm => None,
        Lockstep::Recovery(Recovery::Drain) => Some(("drains", DRAIN_BITS)),
        Lockstep::Circuit | Lockstep::Recovery(_) => Some(("probe", 1)),
    }
}

fn deliverable(draft: &Draft) -> Expr {
    let (tdest, topology) = (draft.tdest(), draft.topology);
    let mut inside: Vec<Range<usize>> = Vec::new();
    for endpoint in &topology.endpoints {
        match inside.last_mut() {
            Some(run) if run.end == endpoint.id => run.end += 1,
            _ => inside.push(endpoint.id..endpoint.id + 1),
        }
    }
    Expr::any(inside.into_iter().map(|run| tdest.below(run.end).and(&tdest.below(run.start).not())))
}

/// The shared VCs are the lowest. The classes divide the rest.
struct Plan {
    vcs: usize,
    classes: usize,
    shared: usize,
    classes_use_shared: bool,
}

impl Plan {
    fn merge(&self, rules: &[&Rule], flow: Option<&[Expr]>) -> Choice {
        let mut groups: Vec<(&VcSet, Expr)> = Vec::new();
        // An ejection port has its own VCs, whatever the mask says.
        for rule in rules.iter().filter(|rule| rule.vc_set != VcSet::Ejection) {
            match groups.iter_mut().find(|(vc_set, _)| *vc_set == &rule.vc_set) {
                Some((_, when)) => *when = when.or(&rule.when),
                None => groups.push((&rule.vc_set, rule.when.clone())),
            }
        }
        let vcs = (groups.into_iter())
            .map(|(vc_set, when)| (when, self.mask(vc_set, flow)))
            .reduce(|(_, otherwise), (when, mask)| (when.clone(), when.select(&mask, &otherwise)))
            .map_or(self.mask_of(0..self.vcs, None), |(_, vcs)| vcs);
        Choice { ports: Expr::any(rules.iter().map(|rule| rule.when.gate(&rule.ports))), vcs }
    }

    /// With too few VCs the classes overlap, and the proof shows what follows.
    fn mask(&self, vc_set: &VcSet, flow: Option<&[Expr]>) -> Expr {
        match vc_set {
            VcSet::Ejection => self.mask_of(0..self.vcs, None),
            VcSet::Adaptive => self.mask_of(0..if self.shared > 0 { self.shared } else { self.vcs }, None),
            VcSet::Classes(classes) => {
                let start_of = |class| self.shared + class * (self.vcs - self.shared) / self.classes;
                let start = start_of(classes.start);
                let own = self.mask_of(start..start_of(classes.end).max(start + 1), flow);
                if self.classes_use_shared { own.or(&self.mask_of(0..self.shared, None)) } else { own }
            }
        }
    }

    /// All of the VCs; or, to keep a flow in order, the one that its header hashes to.
    fn mask_of(&self, vcs: Range<usize>, flow: Option<&[Expr]>) -> Expr {
        let width = self.vcs as u32;
        match flow {
            Some(fields) if vcs.len() > 1 => hash(fields, vcs.len()).one_hot(vcs.start, width),
            _ => Expr::constant(ones(vcs.len() as u32) << vcs.start, width),
        }
    }
}

/// Folds every bit in, so that no link sees only flows with the same hash.
fn hash(fields: &[Expr], count: usize) -> Expr {
    let chunk = index_width(count) + if count.is_power_of_two() { 0 } else { 2 };
    let chunks = fields.iter().flat_map(|f| (0..f.width()).step_by(chunk as usize).map(move |low| f.slice(low, chunk)));
    chunks.fold(Expr::truth(false), |sum, next| sum.xor(&next)).digit(1, count).named(format!("vc_of_{count}"))
}

//! Finds the algorithms that can serve a request, and the best number of chunks for each.

use std::collections::HashSet;
use std::sync::Arc;

use super::algorithms::{self, Recipe};
use super::estimate::predict;
use super::job::Job;
use super::request::Request;
use super::routes::Routes;
use crate::config::Choice;
use crate::config::collectives::{Operation, Strategy};
use crate::error::{Error, Result};

/// Limits on a run, whose every piece and byte is kept until it has been checked.
pub const MOST_PIECES: usize = 1 << 22;
pub const MOST_BYTES: usize = 1 << 30;
/// The search for the best number of chunks stops here, to stay quick.
const MOST_PIECES_TRIED: usize = 1 << 18;

#[derive(Clone, Debug)]
pub enum Form {
    Endpoints(Arc<Recipe>),
    Routers { group: usize },
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pub strategy: Strategy,
    pub form: Form,
    pub chunks: usize,
    pub predicted_cycles: u64,
}

/// Which of the algorithms that can serve are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    All,
    /// Not those whose loads alone rule them out, which are also the slowest to predict.
    Contenders,
}

/// A schedule for each algorithm, the best predicted first. There is at least one.
pub fn candidates(routes: &Routes, request: &Request, chunks: Option<usize>, field: Field) -> Result<Vec<Schedule>> {
    let (mut entrants, mut refusal) = (Vec::new(), None);
    for &strategy in Strategy::ALL.iter().filter(|strategy| strategy.applies_to(request.operation)) {
        match forms(routes, request, strategy, chunks) {
            Ok(forms) => {
                entrants.extend(forms.into_iter().map(|form| (heaviest_load(routes, request, &form), strategy, form)))
            }
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    entrants.sort_by_key(|entrant| entrant.0);
    let mut schedules: Vec<Schedule> = Vec::new();
    for (load, strategy, form) in entrants {
        if field == Field::All || schedules.iter().all(|rival| load < rival.predicted_cycles) {
            schedules.push(best_chunking(routes, request, strategy, &form, chunks));
        }
    }
    schedules.sort_by_key(|schedule| schedule.predicted_cycles);
    let mut seen = HashSet::new();
    schedules.retain(|schedule| seen.insert(schedule.strategy as usize));
    refusal.filter(|_| schedules.is_empty()).map_or(Ok(schedules), Err)
}

/// The flits of the busiest port or link.
fn heaviest_load(routes: &Routes, request: &Request, form: &Form) -> u64 {
    let Form::Endpoints(recipe) = form else { return 0 };
    let (blocks, mut loads) = (request.blocks(recipe.blocks, routes.flit_bytes()), vec![0; routes.resource_count()]);
    for step in recipe.rounds.iter().flatten() {
        let flits =
            routes.flits(step.slots.iter().map(|&slot| blocks[request.block_of(slot, blocks.len())].len()).sum());
        if flits > 0 {
            routes
                .resources(request.members[step.from], request.members[step.to])
                .for_each(|used| loads[used] += flits);
        }
    }
    loads.into_iter().max().unwrap_or(0) as u64
}

/// The algorithm that is asked for, or else the best predicted one.
pub fn choose(routes: &Routes, request: &Request, strategy: Option<Strategy>) -> Result<Schedule> {
    match strategy {
        Some(strategy) => plan(routes, request, strategy, None),
        None => Ok(candidates(routes, request, None, Field::Contenders)?.swap_remove(0)),
    }
}

pub fn plan(routes: &Routes, request: &Request, strategy: Strategy, chunks: Option<usize>) -> Result<Schedule> {
    let forms = forms(routes, request, strategy, chunks)?;
    let mut schedules: Vec<_> =
        forms.iter().map(|form| best_chunking(routes, request, strategy, form, chunks)).collect();
    schedules.sort_by_key(|schedule| schedule.predicted_cycles);
    Ok(schedules.swap_remove(0))
}

/// The ways in which an algorithm can serve. There is at least one.
fn forms(routes: &Routes, request: &Request, strategy: Strategy, chunks: Option<usize>) -> Result<Vec<Form>> {
    request.validate()?;
    let operation = request.operation;
    if !strategy.applies_to(operation) {
        let others: Vec<_> = Strategy::ALL.iter().filter(|s| s.applies_to(operation)).map(|s| s.to_string()).collect();
        return Err(Error::usage(format!("{strategy} does not apply to {operation}\nhelp: use {}", others.join(", "))));
    }
    let too_big = |what: String| {
        let ranks = request.ranks();
        Error::usage(format!(
            "a {strategy} {operation} among {ranks} endpoints would move over {what}, which is the limit"
        ))
    };
    if algorithms::size(strategy, request).saturating_mul(chunks.unwrap_or(1)) > MOST_PIECES {
        return Err(too_big(format!("{MOST_PIECES} pieces")));
    }
    let mut forms = match strategy {
        Strategy::InNetwork => vec![Form::Routers { group: group_of(routes, request)? }],
        _ if routes.packet_room() == 0 => {
            return Err(Error::usage(
                "packets may overtake one another here, so each starts with its number, which leaves no room for data\n\
                 help: raise `stream.max_packet_flits`",
            ));
        }
        _ => algorithms::recipes(strategy, request, routes).into_iter().map(|r| Form::Endpoints(r.into())).collect(),
    };
    forms.retain(|form| moved_bytes(request, form) <= MOST_BYTES);
    if forms.is_empty() { Err(too_big(format!("{} GiB", MOST_BYTES >> 30))) } else { Ok(forms) }
}

fn best_chunking(
    routes: &Routes,
    request: &Request,
    strategy: Strategy,
    form: &Form,
    chunks: Option<usize>,
) -> Schedule {
    let with = |chunks| {
        let schedule = Schedule { strategy, form: form.clone(), chunks, predicted_cycles: 0 };
        Schedule { predicted_cycles: predict(&Job::of(routes, request, &schedule, 0)), ..schedule }
    };
    let mut best = with(chunks.unwrap_or(1));
    let is_open = chunks.is_none() && !matches!(strategy, Strategy::Direct | Strategy::InNetwork);
    while is_open && 2 * best.chunks * algorithms::size(strategy, request) <= MOST_PIECES_TRIED {
        match with(2 * best.chunks) {
            finer if finer.predicted_cycles * 100 < best.predicted_cycles * 99 => best = finer,
            _ => break,
        }
    }
    best
}

/// Roughly, all that the endpoints receive.
pub fn moved_bytes(request: &Request, form: &Form) -> usize {
    match form {
        Form::Routers { .. } => request.bytes.saturating_mul(request.ranks()),
        Form::Endpoints(recipe) => {
            let slots: usize = recipe.rounds.iter().flatten().map(|step| step.slots.len()).sum();
            request.bytes.saturating_mul(slots) / recipe.blocks
        }
    }
}

/// The configured group of exactly these members, if the routers can do the operation.
fn group_of(routes: &Routes, request: &Request) -> Result<usize> {
    let (spec, operation) = (&routes.design.analysis.spec.collectives, request.operation);
    let is_copy = matches!(operation, Operation::Broadcast | Operation::AllGather);
    let is_built = spec.as_ref().is_some_and(|spec| if is_copy { spec.multicast } else { spec.reduction });
    let key = if is_copy { "multicast" } else { "reduction" };
    let Some(tree) = routes.tree().filter(|_| is_built) else {
        return Err(Error::usage(format!("an in-network {operation} needs `collectives.{key} = true`")));
    };
    let element = request.arithmetic.element;
    if !is_copy && !routes.data_width().is_multiple_of(8 * element.bytes()) {
        return Err(Error::usage(format!("{element} elements do not fill a flit of {} bits", routes.data_width())));
    }
    let mut members = request.members.clone();
    members.sort_unstable();
    tree.groups.iter().position(|group| *group == members).ok_or_else(|| {
        Error::usage(format!(
            "the routers know no group of exactly these endpoints\n\
             help: add a [[collectives.group]] with members = {members:?}"
        ))
    })
}

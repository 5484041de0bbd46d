//! Every algorithm against its operation's definition, on a network that is perfect or that spoils one message.

use super::element::Arithmetic;
use super::graph::Work;
use super::request::Skew;
use super::values::Memory;
use super::*;
use crate::config::Choice;
use crate::config::collectives::Strategy;
use crate::test_support::design;

fn verify(job: &Job, spoilt: Option<usize>) -> std::result::Result<(), String> {
    let mut memory = Memory::new(&job.values, job.graph.tasks.len());
    let mut sent = 0;
    for (id, task) in job.graph.tasks.iter().enumerate() {
        if let Work::Send(message) = &task.work {
            memory.arrived[id] = memory.gather(&message.parts);
            memory.arrived[id][0] ^= u8::from(spoilt == Some(sent));
            sent += 1;
        }
    }
    job.verify(&mut memory)
}

fn each_job(request: &Request, routes: &Routes, check: impl Fn(&Job, String)) {
    let strategies = Strategy::ALL.iter().filter(|&&s| s.applies_to(request.operation) && s != Strategy::InNetwork);
    for (&strategy, chunks) in strategies.flat_map(|strategy| [(strategy, 1), (strategy, 3)]) {
        let schedule = plan(routes, request, strategy, Some(chunks)).unwrap();
        check(&Job::of(routes, request, &schedule, 1), format!("{strategy} in {chunks} chunks: {request:?}"));
    }
}

#[test]
fn every_algorithm_meets_its_definition_for_any_group_and_root() {
    let design = design("size = [4, 4]");
    let routes = Routes::new(&design);
    for (&operation, count) in Operation::ALL.iter().flat_map(|op| [2, 3, 4, 6, 7, 9, 13, 16].map(|count| (op, count)))
    {
        for bytes in [4 * count, 1000] {
            let members = (0..count).map(|rank| (7 * rank + 2) % 16).collect();
            let request = Request { members, root: count / 2, ..Request::among_all(&design, operation, bytes) };
            each_job(&request, &routes, |job, case| assert_eq!(verify(job, None), Ok(()), "{case}"));
        }
    }
}

#[test]
fn one_wrong_bit_in_any_message_is_noticed() {
    let design = design("size = [3, 2]");
    let routes = Routes::new(&design);
    for &operation in Operation::ALL {
        each_job(&Request::among_all(&design, operation, 240), &routes, |job, case| {
            for message in 0..job.graph.messages().count() {
                assert!(verify(job, Some(message)).is_err(), "message {message} of {case}");
            }
        });
    }
}

#[test]
fn every_type_and_reducer_gives_one_result_in_any_order() {
    let design = design("size = [10, 7]");
    let routes = Routes::new(&design);
    let all = Element::ALL.iter().zip(Reducer::ALL.iter().cycle());
    for (&element, &reducer) in all {
        let arithmetic = Arithmetic { element, reducer: if element.is_float() { Reducer::Add } else { reducer } };
        let request = Request { arithmetic, ..Request::among_all(&design, Operation::Reduce, 256) };
        each_job(&request, &routes, |job, case| assert_eq!(verify(job, None), Ok(()), "{case}"));
    }
}

#[test]
fn a_skewed_all_to_all_loads_the_popular_rank_both_ways() {
    let design = design("size = [2, 2]");
    let routes = Routes::new(&design);
    for (is_return, phrase) in [(false, "endpoint 0 receives 1440 flits"), (true, "endpoint 0 sends 1440 flits")] {
        // Rank 0's share is 1 / (1 + 1/2 + 1/3 + 1/4), or 480 of 1,000 flits.
        let skew = Some(Skew { exponent: 1.0, is_return });
        let request = Request { skew, ..Request::among_all(&design, Operation::AllToAll, 8000) };
        each_job(&request, &routes, |job, case| assert_eq!(verify(job, None), Ok(()), "{case}"));
        let job = Job::of(&routes, &request, &plan(&routes, &request, Strategy::Direct, None).unwrap(), 1);
        let reason = estimate::lower_bound(&job).reason;
        assert!(reason.starts_with(phrase), "{reason}");
    }
}

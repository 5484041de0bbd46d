//! Odd configs, drawn from a fixed seed. `PROPTEST_CASES` draws more.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Project;

pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 8, ..Config::default() }
}

fn shape() -> impl Strategy<Value = String> {
    prop_oneof![
        (select(vec!["mesh", "torus"]), 1..=3, 1..=2, 1..=2, select(vec!["xy", "yx"])).prop_map(
            |(kind, x, y, c, order)| format!(
                "kind = '{kind}'; size = [{x}, {y}]; concentration = {c}; [routing]; algorithm = '{order}'"
            )
        ),
        (1..=6).prop_map(|size| format!("kind = 'ring'; size = {size}; [routing]")),
        (2..=4).prop_map(|half| format!("kind = 'spidergon'; size = {}; [routing]", 2 * half)),
    ]
}

/// The keys of `[router]` but for `vcs` and `input_speedup`.
pub fn router() -> impl Strategy<Value = String> {
    let names = |key: &'static str, values: &[&'static str]| {
        select(values.to_vec()).prop_map(move |value| format!("{key} = '{value}'"))
    };
    (
        1..=7,
        names("pipeline", &["single-cycle", "two-cycle", "classic"]),
        names("allocator", &["input-first", "output-first", "wavefront"]),
        names("arbiter", &["round-robin", "matrix", "age"]),
        names("crossbar", &["mux", "matrix"]),
        names("storage", &["auto", "flip-flops", "lut-ram", "block-ram", "sram"]),
    )
        .prop_filter("a clocked read takes a cycle", |keys| {
            !keys.1.contains("single") || !keys.5.contains("ram") || keys.5.contains("lut")
        })
        .prop_map(|(depth, a, b, c, d, e)| format!("buffer_depth = {depth}; {a}; {b}; {c}; {d}; {e}"))
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn odd_configs_are_clean_and_deliver(
        shape in shape(), router in router(), ordered: bool, vcs in 2..=5, speedup in 1..=5, width in 1..=70, user in 0..=3,
    ) {
        let vcs = format!("{vcs}; input_speedup = {}", if vcs % speedup == 0 { speedup } else { 1 });
        let stream = format!("[link]; data_width = {width}; [stream]; keep = {}; user_width = {user}", width % 8 == 0);
        Project::new(&format!("{shape}; ordered = {ordered}; [router]; vcs = {vcs}; {router}; {stream}")).assert_works(4);
    }
}

/// A random tree with more links, some of them one-way, routers without endpoints, and faults.
fn graph() -> impl Strategy<Value = String> {
    (3..=8usize, any::<u64>()).prop_map(|(routers, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut links: Vec<_> = (1..routers).map(|id| [id, random.usize(..id)]).collect();
        let mut pair = || Some(random.usize(..routers)).map(|from| [from, (from + random.usize(1..routers)) % routers]).unwrap();
        links.extend((0..routers / 2 + 1).map(|_| pair()));
        let one_way = [pair(), pair()];
        let endpoints: Vec<_> = (0..routers).map(|_| random.usize(..routers)).collect();
        let dead_links: Vec<_> = (0..random.usize(..3)).map(|_| links[random.usize(..links.len())]).collect();
        let dead_routers: Vec<_> = (0..random.usize(..2)).map(|_| random.usize(..routers)).collect();
        format!(
            "kind = 'custom'; routers = {routers}; links = {links:?}; one_way_links = {one_way:?}; endpoints = {endpoints:?}; \
             [faults]; links = {dead_links:?}; routers = {dead_routers:?}"
        )
    })
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn whatever_graph_is_accepted_drains_under_overload(
        graph in graph(), router in router(), ordered: bool, vcs in 1..=3, form in select(vec!["table", "source"]),
    ) {
        let routing = format!("[routing]; ordered = {ordered}; implementation = '{form}'");
        let project = Project::new(&format!("{graph}; {routing}; [router]; vcs = {vcs}; {router}; [link]; data_width = 12"));
        let check = project.nocgen("check");
        let is_refused = ["is split", "no endpoint is left", "router.vcs = "].iter().any(|reason| check.stderr.contains(reason));
        if check.status == 0 || !is_refused {
            project.assert_works(5);
        }
    }

    #[test]
    fn elastic_routers_drain_on_whatever_graph_is_accepted(
        graph in graph(), depth in 1..=4, stages in 0..=1, pipeline in select(vec!["single-cycle", "two-cycle"]),
        form in select(vec!["table", "source"]),
    ) {
        let router = format!("[router]; kind = 'elastic'; buffer_depth = {depth}; pipeline = '{pipeline}'");
        let link = format!("[link]; data_width = 12; stages = {stages}");
        let project = Project::new(&format!("{graph}; [routing]; implementation = '{form}'; {router}; {link}"));
        let check = project.nocgen("check");
        let reasons = ["is split", "no endpoint is left", "can deadlock", "and there are none"];
        if check.status == 0 || !reasons.iter().any(|reason| check.stderr.contains(reason)) {
            project.assert_works(5);
        }
    }
}

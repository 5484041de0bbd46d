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

/// The keys of `[router]` but for `vcs`.
pub fn router() -> impl Strategy<Value = String> {
    let names = |key: &'static str, values: &[&'static str]| {
        select(values.to_vec()).prop_map(move |value| format!("{key} = '{value}'"))
    };
    (
        1..=7,
        names("pipeline", &["single-cycle", "two-cycle", "classic"]),
        names("allocator", &["input-first", "output-first", "wavefront"]),
        names("arbiter", &["round-robin", "matrix"]),
        names("crossbar", &["mux", "matrix"]),
    )
        .prop_map(|(depth, a, b, c, d)| format!("buffer_depth = {depth}; {a}; {b}; {c}; {d}"))
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn odd_configs_are_clean_and_deliver(
        shape in shape(), router in router(), ordered: bool, vcs in 2..=5, width in 1..=70, user in 0..=3,
    ) {
        let stream = format!("[link]; data_width = {width}; [stream]; keep = {}; user_width = {user}", width % 8 == 0);
        Project::new(&format!("{shape}; ordered = {ordered}; [router]; vcs = {vcs}; {router}; {stream}")).assert_works(4);
    }
}

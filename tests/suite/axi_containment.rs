//! Timeouts, detaching and the log of errors under cocotbext-axi, and what `check` says of a stuck subordinate.

use crate::axi_support::*;
use crate::support::*;

#[test]
fn a_bad_endpoint_is_contained() {
    Directed::containment("id").assert_passes();
}

#[test]
fn the_tests_see_a_cut_that_comes_before_the_drain() {
    let (test, edit) = ("a_subordinate_is_drained_before_it_is_detached", ["holds_o && is_idle_i", "holds_o"]);
    Directed::containment("id").assert_catches(test, "axi_fence_control", &[edit]);
}

/// Three managers in a line, at whose end are `near` and then `far`. `keys` are further keys of `near`.
fn held_up(shape: &str, keys: &str, by_near: &[&str], words: &str) {
    let manager = |name: &str, router, reaches: &str| {
        format!("[[endpoint]]; name = '{name}'; role = 'manager'; router = {router}; reaches = {reaches}")
    };
    let managers = [manager("a", 0, "['near']"), manager("b", 0, "['far']"), manager("c", 2, "['far']")].join("; ");
    let memories = format!(
        "[[endpoint]]; name = 'far'; role = 'subordinate'; base = 4096; size = 4096; router = 3; \
         [[endpoint]]; name = 'near'; role = 'subordinate'; base = 0; size = 4096; router = 1; {keys}"
    );
    let project = Project::new(&format!("{shape}; {managers}; {memories}"));
    let lists = project.json("check")["axi"]["hold_ups"].clone();
    assert_eq!((&lists[1]["subordinate"], &lists[1]["managers"]), (&"near".into(), &by_near.into()));
    // Requests to `far` fill the link that `a` needs. Neither `b` nor `c` reaches anything else.
    assert_eq!(lists[0]["managers"], serde_json::json!(["a"]));
    project.nocgen("check").exits(0, words);
}

cases!(held_up {
    by_a_shared_link: "size = 4", "", &["b"], "near can hold up b\n";
    until_a_timeout: "size = 4", "timeout = 500", &["b"], "near can hold up b, for about 500 cycles";
    not_if_isolated: "size = 4", "isolate = true", &[], "far can hold up a";
});

#[test]
fn nobody_is_held_up_on_a_crossbar() {
    let project =
        Project::new(&format!("kind = 'crossbar'; size = 4; {PAIR}; count = 2").replace("'cpu'", "'cpu'; count = 2"));
    assert!(!project.nocgen("check").ok().stdout.contains("hold up"));
}

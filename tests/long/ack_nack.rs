//! Proofs of links with ack/nack.

use crate::prove_checks::{catches, property};
use crate::support::{Project, cases};

const PAIR: &str =
    "size = 2; [router]; vcs = 1; pipeline = 'single-cycle'; [link]; data_width = 8; flow_control = 'ack-nack'";

#[test]
fn nothing_is_lost_repeated_or_altered_for_all_time() {
    let result = Project::new(PAIR).json("prove");
    for name in ["delivery", "buffers", "credits"] {
        let modules = property(&result, name)["modules"].as_array().unwrap();
        assert!(modules.iter().any(|it| it["module"] == "link0" && it["status"] == "proved"), "{result:#}");
    }
    assert!(result["covers"].as_array().unwrap().iter().all(|cover| cover["reached"] == true), "{result:#}");
}

cases!(catches {
    a_repeat: PAIR, &[["delivery", "retry_receiver", " && position == own_expected", ""]];
    an_overflow: PAIR, &[["buffers", "retry_receiver", " && has_room[v];", ";"]];
    a_credit_too_many: PAIR, &[["credits", "retry_replay", "freed != acked_q", "freed != acked_q || heard"]];
});

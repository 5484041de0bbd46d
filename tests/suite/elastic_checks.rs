//! Checks of the elastic router that CI runs on a few designs, and `make test-long` on more.

use crate::support::{Project, assert_near, number};

/// `keys` go under `[router]`, and may open further tables.
pub fn elastic(shape: &str, keys: &str) -> String {
    format!("{shape}; [router]; kind = 'elastic'; {keys}")
}

/// Over two links, so through three routers: one long packet, and then single flits back to back.
pub fn a_lone_stream_runs_at_full_rate(keys: &str, head_latency: f64) {
    let project = Project::new(&elastic("size = 3", keys));
    project.write("long.csv", "cycle,source,destination,flits\n100,0,2,200\n");
    project.write("singles.csv", (100..300).map(|cycle| format!("{cycle},0,2,1\n")).collect::<String>());
    for (trace, latency) in [("long.csv", head_latency + 199.0), ("singles.csv", head_latency)] {
        let run = project.json(&format!("sim --trace {trace}"));
        for figure in ["/latency/min", "/latency/max", "/analytic/zero_load_latency"] {
            assert_near(&run, figure, latency, 1e-9);
        }
    }
}

/// Every endpoint floods endpoint 0, and gets a part of it in proportion to its weight.
pub fn a_hotspot_is_shared(shape: &str, weights: &[f64]) {
    let run = Project::new(shape).json("sim --traffic hotspot --rate 1 --cycles 4000");
    let sources = run["sources"].as_array().unwrap();
    let accepted: Vec<_> = sources.iter().map(|source| number(source, "/accepted")).collect();
    assert_eq!(accepted.len(), weights.len());
    for (share, weight) in accepted.iter().zip(weights) {
        assert!((share * weights.iter().sum::<f64>() / weight - 1.0).abs() < 0.03, "{accepted:?}");
    }
}

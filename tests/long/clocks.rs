//! Stream converters at every ratio of clocks.

use crate::support::{Project, repository};

/// Each run has every order of resets, drifting phases, and last beats that wait.
#[test]
fn every_ratio_from_1_to_7_through_7_to_1_loses_nothing() {
    let project = Project::new("");
    project.write("noc.toml", std::fs::read(repository().join("configs/clocks/mixed_endpoints.toml")).unwrap());
    project.nocgen("--out out").ok();
    project.make("sim").exits(0, "PASS packets=");
    let model = project.path("out/build/rtl/Vtb");
    for (fabric, endpoints) in (1..=7).flat_map(|fabric| (1..=7).map(move |endpoints| (fabric, endpoints))) {
        let arguments =
            format!("+packets=8 +seed={fabric}{endpoints} +fabric_speed={fabric} +endpoint_speed={endpoints}");
        project.tool("out", model.to_str().unwrap(), arguments.split(' ')).exits(0, "PASS packets=");
    }
}

//! `sweep`: the search for saturation, and its files.

use crate::support::{Project, Run, assert_near, number};

#[test]
fn saturation_is_found_to_a_step_on_any_number_of_cores() {
    let project = Project::new("size = [4, 4]");
    let sweep = project.json("sweep --traffic transpose --out out");
    let (saturation, limit) = (number(&sweep, "/saturation"), 3.0 * number(&sweep, "/zero_load_latency"));
    assert_near(&sweep, "/saturation", 0.315, 0.018);
    let point_at = |rate: f64| {
        let point =
            sweep["points"].as_array().unwrap().iter().find(|point| (number(point, "/rate") - rate).abs() < 1e-9);
        point.unwrap_or_else(|| panic!("no point at {rate}"))
    };
    let holds = |rate| point_at(rate)["verdict"] == "ok" && number(point_at(rate), "/latency/mean") < limit;
    assert!(holds(saturation) && !holds(saturation + 0.005));
    assert_near(point_at(0.005), "/latency/mean", limit / 3.0, 1e-9);
    Run::of(project.command("sweep -c noc.toml --traffic transpose --out alone").env("RAYON_NUM_THREADS", "1"))
        .exits(0, "load 0.0050");
    assert_eq!(project.read("out/sweep.json"), project.read("alone/sweep.json"));
}

#[test]
fn curves_overlay_and_names_stay_text() {
    let project = Project::new("size = [2]");
    project.write("=<b>&\".csv", "source,destination,rate\n0,1,1\n");
    let mut command =
        project.command("sweep -c noc.toml --json --cycles 2000 --traffic uniform --set router.vcs=1,2 --matrix");
    let sweep = Run::of(command.arg("=<b>&\".csv")).ok().json();
    let labels: Vec<_> =
        sweep["curves"].as_array().unwrap().iter().map(|curve| curve["label"].as_str().unwrap()).collect();
    assert_eq!(
        labels,
        ["noc, vcs=1, uniform", "noc, vcs=1, =<b>&\".csv", "noc, vcs=2, uniform", "noc, vcs=2, =<b>&\".csv"]
    );
    let read = |file: &str| project.read(&format!("rtl_out/noc_sweep/{file}"));
    for (file, label) in [("latency.svg", labels[3]), ("heatmap.svg", labels[0]), ("heatmap4.svg", labels[3])] {
        let text = read(file);
        let picture = roxmltree::Document::parse(&text).unwrap();
        assert!(picture.descendants().any(|node| node.text().is_some_and(|text| text.starts_with(label))), "{file}");
    }
    let table = read("sweep.csv");
    let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    assert!(rows.len() > 40 && rows.iter().all(|row| labels.contains(&&row[0])));
}

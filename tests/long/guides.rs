//! The guides' commands in full, and what the guides say of their results.

use serde_json::Value as Json;

use crate::guide_reader::follow;
use crate::support::{Project, Run, number};

fn succeeds(guide: &str) -> Project {
    let (project, runs) = follow(guide, true);
    runs.into_iter().for_each(|(line, run)| assert_eq!(run.status, 0, "{line}"));
    project
}

fn read_json(project: &Project, file: &str) -> Json {
    serde_json::from_str(&project.read(file)).unwrap()
}

#[test]
fn routing() {
    let project = succeeds("routing.md");
    let curves = read_json(&project, "transpose/sweep.json");
    let saturation = |curve: usize| number(&curves, &format!("/curves/{curve}/saturation"));
    assert!((1..4).all(|curve| saturation(curve) > saturation(0)), "XY is the worst on transpose");
    assert_eq!(project.read("area/explore.csv").lines().count(), 5);
}

#[test]
fn all_reduce() {
    let study = read_json(&succeeds("all-reduce.md"), "sizing/explore.json");
    let smallest = study["designs"].as_array().unwrap().iter().find(|design| design["pareto"] == true).unwrap();
    assert_eq!(smallest["settings"], serde_json::json!({ "topology.kind": "mesh", "link.data_width": 256 }));
}

#[test]
fn axi() {
    let project = succeeds("axi.md");
    assert!(project.read("soc/integration/soc_map.h").contains("SOC_RAM0_BASE"));
    assert!(project.read("soc/integration/soc_instance.vh").contains("s_axi_cpu11_awvalid"));
}

#[test]
fn spreadsheet() {
    let project = succeeds("spreadsheet.md");
    let (plain, placed) = (project.read("fitted/camera.toml"), project.read("placed/die.toml"));
    assert!(plain.contains("\"crossbar\"") && plain.contains("data_width = 32"), "{plain}");
    assert!(placed.contains("stages = ") && placed.contains("router 1 at ["), "{placed}");
    let conflict = "sensor -> denoise (750 MB/s): injection at sensor would be 150.0% busy, with 750 MB/s";
    Run::of(&mut project.command("fit --config camera.toml --set link.data_width=16")).exits(1, conflict);
}

#[test]
fn soc() {
    let project = succeeds("soc.md");
    let instance = project.read("soc/integration/application_instance.vh");
    assert!(["m_apb_periph0_psel", "periph3_detach", "error_irq"].iter().all(|port| instance.contains(port)));
    assert!(project.read("soc/integration/application_video_map.h").contains("APPLICATION_VIDEO_DDR_BASE 0x00000000"));
    project.tool("soc/integration", "dtc", ["-I", "dts", "-o", "cpu.dtb", "application_cpu_map.dtsi"]).ok();
}

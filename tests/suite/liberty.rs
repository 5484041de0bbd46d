//! Which cells of a library `synth` uses, on a copy of the OSU library with names like SkyWater's.

use crate::support::{LIBERTY, Project};

const TINY: &str = "size = 2; [router]; vcs = 1; buffer_depth = 2; [link]; data_width = 8";
const SYNTH: &str = "synth --scope router --totals-only --liberty";

fn with_libraries() -> Project {
    let project = Project::new(TINY);
    let osu = std::fs::read_to_string(LIBERTY).expect("qflow-tech-osu018 is installed");
    let renamed = osu.replace("cell (", "cell (lib__");
    // The smallest buffer and NAND gate there are, which ABC would take if it were let.
    let copy = |name: &str, next: &str, new_name: &str| {
        let cell = &renamed[renamed.find(&format!("cell (lib__{name})")).unwrap()..];
        let cell = &cell[..cell.find(&format!("cell (lib__{next})")).unwrap()];
        cell.replace(&format!("lib__{name}"), new_name).replace("area : 24", "area : 1")
    };
    let baits = copy("BUFX2", "BUFX4", "lib__probe_1") + &copy("NAND2X1", "NAND3X1", "lib__lpflow_nand_1");
    project.write("renamed.lib", renamed.replacen("cell (", &format!("{baits}cell ("), 1));
    project.write("osu.lib", osu);
    project
}

#[test]
fn a_library_s_names_do_not_change_its_figures() {
    let project = with_libraries();
    let [osu, renamed] = ["osu", "renamed"].map(|name| project.json(&format!("{SYNTH} {name}.lib")));
    assert_eq!((&osu["area"], &osu["delay_ns"]), (&renamed["area"], &renamed["delay_ns"]));
    assert!(osu["driving_cell"] == "BUFX2" && renamed["driving_cell"] == "lib__BUFX2");
    assert_eq!(renamed["dont_use"], serde_json::json!(["lib__probe_1", "lib__lpflow_nand_1"]));

    // Whether the area then differs is a matter of ABC's luck, so this asks ABC what it was given.
    project.json(&format!("{SYNTH} osu.lib --driving-cell INVX1 --out all"));
    assert!(project.read("all/noc_router_looped.yosys.log").contains("Setting driving cell to be \"INVX1\""));
    project.json(&format!("{SYNTH} osu.lib --dont-use ?OI2*,MUX2X1 --out fewer"));
    assert!(project.read("all/netlist.v").contains("AOI21X1") && !project.read("fewer/netlist.v").contains("AOI2"));
}

#[test]
fn a_cell_that_is_not_there_is_refused() {
    let project = with_libraries();
    for (arguments, words) in [
        ("synth --liberty osu.lib --dont-use AOI", "\"AOI\" matches no cell"),
        ("synth --liberty osu.lib --dont-use *BUF*", "has no buffer"),
        ("synth --liberty osu.lib --driving-cell NAND2X1", "is no buffer or inverter"),
        ("explore --vary router.vcs=1,2 --liberty osu.lib --driving-cell BUF", "name one such as BUFX2"),
        ("report --liberty osu.lib --dont-use AOI", "matches no cell"),
        ("synth --dont-use AOI21X1", "--liberty"),
    ] {
        project.nocgen(arguments).exits(2, words);
    }
}

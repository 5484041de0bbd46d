//! The warnings of keys with no effect and of odd widths, and the attributes of the monitor's port.

use crate::support::{Project, examples};

fn warnings(shape: &str) -> Vec<String> {
    let project = Project::new(shape);
    let [generated, checked] = ["generate", "check"].map(|command| project.json(command)["warnings"].clone());
    assert_eq!(generated, checked);
    serde_json::from_value(generated).unwrap()
}

#[test]
fn a_key_with_no_effect_is_named() {
    let deep = "[router]; buffer_depth = 'auto'";
    let overrides = "[[link.override]]; between = [[0, 1]]; stages = 1; [[link.override]]; between = [[1, 2]]";
    let planes = "[[plane]]; data_width = 8; [[plane]]; data_width = 16";
    for (shape, key) in [
        (format!("size = 2; {deep}; [link]; stages = 3; [chiplets]; dies = 2"), "`link.stages`"),
        (format!("size = 2; {deep}; [link]; phit_width = 8; [chiplets]; dies = 2"), "`link.phit_width`"),
        (format!("size = 3; {deep}; {overrides}; phit_width = 500"), "`link.override.phit_width` of table 1"),
        (format!("size = 2; [link]; phit_width = 40; {planes}"), "`link.phit_width`"),
        (format!("size = 2; [link]; data_width = 32; {planes}"), "`link.data_width`"),
    ] {
        let found = warnings(&shape);
        assert!(found.len() == 1 && found[0].starts_with(&format!("{key} has no effect")), "{shape}: {found:?}");
    }
    // The wide plane is serialised, so the key has an effect whichever plane a command works on.
    let project = Project::new(&format!("size = 2; {deep}; [link]; phit_width = 16; {planes}"));
    assert_eq!(project.json("check --plane plane0")["warnings"], serde_json::json!([]));
}

#[test]
fn a_search_warns_once_of_an_axis_with_no_effect() {
    let project = Project::new("size = 2; [chiplets]; dies = 2");
    let run = project.nocgen("explore --vary link.stages=1,2 --launcher false --retries 0");
    assert_eq!(run.stderr.matches("`link.stages` has no effect").count(), 1, "{}", run.stderr);
}

#[test]
fn a_key_that_states_what_is_built_anyway_is_not() {
    let defaults = "kind = 'mesh'; size = [2, 2]; [routing]; algorithm = 'xy'; ordered = true; \
                    [router]; vcs = 2; buffer_depth = 'auto'; [link]; stages = 0; [monitor]; counters = false";
    assert_eq!(warnings(defaults), [""; 0]);
    let project = Project::new("size = 2");
    for path in examples("") {
        let run = crate::support::Run::of(project.command("--out out -c").arg(&path)).ok();
        assert!(!run.stderr.contains("has no effect"), "{path:?}: {}", run.stderr);
    }
}

#[test]
fn a_tdata_that_is_not_whole_bytes_is_warned_of() {
    let converted = |id| format!("[[stream.endpoint]]; id = {id}; data_width = 24");
    for (shape, count) in [
        ("[link]; data_width = 12".to_owned(), 1),
        ("[[plane]]; [[plane]]; data_width = 12".to_owned(), 1),
        (format!("[link]; data_width = 12; {}; {}", converted(0), converted(1)), 0),
    ] {
        let found = warnings(&format!("size = 2; {shape}"));
        assert!(found.len() == count && found.iter().all(|it| it.contains("`tdata` of 12 bits")), "{shape}: {found:?}");
    }
}

#[test]
fn the_monitor_s_port_has_vivado_s_attributes() {
    let axi = "[[endpoint]]; name = 'cpu'; role = 'manager'; \
               [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = 4096";
    for (rest, file) in [("", "noc_axis.v"), (axi, "noc.v")] {
        let project = Project::new(&format!("size = 2; [monitor]; counters = true; {rest}"));
        project.nocgen("--out out").ok();
        project.make("lint").ok();
        let top = project.read(&format!("out/rtl/{file}"));
        let ports = top.lines().filter(|line| line.contains("put ") && line.contains(" s_axil_")).count();
        assert_eq!((ports, top.matches("aximm:1.0 s_axil ").count()), (17, 17));
        for text in
            ["s_axil ARADDR\" *)\n    input  wire [11:0] s_axil_araddr", "AXI4LITE", ":s_axil, ASSOCIATED_RESET"]
        {
            assert!(top.contains(text), "{file} lacks {text}");
        }
    }
}

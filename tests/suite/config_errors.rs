//! Bad configs get clear errors, and configs as people really save them work.

use crate::support::{Project, Run};

#[test]
fn diagnostics_match_their_snapshots() {
    let cases = [
        ("syntax", "kind = mesh; size = [4, 4; [router]; pipeline = “classic”"),
        ("unknown_key", "size = 4; vcs = 2; [ruoter]; vcs = 2; [link]; data_widht = 8"),
        ("unknown_value", "kind = 'tours'; size = 4; [router]; allocator = 'islip'"),
        ("wrong_type", "size = 4.5; [routing]; ordered = 'maybe'; [router]; vcs = [2]"),
        (
            "out_of_range",
            "size = [128, 128]; [router]; vcs = 17; buffer_depth = 0; [link]; data_width = 99999999999999999999",
        ),
        ("missing_key", "kind = 'ring'"),
        ("conflict", "size = 4; [routing]; algorithm = 'across-first'; [link]; data_width = 12; [stream]; keep = true"),
        ("too_many_ports", "size = [3, 3]; concentration = 61"),
        ("odd_spidergon", "kind = 'spidergon'; size = 7"),
    ];
    for (name, shape) in cases {
        let project = Project::new(shape);
        insta::assert_snapshot!(name, project.nocgen("").exits(2, "noc.toml:").stderr);
        assert!(!project.path("rtl_out").exists());
    }
}

#[test]
fn overrides_are_checked_like_the_file() {
    let project = Project::new("size = 4");
    insta::assert_snapshot!(
        project.nocgen("check --set router.vc=2 --set link.data_width=wide --set name=wire").exits(2, "").stderr
    );
    project.nocgen("check --set router.vcs").exits(2, "gives no value");
    assert_eq!(project.json("check --set topology.size=2x3 --set router.vcs=2 --set router.vcs=5")["vcs"], 5);
}

/// `rates` start on line 7.
fn with_rates(rates: &str) -> Project {
    Project::new(&format!("size = 2; [[stream.endpoint]]; id = 0; clock = 'io'; [clocks]; {rates}"))
}

#[test]
fn a_clock_rate_may_have_any_unit_in_any_case() {
    let constraints = |rates: &str, overrides: &str| {
        let project = with_rates(rates);
        project.nocgen(&format!("--out out {overrides}")).ok();
        project.read("out/noc.sdc")
    };
    let expected = constraints("clk = '500MHz'; io = '1.25GHz'", "");
    assert!(expected.contains("2.0000") && expected.contains("0.8000"), "{expected}");
    assert_eq!(constraints("clk = '0.5 ghz'; io = ' 1250000 KHZ '", ""), expected);
    assert_eq!(constraints("clk = '1GHz'", "--set clocks.clk=500MHz --set clocks.io=1250000000hz"), expected);
    for ratio_of_1000 in ["clk = '1.07GHz'; io = '1.07MHz'", "clk = '4.1MHz'; io = '4.1GHz'"] {
        with_rates(ratio_of_1000).nocgen("check").ok();
    }
}

#[test]
fn a_bad_clock_rate_is_refused_at_its_line() {
    let cases = [
        ("clk = 500", "", "noc.toml:7:7", "`clocks.clk` takes a rate from 1 kHz to 100 GHz, with its unit, not 500"),
        ("clk = '1GHz'; io = '500'", "", "noc.toml:8:6", "for example, io = \"500MHz\""),
        ("clk = '1GHz'; oi = '1GHz'", "", "noc.toml:8:6", "no clock named \"oi\""),
        ("io = '1GHz'", "", "noc.toml:7:6", "needs the rate of `clk`"),
        ("clk = '1MHz'; io = '1.001GHz'", "", "noc.toml:8:6", "the slowest"),
        ("clk = '1GHz'", "--set clocks.ddr=1GHz", "--set:1:12", "its clocks are clk, io"),
        ("", "--set clocks.io=1GHz", "--set:1:11", "needs the rate of `clk`"),
    ];
    for (rates, overrides, place, words) in cases {
        let errors = with_rates(rates).nocgen(&format!("check {overrides}")).exits(2, words).stderr;
        assert!(errors.contains(place) && errors.matches("error[").count() == 1, "{errors}");
    }
    let errors = with_rates("clk = 500; io = 250").nocgen("check").exits(2, "`clocks.io` takes").stderr;
    assert_eq!(errors.matches("error[").count(), 2, "{errors}");
    let project = with_rates("");
    project.write("noc.toml", "'clocks.clk' = '1GHz'\ntopology.size = 2\nclocks.clk = '2GHz'");
    project.nocgen("check").exits(2, "`clocks.clk` is given twice");
}

#[test]
fn a_name_never_becomes_code() {
    let project = Project::new("size = 2");
    for name in ["module", "logic", "4x4", "a b", "a;b", "$(shell touch x)", "../up", "é", ""] {
        project.write("noc.toml", format!("name = '{name}'\n[topology]\nsize = 2"));
        project.nocgen("").exits(2, "bad-name");
    }
    project.write("2 `fast` é.toml", "[topology]\nsize = 2");
    let run = Run::of(project.command("--json --config").arg("2 `fast` é.toml")).ok();
    assert_eq!(run.json()["name"], "noc_2__fast___");
}

#[test]
fn files_as_people_save_them_give_the_same_design() {
    let project = Project::new("kind = 'torus'; size = [3, 2]; [router]; pipeline = 'single-cycle'");
    project.nocgen("--out clean").ok();
    let text = "# für den Test\r\n[topology]\r\nkind = \"Torus\"\r\nsize = \"3x2\"\r\n[router]\r\npipeline = \"SINGLE_CYCLE\"\r\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let latin1 = text.chars().map(|c| c as u8).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1] {
        project.write("noc.toml", bytes);
        project.nocgen("--out saved").ok();
        assert_eq!(project.read("saved/manifest.json"), project.read("clean/manifest.json"));
    }
}

#[test]
fn unreadable_files_and_bad_usage_exit_with_2() {
    let project = Project::new("size = 2");
    project.write("binary.toml", [0x7f, b'E', b'L', b'F', 0, 0, 1]);
    project.write("empty.toml", "");
    for (arguments, words) in [
        ("--config absent.toml", "absent.toml"),
        ("--config .", "cannot read"),
        ("--config binary.toml", "not a text file"),
        ("--config empty.toml", "topology.size"),
        ("check", "--config"),
        ("schema --config noc.toml", "reads no design"),
        ("test --config noc.toml --simulator verilater", "did you mean \"verilator\""),
        ("--out x check --config noc.toml", "--out"),
    ] {
        let run = Run::of(&mut project.command(&format!("{arguments} --json"))).exits(2, words);
        assert!(run.json()["error"].is_string());
    }
}

#[test]
fn a_missing_tool_is_named_and_generating_needs_none() {
    let project = Project::new("size = 2");
    let bare = |arguments: &str| Run::of(project.command(&format!("{arguments} --config noc.toml")).env("PATH", ""));
    bare("generate").ok();
    bare("test").exits(3, "apt-get install verilator");
    bare("test --simulator icarus").exits(3, "apt-get install iverilog");
    bare("synth").exits(3, "apt-get install yosys");
    bare("sim --rate 0.1").exits(3, "apt-get install verilator");
}

#[test]
fn init_writes_a_config_that_works_and_overwrites_nothing() {
    let project = Project::new("size = 2");
    Run::of(&mut project.command("init new.toml")).ok();
    assert_eq!(Run::of(&mut project.command("init")).ok().stdout, project.read("new.toml"));
    assert_eq!(Run::of(&mut project.command("check --json -c new.toml")).ok().json()["routers"], 16);
    Run::of(&mut project.command("init noc.toml")).exits(2, "exists already");
}

#[test]
fn the_manual_lists_every_key_and_value_of_the_schema() {
    let schema = Run::of(&mut Project::new("").command("schema")).ok().json();
    let pages = std::fs::read_dir(crate::support::repository().join("docs")).unwrap().flatten();
    let manual: String = pages.filter_map(|page| std::fs::read_to_string(page.path()).ok()).collect();
    assert_eq!(schema["properties"]["router"]["properties"]["vcs"]["maximum"], 16);
    let mut open = vec![(String::new(), &schema)];
    while let Some((path, property)) = open.pop() {
        match property["properties"].as_object().or(property["items"]["properties"].as_object()) {
            Some(keys) => open.extend(keys.iter().map(|(key, inner)| (format!("{path}.{key}"), inner))),
            None => assert!(manual.contains(&format!("`{}`", &path[1..])), "{path}"),
        }
        for value in property["enum"].as_array().into_iter().flatten() {
            assert!(manual.contains(&format!("`{}`", value.as_str().unwrap())), "{value}");
        }
    }
}

//! `init --axi`, `doctor` and `completions`.

use crate::support::{Project, Run};

#[test]
fn the_axi_starter_works_with_no_warning_and_nothing_left_to_save() {
    let project = Project::new("");
    Run::of(&mut project.command("init --axi noc.toml")).exits(2, "exists already");
    std::fs::remove_file(project.path("noc.toml")).unwrap();
    Run::of(&mut project.command("init --axi noc.toml")).ok();
    let starter = project.read("noc.toml");
    assert_eq!(Run::of(&mut project.command("init --axi")).ok().stdout, starter);

    let run = project.nocgen("--out out").exits(0, "4 managers, 3 subordinates");
    assert_eq!(run.stderr, "");
    for (key, advice) in [("endpoint.0.order=request", "`order = \"id\"`"), ("endpoint.2.id_width=5", "`id_width = 6`")]
    {
        assert!(!run.stdout.contains(advice), "{}", run.stdout);
        project.nocgen(&format!("--out costly --set {key}")).exits(0, advice);
    }
    project.assert_works(1);

    let is_hint = |line: &&str| line.split_whitespace().nth(1) == Some("=");
    let hints: Vec<_> = starter.lines().filter_map(|line| line.strip_prefix("# ")).filter(is_hint).collect();
    assert!(!hints.is_empty());
    for hint in hints {
        project.write("noc.toml", starter.replace(&format!("# {hint}"), hint));
        assert_eq!(project.nocgen("check").ok().stderr, "", "{hint}");
    }
}

#[test]
fn doctor_gives_each_version_or_the_package_that_is_missing() {
    let project = Project::new("");
    let found = Run::of(&mut project.command("doctor --json")).ok().json();
    let tools = found["tools"].as_array().unwrap();
    assert!(tools.iter().all(|tool| tool["version"].as_str().is_some_and(|text| text.contains('.'))), "{found:#}");
    Run::of(project.command("doctor").env("PATH", "")).exits(0, "MISSING").exits(0, "apt-get install verilator g++");
}

#[test]
fn bash_completes_commands_and_options() {
    let project = Project::new("");
    project.write("nocgen.bash", Run::of(&mut project.command("completions bash")).ok().stdout);
    for (line, completed) in [("nocgen exp", "explore\n"), ("nocgen explore --laun", "--launcher\n")] {
        let script = format!(
            "source nocgen.bash; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _nocgen nocgen \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        assert_eq!(project.tool("", "bash", ["-c", &script]).ok().stdout, completed);
    }
    Run::of(&mut project.command("completions zsh")).exits(0, "#compdef nocgen");
}

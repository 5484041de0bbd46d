//! `doctor` and `completions`.

use crate::support::{Project, Run};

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

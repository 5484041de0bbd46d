//! Follows a page of `docs/guides` as its reader would, with only an installed binary.

use std::process::Command;

use crate::support::{MODEL_CACHE, Project, Run, repository};

/// Saves each example that the page links to, each `toml` block that has a name in its first line, and each `csv` block
/// under the last name that is quoted before it. Gives each line of an `sh` block with how it ran.
pub fn follow(guide: &str, with_tools: bool) -> (Project, Vec<(String, Run)>) {
    let project = Project::new("");
    std::fs::remove_file(project.path("noc.toml")).unwrap();
    // A copy made by this process could be open for writing in another test's child when it is run.
    project.tool("", "install", ["-D", env!("CARGO_BIN_EXE_nocgen"), "bin/nocgen"]).ok();
    let tools = if with_tools { format!(":{}", std::env::var("PATH").unwrap()) } else { String::new() };
    let path = format!("{}{tools}", project.path("bin").display());

    let page = std::fs::read_to_string(repository().join("docs/guides").join(guide)).unwrap();
    for link in page.split("](../../configs/").skip(1).filter_map(|rest| rest.split(')').next()) {
        let example = std::fs::read(repository().join("configs").join(link)).unwrap();
        project.write(link.rsplit('/').next().unwrap(), example);
    }
    let mut runs = Vec::new();
    for pair in Vec::from_iter(page.split("```")).chunks_exact(2) {
        let (language, text) = pair[1].split_once('\n').unwrap();
        let name = match language {
            "toml" => text.lines().next().unwrap().strip_prefix("# "),
            _ => pair[0].rsplit('`').nth(1).filter(|_| language == "csv"),
        };
        if let Some(name) = name {
            project.write(name, text);
        }
        for line in text.lines().filter(|_| language == "sh") {
            let mut shell = Command::new("/bin/sh");
            shell
                .args(["-c", line])
                .current_dir(project.path(""))
                .env("PATH", &path)
                .env("NOCGEN_CACHE_DIR", MODEL_CACHE);
            let run = Run::of(&mut shell);
            println!("$ {line}\n{}{}", run.stderr, run.stdout);
            runs.push((line.to_owned(), run));
        }
    }
    assert!(runs.len() > 2, "{guide} has no commands");
    (project, runs)
}

//! What is written, and what is never lost.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::Project;

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let of_entry = |path: PathBuf| match std::fs::read(&path) {
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => contents(&path),
    };
    std::fs::read_dir(folder).unwrap().flatten().flat_map(|entry| of_entry(entry.path())).collect()
}

#[test]
fn the_same_config_gives_the_same_bytes_where_they_are_listed() {
    let project = Project::new("kind = 'torus'; size = [5, 3]");
    let listed = project.json("")["files"].as_array().unwrap().len();
    project.nocgen("generate --out again").ok();
    let [first, second] =
        ["rtl_out/noc", "again"].map(|folder| contents(&project.path(folder)).into_values().collect::<Vec<_>>());
    assert!(first == second && first.len() == listed);
    for path in project.read("again/noc.f").lines() {
        let module = path.strip_prefix("rtl/").and_then(|name| name.strip_suffix(".v")).unwrap();
        assert!(
            module.starts_with("noc")
                && project.read(&format!("again/{path}")).contains(&format!("\nmodule {module} "))
        );
    }
}

#[test]
fn regenerating_removes_only_stale_files_that_nocgen_wrote() {
    let project = Project::new("size = [3, 3]");
    project.nocgen("--out out").ok();
    project.write("out/rtl/noc_mine.v", "mine");
    project.write("out/rtl/noc_tile_4port.v", "edited");
    project.write("outside.txt", "");
    let empty_hash = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    project.edit(
        "out/manifest.json",
        "\"files\": [",
        &format!(r#""files": [{{"path": "../outside.txt", "sha256": "{empty_hash}"}},"#),
    );
    project.nocgen("--out out --set topology.size=2x2").exits(0, "noc_tile_4port.v is no longer part of the design");
    assert!(!project.path("out/rtl/noc_tile_5port.v").exists());
    assert_eq!(
        ["out/rtl/noc_mine.v", "out/rtl/noc_tile_4port.v", "outside.txt"].map(|file| project.read(file)),
        ["mine", "edited", ""]
    );
}

#[test]
fn a_failed_run_leaves_earlier_output_whole() {
    let project = Project::new("kind = 'ring'; size = 6");
    project.nocgen("--out out").ok();
    // A folder where a file must go fails the write part of the way through.
    project.write("out/rtl/noc_tile_4port.v/note.txt", "in the way");
    let before = contents(&project.path("out"));
    project.nocgen("--out out --set router.vcs=1").exits(1, "deadlock");
    project.nocgen("--out out --set router.vcs=0").exits(2, "too small");
    project.nocgen("--out out --set topology.concentration=2").exits(3, "cannot write");
    assert!(contents(&project.path("out")) == before);
}

#[test]
fn a_file_of_the_users_is_not_overwritten() {
    let project = Project::new("size = 2");
    project.write("Makefile", "all:");
    project.nocgen("--out .").exits(3, "nocgen did not write it");
    assert_eq!(project.read("Makefile"), "all:");
    project.nocgen("--out Makefile").exits(3, "cannot write");
}

#[test]
fn allow_deadlock_is_said_in_every_header() {
    let project = Project::new("kind = 'ring'; size = 6; [router]; vcs = 1");
    project.nocgen("--out out --allow-deadlock").exits(0, "can deadlock");
    for (path, bytes) in contents(&project.path("out")) {
        let text = String::from_utf8(bytes).unwrap();
        let is_marked =
            text.lines().take(3).any(|line| line.contains("can deadlock")) || text.contains("\"deadlock_free\": false");
        assert!(is_marked || path.ends_with("noc.f"), "{path:?}");
    }
}

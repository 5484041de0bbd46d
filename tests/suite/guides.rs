//! The guides' commands, as far as each goes without tools, and the manual's links. `tests/long` runs them in full.

use std::path::Path;

use crate::guide_reader::follow;
use crate::support::{cases, repository};

/// A command that reaches its first tool has had its options, its config and its routing accepted.
fn is_accepted(guide: &str) {
    for (line, run) in follow(guide, false).1 {
        assert!(run.status == 0 || (run.status == 3 && run.stderr.contains("is not on PATH")), "{line}: {run:?}");
    }
}

cases!(is_accepted {
    axi: "axi.md";
    soc: "soc.md";
    routing: "routing.md";
    all_reduce: "all-reduce.md";
});

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

#[test]
fn links_lead_somewhere_and_the_readme_lists_every_page() {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let listed = ["docs", "docs/guides"].into_iter().flat_map(|folder| repository().join(folder).read_dir().unwrap());
    let pages: Vec<_> =
        listed.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref())).collect();
    let (readme, mut faults) = (repository().join("README.md"), Vec::new());
    for page in &pages {
        let name = page.strip_prefix(repository()).unwrap().display();
        faults.extend((!read(&readme).contains(&format!("({name})"))).then(|| format!("the README lacks {name}")));
    }
    for page in pages.iter().chain([&readme]) {
        for link in read(page)
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_section = || read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == section);
            if !target.exists() || !(section.is_empty() || has_section()) {
                faults.push(format!("{} links to {link}", page.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

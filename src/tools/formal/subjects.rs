//! What there is to prove of a system: its different top modules, and the files that they are built from.

use std::collections::BTreeMap;
use std::path::Path;

use crate::design::{Design, System};
use crate::emit::{self, FileSet, Module};
use crate::error::{Error, ErrorKind, Result};
use crate::router::{self, proofs::Proofs};

const MAX_MODULE_BYTES: u64 = 1 << 30;

pub struct Subject {
    pub name: String,
    /// The start of its modules' names.
    pub design: String,
    pub top: String,
    /// The files of the top and of the modules within.
    pub sources: Vec<String>,
    pub is_router: bool,
    /// The others that are the same once they are scaled down.
    pub stands_for: Vec<String>,
}

pub struct Subjects {
    pub all: Vec<Subject>,
    pub files: FileSet,
    pub scaled: Vec<String>,
}

/// `rtl` is a folder that nocgen generated for this design, whose modules may have been edited since.
pub fn of(system: &System, rtl: Option<&Path>) -> Result<Subjects> {
    let (mut library, removed) = emit::library_of(system);
    let fitted = |module: Module| Module { text: removed.applied_to(&module.text), ..module };
    let (mut written, mut tops) = (FileSet::default(), BTreeMap::<String, usize>::new());
    let mut subjects = Subjects { all: Vec::new(), files: FileSet::default(), scaled: Vec::new() };
    let mut constants = Vec::new();
    for proofs in wishes(system) {
        let mut write = |module| written.add_module(system.network(), "formal", module);
        proofs.checks.into_iter().chain(proofs.environments.into_iter().map(fitted)).for_each(&mut write);
        for top in proofs.tops {
            if let Some(&same) = tops.get(&top.module.text) {
                subjects.all[same].stands_for.push(top.subject);
                continue;
            }
            tops.insert(top.module.text.clone(), subjects.all.len());
            let file = format!("top{}", subjects.all.len());
            subjects.all.push(Subject {
                name: top.subject,
                design: proofs.design.clone(),
                top: top.module.name.clone(),
                sources: vec![format!("formal/{file}.v")],
                is_router: top.is_router,
                stands_for: Vec::new(),
            });
            write(Module { name: file, ..fitted(top.module) });
        }
        library.extend(proofs.generated);
        constants.extend(proofs.constants);
        for note in proofs.scaled {
            subjects.scaled.extend((!subjects.scaled.contains(&note)).then_some(note));
        }
    }
    for module in library {
        let path = format!("rtl/{}.v", module.name);
        let mut text = rtl.map_or(Ok(module.text), |folder| edited(&folder.join(&path)))?;
        for [_, real, scaled] in constants.iter().filter(|[part, ..]| module.name.contains(part)) {
            text = text.replace(real, scaled);
        }
        written.add(path, text);
    }
    subjects.all.iter_mut().for_each(|subject| add_used(&mut subject.sources, &written));
    Ok(Subjects { files: written, ..subjects })
}

/// Those of the interface come first, since they take the longest.
fn wishes(system: &System) -> impl Iterator<Item = Proofs> {
    let of_network = |network: &Design| {
        let mut proofs = router::kind(network).proofs(network);
        // The kinds of a channel's routers have its name in theirs already.
        if let Some(plane) = network.name().strip_prefix(&format!("{}_", system.name())) {
            proofs.tops.iter_mut().for_each(|top| top.subject = format!("{plane}_{}", top.subject));
        }
        proofs
    };
    system.interface().proofs(system).into_iter().chain(system.networks.iter().map(of_network))
}

fn edited(file: &Path) -> Result<String> {
    crate::config::text::read(file, MAX_MODULE_BYTES).map_err(|error| {
        Error::rendered(ErrorKind::Usage, format!("{error}\nhelp: --rtl is a folder generated from this config"))
    })
}

/// Adds the file of each module that these name, and so on. The design's own comes before a spare.
fn add_used(sources: &mut Vec<String>, files: &FileSet) {
    let mut next = 0;
    while let Some(text) = sources.get(next).and_then(|path| files.text(path)) {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let paths = |word| ["rtl", "formal"].map(|folder| format!("{folder}/{word}.v"));
        for path in words.filter_map(|word| paths(word).into_iter().find(|path| files.text(path).is_some())) {
            if !sources.contains(&path) {
                sources.push(path);
            }
        }
        next += 1;
    }
}

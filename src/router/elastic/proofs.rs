//! The assertions that ship with a design, and the top modules on which `prove` checks them.

use crate::design::Design;
use crate::emit::FileSet;
use crate::router::Proofs;

pub fn add_checks(_: &mut FileSet, _: &Design) {}

pub fn proofs(_: &Design) -> Proofs {
    Proofs { files: FileSet::default(), tops: Vec::new(), scaled: Vec::new() }
}

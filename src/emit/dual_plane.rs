//! Two planes, and the adapters that spread flows over them.

use super::FileSet;
use crate::design::Design;

pub(super) fn add(_files: &mut FileSet, _design: &Design) {}

pub(super) fn parts(_design: &Design) -> Vec<(String, usize)> {
    Vec::new()
}

//! The AXI4 interfaces and the top module of a memory-mapped fabric.

use super::FileSet;
use crate::design::Design;

pub(super) fn add(_files: &mut FileSet, _design: &Design) {}

pub(super) fn parts(_design: &Design) -> Vec<(String, usize)> {
    Vec::new()
}

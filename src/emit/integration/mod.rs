//! Files that help to use a design in a larger one.

use super::FileSet;
use crate::design::Design;

pub(super) fn add(_files: &mut FileSet, _design: &Design) {}

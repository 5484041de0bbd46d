//! Results of a memory-mapped fabric.

use super::Report;
use crate::analysis::Analysis;

/// Adds to the lines that say what a design is.
pub(super) fn describe(_report: &mut Report, _analysis: &Analysis) {}

//! The `[dual_plane]` section.

use crate::config::keys::Key;
use crate::config::settings::Settings;
use crate::config::{Problem, Spec};

pub(super) const KEYS: &[Key] = &[];

#[derive(Clone, Debug)]
pub struct DualPlaneSpec {}

pub(super) fn apply(_settings: &Settings, _spec: &mut Spec, _problems: &mut Vec<Problem>) {}

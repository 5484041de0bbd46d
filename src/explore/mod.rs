//! Searches a space of designs.

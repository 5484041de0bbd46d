//! The HTML datasheet.

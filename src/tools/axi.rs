//! Runs the bench of a memory-mapped fabric.

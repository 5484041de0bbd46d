//! The widths and ports of a memory-mapped fabric.

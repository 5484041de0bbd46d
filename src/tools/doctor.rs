//! Which outside programs are there.

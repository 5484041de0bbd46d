//! Collectives and training steps, run on the simulated RTL.

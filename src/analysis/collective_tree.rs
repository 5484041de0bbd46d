//! The tree that multicast and reduction follow.

//! Multicast and reduction in a tile.

//   valid   a flit is there. On a link it is always taken; at a local port it stays until it is
//   flit    the fields below. On a link, `probe` counts whether or not there is a flit
//   ready   the other way. At a local port, a flit on offer is taken. On a link, a packet's place is free again
//
// On a link, a packet's flits follow one another without a gap.
// All routers must leave reset in the same cycle, and links must be plain wires.

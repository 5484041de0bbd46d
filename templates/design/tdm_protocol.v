//   valid   a flit is there. On a link it is always taken; at a local port it stays until it is
//   flit    the fields below. Only a local input gives a destination, and its source must be constant
//   ready   the other way. At a local port, a flit on offer is taken. On a link, a receiver is crowded
//
// All routers must leave reset in the same cycle, and links must be plain wires.

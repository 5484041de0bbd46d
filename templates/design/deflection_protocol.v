//   valid   a flit is there. On a link it is always taken; at a local port it stays until it is
//   flit    the fields below. On a link, `hold` counts whether or not there is a flit
//   ready   the other way, at a local port: a flit on offer is taken in this cycle. A link does not use it
//
// Each flit travels by itself. After a local flit without `last`, the next one goes to the same destination.

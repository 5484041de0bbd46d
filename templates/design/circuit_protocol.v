//   valid   a beat is there. On a link it is always taken; at a local port it stays until it is
//   flit    the fields below. On a link, `probe` is set for one cycle, without valid, to ask for the header's path
//   ready   the other way. At a local port, a beat on offer is taken. On a link, the circuit may carry beats
//
// A message's last beat frees its circuit. Links must be plain wires.

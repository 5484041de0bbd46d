//   valid   a flit is on offer, and stays so until it is taken
//   flit    the fields below
//   ready   the other way: a flit on offer is taken in this cycle
//
// The flits of a packet follow one another with no other packet's between them.
{%- if has_credits %}
// A long or narrow link has credits instead. There valid means that a flit crosses, and ready that a slot is free again.
// After reset a sender has a credit for each slot: {= "{:?}"|format(buffers.inputs) =} at the inputs, and {= "{:?}"|format(buffers.outputs) =} beyond the outputs.
{%- endif %}

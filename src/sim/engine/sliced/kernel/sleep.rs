//! A block sleeps once an edge without traffic has changed nothing in it, and wakes when an input changes.

use std::ops::Range;

use super::boundary::Boundary;

/// The slots that decide this.
pub struct Sleep {
    /// The valid wires, both ways.
    pub valids: Vec<usize>,
    /// Each credit or ready wire that comes in, and the slot with its last value.
    pub inputs: Vec<(usize, usize)>,
    /// The registers, and where their copy starts.
    pub state: Range<usize>,
    pub copy: usize,
    /// Those that enable the writes of words.
    pub enables: Vec<usize>,
    /// It counts the edges without traffic.
    pub quiet: usize,
}

impl Sleep {
    pub fn new(boundary: &mut Boundary, state: Range<usize>, enables: Vec<usize>) -> Self {
        let valids = boundary.inboxes.iter().chain(&boundary.outboxes).flat_map(|it| it.forward.clone()).collect();
        let inputs: Vec<_> = boundary.outboxes.iter().flat_map(|outbox| outbox.backward.clone()).collect();
        let (last, quiet) = (boundary.add_slots(inputs.len()), boundary.add_slots(1).start);
        let copy = boundary.add_slots(state.len()).start;
        Self { valids, inputs: inputs.into_iter().zip(last).collect(), state, copy, enables, quiet }
    }
}

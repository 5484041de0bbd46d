//! The fields of a flit.

use super::Analysis;
use crate::bits::index_width;
use crate::config::NetworkSpec;
use crate::routing::RouteProgram;
use crate::topology::Topology;

/// Ages then do not saturate while all endpoints take turns at one link, with packets of a few dozen flits.
const SPARE_AGE_BITS: usize = 9;

/// Of `tuser` on a collective lane.
pub const OPERATION_WIDTH: usize = 6;

/// What a field of a flit holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Data,
    Keep,
    User,
    Source,
    Routing,
    Age,
    Last,
}

pub(crate) struct FlitField<'a> {
    pub holds: Holds,
    pub name: &'a str,
    pub low: usize,
    /// Zero where the design lacks the field.
    pub width: usize,
}

/// The fields of a flit on a link, from its lowest bit.
fn flit_fields<'a>(spec: &NetworkSpec, program: &'a RouteProgram, id: usize, age: usize) -> Vec<FlitField<'a>> {
    let beat = [
        (Holds::Data, "data", spec.stream.data_width),
        (Holds::Keep, "keep", spec.stream.keep_width),
        (Holds::User, "user", spec.stream.user_width),
        (Holds::Source, "source", id),
    ];
    let header = program.header.iter().map(|field| (Holds::Routing, field.name.as_str(), field.value.width() as usize));
    let mut next = 0;
    let place = |(holds, name, width)| {
        next += width;
        FlitField { holds, name, low: next - width, width }
    };
    beat.into_iter().chain(header).chain([(Holds::Age, "age", age), (Holds::Last, "last", 1)]).map(place).collect()
}

impl Analysis {
    /// The fields of a flit on a link, from its lowest bit.
    pub(crate) fn flit_fields(&self) -> Vec<FlitField<'_>> {
        flit_fields(&self.spec, &self.program, self.widths.id, self.widths.age)
    }

    /// Where the first field that holds this starts.
    pub(crate) fn flit_low(&self, holds: Holds) -> usize {
        self.flit_fields().iter().take_while(|field| field.holds != holds).map(|field| field.width).sum()
    }
}

/// The widths of a flit and of its parts, in bits.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    /// An endpoint's id.
    pub id: usize,
    pub header: usize,
    /// Zero unless the arbiters go by age.
    pub age: usize,
    /// `{user, keep, data}`.
    pub payload: usize,
    /// `{source, user, keep, data}`.
    pub beat: usize,
    pub flit: usize,
    /// `{control, term, last, group, tag, data}`; zero without collectives.
    pub tree_flit: usize,
    /// Between two tiles, the wider of the two kinds of flit.
    pub link: usize,
    /// The random bits that each packet draws at injection.
    pub random: usize,
}

impl Widths {
    /// `slowest` is the most cycles that a flit takes on a link.
    pub(super) fn of(spec: &NetworkSpec, topology: &Topology, program: &RouteProgram, slowest: usize) -> Self {
        let stream = &spec.stream;
        let id = index_width(topology.endpoint_ids) as usize;
        let header = program.header.iter().map(|field| field.value.width() as usize).sum();
        let payload = stream.data_width + stream.keep_width + stream.user_width;
        let random = program.random_widths.iter().sum::<u32>() as usize;
        let router = &spec.router;
        let heaviest = router.weights.iter().max().map_or(0, |weight| weight.next_power_of_two().ilog2() as usize);
        let age = if router.goes_by_age() { id + heaviest + slowest.ilog2() as usize + SPARE_AGE_BITS } else { 0 };
        let beat = id + payload;
        let flit: usize = flit_fields(spec, program, id, age).iter().map(|field| field.width).sum();
        let group = spec.collectives.as_ref().map(|collectives| index_width(1 + collectives.groups.len()) as usize);
        let tree_flit = group.map_or(0, |group| 3 + group + id.max(OPERATION_WIDTH) + stream.data_width);
        Self { id, header, age, payload, beat, flit, tree_flit, link: flit.max(tree_flit), random }
    }

    /// The field of a tree flit that holds a sender or an operation.
    pub fn tree_tag(&self) -> usize {
        self.id.max(OPERATION_WIDTH)
    }
}

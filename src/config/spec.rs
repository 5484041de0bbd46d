//! What the user asked for, checked. Later stages see only this.

use super::choices::*;

#[derive(Clone, Debug)]
pub struct Spec {
    pub name: String,
    pub topology: TopologySpec,
    pub routing: RoutingSpec,
    pub router: RouterSpec,
    pub stream: StreamSpec,
}

#[derive(Clone, Debug)]
pub struct TopologySpec {
    pub kind: TopologyKind,
    pub size: Vec<usize>,
    pub concentration: usize,
}

#[derive(Clone, Debug)]
pub struct RoutingSpec {
    pub algorithm: Algorithm,
    pub ordered: bool,
}

#[derive(Clone, Debug)]
pub struct RouterSpec {
    /// `None` leaves the count to the routing.
    pub vcs: Option<usize>,
    pub buffer_depth: usize,
    pub pipeline: Pipeline,
    pub arbiter: Arbiter,
    pub allocator: Allocator,
    pub crossbar: Crossbar,
}

/// Widths of the stream signals that travel with each beat; 0 where a signal is off.
#[derive(Clone, Debug)]
pub struct StreamSpec {
    pub data_width: usize,
    pub keep_width: usize,
    pub user_width: usize,
}

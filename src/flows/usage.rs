//! What an agent says of a flow: the flits and beats that it becomes.

/// One direction of a flow, to one of its sinks.
#[derive(Debug)]
pub struct Trip {
    /// What a burst and its answer pass through, in turn.
    pub legs: Vec<Leg>,
    pub ports: Vec<PortUse>,
    /// The cycles of `clk` that a lone burst spends outside the networks.
    pub cycles_outside: f64,
}

#[derive(Debug)]
pub struct Leg {
    /// Its place among the system's networks.
    pub network: usize,
    pub from: usize,
    pub to: usize,
    /// The flits that must pass before the next leg can start.
    pub flits: usize,
    pub flits_a_second: f64,
    /// Of payload.
    pub bytes_a_second: f64,
}

/// The use of something outside the networks, such as an endpoint's own port.
#[derive(Debug)]
pub struct PortUse {
    pub endpoint: usize,
    /// Uses with one name add up.
    pub name: String,
    /// The cycles of `clk` for which it is busy in each second.
    pub cycles_a_second: f64,
    /// How often it is also busy for as long as a flit takes over all the trip's legs.
    pub round_trips_a_second: f64,
    pub bytes_a_second: f64,
}

//! Who sends how much to whom, relative to the offered load.

use crate::config::Talks;
use crate::topology::Topology;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Demand {
    /// The ids of the attached endpoints.
    endpoints: Vec<usize>,
    /// The share of each source's traffic that is spread evenly over all endpoints.
    uniform_share: f64,
    /// By source id, the rest: destinations in rising order, each with the running total of weights.
    rows: Vec<Vec<(usize, f64)>>,
}

impl Demand {
    /// `flows` are (source, destination, weight), each pair at most once.
    pub fn new(ids: usize, endpoints: Vec<usize>, uniform_share: f64, mut flows: Vec<(usize, usize, f64)>) -> Self {
        flows.sort_by_key(|&(source, dest, _)| (source, dest));
        let mut rows: Vec<Vec<(usize, f64)>> = vec![Vec::new(); ids];
        for (source, dest, weight) in flows {
            let before = rows[source].last().map_or(0.0, |entry| entry.1);
            rows[source].push((dest, before + weight));
        }
        Self { endpoints, uniform_share, rows }
    }

    /// Each sender of these pairs spreads its traffic evenly over its own receivers.
    pub fn spread_over(topology: &Topology, pairs: &Talks) -> Self {
        let pairs = Vec::from_iter(pairs.iter().copied());
        let by_sender = pairs.chunk_by(|a, b| a.0 == b.0);
        let flows = by_sender.flat_map(|own| own.iter().map(|&(from, to)| (from, to, 1.0 / own.len() as f64)));
        Self::new(topology.endpoint_ids, topology.endpoints.iter().map(|end| end.id).collect(), 0.0, flows.collect())
    }

    /// The senders and receivers that have any traffic between them.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = self.endpoints.iter().flat_map(|&from| self.endpoints.iter().map(move |&to| (from, to)));
        all.filter(|&(from, to)| self.between(from, to) > 0.0)
    }

    pub fn endpoints(&self) -> &[usize] {
        &self.endpoints
    }

    pub fn uniform_share(&self) -> f64 {
        self.uniform_share
    }

    /// A source's destinations and their rates, the uniform share aside.
    pub fn flows_from(&self, source: usize) -> impl Iterator<Item = (usize, f64)> {
        self.rows[source]
            .iter()
            .scan(0.0, |before, &(dest, total)| Some((dest, total - std::mem::replace(before, total))))
    }

    /// The rate from one endpoint to another, the uniform share aside.
    pub fn listed(&self, source: usize, dest: usize) -> f64 {
        let row = &self.rows[source];
        match row.binary_search_by_key(&dest, |entry| entry.0) {
            Ok(0) => row[0].1,
            Ok(index) => row[index].1 - row[index - 1].1,
            Err(_) => 0.0,
        }
    }

    /// Flits a cycle from one endpoint to another, at a load of 1.
    pub fn between(&self, source: usize, dest: usize) -> f64 {
        self.listed(source, dest) + self.uniform_share / self.endpoints.len() as f64
    }

    /// Flits a cycle from an endpoint, at a load of 1.
    pub fn sent_by(&self, source: usize) -> f64 {
        self.uniform_share + self.rows[source].last().map_or(0.0, |entry| entry.1)
    }

    /// Flits a cycle to each endpoint id, at a load of 1.
    pub fn received(&self) -> Vec<f64> {
        let mut received = vec![0.0; self.rows.len()];
        self.endpoints.iter().for_each(|&id| received[id] = self.uniform_share);
        (0..self.rows.len()).flat_map(|source| self.flows_from(source)).for_each(|(dest, rate)| received[dest] += rate);
        received
    }

    /// Draws the destination of a source's next packet.
    pub fn pick(&self, source: usize, random: &mut fastrand::Rng) -> usize {
        let row = &self.rows[source];
        let point = random.f64() * self.sent_by(source);
        match row.get(row.partition_point(|entry| entry.1 <= point)) {
            Some(&(dest, _)) => dest,
            None => self.endpoints[random.usize(..self.endpoints.len())],
        }
    }
}

//! The CSV file of `--packets`. A row is written as its packet arrives, so memory does not grow with the run.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use crate::error::{Error, Result};
use crate::traffic::Packet;

const COLUMNS: [&str; 13] = [
    "source",
    "destination",
    "flits",
    "created",
    "entered",
    "arrived",
    "latency",
    "measured",
    "kind",
    "network",
    "flow",
    "line",
    "id",
];

/// A row, with its fields in the order of `COLUMNS`.
#[derive(Debug, Default, serde::Serialize)]
pub struct Logged {
    source: usize,
    destination: usize,
    flits: u32,
    created: u64,
    entered: Option<u64>,
    arrived: Option<u64>,
    latency: Option<u64>,
    measured: u8,
    kind: &'static str,
    pub network: Option<usize>,
    pub flow: Option<usize>,
    pub line: Option<u64>,
    pub id: Option<String>,
}

impl Logged {
    pub fn new(kind: &'static str, source: usize, Packet { created, dest, flits }: Packet) -> Self {
        Self { kind, source, destination: dest, flits, created, ..Self::default() }
    }
}

/// A sender, and a number that tells its packets apart.
type Key = (usize, u64);

pub struct PacketLog {
    writer: csv::Writer<File>,
    travelling: HashMap<Key, Logged>,
    failure: Option<csv::Error>,
}

fn unwritten(cause: impl std::fmt::Display) -> Error {
    Error::tool(format!("cannot write the file of packets: {cause}"))
}

impl PacketLog {
    pub fn create(path: &Path) -> Result<Self> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_path(path).map_err(unwritten)?;
        writer.write_record(COLUMNS).map_err(unwritten)?;
        Ok(Self { writer, travelling: HashMap::new(), failure: None })
    }

    /// Notes that a packet is on offer, unless that is known.
    pub fn offer(&mut self, key: Key, row: impl FnOnce() -> Logged) {
        self.travelling.entry(key).or_insert_with(row);
    }

    /// Notes that the fabric has taken some of a packet. The first such cycle counts.
    pub fn enter(&mut self, key: Key, cycle: u64) {
        self.travelling.entry(key).and_modify(|row| row.entered = row.entered.or(Some(cycle)));
    }

    /// `is_measured` says whether the report counts the packet.
    pub fn arrive(&mut self, key: Key, cycle: u64, is_measured: bool) {
        if let Some(row) = self.travelling.remove(&key) {
            let (arrived, latency) = (Some(cycle), Some(cycle - row.created));
            self.write(Logged { arrived, latency, measured: is_measured.into(), ..row });
        }
    }

    fn write(&mut self, row: Logged) {
        self.failure = self.failure.take().or_else(|| self.writer.serialize(row).err());
    }

    /// If so, the run is not worth finishing.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Adds the packets that a hang has left inside.
    pub fn finish(mut self) -> Result<()> {
        let mut stuck: Vec<_> = self.travelling.drain().collect();
        stuck.sort_by_key(|(key, row)| (row.created, *key));
        stuck.into_iter().for_each(|(_, row)| self.write(row));
        self.failure.map_or_else(|| self.writer.flush().map_err(unwritten), |cause| Err(unwritten(cause)))
    }
}

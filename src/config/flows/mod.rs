//! Flows: who sends to whom, how fast and how soon. They come from `[[flow]]` tables and from a file.

mod names;
mod noxim;
mod spreadsheet;
mod task_graph;
mod units;
mod vtr;

use std::path::Path;

pub use units::parse_duration;

use super::bandwidth::{BANDWIDTHS, parse_bandwidth};
use super::key::{Key, keys};
use super::settings::Settings;
use super::{Code, Problem, Sheet, choice, excerpt, text};
use crate::error::Error;

choice!(Direction { Read = "read", Write = "write", Both = "both" });
choice!(Format { Csv = "csv", Vtr = "vtr", TaskGraph = "task-graph", Noxim = "noxim" });

pub const MOST_FLOWS: usize = 65_536;
const MAX_FILE_BYTES: u64 = 16 << 20;
const LONGEST_BURST: usize = 1 << 20;

keys! {
    NAMES = "stream.names", Names, None,
        "The endpoints' names, by id; \"\" names none. Default: those in the flows, in the order that they appear.";

    FROM = "flow.from", Name, None,
        "The endpoint that sends, by its name or id. In a memory-mapped fabric, the manager.";
    TO = "flow.to", Name, None,
        "The endpoint that receives. In a memory-mapped fabric, the subordinate, or a table of them that share the flow.";
    BANDWIDTH = "flow.bandwidth", Bandwidth, None,
        "The payload that the flow needs, such as \"600MB/s\".";
    LATENCY = "flow.latency", Text, None,
        "A bound on the 99th percentile of a burst's latency, such as \"400ns\".";
    DIRECTION = "flow.direction", Choice<Direction>, None,
        "What a manager does; with both, reads and writes each take half of the bandwidth. Default: read.";
    BURST = "flow.burst_bytes", Number(1, LONGEST_BURST), None,
        "The bytes of each packet or burst. Default: `flows.burst_bytes`.";

    FILE = "flows.file", Text, None,
        "A file of further flows, relative to the config.";
    FORMAT = "flows.format", Choice<Format>, None,
        "The file's format. Default: csv for .csv and .tsv, vtr for .flows and .xml, task-graph for .app.";
    UNIT = "flows.unit", Text, None,
        "The unit of a task graph's weights, or of a table whose header gives none. Default for a task graph: MB/s.";
    USUAL_BURST = "flows.burst_bytes", Number(1, LONGEST_BURST), None,
        "The bytes of a packet or burst, for flows that give none. Default: 4 beats of a stream, or 16 of AXI.";
    ONLY = "flows.only", Flag, Some("false"),
        "Builds only the links, ports and turns that the flows take. Any other destination is a bad one.";
}

#[derive(Clone, Debug, Default)]
pub struct Flows {
    /// Those of the tables, then those of the file.
    pub list: Vec<Flow>,
    pub only: bool,
    /// The names of a stream fabric's first endpoints, by id. One that has no name is empty.
    pub names: Vec<String>,
    /// What the file says that is not used.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Flow {
    pub from: String,
    pub to: String,
    /// In a stream fabric, the ids of those two.
    pub ids: Option<[usize; 2]>,
    /// In a memory-mapped one, the subordinates that share it.
    pub targets: Vec<Target>,
    /// Bytes a second.
    pub bandwidth: f64,
    /// In seconds.
    pub latency: Option<f64>,
    pub direction: Option<Direction>,
    pub burst_bytes: Option<usize>,
    pub origin: Origin,
}

/// A subordinate, by the base of a region that it has and its place among the members of that.
#[derive(Clone, Debug)]
pub struct Target {
    pub name: String,
    pub base: u128,
    pub member: usize,
}

impl Direction {
    /// 0 for reads, and 1 for writes.
    pub fn ways(self) -> &'static [usize] {
        [&[0][..], &[1], &[0, 1]][self as usize]
    }
}

/// Where a flow is written.
#[derive(Clone, Debug)]
pub enum Origin {
    Table(usize),
    /// Such as `flows.csv, line 3`.
    File(String),
}

impl Default for Origin {
    fn default() -> Self {
        Self::Table(0)
    }
}

impl Flow {
    pub fn ways(&self) -> &'static [usize] {
        self.direction.unwrap_or(Direction::Read).ways()
    }

    /// Points at one of the flow's keys, or at its line of the file.
    pub fn problem(&self, key: &Key, code: Code, message: String, fix: impl Into<String>) -> Problem {
        match &self.origin {
            Origin::Table(index) => Problem::new(key.path, code, message, fix).in_table(*index),
            Origin::File(place) => Problem::new(FILE.path, code, text::explained(format!("{place}: {message}")), fix),
        }
    }
}

/// What a file's reader needs from the config, and what it has found.
struct Reading {
    path: String,
    /// The bytes a second in `flows.unit`.
    unit: Option<f64>,
    /// The bytes a second that a packet in every cycle would make.
    packet_a_cycle: Option<f64>,
    /// Those that the config gives.
    endpoints: Vec<String>,
    flows: Vec<Flow>,
    warnings: Vec<String>,
}

impl Reading {
    fn place(&self, line: usize) -> String {
        format!("{}, line {line}", self.path)
    }

    fn error(&self, line: usize, message: impl std::fmt::Display) -> Error {
        Error::usage(text::explained(format!("{}: {message}", self.place(line))))
    }

    fn warn(&mut self, line: usize, message: impl std::fmt::Display) {
        const MOST_WARNINGS: usize = 10;
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(format!("{}: {message}", self.place(line)));
        }
    }

    fn add(&mut self, line: usize, flow: Flow) -> Result<(), Error> {
        if flow.bandwidth == 0.0 {
            self.warn(line, "the bandwidth is 0, so this is no flow and is left out");
        } else if !BANDWIDTHS.contains(&flow.bandwidth) {
            let (low, high) = (BANDWIDTHS.start(), BANDWIDTHS.end());
            return Err(self.error(line, format!("{:e} bytes a second are not from {low} to {high:e}", flow.bandwidth)));
        } else if self.flows.len() == MOST_FLOWS {
            return Err(self.error(line, format!("there are more flows than the limit of {MOST_FLOWS}")));
        } else {
            self.flows.push(Flow { origin: Origin::File(self.place(line)), ..flow });
        }
        Ok(())
    }
}

pub(super) fn flows(settings: &Settings, folder: &Path, problems: &mut Vec<Problem>) -> Flows {
    let before = problems.len();
    let mut flows = Flows { only: settings.get(ONLY).unwrap_or(false), ..Flows::default() };
    for (index, table) in settings.tables("flow").iter().enumerate() {
        match of_table(table) {
            Ok(flow) => flows.list.extend(flow.map(|flow| Flow { origin: Origin::Table(index), ..flow })),
            Err(problem) => problems.push(problem.in_table(index)),
        }
    }
    match settings.get(FILE).map(|file| of_file(settings, &folder.join(file))) {
        Some(Ok(reading)) => {
            flows.list.extend(reading.flows);
            flows.warnings = reading.warnings;
        }
        Some(Err(problem)) => problems.push(problem),
        None => {}
    }
    flows.list.iter_mut().for_each(|flow| flow.burst_bytes = flow.burst_bytes.or(settings.get(USUAL_BURST)));

    let (has_file, has_tables) = (!settings.lacks(FILE), !settings.tables("flow").is_empty());
    let needs: [(&Key, bool); 4] = [
        (FORMAT, settings.has(FORMAT) && !has_file),
        (UNIT, settings.has(UNIT) && !has_file),
        (USUAL_BURST, settings.has(USUAL_BURST) && !has_file && !has_tables),
        (ONLY, flows.only && !has_file && !has_tables),
    ];
    for (key, _) in needs.into_iter().filter(|need| need.1) {
        let fix = "add file = \"flows.csv\" under [flows], or remove the key";
        problems.push(Problem::new(key.path, Code::MissingKey, format!("`{key}` has no flows to act on"), fix));
    }
    if problems.len() == before && settings.tables("endpoint").is_empty() {
        problems.extend(names::number_streams(&mut flows, settings.get(NAMES)).err());
    }
    flows
}

/// `None` if a value is wrong, which has been reported.
fn of_table(table: &Settings) -> Result<Option<Flow>, Problem> {
    let needed: [(&Key, _); 3] =
        [(FROM, "from = \"cpu\""), (TO, "to = \"ram\""), (BANDWIDTH, "bandwidth = \"600MB/s\"")];
    if let Some((key, example)) = needed.into_iter().find(|(key, _)| table.lacks(key)) {
        return Err(Problem::new(
            key.path,
            Code::MissingKey,
            format!("a flow needs `{key}`"),
            format!("add {example}"),
        ));
    }
    let latency = table.get(LATENCY).map(|text| {
        parse_duration(&text).ok_or_else(|| {
            let message = format!("`{}` takes {}, not \"{}\"", LATENCY.path, units::DURATION, excerpt(&text));
            Problem::new(LATENCY.path, Code::WrongType, message, "for example, latency = \"400ns\"")
        })
    });
    let (latency, direction, burst_bytes) = (latency.transpose()?, table.get(DIRECTION), table.get(BURST));
    let given = table.get(FROM).zip(table.get(TO)).zip(table.get(BANDWIDTH));
    Ok(given.map(|((from, to), bandwidth)| Flow {
        from,
        to,
        bandwidth,
        latency,
        direction,
        burst_bytes,
        ..Flow::default()
    }))
}

fn of_file(settings: &Settings, path: &Path) -> Result<Reading, Problem> {
    let refuse = |error: Error, fix: &str| {
        Problem::new(FILE.path, Code::BadFile, error.to_string().replacen("error: ", "", 1), fix)
    };
    let text = text::read(path, MAX_FILE_BYTES).map_err(|error| {
        refuse(
            error,
            if path.is_file() {
                "name a text file of flows"
            } else {
                "the path is relative to the folder of the config"
            },
        )
    })?;
    let name = path.display().to_string();
    let format = settings.get(FORMAT).map_or_else(|| format_of(path, &text), Ok)?;
    let unit = settings.get(UNIT).map(|unit| {
        let (code, why) = match parse_bandwidth(&format!("1{unit}")).filter(|_| unit.starts_with(char::is_alphabetic)) {
            _ if matches!(format, Format::Vtr | Format::Noxim) => {
                (Code::Conflict, format!("the {format} format has a unit of its own"))
            }
            Some(unit) => return Ok(unit),
            None => (Code::UnknownValue, format!("\"{}\" is no unit of bandwidth", excerpt(&unit))),
        };
        Err(Problem::new(UNIT.path, code, why, "for a table or a task graph, write unit = \"MB/s\" or \"Mbit/s\""))
    });
    let hertz = settings.rates().into_iter().find(|rate| rate.0 == "clk").map(|rate| rate.1);
    let mut reading = Reading {
        path: name.clone(),
        unit: unit.transpose()?,
        packet_a_cycle: hertz.zip(settings.get(USUAL_BURST)).map(|(hertz, bytes)| hertz * bytes as f64),
        endpoints: names::given(settings),
        flows: Vec::new(),
        warnings: Vec::new(),
    };
    let (outcome, form) = match format {
        Format::Csv => (spreadsheet::read(&spreadsheet::sheet(name, text), &mut reading), spreadsheet::FORM),
        Format::Vtr => (vtr::read(&text, &mut reading), vtr::FORM),
        Format::TaskGraph => (task_graph::read(&text, &mut reading), task_graph::FORM),
        Format::Noxim => (noxim::read(&text, &mut reading), noxim::FORM),
    };
    outcome.map_err(|error| refuse(error, form))?;
    match reading.flows.is_empty() {
        true => Err(refuse(Error::usage(format!("{} has no flows", reading.path)), form)),
        false => Ok(reading),
    }
}

/// Rows of three numbers mean something else in each format, so only the file's name or a header with a unit decides.
fn format_of(path: &Path, text: &str) -> Result<Format, Problem> {
    let sheet = || -> Sheet { spreadsheet::sheet(String::new(), text.to_owned()) };
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "csv" | "tsv" => Ok(Format::Csv),
        "flows" | "xml" => Ok(Format::Vtr),
        "app" => Ok(Format::TaskGraph),
        _ if spreadsheet::names_its_unit(&sheet()) => Ok(Format::Csv),
        _ => {
            let message = format!("the name of {} does not say which format it has", path.display());
            let fix = "add format = \"csv\", \"vtr\", \"task-graph\" or \"noxim\" under [flows]";
            Err(Problem::new(FILE.path, Code::MissingKey, message, fix))
        }
    }
}

#[cfg(test)]
mod tests;

//! Every key of the schema, on a spread of designs: a value that is accepted changes what is built, or is warned of.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;

use super::System;
use crate::config::{Algorithm, Config, TopologyKind, json_schema};
use crate::emit::{self, FileSet};
use crate::output::write_scratch;
use crate::report::Report;
use crate::sim::Workload;
use crate::topology::floorplan;
use crate::traffic::{Lengths, Pattern, Synthetic};

const CPU_AND_RAM: &str = "[[endpoint]]; name = 'cpu'; role = 'manager'; \
                           [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = '64KiB'";

/// The text below `[topology]`, where `;` ends a line.
fn bases() -> Vec<String> {
    let plain = [
        "size = [3, 2]",
        "size = 1; concentration = 2",
        "kind = 'ring'; size = 4",
        "kind = 'ring'; size = 2",
        "kind = 'bus'; size = 2",
        "kind = 'butterfly'; radix = 2; levels = 2",
        "kind = 'custom'; routers = 3; links = [[0, 1], [1, 2]]",
        "kind = 'custom'; file = 'line.dot'",
        "size = 2; [routing]; algorithm = 'file'; file = 'routes.csv'",
        "size = [2, 2]; [routing]; algorithm = 'valiant'",
        "size = [2, 2]; [routing]; algorithm = 'turn-model'; forbid = ['north-west', 'south-west']",
        "kind = 'ring'; size = 4; [routing]; ordered = false; [stream]; max_packet_flits = 2",
        "size = 2; [router]; vcs = 1",
        "size = 2; [router]; vcs = 1; allocator = 'wavefront'",
        "size = 2; [router]; arbiter = 'weighted'; weights = [1, 1]",
        "size = 2; [stream]; virtual_networks = 2; priority = 'weighted'; weights = [1, 1]",
        "size = 2; [stream]; virtual_networks = 2",
        "size = 2; [chiplets]; dies = 2",
        "size = 3; [router]; kind = 'elastic'; [chiplets]; dies = 3",
        "kind = 'ring'; size = 2; one_way = true; [router]; kind = 'deflection'",
        "size = 2; [router]; kind = 'circuit'",
        "size = 2; [router]; kind = 'tdm'",
        "kind = 'ring'; size = 4; [routing]; recovery = 'spin'; [stream]; max_packet_flits = 2",
        "size = 2; [router]; vcs = 1; [link]; flow_control = 'ack-nack'",
        "size = 2; [[link.override]]; between = [[0, 1]]; stages = 2",
        "size = 3; [[link.override]]; between = [[0, 1]]; phit_width = 8; buffer_depth = 5",
        "size = 2; [[plane]]; name = 'a'; data_width = 8; [[plane]]; name = 'b'; data_width = 16",
        "size = 2; [dual_plane]; enabled = true",
        "size = 3; [collectives]; multicast = true; [[collectives.group]]; members = [0, 2]",
        "size = 2; [monitor]; counters = true",
        "size = 2; [stream]; keep = true; [[stream.endpoint]]; id = 0; clock = 'io'; [clocks]; clk = '1GHz'",
        "size = 3; [clocks]; clk = '1GHz'; [[flow]]; from = '0'; to = '1'; bandwidth = '5MB/s'",
        "size = 3; [flows]; file = 'graph.app'",
        "size = 3; [flows]; file = 'graph.app'; only = true",
    ];
    let axi = ["", "; count = 2", "; protocol = 'axi4-lite'", "; segment = 'slow'"]
        .map(|ram| format!("size = 2; {CPU_AND_RAM}{ram}"));
    let by_id = format!("size = 2; {}", CPU_AND_RAM.replace("'manager'", "'manager'; order = 'id'"));
    let flowing = format!("size = 2; {CPU_AND_RAM}; [[flow]]; from = 'cpu'; to = 'ram'; bandwidth = '5MB/s'");
    let host =
        "[[endpoint]]; name = 'host'; role = 'manager'; priority = 1; [[endpoint]]; name = 'gpu'; role = 'manager'";
    let other = "[[endpoint]]; name = 'other'; role = 'subordinate'; base = 0x10000; size = 4096";
    let contested = format!("size = 2; [clocks]; clk = '1GHz'; {CPU_AND_RAM}; {host}; {other}");
    let engine = format!("size = 2; [[endpoint]]; name = 'dma'; role = 'dma'; base = 0x20000; {CPU_AND_RAM}");
    plain.map(String::from).into_iter().chain(axi).chain([by_id, flowing, contested, engine]).collect()
}

const INPUT_FILES: [(&str, &str); 6] = [
    ("graph.app", "0 1 5\n"),
    ("other.app", "0 2 5\n"),
    ("line.dot", "graph { a -- b -- c }"),
    ("loop.dot", "graph { a -- b -- c -- a }"),
    ("routes.csv", "router,destination,next\n0,1,1\n1,0,0\n"),
    ("lanes.csv", "router,destination,next,vc\n0,1,1,1\n1,0,0,0\n"),
];

/// Each key's path, with `N` in the place of a table's number, and its schema.
fn keys(prefix: &str, section: &Json) -> Vec<(String, Json)> {
    let of_property = |(name, schema): (&String, &Json)| match (&schema["properties"], &schema["items"]["properties"]) {
        // Only `nocgen fit` reads this section, and its own tests show what each key does.
        _ if name == "fit" => Vec::new(),
        // Here the user names the keys.
        _ if name == "clocks" => {
            ["clk", "io"].map(|clock| (format!("{name}.{clock}"), schema["additionalProperties"].clone())).to_vec()
        }
        (Json::Object(_), _) => keys(&format!("{prefix}{name}."), schema),
        (_, Json::Object(_)) => keys(&format!("{prefix}{name}.N."), &schema["items"]),
        _ => vec![(format!("{prefix}{name}"), schema.clone())],
    };
    section["properties"].as_object().unwrap().iter().flat_map(of_property).collect()
}

/// Values of the key's type, but not its default. Those that a design refuses are passed over.
fn values(path: &str, schema: &Json) -> Vec<String> {
    let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
    let mut values = match (schema["type"].as_str(), &schema["items"]) {
        _ if path.starts_with("clocks.") => words("500MHz 800MHz"),
        _ if ["flow.N.from", "flow.N.to"].contains(&path) => words("'2' '1'"),
        _ if path == "flow.N.bandwidth" => words("6MB/s 7MB/s"),
        _ if path == "flow.N.latency" => words("6ns 7ns"),
        _ if path == "flows.unit" => words("GB/s kB/s"),
        _ if path == "stream.names" => words("['0','2','1'] ['a','b']"),
        _ if path.ends_with(".limit") => words("100MB/s 1GB/s"),
        _ if path.ends_with(".remap") => words("[[1048576,0,4096]]"),
        _ if path.ends_with(".reaches") => words("[other]"),
        _ if path.ends_with(".weights") => words("[1] [2,1] [2,2] [1,1,2]"),
        _ if schema["enum"].is_array() => schema["enum"].as_array().unwrap().iter().map(Json::to_string).collect(),
        (Some("boolean"), _) => words("true false"),
        // A number that counts routers or endpoints would make a large design.
        (Some("integer"), _) if path.starts_with("topology.") || path.ends_with("count") => words("1 2 3 4"),
        (Some("integer"), _) => words("0 1 2 16 32 128"),
        (Some("string"), _) if path.ends_with("file") => INPUT_FILES.map(|file| file.0.to_owned()).to_vec(),
        (Some("string"), _) => words("other"),
        (Some("array"), items) if items["enum"].is_array() => words("[north-east,south-east]"),
        (Some("array"), items) if items["type"] == "integer" => words("[1] [0,1] [1,0] [2,1] [2,2] [0,0,2]"),
        (Some("array"), _) => words("[[0,0]] [[0,1]] [[1,2]] [[0,1],[1,2],[2,0]] [[1048576,65536]]"),
        _ if schema["type"].is_array() => words("4096 65536 131072"),
        _ => words("1 2 3 auto"),
    };
    let default = schema["default"].to_string();
    values.retain(|value| *value != default);
    values
}

struct Built {
    files: FileSet,
    warnings: Vec<String>,
    design: System,
}

impl Built {
    fn new(folder: &Path, text: &str, overrides: &[String], is_whole: bool) -> Result<Self, crate::Error> {
        let design = System::of(&Config::parse(text, folder.join("noc.toml"), overrides)?, false)?;
        let files = if is_whole { emit::fabric(&design) } else { emit::generated_modules(&design) };
        Ok(Self { files, warnings: design.warnings(), design })
    }

    /// The RTL's lines without comments, from the files that `other` does not have exactly.
    fn lines_unlike<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let own = self.files.rtl_files().filter(|file| !other.files.iter().any(|it| it == *file));
        let lines = own.flat_map(|file| file.1.lines());
        lines.map(|line| line.split("//").next().unwrap().trim()).filter(|line| !line.is_empty())
    }

    /// What a key changes, if by design that is not the RTL.
    fn other_effect(&self, path: &str) -> Option<String> {
        let analysis = &self.design.network().analysis;
        match path {
            "topology.folded" => Some(format!("{:?}", floorplan(&analysis.topology))),
            "stream.waits" => Some(analysis.spec.assumptions.concat()),
            "endpoint.N.latency" => self.design.config.spec.axi.is_some().then(|| {
                let agent = self.design.agent();
                let demand = agent.demand(analysis, Pattern::Uniform, None, 1).unwrap();
                let workload = Workload::Synthetic(Synthetic::new(demand, Lengths::only(1), None));
                agent.predict(&self.design, self.design.network(), &workload, 1.0).zero_load_latency.to_string()
            }),
            "clocks.clk" | "clocks.io" => Some(
                emit::fabric(&self.design).iter().filter(|file| file.0.ends_with(".sdc")).map(|file| file.1).collect(),
            ),
            _ if path == "stream.names" || path.starts_with("flow") && path != "flows.only" => {
                Some(format!("{:?}", (&self.design.plan.flows, &self.design.plan.names)))
            }
            _ => path.starts_with("output.").then(|| emit::fabric(&self.design).iter().map(|file| file.0).collect()),
        }
    }

    /// What Icarus makes of the RTL, less the parameters themselves.
    fn elaborated(&self) -> String {
        let folder = tempfile::tempdir().unwrap();
        write_scratch(folder.path(), &self.files).unwrap();
        let wrapper = format!("{}_axis", self.design.name());
        let has_wrapper = self.files.rtl_paths().any(|path| path == format!("rtl/{wrapper}.v"));
        let top = if has_wrapper { &wrapper } else { self.design.name() };
        let mut icarus = Command::new("iverilog");
        icarus.args(["-s", top, "-o", "out"]).args(self.files.rtl_paths()).current_dir(&folder);
        assert!(icarus.status().unwrap().success());
        let text = std::fs::read_to_string(folder.path().join("out")).unwrap();
        // Icarus drops attributes, and this block differs from a plain memory only in one.
        let mut netlist = text.contains("\"g_lut_ram\"").to_string();
        // Labels hold addresses, which differ from run to run, and a scope holds line numbers.
        let mut labels = HashMap::new();
        for line in text.lines().filter(|line| !line.contains(" .param/") && !line.contains(" .scope ")) {
            for (index, piece) in line.split("0x").enumerate() {
                let digits = if index == 0 { 0 } else { piece.bytes().take_while(u8::is_ascii_hexdigit).count() };
                let next = labels.len();
                netlist += &format!("{}{}", labels.entry(&piece[..digits]).or_insert(next), &piece[digits..]);
            }
        }
        netlist
    }
}

/// Such as `.DEPTH (4)` or `localparam VCS = 2`, which may be used nowhere.
fn sets_parameter(line: &str) -> bool {
    line.starts_with("localparam") || line.split('.').skip(1).any(|rest| rest.starts_with(char::is_uppercase))
}

/// With `elaborates`, RTL that differs only in parameters is compared after Icarus has put them in.
fn differ(path: &str, base: &Built, other: &Built, base_netlist: Option<&str>) -> bool {
    if let Some(effect) = base.other_effect(path) {
        return Some(effect) != other.other_effect(path);
    }
    let structure = |one, another| Built::lines_unlike(one, another).filter(|line| !sets_parameter(line));
    !base.lines_unlike(other).eq(other.lines_unlike(base))
        && base_netlist
            .is_none_or(|netlist| !structure(base, other).eq(structure(other, base)) || netlist != other.elaborated())
}

/// Whether a value is another way to say what the base design has. It is obeyed, so it needs no warning.
fn restates(base: &System, place: &str, value: &str) -> bool {
    let analysis = &base.network().analysis;
    let (spec, table) = (&analysis.spec, usize::from(place.contains('1')));
    let keys = base.config.spec.axi.as_ref().map(|keys| &keys.tables[table]);
    match (place.rsplit('.').next().unwrap(), value.trim_matches('"')) {
        ("algorithm", "xy") => analysis.program.algorithm == Algorithm::DimensionOrder,
        ("kind", "torus") => spec.topology.kind == TopologyKind::Ring,
        ("buffer_depth", "auto") => !base.warnings().iter().any(|warning| warning.contains("round trip")),
        // TDM's queues have 2 beats for all pairs, and the base with recovery has packets of 2 flits.
        ("buffer_depth", "2") if spec.lockstep().is_some() => true,
        ("pipeline", "single-cycle") => spec.router.is_elastic(),
        ("buffer_depth", value) => spec.router.is_elastic() && value == analysis.links.local.depth.to_string(),
        ("concentration", value) => value == spec.topology.concentration.to_string(),
        ("isolate", "true") => keys.is_some_and(|keys| keys.backlog.is_some()),
        ("id_width", "0") => keys.is_some_and(|keys| keys.is_lite()),
        ("routers", value) => keys.is_some_and(|keys| {
            let mut report = Report::new("", serde_json::json!({}));
            base.interface().describe(&mut report, analysis);
            let ports = report.json["axi"]["endpoints"].as_array().unwrap().iter();
            let own = ports.filter(|port| keys.members.iter().any(|member| port["name"] == member.name));
            Json::from_iter(own.map(|port| port["router"].clone())) == value.parse::<Json>().unwrap()
        }),
        _ => false,
    }
}

/// What is wrong on one base. `effective` gains each key that changes something.
fn faults(folder: &Path, shape: &str, elaborates: bool, effective: &mut BTreeSet<String>) -> Vec<String> {
    let text = format!("[topology]\n{}", shape.replace("; ", "\n"));
    let base = Built::new(folder, &text, &[], elaborates).unwrap_or_else(|error| panic!("{error}"));
    let base_netlist = elaborates.then(|| base.elaborated());
    let written: toml::Table = text.parse().unwrap();
    let mut faults = Vec::new();
    for (path, schema) in keys("", &json_schema()) {
        for place in BTreeSet::from(["0", "1"].map(|table| path.replace('N', table))) {
            let mut verdicts = BTreeMap::<_, Vec<_>>::new();
            for value in values(&path, &schema) {
                let Ok(other) = Built::new(folder, &text, &[format!("{place}={value}")], elaborates) else { continue };
                let name = format!("`{}`", path.replace("N.", ""));
                let changes = differ(&path, &base, &other, base_netlist.as_deref());
                // Any warning that names the key will do where it changes nothing.
                let words = if changes { "has no effect" } else { "" };
                let warns = other.warnings.iter().any(|warning| warning.contains(&name) && warning.contains(words));
                verdicts.entry((changes, warns)).or_default().push(value);
            }
            let mut of = |changes, warns| verdicts.remove(&(changes, warns)).unwrap_or_default();
            let (working, mut silent, slandered) = (of(true, false), of(false, false), of(true, true));
            let is_written = is_in(&written, &place);
            effective.extend((!working.is_empty()).then(|| path.clone()));
            silent.retain(|value| !restates(&base.design, &place, value));
            // One value may be that in force already: the base's own, or a default that depends on other keys.
            let may_restate = is_written || schema["default"].is_null() && schema["type"] != "array";
            if silent.len() > usize::from(may_restate) {
                faults.push(format!("on `{shape}`, {place} = {silent:?} changes nothing, and there is no warning"));
            }
            if !slandered.is_empty() && !is_written {
                faults.push(format!("on `{shape}`, {place} = {slandered:?} has an effect, but a warning denies it"));
            }
        }
    }
    faults
}

fn is_in(config: &toml::Table, place: &str) -> bool {
    let pointer = format!("/{}", place.replace('.', "/"));
    serde_json::to_value(config).unwrap().pointer(&pointer).is_some()
}

fn every_key_acts_or_warns(elaborates: bool) {
    let folder = tempfile::tempdir().unwrap();
    INPUT_FILES.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut effective = BTreeSet::new();
    let mut all: Vec<_> =
        bases().iter().flat_map(|base| faults(folder.path(), base, elaborates, &mut effective)).collect();
    // A role changed by itself leaves no manager or no subordinate, and a router more is joined to no other.
    effective.extend(["endpoint.N.role", "topology.routers"].map(String::from));
    // No text reads in two formats with the same keys.
    effective.insert("flows.format".into());
    let untried = keys("", &json_schema()).into_iter().filter(|key| !effective.contains(&key.0));
    all.extend(untried.map(|key| format!("{} acts on no base; add one on which it does", key.0)));
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn every_key_changes_the_rtl_or_warns() {
    every_key_acts_or_warns(false);
}

#[test]
fn no_key_changes_only_a_parameter_that_nothing_uses() {
    every_key_acts_or_warns(true);
}

//! The datasheet: one HTML page that needs no other file.

mod diagrams;
mod flows;
mod heat_map;
mod measurements;
mod page;
mod power;
mod router_diagram;

use serde_json::json;

use super::flows::figure;
use super::latency_plot::RealUnits;
use super::{Labelled, Report, check, grouped, network_picture};
use crate::analysis::Figures;
use crate::design::{Design, Direction, Signal, System};
use crate::emit::integration::ports_of;
use crate::emit::{FileSet, render};
use crate::flows::{Assessment, Outcome};
use crate::interface::Pages;
use crate::power::Estimate;
use crate::sim::Method;
pub use page::Block;
use page::{Drawing, Page, Section};

pub const PORT_COLUMNS: [&str; 3] = ["port", "direction", "width"];

/// A measurement, or a sentence that says why there is none.
pub type Measured<T> = Result<T, String>;

pub struct Contents<'a> {
    pub system: &'a System,
    /// What `generate` writes.
    pub files: &'a FileSet,
    pub figures: Figures,
    pub curves: Measured<Vec<Labelled<'a>>>,
    /// If the design has any: by analysis, and on the RTL.
    pub flows: Option<(Assessment, Measured<Outcome>)>,
    pub method: Method,
    pub packet_flits: String,
    /// What `synth` and `prove` report.
    pub area: Measured<Report>,
    pub area_unit: String,
    /// If there is a library to work it out with.
    pub power: Option<Measured<(Estimate, Report)>>,
    pub proofs: Option<Report>,
    pub config: &'a str,
    pub command: String,
    /// Each program that was used, and its version.
    pub tools: Vec<(&'static str, String)>,
}

pub fn write(contents: &Contents) -> (Report, FileSet) {
    let Contents { system, files, .. } = *contents;
    let (design, Pages { payload, ports, addresses }) = (system.network(), system.interface().pages(system, files));
    let analysis = check(&system.plan, &design.analysis, &contents.figures);
    let section = |id, title, blocks| Section { id, title, blocks };
    let mut sections = vec![
        section("topology", "Topology", topology(design, &analysis)),
        section("router", "Router", router_diagram::section(system, &analysis)),
        section(
            "flit",
            "Flit format",
            system.networks.iter().flat_map(|it| diagrams::flit_format(it, payload(it))).collect(),
        ),
        section("ports", "Ports", ports),
        section("addresses", "Address map", addresses),
        section("deadlock", "Deadlock freedom", deadlock(design, &analysis)),
        section("latency", "Latency and throughput", measurements::latency(contents, &analysis)),
        section("heat", "Heat map", heat_map::section(contents)),
        section("area", "Area", measurements::area(contents)),
        section("proofs", "Formal proofs", measurements::proofs(contents)),
        section("reproduce", "Reproducing this datasheet", reproduction(contents)),
    ];
    if let Some(measured) = &contents.power {
        let blocks =
            measured.as_ref().map_or_else(|why| vec![Block::Missing(why.clone())], |it| power::section(system, it));
        let after_area = sections.iter().take_while(|section| section.id != "proofs").count();
        sections.insert(after_area, section("power", "Power", blocks));
    }
    sections.splice(1..1, contents.flows.iter().map(|it| section("flows", "Flows", flows::section(system, it))));
    let missing: Vec<_> = sections.iter().filter_map(|section| Some((section.id, section.lack()?))).collect();
    let mut report = Report::new(
        format!("{}: datasheet", system.name()),
        json!({
            "name": system.name(),
            "missing": missing.iter().map(|(id, why)| json!({ "section": id, "reason": why })).collect::<Vec<_>>(),
        }),
    );
    missing.iter().for_each(|(id, why)| report.line(id, why));
    let summary = analysis.text.lines().next().and_then(|title| title.split_once(": ")).unwrap_or_default().1;
    let page =
        Page { name: system.name(), summary, headlines: headlines(contents), warnings: system.warnings(), sections };
    let mut files = FileSet::default();
    files.add("report.html", render(&page));
    (report, files)
}

pub fn about_top(system: &System) -> String {
    format!("The top module is {}. Resets are synchronous and active low.", system.name())
}

/// The name, direction and width of each port of the top module.
pub fn port_rows(system: &System, files: &FileSet) -> Vec<Vec<String>> {
    let row = |Signal { name, width, direction }| {
        vec![name, (if direction == Direction::In { "input" } else { "output" }).to_owned(), width.to_string()]
    };
    ports_of(files, system.name()).into_iter().map(row).collect()
}

/// Each a figure and what it is.
fn headlines(contents: &Contents) -> Vec<(String, String)> {
    let analysis = &contents.system.network().analysis;
    let verdict = if analysis.proof.holds() { "Proved" } else { "FAILED" };
    let widths = contents.system.networks.iter().map(|fabric| fabric.analysis.spec.stream.data_width.to_string());
    let channels: Vec<_> = contents.system.networks.iter().filter_map(channel_name).collect();
    let of_channels = if channels.is_empty() { String::new() } else { format!(", on {}", channels.join(" + ")) };
    let mut headlines = vec![
        (grouped(analysis.topology.endpoints.len() as f64), "endpoints".to_owned()),
        (widths.collect::<Vec<_>>().join(" + "), format!("data bits a flit{of_channels}")),
        (verdict.to_owned(), "deadlock freedom".to_owned()),
    ];
    if let Some(hertz) = &contents.system.plan.clocks.hertz {
        headlines.push((format!("{} MHz", figure(hertz[0] / 1e6)), "clock".to_owned()));
    }
    headlines.extend(contents.flows.as_ref().and_then(flows::headline));
    if let Some(Labelled { label, curve, .. }) = contents.curves.iter().flatten().next() {
        let real = RealUnits::of(contents.system, contents.curves.as_deref().unwrap_or_default());
        let (latency, saturation) = match real {
            Some(RealUnits { ns, mb_s, .. }) => (
                curve.zero_load_latency.map(|latency| format!("{} ns", figure(ns * latency))),
                format!("{} MB/s", figure(mb_s[0] * curve.saturation)),
            ),
            None => (
                curve.zero_load_latency.map(|latency| format!("{latency:.1} cycles")),
                format!("{:.3}", curve.saturation),
            ),
        };
        headlines.extend(latency.map(|latency| (latency, format!("zero-load latency, {label}"))));
        headlines.push((saturation, format!("saturation, {label}")));
    }
    let area = contents.area.iter().map(|area| measurements::size(&area.json));
    headlines.extend(area.map(|area| (grouped(area), format!("area in {}", contents.area_unit))));
    headlines.extend(contents.power.iter().flatten().map(power::headline));
    headlines
}

/// Such as `AW`, for a network that is one of several channels.
fn channel_name(design: &Design) -> Option<String> {
    design.analysis.spec.channel.map(str::to_uppercase)
}

/// The analysis's lines that have a section of their own.
const ELSEWHERE: [&str; 5] = ["routers", "flow control", "placed", "proof", "assuming"];

/// The lines whose label is wanted. One without a label goes with the line above.
fn lines_of(report: &Report, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, String)> {
    let groups = report.lines.chunk_by(|_, next| next.0.is_empty());
    groups.filter(|group| is_wanted(&group[0].0)).flatten().cloned().collect()
}

fn topology(design: &Design, analysis: &Report) -> Vec<Block> {
    let cycle: Vec<_> = design.analysis.proof.cycle.iter().map(|wait| wait.channel.link).collect();
    let picture = network_picture::topology(&design.analysis.topology, "", &cycle);
    let pruning = match design.analysis.channels.len() {
        0 => String::new(),
        networks => format!(" Each of the {networks} networks has only the routers and links that its packets use."),
    };
    let caption = format!(
        "Each arrow is a one-way link, and filled routers have endpoints.{pruning}{}",
        if cycle.is_empty() { "" } else { " The red links can deadlock." }
    );
    let facts = lines_of(analysis, |label| !ELSEWHERE.contains(&label));
    vec![Block::Drawing(Drawing::new(picture, caption)), Block::Facts(facts)]
}

fn deadlock(design: &Design, analysis: &Report) -> Vec<Block> {
    let proof = &design.analysis.proof;
    let verdict = analysis.lines.iter().find(|line| line.0 == "proof").map_or("", |line| &line.1);
    let mut blocks = vec![Block::Verdict(proof.holds(), format!("Verdict: {verdict}."))];
    if proof.holds() {
        let method = "Before it writes RTL, nocgen follows the routing function to every destination and shows \
                      that no channels can wait for one another in a cycle. `nocgen check --out DIR` writes the certificate.";
        blocks.push(Block::text(method));
    }
    blocks.extend(design.analysis.refusal(false).map(|refusal| Block::Code(refusal.to_string())));
    blocks.extend([Block::text("The proof's assumptions:"), Block::List(design.analysis.spec.assumptions.clone())]);
    blocks
}

fn reproduction(contents: &Contents) -> Vec<Block> {
    let own = [("seed", contents.method.seed.to_string()), ("nocgen", env!("CARGO_PKG_VERSION").to_owned())];
    let facts = own.iter().chain(&contents.tools).map(|(name, value)| (name.to_string(), value.clone()));
    vec![
        Block::text("This command, with the config below it, gives the same page with the same tools."),
        Block::Code(contents.command.clone()),
        Block::Code(contents.config.trim_end().to_owned()),
        Block::Facts(facts.collect()),
    ]
}

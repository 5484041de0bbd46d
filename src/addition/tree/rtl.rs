//! A module for each place that a tile can have in the tree, and the tree's bench.

use askama::Template;

use super::TreePort;
use crate::config::Buffers;
use crate::config::collectives::CollectivesSpec;
use crate::design::{Design, Pin, Signal, TileKind, Widths};
use crate::emit::instances::Instance;
use crate::emit::library::{FIFO, renamed, sources};
use crate::emit::verilog::{Connections, concatenation, masks, ports, range};
use crate::emit::{FileSet, Module};

const MODULES: &[(&str, &str)] = sources!["templates/rtl/collectives":
    "element_adder",
    "float_adder",
    "link_share",
    "tree_alu",
    "tree_buffer",
    "tree_fork",
    "tree_gather",
    "tree_injector",
    "tree_merge",
    "tree_outlet",
    "tree_root",
];
const CHECKER: &[(&str, &str)] = sources!["testbenches/collectives": "tb_collectives"];

/// The wires of the tree's flits on one link, and the depth of the buffer that it leads to.
struct Stream {
    valid: String,
    ready: String,
    flit: String,
    depth: usize,
}

#[derive(Template)]
#[template(path = "design/tree.v")]
struct Tree<'a> {
    design: &'a str,
    name: String,
    ports: String,
    spec: &'a CollectivesSpec,
    widths: Widths,
    vcs: usize,
    groups: usize,
    group_width: usize,
    data_width: usize,
    /// The bits of a tree flit that can be set.
    stored: String,
    /// The router counts at most one credit of a link in a cycle.
    one_credit: bool,
    is_root: bool,
    endpoints: usize,
    branches: usize,
    /// By link.
    inputs: Vec<Option<Stream>>,
    /// By link; also the router's flit at the link's width, and the most credits of one of its VCs.
    outputs: Vec<(Option<Stream>, String, usize)>,
    /// What a monitor is shown.
    waits: Option<String>,
}

fn name(design: &Design, kind: &TileKind) -> String {
    format!("{}_tree_{}{}", design.name(), kind.name, kind.tree_suffix)
}

/// The ports of the links in, then of the links out. `prefix` is `r` on the router's side.
fn link_signals(kind: &TileKind, prefix: &str, into_tile: Vec<Signal>) -> Vec<Vec<Signal>> {
    let reversed: Vec<_> = into_tile.iter().cloned().map(Signal::reversed).collect();
    let group =
        |side: &str, signals: &[Signal], n| signals.iter().map(|s| s.inner(&format!("{prefix}{side}{n}_"))).collect();
    let inputs = (0..kind.links_in).map(|n| group("in", &into_tile, n));
    inputs.chain((0..kind.links_out).map(|n| group("out", &reversed, n))).collect()
}

/// The pins that the tree reads.
pub fn pins(kind: &TileKind) -> impl Iterator<Item = &Pin> {
    kind.pins.iter().filter(|pin| kind.tree.is_some() && matches!(pin, Pin::SenderId(..) | Pin::Groups(..)))
}

/// The ports that the tree shares with its tile.
fn outer_signals(design: &Design, kind: &TileKind) -> Vec<Vec<Signal>> {
    let pins = vec![pins(kind).map(Pin::signal).collect()];
    [pins, design.tile_group_signals(kind), link_signals(kind, "", design.wire_in_signals())].concat()
}

fn router_signals(design: &Design, kind: &TileKind) -> Vec<Vec<Signal>> {
    link_signals(kind, "r", design.link_out_signals())
}

/// For a monitor, each place of the tree where a flit can wait: when one does, and the input that answers for it.
pub fn places(design: &Design, kind: &TileKind) -> Vec<(String, usize)> {
    let spec = &design.analysis.spec;
    let (Some(role), Some(collectives), Some(_)) = (&kind.tree, &spec.collectives, spec.monitor) else {
        return Vec::new();
    };
    let stays = |stream: &str, index: &str| format!("{stream}_valid{index} && !{stream}_ready{index}");
    let input = |port: &TreePort| kind.senders + port.input;
    let branches: Vec<_> = (0..kind.senders).chain(role.children.iter().map(input)).collect();
    // A contribution that waits for its turn offers nothing, but its lane is not ready.
    let injectors = (0..kind.senders).map(|n| (format!("!cs{n}_tready_o && !cs{n}_bad_collective_o"), n));
    let children = (kind.senders..branches.len()).map(|n| (stays("rising", &format!("[{n}]")), branches[n]));
    let mut places: Vec<_> = injectors.chain(children).collect();
    // Only a merge that reduces has registers. The input of its first branch answers for it.
    let merges = branches.len().saturating_sub(1);
    for merge in (0..merges).filter(|_| collectives.reduction) {
        let leaf = std::iter::successors(Some(merge), |place| Some(2 * place + 1)).find(|&place| place >= merges);
        places.push((format!("merge_waits[{merge}]"), branches[leaf.unwrap_or(merges) - merges]));
    }
    match &role.parent {
        Some(parent) => places.push((stays("down", ""), input(parent))),
        // No link leads to the root's buffer, so the branch that refuses its flit answers for it.
        None => places.extend(branches.iter().enumerate().map(|(n, &at)| (stays("falling", &format!("[{n}]")), at))),
    }
    places
}

fn wait_signal(design: &Design, kind: &TileKind) -> Option<Signal> {
    Some(places(design, kind).len()).filter(|&count| count > 0).map(|count| Signal::output("waits_o", count))
}

/// The hand-written modules, and the tree's module of each of these kinds.
pub fn modules<'a>(design: &Design, kinds: impl IntoIterator<Item = &'a TileKind>) -> Vec<Module> {
    let library =
        MODULES.iter().chain(FIFO).filter(|_| design.analysis.tree.is_some()).map(|source| renamed(design, source));
    library.chain(kinds.into_iter().filter_map(|kind| module(design, kind))).collect()
}

fn module(design: &Design, kind: &TileKind) -> Option<Module> {
    let (analysis, widths, role) = (&design.analysis, design.widths, kind.tree.as_ref()?);
    let (spec, branches) = (analysis.spec.collectives.as_ref()?, kind.senders + role.children.len());
    let padded = |flit: String, width: usize| match widths.link - width {
        0 => flit,
        spare => format!("{{{spare}'d0, {flit}}}"),
    };
    // What a link carries: the parent's stream, or that of a branch.
    let stream = |is_this: &dyn Fn(&TreePort) -> bool, [parent, child]: [&str; 2]| {
        let of_parent = role.parent.filter(is_this).map(|port| (port, parent, String::new(), format!("{parent}_flit")));
        let of_child =
            role.children.iter().zip(kind.senders..).find(|(port, _)| is_this(port)).map(|(&port, branch)| {
                let flit =
                    if child == "rising" { format!("rising_flit[{branch}*WIDTH+:WIDTH]") } else { "down_flit".into() };
                (port, child, format!("[{branch}]"), flit)
            });
        let (port, wire, index, flit) = of_parent.or(of_child)?;
        Some(Stream {
            valid: format!("{wire}_valid{index}"),
            ready: format!("{wire}_ready{index}"),
            flit,
            depth: port.depth,
        })
    };
    let output = |link: usize| {
        let stream = stream(&|port| port.output == link, ["up", "falling"]);
        let stream = stream.map(|stream| Stream { flit: padded(stream.flit, widths.tree_flit), ..stream });
        (stream, padded(format!("rout{link}_flit_i"), widths.flit), kind.buffers.outputs[kind.receivers + link])
    };
    let sender_mask = format!("{}'d{}", widths.tree_tag(), crate::bits::ones(widths.id as u32));
    let shown = wait_signal(design, kind);
    let signals = [outer_signals(design, kind), router_signals(design, kind), vec![Vec::from_iter(shown.clone())]];
    let template = Tree {
        design: design.name(),
        name: name(design, kind),
        ports: ports(&["clk_i", "rst_ni"], &signals.concat()),
        spec,
        widths,
        vcs: design.vcs(),
        groups: 1 + spec.groups.len(),
        group_width: design.group_width(),
        data_width: analysis.spec.stream.data_width,
        stored: match spec.reduction {
            true => "{WIDTH{1'b1}}".to_owned(),
            false => format!("{{3'b001, {{GROUP_WIDTH{{1'b1}}}}, {sender_mask}, {{DATA_WIDTH{{1'b1}}}}}}"),
        },
        one_credit: analysis.spec.router.buffers == Buffers::Shared || analysis.proof.adaptive,
        is_root: branches > 0 && role.parent.is_none(),
        endpoints: kind.senders,
        branches,
        inputs: (0..kind.links_in).map(|link| stream(&|port| port.input == link, ["down", "rising"])).collect(),
        outputs: (0..kind.links_out).map(output).collect(),
        waits: shown.map(|_| concatenation(places(design, kind).into_iter().map(|place| place.0))),
    };
    Some(Module::rendered(&template.name, &template))
}

/// The tree's instance with its wires to the router, or nothing. `wire` gives what each of its other ports is tied to.
/// With `is_watched`, a monitor reads its [`places`] in `tree_waits`.
pub fn instance(design: &Design, kind: &TileKind, is_watched: bool, wire: impl Fn(&Signal) -> String) -> String {
    if kind.tree.is_none() {
        return String::new();
    }
    let (mut text, mut connections) = ("\n\n".to_owned(), Connections::clocked("clk_i", "rst_ni"));
    outer_signals(design, kind).iter().flatten().for_each(|signal| connections.add(&signal.name, wire(signal)));
    for signal in router_signals(design, kind).iter().flatten() {
        let wire = signal.name.rsplit_once('_').unwrap_or_default().0;
        text += &format!("  wire {} {wire};\n", range(signal.width));
        connections.add(&signal.name, wire);
    }
    if let Some(Signal { name, width, .. }) = wait_signal(design, kind) {
        let wire = if is_watched { "tree_waits" } else { "unused_tree_waits" };
        text += &format!("  wire {} {wire};\n", range(width));
        connections.add(name, wire);
    }
    format!("{text}  {} u_tree (\n{connections}\n  );", name(design, kind))
}

/// The wire that `instance` declares for the router at a link. `side` is `in` or `out`.
pub fn router_wire(side: &str, link: usize, signal: &Signal) -> String {
    format!("r{side}{link}_{}", signal.name)
}

/// Adds the checker of the collective lanes, and gives its instance. `prefix` starts the names of its wires, if they
/// cross to the dies' clocks.
pub fn add_checker(files: &mut FileSet, design: &Design, patience: usize, prefix: &str) -> Option<Instance> {
    let (spec, tree) = (design.analysis.spec.collectives.as_ref()?, design.analysis.tree.as_ref()?);
    files.add_module(design, "tb", renamed(design, &CHECKER[0]));
    let (ids, mut parameters, mut connections) =
        (design.analysis.topology.endpoint_ids, Connections::default(), Connections::default());
    let members = tree.groups.iter().flat_map(|members| (0..ids).map(|id| members.binary_search(&id).is_ok()));
    let numbers = [
        ("ENDPOINTS", ids),
        ("GROUPS", tree.groups.len()),
        ("ID_WIDTH", design.widths.id),
        ("GROUP_WIDTH", design.group_width()),
        ("DATA_WIDTH", design.analysis.spec.stream.data_width),
        ("PATIENCE", patience),
    ];
    numbers.into_iter().for_each(|(name, value)| parameters.add(name, value.to_string()));
    parameters.add("MEMBERS", masks(&members.collect::<Vec<_>>(), ids));
    parameters.add("MULTICAST", format!("1'b{}", u8::from(spec.multicast)));
    parameters.add("REDUCTION", format!("1'b{}", u8::from(spec.reduction)));
    if !prefix.is_empty() {
        parameters.add("LATE_FLAGS", "1'b1");
    }
    ["clk", "rst_n", "freeze", "finish", "done"].into_iter().for_each(|name| connections.add(name, name));
    for Signal { name, .. } in design.group_signals(ids) {
        connections.add(name.replace("_axis_coll", ""), format!("{prefix}{name}"));
    }
    let module = format!("{}_tb_collectives", design.name());
    Some(Instance { module, parameters: Some(parameters), name: "u_collectives".to_owned(), connections })
}

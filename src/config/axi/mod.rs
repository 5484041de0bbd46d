//! The `[[endpoint]]` tables of a memory-mapped fabric.

mod dma;
mod endpoints;
mod flows;
mod regions;
mod segments;
mod service;
mod walls;

pub use dma::Engine;
pub use regions::{PAGE, Region};
pub use segments::Segment;
pub use service::{Priority, USUAL_BACKLOG};
pub use walls::{Remap, Span};

use crate::config::flows::Flows;
use crate::config::key::{Key, keys};
use crate::config::keys::*;
use crate::config::settings::Settings;
use crate::config::{Code, NetworkSpec, Problem, choice};

choice!(Protocol { Axi4 = "axi4", Lite = "axi4-lite", Apb = "apb", Ahb = "ahb-lite", Wishbone = "wishbone" });
choice!(Order { Request = "request", Id = "id" });
choice!(Role { Manager = "manager", Subordinate = "subordinate" });
choice!(WrittenRole { Manager = "manager", Subordinate = "subordinate", Dma = "dma" });
choice!(Access { ReadWrite = "read-write", ReadOnly = "read-only", WriteOnly = "write-only" });

const MOST_PORTS: usize = 256;

keys! {
    NAME = "endpoint.name", Text, None,
        "The name in the endpoint's ports, such as `s_axi_cpu_awvalid`.";
    COUNT = "endpoint.count", Number(1, MOST_PORTS), None,
        "Makes this many alike, numbered from 0.";
    PROTOCOL = "endpoint.protocol", Choice<Protocol>, Some("\"axi4\""),
        "The endpoint's protocol. Only a subordinate can have APB.";
    ROLE = "endpoint.role", Choice<WrittenRole>, None,
        "A manager makes requests, and a subordinate answers them. A DMA engine is built in, and does both.";
    DATA_WIDTH = "endpoint.data_width", Number(8, 1024), None,
        "Data bits, a power of two, and from 32 for a manager. Default: `link.data_width`, at most 64 for AXI4-Lite, and 32 for APB, AHB-Lite and Wishbone.";
    ID_WIDTH = "endpoint.id_width", Number(0, 32), Some("4"),
        "ID bits of an AXI4 endpoint. With 0 the ID signals are still there, one bit wide.";
    ADDRESS_WIDTH = "endpoint.address_width", Number(12, 64), Some("32"),
        "Address bits. A subordinate sees the lowest of the manager's.";
    USER_WIDTH = "endpoint.user_width", Number(0, limits::USER_WIDTH), Some("0"),
        "Adds user signals of this width to all five channels of an AXI4 endpoint.";
    BASE = "endpoint.base", Bytes, None,
        "A subordinate's first address, a multiple of 4. With `count`, each follows the one before.";
    SIZE = "endpoint.size", Bytes, None,
        "The bytes of each subordinate, a multiple of 4.";
    REGIONS = "endpoint.regions", Regions, None,
        "Further pairs of a base and a size.";
    INTERLEAVE = "endpoint.interleave", Bytes, None,
        "Deals the addresses out to the `count` subordinates in turns of this many bytes.";
    ROUTER = "endpoint.router", Number(0, limits::ROUTERS - 1), None,
        "The endpoint's router. Default: nocgen places it.";
    ROUTERS = "endpoint.routers", Routers, None,
        "A router for each of the `count` endpoints.";
    CLOCK = "endpoint.clock", Text, None,
        "Gives the endpoint the clock `clk_<clock>` and the reset `rst_<clock>_n`.";
    OUTSTANDING = "endpoint.outstanding", Number(1, 64), None,
        "The reads in flight, and the writes. Default: 16, or 4 for AXI4-Lite.";
    MAX_BURST = "endpoint.max_burst", Number(1, 256), None,
        "Longer bursts are split. A power of two, from 16 for a manager. Default: 64 for a buffered manager, 16 for DMA, else 256.";
    BUFFERED = "endpoint.buffered", Flag, Some("true"),
        "Whether a manager has the buffers that keep it from ever blocking the network.";
    READ_BUFFER = "endpoint.read_buffer", Number(1, 4096), None,
        "The beats of read data that a buffered manager has room for. Default: twice `max_burst`, or for DMA four times.";
    ORDER = "endpoint.order", Choice<Order>, Some("\"request\""),
        "A manager gets all responses in the order of its requests, or as AXI requires, only those with one ID.";
    ID_CLASSES = "endpoint.id_classes", Number(1, 64), None,
        "With order = id, how many IDs can overtake one another. A power of two. Default: all, up to 16.";
    LATENCY = "endpoint.latency", Number(1, 100_000), Some("1"),
        "The cycles that a subordinate's model takes to answer. Its model in `sim` has them, and its queues allow for them.";

    REACHES = "endpoint.reaches", Names, None,
        "The subordinates that a manager may access, by the names of tables or endpoints. Default: all.";
    REMAP = "endpoint.remap", Triples, None,
        "Lists of from, to and size. The manager's addresses at `from` go to `to`.";
    ACCESS = "endpoint.access", Choice<Access>, Some("\"read-write\""),
        "Which accesses a subordinate gets. The others get DECERR.";
    SECURE = "endpoint.secure", Flag, Some("false"),
        "Whether a subordinate is closed to accesses with AxPROT[1] set.";
    TIMEOUT = "endpoint.timeout", Number(8, 1 << 30), None,
        "After this many cycles without progress, all that a subordinate owes is answered with SLVERR.";
    ISOLATE = "endpoint.isolate", Flag, Some("false"),
        "Whether a subordinate's backlog waits in its own port, where it holds up no traffic to others.";
    DETACHABLE = "endpoint.detachable", Flag, Some("false"),
        "Adds `<name>_detach` and `<name>_detached`, which drain the endpoint and fence it off.";
    PRIORITY = "endpoint.priority", NumberOr(0, service::HIGHEST, "axqos"), Some("0"),
        "A manager's priority, the highest first, or \"axqos\" to take each request's from AxQOS.";
    BACKLOG = "endpoint.backlog", Number(16, 4096), None,
        "The most beats of lower priority that wait inside a subordinate. Default: 48.";
    LIMIT = "endpoint.limit", Bandwidth, None,
        "The most that a manager reads and writes together, such as \"800MB/s\".";
    SEGMENT = "endpoint.segment", Text, None,
        "Subordinates with one name here share a port of the network, and a clock crossing.";
    WINDOWS = "endpoint.windows", Number(1, 64), None,
        "The memory windows that a DMA engine can have registered at once. Default: 8.";

    RUST_HDL = "output.rust_hdl", Flag, Some("false"),
        "Also writes `integration/<name>.rs`, a RustHDL block that wraps the top module.";
}

/// One table: endpoints that differ only in their places and addresses.
#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    /// Which of the config's tables it comes from.
    pub source: usize,
    pub role: Role,
    pub protocol: Protocol,
    pub data_width: usize,
    /// Zero where the endpoint has no IDs.
    pub id_width: usize,
    pub address_width: usize,
    pub user_width: usize,
    pub clock: Option<String>,
    pub outstanding: usize,
    pub max_burst: usize,
    pub buffered: bool,
    /// `None` for the default, which depends on the links' width.
    pub read_buffer: Option<usize>,
    pub order: Order,
    pub id_classes: usize,
    pub latency: usize,
    pub remaps: Vec<Remap>,
    /// All that a manager can reach, by its own rising addresses.
    pub spans: Vec<Span>,
    pub timeout: Option<usize>,
    pub isolate: bool,
    pub detachable: bool,
    pub priority: Priority,
    /// Where managers of different priorities meet, the most beats of the lower ones that wait inside.
    pub backlog: Option<usize>,
    /// In bytes a second.
    pub limit: Option<f64>,
    /// The DMA engine whose manager or registers these are. Their signals stay inside the top module.
    pub engine: Option<Engine>,
    /// The table that it was a member of, if its flows have set it apart.
    pub parted_from: Option<String>,
    /// The segment that the config puts it in.
    pub segment_name: Option<String>,
    /// The subordinates for which it stands in the networks, as an AXI4 subordinate that has their pages.
    pub segment: Option<Segment>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    /// The router that the config gives it, and the key that does so.
    pub wish: Option<(usize, &'static str)>,
}

#[derive(Clone, Debug)]
pub struct AxiKeys {
    pub tables: Vec<Table>,
    /// By rising address.
    pub regions: Vec<Region>,
    /// `link.data_width`, if it is given.
    pub link_width: Option<usize>,
    /// Whether the config says where the topology's endpoints are, and the key to blame if they are too few.
    pub has_fixed_room: bool,
    pub room_key: &'static str,
    pub warnings: Vec<String>,
}

impl Table {
    /// AXI's `size` for a full beat.
    pub fn size(&self) -> usize {
        (self.data_width / 8).ilog2() as usize
    }

    /// Whether it has single beats and no IDs, as all protocols but AXI4 have here.
    pub fn is_lite(&self) -> bool {
        self.protocol != Protocol::Axi4
    }

    pub fn is_bridged(&self) -> bool {
        self.protocol.is_bridged()
    }

    /// The tables of the endpoints at one of its ports: a segment's members, or else itself.
    pub fn behind(&self) -> &[Self] {
        self.segment.as_ref().map_or(std::slice::from_ref(self), |segment| &segment.peripherals)
    }
}

impl Protocol {
    fn is_bridged(self) -> bool {
        !matches!(self, Self::Axi4 | Self::Lite)
    }

    pub fn title(self) -> &'static str {
        ["AXI4", "AXI4-Lite", "APB", "AHB-Lite", "Wishbone"][self as usize]
    }
}

impl Access {
    /// `way` is 0 for reads, and 1 for writes.
    pub fn allows(self, way: usize) -> bool {
        self != [Self::WriteOnly, Self::ReadOnly][way]
    }
}

pub(super) fn keys(
    settings: &Settings,
    network: &NetworkSpec,
    needs: &mut Flows,
    problems: &mut Vec<Problem>,
) -> Option<AxiKeys> {
    let written = Some(settings.tables("endpoint")).filter(|tables| !tables.is_empty())?;
    refuse_stream_keys(settings, network, problems);
    let mut tables = endpoints::groups(written, network.stream.data_width, problems)?;
    let mut regions = regions::regions(written, &tables, problems);
    for Table { source, members, .. } in &mut tables {
        problems.extend(add_wishes(&written[*source], members).err().map(|problem| problem.in_table(*source)));
    }
    walls::bar(written, &tables, &mut regions, problems);
    let mut warnings = flows::settle(needs, &mut tables, &mut regions, problems);
    warnings.extend(segments::gather(written, &mut tables, &mut regions, needs.only, problems));
    warnings.extend(walls::add_spans(&mut tables, &regions, needs.only, problems));
    dma::settle(written, &mut tables, &regions, problems);
    warnings.extend(service::settle(written, &mut tables, &regions));
    problems.extend(service::unclocked_limits(&tables, settings));
    let sizes: [&Key; 4] = [TOPOLOGY_CONCENTRATION, TOPOLOGY_ENDPOINTS, TOPOLOGY_LEVELS, TOPOLOGY_SIZE];
    Some(AxiKeys {
        link_width: settings.has(LINK_DATA_WIDTH).then_some(network.stream.data_width),
        has_fixed_room: settings.has(TOPOLOGY_CONCENTRATION)
            || settings.has(TOPOLOGY_ENDPOINTS)
            || settings.has(TOPOLOGY_FILE),
        room_key: sizes.into_iter().find(|key| settings.has(key)).unwrap_or(TOPOLOGY_KIND).path,
        warnings,
        tables,
        regions,
    })
}

fn add_wishes(table: &Settings, members: &mut [Member]) -> Result<(), Problem> {
    let conflict = |message: String, fix| Err(Problem::new(ROUTERS.path, Code::Conflict, message, fix));
    let (routers, key) = match table.get(ROUTERS) {
        Some(_) if table.has(ROUTER) => {
            return conflict("`router` and `routers` are both given".into(), "remove one");
        }
        Some(list) if list.len() != members.len() => {
            return conflict(
                format!("there are {} routers for {} endpoints", list.len(), members.len()),
                "give one for each",
            );
        }
        Some(list) => (list, ROUTERS.path),
        None => (Vec::from_iter(table.get(ROUTER)).repeat(members.len()), ROUTER.path),
    };
    members.iter_mut().zip(routers).for_each(|(member, router)| member.wish = Some((router, key)));
    Ok(())
}

fn refuse_stream_keys(settings: &Settings, spec: &NetworkSpec, problems: &mut Vec<Problem>) {
    let is_for_streams = |section| section == "stream";
    // The plan refuses several virtual networks, and says why.
    let is_left_to_plan = |path| path == STREAM_VIRTUAL_NETWORKS.path && spec.stream.virtual_networks > 1;
    for key in
        CONFIG.all().filter(|key| is_for_streams(key.parts().0) && settings.has(key) && !is_left_to_plan(key.path))
    {
        let message = format!("`{}` is for stream fabrics, and [[endpoint]] makes a memory-mapped one", key.path);
        problems.push(Problem::new(key.path, Code::Conflict, message, "remove the key"));
    }
    if !spec.routing.ordered {
        let key = if settings.has(ROUTING_ORDERED) { ROUTING_ORDERED.path } else { ROUTING_ALGORITHM.path };
        let message = "AXI needs the requests between two endpoints to stay in order";
        let fix = "use ordered routing, with an algorithm that has one path per pair";
        problems.push(Problem::new(key, Code::Conflict, message, fix));
    }
    let width = spec.stream.data_width;
    if !width.is_power_of_two() || !(32..=1024).contains(&width) {
        let message = format!("the links of a memory-mapped fabric cannot carry beats of {width} bits");
        problems.push(Problem::new(LINK_DATA_WIDTH.path, Code::OutOfRange, message, endpoints::WIDTHS));
    }
}

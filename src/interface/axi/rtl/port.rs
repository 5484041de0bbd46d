//! The module between an endpoint's AXI signals and its four virtual networks; one for each table of the config.

use askama::Template;

use super::{fitted, glue};
use crate::bits;
use crate::config::Choice;
use crate::config::axi::Role;
use crate::design::{Direction, Signal};
use crate::emit::Module;
use crate::emit::verilog::{bits, concatenation, ports, range};
use crate::interface::axi::ports::{Bus, CHANNELS};
use crate::interface::axi::{AxiWidths, Fabric, Group, Network, Port};

/// A packet's address, and slack for the next to start filling while this one starts to leave.
const SPARE_WRITE_FLITS: usize = 4;
/// The guard of exclusive accesses remembers two to the power of this many IDs, or one for each manager.
const GUARDED_ID_BITS: usize = 4;

/// What the templates of both roles use.
struct Shell<'a> {
    design: &'a str,
    name: String,
    group: &'a Group,
    widths: &'a AxiWidths,
    ports: String,
    glue: String,
    /// The parameters that the modules for reads and for writes share.
    parameters: String,
    target_range: String,
    piece_range: String,
}

#[derive(Template)]
#[template(path = "axi/manager.v")]
struct Manager<'a> {
    shell: Shell<'a>,
    address_range: String,
    splitter_places: String,
    longest: u32,
    narrows: bool,
    slot_width: u32,
    buffer_flits: usize,
}

#[derive(Template)]
#[template(path = "axi/subordinate.v")]
struct Subordinate<'a> {
    shell: Shell<'a>,
    /// The range of a manager's number, and each manager's endpoint id and number. Empty for a lone manager.
    index_range: String,
    indices: Vec<(String, String)>,
    key_width: usize,
    key_range: String,
    /// For AR and AW: the requester's key, and the ID that the subordinate sees.
    keys: [(String, String); 2],
    id_range: String,
    manager_id_range: String,
    guard_entry_width: Option<usize>,
    count_width: u32,
}

impl Shell<'_> {
    fn user(&self, channel: &str) -> Option<String> {
        (self.widths.user > 0).then(|| format!("{channel}user"))
    }

    /// The signals of an address channel in the order of a piece, with `id` in the ID's place.
    fn request(&self, channel: &str, id: &str) -> String {
        let signal = |(field, _)| if field == "id" { id.to_owned() } else { format!("{channel}{field}") };
        concatenation(self.widths.piece_fields().map(signal))
    }

    fn status(&self, channel: &str) -> String {
        concatenation([format!("{channel}resp")].into_iter().chain(self.user(channel)))
    }

    /// WUSER, below one bit more.
    fn write_user(&self, spare: &str) -> String {
        concatenation(self.user("w").into_iter().chain([spare.to_owned()]))
    }
}

pub fn name(design: &Fabric, group: &Group) -> String {
    format!("{}_port_{}", design.name(), group.name)
}

pub fn sends_on(role: Role, network: Network) -> bool {
    matches!(network, Network::Ar | Network::Aw) == (role == Role::Manager)
}

/// The signals of one network's lane, as the stream fabric sees them.
pub fn lane(design: &Fabric, sends: bool) -> Vec<Signal> {
    if sends { design.sender_signals() } else { design.receiver_signals() }
}

/// The port that meets a signal of the stream fabric, such as `ar_tvalid_o`.
pub fn lane_port(network: Network, signal: &Signal) -> Signal {
    let facing = if signal.direction == Direction::In { Signal::output } else { Signal::input };
    facing(signal.name.clone(), signal.width).inner(&format!("{network}_"))
}

fn parameter(name: &str, value: usize) -> String {
    format!("      .{name:13}({value})")
}

/// The parameters that say where these fields start in a piece.
fn places(widths: &AxiWidths, fields: &[&str]) -> String {
    let place = |field: &&str| parameter(&format!("{}_LOW", field.to_uppercase()), widths.low(field));
    fields.iter().map(place).collect::<Vec<_>>().join(",\n")
}

fn shell<'a>(design: &'a Fabric, group: &'a Group) -> Shell<'a> {
    let widths = &design.axi.widths;
    let channel = |channel: &&str| Bus::of(group).channel(channel).iter().map(|signal| signal.inner("")).collect();
    let network = |&network: &Network| {
        lane(design, sends_on(group.role, network)).iter().map(|signal| lane_port(network, signal)).collect()
    };
    let groups: Vec<Vec<_>> = CHANNELS.iter().map(channel).chain(Network::ALL.iter().map(network)).collect();
    let clocks = ["clk_i", "rst_ni", "port_clk_i", "port_rst_ni"];
    let parameters = [
        ("ID_WIDTH", glue::inner_bus(design, group).id),
        ("PIECE_WIDTH", widths.piece()),
        ("STATUS_WIDTH", widths.status()),
        ("TARGET_WIDTH", design.widths.id),
        ("TAG_WIDTH", widths.tag),
        ("FLIT_WIDTH", widths.flit),
        ("BUS_SIZE", group.size()),
        ("LINK_SIZE", widths.link_size),
        ("OUTSTANDING", group.outstanding),
    ];
    let read = ["len", "size", "burst", if group.role == Role::Manager { "id" } else { "lock" }];
    Shell {
        design: design.name(),
        name: name(design, group),
        group,
        widths,
        ports: ports(&clocks[..if group.clock.is_some() { 4 } else { 2 }], &groups),
        glue: glue::text(design, group),
        parameters: parameters.map(|(name, value)| parameter(name, value)).join(",\n") + ",\n" + &places(widths, &read),
        target_range: range(design.widths.id),
        piece_range: range(widths.piece()),
    }
}

pub fn module(design: &Fabric, group: &Group) -> Module {
    let (name, shell, widths) = (name(design, group), shell(design, group), &design.axi.widths);
    if group.role == Role::Subordinate {
        return Module::rendered(&name, &subordinate(design, shell));
    }
    let manager = Manager {
        shell,
        address_range: range(widths.address),
        splitter_places: places(widths, &["len", "size", "burst", "lock", "id"]),
        longest: widths.longest_piece(group).ilog2(),
        narrows: widths.narrowest_size < group.size(),
        slot_width: widths.read_slots(group).ilog2(),
        buffer_flits: widths.longest_piece(group) + SPARE_WRITE_FLITS,
    };
    Module::rendered(&name, &manager)
}

/// A requester's key is `{its ID, its manager's number}`, and the subordinate sees as many low bits as it has.
fn subordinate<'a>(design: &Fabric, shell: Shell<'a>) -> Subordinate<'a> {
    let (group, widths) = (shell.group, shell.widths);
    let managers: Vec<_> = design.axi.with_role(Role::Manager).collect();
    let index_width = managers.len().next_power_of_two().ilog2() as usize;
    let index = |(index, (_, port)): (usize, &(_, &Port))| {
        (format!("{}'d{}", design.widths.id, port.endpoint), format!("{index_width}'d{index}"))
    };
    // Without IDs, every key ends in a zero, which is the ID of all.
    let padding = usize::from(group.id_width == 0);
    let (key_width, id_width) = (widths.id + index_width + padding, group.id_width.max(1));
    let key = |network: &str| {
        let parts = [
            (padding > 0).then(|| "1'b0".to_owned()),
            (index_width > 0).then(|| format!("manager_at({network}_tid_i)")),
            Some(bits(&format!("{network}_tdata_i"), widths.tag + widths.low("id"), widths.id)),
        ];
        (concatenation(parts.into_iter().flatten()), fitted(&format!("{network}_key"), key_width, id_width))
    };
    let may_lock = !group.is_lite() && managers.iter().any(|(manager, _)| !manager.is_lite());
    let longest = managers.iter().map(|(manager, _)| widths.longest_piece(manager)).max().unwrap_or(1);
    Subordinate {
        index_range: range(index_width.max(1)),
        indices: managers.iter().enumerate().filter(|_| index_width > 0).map(index).collect(),
        key_width,
        key_range: range(key_width),
        keys: ["ar", "aw"].map(key),
        id_range: range(id_width),
        manager_id_range: range(widths.id),
        guard_entry_width: (may_lock && id_width < key_width).then(|| id_width.min(GUARDED_ID_BITS.max(index_width))),
        count_width: bits::index_width(longest.min(group.max_burst)),
        shell,
    }
}

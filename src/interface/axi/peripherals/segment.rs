//! What stands in a segment's port in the place of an AXI subordinate.
//!
//! ```text
//! AXI -> walker -> map and gate -> crossing -> hold -> each member's lanes and driver
//! ```
//!
//! The walker and the gate run on the fabric's clock, so refusals and timeouts need no edge of the members' clock.

use super::{map, own_signals, short_name};
use crate::config::axi::{Protocol, Segment, Table};
use crate::design::{Direction, Signal};
use crate::emit::verilog::{Connections, bits, concatenation, numbers, range, wrapped};
use crate::interface::axi::ports::member_prefix;
use crate::interface::axi::rtl::{Instance, fitted, glue::inner_bus, implied};
use crate::interface::axi::{Fabric, Group, containment};

/// The AXI signals that neither the walker nor the driver of an AXI member has.
const ATTRIBUTES: [&str; 5] = ["lock", "cache", "qos", "region", "user"];
/// The signals of each protocol that say that there is an access.
const OPENERS: [&str; 9] = ["psel", "penable", "hsel", "htrans", "cyc", "stb", "awvalid", "wvalid", "arvalid"];

struct Builder<'a> {
    design: &'a Fabric<'a>,
    group: &'a Group,
    segment: &'a Segment,
    /// log2 of the bytes of the widest access.
    word_size: usize,
    /// The members' clock and reset.
    clocking: [&'static str; 2],
}

/// It declares the whole AXI4 bus of the port, under the plain names of its signals.
pub fn glue(design: &Fabric, group: &Group, segment: &Segment) -> String {
    let word_size = segment.regions.iter().map(|region| design.axi.register_size(segment, region)).fold(2, usize::max);
    let clocking = if group.clock.is_some() { ["port_clk_i", "port_rst_ni"] } else { ["clk_i", "rst_ni"] };
    let builder = Builder { design, group, segment, word_size, clocking };
    let members = segment.peripherals.iter().enumerate().flat_map(|(index, table)| builder.member(index, table));
    let stages = [builder.walker(), builder.gate()].into_iter().chain(builder.crossing());
    let stages = stages.chain([builder.hold("shown", clocking[1], "bus_start")]).chain(members);
    let stages = stages.chain([builder.answers()]).chain(builder.error());
    let head = [builder.wires(), map::instance(design.axi, group, segment).text(design.name())];
    head.into_iter().chain(stages.map(|stage| stage.text(design.name()))).collect::<Vec<_>>().join("\n\n")
}

impl Builder<'_> {
    /// The fields of an access, from the lowest.
    fn fields(&self) -> [(&'static str, usize); 7] {
        let (word, member) = (1 << self.word_size, map::member_width(self.segment));
        let address = self.group.address_width;
        [
            ("data", 8 * word),
            ("lanes", word),
            ("address", address),
            ("size", 3),
            ("prot", 3),
            ("member", member),
            ("write", 1),
        ]
    }

    fn access(&self, stem: &str) -> String {
        concatenation(self.fields().map(|(field, _)| format!("{stem}_{field}")))
    }

    fn access_width(&self) -> usize {
        self.fields().iter().map(|field| field.1).sum()
    }

    /// An answer is `{resp, data}`.
    fn answer_width(&self) -> usize {
        2 + (8 << self.word_size)
    }

    fn wires(&self) -> String {
        let (mut lines, mut unused) = (vec!["// A whole AXI4 bus, with the network's widths.".to_owned()], Vec::new());
        let bus = inner_bus(self.design, self.group);
        for Signal { name, width, direction } in bus.signals() {
            let is_attribute = ATTRIBUTES.iter().any(|end| name.ends_with(end));
            let value =
                if is_attribute && direction == Direction::In { format!(" = {width}'d0") } else { String::new() };
            lines.push(format!("wire {} {name}{value};", range(width)));
            unused.extend((is_attribute && direction == Direction::Out).then_some(name));
        }
        lines.push(format!("wire unused_signals = &{{1'b0, {}}};", wrapped(&unused)));
        lines
            .push("// The access that the walker is at, and the same and its answer on the members' clock.".to_owned());
        let own = self.fields().map(|(field, width)| (format!("walk_{field}"), width));
        let (access, answer) = (self.access_width(), self.answer_width());
        let others = [("walk_key", bus.id), ("answer", answer), ("bus_access", access), ("bus_answer", answer)];
        let all = own.into_iter().chain(others.map(|(name, width)| (name.to_owned(), width)));
        lines.extend(all.map(|(name, width)| format!("wire {} {name};", range(width))));
        lines.push("wire free, answered, bus_start, bus_answered;".to_owned());
        lines.iter().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
    }

    fn walker(&self) -> Instance {
        let (bus, mut walker) = (inner_bus(self.design, self.group), Instance::new("segment_walker", "u_walker"));
        walker.set("ADDRESS_WIDTH", bus.address);
        walker.set("ID_WIDTH", bus.id);
        walker.set("BUS_SIZE", self.group.size());
        walker.set("WORD_SIZE", self.word_size);
        for signal in bus.signals().into_iter().filter(|it| ATTRIBUTES.iter().all(|end| !it.name.ends_with(end))) {
            walker.wire(signal.clone().reversed().inner("").name, signal.name);
        }
        for (field, _) in self.fields().into_iter().filter(|field| field.0 != "member") {
            walker.wire(format!("{field}_o"), format!("walk_{field}"));
        }
        for (port, width) in [("busy_o", 1), ("valid_o", 1), ("done_i", 1), ("resp_i", 2)] {
            walker.wire_new(port, format!("walk_{}", &port[..port.len() - 2]), width);
        }
        walker.wire("id_o", "walk_key");
        walker.wire("register_i", "register_size");
        walker.wire("data_i", bits("answer", 0, 8 << self.word_size));
        walker.line("assign walk_member = member;".to_owned());
        walker.unread("without_walls", "walk_key, walk_busy");
        walker
    }

    fn gate(&self) -> Instance {
        let (members, mut gate) = (&self.segment.peripherals, Instance::new("segment_gate", "u_gate"));
        gate.set("MEMBERS", members.len());
        gate.set("INDEX_WIDTH", map::member_width(self.segment));
        if let Some(longest) = members.iter().filter_map(|member| member.timeout).max() {
            let width = longest.ilog2() as usize + 1;
            gate.set("TIME_WIDTH", width);
            gate.set("TIMEOUTS", numbers(members.iter().map(|member| member.timeout.unwrap_or(0)), width));
        }
        let detached =
            |it: &Table| if it.detachable { format!("{}detached_o", member_prefix(it)) } else { "1'b0".to_owned() };
        gate.wire("detached_i", concatenation(members.iter().map(detached)));
        gate.wire("answer_i", bits("answer", 8 << self.word_size, 2));
        ["mapped", "allowed", "member", "free", "answered"].iter().for_each(|it| gate.wire(format!("{it}_i"), *it));
        ["valid_i", "done_o", "resp_o"].iter().for_each(|it| gate.wire(*it, format!("walk_{}", &it[..it.len() - 2])));
        for (name, width) in [("cause", 3), ("start", 1), ("cancel", 1)] {
            gate.wire_new(&format!("{name}_o"), name, width);
        }
        gate.unread("without_faults", "cause, cancel");
        if self.group.clock.is_none() {
            gate.line(format!("assign {{bus_start, bus_access}} = {{start, {}}};", self.access("walk")));
            gate.line("assign {free, answered, answer} = {1'b1, bus_answered, bus_answer};".to_owned());
        }
        gate
    }

    fn crossing(&self) -> Option<Instance> {
        self.group.clock.as_ref()?;
        let mut crossing = Instance::new("segment_crossing", "u_crossing");
        crossing.set("REQUEST_WIDTH", self.access_width());
        crossing.set("ANSWER_WIDTH", self.answer_width());
        crossing.set_flag("CANCELS", self.segment.peripherals.iter().any(|member| member.timeout.is_some()));
        let wires = [
            ("free_o", "free"),
            ("start_i", "start"),
            ("request_i", &self.access("walk")),
            ("cancel_i", "cancel"),
            ("answered_o", "answered"),
            ("answer_o", "answer"),
            ("bus_clk_i", self.clocking[0]),
            ("bus_rst_ni", self.clocking[1]),
            ("start_o", "bus_start"),
            ("request_o", "bus_access"),
            ("answered_i", "bus_answered"),
            ("answer_i", "bus_answer"),
        ];
        wires.into_iter().for_each(|(port, wire)| crossing.wire(port, wire));
        Some(crossing)
    }

    /// It declares the fields, such as `shown_address`.
    fn hold(&self, stem: &str, reset: &str, start: &str) -> Instance {
        let mut hold = Instance::on([self.clocking[0], reset], "segment_hold", format!("u_{stem}"));
        hold.set("COMMAND_WIDTH", self.access_width() - (8 << self.word_size) - 1);
        hold.set("DATA_WIDTH", 8 << self.word_size);
        self.fields().into_iter().for_each(|(field, width)| drop(hold.declare(format!("{stem}_{field}"), width)));
        hold.unread(&format!("of_{stem}"), &self.access(stem));
        hold.wire("start_i", start);
        hold.wire("access_i", "bus_access");
        hold.wire("access_o", self.access(stem));
        hold
    }

    /// One that may be given up in the middle of an access has a hold of its own, so its signals stay as they are.
    fn member(&self, index: usize, table: &Table) -> Vec<Instance> {
        let (prefix, width) = (member_prefix(table), map::member_width(self.segment));
        let is_chosen = |member: &str| format!("{member} == {width}'d{index}");
        let start = format!("bus_start && {}", is_chosen(&bits("bus_access", self.access_width() - 1 - width, width)));
        let (mut stages, mut reset, mut stem) = (Vec::new(), self.clocking[1].to_owned(), "shown".to_owned());
        if table.detachable {
            let mut fence = Instance::new("segment_fence", format!("u_{prefix}fence"));
            fence.set_flag("CROSSES", self.group.clock.is_some());
            ["detach_i", "detached_o"].iter().for_each(|port| fence.wire(*port, format!("{prefix}{port}")));
            fence.wire("in_use_i", format!("walk_busy && mapped && {}", is_chosen("member")));
            fence.wire("bus_clk_i", self.clocking[0]);
            fence.wire("bus_rst_ni", self.clocking[1]);
            reset = fence.wire_new("driver_rst_no", format!("{prefix}rst_n"), 1);
            stages.push(fence);
        }
        if table.detachable || table.timeout.is_some() {
            stem = format!("{prefix}shown");
            stages.push(self.hold(&stem, &reset, &start));
        }
        let mut driver = self.driver(table, &reset, &stem);
        driver.wire("start_i", start);
        stages.extend([self.lanes(table, &stem), driver]);
        stages
    }

    fn lanes(&self, table: &Table, stem: &str) -> Instance {
        let (prefix, data) = (member_prefix(table), table.data_width);
        let mut lanes = Instance::new("segment_lanes", format!("u_{prefix}lanes"));
        lanes.connections = Connections::default();
        lanes.set("WORD_SIZE", self.word_size);
        lanes.set("MEMBER_SIZE", table.size());
        lanes.wire("offset_i", bits(&format!("{stem}_address"), 0, 7));
        lanes.wire("lanes_i", format!("{stem}_lanes"));
        lanes.wire("write_data_i", format!("{stem}_data"));
        lanes.wire_new("lanes_o", format!("{prefix}lanes"), data / 8);
        lanes.wire_new("write_data_o", format!("{prefix}written"), data);
        lanes.wire_new("read_data_i", format!("{prefix}read"), data);
        lanes.wire_new("read_data_o", format!("{prefix}word"), 8 << self.word_size);
        lanes
    }

    fn driver(&self, table: &Table, reset: &str, stem: &str) -> Instance {
        let prefix = member_prefix(table);
        let kind = if table.protocol == Protocol::Wishbone { "wishbone" } else { short_name(table.protocol) };
        let mut driver = Instance::on([self.clocking[0], reset], format!("{kind}_driver"), format!("u_{prefix}driver"));
        driver.set("ADDRESS_WIDTH", table.address_width);
        driver.set("SIZE", table.size());
        ["write", "prot", "size"].iter().for_each(|field| driver.wire(format!("{field}_i"), format!("{stem}_{field}")));
        driver.wire("address_i", self.whole_address(&format!("{stem}_address"), table.address_width));
        for (port, wire) in [("lanes_i", "lanes"), ("data_i", "written"), ("data_o", "read")] {
            driver.wire(port, format!("{prefix}{wire}"));
        }
        driver.wire_new("done_o", format!("{prefix}done"), 1);
        driver.wire_new("resp_o", format!("{prefix}resp"), 2);
        for signal @ Signal { name, width, direction } in &own_signals(table) {
            let port = signal.inner(&prefix).name;
            let is_id = name.ends_with("id") && !name.ends_with("valid");
            let is_constant =
                is_id || ["len", "burst", "last"].iter().chain(&ATTRIBUTES).any(|end| name.ends_with(end));
            // A timeout can leave an access on show, and the driver's reset needs a clock that may have stopped.
            let may_linger = table.detachable && table.timeout.is_some() && self.group.clock.is_some();
            match direction {
                _ if may_linger && OPENERS.contains(&&**name) => {
                    let shown = driver.wire_new(&signal.inner("").name, format!("{prefix}{name}_shown"), *width);
                    driver.line(format!("assign {port} = {prefix}detached_o ? {width}'d0 : {shown};"));
                }
                _ if table.is_bridged() || !is_constant => driver.wire(signal.inner("").name, port),
                Direction::Out => driver.line(format!("assign {port} = {};", implied(name, *width, table.size()))),
                Direction::In => driver.unread(&port, &port),
            }
        }
        for size in ["awsize", "arsize"].into_iter().filter(|_| table.protocol == Protocol::Lite) {
            driver.wire_new(&format!("{size}_o"), format!("unused_{prefix}{size}"), 3);
        }
        driver
    }

    /// The low `width` bits of the system's address, of which `own` has those that differ within the segment.
    fn whole_address(&self, own: &str, width: usize) -> String {
        let known = self.group.address_width;
        match width.checked_sub(known).filter(|&above| above > 0) {
            Some(above) => format!("{{{above}'h{:x}, {own}}}", (self.segment.regions[0].base % (1 << width)) >> known),
            None => fitted(own, known, width),
        }
    }

    fn answers(&self) -> Instance {
        let mut mux = Instance::new("index_mux", "u_answers");
        mux.connections = Connections::default();
        mux.set("N", self.segment.peripherals.len());
        mux.set("INDEX_WIDTH", map::member_width(self.segment));
        mux.set("WIDTH", 1 + self.answer_width());
        let answer = |table: &Table| ["word", "resp", "done"].map(|field| format!("{}{field}", member_prefix(table)));
        mux.wire("index_i", "shown_member");
        mux.wire("data_i", concatenation(self.segment.peripherals.iter().flat_map(answer)));
        mux.wire("data_o", "{bus_answered, bus_answer}");
        mux
    }

    fn error(&self) -> Option<Instance> {
        let widths = &self.design.axi.widths;
        let address = self.whole_address("walk_address", widths.address);
        containment::segment_error(self.design, &address, "walk_key", "walk_write", "cause")
    }
}

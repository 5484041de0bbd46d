//! The signals of each protocol, and what Vivado calls them.

use crate::config::axi::{Protocol, Role, Table};
use crate::design::{Direction, Signal};
use crate::interface::axi::ports::Bus;

/// As in the ports' names.
pub fn short_name(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Axi4 | Protocol::Lite => "axi",
        Protocol::Apb => "apb",
        Protocol::Ahb => "ahb",
        Protocol::Wishbone => "wb",
    }
}

/// An endpoint's signals as the fabric sees them.
pub fn own_signals(table: &Table) -> Vec<Signal> {
    let (address, data, is_subordinate) = (table.address_width, table.data_width, table.role == Role::Subordinate);
    let selects = usize::from(is_subordinate);
    let (requests, answers) = match table.protocol {
        Protocol::Axi4 | Protocol::Lite => return Bus::of(table).signals(),
        Protocol::Apb => (
            vec![
                ("psel", 1),
                ("penable", 1),
                ("pwrite", 1),
                ("paddr", address),
                ("pprot", 3),
                ("pstrb", data / 8),
                ("pwdata", data),
            ],
            vec![("pready", 1), ("prdata", data), ("pslverr", 1)],
        ),
        Protocol::Ahb => (
            vec![
                ("hsel", selects),
                ("htrans", 2),
                ("hwrite", 1),
                ("haddr", address),
                ("hsize", 3),
                ("hburst", 3),
                ("hprot", 4),
                ("hmastlock", selects),
                ("hwdata", data),
            ],
            vec![("hready", 1), ("hresp", 1), ("hrdata", data)],
        ),
        Protocol::Wishbone => (
            vec![("cyc", 1), ("stb", 1), ("we", 1), ("adr", address), ("sel", data / 8), ("datwr", data)],
            vec![("stall", 1), ("ack", 1), ("err", 1), ("datrd", data)],
        ),
    };
    let [there, back] = if is_subordinate { [Direction::Out, Direction::In] } else { [Direction::In, Direction::Out] };
    let directed = |fields: Vec<(&str, usize)>, direction| -> Vec<_> {
        let present = fields.into_iter().filter(|field| field.1 > 0);
        present.map(|(name, width)| Signal { name: name.to_owned(), width, direction }).collect()
    };
    [directed(requests, there), directed(answers, back)].concat()
}

/// Vivado's kind of interface, and its name for a signal. It has none for Wishbone.
pub fn vivado_name(protocol: Protocol, signal: &str) -> Option<(&'static str, String)> {
    let kind = match protocol {
        Protocol::Axi4 | Protocol::Lite => "aximm:1.0",
        Protocol::Apb => "apb:1.0",
        Protocol::Ahb => "ahblite:2.0",
        Protocol::Wishbone => return None,
    };
    Some((kind, if signal == "hsel" { "SEL".to_owned() } else { signal.to_uppercase() }))
}

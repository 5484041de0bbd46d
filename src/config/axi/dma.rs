//! A table with `role = "dma"`. Each engine has two ports: its registers, under the table's name, and its manager.

use super::*;

const USUAL_WINDOWS: usize = 8;
const REGISTER_BITS: usize = 12;

pub(super) fn idle_keys() -> [&'static Key; 16] {
    [
        PROTOCOL,
        ID_WIDTH,
        USER_WIDTH,
        SIZE,
        REGIONS,
        INTERLEAVE,
        BUFFERED,
        READ_BUFFER,
        ORDER,
        ID_CLASSES,
        LATENCY,
        ACCESS,
        TIMEOUT,
        ISOLATE,
        BACKLOG,
        DETACHABLE,
    ]
}

#[derive(Clone, Debug)]
pub struct Engine {
    pub windows: usize,
}

impl Engine {
    /// The bytes of its registers.
    pub const SIZE: u128 = 1 << REGISTER_BITS;

    pub(super) fn of(table: &Settings) -> Self {
        Self { windows: table.get(WINDOWS).unwrap_or(USUAL_WINDOWS) }
    }
}

/// Each engine's table, which was read as a manager's, becomes that of its registers. The managers go at the end.
pub(super) fn with_registers(mut tables: Vec<Table>) -> Vec<Table> {
    let mut managers = Vec::new();
    for table in tables.iter_mut().filter(|table| table.engine.is_some()) {
        let renamed = |name: &str| format!("{name}_engine");
        managers.push(Table {
            name: renamed(&table.name),
            members: table.members.iter().map(|it| Member { name: renamed(&it.name), wish: None }).collect(),
            id_width: 0,
            // The engine is its own guard.
            buffered: false,
            ..table.clone()
        });
        *table = Table {
            role: Role::Subordinate,
            protocol: Protocol::Lite,
            data_width: 32,
            id_width: 0,
            address_width: REGISTER_BITS,
            outstanding: 1,
            max_burst: 1,
            remaps: Vec::new(),
            priority: Priority::Fixed(0),
            limit: None,
            ..table.clone()
        };
    }
    tables.extend(managers);
    tables
}

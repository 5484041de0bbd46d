//! A table with `role = "dma"`. Each engine has two ports: its registers, under the table's name, and its manager.

use super::*;

const USUAL_WINDOWS: usize = 8;
const USUAL_BURST: usize = 16;
/// One burst is being asked for, one is on its way, one is being gathered, and one is leaving.
const BUFFERED_BURSTS: usize = 4;
const REGISTER_BITS: usize = 12;

pub(super) fn idle_keys() -> [&'static Key; 15] {
    [
        PROTOCOL, ID_WIDTH, USER_WIDTH, SIZE, REGIONS, INTERLEAVE, BUFFERED, ORDER, ID_CLASSES, LATENCY, ACCESS,
        TIMEOUT, ISOLATE, BACKLOG, DETACHABLE,
    ]
}

#[derive(Clone, Debug)]
pub struct Engine {
    pub windows: usize,
    /// The beats that it has room for.
    pub buffer: usize,
}

impl Engine {
    /// The bytes of its registers.
    pub const SIZE: u128 = 1 << REGISTER_BITS;

    pub(super) fn of(table: &Settings) -> Self {
        let buffer = table.get(READ_BUFFER).unwrap_or(BUFFERED_BURSTS * longest_burst(table));
        Self { windows: table.get(WINDOWS).unwrap_or(USUAL_WINDOWS), buffer }
    }
}

fn longest_burst(table: &Settings) -> usize {
    table.get(MAX_BURST).unwrap_or(USUAL_BURST)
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
            read_buffer: None,
            remaps: Vec::new(),
            priority: Priority::Fixed(0),
            limit: None,
            ..table.clone()
        };
    }
    tables.extend(managers);
    tables
}

/// Gives each engine's manager the least port that lets it copy at full rate, once it is known what it reaches.
pub(super) fn settle(written: &[Settings], tables: &mut [Table], regions: &[Region], problems: &mut Vec<Problem>) {
    for manager in tables.iter_mut().filter(|table| table.role == Role::Manager) {
        let Some(Engine { buffer, .. }) = manager.engine else { continue };
        manager.max_burst = longest_burst(&written[manager.source]);
        problems.extend(beyond_limits(manager, buffer).map(|problem| problem.in_table(manager.source)));
        // The engine is its own guard. But its one ID needs reorder buffers to use several memories at a time.
        let reorders = manager.reached(regions).any(|region| region.granule.is_some());
        (manager.buffered, manager.read_buffer) = (reorders, reorders.then_some(buffer));
        manager.order = if reorders { Order::Request } else { Order::Id };
    }
}

fn beyond_limits(manager: &Table, buffer: usize) -> Option<Problem> {
    let refuse = |key: &Key, message: String, fix: String| Some(Problem::new(key.path, Code::OutOfRange, message, fix));
    let (burst, page) = (manager.max_burst, PAGE as usize * 8 / manager.data_width);
    if manager.address_width <= PAGE.ilog2() as usize {
        refuse(ADDRESS_WIDTH, "a DMA engine needs more addresses than one page".into(), "use 13 or more".into())
    } else if burst > page {
        let message = format!("a burst of {burst} beats of {} bits would cross 4 KiB", manager.data_width);
        refuse(MAX_BURST, message, format!("use {page} or fewer"))
    } else if burst.is_power_of_two() && (!buffer.is_power_of_two() || buffer < BUFFERED_BURSTS * burst) {
        let message = format!("a DMA engine with bursts of {burst} beats cannot have a buffer of {buffer}");
        refuse(READ_BUFFER, message, format!("use a power of two, from {}", BUFFERED_BURSTS * burst))
    } else {
        None
    }
}

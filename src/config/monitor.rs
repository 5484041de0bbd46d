//! The keys of `[monitor]`: counters and a watchdog in every router, and a log of errors.

use super::key::keys;
use super::settings::Settings;

const LONGEST_WATCHDOG: usize = 1 << 30;

keys! {
    COUNTERS = "monitor.counters", Flag, Some("false"),
        "Counts the flits and stalls of every router port, to be read through an AXI4-Lite port.";
    WATCHDOG_CYCLES = "monitor.watchdog_cycles", Number(8, LONGEST_WATCHDOG), None,
        "Adds a watchdog that names the first router input at which a flit waits for this many cycles on end.";
    ERRORS = "monitor.errors", Flag, Some("false"),
        "Records the first access that a memory-mapped fabric fails, and raises `error_irq`.";
}

#[derive(Clone, Copy, Debug)]
pub struct MonitorSpec {
    pub counters: bool,
    pub watchdog_cycles: Option<usize>,
    pub errors: bool,
}

impl MonitorSpec {
    pub fn watches_routers(&self) -> bool {
        self.counters || self.watchdog_cycles.is_some()
    }
}

/// `None` unless a part of the monitor is switched on.
pub fn monitor(settings: &Settings) -> Option<MonitorSpec> {
    let counters = settings.get(COUNTERS).unwrap_or_default();
    let watchdog_cycles = settings.get(WATCHDOG_CYCLES);
    let monitor = MonitorSpec { counters, watchdog_cycles, errors: settings.get(ERRORS).unwrap_or_default() };
    Some(monitor).filter(|monitor| monitor.watches_routers() || monitor.errors)
}

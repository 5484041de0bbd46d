//! Says that a step is still going, where its length is not known beforehand.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::note;

pub const PROVING: &str = "building the routes and proving them";
pub const MEASURING: &str = "working out distances, loads and the worst case";
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LATER_WAIT: Duration = Duration::from_secs(10);

/// Does `work`, which prints nothing itself. A quick step stays silent.
pub fn during<T>(activity: &str, work: impl FnOnce() -> T) -> T {
    let (started, (running, ended)) = (Instant::now(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut wait = FIRST_WAIT;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                note(format_args!("{activity}: {} s so far", started.elapsed().as_secs()));
                wait = LATER_WAIT;
            }
        });
        let _running = running;
        work()
    })
}

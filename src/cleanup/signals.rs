//! Passes the signals that end or suspend this process on to its children, and cleans up before it ends.
#![allow(unsafe_code, reason = "the standard library can neither send a signal nor tell whether one is ignored")]

use std::ffi::c_int;
use std::time::Duration;

use libc::{SIGCONT, SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::{Leftovers, Role, leftovers};

const ATTEMPTS_TO_REMOVE: usize = 20;

/// For the command alone: a program that uses the library keeps its own signals.
pub fn watch_signals() {
    let watched = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGXFSZ].into_iter().filter(|&it| !is_ignored(it));
    let Ok(mut signals) = Signals::new(watched) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                // The write that passed the limit on a file's size fails, and is reported like any other.
                SIGXFSZ => {}
                SIGTSTP => suspend(&leftovers()),
                _ => end(&leftovers(), signal),
            }
        }
    });
}

/// As under `nohup`.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeroes are a valid `sigaction`, and with no new action the call only reads the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

fn send(leftovers: &Leftovers, role: Role, signal: c_int) {
    for &(id, _) in leftovers.children.iter().filter(|child| child.1 == role) {
        let id = id as libc::pid_t;
        // SAFETY: the call takes only numbers. A negative one names a process group.
        unsafe { libc::kill(if role == Role::Tool { -id } else { id }, signal) };
    }
}

fn suspend(leftovers: &Leftovers) {
    send(leftovers, Role::Tool, SIGSTOP);
    let _ = emulate_default_handler(SIGTSTP);
    send(leftovers, Role::Tool, SIGCONT);
}

fn end(leftovers: &Leftovers, signal: c_int) {
    // A tool has nothing to save, since all that it writes is about to be removed.
    send(leftovers, Role::Tool, SIGKILL);
    send(leftovers, Role::Launcher, SIGTERM);
    for folder in &leftovers.folders {
        // A dying tool may still add a file.
        for _ in 0..ATTEMPTS_TO_REMOVE {
            if std::fs::remove_dir_all(folder).is_ok() || !folder.exists() {
                break;
            }
            std::thread::sleep(Duration::from_millis(25));
        }
    }
    let _ = emulate_default_handler(signal);
}

//! Fabrics with segments and with managers of every protocol, and with walls, timeouts and detaching among them.

use fastrand::Rng;

use crate::axi_random::{pick, within};

const PAGE: u64 = 4096;

fn now_and_then(random: &mut Rng, one_in: usize, keys: &'static str) -> &'static str {
    if random.usize(..one_in) == 0 { keys } else { "" }
}

/// `narrowest` is log2 of the bytes of its bus. Icarus is slow at the widest.
fn bus(random: &mut Rng, protocols: &[&str], narrowest: u32) -> String {
    let protocol = pick(random, protocols);
    let widest = match protocol {
        "apb" => 2,
        "axi4-lite" | "wishbone" => 3,
        _ => 4,
    };
    format!("; protocol = '{protocol}'; data_width = {}", 8 << within(random, narrowest..=widest))
}

/// Its regions follow `next`, some with gaps before them.
fn members(random: &mut Rng, name: &str, next: &mut u64) -> String {
    let count = [1, 1, 2, 3][random.usize(..4)];
    let mut region = |random: &mut Rng| {
        let size = [4, 4, 8, 12, 16, 40, 256, PAGE, PAGE + 20][random.usize(..9)];
        let base = [*next, *next, *next + 4, next.next_multiple_of(size.next_power_of_two())][random.usize(..4)];
        *next = base + count * size;
        (base, size)
    };
    let (base, size) = region(random);
    let mut text = format!("; [[endpoint]]; name = '{name}'; role = 'subordinate'; base = {base:#x}; size = {size}");
    if random.usize(..5) == 0 {
        let (base, size) = region(random);
        text += &format!("; regions = [[{base:#x}, {size}]]");
    }
    text += &format!("; count = {count}; address_width = {}", within(random, 18..=40));
    text += &bus(random, &["apb", "apb", "ahb-lite", "wishbone", "axi4-lite", "axi4"], 0);
    text += pick(random, &["", "", "", "", "; access = 'read-only'", "; access = 'write-only'"]);
    text += pick(random, &["", "", "", "; timeout = 200", "; timeout = 20000"]);
    let rare = ["; secure = true", "; detachable = true", "; isolate = true"];
    rare.into_iter().fold(text, |text, keys| text + now_and_then(random, 6, keys))
}

/// The first manager reaches everything.
fn manager(random: &mut Rng, index: usize, subordinates: &[String]) -> String {
    let mut text = format!("; [[endpoint]]; name = 'cpu{index}'; role = 'manager'");
    text += &bus(random, &["axi4", "axi4", "axi4-lite", "ahb-lite", "wishbone"], 2);
    text += pick(random, &["", "", "; clock = 'a'", "; clock = 'c'"]);
    text += now_and_then(random, 4, "; detachable = true");
    text += now_and_then(random, 6, "; priority = 3");
    if index > 0 && random.bool() {
        let reached = subordinates.iter().enumerate().filter(|it| it.0 == 0 || random.bool());
        text += &format!("; reaches = {:?}", reached.map(|it| it.1).collect::<Vec<_>>());
    } else if random.usize(..4) == 0 {
        text += "; remap = [[0x1000_0000, 0x4000_0000, 4096]]";
    }
    text
}

/// Up to three managers, two clusters of peripherals with a clock each, and perhaps a memory.
pub fn config(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let (mut tables, mut names, mut next) = (String::new(), Vec::new(), 0x4000_0000 + 4 * random.u64(..3));
    for cluster in &["near", "far"][..random.usize(1..3)] {
        let mut shared = pick(random, &["", "; clock = 'a'", "; clock = 'b'"]).to_owned();
        if random.usize(..4) > 0 {
            shared += &format!("; segment = '{cluster}'");
        }
        for letter in &["a", "b", "c", "d"][..random.usize(1..5)] {
            names.push(format!("{cluster}_{letter}"));
            tables += &(members(random, &names[names.len() - 1], &mut next) + &shared);
        }
        next = next.next_multiple_of(PAGE);
    }
    if random.bool() {
        names.push("ram".to_owned());
        tables += "; [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = '64KiB'";
    }
    let managers: String = (0..random.usize(1..4)).map(|index| manager(random, index, &names)).collect();
    let mut text = pick(random, &["size = [1, 1]", "size = [2, 1]", "kind = 'ring'; size = 3"]).to_owned();
    if random.bool() {
        text += &format!("; [link]; data_width = {}", 32 << within(random, 0..=2));
    }
    text + now_and_then(random, 3, "; [monitor]; errors = true") + &managers + &tables
}

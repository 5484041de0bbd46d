//! Memory-mapped fabrics from the whole range of every key, with the ends of each range favoured.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::axi_random_services::add_services;
use crate::support::*;

const PAGE_BITS: u32 = 12;
/// The address space is cut into at most two to the power of this many slots, each for one region.
const SLOT_BITS: u32 = 3;

pub fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

pub fn within(random: &mut Rng, range: RangeInclusive<u32>) -> u32 {
    [*range.start(), *range.end(), random.u32(range.clone()), random.u32(range)][random.usize(..4)]
}

/// Its keys, and the bits of its ID unless it is AXI4-Lite.
fn endpoint(random: &mut Rng, name: &str, role: &str, address_width: u32) -> (String, Option<u32>) {
    let mut text = format!("; [[endpoint]]; name = '{name}'; role = '{role}'; address_width = {address_width}");
    text += &format!("; outstanding = {}", within(random, 1..=64));
    text += pick(random, &["", "", "", "; clock = 'a'", "; clock = 'b'"]);
    if random.usize(..3) == 0 {
        return (text + &format!("; protocol = 'axi4-lite'; data_width = {}", 32 << random.u32(..2)), None);
    }
    let (data_width, id_width) = (32 << within(random, 0..=5), within(random, 0..=32));
    text += &format!("; data_width = {data_width}; id_width = {id_width}");
    text += &format!("; max_burst = {}", 1 << within(random, if role == "manager" { 4 } else { 0 }..=8));
    (text + pick(random, &["", "", "; user_width = 1", "; user_width = 5", "; user_width = 1024"]), Some(id_width))
}

/// How a manager's responses are ordered and buffered.
fn responses(random: &mut Rng, id_width: Option<u32>, is_buffered: bool) -> String {
    let by_id = random.bool();
    let mut text = format!("; order = '{}'; buffered = {is_buffered}", if by_id { "id" } else { "request" });
    if let Some(bits) = id_width.filter(|_| by_id && random.usize(..4) > 0) {
        text += &format!("; id_classes = {}", 1 << within(random, 0..=bits.min(6)));
    }
    if is_buffered && random.usize(..4) > 0 {
        // Each octave is as likely as any other, since a short buffer is the one that fills.
        let fewest = if id_width.is_some() { 4 } else { 0 };
        let top = 1 << within(random, fewest..=12);
        text += &format!("; read_buffer = {}", within(random, (top / 2 + 1).max(1 << fewest)..=top));
    }
    text
}

fn router(random: &mut Rng) -> String {
    let kind = pick(random, &["", "; kind = 'elastic'", "; kind = 'vc'"]);
    let pipelines = ["", "; pipeline = 'single-cycle'", "; pipeline = 'two-cycle'", "; pipeline = 'classic'"];
    let pipeline = pick(random, &pipelines[..if kind.contains("vc") { 4 } else { 3 }]);
    format!("; [router]{kind}{pipeline}{}", pick(random, &["", "", "; buffer_depth = 2", "; buffer_depth = 3"]))
}

/// Its regions lie at either end of slots that it takes from `free`, each of `slot_bits`.
fn subordinate(random: &mut Rng, name: &str, free: &mut Vec<u128>, slot_bits: u32) -> String {
    let ways = within(random, 0..=2).min(random.u32(..3)).min(slot_bits - PAGE_BITS);
    let size_bits = within(random, PAGE_BITS..=slot_bits - ways);
    let size: u128 = if size_bits >= PAGE_BITS + 2 && random.bool() { 3 << (size_bits - 2) } else { 1 << size_bits };
    let has_second = free.len() > 1 && random.usize(..3) == 0;
    let mut base = || {
        let slot = free.swap_remove(random.usize(..free.len()));
        (slot << slot_bits) + u128::from(random.bool()) * ((1 << slot_bits) - (size << ways))
    };
    let mut keys = format!("; base = '{:#x}'; size = '{size:#x}'", base());
    if has_second {
        keys += &format!("; regions = [['{:#x}', '{size:#x}']]", base());
    }
    if ways > 0 {
        keys += &format!("; count = {}", 1 << ways);
    }
    if ways > 0 && random.usize(..4) > 0 {
        keys += &format!("; interleave = {}", 1u32 << within(random, 6..=size.trailing_zeros().min(16)));
    }
    let address_width = within(random, if has_second { (slot_bits + SLOT_BITS).min(64) } else { size_bits }..=64);
    endpoint(random, name, "subordinate", address_width).0 + &keys
}

/// Up to three managers, and two tables of subordinates.
pub fn config(seed: u64) -> String {
    // The ports have a generator to themselves, so a seed keeps its widths when the fabric gains a key.
    let (random, inner) = (&mut Rng::with_seed(seed), &mut Rng::with_seed(!seed));
    let address_width = within(random, PAGE_BITS..=64).max(within(random, PAGE_BITS..=64));
    let mut tables = String::new();
    for index in 0..random.usize(1..4) {
        let own_width =
            if index > 0 && random.bool() { within(random, PAGE_BITS..=address_width) } else { address_width };
        let (keys, id_width) = endpoint(random, &format!("cpu{index}"), "manager", own_width);
        tables += &(keys + &responses(inner, id_width, random.usize(..3) < 2));
    }
    let slot_bits = (address_width - SLOT_BITS).max(PAGE_BITS);
    let mut free: Vec<_> = (0..1 << (address_width - slot_bits)).collect();
    for name in &["ram", "rom"][..random.usize(1..3)] {
        if !free.is_empty() {
            tables += &subordinate(random, name, &mut free, slot_bits);
        }
    }
    let shapes = ["size = [1, 1]", "size = [2, 1]", "kind = 'ring'; size = 3", "kind = 'bus'; size = 11"];
    let mut text = pick(random, &shapes).to_owned();
    if random.bool() {
        text += &format!("; [link]; data_width = {}", 32 << within(random, 0..=5));
    }
    text + &router(inner) + &tables
}

/// Icarus takes minutes over long bursts of the widest beats.
pub const SHORT_BURSTS: &str = "SIMULATOR=icarus PACKETS=5 PLUSARGS=+bytes=256";

pub fn a_random_system_works(seed: u64, options: &str) {
    assert_is_clean_and_works(&Project::new(&config(seed)), options);
}

pub fn a_random_system_with_services_works(seed: u64) {
    let project = Project::new(&config(seed));
    add_services(&project, seed);
    assert_is_clean_and_works(&project, SHORT_BURSTS);
}

pub fn assert_is_clean_and_works(project: &Project, options: &str) {
    println!("{}", project.read("noc.toml"));
    project.nocgen("--out out").ok();
    project.make("lint").ok();
    // `nocgen test` compiles the bench in Verilator, where a warning stops it.
    project.tool("out", "sh", ["-c", "verilator --lint-only --top-module noc_tb -f noc.f tb/*.v"]).ok();
    project.make(&format!("sim {options}")).exits(0, "PASS packets=");
}

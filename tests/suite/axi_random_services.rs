//! Adds walls, containment, quality of service and a DMA engine to a random memory-mapped fabric.

use fastrand::Rng;
use toml::{Table, Value};

use crate::support::*;

const PAGE: u128 = 4096;

fn set(table: &mut Table, random: &mut Rng, key: &str, choices: &[&str]) {
    let choice = choices[random.usize(..choices.len())];
    if !choice.is_empty() {
        table.insert(key.into(), choice.parse().unwrap());
    }
}

fn text<'a>(table: &'a Table, key: &str) -> &'a str {
    table.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn hexadecimal(json: &serde_json::Value) -> u128 {
    u128::from_str_radix(&json.as_str().unwrap()[2..], 16).unwrap()
}

fn subordinate(table: &mut Table, random: &mut Rng) {
    set(table, random, "access", &["", "", "", "'read-only'", "'write-only'"]);
    set(table, random, "secure", &["", "", "true"]);
    set(table, random, "timeout", &["", "", "400", "50_000", "0x4000_0000"]);
    set(table, random, "detachable", &["", "", "true"]);
    set(table, random, "isolate", &["", "true"]);
    set(table, random, "backlog", &["", "", "16", "100", "4096"]);
    set(table, random, "latency", &["", "", "30"]);
}

fn manager(table: &mut Table, random: &mut Rng) {
    let by_request = if text(table, "protocol").is_empty() { "'axqos'" } else { "" };
    set(table, random, "priority", &["", "1", "2", "15", by_request]);
    set(table, random, "limit", &["", "", "'700MB/s'", "'3GB/s'"]);
    set(table, random, "detachable", &["", "", "true"]);
}

/// Bars a manager from all but one region's table, or leads one of its pages into that region, or both.
fn walls(table: &mut Table, random: &mut Rng, regions: &[serde_json::Value], owners: &[String]) {
    let region = &regions[random.usize(..regions.len())];
    let owner = owners.iter().filter(|name| region["name"].as_str().unwrap().starts_with(*name)).max().unwrap();
    if random.bool() {
        table.insert("reaches".into(), vec![owner.as_str()].into());
    }
    if random.bool() {
        let pages = 1 << (table["address_width"].as_integer().unwrap() - 12);
        let from = [0, pages - 1, random.u128(..pages)][random.usize(..3)] * PAGE;
        let to = [hexadecimal(&region["base"]), hexadecimal(&region["last"])][random.usize(..2)] / PAGE * PAGE;
        table.insert("remap".into(), vec![[from, to, PAGE].map(|it| format!("{it:#x}")).to_vec()].into());
    }
}

/// The first manager keeps the whole map, so that every region is reached.
pub fn add_services(project: &Project, seed: u64) {
    let random = &mut Rng::with_seed(seed.rotate_left(32));
    project.nocgen("--out plain").ok();
    let map: serde_json::Value = project.read("plain/integration/noc_map.json").parse().unwrap();
    let regions = map["regions"].as_array().unwrap();
    let mut config: Table = project.read("noc.toml").parse().unwrap();
    let is_bus = config["topology"].get("kind") == Some(&"bus".into());
    let endpoints = config["endpoint"].as_array_mut().unwrap();
    let tables = endpoints.iter_mut().filter_map(Value::as_table_mut);
    let (managers, subordinates): (Vec<_>, Vec<_>) = tables.partition(|table| text(table, "role") == "manager");
    let owners: Vec<_> = subordinates.iter().map(|table| text(table, "name").to_owned()).collect();
    let (first, width) = (text(managers[0], "name").to_owned(), managers[0]["address_width"].as_integer().unwrap());
    subordinates.into_iter().for_each(|table| subordinate(table, random));
    for (index, table) in managers.into_iter().enumerate() {
        manager(table, random);
        if index > 0 {
            walls(table, random, regions, &owners);
        }
    }
    let is_free = |page: &u128| {
        regions.iter().all(|it| hexadecimal(&it["last"]) < *page || page + PAGE <= hexadecimal(&it["base"]))
    };
    let gap = regions.iter().map(|it| (hexadecimal(&it["last"]) + 1).next_multiple_of(PAGE)).find(is_free);
    if let Some(base) = gap.filter(|base| base >> width == 0 && !is_bus && random.usize(..3) == 0) {
        let engine = format!("{{ name = 'dma', role = 'dma', base = '{base:#x}', address_width = {width} }}");
        endpoints.push(engine.parse().unwrap());
    }
    if random.usize(..3) == 0 {
        let router = config.entry("router").or_insert(Table::new().into()).as_table_mut().unwrap();
        router.extend(format!("arbiter = 'weighted'\nweights = {{ {first} = 3 }}").parse::<Table>().unwrap());
    }
    set(&mut config, random, "monitor", &["", "{ errors = true }", "{ errors = true, counters = true }"]);
    set(&mut config, random, "clocks", &["{ clk = '1GHz', a = '730MHz', b = '1.6GHz' }"]);
    let (text, clocks) = (config.to_string(), config["clocks"].as_table_mut().unwrap());
    clocks.retain(|name, _| name == "clk" || text.contains(&format!("clock = \"{name}\"")));
    project.write("noc.toml", config.to_string());
}

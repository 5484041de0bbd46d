//! The engines' C driver, and their cocotb test.

use askama::Template;
use serde_json::{Value as Json, json};

use super::{Fabric, tables};
use crate::emit::{FileSet, banner, render};

const TEST: &str = include_str!("../../../../testbenches/cocotb/test_dma.py");
const MAKEFILE: &str = "tb/cocotb.mk";

#[derive(Template)]
#[template(path = "integration/dma.h")]
struct Driver<'a> {
    banner: String,
    name: &'a str,
    /// The start of the names of its functions, and of its constants.
    stem: String,
    prefix: String,
    engines: &'a [Described<'a>],
}

struct Described<'a> {
    name: &'a str,
    /// The table of its manager.
    manager: &'a str,
    base: u128,
    highest_address: u128,
    windows: usize,
}

pub fn driver_path(design: &Fabric) -> String {
    format!("integration/{}_dma.h", design.name())
}

fn engines<'a>(design: &Fabric<'a>) -> Vec<Described<'a>> {
    let mut engines = Vec::new();
    for (manager, registers, keys) in tables(design) {
        engines.extend(design.axi.regions.iter().filter(|it| it.group == registers.index).map(|region| Described {
            name: region.name(registers),
            manager: &manager.name,
            base: region.base,
            highest_address: (1 << manager.address_width) - 1,
            windows: keys.windows,
        }));
    }
    engines
}

pub fn add(files: &mut FileSet, design: &Fabric) {
    let (name, engines) = (design.name(), &engines(design));
    if engines.is_empty() {
        return;
    }
    let stem = format!("{name}_dma");
    let driver = Driver { banner: banner(design, "//"), name, prefix: stem.to_uppercase(), stem, engines };
    files.add(driver_path(design), render(&driver));

    let for_test = |it: &Described| {
        let (map, highest) = (format!("integration/{name}_{}_map.json", it.manager), it.highest_address);
        json!({ "name": it.name, "map": map, "highest_address": format!("{highest:#x}"), "windows": it.windows })
    };
    files.add("tb/dma.json", format!("{:#}\n", Json::from_iter(engines.iter().map(for_test))));
    files.add("tb/test_dma.py", banner(design, "#") + TEST);
    files.add(MAKEFILE, format!("{}\nCOCOTB_TESTS += test_dma\n", files.text(MAKEFILE).unwrap_or_default()));
}

//! Four managers that compete for two memories, and the Verilog bench that measures what each gets.
#![allow(dead_code, reason = "each user needs a part")]

use std::path::Path;

use super::axi_systems::{Figures, compile, figures};

const BENCH: &str = include_str!("../../testbenches/axi_speed/axi_service_tb.v");

pub const CROSSBAR: &str = "kind = 'crossbar'\nsize = 6";
pub const MESH: &str = "size = [3, 3]";
pub const BY_AXQOS: &str = "priority = 'axqos'";
/// The options for reading, and for writing.
pub const WAYS: [&str; 2] = ["", "+writes"];
/// Manager 0 asks for 0.25 beats a cycle in bursts of 4.
pub const VIDEO: &str = "+len0=4 +period0=16";
pub const FLOODS: &str = "+len1=64 +len2=64 +len3=64";
/// Manager 0 streams from ram0, and the others from ram1.
pub const BYSTANDER: &str = "+len0=16 +len1=64 +ram1=1 +len2=16 +ram2=1 +len3=4 +ram3=1 +stuck";

/// The config's text below `[topology]`, with further keys for manager 0, the other managers, and the memories.
/// On the mesh, the managers are as far from the memories as can be, and share their links with one another.
pub fn shape(topology: &str, [first, others, memories]: [&str; 3]) -> String {
    let place = |routers: &str| if topology.starts_with(MESH) { format!("routers = {routers}") } else { String::new() };
    let manager = |(number, router): (usize, usize)| {
        let (keys, place) = (if number == 0 { first } else { others }, place(&format!("[{router}]")));
        format!("[[endpoint]]\nname = 'cpu{number}'\nrole = 'manager'\n{keys}\n{place}\n")
    };
    let managers: String = [0, 1, 2, 3].into_iter().enumerate().map(manager).collect();
    format!(
        "{topology}\n[clocks]\nclk = '1GHz'\n{managers}[[endpoint]]\nname = 'ram'\ncount = 2\nrole = 'subordinate'\n\
         id_width = 6\nbase = 0\nsize = '256MiB'\n{}\n{memories}",
        place("[8, 5]")
    )
}

/// Compiles the bench for the fabric in `folder`, and gives what runs it with some of its options.
pub fn bench(folder: &Path) -> impl Fn(&[&str]) -> Figures + use<> {
    compile(folder, BENCH, "-s axi_service_tb");
    let folder = folder.to_owned();
    move |options| figures(&folder, &options.join(" "))
}

//! The integration files, each given to the tool that it is for.

use rust_hdl::prelude::*;

use crate::axi_support::{cocotb, example, python_tool};
use crate::support::*;

/// The wrapper of `PAIR`, as nocgen writes it. Compiling this test compiles it.
#[rustfmt::skip]
mod wrapper {
    include!("data/rust_hdl_wrapper.txt");
}

const PAIR: &str = "size = [2, 1]; [link]; data_width = 8; [output]; rust_hdl = true";

/// Compiles a file with the design's RTL.
fn elaborate(project: &Project, top: &str, verilog: &str) -> Run {
    project.write("out/user.v", verilog);
    project.tool(
        "out",
        "iverilog",
        ["-g2005", "-Wall", "-Wno-sensitivity-entire-array", "-tnull", "-s", top, "-f", "noc.f", "user.v"],
    )
}

#[test]
fn the_rust_hdl_wrapper_compiles_and_instantiates_the_fabric() {
    let project = Project::new(PAIR);
    project.nocgen("--out out").ok();
    let without_banner = |text: &str| text.split_once('\n').unwrap().1.to_owned();
    assert_eq!(without_banner(&project.read("out/integration/noc.rs")), include_str!("data/rust_hdl_wrapper.txt"));

    let mut block = wrapper::NocFabric::default();
    block.connect_all();
    let verilog = generate_verilog(&block);
    assert!(verilog.contains("noc u_fabric"));
    assert_eq!(elaborate(&project, "top", &verilog).ok().stderr, "");

    project.nocgen("--out plain --set output.rust_hdl=false").ok();
    assert!(!project.path("plain/integration/noc.rs").exists());
}

#[test]
fn the_instantiation_templates_connect_every_port_at_its_width() {
    for (project, top) in [(example("mixed"), "noc"), (Project::new(PAIR), "noc"), (Project::new(PAIR), "noc_axis")] {
        project.nocgen("--out out").ok();
        let user =
            format!("`default_nettype none\nmodule user;\n`include \"integration/{top}_instance.vh\"\nendmodule\n");
        assert_eq!(elaborate(&project, "user", &user).ok().stderr, "");
    }
}

#[test]
fn the_three_forms_of_the_address_map_agree_with_the_config() {
    let project = example("mixed");
    project.nocgen("--out out").ok();
    let checks = "NOC_DDR_BASE == 0 && NOC_DDR_SIZE == 12288 && NOC_DDR_BASE_1 == 0x80000000 \
                  && NOC_DDR_LAST_1 == 0xbfffffff && NOC_UART_BASE == 0x10000000";
    project.write("out/user.c", format!("#include \"integration/noc_map.h\"\n_Static_assert({checks}, \"\");\n"));
    project.tool("out", "g++", "-x c -std=c11 -Wall -Werror -pedantic -fsyntax-only user.c".split(' ')).ok();

    let map: serde_json::Value = serde_json::from_str(&project.read("out/integration/noc_map.json")).unwrap();
    assert_eq!((&map["regions"][1]["base"], &map["regions"][1]["name"]), (&"0x10000000".into(), &"uart".into()));
    assert!(project.read("out/integration/noc_map.md").contains("| `0x80000000` | `0xbfffffff` | 1 GiB | `ddr` |"));
}

#[test]
fn each_axi_port_has_its_vivado_attribute_and_each_clock_its_buses() {
    let project = example("mixed");
    project.nocgen("--out out").ok();
    let top = project.read("out/rtl/noc.v");
    let ports = top.lines().filter(|line| line.starts_with("    input ") || line.starts_with("    output "));
    assert_eq!(ports.count(), top.matches("X_INTERFACE_INFO").count());
    for text in
        ["aximm:1.0 m_axi_uart AWADDR", "PROTOCOL AXI4LITE", "ASSOCIATED_BUSIF m_axi_ddr, ASSOCIATED_RESET rst_ddr_n"]
    {
        assert!(top.contains(text), "{text}");
    }
}

fn fusesoc_runs(shape: &str) {
    let project = Project::new(shape);
    project.nocgen("--out out").ok();
    let fusesoc = |arguments: &str| {
        let mut command = std::process::Command::new(python_tool("fusesoc"));
        command.args(["--cores-root", "out", "run"]).args(arguments.split(' ')).current_dir(project.path(""));
        Run::of(command.env("XDG_CACHE_HOME", project.path("cache")))
    };
    fusesoc("--target lint noc").ok();
    fusesoc("--target sim noc --packets 2").exits(0, "PASS packets=");
}

cases!(fusesoc_runs {
    a_stream_fabric: super::PAIR;
    a_memory_mapped_fabric: &crate::axi_support::neighbours();
});

#[test]
fn cocotbext_axi_drives_the_stream_wrapper_and_sees_a_wrong_bit() {
    let project = Project::new("size = [2, 2]; [link]; data_width = 32; [stream]; keep = true; user_width = 3");
    project.nocgen("--out out").ok();
    cocotb(&project, "PACKETS=8").exits(0, "TESTS=1 PASS=1");
    project.edit("out/rtl/noc_injector.v", "beat_q <= beat_i", "beat_q <= beat_i | 1'b1");
    cocotb(&project, "PACKETS=8").exits(2, "a wrong frame");
}

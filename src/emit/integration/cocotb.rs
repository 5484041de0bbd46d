//! The cocotb test of a design's named ports. The Python is the same for all, and a JSON file describes the design.

use askama::Template;
use serde_json::{Value as Json, json};

use super::address_map;
use crate::design::{Design, Direction, Signal};
use crate::emit::{FileSet, banner, render};

const SUPPORT: &str = include_str!("../../../testbenches/cocotb/cocotb_support.py");
const AXI_SYSTEM: &str = include_str!("../../../testbenches/cocotb/axi_system.py");
const AXI_TEST: &str = include_str!("../../../testbenches/cocotb/test_axi.py");
const STREAM_TEST: &str = include_str!("../../../testbenches/cocotb/test_stream.py");
/// In beats of the widest endpoint.
const LONGEST_FRAME: usize = 12;

#[derive(Template)]
#[template(path = "integration/cocotb.mk")]
struct Makefile<'a> {
    banner: String,
    module: &'a str,
}

pub(super) fn add(files: &mut FileSet, design: &Design, top: &str, ports: &[Signal]) {
    let inputs = ports.iter().filter(|port| port.direction == Direction::In).map(|port| &*port.name);
    let mut description = json!({
        "top": top,
        "deadlock_free": design.analysis.proof.holds(),
        "files": format!("{}.f", design.name()),
        "clocks": inputs.clone().filter_map(|name| name.strip_prefix("clk_")).collect::<Vec<_>>(),
        "inputs": inputs.collect::<Vec<_>>(),
    });
    let sources: &[_] = if design.analysis.spec.axi.is_some() {
        description["map"] = json!(address_map::json_path(design));
        &[("test_axi", AXI_TEST), ("axi_system", AXI_SYSTEM), ("cocotb_support", SUPPORT)]
    } else if top != design.name() && design.clocked_dies().is_empty() {
        describe_streams(&mut description, design, ports);
        &[("test_stream", STREAM_TEST), ("cocotb_support", SUPPORT)]
    } else {
        return;
    };
    for (module, text) in sources {
        files.add(format!("tb/{module}.py"), banner(design, "#") + text);
    }
    files.add("tb/cocotb.json", format!("{description:#}\n"));
    files.add("tb/cocotb.mk", render(&Makefile { banner: banner(design, "#"), module: sources[0].0 }));
}

fn describe_streams(description: &mut Json, design: &Design, ports: &[Signal]) {
    let (spec, topology) = (&design.analysis.spec, &design.analysis.topology);
    // A lane's name has its endpoint as a word such as `n3`, and the other words name its network.
    let lane = |port: &Signal| {
        let name = port.name.strip_prefix("s_axis_")?.strip_suffix("_tdata").filter(|name| !name.contains("coll"))?;
        let id: usize = name.split('_').find_map(|word| word.strip_prefix('n')?.parse().ok())?;
        topology.endpoint(id)?;
        let network: Vec<_> = name.split('_').filter(|word| *word != format!("n{id}")).collect();
        let clock = spec.stream_endpoints.iter().find(|own| own.id == id).and_then(|own| own.clock.as_deref());
        Some(json!({ "name": name, "id": id, "network": network.join("_"), "data_width": port.width, "clock": clock }))
    };
    let lanes: Vec<_> = ports.iter().filter_map(lane).collect();
    let widest = spec.stream_endpoints.iter().map(|own| own.data_width).max().unwrap_or(0);
    let flits_a_beat = widest.div_ceil(spec.stream.data_width).max(1);
    let longest =
        spec.stream.max_packet_flits.map_or(LONGEST_FRAME, |flits| (flits / flits_a_beat).clamp(1, LONGEST_FRAME));
    description["keep"] = json!(spec.stream.keep_width > 0);
    description["user_width"] = json!(spec.stream.user_width);
    description["ordered"] = json!(design.analysis.program.ordered);
    description["longest_frame"] = json!(longest);
    description["lanes"] = json!(lanes);
}

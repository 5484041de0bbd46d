//! The cocotb test of the wrapper's named streams.

use serde_json::json;

use crate::design::{Design, Signal};
use crate::emit::{FileSet, cocotb};

const TEST: &str = include_str!("../../../testbenches/cocotb/test_stream.py");
/// In beats of the widest endpoint.
const LONGEST_FRAME: usize = 12;

pub fn add(files: &mut FileSet, design: &Design, ports: &[Signal]) {
    let (spec, topology) = (&design.analysis.spec, &design.analysis.topology);
    // A lane's name has its endpoint as a word such as `n3`, and the other words name its network.
    let lane = |port: &Signal| {
        let name = port.name.strip_prefix("s_axis_")?.strip_suffix("_tdata").filter(|name| !name.contains("coll"))?;
        let id: usize = name.split('_').find_map(|word| word.strip_prefix('n')?.parse().ok())?;
        topology.endpoint(id)?;
        let network: Vec<_> = name.split('_').filter(|word| *word != format!("n{id}")).collect();
        let own = spec.converters.iter().find(|own| own.id == id).and_then(|own| own.clock.clone());
        let clock = own.or(design.clock_of_endpoint(id).0);
        let mut lane =
            json!({ "name": name, "id": id, "network": network.join("_"), "data_width": port.width, "clock": clock });
        if spec.is_bespoke {
            lane["reaches"] = (0..topology.endpoint_ids).filter(|&dest| spec.carries(id, dest)).collect();
        }
        Some(lane)
    };
    let lanes: Vec<_> = ports.iter().filter_map(lane).collect();
    let widest = spec.converters.iter().map(|own| own.data_width).max().unwrap_or(0);
    let flits_a_beat = widest.div_ceil(spec.stream.data_width).max(1);
    let longest =
        spec.stream.max_packet_flits.map_or(LONGEST_FRAME, |flits| (flits / flits_a_beat).clamp(1, LONGEST_FRAME));
    let details = json!({
        "keep": spec.stream.keep_width > 0,
        "user_width": spec.stream.user_width,
        "ordered": design.analysis.program.ordered,
        "longest_frame": longest,
        "lanes": lanes,
    });
    cocotb::add(files, design, &format!("{}_axis", design.name()), ports, &[("test_stream", TEST)], details);
}

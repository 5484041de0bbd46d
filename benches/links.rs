//! Latency, throughput and area of each option of flow control and links, on a 6x6 torus.

mod support;

use support::{Workspace, table};

const LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
const OVERLOAD: &str = "sim --rate 1 --warmup 5000 --cycles 15000";
const ROUTERS: f64 = 36.0;

/// Each is a label, and overrides of a torus with 2 VCs x 4 and 64 data bits.
const OPTIONS: [(&str, &str); 15] = [
    ("the defaults", ""),
    ("2 virtual networks", "stream.virtual_networks=2"),
    ("2 virtual networks, strict priority", "stream.virtual_networks=2 stream.priority=strict"),
    ("a plane of 16 bits", "link.data_width=16"),
    ("cut-through", "router.switching=cut-through stream.max_packet_flits=4 router.buffer_depth=auto"),
    ("store-and-forward", "router.switching=store-and-forward stream.max_packet_flits=4 router.buffer_depth=auto"),
    ("bubble, 1 VC x 8", "routing.deadlock_avoidance=bubble stream.max_packet_flits=4 router.buffer_depth=8"),
    ("on/off", "link.flow_control=on-off"),
    ("shared buffers, 2 VCs x 3", "router.buffers=shared router.buffer_depth=3"),
    ("2 stages", "link.stages=2 router.buffer_depth=auto"),
    ("ack/nack", "link.flow_control=ack-nack"),
    ("39 wires", "link.phit_width=39 router.buffer_depth=auto"),
    ("2x2 dies, 39 wires between them", "chiplets.dies=2x2 chiplets.phit_width=39"),
    ("the same, with own clocks", "chiplets.dies=2x2 chiplets.phit_width=39 chiplets.own_clocks=true"),
    ("2x2 dies, 48 wires with ack/nack", "chiplets.dies=2x2 chiplets.phit_width=48 chiplets.flow_control=ack-nack"),
];

fn main() {
    let workspace = Workspace::new();
    let run = |command: &str, settings: &str| {
        let overrides: String = settings.split_whitespace().map(|setting| format!(" --set {setting}")).collect();
        workspace.nocgen("kind = 'torus'\nsize = [6, 6]", &format!("{command}{overrides}"))
    };
    let area = |settings: &str| {
        run(&format!("synth --totals-only --liberty {LIBERTY}"), settings).figure("/area") / ROUTERS / 1e3
    };

    table("Option | Zero-load latency | By formula | Accepted load | Area");
    for (label, settings) in OPTIONS {
        let light = run("sim --rate 0.005 --cycles 200000", settings);
        let (latency, formula) = (light.figure("/latency/mean"), light.figure("/analytic/zero_load_latency"));
        let accepted = run(OVERLOAD, settings).figure("/accepted");
        println!("| {label} | {latency:.1} | {formula:.1} | {accepted:.3} | {:.0} |", area(settings));
    }

    table("Buffers | Slots a port | Accepted: 4 flits | Accepted: 1 and 16 flits | Area");
    for (buffers, depth) in [("private", 4), ("private", 3), ("shared", 3), ("private", 2), ("shared", 2)] {
        let settings =
            format!("routing.ordered=false router.vcs=4 router.buffers={buffers} router.buffer_depth={depth}");
        let accepted = |flits| run(&format!("{OVERLOAD} --packet-flits {flits}"), &settings).figure("/accepted");
        println!(
            "| {buffers} | {} | {:.3} | {:.3} | {:.0} |",
            4 * depth,
            accepted("4"),
            accepted("1:0.7,16:0.3"),
            area(&settings)
        );
    }
}

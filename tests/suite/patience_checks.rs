//! Scripts on two planes, and the check of `dual_plane.patience_cycles` that the long tests share.

use crate::scripted;
use crate::support::Project;

pub const PLANES: &str = "[link]; data_width = 8; [dual_plane]; enabled = true";
/// Both ways between two routers.
pub const CUT: [&str; 2] = [
    "force u_fabric.u_plane0.r0_east_valid = 0; force u_fabric.u_plane0.r1_west_valid = 0;",
    "force u_fabric.u_plane1.r0_east_valid = 0; force u_fabric.u_plane1.r1_west_valid = 0;",
];

#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub cycle: u64,
    /// Packets that have arrived whole, and those declared lost.
    pub packets: [u64; 2],
    pub failed: u64,
    pub drained: u64,
}

pub fn run(project: &Project, endpoints: usize, script: &str) -> Vec<Report> {
    let report = |line: &str| {
        let json: serde_json::Value = serde_json::from_str(line).unwrap();
        let field = |name: &str| json[name].as_u64().unwrap();
        let packets = [field("arrived"), field("lost")];
        Report { cycle: field("cycle"), packets, failed: field("failed"), drained: field("drained") }
    };
    let sizes = [("ENDPOINTS", endpoints), ("ID_WIDTH", endpoints.next_power_of_two().ilog2() as usize)];
    let flags = scripted::parameters("planes_tb", &sizes);
    scripted::run(project, "dual_plane/planes_tb", &flags, script).lines().map(report).collect()
}

/// The interval, the timeout and the silence, as the top module's comment gives them.
fn times(project: &Project) -> [u64; 3] {
    let text = project.read("out/rtl/noc.v");
    let figure = |name| text.split_whitespace().find_map(|word| word.strip_prefix(name)).unwrap().parse().unwrap();
    ["interval=", "timeout=", "silence="].map(figure)
}

/// Sink 3 stalls while acknowledgements crowd the link both ways. Then the link of plane 0 is cut.
pub fn holds(link: &str, pipeline: &str, patience: u64) {
    let project = Project::new(&format!("size = [2, 1]; concentration = 2; {PLANES}; patience_cycles = {patience}"));
    scripted::generate(&project, link, pipeline);
    let [interval, timeout, silence] = times(&project);
    let promised = interval + timeout + silence;
    let script = format!(
        "m_ready[3] <= 0; repeat (2) send(1, 3, 1); repeat (20) begin send(0, 2, 1); send(2, 0, 1); end \
         send(3, 1, 20); pause({promised} + 20); m_ready <= -1; settle(43); report; \
         enable <= 1; pause(4); {} report; send(0, 2, 1); pause(8); enable <= 3; settle(44); report; \
         settle(44); send(0, 2, 1); settle(45); report;",
        CUT[0]
    );
    let [loaded, cut, found, resumed] = run(&project, 4, &script)[..] else { panic!("a report is missing") };
    let case = format!("{link} {pipeline}: {loaded:?} {cut:?} {found:?} {resumed:?}");
    assert_eq!((loaded.packets, loaded.failed, found.failed), ([43, 0], 0, 1), "{case}");
    // Beside the promised time, a cycle to pass each other flow, and the registers on the way.
    assert!(
        timeout >= patience && (promised..=promised + 4 + 8).contains(&(found.cycle - cut.cycle)),
        "{promised} {case}"
    );
    assert_eq!((resumed.packets, resumed.failed), ([44, 1], 1), "{case}");
}

//! The promises of `dual_plane.patience_cycles`: load fails no plane, and a dead link is found in time.

use crate::patience_checks::{CUT, PLANES, holds, run};
use crate::scripted::{self, LINKS, PIPELINES};
use crate::support::Project;

#[test]
fn load_fails_no_plane_and_a_cut_is_found_in_time() {
    for (index, link) in LINKS.into_iter().enumerate() {
        holds(link, PIPELINES[index % 3], 32 + 9 * index as u64);
    }
}

#[test]
fn packets_in_a_narrow_link_s_deep_queue_fail_no_plane() {
    let project = Project::new(&format!("size = [2, 1]; {PLANES}; patience_cycles = 32"));
    scripted::generate(&project, "router.vcs=1 link.phit_width=2 router.buffer_depth=32", "two-cycle");
    let reports = run(&project, 2, "repeat (8) begin send(0, 1, 16); send(1, 0, 16); end settle(16); report;");
    assert_eq!((reports[0].packets, reports[0].failed), ([16, 0], 0));
}

#[test]
fn a_probe_that_acknowledgements_hold_up_on_a_bus_fails_no_plane() {
    let project = Project::new(&format!("kind = 'bus'; size = 4; {PLANES}; patience_cycles = 48"));
    scripted::generate(&project, "router.vcs=1 router.buffer_depth=1", "single-cycle");
    let script = "m_ready[1] <= 0; repeat (2) send(3, 1, 1); repeat (60) begin send(0, 2, 1); send(2, 0, 1); end \
                  pause(300); m_ready <= -1; settle(122); report;";
    let report = run(&project, 4, script)[0];
    assert_eq!((report.packets, report.failed), ([122, 0], 0));
    // The probe is indeed late.
    project.edit("out/rtl/noc_plane_control.v", " && silence_q == IS_SILENT[SILENCE_WIDTH-1:0]", "");
    assert_ne!(run(&project, 4, script)[0].failed, 0);
}

/// Probes and replies go before packets, and these alone could fill the link.
#[test]
fn probes_leave_room_for_packets_on_a_slow_link() {
    let project = Project::new(&format!("size = [2, 1]; concentration = 3; {PLANES}; patience_cycles = 32"));
    scripted::generate(&project, "router.vcs=1 link.phit_width=1", "two-cycle");
    let sends: String = (0..6).map(|id| format!("send({id}, {}, 4);", (id + 3) % 6)).collect();
    let report = run(&project, 6, &format!("enable <= 1; pause(2); {sends} settle(6); report;"))[0];
    assert_eq!((report.packets, report.failed), ([6, 0], 0));
}

/// Each plane loses a packet. They fail one after the other, or in one cycle.
#[test]
fn the_last_plane_in_service_is_kept_until_it_is_disabled() {
    let project = Project::new(&format!("size = [2, 1]; concentration = 2; {PLANES}; patience_cycles = 32"));
    scripted::generate(&project, "router.vcs=1", "two-cycle");
    let first_failures = [0, 4].map(|delay| {
        let script = format!(
            "{} {} send(0, 2, 1); pause({delay}); send(1, 2, 1); settle(2); report; pause(200); \
             send(0, 0, 2); pause(50); report; enable <= 0; pause(100); report;",
            CUT[0], CUT[1]
        );
        let [first, kept, disabled] = run(&project, 4, &script)[..] else { panic!("a report is missing") };
        assert_eq!((kept.packets, kept.failed, kept.drained.count_ones()), ([1, 1], 3, 1), "{delay}");
        assert_eq!((disabled.packets, disabled.failed, disabled.drained), ([1, 2], 0, 3), "{delay}");
        first.failed
    });
    assert_eq!(first_failures, [3, 1]);
}

//! A bus with segments, and a bypass through dies.

use crate::floods::{Floods, NARROW, generated, is_refused, works};
use crate::support::{Project, cases};

const ELASTIC: &str = "[router]; kind = 'elastic'";

cases!(works {
    segments: &format!("kind = 'bus'; size = [3, 2]; {ELASTIC}");
});

fn rates(shape: &str, endpoints: usize, pairs: &[(usize, usize)]) -> Vec<f64> {
    let served = Floods { endpoints, pairs, packet: 4, ..Floods::default() }
        .on(&generated(&format!("{shape}; {ELASTIC}; {NARROW}")));
    served.iter().map(|it| (it.rate * 10.0).round() / 10.0).collect()
}

#[test]
fn segments_work_at_the_same_time_and_share_the_backbone() {
    let (local, remote) = ([(0, 1), (2, 3), (4, 5)], [(0, 2), (3, 5)]);
    assert_eq!(rates("kind = 'bus'; size = 6", 6, &local), [0.3; 3]);
    assert_eq!(rates("kind = 'bus'; size = [3, 2]", 6, &local), [1.0; 3]);
    assert_eq!(rates("kind = 'bus'; size = [3, 2]", 6, &remote), [0.5; 2]);
}

#[test]
fn traffic_that_passes_through_a_die_leaves_its_routers_alone() {
    let dies = |size: &str, dies: &str, bypass| format!("size = {size}; [chiplets]; dies = {dies}; bypass = {bypass}");
    let straight = |bypass| rates(&dies("6", "3", bypass), 6, &[(1, 4), (2, 3)]).iter().sum::<f64>();
    // From die 0 to die 3, a packet turns in die 1.
    let turning = |bypass| rates(&dies("[4, 2]", "[2, 2]", bypass), 8, &[(1, 7), (2, 3)]).iter().sum::<f64>();
    assert_eq!([straight(false), straight(true), turning(false), turning(true)].map(f64::round), [1.0, 2.0, 1.0, 2.0]);
}

#[test]
fn a_bypass_is_proved_on_every_grid_and_is_warned_of_where_nothing_passes() {
    for shape in [
        "size = [6, 6]; [chiplets]; dies = [3, 3]",
        "size = [4, 9]; concentration = 2; [chiplets]; dies = [1, 3]",
        "size = [3, 3]; [routing]; implementation = 'table'; [chiplets]; dies = [3, 3]",
        "kind = 'torus'; size = [6, 8]; [chiplets]; dies = [2, 4]",
        "kind = 'torus'; size = [6, 6]; one_way = true; [chiplets]; dies = [3, 2]",
        "kind = 'ring'; size = 12; [chiplets]; dies = 4",
    ] {
        let run =
            Project::new(&format!("{shape}; bypass = true")).nocgen("check --out drawings").exits(0, "with a bypass");
        assert!(!run.stderr.contains("bypass"), "{run:?}");
    }
    Project::new("size = [4, 2]; [chiplets]; dies = [2, 1]; bypass = true")
        .nocgen("check")
        .exits(0, "`chiplets.bypass` has no effect");
}

cases!(is_refused {
    three_sizes: "kind = 'bus'; size = [2, 2, 2]", "a bus has one size, or two";
    a_bypass_without_dies: "size = 6; [chiplets]; bypass = true", "need `chiplets.dies`";
    a_bypass_with_other_routing: "size = [6, 2]; [routing]; algorithm = 'yx'; [chiplets]; dies = 3; bypass = true", "goes along the row";
});

//! `sim --packets`, and traces whose packets wait for one another.

use serde_json::Value as Json;

use crate::axi_support::neighbours;
use crate::support::{Project, assert_near, number};

#[derive(Debug, serde::Deserialize)]
pub struct Row {
    pub source: u32,
    pub destination: u32,
    pub flits: u32,
    pub created: u64,
    pub entered: Option<u64>,
    pub arrived: Option<u64>,
    latency: Option<u64>,
    measured: u8,
    kind: String,
    network: Option<u32>,
    flow: Option<usize>,
    line: Option<u64>,
    pub id: String,
}

fn rows(project: &Project) -> Vec<Row> {
    csv::Reader::from_path(project.path("p.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

/// The report and the rows of a run in which every packet arrives.
pub fn logged(project: &Project, arguments: &str) -> (Json, Vec<Row>) {
    let (report, rows) = (project.json(&format!("sim {arguments} --packets p.csv")), rows(project));
    for row in &rows {
        assert!(Some(row.created) <= row.entered && row.entered < row.arrived, "{row:?}");
        assert_eq!(row.latency, row.arrived.map(|arrived| arrived - row.created));
    }
    assert!(rows.is_sorted_by_key(|row| row.arrived));
    (report, rows)
}

/// Checks a report's count and latency against the rows that it measured.
fn assert_sums_up<'a>(report: &Json, count: &str, rows: impl IntoIterator<Item = &'a Row>) {
    let latencies: Vec<_> = rows.into_iter().filter(|row| row.measured == 1).filter_map(|row| row.latency).collect();
    assert_eq!(number(report, count), latencies.len() as f64);
    assert_near(report, "/latency/mean", latencies.iter().sum::<u64>() as f64 / latencies.len() as f64, 1e-9);
}

#[test]
fn a_packet_is_created_once_all_that_it_waits_for_have_arrived() {
    let project = Project::new("size = [2, 2]");
    project.write(
        "t.csv",
        "id,cycle,source,destination,flits,waits_for\n\
         both,0,0,2,2,near+far\nnear,3,1,0,1,\nfar,3,3,0,9,\n,4,0,1,1,\nlate,5000,2,0,1,both\nlast,0,0,3,1,late\n",
    );
    let (report, rows) = logged(&project, "--trace t.csv");
    let row = |id: &str| rows.iter().find(|row| row.id == id).unwrap();
    assert!(row("near").arrived < row("far").arrived);
    assert_eq!(Some(row("both").created - 1), row("far").arrived);
    assert_eq!(Some(row("last").created - 1), row("late").arrived);
    // A packet that waits holds up no other of its source.
    assert_eq!((row("").entered, row("").line, row("late").created), (Some(4), Some(5), 5000));
    assert_eq!((row("far").source, row("far").destination, row("far").flits, rows.len()), (3, 0, 9, 6));
    assert_sums_up(&report, "/packets", &rows);

    project.edit("t.csv", "near,3,1,0,1,", "near,3,1,0,1,last");
    let earlier = project.read("p.csv");
    project.nocgen("sim --trace t.csv --packets p.csv").exits(2, "t.csv, line 2: these packets each wait for the next");
    project.nocgen("sim --rate 0.1 --networks 1,1 --packets p.csv").exits(2, "2 shares");
    assert_eq!(project.read("p.csv"), earlier);
    project.nocgen("sim --trace t.csv --packets ./t.csv").exits(2, "is an input of this run");
    project.nocgen("sim --rate 0.1 --packets .").exits(2, "is a folder");
    project.nocgen("sim --rate 0.1 --packets w --wave w").exits(2, "also the file of --wave");
}

#[test]
fn the_rows_of_synthetic_traffic_sum_up_to_the_report() {
    let project = Project::new("size = [2, 2]");
    let run = "--rate 0.4 --warmup 100 --cycles 500";
    let (report, rows) = logged(&project, run);
    assert_eq!(report["latency"], project.json(&format!("sim {run}"))["latency"]);
    assert_sums_up(&report, "/packets", &rows);
    assert!(rows.iter().all(|row| (row.measured == 1) == (100..600).contains(&row.created) && row.network == Some(0)));
    assert!(rows.iter().any(|row| row.entered > Some(row.created)));

    let (report, rows) = logged(&project, "--rate 0.02 --warmup 0 --cycles 1000 --replies 2");
    assert_sums_up(&report, "/packets", &rows);
    for reply in rows.iter().filter(|row| row.kind == "reply") {
        let asks = |row: &&Row| (&*row.kind, row.source, row.created) == ("request", reply.destination, reply.created);
        assert!(rows.iter().find(asks).unwrap().arrived < reply.entered && reply.flits == 2);
    }
}

fn assert_flows_sum_up(project: &Project) {
    let (report, rows) = logged(project, "--flows --cycles 2000");
    for (index, flow) in report["flows"].as_array().unwrap().iter().enumerate() {
        assert_sums_up(flow, "/bursts", rows.iter().filter(|row| row.flow == Some(index)));
    }
}

#[test]
fn the_rows_of_flows_sum_up_to_the_report() {
    let project = Project::new("size = [2, 2]; [clocks]; clk = '500MHz'; [flows]; file = 'flows.csv'");
    project.write("flows.csv", "from,to,MB/s\n0,3,900\n0,1,700\n");
    assert_flows_sum_up(&project);
}

#[test]
fn the_rows_of_axi_bursts_sum_up_to_the_report() {
    let project = Project::new(&format!(
        "{}; [clocks]; clk = '500MHz'; \
         [[flow]]; from = 'cpu'; to = 'ram'; bandwidth = '300MB/s'; direction = 'read'; burst_bytes = 32",
        neighbours()
    ));
    let (report, rows) = logged(&project, "--rate 0.3 --warmup 100 --cycles 500");
    assert_sums_up(&report, "/packets", &rows);
    assert!(["read", "write"].iter().all(|kind| rows.iter().any(|row| row.kind == *kind)));
    let manager = number(&report, "/sources/0/id") as u32;
    assert!(rows.iter().all(|row| (row.source, row.destination, row.flits) == (manager, 1 - manager, 4)));
    assert_flows_sum_up(&project);
}

#[test]
fn a_hang_lists_the_packets_that_are_left() {
    let project = Project::new("kind = 'ring'; size = 6; [router]; vcs = 1");
    project.nocgen("sim --allow-deadlock --traffic tornado --rate 0.9 --packets p.csv").exits(1, "waits for");
    let stuck: Vec<_> = rows(&project).into_iter().filter(|row| row.arrived.is_none()).collect();
    assert!((0..6).all(|source| stuck.iter().any(|row| row.source == source && row.entered.is_some())), "{stuck:?}");
}

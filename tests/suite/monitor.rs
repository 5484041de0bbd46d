//! The counters and the watchdog, read through the AXI4-Lite port at the C header's addresses.

use std::collections::BTreeMap;

use crate::support::{Project, number, repository};

const MONITOR: &str = "[link]; data_width = 8; [monitor]; counters = true; watchdog_cycles = 40";
const FREEZE: &str = "write(0, 1);";
const CLEAR: &str = "write(0, 2);";
const WATCHDOG: &str = "read(4);";
const FIRED: u64 = 1 << 31;
const OKAY: u64 = 0;
const SLVERR: u64 = 2;

/// The answer to one access, and the alarm output at that time.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Answer {
    response: u64,
    word: u64,
    alarm: bool,
}

struct Chip {
    project: Project,
    endpoints: usize,
    /// What the C header says, by kind of entry, router and port name.
    header: BTreeMap<(String, u64, String), u64>,
}

impl Chip {
    fn new(shape: &str, endpoints: usize) -> Self {
        let project = Project::new(&format!("{shape}; {MONITOR}"));
        project.nocgen("--out out").ok();
        project.make("lint").ok();
        let program = repository().join("testbenches/monitor/list_registers.c");
        let flags =
            ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "-I.", "-o", "list", program.to_str().unwrap()];
        project.tool("out", "gcc", flags).ok();
        let listing = project.tool("out", project.path("out/list").to_str().unwrap(), [""; 0]).ok().stdout;
        let entry = |line: &str| {
            let words: Vec<_> = line.split(' ').collect();
            ((words[0].to_owned(), words[1].parse().unwrap(), words[2].to_owned()), words[3].parse().unwrap())
        };
        Self { header: listing.lines().map(entry).collect(), project, endpoints }
    }

    fn look_up(&self, kind: &str, router: u64, port: &str) -> u64 {
        self.header[&(kind.to_owned(), router, port.to_owned())]
    }

    fn read(&self, kind: &str, router: u64, port: &str) -> String {
        format!("read({});", self.look_up(kind, router, port))
    }

    /// The watchdog's register, once it has fired at this input.
    fn culprit(&self, router: u64, port: &str) -> Answer {
        Answer { response: OKAY, word: FIRED | router << 8 | self.look_up("input", router, port), alarm: true }
    }

    fn run(&self, script: &str) -> Vec<Answer> {
        self.project.write("out/script.vh", script);
        let id_width = self.endpoints.next_power_of_two().ilog2();
        let mut arguments =
            vec!["-s", "monitor_tb", "-o", "tb.vvp", "-f", "noc.f"].into_iter().map(String::from).collect::<Vec<_>>();
        let parameters =
            [("ENDPOINTS", self.endpoints as u32), ("ID_WIDTH", id_width), ("ADDRESS_WIDTH", id_width + 11)];
        arguments.extend(parameters.map(|(name, value)| format!("-Pmonitor_tb.{name}={value}")));
        arguments.push(repository().join("testbenches/monitor/monitor_tb.v").display().to_string());
        self.project.tool("out", "iverilog", arguments).ok();
        let answer = |line: &str| {
            let numbers: Vec<u64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
            Answer { response: numbers[0], word: numbers[1], alarm: numbers[2] == 1 }
        };
        self.project.tool("out", "vvp", ["-N", "tb.vvp"]).ok().stdout.lines().map(answer).collect()
    }
}

#[test]
fn the_counters_equal_the_simulators_for_the_same_trace() {
    let chip = Chip::new("size = [2, 2]; [router]; vcs = 1", 4);
    let packets: Vec<_> = (0..60).map(|k| (k % 4, (k * k / 3 + k / 7) % 4, 1 + k * 5 % 9)).collect();
    let rows: String = packets.iter().map(|(source, dest, flits)| format!("0,{source},{dest},{flits}\n")).collect();
    chip.project.write("trace.csv", format!("cycle,source,destination,flits\n{rows}"));
    let simulated = chip.project.json("sim --trace trace.csv");
    let links = simulated["links"].as_array().unwrap();
    let flits_over = |link| (number(link, "/utilisation") * number(&simulated, "/simulated_cycles")).round() as u64;
    let flits_to = |id| packets.iter().filter(|packet| packet.1 == id).map(|packet| packet.2).sum();
    let expected: Vec<u64> = links.iter().map(flits_over).chain((0..4).map(flits_to)).collect();
    assert!(links.len() == 8 && expected.iter().all(|&flits| flits > 0), "{expected:?}");

    let mut script: String =
        packets.iter().map(|(source, dest, flits)| format!("send({source}, {dest}, {flits});")).collect();
    script += "pause(400);";
    script.extend(
        links.iter().map(|link| chip.read("flits", number(link, "/from") as u64, link["port"].as_str().unwrap())),
    );
    script.extend((0..4).map(|router| chip.read("flits", router, "local0")));
    let counted = || chip.run(&script).iter().map(|answer| answer.word).collect::<Vec<_>>();
    assert_eq!(counted(), expected);
    chip.project.edit("out/rtl/noc_monitor.v", "{flit_i, stall_i}", "{flit_i & ~flit_q, stall_i}");
    assert_ne!(counted(), expected);
}

/// Router 1 is removed, so that the ring has a gap.
#[test]
fn the_watchdog_names_the_first_router_and_port_to_stall() {
    let chip = Chip::new("size = [3, 2]; [faults]; routers = [1]", 6);
    // The packets to 3 and to 5 each take one hop, and then wait for a sink.
    let race = |first: &str, second: &str| {
        chip.run(&format!("m_ready <= 0; {WATCHDOG} {first} pause(1); {second} pause(100); {WATCHDOG}"))
    };
    let (north, east) = ("send(0, 3, 50);", "send(4, 5, 50);");
    let quiet = Answer { response: OKAY, word: 0, alarm: false };
    assert_eq!(race(north, east), [quiet, chip.culprit(3, "south")]);
    assert_eq!(race(east, north), [quiet, chip.culprit(5, "west")]);

    let wait = chip.read("wait", 3, "south");
    let script = format!(
        "m_ready <= 0; {north} pause(40); m_ready <= -1; pause(100); {WATCHDOG} \
         m_ready <= 0; {north} pause(100); {wait} m_ready <= -1; pause(100); {wait} {WATCHDOG} {CLEAR} {WATCHDOG}"
    );
    let waited = |word| Answer { response: OKAY, word, alarm: true };
    assert_eq!(chip.run(&script), [quiet, waited(40), waited(0), chip.culprit(3, "south"), quiet, quiet]);
}

#[test]
fn counters_freeze_and_clear_together_and_stray_accesses_are_refused() {
    let chip = Chip::new("size = [2, 1]", 2);
    let (stalls, idle, flits) =
        (chip.read("stalls", 1, "west"), chip.read("stalls", 1, "local0"), chip.read("flits", 0, "east"));
    let script = format!(
        "m_ready <= 0; send(0, 1, 50); pause(50); {CLEAR} pause(77); {FREEZE} read(8); {stalls} {idle} \
         m_ready <= -1; pause(100); {flits} read(0); read(12);"
    );
    let words: Vec<_> = chip.run(&script).iter().map(|answer| answer.word).collect();
    // The input was stalled in every cycle that was counted, and the flits left only after the freeze.
    assert!(words[2] > 77, "{words:?}");
    assert_eq!(words[3..], [words[2], 0, 0, 1, 2]);

    let strays = chip.run("read('h10); read('h40c); read('h420); read('hc00); write('h400, 3); read(0);");
    let answers: Vec<_> = strays.iter().map(|answer| (answer.response, answer.word)).collect();
    assert_eq!(answers, [[(SLVERR, 0); 5].as_slice(), &[(OKAY, 0)]].concat());
}

#[test]
fn each_part_works_alone_and_neither_is_there_unasked() {
    for (keys, has_port, has_alarm) in
        [("counters = true", true, false), ("watchdog_cycles = 8", true, true), ("", false, false)]
    {
        let project = Project::new(&format!("kind = 'crossbar'; size = 2; [link]; data_width = 8; [monitor]; {keys}"));
        project.assert_works(1);
        let wrapper = project.read("out/rtl/noc_axis.v");
        assert_eq!(
            (wrapper.contains("s_axil_arvalid"), wrapper.contains("stall_alarm")),
            (has_port, has_alarm),
            "{keys}"
        );
        assert_eq!(project.path("out/noc_monitor.h").exists(), has_port);
    }
}

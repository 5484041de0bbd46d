//! The counters and the watchdog, read through the AXI4-Lite port at the C header's addresses.

use std::collections::BTreeMap;

use crate::scripted::{self, LINKS, PIPELINES};
use crate::support::{Project, cases, number, repository};

const MONITOR: &str = "[link]; data_width = 32; [monitor]; counters = true; watchdog_cycles = 40";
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
    lanes: usize,
    id_width: u32,
    /// What the C header says, by kind of entry, router and port name.
    header: BTreeMap<(String, u64, String), u64>,
}

impl Chip {
    fn new(shape: &str, endpoints: usize) -> Self {
        let project = Project::new(&format!("{shape}; {MONITOR}"));
        project.nocgen("--out out").ok();
        project.make("lint").ok();
        Self::of(project, endpoints)
    }

    fn of(project: Project, endpoints: usize) -> Self {
        let program = repository().join("testbenches/monitor/list_registers.c");
        let flags =
            ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "-I.", "-o", "list", program.to_str().unwrap()];
        project.tool("out", "gcc", flags).ok();
        let listing = project.tool("out", project.path("out/list").to_str().unwrap(), [""; 0]).ok().stdout;
        let entry = |line: &str| {
            let words: Vec<_> = line.split(' ').collect();
            ((words[0].to_owned(), words[1].parse().unwrap(), words[2].to_owned()), words[3].parse().unwrap())
        };
        let id_width = endpoints.next_power_of_two().ilog2();
        Self { header: listing.lines().map(entry).collect(), project, lanes: endpoints, id_width }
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
        let id_width = self.id_width as usize;
        let sizes = [("ENDPOINTS", self.lanes), ("ID_WIDTH", id_width), ("ADDRESS_WIDTH", id_width + 11)];
        let mut flags = scripted::parameters("monitor_tb", &sizes);
        flags.extend(self.project.read("noc.toml").contains("[collectives]").then(|| "-DCOLLECTIVES".to_owned()));
        self.run_bench("monitor/monitor_tb", &flags, script)
    }

    fn run_bench(&self, bench: &str, flags: &[String], script: &str) -> Vec<Answer> {
        let answer = |line: &str| {
            let numbers: Vec<u64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
            Answer { response: numbers[0], word: numbers[1], alarm: numbers[2] == 1 }
        };
        scripted::run(&self.project, bench, flags, script).lines().map(answer).collect()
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
    chip.project.edit("out/rtl/noc_monitor.v", "flit_q <= flit_i", "flit_q <= flit_i & ~flit_q");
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

fn fires_on_time(link: &str, pipeline: &str) {
    let project = Project::new(&format!("size = [2, 1]; {MONITOR}"));
    scripted::generate(&project, link, pipeline);
    let chip = Chip::of(project, 2);
    let (quiet, fired) = (Answer { response: OKAY, word: 0, alarm: false }, chip.culprit(1, "west"));

    // One flit, which has left the router, waits for its sink.
    let stall = |cycles: u64| {
        format!(
            "m_ready <= 0; send(0, 1, 1); @(posedge clk) while (!m_valid[1]) @(posedge clk); \
             pause({cycles} - 1); m_ready <= -1; pause(10); {WATCHDOG}"
        )
    };
    assert_eq!(chip.run(&(stall(39) + &stall(40))), [quiet, fired], "{link} {pipeline}");

    // Every sink is ready, and a flit waits behind a packet whose sender has paused.
    let held = |cycles| {
        format!(
            "{CLEAR} send(1, 1, 2); pause(1); paused[1] <= 1; pause(10); send(0, 1, 1); \
             fork time_packets(1, 2); begin pause({cycles}); paused <= 0; end join pause(10); {WATCHDOG}"
        )
    };
    let free = chip.run("send(0, 1, 1); time_packets(1, 1);")[0].word;
    let answers = chip.run(&(free + 26..free + 40).map(held).collect::<String>());
    // A head spends a cycle of the classic pipeline on getting its VC, however free its way.
    let waits: Vec<_> =
        answers.chunks(3).map(|it| (it[1].word - free + u64::from(pipeline == "classic"), it[2])).collect();
    assert!([39, 40].iter().all(|&edge| waits.iter().any(|wait| wait.0 == edge)), "{link} {pipeline}: {waits:?}");
    for (cycles, answer) in waits {
        assert_eq!(answer, if cycles < 40 { quiet } else { fired }, "{link} {pipeline}: {cycles} cycles");
    }
}

#[test]
fn the_watchdog_fires_at_its_limit_and_not_before_on_every_link_and_pipeline() {
    LINKS.into_iter().for_each(|link| PIPELINES.into_iter().for_each(|pipeline| fires_on_time(link, pipeline)));
}

#[test]
fn the_watchdog_of_an_elastic_router_fires_at_its_limit_and_not_before() {
    for link in ["", " link.stages=3 router.buffer_depth=2"] {
        PIPELINES[..2].iter().for_each(|pipeline| fires_on_time(&format!("router.kind=elastic{link}"), pipeline));
    }
}

/// A flit on offer counts once, when it is taken, whether its link has ready or credits.
#[test]
fn an_elastic_router_counts_flits_and_stalls() {
    let chip = Chip::new("size = 3; [router]; kind = 'elastic'; [[link.override]]; between = [[1, 2]]; stages = 2", 3);
    let flits = [(0, "east"), (1, "east"), (2, "local0"), (1, "local0"), (1, "west")];
    let flits: String = flits.iter().map(|&(router, port)| chip.read("flits", router, port)).collect();
    let stalls = [(0, "local0"), (2, "west"), (1, "local0")].map(|(router, port)| chip.read("stalls", router, port));
    let script = format!(
        "m_ready <= 0; send(0, 2, 30); pause(50); m_ready <= -1; send(0, 1, 5); pause(60); {flits} \
         m_ready <= 0; send(0, 2, 30); pause(30); {CLEAR} pause(20); {FREEZE} read(8); {}",
        stalls.concat()
    );
    let words: Vec<_> = chip.run(&script).iter().map(|answer| answer.word).collect();
    assert_eq!(words[..5], [35, 30, 30, 5, 0]);
    assert!(words[7] > 20 && words[8..] == [words[7], words[7], 0], "{words:?}");
}

/// The link has one credit, which the first flit takes. No FIFO of router 0 holds the second.
#[test]
fn a_flit_that_waits_in_the_register_of_a_link_shows_at_the_input_that_sent_it() {
    let shape = "size = 3; [router]; kind = 'elastic'; pipeline = 'two-cycle'; \
                 [[link.override]]; between = [[1, 2]]; stages = 1; buffer_depth = 1";
    let chip = Chip::new(shape, 3);
    let waits = [(1, "west"), (1, "local0")].map(|(router, port)| chip.read("wait", router, port)).concat();
    for (sender, expected) in [(0, [40, 0]), (1, [0, 40])] {
        let answers = chip.run(&format!("m_ready <= 0; send({sender}, 2, 3); pause(100); {waits}"));
        assert_eq!([answers[0].word, answers[1].word], expected);
    }
}

/// The design of testbenches/monitor/axi_monitor_tb.v. Requests go from router 0 to 3, or by 1 to 4. Responses come
/// back by 3, and nothing passes 2 or 5.
const AXI: &str = "size = [3, 2]; [[endpoint]]; name = 'cpu'; role = 'manager'; router = 0; id_width = 4; max_burst = 16; \
    [[endpoint]]; name = 'ram'; role = 'subordinate'; router = 4; id_width = 8; base = 0; size = 4096; \
    [[endpoint]]; name = 'io'; role = 'subordinate'; router = 3; id_width = 8; base = 4096; size = 4096";
const DIES: &str = "[chiplets]; dies = [3, 1]; own_clocks = true";

struct AxiChip {
    chip: Chip,
    has_dies: bool,
}

impl AxiChip {
    fn new(keys: &str) -> Self {
        Self { chip: Chip::new(&format!("{AXI}; {keys}"), 6), has_dies: keys.contains(DIES) }
    }

    /// The port that has a router's registers.
    fn port(&self, router: u64) -> String {
        format!("die{}.", if self.has_dies { router % 3 } else { 0 })
    }

    fn read(&self, kind: &str, router: u64, port: &str) -> String {
        self.port(router) + &self.chip.read(kind, router, port)
    }

    fn run(&self, script: &str) -> Vec<Answer> {
        let flags = Vec::from_iter(self.has_dies.then(|| "-DDIES".to_owned()));
        self.chip.run_bench("monitor/axi_monitor_tb", &flags, script)
    }
}

fn axi_has_every_register_of_the_whole_graph(keys: &str) {
    let axi = AxiChip::new(keys);
    let registers: Vec<_> = axi.chip.header.keys().filter(|key| key.0 != "input").collect();
    // Three endpoints, and seven links each way.
    assert_eq!(registers.len(), 3 * (3 + 14));
    let mut script =
        "start_reads(3, 4, RAM); start_writes(2, 5, RAM); pause(200); start_reads(1, 2, IO); pause(50);".to_owned();
    script.extend(registers.iter().map(|(kind, router, port)| axi.read(kind, *router, port)));
    let answers = axi.run(&script);
    assert!(
        answers.len() == registers.len() && answers.iter().all(|it| it.response == OKAY && !it.alarm),
        "{answers:?}"
    );
    let counted = registers.iter().zip(answers).filter(|(key, answer)| key.0 != "stalls" && answer.word > 0);
    let counted: Vec<_> = counted.map(|((_, router, port), answer)| (*router, &port[..], answer.word)).collect();
    let (to_ram, from_ram, to_io, from_io) = (3 + 2 * 5, 3 * 4 + 2, 1, 2);
    let expected = [
        (0, "east", to_ram),
        (0, "local0", from_ram + from_io),
        (0, "north", to_io),
        (1, "north", to_ram),
        (3, "local0", to_io),
        (3, "south", from_ram + from_io),
        (4, "local0", to_ram),
        (4, "west", from_ram),
    ];
    assert_eq!(counted, expected);

    // Past the port's own registers, a port's three, a router's ports, and the routers.
    let strays = ["read('h10);", "read('h40c);", "read('h430);", "read('h1c00);", "write('h400, 3);", "read(12);"];
    let answers = axi.run(&strays.map(|access| format!("die0.{access}")).concat());
    let answers: Vec<_> = answers.iter().map(|answer| (answer.response, answer.word)).collect();
    assert_eq!(answers, [[(SLVERR, 0); 5].as_slice(), &[(OKAY, 6)]].concat());
}

cases!(axi_has_every_register_of_the_whole_graph {
    on_elastic_routers: "[router]";
    on_vc_routers: "[router]; kind = 'vc'";
    on_dies_with_their_own_clocks: DIES;
});

/// Read requests for `ram` pass the link that is cut, and nothing else does.
#[test]
fn a_link_that_stays_dead_is_reported_and_its_retries_are_counted() {
    let axi = AxiChip::new("[[link.override]]; between = [[1, 4]]; flow_control = 'ack-nack'");
    let (wires, ports) = ("u_fabric.u_network_ar.u_r1_north.wire_phit", [(1, "north"), (0, "east")]);
    let look = format!(
        "$display(\"0 %0d 0\", u_fabric.link_dead); {}",
        ports.map(|it| axi.read("retries", it.0, it.1)).concat()
    );
    let script = format!(
        "start_reads(3, 4, RAM); pause(100); {look} force {wires} = 0; start_reads(1, 4, RAM); pause(100); {look} \
         pause(400); {look} release {wires}; pause(100); {look} die0.{CLEAR} {look}"
    );
    let words: Vec<_> = axi.run(&script).iter().map(|answer| answer.word).collect();
    let (some, many, all) = (words[4], words[7], words[10]);
    assert_eq!(words, [0, 0, 0, 0, some, 0, 1, many, 0, 0, all, 0, 0, 0, 0, 0]);
    assert!(
        (5..20).contains(&(some >> 4)) && many >> 4 > 31 && [some, many, all].map(|it| it & 15) == [0, 1, 0],
        "{words:?}"
    );
}

#[test]
fn a_stuck_subordinate_is_named_whichever_network_waits_first() {
    let axi = AxiChip::new("[router]");
    let stop_ram_reads = "ram.takes_reads = 0; start_reads(12, 1, RAM);";
    let stop_io_writes = "io.takes_writes = 0; start_writes(1, 16, IO);";
    let race = |first: &str, second: &str| axi.run(&format!("{first} pause(25); {second} pause(100); die0.{WATCHDOG}"));
    assert_eq!(race(stop_ram_reads, stop_io_writes), [axi.chip.culprit(4, "south")]);
    assert_eq!(race(stop_io_writes, stop_ram_reads), [axi.chip.culprit(3, "south")]);

    // With two networks stuck at one input, the stalls add up and the waits do not.
    let (wait, stalls) = (axi.read("wait", 4, "south"), axi.read("stalls", 4, "south"));
    let script = format!(
        "{stop_ram_reads} ram.takes_writes = 0; start_writes(1, 16, RAM); pause(60); die0.{CLEAR} pause(60); \
         die0.{FREEZE} die0.read(8); {stalls} {wait} {{ram.takes_reads, ram.takes_writes}} <= 3; pause(100); \
         {wait} die0.{CLEAR} die0.{WATCHDOG}"
    );
    let answers = axi.run(&script);
    let words: Vec<_> = answers.iter().map(|answer| answer.word).collect();
    assert!(words[2] > 60 && words[3..] == [2 * words[2], 40, 0, 0, 0], "{words:?}");
    assert!(answers[5].alarm && !answers[7].alarm);
}

#[test]
fn each_die_of_a_memory_mapped_fabric_answers_for_its_own_routers() {
    let axi = AxiChip::new(DIES);
    let (quiet, refused) =
        (Answer { response: OKAY, word: 0, alarm: false }, Answer { response: SLVERR, word: 0, alarm: false });
    let [of_ram, unused] = [(4, "south"), (2, "west")].map(|(router, port)| axi.chip.read("wait", router, port));
    let script = format!(
        "ram.takes_reads = 0; start_reads(6, 1, RAM); pause(150); \
         die0.{WATCHDOG} die1.{WATCHDOG} die2.{WATCHDOG} die0.{of_ram} die1.{of_ram} die0.{unused} die2.{unused}"
    );
    let waited = Answer { response: OKAY, word: 40, alarm: true };
    assert_eq!(axi.run(&script), [quiet, axi.chip.culprit(4, "south"), quiet, refused, waited, refused, quiet]);
}

/// Lanes 2 and 3 are the second network's.
#[test]
fn a_flit_that_waits_shows_while_another_network_keeps_its_input_busy() {
    let shape = "size = [2, 1]; [router]; vcs = 1; [stream]; virtual_networks = 2; priority = 'strict'";
    let chip = Chip { lanes: 4, ..Chip::new(shape, 2) };
    let waited = Answer { response: OKAY, word: 40, alarm: true };
    for (flits, router, port) in [("send(0, 1, 1);", 0, "local0"), ("send(1, 1, 1);", 1, "local0")] {
        let wait = chip.read("wait", router, port);
        let answers = chip.run(&format!("send(2, 1, 200); pause(10); {flits} pause(60); {WATCHDOG} {wait}"));
        assert_eq!(answers, [chip.culprit(router, port), waited]);
    }
    let wait = chip.read("wait", 0, "local0");
    let script = format!("m_ready[1] <= 0; send(0, 1, 50); pause(25); send(2, 1, 200); pause(60); {wait}");
    assert_eq!(chip.run(&script), [waited]);
}

/// Lane 2 is endpoint 0's on the second network, which fills the link.
#[test]
fn a_flit_that_priority_holds_in_a_narrow_link_shows() {
    let shape = "size = [2, 1]; [router]; vcs = 1; buffer_depth = 16; [stream]; virtual_networks = 2; priority = 'strict'; \
                 [[link.override]]; between = [[0, 1]]; phit_width = 12; stages = 45; buffer_depth = 40";
    let chip = Chip { lanes: 4, ..Chip::new(shape, 2) };
    // The link's own delay, though above the limit, is no wait.
    let wait = chip.read("wait", 1, "west");
    let script = format!(
        "send(0, 1, 3); pause(100); {WATCHDOG} send(2, 1, 30); pause(32); send(0, 1, 1); pause(100); {WATCHDOG} {wait} \
         pause(100); {wait}"
    );
    let words: Vec<_> = chip.run(&script).iter().map(|answer| answer.word).collect();
    assert_eq!(words, [0, chip.culprit(1, "west").word, 40, 0]);
}

/// Router 1 is the root. Each case leaves a single flit in the tree.
#[test]
fn a_flit_that_waits_anywhere_in_the_collective_tree_shows() {
    let chip = Chip::new("size = [3, 1]; [router]; vcs = 1; [collectives]; multicast = true; reduction = true", 3);
    let all_start = "operation <= 1; fork offer(0, 0); offer(1, 0); offer(2, 0); join";
    let cases = [
        ("coll_ready[2] <= 0; offer(0, 1);".to_owned(), 2, "west"),
        ("coll_ready[1] <= 0; offer(0, 1);".to_owned(), 1, "local0"),
        ("offer(1, 0); pause(20); offer(2, 1);".to_owned(), 1, "east"),
        ("operation <= 1; offer(2, 1);".to_owned(), 2, "local0"),
        // The terms of the two children are combined, and wait in that merge for the root's own.
        (format!("{all_start} pause(10); fork offer(0, 1); offer(2, 1); join"), 1, "east"),
    ];
    for (script, router, port) in cases {
        let (wait, stalls) = (chip.read("wait", router, port), chip.read("stalls", router, port));
        let answers = chip.run(&format!("{script} pause(30); {WATCHDOG} pause(60); {WATCHDOG} {wait} {stalls}"));
        assert_eq!((answers[0].word, answers[1], answers[2].word), (0, chip.culprit(router, port), 40), "{script}");
        assert!(answers[3].word > 60, "{script}: {answers:?}");
    }
    let script = format!("{all_start} fork offer(0, 1); offer(1, 1); offer(2, 1); join pause(100); {WATCHDOG}");
    assert_eq!(chip.run(&script)[0].word, 0);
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

//! Small designs with features drawn from all that there are. Each is refused with a reason, or is clean
//! and passes its testbench, overload included. `PROPTEST_CASES` draws more, from `FIRST_SEED` on.

use fastrand::Rng;

use crate::support::{Project, Run};

/// A config as its overrides. Each feature is on with some chance, whatever the others are.
struct Draw {
    random: Rng,
    settings: Vec<String>,
    /// An elastic router refuses most keys of VCs and credits, so few draws would get through with them.
    is_elastic: bool,
    /// The same holds for these kinds, of the keys of links too.
    is_lockstep: bool,
}

impl Draw {
    fn one_in(&mut self, count: usize) -> bool {
        self.random.usize(..count) == 0
    }

    /// Takes one of the alternatives between `|`, each a list of settings.
    fn pick(&mut self, alternatives: &str) {
        let chosen = self.random.choice(alternatives.split('|').collect::<Vec<_>>()).unwrap();
        self.settings.extend(chosen.split_whitespace().map(String::from));
    }

    fn value(&mut self, key: &str, values: &str) {
        self.pick(&values.split(' ').map(|value| format!("{key}={value}")).collect::<Vec<_>>().join("|"));
    }

    fn maybe(&mut self, one_in: usize, key: &str, values: &str) {
        if self.one_in(one_in) {
            self.value(key, values);
        }
    }

    fn network(&mut self) {
        self.pick(
            "topology.size=2 | topology.size=2 topology.concentration=2 | topology.size=3 | topology.size=2x2 \
             | topology.size=2x2 routing.algorithm=adaptive | topology.size=2x2 routing.algorithm=o1turn \
             | topology.size=2x2 faults.routers=[3] | topology.kind=ring topology.size=4 \
             | topology.kind=ring topology.size=5 routing.deadlock_avoidance=bubble stream.max_packet_flits=2 \
             | topology.kind=crossbar topology.size=3 | topology.kind=bus topology.size=3 \
             | topology.kind=fully-connected topology.size=3 | topology.kind=fat-tree topology.radix=2 topology.levels=2 \
             | topology.kind=butterfly topology.radix=2 topology.levels=2 | topology.kind=bus topology.size=2x2 \
             | topology.kind=ring topology.size=3 topology.one_way=true | topology.kind=torus topology.size=2x2 topology.one_way=true",
        );
        self.maybe(4, "routing.ordered", "false");
        self.maybe(6, "routing.implementation", "table source");
        if self.is_lockstep {
            self.pick(
                "router.kind=circuit | router.kind=tdm clocks.clk=1GHz | routing.recovery=spin | routing.recovery=static-bubble \
                 | routing.recovery=drain routing.recovery_cycles=9 | router.kind=deflection topology.kind=torus topology.one_way=true",
            );
            self.maybe(2, "router.buffer_depth", "1 2 4 6 auto");
            self.maybe(4, "router.storage", "flip-flops lut-ram");
            return;
        } else if self.is_elastic {
            self.pick("router.kind=elastic");
            self.maybe(2, "router.buffer_depth", "1 2 3 5 auto");
            self.value("router.pipeline", "single-cycle two-cycle");
            self.maybe(4, "router.crossbar", "matrix");
            self.maybe(4, "router.storage", "flip-flops lut-ram");
            return;
        }
        self.value("router.vcs", "1 1 2 3");
        self.value("router.buffer_depth", "1 2 3 4 5 8 auto auto auto");
        self.value("router.pipeline", "single-cycle two-cycle classic");
        self.maybe(3, "router.allocator", "output-first wavefront");
        self.maybe(4, "router.arbiter", "matrix age");
        self.maybe(4, "router.storage", "flip-flops lut-ram block-ram sram");
        self.maybe(8, "router.input_speedup", "2");
    }

    fn links(&mut self) {
        if self.is_lockstep {
            return self.value("stream.max_packet_flits", "1 1 2 3");
        }
        if self.one_in(3) {
            self.value("stream.max_packet_flits", "1 2 3 5");
            if !self.is_elastic {
                self.value("router.switching", "wormhole cut-through store-and-forward");
            }
        }
        if !self.is_elastic {
            self.maybe(4, "router.buffers", "shared");
            self.maybe(4, "link.flow_control", "on-off");
        }
        self.maybe(4, "link.flow_control", "ack-nack");
        self.maybe(12, "link.check", "none");
        self.maybe(3, "link.stages", "1 2 3");
        self.maybe(5, "link.phit_width", "5 16 20");
        if self.one_in(5) {
            self.pick("link.override.0.between=[[0,1]]");
            self.pick(
                "link.override.0.stages=2 | link.override.0.buffer_depth=7 | link.override.0.phit_width=9 \
                 | link.override.0.flow_control=ack-nack",
            );
        }
        if self.one_in(4) {
            self.pick(
                "chiplets.dies=2 | chiplets.dies=2 chiplets.own_clocks=true chiplets.stages=3 \
                 | chiplets.dies=3 chiplets.bypass=true | chiplets.dies=2x2 chiplets.bypass=true",
            );
        }
    }

    fn streams(&mut self) {
        self.value("link.data_width", "1 7 8 16 32");
        self.maybe(4, "stream.keep", "true");
        self.maybe(4, "stream.user_width", "1 4");
        if self.one_in(2) {
            self.pick(
                "stream.virtual_networks=2 | stream.virtual_networks=3 stream.priority=strict \
                 | stream.virtual_networks=2 stream.priority=weighted stream.weights=[3,1]",
            );
        }
    }

    fn memory_map(&mut self) {
        self.value("link.data_width", "32 64");
        for (table, role) in [(0, "manager"), (1, "subordinate")] {
            let key = |name: &str| format!("endpoint.{table}.{name}");
            self.value(&key("name"), role);
            self.value(&key("role"), role);
            self.maybe(3, &key("count"), "2");
            self.maybe(4, &key("protocol"), "axi4-lite");
            self.maybe(2, &key("data_width"), "32 64 128");
            self.maybe(3, &key("id_width"), "0 1 7");
            self.maybe(4, &key("clock"), "other");
        }
        self.pick("endpoint.1.base=0x10000 endpoint.1.size=16KiB");
        self.maybe(4, "endpoint.0.buffered", "false");
        self.maybe(2, "endpoint.0.order", "id");
    }

    /// Random flows that are all the traffic, and on a grid perhaps endpoints where they fall.
    fn flows(&mut self) {
        let has = |draw: &Self, setting: &str| draw.settings.iter().any(|it| it.starts_with(setting));
        if !has(self, "topology.kind") && self.one_in(3) {
            self.value("topology.endpoints", "[1,0,1] [0,0,1,1] [3,0,3] [2,0,0,2]");
        }
        if self.one_in(2) {
            return;
        }
        self.pick("flows.only=true");
        for table in 0..self.random.usize(1..=4) {
            let key = |name: &str| format!("flow.{table}.{name}");
            self.value(&key("bandwidth"), "5MB/s");
            if has(self, "endpoint.") {
                self.value(&key("from"), "manager manager0 manager1");
                self.value(&key("to"), "subordinate subordinate0 subordinate1");
                self.value(&key("direction"), "read write both");
            } else {
                ["from", "to"].iter().for_each(|end| self.value(&key(end), "0 1 1 2 3"));
            }
        }
    }

    fn config(seed: u64, family: u64) -> String {
        let (is_elastic, is_lockstep) = (family == 2, family == 3);
        let mut draw = Self { random: Rng::with_seed(seed), settings: Vec::new(), is_elastic, is_lockstep };
        draw.network();
        draw.links();
        if draw.one_in(6) {
            draw.pick(
                "monitor.counters=true | monitor.watchdog_cycles=64 | monitor.counters=true monitor.watchdog_cycles=9",
            );
        }
        if draw.one_in(8) {
            draw.memory_map();
        } else {
            draw.streams();
            draw.pick(
                "| | plane.0.data_width=8 plane.1.data_width=24 | plane.0.data_width=32 plane.1.data_width=16 \
                 | dual_plane.enabled=true link.data_width=32 | dual_plane.enabled=true dual_plane.patience_cycles=64",
            );
            draw.pick(
                "| | | stream.endpoint.0.id=1 stream.endpoint.0.clock=other \
                 | stream.endpoint.0.id=0 stream.endpoint.0.data_width=8 link.data_width=16 stream.keep=true",
            );
            draw.pick("| | | | collectives.multicast=true | collectives.reduction=true link.data_width=32");
        }
        draw.flows();
        draw.settings.iter().map(|setting| format!(" --set {setting}")).collect()
    }
}

/// The settings of the first design from this seed on that `command` does not refuse, and how that ran.
pub fn first_accepted(project: &Project, command: &str, seed: u64) -> (String, Run) {
    let attempts = (0..).map(|attempt| Draw::config(seed << 16 | attempt, seed % 4));
    let mut runs = attempts.map(|settings| (settings.clone(), project.nocgen(&format!("{command} {settings}"))));
    runs.find(|(_, run)| !([1, 2].contains(&run.status) && run.stderr.contains("help:"))).unwrap()
}

/// The error has the design's settings, and what went wrong.
fn try_one(seed: u64) -> Result<(), String> {
    let project = Project::new("");
    let (settings, generated) = first_accepted(&project, "--out out", seed);
    let steps =
        ["lint", "sim SIMULATOR=icarus PACKETS=3"].into_iter().map(|target| project.make(&format!("-s {target}")));
    let failure = [generated].into_iter().chain(steps).find(|run| run.status != 0);
    failure.map_or(Ok(()), |run| Err(format!("seed {seed}:{settings}\n{:.900}", run.stdout + &run.stderr)))
}

pub fn assert_no_seed_fails(usual_cases: u64, check: impl Fn(u64) -> Result<(), String>) {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let seeds = (setting("FIRST_SEED", 0)..).take(setting("PROPTEST_CASES", usual_cases) as usize);
    let failures = seeds.filter_map(|seed| check(seed).err()).inspect(|failure| println!("{failure}\n"));
    assert_eq!(failures.count(), 0);
}

#[test]
fn any_mix_of_features_is_refused_or_works() {
    assert_no_seed_fails(4, try_one);
}

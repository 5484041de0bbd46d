use crate::config::flows::Direction;
use crate::config::{Config, flows::Flows};

const SOC: &str = "[[endpoint]]; name = 'cpu'; count = 2; role = 'manager'; \
                   [[endpoint]]; name = 'ram'; count = 2; role = 'subordinate'; base = 0; size = 4096; \
                   [[endpoint]]; name = 'rom'; role = 'subordinate'; base = 0x10000; size = 4096; access = 'read-only'";
const NOXIM: &str = "format = 'noxim'; burst_bytes = 32; [clocks]; clk = '1GHz'";

/// `keys` go below `[flows]`, where `;` ends a line.
fn load(file: &str, text: &str, keys: &str) -> Result<Flows, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), text).unwrap();
    let config = format!("[topology]\nsize = 8\n[flows]\nfile = '{file}'\n{}", keys.replace("; ", "\n"));
    let config = Config::parse(&config, folder.path().join("noc.toml"), &[]).map_err(|error| error.to_string())?;
    Ok(config.spec.flows)
}

/// Each flow as `from>to MB/s`, with its bound in ns and its burst if it has them.
#[track_caller]
fn read(file: &str, text: &str, keys: &str) -> String {
    let flows = load(file, text, keys).unwrap_or_else(|error| panic!("{error}"));
    let short = |value: f64| (value * 1e6).round() / 1e6;
    let each = flows.list.iter().map(|flow| {
        let latency = flow.latency.map_or(String::new(), |seconds| format!(" {}ns", short(seconds * 1e9)));
        let burst = flow.burst_bytes.map_or(String::new(), |bytes| format!(" {bytes}B"));
        format!("{}>{} {}{latency}{burst}", flow.from, flow.to, short(flow.bandwidth / 1e6))
    });
    each.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn refused(file: &str, text: &str, keys: &str, words: &str) {
    let error = load(file, text, keys).expect_err(text);
    assert!(error.contains(words), "no {words:?} in {error}");
}

#[test]
fn a_table_takes_its_units_from_its_header_or_its_cells() {
    for text in [
        "from,to,bandwidth (MB/s),latency (ns),burst (bytes)\na,b,1500,400,64",
        "Source;Destination;Bandwidth [GB/s];Latency [us];Burst [B]\na;b;1,5;0,4;64",
        "My flows\n\nburst_bytes,latency_ns,bandwidth_Mbps,dst,src\n64,400,12000,b,a",
        "from\tto\tBandwidth in MB/s\tlatency ns\tburst bytes\na\tb\t1500\t400\t64",
        "from,to,bandwidth,latency,burst\n-,-,(Gbit/s),(ns),(bytes)\na,b,12,400,64",
        "from,to,bandwidth,latency,burst\na,b,1.5 GB/s,0.4us,64 B",
        "from,to,MBps,latency (s),burst (bytes)\na,b,\"1,500\",4e-7,64",
        "from,to,bandwidth_MB_s,latency (\u{b5}s),burst (bytes)\n a , b ,1500,0.4,64",
    ] {
        assert_eq!(read("f.csv", text, ""), "a>b 1500 400ns 64B", "{text}");
    }
    assert_eq!(read("f.csv", "source,destination,Mbps\n0,3,80", ""), "0>3 10");
    assert_eq!(read("f.csv", "0,3,80", "unit = 'KiB/s'; burst_bytes = 8"), "0>3 0.08192 8B");
    assert_eq!(read("f.txt", "from\tto\tMB/s\na\tb\t5", ""), "a>b 5");
}

#[test]
fn a_table_is_never_given_a_unit_by_guessing() {
    for (text, words) in [
        ("from,to,bandwidth\na,b,5", "line 2: the bandwidth 5 has no unit"),
        ("0,1,5", "has no unit"),
        ("from,to,mbps\na,b,5", "the letter case tells bytes from bits"),
        ("from,to,rate (flits/cycle)\na,b,0.1", "the unit \"flits/cycle\""),
        ("from,to,MB/s\na,b,5%", "a percentage"),
        ("from,to,MB/s,latency\na,b,5,40", "the latency 40 has no unit"),
        ("from,to,MB/s,latency (cycles)\na,b,5,40", "the latency is in \"cycles\""),
        ("from,to,MB/s,latency (ns)\na,b,5,0", "the latency must be"),
        ("from,to,MB/s,burst\na,b,5,16", "the burst 16 has no unit"),
        ("from,to,MB/s,burst (beats)\na,b,5,16", "the burst is in \"beats\""),
        ("from,to,MB/s\na,b,-5", "line 2: the bandwidth must be"),
        ("from,to,MB/s\na,b,1e12", "bytes a second are not from"),
        ("from,to,MB/s\na,,5", "the flow has no `to`"),
        ("from,to,MB/s\n", "has no flows"),
        ("from,to,MB/s,direction\na,b,5,read", "has no direction"),
    ] {
        refused("f.csv", text, "", words);
    }
    refused("f.csv", "from,to,MB/s\na,b,5", "unit = 'GB/s'", "differs from `flows.unit`");
    refused("f.txt", "0 1 0.5", "", "does not say which format");
    refused("f.txt", "% source destination rate\n0 1 0.5", "", "does not say which format");
    let flows = load("f.csv", "from,to,MB/s,owner\na,b,0,x\na,c,1,y", "").unwrap();
    assert!(flows.list.len() == 1 && flows.warnings[0].contains("line 2: the bandwidth is 0"), "{flows:?}");
    assert!(flows.warnings[1].contains("ignored: \"owner\""), "{flows:?}");
}

#[test]
fn vtr_is_in_bits_and_seconds_and_its_ends_are_patterns() {
    let file =
        |flows: &str| format!("\n<?xml version=\"1.0\"?>\n<traffic_flows>\n<!-- a - b -->\n{flows}\n</traffic_flows>");
    let one =
        file(r#"<single_flow src=".*tile_1[^\d].*" dst=".*mem.*" bandwidth="8e9" latency_cons="3e-8" priority="2"/>"#);
    assert_eq!(read("f.flows", &one, ""), r"tile_1[^\d]>mem 1000 30ns");
    assert_eq!(
        read("f.xml", &one, "[stream]; names = ['tile_12_a', 'top.tile_1_a', 'mem0']"),
        "top.tile_1_a>mem0 1000 30ns"
    );
    assert!(load("f.flows", &one, "").unwrap().warnings[0].contains("line 5: the priority is ignored"));
    refused("f.flows", &one, "[stream]; names = ['tile_1_a', 'mem0', 'mem1']", "matches both mem0 and mem1");
    refused("f.flows", &one, "unit = 'MB/s'", "a unit of its own");
    for (flows, words) in [
        (r#"<single_flow src="a" dst="b"/>"#, "line 5: the flow has no `bandwidth`"),
        (r#"<single_flow src="a" dst="b" bandwidth="8 Gb/s"/>"#, "a number of bits a second"),
        (r#"<single_flow src="a" dst="b" bandwidth="8" latency="1"/>"#, "no attribute \"latency\""),
        (r#"<single_flow src="a" dst="b" bandwidth="8" latency_cons="40"/>"#, "is in seconds"),
        (r#"<flow src="a" dst="b" bandwidth="8"/>"#, "<flow> does not belong"),
        (r#"<single_flow src="a" dst="b" bandwidth="8">"#, "line 6: it is not XML"),
        (&"<a>".repeat(100_000), "nested over"),
    ] {
        refused("f.flows", &file(flows), "", words);
    }
}

#[test]
fn a_task_graph_is_in_megabytes_unless_it_says_otherwise() {
    assert_eq!(read("f.app", "# tasks\n3\n\n#[graph], MB/s\n0 1 70\n1\t2 0.5 # last", ""), "0>1 70, 1>2 0.5");
    let in_bits = "3\n# from to bandwidth (Mbps)\n0 1 80";
    refused("f.app", in_bits, "", "line 2: this remark says Mbps");
    assert_eq!(read("f.txt", in_bits, "format = 'task-graph'; unit = 'Mbps'"), "0>1 10");
    refused("f.app", "2\n0 2 5", "", "line 2: cannot read \"0 2 5\": there are 2 tasks");
    refused("f.app", "2\n0 1", "", "an edge is three numbers");
    refused("f.app", "2\n0 1 1,5", "", "a comma could mark");
    refused("f.app", "2\n0 1 much", "", "the bandwidth is no number");
}

#[test]
fn a_noxim_table_is_in_packets_a_cycle() {
    assert_eq!(read("t.txt", "% src dst pir\n0\t5\t0.01\n3 2 0.02\n", NOXIM), "0>5 320 32B, 3>2 640 32B");
    // The source is busy in 0.2 / (1 - 0.7 + 0.2) = 0.4 of its cycles, and the first flow has 0.6 x 0.1 + 0.4 x 0.6.
    assert_eq!(read("t.txt", "0 1 0.1 0.6\n0 2 0.1 0.1", NOXIM), "0>1 9600 32B, 0>2 3200 32B");
    assert!(load("t.txt", "0 1 0.1 0.1 0 50 100", NOXIM).unwrap().warnings[0].contains("the times are ignored"));
    refused("t.txt", "0 1 0.1", "format = 'noxim'", "a packet's bytes and the clock");
    refused("t.txt", "0 1", NOXIM, "it has no rate");
    refused("t.txt", "0 1 70", NOXIM, "a rate is from 0 to 1");
    refused("t.txt", "0 1 0.6\n0 2 0.6", NOXIM, "line 2: cannot read \"0 2 0.6\": the chances");
}

#[test]
fn stream_endpoints_are_named_by_the_config_or_by_the_flows() {
    let ids = |text: &str, keys: &str| {
        let flows = load("f.csv", &format!("from,to,MB/s\n{text}"), keys).unwrap();
        (flows.list.iter().flat_map(|flow| flow.ids.unwrap()).collect::<Vec<_>>(), flows.names.join(" "))
    };
    assert_eq!(ids("3,1,5", ""), (vec![3, 1], String::new()));
    assert_eq!(ids("gpu,7,5\nCPU,GPU,5", ""), (vec![0, 1, 2, 0], "gpu 7 CPU".into()));
    assert_eq!(ids("caméra,a,5\ncame\u{301}ra,b,5", "").0, [0, 1, 0, 2]);
    assert_eq!(ids("GPU,1,5", "[stream]; names = ['cpu', '', 'gpu']"), (vec![2, 1], "cpu  gpu".into()));
    assert_eq!(ids("0,1,5", "[stream]; names = ['1', '0']"), (vec![1, 0], "1 0".into()));
    refused("f.csv", "from,to,MB/s\n0,2,5", "[stream]; names = ['1', '0']", "no endpoint is named \"2\"");
    refused("f.csv", "from,to,MB/s\ncpu,gpo,5", "[stream]; names = ['cpu', 'gpu']", "did you mean \"gpu\"?");
    refused("f.csv", "from,to,MB/s\n0,1,5", "[stream]; names = ['a', 'A']", "are both named");
    refused("f.csv", "from,to,MB/s\n0,99999999999999999999999,5", "", "beyond the limit");
}

#[test]
fn a_table_of_managers_repeats_a_flow_and_one_of_subordinates_shares_it() {
    let flows = load("f.csv", "from,to,MB/s,direction\nCPU,ram,5,w\ncpu1,rom,2,", SOC).unwrap().list;
    let found: Vec<_> = flows.iter().map(|it| (&*it.from, &*it.to, it.targets.len(), it.direction.unwrap())).collect();
    let (read, write) = (Direction::Read, Direction::Write);
    assert_eq!(found, [("cpu0", "ram", 2, write), ("cpu1", "ram", 2, write), ("cpu1", "rom", 1, read)]);
    let walled = SOC.replace("'manager'", "'manager'; reaches = ['ram']");
    for (row, keys, words) in [
        ("ram,cpu,5,", SOC, "goes from a manager to a subordinate"),
        ("cpu,ran,5,", SOC, "did you mean \"ram\"?"),
        ("cpu,rom,5,both", SOC, "line 2: `rom` is read-only"),
        ("cpu,rom,5,", &walled, "`cpu` is walled off from `rom`"),
        ("cpu,rom,5,", &SOC.replace("'manager'", "'manager'; address_width = 14"), "has no address for `rom`"),
    ] {
        refused("f.csv", &format!("from,to,MB/s,direction\n{row}"), keys, words);
    }
}

//! Links with ack/nack: under errors on every wire, and at full rate without them. `tests/long` has their proofs.

use crate::checks::{a_lone_packet_takes, engines_agree};
use crate::support::{Project, cases};

const PAIR: &str =
    "size = 2; [router]; vcs = 1; pipeline = 'single-cycle'; [link]; data_width = 8; flow_control = 'ack-nack'";
const NOISY: &str = "sim SIMULATOR=icarus PACKETS=6 PLUSARGS=+link_errors=400";

fn generated(shape: &str) -> Project {
    let project = Project::new(shape);
    project.nocgen("--out out").ok();
    project
}

fn survives_errors(shape: &str) {
    let project = generated(shape);
    project.make("lint").ok();
    project.make(NOISY).exits(0, "PASS packets=");
}

cases!(survives_errors {
    between_dies_with_their_own_clocks: "size = 2; [link]; data_width = 8; [stream]; virtual_networks = 2; priority = 'strict'; \
        [chiplets]; dies = 2; own_clocks = true; flow_control = 'ack-nack'";
    on_one_link_of_the_collective_tree: "size = 3; [router]; vcs = 1; [link]; data_width = 8; \
        [[link.override]]; between = [[0, 1]]; flow_control = 'ack-nack'; [collectives]; multicast = true";
    under_axi: "size = 2; [link]; data_width = 32; flow_control = 'ack-nack'; [[endpoint]]; name = 'cpu'; role = 'manager'; \
        [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = 4096";
});

fn the_bench_sees(module: &str, old: &str, new: &str) {
    let project = generated(PAIR);
    project.edit(&format!("out/rtl/noc_retry_{module}.v"), old, new);
    project.make(&NOISY.replace("=400", "=0")).exits(0, "PASS packets=");
    project.make(NOISY).exits(2, "FAIL");
}

cases!(the_bench_sees {
    no_check: "deframer", "crc == phits_q[CRC_WIDTH-1:0]", "1'b1";
    no_timeout: "replay", "awaits && slot_ends_i", "1'b0";
});

/// Here Verilator inlines the link's scheduler in its sender.
#[test]
fn ages_count_on_a_link_between_dies() {
    Project::new("size = 2; [router]; arbiter = 'age'; [link]; flow_control = 'ack-nack'; [chiplets]; dies = 2")
        .assert_works(1);
}

#[test]
fn the_crc_is_the_one_that_a_library_computes() {
    const FIFTEEN_BITS: crc::Algorithm<u16> = crc::Algorithm {
        width: 15,
        poly: 0x4599,
        init: 0,
        refin: false,
        refout: false,
        xorout: 0x7fff,
        check: 0,
        residue: 0,
    };
    let project = generated(PAIR);
    let bench = "module tb; wire [14:0] crc; noc_retry_crc #(72, 15, 15'h4599) u (\"123456789\", crc); \
                 initial #1 $display(\"%0d\", crc); endmodule";
    project.write("out/tb.v", bench);
    project.tool("out", "iverilog", ["-otb.vvp", "tb.v", "rtl/noc_retry_crc.v"]).ok();
    let expected = crc::Crc::<u16>::new(&FIFTEEN_BITS).checksum(b"123456789");
    assert_eq!(project.tool("out", "vvp", ["tb.vvp"]).ok().stdout, format!("{expected}\n"));
}

cases!(a_lone_packet_takes {
    single_cycle: "pipeline = 'single-cycle'; [link]; flow_control = 'ack-nack'", 200, 214;
    two_cycle_and_long: "[link]; flow_control = 'ack-nack'; check = 'none'; stages = 5", 200, 223;
    classic: "pipeline = 'classic'; [link]; flow_control = 'ack-nack'", 200, 226;
    elastic: "kind = 'elastic'; [link]; flow_control = 'ack-nack'", 200, 212;
});

cases!(engines_agree {
    over_clocked_dies: "size = 2; [link]; data_width = 8; [chiplets]; dies = 2; own_clocks = true; flow_control = 'ack-nack'";
});

fn refused(shape: &str, words: &str) {
    Project::new(shape).nocgen("check").exits(2, words);
}

cases!(refused {
    adaptive: "size = [2, 2]; [routing]; algorithm = 'adaptive'; [link]; flow_control = 'ack-nack'", "when a VC is empty";
    a_shallow_buffer: "size = 2; [router]; buffer_depth = 3; [link]; flow_control = 'ack-nack'", "set buffer_depth to 4 or more";
    shared_buffers: "size = 2; [router]; buffers = 'shared'; [link]; flow_control = 'ack-nack'", "each VC's flits apart";
    some_on_off: "size = 2; [[link.override]]; between = [[0, 1]]; flow_control = 'on-off'", "all links or for none";
    beside_on_off: "size = 3; [link]; flow_control = 'on-off'; [[link.override]]; between = [[0, 1]]; flow_control = 'ack-nack'",
        "all links or for none";
});

#[test]
fn check_gives_the_rule_and_the_crc_and_warns_of_a_check_without_a_use() {
    let check = Project::new("size = 2; [link]; flow_control = 'ack-nack'").json("check");
    assert_eq!(check["link_kinds"][0]["ack_nack"]["crc_bits"], 15);
    assert!(check["assumptions"].to_string().contains("no frame has more than 5 wrong bits"));
    Project::new("size = 2; [link]; check = 'none'").nocgen("check").exits(0, "it is for links with");
}

//! Proves each arbiter equal, for all time, to a RustHDL model that keeps its state another way.

use rust_hdl::prelude::*;

use crate::support::Project;

#[derive(LogicInterface, Default)]
struct Ports<const N: usize> {
    clock: Signal<In, Clock>,
    reset: Signal<In, Bit>,
    request: Signal<In, Bits<N>>,
    used: Signal<In, Bit>,
    hold: Signal<In, Bit>,
    grant: Signal<Out, Bits<N>>,
}

/// A token marks who is first, and the search walks round from it.
#[derive(LogicBlock, Default)]
struct TokenRing<const N: usize> {
    pub io: Ports<N>,
    token: DFF<Bits<N>>,
    cursor: Signal<Local, Bits<N>>,
    winner: Signal<Local, Bits<N>>,
}

impl<const N: usize> Logic for TokenRing<N> {
    #[hdl_gen]
    fn update(&mut self) {
        self.token.clock.next = self.io.clock.val();
        self.token.d.next = self.token.q.val();
        self.cursor.next = self.token.q.val();
        self.winner.next = 0.into();
        for _step in 0..N {
            if !self.winner.val().any() {
                self.winner.next = self.cursor.val() & self.io.request.val();
                self.cursor.next = self.cursor.val() << 1;
                if !self.cursor.val().any() {
                    self.cursor.next = 1.into();
                }
            }
        }
        self.io.grant.next = self.winner.val();
        if self.io.reset.val() {
            self.token.d.next = 1.into();
        } else if self.io.used.val() & self.io.hold.val() {
            self.token.d.next = self.winner.val();
        } else if self.io.used.val() {
            self.token.d.next = self.cursor.val();
        }
    }
}

/// Each requester has a place in a queue, and the foremost that asks wins, unless a holder asks.
#[derive(LogicBlock)]
struct Queue<const N: usize> {
    pub io: Ports<N>,
    places: [DFF<Bits<4>>; N],
    holder: DFF<Bits<N>>,
    foremost: Signal<Local, Bits<4>>,
    count: Signal<Local, Bits<4>>,
    winner: Signal<Local, Bits<N>>,
}

impl<const N: usize> Logic for Queue<N> {
    #[hdl_gen]
    fn update(&mut self) {
        self.foremost.next = 15.into();
        self.winner.next = 0.into();
        self.count.next = 0.into();
        for i in 0..N {
            self.places[i].clock.next = self.io.clock.val();
            self.places[i].d.next = self.places[i].q.val();
            if self.io.request.val().get_bit(i) & (self.places[i].q.val() < self.foremost.val()) {
                self.foremost.next = self.places[i].q.val();
                self.winner.next = 0.into();
                self.winner.next = self.winner.val().replace_bit(i, true);
            }
            if self.io.reset.val() {
                self.places[i].d.next = self.count.val();
            }
            self.count.next = self.count.val() + 1;
        }
        if (self.holder.q.val() & self.io.request.val()).any() {
            self.winner.next = self.holder.q.val();
        }
        self.io.grant.next = self.winner.val();
        for i in 0..N {
            if self.winner.val().get_bit(i) {
                self.foremost.next = self.places[i].q.val();
            }
        }
        self.holder.clock.next = self.io.clock.val();
        self.holder.d.next = self.holder.q.val();
        if self.io.reset.val() | (self.io.used.val() & !self.io.hold.val()) {
            self.holder.d.next = 0.into();
        } else if self.io.used.val() {
            self.holder.d.next = self.winner.val();
        }
        for i in 0..N {
            if self.io.used.val() & !self.io.reset.val() {
                if self.winner.val().get_bit(i) {
                    self.places[i].d.next = self.count.val() - 1;
                } else if self.places[i].q.val() > self.foremost.val() {
                    self.places[i].d.next = self.places[i].q.val() - 1;
                }
            }
        }
    }
}

fn queue<const N: usize>() -> Queue<N> {
    let places = std::array::from_fn(|_| DFF::default());
    Queue {
        io: Ports::default(),
        places,
        holder: DFF::default(),
        foremost: Signal::default(),
        count: Signal::default(),
        winner: Signal::default(),
    }
}

/// The model is beside the second of two lanes; the first has free inputs.
const MITER: &str = r"
module miter(input clk, input reset_in, input [2*N-1:0] request, input [1:0] accept, hold, output differ);
  reg started = 0;
  always @(posedge clk) started <= 1;
  wire reset = reset_in || !started;
  wire [2*N-1:0] grant;
  wire [N-1:0] lane_request, lane_grant, expected;
  for (genvar n = 0; n < N; n++) assign {lane_request[n], lane_grant[n]} = {request[2*n+1], grant[2*n+1]};
  wire used = accept[1] && |lane_request;
  ARBITER #(N, 2) rtl(clk, !reset, request, {used, accept[0]}, {N{hold}}, grant);
  top model(.io$clock(clk), .io$reset(reset), .io$request(lane_request), .io$used(used), .io$hold(hold[1]), .io$grant(expected));
  assign differ = started && lane_grant != expected;
endmodule";

fn are_equal(arbiter: &str, size: usize, mut model: impl Block) -> bool {
    let project = Project::new("");
    project.copy_blocks();
    model.connect_all();
    project.write("model.v", generate_verilog(&model));
    project.write("miter.sv", MITER.replace("ARBITER", arbiter).replace('N', &size.to_string()));
    let script = "read_verilog rtl/*.v model.v; read_verilog -sv miter.sv; prep -flatten -top miter; techmap; \
                  dffunmap; setundef -undriven -zero; aigmap; opt_clean; write_aiger -zinit miter.aig";
    project.tool("", "yosys", ["-q", "-p", script]).ok();
    let verdict = project.tool("", "yosys-abc", ["-c", "read miter.aig; pdr"]).ok().stdout;
    assert_ne!(verdict.contains("Property proved"), verdict.contains("was asserted in frame"), "{verdict}");
    verdict.contains("Property proved")
}

#[test]
fn the_round_robin_arbiter_is_a_token_ring() {
    assert!(are_equal("nocgen_round_robin_arbiter", 2, TokenRing::<2>::default()));
    assert!(are_equal("nocgen_round_robin_arbiter", 5, TokenRing::<5>::default()));
    assert!(are_equal("nocgen_round_robin_arbiter", 12, TokenRing::<12>::default()));
}

#[test]
fn the_matrix_arbiter_is_a_queue() {
    assert!(are_equal("nocgen_matrix_arbiter", 2, queue::<2>()));
    assert!(are_equal("nocgen_matrix_arbiter", 5, queue::<5>()));
}

#[test]
fn the_proof_tells_the_two_arbiters_apart() {
    assert!(!are_equal("nocgen_matrix_arbiter", 3, TokenRing::<3>::default()));
    assert!(!are_equal("nocgen_round_robin_arbiter", 3, queue::<3>()));
}

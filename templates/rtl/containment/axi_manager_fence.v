// Drains a manager. On close_i it takes only what completes the writes that have begun, with their address or with
// their data. Once all is answered it gives drained_o, and ignores the manager's signals. It adds no cycle.
module nocgen_axi_manager_fence (
    input  wire       clk_i,
    input  wire       rst_ni,
    input  wire       close_i,
    output reg        drained_o,
    input  wire [7:0] aw_len_i,
    input  wire       r_last_i,
    // The handshakes of {AR, W, AW}, from the manager and on to the port.
    input  wire [2:0] valid_i,
    output wire [2:0] ready_o,
    output wire [2:0] valid_o,
    input  wire [2:0] ready_i,
    // Those of {R, B}.
    input  wire [1:0] answer_valid_i,
    input  wire [1:0] answer_ready_i,
    output wire [1:0] answer_ready_o
);
  reg [13:0] owed_q;  // the beats of the addresses taken, less the beats of data taken
  reg [7:0] reads_q, writes_q;
  wire lacks_address = owed_q[13], is_even = owed_q == 14'd0;
  wire [2:0] is_open = close_i ? {1'b0, !lacks_address && !is_even, lacks_address} : 3'b111;
  wire [2:0] steps = valid_o & ready_i;
  wire [1:0] answers = answer_valid_i & answer_ready_o;

  assign {valid_o, ready_o} = {valid_i & is_open, ready_i & is_open};
  assign answer_ready_o = answer_ready_i & {2{!(close_i && drained_o)}};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      {owed_q, reads_q, writes_q, drained_o} <= 31'd1;
    end else begin
      owed_q <= owed_q + (steps[0] ? {6'd0, aw_len_i} + 14'd1 : 14'd0) - {13'd0, steps[1]};
      reads_q <= reads_q + {7'd0, steps[2]} - {7'd0, answers[1] && r_last_i};
      writes_q <= writes_q + {7'd0, steps[0]} - {7'd0, answers[0]};
      drained_o <= close_i && is_even && reads_q == 8'd0 && writes_q == 8'd0;
    end
  end
endmodule

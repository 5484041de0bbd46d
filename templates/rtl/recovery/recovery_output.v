// An output that carries whole packets, and counts the places that they take beyond it.
// A forced move may take a place too many, because the packet that is there leaves in the same cycle.
module nocgen_recovery_output #(
    parameter N = 3,                   // inputs
    parameter [N-1:0] CONNECTED = ~0,  // those that reach it
    parameter WIDTH = 8,               // bits of a flit
    parameter PLACES = 1               // packets that the buffer beyond it holds
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire [N-1:0]       asks_i,
    output wire [N-1:0]       grants_o,
    input  wire [N-1:0]       ends_i,
    input  wire               credit_i,
    output wire               is_open_o,   // it can take a packet in the next cycle
    output wire               is_stuck_o,  // it is idle, and has no credit
    output wire [N-1:0]       owner_o,
    input  wire [N*WIDTH-1:0] flits_i,
    output wire [WIDTH-1:0]   flit_o
);
  localparam COUNT_WIDTH = $clog2(PLACES + 2);
  localparam [31:0] FULL = PLACES;

  reg [COUNT_WIDTH-1:0] taken_q;
  wire ends = |(owner_o & ends_i);
  wire has_credit = credit_i ? taken_q <= FULL[COUNT_WIDTH-1:0] : taken_q < FULL[COUNT_WIDTH-1:0];

  assign {is_open_o, is_stuck_o} = {has_credit && (ends || ~|owner_o), !has_credit && ~|owner_o};
  always @(posedge clk_i) begin
    if (!rst_ni) taken_q <= {COUNT_WIDTH{1'b0}};
    else if (|grants_o != credit_i) taken_q <= taken_q + {{COUNT_WIDTH - 1{credit_i}}, 1'b1};
  end

  nocgen_held_output #(.N(N), .CONNECTED(CONNECTED), .WIDTH(WIDTH)) u_output (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .asks_i  (asks_i),
      .grants_o(grants_o),
      .ends_i  (ends),
      .owner_o (owner_o),
      .flits_i (flits_i),
      .flit_o  (flit_o)
  );

`ifdef nocgen_ASSERTIONS
  nocgen_assertion #(2) u_credits__shared (clk_i, rst_ni, {credit_i && taken_q == 0, taken_q > FULL[COUNT_WIDTH-1:0] && !credit_i});
`endif
endmodule

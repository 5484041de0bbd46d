// The state of every output VC: its credits, and whether a packet owns it or has claimed it.
// Output VC v of output o has index o*VCS + v. All outputs depend on registers only.
module nocgen_output_vcs #(
    parameter OUTPUTS = 5,                  // output ports
    parameter VCS = 2,                      // virtual channels of a port
    parameter DEPTH = 4,                    // the most flits that a VC holds
    parameter [OUTPUTS*16-1:0] DEPTHS = 0,  // each port's depth, in 16 bits; 0 if all are DEPTH
    parameter EJECTION_PORTS = 1,           // the lowest outputs, which face endpoints
    parameter [8*16-1:0] FLOW = "credit",   // "credit", "cut-through", "bubble", "shared" or "on-off"
    parameter PACKET = 1,                   // flits in the longest packet
    // A shared VC is given out only when empty. A packet in it is then always at the front
    // of its buffer, where it can still ask for its escape VC.
    parameter [OUTPUTS*VCS-1:0] SHARED = {OUTPUTS * VCS{1'b0}}
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [OUTPUTS*VCS-1:0] acquire_i,
    input  wire [OUTPUTS*VCS-1:0] send_i,
    input  wire [OUTPUTS-1:0]     last_i,
    input  wire [OUTPUTS*VCS-1:0] release_i,
    input  wire [OUTPUTS*VCS-1:0] claim_i,
    input  wire [OUTPUTS*VCS-1:0] busy_i,  // a new packet would lose the switch in the next cycle
    input  wire [OUTPUTS*VCS-1:0] credit_i,
    output wire [OUTPUTS*VCS-1:0] room_o,
    output wire [OUTPUTS*VCS-1:0] spare_o,
    output wire [OUTPUTS*VCS-1:0] empty_o,
    output wire [OUTPUTS*VCS-1:0] owned_o,
    output wire [OUTPUTS*VCS-1:0] free_o,
    output wire [OUTPUTS*VCS-1:0] open_o,  // free, not claimed and not busy
    output wire [OUTPUTS*VCS-1:0] claimed_o
);
  reg [OUTPUTS*VCS-1:0] owned_q, claimed_q;
  reg [OUTPUTS*VCS-1:0] open_q;  // follows from the others, but starts the longest path
  wire [OUTPUTS*VCS-1:0] start, next_start, next_empty;
  wire [OUTPUTS*VCS-1:0] owned_d = (owned_q | acquire_i) & ~release_i;

  nocgen_flow_control #(
      .OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .DEPTHS(DEPTHS), .EJECTION_PORTS(EJECTION_PORTS), .FLOW(FLOW), .PACKET(PACKET)
  ) u_flow (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .send_i      (send_i),
      .last_i      (last_i),
      .credit_i    (credit_i),
      .room_o      (room_o),
      .start_o     (start),
      .spare_o     (spare_o),
      .empty_o     (empty_o),
      .next_start_o(next_start),
      .next_empty_o(next_empty)
  );

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      owned_q   <= {OUTPUTS * VCS{1'b0}};
      claimed_q <= {OUTPUTS * VCS{1'b0}};
      open_q    <= {OUTPUTS * VCS{1'b1}};
    end else begin
      owned_q   <= owned_d;
      claimed_q <= claim_i;
      open_q    <= ~owned_d & ~claim_i & ~busy_i & ((SHARED & next_empty) | (~SHARED & next_start));
    end
  end

  assign free_o = ~owned_q & ((SHARED & empty_o) | (~SHARED & start));
  assign owned_o = owned_q;
  assign open_o = open_q;
  assign claimed_o = claimed_q;
endmodule

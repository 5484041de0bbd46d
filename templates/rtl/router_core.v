// Wormhole router with virtual channels and credit flow control, less its route logic.
// Each flit arrives with its route through this router (see the input_vcs module).
// Every output depends on registers only. Cycles of a hop, the link included:
//
//   single-cycle  allocate, switch, link, route, write
//   two-cycle     allocate | switch, link, route, write
//   classic       allocate VC | allocate switch | switch | link | route, write
//
// The register that ends the classic link cycle is in front of the route logic, outside.
module nocgen_router_core #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter WIDTH = 8,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}},  // bit o*INPUTS + i
    parameter EJECTION_PORTS = 1,
    parameter EJECTION_VCS = 1,
    parameter CHOICES = 1,
    parameter [CHOICES*(VCS+OUTPUTS)-1:0] CONSTANT = 0,
    parameter [0:0] ADAPTIVE = 1'b0,
    parameter [OUTPUTS*VCS-1:0] SHARED = {OUTPUTS * VCS{1'b0}},
    parameter [8*16-1:0] PIPELINE = "two-cycle",
    parameter [8*16-1:0] ALLOCATOR = "input-first",
    parameter [8*16-1:0] ARBITER = "round-robin",
    parameter [8*16-1:0] CROSSBAR = "mux"
) (
    input  wire                                    clk_i,
    input  wire                                    rst_ni,
    input  wire [INPUTS*VCS-1:0]                   in_valid_i,  // per input, at most one VC
    input  wire [INPUTS-1:0]                       in_last_i,
    input  wire [INPUTS*CHOICES*(VCS+OUTPUTS)-1:0] in_route_i,
    input  wire [INPUTS*WIDTH-1:0]                 in_flit_i,
    output wire [INPUTS*VCS-1:0]                   in_credit_o,
    output wire [OUTPUTS*VCS-1:0]                  out_valid_o,
    output wire [OUTPUTS-1:0]                      out_last_o,
    output wire [OUTPUTS*WIDTH-1:0]                out_flit_o,
    input  wire [OUTPUTS*VCS-1:0]                  out_credit_i
);
  localparam ROUTE_WIDTH = CHOICES * (VCS + OUTPUTS);
  localparam IN_VCS = INPUTS * VCS;
  localparam OUT_VCS = OUTPUTS * VCS;
  localparam [0:0] CLASSIC = PIPELINE == "classic";
  localparam GRANT_STAGES = PIPELINE == "single-cycle" ? 0 : 1;
  // With one VC a packet has its ports to itself, so priority need not be held.
  localparam BURST_BITS = VCS > 1 ? 3 : 0;
  // With one VC and one route, all who wait for an output ask together, and its arbiter is fair.
  localparam [0:0] CLAIMS = VCS > 1 || ADAPTIVE || CLASSIC || ALLOCATOR == "wavefront";

  // A bit for each input VC, in slices by VC: VC v of input i is bit v*INPUTS + i.
  wire [IN_VCS-1:0] push, request, holding, last, releases, acquire, pick, pop;
  wire [OUTPUTS*IN_VCS-1:0] target;
  wire [VCS*IN_VCS-1:0] usable;
  // A bit for each input.
  wire [ROUTE_WIDTH*INPUTS-1:0] route;
  wire [INPUTS-1:0] pick_last, pick_releases;
  wire [VCS*INPUTS-1:0] acquired_vc, switched_vc;
  wire [OUTPUTS*INPUTS-1:0] grant;
  // A bit for each output VC.
  wire [OUT_VCS-1:0] room, empty, free, claims, claimed, taken, send, released;

  wire [INPUTS*WIDTH-1:0] read_flit;
  wire [OUTPUTS*OUTPUTS-1:0] better;
  wire [OUTPUTS-1:0] send_last;

  nocgen_transpose #(.ROWS(INPUTS), .COLUMNS(VCS)) u_push (.rows_i(in_valid_i), .columns_o(push));
  nocgen_transpose #(.ROWS(INPUTS), .COLUMNS(ROUTE_WIDTH)) u_routes (.rows_i(in_route_i), .columns_o(route));

  nocgen_input_vcs #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .TURNS(TURNS),
      .EJECTION_PORTS(EJECTION_PORTS), .EJECTION_VCS(EJECTION_VCS), .CHOICES(CHOICES), .CONSTANT(CONSTANT),
      .ADAPTIVE(ADAPTIVE), .CLAIMS(CLAIMS), .HAND_OVER(CLASSIC), .SHARED(SHARED)
  ) u_inputs (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .push_i       (push),
      .last_i       (in_last_i),
      .route_i      (route),
      .room_i       (room),
      .free_i       (free),
      .claimed_i    (claimed),
      .better_i     (better),
      .claim_o      (claims),
      .request_o    (request),
      .target_o     (target),
      .usable_o     (usable),
      .holding_o    (holding),
      .last_o       (last),
      .release_o    (releases),
      .acquire_i    (acquire),
      .acquired_vc_i(acquired_vc),
      .pop_i        (pop)
  );
  nocgen_lane_mux #(.N(VCS), .LANES(INPUTS)) u_last (.select_i(pick), .data_i(last), .data_o(pick_last));
  nocgen_lane_mux #(.N(VCS), .LANES(INPUTS)) u_release (.select_i(pick), .data_i(releases), .data_o(pick_releases));

  nocgen_flit_buffer #(
      .PORTS(INPUTS), .VCS(VCS), .DEPTH(DEPTH), .WIDTH(WIDTH), .READ_LATENCY(GRANT_STAGES)
  ) u_buffer (
      .clk_i (clk_i),
      .rst_ni(rst_ni),
      .push_i(push),
      .flit_i(in_flit_i),
      .read_i(pick),
      .pop_i (pop),
      .flit_o(read_flit)
  );

  genvar o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [INPUTS-1:0] winner = grant[o*INPUTS+:INPUTS];
      assign send_last[o] = |(winner & pick_last);
      assign released[o*VCS+:VCS] = send[o*VCS+:VCS] & {VCS{|(winner & pick_releases)}};
    end

    if (CLASSIC) begin : g_separate_allocation
      wire [IN_VCS-1:0] unused_pick;
      wire [OUTPUTS*INPUTS-1:0] unused_grant;
      wire unused_switched_vc = |switched_vc;
      nocgen_allocator #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .KIND(ALLOCATOR), .ARBITER(ARBITER),
          .BURST_BITS(0)
      ) u_vc_allocator (
          .clk_i       (clk_i),
          .rst_ni      (rst_ni),
          .request_i   (request & ~holding),
          .target_i    (target),
          .usable_i    (usable),
          .hold_i      ({IN_VCS{1'b0}}),
          .pick_o      (unused_pick),
          .won_o       (acquire),
          .given_vc_o  (acquired_vc),
          .empty_i     (empty),
          .grant_o     (unused_grant),
          .granted_vc_o(taken)
      );
    end else begin : g_combined_allocation
      // A head that wins the switch gets its VC in the same cycle.
      assign acquire = pop;
      assign acquired_vc = switched_vc;
      assign taken = send;
    end

    if (ADAPTIVE && OUTPUTS > 1) begin : g_adaptive
      nocgen_congestion #(.OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH)) u_congestion (
          .clk_i   (clk_i),
          .rst_ni  (rst_ni),
          .spend_i (send),
          .last_i  (send_last),
          .refund_i(out_credit_i),
          .better_o(better)
      );
    end else begin : g_fixed
      assign better = {OUTPUTS * OUTPUTS{1'b0}};
    end
  endgenerate

  nocgen_allocator #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .KIND(ALLOCATOR), .ARBITER(ARBITER),
      .BURST_BITS(BURST_BITS)
  ) u_switch_allocator (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .request_i   (CLASSIC ? request & holding : request),
      .target_i    (target),
      .usable_i    (usable),
      .hold_i      (~last),
      .pick_o      (pick),
      .won_o       (pop),
      .given_vc_o  (switched_vc),
      .empty_i     (CLASSIC ? {OUT_VCS{1'b0}} : empty),
      .grant_o     (grant),
      .granted_vc_o(send)
  );

  nocgen_output_vcs #(.OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .SHARED(SHARED)) u_output_vcs (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .acquire_i(taken),
      .send_i   (send),
      .release_i(released),
      .claim_i  (claims),
      .credit_i (out_credit_i),
      .room_o   (room),
      .empty_o  (empty),
      .free_o   (free),
      .claimed_o(claimed)
  );

  // A slot is credited as it is granted: it is read before a new flit can reach it.
  reg [IN_VCS-1:0] credit_q;
  always @(posedge clk_i) credit_q <= rst_ni ? pop : {IN_VCS{1'b0}};
  nocgen_transpose #(.ROWS(VCS), .COLUMNS(INPUTS)) u_credits (.rows_i(credit_q), .columns_o(in_credit_o));

  nocgen_switch #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .WIDTH(WIDTH), .TURNS(TURNS),
      .CROSSBAR(CROSSBAR), .GRANT_STAGES(GRANT_STAGES), .OUTPUT_STAGES(CLASSIC ? 1 : 0)
  ) u_switch (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .grant_i(grant),
      .send_i (send),
      .last_i (send_last),
      .flit_i (read_flit),
      .valid_o(out_valid_o),
      .last_o (out_last_o),
      .flit_o (out_flit_o)
  );
endmodule

// A router with virtual channels, less its route logic.
// Each flit arrives with its route through this router (see the input_vcs module).
// Every output depends on registers only. Cycles of a hop, the link included:
//
//   single-cycle  allocate, switch, link, route, write
//   two-cycle     allocate | switch, link, route, write
//   classic       allocate VC | allocate switch | switch | link | route, write
//
// The register that ends the classic link cycle is in front of the route logic, outside.
module nocgen_router_core #(
    parameter INPUTS = 5,                     // input ports
    parameter OUTPUTS = 5,                    // output ports
    parameter VCS = 2,                        // virtual channels of a port
    parameter NETWORKS = 1,                   // virtual networks; they divide the VCs evenly
    parameter DEPTH = 4,                      // the most flits that any VC holds
    parameter [INPUTS*16-1:0] IN_DEPTHS = {INPUTS{16'd0}},  // each input's depth, in 16 bits; 0 if all are DEPTH
    parameter [OUTPUTS*16-1:0] OUT_DEPTHS = {OUTPUTS{16'd0}},  // likewise for the buffers that the outputs feed
    parameter [8*16-1:0] FLOW = "credit",     // "credit", "cut-through", "bubble", "shared" or "on-off"
    parameter PACKET = 1,                     // flits in the longest packet
    parameter [0:0] POOLED = 1'b0,            // the VCs of a link share their slots
    parameter [INPUTS*16-1:0] OFF_MARKS = {INPUTS{16'd0}},  // for on-off, the flits in a VC at which it says stop
    parameter [0:0] STORES = 1'b0,            // a head waits until its tail has arrived
    parameter [OUTPUTS*INPUTS-1:0] ENTERS = 0,  // the turns into a ring, at bit o*INPUTS + i
    parameter [0:0] RANKED = 1'b0,            // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0,   // each network's weight, in 8 bits; 0 for strict priority
    parameter WIDTH = 8,                      // bits of a flit, without `last`
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}},  // bit o*INPUTS + i
    parameter TAG_WIDTH = 1,                  // a flit's highest bits, which may equal tag_i
    parameter [INPUTS*TAG_WIDTH-1:0] IMPLIED = 0,  // for each port, the bits of the tag that are not stored
    parameter INJECTION_PORTS = 1,            // the lowest inputs, which face endpoints
    parameter EJECTION_PORTS = 1,             // the lowest outputs, which face endpoints
    parameter EJECTION_VCS = 1,               // an ejection port has this many of each network's VCs
    parameter CHOICES = 1,                    // pairs of a port mask and a VC mask in a route
    parameter ROUTE_WIDTH = CHOICES * (VCS / NETWORKS + OUTPUTS),  // bits of a route; follows from the others
    parameter [ROUTE_WIDTH-1:0] CONSTANT = 0,  // the bits that are alike in every route, and are not stored
    parameter [ROUTE_WIDTH-1:0] CONSTANT_VALUES = 0,  // the values of the CONSTANT bits
    // What every route's VC mask holds: "one" VC, "all" or "some". Only with "some" must the allocator choose.
    parameter [8*16-1:0] ROUTE_VCS = "some",
    parameter [0:0] ADAPTIVE = 1'b0,          // a route may name several ports
    parameter [OUTPUTS*VCS-1:0] SHARED = {OUTPUTS * VCS{1'b0}},  // the output VCs that are given out only when empty
    parameter SPEEDUP = 1,                    // switch inputs per port; it divides VCS
    parameter AGE_WIDTH = 0,                  // with any, a flit's highest bits are its age, and the oldest head wins
    parameter TICK_BITS = 7,                  // a turn ends, and waiting heads claim VCs, every 2**TICK_BITS busy cycles
    parameter [8*16-1:0] PIPELINE = "two-cycle",  // one of the three above
    parameter [8*16-1:0] ALLOCATOR = "input-first",  // "input-first", "output-first" or "wavefront"
    parameter [8*16-1:0] ARBITER = "round-robin",  // "round-robin" or "matrix"
    parameter [8*16-1:0] CROSSBAR = "mux",    // "mux" or "matrix"
    parameter [8*16-1:0] STORAGE = "auto"     // the KIND of the memory module
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire [TAG_WIDTH-1:0]          tag_i,
    input  wire [INPUTS*VCS-1:0]         in_valid_i,  // per input, at most one VC
    input  wire [INPUTS-1:0]             in_last_i,
    input  wire [INPUTS*ROUTE_WIDTH-1:0] in_route_i,
    input  wire [INPUTS*WIDTH-1:0]       in_flit_i,
    output wire [INPUTS*VCS-1:0]         in_credit_o,
    output wire [(2*INPUTS+OUTPUTS)*VCS+OUTPUTS*SPEEDUP*INPUTS-1:0] view_o,  // for a monitor
    output wire [OUTPUTS*VCS-1:0]        out_valid_o,
    output wire [OUTPUTS-1:0]            out_last_o,
    output wire [OUTPUTS*WIDTH-1:0]      out_flit_o,
    input  wire [OUTPUTS*VCS-1:0]        out_credit_i
);
  generate
    if (PIPELINE != "single-cycle" && PIPELINE != "two-cycle" && PIPELINE != "classic") begin : g_refuses_pipeline
      PIPELINE_is_unknown u_error ();
    end
    if (ROUTE_VCS != "one" && ROUTE_VCS != "all" && ROUTE_VCS != "some") begin : g_refuses_route_vcs
      ROUTE_VCS_is_unknown u_error ();
    end
    if (VCS % NETWORKS != 0) begin : g_refuses_networks
      NETWORKS_must_divide_VCS u_error ();
    end
    if (VCS % SPEEDUP != 0) begin : g_refuses_speedup
      SPEEDUP_must_divide_VCS u_error ();
    end
    if (PIPELINE == "single-cycle" && (STORAGE == "block-ram" || STORAGE == "sram")) begin : g_refuses_storage
      STORAGE_needs_a_cycle_to_read u_error ();
    end
  endgenerate

  localparam STORED_WIDTH = WIDTH - AGE_WIDTH;
  localparam IN_VCS = INPUTS * VCS;
  localparam OUT_VCS = OUTPUTS * VCS;
  // Input VC n uses switch input n % PORTS, which serves GROUP VCs.
  localparam PORTS = SPEEDUP * INPUTS;
  localparam GROUP = VCS / SPEEDUP;
  localparam NETWORK_VCS = VCS / NETWORKS;
  localparam [INPUTS-1:0] LINKS = {INPUTS{1'b1}} << INJECTION_PORTS;
  localparam [0:0] CLASSIC = PIPELINE == "classic";
  localparam GRANT_STAGES = PIPELINE == "single-cycle" ? 0 : 1;
  // A clocked memory is itself the register between the two stages.
  localparam [0:0] READS_LATE = GRANT_STAGES == 1 && STORAGE != "block-ram" && STORAGE != "sram";
  // With one VC and one route, all who wait for an output ask together, and its arbiter is fair.
  localparam [0:0] CLAIMS = VCS > 1 || ADAPTIVE || CLASSIC || AGE_WIDTH > 0 || ALLOCATOR == "wavefront";

  // A bit for each input VC, in slices by VC: VC v of input i is bit v*INPUTS + i.
  wire [IN_VCS-1:0] push, valid, able, allowed, request, is_due, may_claim, claiming, holding, last, releases, acquire;
  wire [IN_VCS-1:0] vc_pick, pick, pop, popped, crowded, admits_claim;
  wire [OUTPUTS*IN_VCS-1:0] target, held_port;
  wire [ROUTE_WIDTH*IN_VCS-1:0] front_route;
  wire [VCS*IN_VCS-1:0] usable;
  // A bit for each switch input.
  wire [PORTS-1:0] pick_last, pick_releases;
  wire [VCS*PORTS-1:0] acquired_vc, switched_vc;
  wire [OUTPUTS*PORTS-1:0] vc_grant, grant;
  // A bit for each output VC.
  wire [OUT_VCS-1:0] room, spare, empty, owned, free, open, busy, claims, claimed, taken, send, released;

  wire [ROUTE_WIDTH*INPUTS-1:0] route;
  wire [INPUTS*STORED_WIDTH-1:0] written;
  wire [PORTS*STORED_WIDTH-1:0] read;
  wire [PORTS*WIDTH-1:0] leaving;
  wire [OUTPUTS*OUTPUTS-1:0] better;
  wire [OUTPUTS-1:0] send_last;

  // It stands still while the router is empty, which saves power.
  reg [TICK_BITS-1:0] busy_cycles_q;
  wire tick = |valid && &busy_cycles_q;
  always @(posedge clk_i) begin
    if (!rst_ni) busy_cycles_q <= {TICK_BITS{1'b0}};
    else if (|valid) busy_cycles_q <= busy_cycles_q + 1'b1;
  end

  nocgen_transpose #(.ROWS(INPUTS), .COLUMNS(VCS)) u_push (.rows_i(in_valid_i), .columns_o(push));
  nocgen_transpose #(.ROWS(INPUTS), .COLUMNS(ROUTE_WIDTH)) u_routes (.rows_i(in_route_i), .columns_o(route));

  nocgen_input_vcs #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .NETWORKS(NETWORKS), .DEPTH(DEPTH), .DEPTHS(IN_DEPTHS),
      .MARKS(OFF_MARKS), .TURNS(TURNS), .EJECTION_PORTS(EJECTION_PORTS), .EJECTION_VCS(EJECTION_VCS),
      .CHOICES(CHOICES), .CONSTANT(CONSTANT), .CONSTANT_VALUES(CONSTANT_VALUES),
      .ROUTE_VCS(ROUTE_VCS), .ADAPTIVE(ADAPTIVE), .SPEEDUP(SPEEDUP), .CLAIMS(CLAIMS),
      .HAND_OVER(CLASSIC && AGE_WIDTH == 0 && FLOW != "cut-through" && FLOW != "bubble"), .SHARED(SHARED)
  ) u_inputs (
      .clk_i          (clk_i),
      .rst_ni         (rst_ni),
      .push_i         (push),
      .last_i         (in_last_i),
      .route_i        (route),
      .room_i         (room),
      .empty_i        (empty),
      .free_i         (free),
      .claimed_i      (claimed),
      .open_i         (open),
      .better_i       (better),
      .may_claim_i    (may_claim),
      .claim_o        (claims),
      .claiming_o     (claiming),
      .valid_o        (valid),
      .route_o        (front_route),
      .request_o      (able),
      .target_o       (target),
      .usable_o       (usable),
      .holding_o      (holding),
      .held_port_o    (held_port),
      .last_o         (last),
      .release_o      (releases),
      .acquire_i      (acquire),
      .acquired_vc_i  (acquired_vc),
      .pop_i          (pop),
      .crowded_o      (crowded),
      .popped_o       (popped)
  );
  nocgen_request_filter #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .STORES(STORES), .ENTERS(ENTERS),
      .NETWORKS(NETWORKS), .RANKED(RANKED), .WEIGHTS(WEIGHTS)
  ) u_filter (
      .clk_i         (clk_i),
      .rst_ni        (rst_ni),
      .tail_arrives_i(push & {VCS{in_last_i}}),
      .tail_leaves_i (pop & last),
      .holding_i     (holding),
      .request_i     (able),
      .target_i      (target),
      .spare_i       (spare),
      .request_o     (allowed),
      .may_claim_o   (admits_claim)
  );
  assign may_claim = is_due & admits_claim;
  nocgen_sliced_mux #(.N(GROUP), .COPIES(PORTS)) u_last (.select_i(pick), .data_i(last), .data_o(pick_last));
  nocgen_sliced_mux #(.N(GROUP), .COPIES(PORTS)) u_release (.select_i(pick), .data_i(releases), .data_o(pick_releases));

  nocgen_input_buffers #(
      .PORTS(PORTS), .VCS(GROUP), .DEPTH(DEPTH), .DEPTHS({SPEEDUP{IN_DEPTHS}}), .WIDTH(STORED_WIDTH),
      .POOLED({SPEEDUP{LINKS & {INPUTS{POOLED}}}}),
      .TAG_WIDTH(TAG_WIDTH), .IMPLIED({SPEEDUP{IMPLIED}}), .STORAGE(STORAGE)
  ) u_buffer (
      .clk_i (clk_i),
      .rst_ni(rst_ni),
      .tag_i (tag_i),
      .push_i(push),
      .flit_i({SPEEDUP{written}}),
      .read_i(READS_LATE ? popped : pick),
      .pop_i (READS_LATE ? popped : pop),
      .flit_o(read)
  );

  genvar o, v;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [PORTS-1:0] winner = grant[o*PORTS+:PORTS];
      assign send_last[o] = |(winner & pick_last);
      // A packet keeps the output until its tail. A head that asked anyway would waste its input's turn,
      // so none does until one has waited long enough to claim.
      for (v = o * VCS; v < (o + 1) * VCS; v = v + NETWORK_VCS) begin : g_network
        wire is_sending = |(winner & ~pick_last) && (NETWORKS == 1 || |send[v+:NETWORK_VCS]);
        assign busy[v+:NETWORK_VCS] = {NETWORK_VCS{!CLASSIC && VCS > 1 && is_sending && !(|claimed[v+:NETWORK_VCS])}};
      end
      assign released[o*VCS+:VCS] = send[o*VCS+:VCS] & {VCS{|(winner & pick_releases)}};
    end

    if (AGE_WIDTH > 0) begin : g_by_age
      wire [IN_VCS-1:0] outranked;
      nocgen_ages #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .SPEEDUP(SPEEDUP),
          .INJECTION_PORTS(INJECTION_PORTS), .WIDTH(AGE_WIDTH), .REST_WIDTH(STORED_WIDTH), .STAGES(GRANT_STAGES)
      ) u_ages (
          .clk_i      (clk_i),
          .rst_ni     (rst_ni),
          .push_i     (push),
          .flit_i     (in_flit_i),
          .rest_o     (written),
          .valid_i    (valid),
          .request_i  (allowed & ~holding),
          .target_i   (target),
          .outranked_o(outranked),
          .overdue_o  (is_due),
          .pick_i     (pick),
          .pop_i      (pop),
          .last_i     (last),
          .rest_i     (read),
          .flit_o     (leaving)
      );
      assign request = allowed & ~outranked;
    end else begin : g_in_turn
      assign request = allowed;
      assign is_due = {IN_VCS{tick}};
      assign written = in_flit_i;
      assign leaving = read;
    end

    if (CLASSIC) begin : g_separate_allocation
      wire unused_switched_vc = |switched_vc;
      nocgen_allocator #(
          .INPUTS(PORTS), .OUTPUTS(OUTPUTS), .VCS(GROUP), .OUT_VCS(VCS), .KIND(ALLOCATOR), .ARBITER(ARBITER),
          .CHOOSES(ROUTE_VCS == "some")
      ) u_vc_allocator (
          .clk_i       (clk_i),
          .rst_ni      (rst_ni),
          .tick_i      (1'b0),
          .request_i   (request & ~holding),
          .target_i    (target),
          .usable_i    (usable),
          .hold_i      ({IN_VCS{1'b0}}),
          .pick_o      (vc_pick),
          .won_o       (acquire),
          .given_vc_o  (acquired_vc),
          .empty_i     (empty),
          .grant_o     (vc_grant),
          .granted_vc_o(taken)
      );
    end else begin : g_combined_allocation
      // A head that wins the switch gets its VC in the same cycle.
      assign {vc_pick, vc_grant, acquire} = {pick, grant, pop};
      assign acquired_vc = switched_vc;
      assign taken = send;
    end

    if (ADAPTIVE && OUTPUTS > 1) begin : g_adaptive
      nocgen_congestion #(.OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .SPEEDUP(SPEEDUP)) u_congestion (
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
      .INPUTS(PORTS), .OUTPUTS(OUTPUTS), .VCS(GROUP), .OUT_VCS(VCS), .KIND(ALLOCATOR), .ARBITER(ARBITER),
      .CHOOSES(ROUTE_VCS == "some" && !CLASSIC)
  ) u_switch_allocator (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .tick_i      (tick),
      .request_i   (CLASSIC ? request & holding : request),
      .target_i    (target),
      .usable_i    (usable),
      .hold_i      (~last & {IN_VCS{VCS > 1}}),  // with one VC, a packet has its ports to itself
      .pick_o      (pick),
      .won_o       (pop),
      .given_vc_o  (switched_vc),
      .empty_i     (empty),
      .grant_o     (grant),
      .granted_vc_o(send)
  );

  nocgen_output_vcs #(
      .OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .DEPTHS(OUT_DEPTHS), .EJECTION_PORTS(EJECTION_PORTS), .FLOW(FLOW),
      .PACKET(PACKET), .SHARED(SHARED)
  ) u_output_vcs (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .acquire_i(taken),
      .send_i   (send),
      .last_i   (send_last),
      .release_i(released),
      .claim_i  (claims),
      .busy_i   (busy),
      .credit_i (out_credit_i),
      .room_o   (room),
      .spare_o  (spare),
      .empty_o  (empty),
      .owned_o  (owned),
      .free_o   (free),
      .open_o   (open),
      .claimed_o(claimed)
  );

  // A slot is credited as it is granted: it is read before a new flit can reach it.
  wire [IN_VCS-1:0] credits = FLOW == "on-off" ? crowded | (popped & {VCS{~LINKS}}) : popped;
  nocgen_transpose #(.ROWS(VCS), .COLUMNS(INPUTS)) u_credits (.rows_i(credits), .columns_o(in_credit_o));

  assign view_o = {grant, send, pop, valid};

  nocgen_switch #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .WIDTH(WIDTH), .TURNS(TURNS), .SPEEDUP(SPEEDUP),
      .CROSSBAR(CROSSBAR), .GRANT_STAGES(GRANT_STAGES), .OUTPUT_STAGES(CLASSIC ? 1 : 0)
  ) u_switch (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .grant_i(grant),
      .send_i (send),
      .last_i (send_last),
      .flit_i (leaving),
      .valid_o(out_valid_o),
      .last_o (out_last_o),
      .flit_o (out_flit_o)
  );

`ifdef nocgen_ASSERTIONS
  nocgen_router_checks #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .WIDTH(WIDTH), .AGE_WIDTH(AGE_WIDTH), .TURNS(TURNS),
      .EJECTION_PORTS(EJECTION_PORTS), .EJECTION_VCS(EJECTION_VCS), .CHOICES(CHOICES), .ROUTE_VCS(ROUTE_VCS),
      .ADAPTIVE(ADAPTIVE), .SHARED(SHARED), .SPEEDUP(SPEEDUP), .CLAIMS(CLAIMS), .CLASSIC(CLASSIC), .STAGES(GRANT_STAGES),
      .NETWORKS(NETWORKS), .IN_DEPTHS(IN_DEPTHS), .OUT_DEPTHS(OUT_DEPTHS), .FLOW(FLOW), .PACKET(PACKET),
      .INJECTION_PORTS(INJECTION_PORTS), .ALLOCATOR(ALLOCATOR)
  ) u_checks (
      .clk_i(clk_i), .rst_ni(rst_ni), .in_valid_i(in_valid_i), .in_last_i(in_last_i), .in_route_i(in_route_i),
      .in_data_i(written), .in_credit_i(in_credit_o), .out_valid_i(out_valid_o), .out_last_i(out_last_o),
      .out_flit_i(out_flit_o), .out_credit_i(out_credit_i), .valid_i(valid), .last_i(last), .route_i(front_route),
      .read_i(read), .holding_i(holding), .held_port_i(held_port), .usable_i(usable), .may_claim_i(may_claim),
      .claiming_i(claiming), .claims_i(claims), .claimed_i(claimed), .owned_i(owned), .room_i(room), .empty_i(empty),
      .free_i(free), .open_i(open), .tick_i(tick), .withdrawn_i(able & ~allowed), .request_i(request), .target_i(target),
      .release_i(releases), .pick_i(pick), .pop_i(pop), .grant_i(grant), .send_i(send), .vc_pick_i(vc_pick),
      .vc_grant_i(vc_grant)
  );
`else
  wire unused_without_assertions = &{1'b0, front_route, held_port, claiming, owned, vc_pick, vc_grant};
`endif
endmodule

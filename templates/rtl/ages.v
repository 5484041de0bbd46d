// Oldest first: of the heads that ask for an output, only the oldest go on to the allocator.
// VC v of input i is bit v*INPUTS + i.
//
// A head's age is what it brought along, plus the time since the head before it left this VC,
// while the VC had flits. At a source that time is multiplied by the source's weight, and each
// packet takes only an eighth of the count away. The source that was served least of late is then
// the oldest, however far away it is. A flit from an endpoint brings the weight, less one, in place
// of an age. A head whose count is full is overdue: nobody is older, and it may claim a VC, which
// bounds its wait.
module nocgen_ages #(
    parameter INPUTS = 5,               // input ports
    parameter OUTPUTS = 5,              // output ports
    parameter VCS = 2,                  // virtual channels of a port
    parameter DEPTH = 4,                // the most flits that a VC holds
    parameter SPEEDUP = 1,              // switch inputs per port; it divides VCS
    parameter INJECTION_PORTS = 1,      // the lowest inputs
    parameter WIDTH = 12,               // bits of an age
    parameter REST_WIDTH = 8,           // a flit is {age, rest}
    parameter STAGES = 1,               // cycles from pick_i to rest_i
    parameter N = VCS * INPUTS,         // input VCs; follows from the others
    parameter PORTS = SPEEDUP * INPUTS  // switch inputs; follows from the others
) (
    input  wire                                 clk_i,
    input  wire                                 rst_ni,
    // The arriving flits.
    input  wire [N-1:0]                         push_i,
    input  wire [INPUTS*(WIDTH+REST_WIDTH)-1:0] flit_i,
    output wire [INPUTS*REST_WIDTH-1:0]         rest_o,
    // The oldest flit of each VC.
    input  wire [N-1:0]                         valid_i,
    input  wire [N-1:0]                         request_i,  // of heads alone
    input  wire [OUTPUTS*N-1:0]                 target_i,
    output wire [N-1:0]                         outranked_o,
    output wire [N-1:0]                         overdue_o,
    // The leaving flits. Only a head's age means anything.
    input  wire [N-1:0]                         pick_i,
    input  wire [N-1:0]                         pop_i,
    input  wire [N-1:0]                         last_i,
    input  wire [PORTS*REST_WIDTH-1:0]          rest_i,
    output wire [PORTS*(WIDTH+REST_WIDTH)-1:0]  flit_o
);
  localparam DECAY_BITS = 3;
  localparam FLIT_WIDTH = WIDTH + REST_WIDTH;
  localparam [WIDTH-1:0] OLDEST = {WIDTH{1'b1}};
  localparam SUM_WIDTH = WIDTH + 1;

  function [WIDTH-1:0] saturated(input [SUM_WIDTH-1:0] sum);
    saturated = sum[WIDTH] ? OLDEST : sum[WIDTH-1:0];
  endfunction

  wire [N*OUTPUTS-1:0] targets;
  nocgen_transpose #(.ROWS(OUTPUTS), .COLUMNS(N)) u_targets (.rows_i(target_i), .columns_o(targets));

  genvar a, b;
  generate
    for (a = 0; a < N; a = a + 1) begin : g_vc
      reg  [WIDTH-1:0] waited_q;
      reg  mid_packet_q;
      wire [WIDTH-1:0] arriving = flit_i[a%INPUTS*FLIT_WIDTH+REST_WIDTH+:WIDTH];
      wire [WIDTH-1:0] age;
      wire [WIDTH-1:0] left;  // of the count, when a head leaves
      wire [SUM_WIDTH-1:0] step;
      if (a % INPUTS < INJECTION_PORTS) begin : g_source
        wire unused_push = push_i[a];
        assign step = {1'b0, arriving} + 1'b1;
        assign left = waited_q - (waited_q >> DECAY_BITS);
        assign age = waited_q;
      end else begin : g_link
        wire [WIDTH-1:0] brought;
        nocgen_flit_buffer #(.VCS(1), .DEPTH(DEPTH), .WIDTH(WIDTH)) u_brought (
            .clk_i (clk_i),
            .rst_ni(rst_ni),
            .tag_i (1'b0),
            .push_i(push_i[a]),
            .flit_i(arriving),
            .read_i(1'b1),
            .pop_i (pop_i[a]),
            .flit_o(brought)
        );
        assign step = 1;
        assign left = {WIDTH{1'b0}};
        assign age = saturated({1'b0, brought} + {1'b0, waited_q});
      end
      always @(posedge clk_i) begin
        mid_packet_q <= rst_ni && (pop_i[a] ? !last_i[a] : mid_packet_q);
        if (!rst_ni) waited_q <= {WIDTH{1'b0}};
        else if (pop_i[a] && !mid_packet_q) waited_q <= left;
        else if (valid_i[a]) waited_q <= saturated({1'b0, waited_q} + step);
      end
      assign overdue_o[a] = &waited_q;
    end

    for (a = 0; a < N; a = a + 1) begin : g_head
      wire [N-1:0] older_rivals;
      for (b = 0; b < N; b = b + 1) begin : g_rival
        wire same_output = |(targets[a*OUTPUTS+:OUTPUTS] & targets[b*OUTPUTS+:OUTPUTS]);
        assign older_rivals[b] = a != b && request_i[b] && same_output && g_vc[b].age > g_vc[a].age;
      end
      assign outranked_o[a] = request_i[a] && |older_rivals;
    end

    for (a = 0; a < INPUTS; a = a + 1) begin : g_arriving
      assign rest_o[a*REST_WIDTH+:REST_WIDTH] = flit_i[a*FLIT_WIDTH+:REST_WIDTH];
    end

    for (a = 0; a < PORTS; a = a + 1) begin : g_leaving
      wire [N/PORTS-1:0] picked;
      wire [N/PORTS*WIDTH-1:0] ages;
      wire [WIDTH-1:0] age;
      reg  [WIDTH-1:0] age_q;
      for (b = 0; b < N / PORTS; b = b + 1) begin : g_candidate
        assign picked[b] = pick_i[b*PORTS+a];
        assign ages[b*WIDTH+:WIDTH] = g_vc[b*PORTS+a].age;
      end
      nocgen_and_or_mux #(.N(N / PORTS), .WIDTH(WIDTH)) u_age (.select_i(picked), .data_i(ages), .data_o(age));
      always @(posedge clk_i) age_q <= age;
      assign flit_o[a*FLIT_WIDTH+:FLIT_WIDTH] = {STAGES == 0 ? age : age_q, rest_i[a*REST_WIDTH+:REST_WIDTH]};
    end
  endgenerate
endmodule

// Checks that one input VC is a FIFO: of flits, and of their routes.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_input_vc_checks #(
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter [0:0] CREDITS = 1'b1,  // otherwise credit_i is on-off's level
    parameter WIDTH = 8,
    parameter ROUTE_WIDTH = 7,
    parameter [0:0] ONE_PORT = 1'b1,
    parameter [0:0] ONE_VC = 1'b0,
    parameter STAGES = 1  // cycles from a pop to its data
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire                   push_i,
    input  wire                   in_last_i,
    input  wire [ROUTE_WIDTH-1:0] in_route_i,
    input  wire [WIDTH-1:0]       in_data_i,
    input  wire                   credit_i,
    // What the router has at the front.
    input  wire                   valid_i,
    input  wire                   last_i,
    input  wire [ROUTE_WIDTH-1:0] route_i,
    input  wire                   release_i,
    input  wire                   pop_i,
    input  wire [WIDTH-1:0]       read_i,
    output wire [WIDTH-1:0]       data_o,  // what should be at the front
    output wire                   mid_packet_o,
    output wire [ROUTE_WIDTH-1:0] packet_route_o,
    output wire                   is_full_o
);
  wire is_empty, last, was_popped;
  wire [ROUTE_WIDTH-1:0] route;
  wire [WIDTH-1:0] popped_data;

  nocgen_shadow_fifo #(.DEPTH(DEPTH), .WIDTH(1 + ROUTE_WIDTH + WIDTH)) u_flits (
      .clk_i(clk_i), .rst_ni(rst_ni), .push_i(push_i), .entry_i({in_last_i, in_route_i, in_data_i}), .pop_i(pop_i),
      .oldest_o({last, route, data_o}), .is_empty_o(is_empty), .is_full_o(is_full_o)
  );
  nocgen_pipe #(.STAGES(STAGES), .DATA_WIDTH(WIDTH)) u_read (
      .clk_i(clk_i), .rst_ni(rst_ni), .control_i(pop_i), .data_i(data_o), .control_o(was_popped), .data_o(popped_data)
  );

  reg popped_q, mid_packet_q, stays_q, hands_over_q;
  reg [ROUTE_WIDTH-1:0] route_q;  // of the latest flit at the front
  always @(posedge clk_i) begin
    popped_q <= rst_ni && pop_i;
    mid_packet_q <= rst_ni && (pop_i ? !last_i : mid_packet_q);
    stays_q <= rst_ni && valid_i && !pop_i;
    hands_over_q <= rst_ni && pop_i && last_i && !release_i;
    if (valid_i) route_q <= route_i;
  end
  assign mid_packet_o = mid_packet_q;
  assign packet_route_o = route_q;

  wire [OUTPUTS-1:0] ports = route_i[0+:OUTPUTS];
  wire [VCS-1:0] vcs = route_i[OUTPUTS+:VCS];
  wire is_no_route = ports == 0 || vcs == 0 || (ONE_PORT && |(ports & (ports - 1'b1))) || (ONE_VC && |(vcs & (vcs - 1'b1)));
  wire [ROUTE_WIDTH-1:0] changed = (route_i ^ route_q) & {ROUTE_WIDTH{valid_i && (mid_packet_q || stays_q || hands_over_q)}};
  wire [ROUTE_WIDTH:0] wrong_front = ({last_i, route_i} ^ {last, route}) & {ROUTE_WIDTH + 1{valid_i}};

  nocgen_assertion #(2) u_buffers__fifo (clk_i, rst_ni, {push_i && is_full_o, pop_i && is_empty});
  nocgen_assertion u_credits__fifo (clk_i, rst_ni, CREDITS && credit_i != popped_q);
  nocgen_assertion #(2 * ROUTE_WIDTH + 4) u_delivery__fifo (clk_i, rst_ni, {
      valid_i == is_empty || (!valid_i && (stays_q || hands_over_q)), valid_i && is_no_route, wrong_front, changed,
      was_popped && read_i !== popped_data
  });
endmodule
/* verilator lint_on WIDTH */

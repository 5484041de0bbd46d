// Puts a header on each beat of an AXI4-Stream, in no time. header_i and deliverable_i are read on a packet's
// first beat. An undeliverable packet is taken whole and dropped. ready_o depends on no stream input.
module nocgen_elastic_injector #(
    parameter HEADER_WIDTH = 4  // bits of a flit's routing header
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire                    valid_i,
    output wire                    ready_o,
    input  wire                    last_i,
    input  wire [HEADER_WIDTH-1:0] header_i,
    input  wire                    deliverable_i,
    output wire                    started_o,  // a packet's first beat is being taken
    output wire                    dropped_o,  // a one-cycle pulse for each dropped packet
    output wire                    link_valid_o,
    input  wire                    link_ready_i,
    output wire [HEADER_WIDTH-1:0] link_header_o
);
  reg in_packet_q, keep_q, dropped_q;
  reg [HEADER_WIDTH-1:0] header_q;

  wire take = valid_i && ready_o;

  // The pause after a drop keeps the pulses of two packets apart.
  assign ready_o = link_ready_i && !dropped_q;
  assign link_valid_o = valid_i && !dropped_q && (in_packet_q ? keep_q : deliverable_i);
  assign link_header_o = in_packet_q ? header_q : header_i;
  assign started_o = take && !in_packet_q;
  assign dropped_o = dropped_q;

  always @(posedge clk_i) begin
    if (!rst_ni) {in_packet_q, dropped_q} <= 2'b00;
    else {in_packet_q, dropped_q} <= {take ? !last_i : in_packet_q, started_o && !deliverable_i};
    if (started_o) {header_q, keep_q} <= {header_i, deliverable_i};
  end

`ifdef nocgen_ASSERTIONS
  nocgen_elastic_injector_checks #(.HEADER_WIDTH(HEADER_WIDTH)) u_checks (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(valid_i), .ready_i(ready_o), .last_i(last_i), .header_i(header_i),
      .deliverable_i(deliverable_i), .dropped_i(dropped_o), .link_valid_i(link_valid_o), .link_ready_i(link_ready_i),
      .link_header_i(link_header_o)
  );
`endif
endmodule

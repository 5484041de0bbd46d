// The VCs whose next flit waits in a link's queue: it would have arrived by now if the link were empty.
module nocgen_link_watch #(
    parameter VCS = 2,    // virtual channels of the link
    parameter DELAY = 2,  // cycles that a flit takes on the empty link
    parameter DEPTH = 4   // the most flits of one VC that can be on their way
) (
    input  wire           clk_i,
    input  wire           rst_ni,
    input  wire [VCS-1:0] sent_i,
    input  wire [VCS-1:0] arrived_i,
    output wire [VCS-1:0] waits_o
);
  localparam WIDTH = $clog2(DEPTH + 1);

  wire [VCS-1:0] due;
  wire unused_data;

  nocgen_pipe #(.STAGES(DELAY), .CONTROL_WIDTH(VCS), .DATA_WIDTH(1)) u_due (
      .clk_i(clk_i), .rst_ni(rst_ni), .control_i(sent_i), .data_i(1'b0), .control_o(due), .data_o(unused_data)
  );

  genvar v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      reg [WIDTH-1:0] late_q;
      always @(posedge clk_i) begin
        if (!rst_ni) late_q <= {WIDTH{1'b0}};
        else if (due[v] != arrived_i[v]) late_q <= due[v] ? late_q + 1'b1 : late_q - 1'b1;
      end
      assign waits_o[v] = (due[v] || |late_q) && !arrived_i[v];
    end
  endgenerate
endmodule

// The rank of a response: that of its manager, or, if that manager goes by AxQOS, that of its latest request here.
module nocgen_axi_response_rank #(
    parameter MANAGERS = 3,                                  // 1 to 2**NUMBER_WIDTH
    parameter NUMBER_WIDTH = 2,                              // bits of a manager's number; at least 1
    parameter RANK_WIDTH = 2,                                // bits of a rank; at least 1
    parameter [MANAGERS*RANK_WIDTH-1:0] RANKS = 6'b00_10_01, // each manager's, where it is fixed
    parameter [MANAGERS-1:0] VARIES = 3'b100                 // the managers for which it is not
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire                    request_valid_i,
    input  wire [NUMBER_WIDTH-1:0] requester_i,
    input  wire [RANK_WIDTH-1:0]   request_rank_i,
    input  wire [NUMBER_WIDTH-1:0] manager_i,
    output wire [RANK_WIDTH-1:0]   rank_o
);
  wire [MANAGERS*RANK_WIDTH-1:0] ranks;
  wire unused_if_fixed = &{1'b0, clk_i, rst_ni, request_valid_i, requester_i, request_rank_i};

  genvar m;
  generate
    for (m = 0; m < MANAGERS; m = m + 1) begin : g_manager
      if (VARIES[m]) begin : g_latest
        localparam [31:0] NUMBER = m;
        reg [RANK_WIDTH-1:0] rank_q;
        assign ranks[m*RANK_WIDTH+:RANK_WIDTH] = rank_q;
        always @(posedge clk_i) begin
          if (!rst_ni) rank_q <= {RANK_WIDTH{1'b0}};
          else if (request_valid_i && requester_i == NUMBER[NUMBER_WIDTH-1:0]) rank_q <= request_rank_i;
        end
      end else begin : g_fixed
        assign ranks[m*RANK_WIDTH+:RANK_WIDTH] = RANKS[m*RANK_WIDTH+:RANK_WIDTH];
      end
    end
  endgenerate

  nocgen_index_mux #(.N(MANAGERS), .INDEX_WIDTH(NUMBER_WIDTH), .WIDTH(RANK_WIDTH)) u_rank (.index_i(manager_i), .data_i(ranks), .data_o(rank_o));
endmodule

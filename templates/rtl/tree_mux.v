// One-hot multiplexer as a tree of 2:1 multiplexers over the CONNECTED inputs.
// A level shares one select line, so two levels fit a 6-input LUT.
// The output is arbitrary when nothing is selected.
module nocgen_tree_mux #(
    parameter N = 4,                          // inputs
    parameter WIDTH = 8,                      // bits of each
    parameter [N-1:0] CONNECTED = {N{1'b1}},  // the inputs that can be selected; at least one
    parameter SELECT_STAGES = 0               // 0 or 1 cycles from select_i to its data
) (
    input  wire               clk_i,
    input  wire [N-1:0]       select_i,
    input  wire [N*WIDTH-1:0] data_i,
    output wire [WIDTH-1:0]   data_o
);
  generate
    if (CONNECTED == 0) begin : g_refuses_connected
      CONNECTED_must_have_a_bit_set u_error ();
    end
  endgenerate

  // The leaf that an input would feed: the number of connected inputs below it.
  function integer leaf_of(input integer source);
    integer k;
    begin
      leaf_of = 0;
      for (k = 0; k < source; k = k + 1) if (CONNECTED[k]) leaf_of = leaf_of + 1;
    end
  endfunction

  function integer source_of(input integer leaf);
    integer k;
    begin
      source_of = 0;
      for (k = 0; k < N; k = k + 1) if (CONNECTED[k] && leaf_of(k) == leaf) source_of = k;
    end
  endfunction

  // The inputs that pass through the upper branch of a multiplexer in a level.
  function [N-1:0] upper_inputs(input integer height);
    integer k;
    for (k = 0; k < N; k = k + 1)
      upper_inputs[k] = CONNECTED[k] && (leaf_of(k) >> (height - 1)) % 2 == 1;
  endfunction

  localparam LEAVES = leaf_of(N);
  localparam LEVELS = $clog2(LEAVES);

  wire unused_inputs = &{1'b0, clk_i, select_i, data_i};  // those not connected

  genvar level, n;
  generate
    for (level = 0; level <= LEVELS; level = level + 1) begin : g_level
      if (level > 0) begin : g_select
        localparam [N-1:0] UPPER = upper_inputs(level);
        wire upper_d = |(select_i & UPPER);
        wire upper;
        if (SELECT_STAGES > 0) begin : g_registered
          reg upper_q;
          always @(posedge clk_i) upper_q <= upper_d;
          assign upper = upper_q;
        end else if (LEVELS > 1) begin : g_kept
          // select_i comes late. A mapper that sees this builds every bit straight from it, in twice the LUTs.
          // A single level takes one LUT a bit either way.
          (* keep_hierarchy = "yes" *)
          nocgen_boundary u_boundary (.signal_i(upper_d), .signal_o(upper));
        end else begin : g_direct
          assign upper = upper_d;
        end
      end
      for (n = 0; (n << level) < LEAVES; n = n + 1) begin : g_node
        wire [WIDTH-1:0] data;
        if (level == 0) begin : g_leaf
          localparam SOURCE = source_of(n);
          assign data = data_i[SOURCE*WIDTH+:WIDTH];
        end else if (((2 * n + 1) << (level - 1)) < LEAVES) begin : g_pair
          assign data = g_level[level].g_select.upper ? g_level[level-1].g_node[2*n+1].data
                                                      : g_level[level-1].g_node[2*n].data;
        end else begin : g_odd_one
          assign data = g_level[level-1].g_node[2*n].data;
        end
      end
    end
  endgenerate
  assign data_o = g_level[LEVELS].g_node[0].data;
endmodule

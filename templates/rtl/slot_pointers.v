// For each of PORTS memories, a pointer for each VC into its own DEPTH slots.
// VC v of port p is bit v*PORTS + p. All pointers start at slot 0.
module nocgen_slot_pointers #(
    parameter PORTS = 1,         // memories
    parameter VCS = 2,           // virtual channels of a port
    parameter DEPTH = 4,         // the most flits that a VC holds
    parameter ADDRESS_WIDTH = 3  // at least one bit, and enough for VCS * DEPTH slots
) (
    input  wire                           clk_i,
    input  wire                           rst_ni,
    input  wire [VCS*PORTS-1:0]           advance_i,
    input  wire [VCS*PORTS-1:0]           vc_i,      // at most one VC of each port
    output wire [PORTS*ADDRESS_WIDTH-1:0] address_o  // where that VC's pointer is, by port
);
  localparam N = VCS * PORTS;
  localparam SLOT_WIDTH = $clog2(DEPTH);
  localparam [0:0] WRAPS_BY_ITSELF = (1 << SLOT_WIDTH) == DEPTH;
  localparam [31:0] LAST_SLOT = DEPTH - 1;

  // The VCs whose first slot's address has a bit set.
  function [N-1:0] bases_with(input integer position);
    integer n;
    for (n = 0; n < N; n = n + 1) bases_with[n] = (n / PORTS * DEPTH >> position) % 2 == 1;
  endfunction

  wire [N-1:0] vc = VCS == 1 ? {N{1'b1}} : vc_i;
  wire [N-1:0] restart;

  genvar b, p;
  generate
    for (b = 0; b <= SLOT_WIDTH; b = b + 1) begin : g_bit
      wire [N-1:0] carry, at_last;  // from the bits below b
      if (b == 0) begin : g_none
        assign carry = advance_i;
        assign at_last = advance_i;
      end else begin : g_stored
        reg [N-1:0] pointer_q;
        always @(posedge clk_i) begin
          if (!rst_ni) pointer_q <= {N{1'b0}};
          else pointer_q <= (pointer_q ^ g_bit[b-1].carry) & ~restart;
        end
        assign carry = g_bit[b-1].carry & pointer_q;
        assign at_last = g_bit[b-1].at_last & (LAST_SLOT[b-1] ? pointer_q : {N{1'b1}});
      end
    end

    for (p = 0; p < PORTS; p = p + 1) begin : g_port
      localparam [PORTS-1:0] THIS_PORT = 1 << p;
      wire [N-1:0] chosen = vc & {VCS{THIS_PORT}};
      wire [ADDRESS_WIDTH-1:0] base, slot;
      for (b = 0; b < ADDRESS_WIDTH; b = b + 1) begin : g_address
        localparam [N-1:0] BASES = bases_with(b);
        assign base[b] = |(chosen & BASES);
        if (b < SLOT_WIDTH) begin : g_pointer
          assign slot[b] = |(chosen & g_bit[b+1].g_stored.pointer_q);
        end else begin : g_padding
          assign slot[b] = 1'b0;
        end
      end
      assign address_o[p*ADDRESS_WIDTH+:ADDRESS_WIDTH] = WRAPS_BY_ITSELF ? base | slot : base + slot;
    end
  endgenerate

  wire unused_when_shallow = &{1'b0, clk_i, rst_ni, restart, g_bit[SLOT_WIDTH].carry};
  assign restart = WRAPS_BY_ITSELF ? {N{1'b0}} : g_bit[SLOT_WIDTH].at_last;
endmodule

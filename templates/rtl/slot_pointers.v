// A pointer for each VC into its own DEPTH slots of a shared memory. All start at slot 0.
module nocgen_slot_pointers #(
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter ADDRESS_WIDTH = 3  // at least one bit, and enough for VCS * DEPTH slots
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire [VCS-1:0]           advance_i,
    input  wire [VCS-1:0]           vc_i,  // at most one
    output wire [ADDRESS_WIDTH-1:0] address_o
);
  localparam SLOT_WIDTH = $clog2(DEPTH);
  localparam [0:0] WRAPS_BY_ITSELF = (1 << SLOT_WIDTH) == DEPTH;
  localparam [31:0] LAST_SLOT = DEPTH - 1;

  // The VCs whose first slot's address has a bit set.
  function [VCS-1:0] bases_with(input integer position);
    integer v;
    for (v = 0; v < VCS; v = v + 1) bases_with[v] = (v * DEPTH >> position) % 2 == 1;
  endfunction

  wire [VCS-1:0] vc = VCS == 1 ? {VCS{1'b1}} : vc_i;
  wire [VCS-1:0] restart;
  wire [ADDRESS_WIDTH-1:0] base, slot;

  genvar b;
  generate
    for (b = 0; b <= SLOT_WIDTH; b = b + 1) begin : g_bit
      wire [VCS-1:0] carry, at_last;  // from the bits below b
      if (b == 0) begin : g_none
        assign carry = advance_i;
        assign at_last = advance_i;
      end else begin : g_stored
        reg [VCS-1:0] pointer_q;
        always @(posedge clk_i) begin
          if (!rst_ni) pointer_q <= {VCS{1'b0}};
          else pointer_q <= (pointer_q ^ g_bit[b-1].carry) & ~restart;
        end
        assign carry = g_bit[b-1].carry & pointer_q;
        assign at_last = g_bit[b-1].at_last & (LAST_SLOT[b-1] ? pointer_q : {VCS{1'b1}});
        assign slot[b-1] = |(pointer_q & vc);
      end
    end

    for (b = 0; b < ADDRESS_WIDTH; b = b + 1) begin : g_address
      localparam [VCS-1:0] BASES = bases_with(b);
      assign base[b] = |(vc & BASES);
      if (b >= SLOT_WIDTH) begin : g_padding
        assign slot[b] = 1'b0;
      end
    end
  endgenerate

  wire unused_when_shallow = &{1'b0, clk_i, rst_ni, restart, g_bit[SLOT_WIDTH].carry};
  assign restart = WRAPS_BY_ITSELF ? {VCS{1'b0}} : g_bit[SLOT_WIDTH].at_last;
  assign address_o = WRAPS_BY_ITSELF ? base | slot : base + slot;
endmodule

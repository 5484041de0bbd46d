// Checks that write data comes a piece at a time, in the order of the addresses and as long as they say, and that each
// beat has its address's mark. Either channel may be ahead of the other.
module nocgen_axi_write_checks #(
    parameter KEY_WIDTH = 1,  // bits that go with an address
    parameter MOST = 2        // pieces in flight
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire                 takes_address_i,
    input  wire [KEY_WIDTH-1:0] key_i,
    input  wire [7:0]           len_i,
    input  wire                 address_mark_i,
    input  wire                 takes_beat_i,
    input  wire                 beat_mark_i,
    input  wire                 last_i,
    output wire                 completes_o,  // a piece's address and all its data have come
    output wire [KEY_WIDTH-1:0] key_o,
    output wire                 mark_o
);
  reg [1:0] count_q;
  reg mark_q;
  always @(posedge clk_i) begin
    if (!rst_ni) {count_q, mark_q} <= 0;
    else if (takes_beat_i) {count_q, mark_q} <= last_i ? 3'd0 : {count_q + 2'd1, beat_mark_i};
  end

  wire ends = takes_beat_i && last_i;
  wire [KEY_WIDTH+2:0] address = {key_i, len_i[1:0], address_mark_i};
  wire [KEY_WIDTH+2:0] early_address;
  wire [2:0] early_data;
  wire no_address, no_data, addresses_full, data_full;
  nocgen_shadow_fifo #(.DEPTH(MOST), .WIDTH(KEY_WIDTH + 3)) u_addresses (
      .clk_i(clk_i), .rst_ni(rst_ni), .push_i(takes_address_i), .entry_i(address), .pop_i(completes_o),
      .oldest_o(early_address), .is_empty_o(no_address), .is_full_o(addresses_full)
  );
  nocgen_shadow_fifo #(.DEPTH(MOST), .WIDTH(3)) u_data (
      .clk_i(clk_i), .rst_ni(rst_ni), .push_i(ends), .entry_i({count_q, beat_mark_i}), .pop_i(completes_o),
      .oldest_o(early_data), .is_empty_o(no_data), .is_full_o(data_full)
  );

  wire [1:0] len;
  assign completes_o = (takes_address_i || !no_address) && (ends || !no_data);
  assign {key_o, len, mark_o} = no_address ? address : early_address;

  nocgen_assertion #(4) u_axi_writes__shared (clk_i, rst_ni, {
      completes_o && {len, mark_o} != (no_data ? {count_q, beat_mark_i} : early_data),
      takes_address_i && len_i > 8'd3,
      takes_beat_i && !last_i && count_q == 2'd3,
      takes_beat_i && count_q != 2'd0 && beat_mark_i != mark_q
  });
  nocgen_assertion #(2) u_axi_room__shared (clk_i, rst_ni, {takes_address_i && addresses_full, ends && data_full});
endmodule

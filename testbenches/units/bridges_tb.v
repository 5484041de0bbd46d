// The bridges before a subordinate that stalls and fails, closed at random. The Wishbone manager withdraws requests.
`include "unit.vh"

module bridges_tb;
  `ROUNDS(4, 1000)
  bridges_case #(0) u_wishbone (clk, rst_n, cycle);
  bridges_case #(1) u_ahb (clk, rst_n, cycle);
endmodule

module bridges_case #(parameter IS_AHB = 0) (input wire clk, input wire rst_n, input wire [31:0] cycle);
  reg close = 1'b0, awready, wready, arready, bvalid = 1'b0, rvalid = 1'b0, fails;
  reg [63:0] rdata;
  wire drained, awvalid, wvalid, arvalid;
  wire [11:0] awaddr;
  wire [2:0] awsize, awprot;
  wire [63:0] wdata, data;
  wire [7:0] wstrb;

  // The request that the manager shows, and the one that the bridge has taken.
  reg asks = 1'b0, write, own_write;
  reg [11:0] address, own_address;
  reg [2:0] size, own_size;
  reg [1:0] prot, own_prot;
  reg [7:0] lanes, own_lanes;
  reg [63:0] written, own_written;
  reg busy, wanted, has_aw, has_w, has_ar, owes, failed, was_closed, was_idle, was_erring;
  reg [63:0] answer;
  wire stall, ack, err, hready, hresp;
  wire takes = IS_AHB ? asks && hready : asks && !busy && stall && !close;
  wire ends = IS_AHB ? hready && owes : ack || err;

  generate
    if (IS_AHB) begin : g_ahb
      nocgen_ahb_bridge #(12, 3) u_bridge (
          clk, rst_n, close, drained, {asks, size[0]}, write, address, size, 3'd1, {2'b01, prot}, own_written, hready, hresp, data,
          awvalid, awready, wvalid, wready, bvalid, {fails, 1'b1}, arvalid, arready, rvalid, {fails, 1'b1}, rdata,
          awaddr, awsize, awprot, wdata, wstrb
      );
    end else begin : g_wishbone
      nocgen_wishbone_bridge #(12, 3) u_bridge (
          clk, rst_n, close, drained, asks || prot[0], asks || !prot[0], write, {address[11:3], size}, lanes, written, stall, ack, err, data,
          awvalid, awready, wvalid, wready, bvalid, {fails, 1'b1}, arvalid, arready, rvalid, {fails, 1'b1}, rdata,
          awaddr, awsize, awprot, wdata, wstrb
      );
    end
  endgenerate

  integer ended = 0, dropped = 0, waited = 0;
  reg [2:0] new_size;
  reg [11:0] new_address;
  reg [7:0] block;
  always @(posedge clk) begin
    {awready, wready, arready, fails, rdata} <= {$random, $random, $random};
    if (!rst_n) begin
      {asks, busy, has_aw, has_w, has_ar, bvalid, rvalid, owes, was_erring, was_idle} <= 1;
      was_closed <= 1'b1;
      waited = 0;
      if (cycle % 1000 > 0) `CHECK(data === 64'd0, "a reset leaves read data")
    end else begin
      `CHECK({awvalid, wvalid, arvalid} === ({3{busy}} & {own_write, own_write, !own_write} & ~{has_aw, has_w, has_ar}), "a VALID is wrong")
      if (busy) `CHECK({awaddr, awsize, awprot} === {own_address, own_size, IS_AHB ? {!own_prot[0], 1'b1, own_prot[1]} : 3'd2}, "a wrong address")
      if (wvalid) `CHECK({wdata, wstrb} === {own_written, own_lanes}, "wrong write data")
      if (IS_AHB) `CHECK(was_erring === (hready && hresp) && !(hready && busy) && (owes || !hresp), "HREADY is early, or ERROR misshapen")
      if (!IS_AHB) `CHECK(ends === owes && stall === !ends && !(ack && err), "an answer is missing, or is not wanted")
      if (ends) `CHECK({IS_AHB ? hresp : err, data} === {failed, answer}, "a wrong answer")
      if (drained && cycle % 1000 > 2) `CHECK(was_closed && !busy && !(IS_AHB && hready), "it is drained while it is open or busy")
      if (was_closed && was_idle) `CHECK(drained, "it does not drain")
      waited = close || takes || !asks ? 0 : waited + 1;
      `CHECK(waited < 60, "a request is never taken")

      {was_closed, was_erring} <= {close, hresp && !hready};
      was_idle <= !busy && !(IS_AHB && (hready || hresp));
      {has_aw, has_w, has_ar} <= {has_aw, has_w, has_ar} | {awvalid && awready, wvalid && wready, arvalid && arready};
      {bvalid, rvalid} <= {has_aw && has_w, has_ar} & {2{!bvalid && !rvalid && `ONE_IN(2)}};
      wanted <= takes || (wanted && asks);
      if (ends) owes <= 1'b0;
      if (bvalid || rvalid) begin
        {busy, has_aw, has_w, has_ar} <= 4'd0;
        {owes, failed, answer} <= {IS_AHB || (wanted && asks), fails, rvalid && !fails ? rdata : 64'd0};
        dropped = dropped + !(wanted && asks);
      end
      if (takes) {busy, own_write, own_address, own_size, own_prot, own_lanes, own_written} <= {1'b1, write, address, size, prot, lanes, written};
      ended = ended + ends;
      if (`ONE_IN(close ? 10 : 40)) close <= !close;

      // On Wishbone, any lanes that need just this size.
      new_size = `BELOW(4);
      new_address = $random << new_size;
      block = ~(8'hff << (1 << new_size));
      if (!IS_AHB && new_size > 0) block = (block & $random) | 8'd1 << `BELOW(1 << new_size - 1) | 8'd1 << (1 << new_size) - 1 - `BELOW(1 << new_size - 1);
      if (!IS_AHB && new_size == 3 && `ONE_IN(4)) block = 8'd0;
      if (!asks || (IS_AHB ? takes : ends)) begin
        {asks, write, prot, written} <= {$random, $random, $random};
        {address, size, lanes} <= {new_address, new_size, block << new_address[2:0]};
      end else if (!IS_AHB && `ONE_IN(25)) begin
        asks <= 1'b0;
      end
    end
    if (cycle == 3999) `CHECK(ended > 150 && dropped > 20, "transfers are rare")
  end
endmodule

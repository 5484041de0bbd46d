// An AXI4 subordinate that takes one burst at a time, and walks through its bytes: one access for each register that a
// beat covers, by rising address. A write leaves out the registers in which it has no strobe. A response is the first
// error among its accesses, and the bytes of a read are zero unless an access has brought them without an error.
module nocgen_segment_walker #(
    parameter ADDRESS_WIDTH = 16,  // bits of an address; at least 12
    parameter ID_WIDTH = 2,        // bits of an ID; at least 1
    parameter BUS_SIZE = 3,        // log2 of the bytes of an AXI beat; 2 to 7
    parameter WORD_SIZE = 2        // log2 of the bytes of the widest access; 2 to BUS_SIZE
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      arvalid_i,
    output wire                      arready_o,
    input  wire [ID_WIDTH-1:0]       arid_i,
    input  wire [ADDRESS_WIDTH-1:0]  araddr_i,
    input  wire [7:0]                arlen_i,
    input  wire [2:0]                arsize_i,
    input  wire [1:0]                arburst_i,
    input  wire [2:0]                arprot_i,
    output wire                      rvalid_o,
    input  wire                      rready_i,
    output reg  [ID_WIDTH-1:0]       rid_o,
    output reg  [(8<<BUS_SIZE)-1:0]  rdata_o,
    output wire [1:0]                rresp_o,
    output wire                      rlast_o,
    input  wire                      awvalid_i,
    output wire                      awready_o,
    input  wire [ID_WIDTH-1:0]       awid_i,
    input  wire [ADDRESS_WIDTH-1:0]  awaddr_i,
    input  wire [7:0]                awlen_i,
    input  wire [2:0]                awsize_i,
    input  wire [1:0]                awburst_i,
    input  wire [2:0]                awprot_i,
    input  wire                      wvalid_i,
    output wire                      wready_o,
    input  wire [(8<<BUS_SIZE)-1:0]  wdata_i,
    input  wire [(1<<BUS_SIZE)-1:0]  wstrb_i,
    input  wire                      wlast_i,
    output reg                       bvalid_o,
    input  wire                      bready_i,
    output reg  [ID_WIDTH-1:0]       bid_o,
    output wire [1:0]                bresp_o,

    output reg                       busy_o,      // it is in a burst, and at address_o
    output reg  [ADDRESS_WIDTH-1:0]  address_o,
    input  wire [2:0]                register_i,  // log2 of the bytes of the register there; up to WORD_SIZE
    output wire                      valid_o,     // an access, which stays until done_i
    output reg                       write_o,
    output wire [ID_WIDTH-1:0]       id_o,
    output reg  [2:0]                prot_o,
    output wire [2:0]                size_o,
    output wire [(1<<WORD_SIZE)-1:0] lanes_o,     // a write's strobes, or all the bytes of size_o
    output wire [(8<<WORD_SIZE)-1:0] data_o,
    input  wire                      done_i,      // only with valid_o
    input  wire [1:0]                resp_i,
    input  wire [(8<<WORD_SIZE)-1:0] data_i
);
  generate
    if (WORD_SIZE < 2 || WORD_SIZE > BUS_SIZE) begin : g_refuses_word
      WORD_SIZE_must_be_2_to_BUS_SIZE u_error ();
    end
  endgenerate

  localparam [1:0] FIXED = 2'd0, WRAP = 2'd2;
  localparam BYTES = 1 << WORD_SIZE;
  localparam [11:0] IN_BUS = ~(12'hfff << BUS_SIZE), IN_WORD = ~(12'hfff << WORD_SIZE);
  localparam [2:0] SIZE_BITS = BUS_SIZE > 3 ? 3'd7 : 3'd3;

  reg beat_done_q;
  reg [7:0] len_q, count_q;
  reg [2:0] size_q;
  reg [1:0] burst_q, resp_q;
  reg [BUS_SIZE-1:0] start_q;  // where each beat of a FIXED burst starts

  // Masks of the address bits within a beat and within an access, and of those that move.
  wire [11:0] offset = address_o[11:0];
  wire [11:0] in_beat = ~(12'hfff << size_q) & IN_BUS;
  wire [11:0] in_access = ~(12'hfff << register_i) & IN_WORD & in_beat;
  wire [11:0] moving = burst_q == FIXED ? in_beat : burst_q == WRAP ? {8'd0, len_q[3:0]} << size_q | in_beat : 12'hfff;
  wire [11:0] moved = (offset & ~moving) | (((offset | in_access) + 12'd1) & moving);
  wire ends_beat = &(offset | in_access | ~in_beat);
  wire [11:0] word = (offset & IN_BUS) >> WORD_SIZE;
  wire [BYTES-1:0] covered;

  assign size_o = size_q < register_i ? size_q : register_i;
  assign data_o = wdata_i[word*8*BYTES+:8*BYTES];
  assign lanes_o = write_o ? covered & wstrb_i[word*BYTES+:BYTES] : covered;

  wire walks = busy_o && !beat_done_q && !bvalid_o && (!write_o || wvalid_i);
  wire steps = done_i || (walks && !valid_o);
  wire takes = !busy_o && (write_o ? awvalid_i : arvalid_i);
  wire beat_leaves = rvalid_o && rready_i;
  wire ends = (beat_leaves && rlast_o) || (bvalid_o && bready_i);
  wire [ADDRESS_WIDTH-1:0] start = write_o ? awaddr_i : araddr_i;

  assign valid_o = walks && (!write_o || |lanes_o);
  assign id_o = write_o ? bid_o : rid_o;
  assign {awready_o, arready_o} = {!busy_o && write_o, !busy_o && !write_o};
  assign {wready_o, rvalid_o} = {beat_done_q && write_o, beat_done_q && !write_o};
  assign {rresp_o, bresp_o, rlast_o} = {resp_q, resp_q, count_q == len_q};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      {busy_o, write_o, beat_done_q, bvalid_o} <= 4'd0;
    end else begin
      busy_o <= takes || (busy_o && !ends);
      // Reads and writes take turns.
      if ((ends || (!busy_o && !takes)) && (write_o ? arvalid_i : awvalid_i)) write_o <= !write_o;
      beat_done_q <= (steps && ends_beat) || (rvalid_o && !rready_i);
      bvalid_o <= (wready_o && wlast_i) || (bvalid_o && !bready_i);
    end

    if (takes) begin
      {address_o, start_q, rid_o, bid_o} <= {start, start[BUS_SIZE-1:0], arid_i, awid_i};
      {len_q, burst_q, prot_o} <= write_o ? {awlen_i, awburst_i, awprot_i} : {arlen_i, arburst_i, arprot_i};
      size_q <= (write_o ? awsize_i : arsize_i) & SIZE_BITS;
    end else if (steps) begin
      address_o[11:0] <= moved;
      if (ends_beat && burst_q == FIXED) address_o[BUS_SIZE-1:0] <= start_q;
    end

    if (!busy_o) count_q <= 8'd0;
    else if (beat_leaves) count_q <= count_q + 8'd1;

    if (!busy_o || beat_leaves) resp_q <= 2'd0;
    else if (done_i && !resp_q[1]) resp_q <= resp_i;
  end

  genvar b;
  generate
    for (b = 0; b < 1 << BUS_SIZE; b = b + 1) begin : g_byte
      localparam [11:0] PLACE = b;
      if (b < BYTES) begin : g_covered
        assign covered[b] = ((offset ^ PLACE) & IN_WORD & ~in_access) == 12'd0;
      end
      wire arrives = done_i && !resp_i[1] && covered[b%BYTES] && word == PLACE >> WORD_SIZE;
      always @(posedge clk_i) begin
        if (!busy_o || beat_leaves) rdata_o[8*b+:8] <= 8'd0;
        else if (arrives) rdata_o[8*b+:8] <= data_i[8*(b%BYTES)+:8];
      end
    end
  endgenerate
endmodule

// The flits of one port: a FIFO of DEPTH slots for each VC, all in one memory.
// The memory has no reset, so it maps to LUT RAM. Credits keep it from overflowing.
module nocgen_flit_buffer #(
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter WIDTH = 8,
    parameter READ_LATENCY = 0  // 0 or 1 cycles from read_i to flit_o
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [VCS-1:0]   push_i,  // at most one VC
    input  wire [WIDTH-1:0] flit_i,
    input  wire [VCS-1:0]   read_i,  // the VC whose oldest flit is wanted
    input  wire [VCS-1:0]   pop_i,   // none, or the VC being read
    output wire [WIDTH-1:0] flit_o
);
  localparam SLOT_WIDTH = DEPTH > 1 ? $clog2(DEPTH) : 1;
  localparam ADDRESS_WIDTH = VCS * DEPTH > 1 ? $clog2(VCS * DEPTH) : 1;
  localparam [31:0] LAST_SLOT = DEPTH - 1;

  // Each VC has a pointer, which is a slot within the VC's own part of the memory.
  function [ADDRESS_WIDTH-1:0] address(input [VCS*SLOT_WIDTH-1:0] slots, input [VCS-1:0] vc);
    integer v;
    reg [ADDRESS_WIDTH-1:0] base, offset;
    begin
      address = {ADDRESS_WIDTH{1'b0}};
      base = {ADDRESS_WIDTH{1'b0}};
      offset = {ADDRESS_WIDTH{1'b0}};
      for (v = 0; v < VCS; v = v + 1) begin
        offset[SLOT_WIDTH-1:0] = slots[v*SLOT_WIDTH+:SLOT_WIDTH];
        address = address | ((base + offset) & {ADDRESS_WIDTH{vc[v] || VCS == 1}});
        base = base + LAST_SLOT[ADDRESS_WIDTH-1:0] + 1'b1;
      end
    end
  endfunction

  function [VCS*SLOT_WIDTH-1:0] advanced(input [VCS*SLOT_WIDTH-1:0] slots, input [VCS-1:0] vc);
    integer v;
    reg [SLOT_WIDTH-1:0] slot;
    for (v = 0; v < VCS; v = v + 1) begin
      slot = slots[v*SLOT_WIDTH+:SLOT_WIDTH];
      if (vc[v]) slot = slot == LAST_SLOT[SLOT_WIDTH-1:0] ? {SLOT_WIDTH{1'b0}} : slot + 1'b1;
      advanced[v*SLOT_WIDTH+:SLOT_WIDTH] = slot;
    end
  endfunction

  reg [WIDTH-1:0] flits_q[0:VCS*DEPTH-1];
  reg [VCS*SLOT_WIDTH-1:0] write_slots_q, read_slots_q;

  always @(posedge clk_i) begin
    if (|push_i) flits_q[address(write_slots_q, push_i)] <= flit_i;
  end

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      write_slots_q <= {VCS * SLOT_WIDTH{1'b0}};
      read_slots_q  <= {VCS * SLOT_WIDTH{1'b0}};
    end else begin
      if (|push_i) write_slots_q <= advanced(write_slots_q, push_i);
      if (|pop_i) read_slots_q <= advanced(read_slots_q, pop_i);
    end
  end

  generate
    if (READ_LATENCY == 0) begin : g_direct
      assign flit_o = flits_q[address(read_slots_q, read_i)];
    end else begin : g_registered
      reg [ADDRESS_WIDTH-1:0] read_address_q;
      always @(posedge clk_i) read_address_q <= address(read_slots_q, read_i);
      assign flit_o = flits_q[read_address_q];
    end
  endgenerate
endmodule

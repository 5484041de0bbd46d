// The addresses of a memory that several VCs share. Each VC's flits form a linked list.
// Credits keep a slot free for every push.
module nocgen_slot_lists #(
    parameter VCS = 2,           // virtual channels of a port
    parameter SLOTS = 8,         // words of the memory
    parameter ADDRESS_WIDTH = 3  // bits of a word's address; at least 1
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire [VCS-1:0]           push_i,  // at most one
    output wire [ADDRESS_WIDTH-1:0] write_address_o,
    input  wire [VCS-1:0]           read_i,  // at most one
    input  wire [VCS-1:0]           pop_i,   // none, or the VC being read
    output wire [ADDRESS_WIDTH-1:0] read_address_o
);
  localparam [SLOTS-1:0] FIRST = 1;

  reg  [SLOTS-1:0] free_q;
  reg  [VCS-1:0] has_flit_q;
  reg  [ADDRESS_WIDTH-1:0] next_q[0:SLOTS-1];
  wire [VCS*ADDRESS_WIDTH-1:0] heads, tails;
  wire [SLOTS*ADDRESS_WIDTH-1:0] addresses;
  wire [ADDRESS_WIDTH-1:0] tail;
  wire [SLOTS-1:0] taken, unused_above;
  wire [VCS-1:0] remains;  // a flit is left after the pop
  wire unused_any;

  nocgen_priority #(.N(SLOTS)) u_free (.request_i(free_q), .first_o(taken), .above_o(unused_above), .any_o(unused_any));
  nocgen_and_or_mux #(.N(SLOTS), .WIDTH(ADDRESS_WIDTH)) u_taken (.select_i(taken), .data_i(addresses), .data_o(write_address_o));
  nocgen_and_or_mux #(.N(VCS), .WIDTH(ADDRESS_WIDTH)) u_head (.select_i(read_i), .data_i(heads), .data_o(read_address_o));
  nocgen_and_or_mux #(.N(VCS), .WIDTH(ADDRESS_WIDTH)) u_tail (.select_i(push_i), .data_i(tails), .data_o(tail));

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      free_q <= {SLOTS{1'b1}};
      has_flit_q <= {VCS{1'b0}};
    end else begin
      free_q <= (free_q & ~(taken & {SLOTS{|push_i}})) | (|pop_i ? FIRST << read_address_o : {SLOTS{1'b0}});
      has_flit_q <= remains | push_i;
    end
    if (|(push_i & has_flit_q)) next_q[tail] <= write_address_o;
  end

  genvar n;
  generate
    for (n = 0; n < SLOTS; n = n + 1) begin : g_slot
      localparam [31:0] ADDRESS = n;
      assign addresses[n*ADDRESS_WIDTH+:ADDRESS_WIDTH] = ADDRESS[0+:ADDRESS_WIDTH];
    end

    for (n = 0; n < VCS; n = n + 1) begin : g_vc
      reg [ADDRESS_WIDTH-1:0] head_q, tail_q;
      assign remains[n] = has_flit_q[n] && !(pop_i[n] && head_q == tail_q);
      always @(posedge clk_i) begin
        if (push_i[n]) tail_q <= write_address_o;
        if (!remains[n]) head_q <= write_address_o;
        else if (pop_i[n]) head_q <= next_q[read_address_o];
      end
      assign {heads[n*ADDRESS_WIDTH+:ADDRESS_WIDTH], tails[n*ADDRESS_WIDTH+:ADDRESS_WIDTH]} = {head_q, tail_q};
    end
  endgenerate
endmodule

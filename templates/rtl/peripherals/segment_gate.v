// Lets each access of a segment go to its member, or answers it here: with DECERR if it is unmapped or denied, and with
// SLVERR if the member is detached or late. A member that was late once stays so until it is detached.
module nocgen_segment_gate #(
    parameter MEMBERS = 2,      // at least 1
    parameter INDEX_WIDTH = 1,  // bits of a member's number; at least 1
    parameter TIME_WIDTH = 1,   // bits of the longest timeout; at least 1
    // The cycles that each member has for an access, or zero for no limit.
    parameter [MEMBERS*TIME_WIDTH-1:0] TIMEOUTS = 0
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire                   valid_i,
    input  wire                   mapped_i,
    input  wire                   allowed_i,
    input  wire [INDEX_WIDTH-1:0] member_i,
    input  wire [MEMBERS-1:0]     detached_i,  // a bit never rises during its member's access
    output wire                   done_o,
    output wire [1:0]             resp_o,
    output wire [2:0]             cause_o,     // why it is answered here: 1 unmapped, 2 denied, 3 late, 4 detached; else 0

    input  wire                   free_i,      // the members' bus can take an access
    output wire                   start_o,
    output wire                   cancel_o,    // the answer to the access that was started is no longer wanted
    input  wire                   answered_i,
    input  wire [1:0]             answer_i
);
  generate
    if (MEMBERS < 1 || MEMBERS > 1 << INDEX_WIDTH) begin : g_refuses_members
      MEMBERS_must_be_1_to_what_INDEX_WIDTH_holds u_error ();
    end
  endgenerate

  localparam [0:0] TIMES = |TIMEOUTS;

  reg waiting_q;
  reg [TIME_WIDTH-1:0] age_q;
  wire [MEMBERS-1:0] late;
  wire [TIME_WIDTH-1:0] limit = TIMEOUTS[member_i*TIME_WIDTH+:TIME_WIDTH];
  wire answered = waiting_q && answered_i;
  wire is_barred = !mapped_i || !allowed_i;
  wire is_detached = |detached_i && detached_i[member_i];
  wire expires = TIMES && valid_i && !answered && |limit && age_q == limit;
  wire refuses = valid_i && (is_barred || is_detached || (TIMES && late[member_i]) || expires);

  assign start_o = valid_i && !refuses && !waiting_q && free_i;
  assign cancel_o = expires && waiting_q;
  assign done_o = refuses || answered;
  assign resp_o = refuses ? {1'b1, is_barred} : answer_i;
  assign cause_o = !refuses ? 3'd0 : !mapped_i ? 3'd1 : !allowed_i ? 3'd2 : is_detached ? 3'd4 : 3'd3;

  always @(posedge clk_i) begin
    waiting_q <= rst_ni && (start_o || (waiting_q && !done_o));
    age_q <= valid_i && !done_o ? age_q + 1'b1 : {TIME_WIDTH{1'b0}};
  end

  genvar m;
  generate
    for (m = 0; m < MEMBERS; m = m + 1) begin : g_member
      localparam [31:0] MEMBER = m;
      reg late_q;
      assign late[m] = |TIMEOUTS[m*TIME_WIDTH+:TIME_WIDTH] && late_q;
      always @(posedge clk_i) late_q <= rst_ni && !detached_i[m] && (late_q || (expires && member_i == MEMBER[INDEX_WIDTH-1:0]));
    end
  endgenerate
endmodule

// Each kind of flow control against counts of the flits and packets downstream, and who may have each VC.
// Output 0 ejects. VC 1 of output 1 is shared.
`include "unit.vh"

module output_vcs_check #(parameter [8*16-1:0] FLOW = "", parameter DEPTH = 4, PACKET = 1, parameter [47:0] DEPTHS = 0) (
    input wire clk, rst_n
);
  localparam [5:0] SHARED = 6'b001000;
  localparam SHARE = DEPTH > 3 ? 2 : 1;
  reg [5:0] acquire, send, let_go, claim, busy, credit, owned, claimed, was_busy, stopped, mid_packet;
  reg [5:0] room, start, spare, empty, free;
  reg [2:0] last;
  reg [15:0] tails[0:5];  // which of the flits downstream end a packet, the oldest lowest
  wire [5:0] room_o, spare_o, empty_o, owned_o, free_o, open_o, claimed_o;
  integer flits[0:5], packets[0:5], n, slots, common, eagerness = 0;

  nocgen_output_vcs #(.OUTPUTS(3), .VCS(2), .DEPTH(DEPTH), .DEPTHS(DEPTHS), .FLOW(FLOW), .PACKET(PACKET),
      .SHARED(SHARED)) u_vcs (
      clk, rst_n, acquire, send, last, let_go, claim, busy, credit, room_o, spare_o, empty_o, owned_o, free_o, open_o,
      claimed_o
  );

  always @(posedge clk) begin
    {owned, claimed, was_busy, stopped} = rst_n ? {(owned | acquire) & ~let_go, claim, busy, credit} : 0;
    for (n = 0; n < 6; n = n + 1)
      if (!rst_n) {flits[n], packets[n], mid_packet[n]} = 0;
      else begin
        if (credit[n] && flits[n] > 0)
          {flits[n], packets[n], tails[n]} = {flits[n] - 32'd1, packets[n] - tails[n][0], tails[n] >> 1};
        if (send[n] && flits[n] < 16) begin
          tails[n][flits[n]] = last[n/2];
          {flits[n], packets[n], mid_packet[n]} = {flits[n] + 32'd1, packets[n] + !mid_packet[n], !last[n/2]};
        end
      end
    for (n = 0; n < 6; n = n + 1) begin
      slots = DEPTHS == 0 ? DEPTH : DEPTHS[n/2*16+:16];
      common = slots - 1 - (flits[n] > 0 ? flits[n] - 1 : 0) - (flits[n^1] > 0 ? flits[n^1] - 1 : 0);
      {room[n], empty[n]} = {flits[n] < slots, flits[n] == 0};
      if (n >= 2 && FLOW == "shared") room[n] = flits[n] <= SHARE * common;
      if (n >= 2 && FLOW == "on-off") {room[n], empty[n]} = {2{!stopped[n]}};
      {start[n], spare[n]} = {2{n < 2 || PACKET == 1 ? room[n] : flits[n] + PACKET <= slots}};
      if (n >= 2 && FLOW == "bubble")
        {start[n], spare[n]} = {start[n] && packets[n] < slots / PACKET, packets[n] + 2 <= slots / PACKET};
    end
    free = ~owned & ((SHARED & empty) | (~SHARED & start));

    #1 {acquire, let_go, claim, busy} = $random & $random;
    {last, send, credit} = $random << 12;
    if (`ONE_IN(20)) eagerness = `BELOW(3);
    for (n = `BELOW(2); n < 6; n = n + 2) send[n] = (mid_packet[n] ? room[n] : start[n]) && !`ONE_IN(4);
    for (n = `BELOW(2); n < 6; n = n + 2) credit[n] = flits[n] > 0 && `BELOW(3) <= eagerness;
    if (FLOW == "on-off") credit[5:2] = $random;
    #1 `CHECK({room_o, spare_o, empty_o} == {room, spare, empty}, "the flags disagree with the counts")
    `CHECK({owned_o, claimed_o, free_o, open_o} == {owned, claimed, free, free & ~claimed & ~was_busy},
           "a VC's state is wrong")
  end
endmodule

module output_vcs_tb;
  `ROUNDS(3, 120)
  output_vcs_check #("credit", 3) u_credit (clk, rst_n);
  output_vcs_check #("credit", 4, 1, {16'd4, 16'd1, 16'd2}) u_unlike (clk, rst_n);
  output_vcs_check #("cut-through", 5, 3) u_cut_through (clk, rst_n);
  output_vcs_check #("bubble", 7, 2) u_bubble (clk, rst_n);
  output_vcs_check #("shared", 3) u_shared (clk, rst_n);
  output_vcs_check #("shared", 4) u_shared_deeper (clk, rst_n);
  output_vcs_check #("shared", 7) u_shared_deep (clk, rst_n);
  output_vcs_check #("on-off", 4) u_on_off (clk, rst_n);
endmodule

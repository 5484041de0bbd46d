// The requests that a memory has taken, and the beat that it offers. A request is {id, burst}.
// Any ID's oldest request may go next, so bursts are reordered and interleaved.
// With eager, a request whose ID has none before it gets its first beat in the cycle of its push.
module nocgen_tb_axi_queue #(
    parameter ID_WIDTH = 1,
    parameter DEPTH = 6
) (
    input  wire                 clk,
    input  wire                 rst_n,
    input  wire                 eager,
    input  wire [7:0]           noise,
    input  wire                 pause,
    input  wire                 push,
    input  wire [ID_WIDTH+79:0] request,
    output reg                  room,
    output reg                  empty,
    output wire                 valid,
    input  wire                 ready,
    output wire [ID_WIDTH+79:0] current,
    output wire [7:0]           count
);
  reg [ID_WIDTH+79:0] requests[0:DEPTH-1];
  reg [7:0] counts[0:DEPTH-1];
  integer held, chosen, at;
  reg offering;
  reg [ID_WIDTH+79:0] offered;
  reg [7:0] offered_count;
  reg [15:0] ids, held_ids;  // a bit for each value of an ID's lowest four

  function [15:0] id_bit(input [ID_WIDTH+79:0] of);
    reg [ID_WIDTH+3:0] id;
    begin
      id = {4'd0, of[80+:ID_WIDTH]};
      id_bit = 16'd1 << id[3:0];
    end
  endfunction

  wire at_once = eager && push && !offering && (held_ids & id_bit(request)) == 16'd0;
  assign {valid, current, count} = at_once ? {1'b1, request, 8'd0} : {offering, offered, offered_count};

  always @(posedge clk) begin
    if (!rst_n) begin
      held = 0;
      offering <= 1'b0;
    end else begin
      if (at_once) begin
        chosen = held;
        {offering, offered, offered_count} <= {1'b1, request, 8'd0};
      end
      if (push) begin
        requests[held] = request;
        counts[held] = 8'd0;
        held = held + 1;
      end
      if (valid && ready) begin
        counts[chosen] = count + 8'd1;
        if (count == current[71:64]) begin
          held = held - 1;
          for (at = 0; at < DEPTH - 1; at = at + 1) begin
            if (at >= chosen) requests[at] = requests[at+1];
            if (at >= chosen) counts[at] = counts[at+1];
          end
        end
      end
      if (!valid || ready) begin
        chosen = held > 0 ? {24'd0, noise} % held : 0;
        for (at = DEPTH - 1; at >= 0; at = at - 1)
          if (at < chosen && requests[at][80+:ID_WIDTH] == requests[chosen][80+:ID_WIDTH]) chosen = at;
        offering <= held > 0 && !pause;
        offered <= requests[chosen];
        offered_count <= counts[chosen];
      end
    end
    ids = 16'd0;
    for (at = 0; at < DEPTH; at = at + 1) if (at < held) ids = ids | id_bit(requests[at]);
    held_ids <= ids;
    room <= held < DEPTH;
    empty <= held == 0;
  end
endmodule

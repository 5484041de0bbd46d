// The requests that a memory has taken, and the beat that it offers. A request is {id, burst}.
// With shuffles, any ID's oldest request may go next, so bursts are reordered and interleaved.
module nocgen_tb_axi_queue #(
    parameter ID_WIDTH = 1,
    parameter DEPTH = 6
) (
    input  wire                 clk,
    input  wire                 rst_n,
    input  wire                 shuffles,
    input  wire [7:0]           noise,
    input  wire                 pause,
    input  wire                 push,
    input  wire [ID_WIDTH+79:0] request,
    output reg                  room,
    output reg                  empty,
    output reg                  valid,
    input  wire                 ready,
    output reg  [ID_WIDTH+79:0] current,
    output reg  [7:0]           count
);
  reg [ID_WIDTH+79:0] requests[0:DEPTH-1];
  reg [7:0] counts[0:DEPTH-1];
  integer held, chosen, at;

  always @(posedge clk) begin
    if (!rst_n) begin
      held = 0;
      valid <= 1'b0;
    end else begin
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
      if (push) begin
        requests[held] = request;
        counts[held] = 8'd0;
        held = held + 1;
      end
      if (!valid || ready) begin
        chosen = shuffles && held > 0 ? {24'd0, noise} % held : 0;
        for (at = DEPTH - 1; at >= 0; at = at - 1)
          if (at < chosen && requests[at][80+:ID_WIDTH] == requests[chosen][80+:ID_WIDTH]) chosen = at;
        valid <= held > 0 && !pause;
        current <= requests[chosen];
        count <= counts[chosen];
      end
    end
    room <= held < DEPTH;
    empty <= held == 0;
  end
endmodule

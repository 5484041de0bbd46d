// Senders for a bench that runs a script. It declares clk, rst_n, ENDPOINTS and ID_WIDTH first.
localparam QUEUE = 256;

reg [ENDPOINTS-1:0] s_valid = 0, s_last = 0, paused = 0;
reg [ENDPOINTS*ID_WIDTH-1:0] s_dest = 0;
wire [ENDPOINTS-1:0] s_ready;

integer dests[0:ENDPOINTS*QUEUE-1], flits[0:ENDPOINTS*QUEUE-1], queued[0:ENDPOINTS-1], sent[0:ENDPOINTS-1];
integer n, at, cycle = 0;
initial for (at = 0; at < ENDPOINTS; at = at + 1) {queued[at], sent[at]} = 0;

always @(posedge clk) begin
  cycle <= cycle + 1;
  for (n = 0; n < ENDPOINTS; n = n + 1) begin
    if (s_valid[n] && s_ready[n]) begin
      flits[n*QUEUE+sent[n]] = flits[n*QUEUE+sent[n]] - 1;
      if (s_last[n]) sent[n] = sent[n] + 1;
    end
    at = n * QUEUE + sent[n];
    s_valid[n] <= rst_n && sent[n] < queued[n] && (!paused[n] || s_valid[n] && !s_ready[n]);
    s_last[n] <= flits[at] == 1;
    s_dest[n*ID_WIDTH+:ID_WIDTH] <= dests[at];
  end
end

task send(input integer source, input integer dest, input integer length);
  begin
    {dests[source*QUEUE+queued[source]], flits[source*QUEUE+queued[source]]} = {dest, length};
    queued[source] = queued[source] + 1;
  end
endtask

task pause(input integer cycles);
  repeat (cycles) @(posedge clk);
endtask

// A whole small fabric between any senders and receivers. One beat, which may be any, is marked by its one bit of data.
//
// The bound holds in runs in which every receiver is always ready. It counts from the cycle in which the sender's port is
// next ready, when the marked beat has left the port's register. With ANY_BEAT it is a bound on the time in which no beat
// at all arrives, once the marked beat's packet is whole.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_fabric_proof #(
    parameter ENDPOINTS = 3,
    parameter ID_WIDTH = 2,
    parameter BOUND = 8,
    parameter ANY_BEAT = 0
) (
    input wire clk_i,
    input wire rst_ni
);
  wire [ENDPOINTS-1:0] s_valid = $anyseq, s_last = $anyseq, m_ready = $anyseq;
  wire [ENDPOINTS*ID_WIDTH-1:0] s_dest = $anyseq;
  wire [ID_WIDTH-1:0] chosen = $anyseq;
  wire [ENDPOINTS-1:0] s_ready, s_data, m_valid, m_last, m_data, is_misplaced, is_unsteady, is_interleaved;
  wire [ENDPOINTS*ID_WIDTH-1:0] m_id, dests;

  nocgen_small u_fabric (
      .clk(clk_i), .rst_n(rst_ni), .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .s_axis_tlast(s_last), .s_axis_tdata(s_data),
      .s_axis_tdest(s_dest), .m_axis_tvalid(m_valid), .m_axis_tready(m_ready), .m_axis_tlast(m_last), .m_axis_tdata(m_data), .m_axis_tid(m_id)
  );

  reg was_sent_q, travels_q, has_left_q, has_stalled_q;
  reg [ID_WIDTH-1:0] source_q, dest_q;
  reg [$clog2(BOUND+1)-1:0] cycles_q;
  wire wants = $anyseq;
  wire is_sent = |(s_data & s_valid & s_ready), arrives = |(m_data & m_valid & m_ready);
  wire counts = travels_q && (has_left_q || (ANY_BEAT ? s_last[source_q] && s_valid[source_q] && s_ready[source_q] : s_ready[source_q]));

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      {was_sent_q, travels_q, has_left_q, has_stalled_q, source_q, dest_q, cycles_q} <= 0;
    end else begin
      if (is_sent) {was_sent_q, source_q, dest_q} <= {1'b1, chosen, dests[chosen*ID_WIDTH+:ID_WIDTH]};
      travels_q <= is_sent || (travels_q && !arrives);
      has_left_q <= counts || (ANY_BEAT && is_sent && s_last[chosen]);
      has_stalled_q <= has_stalled_q || ~&m_ready;
      cycles_q <= !counts || has_stalled_q || (ANY_BEAT && |m_valid) ? 0 : cycles_q + 1;
    end
  end

  genvar n;
  generate
    for (n = 0; n < ENDPOINTS; n = n + 1) begin : g_endpoint
      reg is_sending_q, is_receiving_q;
      reg [ID_WIDTH-1:0] to_q, from_q;
      wire [ID_WIDTH-1:0] to = is_sending_q ? to_q : s_dest[n*ID_WIDTH+:ID_WIDTH], from = m_id[n*ID_WIDTH+:ID_WIDTH];
      assign dests[n*ID_WIDTH+:ID_WIDTH] = to;
      assign s_data[n] = wants && !was_sent_q && chosen == n && to < ENDPOINTS;
      assign is_misplaced[n] = m_valid[n] && m_data[n] && !(travels_q && dest_q == n && from == source_q);
      assign is_interleaved[n] = m_valid[n] && is_receiving_q && from != from_q;
      always @(posedge clk_i) begin
        if (!rst_ni) is_sending_q <= 1'b0;
        else if (s_valid[n] && s_ready[n]) {is_sending_q, to_q} <= {!s_last[n], to};
        if (!rst_ni) is_receiving_q <= 1'b0;
        else if (m_valid[n] && m_ready[n]) {is_receiving_q, from_q} <= {!m_last[n], from};
      end
      nocgen_steady_offer #(2 + ID_WIDTH) u_offer (clk_i, rst_ni, m_valid[n], m_ready[n], {m_last[n], m_data[n], from}, is_unsteady[n]);
    end
  endgenerate

  nocgen_assertion #(ENDPOINTS) u_delivery__local (clk_i, rst_ni, is_misplaced);
  nocgen_assertion #(2 * ENDPOINTS) u_receiver_port__local (clk_i, rst_ni, {is_unsteady, is_interleaved});
  nocgen_assertion u_arrival__local (clk_i, rst_ni, counts && !has_stalled_q && cycles_q == BOUND && !(ANY_BEAT ? |m_valid : |(m_valid & m_data)));
  nocgen_assertion #(.IS_COVER(1)) u_far_arrival__cover (clk_i, rst_ni, arrives && source_q == 0 && dest_q == ENDPOINTS - 1);
  nocgen_assertion #(.IS_COVER(1)) u_stalled_beat__cover (clk_i, rst_ni, |(m_valid & m_data & ~m_ready));
  generate
    if (!ANY_BEAT) begin : g_tight
      nocgen_assertion #(.IS_COVER(1)) u_whole_bound__cover (clk_i, rst_ni, counts && !has_stalled_q && cycles_q == BOUND);
    end
  endgenerate
endmodule
/* verilator lint_on WIDTH */

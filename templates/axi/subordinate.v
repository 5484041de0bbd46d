{%- let group = shell.group -%}
// Joins the {= group.protocol|upper =} subordinate `{= group.name =}` to the networks for AR, AW with W, R and B.
module {= shell.name =} (
{= shell.ports =}
);
{= shell.glue =}
{%- if !indices.is_empty() %}

  // The number of the manager at an endpoint of the network.
  function {= index_range =} manager_at(input {= shell.target_range =} endpoint);
    case (endpoint)
{%- for (endpoint, index) in indices %}
      {= endpoint =}: manager_at = {= index =};
{%- endfor %}
      default: manager_at = {= indices[0].1 =};
    endcase
  endfunction
{%- endif %}

  // A key names a requester. The subordinate's IDs are the keys' low bits.
  wire {= key_range =} ar_key = {= keys[0].0 =};
  wire {= key_range =} aw_key = {= keys[1].0 =};
  wire {= id_range =} next_awid = {= keys[1].1 =};
  assign arid = {= keys[0].1 =};

  wire read_may_start, read_starts, write_may_start, write_fails, write_starts, write_ends;
{%- if let Some(entry_width) = guard_entry_width %}
  {= shell.design =}_axi_exclusive_guard #(.KEY_WIDTH({= key_width =}), .ID_WIDTH({= group.id_width.max(1) =}), .ENTRY_WIDTH({= entry_width =})) u_guard (
      .clk_i            (clk_i),
      .rst_ni           (rst_ni),
      .read_may_start_o (read_may_start),
      .read_starts_i    (read_starts),
      .read_key_i       (ar_key),
      .write_may_start_o(write_may_start),
      .write_fails_o    (write_fails),
      .write_starts_i   (write_starts),
      .write_key_i      (aw_key),
      .write_ends_i     (write_ends)
  );
{%- else %}
  assign {read_may_start, write_may_start, write_fails} = 3'b110;
  wire unused_guard = &{1'b0, ar_key, aw_key, read_starts, write_starts, write_ends};
{%- endif %}

  wire {= manager_id_range =} unused_arid, unused_awid;
  wire unused_wuser;
  wire unused_framing = ar_tlast_i;
  assign {r_tlast_o, b_tlast_o} = 2'b11;

  {= shell.design =}_axi_subordinate_reads #(
{= shell.parameters =},
      .COUNT_WIDTH  ({= count_width =})
  ) u_reads (
      .clk_i                (clk_i),
      .rst_ni               (rst_ni),
      .request_valid_i      (ar_tvalid_i),
      .request_ready_o      (ar_tready_o),
      .request_flit_i       (ar_tdata_i),
      .request_source_i     (ar_tid_i),
      .request_id_i         (arid),
      .exclusive_may_start_i(read_may_start),
      .exclusive_starts_o   (read_starts),
      .ar_valid_o           (arvalid),
      .ar_ready_i           (arready),
      .ar_piece_o           ({= shell.request("ar", "unused_arid") =}),
      .r_valid_i            (rvalid),
      .r_ready_o            (rready),
      .r_id_i               (rid),
      .r_data_i             (rdata),
      .r_status_i           ({= shell.status("r") =}),
      .r_last_i             (rlast),
      .response_valid_o     (r_tvalid_o),
      .response_ready_i     (r_tready_i),
      .response_flit_o      (r_tdata_o),
      .response_target_o    (r_tdest_o)
  );

  {= shell.design =}_axi_subordinate_writes #(
{= shell.parameters =},
      .LITE         (1'b{= u8::from(group.is_lite()) =})
  ) u_writes (
      .clk_i                (clk_i),
      .rst_ni               (rst_ni),
      .request_valid_i      (aw_tvalid_i),
      .request_ready_o      (aw_tready_o),
      .request_flit_i       (aw_tdata_i),
      .request_last_i       (aw_tlast_i),
      .request_source_i     (aw_tid_i),
      .request_id_i         (next_awid),
      .exclusive_may_start_i(write_may_start),
      .exclusive_fails_i    (write_fails),
      .exclusive_starts_o   (write_starts),
      .exclusive_ends_o     (write_ends),
      .aw_valid_o           (awvalid),
      .aw_ready_i           (awready),
      .aw_id_o              (awid),
      .aw_piece_o           ({= shell.request("aw", "unused_awid") =}),
      .w_valid_o            (wvalid),
      .w_ready_i            (wready),
      .w_data_o             (wdata),
      .w_strobes_o          (wstrb),
      .w_user_o             ({= shell.write_user("unused_wuser") =}),
      .w_last_o             (wlast),
      .b_valid_i            (bvalid),
      .b_ready_o            (bready),
      .b_id_i               (bid),
      .b_status_i           ({= shell.status("b") =}),
      .response_valid_o     (b_tvalid_o),
      .response_ready_i     (b_tready_i),
      .response_flit_o      (b_tdata_o),
      .response_target_o    (b_tdest_o)
  );
endmodule

{%- let group = shell.group -%}
// Joins the {= group.protocol|upper =} manager `{= group.name =}` to the networks for AR, AW with W, R and B.
module {= shell.name =} (
{= shell.ports =}
);
{= shell.glue =}
{%- for channel in ["ar", "aw"] %}

  wire {= channel =}_piece_valid, {= channel =}_piece_ready, {= channel =}_last, {= channel =}_mapped;
  wire {= shell.piece_range =} {= channel =}_piece;
  wire {= address_range =} {= channel =}_address, {= channel =}_local_address;
  wire {= shell.target_range =} {= channel =}_target;
  wire [2:0] {= channel =}_whole_size, {= channel =}_widest;
  wire [3:0] {= channel =}_longest, {= channel =}_granule;
  {= shell.design =}_axi_map u_{= channel =}_map (
      .address_i      ({= channel =}_address),
      .mapped_o       ({= channel =}_mapped),
      .target_o       ({= channel =}_target),
      .local_address_o({= channel =}_local_address),
      .widest_o       ({= channel =}_widest),
      .longest_o      ({= channel =}_longest),
      .granule_o      ({= channel =}_granule)
  );
  {= shell.design =}_axi_splitter #(
      .ADDRESS_WIDTH({= shell.widths.address =}),
      .PIECE_WIDTH  ({= shell.widths.piece() =}),
{= splitter_places =},
      .BUS_SIZE     (3'd{= group.size() =}),
      .LONGEST      (4'd{= longest =})
  ) u_{= channel =}_splitter (
      .clk_i          (clk_i),
      .rst_ni         (rst_ni),
      .valid_i        ({= channel =}valid),
      .ready_o        ({= channel =}ready),
      .request_i      ({= shell.request(channel, &format!("{channel}id")) =}),
      .address_o      ({= channel =}_address),
      .local_address_i({= channel =}_local_address),
      .widest_i       ({= channel =}_widest),
      .longest_i      ({= channel =}_longest),
      .granule_i      ({= channel =}_granule),
      .valid_o        ({= channel =}_piece_valid),
      .ready_i        ({= channel =}_piece_ready),
      .piece_o        ({= channel =}_piece),
      .whole_size_o   ({= channel =}_whole_size),
      .last_o         ({= channel =}_last)
  );
{%- endfor %}

  {= shell.design =}_axi_manager_reads #(
{= shell.parameters =},
      .NARROWS      (1'b{= u8::from(*narrows) =}),
      .BUFFERED     (1'b{= u8::from(*group.buffered) =}),
      .SLOT_WIDTH   ({= slot_width =})
  ) u_reads (
      .clk_i           (clk_i),
      .rst_ni          (rst_ni),
      .piece_valid_i   (ar_piece_valid),
      .piece_ready_o   (ar_piece_ready),
      .piece_i         (ar_piece),
      .start_i         (ar_address[6:0]),
      .whole_size_i    (ar_whole_size),
      .last_i          (ar_last),
      .mapped_i        (ar_mapped),
      .target_i        (ar_target),
      .request_valid_o (ar_tvalid_o),
      .request_ready_i (ar_tready_i),
      .request_flit_o  (ar_tdata_o),
      .response_valid_i(r_tvalid_i),
      .response_ready_o(r_tready_o),
      .response_flit_i (r_tdata_i),
      .r_valid_o       (rvalid),
      .r_ready_i       (rready),
      .r_id_o          (rid),
      .r_data_o        (rdata),
      .r_status_o      ({= shell.status("r") =}),
      .r_last_o        (rlast)
  );
  assign ar_tdest_o = ar_target;
  assign ar_tlast_o = 1'b1;

  {= shell.design =}_axi_manager_writes #(
{= shell.parameters =},
      .NARROWS      (1'b{= u8::from(*narrows) =}),
      .BUFFERED     (1'b{= u8::from(*group.buffered) =}),
      .BUFFER_FLITS ({= buffer_flits =})
  ) u_writes (
      .clk_i           (clk_i),
      .rst_ni          (rst_ni),
      .piece_valid_i   (aw_piece_valid),
      .piece_ready_o   (aw_piece_ready),
      .piece_i         (aw_piece),
      .start_i         (aw_address[6:0]),
      .whole_size_i    (aw_whole_size),
      .last_i          (aw_last),
      .mapped_i        (aw_mapped),
      .target_i        (aw_target),
      .w_valid_i       (wvalid),
      .w_ready_o       (wready),
      .w_data_i        (wdata),
      .w_strobes_i     (wstrb),
      .w_user_i        ({= shell.write_user("1'b0") =}),
      .request_valid_o (aw_tvalid_o),
      .request_ready_i (aw_tready_i),
      .request_flit_o  (aw_tdata_o),
      .request_last_o  (aw_tlast_o),
      .request_target_o(aw_tdest_o),
      .response_valid_i(b_tvalid_i),
      .response_flit_i (b_tdata_i),
      .b_valid_o       (bvalid),
      .b_ready_i       (bready),
      .b_id_o          (bid),
      .b_status_o      ({= shell.status("b") =})
  );
  assign b_tready_o = 1'b1;

  wire unused_framing = &{1'b0, wlast, r_tlast_i, r_tid_i, b_tlast_i, b_tid_i};
endmodule

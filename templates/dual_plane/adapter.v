// An endpoint's adapter, at this design's sizes. Each plane_ port has four lanes: plane 0's data
// and notes, then plane 1's. A note is one flit, whose lowest data bits say what it is.
module {= name =}_adapter (
{= ports =}
);
  wire last;
  wire [{= id_width =}-1:0] dest;
  wire [{= beat_width =}-1:0] beat, note0, note1;
  wire [3:0] note_kind;
  wire [2*{= id_width =}-1:0] note_dest;
  wire [1:0] data_ready;
  wire unused_of_notes = &{1'b0, {= unused =}};

  assign note0 = { {% if padding > 0 %}{= padding =}'d0, {% endif %}note_kind[1:0]};
  assign note1 = { {% if padding > 0 %}{= padding =}'d0, {% endif %}note_kind[3:2]};
{%- for (lanes, value) in payloads %}
  assign {= lanes =} = {= value =};
{%- endfor %}
  assign plane_s_tlast_o = {1'b1, last, 1'b1, last};
  assign plane_s_tdest_o = {note_dest[{= id_width =}+:{= id_width =}], dest, note_dest[0+:{= id_width =}], dest};
  assign plane_m_tready_o = {1'b1, data_ready[1], 1'b1, data_ready[0]};

  {= name =}_plane_adapter #(
      .ENDPOINTS({= endpoints =}), .PRESENT({= present =}), .ID_WIDTH({= id_width =}), .BEAT_WIDTH({= beat_width =}), .WINDOW({= window =}),
      .INTERVAL({= interval =}), .TIMEOUT({= timeout =})
  ) u_adapter (
{= connections =}
  );
endmodule

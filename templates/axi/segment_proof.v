// A segment's map and gate at their full size, for any access that a manager's map lets into its pages, against a plain
// list of its members' regions.
module {= name =} (
    input wire clk_i,
    input wire rst_ni
);
  wire [{= width - 1 =}:0] address = $anyseq;
  wire [{= manager_width - 1 =}:0] walk_key = $anyseq;
  wire [2:0] walk_prot = $anyseq;
  wire [1:0] answer = $anyseq;
  wire walk_write = $anyseq, valid = $anyseq, free = $anyseq, answered = $anyseq;
  wire [{= own_width - 1 =}:0] walk_address = address[{= own_width - 1 =}:0];

{= map =}

  wire start, done;
  wire [1:0] resp;
  {= design =}_segment_gate #(.MEMBERS({= members =}), .INDEX_WIDTH({= member_width =})) u_gate (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(valid), .mapped_i(mapped), .allowed_i(allowed), .member_i(member),
      .detached_i({= members =}'d0), .done_o(done), .resp_o(resp), .cause_o(), .free_i(free), .start_o(start),
      .cancel_o(), .answered_i(answered), .answer_i(answer)
  );

  wire comes = 1'b0
{%- for condition in pages %}
      || {= condition =}
{%- endfor %};
  wire is_allowed = 1'b0
{%- for (condition, _) in regions %}
      || {= condition =}
{%- endfor %};
  wire strays = 1'b0
{%- for (condition, member) in regions %}
      || {= condition =} && member != {= member =}
{%- endfor %};

  {= design =}_assertion u_axi_walls__local (
      clk_i, rst_ni, comes && valid && (is_allowed ? !mapped || !allowed || strays : start || !done || resp != 2'd3)
  );
endmodule

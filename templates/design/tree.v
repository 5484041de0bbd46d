// A router's part of the tree of multicast and reduction. It sits between the router's links, rinN
// and routN, and the tile's, inN and outN, whose highest VC is the tree's. csN and cmN are the
// collective lanes. The branches are the endpoints, then the children.
module {= name =} (
{= ports =}
);
{%- if !inputs.is_empty() || !outputs.is_empty() %}
  localparam VCS = {= vcs =};
  localparam FLIT_WIDTH = {= widths.flit =};
  localparam LINK_WIDTH = {= widths.link =};
{%- endif %}
{%- if branches > 0 %}
  localparam REDUCTION = {= u8::from(spec.reduction.clone()) =};
  localparam GROUPS = {= groups =};
  localparam GROUP_WIDTH = {= group_width =};
  localparam TAG_WIDTH = {= widths.tree_tag() =};
  localparam DATA_WIDTH = {= data_width =};
  localparam WIDTH = 3 + GROUP_WIDTH + TAG_WIDTH + DATA_WIDTH;
  localparam [WIDTH-1:0] STORED = {= stored =};
  localparam BRANCHES = {= branches =};

  wire [BRANCHES-1:0] rising_valid, rising_ready, falling_valid, falling_ready, merge_waits;
  wire unused_merge_waits = |merge_waits;
  wire [BRANCHES*WIDTH-1:0] rising_flit;
  wire up_valid, up_ready, down_valid, down_ready;
  wire [WIDTH-1:0] up_flit, down_flit;

  {= design =}_tree_gather #(
      .BRANCHES(BRANCHES), .REDUCTION(REDUCTION), .GROUPS(GROUPS), .GROUP_WIDTH(GROUP_WIDTH), .TAG_WIDTH(TAG_WIDTH),
      .DATA_WIDTH(DATA_WIDTH)
  ) u_gather (
      .clk_i(clk_i), .rst_ni(rst_ni), .groups_i(groups_i),
      .valid_i(rising_valid), .ready_o(rising_ready), .flit_i(rising_flit), .waits_o(merge_waits),
      .valid_o(up_valid), .ready_i(up_ready), .flit_o(up_flit)
  );
  {= design =}_tree_fork #(.BRANCHES(BRANCHES), .GROUPS(GROUPS), .GROUP_WIDTH(GROUP_WIDTH)) u_fork (
      .clk_i(clk_i), .rst_ni(rst_ni), .groups_i(groups_i),
      .valid_i(down_valid), .ready_o(down_ready), .group_i(down_flit[TAG_WIDTH+DATA_WIDTH+:GROUP_WIDTH]),
      .valid_o(falling_valid), .ready_i(falling_ready)
  );
{%- else %}
  wire unused_clock = &{1'b0, clk_i, rst_ni};
{%- endif %}
{%- if is_root %}

  // This is the root.
  wire turn_valid, turn_ready, unused_turn_credit;
  wire [WIDTH-1:0] turn_flit;
  {%- if spec.reduction %}
  {= design =}_tree_root #(.GROUPS(GROUPS), .GROUP_WIDTH(GROUP_WIDTH), .TAG_WIDTH(TAG_WIDTH), .DATA_WIDTH(DATA_WIDTH)) u_root (
      .clk_i(clk_i), .rst_ni(rst_ni),
      .valid_i(up_valid), .ready_o(up_ready), .flit_i(up_flit),
      .valid_o(turn_valid), .ready_i(turn_ready), .flit_o(turn_flit)
  );
  {%- else %}
  assign {turn_valid, up_ready, turn_flit} = {up_valid, turn_ready, up_flit};
  {%- endif %}
  {= design =}_tree_buffer #(.DEPTH(2), .WIDTH(WIDTH), .STORED(STORED)) u_turn (
      .clk_i(clk_i), .rst_ni(rst_ni),
      .push_i(turn_valid && turn_ready), .flit_i(turn_flit), .room_o(turn_ready), .credit_o(unused_turn_credit),
      .valid_o(down_valid), .ready_i(down_ready), .flit_o(down_flit)
  );
{%- endif %}
{%- for n in 0..endpoints %}

  wire go{= n =}, release{= n =};
  {= design =}_tree_injector #(
      .MULTICAST({= u8::from(spec.multicast.clone()) =}), .REDUCTION(REDUCTION), .GROUPS(GROUPS), .GROUP_WIDTH(GROUP_WIDTH), .ID_WIDTH({= widths.id =}),
      .TAG_WIDTH(TAG_WIDTH), .DATA_WIDTH(DATA_WIDTH)
  ) u_injector{= n =} (
      .clk_i(clk_i), .rst_ni(rst_ni), .id_i(s{= n =}_id_i), .member_i(groups_i[{= n =}*GROUPS+:GROUPS]),
      .valid_i(cs{= n =}_tvalid_i), .ready_o(cs{= n =}_tready_o), .last_i(cs{= n =}_tlast_i), .data_i(cs{= n =}_tdata_i),
      .group_i(cs{= n =}_tdest_i), .operation_i(cs{= n =}_tuser_i), .dropped_o(cs{= n =}_bad_collective_o),
      .go_i(go{= n =}), .release_i(release{= n =}),
      .valid_o(rising_valid[{= n =}]), .ready_i(rising_ready[{= n =}]), .flit_o(rising_flit[{= n =}*WIDTH+:WIDTH])
  );
  {= design =}_tree_outlet #(
      .GROUP_WIDTH(GROUP_WIDTH), .ID_WIDTH({= widths.id =}), .TAG_WIDTH(TAG_WIDTH), .DATA_WIDTH(DATA_WIDTH)
  ) u_outlet{= n =} (
      .valid_i(falling_valid[{= n =}]), .ready_o(falling_ready[{= n =}]), .flit_i(down_flit), .go_o(go{= n =}), .release_o(release{= n =}),
      .valid_o(cm{= n =}_tvalid_o), .ready_i(cm{= n =}_tready_i), .last_o(cm{= n =}_tlast_o), .data_o(cm{= n =}_tdata_o),
      .group_o(cm{= n =}_tdest_o), .operation_o(cm{= n =}_tuser_o), .sender_o(cm{= n =}_tid_o)
  );
{%- endfor %}
{%- for stream in inputs %}
{%- let n = loop.index0 %}

  assign rin{= n =}_valid_o = in{= n =}_valid_i[VCS-1:0];
  assign rin{= n =}_flit_o = in{= n =}_flit_i[FLIT_WIDTH-1:0];
  assign in{= n =}_credit_o[VCS-1:0] = rin{= n =}_credit_i;
  {%- if let Some(stream) = stream %}
  wire unused_in{= n =}_room;
  {= design =}_tree_buffer #(.DEPTH({= stream.depth =}), .WIDTH(WIDTH), .STORED(STORED)) u_in{= n =} (
      .clk_i(clk_i), .rst_ni(rst_ni),
      .push_i(in{= n =}_valid_i[VCS]), .flit_i(in{= n =}_flit_i[WIDTH-1:0]), .room_o(unused_in{= n =}_room), .credit_o(in{= n =}_credit_o[VCS]),
      .valid_o({= stream.valid =}), .ready_i({= stream.ready =}), .flit_o({= stream.flit =})
  );
  {%- else %}
  wire unused_in{= n =} = &{1'b0, in{= n =}_valid_i, in{= n =}_flit_i[LINK_WIDTH-1:0]};
  assign in{= n =}_credit_o[VCS] = 1'b0;
  {%- endif %}
{%- endfor %}
{%- for (stream, router_flit, most_credits) in outputs %}
{%- let n = loop.index0 %}

  assign out{= n =}_valid_o[VCS-1:0] = rout{= n =}_valid_i;
  {%- if let Some(stream) = stream %}
  {= design =}_link_share #(
      .VCS(VCS), .MOST_CREDITS({= most_credits =}), .ONE_CREDIT({= u8::from(one_credit.clone()) =}), .DEPTH({= stream.depth =}), .WIDTH(LINK_WIDTH)
  ) u_out{= n =} (
      .clk_i(clk_i), .rst_ni(rst_ni),
      .router_busy_i(|rout{= n =}_valid_i), .router_flit_i({= router_flit =}), .router_credit_o(rout{= n =}_credit_o),
      .valid_i({= stream.valid =}), .ready_o({= stream.ready =}), .flit_i({= stream.flit =}),
      .link_tree_valid_o(out{= n =}_valid_o[VCS]), .link_tree_credit_i(out{= n =}_credit_i[VCS]),
      .link_flit_o(out{= n =}_flit_o), .link_credit_i(out{= n =}_credit_i[VCS-1:0])
  );
  {%- else %}
  wire unused_out{= n =} = out{= n =}_credit_i[VCS];
  assign out{= n =}_valid_o[VCS] = 1'b0;
  assign out{= n =}_flit_o = {= router_flit =};
  assign rout{= n =}_credit_o = out{= n =}_credit_i[VCS-1:0];
  {%- endif %}
{%- endfor %}
{%- if let Some(waits) = waits %}

  assign waits_o = {= waits =};
{%- endif %}
endmodule

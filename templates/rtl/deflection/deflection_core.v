// A router without buffers, for a one-way torus or ring. A flit goes along its row, and then along its column.
//
// A flit that turns into the column goes first. One that was in the column then takes the row, comes round, and is the
// one that turns. A flit whose receiver is stalled stays in the column. The sender's flit takes a place that is left.
//
// Port 0 is the endpoint's, and the last is the column's. A flit is {last, hold, destination, beat}. The hold bits are
// wires of their own, which count whether or not a flit is there. Every flit is a packet, but after one from the
// sender without `last`, the next has the same destination.
module nocgen_deflection_core #(
    parameter PORTS = 3,          // 3 on a torus, or 2 on a ring, which is one column
    parameter X_WIDTH = 2,        // bits of a place in a row; 0 on a ring
    parameter Y_WIDTH = 2,        // bits of a place in a column
    parameter BEAT_WIDTH = 8,     // bits of a beat: the sender's id and the payload
    parameter PATIENCE_BITS = 6   // a sender that finds no place for 2**PATIENCE_BITS cycles holds back all others
) (
    input  wire                                            clk_i,
    input  wire                                            rst_ni,
    input  wire [Y_WIDTH+X_WIDTH-1:0]                      place_i,
    input  wire [PORTS-1:0]                                in_valid_i,
    output wire [PORTS-1:0]                                in_ready_o,  // the sender's depends on the links' inputs
    input  wire [PORTS*(3+Y_WIDTH+X_WIDTH+BEAT_WIDTH)-1:0] in_flit_i,
    output wire [PORTS-1:0]                                out_valid_o,
    input  wire [PORTS-1:0]                                out_ready_i,
    output wire [PORTS*(3+Y_WIDTH+X_WIDTH+BEAT_WIDTH)-1:0] out_flit_o
);
  generate
    if (PORTS != (X_WIDTH > 0 ? 3 : 2)) begin : g_refuses_ports
      PORTS_must_be_3_with_rows_and_2_without u_error ();
    end
  endgenerate

  localparam PLACE_WIDTH = Y_WIDTH + X_WIDTH;
  localparam BODY_WIDTH = PLACE_WIDTH + BEAT_WIDTH;
  localparam FLIT_WIDTH = 3 + BODY_WIDTH;
  localparam [PORTS-1:0] ENDPOINT = 1;

  wire [FLIT_WIDTH-1:0] sent = in_flit_i[0+:FLIT_WIDTH], in_column = in_flit_i[(PORTS-1)*FLIT_WIDTH+:FLIT_WIDTH];
  wire [Y_WIDTH-1:0] y = place_i[X_WIDTH+:Y_WIDTH];
  wire comes_in_column = in_valid_i[PORTS-1];
  wire unused_in_part = &{1'b0, sent, in_column, out_ready_i};

  // The sender's flit.
  reg has_offer_q, continues_q;
  reg [BODY_WIDTH-1:0] offer_q;
  reg [PATIENCE_BITS:0] waited_q;
  wire has_place, is_held, takes;
  wire is_starving = waited_q[PATIENCE_BITS];
  wire offers = has_offer_q && (is_starving || !is_held);
  wire enters = offers && has_place;

  // A mapper that sees the logic behind a late signal copies it into all that reads it, so each has a boundary.
  (* keep_hierarchy = "yes" *)
  nocgen_boundary u_takes (.signal_i(!has_offer_q || enters), .signal_o(takes));

  assign in_ready_o = ENDPOINT & {PORTS{takes}};
  always @(posedge clk_i) begin
    if (!rst_ni) has_offer_q <= 1'b0;
    else if (takes) has_offer_q <= in_valid_i[0];
    if (!rst_ni) continues_q <= 1'b0;
    else if (in_valid_i[0] && takes) continues_q <= !sent[FLIT_WIDTH-1];
    if (takes) offer_q[0+:BEAT_WIDTH] <= sent[0+:BEAT_WIDTH];
    if (takes && !continues_q) offer_q[BEAT_WIDTH+:PLACE_WIDTH] <= sent[BEAT_WIDTH+:PLACE_WIDTH];
    // Cycles of being held do not count, or each sender that is held would go on to hold the others.
    if (takes) waited_q <= {PATIENCE_BITS + 1{1'b0}};
    else if (!is_starving && !is_held) waited_q <= waited_q + 1'b1;
  end

  // The flit that is in the column after the switch, and whether some sender of this row is starving.
  wire [BODY_WIDTH-1:0] switched;
  wire is_switched, row_starves;

  generate
    if (X_WIDTH > 0) begin : g_row
      reg valid_q;
      reg [BODY_WIDTH-1:0] body_q;
      wire [1:0] hold;
      wire [X_WIDTH-1:0] x = place_i[0+:X_WIDTH];
      wire [FLIT_WIDTH-1:0] in_row = in_flit_i[FLIT_WIDTH+:FLIT_WIDTH];
      wire [BODY_WIDTH-1:0] deflected = {in_column[BEAT_WIDTH+X_WIDTH+:Y_WIDTH], x, in_column[0+:BEAT_WIDTH]};
      wire turns, is_row_taken;
      wire [BODY_WIDTH-1:0] for_row = !is_row_taken ? offer_q : turns ? deflected : in_row[0+:BODY_WIDTH];
      wire [BODY_WIDTH-1:0] for_column = turns ? in_row[0+:BODY_WIDTH] : comes_in_column ? deflected : offer_q;
      wire wants_row = offer_q[BEAT_WIDTH+:X_WIDTH] != x;
      wire unused_of_row = &{1'b0, in_row, for_column};

      assign has_place = wants_row ? !is_row_taken : !turns && !comes_in_column;
      assign is_switched = turns || comes_in_column || (offers && !wants_row);
      assign switched = {for_column[BEAT_WIDTH+X_WIDTH+:Y_WIDTH], {X_WIDTH{1'b0}}, for_column[0+:BEAT_WIDTH]};
      assign {out_valid_o[1], out_flit_o[FLIT_WIDTH+:FLIT_WIDTH], row_starves} = {valid_q, 1'b1, hold, body_q, hold[1]};
      always @(posedge clk_i) begin
        if (!rst_ni) valid_q <= 1'b0;
        else valid_q <= is_row_taken || (offers && wants_row);
        body_q <= for_row;
      end

      (* keep_hierarchy = "yes" *)
      nocgen_boundary u_turns (.signal_i(in_valid_i[1] && in_row[BEAT_WIDTH+:X_WIDTH] == x), .signal_o(turns));
      (* keep_hierarchy = "yes" *)
      nocgen_boundary u_is_row_taken (.signal_i(turns ? comes_in_column : in_valid_i[1]), .signal_o(is_row_taken));
      nocgen_deflection_hold u_hold (
          .clk_i     (clk_i),
          .rst_ni    (rst_ni),
          .is_first_i(x == {X_WIDTH{1'b0}}),
          .asks_i    (is_starving),
          .hold_i    (in_row[BODY_WIDTH+:2]),
          .hold_o    (hold)
      );
    end else begin : g_ring
      assign {has_place, is_switched, row_starves} = {!comes_in_column, comes_in_column || offers, is_starving};
      assign switched = comes_in_column ? in_column[0+:BODY_WIDTH] : offer_q;
    end
  endgenerate

  reg column_valid_q, shows_q;
  reg [BODY_WIDTH-1:0] column_q;
  reg [BEAT_WIDTH-1:0] shown_q;
  wire [1:0] column_hold;
  wire has_room = !shows_q || out_ready_i[0];
  wire has_arrived;
  (* keep_hierarchy = "yes" *)
  nocgen_boundary u_has_arrived (.signal_i(switched[BEAT_WIDTH+X_WIDTH+:Y_WIDTH] == y), .signal_o(has_arrived));

  assign is_held = column_hold[1];
  assign {out_valid_o[PORTS-1], out_flit_o[(PORTS-1)*FLIT_WIDTH+:FLIT_WIDTH]} = {column_valid_q, 1'b1, column_hold, column_q};
  assign {out_valid_o[0], out_flit_o[0+:FLIT_WIDTH]} = {shows_q, 1'b1, {2 + PLACE_WIDTH{1'b0}}, shown_q};
  always @(posedge clk_i) begin
    if (!rst_ni) {column_valid_q, shows_q} <= 2'b00;
    else {column_valid_q, shows_q} <= {is_switched && !(has_arrived && has_room), !has_room || (is_switched && has_arrived)};
    column_q <= switched;
    if (has_room) shown_q <= switched[0+:BEAT_WIDTH];
  end

  nocgen_deflection_hold u_hold (
      .clk_i     (clk_i),
      .rst_ni    (rst_ni),
      .is_first_i(y == {Y_WIDTH{1'b0}}),
      .asks_i    (row_starves),
      .hold_i    (in_column[BODY_WIDTH+:2]),
      .hold_o    (column_hold)
  );

`ifdef nocgen_ASSERTIONS
  // As many flits leave as came.
  reg [1:0] came_q;
  reg had_room_q;
  wire [1:0] in_links = {1'b0, comes_in_column} + {1'b0, PORTS > 2 && in_valid_i[1]};
  wire [1:0] out_links = {1'b0, column_valid_q} + {1'b0, PORTS > 2 && out_valid_o[1]};
  always @(posedge clk_i) {came_q, had_room_q} <= rst_ni ? {in_links + {1'b0, enters}, has_room} : 3'd0;
  nocgen_assertion u_buffers__local (clk_i, rst_ni, came_q != out_links + {1'b0, had_room_q && shows_q});
`endif
endmodule

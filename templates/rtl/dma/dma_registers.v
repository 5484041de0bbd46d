// The DMA engine's register map. It holds CONTROL, and tells the queues and the windows which word is theirs.
//
//   0x00  CONTROL    {secure, interrupt, enable}      0x14  QUEUE_SIZE, log2 of the entries
//   0x04  STATUS     {halted, busy}                   0x20  WORK_QUEUE, low word and high
//   0x08  DOORBELL   requests posted                  0x28  COMPLETION_QUEUE, low word and high
//   0x0c  COMPLETED  completions written              0x800 + 0x20 * window:
//   0x10  CONSUMED   completions taken                      FIRST low and high, LAST low and high, KEY
module nocgen_dma_registers #(
    parameter ADDRESS_WIDTH = 32,  // bits of the engine's addresses; up to 64
    parameter WINDOWS = 8          // 1 to 64
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        write_i,
    input  wire [11:2] write_address_i,  // these three from the cycle before write_i
    input  wire [31:0] word_i,
    input  wire        write_is_secure_i,
    output wire        is_taken_o,
    input  wire [11:2] read_address_i,
    output reg  [15:0] value_o,
    input  wire        is_busy_i,
    input  wire        is_halted_i,
    input  wire        has_news_i,
    input  wire [15:0] posted_i,
    input  wire [15:0] completed_i,
    input  wire [15:0] consumed_i,
    output reg         is_enabled_o,
    output reg         is_secure_o,
    output reg         forget_o,         // the queues and the windows: in reset, and when the engine changes hands
    output reg         irq_o,
    output wire        set_posted_o,
    output wire        set_consumed_o,
    output wire        set_size_o,
    output wire [3:0]  set_queue_o,      // a bit for each word
    output wire        set_window_o
);
  localparam [11:0] CONTROL = 12'h00, STATUS = 12'h04, DOORBELL = 12'h08, COMPLETED = 12'h0c, CONSUMED = 12'h10;
  localparam [11:0] QUEUE_SIZE = 12'h14, QUEUES = 12'h20;
  localparam [63:0] BEYOND = {64{1'b1}} << ADDRESS_WIDTH;
  localparam [63:0] EXISTS = ~({64{1'b1}} << WINDOWS);

  reg interrupts_q, is_control_q, is_doorbell_q, is_consumed_q, is_size_q, is_queue_q, is_window_q;
  wire [11:0] address = {write_address_i, 2'd0};
  // An address that lost its high bits would be another one.
  wire fits = (word_i & (address[2] ? BEYOND[63:32] : BEYOND[31:0])) == 32'd0;
  wire is_stopped = !is_enabled_o && !is_busy_i;
  wire changes_hands = word_i[2] != is_secure_o;
  wire takes_control = is_control_q && (!changes_hands || (write_is_secure_i && is_stopped));
  wire sets_control = write_i && takes_control;

  assign is_taken_o = takes_control || is_doorbell_q || is_consumed_q || is_window_q || ((is_size_q || is_queue_q) && is_stopped);
  assign {set_posted_o, set_consumed_o, set_window_o} = {is_doorbell_q, is_consumed_q, is_window_q} & {3{write_i}};
  assign set_size_o = write_i && is_size_q && is_stopped;
  assign set_queue_o = write_i && is_queue_q && is_stopped ? 4'd1 << address[3:2] : 4'd0;

  always @* begin
    case ({read_address_i, 2'd0})
      CONTROL:   value_o = {13'd0, is_secure_o, interrupts_q, is_enabled_o};
      STATUS:    value_o = {14'd0, is_halted_i, is_busy_i};
      DOORBELL:  value_o = posted_i;
      COMPLETED: value_o = completed_i;
      CONSUMED:  value_o = consumed_i;
      default:   value_o = 16'd0;
    endcase
  end

  always @(posedge clk_i) begin
    is_control_q <= address == CONTROL;
    is_doorbell_q <= address == DOORBELL;
    is_consumed_q <= address == CONSUMED;
    is_size_q <= address == QUEUE_SIZE;
    is_queue_q <= address[11:4] == QUEUES[11:4] && fits;
    is_window_q <= address[11] && EXISTS[address[10:5]] && (address[4] ? address[3:2] == 2'd0 : fits);
    forget_o <= !rst_ni || (sets_control && changes_hands);
    if (!rst_ni) {is_secure_o, interrupts_q, is_enabled_o, irq_o} <= 4'd0;
    else begin
      if (sets_control) {is_secure_o, interrupts_q, is_enabled_o} <= {word_i[2:1], word_i[0] && !changes_hands};
      irq_o <= interrupts_q && has_news_i;
    end
  end
endmodule

// For placing and routing only: the fabric between registers, on four pins.
module {= inner_module =}_pins (
    input  wire clk,
    input  wire rst_n,
    input  wire serial_i,
    output wire serial_o
);
  reg  rst_n_q;
  reg  [{= inputs =}-1:0] inputs_q;
  wire [{= outputs =}-1:0] outputs;
  reg  [{= outputs =}-1:0] outputs_q, signature_q;

  always @(posedge clk) begin
    rst_n_q <= rst_n;
    inputs_q <= {inputs_q, serial_i};
    outputs_q <= outputs;
    signature_q <= (signature_q << 1) ^ outputs_q;
  end
  assign serial_o = signature_q[{= outputs =}-1];

  {= inner_module =} u_fabric (
{= connections =}
  );
endmodule

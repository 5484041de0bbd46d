// For timing only: each link output drives the opposite input, as a neighbour's would.
module {= inner_module =}_looped (
{= ports =}
);
  {= inner_module =} u_looped (
{= connections =}
  );
endmodule

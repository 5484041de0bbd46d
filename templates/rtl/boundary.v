// A wire. An instance that is marked keep_hierarchy hides what drives a signal from the logic that reads it.
module nocgen_boundary (
    input  wire signal_i,
    output wire signal_o
);
  assign signal_o = signal_i;
endmodule

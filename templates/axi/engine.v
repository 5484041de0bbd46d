// A DMA engine of the table `{= table =}`. It copies through m_*, and has its registers at s_*.
// Its driver is {= driver =}.
module {= name =} (
{= ports =}
);
{= instance =}
endmodule

//! What memories and multiplexers take in a Xilinx 7-series FPGA, for the estimates of `fit`.

/// Yosys takes a block RAM of 18 kbit in place of this many LUTs.
const BLOCK_RAM: f64 = 64.0;
/// A block is taken only where it is this much cheaper, since it needs logic around it.
const SPARE: f64 = 1.2;
const BLOCK_RAM_WIDTH: usize = 36;
const BLOCK_RAM_WORDS: usize = 512;

/// A memory in LUT RAM.
pub fn memory(words: usize, bits: usize) -> f64 {
    let (cells, banks) = cells(words, bits);
    cells as f64 + mux(banks, bits)
}

/// A cell of four LUTs holds 32 words of six bits, or 64 of three. Gives their LUTs, and the banks to choose among.
fn cells(words: usize, bits: usize) -> (usize, usize) {
    let of_shape =
        |depth: usize, width: usize| (4 * bits.div_ceil(width) * words.div_ceil(depth), words.div_ceil(depth));
    if words > 1 { of_shape(32, 6).min(of_shape(64, 3)) } else { (0, 1) }
}

pub fn mux(inputs: usize, bits: usize) -> f64 {
    (bits * inputs.saturating_sub(1).div_ceil(3)) as f64
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bill {
    pub luts: f64,
    /// Block RAM, as the LUTs that it is worth. It is no part of `luts`.
    pub in_blocks: f64,
}

impl Bill {
    pub fn add(&mut self, price: f64, quantity: usize) {
        self.luts += price * quantity as f64;
    }

    pub fn add_if(&mut self, is_there: bool, price: f64) {
        self.add(price, is_there.into());
    }

    pub fn add_memory(&mut self, words: usize, bits: usize) {
        self.add(1.0, memory(words, bits) as usize);
    }

    /// A memory whose read address is a register, so that it can be block RAM. That needs a bypass for each bit.
    pub fn add_buffer(&mut self, words: usize, bits: usize) {
        let blocks = BLOCK_RAM * (bits.div_ceil(BLOCK_RAM_WIDTH) * words.div_ceil(BLOCK_RAM_WORDS)) as f64;
        if SPARE * blocks < cells(words, bits).0 as f64 {
            self.in_blocks += blocks;
            self.add(1.0, bits);
        } else {
            self.add_memory(words, bits);
        }
    }

    /// A FIFO between two clocks.
    pub fn add_crossing(&mut self, bits: usize) {
        const CONTROL: f64 = 25.0;
        self.add(CONTROL, 1);
        self.add_memory(8, bits);
    }
}

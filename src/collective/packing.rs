//! A message's bytes as flits of any width, lowest bits first.

/// Fills `words` with one flit of `bytes`, and zeros beyond their end.
pub fn pack(bytes: &[u8], flit: usize, width: usize, words: &mut [u32]) {
    words.fill(0);
    let (step, first) = (step(width), flit * width);
    for bit in (0..width.min((8 * bytes.len()).saturating_sub(first))).step_by(step) {
        let part = u32::from(bytes[(first + bit) / 8]) >> ((first + bit) % 8) & ((1 << step) - 1);
        words[bit / 32] |= part << (bit % 32);
    }
}

/// Puts one flit into `bytes`, where there must be zeros.
pub fn unpack(words: &[u32], flit: usize, width: usize, bytes: &mut [u8]) {
    let (step, first) = (step(width), flit * width);
    for bit in (0..width.min((8 * bytes.len()).saturating_sub(first))).step_by(step) {
        let part = words[bit / 32] >> (bit % 32) & ((1 << step) - 1);
        bytes[(first + bit) / 8] |= (part as u8) << ((first + bit) % 8);
    }
}

/// The most bits that never straddle a byte.
fn step(width: usize) -> usize {
    1 << width.trailing_zeros().min(3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_survive_flits_of_any_width() {
        let bytes: Vec<u8> = (0..37u8).map(|n| n.wrapping_mul(149)).collect();
        for width in [1, 3, 8, 12, 33, 64, 70, 512] {
            let (mut words, mut copy) = ([0; 16], vec![0; bytes.len()]);
            for flit in 0..(8 * bytes.len()).div_ceil(width) {
                pack(&bytes, flit, width, &mut words);
                unpack(&words, flit, width, &mut copy);
            }
            assert_eq!(copy, bytes, "{width} bits");
        }
    }
}

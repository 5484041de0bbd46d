//! Bit arithmetic that several stages share.

/// Bits of an index into `count` things; at least one.
pub fn index_width(count: usize) -> u32 {
    value_width(count.saturating_sub(1) as u64)
}

/// Bits needed to hold `value`; at least one.
pub fn value_width(value: u64) -> u32 {
    (u64::BITS - value.leading_zeros()).max(1)
}

/// The lowest `width` bits set.
pub fn ones(width: u32) -> u64 {
    u64::MAX.checked_shr(u64::BITS - width).unwrap_or(0)
}

/// The first flag is the lowest bit.
pub fn mask(flags: &[bool]) -> u64 {
    flags.iter().rev().fold(0, |mask, &flag| mask << 1 | u64::from(flag))
}

/// Positions of the set bits, lowest first.
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(position)
    })
}

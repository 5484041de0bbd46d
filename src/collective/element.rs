//! The arithmetic of reductions, as the reference for both endpoints and routers.

use crate::bits::ones;
use crate::config::choice;

choice!(Element {
    Int8 = "int8",
    Int16 = "int16",
    Int32 = "int32",
    Int64 = "int64",
    Uint8 = "uint8",
    Uint16 = "uint16",
    Uint32 = "uint32",
    Uint64 = "uint64",
    Fp32 = "fp32",
    Bf16 = "bf16",
});

choice!(Reducer { Add = "add", Min = "min", Max = "max", And = "and", Or = "or", Xor = "xor" });

/// Values of `s_axis_coll_tuser` that have no elements.
pub const MULTICAST: usize = 0;
pub const BARRIER: usize = 11;

const QUIET_NAN: u32 = 0x7fc0_0000;

impl Element {
    pub fn bytes(self) -> usize {
        match self {
            Self::Int8 | Self::Uint8 => 1,
            Self::Int16 | Self::Uint16 | Self::Bf16 => 2,
            Self::Int32 | Self::Uint32 | Self::Fp32 => 4,
            Self::Int64 | Self::Uint64 => 8,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Fp32 | Self::Bf16)
    }

    fn is_signed(self) -> bool {
        matches!(self, Self::Int8 | Self::Int16 | Self::Int32 | Self::Int64)
    }

    /// The bits of the nearest value of this floating-point type, ties to even.
    pub fn encode(self, value: f32) -> u64 {
        let bits = u64::from(if value.is_nan() { QUIET_NAN } else { value.to_bits() });
        if self == Self::Bf16 { (bits + 0x7fff + (bits >> 16 & 1)) >> 16 } else { bits }
    }

    fn decode(self, bits: u64) -> f32 {
        f32::from_bits((bits as u32) << if self == Self::Bf16 { 16 } else { 0 })
    }
}

/// How two buffers combine. Floating-point elements are only ever added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arithmetic {
    pub element: Element,
    pub reducer: Reducer,
}

impl Arithmetic {
    /// Its value of `s_axis_coll_tuser`.
    pub fn code(self) -> usize {
        let unsigned = 2 * usize::from(!self.element.is_signed());
        let operation = match (self.element, self.reducer) {
            (Element::Fp32, _) => return 9,
            (Element::Bf16, _) => return 10,
            (_, Reducer::Add) => 1,
            (_, Reducer::Min) => 2 + unsigned,
            (_, Reducer::Max) => 3 + unsigned,
            (_, Reducer::And) => 6,
            (_, Reducer::Or) => 7,
            (_, Reducer::Xor) => 8,
        };
        (self.element.bytes().ilog2() as usize) << 4 | operation
    }

    /// A BF16 sum is rounded twice, which is harmless: FP32 has over twice its precision.
    pub fn apply(self, a: u64, b: u64) -> u64 {
        let Self { element, reducer } = self;
        let width = 8 * element.bytes() as u32;
        let rank = |value: &u64| value ^ u64::from(element.is_signed()) << (width - 1);
        match reducer {
            _ if element.is_float() => element.encode(element.decode(a) + element.decode(b)),
            Reducer::Add => a.wrapping_add(b) & ones(width),
            Reducer::Min => std::cmp::min_by_key(a, b, rank),
            Reducer::Max => std::cmp::max_by_key(a, b, rank),
            Reducer::And => a & b,
            Reducer::Or => a | b,
            Reducer::Xor => a ^ b,
        }
    }

    /// Combines two buffers of little-endian elements.
    pub fn combine(self, a: &[u8], b: &[u8]) -> Vec<u8> {
        let size = self.element.bytes();
        let read = |bytes: &[u8]| bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        let mut combined = Vec::with_capacity(a.len());
        for (a, b) in a.chunks_exact(size).zip(b.chunks_exact(size)) {
            combined.extend_from_slice(&self.apply(read(a), read(b)).to_le_bytes()[..size]);
        }
        combined
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_wrap_compare_by_sign_and_round_to_even() {
        let apply = |element, reducer, a, b| Arithmetic { element, reducer }.apply(a, b);
        assert_eq!(apply(Element::Int8, Reducer::Add, 0xff, 2), 1);
        assert_eq!(apply(Element::Int16, Reducer::Min, 0x8000, 1), 0x8000);
        assert_eq!(apply(Element::Uint16, Reducer::Min, 0x8000, 1), 1);
        // 256 + 1 and 258 + 1 both lie halfway between two BF16 values.
        assert_eq!(apply(Element::Bf16, Reducer::Add, 0x4380, 0x3f80), 0x4380);
        assert_eq!(apply(Element::Bf16, Reducer::Add, 0x4381, 0x3f80), 0x4382);
        assert_eq!(apply(Element::Bf16, Reducer::Add, 0x7f80, 0xff80), 0x7fc0);
    }
}

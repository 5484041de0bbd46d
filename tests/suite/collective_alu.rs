//! The routers' arithmetic against the host's, on values that crowd around the hard cases.

use crate::support::{Project, Run, repository};

const WIDTH: u32 = 96;

/// The bits of a float with 8 exponent bits, whose exponent is often extreme or close to `near`.
fn float(random: &mut fastrand::Rng, fraction_bits: u32, near: u128) -> u128 {
    let (all, near) = ((1u128 << fraction_bits) - 1, near >> fraction_bits & 0xff);
    let exponent = match random.u8(..8) {
        0 => [0, 1, 2, 253, 254, 255][random.usize(..6)],
        1 => random.u128(..256),
        2..=4 => (near + random.u128(..3)).saturating_sub(1).min(255),
        _ => near.saturating_sub(random.u128(..u128::from(fraction_bits) + 6)),
    };
    let sparse = 1 << random.u32(..fraction_bits) | 1 << random.u32(..fraction_bits);
    let fraction = [0, all, sparse, all ^ sparse, random.u128(..=all), random.u128(..=all)][random.usize(..6)];
    (random.u128(..2) << 8 | exponent) << fraction_bits | fraction
}

/// The operands and the result of one lane.
fn lane(random: &mut fastrand::Rng, operation: u32, bits: u32) -> [u128; 3] {
    let all = (1u128 << bits) - 1;
    if operation >= 9 {
        let first = [0, 3, 254, random.u128(..256), random.u128(..256)][random.usize(..5)];
        let a = float(random, bits - 9, first << (bits - 9));
        let b = float(random, bits - 9, a);
        let value = |x: u128| f32::from_bits((x as u32) << (32 - bits));
        let sum =
            if bits == 32 { value(a) + value(b) } else { nearest_bf16(f64::from(value(a)) + f64::from(value(b))) };
        let sum = u128::from((if sum.is_nan() { 0x7fc0_0000 } else { sum.to_bits() }) >> (32 - bits));
        return if random.bool() { [a, b, sum] } else { [b, a, sum] };
    }
    let a = [0, all, all / 2, all / 2 + 1, random.u128(..=all), random.u128(..=all)][random.usize(..6)];
    let b = [a, a ^ 1 << random.u32(..bits), 1, random.u128(..=all)][random.usize(..4)];
    let (signed_less, unsigned_less) = (((a << (128 - bits)) as i128) < (b << (128 - bits)) as i128, a < b);
    let pick = |is_a: bool| if is_a { a } else { b };
    let extremes = [signed_less, !signed_less, unsigned_less, !unsigned_less].map(pick);
    [a, b, [&[(a + b) & all][..], &extremes, &[a & b, a | b, a ^ b]].concat()[operation as usize - 1]]
}

/// Rounds by scaling, which shares nothing with the RTL's way.
fn nearest_bf16(sum: f64) -> f32 {
    let exponent = (sum.to_bits() >> 52 & 0x7ff) as i32 - 1023;
    let step = 2f64.powi(exponent.clamp(-126, 128) - 7);
    ((sum / step).round_ties_even() * step) as f32
}

fn vectors(count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |_| {
        let operation = if random.bool() { random.u32(9..=10) } else { random.u32(1..=8) };
        let size = random.u32(..4);
        let bits = [32, 16].get((operation as usize).wrapping_sub(9)).copied().unwrap_or(8 << size);
        let mut words = [0; 3];
        for place in 0..WIDTH / bits {
            let values = lane(&mut random, operation, bits);
            (0..3).for_each(|word| words[word] |= values[word] << (place * bits));
        }
        format!("{:x} {:x} {:x} {:x}\n", size << 4 | operation, words[0], words[1], words[2])
    };
    (0..count).map(line).collect()
}

/// Runs the bench, after replacing one text of the floating-point adder by another.
pub fn run_alu(count: usize, [old, new]: [&str; 2]) -> Run {
    let project = Project::new("");
    let sources = ["float_adder.v", "element_adder.v", "tree_alu.v"];
    for source in sources {
        project.write(source, std::fs::read(repository().join("templates/rtl/collectives").join(source)).unwrap());
    }
    project.edit(sources[0], old, new);
    project.write("tb.v", include_str!("../../testbenches/collectives/alu_tb.v"));
    project.write("vectors.hex", vectors(count));
    project.tool("", "iverilog", [&["-g2005", "-o", "tb", "tb.v"][..], &sources].concat()).ok();
    project.tool("", "vvp", ["-n", "tb"])
}

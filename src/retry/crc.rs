//! The check of a frame: the shortest BCH code, with a parity bit, that has a Hamming distance of 6 at its length.

pub const DISTANCE: usize = 6;

/// A primitive polynomial of each degree from 4 up, so that codes have up to 2^14 - 1 bits.
const PRIMITIVE: [u32; 11] = [0x13, 0x25, 0x43, 0x83, 0x11d, 0x211, 0x409, 0x805, 0x1053, 0x201b, 0x4443];

/// With a width of 0 there is no check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crc {
    pub width: usize,
    /// Without its highest term.
    pub polynomial: u32,
}

impl Crc {
    /// Its roots include the powers 0 to 4 of a primitive element, which gives the distance by the BCH bound.
    pub fn for_word(bits: usize) -> Self {
        let degree = |field: u32| field.ilog2() as usize;
        let fits = |field: &u32| bits + 2 * degree(*field) + 1 < 1 << degree(*field);
        let field = PRIMITIVE.into_iter().find(fits).expect("the limits keep a flit shorter than the longest code");
        let (whole, width) = (product(product(0b11, field), minimal_of_cube(field)), 2 * degree(field) + 1);
        Self { width, polynomial: whole ^ 1 << width }
    }
}

/// Of two polynomials over GF(2).
fn product(a: u32, b: u32) -> u32 {
    (0..=b.ilog2()).filter(|bit| b >> bit & 1 == 1).fold(0, |sum, bit| sum ^ a << bit)
}

fn times_x(value: u32, modulus: u32) -> u32 {
    (value << 1).min(value << 1 ^ modulus)
}

/// The polynomial of the field's degree that has x^3 as a root.
fn minimal_of_cube(field: u32) -> u32 {
    let degree = field.ilog2();
    let times_cube = |value| (0..3).fold(value, |value, _| times_x(value, field));
    let at_cube = |it: u32| (0..=degree).rev().fold(0, |sum, bit| times_cube(sum) ^ (it >> bit & 1));
    (1 << degree..2 << degree).find(|&it| at_cube(it) == 0).expect("every element of a field has one")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// What an error in each bit of a frame does to its remainder.
    fn syndromes(crc: Crc, bits: usize) -> Vec<u32> {
        let whole = crc.polynomial | 1 << crc.width;
        std::iter::successors(Some(1), |&power| Some(times_x(power, whole))).take(bits + crc.width).collect()
    }

    /// An odd number of errors changes the parity. Two or four are missed only if two pairs have the same syndrome.
    fn finds_five_errors(crc: Crc, bits: usize) -> bool {
        let (singles, mut seen) = (syndromes(crc, bits), HashSet::from([0]));
        let mut pairs = singles.iter().enumerate().flat_map(|(n, a)| singles[..n].iter().map(move |b| a ^ b));
        crc.polynomial.count_ones() % 2 == 1 && pairs.all(|sum| seen.insert(sum))
    }

    #[test]
    fn no_five_errors_escape_at_the_longest_word_of_each_width() {
        for (bits, width) in [(6, 9), (20, 11), (50, 13), (112, 15), (238, 17), (492, 19)] {
            let crc = Crc::for_word(bits);
            assert_eq!((crc.width, Crc::for_word(bits + 1).width), (width, width + 2));
            assert!(finds_five_errors(crc, bits) && !finds_five_errors(crc, bits + 1), "{bits}");
        }
    }

    #[test]
    fn each_field_s_polynomial_is_primitive() {
        for field in PRIMITIVE {
            let powers = std::iter::successors(Some(2), |&power| Some(times_x(power, field)));
            assert_eq!(powers.take_while(|&power| power != 1).count() + 2, 1 << field.ilog2(), "{field:#x}");
        }
    }

    /// The CRC is sent inverted, which rules out the frame of zeros.
    #[test]
    fn wires_that_are_all_high_make_no_valid_frame() {
        for bits in (1..1200).chain([4096, 5200]) {
            let crc = Crc::for_word(bits);
            assert_ne!(syndromes(crc, bits)[crc.width..].iter().fold(0, |sum, it| sum ^ it), 0, "{bits}");
        }
    }
}

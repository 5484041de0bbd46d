//! Bandwidths as people write them.

pub const BANDWIDTHS: std::ops::RangeInclusive<f64> = 1.0..=1e15;

/// Reads `800MB/s`, `1.5 GiB/s` or `10 Gbit/s`, in bytes a second. As for links, M is 10^6 and Mi is 2^20.
/// Only the letter case tells bytes from bits, so `B` must be a capital, and `Mb/s` is bits.
pub fn parse_bandwidth(text: &str) -> Option<f64> {
    let text = text.replace([' ', '\u{a0}', '_'], "");
    let amount = text.strip_suffix("/s").or(text.strip_suffix("ps"))?;
    let units = [("B", 1.0), ("byte", 1.0), ("bytes", 1.0), ("b", 0.125), ("bit", 0.125), ("bits", 0.125)];
    let (scaled, bytes) = units.iter().find_map(|(unit, bytes)| Some((amount.strip_suffix(unit)?, bytes)))?;
    let (scaled, base) = scaled.strip_suffix('i').map_or((scaled, 1000f64), |scaled| (scaled, 1024.0));
    // A small m is refused, since whoever writes `mb/s` may mean either unit.
    let prefixes = [("k", 1), ("K", 1), ("M", 2), ("G", 3), ("T", 4), ("", 0)];
    let (number, power) = prefixes.iter().find_map(|(prefix, power)| Some((scaled.strip_suffix(prefix)?, *power)))?;
    let number = number.parse::<f64>().ok().filter(|number| number.is_finite() && (power > 0 || base == 1000.0))?;
    Some(number * base.powi(power) * bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unit_decides_and_is_never_guessed() {
        let rates = [("800MB/s", 8e8), ("1.5 KiB/s", 1536.0), ("8 Gbit/s", 1e9), ("8Mbps", 1e6), ("2e3 B/s", 2e3)];
        for (text, bytes) in rates {
            assert_eq!(parse_bandwidth(text), Some(bytes), "{text}");
        }
        for text in ["800", "800MB", "800mb/s", "1,5 GB/s", "infB/s", "3iB/s", "MB/s"] {
            assert_eq!(parse_bandwidth(text), None, "{text}");
        }
    }
}

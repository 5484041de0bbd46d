//! Times and figures as people write them.

pub const COMMA: &str = "a comma could mark decimals or thousands; write a point, or no mark";
pub const DURATION: &str = "a time from 1 ps to 1 s, with its unit";
pub const DURATIONS: std::ops::RangeInclusive<f64> = 1e-12..=1.0;
/// Both the micro sign and the Greek letter are in use.
const PER_SECOND: [(&str, f64); 7] =
    [("ps", 1e12), ("ns", 1e9), ("us", 1e6), ("\u{b5}s", 1e6), ("\u{3bc}s", 1e6), ("ms", 1e3), ("s", 1.0)];

/// How many of this unit make a second.
pub fn per_second(unit: &str) -> Option<f64> {
    PER_SECOND.iter().find(|known| known.0 == unit.to_lowercase()).map(|known| known.1)
}

/// Reads `400ns` or `1.5 us`, in seconds.
pub fn parse_duration(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let seconds = |(unit, count): &(&str, f64)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? / count);
    PER_SECOND.iter().find_map(seconds).filter(|seconds| DURATIONS.contains(seconds))
}

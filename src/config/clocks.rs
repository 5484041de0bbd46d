//! The `[clocks]` section: the rate of each clock, by its name.

use super::key::keys;

const UNITS: [(&str, f64); 4] = [("ghz", 1e9), ("mhz", 1e6), ("khz", 1e3), ("hz", 1.0)];
pub const RATES: std::ops::RangeInclusive<f64> = 1e3..=1e11;

keys! {
    // Any name may stand for the star.
    RATE = "clocks.*", Rate, None,
        "The rate of the clock with this name, such as \"500MHz\". `clk` is the fabric's. Default: that of `clk`.";
}

/// Reads `500MHz` or `1.2 GHz`, in hertz.
pub fn parse_rate(text: &str) -> Option<f64> {
    let text = text.to_lowercase();
    UNITS.iter().find_map(|(unit, hertz)| Some(text.trim_end().strip_suffix(unit)?.trim().parse::<f64>().ok()? * hertz))
}

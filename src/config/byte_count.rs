//! Sizes and addresses as people write them.

/// Why a text is no number of bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadBytes {
    Unreadable,
    NotWhole,
}

impl BadBytes {
    /// The cause, or else `advice` on what to write.
    pub fn or(self, advice: impl Into<String>) -> String {
        match self {
            Self::Unreadable => advice.into(),
            Self::NotWhole => "it is not a whole number of bytes; every unit is a power of 1,024".to_owned(),
        }
    }
}

/// Reads `4096`, `0x1000`, `4KiB`, `1.5 MiB` or `4 kB`. As for memories, every unit is a power of 1,024.
pub fn parse_bytes(text: &str) -> Result<u128, BadBytes> {
    let text = text.to_lowercase().replace([' ', '\u{a0}', '_'], "");
    if let Some(digits) = text.strip_prefix("0x") {
        return u128::from_str_radix(digits, 16).map_err(|_| BadBytes::Unreadable);
    }
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let prefix = unit.strip_suffix("ib").filter(|p| !p.is_empty()).or(unit.strip_suffix('b')).unwrap_or(unit);
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let ratio = || {
        let power = ["", "k", "m", "g", "t", "p", "e"].iter().position(|name| *name == prefix)?;
        let scaled = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(1 << (10 * power))?;
        Some((scaled, 10u128.checked_pow(fraction.len().try_into().ok()?)?))
    };
    let (scaled, divisor) = ratio().ok_or(BadBytes::Unreadable)?;
    if scaled % divisor == 0 { Ok(scaled / divisor) } else { Err(BadBytes::NotWhole) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_must_come_to_whole_bytes() {
        for (text, count) in [("1.5KiB", 1536), ("0.25 MB", 1 << 18), (".5k", 512), ("64.0", 64), ("0x1_0", 16)] {
            assert_eq!(parse_bytes(text), Ok(count), "{text}");
        }
        for text in ["0.3KiB", "1.5", "1.0001MiB"] {
            assert_eq!(parse_bytes(text), Err(BadBytes::NotWhole), "{text}");
        }
        for text in ["", ".KiB", "1.2.3", "1,5KiB", "-1", "4 pages"] {
            assert_eq!(parse_bytes(text), Err(BadBytes::Unreadable), "{text}");
        }
    }
}

//! The lengths of packets: one, or a mix.

pub const MOST_FLITS: u32 = 65_536;

/// Lengths in flits, each with its share of the packets.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Lengths(Vec<(u32, f64)>);

impl Lengths {
    pub fn only(flits: u32) -> Self {
        Self(vec![(flits, 1.0)])
    }

    /// The mean of `figure` over packets.
    pub fn mean_of(&self, figure: impl Fn(u32) -> f64) -> f64 {
        self.0.iter().map(|&(flits, share)| figure(flits) * share).sum()
    }

    pub fn longest(&self) -> u32 {
        self.0.iter().map(|length| length.0).max().unwrap_or(0)
    }

    pub fn mean(&self) -> f64 {
        self.mean_of(f64::from)
    }

    pub fn pick(&self, random: &mut fastrand::Rng) -> u32 {
        let mut point = if self.0.len() > 1 { random.f64() } else { 0.0 };
        let found = self.0.iter().find(|(_, share)| {
            point -= share;
            point < 0.0
        });
        found.unwrap_or(&self.0[0]).0
    }
}

impl std::str::FromStr for Lengths {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let entry = |entry: &str| {
            let (flits, weight) = entry.split_once(':').unwrap_or((entry, "1"));
            let flits = flits.trim().parse().ok().filter(|flits| (1..=MOST_FLITS).contains(flits))?;
            Some((flits, weight.trim().parse().ok().filter(|weight: &f64| (1e-9..1e9).contains(weight))?))
        };
        let entries: Vec<(u32, f64)> = text.split(',').map(entry).collect::<Option<_>>().ok_or_else(|| {
            format!(
                "write a length of 1 to {MOST_FLITS} flits, a mix such as 1,8, or a weighted mix such as 1:0.7,8:0.3"
            )
        })?;
        let total: f64 = entries.iter().map(|entry| entry.1).sum();
        Ok(Self(entries.into_iter().map(|(flits, weight)| (flits, weight / total)).collect()))
    }
}

impl std::fmt::Display for Lengths {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mixed = |(flits, share): &(u32, f64)| format!("{flits}:{}", (share * 1e3).round() / 1e3);
        match self.0[..] {
            [(flits, _)] => write!(f, "{flits}"),
            _ => f.write_str(&self.0.iter().map(mixed).collect::<Vec<_>>().join(",")),
        }
    }
}

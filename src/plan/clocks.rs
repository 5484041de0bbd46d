//! Clock domains. They are alike whether a die, an endpoint or a converter asks for one.

use std::collections::BTreeSet;

use super::unless;
use crate::config::clocks::RATE;
use crate::config::{Code, NetworkSpec, Problem, excerpt};

/// A simulation takes a step for each edge of the fastest clock.
const WIDEST_RATIO: f64 = 1000.0;
/// A rate such as 1.07GHz is not exact in binary.
const ROUNDING: f64 = 1e-9;

/// A clock by its name, where `None` is the fabric's `clk`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock(pub Option<String>);

impl Clock {
    pub fn of_die(die: usize) -> Self {
        Self((die > 0).then(|| format!("die{die}")))
    }

    /// Its key in `[clocks]`.
    pub fn name(&self) -> &str {
        self.0.as_deref().unwrap_or("clk")
    }

    pub fn port(&self) -> String {
        self.0.as_ref().map_or("clk".to_owned(), |name| format!("clk_{name}"))
    }

    pub fn reset(&self) -> String {
        self.0.as_ref().map_or("rst_n".to_owned(), |name| format!("rst_{name}_n"))
    }

    pub fn ports(&self) -> [String; 2] {
        [self.port(), self.reset()]
    }
}

impl NetworkSpec {
    /// How many clocks its routers run on.
    pub fn clocked_dies(&self) -> usize {
        let chiplets = self.link.chiplets.as_ref().filter(|chiplets| chiplets.own_clocks);
        chiplets.map_or(1, |chiplets| chiplets.dies.iter().product())
    }
}

#[derive(Debug)]
pub struct Clocks {
    /// `clk` first, then by name.
    pub all: Vec<Clock>,
    /// By clock, if the config gives any rate.
    pub hertz: Option<Vec<f64>>,
}

impl Clocks {
    pub(super) fn new(wanted: impl Iterator<Item = Clock>, rates: &[(String, f64)]) -> Result<Self, Vec<Problem>> {
        let all = Vec::from_iter(wanted.chain([Clock(None)]).collect::<BTreeSet<_>>());
        let names: Vec<_> = all.iter().map(Clock::name).collect();
        let key = |name: &str| RATE.path.replace('*', name);
        let refuse = |name, code, message: String, fix: &str| Problem::new(RATE.path, code, message, fix).at(key(name));
        let unknown = rates.iter().filter(|rate| !names.contains(&&*rate.0)).map(|(name, _)| {
            let message = format!("the design has no clock named \"{}\"", excerpt(name));
            refuse(name, Code::UnknownKey, message, &format!("its clocks are {}", names.join(", ")))
        });
        unless(unknown.collect())?;
        let Some(first) = rates.first() else { return Ok(Self { all, hertz: None }) };
        let given = |name: &str| rates.iter().find(|rate| rate.0 == name).map(|rate| rate.1);
        let Some(usual) = given("clk") else {
            let message = "[clocks] needs the rate of `clk` too".to_owned();
            return Err(vec![refuse(&first.0, Code::MissingKey, message, "add, for example, clk = \"500MHz\"")]);
        };
        let hertz: Vec<_> = names.iter().map(|name| given(name).unwrap_or(usual)).collect();
        let slow = rates.iter().fold(first, |slow, rate| if rate.1 < slow.1 { rate } else { slow });
        let fast = rates.iter().fold(first, |fast, rate| if rate.1 > fast.1 { rate } else { fast });
        if fast.1 / slow.1 > WIDEST_RATIO + ROUNDING {
            let message = format!("two clocks differ by a factor of over {WIDEST_RATIO}, which is the limit");
            let problem = refuse(&fast.0, Code::OutOfRange, message, "check the units");
            return Err(vec![problem.showing(&key(&slow.0), None, "the slowest")]);
        }
        Ok(Self { all, hertz: Some(hertz) })
    }

    pub fn index(&self, clock: &Clock) -> usize {
        self.all.binary_search(clock).expect("the plan has every clock")
    }

    /// A clock's cycles in one of `clk`.
    pub fn speed(&self, index: usize) -> f64 {
        self.hertz.as_ref().map_or(1.0, |hertz| hertz[index] / hertz[0])
    }

    pub fn differ(&self) -> bool {
        (0..self.all.len()).any(|index| self.speed(index) != 1.0)
    }
}

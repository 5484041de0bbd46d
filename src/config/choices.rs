//! The config values that are chosen from a list of names.

/// A value with a fixed list of spellings.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];
}

macro_rules! choice {
    ($type:ident { $($variant:ident = $name:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($variant),+ }

        impl $crate::config::Choice for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($name),+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(<Self as $crate::config::Choice>::NAMES[*self as usize])
            }
        }
    };
}
pub(crate) use choice;

choice!(TopologyKind {
    Mesh = "mesh",
    Torus = "torus",
    Ring = "ring",
    Spidergon = "spidergon",
});

choice!(Algorithm {
    DimensionOrder = "dimension-order",
    Xy = "xy",
    Yx = "yx",
    AcrossFirst = "across-first",
});

choice!(Implementation { Logic = "logic" });
choice!(DeadlockAvoidance { Dateline = "dateline" });
choice!(Pipeline { SingleCycle = "single-cycle", TwoCycle = "two-cycle", Classic = "classic" });
choice!(Arbiter { RoundRobin = "round-robin", Matrix = "matrix" });
choice!(Allocator { InputFirst = "input-first", OutputFirst = "output-first", Wavefront = "wavefront" });
choice!(Crossbar { Mux = "mux", Matrix = "matrix" });
choice!(Switching { Wormhole = "wormhole" });
choice!(FlowControl { Credit = "credit" });

impl TopologyKind {
    pub fn usual_algorithm(self) -> Algorithm {
        match self {
            Self::Mesh | Self::Torus | Self::Ring => Algorithm::DimensionOrder,
            Self::Spidergon => Algorithm::AcrossFirst,
        }
    }

    /// Whether links wrap around from the last router of an axis to the first.
    pub fn wraps(self) -> bool {
        matches!(self, Self::Torus | Self::Ring | Self::Spidergon)
    }
}

impl Algorithm {
    pub fn runs_on(self, kind: TopologyKind) -> bool {
        use TopologyKind as K;
        match self {
            Self::DimensionOrder | Self::Xy | Self::Yx => matches!(kind, K::Mesh | K::Torus | K::Ring),
            Self::AcrossFirst => kind == K::Spidergon,
        }
    }
}

impl Pipeline {
    pub fn cycles_per_hop(self) -> usize {
        match self {
            Self::SingleCycle => 1,
            Self::TwoCycle => 2,
            Self::Classic => 5,
        }
    }
}

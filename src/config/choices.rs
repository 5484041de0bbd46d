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
    FullyConnected = "fully-connected",
    FlattenedButterfly = "flattened-butterfly",
    Crossbar = "crossbar",
    Bus = "bus",
    Butterfly = "butterfly",
    Omega = "omega",
    Benes = "benes",
    FatTree = "fat-tree",
    Custom = "custom",
});

choice!(Algorithm {
    DimensionOrder = "dimension-order",
    Xy = "xy",
    Yx = "yx",
    AcrossFirst = "across-first",
    AcrossLast = "across-last",
    WestFirst = "west-first",
    NorthLast = "north-last",
    NegativeFirst = "negative-first",
    OddEven = "odd-even",
    TurnModel = "turn-model",
    O1turn = "o1turn",
    Valiant = "valiant",
    Romm = "romm",
    WeightedRandom = "weighted-random",
    Adaptive = "adaptive",
    DestinationTag = "destination-tag",
    NearestAncestor = "nearest-ancestor",
    UpDown = "up-down",
    ShortestPath = "shortest-path",
    File = "file",
});

// Travelling in the first direction, and turning to the second.
choice!(Turn {
    NorthWest = "north-west",
    WestSouth = "west-south",
    SouthEast = "south-east",
    EastNorth = "east-north",
    NorthEast = "north-east",
    EastSouth = "east-south",
    SouthWest = "south-west",
    WestNorth = "west-north",
});

choice!(Implementation { Logic = "logic", Table = "table", Source = "source" });
choice!(DeadlockAvoidance { Dateline = "dateline", Bubble = "bubble" });
choice!(DatelineVcs { Split = "split", Shared = "shared" });
choice!(RouterKindName { Vc = "vc", Elastic = "elastic", Deflection = "deflection", Circuit = "circuit", Tdm = "tdm" });
choice!(Recovery { Spin = "spin", StaticBubble = "static-bubble", Drain = "drain" });
choice!(Pipeline { SingleCycle = "single-cycle", TwoCycle = "two-cycle", Classic = "classic" });
choice!(Arbiter { RoundRobin = "round-robin", Matrix = "matrix", Age = "age", Weighted = "weighted" });
choice!(Storage { Auto = "auto", FlipFlops = "flip-flops", LutRam = "lut-ram", BlockRam = "block-ram", Sram = "sram" });
choice!(Allocator { InputFirst = "input-first", OutputFirst = "output-first", Wavefront = "wavefront" });
choice!(Crossbar { Mux = "mux", Matrix = "matrix" });
choice!(Switching { Wormhole = "wormhole", CutThrough = "cut-through", StoreAndForward = "store-and-forward" });
choice!(Buffers { Private = "private", Shared = "shared" });
choice!(Priority { Equal = "equal", Strict = "strict", Weighted = "weighted" });
choice!(FlowControl { Credit = "credit", OnOff = "on-off", AckNack = "ack-nack" });
choice!(Check { Crc = "crc", None = "none" });

impl TopologyKind {
    /// `None` where it depends on the graph.
    pub fn usual_algorithm(self) -> Option<Algorithm> {
        match self {
            Self::Custom => None,
            Self::Spidergon => Some(Algorithm::AcrossFirst),
            Self::FatTree => Some(Algorithm::NearestAncestor),
            _ if self.has_coordinates() => Some(Algorithm::DimensionOrder),
            _ => Some(Algorithm::DestinationTag),
        }
    }

    /// Whether links wrap around from the last router of an axis to the first.
    pub fn wraps(self) -> bool {
        matches!(self, Self::Torus | Self::Ring | Self::Spidergon)
    }

    /// Whether each router has a link to every other on each of its axes.
    pub fn is_all_to_all(self) -> bool {
        matches!(self, Self::FullyConnected | Self::FlattenedButterfly)
    }

    /// Whether routers sit on a grid of `size`, each with `concentration` endpoints.
    pub fn has_coordinates(self) -> bool {
        self == Self::Mesh || self.wraps() || self.is_all_to_all()
    }

    /// Whether the shape is given by `radix` and `levels`.
    pub fn is_staged(self) -> bool {
        matches!(self, Self::Butterfly | Self::Omega | Self::Benes | Self::FatTree)
    }
}

impl Algorithm {
    pub fn runs_on(self, kind: TopologyKind) -> bool {
        use TopologyKind as K;
        match self {
            Self::DimensionOrder | Self::Xy | Self::Yx | Self::O1turn | Self::Valiant => {
                kind.usual_algorithm() == Some(Self::DimensionOrder)
            }
            Self::Romm | Self::Adaptive => matches!(kind, K::Mesh | K::Torus | K::Ring),
            Self::WeightedRandom => matches!(kind, K::Torus | K::Ring),
            Self::WestFirst | Self::NorthLast | Self::NegativeFirst | Self::OddEven | Self::TurnModel => {
                kind == K::Mesh
            }
            Self::AcrossFirst | Self::AcrossLast => kind == K::Spidergon,
            Self::DestinationTag | Self::NearestAncestor => kind.usual_algorithm() == Some(self),
            Self::UpDown | Self::ShortestPath | Self::File => true,
        }
    }

    pub fn is_lowest_axis_first(self) -> bool {
        matches!(self, Self::DimensionOrder | Self::Xy)
    }

    pub fn is_turn_model(self) -> bool {
        matches!(self, Self::WestFirst | Self::NorthLast | Self::NegativeFirst | Self::OddEven | Self::TurnModel)
    }

    pub fn is_random(self) -> bool {
        matches!(self, Self::O1turn | Self::Valiant | Self::Romm | Self::WeightedRandom)
    }

    pub fn has_one_path(self) -> bool {
        !self.is_turn_model() && !self.is_random() && self != Self::Adaptive
    }

    /// Whether it exists only as tables, with no logic form.
    pub fn is_tabular(self) -> bool {
        matches!(self, Self::UpDown | Self::ShortestPath | Self::File)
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

    /// Cycles from spending a credit until it can be spent again, over a plain link.
    pub fn round_trip(self) -> usize {
        self.cycles_per_hop() + 2
    }
}

impl Arbiter {
    /// Whether flits carry an age, by which the oldest head wins.
    pub fn is_by_age(self) -> bool {
        matches!(self, Self::Age | Self::Weighted)
    }
}

impl Storage {
    /// Whether a word comes a cycle after its address.
    pub fn is_clocked(self) -> bool {
        matches!(self, Self::BlockRam | Self::Sram)
    }
}

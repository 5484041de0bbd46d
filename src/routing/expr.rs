//! The language of routing programs: unsigned bit vectors of up to 64 bits.
//! The narrower operand of an operation is zero-extended, and results wrap.

use std::sync::Arc;

use crate::bits::{ones, value_width};

/// A constant that differs from router to router. It reaches a tile on a port.
#[derive(Debug)]
pub struct Strap {
    pub name: String,
    pub width: u32,
    /// By router.
    pub values: Vec<u64>,
    /// Stays a port even where all the routers of a kind agree, so that a user can move the router.
    pub is_position: bool,
}

/// A table that differs from router to router. It reaches a tile on a port.
#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub width: u32,
    /// `rows[index][router]`. Entries past the last row are zero.
    pub rows: Vec<Vec<u16>>,
}

impl Table {
    pub fn entry(&self, router: usize, index: usize) -> u64 {
        self.rows.get(index).map_or(0, |row| row[router].into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    ShiftLeft,
    Equal,
    Less,
}

impl Binary {
    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::Div => a / b,
            Self::Rem => a % b,
            Self::ShiftLeft => {
                if b < 64 {
                    a << b
                } else {
                    0
                }
            }
            Self::Equal => u64::from(a == b),
            Self::Less => u64::from(a < b),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Constant(u64),
    Input(usize),
    Strap(Arc<Strap>),
    Lookup(Arc<Table>, Expr),
    Not(Expr),
    Binary(Binary, Expr, Expr),
    Select(Expr, Expr, Expr),
    /// The bits from a position upward, cut or zero-extended to the node's width.
    Slice(Expr, u32),
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub term: Term,
    pub width: u32,
    pub name: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Expr(pub(super) Arc<Node>);

impl Expr {
    fn new(term: Term, width: u32) -> Self {
        Self(Arc::new(Node { term, width, name: None }))
    }

    pub fn constant(value: u64, width: u32) -> Self {
        Self::new(Term::Constant(value & ones(width)), width)
    }

    pub fn number(value: usize) -> Self {
        Self::constant(value as u64, value_width(value as u64))
    }

    pub fn truth(value: bool) -> Self {
        Self::constant(value.into(), 1)
    }

    pub(super) fn input(index: usize, width: u32) -> Self {
        Self::new(Term::Input(index), width)
    }

    pub(super) fn strap(strap: Strap) -> Self {
        let width = strap.width;
        Self::new(Term::Strap(Arc::new(strap)), width)
    }

    pub fn lookup(table: Table, index: &Self) -> Self {
        let width = table.width;
        Self::new(Term::Lookup(Arc::new(table), index.clone()), width)
    }

    /// Whether all the conditions hold.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().fold(Self::truth(true), |all, next| all.and(&next))
    }

    /// The bitwise or of all the values.
    pub fn any(values: impl IntoIterator<Item = Self>) -> Self {
        values.into_iter().fold(Self::truth(false), |any, next| any.or(&next))
    }

    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// Names the wire in the printed Verilog.
    pub fn named(&self, name: impl Into<String>) -> Self {
        Self(Arc::new(Node { name: Some(name.into()), ..(*self.0).clone() }))
    }

    pub fn slice(&self, low: u32, width: u32) -> Self {
        if low == 0 && width == self.width() { self.clone() } else { Self::new(Term::Slice(self.clone(), low), width) }
    }

    pub fn resize(&self, width: u32) -> Self {
        self.slice(0, width)
    }

    pub fn not(&self) -> Self {
        Self::new(Term::Not(self.clone()), self.width())
    }

    fn binary(&self, op: Binary, other: &Self) -> Self {
        let width = self.width().max(other.width());
        let result_width = if matches!(op, Binary::Equal | Binary::Less) { 1 } else { width };
        Self::new(Term::Binary(op, self.resize(width), other.resize(width)), result_width)
    }

    pub fn and(&self, other: &Self) -> Self {
        self.binary(Binary::And, other)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.binary(Binary::Or, other)
    }

    pub fn xor(&self, other: &Self) -> Self {
        self.binary(Binary::Xor, other)
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.binary(Binary::Add, other)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.binary(Binary::Sub, other)
    }

    /// The whole product.
    pub fn times(&self, other: &Self) -> Self {
        self.resize(self.width() + other.width()).binary(Binary::Mul, other)
    }

    pub fn equals(&self, other: &Self) -> Self {
        self.binary(Binary::Equal, other)
    }

    pub fn is(&self, value: usize) -> Self {
        self.equals(&Self::number(value))
    }

    pub fn less_than(&self, other: &Self) -> Self {
        self.binary(Binary::Less, other)
    }

    pub fn below(&self, bound: usize) -> Self {
        if bound as u64 > ones(self.width()) { Self::truth(true) } else { self.less_than(&Self::number(bound)) }
    }

    /// `self / stride % base`, as wires alone where the two are powers of two.
    pub fn digit(&self, stride: usize, base: usize) -> Self {
        let width = value_width(base as u64 - 1);
        let quotient = if stride.is_power_of_two() {
            self.slice(stride.ilog2(), self.width().saturating_sub(stride.ilog2()).max(1))
        } else {
            self.binary(Binary::Div, &Self::number(stride))
        };
        if base == 1 {
            Self::truth(false)
        } else if base.is_power_of_two() || base as u64 > ones(quotient.width()) {
            quotient.resize(width)
        } else {
            quotient.binary(Binary::Rem, &Self::number(base)).resize(width)
        }
    }

    /// A mask of `width` bits with bit `first + self` set, if there is such a bit.
    pub fn one_hot(&self, first: usize, width: u32) -> Self {
        Self::new(Term::Binary(Binary::ShiftLeft, Self::constant(1 << first, width), self.clone()), width)
    }

    /// `self` is a condition of one bit.
    pub fn select(&self, then: &Self, otherwise: &Self) -> Self {
        debug_assert_eq!(self.width(), 1);
        let width = then.width().max(otherwise.width());
        Self::new(Term::Select(self.clone(), then.resize(width), otherwise.resize(width)), width)
    }

    /// The value at this place in a list, as a tree of choices. A missing value may come out as any.
    pub fn picks(&self, values: &[Option<u64>], width: u32) -> Self {
        let first = values.iter().flatten().next().copied().unwrap_or(0);
        if values.iter().flatten().all(|&value| value == first) {
            return Self::constant(first, width);
        }
        let bit = (values.len() - 1).ilog2();
        let (low, high) = values.split_at(1 << bit);
        self.slice(bit, 1).select(&self.picks(high, width), &self.picks(low, width))
    }

    /// `value` where this condition holds, and zero elsewhere.
    pub fn gate(&self, value: &Self) -> Self {
        self.select(value, &Self::truth(false))
    }
}

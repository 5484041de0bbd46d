//! Liberty's Boolean expressions.

use std::iter::Peekable;

/// Deeper brackets are taken for damage, since they are read by recursion.
const LONGEST: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    Constant(bool),
    /// By its place among the cell's inputs.
    Input(usize),
    /// The bit that a register holds.
    Stored,
    Not(Box<Function>),
    Both(Operator, Box<[Function; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Or,
    And,
    Xor,
}

/// The loosest first, as in Liberty. Operands with only a space between them are joined by AND too.
const OPERATORS: [(Operator, &[&str]); 3] =
    [(Operator::Or, &["+", "|"]), (Operator::And, &["*", "&"]), (Operator::Xor, &["^"])];

impl Function {
    /// `meaning` gives what a name stands for.
    pub fn parse(text: &str, meaning: &dyn Fn(&str) -> Option<Self>) -> Option<Self> {
        let is_mark = |c: char| "()!'^*&+|".contains(c);
        let pieces =
            text.split(|c: char| c.is_whitespace() || c == '\\').flat_map(|word| word.split_inclusive(is_mark));
        let tokens = pieces.flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(is_mark).len())));
        let mut parser = Parser { tokens: tokens.filter(|token| !token.is_empty()).peekable(), meaning };
        (text.len() <= LONGEST).then(|| parser.chain(0))?.filter(|_| parser.tokens.next().is_none())
    }

    pub fn inverted(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// `inputs` has a bit for each.
    pub fn holds(&self, inputs: usize, stored: bool) -> bool {
        match self {
            Self::Constant(value) => *value,
            Self::Input(pin) => inputs >> pin & 1 == 1,
            Self::Stored => stored,
            Self::Not(inner) => !inner.holds(inputs, stored),
            Self::Both(operator, operands) => {
                let [a, b] = operands.each_ref().map(|operand| operand.holds(inputs, stored));
                match operator {
                    Operator::Or => a | b,
                    Operator::And => a & b,
                    Operator::Xor => a ^ b,
                }
            }
        }
    }
}

struct Parser<'a, Tokens: Iterator> {
    tokens: Peekable<Tokens>,
    meaning: &'a dyn Fn(&str) -> Option<Function>,
}

impl<'a, Tokens: Iterator<Item = &'a str>> Parser<'_, Tokens> {
    /// Operands that are joined by the operator at this level.
    fn chain(&mut self, level: usize) -> Option<Function> {
        let Some(&(operator, marks)) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.chain(level + 1)?;
        while self.tokens.next_if(|token| marks.contains(token)).is_some()
            || operator == Operator::And && self.tokens.peek().is_some_and(|token| ![")", "+", "|"].contains(token))
        {
            left = Function::Both(operator, Box::new([left, self.chain(level + 1)?]));
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Function> {
        let mut operand = match self.tokens.next()? {
            "!" => self.operand()?.inverted(),
            "(" => self.chain(0).filter(|_| self.tokens.next() == Some(")"))?,
            constant @ ("0" | "1") => Function::Constant(constant == "1"),
            name => (self.meaning)(name)?,
        };
        while self.tokens.next_if_eq(&"'").is_some() {
            operand = operand.inverted();
        }
        Some(operand)
    }
}

#[cfg(test)]
mod tests {
    use super::Function;

    /// A bit for each state of A, B and C, where A changes fastest.
    fn truth(text: &str) -> Option<u8> {
        let function =
            Function::parse(text, &|name| ["A", "B", "C"].iter().position(|pin| *pin == name).map(Function::Input))?;
        Some((0..8).map(|state| u8::from(function.holds(state, false)) << state).sum())
    }

    #[test]
    fn operators_bind_as_in_liberty_and_damage_is_refused() {
        let [a, b, c] = [0xaa_u8, 0xcc, 0xf0];
        assert_eq!(truth("(!(A B))"), Some(!(a & b)));
        assert_eq!(truth("A' B+C"), Some(!a & b | c));
        assert_eq!(truth("A&B^C | !A*(B+0)'"), Some(a & (b ^ c) | !a & !b));
        assert_eq!(truth("A(B+C)!B 1"), Some(a & (b | c) & !b));
        for damaged in ["", "A+", "(A", "A)", "A&&B", "D", &"(".repeat(100_000)] {
            assert_eq!(truth(damaged), None);
        }
    }
}

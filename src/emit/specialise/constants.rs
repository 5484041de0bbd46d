//! The values of constant Verilog expressions, as far as they decide which branches are built.
//! Whatever is not understood has no value, and then no branch is removed because of it.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Number(i64),
    Text(String),
}

pub const ZERO: Value = Value::Number(0);

/// The parameters whose values are known.
pub type Known = BTreeMap<String, Value>;

/// From the loosest binding to the tightest.
const OPERATORS: [&[&str]; 9] = [
    &["||"],
    &["&&"],
    &["|"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub fn evaluate(expression: &str, known: &Known) -> Option<Value> {
    let mut parser = Parser { tokens: &tokens(expression).collect::<Vec<_>>(), known };
    parser.choice().filter(|_| parser.tokens.is_empty())
}

pub fn holds(condition: &str, known: &Known) -> Option<bool> {
    truth(&evaluate(condition, known))
}

fn truth(value: &Option<Value>) -> Option<bool> {
    value.as_ref().map(|value| *value != ZERO)
}

/// Words, numbers, strings and operators.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || "_$'`".contains(c);
    std::iter::from_fn(move || {
        text = text.trim_start();
        let length = match text.chars().next()? {
            '"' => text[1..].find('"').map_or(text.len(), |end| end + 2),
            first if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
            _ if OPERATORS.iter().flat_map(|level| *level).any(|it| it.len() == 2 && text.starts_with(it)) => 2,
            first => first.len_utf8(),
        };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    known: &'a Known,
}

impl<'a> Parser<'a> {
    fn take(&mut self, any_of: &[&str]) -> Option<&'a str> {
        self.tokens.first().filter(|token| any_of.contains(token))?;
        self.tokens.split_off_first().copied()
    }

    fn choice(&mut self) -> Option<Value> {
        let condition = self.binary(0);
        if self.take(&["?"]).is_none() {
            return condition;
        }
        let (first, _, second) = (self.choice(), self.take(&[":"]), self.choice());
        if first == second || truth(&condition)? { first } else { second }
    }

    fn binary(&mut self, level: usize) -> Option<Value> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1);
        while let Some(operator) = self.take(operators) {
            left = apply(operator, left, self.binary(level + 1));
        }
        left
    }

    fn operand(&mut self) -> Option<Value> {
        match *self.tokens.split_off_first()? {
            "!" => truth(&self.operand()).map(|holds| Value::Number((!holds).into())),
            "|" => truth(&self.operand()).map(|holds| Value::Number(holds.into())),
            "~" | "&" | "^" | "-" => self.operand().and(None),
            "(" => (self.choice(), self.take(&[")"])).0,
            "{" => self.braces(),
            word if self.take(&["("]).is_some() => self.skip_to(")", word).and(None),
            word if self.take(&["["]).is_some() => self.skip_to("]", word).filter(|whole| *whole == ZERO),
            word => self.word(word),
        }
    }

    /// Widths are not tracked, so a concatenation or a replication has a value only if it is all zeros.
    fn braces(&mut self) -> Option<Value> {
        let mut parts = vec![self.choice()];
        if self.take(&["{"]).is_some() {
            parts = vec![self.braces()];
        }
        while self.take(&[","]).is_some() {
            parts.push(self.choice());
        }
        self.take(&["}"])?;
        parts.iter().all(|part| *part == Some(ZERO)).then_some(ZERO)
    }

    /// Passes over a call's arguments or a select, and gives the value of the name before it.
    fn skip_to(&mut self, close: &str, name: &str) -> Option<Value> {
        while self.take(&[close]).is_none() {
            match *self.tokens.split_off_first()? {
                "(" => drop(self.skip_to(")", name)),
                "[" => drop(self.skip_to("]", name)),
                _ => {}
            }
        }
        self.word(name)
    }

    fn word(&self, word: &str) -> Option<Value> {
        if word.starts_with('"') {
            return Some(Value::Text(word.to_owned()));
        }
        let number = match word.split_once('\'') {
            Some((_, based)) => {
                let radix = [('b', 2), ('d', 10), ('h', 16)].into_iter().find(|base| based.starts_with(base.0))?.1;
                i64::from_str_radix(&based[1..].replace('_', ""), radix).ok()
            }
            None => word.parse().ok(),
        };
        number.map(Value::Number).or_else(|| self.known.get(word).cloned())
    }
}

fn apply(operator: &str, left: Option<Value>, right: Option<Value>) -> Option<Value> {
    let truths = [truth(&left), truth(&right)];
    let flag = |holds: bool| Some(Value::Number(holds.into()));
    match operator {
        "&&" | "&" if truths.contains(&Some(false)) => return flag(false),
        "||" if truths.contains(&Some(true)) => return flag(true),
        "&&" | "||" => return truths[0].and(truths[1]).and_then(flag),
        "==" | "!=" => return flag((left? == right?) == (operator == "==")),
        _ => {}
    }
    let (Value::Number(a), Value::Number(b)) = (left?, right?) else { return None };
    let number = match operator {
        "<" => Some((a < b).into()),
        "<=" => Some((a <= b).into()),
        ">" => Some((a > b).into()),
        ">=" => Some((a >= b).into()),
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" => a.checked_div(b),
        "%" => a.checked_rem(b),
        _ => None,
    };
    // Beyond this range, the result depends on the operands' widths and signs.
    number.filter(|number| (0..1 << 31).contains(number)).map(Value::Number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_condition_is_decided_only_where_its_known_parts_suffice() {
        let known = Known::from([
            ("OFF".into(), ZERO),
            ("N".into(), Value::Number(4)),
            ("KIND".into(), Value::Text("\"mux\"".into())),
        ]);
        for (condition, expected) in [
            ("N - 1 - 1 == 2 && N * 2 + 1 > 8", Some(true)),
            ("KIND == \"mux\" || g < PORTS", Some(true)),
            ("KIND != \"mux\" || g < PORTS", None),
            ("OFF && f(a[1], (b)) > 1", Some(false)),
            ("{N{LINKS & {M{OFF}}}} == 0", Some(true)),
            ("{1'b0, 16'd2}", None),
            ("OFF[p*2+:2]", Some(false)),
            ("N[0]", None),
            ("~OFF", None),
            ("OFF - 1 < 0", None),
            ("!(OFF ? unknown : 3'b100 == N)", Some(false)),
            ("unknown > 1 ? OFF : 0", Some(false)),
            ("unknown > 1 ? N : 0", None),
            ("N ^ N", None),
            ("N === 3", None),
        ] {
            assert_eq!(holds(condition, &known), expected, "{condition}");
        }
    }
}

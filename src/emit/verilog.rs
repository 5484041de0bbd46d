//! Small pieces of Verilog syntax, laid out in columns.

use crate::design::{Direction, Signal};

const WORDS_PER_LINE: usize = 8;
const LINE_LENGTH: usize = 100;

/// `[7:0]`. One bit is a vector too, so that every port can be indexed.
pub fn range(width: usize) -> String {
    format!("[{}:0]", width - 1)
}

/// The `index`th slice of `width` bits.
pub fn slice(vector: &str, index: usize, width: usize) -> String {
    bits(vector, index * width, width)
}

pub fn bits(vector: &str, low: usize, width: usize) -> String {
    if width == 1 { format!("{vector}[{low}]") } else { format!("{vector}[{}:{low}]", low + width - 1) }
}

/// A constant from words of 32 bits, lowest first. Long ones are cut up, since tools limit a literal.
pub fn literal(width: usize, words: &[u32]) -> String {
    if width <= 16 {
        return format!("{width}'d{}", words[0]);
    }
    let pieces: Vec<_> = (words.chunks(WORDS_PER_LINE).enumerate().rev())
        .map(|(index, chunk)| {
            let piece_width = (width - index * WORDS_PER_LINE * 32).min(WORDS_PER_LINE * 32);
            let digits: String = chunk.iter().rev().map(|word| format!("{word:08x}")).collect();
            format!("{piece_width}'h{}", &digits[digits.len() - piece_width.div_ceil(4)..])
        })
        .collect();
    if pieces.len() == 1 { pieces.concat() } else { format!("{{\n          {}}}", pieces.join(",\n          ")) }
}

/// Masks of equal width, the first lowest, as one constant.
pub fn masks(flags: &[bool], width: usize) -> String {
    let mask = |row: &[bool]| {
        format!("{width}'b{}", row.iter().rev().map(|&flag| if flag { '1' } else { '0' }).collect::<String>())
    };
    concatenation(flags.chunks(width).map(mask))
}

/// Numbers of equal width, the first lowest, as one constant.
pub fn numbers(values: impl IntoIterator<Item = usize>, width: usize) -> String {
    concatenation(values.into_iter().map(|value| format!("{width}'d{value}")))
}

/// A name, as the value of a parameter.
pub fn quoted(name: impl std::fmt::Display) -> String {
    format!("\"{name}\"")
}

/// Joins parts that are given lowest first.
pub fn concatenation(parts: impl IntoIterator<Item = String>) -> String {
    let mut parts: Vec<_> = parts.into_iter().collect();
    parts.reverse();
    if parts.len() == 1 { parts.concat() } else { format!("{{{}}}", wrapped(&parts)) }
}

/// A list with commas, over as many lines as it needs.
pub fn wrapped(items: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < LINE_LENGTH - 25 => *line += &format!(", {item}"),
            _ => lines.push(item.clone()),
        }
    }
    lines.join(",\n          ")
}

/// A port's declaration, its name in the column after ranges of `column` characters.
pub fn declaration(signal: &Signal, column: usize) -> String {
    let direction = if signal.direction == Direction::In { "input " } else { "output" };
    format!("{direction} wire {:column$} {}", range(signal.width), signal.name)
}

/// A module's ports, with an empty line between groups. The clock and reset come first if named.
pub fn ports(clocking: &[&str], groups: &[Vec<Signal>]) -> String {
    let column = groups.iter().flatten().map(|signal| range(signal.width).len()).max().unwrap_or(0);
    let scalars = clocking.iter().map(|name| format!("    input  wire {:column$} {name}", "")).collect::<Vec<_>>();
    let vectors = groups.iter().map(|group| group.iter().map(|s| format!("    {}", declaration(s, column))).collect());
    let blocks = [scalars].into_iter().chain(vectors).filter(|lines| !lines.is_empty());
    blocks.map(|lines| lines.join(",\n")).collect::<Vec<_>>().join(",\n\n")
}

/// An instance's named connections, each a port and what it is wired to.
#[derive(Clone, Debug, Default)]
pub struct Connections(Vec<(String, String)>);

impl Connections {
    /// Starts with an inner module's clock and reset.
    pub fn clocked(clock: &str, reset: &str) -> Self {
        Self(vec![("clk_i".into(), clock.into()), ("rst_ni".into(), reset.into())])
    }

    pub fn add(&mut self, port: impl Into<String>, wire: impl Into<String>) {
        self.0.push((port.into(), wire.into()));
    }

    /// Gives a port another wire, and returns the one that it had.
    pub fn rewire(&mut self, port: &str, wire: impl Into<String>) -> String {
        let connection = self.0.iter_mut().find(|connection| connection.0 == port).expect("the port is connected");
        std::mem::replace(&mut connection.1, wire.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(port, wire)| (&**port, &**wire))
    }

    /// Wires each port to the signal of the same name.
    pub fn pass(&mut self, signals: impl IntoIterator<Item = Signal>) {
        signals.into_iter().for_each(|signal| self.add(&signal.name, &signal.name));
    }
}

impl std::fmt::Display for Connections {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let column = self.0.iter().map(|connection| connection.0.len()).max().unwrap_or(0);
        for (index, (port, wire)) in self.0.iter().enumerate() {
            write!(f, "{}      .{port:column$}({wire})", if index == 0 { "" } else { ",\n" })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_keep_every_bit() {
        assert_eq!(literal(3, &[5]), "3'd5");
        assert_eq!(literal(33, &[0xab, 1]), "33'h1000000ab");
        let words = [1, 0, 0, 0, 0, 0, 0, 0, 3];
        assert_eq!(literal(258, &words).replace([' ', '\n'], ""), format!("{{2'h3,256'h{:064x}}}", 1));
        assert_eq!(masks(&[true, false, false, true], 2), "{2'b10, 2'b01}");
    }
}

//! A sequential circuit in binary AIGER, as Yosys writes it and ABC reads it.
//! A literal is twice a variable, plus one if inverted. Inputs come first, then latches, then gates.

#[derive(Debug)]
pub struct Aiger {
    pub inputs: usize,
    /// Each latch's next value. All start at zero.
    latches: Vec<usize>,
    pub outputs: Vec<usize>,
    gate_count: usize,
    encoded_gates: Vec<u8>,
}

impl Aiger {
    pub fn parse(mut bytes: &[u8]) -> Option<Self> {
        let mut line = || {
            let text = bytes.split_off(..=bytes.iter().position(|&byte| byte == b'\n')?)?;
            Some(
                String::from_utf8_lossy(text)
                    .split_whitespace()
                    .filter_map(|word| word.parse().ok())
                    .collect::<Vec<usize>>(),
            )
        };
        let [_, inputs, latches, outputs, gate_count, ..] = line()?[..] else { return None };
        let mut literals = |count| (0..count).map(|_| line()?.first().copied()).collect::<Option<Vec<_>>>();
        let (latches, outputs) = (literals(latches)?, literals(outputs)?);
        // Each gate is two numbers, and a byte below 128 ends a number.
        let mut ends = bytes.iter().enumerate().filter(|byte| *byte.1 < 0x80).map(|byte| byte.0 + 1);
        let length = if gate_count == 0 { 0 } else { ends.nth(2 * gate_count - 1)? };
        Some(Self { inputs, latches, outputs, gate_count, encoded_gates: bytes[..length].to_vec() })
    }

    /// The file of the same circuit with these literals as its outputs.
    pub fn with_outputs(&self, outputs: &[usize]) -> Vec<u8> {
        let (inputs, latches, gates) = (self.inputs, self.latches.len(), self.gate_count);
        let header = format!("aig {} {inputs} {latches} {} {gates}\n", inputs + latches + gates, outputs.len());
        let lines: String = self.latches.iter().chain(outputs).map(|literal| format!("{literal}\n")).collect();
        [header.as_bytes(), lines.as_bytes(), &self.encoded_gates].concat()
    }

    /// Every variable's value in each cycle, from each cycle's inputs.
    pub fn simulate(&self, stimulus: &[Vec<bool>]) -> Vec<Vec<bool>> {
        let numbers = self.encoded_gates.split_inclusive(|&byte| byte < 0x80);
        let deltas: Vec<_> =
            numbers.map(|bytes| bytes.iter().rfold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f))).collect();
        let mut state = vec![false; self.latches.len()];
        let cycle = |inputs: &Vec<bool>| {
            let mut values = [&[false], &inputs[..], &state[..]].concat();
            for delta in deltas.chunks(2) {
                let first = 2 * values.len() - delta[0];
                values.push(value_of(&values, first) && value_of(&values, first - delta[1]));
            }
            state = self.latches.iter().map(|&next| value_of(&values, next)).collect();
            values
        };
        stimulus.iter().map(cycle).collect()
    }
}

pub fn value_of(variables: &[bool], literal: usize) -> bool {
    variables[literal / 2] != (literal % 2 == 1)
}

#[cfg(test)]
mod tests {
    use super::{Aiger, value_of};

    #[test]
    fn a_circuit_runs_and_is_written_back() {
        // A latch that takes its own inverse while the input is set.
        let file = b"aig 3 1 1 1 1\n6\n4\n\x01\x03";
        let circuit = Aiger::parse(&[&file[..], b"c\ncomment\n"].concat()).unwrap();
        assert_eq!(circuit.with_outputs(&circuit.outputs), file);
        let cycles = circuit.simulate(&[true, true, true, false, false].map(|input| vec![input]));
        assert_eq!(
            cycles.iter().map(|values| value_of(values, 4)).collect::<Vec<_>>(),
            [false, true, false, true, false]
        );
        assert!(Aiger::parse(&file[..file.len() - 1]).is_none());
    }
}

//! Turns Yosys's cell statistics into the figures that users compare.

use std::iter::Sum;

use serde_json::Value as Json;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    pub cells: f64,
    pub flip_flops: f64,
    pub latches: f64,
    /// On an FPGA, memories made of LUTs included.
    pub luts: f64,
    pub block_rams: f64,
    /// In the units of the Liberty file.
    pub area: f64,
}

impl Cost {
    /// From the output of `stat -json` on one flat module, then of `stat -liberty` if any.
    /// An empty selection costs nothing.
    pub(super) fn from_stat(text: &str) -> Option<Self> {
        // Older versions leave a comma before the last brace, so only the modules are parsed.
        let (_, modules) = text.split_once("\"modules\":")?;
        let modules: Json = serde_json::Deserializer::from_str(modules).into_iter().next()?.ok()?;
        let Some(module) = modules.as_object()?.values().next() else { return Some(Self::default()) };
        let counted = |(cell, count): (&String, &Json)| Self::of_cell(cell).times(count.as_f64().unwrap_or(0.0));
        let cost: Self = module["num_cells_by_type"].as_object()?.iter().map(counted).sum();
        let area =
            text.lines().find(|line| line.contains("Chip area")).and_then(|line| line.rsplit(' ').next()?.parse().ok());
        Some(Self { area: area.unwrap_or(0.0), ..cost })
    }

    fn of_cell(cell: &str) -> Self {
        let starts = |prefixes: &[&str]| f64::from(prefixes.iter().any(|prefix| cell.starts_with(prefix)));
        Self {
            // A scope marker only records a module that flattening removed.
            cells: f64::from(cell != "$scopeinfo"),
            flip_flops: starts(&["$_DFF", "$_SDFF", "$_ALDFF", "FD", "TRELLIS_FF", "SB_DFF"]),
            latches: starts(&["$_DLATCH", "$_SR_", "LDCE", "LDPE"]),
            luts: match cell {
                "LUT1" | "LUT2" | "LUT3" | "LUT4" | "LUT5" | "LUT6" | "INV" | "SB_LUT4" => 1.0,
                "SRL16E" | "SRLC32E" | "RAM32X1S" | "RAM64X1S" => 1.0,
                "RAM32X1D" | "RAM64X1D" | "RAM128X1S" | "CCU2C" => 2.0,
                "RAM32M" | "RAM64M" | "RAM128X1D" | "RAM256X1S" => 4.0,
                // Two slices of storage and one for the write port.
                "TRELLIS_DPR16X4" => 6.0,
                _ => 0.0,
            },
            block_rams: starts(&["RAMB", "DP16KD", "PDPW16KD", "SB_RAM40"]),
            area: 0.0,
        }
    }

    pub fn times(self, factor: f64) -> Self {
        self.combine(self, |figure, _| figure * factor)
    }

    /// Applies `operation` to each pair of like figures.
    pub(super) fn combine(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            cells: operation(self.cells, other.cells),
            flip_flops: operation(self.flip_flops, other.flip_flops),
            latches: operation(self.latches, other.latches),
            luts: operation(self.luts, other.luts),
            block_rams: operation(self.block_rams, other.block_rams),
            area: operation(self.area, other.area),
        }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), |sum, next| sum.combine(next, |a, b| a + b))
    }
}

#[cfg(test)]
mod tests {
    use super::Cost;

    #[test]
    fn counts_luts_flip_flops_and_latches() {
        let cells = r#"{"LUT6": 5, "INV": 1, "RAM32M": 2, "FDRE": 7, "LDCE": 1, "MUXF7": 3, "$scopeinfo": 9}"#;
        let text = format!(r#"{{ "modules": {{ "\\top": {{ "num_cells_by_type": {cells} }} }}, }}"#);
        let expected = Cost { cells: 19.0, flip_flops: 7.0, latches: 1.0, luts: 14.0, ..Cost::default() };
        assert_eq!(Cost::from_stat(&text), Some(expected));
        assert_eq!(Cost::from_stat("ERROR"), None);
    }
}

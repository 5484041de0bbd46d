//! Last stage: results as text for people, and as JSON for programs.

mod check;
pub mod collective;
pub mod datasheet;
mod doctor;
pub mod explore;
mod exports;
pub mod fit;
pub mod flows;
mod latency_plot;
mod library;
mod network_picture;
mod pareto_plot;
mod plot;
pub mod power;
mod proofs;
mod simulation;
mod summary;
mod svg;
mod synthesis;

pub use check::{check, refused};
pub use doctor::doctor;
pub use exports::exports;
pub use library::library;
pub use proofs::{ProofReport, proofs};
pub use simulation::{Labelled, failure, latency_json, simulation, sweep};
pub use summary::{bench, generated};
pub use synthesis::synthesis;

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::emit::FileSet;

/// One result in both forms.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub text: String,
    pub json: Json,
    /// The text's labelled lines and its tables, for the datasheet.
    pub lines: Vec<(String, String)>,
    pub tables: Vec<Vec<Vec<String>>>,
}

impl Report {
    pub fn new(title: impl Into<String>, json: Json) -> Self {
        Self::plain(title.into() + "\n", json)
    }

    pub fn plain(text: impl Into<String>, json: Json) -> Self {
        Self { text: text.into(), json, ..Self::default() }
    }

    /// Adds the fields of a JSON object.
    pub fn extend(&mut self, fields: Json) {
        if let (Some(all), Json::Object(fields)) = (self.json.as_object_mut(), fields) {
            all.extend(fields);
        }
    }

    pub fn list_files(&mut self, files: &FileSet, folder: &Path) {
        self.list_names(files.iter().map(|file| file.0).collect(), folder);
    }

    fn list_names(&mut self, names: Vec<&str>, folder: &Path) {
        self.text += &format!("\nwrote {} in {}\n", names.join(", "), folder.display());
        self.extend(json!({ "out": folder.to_string_lossy(), "files": names }));
    }

    pub fn line(&mut self, label: &str, value: impl std::fmt::Display) {
        self.text += &format!("  {label:<15} {value}\n");
        self.lines.push((label.to_owned(), value.to_string()));
    }

    /// Adds a table whose first row is its header. Columns of numbers are set to the right.
    pub fn table(&mut self, rows: &[Vec<String>]) {
        let columns: Vec<_> = (0..rows[0].len())
            .map(|column| {
                let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
                (width, has_numbers(rows, column))
            })
            .collect();
        self.tables.push(rows.to_vec());
        self.text.push('\n');
        for row in rows {
            let cells = row.iter().zip(&columns).map(|(cell, &(width, is_number))| {
                if is_number { format!("  {cell:>width$}") } else { format!("  {cell:<width$}") }
            });
            self.text += cells.collect::<String>().trim_end();
            self.text.push('\n');
        }
    }
}

/// Whether a table's column holds only numbers and gaps below its header.
fn has_numbers(rows: &[Vec<String>], column: usize) -> bool {
    let mut cells = rows[1..].iter().map(|row| &row[column]).filter(|cell| !cell.is_empty());
    cells.all(|cell| cell.replace([',', '%'], "").parse::<f64>().is_ok())
}

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

/// Such as `1 router` or `4,096 routers`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as f64), if count == 1 { "" } else { "s" })
}

/// Rounded, with a comma between thousands.
pub fn grouped(value: f64) -> String {
    let digits = format!("{:.0}", value.abs());
    let comma = |place: usize| if place > 0 && (digits.len() - place).is_multiple_of(3) { "," } else { "" };
    digits.chars().enumerate().map(|(place, digit)| format!("{}{digit}", comma(place))).collect()
}

/// A cell of a CSV file. A spreadsheet would run one that starts like a formula, so that gets an apostrophe.
fn csv_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(char::is_control);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

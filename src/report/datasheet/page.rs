//! What a datasheet is made of. The template escapes all of it but the pictures, which escape their own text.

use askama::Template;

use crate::report::has_numbers;

/// A wider or taller drawing is shrunk to fit, and loses its small print until it is shown at full size.
const LARGEST_DRAWING: f64 = 1150.0;
/// A longer table starts folded.
const LONGEST_OPEN_TABLE: usize = 40;

#[derive(Template)]
#[template(path = "report/datasheet.html")]
pub struct Page<'a> {
    pub name: &'a str,
    pub summary: &'a str,
    pub headlines: Vec<(String, String)>,
    pub warnings: Vec<String>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(String),
    Text(String),
    /// Why the section has no content.
    Missing(String),
    Verdict(bool, String),
    List(Vec<String>),
    Facts(Vec<(String, String)>),
    Code(String),
    Table(Table),
    Drawing(Drawing),
    /// The choices of the heat map that follows, and its colour for each whole percentage.
    Loads(Vec<Load>, Vec<String>),
}

pub struct Table {
    pub caption: String,
    pub is_folded: bool,
    /// Each cell, and whether it is in a column of numbers. The first row is the header.
    pub rows: Vec<Vec<(String, bool)>>,
}

pub struct Drawing {
    pub svg: String,
    pub caption: String,
    pub is_large: bool,
}

pub struct Load {
    pub label: String,
    pub remark: String,
    /// By link, with commas between.
    pub percentages: String,
    pub is_chosen: bool,
}

impl Section {
    pub fn lack(&self) -> Option<&str> {
        self.blocks.iter().find_map(|block| if let Block::Missing(why) = block { Some(&why[..]) } else { None })
    }
}

impl Block {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn table(caption: impl Into<String>, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|title| title.to_string()).collect();
        Self::whole_table(caption, &[header].into_iter().chain(rows).collect::<Vec<_>>())
    }

    /// The first row is the header.
    pub fn whole_table(caption: impl Into<String>, rows: &[Vec<String>]) -> Self {
        let numeric: Vec<_> = (0..rows[0].len()).map(|column| has_numbers(rows, column)).collect();
        Self::Table(Table {
            caption: caption.into(),
            is_folded: rows.len() > LONGEST_OPEN_TABLE,
            rows: rows.iter().map(|row| row.iter().cloned().zip(numeric.iter().copied()).collect()).collect(),
        })
    }

    pub fn folded(mut self) -> Self {
        if let Self::Table(table) = &mut self {
            table.is_folded = true;
        }
        self
    }
}

impl Drawing {
    pub fn new(svg: String, caption: impl Into<String>) -> Self {
        let extent = |name| svg.split_once(name)?.1.split('"').next()?.parse::<f64>().ok();
        let is_large = [" width=\"", " height=\""].into_iter().filter_map(extent).any(|size| size > LARGEST_DRAWING);
        Self { svg, caption: caption.into(), is_large }
    }
}

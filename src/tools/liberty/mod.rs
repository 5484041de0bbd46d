//! A library of standard cells: which of them logic may be mapped to, and which one drives the inputs.

mod cells;
mod syntax;

use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

use super::process::write_file;
use crate::config::excerpt;
use crate::error::{Error, Result};
use cells::Cell;
pub use syntax::Group;

const ABC_SCRIPT: &str = "strash; &get -n; &st; &dch; &nf; &put; topo; buffer -p -N 10; upsize; dnsize\n";
const USUAL_DRIVER: &str = "BUFX2";
/// SkyWater's cells for power domains and for probing, which its files do not all mark as special.
const NEVER_USED: [&str; 2] = ["*__lpflow_*", "*__probe*"];
/// In the names of buffers for clock trees and for delay, which are unlike those that drive data.
const ODD_BUFFERS: [&str; 4] = ["clk", "ck", "dly", "del"];

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Liberty {
    pub path: PathBuf,
    pub driving_cell: Option<String>,
    /// Patterns of names, with `*` and `?`.
    pub dont_use: Vec<String>,
}

/// The library as the tools are to see it.
#[derive(Debug)]
pub struct Selection {
    /// Without the cells that are left out, since older versions of Yosys have no option for that.
    text: String,
    pub driving_cell: String,
    pub left_out: Vec<String>,
}

impl Liberty {
    /// For a job, which runs in another folder.
    pub fn absolute(self) -> Self {
        Self { path: std::path::absolute(&self.path).unwrap_or(self.path), ..self }
    }

    pub fn select(&self) -> Result<Selection> {
        let shown = self.path.display();
        let bytes = std::fs::read(&self.path).map_err(|cause| Error::usage(format!("cannot read {shown}: {cause}")))?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        let all = cells::cells(text);
        if all.is_empty() {
            return Err(Error::usage(format!(
                "cannot read {shown}: it is not an uncompressed Liberty file with cells"
            )));
        }
        let patterns: Vec<_> = self.dont_use.iter().map(String::as_str).chain(NEVER_USED).map(WildMatch::new).collect();
        let matches_none = |pattern: &WildMatch| !all.iter().any(|cell| pattern.matches(cell.name));
        if let Some((given, _)) = self.dont_use.iter().zip(&patterns).find(|pair| matches_none(pair.1)) {
            return Err(Error::usage(format!(
                "--dont-use \"{}\" matches no cell of {shown}\nhelp: it must match a whole name, such as {}; * is any text",
                excerpt(given),
                excerpt(all[0].name)
            )));
        }
        let (left_out, usable): (Vec<_>, Vec<_>) =
            all.iter().partition(|cell| cell.is_special || patterns.iter().any(|pattern| pattern.matches(cell.name)));
        let driving_cell = self.driver(&usable)?.to_owned();
        let starts = [0].into_iter().chain(left_out.iter().map(|cell| cell.span.end));
        let ends = left_out.iter().map(|cell| cell.span.start).chain([text.len()]);
        Ok(Selection {
            text: starts.zip(ends).map(|(start, end)| &text[start..end]).collect(),
            driving_cell,
            left_out: left_out.iter().map(|cell| cell.name.to_owned()).collect(),
        })
    }

    fn driver<'a>(&self, usable: &[&Cell<'a>]) -> Result<&'a str> {
        let shown = self.path.display();
        let rank = |cell: &Cell| {
            let is_odd = ODD_BUFFERS.iter().any(|word| cell.name.to_lowercase().contains(word));
            (cell.name != USUAL_DRIVER, is_odd)
        };
        let buffers = usable.iter().filter(|cell| cell.is_buffer());
        let usual = buffers.min_by(|a, b| rank(a).cmp(&rank(b)).then(a.area.total_cmp(&b.area)));
        let usual =
            usual.ok_or_else(|| Error::usage(format!("{shown} has no buffer that may be used, and ABC needs one")))?;
        let Some(name) = &self.driving_cell else { return Ok(usual.name) };
        let named = usable.iter().find(|cell| cell.name == name && cell.has_one_input());
        named.map(|cell| cell.name).ok_or_else(|| {
            Error::usage(format!(
                "--driving-cell \"{}\" is no buffer or inverter of {shown} that may be used\nhelp: name one such as {}",
                excerpt(name),
                excerpt(usual.name)
            ))
        })
    }
}

impl Selection {
    /// The library's group, with the cells that may be used.
    pub fn library(&self) -> Group<'_> {
        syntax::parse(&self.text).into_first("library")
    }

    /// A hash of all that a mapping depends on.
    pub(super) fn key(&self) -> String {
        super::cache::key([ABC_SCRIPT, &self.driving_cell, &self.text].concat())
    }

    /// Writes the files that the scripts of Yosys and OpenSTA read.
    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        write_file(&folder.join("abc.constr"), format!("set_driving_cell {}\nset_load 20\n", self.driving_cell))?;
        write_file(&folder.join("abc.script"), ABC_SCRIPT)?;
        write_file(&folder.join("cells.lib"), &self.text)
    }
}

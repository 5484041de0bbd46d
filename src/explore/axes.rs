//! The axes of a search, and their combinations.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::config::{excerpt, split_values};
use crate::error::{Error, Result};

/// A key, or a whole section, with the values that it takes in turn.
#[derive(Clone, Debug)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl std::str::FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, list) = text.split_once('=').ok_or("write section.key=a,b,c, as in router.vcs=1,2,4")?;
        let mut seen = HashSet::new();
        let values: Vec<_> = split_values(list).into_iter().filter(|value| seen.insert(*value)).collect();
        if values.contains(&"") {
            return Err("a value is empty; write `default` to leave the key out".into());
        }
        Ok(Self { key: key.trim().to_owned(), values: values.into_iter().map(String::from).collect() })
    }
}

/// Refuses an axis that would hide another, or one of the `--set` overrides.
pub fn check_distinct(axes: &[Axis], overrides: &[String]) -> Result<()> {
    let mut seen: HashSet<_> = overrides.iter().filter_map(|setting| Some(setting.split_once('=')?.0.trim())).collect();
    axes.iter().find(|axis| !seen.insert(&axis.key)).map_or(Ok(()), |axis| {
        Err(Error::usage(format!("`{}` is given twice; list all its values in one --vary", excerpt(&axis.key))))
    })
}

/// Each config with every way to take one item from each list, the last list changing fastest.
pub fn combinations<'a, T: Clone>(
    configs: &'a [PathBuf],
    lists: &[Vec<T>],
    most: usize,
) -> Result<Vec<(&'a Path, Vec<T>)>> {
    let count = lists.iter().fold(configs.len(), |count, list| count.saturating_mul(list.len()));
    if count > most {
        return Err(Error::usage(format!("{count} variants are beyond the limit of {most}")));
    }
    let mut all: Vec<_> = configs.iter().map(|path| (path.as_path(), vec![])).collect();
    for list in lists {
        let longer = all.iter().flat_map(|(path, start)| {
            list.iter().map(move |item| (*path, [&start[..], std::slice::from_ref(item)].concat()))
        });
        all = longer.collect();
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_inside_a_value_do_not_split_it() {
        let axis: Axis = "k = [2,2], {a=1,b='},'} ,\"x,y\",4,4".parse().unwrap();
        assert_eq!(axis.values, ["[2,2]", "{a=1,b='},'}", "\"x,y\"", "4"]);
        assert!(["k", "k=", "k=1,,2"].iter().all(|text| text.parse::<Axis>().is_err()));
    }
}

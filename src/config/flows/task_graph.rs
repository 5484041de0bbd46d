//! The edge lists in which application graphs are passed around: the number of tasks, then a line for each edge.
//! The format has no unit. Most graphs are in MB/s, so a remark that names another is not passed over.

use super::units::COMMA;
use super::{Flow, Reading};
use crate::config::bandwidth::parse_bandwidth;
use crate::config::excerpt;
use crate::error::Result;

pub const FORM: &str = "a task graph has the number of tasks on a line, then lines of: source destination bandwidth";
const USUAL_UNIT: f64 = 1e6;

pub fn read(text: &str, reading: &mut Reading) -> Result<()> {
    let mut tasks = None;
    for (line, whole) in (1..).zip(text.lines()) {
        let (data, remark) = whole.split_once('#').unwrap_or((whole, ""));
        if let Some(unit) = other_unit_in(remark).filter(|_| reading.unit.is_none()) {
            return Err(reading.error(line, format!("this remark says {unit}; set `flows.unit` to that, or to MB/s")));
        }
        let refuse = |why: &str| reading.error(line, format!("cannot read \"{}\": {why}", excerpt(whole.trim())));
        match (data.split_whitespace().take(4).collect::<Vec<_>>().as_slice(), tasks) {
            ([], _) => {}
            ([count], None) => tasks = Some(count.parse::<usize>().map_err(|_| refuse("it is no number of tasks"))?),
            ([_, _, weight], _) if weight.contains(',') => return Err(refuse(COMMA)),
            ([from, to, weight], _) => {
                // The list of edges says all that is needed, so the count may be missing.
                let count = *tasks.get_or_insert(usize::MAX);
                let task = |text: &str| match text.parse::<usize>() {
                    Ok(task) if task < count => Ok(task.to_string()),
                    Ok(_) => Err(refuse(&format!("there are {count} tasks, which count from 0"))),
                    Err(_) => Err(refuse("a task is a whole number")),
                };
                let weight = weight.parse::<f64>().ok().filter(|weight| weight.is_finite() && *weight >= 0.0);
                let weight = weight.ok_or_else(|| refuse("the bandwidth is no number from 0 up"))?;
                let bandwidth = weight * reading.unit.unwrap_or(USUAL_UNIT);
                reading.add(line, Flow { from: task(from)?, to: task(to)?, bandwidth, ..Flow::default() })?;
            }
            _ => return Err(refuse("an edge is three numbers, and a remark starts with `#`")),
        }
    }
    Ok(())
}

fn other_unit_in(remark: &str) -> Option<String> {
    let spelt = [
        (" per second", "/s"),
        (" per sec", "/s"),
        ("/second", "/s"),
        ("/sec", "/s"),
        ("kilo", "k"),
        ("mega", "M"),
        ("giga", "G"),
    ];
    let remark = spelt.iter().fold(remark.to_owned(), |text, (long, short)| text.replace(long, short));
    let mut words = remark.split(|c: char| !c.is_alphabetic() && c != '/').filter(|word| !word.is_empty());
    let found = words.find(|word| {
        let as_bytes = word.to_uppercase().replace("PS", "ps").replace("/S", "/s");
        match parse_bandwidth(&format!("1{word}")) {
            Some(unit) => unit != USUAL_UNIT,
            None => parse_bandwidth(&format!("1{as_bytes}")).is_some(),
        }
    });
    found.map(String::from)
}

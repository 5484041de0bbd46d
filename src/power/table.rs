//! Liberty's look-up tables, over an input's transition time and an output's load.

use crate::tools::Group;

#[derive(Debug)]
pub struct Table {
    /// The first varies slowest in `values`.
    axes: Vec<Axis>,
    values: Vec<f64>,
}

#[derive(Debug)]
struct Axis {
    is_load: bool,
    points: Vec<f64>,
}

pub fn number(text: &str) -> Result<f64, String> {
    let parsed = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| format!("\"{}\" is not a number", crate::config::excerpt(text)))
}

fn numbers(rows: &[&str]) -> Result<Vec<f64>, String> {
    let words = rows.iter().flat_map(|row| row.split(|c: char| c.is_whitespace() || c == ',' || c == '\\'));
    words.filter(|word| !word.is_empty()).map(number).collect()
}

impl Table {
    /// `template` names the variables, and gives each index that the table itself does not.
    pub fn read(table: &Group, template: Option<&Group>) -> Result<Self, String> {
        let (kind, mut axes) = (table.kind, Vec::new());
        for place in 1..=3 {
            let Some(variable) = template.and_then(|it| it.value(&format!("variable_{place}"))) else { break };
            let is_load = variable.ends_with("capacitance");
            if !is_load && !variable.contains("transition") {
                return Err(format!(
                    "its {kind} table depends on {variable}, which is neither a load nor a transition"
                ));
            }
            let index = [Some(table), template].into_iter().find_map(|group| group?.values(&format!("index_{place}")));
            let points = numbers(index.unwrap_or_default())?;
            if points.is_empty() || !points.is_sorted_by(|a, b| a < b) {
                return Err(format!("index_{place} of its {kind} table is not a list of rising numbers"));
            }
            axes.push(Axis { is_load, points });
        }
        let values = numbers(table.values("values").unwrap_or_default())?;
        match axes.iter().map(|axis| axis.points.len()).product::<usize>() {
            count if count == values.len() => Ok(Self { axes, values }),
            count => {
                Err(format!("its {kind} table has {} values, and its template has room for {count}", values.len()))
            }
        }
    }

    /// Linear between the points of each axis, and beyond them.
    pub fn at(&self, transition: f64, load: f64) -> f64 {
        interpolated(&self.axes, &self.values, [transition, load])
    }
}

fn interpolated(axes: &[Axis], values: &[f64], place: [f64; 2]) -> f64 {
    let Some((Axis { is_load, points }, inner)) = axes.split_first() else { return values[0] };
    let (wanted, stride) = (place[usize::from(*is_load)], values.len() / points.len());
    let value = |point: usize| interpolated(inner, &values[point * stride..][..stride], place);
    if points.len() == 1 {
        return value(0);
    }
    let high = points.partition_point(|&point| point < wanted).clamp(1, points.len() - 1);
    let share = (wanted - points[high - 1]) / (points[high] - points[high - 1]);
    (1.0 - share) * value(high - 1) + share * value(high)
}

//! A row for each endpoint, with what it does or waits for. Compute is drawn in grey, and waits in colour.

use crate::collective::{Activity, Run, Step};
use crate::config::workload::Parallelism;
use crate::report::grouped;
use crate::report::plot::COLOURS;
use crate::report::svg::{INK, Svg, text_width};

const LEFT: f64 = 130.0;
const TOP: f64 = 36.0;
const WIDTH: f64 = 860.0;
const MOST_ROWS: usize = 64;
const MOST_TICKS: u64 = 8;

fn look(activity: Activity) -> (&'static str, String) {
    match activity {
        Activity::Forward => ("#cfcfcf", "forward".to_owned()),
        Activity::Backward => ("#8f8f8f", "backward".to_owned()),
        Activity::Optimizer => ("#444444", "optimizer".to_owned()),
        Activity::Waiting(kind) => (COLOURS[kind as usize], format!("{kind} wait")),
    }
}

pub fn draw(title: &str, step: &Step, run: &Run) -> String {
    let stage = |rank: usize| step.coordinate(rank, Parallelism::Pipeline);
    let mut ranks: Vec<_> = (0..step.spec.endpoints.len()).collect();
    ranks.sort_by_key(|&rank| stage(rank));
    let ranks: Vec<_> = ranks.iter().copied().step_by(ranks.len().div_ceil(MOST_ROWS)).collect();
    let pitch = (320.0 / ranks.len() as f64).clamp(11.0, 26.0);
    let bottom = TOP + pitch * ranks.len() as f64;
    let x = |cycle: u64| LEFT + WIDTH * cycle as f64 / run.cycles.max(1) as f64;
    let mut svg = Svg::new((LEFT + WIDTH.max(text_width(title, 14.0)) + 40.0, bottom + 78.0));
    svg.text((LEFT, 16.0), 14.0, "start", title);

    let mut seen = Vec::new();
    for (place, &rank) in ranks.iter().enumerate() {
        let (y, id) = (TOP + pitch * place as f64, step.spec.endpoints[rank]);
        let has_stages = step.spec.dimension(Parallelism::Pipeline).size > 1;
        let label = if has_stages { format!("stage {}, endpoint {id}", stage(rank)) } else { format!("endpoint {id}") };
        svg.text((LEFT - 6.0, y + pitch / 2.0 - 1.0), 10.0, "end", &label);
        let mut bars: Vec<(Activity, u64, u64)> = Vec::new();
        for span in step.spans.iter().filter(|span| span.rank == rank) {
            match (span.tasks.map(|task| run.done[task]), bars.last_mut()) {
                ([start, end], _) if start == end => {}
                ([_, end], Some(last)) if last.0 == span.activity => last.2 = end,
                ([start, end], _) => bars.push((span.activity, start, end)),
            }
        }
        for (activity, start, end) in bars {
            let (left, width, height, fill) = (x(start), x(end) - x(start), pitch - 2.0, look(activity).0);
            svg.add(format!(
                r#"<rect x="{left:.2}" y="{y:.1}" width="{width:.2}" height="{height:.1}" fill="{fill}"/>"#
            ));
            seen.extend((!seen.contains(&activity)).then_some(activity));
        }
    }

    let axis = format!(r#"stroke="{INK}""#);
    svg.line(&[(LEFT, bottom), (LEFT + WIDTH, bottom)], &axis);
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    for cycle in (0..=run.cycles).step_by(steps.find(|step| run.cycles / step <= MOST_TICKS).unwrap_or(1) as usize) {
        svg.line(&[(x(cycle), bottom), (x(cycle), bottom + 4.0)], &axis);
        svg.text((x(cycle), bottom + 14.0), 12.0, "middle", &grouped(cycle as f64));
    }
    svg.text((LEFT + WIDTH / 2.0, bottom + 34.0), 13.0, "middle", "Cycles");
    seen.sort_by_key(|activity| matches!(activity, Activity::Waiting(_)));
    let mut left = LEFT;
    for (fill, label) in seen.into_iter().map(look) {
        svg.add(format!(r#"<rect x="{left:.1}" y="{:.1}" width="12" height="12" fill="{fill}"/>"#, bottom + 52.0));
        svg.text((left + 17.0, bottom + 58.0), 12.0, "start", &label);
        left += 30.0 + text_width(&label, 12.0);
    }
    svg.finish(title)
}

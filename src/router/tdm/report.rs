//! The period, and what it guarantees each flow.

use serde_json::json;

use crate::analysis::Analysis;
use crate::analysis::slots::{Channel, Slots};
use crate::plan::Plan;
use crate::report::{Report, counted, grouped};

const MOST_LISTED: usize = 64;

pub fn describe(report: &mut Report, plan: &Plan, analysis: &Analysis, slots: &Slots) {
    let (period, depth) = (slots.period, super::queue_depth(analysis));
    let sink = slots.sink_depths(analysis.topology.endpoint_ids).into_iter().max().unwrap_or(0);
    let queues = format!("{} for each destination, and up to {sink} before a receiver", counted(depth, "beat"));
    report.line("routers", format!("TDM with a period of {}; {queues}", counted(period, "slot")));

    let hertz = plan.clocks.hertz.as_ref().map(|hertz| hertz[0]);
    let figures = |channel: &Channel| {
        let beat = analysis.spec.stream.data_width as f64 / 8.0;
        let (share, cycles) = (channel.starts.len() as f64 / period as f64, channel.worst_latency(period));
        (share, cycles, hertz.map(|hertz| (share * beat * hertz / 1e6, cycles as f64 / hertz * 1e9)))
    };
    let in_words = |channel: &Channel| {
        let (slots, (_, cycles, real)) = (counted(channel.starts.len(), "slot"), figures(channel));
        let real = real.map_or(String::new(), |(rate, time)| {
            format!(" ({} MB/s, {} ns)", grouped(rate.floor()), grouped(time.ceil()))
        });
        format!("{slots} of {period}, and {cycles} cycles at most{real}")
    };
    if analysis.spec.needs.is_empty() {
        let farthest = slots.channels.iter().max_by_key(|channel| channel.links.len());
        farthest.iter().for_each(|channel| report.line("guarantees", format!("each pair: {}", in_words(channel))));
    } else {
        for (index, channel) in slots.channels.iter().enumerate().take(MOST_LISTED) {
            let [from, to] = [channel.pair.0, channel.pair.1].map(|id| plan.name_of(id));
            report.line(if index == 0 { "guarantees" } else { "" }, format!("{from} -> {to}: {}", in_words(channel)));
        }
        let rest = slots.channels.len().saturating_sub(MOST_LISTED);
        (rest > 0).then(|| report.line("", format!("and {rest} more, which --json lists")));
    }
    let guarantee = |channel: &Channel| {
        let (share, cycles, real) = figures(channel);
        json!({
            "from": plan.name_of(channel.pair.0), "to": plan.name_of(channel.pair.1), "slots": channel.starts,
            "flits_per_cycle": share, "worst_latency": cycles,
            "mb_s": real.map(|it| it.0), "worst_latency_ns": real.map(|it| it.1),
        })
    };
    let guarantees: Vec<_> = slots.channels.iter().map(guarantee).collect();
    report.json["tdm"] =
        json!({ "period": period, "queue_beats": depth, "receiver_beats": sink, "guarantees": guarantees });
}

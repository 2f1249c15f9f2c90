//! Small charts in SVG. A period is one unit wide, and the highest value is a hundred tall.

use jiff::Timestamp;
use maud::{Markup, html};
use worker_pg::admin::Period;

use crate::text;

pub(super) fn backlog(periods: &[Period]) -> Markup {
    let value = |period: &Period| period.backlog.map(|jobs| jobs as f64);
    let words = |jobs: f64| text::count(jobs as u64);
    area("Backlog", "backlog", periods, value, words)
}

pub(super) fn wait(periods: &[Period]) -> Markup {
    area(
        "Mean wait",
        "wait",
        periods,
        |period| period.mean_wait_seconds,
        text::span,
    )
}

pub(super) fn throughput(periods: &[Period], minutes: u16) -> Markup {
    let total = |period: &Period| period.succeeded + period.failed;
    let peak = periods.iter().map(total).max().filter(|&peak| peak > 0);
    let height = |jobs: u64| percent(jobs as f64, peak.unwrap_or_default() as f64);
    let bars = html! {
        @for (x, period) in periods.iter().enumerate().filter(|(_, period)| total(period) > 0) {
            @let x = x as f64 + 0.12;
            rect.succeeded x=(x) width="0.76" y=(100.0 - height(period.succeeded)) height=(height(period.succeeded)) {}
            rect.failed x=(x) width="0.76" y=(100.0 - height(total(period))) height=(height(period.failed)) {}
        }
    };
    let tip = |period: &Period| {
        format!(
            "{} succeeded, {} failed",
            text::count(period.succeeded),
            text::count(period.failed)
        )
    };
    let title = match minutes {
        1 => "Finished a minute".to_owned(),
        _ => format!("Finished in {}", text::span(f64::from(minutes) * 60.0)),
    };
    frame(
        &title,
        "throughput",
        peak.map(text::count),
        periods,
        bars,
        tip,
    )
}

/// A period with no value is a gap, not a zero.
fn area(
    title: &str,
    class: &str,
    periods: &[Period],
    value: fn(&Period) -> Option<f64>,
    words: fn(f64) -> String,
) -> Markup {
    let peak = periods.iter().filter_map(value).reduce(f64::max);
    let y = |period| Some(100.0 - percent(value(period)?, peak?));
    let points: Vec<_> = periods
        .iter()
        .enumerate()
        .map(|(x, period)| Some((x, y(period)?)))
        .collect();
    let shapes = html! {
        @for run in points.split(Option::is_none) {
            @if let (Some(Some((left, first))), Some(Some((right, _)))) = (run.first(), run.last()) {
                @let steps: String = run.iter().flatten().map(|(x, y)| format!("L{x}.5 {y}")).collect();
                @let line = format!("M{left} {first}{steps}H{}", right + 1);
                path.area d={ (line) "V100H" (left) "Z" } {}
                path.line d=(line) {}
            }
        }
    };
    let tip = |period: &Period| value(period).map_or("no data".into(), words);
    frame(title, class, peak.map(words), periods, shapes, tip)
}

fn frame(
    title: &str,
    class: &str,
    peak: Option<String>,
    periods: &[Period],
    shapes: Markup,
    tip: impl Fn(&Period) -> String,
) -> Markup {
    let peak = peak.map_or("no data".into(), |peak| format!("peak {peak}"));
    html! {
        figure class={ "chart " (class) } {
            figcaption { strong { (title) } span { (peak) } }
            svg viewBox={ "0 0 " (periods.len()) " 100" } preserveAspectRatio="none" role="img" aria-label={ (title) ", " (peak) } {
                path.grid d={ "M0 0H" (periods.len()) "M0 50H" (periods.len()) } {}
                (shapes)
                @for (x, period) in periods.iter().enumerate() {
                    rect.hover x=(x) width="1" height="100" { title { (start(period)) ": " (tip(period)) } }
                }
            }
            div.axis { span { (periods.first().map(start).unwrap_or_default()) } span { "now" } }
        }
    }
}

fn percent(value: f64, peak: f64) -> f64 {
    if peak > 0.0 {
        (value.max(0.0) / peak * 1000.0).round() / 10.0
    } else {
        0.0
    }
}

fn start(period: &Period) -> String {
    let start = Timestamp::from_second(period.start).map(|start| start.to_string());
    let minute = start
        .ok()
        .and_then(|start| Some(start.get(..16)?.replace('T', " ")));
    minute.unwrap_or_default() + " UTC"
}

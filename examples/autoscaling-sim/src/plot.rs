//! The runs as an SVG: a column for each workload, with replicas above and waiting jobs below.

use crate::autoscaler::SYNC_PERIOD;
use crate::comparison::{Comparison, SIGNALS};
use crate::simulation::Sample;

/// From the Okabe-Ito palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 4] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7"];
const WIDTH: f64 = 290.0;
const HEIGHT: f64 = 190.0;
/// A longer run is averaged down to about this many points.
const POINTS: usize = 280;

type Measure = fn(&Sample) -> usize;
const MEASURES: [(&str, Measure); 2] = [
    ("Replicas", |sample| sample.replicas),
    ("Waiting jobs", |sample| sample.waiting),
];

pub fn svg(comparisons: &[Comparison]) -> String {
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1100 560" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<rect width="1100" height="560" fill="white"/>"#.to_owned(),
    ];
    for (index, (signal, colour)) in SIGNALS.iter().zip(COLOURS).enumerate() {
        let x = 75 + 260 * index;
        parts.push(format!(
            r#"<path d="M{x} 20h24" stroke="{colour}" stroke-width="3"/><text x="{}" y="24">{signal}</text>"#,
            x + 30
        ));
    }
    for (row, (label, measure)) in MEASURES.into_iter().enumerate() {
        let y = 80 + 235 * row;
        parts.push(format!(
            r#"<text transform="translate(22 {}) rotate(-90)" text-anchor="middle">{label}</text>"#,
            y as f64 + HEIGHT / 2.0
        ));
        for (column, comparison) in comparisons.iter().enumerate() {
            let x = 75 + 355 * column;
            parts.push(format!(r#"<g transform="translate({x} {y})">"#));
            if row == 0 {
                let name = comparison.workload.name;
                parts.push(format!(r#"<text y="-16" font-weight="bold">{name}</text>"#));
            }
            parts.extend(panel(comparison, measure));
            parts.push("</g>".to_owned());
        }
    }
    parts.push("</svg>\n".to_owned());
    parts.join("\n")
}

fn panel(comparison: &Comparison, measure: Measure) -> Vec<String> {
    let series: Vec<Vec<usize>> = comparison.rows[..SIGNALS.len()]
        .iter()
        .map(|row| row.run.samples.iter().map(measure).collect())
        .collect();
    let samples = series.iter().map(Vec::len).max().unwrap_or(1);
    let highest = series.iter().flatten().copied().max().unwrap_or(1);
    let seconds = samples * SYNC_PERIOD as usize;
    let (unit, unit_seconds) = if seconds > 3 * 3600 {
        ("h", 3600)
    } else {
        ("min", 60)
    };

    let mut parts = Vec::new();
    let y_of = |value: f64| HEIGHT * (1.0 - value / highest as f64);
    for tick in ticks(highest) {
        let y = y_of(tick as f64);
        parts.push(format!(
            r#"<path d="M0 {y:.1}h{WIDTH}" stroke="gainsboro"/><text x="-6" y="{y:.1}" dy="4" text-anchor="end">{tick}</text>"#
        ));
    }
    for tick in ticks(seconds / unit_seconds) {
        let (x, y) = (
            WIDTH * (tick * unit_seconds) as f64 / seconds as f64,
            HEIGHT,
        );
        parts.push(format!(
            r#"<text x="{x:.1}" y="{y}" dy="18" text-anchor="middle">{tick} {unit}</text>"#
        ));
    }
    let stride = samples.div_ceil(POINTS);
    for (values, colour) in series.iter().zip(COLOURS).rev() {
        let point = |(index, chunk): (usize, &[usize])| {
            let mean = chunk.iter().sum::<usize>() as f64 / chunk.len() as f64;
            let x = WIDTH * (index * stride) as f64 / samples as f64;
            format!("{x:.1},{:.1}", y_of(mean))
        };
        let points: Vec<_> = values.chunks(stride).enumerate().map(point).collect();
        parts.push(format!(
            r#"<polyline fill="none" stroke="{colour}" stroke-width="1.6" points="{}"/>"#,
            points.join(" ")
        ));
    }
    parts
}

/// Up to six round numbers from 0 to `max`.
fn ticks(max: usize) -> impl Iterator<Item = usize> {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
    let step = steps.find(|step| max / step <= 5).unwrap_or(max);
    (0..=max).step_by(step)
}

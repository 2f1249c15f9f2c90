//! The figures of every round, and the arithmetic on them.

use std::collections::{BTreeMap, HashMap};

use bench_contestant::Span;

use crate::rows::Row;

#[derive(Default)]
pub struct Results(HashMap<Row, BTreeMap<&'static str, Vec<f64>>>);

/// One contestant's figures in one row.
#[derive(serde::Serialize)]
pub struct Standing {
    pub name: &'static str,
    pub median: f64,
    pub least: f64,
    pub most: f64,
    pub rounds: usize,
}

impl Results {
    pub fn add(&mut self, row: Row, name: &'static str, figure: f64) {
        let row = self.0.entry(row).or_default();
        row.entry(name).or_default().push(figure);
    }

    /// Everyone who has a figure in this row, best first.
    pub fn standings(&self, row: Row) -> Vec<Standing> {
        let figures = self.0.get(&row).into_iter().flatten();
        let mut standings: Vec<_> = figures
            .map(|(name, figures)| Standing {
                name,
                median: median(figures.clone()),
                least: figures.iter().copied().fold(f64::INFINITY, f64::min),
                most: figures.iter().copied().fold(0.0, f64::max),
                rounds: figures.len(),
            })
            .collect();
        standings.sort_by(|a, b| a.median.total_cmp(&b.median));
        if row.about().unit.more_is_better() {
            standings.reverse();
        }
        standings
    }
}

/// The median of at least one figure.
pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}

/// The 99th percentile of at least one figure, by nearest rank: of a hundred or fewer, the largest.
pub fn p99(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() * 99 / 100]
}

/// The share of slot time spent in handlers, between the first start and the last.
///
/// After the last start the queue is empty, so an idle slot is no fault of the worker's.
pub fn slot_use(handlers: &[Span], slots: u32) -> f64 {
    let starts = handlers.iter().map(|Span(start, _)| *start);
    let first = starts.clone().fold(f64::INFINITY, f64::min);
    let last = starts.fold(0.0, f64::max);
    let busy = handlers
        .iter()
        .map(|Span(start, end)| end.min(last) - start);
    busy.sum::<f64>() / (f64::from(slots) * (last - first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_the_middle_figure_or_between_the_middle_two() {
        assert_eq!(median(vec![9.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(vec![9.0, 1.0, 2.0, 4.0]), 3.0);
    }

    #[test]
    fn a_slot_counts_as_idle_only_while_jobs_wait() {
        let refilled_at_once = [Span(5.0, 6.0), Span(5.0, 7.0), Span(6.0, 9.0)];
        assert_eq!(slot_use(&refilled_at_once, 2), 1.0);
        let refilled_together = [Span(5.0, 6.0), Span(5.0, 7.0), Span(7.0, 9.0)];
        assert_eq!(slot_use(&refilled_together, 2), 0.75);
    }
}

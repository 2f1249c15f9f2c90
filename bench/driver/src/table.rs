//! The results as Markdown: ours against the targets, then every contestant's figures.

use crate::{
    contestants::{EARLIER, OURS, SDK_LOOP, SQLX_LOOP},
    results::{Results, Standing},
    rows::{Row, Target},
};

pub fn render(rows: &[Row], results: &Results, postgres: i32) -> String {
    let mut targets = header(&["Work", "Ours", "Best peer", "Ratio", "Must reach", "Goal"]);
    let mut everyone = header(&["Work", "Contestant", "Median", "Least", "Most", "Rounds"]);
    for &row in rows {
        let about = row.about();
        let show = |figure| about.unit.show(figure);
        let (filed_under, subject) = row.subject();
        let standings = results.standings(filed_under);
        let ours = ours_in(row, results);
        // No peer does a variant's work.
        let peer = best_peer(&standings).filter(|_| subject == OURS);
        let ratio = ours.zip(peer).map(|(ours, peer)| ours / peer.median);
        // A peer that keeps no history has a figure of zero.
        let ratio = ratio.filter(|ratio| ratio.is_finite());
        let peer = peer.map(|peer| format!("{} {}", peer.name, show(peer.median)));
        let verdicts = |targets: &[Target]| {
            let each = targets.iter().map(|&t| verdict(t, row, results, postgres));
            each.collect::<Vec<_>>().join("; ")
        };
        targets += &line(&[
            about.title,
            ours.map(show).as_deref().unwrap_or("–"),
            peer.as_deref().unwrap_or("–"),
            ratio.map(|r| format!("{r:.2}×")).as_deref().unwrap_or("–"),
            &verdicts(about.must_reach),
            &verdicts(about.goal),
        ]);
        if filed_under != row && rows.contains(&filed_under) {
            continue;
        }
        for (place, standing) in standings.iter().enumerate() {
            everyone += &line(&[
                if place == 0 { about.title } else { "" },
                standing.name,
                &show(standing.median),
                &show(standing.least),
                &show(standing.most),
                &standing.rounds.to_string(),
            ]);
        }
    }
    format!("{targets}\n{everyone}")
}

/// States a target, and whether we met it if the run has the figures to tell.
fn verdict(target: Target, row: Row, results: &Results, postgres: i32) -> String {
    let (unit, ours) = (row.about().unit, ours_in(row, results));
    let standings = &results.standings(row.subject().0);
    let times_best = |n| (n, format!("{n}×"), best_peer(standings).map(|p| p.median));
    let (bound, stated, base) = match target {
        Target::Absolute(bound) => (bound, unit.show(bound), Some(1.0)),
        Target::Times(n, name) => (n, format!("{n}× {name}"), median_of(standings, name)),
        Target::TimesRow(n, other) => (n, format!("{n}× {other}"), ours_in(other, results)),
        Target::TimesBestPeer(n) => times_best(n),
        Target::ByVersion(older, newer) => times_best(if postgres < 17 { older } else { newer }),
    };
    let sign = if unit.more_is_better() { "≥" } else { "≤" };
    let Some((ours, base)) = ours.zip(base) else {
        return format!("{sign} {stated}");
    };
    let reached = ours / base;
    let met = if unit.more_is_better() {
        reached >= bound
    } else {
        reached <= bound
    };
    let word = if met { "met" } else { "**missed**" };
    match target {
        Target::Times(..) | Target::TimesRow(..) => {
            format!("{sign} {stated}: {word} ({reached:.2}×)")
        }
        _ => format!("{sign} {stated}: {word}"),
    }
}

fn ours_in(row: Row, results: &Results) -> Option<f64> {
    let (filed_under, subject) = row.subject();
    median_of(&results.standings(filed_under), subject)
}

fn median_of(standings: &[Standing], name: &str) -> Option<f64> {
    Some(standings.iter().find(|s| s.name == name)?.median)
}

fn best_peer(standings: &[Standing]) -> Option<&Standing> {
    let no_peers = [OURS, EARLIER, SDK_LOOP, SQLX_LOOP];
    standings
        .iter()
        .find(|s| !no_peers.iter().any(|name| s.name.starts_with(name)))
}

fn header(titles: &[&str]) -> String {
    line(titles) + &line(&vec!["---"; titles.len()])
}

fn line(cells: &[&str]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells of the row's line in the first table, from "Ours" on.
    fn cells(row: Row, figures: &[(&'static str, f64)]) -> Vec<String> {
        cells_on(15, row, figures)
    }

    fn cells_on(postgres: i32, row: Row, figures: &[(&'static str, f64)]) -> Vec<String> {
        let mut results = Results::default();
        for &(name, figure) in figures {
            results.add(row.subject().0, name, figure);
        }
        let table = render(&[row], &results, postgres);
        let line = table.lines().nth(2).unwrap().trim_end_matches(" |");
        line.split(" | ").skip(1).map(str::to_owned).collect()
    }

    #[test]
    fn a_rate_is_held_against_the_fastest_peer() {
        let figures = [
            (OURS, 7500.0),
            ("worker-keyed", 5000.0),
            ("slow", 1000.0),
            ("fast", 3750.0),
        ];
        assert_eq!(
            cells(Row::PgDrain, &figures)[1..],
            [
                "fast 3.75 k/s",
                "2.00×",
                "≥ 1.7×: met",
                "≥ 2.2×: **missed**"
            ]
        );
        assert_eq!(
            cells_on(17, Row::PgDrain, &figures)[3],
            "≥ 2.2×: **missed**"
        );
    }

    #[test]
    fn a_wait_is_held_against_the_shortest() {
        let figures = [(OURS, 3.0), ("slow", 9.0), ("fast", 4.0)];
        assert_eq!(
            cells(Row::PgLatency, &figures)[1..],
            ["fast 4.00 ms", "0.75×", "≤ 1×: met", "≤ 0.5×: **missed**"]
        );
    }

    #[test]
    fn the_limit_is_no_peer_and_a_target_without_figures_has_no_verdict() {
        assert_eq!(
            cells(Row::SqsDrain, &[(OURS, 8000.0), (SDK_LOOP, 10_000.0)])[1..],
            [
                "–",
                "–",
                "≥ 4× sqs-consumer; ≥ 1.3× sqs-consumer-batch; ≥ 0.78× sdk-loop: met (0.80×)",
                "≥ 0.85× sdk-loop: **missed** (0.80×)"
            ]
        );
    }

    #[test]
    fn a_variant_is_held_against_its_own_target_and_no_peer() {
        let figures = [
            (OURS, 9000.0),
            ("worker-tx", 750.0),
            (SQLX_LOOP, 1000.0),
            ("peer", 5000.0),
        ];
        assert_eq!(
            cells(Row::PgTx, &figures)[..4],
            ["0.75 k/s", "–", "–", "≥ 0.65× sqlx-loop: met (0.75×)"]
        );
    }
}

//! The score, as a ring, and a chart of where the points were won.

use super::flow::{Block, Row};
use super::theme::{
    AXIS, HEADING, INK, LEFT, MUTED, PANEL, RIGHT, SCORE, SMALL, TRACK, WHITE, WIDTH,
};
use super::{Item, Shape};
use crate::grade::{Tally, Verdict};
use crate::text::Typesetter;

const HEIGHT: f32 = 132.0;
const CHART_START: f32 = LEFT + 142.0;
const CHART_WIDTH: f32 = RIGHT - 18.0 - CHART_START;
const BAR_TOP: f32 = 68.0;
const BAR_HEIGHT: f32 = 34.0;
/// Past this many questions, each bar stands for several.
const MAX_BARS: usize = 20;

pub(super) fn block(setter: &mut Typesetter, verdicts: &[Verdict]) -> Block {
    let tally = Tally::of(verdicts);
    let mut items = vec![Item::rect(LEFT, 0.0, WIDTH, HEIGHT, PANEL)];
    ring(&mut items, setter, &tally);
    legend(&mut items, setter, &tally);
    bars(&mut items, setter, verdicts);
    Block {
        rows: vec![Row {
            height: HEIGHT,
            items,
        }],
        edge: None,
    }
}

fn ring(items: &mut Vec<Item>, setter: &mut Typesetter, tally: &Tally) {
    let (x, y) = (LEFT + 70.0, HEIGHT / 2.0);
    let arc = |color, turns| Item {
        x,
        y,
        color,
        shape: Shape::Arc {
            radius: 43.0,
            thickness: 13.0,
            turns,
        },
    };
    if tally.total() == 0 {
        items.push(arc(TRACK, 0.0..1.0));
    }
    let mut start = 0.0;
    for verdict in Verdict::ALL
        .into_iter()
        .filter(|&verdict| tally.count(verdict) > 0)
    {
        let end = start + tally.share(verdict);
        items.push(arc(verdict.color(), start..end));
        start = end;
    }
    let percent = tally
        .percent()
        .map_or("–".to_owned(), |percent| format!("{percent}%"));
    items.push(Item::centred(
        x,
        y + 6.0,
        INK,
        setter.label(&percent, SCORE),
    ));
}

fn legend(items: &mut Vec<Item>, setter: &mut Typesetter, tally: &Tally) {
    let score = format!(
        "{} of {} correct",
        tally.count(Verdict::Correct),
        tally.total()
    );
    items.push(Item::text(
        CHART_START,
        34.0,
        INK,
        setter.label(&score, SCORE),
    ));

    let mut x = CHART_START;
    for verdict in Verdict::ALL {
        let label = setter.label(
            &format!("{}: {}", verdict.name(), tally.count(verdict)),
            SMALL,
        );
        let next = x + label.width + 26.0;
        items.push(Item::rect(x, 46.5, 7.0, 7.0, verdict.color()));
        items.push(Item::text(x + 11.0, 53.0, MUTED, label));
        x = next;
    }
}

fn bars(items: &mut Vec<Item>, setter: &mut Typesetter, verdicts: &[Verdict]) {
    let per_bar = verdicts.len().div_ceil(MAX_BARS).max(1);
    let groups = verdicts.chunks(per_bar);
    let pitch = CHART_WIDTH / groups.len().max(8) as f32;
    let width = pitch - 3.0;
    let mut labelled_to = 0.0;

    for (i, group) in groups.enumerate() {
        let x = CHART_START + pitch * i as f32;
        let (centre, tally) = (x + width / 2.0, Tally::of(group));
        let mut y = BAR_TOP + BAR_HEIGHT;
        for verdict in Verdict::ALL
            .into_iter()
            .filter(|&verdict| tally.count(verdict) > 0)
        {
            let height = BAR_HEIGHT * tally.share(verdict);
            y -= height;
            items.push(Item::rect(x, y, width, height, verdict.color()));
        }

        let first = i * per_bar + 1;
        let label = if let [verdict] = group {
            let sign = setter.label(verdict.sign(), HEADING);
            items.push(Item::centred(
                centre,
                BAR_TOP + BAR_HEIGHT / 2.0 + 3.5,
                WHITE,
                sign,
            ));
            first.to_string()
        } else {
            format!("{first}–{}", first + group.len() - 1)
        };
        let label = setter.label(&label, AXIS);
        if centre - label.width / 2.0 > labelled_to {
            labelled_to = centre + label.width / 2.0 + 5.0;
            items.push(Item::centred(
                centre,
                BAR_TOP + BAR_HEIGHT + 11.0,
                MUTED,
                label,
            ));
        }
    }
}

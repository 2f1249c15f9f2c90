//! The card for one question.

use super::Item;
use super::flow::{Block, Row, baseline};
use super::theme::{BODY, Color, HEADING, INK, LEFT, MUTED, RIGHT, SMALL, TAG};
use crate::grade::Verdict;
use crate::text::Typesetter;
use crate::{Answer, Error};

const START: f32 = LEFT + 16.0;
const VALUES: f32 = START + 72.0;
const END: f32 = RIGHT - 14.0;

pub(super) fn block(
    setter: &mut Typesetter,
    number: usize,
    answer: &Answer,
    verdict: Verdict,
) -> Result<Block, Error> {
    let number = setter.label(&format!("Question {number}"), SMALL);
    let tag = setter.label(&format!("{} {}", verdict.sign(), verdict.name()), TAG);
    let items = vec![
        Item::text(START, baseline(SMALL), MUTED, number),
        Item::ending_at(END, baseline(SMALL), verdict.color(), tag),
    ];
    let mut card = Block {
        rows: vec![Row {
            height: 13.0,
            items,
        }],
        edge: Some(verdict.color()),
    };

    card.text(setter, &answer.question, HEADING, INK, START..END)?;
    card.space(2.0);
    field(
        &mut card,
        setter,
        "Your answer",
        &answer.given,
        verdict.color(),
    )?;
    field(&mut card, setter, "Right answer", &answer.correct, INK)?;
    if let Some(explanation) = answer
        .explanation
        .as_ref()
        .filter(|text| !text.trim().is_empty())
    {
        field(&mut card, setter, "Explanation", explanation, INK)?;
    }
    Ok(card)
}

fn field(
    card: &mut Block,
    setter: &mut Typesetter,
    name: &str,
    value: &str,
    color: Color,
) -> Result<(), Error> {
    let (value, color) = if value.trim().is_empty() {
        ("(blank)", MUTED)
    } else {
        (value, color)
    };
    card.space(1.5);
    let first = card.rows.len();
    card.text(setter, value, BODY, color, VALUES..END)?;
    if let Some(row) = card.rows.get_mut(first) {
        row.items.insert(
            0,
            Item::text(START, baseline(BODY), MUTED, setter.label(name, SMALL)),
        );
    }
    Ok(())
}

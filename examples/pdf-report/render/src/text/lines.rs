//! Breaks shaped text into lines, and puts each line in visual order.

use unicode_bidi::{BidiInfo, Level};
use unicode_segmentation::UnicodeSegmentation;

use super::shape::Glyph;
use super::{Line, Run};

/// Splits `glyphs` into non-empty lines at most `width` ems wide, not counting trailing space.
///
/// A line ends between words if it can, else between graphemes, else wherever it is full.
pub(super) fn fill<'g>(text: &str, mut glyphs: &'g [Glyph], width: f32) -> Vec<&'g [Glyph]> {
    let mut boundaries = None;
    let mut lines = Vec::new();
    while let Some(overflow) = first_overflow(text, glyphs, width) {
        let [words, graphemes]: &[Vec<usize>; 2] = boundaries.get_or_insert_with(|| {
            [
                unicode_linebreak::linebreaks(text)
                    .map(|(offset, _)| offset)
                    .collect(),
                text.grapheme_indices(true)
                    .map(|(offset, _)| offset)
                    .collect(),
            ]
        });
        let last_of = |offsets: &[usize]| {
            (1..=overflow).rfind(|&i| {
                let offset = glyphs[i].offset();
                offset != glyphs[i - 1].offset() && offsets.binary_search(&offset).is_ok()
            })
        };
        let end = last_of(words)
            .or_else(|| last_of(graphemes))
            .unwrap_or(overflow.max(1));
        let (line, rest) = glyphs.split_at(end);
        lines.push(line);
        glyphs = rest;
    }
    if !glyphs.is_empty() {
        lines.push(glyphs);
    }
    lines
}

fn first_overflow(text: &str, glyphs: &[Glyph], width: f32) -> Option<usize> {
    let mut x = 0.0;
    glyphs.iter().position(|glyph| {
        x += glyph.shape.x_advance;
        x > width && !is_space(text, glyph)
    })
}

fn is_space(text: &str, glyph: &Glyph) -> bool {
    text[glyph.shape.text_range.clone()].trim().is_empty()
}

/// Makes a line of `glyphs`, which are in reading order and index `text`.
pub(super) fn assemble(text: &str, glyphs: &[Glyph], size: f32, base: Level) -> Line {
    let Some(last) = glyphs.iter().rposition(|glyph| !is_space(text, glyph)) else {
        return Line::default();
    };
    let glyphs = &glyphs[..=last];
    let start = glyphs[0].offset();
    let mut line = Line {
        text: text[start..glyphs[last].shape.text_range.end].to_owned(),
        size,
        right_to_left: base.is_rtl(),
        ..Line::default()
    };

    let levels: Vec<_> = glyphs.iter().map(|glyph| glyph.level).collect();
    let visual: Vec<_> = BidiInfo::reorder_visual(&levels)
        .into_iter()
        .map(|i| &glyphs[i])
        .collect();
    for run in visual.chunk_by(|a, b| (a.face, a.level) == (b.face, b.level)) {
        let x = line.width;
        let mut glyphs = Vec::with_capacity(run.len());
        for glyph in run {
            let mut shape = glyph.shape.clone();
            shape.text_range = shape.text_range.start - start..shape.text_range.end - start;
            line.width += shape.x_advance * size;
            glyphs.push(shape);
        }
        line.runs.push(Run {
            face: run[0].face,
            x,
            glyphs,
        });
    }
    line
}

//! Turns any string into lines of positioned glyphs.

mod clean;
mod engine;
mod faces;
mod lines;
mod shape;

use krilla::text::KrillaGlyph;
use unicode_bidi::{Direction, Level};

pub(crate) use clean::excerpt;
pub(crate) use faces::is_picture;

use crate::fonts::FaceId;
use crate::progress::Progress;
use crate::{Error, Fonts};
use shape::Shaper;

/// How many bytes of a paragraph are shaped at a time. Shaping and bidi are quadratic on some input,
/// and this bounds them. It also bounds the wait for a cancellation.
const WINDOW: usize = 2048;

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) face: FaceId,
    pub(crate) size: f32,
}

/// One line of text, with its runs from left to right.
#[derive(Default)]
pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) runs: Vec<Run>,
    pub(crate) size: f32,
    pub(crate) width: f32,
    pub(crate) right_to_left: bool,
}

/// Glyphs of one face and direction. Their metrics are in ems, and their ranges index [`Line::text`].
pub(crate) struct Run {
    pub(crate) face: FaceId,
    /// Points from the left end of the line.
    pub(crate) x: f32,
    pub(crate) glyphs: Vec<KrillaGlyph>,
}

pub(crate) struct Typesetter<'a> {
    shaper: Shaper<'a>,
    progress: Progress<'a>,
}

impl<'a> Typesetter<'a> {
    pub(crate) fn new(fonts: &'a Fonts, progress: Progress<'a>) -> Self {
        Self {
            shaper: Shaper::new(fonts),
            progress,
        }
    }

    /// Sets a short text on one line.
    pub(crate) fn label(&mut self, text: &str, style: Style) -> Line {
        let base = base_level(text);
        lines::assemble(
            text,
            &self.shaper.shape(text, style.face, base),
            style.size,
            base,
        )
    }

    /// Sets any text in lines no wider than `width`. Blank text has no lines.
    pub(crate) fn wrap(
        &mut self,
        text: &str,
        style: Style,
        width: f32,
    ) -> Result<Vec<Line>, Error> {
        let mut lines = Vec::new();
        for paragraph in clean::paragraphs(text) {
            let base = base_level(&paragraph);
            let mut rest = paragraph.as_str();
            if rest.is_empty() {
                lines.push(Line::default());
            }
            while !rest.is_empty() {
                let window = &rest[..rest.floor_char_boundary(WINDOW)];
                let glyphs = self.shaper.shape(window, style.face, base);
                let mut filled = lines::fill(window, &glyphs, width / style.size);

                // The window's edge cut its last line short, so the next window sets that line again.
                let unfinished =
                    filled.pop_if(|last| window.len() < rest.len() && last[0].offset() > 0);
                let used = unfinished.map_or(window.len(), |line| line[0].offset());

                lines.extend(
                    filled
                        .iter()
                        .map(|line| lines::assemble(window, line, style.size, base)),
                );
                rest = &rest[used..];
                self.progress.advance(used)?;
            }
        }
        Ok(lines)
    }

    /// The characters met so far that no font covers.
    pub(crate) fn missing(&self) -> Vec<char> {
        self.shaper.missing.iter().copied().collect()
    }

    /// The scripts in which some text so far was drawn letter by letter, as the engine failed on it.
    pub(crate) fn unshaped(&self) -> Vec<&'static str> {
        self.shaper.unshaped.iter().copied().collect()
    }
}

fn base_level(paragraph: &str) -> Level {
    match unicode_bidi::get_base_direction(paragraph) {
        Direction::Rtl => Level::rtl(),
        Direction::Ltr | Direction::Mixed => Level::ltr(),
    }
}

#[cfg(test)]
mod tests;

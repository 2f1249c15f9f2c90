//! Turns characters into glyphs, a span of one face, script and direction at a time.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use harfrust::{Direction, ShapePlan, Tag};
use krilla::text::{GlyphId, KrillaGlyph};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::engine;
use super::faces::Faces;
use crate::Fonts;
use crate::fonts::FaceId;
use crate::missing::MARK;

/// How far, in ems, a glyph may stray from its place. Stacked accents would otherwise climb off the page.
const MAX_OFFSET: f32 = 1.0;

pub(super) struct Glyph {
    pub(super) face: FaceId,
    pub(super) level: Level,
    pub(super) shape: KrillaGlyph,
}

impl Glyph {
    /// Where the glyph's characters start in the shaped text.
    pub(super) fn offset(&self) -> usize {
        self.shape.text_range.start
    }
}

/// What must stay the same throughout one call to the shaping engine.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    face: FaceId,
    script: Script,
    level: Level,
}

pub(super) struct Shaper<'a> {
    faces: Faces<'a>,
    /// Making a plan costs more than shaping a line with it.
    plans: HashMap<(FaceId, Script, Direction), ShapePlan>,
    pub(super) missing: BTreeSet<char>,
    /// The scripts of the spans on which the engine failed.
    pub(super) unshaped: BTreeSet<&'static str>,
}

impl<'a> Shaper<'a> {
    pub(super) fn new(fonts: &'a Fonts) -> Self {
        Self {
            faces: Faces::new(fonts),
            plans: HashMap::new(),
            missing: BTreeSet::new(),
            unshaped: BTreeSet::new(),
        }
    }

    /// The glyphs of `text`, in reading order.
    pub(super) fn shape(&mut self, text: &str, preferred: FaceId, base: Level) -> Vec<Glyph> {
        let mut glyphs = Vec::with_capacity(text.len());
        for (span, range) in self.spans(text, preferred, base) {
            self.shape_span(text, range, span, &mut glyphs);
        }
        glyphs
    }

    fn spans(&mut self, text: &str, preferred: FaceId, base: Level) -> Vec<(Span, Range<usize>)> {
        let levels = ParagraphBidiInfo::new(text, Some(base)).levels;
        let by_script = self.faces.for_scripts(preferred, text);
        let mut spans: Vec<(Span, Range<usize>)> = Vec::new();
        for (start, grapheme) in text.grapheme_indices(true) {
            let emoji = self.faces.for_emoji(grapheme);
            for (offset, c) in grapheme.char_indices().map(|(i, c)| (start + i, c)) {
                let previous = spans.last().map(|&(span, _)| span);
                let (face, script) = match (emoji, c.script(), previous) {
                    (Some(face), ..) => (face, Script::Common),
                    (_, Script::Inherited | Script::Common, Some(span)) => {
                        (self.face_after(span.face, preferred, c), span.script)
                    }
                    (_, script, _) => match by_script.get(&script) {
                        Some(&face) => (face, script),
                        None => (self.faces.for_character(preferred, c), script),
                    },
                };
                let span = Span {
                    face,
                    script,
                    level: levels[offset],
                };
                let end = offset + c.len_utf8();
                match spans.last_mut() {
                    Some((last, range)) if *last == span => range.end = end,
                    _ => spans.push((span, offset..end)),
                }
            }
        }
        spans
    }

    /// The face for a character that many scripts share, when it follows one in the face `previous`.
    fn face_after(&mut self, previous: FaceId, preferred: FaceId, c: char) -> FaceId {
        // An accent is placed well only by its letter's face, and a joiner needs no glyph.
        let attached = c.script() == Script::Inherited || c.is_alphabetic();
        let stays = matches!(c, '\u{200C}' | '\u{200D}')
            || self.faces.covers(previous, c) && (attached || !self.faces.covers(preferred, c));
        if stays {
            previous
        } else {
            self.faces.for_character(preferred, c)
        }
    }

    fn shape_span(&mut self, text: &str, range: Range<usize>, span: Span, glyphs: &mut Vec<Glyph>) {
        let fonts = self.faces.fonts;
        let face = self.faces.get(span.face);
        let direction = if span.level.is_rtl() {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let script =
            harfrust::Script::from_iso15924_tag(Tag::from_u32(span.script.as_iso15924_tag()))
                .unwrap_or(harfrust::script::UNKNOWN);
        let plan = self
            .plans
            .entry((span.face, span.script, direction))
            .or_insert_with(|| ShapePlan::new(&face.shaper, direction, Some(script), None, &[]));
        let part = &text[range.clone()];
        let placed = engine::shape(face, plan, part).unwrap_or_else(|| {
            self.unshaped.insert(span.script.full_name());
            engine::one_by_one(face, part)
        });

        let em = |units: i32| units as f32 / face.shaper.units_per_em() as f32;
        let mut clusters = placed.chunk_by(|a, b| a.cluster == b.cluster).peekable();
        while let Some(cluster) = clusters.next() {
            let end = clusters.peek().map_or(part.len(), |next| next[0].cluster);
            let text_range = range.start + cluster[0].cluster..range.start + end;
            if cluster.iter().any(|glyph| glyph.id == 0) {
                let characters = text[text_range.clone()].chars();
                self.missing
                    .extend(characters.filter(|&c| fonts.covering(c).is_none()));
            }
            for glyph in cluster {
                let (id, advance, (x, y)) = match glyph.id {
                    // The mark keeps its text range, so copying it from the PDF gives the real character.
                    0 => {
                        let mark = face.glyph(MARK).unwrap_or(0);
                        (mark, face.advance(mark), (0, 0))
                    }
                    id => (id, glyph.advance, glyph.offset),
                };
                let shape = KrillaGlyph {
                    glyph_id: GlyphId::new(id),
                    text_range: text_range.clone(),
                    x_advance: em(advance),
                    x_offset: em(x).clamp(-MAX_OFFSET, MAX_OFFSET),
                    y_offset: em(y).clamp(-MAX_OFFSET, MAX_OFFSET),
                    y_advance: 0.0,
                    location: None,
                };
                glyphs.push(Glyph {
                    face: span.face,
                    level: span.level,
                    shape,
                });
            }
        }
    }
}

//! The call to the shaping engine, and what is drawn if it fails.

use std::panic::{self, AssertUnwindSafe};

use harfrust::script::UNKNOWN;
use harfrust::{BufferClusterLevel, Direction, ShapeOptions, ShapePlan, UnicodeBuffer};

use crate::fonts::Parsed;

/// A glyph and its place, in the font's units.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Placed {
    pub(super) id: u32,
    /// Where its characters start in the text.
    pub(super) cluster: usize,
    pub(super) advance: i32,
    pub(super) offset: (i32, i32),
}

/// The glyphs of `text` in reading order, or `None` if the engine fails on it.
pub(super) fn shape(face: &Parsed, plan: &ShapePlan, text: &str) -> Option<Vec<Placed>> {
    checked(face, text, || {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(plan.direction());
        buffer.set_script(plan.script().unwrap_or(UNKNOWN));
        buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
        let options = ShapeOptions::new().plan(Some(plan));
        let shaped = face.shaper.shape(buffer, options);

        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let mut glyphs = Vec::from_iter(glyphs.map(|(info, position)| Placed {
            id: info.glyph_id,
            cluster: info.cluster as usize,
            advance: position.x_advance,
            offset: (position.x_offset, position.y_offset),
        }));
        if plan.direction() == Direction::RightToLeft {
            glyphs.reverse();
        }
        glyphs
    })
}

/// A font is a program that the engine runs on a student's text, and no test can try every pair.
/// So a panic, or glyphs that the later stages could not use, must not cost the report.
fn checked(face: &Parsed, text: &str, engine: impl FnOnce() -> Vec<Placed>) -> Option<Vec<Placed>> {
    // The engine changes nothing that outlives the call, apart from caches that it fills whole.
    let mut glyphs = panic::catch_unwind(AssertUnwindSafe(engine)).ok()?;
    let is_usable = |glyph: &Placed| {
        glyph.id < face.glyph_count()
            && glyph.cluster < text.len()
            && text.is_char_boundary(glyph.cluster)
    };
    if !glyphs.iter().all(is_usable) {
        return None;
    }
    // Lines need clusters in order, and the engine can leave those of a malformed syllable swapped.
    let mut least = usize::MAX;
    for glyph in glyphs.iter_mut().rev() {
        least = least.min(glyph.cluster);
        glyph.cluster = least;
    }
    Some(glyphs)
}

/// Each character's own glyph. Letters do not join, but all can be read.
pub(super) fn one_by_one(face: &Parsed, text: &str) -> Vec<Placed> {
    let place = |(cluster, c)| {
        let id = face.glyph(c).unwrap_or(0);
        Placed {
            id,
            cluster,
            advance: face.advance(id),
            offset: (0, 0),
        }
    };
    text.char_indices().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Fonts;
    use crate::fonts::REGULAR;

    #[test]
    fn a_panic_or_glyphs_that_cannot_be_drawn_count_as_a_failure() {
        let fonts = Fonts::with_fallbacks([]);
        let face = fonts.parsed(REGULAR);
        let passes = |glyphs: &[(u32, usize)]| {
            let place = |&(id, cluster)| Placed {
                id,
                cluster,
                ..Placed::default()
            };
            checked(&face, "éa", || glyphs.iter().map(place).collect()).is_some()
        };
        assert!(passes(&[(5, 0), (6, 0), (7, 2)]));
        assert!(!passes(&[(5, 1)]), "inside a character");
        assert!(!passes(&[(5, 3)]), "past the end");
        assert!(!passes(&[(face.glyph_count(), 0)]), "not in the font");
        assert_eq!(checked(&face, "a", || panic!("a fault")), None);
    }

    #[test]
    fn clusters_that_are_out_of_order_become_one() {
        let fonts = Fonts::with_fallbacks([]);
        let place = |cluster| Placed {
            cluster,
            ..Placed::default()
        };
        let glyphs = checked(&fonts.parsed(REGULAR), "abcd", || {
            [0, 2, 1, 3].map(place).into()
        });
        assert_eq!(glyphs, Some([0, 1, 1, 3].map(place).into()));
    }

    #[test]
    fn plain_letters_look_the_same_without_the_engine() {
        let fonts = Fonts::with_fallbacks([]);
        let face = fonts.parsed(REGULAR);
        let latin = Some(harfrust::script::LATIN);
        let plan = ShapePlan::new(&face.shaper, Direction::LeftToRight, latin, None, &[]);
        let text = "hé 中m";
        assert_eq!(shape(&face, &plan, text), Some(one_by_one(&face, text)));
    }
}

//! Decides which face draws each character.

use std::collections::{BTreeSet, HashMap};

use icu_properties::CodePointSetData;
use icu_properties::props::{Emoji, EmojiPresentation};
use unicode_script::{Script, UnicodeScript};

use crate::Fonts;
use crate::fonts::{FaceId, Parsed, REGULAR};

/// The faces that a report has used, parsed.
pub(super) struct Faces<'a> {
    pub(super) fonts: &'a Fonts,
    parsed: HashMap<FaceId, Parsed<'a>>,
}

impl<'a> Faces<'a> {
    pub(super) fn new(fonts: &'a Fonts) -> Self {
        Self {
            fonts,
            parsed: HashMap::new(),
        }
    }

    pub(super) fn get(&mut self, id: FaceId) -> &Parsed<'a> {
        self.parsed
            .entry(id)
            .or_insert_with(|| self.fonts.parsed(id))
    }

    pub(super) fn covers(&mut self, id: FaceId, c: char) -> bool {
        self.get(id).glyph(c).is_some()
    }

    pub(super) fn for_character(&mut self, preferred: FaceId, c: char) -> FaceId {
        match self.fonts.covering(c) {
            Some(face) if face == preferred || !self.covers(preferred, c) => face,
            Some(_) => preferred,
            None => REGULAR,
        }
    }

    /// For each script in `text`, a face that has all its letters there, if any does.
    ///
    /// Letters join only within one face. Without this, an Urdu word would fall apart where the
    /// built-in face, which has most Arabic letters, lacks one.
    pub(super) fn for_scripts(&mut self, preferred: FaceId, text: &str) -> HashMap<Script, FaceId> {
        let mut letters: HashMap<Script, BTreeSet<char>> = HashMap::new();
        for c in text.chars().collect::<BTreeSet<_>>() {
            letters.entry(c.script()).or_default().insert(c);
        }
        letters.retain(|script, _| !matches!(script, Script::Common | Script::Inherited));
        let whole = |(script, letters): (Script, BTreeSet<char>)| {
            let others: BTreeSet<_> = letters
                .iter()
                .filter_map(|&c| self.fonts.covering(c))
                .collect();
            let mut candidates = [preferred].into_iter().chain(others);
            Some((
                script,
                candidates.find(|&face| letters.iter().all(|&c| self.covers(face, c)))?,
            ))
        };
        letters.into_iter().filter_map(whole).collect()
    }

    /// The emoji face, if `grapheme` is an emoji that it has. A flag, a skin tone or a family is
    /// several characters, which become one picture only within that face.
    pub(super) fn for_emoji(&mut self, grapheme: &str) -> Option<FaceId> {
        let (face, first) = (self.fonts.emoji()?, grapheme.chars().next()?);
        // Digits and signs such as © are text, unless what follows makes an emoji of them.
        let is_emoji = CodePointSetData::new::<Emoji>().contains(first)
            && grapheme.contains(|c| is_picture(c) || matches!(c, '\u{FE0F}' | '\u{20E3}'));
        (is_emoji && self.covers(face, first)).then_some(face)
    }
}

/// Whether `c` is an emoji by itself.
pub(crate) fn is_picture(c: char) -> bool {
    CodePointSetData::new::<EmojiPresentation>().contains(c)
}

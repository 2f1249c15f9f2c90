//! The faces that a report can use, and which of them draws which character.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs, io};

use fontdb::{Database, FaceInfo};
use harfrust::{Shaper, ShaperData};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// The fonts for [`render`](crate::render): DejaVu Sans, which is built in, and fallbacks for the
/// characters that it lacks.
///
/// Load them once. Clones share the data, and any number of threads can render with it at once.
#[derive(Clone)]
pub struct Fonts(Arc<Library>);

/// An index into the loaded faces.
pub(crate) type FaceId = usize;
pub(crate) const REGULAR: FaceId = 0;
pub(crate) const BOLD: FaceId = 1;

#[derive(Default)]
struct Library {
    faces: Vec<Face>,
    /// The first face that covers each character.
    coverage: HashMap<char, FaceId>,
    /// The first face with emoji in colour.
    emoji: Option<FaceId>,
}

struct Face {
    data: Arc<Vec<u8>>,
    index: u32,
    shaping: ShaperData,
    embedded: krilla::text::Font,
}

/// A face's tables, ready for use. Lengths are in the font's own units.
pub(crate) struct Parsed<'a> {
    pub(crate) shaper: Shaper<'a>,
    charmap: Charmap<'a>,
    metrics: GlyphMetrics<'a>,
}

impl Parsed<'_> {
    pub(crate) fn glyph(&self, c: char) -> Option<u32> {
        let id = self.charmap.map(c)?.to_u32();
        (id != 0).then_some(id)
    }

    pub(crate) fn glyph_count(&self) -> u32 {
        self.metrics.glyph_count()
    }

    pub(crate) fn advance(&self, id: u32) -> i32 {
        self.metrics.advance_width(GlyphId::new(id)).unwrap_or(0.0) as i32
    }
}

impl Fonts {
    /// Uses the system's fonts as fallbacks. This reads them from disk, so it blocks.
    pub fn load() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        Self::new(&database)
    }

    /// Uses only the fonts in `folder` and its subfolders as fallbacks. This blocks.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read.
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        // The database would take a missing folder for an empty one.
        fs::read_dir(folder)?;
        let mut database = Database::new();
        database.load_fonts_dir(folder);
        Ok(Self::new(&database))
    }

    /// Uses only the given TrueType or OpenType files as fallbacks, so that reports look the same on
    /// every machine. Data that is not a font is passed over.
    pub fn with_fallbacks(files: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let mut database = Database::new();
        for file in files {
            database.load_font_data(file);
        }
        Self::new(&database)
    }

    fn new(fallbacks: &Database) -> Self {
        let mut library = Library::default();
        for data in [dejavu::sans::regular(), dejavu::sans::bold()] {
            library
                .add(data, 0, characters(data, 0))
                .expect("the built-in fonts are valid");
        }

        // LastResort, on macOS, claims every character and draws a box for it.
        let mut candidates: Vec<_> = fallbacks
            .faces()
            .filter(|face| !face.post_script_name.contains("LastResort"))
            .collect();
        candidates.sort_by_key(|face| preference(face));
        // A family's other styles cover much the same characters, and reading them slows the start.
        let mut families = HashSet::new();
        candidates.retain(|face| families.insert(face.families.first().map(|(name, _)| name)));

        // Broad faces go first, or a symbol font would supply a few stray characters of a Chinese text.
        let mut candidates: Vec<_> = candidates
            .iter()
            .filter_map(|face| Some((face.id, fallbacks.with_face_data(face.id, characters)?)))
            .collect();
        candidates.sort_by_key(|(_, characters)| Reverse(characters.len()));
        for (id, mut new) in candidates {
            new.retain(|c| !library.coverage.contains_key(c));
            // A face that adds nothing need not stay in memory.
            if !new.is_empty() {
                fallbacks.with_face_data(id, |data, index| library.add(data, index, new));
            }
        }
        Self(Arc::new(library))
    }

    pub(crate) fn covering(&self, c: char) -> Option<FaceId> {
        self.0.coverage.get(&c).copied()
    }

    pub(crate) fn emoji(&self) -> Option<FaceId> {
        self.0.emoji
    }

    pub(crate) fn parsed(&self, id: FaceId) -> Parsed<'_> {
        let face = &self.0.faces[id];
        let font =
            FontRef::from_index(&face.data, face.index).expect("it was parsed when it was loaded");
        Parsed {
            shaper: face.shaping.shaper(&font).build(),
            charmap: font.charmap(),
            metrics: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
        }
    }

    pub(crate) fn for_embedding(&self, id: FaceId) -> krilla::text::Font {
        self.0.faces[id].embedded.clone()
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts")
            .field("faces", &self.0.faces.len())
            .finish_non_exhaustive()
    }
}

impl Library {
    fn add(&mut self, data: &[u8], index: u32, characters: Vec<char>) -> Option<()> {
        let data = Arc::new(data.to_vec());
        let embedded = krilla::text::Font::new(Arc::clone(&data).into(), index)?;
        let font = FontRef::from_index(&data, index).ok()?;
        let shaping = ShaperData::new(&font);
        let in_colour = font.cbdt().is_ok() || font.sbix().is_ok() || font.colr().is_ok();
        if in_colour && font.charmap().map('😀').is_some() {
            self.emoji.get_or_insert(self.faces.len());
        }
        for c in characters {
            self.coverage.entry(c).or_insert(self.faces.len());
        }
        self.faces.push(Face {
            data,
            index,
            shaping,
            embedded,
        });
        Some(())
    }
}

/// Puts first the faces that look most like the built-in one.
fn preference(face: &FaceInfo) -> impl Ord + use<> {
    (
        face.style != fontdb::Style::Normal,
        face.weight.0.abs_diff(fontdb::Weight::NORMAL.0),
        face.monospaced,
        !face.post_script_name.contains("Sans"),
        face.post_script_name.clone(),
    )
}

/// The characters that a face can draw, by outlines or colour images. Other bitmap fonts draw none.
fn characters(data: &[u8], index: u32) -> Vec<char> {
    let Ok(font) = FontRef::from_index(data, index) else {
        return Vec::new();
    };
    let draws =
        font.glyf().is_ok() || font.cff().is_ok() || font.cbdt().is_ok() || font.sbix().is_ok();
    let charmap = font.charmap();
    // A symbol font's codes are not Unicode's.
    if !draws || charmap.is_symbol() {
        return Vec::new();
    }
    let drawn = charmap.mappings().filter(|(_, id)| *id != GlyphId::NOTDEF);
    drawn.filter_map(|(code, _)| char::from_u32(code)).collect()
}

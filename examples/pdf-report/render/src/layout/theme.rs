//! The report's measures, type and colours.

use crate::fonts::{BOLD, REGULAR};
use crate::grade::Verdict;
use crate::text::Style;

// A4.
pub(crate) const PAGE_WIDTH: f32 = 595.28;
pub(crate) const PAGE_HEIGHT: f32 = 841.89;

pub(super) const LEFT: f32 = 50.0;
pub(super) const RIGHT: f32 = PAGE_WIDTH - LEFT;
pub(super) const WIDTH: f32 = RIGHT - LEFT;
pub(super) const TOP: f32 = 50.0;
pub(super) const BOTTOM: f32 = PAGE_HEIGHT - 60.0;
pub(super) const FOOTER: f32 = BOTTOM + 26.0;

const fn regular(size: f32) -> Style {
    Style {
        face: REGULAR,
        size,
    }
}

const fn bold(size: f32) -> Style {
    Style { face: BOLD, size }
}

pub(super) const TITLE: Style = bold(20.0);
pub(super) const SUBTITLE: Style = regular(12.0);
pub(super) const SCORE: Style = bold(17.0);
pub(super) const HEADING: Style = bold(10.0);
pub(super) const BODY: Style = regular(9.5);
pub(super) const TAG: Style = bold(8.0);
pub(super) const SMALL: Style = regular(8.0);
pub(super) const AXIS: Style = regular(7.0);

/// Red, green and blue.
pub(crate) type Color = [u8; 3];

pub(super) const INK: Color = [0x1B, 0x24, 0x33];
pub(super) const MUTED: Color = [0x5A, 0x65, 0x76];
pub(super) const TRACK: Color = [0xDD, 0xE2, 0xE9];
pub(super) const PANEL: Color = [0xF5, 0xF7, 0xFA];
pub(super) const WHITE: Color = [0xFF, 0xFF, 0xFF];

/// A verdict has a sign and a name as well as a colour, for grey printers and colour-blind readers.
impl Verdict {
    pub(super) fn color(self) -> Color {
        match self {
            Self::Correct => [0x17, 0x7E, 0x62],
            Self::Incorrect => [0xC6, 0x41, 0x34],
            Self::Unanswered => [0x6B, 0x76, 0x88],
        }
    }

    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Correct => "✓",
            Self::Incorrect => "✗",
            Self::Unanswered => "–",
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Correct => "Correct",
            Self::Incorrect => "Incorrect",
            Self::Unanswered => "Unanswered",
        }
    }
}

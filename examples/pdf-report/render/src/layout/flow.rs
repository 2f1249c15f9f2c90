//! Pours blocks of rows into pages.

use std::mem;
use std::ops::Range;

use super::theme::{BOTTOM, Color, LEFT, PANEL, TOP, WIDTH};
use super::{Item, Page};
use crate::Error;
use crate::text::{Style, Typesetter};

/// A block up to this tall moves whole to the next page. A taller one needs this much room to start.
const KEEP_TOGETHER: f32 = 220.0;
/// The space inside a card, above and below its rows.
const PADDING: f32 = 9.0;

/// A strip that no page break can split. Its items are placed from its own top.
pub(super) struct Row {
    pub(super) height: f32,
    pub(super) items: Vec<Item>,
}

#[derive(Default)]
pub(super) struct Block {
    pub(super) rows: Vec<Row>,
    /// Makes the block a card, with an edge of this colour.
    pub(super) edge: Option<Color>,
}

impl Block {
    /// Adds a row for each line of `text`, wrapped to `column`.
    pub(super) fn text(
        &mut self,
        setter: &mut Typesetter,
        text: &str,
        style: Style,
        color: Color,
        column: Range<f32>,
    ) -> Result<(), Error> {
        for line in setter.wrap(text, style, column.end - column.start)? {
            let x = if line.right_to_left {
                column.end - line.width
            } else {
                column.start
            };
            let items = vec![Item::text(x, baseline(style), color, line)];
            self.rows.push(Row {
                height: style.size * 1.45,
                items,
            });
        }
        Ok(())
    }

    pub(super) fn space(&mut self, height: f32) {
        self.rows.push(Row {
            height,
            items: Vec::new(),
        });
    }
}

/// Where text sits in its row.
pub(super) fn baseline(style: Style) -> f32 {
    style.size * 1.08
}

#[derive(Default)]
pub(super) struct Flow {
    full: Vec<Page>,
    page: Page,
    /// The height taken on `page`.
    used: f32,
}

impl Flow {
    pub(super) fn push(&mut self, block: Block, space_after: f32) {
        let padding = if block.edge.is_some() { PADDING } else { 0.0 };
        let height: f32 = block.rows.iter().map(|row| row.height).sum();
        if !self.fits(height.min(KEEP_TOGETHER) + 2.0 * padding) {
            self.turn_page();
        }

        let mut rows = block.rows.into_iter().peekable();
        while rows.peek().is_some() {
            let (top, behind) = (self.used, self.page.len());
            self.used += padding;
            while let Some(row) = rows.next_if(|row| self.fits(row.height + padding)) {
                let y = TOP + self.used;
                self.page.extend(row.items.into_iter().map(|item| Item {
                    y: item.y + y,
                    ..item
                }));
                self.used += row.height;
            }
            self.used += padding;

            if let Some(edge) = block.edge {
                let rect =
                    |width, color| Item::rect(LEFT, TOP + top, width, self.used - top, color);
                self.page
                    .splice(behind..behind, [rect(WIDTH, PANEL), rect(3.0, edge)]);
            }
            if rows.peek().is_some() {
                self.turn_page();
            }
        }
        self.used += space_after;
    }

    pub(super) fn finish(mut self) -> Vec<Page> {
        self.turn_page();
        self.full
    }

    fn fits(&self, height: f32) -> bool {
        TOP + self.used + height <= BOTTOM
    }

    fn turn_page(&mut self) {
        self.full.push(mem::take(&mut self.page));
        self.used = 0.0;
    }
}

//! Writes laid-out pages as a PDF.

use std::f32::consts::TAU;
use std::ops::Range;

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point, Rect};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;

use crate::layout::{Item, PAGE_HEIGHT, PAGE_WIDTH, Page, Shape};
use crate::progress::Progress;
use crate::{Error, Fonts};

pub(crate) fn pdf(
    fonts: &Fonts,
    pages: &[Page],
    title: &str,
    mut progress: Progress,
) -> Result<Vec<u8>, Error> {
    let settings = PageSettings::from_wh(PAGE_WIDTH, PAGE_HEIGHT).expect("the page has an area");
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()));
    for items in pages {
        let mut page = document.start_page_with(settings.clone());
        let mut surface = page.surface();
        for item in items {
            draw(&mut surface, fonts, item);
        }
        surface.finish();
        page.finish();
        progress.advance(1)?;
    }
    document
        .finish()
        .map_err(|error| Error::Pdf(error.to_string()))
}

fn draw(surface: &mut Surface, fonts: &Fonts, item: &Item) {
    let &Item {
        x,
        y,
        color: [red, green, blue],
        ref shape,
    } = item;
    surface.set_fill(Some(Fill {
        paint: rgb::Color::new(red, green, blue).into(),
        ..Fill::default()
    }));
    let path = match *shape {
        Shape::Text(ref line) => {
            for run in &line.runs {
                let (start, font) = (Point::from_xy(x + run.x, y), fonts.for_embedding(run.face));
                surface.draw_glyphs(start, &run.glyphs, font, &line.text, line.size, false);
            }
            return;
        }
        Shape::Rect { width, height } => rect(x, y, width, height),
        Shape::Arc {
            radius,
            thickness,
            ref turns,
        } => arc(x, y, radius, thickness, turns),
    };
    if let Some(path) = path {
        surface.draw_path(&path);
    }
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.push_rect(Rect::from_xywh(x, y, width, height)?);
    path.finish()
}

/// A polygon whose sides are too short to see: out along the outer edge, back along the inner.
fn arc(x: f32, y: f32, radius: f32, thickness: f32, turns: &Range<f32>) -> Option<Path> {
    const SIDES: u8 = 120;
    let edge = |radius: f32| {
        (0..=SIDES).map(move |i| {
            let turn = turns.start + (turns.end - turns.start) * f32::from(i) / f32::from(SIDES);
            let (sin, cos) = (turn * TAU).sin_cos();
            (x + radius * sin, y - radius * cos)
        })
    };
    let mut points = edge(radius + thickness / 2.0).chain(edge(radius - thickness / 2.0).rev());
    let mut path = PathBuilder::new();
    let (x, y) = points.next()?;
    path.move_to(x, y);
    points.for_each(|(x, y)| path.line_to(x, y));
    path.close();
    path.finish()
}

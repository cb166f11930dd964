//! The panels that are mostly words: the title, the compass with its scale, and free text.

use super::{Contents, HEAD, Measured, PADDING};
use crate::drawing::halves;
use crate::{Drawing, Face, Pen, ink};
use kurbo::{Affine, Point, Rect, Size, Vec2};
use sandtable_format::hex::HEX_WIDTH;
use sandtable_format::model::{Game, Panel, Reading};
use sandtable_format::wording::prose::{self, Fate};

const TEXT_SIZE: f64 = 0.5;
const LINE: f64 = 0.62;
const ROSE: f64 = 1.3;

fn metres_per_hex(game: &Game) -> Option<u32> {
    game.map.as_ref()?.metres_per_hex
}

pub(super) fn title_height(game: &Game) -> f64 {
    if game.subtitle.is_some() { 2.8 } else { 2.0 }
}

pub(super) fn draw_title(drawing: &mut Drawing, game: &Game, rect: Rect) {
    let top = Point::new(rect.center().x, rect.y0);
    let widest = rect.width() - 0.6;
    let title = game.title().to_uppercase();
    let is_long = title.chars().count() as f64 > 2.0 * widest;
    let lines = match halves(&title) {
        Some([upper, lower]) if is_long => vec![(upper, 0.55, 0.8), (lower, 1.4, 0.8)],
        _ => vec![(&*title, 1.0, 1.45)],
    };
    for (words, drop, size) in lines {
        drawing
            .text(words, top + (0.0, drop), Face::SerifTitle, size, ink::INK)
            .widest = widest;
    }
    if let Some(subtitle) = &game.subtitle {
        let at = top + (0.0, 2.2);
        drawing
            .text(subtitle, at, Face::SerifItalic, 0.75, ink::SOFT_INK)
            .widest = widest;
    }
}

/// It fits between the title and a track's card.
pub(super) fn compass_size(game: &Game) -> Size {
    let width = if metres_per_hex(game).is_some() {
        11.5
    } else {
        2.2
    };
    Size::new(width, 1.15)
}

/// `north` is in degrees to the right of the top.
pub(super) fn draw_compass(drawing: &mut Drawing, game: &Game, rect: Rect, north: f64) {
    let centre = Point::new(rect.x0 + ROSE / 2.0 + 0.1, rect.center().y);
    let turn = Affine::rotate(north.to_radians()).then_translate(centre.to_vec2());
    let edge = Pen::pixels(ink::INK, 0.75);
    drawing.outline(
        Drawing::rounded(Rect::from_center_size(centre, (0.96, 0.96)), 0.48),
        edge,
    );
    for (side, color) in [(-1.0, ink::INK), (1.0, ink::PALE)] {
        let half = [(0.0, -0.5), (0.24 * side, 0.36), (0.0, 0.18)];
        drawing.plate(half.map(|corner| turn * Point::from(corner)), color, edge);
    }
    drawing.text("N", centre + (0.92, 0.0), Face::Serif, 0.6, ink::INK);
    if let Some(metres) = metres_per_hex(game) {
        draw_scale(drawing, Point::new(rect.x0 + 2.9, centre.y - 0.08), metres);
    }
}

/// A bar of four hexes.
fn draw_scale(drawing: &mut Drawing, left: Point, metres: u32) {
    for (index, color) in [ink::INK, ink::PALE, ink::INK, ink::PALE]
        .into_iter()
        .enumerate()
    {
        let piece =
            Rect::from_origin_size(left + (HEX_WIDTH * index as f64, 0.0), (HEX_WIDTH, 0.17));
        drawing.plate(Drawing::square(piece), color, Pen::pixels(ink::INK, 0.75));
    }
    let length = match metres {
        250.. => format!("{} km", f64::from(metres) / 250.0),
        _ => format!("{} m", 4 * metres),
    };
    let small = (Face::Sans, 0.42, ink::SOFT_INK);
    drawing.text_from("0", left + (-0.45, 0.08), small, 1.0);
    drawing.text_from(
        &length,
        left + Vec2::new(4.0 * HEX_WIDTH + 0.2, 0.08),
        small,
        1.35,
    );
}

/// A text, broken into lines at its spaces and its line breaks.
pub(super) fn text(reading: &Reading, panel: &Panel, width: f64) -> Measured {
    let runs = prose::filled(panel.text.as_deref().unwrap_or_default(), reading);
    let widest = (width - 2.0 * PADDING) / TEXT_SIZE;
    let mut lines = Vec::new();
    for paragraph in prose::without(&runs, Fate::Removed).split('\n') {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty()
                && Face::Serif.width_of(&line) + Face::Serif.width_of(word.trim_end()) > widest
            {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line += word;
        }
        lines.push(line);
    }
    let top = if panel.name.is_some() { HEAD } else { PADDING };
    let height = top + LINE * lines.len() as f64 + PADDING;
    Measured::new((width, height), Contents::Text(lines))
}

pub(super) fn draw_text(drawing: &mut Drawing, lines: &[String], rect: Rect) {
    let top = rect.y1 - PADDING - LINE * lines.len() as f64;
    for (index, line) in lines.iter().enumerate() {
        let start = Point::new(rect.x0 + PADDING, top + LINE * (index as f64 + 0.5));
        drawing.text_from(
            line,
            start,
            (Face::Serif, TEXT_SIZE, ink::INK),
            rect.width() - 2.0 * PADDING,
        );
    }
}

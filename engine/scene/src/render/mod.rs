//! Drawings as pixels, as SVG and as PDF. All three are given the same few marks.

mod artwork;
mod painter;
pub mod pdf;
mod pictures;
mod pixels;
mod progress;
pub mod raster;
pub mod svg;
mod threads;
pub mod typeface;
mod typefaces;
pub mod xml;

pub use artwork::{Area, Artwork, Outline};
pub use painter::paint;
pub use pictures::{Medium, PictureSource, Pictures, StoredJpeg};
pub use progress::{ExportError, Progress};

use crate::{Drawing, Picture, Shape, Text};
use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _};
use sandtable_format::model::Color;

/// A line that is so many pixels wide on the screen is as wide as it is there at this many pixels to the map unit.
const PRINT_SCALE: f64 = 36.0;

/// A drawing in its place on a page or a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub drawing: Drawing,
    pub transform: Affine,
    /// In the drawing's own units, like `pixel`.
    pub clip: Option<Rect>,
    pub pixel: f64,
}

enum Mark<'a> {
    /// One outline inside another is a hole.
    Fill(BezPath, Color),
    Line(BezPath, Line),
    Text(&'a Text),
    Picture(&'a Picture),
}

#[derive(Clone, Copy)]
struct Line {
    color: Color,
    width: f64,
    /// A dash and a gap.
    dash: Option<[f64; 2]>,
}

impl From<Drawing> for Placed {
    fn from(drawing: Drawing) -> Self {
        Self {
            drawing,
            transform: Affine::IDENTITY,
            clip: None,
            pixel: 1.0 / PRINT_SCALE,
        }
    }
}

impl Placed {
    pub fn then(self, transform: Affine) -> Self {
        Self {
            transform: transform * self.transform,
            ..self
        }
    }

    pub fn clipped(self, to: Rect) -> Self {
        Self {
            clip: Some(self.clip.map_or(to, |own| own.intersect(to))),
            ..self
        }
    }

    /// Without the outlines that the clip hides wholly. A picture that cannot be read gives way to its stand-in.
    fn marks<'a>(&'a self, pictures: &'a Pictures) -> impl Iterator<Item = Mark<'a>> {
        let shapes = self.drawing.shapes.iter().flat_map(|shape| match shape {
            Shape::Picture(picture) if pictures.get(&picture.path).is_err() => {
                &picture.stand_in.shapes[..]
            }
            _ => std::slice::from_ref(shape),
        });
        let shown = shapes.filter(|shape| {
            self.clip
                .is_none_or(|clip| shape.may_show_in(clip, self.pixel))
        });
        let marks = shown.map(|shape| match shape {
            Shape::Region(outlines, color) => Mark::Fill(
                outlines
                    .iter()
                    .flat_map(|outline| polyline(outline, true))
                    .collect(),
                *color,
            ),
            Shape::Convex(points, color) => Mark::Fill(polyline(points, true), *color),
            Shape::Disc(centre, radius, color) => {
                Mark::Fill(Circle::new(*centre, *radius).to_path(0.01), *color)
            }
            Shape::Line {
                points,
                closed,
                pen,
            } => {
                let width = pen.width.max(pen.least_pixels * self.pixel);
                let dash = pen
                    .dash
                    .map(|dash| dash.max(3.0 * self.pixel))
                    .map(|dash| [dash, 0.7 * dash]);
                Mark::Line(
                    polyline(points, *closed),
                    Line {
                        color: pen.color,
                        width,
                        dash,
                    },
                )
            }
            Shape::Text(text) => Mark::Text(text),
            Shape::Picture(picture) => Mark::Picture(picture),
        });
        marks.filter(|mark| match mark {
            Mark::Fill(path, _) | Mark::Line(path, _) => !path.is_empty(),
            Mark::Text(text) => !text.text.trim().is_empty(),
            Mark::Picture(_) => true,
        })
    }

    /// The line that is drawn round each letter, beneath it.
    fn halo(&self, text: &Text) -> Option<Line> {
        Some(Line {
            color: text.halo?,
            width: (0.24 * text.size).max(3.0 * self.pixel),
            dash: None,
        })
    }
}

fn polyline(points: &[Point], is_closed: bool) -> BezPath {
    let mut path = BezPath::with_capacity(points.len() + 1);
    let [first, others @ ..] = points else {
        return path;
    };
    path.move_to(*first);
    for &point in others {
        path.line_to(point);
    }
    if is_closed {
        path.close_path();
    }
    path
}

/// Takes a rectangle, as large as it goes, to the middle of another.
pub fn fitting(subject: Rect, frame: Rect) -> Affine {
    let scale = (frame.width() / subject.width()).min(frame.height() / subject.height());
    Affine::translate(-subject.center().to_vec2())
        .then_scale(scale)
        .then_translate(frame.center().to_vec2())
}

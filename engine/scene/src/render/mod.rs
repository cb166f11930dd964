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

use crate::{Drawing, Picture, Shape, Stamped, Text};
use kurbo::{Affine, BezPath, Point, Rect, Vec2};
use sandtable_format::model::Color;
use smallvec::{SmallVec, smallvec};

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

/// What a painter has to be able to draw.
#[derive(Clone)]
enum Mark<'a> {
    /// One outline inside another is a hole.
    Fill(BezPath, Color),
    Line(BezPath, Line),
    Discs(Discs<'a>),
    Text(&'a Text),
    Picture(&'a Picture),
}

/// Each is at the same offset from one of some points.
#[derive(Clone, Copy)]
struct Discs<'a> {
    points: &'a [Point],
    offset: Vec2,
    radius: f64,
    color: Color,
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
    /// The same drawing, moved on by another transform.
    pub fn then(self, transform: Affine) -> Self {
        Self {
            transform: transform * self.transform,
            ..self
        }
    }

    /// The same drawing, cut to a rectangle in its own units.
    pub fn clipped(self, to: Rect) -> Self {
        Self {
            clip: Some(self.clip.map_or(to, |own| own.intersect(to))),
            ..self
        }
    }

    /// Without those that the clip hides wholly. A picture that cannot be read gives way to its stand-in.
    fn shapes<'a>(&'a self, pictures: &'a Pictures) -> impl Iterator<Item = &'a Shape> {
        let shapes = self.drawing.shapes.iter().flat_map(|shape| match shape {
            Shape::Picture(picture) if pictures.get(&picture.path).is_err() => {
                &picture.stand_in.shapes[..]
            }
            _ => std::slice::from_ref(shape),
        });
        shapes.filter(|shape| {
            self.clip
                .is_none_or(|clip| shape.may_show_in(clip, self.pixel))
        })
    }

    fn marks<'a>(&'a self, pictures: &'a Pictures) -> impl Iterator<Item = Mark<'a>> {
        self.shapes(pictures).flat_map(|shape| self.marks_of(shape))
    }

    fn marks_of<'a>(&self, shape: &'a Shape) -> SmallVec<[Mark<'a>; 1]> {
        let mark = match shape {
            Shape::Region(outlines, color) => {
                let parts = outlines.iter().flat_map(|outline| polygon(outline));
                Mark::Fill(parts.collect(), *color)
            }
            Shape::Convex(points, color) => Mark::Fill(polygon(points), *color),
            Shape::Disc(centre, radius, color) => Mark::Discs(Discs {
                points: std::slice::from_ref(centre),
                offset: Vec2::ZERO,
                radius: *radius,
                color: *color,
            }),
            Shape::Dots(dots) => Mark::Discs(Discs {
                points: &dots.points,
                offset: dots.offset,
                radius: dots.radius,
                color: dots.color,
            }),
            Shape::Line {
                points,
                closed,
                pen,
            } => {
                let dash = pen.dash.map(|dash| dash.max(3.0 * self.pixel));
                let line = Line {
                    color: pen.color,
                    width: pen.width.max(pen.least_pixels * self.pixel),
                    dash: dash.map(|dash| [dash, 0.7 * dash]),
                };
                let course = if *closed {
                    polygon(points)
                } else {
                    polyline(points)
                };
                Mark::Line(course, line)
            }
            Shape::Stamped(stamped) => return self.stamps_of(stamped),
            Shape::Text(text) => Mark::Text(text),
            Shape::Picture(picture) => Mark::Picture(picture),
        };
        if mark.is_blank() {
            return SmallVec::new();
        }
        smallvec![mark]
    }

    fn marks_of_sign<'a>(&self, stamped: &'a Stamped) -> Vec<Mark<'a>> {
        let shapes = stamped.sign.shapes.iter();
        shapes.flat_map(|shape| self.marks_of(shape)).collect()
    }

    fn stamps_of<'a>(&self, stamped: &'a Stamped) -> SmallVec<[Mark<'a>; 1]> {
        let sign = self.marks_of_sign(stamped);
        let mut marks = SmallVec::new();
        for point in self.shown(stamped.points.iter().copied(), stamped.reach) {
            marks.extend(sign.iter().map(|mark| mark.moved(point.to_vec2())));
        }
        marks
    }

    /// The points that are within reach of the clip.
    fn shown(
        &self,
        points: impl Iterator<Item = Point>,
        reach: f64,
    ) -> impl Iterator<Item = Point> {
        let area = self.clip.map(|clip| clip.inflate(reach, reach));
        let is_near = move |point: &Point| area.is_none_or(|area| area.contains(*point));
        points.filter(is_near)
    }

    /// The centres of the discs that may show.
    fn centres(&self, discs: Discs) -> impl Iterator<Item = Point> {
        let centres = discs.points.iter().map(move |&point| point + discs.offset);
        self.shown(centres, discs.radius)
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

impl Mark<'_> {
    fn is_blank(&self) -> bool {
        match self {
            Self::Fill(path, _) | Self::Line(path, _) => path.is_empty(),
            Self::Discs(discs) => discs.points.is_empty(),
            Self::Text(text) => text.text.trim().is_empty(),
            Self::Picture(_) => false,
        }
    }

    /// For the parts of a sign, which has no words and no pictures.
    fn moved(&self, by: Vec2) -> Self {
        let mut mark = self.clone();
        match &mut mark {
            Self::Fill(path, _) | Self::Line(path, _) => path.apply_affine(Affine::translate(by)),
            Self::Discs(discs) => discs.offset += by,
            Self::Text(_) | Self::Picture(_) => {}
        }
        mark
    }
}

fn polyline(points: &[Point]) -> BezPath {
    let mut path = BezPath::with_capacity(points.len() + 1);
    let [first, others @ ..] = points else {
        return path;
    };
    path.move_to(*first);
    for &point in others {
        path.line_to(point);
    }
    path
}

fn polygon(points: &[Point]) -> BezPath {
    let mut path = polyline(points);
    if !points.is_empty() {
        path.close_path();
    }
    path
}

/// How many times longer a transform makes a length.
fn scale_of(transform: Affine) -> f64 {
    transform.determinant().abs().sqrt()
}

/// Takes a rectangle, as large as it goes, to the middle of another.
pub fn fitting(subject: Rect, frame: Rect) -> Affine {
    let scale = (frame.width() / subject.width()).min(frame.height() / subject.height());
    Affine::translate(-subject.center().to_vec2())
        .then_scale(scale)
        .then_translate(frame.center().to_vec2())
}

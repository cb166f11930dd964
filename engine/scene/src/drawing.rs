//! The few shapes that everything is drawn with.

use super::Face;
use kurbo::{Affine, Point, Rect, Shape as _, Size, Vec2};
use sandtable_format::model::{Color, PicturePath};
use std::sync::Arc;

/// How much is drawn. Stamps scale with the map; zooming in past `Full` adds none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    /// Terrain colours alone; units are dots.
    Overview,
    /// Flat regions and one-line roads.
    Far,
    /// No trees, tufts or hachures.
    Plain,
    /// No hex numbers, counter names or grass.
    Near,
    Full,
}

impl Detail {
    /// By the pixels to one map unit.
    pub fn at(scale: f64) -> Self {
        match scale {
            21.0.. => Self::Full,
            14.0.. => Self::Near,
            9.0.. => Self::Plain,
            4.0.. => Self::Far,
            _ => Self::Overview,
        }
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Color,
    pub width: f64,
    /// The line is never thinner than this, however far out the view is.
    pub least_pixels: f64,
    /// The length of each dash; gaps are a little shorter.
    pub dash: Option<f64>,
}

impl Pen {
    /// A pen whose width is in map units, and so grows with the zoom.
    pub fn new(color: Color, width: f64) -> Self {
        Self {
            color,
            width,
            least_pixels: 0.6,
            dash: None,
        }
    }

    /// A pen that is so many pixels wide at any zoom.
    pub fn pixels(color: Color, pixels: f64) -> Self {
        Self {
            color,
            width: 0.0,
            least_pixels: pixels,
            dash: None,
        }
    }

    /// The same pen, which however far out the view is draws no thinner than so many pixels.
    pub fn at_least(self, pixels: f64) -> Self {
        Self {
            least_pixels: pixels,
            ..self
        }
    }

    /// The same pen, with dashes of a length in map units.
    pub fn dashed(self, dash: f64) -> Self {
        Self {
            dash: Some(dash),
            ..self
        }
    }
}

/// One line, centred on a point.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    pub centre: Point,
    pub face: Face,
    pub size: f64,
    pub color: Color,
    pub halo: Option<Color>,
    /// A longer line is set smaller.
    pub widest: f64,
    pub least_pixels: f64,
    /// Radians that it is turned clockwise.
    pub angle: f64,
    /// Radians that it curves from end to end; over 0 it arches.
    pub bend: f64,
}

/// A picture of the designer's. It keeps its proportions, as large as fits a frame around the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub path: PicturePath,
    pub frame: Size,
    /// Takes the frame to the sheet.
    pub placement: Affine,
    pub opacity: f32,
    /// Whether it covers the whole frame instead, and loses what sticks out. Only pixels are cropped.
    pub is_cropped: bool,
    /// The colour that it takes if it is a silhouette: an SVG of one colour.
    pub ink: Option<Color>,
    /// What is drawn instead, if its file is missing or cannot be read.
    pub stand_in: Drawing,
}

impl Picture {
    /// In the middle of a rectangle.
    pub(crate) fn upright(path: &PicturePath, within: Rect) -> Self {
        Self {
            path: path.clone(),
            frame: within.size(),
            placement: Affine::translate(within.center().to_vec2()),
            opacity: 1.0,
            is_cropped: false,
            ink: None,
            stand_in: Drawing::default(),
        }
    }

    /// Where the pixels go, once it is known how many there are.
    pub fn pixels_to_sheet(&self, pixels: Size) -> Affine {
        let scale = self.scale_of(pixels);
        self.placement * Affine::scale(scale) * Affine::translate(-pixels.to_vec2() / 2.0)
    }

    /// The pixels that are within the frame.
    pub fn part_shown(&self, pixels: Size) -> Rect {
        let whole = pixels.to_rect();
        whole.intersect(Rect::from_center_size(
            whole.center(),
            self.frame / self.scale_of(pixels),
        ))
    }

    fn scale_of(&self, pixels: Size) -> f64 {
        let across = self.frame.width / pixels.width;
        let down = self.frame.height / pixels.height;
        if self.is_cropped {
            across.max(down)
        } else {
            across.min(down)
        }
    }
}

/// Discs of one size and colour, each at the same offset from one of some points.
#[derive(Clone, Debug, PartialEq)]
pub struct Dots {
    /// The shadows, crowns and lights of some trees share theirs.
    pub points: Arc<[Point]>,
    pub offset: Vec2,
    pub radius: f64,
    pub color: Color,
}

/// A sign that is drawn round the origin, at each of some points. An SVG holds its art only once.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamped {
    pub sign: Arc<Drawing>,
    /// No part of the sign is further from the origin.
    pub reach: f64,
    pub points: Vec<Point>,
}

/// One thing in a drawing.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Outlines of any form; one inside another is a hole.
    Region(Vec<Vec<Point>>, Color),
    Convex(Vec<Point>, Color),
    Disc(Point, f64, Color),
    Line {
        points: Vec<Point>,
        closed: bool,
        pen: Pen,
    },
    Dots(Dots),
    Stamped(Stamped),
    Text(Text),
    Picture(Picture),
}

impl Shape {
    /// Whether any of it may show in an area, where a pixel is so long.
    pub fn may_show_in(&self, area: Rect, pixel: f64) -> bool {
        let reaches = |points: &[Point], reach: f64| {
            let bounds = points
                .iter()
                .map(|&point| Rect::from_points(point, point))
                .reduce(|a, b| a.union(b));
            bounds.is_some_and(|bounds| area.inflate(reach, reach).overlaps(bounds))
        };
        match self {
            Self::Region(outlines, _) => outlines.iter().any(|outline| reaches(outline, 0.0)),
            Self::Convex(points, _) => reaches(points, 0.0),
            Self::Disc(centre, radius, _) => reaches(&[*centre], *radius),
            Self::Line { points, pen, .. } => {
                reaches(points, pen.width.max(pen.least_pixels * pixel))
            }
            Self::Dots(dots) => reaches(&dots.points, dots.radius + dots.offset.length()),
            Self::Stamped(stamped) => reaches(&stamped.points, stamped.reach),
            Self::Text(text) => reaches(
                &[text.centre],
                text.size.max(text.least_pixels * pixel) * (text.text.len() + 1) as f64 / 2.0,
            ),
            Self::Picture(_) => true,
        }
    }

    /// Scales it, and moves its origin to a point.
    fn place(&mut self, origin: Point, scale: f64) {
        let place = Affine::scale(scale).then_translate(origin.to_vec2());
        let move_all = |points: &mut [Point]| {
            for point in points {
                *point = place * *point;
            }
        };
        match self {
            Self::Region(outlines, _) => {
                for outline in outlines {
                    move_all(outline);
                }
            }
            Self::Convex(points, _) => move_all(points),
            Self::Disc(centre, radius, _) => {
                *centre = place * *centre;
                *radius *= scale;
            }
            Self::Line { points, pen, .. } => {
                move_all(points);
                pen.width *= scale;
                pen.dash = pen.dash.map(|dash| dash * scale);
            }
            Self::Dots(dots) => {
                move_all(Arc::make_mut(&mut dots.points));
                dots.offset *= scale;
                dots.radius *= scale;
            }
            Self::Stamped(stamped) => {
                move_all(&mut stamped.points);
                stamped.reach *= scale;
                for part in &mut Arc::make_mut(&mut stamped.sign).shapes {
                    part.place(Point::ZERO, scale);
                }
            }
            Self::Text(text) => {
                text.centre = place * text.centre;
                text.size *= scale;
                text.widest *= scale;
            }
            Self::Picture(picture) => {
                picture.placement = place * picture.placement;
                for part in &mut picture.stand_in.shapes {
                    part.place(origin, scale);
                }
            }
        }
    }
}

/// A face, a size and a colour.
pub(crate) type Lettering = (Face, f64, Color);

/// Shapes from bottom to top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// Fills a convex polygon.
    pub fn fill(&mut self, points: impl Into<Vec<Point>>, color: Color) {
        self.shapes.push(Shape::Convex(points.into(), color));
    }

    /// Fills outlines of any form. One inside another is a hole.
    pub(crate) fn region(&mut self, outlines: Vec<Vec<Point>>, color: Color) {
        self.shapes.push(Shape::Region(outlines, color));
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: Point, radius: f64, color: Color) {
        self.shapes.push(Shape::Disc(centre, radius, color));
    }

    pub(crate) fn dots(&mut self, points: &Arc<[Point]>, offset: Vec2, radius: f64, color: Color) {
        self.shapes.push(Shape::Dots(Dots {
            points: points.clone(),
            offset,
            radius,
            color,
        }));
    }

    /// The same drawing with a shape for each dot, and for each part of each sign.
    pub fn spelt_out(&self) -> Self {
        let mut drawing = Self::default();
        for shape in &self.shapes {
            match shape {
                Shape::Dots(dots) => {
                    for &point in dots.points.iter() {
                        drawing.disc(point + dots.offset, dots.radius, dots.color);
                    }
                }
                Shape::Stamped(stamped) => {
                    for &point in &stamped.points {
                        drawing.add(stamped.sign.spelt_out(), point, 1.0);
                    }
                }
                other => drawing.shapes.push(other.clone()),
            }
        }
        drawing
    }

    /// Draws an open line through some points.
    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.shapes.push(Shape::Line {
            points: points.into(),
            closed: false,
            pen,
        });
    }

    /// Draws a closed line through some points.
    pub fn outline(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.shapes.push(Shape::Line {
            points: points.into(),
            closed: true,
            pen,
        });
    }

    /// Fills a convex polygon, and draws a line round it.
    pub fn plate(&mut self, points: impl Into<Vec<Point>>, color: Color, pen: Pen) {
        let points = points.into();
        self.fill(points.clone(), color);
        self.outline(points, pen);
    }

    /// Writes one line, centred on a point. Its halo, greatest width and angle can be set on what is returned.
    pub fn text(
        &mut self,
        text: impl Into<String>,
        centre: Point,
        face: Face,
        size: f64,
        color: Color,
    ) -> &mut Text {
        let text = Text {
            text: text.into(),
            centre,
            face,
            size,
            color,
            halo: None,
            widest: f64::INFINITY,
            least_pixels: 0.0,
            angle: 0.0,
            bend: 0.0,
        };
        match self.shapes.push_mut(Shape::Text(text)) {
            Shape::Text(text) => text,
            _ => unreachable!("a text has just been pushed"),
        }
    }

    /// A picture, upright in the middle of a rectangle.
    pub fn picture(&mut self, path: &PicturePath, within: Rect) -> &mut Picture {
        let picture = Picture::upright(path, within);
        match self.shapes.push_mut(Shape::Picture(picture)) {
            Shape::Picture(picture) => picture,
            _ => unreachable!("a picture has just been pushed"),
        }
    }

    /// Adds another drawing, scaled, with its origin at a point.
    pub fn add(&mut self, other: Drawing, origin: Point, scale: f64) {
        for mut shape in other.shapes {
            shape.place(origin, scale);
            self.shapes.push(shape);
        }
    }

    /// One line that begins at a point, and is no wider than `widest`.
    pub(crate) fn text_from(
        &mut self,
        text: &str,
        start: Point,
        (face, size, color): Lettering,
        widest: f64,
    ) {
        let width = (face.width_of(text) * size).min(widest);
        self.text(text, start + (width / 2.0, 0.0), face, size, color)
            .widest = widest;
    }

    /// An arrowhead with its tip at a point.
    pub fn arrowhead(&mut self, tip: Point, toward: Vec2, length: f64, color: Color) {
        if toward.length() > 0.0 {
            let along = toward.normalize() * length;
            let across = along.turn_90() * 0.55;
            self.fill([tip, tip - along + across, tip - along - across], color);
        }
    }

    /// The outline of a rectangle with rounded corners.
    pub fn rounded(rect: Rect, radius: f64) -> Vec<Point> {
        let radius = radius.min(rect.size().min_side() / 2.0);
        // A counter's corners are the commonest by far, and too small for more points to show.
        let mut points = if radius <= 0.16 {
            coarsely_rounded(rect, radius)
        } else {
            flatten(rect.to_rounded_rect(radius).path_elements(0.001))
        };
        drop_repeated_corners(&mut points);
        points
    }

    /// The corners of a rectangle, clockwise from the top left.
    pub fn square(rect: Rect) -> [Point; 4] {
        [
            (rect.x0, rect.y0),
            (rect.x1, rect.y0),
            (rect.x1, rect.y1),
            (rect.x0, rect.y1),
        ]
        .map(Point::from)
    }
}

/// The outline of a rounded rectangle, with four points to each corner.
fn coarsely_rounded(rect: Rect, radius: f64) -> Vec<Point> {
    const QUARTER: [(f64, f64); 4] = [(1.0, 0.0), (0.866, 0.5), (0.5, 0.866), (0.0, 1.0)];
    const LEFT: Vec2 = Vec2::new(-1.0, 0.0);
    const UP: Vec2 = Vec2::new(0.0, -1.0);
    const RIGHT: Vec2 = Vec2::new(1.0, 0.0);
    const DOWN: Vec2 = Vec2::new(0.0, 1.0);
    let centres = Drawing::square(rect.inflate(-radius, -radius));
    let turns = [(LEFT, UP), (UP, RIGHT), (RIGHT, DOWN), (DOWN, LEFT)];
    let mut points = Vec::with_capacity(16);
    for (centre, (from, to)) in centres.into_iter().zip(turns) {
        points.extend(QUARTER.map(|(cos, sin)| centre + (from * cos + to * sin) * radius));
    }
    points
}

/// A renderer cannot tell which way a side of no length runs, so a closed outline must have none.
pub(super) fn drop_repeated_corners(outline: &mut Vec<Point>) {
    outline.dedup_by(|a, b| a.distance(*b) < 1e-6);
    if let Some(&first) = outline.first() {
        outline.pop_if(|last| last.distance(first) < 1e-6);
    }
}

/// A curved path as a run of points.
pub(super) fn flatten(path: impl IntoIterator<Item = kurbo::PathEl>) -> Vec<Point> {
    let mut points = Vec::new();
    kurbo::flatten(path, 0.004, |element| points.extend(element.end_point()));
    points
}

/// Seven points along a curve that is drawn toward `through`.
pub(super) fn curve(from: Point, through: Point, to: Point) -> Vec<Point> {
    use kurbo::ParamCurve;
    (0..=6)
        .map(|step| kurbo::QuadBez::new(from, through, to).eval(f64::from(step) / 6.0))
        .collect()
}

/// Some words as two lines, parted at the space nearest to their middle.
pub(super) fn halves(words: &str) -> Option<[&str; 2]> {
    let at = words
        .match_indices(' ')
        .map(|(at, _)| at)
        .min_by_key(|at| at.abs_diff(words.len() / 2))?;
    Some([&words[..at], &words[at + 1..]])
}

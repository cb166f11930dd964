//! Drawings as SVG, in layers that Inkscape and Illustrator know by name, with text that can still be typed in.

mod path_data;
mod pictures;
mod style;
mod text;

use super::typeface::on_one_line;
use super::xml::Element;
use super::{Discs, ExportError, Line, Mark, Pictures, Placed, Progress, scale_of};
use crate::{Dots, Drawing, Face, Shape, Stamped};
use indexmap::IndexSet;
use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};
use path_data::PathData;
use rustc_hash::FxHashMap;
use sandtable_format::model::PicturePath;
use std::sync::Arc;
use style::{Runs, Style};

/// The picture's own units to a map unit. Whole numbers of them are finer than print shows.
const STEPS: f64 = 200.0;
/// Drawing programs are slow with longer paths.
const DOTS_IN_A_PATH: usize = 2000;

/// A picture that is ready to be written as SVG.
pub struct Svg<'a> {
    pub title: &'a str,
    /// In pixels.
    pub size: Size,
    /// What it shows, in map units, as the layers are.
    pub bounds: Rect,
    pub layers: Vec<(&'static str, Placed)>,
    pub pictures: &'a Pictures,
}

/// Turns marks into elements, and gathers the definitions that they refer to.
struct Writer<'a> {
    pictures: &'a Pictures,
    definitions: Vec<Element>,
    /// How many of the definitions are not pictures.
    parts: usize,
    embedded_pictures: IndexSet<(PicturePath, Option<[u8; 4]>)>,
    faces: IndexSet<Face>,
    /// The ids of the signs and of the sets of dots of the layer that is being written.
    signs: FxHashMap<*const Drawing, String>,
    dots: FxHashMap<*const Point, String>,
}

impl Svg<'_> {
    /// The bytes of the file.
    pub fn write(self, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let mut writer = Writer {
            pictures: self.pictures,
            definitions: Vec::new(),
            parts: 0,
            embedded_pictures: IndexSet::new(),
            faces: IndexSet::new(),
            signs: FxHashMap::default(),
            dots: FxHashMap::default(),
        };
        let to_steps = Affine::translate(-self.bounds.origin().to_vec2()).then_scale(STEPS);
        let view = self.size * (STEPS * self.bounds.width() / self.size.width);
        let count = self.layers.len();
        let mut layers = Vec::new();
        for (index, (name, placed)) in self.layers.into_iter().enumerate() {
            progress.reach(index as f64 / count as f64)?;
            layers.extend(writer.layer(name, &placed.then(to_steps)));
        }

        let mut style = String::from("\ntext { font-variant-ligatures: none }\n");
        for &face in &writer.faces {
            style += &text::font_face(face);
        }
        let definitions = Element::new("defs")
            .holding([Element::new("style").text(&style)])
            .holding(writer.definitions);
        let title = Element::new("title").text(&on_one_line(self.title));
        let Size { width, height } = self.size;
        let root = Element::new("svg")
            .with("xmlns", "http://www.w3.org/2000/svg")
            .with("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .with(
                "xmlns:inkscape",
                "http://www.inkscape.org/namespaces/inkscape",
            )
            .with("width", width)
            .with("height", height)
            .with(
                "viewBox",
                format!("0 0 {} {}", rounded(view.width), rounded(view.height)),
            )
            .with("fill-rule", "evenodd")
            .with("stroke-linejoin", "round")
            .with("text-anchor", "middle");
        Ok(root.holding([title, definitions]).holding(layers).file())
    }
}

impl Writer<'_> {
    /// An empty layer is left out.
    fn layer(&mut self, name: &str, placed: &Placed) -> Option<Element> {
        self.signs.clear();
        self.dots.clear();
        let mut runs = Runs::default();
        for shape in placed.shapes(self.pictures) {
            match shape {
                Shape::Stamped(stamped) => self.stamp(stamped, placed, &mut runs),
                Shape::Dots(dots) => self.dot(dots, placed, &mut runs),
                other => {
                    for mark in placed.marks_of(other) {
                        self.mark(mark, placed, &mut runs);
                    }
                }
            }
        }
        let marks = runs.finish();
        if marks.is_empty() {
            return None;
        }
        let mut layer = Element::new("g")
            .with("id", name.replace(' ', "_"))
            .with("inkscape:groupmode", "layer")
            .with("inkscape:label", name);
        if let Some(clip) = placed.clip {
            let outline = path(&kurbo::Shape::to_path(&clip, 0.1), placed.transform);
            let id = self.define(Element::new("clipPath").around(outline));
            layer = layer.with("clip-path", format!("url(#{id})"));
        }
        Some(layer.holding(marks))
    }

    /// Returns the id that the definition was given.
    fn define(&mut self, part: Element) -> String {
        self.parts += 1;
        let id = format!("p{}", self.parts);
        self.definitions.push(part.with("id", &id));
        id
    }

    fn mark(&mut self, mark: Mark, placed: &Placed, runs: &mut Runs) {
        let transform = placed.transform;
        match mark {
            Mark::Fill(outline, color) => {
                runs.add(Style::default().filled(color), path(&outline, transform));
            }
            Mark::Line(course, line) => {
                runs.add_line(Style::of_line(line, transform), &course, transform);
            }
            Mark::Discs(discs) => add_circles(discs, placed, runs),
            Mark::Text(text) => {
                let (style, element) = self.text(text, placed);
                runs.add(style, element);
            }
            Mark::Picture(picture) => {
                if let Some(element) = self.picture(picture, transform) {
                    runs.add(Style::default(), element);
                }
            }
        }
    }

    /// The sign is defined once, and used at each point.
    fn stamp(&mut self, stamped: &Stamped, placed: &Placed, runs: &mut Runs) {
        let key = Arc::as_ptr(&stamped.sign);
        if !self.signs.contains_key(&key) {
            let at_origin = Placed {
                drawing: Drawing::default(),
                transform: placed.transform.with_translation(Vec2::ZERO),
                clip: None,
                pixel: placed.pixel,
            };
            let mut parts = Runs::default();
            for mark in at_origin.marks_of_sign(stamped) {
                self.mark(mark, &at_origin, &mut parts);
            }
            let id = self.define(Element::new("g").holding(parts.finish()));
            self.signs.insert(key, id);
        }
        for point in placed.shown(stamped.points.iter().copied(), stamped.reach) {
            let stamp = used_at(&self.signs[&key], placed.transform * point);
            runs.add(Style::default(), stamp);
        }
    }

    /// The points are defined once, as a path, and drawn with a round pen as wide as a disc.
    fn dot(&mut self, dots: &Dots, placed: &Placed, runs: &mut Runs) {
        if dots.points.is_empty() {
            return;
        }
        let key = dots.points.as_ptr();
        if !self.dots.contains_key(&key) {
            let mut paths = Vec::new();
            for some in dots.points.chunks(DOTS_IN_A_PATH) {
                let mut data = PathData::default();
                for &point in some {
                    data.dot(placed.transform * point);
                }
                paths.push(Element::new("path").with("d", data.text));
            }
            let id = self.define(Element::new("g").holding(paths));
            self.dots.insert(key, id);
        }
        let pen = Line {
            color: dots.color,
            width: 2.0 * dots.radius,
            dash: None,
        };
        let style = Style::of_line(pen, placed.transform).with("stroke-linecap", "round");
        let offset = placed.transform.with_translation(Vec2::ZERO) * dots.offset.to_point();
        runs.add(style, used_at(&self.dots[&key], offset));
    }
}

fn add_circles(discs: Discs, placed: &Placed, runs: &mut Runs) {
    for centre in placed.centres(discs) {
        let Point { x, y } = (placed.transform * centre).round();
        let circle = Element::new("circle")
            .with("cx", x)
            .with("cy", y)
            .with("r", scaled(discs.radius, placed.transform));
        runs.add(Style::default().filled(discs.color), circle);
    }
}

fn used_at(id: &str, at: Point) -> Element {
    Element::new("use")
        .with("xlink:href", format!("#{id}"))
        .with("x", at.x.round())
        .with("y", at.y.round())
}

fn path(outline: &BezPath, transform: Affine) -> Element {
    Element::new("path").with("d", PathData::of(outline, transform).text)
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn scaled(length: f64, transform: Affine) -> f64 {
    rounded(length * scale_of(transform))
}

//! Drawings as SVG, in layers that Inkscape and Illustrator know by name, with text that can still be typed in.

use super::typeface::{SetLine, TITLE_SPACING, along_arc, on_one_line};
use super::xml::Element;
use super::{Area, Artwork, ExportError, Line, Mark, Medium, Outline, Pictures, Placed, Progress};
use crate::{Face, Picture, Text};
use base64::{Engine, prelude::BASE64_STANDARD};
use indexmap::IndexSet;
use kurbo::{Affine, BezPath, PathEl, Point, Size};
use sandtable_format::model::{Color, PicturePath};

pub struct Svg<'a> {
    pub title: &'a str,
    pub size: Size,
    pub layers: Vec<(&'static str, Placed)>,
    pub pictures: &'a Pictures,
}

/// Turns marks into elements, and gathers the definitions that they refer to.
struct Writer<'a> {
    pictures: &'a Pictures,
    definitions: Vec<Element>,
    /// How many clipping paths and arcs are among the definitions.
    parts: usize,
    embedded_pictures: IndexSet<(PicturePath, Option<[u8; 4]>)>,
    faces: IndexSet<Face>,
}

impl Svg<'_> {
    pub fn write(&self, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let mut writer = Writer {
            pictures: self.pictures,
            definitions: Vec::new(),
            parts: 0,
            embedded_pictures: IndexSet::new(),
            faces: IndexSet::new(),
        };
        let mut layers = Vec::new();
        for (index, (name, placed)) in self.layers.iter().enumerate() {
            progress.reach(index as f64 / self.layers.len() as f64)?;
            layers.extend(writer.layer(name, placed));
        }

        let mut style = String::from("\ntext { font-variant-ligatures: none }\n");
        for &face in &writer.faces {
            style += &font_face(face);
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
            .with("viewBox", format!("0 0 {width} {height}"))
            .with("fill-rule", "evenodd")
            .with("stroke-linejoin", "round")
            .with("text-anchor", "middle");
        Ok(root.holding([title, definitions]).holding(layers).file())
    }
}

/// A family, a weight and a style.
fn font(face: Face) -> [&'static str; 3] {
    match face {
        Face::Sans => ["Inter", "400", "normal"],
        Face::SansBold => ["Inter", "600", "normal"],
        Face::Serif | Face::SerifTitle => ["EB Garamond", "400", "normal"],
        Face::SerifBold => ["EB Garamond", "600", "normal"],
        Face::SerifItalic => ["EB Garamond", "400", "italic"],
    }
}

/// A browser uses these. A drawing program needs the fonts installed.
fn font_face(face: Face) -> String {
    let [family, weight, style] = font(face);
    let bytes = BASE64_STANDARD.encode(face.font());
    format!(
        "@font-face {{ font-family: \"{family}\"; font-weight: {weight}; font-style: {style}; src: url(\"data:font/otf;base64,{bytes}\") }}\n"
    )
}

impl Writer<'_> {
    /// An empty layer is left out.
    fn layer(&mut self, name: &str, placed: &Placed) -> Option<Element> {
        let mut marks = Vec::new();
        for mark in placed.marks(self.pictures) {
            marks.extend(self.mark(mark, placed));
        }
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
        let id = format!("part{}", self.parts);
        self.definitions.push(part.with("id", &id));
        id
    }

    fn mark(&mut self, mark: Mark, placed: &Placed) -> Option<Element> {
        let transform = placed.transform;
        match mark {
            Mark::Fill(outline, color) => Some(painted(path(&outline, transform), "fill", color)),
            Mark::Line(course, line) => {
                let unfilled = path(&course, transform).with("fill", "none");
                Some(stroked(unfilled, line, transform))
            }
            Mark::Text(text) => Some(self.text(text, placed)),
            Mark::Picture(picture) => self.picture(picture, transform),
        }
    }

    fn text(&mut self, text: &Text, placed: &Placed) -> Element {
        if text.face == Face::SerifTitle {
            self.faces.insert(Face::Serif);
        } else {
            self.faces.insert(text.face);
        }
        let line = SetLine::of(text);
        let element = styled_text(text, &line, placed);
        let words = on_one_line(&text.text);
        let foot = placed.transform * line.foot;

        if line.curvature != 0.0 {
            let arc = self.define(path(&baseline_arc(&line), foot));
            let on_arc = Element::new("textPath")
                .with("xlink:href", format!("#{arc}"))
                .with("startOffset", "50%")
                .text(&words);
            return element.around(on_arc);
        }

        let x = rounded(foot.translation().x);
        let y = rounded(foot.translation().y);
        let element = element.with("x", x).with("y", y).text(&words);
        if text.angle == 0.0 {
            return element;
        }
        let degrees = rounded(text.angle.to_degrees());
        element.with("transform", format!("rotate({degrees} {x} {y})"))
    }

    /// Its pixels are written once, however often it is stamped.
    fn picture(&mut self, picture: &Picture, transform: Affine) -> Option<Element> {
        let pixels = self.pictures.get(&picture.path).ok()?;
        let artwork = self.pictures.artwork(&picture.path);
        let ink = picture
            .ink
            .filter(|_| artwork.as_ref().is_some_and(|it| it.is_silhouette()));
        let key = (picture.path.clone(), ink.map(|ink| ink.0));
        let (index, is_new) = self.embedded_pictures.insert_full(key);
        if is_new {
            let image = match &artwork {
                Some(artwork) => self.trace(artwork, ink),
                None => self.image(&picture.path)?,
            };
            self.definitions
                .push(image.with("id", format!("picture{index}")));
        }
        let size = match &artwork {
            Some(artwork) => artwork.size,
            None => Size::new(pixels.width().into(), pixels.height().into()),
        };
        let stamp = Element::new("use")
            .with("xlink:href", format!("#picture{index}"))
            .with(
                "transform",
                matrix(transform * picture.pixels_to_sheet(size)),
            )
            .with("opacity", picture.opacity);
        if !picture.is_cropped {
            return Some(stamp);
        }
        let shown = picture.part_shown(size);
        let frame = Element::new("rect")
            .with("x", rounded(shown.x0))
            .with("y", rounded(shown.y0))
            .with("width", rounded(shown.width()))
            .with("height", rounded(shown.height()));
        let id = self.define(Element::new("clipPath").around(frame));
        Some(stamp.with("clip-path", format!("url(#{id})")))
    }

    /// Only its shapes are written, so no script in the designer's file goes any further.
    fn trace(&mut self, artwork: &Artwork, ink: Option<Color>) -> Element {
        let shape = |outline: &Outline, rule_name| {
            let rule = if outline.is_even_odd {
                "evenodd"
            } else {
                "nonzero"
            };
            path(&outline.path, Affine::IDENTITY).with(rule_name, rule)
        };
        let mut groups = Vec::new();
        for areas in artwork.areas_by_clip() {
            let filled = |area: &Area| {
                painted(
                    shape(&area.outline, "fill-rule"),
                    "fill",
                    artwork.color_of(area, ink),
                )
            };
            let mut group = Element::new("g").holding(areas.iter().map(filled));
            for clip in &areas[0].clips {
                let id = self.define(Element::new("clipPath").around(shape(clip, "clip-rule")));
                group = Element::new("g")
                    .with("clip-path", format!("url(#{id})"))
                    .around(group);
            }
            groups.push(group);
        }
        Element::new("g").holding(groups)
    }

    /// A JPEG stays a JPEG, since its pixels would take ten times the room.
    fn image(&self, path: &PicturePath) -> Option<Element> {
        if let Some(jpeg) = self.pictures.jpeg(path, Medium::Screen) {
            let image = embedded_image(jpeg.size, "jpeg", &jpeg.bytes);
            return Some(image.with("transform", matrix(jpeg.to_upright)));
        }
        let pixels = self.pictures.get(path).ok()?;
        let mut png = std::io::Cursor::new(Vec::new());
        pixels.write_to(&mut png, image::ImageFormat::Png).ok()?;
        let size = Size::new(pixels.width().into(), pixels.height().into());
        Some(embedded_image(size, "png", png.get_ref()))
    }
}

fn embedded_image(size: Size, format: &str, bytes: &[u8]) -> Element {
    let data = BASE64_STANDARD.encode(bytes);
    Element::new("image")
        .with("width", size.width)
        .with("height", size.height)
        .with("xlink:href", format!("data:image/{format};base64,{data}"))
}

/// A `text` element with its type and colour, and no words or place yet.
fn styled_text(text: &Text, line: &SetLine, placed: &Placed) -> Element {
    let [family, weight, style] = font(text.face);
    let size = scaled(line.size, placed.transform);
    let mut element = Element::new("text")
        .with("xml:space", "preserve")
        .with("font-family", format!("'{family}', Inter, sans-serif"))
        .with("font-size", size)
        .with("font-weight", weight)
        .with("font-style", style);
    element = painted(element, "fill", text.color);
    if text.face == Face::SerifTitle {
        element = element.with("letter-spacing", rounded(size * TITLE_SPACING));
    }
    if let Some(halo) = placed.halo(text) {
        element = stroked(element, halo, placed.transform).with("paint-order", "stroke");
    }
    element
}

/// The arc is longer than the name, since letters past its ends would be left out.
fn baseline_arc(line: &SetLine) -> BezPath {
    let mut points = Vec::new();
    for step in -24..=24 {
        let distance = line.width * f64::from(step) / 36.0;
        points.push(along_arc(distance, line.curvature) * Point::ZERO);
    }
    super::polyline(&points, false)
}

fn path(outline: &BezPath, transform: Affine) -> Element {
    Element::new("path").with("d", path_data(outline, transform))
}

fn matrix(transform: Affine) -> String {
    let numbers = transform.as_coeffs().map(|it| (it as f32).to_string());
    format!("matrix({})", numbers.join(" "))
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn scaled(length: f64, transform: Affine) -> f64 {
    rounded(length * transform.determinant().abs().sqrt())
}

fn path_data(path: &BezPath, transform: Affine) -> String {
    let pair = |point: Point| format!("{} {}", rounded(point.x), rounded(point.y));
    let step = |element| match transform * element {
        PathEl::MoveTo(to) => format!("M{}", pair(to)),
        PathEl::LineTo(to) => format!("L{}", pair(to)),
        PathEl::QuadTo(a, to) => format!("Q{} {}", pair(a), pair(to)),
        PathEl::CurveTo(a, b, to) => format!("C{} {} {}", pair(a), pair(b), pair(to)),
        PathEl::ClosePath => "Z".into(),
    };
    path.iter().map(step).collect()
}

/// `part` is `fill` or `stroke`.
fn painted(element: Element, part: &str, color: Color) -> Element {
    let Color([red, green, blue, opacity]) = color;
    let element = element.with(part, format!("#{red:02x}{green:02x}{blue:02x}"));
    if opacity == 255 {
        return element;
    }
    element.with(
        &format!("{part}-opacity"),
        rounded(f64::from(opacity) / 255.0),
    )
}

fn stroked(element: Element, line: Line, transform: Affine) -> Element {
    let width = scaled(line.width, transform);
    let element = painted(element, "stroke", line.color).with("stroke-width", width);
    let Some([dash, gap]) = line.dash else {
        return element;
    };
    let dash = scaled(dash, transform);
    let gap = scaled(gap, transform);
    element.with("stroke-dasharray", format!("{dash} {gap}"))
}

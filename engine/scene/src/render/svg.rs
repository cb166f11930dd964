//! Drawings as SVG, in layers that Inkscape and Illustrator know by name, with text that can still be typed in.

use super::Medium;
use super::typeface::{SetLine, TITLE_SPACING, along_arc, on_one_line};
use super::{ExportError, Progress};
use super::{Line, Mark, Pictures, Placed};
use crate::{Face, Picture, Text};
use base64::{Engine, prelude::BASE64_STANDARD};
use html_escape::encode_text;
use indexmap::IndexSet;
use kurbo::{Affine, BezPath, PathEl, Point, Size};
use sandtable_format::model::{Color, PicturePath};

pub struct Svg<'a> {
    pub title: &'a str,
    pub size: Size,
    pub layers: Vec<(&'static str, Placed)>,
    pub pictures: &'a Pictures,
}

struct Writer<'a> {
    pictures: &'a Pictures,
    definitions: String,
    /// How many of them have an id.
    defined: usize,
    hung: IndexSet<PicturePath>,
    faces: IndexSet<Face>,
}

impl Svg<'_> {
    pub fn write(&self, progress: &Progress) -> Result<String, ExportError> {
        let (hung, faces) = Default::default();
        let mut writer = Writer {
            pictures: self.pictures,
            definitions: String::new(),
            defined: 0,
            hung,
            faces,
        };
        let mut body = String::new();
        for (index, (name, placed)) in self.layers.iter().enumerate() {
            progress.reach(index as f64 / self.layers.len() as f64)?;
            let marks: String = placed
                .marks(self.pictures)
                .map(|mark| writer.mark(mark, placed))
                .collect();
            if !marks.is_empty() {
                let id = name.replace(' ', "_");
                let clip = writer.clip(placed);
                body += &format!(
                    "<g id=\"{id}\" inkscape:groupmode=\"layer\" inkscape:label=\"{name}\"{clip}>\n{marks}</g>\n"
                );
            }
        }
        let fonts: String = writer.faces.iter().map(|&face| font_face(face)).collect();
        let width = self.size.width;
        let height = self.size.height;
        let title = on_one_line(self.title);
        Ok(format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             fill-rule=\"evenodd\" stroke-linejoin=\"round\" text-anchor=\"middle\">\n\
             <title>{}</title>\n<defs>\n<style>\ntext {{ font-variant-ligatures: none }}\n{fonts}</style>\n{}</defs>\n{body}</svg>\n",
            encode_text(&title),
            writer.definitions,
        ))
    }
}

/// A family, a weight and a style.
fn font(face: Face) -> [&'static str; 3] {
    match face {
        Face::Sans => ["Inter", "400", "normal"],
        Face::SansBold => ["Inter", "600", "normal"],
        Face::Serif | Face::SerifTitle => ["EB Garamond", "400", "normal"],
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
    /// Returns its id.
    fn define(&mut self, element: impl FnOnce(&str) -> String) -> String {
        self.defined += 1;
        let id = format!("part{}", self.defined);
        self.definitions += &element(&id);
        id
    }

    fn clip(&mut self, placed: &Placed) -> String {
        let Some(clip) = placed.clip else {
            return String::new();
        };
        let outline = data(&kurbo::Shape::to_path(&clip, 0.1), placed.transform);
        format!(
            " clip-path=\"url(#{})\"",
            self.define(|id| format!("<clipPath id=\"{id}\"><path d=\"{outline}\"/></clipPath>\n"))
        )
    }

    fn mark(&mut self, mark: Mark, placed: &Placed) -> String {
        let transform = placed.transform;
        match mark {
            Mark::Fill(path, color) => format!(
                "<path d=\"{}\"{}/>\n",
                data(&path, transform),
                paint("fill", color)
            ),
            Mark::Line(path, line) => {
                format!(
                    "<path d=\"{}\" fill=\"none\"{}/>\n",
                    data(&path, transform),
                    stroke(line, transform)
                )
            }
            Mark::Text(text) => self.text(text, placed),
            Mark::Picture(picture) => self.picture(picture, transform).unwrap_or_default(),
        }
    }

    fn text(&mut self, text: &Text, placed: &Placed) -> String {
        let line = SetLine::of(text);
        let transform = placed.transform;
        let [family, weight, style] = font(text.face);
        self.faces.insert(if text.face == Face::SerifTitle {
            Face::Serif
        } else {
            text.face
        });
        let size = scaled(line.size, transform);
        let mut look = format!(
            " font-family=\"'{family}', Inter, sans-serif\" font-size=\"{size}\" font-weight=\"{weight}\" font-style=\"{style}\"{}",
            paint("fill", text.color)
        );
        if text.face == Face::SerifTitle {
            look += &format!(" letter-spacing=\"{}\"", rounded(size * TITLE_SPACING));
        }
        look.extend(
            placed
                .halo(text)
                .map(|halo| stroke(halo, transform) + " paint-order=\"stroke\""),
        );
        let mut words = encode_text(&on_one_line(&text.text)).into_owned();
        let foot = transform * line.foot;
        if line.curvature == 0.0 {
            let [x, y] = [foot.translation().x, foot.translation().y].map(rounded);
            look += &format!(" x=\"{x}\" y=\"{y}\"");
            look.extend((text.angle != 0.0).then(|| {
                format!(
                    " transform=\"rotate({} {x} {y})\"",
                    rounded(text.angle.to_degrees())
                )
            }));
        } else {
            // The arc is longer than the name, since letters past its ends would be left out.
            let arc: Vec<_> = (-24..=24)
                .map(|step| {
                    along_arc(line.width * f64::from(step) / 36.0, line.curvature) * Point::ZERO
                })
                .collect();
            let arc = data(&super::polyline(&arc, false), foot);
            let id = self.define(|id| format!("<path id=\"{id}\" d=\"{arc}\"/>\n"));
            words =
                format!("<textPath xlink:href=\"#{id}\" startOffset=\"50%\">{words}</textPath>");
        }
        format!("<text{look} xml:space=\"preserve\">{words}</text>\n")
    }

    /// Its pixels are written once, however often it is stamped.
    fn picture(&mut self, picture: &Picture, transform: Affine) -> Option<String> {
        let pixels = self.pictures.get(&picture.path).ok()?;
        let (index, is_new) = self.hung.insert_full(picture.path.clone());
        let (width, height) = pixels.dimensions();
        if is_new {
            self.definitions += &format!(
                "<image id=\"picture{index}\" {}/>\n",
                self.image_attributes(&picture.path)?
            );
        }
        let place = transform * picture.pixels_to_sheet(Size::new(width.into(), height.into()));
        let matrix = matrix(place);
        Some(format!(
            "<use xlink:href=\"#picture{index}\" transform=\"matrix({matrix})\" opacity=\"{}\"/>\n",
            picture.opacity
        ))
    }

    /// A JPEG stays a JPEG, since its pixels would take ten times the room.
    fn image_attributes(&self, path: &PicturePath) -> Option<String> {
        let attributes = |Size { width, height }, format: &str, bytes: &[u8]| {
            let data = BASE64_STANDARD.encode(bytes);
            format!(
                "width=\"{width}\" height=\"{height}\" xlink:href=\"data:image/{format};base64,{data}\""
            )
        };
        if let Some(jpeg) = self.pictures.jpeg(path, Medium::Screen) {
            let turn = format!(" transform=\"matrix({})\"", matrix(jpeg.to_upright));
            return Some(attributes(jpeg.size, "jpeg", &jpeg.bytes) + &turn);
        }
        let pixels = self.pictures.get(path).ok()?;
        let mut png = std::io::Cursor::new(Vec::new());
        pixels.write_to(&mut png, image::ImageFormat::Png).ok()?;
        Some(attributes(
            Size::new(pixels.width().into(), pixels.height().into()),
            "png",
            png.get_ref(),
        ))
    }
}

fn matrix(transform: Affine) -> String {
    transform
        .as_coeffs()
        .map(|it| (it as f32).to_string())
        .join(" ")
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn scaled(length: f64, transform: Affine) -> f64 {
    rounded(length * transform.determinant().abs().sqrt())
}

fn data(path: &BezPath, transform: Affine) -> String {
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

fn paint(of: &str, Color([red, green, blue, opacity]): Color) -> String {
    let faded = if opacity < 255 {
        format!(" {of}-opacity=\"{}\"", rounded(f64::from(opacity) / 255.0))
    } else {
        String::new()
    };
    format!(" {of}=\"#{red:02x}{green:02x}{blue:02x}\"{faded}")
}

fn stroke(line: Line, transform: Affine) -> String {
    let dash = line
        .dash
        .map(|dash| dash.map(|length| scaled(length, transform)));
    let dash = dash.map_or(String::new(), |[dash, gap]| {
        format!(" stroke-dasharray=\"{dash} {gap}\"")
    });
    format!(
        "{} stroke-width=\"{}\"{dash}",
        paint("stroke", line.color),
        scaled(line.width, transform)
    )
}

//! Words that can still be typed in, and the fonts that they are set in.

use super::style::Style;
use super::{Writer, path, rounded, scaled};
use crate::render::typeface::{SetLine, TITLE_SPACING, along_arc, on_one_line};
use crate::render::xml::Element;
use crate::render::{Placed, polyline};
use crate::{Face, Text};
use base64::{Engine, prelude::BASE64_STANDARD};
use kurbo::{BezPath, Point};

impl Writer<'_> {
    pub(super) fn text(&mut self, text: &Text, placed: &Placed) -> (Style, Element) {
        if text.face == Face::SerifTitle {
            self.faces.insert(Face::Serif);
        } else {
            self.faces.insert(text.face);
        }
        let line = SetLine::of(text);
        let style = style_of(text, &line, placed);
        let words = on_one_line(&text.text);
        let foot = placed.transform * line.foot;
        let mut element = Element::new("text");
        if words.contains(' ') {
            element = element.with("xml:space", "preserve");
        }

        if line.curvature != 0.0 {
            let arc = self.define(path(&baseline_arc(&line), foot));
            let on_arc = Element::new("textPath")
                .with("xlink:href", format!("#{arc}"))
                .with("startOffset", "50%")
                .text(&words);
            return (style, element.around(on_arc));
        }

        let x = foot.translation().x.round();
        let y = foot.translation().y.round();
        element = element.with("x", x).with("y", y).text(&words);
        if text.angle != 0.0 {
            let degrees = rounded(text.angle.to_degrees());
            element = element.with("transform", format!("rotate({degrees} {x} {y})"));
        }
        (style, element)
    }
}

fn style_of(text: &Text, line: &SetLine, placed: &Placed) -> Style {
    let [family, weight, slant] = font(text.face);
    let size = scaled(line.size, placed.transform);
    let mut style = Style::default()
        .with("font-family", format!("'{family}', Inter, sans-serif"))
        .with("font-size", size)
        .with("font-weight", weight)
        .with("font-style", slant)
        .filled(text.color);
    if text.face == Face::SerifTitle {
        style = style.with("letter-spacing", rounded(size * TITLE_SPACING));
    }
    if let Some(halo) = placed.halo(text) {
        style = style
            .stroked(halo, placed.transform)
            .with("paint-order", "stroke");
    }
    style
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
pub(super) fn font_face(face: Face) -> String {
    let [family, weight, style] = font(face);
    let bytes = BASE64_STANDARD.encode(face.font());
    format!(
        "@font-face {{ font-family: \"{family}\"; font-weight: {weight}; font-style: {style}; src: url(\"data:font/otf;base64,{bytes}\") }}\n"
    )
}

/// The arc is longer than the name, since letters past its ends would be left out.
fn baseline_arc(line: &SetLine) -> BezPath {
    let mut points = Vec::new();
    for step in -24..=24 {
        let distance = line.width * f64::from(step) / 36.0;
        points.push(along_arc(distance, line.curvature) * Point::ZERO);
    }
    polyline(&points)
}

//! The designer's own pictures, each embedded once.

use super::style::Style;
use super::{Writer, path, rounded};
use crate::Picture;
use crate::render::xml::Element;
use crate::render::{Area, Artwork, Medium, Outline};
use base64::{Engine, prelude::BASE64_STANDARD};
use kurbo::{Affine, Size};
use sandtable_format::model::{Color, PicturePath};

/// The longer side of an artwork is divided so finely.
const ARTWORK_STEPS: f64 = 100_000.0;

impl Writer<'_> {
    /// Its pixels are written once, however often it is stamped.
    pub(super) fn picture(&mut self, picture: &Picture, transform: Affine) -> Option<Element> {
        let pixels = self.pictures.get(&picture.path).ok()?;
        let artwork = self.pictures.artwork(&picture.path);
        let is_silhouette = artwork.as_ref().is_some_and(|it| it.is_silhouette());
        let ink = if is_silhouette { picture.ink } else { None };
        let key = (picture.path.clone(), ink.map(|ink| ink.0));
        let (index, is_new) = self.embedded_pictures.insert_full(key);
        if is_new {
            let image = match &artwork {
                Some(artwork) => self.artwork(artwork, ink),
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
    fn artwork(&mut self, artwork: &Artwork, ink: Option<Color>) -> Element {
        // Outlines are written in whole numbers.
        let fineness = ARTWORK_STEPS / artwork.size.max_side();
        let shape = |outline: &Outline, rule_name| {
            let rule = if outline.is_even_odd {
                "evenodd"
            } else {
                "nonzero"
            };
            path(&outline.path, Affine::scale(fineness)).with(rule_name, rule)
        };
        let mut groups = Vec::new();
        for areas in artwork.areas_by_clip() {
            let filled = |area: &Area| {
                let style = Style::default().filled(artwork.color_of(area, ink));
                style.on(shape(&area.outline, "fill-rule"))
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
        Element::new("g")
            .with("transform", matrix(Affine::scale(fineness.recip())))
            .holding(groups)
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

fn matrix(transform: Affine) -> String {
    let numbers = transform.as_coeffs().map(|it| (it as f32).to_string());
    format!("matrix({})", numbers.join(" "))
}

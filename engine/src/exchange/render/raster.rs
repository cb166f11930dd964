//! Drawings as pixels. A large picture is drawn in tiles and written row by row, so it is never whole in memory.

use super::typeface::{SetLine, outline};
use super::{Line, Mark, Pictures, Placed};
use crate::exchange::progress::{ExportError, Progress};
use crate::model::Color;
use crate::scene::{Face, Picture, Text};
use image::RgbaImage;
use kurbo::{Affine, BezPath, PathEl, Rect, Shape as _, Size};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::io::Write;
use tiny_skia::{FillRule, Mask, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, StrokeDash, Transform};

pub const MOST_MEGAPIXELS: u64 = 400;
/// Most programs open no picture with a longer side.
pub const LONGEST_SIDE: u32 = 65_535;

/// A width and a height within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
}

impl Pixels {
    pub fn new(size: Size) -> Result<Self, ExportError> {
        let Size { width, height } = size.round().max(Size::new(1.0, 1.0));
        if width * height > (MOST_MEGAPIXELS * 1_000_000) as f64 || width.max(height) > f64::from(LONGEST_SIDE) {
            return Err(ExportError::Refused(format!(
                "The picture would be {width} × {height} pixels. The most is {MOST_MEGAPIXELS} megapixels, and 65,535 pixels to a side."
            )));
        }
        Ok(Self { width: width as u32, height: height as u32 })
    }

    pub fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.width.into(), self.height.into())
    }
}

/// A picture whose art is asked for by rectangle, in pixels.
pub struct Raster<'a> {
    pub pixels: Pixels,
    /// The side of the rectangles.
    pub tile: u32,
    pub is_opaque: bool,
    pub pictures: &'a Pictures,
    pub art: &'a (dyn Fn(Rect) -> Vec<Placed> + Sync),
}

impl Raster<'_> {
    /// A tile for art that costs the same whatever the rectangle.
    pub const LARGE_TILE: u32 = 1024;

    pub fn image(&self) -> RgbaImage {
        let bands = (0..self.pixels.height).step_by(self.tile as usize).flat_map(|top| self.band(top, 4));
        RgbaImage::from_vec(self.pixels.width, self.pixels.height, bands.collect()).unwrap_or_default()
    }

    /// With a resolution, programs print it at its true size.
    pub fn png(&self, dots_per_inch: Option<f64>, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let (mut bytes, Pixels { width, height }) = (Vec::new(), self.pixels);
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(if self.is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_compression(png::Compression::Balanced);
        // Flat colours pack best, and quickest, with no filter.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_pixel_dims(
            dots_per_inch.map(|dots| (dots / 0.0254).round() as u32).map(|dots| png::PixelDimensions {
                xppu: dots,
                yppu: dots,
                unit: png::Unit::Meter,
            }),
        );
        let mut file = encoder.write_header().map_err(ExportError::failed)?;
        let mut rows = file.stream_writer().map_err(ExportError::failed)?;
        for top in (0..height).step_by(self.tile as usize) {
            progress.reach(f64::from(top) / f64::from(height))?;
            rows.write_all(&self.band(top, if self.is_opaque { 3 } else { 4 })).map_err(ExportError::failed)?;
        }
        rows.finish().map_err(ExportError::failed)?;
        file.finish().map_err(ExportError::failed)?;
        Ok(bytes)
    }

    /// The rows of one row of tiles.
    fn band(&self, top: u32, channels: usize) -> Vec<u8> {
        let (width, height) = (self.pixels.width, self.tile.min(self.pixels.height - top));
        let draw = |left: u32| {
            let pixmap = Pixmap::new(self.tile.min(width - left), height)?;
            let area = Rect::from_origin_size((f64::from(left), f64::from(top)), size_of(&pixmap));
            let mut painter = Painter { pixmap, pictures: self.pictures, glyphs: FxHashMap::default() };
            for placed in (self.art)(area) {
                painter.draw(&placed.then(Affine::translate(-area.origin().to_vec2())));
            }
            Some(painter.pixmap)
        };
        let tiles: Vec<_> = (0..width).into_par_iter().step_by(self.tile as usize).filter_map(draw).collect();
        let mut bytes = Vec::with_capacity(width as usize * height as usize * channels);
        for (row, tile) in (0..height as usize).flat_map(|row| tiles.iter().map(move |tile| (row, tile))) {
            for pixel in &tile.pixels()[row * tile.width() as usize..][..tile.width() as usize] {
                let color = pixel.demultiply();
                bytes.extend_from_slice(&[color.red(), color.green(), color.blue(), color.alpha()][..channels]);
            }
        }
        bytes
    }
}

fn size_of(pixmap: &Pixmap) -> Size {
    Size::new(pixmap.width().into(), pixmap.height().into())
}

struct Painter<'a> {
    pixmap: Pixmap,
    pictures: &'a Pictures,
    glyphs: FxHashMap<(Face, u32), BezPath>,
}

impl Painter<'_> {
    fn draw(&mut self, placed: &Placed) {
        let (transform, whole) = (placed.transform, size_of(&self.pixmap).to_rect());
        let clip = placed.clip.filter(|&clip| !transform.transform_rect_bbox(clip).contains_rect(whole));
        let mask = clip.and_then(|clip| {
            let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
            let shown = path(&clip.to_path(0.1), transform);
            shown.iter().for_each(|shown| mask.fill_path(shown, FillRule::Winding, true, Transform::identity()));
            Some(mask)
        });
        for mark in placed.marks() {
            match mark {
                Mark::Fill(outline, color) => self.fill(path(&outline, transform), color, FillRule::EvenOdd, &mask),
                Mark::Line(outline, line) => self.stroke(path(&outline, transform), line, transform, &mask),
                Mark::Text(text) => self.write(text, placed, &mask),
                Mark::Picture(picture) => _ = self.hang(picture, transform, &mask),
            }
        }
    }

    fn fill(&mut self, path: Option<Path>, color: Color, rule: FillRule, mask: &Option<Mask>) {
        path.iter()
            .for_each(|path| self.pixmap.fill_path(path, &paint(color), rule, Transform::identity(), mask.as_ref()));
    }

    fn stroke(&mut self, path: Option<Path>, line: Line, transform: Affine, mask: &Option<Mask>) {
        let scaled = |length: f64| (length * transform.determinant().abs().sqrt()) as f32;
        let dash = line.dash.and_then(|dash| StrokeDash::new(dash.map(scaled).into(), 0.0));
        let stroke =
            Stroke { width: scaled(line.width), line_join: tiny_skia::LineJoin::Round, dash, ..Stroke::default() };
        let Some(path) = path else { return };
        self.pixmap.stroke_path(&path, &paint(line.color), &stroke, Transform::identity(), mask.as_ref());
    }

    fn write(&mut self, text: &Text, placed: &Placed, mask: &Option<Mask>) {
        let reach = text.size * (text.text.len() + 1) as f64;
        let most = placed.transform.transform_rect_bbox(Rect::from_center_size(text.centre, (reach, reach)));
        if !most.overlaps(size_of(&self.pixmap).to_rect()) {
            return;
        }
        let (line, mut letters) = (SetLine::of(text), BezPath::new());
        for run in &line.runs {
            let mut pen = 0.0;
            for glyph in &run.glyphs {
                let place =
                    run.placement.pre_scale(line.size).pre_translate((pen + glyph.offset.x, -glyph.offset.y).into());
                let shape = self.glyphs.entry((run.face, glyph.id)).or_insert_with(|| outline(run.face, glyph.id));
                letters.extend(shape.iter().map(|element| place * element));
                pen += glyph.advance;
            }
        }
        let letters = path(&letters, placed.transform);
        placed.halo(text).into_iter().for_each(|halo| self.stroke(letters.clone(), halo, placed.transform, mask));
        self.fill(letters, text.color, FillRule::Winding, mask);
    }

    fn hang(&mut self, picture: &Picture, transform: Affine, mask: &Option<Mask>) -> Option<()> {
        let whole = self.pictures.get(&picture.path).ok()?;
        let size = Size::new(whole.width().into(), whole.height().into());
        let place = transform * picture.pixels_to_sheet(size);
        let copy = self.pictures.to_draw_at(&picture.path, place.determinant().abs().sqrt())?;
        let place = place.pre_scale_non_uniform(size.width / size_of(&copy).width, size.height / size_of(&copy).height);
        let [a, b, c, d, x, y] = place.as_coeffs().map(|it| it as f32);
        let paint =
            PixmapPaint { opacity: picture.opacity, quality: tiny_skia::FilterQuality::Bilinear, ..Default::default() };
        self.pixmap.draw_pixmap(0, 0, (*copy).as_ref(), &paint, Transform::from_row(a, b, c, d, x, y), mask.as_ref());
        Some(())
    }
}

fn paint(Color([red, green, blue, opacity]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

/// The points are moved before they lose precision.
fn path(outline: &BezPath, transform: Affine) -> Option<Path> {
    let mut path = PathBuilder::new();
    for element in outline.iter().map(|element| transform * element) {
        match element {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => path.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

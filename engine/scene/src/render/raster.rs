//! Drawings as pixels. A large picture is drawn in tiles and written row by row, so it is never whole in memory.

pub use super::pixels::Pixels;

use super::painter::paint;
use super::threads;
use super::{ExportError, Pictures, Placed, Progress};
use image::RgbaImage;
use kurbo::{Affine, Rect, Vec2};
use png::ColorType;
use std::io::Write;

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

    /// The whole picture in memory.
    pub fn image(&self) -> RgbaImage {
        let bands = (0..self.pixels.height)
            .step_by(self.tile as usize)
            .flat_map(|top| self.band(top, ColorType::Rgba));
        RgbaImage::from_vec(self.pixels.width, self.pixels.height, bands.collect())
            .unwrap_or_default()
    }

    /// With a resolution, programs print it at its true size.
    pub fn png(
        &self,
        dots_per_inch: Option<f64>,
        progress: &Progress,
    ) -> Result<Vec<u8>, ExportError> {
        let mut bytes = Vec::new();
        let Pixels { width, height } = self.pixels;
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        let colors = if self.is_opaque {
            ColorType::Rgb
        } else {
            ColorType::Rgba
        };
        encoder.set_color(colors);
        // Higher levels take twice as long, for files a little smaller.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        // Flat colours pack best, and quickest, with no filter.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_pixel_dims(dots_per_inch.map(resolution));
        let mut file = encoder.write_header().map_err(ExportError::failed)?;
        let mut rows = file.stream_writer().map_err(ExportError::failed)?;
        // Each band is drawn while the last is packed.
        let mut last = Vec::new();
        for top in (0..height).step_by(self.tile as usize) {
            progress.reach(f64::from(top) / f64::from(height))?;
            let mut next = Vec::new();
            let written =
                threads::meanwhile(|| next = self.band(top, colors), || rows.write_all(&last));
            written.map_err(ExportError::failed)?;
            last = next;
        }
        rows.write_all(&last).map_err(ExportError::failed)?;
        rows.finish().map_err(ExportError::failed)?;
        file.finish().map_err(ExportError::failed)?;
        Ok(bytes)
    }

    /// The rows of one row of tiles.
    fn band(&self, top: u32, colors: ColorType) -> Vec<u8> {
        let width = self.pixels.width;
        let height = self.tile.min(self.pixels.height - top);
        let draw = |left: u32| {
            let pixels = Pixels {
                width: self.tile.min(width - left),
                height,
            };
            let area = pixels.rect() + Vec2::new(left.into(), top.into());
            let art = (self.art)(area)
                .into_iter()
                .map(|placed| placed.then(Affine::translate(-area.origin().to_vec2())));
            paint(pixels, art, self.pictures)
        };
        let lefts = (0..width).step_by(self.tile as usize).collect();
        let tiles = threads::map_all(lefts, draw);
        let mut bytes = Vec::with_capacity(width as usize * height as usize * colors.samples());
        for row in 0..height as usize {
            for tile in &tiles {
                let length = 4 * tile.width() as usize;
                let rgba = &tile.as_raw()[row * length..][..length];
                if colors == ColorType::Rgba {
                    bytes.extend_from_slice(rgba);
                } else {
                    let (pixels, _) = rgba.as_chunks();
                    bytes.extend(
                        pixels
                            .iter()
                            .flat_map(|&[red, green, blue, _]| [red, green, blue]),
                    );
                }
            }
        }
        bytes
    }
}

fn resolution(dots_per_inch: f64) -> png::PixelDimensions {
    let dots_per_metre = (dots_per_inch / 0.0254).round() as u32;
    png::PixelDimensions {
        xppu: dots_per_metre,
        yppu: dots_per_metre,
        unit: png::Unit::Meter,
    }
}

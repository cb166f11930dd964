//! The map as a PNG or an SVG.

use super::map::MapView;
use super::subject::Subject;
use super::{ExportPlan, PictureSize, Product, refused};
use kurbo::Size;
use sandtable_scene::Detail;
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::render::svg::Svg;
use sandtable_scene::render::{ExportError, Progress};

/// Pixels to a map unit, at which the smallest print on a counter can be read.
const USUAL_SCALE: f64 = 48.0;
const LONGEST_USUAL_SIDE: f64 = 8000.0;

pub(crate) struct MapPicture {
    view: MapView,
    pixels: Pixels,
}

impl MapPicture {
    pub(crate) fn new(subject: &Subject) -> Result<Self, ExportError> {
        if subject.choices.product == Product::Svg {
            subject.must_suit_vectors()?;
        }
        let view = MapView::new(subject, &subject.choices.map);
        let size = view.bounds.size();
        let scale = match subject.choices.map.size {
            PictureSize::Width(0) | PictureSize::DotsPerInch(0) => {
                return refused("A picture is at least 1 pixel wide.");
            }
            PictureSize::Usual => USUAL_SCALE.min(LONGEST_USUAL_SIDE / size.max_side()),
            PictureSize::Width(width) => f64::from(width) / size.width,
            PictureSize::DotsPerInch(dots) => subject.scale() / 72.0 * f64::from(dots),
        };
        Ok(Self {
            pixels: Pixels::new(size * scale)?,
            view,
        })
    }
}

impl ExportPlan for MapPicture {
    fn summary(&self) -> String {
        format!("{} × {} pixels", self.pixels.width, self.pixels.height)
    }

    fn captions(&self) -> Vec<String> {
        vec!["Map".into()]
    }

    fn preview(
        &self,
        subject: &Subject,
        _: usize,
        within: Size,
    ) -> Result<image::RgbaImage, ExportError> {
        self.view.preview(subject, within)
    }

    fn bytes(&self, subject: &Subject, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        if subject.choices.product == Product::Svg {
            let svg = Svg {
                title: subject.game().title(),
                size: self.pixels.rect().size(),
                bounds: self.view.bounds,
                layers: self.view.layers(subject, self.view.bounds, Detail::Full),
                pictures: &subject.pictures,
            };
            return svg.write(progress);
        }
        let to_pixels = self.view.to_width(self.pixels.width.into());
        let resolution = if let PictureSize::DotsPerInch(dots) = subject.choices.map.size {
            Some(dots.into())
        } else {
            None
        };
        self.view.raster(subject, self.pixels, to_pixels, |raster| {
            raster.png(resolution, progress)
        })
    }
}

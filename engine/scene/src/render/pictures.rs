//! The designer's pictures, each read once however often it is drawn.

use super::Artwork;
use image::metadata::Orientation;
use image::{RgbaImage, imageops};
use kurbo::{Affine, Size};
use sandtable_format::model::PicturePath;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use vello_cpu::{PixelMetadata, Pixmap, peniko::ImageAlphaType};

/// What a document is for, which decides whether it can hold a picture in printer's inks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// A browser shows CMYK in neon colours.
    Screen,
    /// A PDF holds CMYK, in the form in which Adobe's programs store it.
    Print,
}

/// A JPEG file, to be put into a document.
pub struct StoredJpeg {
    /// They say nothing of the orientation, since some programs would follow that and others not.
    pub bytes: Vec<u8>,
    /// What turns it upright.
    pub orientation: Orientation,
}

/// Where a painter gets the designer's pictures from.
pub trait PictureSource: Send + Sync {
    /// The picture, upright as a camera meant it, or a sentence on why it cannot be shown.
    fn upright(&self, path: &PicturePath) -> Result<RgbaImage, String>;

    /// Its shapes, if it is an SVG that can be read.
    fn artwork(&self, path: &PicturePath) -> Option<Artwork>;

    /// The picture as it is stored, if it is a JPEG. One in a CMYK that the medium cannot hold comes
    /// as an RGB copy.
    fn stored_jpeg(&self, path: &PicturePath, medium: Medium) -> Option<StoredJpeg>;
}

/// A JPEG as a document holds it: as it is stored, which may be on its side.
pub(super) struct EmbeddedJpeg {
    pub bytes: Vec<u8>,
    pub size: Size,
    /// Takes its pixels to those of the upright picture.
    pub to_upright: Affine,
}

/// The pictures of a source, decoded. By default there are none.
#[derive(Default)]
pub struct Pictures {
    source: Option<Box<dyn PictureSource>>,
    /// With a sentence for one that cannot be read.
    whole: Mutex<BTreeMap<PicturePath, Result<Arc<RgbaImage>, String>>>,
    artworks: Mutex<BTreeMap<PicturePath, Option<Arc<Artwork>>>>,
    halved: Mutex<BTreeMap<(PicturePath, u32), Arc<Pixmap>>>,
}

impl Pictures {
    /// Nothing is read until it is asked for.
    pub fn new(source: impl PictureSource + 'static) -> Self {
        Self {
            source: Some(Box::new(source)),
            ..Self::default()
        }
    }

    /// The pixels of a picture, or a sentence on why it cannot be shown.
    pub fn get(&self, path: &PicturePath) -> Result<Arc<RgbaImage>, String> {
        let read = || match &self.source {
            Some(source) => source.upright(path).map(Arc::new),
            None => Err(format!("The picture {path} is not there.")),
        };
        self.whole
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.clone())
            .or_insert_with(read)
            .clone()
    }

    /// Gives nothing for a picture that is made of pixels.
    pub(super) fn artwork(&self, path: &PicturePath) -> Option<Arc<Artwork>> {
        let read = || self.source.as_ref()?.artwork(path).map(Arc::new);
        let mut known = self.artworks.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(path.clone()).or_insert_with(read).clone()
    }

    /// Gives nothing for a PNG, or for a picture that cannot be read.
    pub(super) fn jpeg(&self, path: &PicturePath, medium: Medium) -> Option<EmbeddedJpeg> {
        let upright = self.get(path).ok()?;
        let stored = self.source.as_ref()?.stored_jpeg(path, medium)?;
        let width = f64::from(upright.width());
        let height = f64::from(upright.height());
        let to_upright = Affine::new(match stored.orientation {
            Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, width, 0.0],
            Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, height],
            Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, width, height],
            Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0, width, 0.0],
            Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0, 0.0, height],
            Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
            Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, width, height],
        });
        let size = to_upright
            .inverse()
            .transform_rect_bbox(Size::new(width, height).to_rect())
            .size();
        Some(EmbeddedJpeg {
            bytes: stored.bytes,
            size,
            to_upright,
        })
    }

    /// A copy that is at most twice as large as it is drawn. From a larger one, fine lines would break up.
    pub(super) fn to_draw_at(&self, path: &PicturePath, scale: f64) -> Option<Arc<Pixmap>> {
        let whole = self.get(path).ok()?;
        let halvings = (-scale.log2()).clamp(0.0, 16.0) as u32;
        let mut halved = self.halved.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = halved.get(&(path.clone(), halvings)) {
            return Some(known.clone());
        }
        let [width, height] = [whole.width(), whole.height()]
            .map(|side| (side >> halvings).clamp(1, u16::MAX.into()));
        let bytes = imageops::thumbnail(&*whole, width, height).into_raw();
        let pixmap = Pixmap::from_parts(
            bytes,
            width as u16,
            height as u16,
            PixelMetadata::new(ImageAlphaType::Alpha, true),
        );
        Some(
            halved
                .entry((path.clone(), halvings))
                .or_insert(pixmap.into())
                .clone(),
        )
    }
}

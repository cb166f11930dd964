//! The designer's pictures, each read once however often it is drawn.

use crate::file::{Album, Medium};
use crate::model::PicturePath;
use image::metadata::Orientation;
use image::{RgbaImage, imageops};
use kurbo::{Affine, Size};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use vello_cpu::{PixelMetadata, Pixmap, peniko::ImageAlphaType};

/// A JPEG as a document holds it: as it is stored, which may be on its side.
pub(super) struct EmbeddedJpeg {
    pub bytes: Vec<u8>,
    pub size: Size,
    /// Takes its pixels to those of the upright picture.
    pub to_upright: Affine,
}

#[derive(Default)]
pub struct Pictures {
    album: Album,
    /// With a sentence for one that cannot be read.
    whole: Mutex<BTreeMap<PicturePath, Result<Arc<RgbaImage>, String>>>,
    halved: Mutex<BTreeMap<(PicturePath, u32), Arc<Pixmap>>>,
}

impl Pictures {
    pub fn new(album: Album) -> Self {
        Self {
            album,
            ..Self::default()
        }
    }

    pub fn get(&self, path: &PicturePath) -> Result<Arc<RgbaImage>, String> {
        let read = || {
            self.album
                .decode(path)
                .map(Arc::new)
                .map_err(|error| format!("The picture {path} {error}."))
        };
        self.whole
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.clone())
            .or_insert_with(read)
            .clone()
    }

    /// Gives nothing for a PNG, or for a picture that cannot be read.
    pub(super) fn jpeg(&self, path: &PicturePath, medium: Medium) -> Option<EmbeddedJpeg> {
        let upright = self.get(path).ok()?;
        let stored = self.album.stored_jpeg(path, medium)?;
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
        let (whole, halvings) = (
            self.get(path).ok()?,
            (-scale.log2()).clamp(0.0, 16.0) as u32,
        );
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

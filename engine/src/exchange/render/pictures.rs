//! The designer's pictures, each read once however often it is drawn.

use crate::file::Album;
use crate::model::PicturePath;
use image::{RgbaImage, imageops};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use vello_cpu::{PixelMetadata, Pixmap, peniko::ImageAlphaType};

#[derive(Default)]
pub struct Pictures {
    album: Album,
    /// With a sentence for one that cannot be read.
    whole: Mutex<BTreeMap<PicturePath, Result<Arc<RgbaImage>, String>>>,
    halved: Mutex<BTreeMap<(PicturePath, u32), Arc<Pixmap>>>,
}

impl Pictures {
    pub fn new(album: Album) -> Self {
        Self { album, ..Self::default() }
    }

    pub fn get(&self, path: &PicturePath) -> Result<Arc<RgbaImage>, String> {
        let read = || self.album.decode(path).map(Arc::new).map_err(|error| format!("The picture {path} {error}."));
        self.whole.lock().unwrap_or_else(PoisonError::into_inner).entry(path.clone()).or_insert_with(read).clone()
    }

    /// A copy that is at most twice as large as it is drawn. From a larger one, fine lines would break up.
    pub(super) fn to_draw_at(&self, path: &PicturePath, scale: f64) -> Option<Arc<Pixmap>> {
        let (whole, halvings) = (self.get(path).ok()?, (-scale.log2()).clamp(0.0, 16.0) as u32);
        let mut halved = self.halved.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = halved.get(&(path.clone(), halvings)) {
            return Some(known.clone());
        }
        let [width, height] = [whole.width(), whole.height()].map(|side| (side >> halvings).clamp(1, u16::MAX.into()));
        let bytes = imageops::thumbnail(&*whole, width, height).into_raw();
        let pixmap =
            Pixmap::from_parts(bytes, width as u16, height as u16, PixelMetadata::new(ImageAlphaType::Alpha, true));
        Some(halved.entry((path.clone(), halvings)).or_insert(pixmap.into()).clone())
    }
}

//! The game on paper: a picture of its map, a print-and-play kit, its rulebook and its errata.
//! A VASSAL module is made of the same cards and counters.

pub(crate) mod cards;
mod choices;
mod example_of_play;
pub(crate) mod flow;
mod kit;
pub(crate) mod map;
mod picture;
pub(crate) mod pieces;
pub mod publish;
pub(crate) mod subject;
mod typeset;

pub use choices::{
    Backs, Choices, KitChoices, Length, MapChoices, Paper, Part, PictureSize, Product, Showing,
    heat_by_hex,
};
pub(crate) use kit::Kit;
pub(crate) use picture::MapPicture;
pub use pieces::faces_of;
pub(crate) use subject::Subject;

use image::RgbaImage;
use kurbo::{Rect, Size};
use sandtable_scene::render::raster::{Pixels, Raster};
use sandtable_scene::render::{ExportError, Placed, Progress, fitting};

/// A map of more hexes would make a file too large to open as vectors.
const MOST_VECTOR_HEXES: usize = 40_000;

/// Where a section of the rulebook begins in a kit.
#[derive(Clone, Debug, PartialEq)]
pub struct SectionStart {
    /// Its number or key. That of the credits is `credits`.
    pub key: String,
    pub page: usize,
    /// As shares of the page's width and height.
    pub corner: kurbo::Point,
}

/// One product of one game, laid out and ready to be drawn.
pub(crate) trait ExportPlan: Send + Sync {
    /// Its size, in a sentence.
    fn summary(&self) -> String;
    /// What each of its pages or pictures is called.
    fn captions(&self) -> Vec<String>;
    fn sections(&self) -> Vec<SectionStart> {
        Vec::new()
    }
    fn preview(
        &self,
        subject: &Subject,
        index: usize,
        within: Size,
    ) -> Result<RgbaImage, ExportError>;
    fn bytes(&self, subject: &Subject, progress: &Progress) -> Result<Vec<u8>, ExportError>;
}

pub(crate) fn refused<T>(reason: impl Into<String>) -> Result<T, ExportError> {
    Err(ExportError::Refused(reason.into()))
}

/// The pixels of something that is shown as large as fits.
pub(crate) fn fitted(size: Size, within: Size) -> Result<Pixels, ExportError> {
    Pixels::new(size * (within.width / size.width).min(within.height / size.height))
}

/// Draws some art, of which `bounds` fills the pixels, and hands it to `finish`.
pub(crate) fn as_raster<T>(
    subject: &Subject,
    art: &[Placed],
    bounds: Rect,
    pixels: Pixels,
    finish: impl FnOnce(Raster) -> T,
) -> T {
    let art = |_| {
        art.iter()
            .map(|placed| placed.clone().then(fitting(bounds, pixels.rect())))
            .collect()
    };
    finish(Raster {
        pixels,
        tile: Raster::LARGE_TILE,
        is_opaque: false,
        pictures: &subject.pictures,
        art: &art,
    })
}

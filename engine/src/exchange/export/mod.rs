//! What a game is played with away from Sandtable: a picture of its map, a print-and-play kit, a VASSAL module.

mod cards;
mod choices;
mod kit;
mod map;
mod picture;
mod pieces;
mod subject;
mod vassal;

pub use super::progress::{ExportError, Progress};
pub use choices::{
    Backs, Choices, KitChoices, Length, MapChoices, Paper, Part, PictureSize, Product, Showing,
};

use super::render::raster::{Pixels, Raster};
use super::render::{Placed, fitting};
use crate::document::Value;
use crate::file::Album;
use image::RgbaImage;
use kurbo::{Rect, Size};
use subject::Subject;

/// A map of more hexes would make a file too large to open as vectors.
const MOST_VECTOR_HEXES: usize = 40_000;

/// An export that is laid out and within the limits. Drawing it is still to do.
pub struct Export {
    subject: Subject,
    plan: Box<dyn Plan>,
}

/// One product of one game.
trait Plan: Send + Sync {
    /// Its size, in a sentence.
    fn summary(&self) -> String;
    /// What each of its pages or pictures is called.
    fn captions(&self) -> Vec<String>;
    fn preview(
        &self,
        subject: &Subject,
        index: usize,
        within: Size,
    ) -> Result<RgbaImage, ExportError>;
    fn bytes(&self, subject: &Subject, progress: &Progress) -> Result<Vec<u8>, ExportError>;
}

impl Export {
    pub fn new(printed: &Value, album: Album, choices: &Choices) -> Result<Self, ExportError> {
        let subject = Subject::new(printed, album, choices);
        let plan: Box<dyn Plan> = match choices.product {
            Product::Png | Product::Svg => Box::new(picture::MapPicture::new(&subject)?),
            Product::Kit => Box::new(kit::Kit::new(&subject)?),
            Product::Vassal => Box::new(vassal::Module::new(&subject)?),
        };
        Ok(Self { subject, plan })
    }

    pub fn summary(&self) -> String {
        self.plan.summary()
    }

    /// One for each preview. There is at least one.
    pub fn captions(&self) -> Vec<String> {
        self.plan.captions()
    }

    /// A page or picture, as large as fits so many pixels.
    pub fn preview(&self, index: usize, within: Size) -> Result<RgbaImage, ExportError> {
        self.plan
            .preview(&self.subject, index.min(self.captions().len() - 1), within)
    }

    /// What the designer should know before handing it out, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        self.subject.warnings()
    }

    /// The whole file. The same game and choices give the same bytes.
    pub fn bytes(&self, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let bytes = self.plan.bytes(&self.subject, progress)?;
        progress.reach(1.0).map(|()| bytes)
    }
}

fn refused<T>(reason: impl Into<String>) -> Result<T, ExportError> {
    Err(ExportError::Refused(reason.into()))
}

/// The pixels of something that is shown as large as fits.
fn fitted(size: Size, within: Size) -> Result<Pixels, ExportError> {
    Pixels::new(size * (within.width / size.width).min(within.height / size.height))
}

/// Draws some art, of which `bounds` fills the pixels, and hands it to `finish`.
fn as_raster<T>(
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

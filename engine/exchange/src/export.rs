//! One export of one game, whichever product it is.

use crate::pictures::Album;
use crate::print::{Choices, ExportPlan, Kit, MapPicture, Product, SectionStart, Subject};
use crate::vassal;
use image::RgbaImage;
use kurbo::Size;
use sandtable_format::document::Value;
use sandtable_scene::render::{ExportError, Progress};

/// An export that is laid out and within the limits. Drawing it is still to do.
pub struct Export {
    subject: Subject,
    plan: Box<dyn ExportPlan>,
}

impl Export {
    /// Lays out the game that the choices give. The album has its pictures.
    pub fn new(printed: &Value, album: Album, choices: &Choices) -> Result<Self, ExportError> {
        let subject = Subject::new(printed, album, choices);
        let plan: Box<dyn ExportPlan> = match choices.product {
            Product::Png | Product::Svg => Box::new(MapPicture::new(&subject)?),
            Product::Kit => Box::new(Kit::new(&subject)?),
            Product::Vassal => Box::new(vassal::Module::new(&subject)?),
        };
        Ok(Self { subject, plan })
    }

    /// Its size, such as “12 pages on A4”.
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

    /// Where the sections of a kit's rulebook begin, in order.
    pub fn sections(&self) -> Vec<SectionStart> {
        self.plan.sections()
    }

    /// What the designer should know before handing it out, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        self.subject.warnings()
    }

    /// The whole file. The same game and choices give the same bytes.
    pub fn bytes(&self, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let bytes = self.plan.bytes(&self.subject, progress)?;
        progress.reach(1.0)?;
        Ok(bytes)
    }
}

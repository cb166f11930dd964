//! The size of a picture.

use super::ExportError;
use kurbo::{Rect, Size};

const MOST_MEGAPIXELS: u64 = 400;
/// Most programs open no picture with a longer side.
const LONGEST_SIDE: u32 = 65_535;

/// A width and a height within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
}

impl Pixels {
    /// Rounds a size to whole pixels, and refuses one that is too large.
    pub fn new(size: Size) -> Result<Self, ExportError> {
        let Size { width, height } = size.round().max(Size::new(1.0, 1.0));
        if width * height > (MOST_MEGAPIXELS * 1_000_000) as f64
            || width.max(height) > f64::from(LONGEST_SIDE)
        {
            return Err(ExportError::Refused(format!(
                "The picture would be {width} × {height} pixels. The most is {MOST_MEGAPIXELS} megapixels, and 65,535 pixels to a side."
            )));
        }
        Ok(Self {
            width: width as u32,
            height: height as u32,
        })
    }

    /// The whole picture, from the origin.
    pub fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.width.into(), self.height.into())
    }
}

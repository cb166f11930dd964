//! The fonts, which the window and every export share.

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};
use std::sync::LazyLock;

/// A TrueType file, for text whose letters must line up.
pub const MONOSPACE: &[u8] = include_bytes!("../fonts/JetBrainsMono-Regular.ttf");
static SANS: &[u8] = include_bytes!("../fonts/Inter-Regular.otf");
static SANS_BOLD: &[u8] = include_bytes!("../fonts/Inter-SemiBold.otf");
static SERIF: &[u8] = include_bytes!("../fonts/EBGaramond12-Regular.otf");
static SERIF_BOLD: &[u8] = include_bytes!("../fonts/EBGaramond-SemiBold.otf");
static SERIF_ITALIC: &[u8] = include_bytes!("../fonts/EBGaramond12-Italic.otf");

/// One of the typefaces that are built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Sans,
    SansBold,
    Serif,
    SerifBold,
    SerifItalic,
    /// Spaced capitals.
    SerifTitle,
}

impl Face {
    /// Every face, in the order of declaration.
    pub const ALL: [Self; 6] = [
        Self::Sans,
        Self::SansBold,
        Self::Serif,
        Self::SerifBold,
        Self::SerifItalic,
        Self::SerifTitle,
    ];

    /// An OpenType file.
    pub fn font(self) -> &'static [u8] {
        match self {
            Self::Sans => SANS,
            Self::SansBold => SANS_BOLD,
            Self::Serif | Self::SerifTitle => SERIF,
            Self::SerifBold => SERIF_BOLD,
            Self::SerifItalic => SERIF_ITALIC,
        }
    }

    /// The width of a line in ems, with no kerning. It is quick, and near enough to keep things apart.
    pub(super) fn width_of(self, text: &str) -> f64 {
        // A letter that the face lacks is set in the one that has the most.
        text.chars()
            .map(|letter| {
                self.advance(letter)
                    .or_else(|| Self::Sans.advance(letter))
                    .unwrap_or(1.0)
            })
            .sum()
    }

    fn advance(self, letter: char) -> Option<f64> {
        static ALL: LazyLock<[(Charmap<'static>, GlyphMetrics<'static>); 6]> =
            LazyLock::new(|| {
                Face::ALL.map(|face| {
                    let font = FontRef::new(face.font()).expect("the font is built in");
                    (
                        font.charmap(),
                        font.glyph_metrics(Size::new(1000.0), LocationRef::default()),
                    )
                })
            });
        let (letters, metrics) = &ALL[self as usize];
        Some(f64::from(metrics.advance_width(letters.map(letter)?)?) / 1000.0)
    }
}

//! The fonts, which the window and every export share.

pub const MONOSPACE: &[u8] = include_bytes!("../../fonts/JetBrainsMono-Regular.ttf");
static SANS: &[u8] = include_bytes!("../../fonts/Inter-Regular.otf");
static SANS_BOLD: &[u8] = include_bytes!("../../fonts/Inter-SemiBold.otf");
static SERIF: &[u8] = include_bytes!("../../fonts/EBGaramond12-Regular.otf");
static SERIF_ITALIC: &[u8] = include_bytes!("../../fonts/EBGaramond12-Italic.otf");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Sans,
    SansBold,
    Serif,
    SerifItalic,
    /// Spaced capitals.
    SerifTitle,
}

impl Face {
    pub const ALL: [Self; 5] = [Self::Sans, Self::SansBold, Self::Serif, Self::SerifItalic, Self::SerifTitle];

    /// An OpenType file.
    pub fn font(self) -> &'static [u8] {
        match self {
            Self::Sans => SANS,
            Self::SansBold => SANS_BOLD,
            Self::Serif | Self::SerifTitle => SERIF,
            Self::SerifItalic => SERIF_ITALIC,
        }
    }
}

//! JPEG files: their segments, and the colours of one that is in printer's inks.

use super::{PictureError, cmyk};
use image::RgbImage;
use image::error::{DecodingError, ImageError};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

const START_OF_IMAGE: [u8; 2] = [0xff, 0xd8];
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
const START_OF_SCAN: u8 = 0xda;
/// Baseline, extended and progressive: the kinds of frame that browsers and readers of PDF know.
const USUAL_FRAMES: [u8; 3] = [0xc0, 0xc1, 0xc2];
const EXIF_OR_XMP: u8 = 0xe1;
const PROFILE_OR_PREVIEWS: u8 = 0xe2;
const PHOTOSHOP: u8 = 0xed;
const ADOBE: u8 = 0xee;

struct Segment<'a> {
    marker: u8,
    /// With its marker and its length.
    bytes: &'a [u8],
}

impl Segment<'_> {
    fn contents(&self) -> &[u8] {
        self.bytes.get(4..).unwrap_or_default()
    }

    /// Such as who took the picture and where, or a preview of it before it was cropped.
    fn is_metadata(&self) -> bool {
        match self.marker {
            EXIF_OR_XMP | PHOTOSHOP => true,
            PROFILE_OR_PREVIEWS => !self.contents().starts_with(b"ICC_PROFILE"),
            _ => false,
        }
    }
}

/// A JPEG file, cut into its parts.
pub(super) struct Jpeg<'a> {
    whole: &'a [u8],
    head: Vec<Segment<'a>>,
    /// From the first scan to the end of the picture. A camera may put a film after that.
    scans: &'a [u8],
}

impl<'a> Jpeg<'a> {
    /// Gives nothing for any other kind of file.
    pub(super) fn parse(whole: &'a [u8]) -> Option<Self> {
        let mut rest = whole.strip_prefix(&START_OF_IMAGE)?;
        let mut head = Vec::new();
        loop {
            match *rest {
                [0xff, START_OF_SCAN, ..] => break,
                [0xff, marker @ 0x01..=0xfe, high, low, ..] => {
                    let (bytes, after) =
                        rest.split_at_checked(2 + usize::from(u16::from_be_bytes([high, low])))?;
                    head.push(Segment { marker, bytes });
                    rest = after;
                }
                // Padding between segments.
                _ => rest = rest.get(1..)?,
            }
        }
        let end = rest.windows(2).position(|pair| pair == END_OF_IMAGE);
        Some(Self {
            whole,
            head,
            scans: end.map_or(rest, |end| &rest[..end + END_OF_IMAGE.len()]),
        })
    }

    /// How many channels it has, if it has the usual kind of frame and 8 bits to a channel.
    fn channels(&self) -> Option<u8> {
        let frame = self
            .head
            .iter()
            .find(|segment| USUAL_FRAMES.contains(&segment.marker))?;
        match *frame.contents() {
            [8, _, _, _, _, channels, ..] => Some(channels),
            _ => None,
        }
    }

    pub(super) fn is_cmyk(&self) -> bool {
        self.channels() == Some(4)
    }

    /// Adobe's programs, and all that mark a file as they do, store 255 for no ink.
    pub(super) fn is_inverted_cmyk(&self) -> bool {
        let is_adobes_mark =
            |segment: &Segment| segment.marker == ADOBE && segment.contents().starts_with(b"Adobe");
        self.is_cmyk() && self.head.iter().any(is_adobes_mark)
    }

    /// Whether other programs show it as Sandtable does.
    pub(super) fn is_grey_or_rgb(&self) -> bool {
        matches!(self.channels(), Some(1 | 3))
    }

    /// The same picture, bit for bit, and nothing about it but its colour profile.
    pub(super) fn without_metadata(&self) -> Vec<u8> {
        let mut bytes = START_OF_IMAGE.to_vec();
        for segment in self.head.iter().filter(|segment| !segment.is_metadata()) {
            bytes.extend_from_slice(segment.bytes);
        }
        bytes.extend_from_slice(self.scans);
        bytes
    }

    /// The colours in which a CMYK or YCCK picture prints.
    pub(super) fn decode_cmyk(&self) -> Result<RgbImage, PictureError> {
        let options = DecoderOptions::default()
            .set_strict_mode(false)
            .jpeg_set_out_colorspace(ColorSpace::CMYK);
        let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(self.whole), options);
        let mut inks = decoder.decode().map_err(damaged)?;
        if self.is_inverted_cmyk() {
            for ink in &mut inks {
                *ink = u8::MAX - *ink;
            }
        }
        let colours = cmyk::to_rgb(&inks, decoder.icc_profile().as_deref());
        let picture = decoder
            .info()
            .and_then(|it| RgbImage::from_vec(it.width.into(), it.height.into(), colours));
        picture.ok_or_else(|| damaged("some of its pixels are missing"))
    }
}

fn damaged(cause: impl ToString) -> PictureError {
    ImageError::Decoding(DecodingError::new(
        image::ImageFormat::Jpeg.into(),
        cause.to_string(),
    ))
    .into()
}

//! A game's pictures: where they are read from, and how they come to lie beside its file.

use super::jpeg::Jpeg;
use super::svg;
use crate::disk::write_atomically;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use sandtable_format::document::Value;
use sandtable_format::model::{MissingPictures, PicturePath};
use sandtable_scene::render::{Artwork, Medium, PictureSource, StoredJpeg};
use std::collections::{BTreeSet, HashMap};
use std::hash::BuildHasher;
use std::io::{self, BufRead, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_PICTURE_BYTES: u64 = 256 * 1024 * 1024;
const MAX_MEGAPIXELS: u64 = 100;
/// The RGB copy of a CMYK picture has the first of these that leaves it no larger, or else the last.
const JPEG_QUALITIES: [u8; 3] = [90, 80, 70];

/// Why a picture cannot be shown. It reads on from the picture's name.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("is not there")]
    Missing,
    #[error("is a link that leads out of the game's folder")]
    Outside,
    #[error("is not a PNG, JPEG or SVG picture")]
    NoPicture,
    #[error("is larger than {} MB, the most that Sandtable reads", MAX_PICTURE_BYTES >> 20)]
    TooManyBytes,
    #[error("has {0} × {1} pixels, and a picture may have {MAX_MEGAPIXELS} megapixels")]
    TooManyPixels(u32, u32),
    #[error("is damaged: {0}")]
    Damaged(#[from] image::ImageError),
    #[error("is damaged: {0}")]
    DamagedSvg(String),
    #[error("has live text. In the drawing program, turn the text into paths or outlines")]
    HasText,
    #[error("has {0} in it. Save it with plain shapes alone, or as a PNG")]
    NotShapes(&'static str),
    #[error(
        "has over 4 MB or 20,000 shapes, the most for an SVG. Simplify it, or save it as a PNG"
    )]
    TooIntricate,
    #[error("has nothing drawn on its page")]
    Blank,
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
}

impl From<io::Error> for PictureError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound {
            Self::Missing
        } else {
            Self::Unreadable(error)
        }
    }
}

/// Where a game's pictures are to be had. It is cheap to clone, for a thread that decodes.
#[derive(Clone, Debug, Default)]
pub struct Album {
    /// Where the game has been saved, the latest last. Undo may bring back a picture of an earlier one.
    folders: Vec<PathBuf>,
    /// Pictures from elsewhere, which are written when the game is next saved.
    held: HashMap<PicturePath, Arc<Vec<u8>>>,
}

impl Album {
    /// Those that lie beside a game's file.
    pub fn of(game_file: &Path) -> Self {
        Self {
            folders: folder_of(game_file).into_iter().collect(),
            held: HashMap::new(),
        }
    }

    /// Those of a pack, which are in no folder.
    pub(crate) fn holding(held: HashMap<PicturePath, Arc<Vec<u8>>>) -> Self {
        Self {
            folders: Vec::new(),
            held,
        }
    }

    /// A picture's file without what a camera or a scanner noted in it, such as where it was taken.
    pub(crate) fn to_hand_out(&self, path: &PicturePath) -> Result<Vec<u8>, PictureError> {
        let bytes = self.bytes(path)?;
        if svg::is_xml(&bytes) {
            return svg::read(&bytes).map(|_| bytes.to_vec());
        }
        let stored = self.stored_jpeg(path, Medium::Screen);
        let mut plain = Vec::new();
        match stored {
            Some(jpeg) if jpeg.orientation == Orientation::NoTransforms => return Ok(jpeg.bytes),
            Some(_) => JpegEncoder::new_with_quality(&mut plain, JPEG_QUALITIES[0])
                .encode_image(&DynamicImage::from(self.decode(path)?).into_rgb8())?,
            None => self
                .decode(path)?
                .write_with_encoder(PngEncoder::new(&mut plain))?,
        }
        Ok(plain)
    }

    /// Takes in a file of the designer's. One that lies in the game's folder is used where it is.
    pub fn adopt(&mut self, file: &Path) -> Result<PicturePath, PictureError> {
        let file = file.canonicalize()?;
        let bytes = read(&file)?;
        let extension = if svg::is_xml(&bytes) {
            svg::read(&bytes).map(|_| "svg")?
        } else {
            open(&bytes)?.0.extensions_str()[0]
        };
        if let Some(path) = self.path_in_folder(&file) {
            return Ok(path);
        }
        // Named by what it holds, it meets no other picture in whichever folder the game is saved.
        let stem = deunicode::deunicode(&file.file_stem().unwrap_or_default().to_string_lossy());
        let stem = stem
            .to_lowercase()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let mark = rustc_hash::FxBuildHasher.hash_one(&bytes) as u32;
        let name = format!("pictures/{stem:.60}-{mark:08x}.{extension}");
        let path: PicturePath = name.parse().map_err(|_| PictureError::NoPicture)?;
        self.held.insert(path.clone(), Arc::new(bytes));
        Ok(path)
    }

    /// What the game would call a file that lies in its folder.
    fn path_in_folder(&self, file: &Path) -> Option<PicturePath> {
        let inside = file.strip_prefix(self.folders.last()?).ok()?;
        let parts: Option<Vec<_>> = inside.iter().map(|part| part.to_str()).collect();
        parts?.join("/").parse().ok()
    }

    /// Takes in a picture that it lacks from a folder that may not last.
    pub fn borrow_from(&mut self, folder: &Path, path: &PicturePath) {
        if self.bytes(path).is_err()
            && let Ok(bytes) = read(&folder.join(path.as_str()))
        {
            self.held.insert(path.clone(), Arc::new(bytes));
        }
    }

    fn bytes(&self, path: &PicturePath) -> Result<Arc<Vec<u8>>, PictureError> {
        if let Some(bytes) = self.held.get(path) {
            return Ok(bytes.clone());
        }
        read(&self.file_of(path)?).map(Arc::new)
    }

    fn file_of(&self, path: &PicturePath) -> Result<PathBuf, PictureError> {
        let mut folders = self.folders.iter().rev();
        let folder = folders
            .find(|folder| folder.join(path.as_str()).exists())
            .ok_or(PictureError::Missing)?;
        let file = folder.join(path.as_str()).canonicalize()?;
        if file.starts_with(folder) {
            Ok(file)
        } else {
            Err(PictureError::Outside)
        }
    }

    /// Those of some pictures that are not there, or are not pictures. Of a PNG or a JPEG only the first bytes are read.
    pub fn missing(&self, paths: &BTreeSet<PicturePath>) -> MissingPictures {
        let on_disk = paths.iter().filter(|path| !self.held.contains_key(path));
        on_disk
            .filter_map(|path| Some((path.clone(), self.glance_at(path).err()?.to_string())))
            .collect()
    }

    fn glance_at(&self, path: &PicturePath) -> Result<(), PictureError> {
        let file = self.file_of(path)?;
        if !file.is_file() {
            return Err(PictureError::NoPicture);
        }
        let mut reader = io::BufReader::new(std::fs::File::open(&file)?);
        if svg::is_xml(reader.fill_buf()?) {
            return svg::read(&read(&file)?).map(drop);
        }
        match ImageReader::new(reader).with_guessed_format()?.format() {
            Some(ImageFormat::Png | ImageFormat::Jpeg) => Ok(()),
            _ => Err(PictureError::NoPicture),
        }
    }

    /// The picture, upright as a camera meant it. A large one takes seconds.
    pub fn decode(&self, path: &PicturePath) -> Result<RgbaImage, PictureError> {
        let bytes = self.bytes(path)?;
        if svg::is_xml(&bytes) {
            return Ok(svg::read(&bytes)?.pixels(None));
        }
        let (_, mut decoder) = open(&bytes)?;
        let orientation = decoder.orientation()?;
        let mut picture = match Jpeg::parse(&bytes).filter(Jpeg::is_cmyk) {
            Some(jpeg) => jpeg.decode_cmyk()?.into(),
            None => DynamicImage::from_decoder(decoder)?,
        };
        picture.apply_orientation(orientation);
        Ok(picture.into_rgba8())
    }

    /// Every file that a picture of this document may be read from.
    pub fn files_of(&self, document: &Value) -> Vec<PathBuf> {
        let paths = PicturePath::all_in(document);
        self.folders
            .iter()
            .flat_map(|folder| paths.iter().map(|path| folder.join(path.as_str())))
            .collect()
    }

    /// Puts the pictures that a document names beside the file that it is about to be saved in.
    /// No file is ever replaced, and a picture that is missing already does not stop the save.
    pub fn save_beside(&mut self, game_file: &Path, document: &Value) -> io::Result<()> {
        let folder = folder_of(game_file)?;
        let is_home = self.folders.last() == Some(&folder);
        for path in PicturePath::all_in(document) {
            if is_home && !self.held.contains_key(&path) && folder.join(path.as_str()).exists() {
                continue;
            }
            if let Ok(bytes) = self.bytes(&path) {
                write_new(&folder, &path, &bytes).map_err(|error| {
                    io::Error::other(format!("its picture {path} cannot be written: {error}"))
                })?;
            }
        }
        self.folders.retain(|other| *other != folder);
        self.folders.push(folder);
        Ok(())
    }
}

impl PictureSource for Album {
    fn upright(&self, path: &PicturePath) -> Result<RgbaImage, String> {
        self.decode(path)
            .map_err(|error| format!("The picture {path} {error}."))
    }

    fn artwork(&self, path: &PicturePath) -> Option<Artwork> {
        let bytes = self.bytes(path).ok()?;
        if !svg::is_xml(&bytes) {
            return None;
        }
        svg::read(&bytes).ok()
    }

    fn stored_jpeg(&self, path: &PicturePath, medium: Medium) -> Option<StoredJpeg> {
        let file = self.bytes(path).ok()?;
        let jpeg = Jpeg::parse(&file)?;
        let orientation = open(&file).ok()?.1.orientation().ok()?;
        if jpeg.is_grey_or_rgb() || (medium == Medium::Print && jpeg.is_inverted_cmyk()) {
            return Some(StoredJpeg {
                bytes: jpeg.without_metadata(),
                orientation,
            });
        }
        if !jpeg.is_cmyk() {
            return None;
        }
        let picture = jpeg.decode_cmyk().ok()?;
        let mut bytes = Vec::new();
        for quality in JPEG_QUALITIES {
            bytes.clear();
            JpegEncoder::new_with_quality(&mut bytes, quality)
                .encode_image(&picture)
                .ok()?;
            if bytes.len() <= file.len() {
                break;
            }
        }
        Some(StoredJpeg { bytes, orientation })
    }
}

fn folder_of(game_file: &Path) -> io::Result<PathBuf> {
    let file = std::path::absolute(game_file)?;
    file.parent().unwrap_or(&file).canonicalize()
}

fn read(file: &Path) -> Result<Vec<u8>, PictureError> {
    match file.metadata()? {
        about if !about.is_file() => Err(PictureError::NoPicture),
        about if about.len() > MAX_PICTURE_BYTES => Err(PictureError::TooManyBytes),
        _ => Ok(std::fs::read(file)?),
    }
}

/// Reads the head of a picture alone.
fn open(bytes: &[u8]) -> Result<(ImageFormat, impl ImageDecoder), PictureError> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let format = reader
        .format()
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg));
    let format = format.ok_or(PictureError::NoPicture)?;
    let decoder = reader.into_decoder()?;
    match decoder.dimensions() {
        (width, height) if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 => {
            Err(PictureError::TooManyPixels(width, height))
        }
        _ => Ok((format, decoder)),
    }
}

fn write_new(folder: &Path, path: &PicturePath, bytes: &[u8]) -> io::Result<()> {
    let file = folder.join(path.as_str());
    let nearest = file
        .ancestors()
        .find(|path| path.symlink_metadata().is_ok())
        .unwrap_or(folder);
    if !nearest.canonicalize()?.starts_with(folder) {
        return Err(io::Error::other(
            "a link there leads out of the game's folder",
        ));
    }
    if nearest == file {
        let is_the_same = read(&file).is_ok_and(|there| there == bytes);
        return if is_the_same {
            Ok(())
        } else {
            Err(io::Error::other("another file of that name is there"))
        };
    }
    std::fs::create_dir_all(file.parent().unwrap_or(folder))?;
    write_atomically(&file, bytes)
}

//! The module's file: a zip of its build file, its name and its pictures.

use super::numbers;
use super::xml::Element;
use crate::print::subject::Subject;
use rustc_hash::FxBuildHasher;
use sandtable_scene::render::ExportError;
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io::{Cursor, Write};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// VASSAL 3.7 and later open it.
const VASSAL_VERSION: &str = "3.7.0";

/// A zip file that is being written.
pub struct Archive {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    names: HashSet<String>,
}

impl Archive {
    pub fn new() -> Self {
        Self {
            zip: ZipWriter::new(Cursor::new(Vec::new())),
            names: HashSet::new(),
        }
    }

    /// A name that it has already is taken for the same file.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), ExportError> {
        if !self.names.insert(name.into()) {
            return Ok(());
        }
        let method = if name.ends_with(".png") {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        self.zip
            .start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))
            .map_err(ExportError::failed)?;
        self.zip.write_all(bytes).map_err(ExportError::failed)
    }

    /// Adds a board or a chart, and returns its name. VASSAL cuts a large picture into tiles and keeps
    /// them under its name, so the name must change with the picture. A CRC of the whole file would
    /// not do, since each chunk of a PNG ends in its own.
    pub fn add_large_picture(&mut self, stem: &str, png: &[u8]) -> Result<String, ExportError> {
        let name = format!("{stem}-{:016x}.png", FxBuildHasher.hash_one(png));
        self.add(&format!("images/{name}"), png)?;
        Ok(name)
    }

    pub fn finish(self) -> Result<Vec<u8>, ExportError> {
        Ok(self.zip.finish().map_err(ExportError::failed)?.into_inner())
    }
}

/// The two XML files of a module, by name.
pub fn xml_files(subject: &Subject, parts: Vec<Element>) -> [(&'static str, Vec<u8>); 2] {
    let name = format!("{}: {}", subject.game().title(), subject.setting());
    let name = name.trim_end_matches(": ");
    let version = version(subject);
    let description = format!("Made with Sandtable, {}", subject.date());
    let build = Element::new("VASSAL.build.GameModule")
        .with("name", name)
        .with("version", &version)
        .with("description", &description)
        .with("VassalVersion", VASSAL_VERSION)
        .with("nextPieceSlotId", numbers::FIRST_UNUSED)
        .holding(parts);
    let data = [
        ("version", &*version),
        ("VassalVersion", VASSAL_VERSION),
        ("description", &description),
        ("name", name),
    ];
    let data = data.map(|(tag, text)| Element::new(tag).text(text));
    [
        ("buildFile.xml", build.file()),
        (
            "moduledata",
            Element::new("data").with("version", 1).holding(data).file(),
        ),
    ]
}

/// The fingerprint, and a checksum of the pixels of the designer's pictures if there are any.
fn version(subject: &Subject) -> String {
    let paths = subject.pictures_given_out();
    let pictures = Vec::from_iter(
        paths
            .iter()
            .filter_map(|path| subject.pictures.get(path).ok()),
    );
    if pictures.is_empty() {
        return subject.fingerprint();
    }
    let mut pixels = flate2::Crc::new();
    for picture in pictures {
        pixels.update(&picture.width().to_be_bytes());
        pixels.update(picture.as_raw());
    }
    format!("{}-{:08X}", subject.fingerprint(), pixels.sum())
}

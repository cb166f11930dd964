//! The pack: one ZIP file with all that a playtester needs, and nothing that is the designer's alone.
//!
//! It is never unpacked onto a disk, so no name in it can lead anywhere.

use crate::disk::{read_game, read_text};
use crate::pictures::Album;
use sandtable_check::Playable;
use sandtable_format::document::{Path, Value};
use sandtable_format::file::{ReadError, Source, without_comments};
use sandtable_format::layers::{AsOf, Checksum, Edition, Fingerprint, InForce};
use sandtable_format::model::{Kind, PicturePath, ScenarioId, VariantId, paths};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::io::{self, Cursor, Read, Seek, Write};
use zip::ZipArchive;
use zip::write::SimpleFileOptions;

/// How a pack's file is named, without the dot.
pub const EXTENSION: &str = "sandtable";
const FORMAT: u32 = 1;
const CONTENTS: &str = "pack.json";
const GAME: &str = "game.toml";
/// Of all its pictures together, unpacked.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 10_000;

#[derive(Deserialize, Serialize)]
struct Contents {
    format: u32,
    #[serde(default)]
    scenario: Option<ScenarioId>,
    #[serde(default)]
    variants: Vec<VariantId>,
}

/// Whether a file is named as a pack is.
pub fn is_pack(file: &std::path::Path) -> bool {
    file.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
}

/// A game with its pictures, from its own file or from a pack.
#[derive(Debug)]
pub struct StoredGame {
    pub source: Source,
    pub album: Album,
    /// What the designer chose for a pack. Without a scenario, all are on offer.
    pub chosen: Edition,
}

impl StoredGame {
    /// Reads a pack or a game's own file, by its name.
    pub fn read(file: &std::path::Path) -> Result<Self, ReadError> {
        if is_pack(file) {
            return Self::unpack(io::BufReader::new(std::fs::File::open(file)?));
        }
        Ok(Self {
            source: read_game(file)?,
            album: Album::of(file),
            chosen: Edition::default(),
        })
    }

    /// Reads a pack from its bytes.
    pub fn unpack(reader: impl Read + Seek) -> Result<Self, ReadError> {
        let mut archive = ZipArchive::new(reader).map_err(damaged)?;
        check_names(&archive)?;
        let contents = read_text(archive.by_name(CONTENTS).map_err(damaged)?)?;
        let contents: Contents = serde_json::from_str(&contents).map_err(damaged)?;
        if contents.format > FORMAT {
            return Err(io::Error::other("a later Sandtable made this pack").into());
        }
        let source = Source::parse(&read_text(archive.by_name(GAME).map_err(damaged)?)?)?;
        let mut pictures = HashMap::new();
        let mut room = MOST_BYTES;
        for path in PicturePath::all_in(source.document()) {
            let Ok(entry) = archive.by_name(path.as_str()) else {
                continue;
            };
            // The stated size refuses a bomb at once, and the limit on reading refuses one that lies.
            if entry.size() > room {
                return Err(ReadError::TooLarge(too_large()));
            }
            let mut bytes = Vec::new();
            entry
                .take(room + 1)
                .read_to_end(&mut bytes)
                .map_err(damaged)?;
            room = room
                .checked_sub(bytes.len() as u64)
                .ok_or_else(|| ReadError::TooLarge(too_large()))?;
            pictures.insert(path, bytes.into());
        }
        Ok(Self {
            source,
            album: Album::holding(pictures),
            chosen: Edition {
                scenario: contents.scenario,
                as_of: AsOf::Latest,
                variants: contents.variants,
            },
        })
    }

    /// What tells one pack of a game from another. Its letter does not count.
    pub fn version(&self) -> Checksum {
        version_of(self.source.document(), &self.chosen)
    }
}

fn version_of(document: &Value, chosen: &Edition) -> Checksum {
    let in_force = InForce::resolve(document, chosen, None);
    Fingerprint::of(
        &in_force.reading,
        in_force.scenario_id.as_ref(),
        chosen.as_of,
    )
    .whole
}

fn damaged(cause: impl std::fmt::Display) -> ReadError {
    io::Error::other(format!(
        "this is not a Sandtable pack, or it is damaged ({cause})"
    ))
    .into()
}

fn too_large() -> String {
    format!(
        "the pictures of a pack may have {} MB in all, and these have more",
        MOST_BYTES >> 20
    )
}

fn check_names(archive: &ZipArchive<impl Read + Seek>) -> Result<(), ReadError> {
    if archive.len() > MOST_FILES {
        let cause = format!("a pack may hold {MOST_FILES} files, and this holds more");
        return Err(ReadError::TooLarge(cause));
    }
    for name in archive.file_names() {
        let name = name.map_err(damaged)?;
        let climbs = name.split(['/', '\\']).any(|part| part == "..");
        if climbs || name.starts_with(['/', '\\']) || name.contains(':') {
            let cause = format!(
                "the path “{}” in it leads outside the pack",
                name.escape_debug()
            );
            return Err(io::Error::other(cause).into());
        }
    }
    Ok(())
}

/// A pack that is ready to be written.
pub struct Pack {
    pub bytes: Vec<u8>,
    /// “version 3F9A-21C0, with 2 scenarios”.
    pub summary: String,
    /// What the designer should know before sending it, a sentence each.
    pub warnings: Vec<String>,
}

impl Pack {
    /// Of the game as of a date. Without a scenario in the edition, all are on offer. It fails with a sentence.
    pub fn new(
        file: &Source,
        printed: &Value,
        album: &Album,
        chosen: &Edition,
    ) -> Result<Self, String> {
        let source = public_game(file, printed, chosen)?;
        let document = source.document();
        let mut warnings = Vec::new();
        let playable = count_playable(document, chosen, &mut warnings);
        if playable == 0 {
            let why = warnings
                .first()
                .map_or("The game has no scenario.", |it| it);
            return Err(format!("Playtesters would have nothing to play. {why}"));
        }
        let contents = Contents {
            format: FORMAT,
            scenario: chosen.scenario.clone(),
            variants: chosen.variants.clone(),
        };
        let mut files = vec![
            (
                CONTENTS.to_owned(),
                serde_json::to_vec(&contents).unwrap_or_default(),
            ),
            (GAME.to_owned(), source.text().into()),
        ];
        let mut picture_bytes = 0;
        for path in PicturePath::all_in(document) {
            match album.to_hand_out(&path) {
                Ok(bytes) => {
                    picture_bytes += bytes.len() as u64;
                    files.push((path.as_str().into(), bytes));
                }
                Err(error) => warnings.push(format!("The picture {path} {error}.")),
            }
            if picture_bytes > MOST_BYTES || files.len() > MOST_FILES {
                return Err(format!("It would be too large: {}.", too_large()));
            }
        }
        let scenarios = if playable == 1 {
            "scenario"
        } else {
            "scenarios"
        };
        Ok(Self {
            bytes: zipped(&files).map_err(|error| format!("{error}."))?,
            summary: format!(
                "version {}, with {playable} {scenarios}",
                version_of(document, chosen)
            ),
            warnings,
        })
    }
}

fn zipped(files: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::DEFAULT)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn count_playable(document: &Value, chosen: &Edition, warnings: &mut Vec<String>) -> usize {
    let in_force = InForce::resolve(document, chosen, None);
    let game = in_force.game();
    let mut playable = 0;
    for id in game.scenarios.keys() {
        if chosen.scenario.as_ref().is_some_and(|only| only != id) {
            continue;
        }
        let edition = Edition {
            scenario: Some(id.clone()),
            ..chosen.clone()
        };
        match Playable::after(document, &edition, Some(&in_force)) {
            Ok(_) => playable += 1,
            Err(errors) => warnings.push(format!(
                "“{}” cannot be played. {}",
                game.name_of(Kind::Scenario, id),
                errors.first().map_or("", |first| &first.headline)
            )),
        }
    }
    playable
}

/// The game without its notes, its dismissed findings, its later addenda, a scan that was only
/// traced, examples that are not printed, or any comment. `file` is the text that it was edited from,
/// whose order of keys a fingerprint depends on.
pub fn public_game(file: &Source, printed: &Value, edition: &Edition) -> Result<Source, String> {
    let in_force = InForce::resolve(printed, edition, None);
    let game = in_force.game();
    let mut document = printed.clone();
    let mut private = vec![Path::of(["notes"]), Path::of(["dismissed"])];
    if game
        .map
        .as_ref()
        .and_then(|map| map.scan.as_ref())
        .is_none_or(|scan| !scan.art)
    {
        private.push(paths::scan());
    }
    for (id, addendum) in game.addenda.iter() {
        if addendum.date.is_none_or(|date| !edition.as_of.covers(date)) {
            private.push(paths::addendum(id));
        }
    }
    for path in private {
        document.take(path.keys());
    }
    let all_text = serde_json::to_string(&document).unwrap_or_default();
    for id in game.examples.keys() {
        let path = Path::of(["examples", id.as_str()]);
        if !all_text.contains(&format!("{{{path}}}")) {
            document.take(path.keys());
        }
    }
    for key in ["addenda", "examples"] {
        if document.child(key) == Some(&Value::empty_table()) {
            document.take(Path::of([key]).keys());
        }
    }
    let text = file.render(&document).map_err(|error| error.to_string())?;
    let text = without_comments(&text);
    Source::parse(&text).map_err(|error| error.to_string())
}

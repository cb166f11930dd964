//! What may be written over, and what never is. Every file that a designer names is written through here.

use super::file_kind::{self, is_game, is_record, is_untouched_bot_record};
use super::files::{is_same_file, write_atomically};
use sandtable_format::model::PicturePath;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

/// How the file ends in which the playtests of a game are kept.
const PLAYTESTS_ENDING: &str = ".playtests.json";

/// What is about to be written, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// The guard's own game, under its name or another. It replaces no other game.
    Game,
    /// A new game that the designer has told to replace a file. A game that is there has to be copied first.
    ForcedGame,
    /// A picture, kit, module, text or table.
    Export,
    /// A record that a person saves, under a name of their choice.
    Record,
    /// One of a batch, whose name nobody chose. It replaces only another that is as a bot left it.
    BotRecord,
}

/// Keeps games, their pictures and their playtests from being written over.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    game: Option<PathBuf>,
    /// Those of a game in the editor, which its file may not name yet.
    pictures: Vec<PathBuf>,
    inputs: Vec<PathBuf>,
}

impl Guard {
    /// For what is made of the game in this file.
    pub fn of_file(game: &Path) -> Self {
        Self {
            game: Some(game.into()),
            ..Self::default()
        }
    }

    /// For what is made of a game in the editor, saved or not, with the files of its pictures.
    pub fn of_open_game(game: Option<&Path>, pictures: Vec<PathBuf>) -> Self {
        Self {
            game: game.map(Path::to_owned),
            pictures,
            inputs: Vec::new(),
        }
    }

    /// Also guards a file that the command reads.
    pub fn reading(mut self, input: &Path) -> Self {
        self.inputs.push(input.into());
        self
    }

    /// Fails with the reason if the file must not be written. Ask this before any long work.
    pub fn check(&self, file: &Path, output: Output) -> io::Result<()> {
        match self.objection(file, output)? {
            Some(objection) => Err(io::Error::other(format!(
                "{objection}, so choose another name"
            ))),
            None => Ok(()),
        }
    }

    /// Writes the file, unless it is guarded.
    pub fn write(
        &self,
        file: &Path,
        output: Output,
        contents: &(impl AsRef<[u8]> + ?Sized),
    ) -> io::Result<()> {
        self.check(file, output)?;
        match output {
            // A batch has up to a million, which would take hours if each waited for the disk.
            Output::BotRecord => std::fs::write(file, contents),
            _ => write_atomically(file, contents),
        }
    }

    fn objection(&self, file: &Path, output: Output) -> io::Result<Option<String>> {
        let behind_links = file.canonicalize().unwrap_or(file.into());
        if holds_playtests(file) || holds_playtests(&behind_links) {
            return Ok(Some(format!(
                "a file that ends in {PLAYTESTS_ENDING} holds the playtests of a game"
            )));
        }
        if !file.is_file() {
            return Ok(None);
        }
        if self
            .game
            .as_deref()
            .is_some_and(|game| is_same_file(game, file))
        {
            return Ok(if output == Output::Game {
                None
            } else {
                Some("that is the game's own file".into())
            });
        }
        if self.inputs.iter().any(|input| is_same_file(input, file)) {
            return Ok(Some("that is a file that this command reads".into()));
        }
        if self.is_own_picture(file) {
            return Ok(Some("that is a picture that the game uses".into()));
        }
        if let Some(game) = game_that_uses(file) {
            return Ok(Some(format!(
                "that is a picture that the game {} uses",
                game.display()
            )));
        }
        let text = file_kind::text_of(file)?;
        let objection = match output {
            Output::ForcedGame if is_game(file, &text) => return Ok(None),
            _ if is_game(file, &text) => "that is another game",
            _ if text.is_empty() || is_untouched_bot_record(&text) => return Ok(None),
            Output::BotRecord => {
                "that is no record as a bot left it, and may hold people's play or notes"
            }
            Output::Game | Output::ForcedGame | Output::Export if is_record(&text) => {
                "that is a record of play"
            }
            _ => return Ok(None),
        };
        Ok(Some(objection.into()))
    }

    fn is_own_picture(&self, file: &Path) -> bool {
        // Reading a large game again for each record of a batch would take long.
        let is_in_saved_game =
            || is_named_as_picture(file) && self.game.iter().any(|game| uses_picture(game, file));
        self.pictures
            .iter()
            .any(|picture| is_same_file(picture, file))
            || is_in_saved_game()
    }
}

fn holds_playtests(file: &Path) -> bool {
    file.to_string_lossy()
        .to_lowercase()
        .ends_with(PLAYTESTS_ENDING)
}

/// By its own name, or that of the file that it links to.
fn is_named_as_picture(file: &Path) -> bool {
    let is_picture = |file: &Path| PicturePath::has_extension(&file.to_string_lossy());
    is_picture(file) || file.canonicalize().is_ok_and(|target| is_picture(&target))
}

fn uses_picture(game: &Path, picture: &Path) -> bool {
    let folder = game.parent().unwrap_or(Path::new(""));
    let Ok(text) = file_kind::text_of(game) else {
        return false;
    };
    is_game(game, &text)
        && file_kind::pictures_in(&text)
            .iter()
            .any(|path| is_same_file(&folder.join(path.as_str()), picture))
}

/// A game's pictures lie in its folder or below, so only the folders above a picture are searched.
fn game_that_uses(picture: &Path) -> Option<PathBuf> {
    if !is_named_as_picture(picture) {
        return None;
    }
    let names = [picture.canonicalize(), std::path::absolute(picture)];
    let folders: BTreeSet<_> = names
        .iter()
        .flatten()
        .flat_map(|name| name.ancestors().skip(1))
        .collect();
    let entries = folders
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let mut games = entries
        .map(|entry| entry.path())
        .filter(|file| file_kind::is_toml(file) && file.is_file());
    games.find(|game| uses_picture(game, picture))
}

/// Copies a game that is about to be replaced to a free name beside it, such as `valley.replaced-1.toml`.
/// Gives nothing if there is no game there, or if it is the same as what replaces it.
pub fn keep_replaced_game(file: &Path, new_text: &str) -> io::Result<Option<PathBuf>> {
    if !file.is_file() || !is_game(file, &file_kind::text_of(file)?) {
        return Ok(None);
    }
    let old = std::fs::read(file)?;
    if old == new_text.as_bytes() {
        return Ok(None);
    }
    let mut number = 1;
    loop {
        let copy = file.with_extension(format!("replaced-{number}.toml"));
        if copy.symlink_metadata().is_err() {
            write_atomically(&copy, &old)?;
            return Ok(Some(copy));
        }
        number += 1;
    }
}

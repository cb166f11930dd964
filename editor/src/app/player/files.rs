//! The files that come to a player and go from him: the pack, turns and the report.

use super::dialogs::Joining;
use super::{Content, PlayerWindow};
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::safekeeping::player_games::PackFolder;
use crate::state::{Notice, OpenPack};
use crate::words::{cannot_read, today};
use egui::Context;
use sandtable_exchange::disk::{Guard, Output, read_bytes};
use sandtable_exchange::pack::StoredGame;
use sandtable_format::model::{Kind, id_for};
use sandtable_playtest::{Report, TurnFile};
use std::path::{Path, PathBuf};

const REFUSED: &str = "This turn file cannot be opened";

/// It is told by the extension alone.
pub fn is_turn_file(file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(TurnFile::EXTENSION))
}

/// Some words as a name that any system takes.
fn file_name(words: &str, extension: &str) -> String {
    format!("{}.{extension}", id_for(words, Kind::Scenario, |_| false))
}

impl App {
    /// Opens a pack in the player's window, and lists it among the recent games.
    pub(in crate::app) fn open_pack(&mut self, file: &Path) {
        let is_shown = self.show_pack(file);
        if is_shown {
            self.preferences
                .remember(&std::path::absolute(file).unwrap_or(file.into()));
        }
    }

    /// False if it cannot be read, which the player is then told.
    fn show_pack(&mut self, file: &Path) -> bool {
        let read = StoredGame::read(file).and_then(|stored| Ok((stored, std::fs::read(file)?)));
        match read {
            Ok((stored, bytes)) => {
                self.show_unpacked(stored, &bytes);
                true
            }
            Err(error) => {
                self.show_problem("This pack cannot be opened", cannot_read(file, &error));
                false
            }
        }
    }

    /// Opens the player's window. The pack's bytes are kept beside its games.
    pub(in crate::app) fn show_unpacked(&mut self, stored: StoredGame, bytes: &[u8]) {
        self.close_player();
        let safe = self.safe.as_ref().map(|safe| &*safe.folder);
        let (mut pack, project) = OpenPack::new(stored, bytes, safe);
        pack.form.player = self.preferences.player_name.clone();
        self.player = Some(PlayerWindow::new(project, Content::Pack(Box::new(pack))));
    }

    /// Reads a turn file into its game. If its pack is not the one that is open, the kept copy is opened first.
    pub(in crate::app) fn open_turn(&mut self, file: &Path) {
        let bytes = read_bytes(file).map_err(|error| format!("{}: {error}.", file.display()));
        let turn = match bytes.and_then(|bytes| TurnFile::read(&bytes)) {
            Ok(turn) => turn,
            Err(why) => return self.show_problem(REFUSED, why),
        };
        let open = self
            .player
            .as_mut()
            .and_then(|window| Some(window.pack()?.version));
        if open != Some(turn.version) {
            let safe = self.safe.as_ref();
            let known = safe.map(|safe| PackFolder::of(&safe.folder, turn.version).pack());
            let Some(pack) = known.filter(|pack| pack.is_file()) else {
                let why = self.why_no_pack_fits(&turn);
                return self.show_problem(REFUSED, why);
            };
            let is_shown = self.show_pack(&pack);
            if !is_shown {
                return;
            }
        }
        let Some(window) = &mut self.player else {
            return;
        };
        let Content::Pack(pack) = &mut window.content else {
            return;
        };
        match pack.read_turn(&mut window.project, &turn) {
            Ok(()) => {
                window.show_new_game();
                let text = format!("File {} of this game has been read.", turn.number);
                window.desk.notice = Some(Notice::done(text));
                if turn.number == 1
                    && let Some(dialog) = window.game().and_then(Joining::new)
                {
                    self.open_dialog(dialog);
                }
            }
            Err(why) => self.show_problem(REFUSED, why),
        }
    }

    fn why_no_pack_fits(&self, turn: &TurnFile) -> String {
        let TurnFile { title, version, .. } = turn;
        let open = self
            .player
            .as_ref()
            .and_then(|window| match &window.content {
                Content::Pack(pack) => Some((window.project.game().title(), pack.version)),
                Content::Replay { .. } => None,
            });
        match open {
            Some((own, own_version)) if own == title => format!(
                "It is for another version of “{title}”: {version}, and your pack is {own_version}. \
                 Both players need the same pack."
            ),
            Some((own, _)) => format!(
                "It is for another game: “{title}”, and not “{own}”. Open that game's pack first."
            ),
            None => format!("It is for version {version} of “{title}”. Open that pack first."),
        }
    }
}

/// The other player's file is being chosen.
pub struct OpenTurn;

impl Purpose for OpenTurn {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("turn file", TurnFile::EXTENSION)
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        app.open_turn(&file);
    }
}

/// A file is being chosen for the turn that goes to the other player.
pub struct SendTurn {
    turn: TurnFile,
}

impl SendTurn {
    pub fn of(window: &PlayerWindow) -> Option<Self> {
        let turn = window.game()?.turn_file()?;
        Some(Self { turn })
    }
}

impl Purpose for SendTurn {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("turn file", TurnFile::EXTENSION)
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        let turn = &self.turn;
        let words = format!("{} {:02} for {}", turn.title, turn.number, turn.to);
        game.with_file_name(file_name(&words, TurnFile::EXTENSION))
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        if let Err(error) = Guard::default().write(&file, Output::Export, &self.turn.bytes()) {
            return app.show_problem(
                "The turn was not saved",
                format!("{}: {error}", file.display()),
            );
        }
        let Some(window) = &mut app.player else {
            return;
        };
        if let Some(game) = window.game_mut() {
            game.note_sent(&self.turn);
        }
        window.keep();
        let text = format!("Mail {} to the other player.", file.display());
        window.desk.notice = Some(Notice::done(text));
    }
}

/// A file is being chosen for the report that goes to the designer.
pub struct SaveReport {
    name: String,
}

impl SaveReport {
    pub fn of(window: &PlayerWindow) -> Option<Self> {
        let sheet = &window.game()?.sheet;
        let title = window.project.game().title();
        let words = format!("{title} {} {} {}", sheet.player, sheet.side, sheet.began);
        let name = file_name(&words, Report::EXTENSION);
        Some(Self { name })
    }
}

impl Purpose for SaveReport {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("report", Report::EXTENSION)
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        game.with_file_name(&self.name)
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        let Some(window) = &mut app.player else {
            return;
        };
        let written = today().and_then(|today| {
            let report = window
                .game()
                .and_then(|it| it.report(window.project.source.text(), today));
            let report = report.ok_or("No game has been begun.")?;
            Guard::default()
                .write(&file, Output::Export, &report.bytes())
                .map_err(|error| format!("{}: {error}", file.display()))
        });
        match written {
            Ok(()) => {
                let text = format!("Mail {} to the designer.", file.display());
                window.desk.notice = Some(Notice::done(text));
            }
            Err(why) => app.show_problem("The report was not saved", why),
        }
    }
}

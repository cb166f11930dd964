//! A pack in a player's window: what it offers, and the games that are played with it.

use super::Project;
use crate::safekeeping::player_games::PackFolder;
use crate::words::today;
use sandtable_check::Playable;
use sandtable_exchange::pack::StoredGame;
use sandtable_format::layers::{Checksum, Edition};
use sandtable_format::model::{ScenarioId, SideId};
use sandtable_playtest::{GameId, Losses, NewGame, PlayerGame, SavedGame, TurnFile, Venue};
use sandtable_rules::play::State;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

/// A number that nobody can foresee.
pub fn by_lot() -> u64 {
    RandomState::new().hash_one(0)
}

/// What is filled in for the next game.
#[derive(Default)]
pub struct GameForm {
    pub side: Option<SideId>,
    pub venue: Venue,
    pub player: String,
    pub losses: Losses,
}

/// A pack that a player has opened. Its game is in a [`Project`] beside it.
pub struct OpenPack {
    pub version: Checksum,
    /// The one that the designer chose, or else all.
    pub scenarios: Vec<ScenarioId>,
    pub form: GameForm,
    /// The game on the table.
    pub game: Option<PlayerGame>,
    /// Every game as it was last kept, the earliest first.
    pub games: Vec<SavedGame>,
    folder: Option<PackFolder>,
    /// Why play is not being kept, or which of it cannot be read.
    pub trouble: Option<String>,
    /// The playtest's count of changes when it was last kept.
    kept_at: Option<u64>,
}

/// The start of the scenario on show. Fails with a sentence.
pub fn start_of(project: &Project) -> Result<(State, Edition), String> {
    let document = project.history().document();
    let playable = Playable::after(document, &project.edition, Some(&project.in_force));
    let playable = playable.map_err(|errors| {
        let first = errors.first().map_or("", |first| &first.headline);
        format!("This scenario has an error, so it cannot be played. {first}")
    })?;
    let edition = Edition {
        scenario: None,
        ..project.edition.pinned(project.game())
    };
    Ok((playable.start(), edition))
}

/// Puts a scenario on show.
pub fn turn_to(project: &mut Project, scenario: &ScenarioId) {
    project.show(Edition {
        scenario: Some(scenario.clone()),
        ..project.edition.clone()
    });
}

impl OpenPack {
    /// Without a safe folder, games last only as long as the window.
    pub fn new(stored: StoredGame, bytes: &[u8], safe: Option<&Path>) -> (Self, Project) {
        let version = stored.version();
        let mut project = Project::new(stored.source);
        project.album = stored.album;
        project.show(stored.chosen.clone());
        let scenarios = match stored.chosen.scenario {
            Some(only) => vec![only],
            None => project.game().scenarios.keys().cloned().collect(),
        };
        let folder = safe.map(|safe| PackFolder::of(safe, version));
        let (games, damaged) = folder.as_ref().map(PackFolder::games).unwrap_or_default();
        let mut trouble = damaged
            .first()
            .map(|file| format!("The saved game {} cannot be read.", file.display()));
        if let Some(folder) = &folder
            && let Err(error) = folder.keep_pack(bytes)
        {
            trouble = Some(format!("No copy of the pack can be kept: {error}."));
        }
        let pack = Self {
            version,
            scenarios,
            form: GameForm::default(),
            game: None,
            games,
            folder,
            trouble,
            kept_at: None,
        };
        (pack, project)
    }

    /// Begins a game of the scenario on show, as the form says.
    pub fn begin(&mut self, project: &Project, side: SideId) -> Result<(), String> {
        let (start, edition) = start_of(project)?;
        let new = NewGame {
            version: self.version,
            edition,
            venue: self.form.venue,
            side,
            player: self.form.player.trim().into(),
            losses: self.form.losses,
            today: today()?,
            seed: by_lot(),
        };
        self.put_on_table(PlayerGame::begin(start, new));
        Ok(())
    }

    fn put_on_table(&mut self, game: PlayerGame) {
        self.keep();
        self.game = Some(game);
        self.kept_at = None;
        self.keep();
    }

    /// A turn file that is opened by a double click has a window of its own, which may have got further.
    fn latest(&self, id: GameId) -> Option<SavedGame> {
        let own = self.games.iter().find(|game| game.sheet.id == id);
        let on_disk = self.folder.as_ref().and_then(|folder| folder.game(id));
        match on_disk {
            Some(on_disk) if self.trouble.is_none() => Some(on_disk),
            _ => own.cloned().or(on_disk),
        }
    }

    fn taken_up(&self, project: &mut Project, saved: SavedGame) -> Result<PlayerGame, String> {
        turn_to(project, saved.scenario());
        let (start, edition) = start_of(project)?;
        Ok(saved.resume(start, edition, by_lot()))
    }

    /// Puts a game that was kept back on the table. Fails with a sentence.
    pub fn resume(&mut self, project: &mut Project, id: GameId) -> Result<(), String> {
        self.keep();
        let saved = self.latest(id).ok_or("That game is no longer here.")?;
        let game = self.taken_up(project, saved)?;
        self.remember(game.saved());
        self.put_on_table(game);
        Ok(())
    }

    /// Goes on with the game that a turn file is of, or joins it. Fails with a sentence.
    pub fn read_turn(&mut self, project: &mut Project, file: &TurnFile) -> Result<(), String> {
        self.keep();
        let game = match self.latest(file.game) {
            Some(saved) => {
                let before = saved.clone();
                let mut game = self.taken_up(project, saved)?;
                game.read_turn(file)?;
                self.remember(Some(before));
                game
            }
            None if !project.game().scenarios.contains_key(&file.scenario) => {
                return Err("This turn file is of a scenario that the pack does not have.".into());
            }
            None => {
                turn_to(project, &file.scenario);
                let (start, edition) = start_of(project)?;
                PlayerGame::join(
                    start,
                    edition,
                    file,
                    self.form.player.trim().into(),
                    by_lot(),
                )?
            }
        };
        // The copy on the table may be behind that of another window, and must not be kept over it.
        self.game = None;
        self.put_on_table(game);
        Ok(())
    }

    fn remember(&mut self, saved: Option<SavedGame>) {
        let Some(saved) = saved else { return };
        match self
            .games
            .iter_mut()
            .find(|it| it.sheet.id == saved.sheet.id)
        {
            Some(known) => *known = saved,
            None => self.games.push(saved),
        }
    }

    /// Writes the game on the table, if there is anything new in it.
    pub fn keep(&mut self) {
        let Some(game) = &self.game else { return };
        let known = self.games.iter().find(|it| it.sheet.id == game.sheet.id);
        let changes = game.playtest.changes();
        if self.kept_at == Some(changes) && known.is_some_and(|it| it.sheet == game.sheet) {
            return;
        }
        self.kept_at = Some(changes);
        let Some(saved) = game.saved() else { return };
        if known == Some(&saved) {
            return;
        }
        if let Some(folder) = &self.folder {
            self.trouble = write_game(folder, &saved).err();
        }
        self.remember(Some(saved));
    }
}

/// Writes a game, unless another window has got further in it. Fails with a sentence.
fn write_game(folder: &PackFolder, saved: &SavedGame) -> Result<(), String> {
    let last_turn_file = |game: &SavedGame| game.correspondence.as_ref().map(|it| it.last_file);
    if let Some(on_disk) = folder.game(saved.sheet.id)
        && last_turn_file(&on_disk) > last_turn_file(saved)
    {
        return Err("This game has gone on in another window. Close this one.".into());
    }
    folder.keep(saved).map_err(|error| {
        format!("This game cannot be kept, so save its report before you leave: {error}.")
    })
}

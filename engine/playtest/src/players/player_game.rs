//! One game that a playtester has begun with a pack, and how it is kept from day to day.

use super::by_file::{Correspondence, Losses};
use super::envelope;
use super::report::{About, Answer, Pin, Report, Venue};
use super::turn_file::TurnFile;
use crate::{KeptPlaytest, Mode, Playtest, Setup};
use rand::{Rng, SeedableRng};
use sandtable_analysis::bots::Bot;
use sandtable_format::layers::{Checksum, Edition};
use sandtable_format::model::{Day, ScenarioId, SideId};
use sandtable_rules::play::State;
use serde::{Deserialize, Serialize};
use std::fmt;

const KIND: &str = "saved game";

/// Drawn by lot when a game begins. Both players of a game by file have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct GameId(pub u64);

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// What a player has chosen.
pub struct NewGame {
    /// That of the pack.
    pub version: Checksum,
    pub edition: Edition,
    pub venue: Venue,
    pub side: SideId,
    pub player: String,
    /// For both sides, in a game by file.
    pub losses: Losses,
    pub today: Day,
    pub seed: u64,
}

/// All of a game but its moves.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Scoresheet {
    pub id: GameId,
    /// That of the pack.
    pub version: Checksum,
    pub began: Day,
    pub venue: Venue,
    pub side: SideId,
    pub player: String,
    pub opponent: String,
    /// For the designer. The other player is not sent them.
    pub pins: Vec<Pin>,
    pub answers: Vec<Answer>,
    pub(super) has_sent_last_file: bool,
}

/// A game that is on the table.
pub struct PlayerGame {
    pub sheet: Scoresheet,
    pub playtest: Playtest,
}

/// A [`PlayerGame`] with no board.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct SavedGame {
    pub sheet: Scoresheet,
    pub correspondence: Option<Correspondence>,
    /// The turn that it has got to.
    pub turn: u32,
    pub is_over: bool,
    conceded_by: Option<SideId>,
    play: KeptPlaytest,
}

impl SavedGame {
    /// Fails with a sentence.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let game: Self = envelope::open(KIND, bytes)?;
        if !game.play.is_sound() {
            return Err("This saved game is damaged.".into());
        }
        Ok(game)
    }

    /// The contents of its file.
    pub fn bytes(&self) -> Vec<u8> {
        envelope::seal(KIND, self)
    }

    /// The scenario that is being played.
    pub fn scenario(&self) -> &ScenarioId {
        &self.play.scenario
    }

    /// Takes it up again, from the start of its scenario.
    pub fn resume(self, start: State, edition: Edition, seed: u64) -> PlayerGame {
        let setup = Setup {
            edition,
            seed,
            mode: Mode::Playing,
            kept: Some(self.play),
            correspondence: self.correspondence,
            ..Setup::default()
        };
        let mut playtest = Playtest::new(start, setup);
        playtest.conceded_by = self.conceded_by;
        PlayerGame {
            sheet: self.sheet,
            playtest,
        }
    }
}

impl PlayerGame {
    /// A game by file needs a scenario with two sides.
    pub fn begin(start: State, new: NewGame) -> Self {
        let mut lots = rand_pcg::Pcg32::seed_from_u64(new.seed);
        let board = start.board().clone();
        let others = Vec::from_iter(board.sides().filter(|&side| board[side].id != new.side));
        let correspondence = match (new.venue, &others[..]) {
            (Venue::ByFile, &[opponent]) => Some(Correspondence {
                side: new.side.clone(),
                opponent: board[opponent].id.clone(),
                own_losses: new.losses,
                opponents_losses: new.losses,
                last_file: 0,
                has_move: true,
                exchanged: 0,
                dice_seed: lots.random(),
            }),
            _ => None,
        };
        let setup = Setup {
            edition: new.edition,
            seed: lots.random(),
            mode: Mode::Playing,
            correspondence,
            ..Setup::default()
        };
        let mut playtest = Playtest::new(start, setup);
        if new.venue == Venue::AgainstBot {
            for side in others {
                playtest.seat(side, Some(Bot::Standard));
            }
        }
        let sheet = Scoresheet {
            id: GameId(lots.random()),
            version: new.version,
            began: new.today,
            venue: new.venue,
            side: new.side,
            player: new.player,
            opponent: String::new(),
            pins: Vec::new(),
            answers: Vec::new(),
            has_sent_last_file: false,
        };
        Self { sheet, playtest }
    }

    /// The other player's end of a game, from its first file. Fails with a sentence.
    pub fn join(
        start: State,
        edition: Edition,
        file: &TurnFile,
        player: String,
        seed: u64,
    ) -> Result<Self, String> {
        if file.number != 1 {
            return Err(format!(
                "This is file {}, and it is out of order: its game has not begun on this computer.",
                file.number
            ));
        }
        let sides = &start.board().game().sides;
        if file.from == file.to || !sides.contains_key(&file.from) || !sides.contains_key(&file.to)
        {
            return Err("This turn file is of a game with other sides.".into());
        }
        let setup = Setup {
            edition,
            seed,
            mode: Mode::Playing,
            correspondence: Some(file.readers_end()),
            ..Setup::default()
        };
        let sheet = Scoresheet {
            id: file.game,
            version: file.version,
            began: file.began,
            venue: Venue::ByFile,
            side: file.to.clone(),
            player,
            opponent: String::new(),
            pins: Vec::new(),
            answers: Vec::new(),
            has_sent_last_file: false,
        };
        let playtest = Playtest::new(start, setup);
        let mut game = Self { sheet, playtest };
        game.read_turn(file)?;
        Ok(game)
    }

    /// All of it that lasts from one day to the next.
    pub fn saved(&self) -> Option<SavedGame> {
        Some(SavedGame {
            sheet: self.sheet.clone(),
            correspondence: self.playtest.correspondence.clone(),
            turn: self.playtest.timeline.last_turn(),
            is_over: self.playtest.is_over(),
            conceded_by: self.playtest.conceded_by.clone(),
            play: self.playtest.kept()?,
        })
    }

    /// Pins a note for the designer at the moment on show.
    pub fn pin(&mut self, about: About, text: &str) {
        self.sheet.pins.push(Pin {
            about,
            place: self.playtest.timeline.now(),
            turn: self.playtest.state().shown_turn(),
            text: text.trim().into(),
        });
    }

    /// The player's answer to one of the designer's questions.
    pub fn answer_to(&mut self, question: &str) -> &mut String {
        let answers = &mut self.sheet.answers;
        let known = answers.iter().position(|it| it.question == question);
        let place = known.unwrap_or(answers.len());
        if known.is_none() {
            answers.push(Answer {
                question: question.into(),
                text: String::new(),
            });
        }
        &mut answers[place].text
    }

    /// What goes back to the designer. `game_text` is the pack's.
    pub fn report(&self, game_text: &str, today: Day) -> Option<Report> {
        let sheet = &self.sheet;
        let mut report = Report::of_play(&self.playtest, sheet.id, game_text, today)?;
        for seat in &mut report.seats {
            seat.player = match sheet.venue {
                _ if seat.side == sheet.side => sheet.player.clone(),
                Venue::AgainstBot => "The bot".into(),
                _ => sheet.opponent.clone(),
            };
        }
        report.venue = sheet.venue;
        report.reporter = Some(sheet.side.clone());
        report.pins = sheet.pins.clone();
        // By file, what is typed under the log is said to the other player.
        if sheet.venue != Venue::ByFile {
            report.pin_comments(&self.playtest);
        }
        report.answers = sheet.answers.clone();
        report.answers.retain(|it| !it.text.trim().is_empty());
        Some(report)
    }
}

//! What the designer has of a game that people played: its result, notes and answers, and the very
//! version that it was played on.

use super::by_file::side_with_id;
use super::envelope;
use super::player_game::GameId;
use crate::kept::{Author, Note};
use crate::{Mode, Playtest, Setup};
use sandtable_format::layers::{Checksum, Edition, Fingerprint};
use sandtable_format::model::{Day, ScenarioId, SectionId, SideId};
use sandtable_rules::board::{Board, SideIx};
use sandtable_rules::play::{Record, State};
use sandtable_rules::rules::Verdict;
use serde::{Deserialize, Serialize};

const KIND: &str = "report";

/// How a game was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Venue {
    OneScreen,
    #[default]
    AgainstBot,
    ByFile,
    Table,
    Vassal,
    /// A record does not say who gave its orders.
    Unknown,
}

impl Venue {
    /// As the window shows it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OneScreen => "At one screen",
            Self::AgainstBot => "Against the bot",
            Self::ByFile => "By file",
            Self::Table => "On a table",
            Self::Vassal => "In VASSAL",
            Self::Unknown => "Not known",
        }
    }

    /// Whether people played every side.
    pub fn is_between_people(self) -> bool {
        !matches!(self, Self::AgainstBot | Self::Unknown)
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameResult {
    Won(SideId),
    ConcededBy(SideId),
    Draw,
    Unfinished,
}

/// A side, by the name that it then had, and who played it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Seat {
    pub side: SideId,
    pub side_name: String,
    pub player: String,
}

/// What a note is pinned to.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum About {
    Moment,
    /// By its label on the map that was played on.
    Hex(String),
    Rule(SectionId),
}

/// A player's note for the designer.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Pin {
    pub about: About,
    /// How many inputs into the game it was written.
    pub place: usize,
    pub turn: u32,
    pub text: String,
}

/// One of the designer's questions, and what a player said to it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Answer {
    pub question: String,
    pub text: String,
}

/// One game, as a player has sent it back or as the designer has entered it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Report {
    /// The two reports of a game by file have the same.
    pub game: GameId,
    /// The side of the player who wrote it, unless the designer did.
    pub reporter: Option<SideId>,
    pub title: String,
    /// The scenario's fingerprint, as its kit prints it.
    pub version: Checksum,
    pub scenario: ScenarioId,
    pub edition: Edition,
    pub date: Day,
    pub venue: Venue,
    pub seats: Vec<Seat>,
    pub result: GameResult,
    /// The turn on which it ended, or was left.
    pub turns: u32,
    pub pins: Vec<Pin>,
    pub answers: Vec<Answer>,
    /// The file of the version that was played.
    pub game_text: String,
    /// A game on a table has none.
    pub record: Option<String>,
}

impl Report {
    /// That of its file.
    pub const EXTENSION: &str = "sandreport";

    /// Fails with a sentence.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        envelope::open(KIND, bytes)
    }

    /// The contents of its file.
    pub fn bytes(&self) -> Vec<u8> {
        envelope::seal(KIND, self)
    }

    /// Of a game of this scenario of which nothing is known yet.
    pub fn blank(
        board: &Board,
        edition: &Edition,
        game: GameId,
        game_text: &str,
        date: Day,
    ) -> Option<Self> {
        let scenario = board.scenario_id.clone()?;
        let edition = Edition {
            scenario: Some(scenario.clone()),
            ..edition.pinned(board.game())
        };
        let seat = |side: SideIx| Seat {
            side: board[side].id.clone(),
            side_name: board.side_name(side),
            player: String::new(),
        };
        Some(Self {
            game,
            reporter: None,
            title: board.game().title().into(),
            version: Fingerprint::of(board.reading(), Some(&scenario), edition.as_of).whole,
            scenario,
            edition,
            date,
            venue: Venue::Unknown,
            seats: board.sides().map(seat).collect(),
            result: GameResult::Unfinished,
            turns: board.turns,
            pins: Vec::new(),
            answers: Vec::new(),
            game_text: game_text.into(),
            record: None,
        })
    }

    /// Of the branch on show, with no names and no notes.
    pub fn of_play(playtest: &Playtest, game: GameId, game_text: &str, date: Day) -> Option<Self> {
        let board = playtest.board();
        let timeline = playtest.timeline();
        let end = timeline.state_at(timeline.moments().len() - 1)?;
        let result = match (playtest.conceded_by(), end.verdict()) {
            (Some(side), _) => GameResult::ConcededBy(board[side].id.clone()),
            (None, Some(Verdict::Won(side))) => GameResult::Won(board[side].id.clone()),
            (None, Some(Verdict::Draw)) => GameResult::Draw,
            (None, None) => GameResult::Unfinished,
        };
        Some(Self {
            result,
            turns: timeline.last_turn(),
            record: Some(playtest.record()),
            ..Self::blank(board, timeline.edition(), game, game_text, date)?
        })
    }

    /// Makes a pin of each comment of a record.
    pub fn pin_comments(&mut self, playtest: &Playtest) {
        let timeline = playtest.timeline();
        for (place, moment) in timeline.moments().iter().enumerate() {
            for note in &timeline.step(place).notes {
                self.pins.push(Pin {
                    about: About::Moment,
                    place,
                    turn: moment.turn,
                    text: note.text.clone(),
                });
            }
        }
    }

    /// The side that won, by the score or because the only other conceded.
    pub fn winner(&self) -> Option<&Seat> {
        match &self.result {
            GameResult::Won(side) => self.seat(side),
            GameResult::ConcededBy(side) if self.seats.len() == 2 => {
                self.seats.iter().find(|seat| seat.side != *side)
            }
            _ => None,
        }
    }

    /// Who played a side.
    pub fn seat(&self, side: &SideId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.side == *side)
    }

    /// “French won”, “Prussian conceded”.
    pub fn result_in_words(&self) -> String {
        self.in_words(&self.result)
    }

    /// Any result, by the names of this game's sides.
    pub fn in_words(&self, result: &GameResult) -> String {
        let name = |side| self.seat(side).map_or("A side", |seat| &seat.side_name);
        match result {
            GameResult::Won(side) => format!("{} won", name(side)),
            GameResult::ConcededBy(side) => format!("{} conceded", name(side)),
            GameResult::Draw => "Draw".into(),
            GameResult::Unfinished => "Unfinished".into(),
        }
    }

    /// The name of the player who wrote it, or else of his side.
    pub fn author(&self) -> Option<&str> {
        Some(self.seat(self.reporter.as_ref()?)?.name())
    }

    /// The game at its end, with nothing hidden and with some notes in its log.
    pub fn replay<'a>(
        &self,
        start: State,
        pins: impl IntoIterator<Item = (String, &'a Pin)>,
    ) -> Result<Playtest, String> {
        let text = self
            .record
            .as_deref()
            .ok_or("Its moves were not recorded.")?;
        let record =
            Record::parse(text).map_err(|fault| format!("Its record is damaged at {fault}"))?;
        let setup = Setup {
            edition: self.edition.clone(),
            mode: Mode::Replaying,
            ..Setup::default()
        };
        let mut playtest = Playtest::new(start, setup);
        playtest.load("As it was played", &record.lines);
        for (words, pin) in pins {
            playtest.timeline.go_to(pin.place);
            let notes = playtest.timeline.notes_mut();
            if !notes.iter().any(|note| note.text == pin.text) {
                notes.push(Note {
                    author: Author::Anyone,
                    text: words,
                });
            }
        }
        if let GameResult::ConcededBy(side) = &self.result
            && side_with_id(playtest.board(), side).is_some()
        {
            playtest.conceded_by = Some(side.clone());
        }
        playtest.rewind(usize::MAX);
        Ok(playtest)
    }
}

impl Seat {
    /// The player's name, or else the side's.
    pub fn name(&self) -> &str {
        match self.player.trim() {
            "" => &self.side_name,
            name => name,
        }
    }
}

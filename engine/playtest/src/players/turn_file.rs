//! The file that one player sends the other. It holds the whole game so far.

use super::by_file::{Correspondence, Losses};
use super::envelope;
use super::player_game::{GameId, PlayerGame};
use crate::Halt;
use sandtable_format::layers::Checksum;
use sandtable_format::model::{Day, ScenarioId, SideId};
use sandtable_rules::play::Record;
use serde::{Deserialize, Serialize};

const KIND: &str = "turn file";

/// What goes to the other player when he has the move.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct TurnFile {
    pub title: String,
    /// That of the pack.
    pub version: Checksum,
    pub scenario: ScenarioId,
    pub game: GameId,
    pub began: Day,
    /// The first is 1.
    pub number: u32,
    pub from: SideId,
    pub to: SideId,
    /// What the player who sent it is called.
    pub sender: String,
    senders_losses: Losses,
    /// The player who begins a game chooses for both, until the other has sent a file.
    readers_losses: Losses,
    has_conceded: bool,
    dice_seed: u64,
    record: String,
}

impl TurnFile {
    /// That of its file.
    pub const EXTENSION: &str = "sandturn";

    /// Fails with a sentence.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        envelope::open(KIND, bytes)
    }

    /// The contents of its file.
    pub fn bytes(&self) -> Vec<u8> {
        envelope::seal(KIND, self)
    }

    /// The reader's end of the game, before he has read the first file.
    pub(super) fn readers_end(&self) -> Correspondence {
        Correspondence {
            side: self.to.clone(),
            opponent: self.from.clone(),
            own_losses: self.readers_losses,
            opponents_losses: self.senders_losses,
            last_file: 0,
            has_move: false,
            exchanged: 0,
            dice_seed: self.dice_seed,
        }
    }
}

impl PlayerGame {
    /// Whether a file is owed, or the last one is still unanswered and can be sent again.
    pub fn has_file_to_send(&self) -> bool {
        self.playtest.halt() == Some(Halt::ToSend) || self.sheet.has_sent_last_file
    }

    /// The file that is owed, or a copy of the last one.
    pub fn turn_file(&self) -> Option<TurnFile> {
        let playtest = &self.playtest;
        let correspondence = playtest.correspondence()?;
        let is_owed = playtest.halt() == Some(Halt::ToSend);
        if !self.has_file_to_send() {
            return None;
        }
        Some(TurnFile {
            title: playtest.board().game().title().into(),
            version: self.sheet.version,
            scenario: playtest.board().scenario_id.clone()?,
            game: self.sheet.id,
            began: self.sheet.began,
            number: correspondence.last_file + u32::from(is_owed),
            from: correspondence.side.clone(),
            to: correspondence.opponent.clone(),
            sender: self.sheet.player.clone(),
            senders_losses: correspondence.own_losses,
            readers_losses: correspondence.opponents_losses,
            has_conceded: playtest.conceded_by.is_some(),
            dice_seed: correspondence.dice_seed,
            record: playtest.record(),
        })
    }

    /// To be called once the file is safely written.
    pub fn note_sent(&mut self, file: &TurnFile) {
        let inputs = self.playtest.timeline.steps().len() - 1;
        if let Some(correspondence) = &mut self.playtest.correspondence {
            correspondence.last_file = file.number;
            correspondence.has_move = false;
            correspondence.exchanged = inputs;
        }
        self.sheet.has_sent_last_file = true;
        self.playtest.keep_only_branch_on_show();
        self.playtest.rewind(usize::MAX);
    }

    /// Takes in the other player's file, and begins to show his moves. If it fails, with a
    /// sentence, nothing has changed.
    pub fn read_turn(&mut self, file: &TurnFile) -> Result<(), String> {
        let mut correspondence = self.correspondence_awaiting(file)?;
        let unfit = "This turn file does not go on from the game as it stands here.";
        let record = Record::parse(&file.record).map_err(|_| unfit)?;
        if !self.is_continued_by(&record, correspondence.exchanged) {
            return Err(unfit.into());
        }
        let playtest = &mut self.playtest;
        let last_seen = correspondence.exchanged;
        playtest.load("By file", &record.lines);
        playtest.keep_only_branch_on_show();
        if file.has_conceded {
            playtest.conceded_by = Some(file.from.clone());
        }
        correspondence.last_file = file.number;
        correspondence.has_move = !playtest.is_over();
        correspondence.exchanged = playtest.timeline.steps().len() - 1;
        correspondence.opponents_losses = file.senders_losses;
        playtest.correspondence = Some(correspondence);
        playtest.rewind(last_seen);
        playtest.watch();
        self.sheet.opponent = file.sender.clone();
        self.sheet.has_sent_last_file = false;
        Ok(())
    }

    /// This player's end of the game, if the file is the one that it waits for. Fails with a sentence.
    fn correspondence_awaiting(&self, file: &TurnFile) -> Result<Correspondence, String> {
        let correspondence = match self.playtest.correspondence() {
            Some(correspondence) if file.game == self.sheet.id => correspondence,
            _ => return Err("This turn file is of another game.".into()),
        };
        let number = file.number;
        let last = correspondence.last_file;
        if file.to != correspondence.side {
            return Err(format!(
                "This is your own file {number}. It is for the other player to open."
            ));
        }
        if number <= last {
            return Err(format!(
                "This is file {number}, which you have read already. The game has got to file {last}."
            ));
        }
        if number - last > 1 || correspondence.has_move {
            return Err(format!(
                "This is file {number}, and it is out of order: file {} comes next.",
                last + 1
            ));
        }
        Ok(correspondence.clone())
    }

    /// Whether a record begins with the inputs that both players have, and is legal to its end.
    fn is_continued_by(&self, record: &Record, exchanged: usize) -> bool {
        let timeline = &self.playtest.timeline;
        let own = timeline.steps().skip(1).take(exchanged);
        let theirs = record.lines.iter().filter(|line| !line.text.is_empty());
        let own = own.map(|step| &*step.text);
        if !own.eq(theirs.map(|line| line.text).take(exchanged)) {
            return false;
        }
        timeline
            .state_at(0)
            .is_some_and(|start| record.replay(&mut (*start).clone(), |_| {}).is_ok())
    }
}

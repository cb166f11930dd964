//! A batch of bot games: what is asked for, and the results as they come in.

use super::Project;
use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::Bot;
use sandtable_analysis::second_opinion;
use sandtable_analysis::totals::{Totals, as_csv};
use sandtable_check::Playable;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::{AsOf, Checksum, Edition, Fingerprint, TriedValue};
use sandtable_format::model::{Game, Kind, ScenarioId, SideId, VariantId};
use sandtable_rules::board::{Board, SideIx};
use sandtable_rules::play::Record;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// The most games that can be asked for at once.
pub const MOST_GAMES: u32 = 100_000;

/// The other version of the game that is played on the same seeds.
#[derive(Clone, Debug, PartialEq)]
pub enum Against {
    Date(AsOf),
    /// The variant the other way than it is on show.
    Variant(VariantId),
    Saved,
    Scenario(ScenarioId),
}

impl Against {
    /// Its name in the list of choices.
    pub fn name(&self, game: &Game) -> String {
        match self {
            Self::Date(AsOf::Printed) => "As printed".into(),
            Self::Date(AsOf::Day(day)) => format!("As of {}", day.in_words()),
            Self::Date(AsOf::Latest) => "With all addenda".into(),
            Self::Variant(id) => format!("“{}” on and off", game.name_of(Kind::Variant, id)),
            Self::Saved => "As last saved".into(),
            Self::Scenario(id) => format!("“{}”", game.name_of(Kind::Scenario, id)),
        }
    }

    /// Every version that differs from the game on show.
    pub fn choices(project: &Project) -> Vec<Self> {
        let game = project.game();
        let mut choices = Vec::new();
        if let Some((_, earlier_days)) = game.addenda_dates().split_last() {
            choices.push(Self::Date(AsOf::Printed));
            choices.extend(earlier_days.iter().map(|&day| Self::Date(AsOf::Day(day))));
            choices.push(Self::Date(AsOf::Latest));
            choices.retain(|choice| *choice != Self::Date(project.edition.as_of));
        }
        choices.extend(game.variants.keys().cloned().map(Self::Variant));
        let others = game
            .scenarios
            .keys()
            .filter(|&id| Some(id) != project.in_force.scenario_id.as_ref());
        choices.extend(others.cloned().map(Self::Scenario));
        if project.is_changed {
            choices.push(Self::Saved);
        }
        choices
    }
}

/// What the designer has asked the bots to play.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub games: u32,
    pub seed: u64,
    /// A side that is not here has the standard bot.
    pub bots: HashMap<SideId, Bot>,
    pub against: Option<Against>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            games: 500,
            seed: 1,
            bots: HashMap::new(),
            against: None,
        }
    }
}

impl Request {
    /// Whether the standard bot plays every side.
    pub fn is_all_standard(&self) -> bool {
        self.bots.values().all(|&bot| bot == Bot::Standard)
    }

    /// In the order of the sides.
    pub fn bots_for(&self, board: &Board) -> Vec<Bot> {
        let bot_of = |side: SideIx| self.bots.get(&board[side].id).copied().unwrap_or_default();
        board.sides().map(bot_of).collect()
    }

    /// The versions that are to be played, the earlier or plainer first.
    fn versions(&self, project: &Project) -> Result<Vec<Version>, String> {
        let game = project.game();
        let file = project.history().document();
        let shown = edition_on_show(project);
        let mut versions = Vec::new();
        match &self.against {
            None => versions.push(self.version(game.title().into(), file, shown)?),
            Some(Against::Saved) => {
                let name = Against::Saved.name(game);
                versions.push(self.version(name, project.saved(), shown.clone())?);
                versions.push(self.version("As edited".into(), file, shown)?);
            }
            Some(Against::Date(other)) => {
                let mut dates = [*other, shown.as_of];
                dates.sort();
                for as_of in dates {
                    let edition = Edition {
                        as_of,
                        ..shown.clone()
                    };
                    versions.push(self.version(Against::Date(as_of).name(game), file, edition)?);
                }
            }
            Some(Against::Scenario(other)) => {
                for id in [other].into_iter().chain(&shown.scenario) {
                    let edition = Edition {
                        scenario: Some(id.clone()),
                        ..shown.clone()
                    };
                    versions.push(self.version(game.name_of(Kind::Scenario, id), file, edition)?);
                }
            }
            Some(Against::Variant(id)) => {
                let name = game.name_of(Kind::Variant, id);
                let mut without = shown;
                without.variants.retain(|other| other != id);
                let mut with = without.clone();
                with.variants.push(id.clone());
                versions.push(self.version(format!("Without “{name}”"), file, without)?);
                versions.push(self.version(format!("With “{name}”"), file, with)?);
            }
        }
        Ok(versions)
    }

    fn version(&self, name: String, file: &Value, edition: Edition) -> Result<Version, String> {
        let start = match Playable::new(file, &edition) {
            Ok(playable) => playable.start(),
            Err(errors) => {
                let first = errors.first().map_or("", |first| &first.headline);
                return Err(format!(
                    "{name}: it has errors, so it cannot be played. {first}"
                ));
            }
        };
        let board = start.board();
        if board.scenario_id != edition.scenario {
            return Err(format!("{name}: it does not have this scenario."));
        }
        let bots = self.bots_for(board);
        Ok(Version {
            name,
            totals: Totals::default(),
            fingerprint: Fingerprint::of(board.reading(), edition.scenario.as_ref(), edition.as_of)
                .whole,
            file: file.clone(),
            edition,
            batch: Batch::new(start, bots, self.seed),
        })
    }
}

/// One version of the game, with the results of the games that were played on it.
pub struct Version {
    pub name: String,
    pub totals: Totals,
    pub fingerprint: Checksum,
    file: Value,
    pub edition: Edition,
    batch: Batch,
}

impl Version {
    /// The compiled game that was played.
    pub fn board(&self) -> &Board {
        self.batch.start().board()
    }

    /// Whether the playtest, which plays the game as it stands, can replay its games.
    pub fn is_current(&self, project: &Project) -> bool {
        self.file.is_just_like(project.history().document())
    }

    /// The record of one of its games, for the playtest to replay.
    pub fn record(&self, number: u32) -> String {
        Record::pinned_header(self.board(), &self.edition) + &self.batch.record(number)
    }
}

/// A batch that is being played, or has been.
pub struct Run {
    /// The game as it stood, if the versions are trials of other values.
    tried_on: Option<TriedValue>,
    pub request: Request,
    /// One, or several that are compared.
    pub versions: Vec<Version>,
    /// Each game, for every version. Absent once the threads have ended.
    inbox: Option<Receiver<Vec<Totals>>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Run {
    /// “Turn 3 (13:00)”, by the first version.
    pub fn turn_in_words(&self, turn: i64) -> String {
        self.versions[0].board().scenario.turn_in_words(turn as u32)
    }

    /// Sets the bots going. It fails with the reason, in a designer's words.
    pub fn start(request: &Request, project: &Project) -> Result<Self, String> {
        let versions = request.versions(project)?;
        if let [first, second] = &versions[..] {
            let sides = first.board().game().sides.keys();
            if !sides.eq(second.board().game().sides.keys()) {
                let text =
                    "The two versions have different sides, so their wins cannot be compared.";
                return Err(text.into());
            }
        }
        Ok(Self::of_versions(request, versions))
    }

    /// Plays a version of the game on show for each trial, which is a name and the value to change.
    /// A trial with no value is of the game as it is.
    pub fn of_values<'a>(
        request: &Request,
        project: &Project,
        trials: impl Iterator<Item = (String, Option<(&'a Path, &'a Value)>)>,
    ) -> Result<Self, String> {
        let as_it_is = game_on_show(project);
        let mut versions = Vec::new();
        for (name, change) in trials {
            let tried = match change {
                Some((path, value)) => {
                    TriedValue::new(&as_it_is.file, &as_it_is.edition, path, value)?
                }
                None => as_it_is.clone(),
            };
            versions.push(request.version(name, &tried.file, tried.edition)?);
        }
        let mut run = Self::of_versions(request, versions);
        run.tried_on = Some(as_it_is);
        Ok(run)
    }

    /// Sets the strong bot going on every side of the last version.
    pub fn second_opinion(&self) -> Option<Self> {
        let last = self.versions.last()?;
        let version = Version {
            name: last.name.clone(),
            totals: Totals::default(),
            fingerprint: last.fingerprint,
            file: last.file.clone(),
            edition: last.edition.clone(),
            batch: last.batch.played_by(Bot::Strong),
        };
        let request = Request {
            games: self.request.games.min(second_opinion::GAMES),
            ..self.request.clone()
        };
        Some(Self::of_versions(&request, vec![version]))
    }

    fn of_versions(request: &Request, versions: Vec<Version>) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let batches = versions
            .iter()
            .map(|version| version.batch.clone())
            .collect();
        let inbox = play_in_background(batches, request.games, is_cancelled.clone());
        Self {
            tried_on: None,
            request: request.clone(),
            versions,
            inbox: Some(inbox),
            is_cancelled,
        }
    }

    /// Takes in the games that have ended. False, once, if a fault has stopped the bots early.
    pub fn collect(&mut self) -> bool {
        while let Some(inbox) = &self.inbox {
            match inbox.try_recv() {
                Ok(all_totals) => {
                    for (version, totals) in self.versions.iter_mut().zip(all_totals) {
                        version.totals.absorb(totals);
                    }
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.inbox = None;
                    return self.played() == self.request.games as usize;
                }
            }
        }
        true
    }

    /// Stops the bots. The results that have come in stay.
    pub fn cancel(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        self.inbox = None;
    }

    /// Whether more results are to come.
    pub fn is_going(&self) -> bool {
        self.inbox.is_some()
    }

    /// How many games have ended.
    pub fn played(&self) -> usize {
        self.versions[0].totals.games.len()
    }

    /// Whether the game on show is no longer one of those that were played.
    pub fn is_stale(&self, project: &Project) -> bool {
        let shown = &project.in_force.scenario_id;
        if let Some(TriedValue { file, edition }) = &self.tried_on {
            return !file.is_just_like(project.history().document())
                || *edition != edition_on_show(project);
        }
        !self
            .versions
            .iter()
            .any(|version| version.is_current(project) && version.edition.scenario == *shown)
    }

    /// Lets trials of other values stand for the game as it now is.
    pub fn stand_for(&mut self, project: &Project) {
        self.tried_on = Some(game_on_show(project));
    }

    /// The games as a table.
    pub fn as_csv(&self) -> Result<String, String> {
        let versions: Vec<_> = self
            .versions
            .iter()
            .map(|version| (&*version.name, version.board(), &version.totals))
            .collect();
        as_csv(&versions).map_err(|error| error.to_string())
    }
}

/// Plays each game on every version, and sends its results as soon as it has ended.
fn play_in_background(
    batches: Vec<Batch>,
    games: u32,
    is_cancelled: Arc<AtomicBool>,
) -> Receiver<Vec<Totals>> {
    let (outbox, inbox) = channel();
    std::thread::spawn(move || {
        for_each_game(games, None, |number| {
            if is_cancelled.load(Ordering::Relaxed) {
                return Err(());
            }
            let results = batches.iter().map(|batch| Totals::of_game(batch, number));
            outbox.send(results.collect()).map_err(drop)
        })
    });
    inbox
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// With its scenario named, even where that is only the first by default.
fn edition_on_show(project: &Project) -> Edition {
    Edition {
        scenario: project.in_force.scenario_id.clone(),
        ..project.edition.clone()
    }
}

fn game_on_show(project: &Project) -> TriedValue {
    TriedValue {
        file: project.history().document().clone(),
        edition: edition_on_show(project),
    }
}

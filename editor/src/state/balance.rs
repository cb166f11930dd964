//! A batch of bot games: what is asked for, and the results as they come in.

use super::Project;
use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::Bot;
use sandtable_analysis::tally::{Tally, as_csv};
use sandtable_check::Playable;
use sandtable_format::document::Value;
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::{Game, Kind, SideId, VariantId};
use sandtable_rules::board::Board;
use sandtable_rules::play::Record;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

pub const MOST_GAMES: u32 = 100_000;

/// The other version of the game that is played on the same seeds.
#[derive(Clone, Debug, PartialEq)]
pub enum Against {
    Date(AsOf),
    /// The variant the other way than it is on show.
    Variant(VariantId),
    Saved,
}

impl Against {
    pub fn name(&self, game: &Game) -> String {
        match self {
            Self::Date(AsOf::Printed) => "As printed".into(),
            Self::Date(AsOf::Day(day)) => format!("As of {}", day.in_words()),
            Self::Date(AsOf::Latest) => "With all addenda".into(),
            Self::Variant(id) => format!("“{}” on and off", game.name_of(Kind::Variant, id)),
            Self::Saved => "As last saved".into(),
        }
    }

    /// All that differ from the game on show.
    pub fn choices(project: &Project) -> Vec<Self> {
        let dates = project.game().addenda_dates();
        let dates = dates.split_last().into_iter().flat_map(|(_, earlier)| {
            [AsOf::Printed]
                .into_iter()
                .chain(earlier.iter().copied().map(AsOf::Day))
                .chain([AsOf::Latest])
        });
        let dates = dates
            .filter(|&as_of| as_of != project.edition.as_of)
            .map(Self::Date);
        dates
            .chain(project.game().variants.keys().cloned().map(Self::Variant))
            .chain(project.is_changed.then_some(Self::Saved))
            .collect()
    }
}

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
    /// The name, file and edition of each version, the earlier or plainer first.
    fn versions(&self, project: &Project) -> Vec<(String, Value, Edition)> {
        let game = project.game();
        let file = project.history().document();
        let shown = Edition {
            scenario: project.in_force.scenario_id.clone(),
            ..project.edition.clone()
        };
        match &self.against {
            None => vec![(game.title().into(), file.clone(), shown)],
            Some(Against::Saved) => vec![
                (
                    Against::Saved.name(game),
                    project.saved().clone(),
                    shown.clone(),
                ),
                ("As edited".into(), file.clone(), shown),
            ],
            Some(Against::Date(other)) => {
                let mut dates = [*other, shown.as_of];
                dates.sort();
                dates
                    .map(|as_of| {
                        (
                            Against::Date(as_of).name(game),
                            file.clone(),
                            Edition {
                                as_of,
                                ..shown.clone()
                            },
                        )
                    })
                    .into()
            }
            Some(Against::Variant(id)) => [("Without", None), ("With", Some(id))]
                .map(|(word, on)| {
                    let variants = shown
                        .variants
                        .iter()
                        .filter(|&other| other != id)
                        .chain(on)
                        .cloned()
                        .collect();
                    (
                        format!("{word} “{}”", game.name_of(Kind::Variant, id)),
                        file.clone(),
                        Edition {
                            variants,
                            ..shown.clone()
                        },
                    )
                })
                .into(),
        }
    }
}

pub struct Version {
    pub name: String,
    pub tally: Tally,
    file: Value,
    pub edition: Edition,
    batch: Batch,
}

impl Version {
    pub fn board(&self) -> &Board {
        self.batch.start().board()
    }

    /// Whether the playtest, which plays the game as it stands, can replay its games.
    pub fn is_current(&self, project: &Project) -> bool {
        self.file == *project.history().document()
    }

    pub fn record(&self, number: u32) -> String {
        Record::pinned_header(self.board(), &self.edition) + &self.batch.record(number)
    }
}

pub struct Run {
    pub request: Request,
    /// One, or two that are compared.
    pub versions: Vec<Version>,
    /// Each game, for every version. Absent once the threads have ended.
    inbox: Option<Receiver<Vec<Tally>>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Run {
    /// Fails with the reason, in a designer's words.
    pub fn start(request: &Request, project: &Project) -> Result<Self, String> {
        let version = |(name, file, edition): (String, Value, Edition)| {
            let start = Playable::new(&file, &edition)
                .map_err(|errors| {
                    format!(
                        "{name}: it has errors, so it cannot be played. {}",
                        errors.first().map_or("", |first| &first.headline)
                    )
                })?
                .start();
            let board = start.board().clone();
            if board.scenario_id != edition.scenario {
                return Err(format!("{name}: it does not have this scenario."));
            }
            let bots = board
                .sides()
                .map(|side| {
                    request
                        .bots
                        .get(&board[side].id)
                        .copied()
                        .unwrap_or_default()
                })
                .collect();
            Ok(Version {
                name,
                tally: Tally::default(),
                file,
                edition,
                batch: Batch::new(start, bots, request.seed),
            })
        };
        let versions = request
            .versions(project)
            .into_iter()
            .map(version)
            .collect::<Result<Vec<_>, _>>()?;
        let sides = |version: &Version| {
            version
                .board()
                .game()
                .sides
                .keys()
                .cloned()
                .collect::<Vec<_>>()
        };
        if versions
            .iter()
            .any(|other| sides(other) != sides(&versions[0]))
        {
            return Err(
                "The two versions have different sides, so their wins cannot be compared.".into(),
            );
        }
        let (outbox, inbox) = channel();
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let batches: Vec<_> = versions.iter().map(|it| it.batch.clone()).collect();
        let games = request.games;
        let stop = is_cancelled.clone();
        std::thread::spawn(move || {
            for_each_game(games, None, |number| {
                if stop.load(Ordering::Relaxed) {
                    Err(())
                } else {
                    outbox
                        .send(
                            batches
                                .iter()
                                .map(|batch| Tally::of_game(batch, number))
                                .collect(),
                        )
                        .map_err(drop)
                }
            })
        });
        Ok(Self {
            request: request.clone(),
            versions,
            inbox: Some(inbox),
            is_cancelled,
        })
    }

    /// Takes in the games that have ended. False, once, if a fault has stopped the bots early.
    pub fn collect(&mut self) -> bool {
        while let Some(game) = self.inbox.as_ref().map(Receiver::try_recv) {
            match game {
                Ok(tallies) => {
                    for (version, tally) in self.versions.iter_mut().zip(tallies) {
                        version.tally.absorb(tally);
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

    /// What has come in stays.
    pub fn cancel(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        self.inbox = None;
    }

    pub fn is_going(&self) -> bool {
        self.inbox.is_some()
    }

    pub fn played(&self) -> usize {
        self.versions[0].tally.games.len()
    }

    /// Whether the game on show is no longer one of those that were played.
    pub fn is_stale(&self, project: &Project) -> bool {
        !self
            .versions
            .iter()
            .any(|it| it.is_current(project) && it.edition.scenario == project.in_force.scenario_id)
    }

    pub fn as_csv(&self) -> Result<String, String> {
        let versions: Vec<_> = self
            .versions
            .iter()
            .map(|it| (&*it.name, it.board(), &it.tally))
            .collect();
        as_csv(&versions).map_err(|error| error.to_string())
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

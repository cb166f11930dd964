//! The engine's stable surface: what the command line does, for other programs.

use sandtable_check::{Playable, Severity};
use sandtable_exchange::pack::StoredGame;
use sandtable_exchange::pictures::Album;
use sandtable_format::document::Value;
use sandtable_format::file::{ReadError, Source, line_and_column};
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{PicturePath, ScenarioId, VariantId};
use sandtable_rules::play::{GameChanged, Record, RecordError, State};
use std::ops::Range;

/// A game file that has been read. It may be full of mistakes.
#[derive(Debug)]
pub struct GameFile(
    Source,
    /// Where its pictures are, if it was read from a file.
    Option<Album>,
    /// What the designer chose, if it is a pack.
    Edition,
);

/// Which version of the game is meant. By default: every addendum, the first scenario, no variants.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A scenario's id.
    pub scenario: Option<String>,
    /// A date such as `2025-06-15`, or `printed`.
    pub as_of: Option<String>,
    /// The ids of the variants that are switched on.
    pub variants: Vec<String>,
}

/// Something that the validator found.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    /// The dotted key of the value at fault, in the game in force.
    pub path: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The bytes of [`GameFile::text`] that are at fault.
    #[serde(skip)]
    pub span: Range<usize>,
}

/// How far a record got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The state after the last line that was played, as `sandtable replay --json` prints it.
    pub state: serde_json::Value,
    /// What happened, in words.
    pub log: Vec<String>,
    /// The line at which it stopped, if it did not reach the end.
    pub fault: Option<RecordError>,
}

/// A moment of a record, with the edition that it is played in.
#[doc(hidden)]
pub struct Position {
    pub state: State,
    pub edition: Edition,
    pub game_changed: Option<GameChanged>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option that does not fit this game, such as a scenario that it does not have.
    #[error("{0}")]
    Options(String),
    /// The errors that bar play.
    #[error("the game has errors, so it cannot be played")]
    Unplayable(Vec<Finding>),
    /// The record's `scenario`, `as-of`, `variant` or `fingerprint` lines are wrong.
    #[error(transparent)]
    Record(#[from] RecordError),
}

impl GameFile {
    /// Reads a game's own file, or a pack.
    pub fn read(path: impl AsRef<std::path::Path>) -> Result<Self, ReadError> {
        let stored = StoredGame::read(path.as_ref())?;
        Ok(Self(stored.source, Some(stored.album), stored.chosen))
    }

    /// Such a game has no folder, so [`Self::check`] does not look for its pictures.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Ok(Self(Source::parse(text)?, None, Edition::default()))
    }

    /// The file's text, without any byte-order mark.
    pub fn text(&self) -> &str {
        self.0.text()
    }

    /// The findings of the chosen scenario or, if none is chosen, of all: errors first.
    pub fn check(&self, options: &Options) -> Result<Vec<Finding>, Error> {
        let review = || {
            let (edition, in_force) = self.resolve(options, Edition::default())?;
            let document = self.0.document();
            let missing = self
                .1
                .as_ref()
                .map(|album| album.missing(&PicturePath::all_in(document)))
                .unwrap_or_default();
            Ok::<_, Error>((
                sandtable_check::review(
                    document,
                    &edition,
                    &missing,
                    Some(&in_force.reading),
                    &Default::default(),
                    &|| false,
                ),
                in_force,
            ))
        };
        // Where each value is written is worked out meanwhile.
        let (review, in_force) = rayon::join(review, || self.0.locate(&Default::default())).0?;
        let findings = self.locate(&in_force, review.unwrap_or_default().findings);
        // The caller need not wait while a large game is taken apart.
        rayon::spawn(move || drop(in_force));
        Ok(findings)
    }

    /// The game in force, with the file's own keys.
    pub fn show(&self, options: &Options) -> Result<serde_json::Value, Error> {
        Ok(serde_json::json!(self.in_force(options)?))
    }

    /// The game in force, as the file would read with its changes written in.
    pub fn show_text(&self, options: &Options) -> Result<String, Error> {
        self.0
            .render(&self.in_force(options)?)
            .map_err(|error| Error::Options(error.to_string()))
    }

    /// Plays a record. The options override its `scenario`, `as-of` and `variant` lines.
    ///
    /// A record with a `fingerprint` is played on the game that it was made in. If no date gives that game,
    /// the log begins by saying so, and the state has the key `game_changed`.
    pub fn replay(&self, record: &str, options: &Options) -> Result<Replay, Error> {
        let record = Record::parse(record)?;
        let Position {
            mut state,
            game_changed,
            ..
        } = self.start_of(&record, options)?;
        let board = state.board().clone();
        let mut log: Vec<_> = game_changed.iter().map(GameChanged::in_words).collect();
        let mut tell =
            |state: &State| log.extend(state.log().iter().map(|event| event.describe(&board)));
        tell(&state);
        let fault = record.replay(&mut state, tell).err();
        let mut summary = state.summary();
        if let Some(changed) = game_changed {
            summary["game_changed"] = serde_json::json!({
                "message": changed.in_words(),
                "parts": changed.parts,
                "record_fingerprint": changed.played.to_string(),
                "game_fingerprint": changed.now.to_string(),
            });
        }
        Ok(Replay {
            state: summary,
            log,
            fault,
        })
    }

    /// The scenario at its start, for the command line's own use.
    #[doc(hidden)]
    pub fn start(&self, options: &Options) -> Result<(State, Edition), Error> {
        let start = self.start_of(&Record::default(), options)?;
        Ok((start.state, start.edition))
    }

    fn start_of(&self, record: &Record, options: &Options) -> Result<Position, Error> {
        let printed = self.0.document();
        let (mut edition, mut in_force) = self.resolve(options, record.edition.clone())?;
        let mut game_changed = record.changes_in(&in_force, edition.as_of);
        if game_changed.is_some()
            && options.as_of.is_none()
            && let Ok(as_of) = record.fitting_date(printed, &edition)
        {
            edition.as_of = as_of;
            in_force = InForce::resolve(printed, &edition, Some(&in_force));
            game_changed = None;
        }
        let playable = Playable::after(printed, &edition, Some(&in_force))
            .map_err(|errors| Error::Unplayable(self.locate(&in_force, errors)))?;
        edition.scenario = in_force.scenario_id;
        Ok(Position {
            state: playable.start(),
            edition,
            game_changed,
        })
    }

    /// Where a record leaves the game, for the command line's own use.
    #[doc(hidden)]
    pub fn position(&self, record: &str, options: &Options) -> Result<Position, Error> {
        let record = Record::parse(record)?;
        let mut position = self.start_of(&record, options)?;
        record.replay(&mut position.state, |_| {})?;
        Ok(position)
    }

    /// The text with every plain fix made, for the command line's own use.
    #[doc(hidden)]
    pub fn mend(&self, options: &Options) -> Result<sandtable_check::Mended, Error> {
        let (edition, _) = self.resolve(options, Edition::default())?;
        sandtable_check::mend(&self.0, &edition).map_err(|error| Error::Options(error.to_string()))
    }

    fn in_force(&self, options: &Options) -> Result<Value, Error> {
        Ok(self
            .resolve(options, Edition::default())?
            .1
            .reading
            .document
            .clone())
    }

    fn resolve(
        &self,
        options: &Options,
        mut edition: Edition,
    ) -> Result<(Edition, InForce), Error> {
        edition.scenario = options
            .scenario
            .as_deref()
            .map(ScenarioId::from)
            .or(edition.scenario);
        if let Some(as_of) = &options.as_of {
            edition.as_of = as_of.parse().map_err(Error::Options)?;
        }
        if !options.variants.is_empty() {
            edition.variants = options
                .variants
                .iter()
                .map(|id| VariantId::from(&**id))
                .collect();
        }
        let edition = edition.or(&self.2);
        let in_force = InForce::resolve(self.0.document(), &edition, None);
        match edition.lacking_in(in_force.game()) {
            Some(lacking) => Err(Error::Options(lacking)),
            None => Ok((edition, in_force)),
        }
    }

    fn locate(&self, in_force: &InForce, findings: Vec<sandtable_check::Finding>) -> Vec<Finding> {
        let line_starts: Vec<_> = [0]
            .into_iter()
            .chain(self.text().match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        let locate = |finding: sandtable_check::Finding| {
            let source = finding.source.as_ref().unwrap_or(&finding.path);
            let span = match source.words()[..] {
                ["map", "terrain" | "elevation", label]
                    if let Some(hex) = in_force.reading.ground.numbering.hex(label) =>
                {
                    self.0.locate_hex(&source.parent(), hex)
                }
                _ => self.0.locate(source),
            };
            let line = line_starts.partition_point(|&start| start <= span.start);
            let (_, column) = line_and_column(
                &self.text()[line_starts[line - 1]..],
                span.start - line_starts[line - 1],
            );
            Finding {
                code: finding.code,
                severity: finding.severity,
                message: finding.message(),
                path: finding.path.to_string(),
                line,
                column,
                span,
            }
        };
        findings.into_iter().map(locate).collect()
    }
}

//! The command line: arguments and printing. The work is the engine's.

mod arrivals;
mod check;
mod diff;
mod export;
mod export_art;
mod import;
mod import_map;
mod print;
mod progress;
mod simulate;
mod special_rules;
mod sweep;
mod units;

use crate::words::cannot_read;
use clap::{Args, CommandFactory, Parser, Subcommand};
use sandtable_engine::{Error, GameFile, Options, ReadError};
use sandtable_exchange::disk::read_text;
use sandtable_exchange::pack::StoredGame;
use sandtable_format::layers::{Edition, InForce};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// An editor for hex-and-counter wargames, with the rules engine inside.
#[derive(Parser)]
#[command(name = "sandtable", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A game to open in the editor, or a pack or a turn file to play
    game: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Report a game's mistakes
    Check(check::Check),
    /// Say what a finding's code means, why it matters and how to cure it
    Explain(check::Explain),
    /// Print the game in force, with its addenda, scenario and variants applied
    Show(GameArguments),
    /// Tell what differs between two dates, two variants or two files
    Diff(diff::Diff),
    /// Print the exact chance that each reinforcement enters the map on each turn
    Arrivals(GameArguments),
    /// Play games between bots and print who wins
    Simulate(simulate::Simulate),
    /// Play the same bot games on several values of one number, to find the fair one
    Sweep(sweep::Sweep),
    /// Play a game record and print how the game then stands
    Replay {
        #[command(flatten)]
        game: GameArguments,
        /// The record, or - for standard input
        record: PathBuf,
    },
    /// Bring another file into a game
    #[command(subcommand)]
    Import(import::Import),
    /// Write the map, a print-and-play kit, a VASSAL module, a pack for playtesters, the errata, the rules or the units
    Export(Box<export::Export>),
    /// Print a script with which a shell completes these commands
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
struct GameArguments {
    /// The game file, or a pack
    game: PathBuf,
    /// The scenario [default: the first; `check` covers all]
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// Apply the addenda up to this date only [default: all]
    #[arg(long, value_name = "DATE|printed")]
    as_of: Option<String>,
    /// Switch on an optional rule; may be repeated
    #[arg(long = "variant", value_name = "ID")]
    variants: Vec<String>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

/// Why the exit status is not 0, with what to tell standard error.
enum Failure {
    /// Status 1: the game has errors, or the record does not play.
    Found(String),
    /// Status 2: a wrong call, or a file that cannot be read.
    Unusable(String),
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => open_editor(arguments.game),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Explain(explain)) => explain.run(),
        Some(Command::Show(game)) => game.show(),
        Some(Command::Arrivals(game)) => game.arrivals(),
        Some(Command::Simulate(batch)) => batch.run(),
        Some(Command::Sweep(sweep)) => sweep.run(),
        Some(Command::Diff(diff)) => diff.run(),
        Some(Command::Replay { game, record }) => game.replay(&record),
        Some(Command::Import(import)) => import.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "sandtable", &mut script);
            print::line(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    };
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Found(message)) => (1, message),
        Err(Failure::Unusable(message)) => (2, message),
    };
    if !message.is_empty() {
        eprintln!("sandtable: {message}");
    }
    ExitCode::from(status)
}

fn open_editor(file: Option<PathBuf>) -> Result<(), Failure> {
    // The editor offers to mend a file that is no game, but can do nothing for one that is not there.
    if let Some((file, Err(error))) = file
        .as_deref()
        .filter(|file| !(file.is_file() && crate::app::is_for_players(file)))
        .map(|file| (file, crate::state::read_file(file)))
    {
        return Err(Failure::Unusable(cannot_read(file, &error)));
    }
    crate::app::launch(file.as_deref()).map_err(|error| {
        if let Some((file, Err(fault))) = file.as_deref().map(|file| (file, GameFile::read(file))) {
            return Failure::Unusable(cannot_read(file, &fault));
        }
Failure::Unusable(format!(
            "the editor needs a display, and could not open a window on one.\n\
             These commands need no display: sandtable check, sandtable show and sandtable replay. See sandtable --help.\n\
             The window system said: {error}"
        ))
    })
}

impl GameArguments {
    fn read(&self) -> Result<(GameFile, Options), Failure> {
        let game = GameFile::read(&self.game)
            .map_err(|error| Failure::Unusable(cannot_read(&self.game, &error)))?;
        let mut options = Options::default();
        options.scenario = self.scenario.clone();
        options.as_of = self.as_of.clone();
        options.variants = self.variants.clone();
        Ok((game, options))
    }

    /// The game with its pictures, and the edition of it that the flags choose.
    fn stored(&self) -> Result<(StoredGame, Edition), Failure> {
        let unusable = |cause| Failure::Unusable(format!("{}: {cause}", self.game.display()));
        let stored = StoredGame::read(&self.game)
            .map_err(|error| Failure::Unusable(cannot_read(&self.game, &error)))?;
        let as_of = self
            .as_of
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(unusable)?;
        let edition = Edition {
            scenario: self.scenario.as_deref().map(Into::into),
            as_of: as_of.unwrap_or_default(),
            variants: self.variants.iter().map(|id| id.as_str().into()).collect(),
        };
        let edition = edition.or(&stored.chosen);
        match edition.lacking_in(InForce::resolve(stored.source.document(), &edition, None).game())
        {
            Some(lacking) => Err(unusable(lacking)),
            None => Ok((stored, edition)),
        }
    }

    fn unusable(&self, error: Error) -> Failure {
        Failure::Unusable(format!("{}: {error}", self.game.display()))
    }

    /// Lists the errors that bar play, if that is what went wrong.
    fn unplayable(&self, game: &GameFile, error: Error) -> Failure {
        let Error::Unplayable(errors) = error else {
            return self.unusable(error);
        };
        print::findings(&self.game, game, &errors, self.json);
        Failure::Found(format!(
            "{} has errors, so it cannot be played",
            self.game.display()
        ))
    }

    fn show(&self) -> Result<(), Failure> {
        let (game, options) = self.read()?;
        let text = if self.json {
            game.show(&options).map(|json| format!("{json:#}"))
        } else {
            game.show_text(&options)
        };
        print::line(text.map_err(|error| self.unusable(error))?.trim_end());
        Ok(())
    }

    fn replay(&self, record: &Path) -> Result<(), Failure> {
        let (game, options) = self.read()?;
        let (name, text) = match record.to_str() {
            Some("-") => (Path::new("standard input"), read_text(std::io::stdin())),
            _ => (
                record,
                std::fs::File::open(record)
                    .map_err(ReadError::from)
                    .and_then(read_text),
            ),
        };
        let text = text.map_err(|error| Failure::Unusable(cannot_read(name, &error)))?;
        let fault = match game.replay(&text, &options) {
            Ok(replay) => {
                print::replay(&replay, self.json);
                replay.fault
            }
            Err(Error::Record(fault)) => Some(fault),
            Err(error) => return Err(self.unplayable(&game, error)),
        };
        fault.map_or(Ok(()), |fault| {
            Err(Failure::Found(format!(
                "{}:{}: {}",
                name.display(),
                fault.line,
                fault.message
            )))
        })
    }
}

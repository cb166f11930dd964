//! The command line: arguments and printing. The work is the engine's.

mod arrivals;
mod check;
mod diff;
mod export;
mod export_art;
mod import;
mod import_map;
mod import_units;
mod print;
mod progress;
mod simulate;
mod special_rules;
mod sweep;

use crate::words::cannot_read;
use clap::{Args, CommandFactory, Parser, Subcommand};
use sandtable_engine::{Error, GameFile, Options, ReadError, RecordError};
use sandtable_exchange::disk::{read_file, read_text};
use sandtable_exchange::pack::StoredGame;
use sandtable_format::layers::{Edition, InForce};
use sandtable_rules::play::State;
use std::fmt::Display;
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

impl Failure {
    /// A file cannot be used, for the cause given.
    fn in_file(file: &Path, cause: impl Display) -> Self {
        Self::Unusable(format!("{}: {cause}", file.display()))
    }

    fn unreadable(file: &Path, error: &ReadError) -> Self {
        Self::Unusable(cannot_read(file, error))
    }

    /// A record does not play beyond one of its lines.
    fn in_record(file: &Path, fault: &RecordError) -> Self {
        let RecordError { line, message, .. } = fault;
        Self::Found(format!("{}:{line}: {message}", file.display()))
    }
}

/// The name and the text of a file or, for `-`, of standard input.
fn read_input(file: &Path) -> Result<(&Path, String), Failure> {
    let (name, text) = match file.to_str() {
        Some("-") => (Path::new("standard input"), read_text(std::io::stdin())),
        _ => (file, read_file(file)),
    };
    let text = text.map_err(|error| Failure::unreadable(name, &error))?;
    Ok((name, text))
}

/// Does what the program's arguments ask for. With no command, that is to open the editor.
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
    if let Some(file) = &file
        && !(file.is_file() && crate::app::is_for_players(file))
    {
        crate::state::read_file(file).map_err(|error| Failure::unreadable(file, &error))?;
    }
    let Err(error) = crate::app::launch(file.as_deref()) else {
        return Ok(());
    };
    // With no window to show it in, a fault in the file is told here.
    if let Some(file) = &file {
        GameFile::read(file).map_err(|fault| Failure::unreadable(file, &fault))?;
    }
    Err(Failure::Unusable(format!(
        "the editor needs a display, and could not open a window on one.\n\
         These commands need no display: sandtable check, sandtable show and sandtable replay. See sandtable --help.\n\
         The window system said: {error}"
    )))
}

impl GameArguments {
    fn read(&self) -> Result<(GameFile, Options), Failure> {
        let game =
            GameFile::read(&self.game).map_err(|error| Failure::unreadable(&self.game, &error))?;
        let mut options = Options::default();
        options.scenario = self.scenario.clone();
        options.as_of = self.as_of.clone();
        options.variants = self.variants.clone();
        Ok((game, options))
    }

    /// The scenario at its start, and the edition that it is of.
    fn start(&self) -> Result<(State, Edition), Failure> {
        let (game, options) = self.read()?;
        game.start(&options)
            .map_err(|error| self.unplayable(&game, error))
    }

    /// The game with its pictures, and the edition of it that the flags choose.
    fn stored(&self) -> Result<(StoredGame, Edition), Failure> {
        let unusable = |cause| Failure::in_file(&self.game, cause);
        let stored = StoredGame::read(&self.game)
            .map_err(|error| Failure::unreadable(&self.game, &error))?;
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
        let in_force = InForce::resolve(stored.source.document(), &edition, None);
        match edition.lacking_in(in_force.game()) {
            Some(lacking) => Err(unusable(lacking)),
            None => Ok((stored, edition)),
        }
    }

    fn unusable(&self, error: Error) -> Failure {
        Failure::in_file(&self.game, error)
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
        let (name, text) = read_input(record)?;
        let fault = match game.replay(&text, &options) {
            Ok(replay) => {
                print::replay(&replay, self.json);
                replay.fault
            }
            Err(Error::Record(fault)) => Some(fault),
            Err(error) => return Err(self.unplayable(&game, error)),
        };
        match fault {
            Some(fault) => Err(Failure::in_record(name, &fault)),
            None => Ok(()),
        }
    }
}

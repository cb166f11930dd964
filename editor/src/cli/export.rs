//! `sandtable export`: writes a game in another format, which the output's extension names.

use super::{Failure, GameArguments, cannot_read, print};
use clap::{Args, ValueEnum};
use sandtable_engine::exchange::publish::{Format, Part, Publication, Published};
use sandtable_engine::exchange::sheet::read_day;
use sandtable_engine::exchange::units;
use sandtable_engine::file::{Source, write_atomically};
use sandtable_engine::layers::{Edition, InForce};
use sandtable_engine::model::Day;
use std::path::PathBuf;

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    game: GameArguments,
    /// The file to write: .md for Markdown, .html for a web page, .csv for the units
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value = "errata")]
    part: PartName,
    /// Only what has changed on or after this date [default: everything]
    #[arg(long, value_name = "DATE", value_parser = read_day)]
    since: Option<Day>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PartName {
    /// The errata sheet
    Errata,
    /// The living rulebook, with its values filled in and change bars
    Rules,
}

impl Export {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let (file, output) = (&self.game.game, self.output.display());
        let format = Format::of_file(&self.output);
        if format.is_none() && !self.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv")) {
            return Err(Failure::Unusable(format!("{output}: the file's name must end in .md, .html or .csv")));
        }
        let source = Source::read(file).map_err(|error| Failure::Unusable(cannot_read(file, &error)))?;
        let edition =
            self.edition(&source).map_err(|cause| Failure::Unusable(format!("{}: {cause}", file.display())))?;
        let part = match self.part {
            PartName::Errata => Part::Errata,
            PartName::Rules => Part::Rules,
        };
        let Published { text, faults } = match format {
            Some(format) => Publication { part, format, since: self.since, edition }.of(source.document()),
            None => {
                let text = units::as_csv(&InForce::resolve(source.document(), &edition, None).reading);
                Published { text, faults: Vec::new() }
            }
        };
        write_atomically(&self.output, &text).map_err(|error| Failure::Unusable(format!("{output}: {error}")))?;
        print::line(&match self.game.json {
            true => format!("{:#}", serde_json::json!({ "file": output.to_string(), "faults": faults })),
            false => format!("Wrote {output}."),
        });
        match faults[..] {
            [] => Ok(()),
            _ => Err(Failure::Found(format!("{} has errors. {}", file.display(), faults.join(" ")))),
        }
    }

    fn edition(&self, source: &Source) -> Result<Edition, String> {
        let edition = Edition {
            scenario: self.game.scenario.as_deref().map(Into::into),
            as_of: self.game.as_of.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            variants: self.game.variants.iter().map(|id| id.as_str().into()).collect(),
        };
        edition.lacking_in(InForce::resolve(source.document(), &edition, None).game()).map_or(Ok(edition), Err)
    }
}

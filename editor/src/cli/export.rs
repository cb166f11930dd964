//! `sandtable export`: writes a game in another format, which the output's extension names.

use super::export_art::ArtArguments;
use super::{Failure, GameArguments, print, progress};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sandtable_exchange::disk::{Guard, Output};
use sandtable_exchange::import::sheet::read_day;
use sandtable_exchange::import::units;
use sandtable_exchange::pack::{Pack, StoredGame, is_pack};
use sandtable_exchange::print::Part as KitPart;
use sandtable_exchange::print::Product;
use sandtable_exchange::print::publish::{Format, Part, Publication, Published};
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::Day;
use serde_json::json;
use std::fmt::Display;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    game: GameArguments,
    /// The file to write: .png or .svg for the map, .pdf for the kit, .vmod for VASSAL, .sandtable for a pack, .md or .html for a text, .csv for the units
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// For a text, errata [default] or rules. For a kit, any of them, split by commas [default: all]
    #[arg(long, value_parser = parts(), value_delimiter = ',', ignore_case = true)]
    part: Vec<KitPart>,
    /// Only what has changed on or after this date [default: everything]
    #[arg(long, value_name = "DATE", value_parser = read_day)]
    since: Option<Day>,
    #[command(flatten)]
    art: ArtArguments,
}

fn parts() -> impl TypedValueParser<Value = KitPart> {
    let named = |word: String| {
        KitPart::ALL
            .into_iter()
            .find(|part| part.word().eq_ignore_ascii_case(&word))
    };
    PossibleValuesParser::new(KitPart::ALL.map(KitPart::word))
        .try_map(move |word| named(word).ok_or("no such part"))
}

/// What is exported. The extension of the output tells.
#[derive(Clone, Copy)]
enum OutputKind {
    Art(Product),
    Pack,
    Text(Format),
    Units,
}

impl OutputKind {
    fn of(file: &Path) -> Option<Self> {
        let extension = file.extension().unwrap_or_default();
        if let Some(product) = Product::of_file(file) {
            Some(Self::Art(product))
        } else if is_pack(file) {
            Some(Self::Pack)
        } else if let Some(format) = Format::of_file(file) {
            Some(Self::Text(format))
        } else if extension.eq_ignore_ascii_case("csv") {
            Some(Self::Units)
        } else {
            None
        }
    }

    fn holds_several_scenarios(self) -> bool {
        match self {
            Self::Art(product) => product.holds_several_scenarios(),
            Self::Pack => true,
            Self::Text(_) | Self::Units => false,
        }
    }
}

impl Export {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let Some(kind) = OutputKind::of(&self.output) else {
            return Err(self.refusal(
                "the file's name must end in .png, .svg, .pdf, .vmod, .sandtable, .md, .html or .csv",
            ));
        };
        if self.art.all_scenarios && !kind.holds_several_scenarios() {
            return Err(self.refusal("--all-scenarios is for a kit, a module or a pack"));
        }
        let (stored, edition) = self.game.stored()?;
        self.guard()
            .check(&self.output, Output::Export)
            .map_err(|error| self.refusal(error))?;
        match kind {
            OutputKind::Art(product) => self.write_art(product, stored, edition),
            OutputKind::Pack => self.write_pack(&stored, edition),
            OutputKind::Text(format) => self.write_text(format, stored, edition),
            OutputKind::Units => self.write_units(&stored, &edition),
        }
    }

    /// Keeps the files that are read from being written over.
    fn guard(&self) -> Guard {
        let guard = Guard::of_file(&self.game.game);
        match &self.art.record {
            Some(record) => guard.reading(record),
            None => guard,
        }
    }

    /// Why the output is not written.
    fn refusal(&self, cause: impl Display) -> Failure {
        Failure::in_file(&self.output, cause)
    }

    fn refuse_part_and_since(&self) -> Result<(), Failure> {
        if self.since.is_some() || !self.part.is_empty() {
            return Err(self.refusal("--part and --since are for a kit or a text"));
        }
        Ok(())
    }

    fn part_of_text(&self) -> Result<Part, Failure> {
        match self.part[..] {
            [] | [KitPart::Errata] => Ok(Part::Errata),
            [KitPart::Rules] => Ok(Part::Rules),
            _ => Err(self.refusal("a text is either --part errata or --part rules")),
        }
    }

    fn write(&self, contents: &[u8]) -> Result<(), Failure> {
        self.guard()
            .write(&self.output, Output::Export, contents)
            .map_err(|error| self.refusal(error))
    }

    fn write_art(
        &self,
        product: Product,
        stored: StoredGame,
        edition: Edition,
    ) -> Result<(), Failure> {
        let mut choices = self.art.choices(product, edition, &self.game)?;
        if product != Product::Kit {
            self.refuse_part_and_since()?;
        }
        choices.kit.since = self.since;
        if !self.part.is_empty() {
            choices.kit.parts = self.part.iter().copied().collect();
        }
        let export =
            sandtable_exchange::Export::new(stored.source.document(), stored.album, &choices)
                .map_err(|error| self.refusal(error))?;
        let bytes = progress::watching(|progress| export.bytes(progress));
        self.write(&bytes.map_err(|error| self.refusal(error))?)?;
        self.tell(&export.summary(), &export.warnings());
        Ok(())
    }

    fn write_pack(&self, stored: &StoredGame, mut edition: Edition) -> Result<(), Failure> {
        self.refuse_part_and_since()?;
        if self.art.all_scenarios {
            edition.scenario = None;
        }
        let source = &stored.source;
        let pack = Pack::new(source, source.document(), &stored.album, &edition)
            .map_err(|why| Failure::Found(format!("{}: {why}", self.game.game.display())))?;
        self.write(&pack.bytes)?;
        self.tell(&pack.summary, &pack.warnings);
        Ok(())
    }

    fn write_text(
        &self,
        format: Format,
        stored: StoredGame,
        edition: Edition,
    ) -> Result<(), Failure> {
        let publication = Publication {
            part: self.part_of_text()?,
            format,
            since: self.since,
            edition,
        };
        let Published {
            text,
            faults,
            warnings,
        } = publication.of(stored.source.document(), stored.album);
        self.write(text.as_bytes())?;
        self.tell_of_text(&faults, &warnings);
        if faults.is_empty() {
            return Ok(());
        }
        let file = self.game.game.display();
        let faults = faults.join(" ");
        Err(Failure::Found(format!("{file} has errors. {faults}")))
    }

    fn write_units(&self, stored: &StoredGame, edition: &Edition) -> Result<(), Failure> {
        self.part_of_text()?;
        let in_force = InForce::resolve(stored.source.document(), edition, None);
        self.write(units::as_csv(&in_force.reading).as_bytes())?;
        self.tell_of_text(&[], &[]);
        Ok(())
    }

    fn tell(&self, summary: &str, warnings: &[String]) {
        let output = self.output.display().to_string();
        warn(warnings);
        if self.game.json {
            print::json(&json!({ "file": output, "summary": summary, "warnings": warnings }));
        } else {
            print::line(&format!("Wrote {output}: {summary}."));
        }
    }

    fn tell_of_text(&self, faults: &[String], warnings: &[String]) {
        let output = self.output.display().to_string();
        warn(warnings);
        if self.game.json {
            print::json(&json!({ "file": output, "faults": faults, "warnings": warnings }));
        } else {
            print::line(&format!("Wrote {output}."));
        }
    }
}

fn warn(warnings: &[String]) {
    for warning in warnings {
        eprintln!("sandtable: warning: {warning}");
    }
}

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
use std::path::PathBuf;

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

impl Export {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let output = self.output.display();
        let format = Format::of_file(&self.output);
        let product = Product::of_file(&self.output);
        if format.is_none()
            && product.is_none()
            && !is_pack(&self.output)
            && !self
                .output
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("csv"))
        {
            return Err(Failure::Unusable(format!(
                "{output}: the file's name must end in .png, .svg, .pdf, .vmod, .sandtable, .md, .html or .csv"
            )));
        }
        if self.art.all_scenarios
            && !product.is_some_and(Product::holds_several_scenarios)
            && !is_pack(&self.output)
        {
            return Err(Failure::Unusable(format!(
                "{output}: --all-scenarios is for a kit, a module or a pack"
            )));
        }
        let (stored, edition) = self.game.stored()?;
        self.guard()
            .check(&self.output, Output::Export)
            .map_err(|error| self.cannot_write(error))?;
        match product {
            Some(product) => self.write_art(product, stored, edition),
            None if is_pack(&self.output) => self.write_pack(&stored, edition),
            None => self.write_text(format, stored, edition),
        }
    }

    fn guard(&self) -> Guard {
        self.art
            .record
            .iter()
            .fold(Guard::of_file(&self.game.game), |guard, record| {
                guard.reading(record)
            })
    }

    fn cannot_write(&self, error: std::io::Error) -> Failure {
        Failure::Unusable(format!("{}: {error}", self.output.display()))
    }

    fn write(&self, contents: &[u8]) -> Result<(), Failure> {
        self.guard()
            .write(&self.output, Output::Export, contents)
            .map_err(|error| self.cannot_write(error))
    }

    fn write_art(
        &self,
        product: Product,
        stored: StoredGame,
        edition: Edition,
    ) -> Result<(), Failure> {
        let mut choices = self.art.choices(product, edition, &self.game)?;
        let output = self.output.display();
        if product != Product::Kit && (self.since.is_some() || !self.part.is_empty()) {
            return Err(Failure::Unusable(format!(
                "{output}: --part and --since are for a kit or a text"
            )));
        }
        choices.kit.since = self.since;
        if !self.part.is_empty() {
            choices.kit.parts = self.part.iter().copied().collect();
        }
        let refused = |error| Failure::Unusable(format!("{output}: {error}"));
        let export =
            sandtable_exchange::Export::new(stored.source.document(), stored.album, &choices)
                .map_err(refused)?;
        self.write(&progress::watching(|progress| export.bytes(progress)).map_err(refused)?)?;
        self.tell(&export.summary(), &export.warnings());
        Ok(())
    }

    fn write_pack(&self, stored: &StoredGame, edition: Edition) -> Result<(), Failure> {
        if self.since.is_some() || !self.part.is_empty() {
            return Err(Failure::Unusable(format!(
                "{}: --part and --since are for a kit or a text",
                self.output.display()
            )));
        }
        let chosen = Edition {
            scenario: if self.art.all_scenarios {
                None
            } else {
                edition.scenario
            },
            ..edition
        };
        let pack = Pack::new(
            &stored.source,
            stored.source.document(),
            &stored.album,
            &chosen,
        )
        .map_err(|why| Failure::Found(format!("{}: {why}", self.game.game.display())))?;
        self.write(&pack.bytes)?;
        self.tell(&pack.summary, &pack.warnings);
        Ok(())
    }

    fn tell(&self, summary: &str, warnings: &[String]) {
        let output = self.output.display();
        for warning in warnings {
            eprintln!("sandtable: warning: {warning}");
        }
        print::line(&if self.game.json {
            format!(
                "{:#}",
                serde_json::json!({ "file": output.to_string(), "summary": summary, "warnings": warnings })
            )
        } else {
            format!("Wrote {output}: {summary}.")
        });
    }

    fn write_text(
        &self,
        format: Option<Format>,
        stored: StoredGame,
        edition: Edition,
    ) -> Result<(), Failure> {
        let file = &self.game.game;
        let output = self.output.display();
        let part = match self.part[..] {
            [] | [KitPart::Errata] => Part::Errata,
            [KitPart::Rules] => Part::Rules,
            _ => {
                return Err(Failure::Unusable(format!(
                    "{output}: a text is either --part errata or --part rules"
                )));
            }
        };
        let Published {
            text,
            faults,
            warnings,
        } = match format {
            Some(format) => Publication {
                part,
                format,
                since: self.since,
                edition,
            }
            .of(stored.source.document(), stored.album),
            None => {
                let text = units::as_csv(
                    &InForce::resolve(stored.source.document(), &edition, None).reading,
                );
                Published {
                    text,
                    faults: Vec::new(),
                    warnings: Vec::new(),
                }
            }
        };
        self.write(text.as_bytes())?;
        for warning in &warnings {
            eprintln!("sandtable: warning: {warning}");
        }
        print::line(&if self.game.json {
            format!(
                "{:#}",
                serde_json::json!({ "file": output.to_string(), "faults": faults, "warnings": warnings })
            )
        } else {
            format!("Wrote {output}.")
        });
        match faults[..] {
            [] => Ok(()),
            _ => Err(Failure::Found(format!(
                "{} has errors. {}",
                file.display(),
                faults.join(" ")
            ))),
        }
    }
}

//! `sandtable diff`: what differs between two dates, two sets of variants or two files.

use super::{Failure, print};
use clap::Args;
use sandtable_exchange::import::sheet::read_day;
use sandtable_exchange::pack::StoredGame;
use sandtable_format::layers::{AsOf, Edition, InForce};
use sandtable_format::wording::compare;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Diff {
    /// The game file, or the earlier of two
    game: PathBuf,
    /// The later of two game files
    other: Option<PathBuf>,
    /// The date of the earlier side [default: printed; the later side's date if files or variants are compared]
    #[arg(long, value_name = "DATE|printed", value_parser = as_of)]
    from: Option<AsOf>,
    /// The date of the later side [default: all addenda]
    #[arg(long, visible_alias = "as-of", value_name = "DATE|printed", value_parser = as_of)]
    to: Option<AsOf>,
    /// Switch on an optional rule on the earlier side; may be repeated
    #[arg(long = "from-variant", value_name = "ID")]
    from_variants: Vec<String>,
    /// Switch on an optional rule on the later side; may be repeated
    #[arg(long = "variant", value_name = "ID")]
    variants: Vec<String>,
    /// The scenario whose own changes are in force on both sides [default: the first]
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

fn as_of(text: &str) -> Result<AsOf, String> {
    text.parse().or_else(|_| read_day(text).map(AsOf::Day))
}

impl Diff {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let to = self.to.unwrap_or_default();
        let is_of_dates =
            self.other.is_none() && self.variants.is_empty() && self.from_variants.is_empty();
        let usual_from = if is_of_dates { AsOf::Printed } else { to };
        let from = self.from.unwrap_or(usual_from);
        let later_file = self.other.as_ref().unwrap_or(&self.game);
        let before = self.side(&self.game, from, &self.from_variants)?;
        let after = self.side(later_file, to, &self.variants)?;
        let differences = compare(&before.reading, &after.reading);
        if self.json {
            let each = differences.iter().map(|change| {
                json!({
                    "path": change.path.to_string(),
                    "what": change.what,
                    "before": change.before,
                    "after": change.after,
                    "sentence": change.sentence(),
                })
            });
            print::json(&json!({ "differences": Vec::from_iter(each) }));
        } else if differences.is_empty() {
            print::line("The two are the same.");
        } else {
            for change in &differences {
                print::line(&change.sentence());
            }
        }
        Ok(())
    }

    fn side(&self, file: &Path, as_of: AsOf, variants: &[String]) -> Result<InForce, Failure> {
        let StoredGame { source, chosen, .. } =
            StoredGame::read(file).map_err(|error| Failure::unreadable(file, &error))?;
        let variants = variants.iter().map(|id| id.as_str().into()).collect();
        let edition = Edition {
            scenario: self.scenario.as_deref().map(Into::into),
            as_of,
            variants,
        };
        let edition = edition.or(&chosen);
        let in_force = InForce::resolve(source.document(), &edition, None);
        if let Some(lacking) = edition.lacking_in(in_force.game()) {
            return Err(Failure::in_file(file, lacking));
        }
        for skipped in &in_force.skipped {
            let layer = skipped.layer.describe(in_force.game());
            eprintln!(
                "sandtable: {}: the {layer} cannot be applied, and is left out",
                file.display()
            );
        }
        Ok(in_force)
    }
}

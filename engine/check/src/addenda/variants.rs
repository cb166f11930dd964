//! Optional rules that are switched off, and would break the game if they were on.

use crate::machinery::rank_findings::distinct;
use crate::machinery::run_checks::Checker;
use crate::machinery::{Chapter, Code, Finding, Report, Severity};
use rustc_hash::FxHashSet;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{Kind, VariantId, paths, references};

pub(crate) const BROKEN_VARIANT: Code = Code {
    name: "broken-variant",
    chapter: Chapter::Addenda,
    severities: &[Severity::Warning],
    means: "An optional rule that is switched off would give the game an error, alone and with any \
        one earlier variant. Variants are tried only while there are no errors.",
    matters: "Nobody notices until a player chooses it.",
    cure: "Switch the variant on to see all its errors, and mend its changes.",
    rests_on: &[],
};

/// Tries each variant that the edition has switched off.
pub(crate) fn run(
    checker: Checker,
    in_force: &InForce,
    edition: &Edition,
    report: &mut Report,
) -> Option<()> {
    let game = in_force.game();
    let file = ParedFile::new(checker.printed);
    for (index, id) in game.variants.keys().enumerate() {
        if edition.variants.contains(id) {
            continue;
        }
        let errors = errors_with(checker, &file, edition, vec![id.clone()])?;
        let Some(first) = errors.first() else {
            continue;
        };
        // It may be meant to build on one that comes before it.
        let builds_on = |earlier: &VariantId| {
            let both = vec![earlier.clone(), id.clone()];
            errors_with(checker, &file, edition, both).is_some_and(|errors| errors.is_empty())
        };
        if game.variants.keys().take(index).any(builds_on) {
            continue;
        }
        let name = game.name_of(Kind::Variant, id);
        let path = paths::variant(id);
        let headline = format!(
            "With “{name}” switched on, the game cannot be played. {}",
            first.headline
        );
        let finding = report.warning(&BROKEN_VARIANT, path.clone(), headline, &first.advice);
        finding.source = match &first.source {
            Some(source) if source.starts_with(&path.key("changes")) => Some(source.clone()),
            _ => Some(path),
        };
        finding.scenarios = errors
            .iter()
            .flat_map(|error| error.scenarios.clone())
            .collect();
        finding.proposals = first.proposals.clone();
    }
    Some(())
}

/// The errors of an edition in which just these variants are on.
fn errors_with(
    checker: Checker,
    file: &ParedFile,
    edition: &Edition,
    variants: Vec<VariantId>,
) -> Option<Vec<Finding>> {
    let printed = &file.keeping(&variants);
    let checker = Checker { printed, ..checker };
    let edition = Edition {
        variants,
        ..edition.clone()
    };
    let findings = distinct(checker.check_for_errors(&edition)?);
    Some(findings.into_iter().filter(Finding::is_error).collect())
}

/// A file without the variants that have no say in an edition. Were they all read again for each one
/// that is tried, the work would grow with the square of their number.
struct ParedFile<'a> {
    printed: &'a Value,
    /// The variants that another part of the file names, and would miss. `None` if all are kept.
    mentioned: Option<FxHashSet<String>>,
}

impl<'a> ParedFile<'a> {
    /// To read so few variants again costs less than to look for mentions of them.
    const FEW: usize = 10;

    fn new(printed: &'a Value) -> Self {
        let variants = printed.child("variants").and_then(Value::as_table);
        let mut mentioned = None;
        if variants.is_some_and(|variants| variants.len() > Self::FEW) {
            let names = mentioned.insert(FxHashSet::default());
            references(printed, |reference| {
                if reference.kind == Kind::Variant && !reference.defines {
                    names.insert(reference.name.to_owned());
                }
            });
        }
        Self { printed, mentioned }
    }

    fn keeping(&self, wanted: &[VariantId]) -> Value {
        let mut file = self.printed.clone();
        let variants = self.printed.child("variants").and_then(Value::as_table);
        if let (Some(variants), Some(mentioned)) = (variants, &self.mentioned) {
            let mut kept = Vec::new();
            for (id, variant) in variants {
                if mentioned.contains(&**id) || wanted.iter().any(|it| it.as_str() == &**id) {
                    kept.push((id.clone(), variant.clone()));
                }
            }
            file.put(Path::of(["variants"]).keys(), Value::table(kept));
        }
        file
    }
}

//! Optional rules that are switched off, and would break the game if they were on.

use super::{Chapter, Check, Code, Depth, Finding, Inquiry, Report, Run, Severity, distinct};
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{Kind, VariantId, paths};

pub(super) const CHECK: Check = Check::new(Run::Editions, &[&BROKEN_VARIANT]);

pub(super) const BROKEN_VARIANT: Code = Code {
    name: "broken-variant",
    chapter: Chapter::Changes,
    severities: &[Severity::Warning],
    means: "An optional rule that is switched off would give the game an error, alone and with any one earlier \
        variant. Variants are tried only while there are no errors.",
    matters: "Nobody notices until a player chooses it.",
    cure: "Switch the variant on to see all its errors, and mend its changes.",
    rests_on: &[],
};

pub(super) fn run(inquiry: Inquiry, in_force: &InForce, edition: &Edition) -> Option<Vec<Finding>> {
    let game = in_force.game();
    let mut report = Report::default();
    let errors_with = |variants: Vec<VariantId>| {
        let found = inquiry.findings(
            Depth::Errors,
            &Edition {
                variants,
                ..edition.clone()
            },
        )?;
        Some(
            distinct(found)
                .into_iter()
                .filter(|finding| finding.severity == Severity::Error)
                .collect::<Vec<_>>(),
        )
    };
    for (index, id) in game
        .variants
        .keys()
        .enumerate()
        .filter(|(_, id)| !edition.variants.contains(id))
    {
        let errors = errors_with(vec![id.clone()])?;
        let Some(first) = errors.first() else {
            continue;
        };
        // It may be meant to build on one that comes before it.
        let builds_on = |other: &VariantId| {
            errors_with(vec![other.clone(), id.clone()]).is_some_and(|it| it.is_empty())
        };
        if game.variants.keys().take(index).any(builds_on) {
            continue;
        }
        let name = game.name_of(Kind::Variant, id);
        let headline = format!(
            "With “{name}” switched on, the game cannot be played. {}",
            first.headline
        );
        let path = paths::variant(id);
        let changes = paths::variant(id).key("changes");
        let finding = report.warning(&BROKEN_VARIANT, path.clone(), headline, &first.advice);
        finding.source = first
            .source
            .clone()
            .filter(|source| source.starts_with(&changes))
            .or(Some(path));
        finding.scenarios = errors
            .iter()
            .flat_map(|error| error.scenarios.clone())
            .collect();
        finding.proposals = first.proposals.clone();
    }
    Some(report.findings)
}

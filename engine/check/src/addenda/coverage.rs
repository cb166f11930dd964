//! Rules in force that the rulebook does not explain, and sections on rules that are off.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use sandtable_format::document::{Path, Verb};
use sandtable_format::edit::DraftSection;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Game, Reading, Usage, paths};
use sandtable_format::wording::listed;

pub(crate) const CHECK: Check =
    Check::new(Run::Game(run), &[&RULE_NOT_COVERED, &SECTION_ON_NO_RULE]);

/// It reads the printed game, since a scenario, a variant or an addendum tells of its own changes.
pub(crate) const DRAFTS_CHECK: Check = Check::new(Run::Game(check_drafts), &[&DRAFT_OUT_OF_DATE]);

pub(crate) const DRAFT_OUT_OF_DATE: Code = Code {
    name: "draft-out-of-date",
    chapter: Chapter::Addenda,
    severities: &[Severity::Warning],
    means: "A section was drafted from a rule, and that rule has since been changed in a way that \
        its values do not show, such as an option switched off or a side renamed.",
    matters: "The rulebook teaches the rule as it was.",
    cure: "Have the section drafted afresh. If you have put it right yourself, keep your words.",
    rests_on: &[Part::Rulebook],
};

pub(crate) const RULE_NOT_COVERED: Code = Code {
    name: "rule-not-covered",
    chapter: Chapter::Addenda,
    severities: &[Severity::Hint],
    means: "A rule is in force, and no section of the rulebook governs it, shows one of its values \
        or has its name. A rulebook that covers less than half of the rules, as the exclusive rules \
        of a series game do, is not held to this.",
    matters: "Players on paper have only the rulebook, and will play another game than Sandtable \
        does.",
    cure: "Have the sections drafted, or name the rule under “Governs” in the one that explains it.",
    rests_on: &[Part::Rulebook, Part::Rules],
};

pub(crate) const SECTION_ON_NO_RULE: Code = Code {
    name: "section-on-no-rule",
    chapter: Chapter::Addenda,
    severities: &[Severity::Hint],
    means: "All that a section governs is of a rule that is switched off, in every scenario and \
        variant.",
    matters: "The rulebook teaches a rule that the game does not have.",
    cure: "Delete the section, or switch the rule on.",
    rests_on: &[Part::Rulebook, Part::Rules],
};

fn run(in_force: &InForce, report: &mut Report) {
    if !in_force.game().rulebook.is_empty() {
        check_rules(in_force, report);
        check_sections(in_force, report);
    }
}

fn check_rules(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let uncovered = DraftSection::uncovered(game);
    if uncovered.is_empty() || !DraftSection::are_mostly_covered(game) {
        return;
    }
    let titles = Vec::from_iter(uncovered.iter().map(|it| it.title.to_lowercase()));
    let headline = format!("No section of the rulebook covers {}.", listed(&titles));
    let advice =
        "Have it drafted, or name the rule under “Governs” in the section that explains it.";
    let title = if uncovered.len() == 1 {
        "Draft the missing section"
    } else {
        "Draft the missing sections"
    };
    let changes = DraftSection::changes_to_add(&uncovered, game).into_iter();
    report
        .hint(&RULE_NOT_COVERED, Path::of(["rulebook"]), headline, advice)
        .propose(Fix::new(title, changes.map(|it| (it.path, it.verb))));
}

fn check_sections(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (id, section) in game.rulebook.iter() {
        if section.governs.is_empty() || !section.governs.iter().all(|path| is_off(game, path)) {
            continue;
        }
        let usage = Usage::of(&in_force.reading);
        let may_be_switched_on = |path: &Path| usage.is_changed(&path.prefix(2));
        if section.governs.iter().any(may_be_switched_on) {
            continue;
        }
        let cited = game.citation_of(id);
        let headline = format!("Section {cited} explains a rule that is switched off.");
        let advice = "Delete the section, or switch the rule on.";
        report
            .hint(&SECTION_ON_NO_RULE, paths::section(id), headline, advice)
            .propose(Fix::remove(
                format!("Delete section {cited}"),
                paths::section(id),
            ));
    }
}

fn check_drafts(in_force: &InForce, report: &mut Report) {
    let mut sections = in_force.game().rulebook.values();
    if sections.all(|it| it.drafted.is_none()) {
        return;
    }
    let printed = Reading::of(in_force.printed.clone());
    let game = &printed.game;
    for (id, draft) in DraftSection::outdated(game) {
        let path = paths::section(id);
        let cited = game.citation_of(id);
        let headline = format!("The game has changed since section {cited} was drafted.");
        let advice = "Have it drafted afresh, or put it right and keep your words.";
        let stamp = (path.key("drafted"), Verb::To(draft.stamp()));
        let text = (path.key("text"), Verb::To(draft.text_in(game).into()));
        report
            .warning(&DRAFT_OUT_OF_DATE, path.key("text"), headline, advice)
            .propose(Fix::new("Draft it afresh", [text, stamp.clone()]))
            .propose(Fix::new("Keep my words", [stamp]));
    }
}

fn is_off(game: &Game, path: &Path) -> bool {
    let rules = &game.rules;
    match path.words()[..] {
        ["rules", "stacking", ..] => rules.stacking.is_none(),
        ["rules", "elevation", ..] => rules.elevation.is_none(),
        ["rules", "combat", ..] => rules.combat.is_none(),
        ["rules", "fire", ..] => rules.fire.is_none(),
        ["rules", "morale", ..] => rules.morale.is_none(),
        ["rules", "rout", ..] => rules.rout.is_none(),
        ["rules", "supply", ..] => rules.supply.is_none(),
        ["rules", "hidden", ..] => rules.hidden.is_none(),
        _ => false,
    }
}

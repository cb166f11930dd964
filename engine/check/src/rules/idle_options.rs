//! Options of melee that are switched on, and can never come into play.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use sandtable_format::document::Verb;
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Combat, Crowded, Game, Kind, RetreatChooser, Support, TableKind, codes_in, paths,
};
use sandtable_format::wording::listed;

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&IDLE_OPTION, &SUPPORT_WITHOUT_RANGE]);

pub(crate) const IDLE_OPTION: Code = Code {
    name: "idle-option",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning],
    means: "An option of advances, retreats or support is set, but what it needs is not: the \
        advance itself, a result that retreats, a stacking limit, a type that supports, or a \
        table that reads the defence.",
    matters: "The rulebook and the charts promise a rule that never applies.",
    cure: "Supply what it needs, or take the option away.",
    rests_on: &[Part::Rules],
};

pub(crate) const SUPPORT_WITHOUT_RANGE: Code = Code {
    name: "support-without-range",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning],
    means: "Units of a type that gives support have no range, or a range of 1.",
    matters: "A supporter stands at least two hexes from the fight, so they can never be one.",
    cure: "Give them a range of 2 or more, or take their type out of those that support.",
    rests_on: &[Part::Forces, Part::Rules],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let Some(melee) = &game.rules.combat else {
        return;
    };
    check_advance(game, melee, report);
    check_retreat(game, melee, report);
    if let Some(support) = &melee.support {
        check_support(game, melee, support, report);
        check_ranges(game, support, report);
    }
}

fn check_advance(game: &Game, melee: &Combat, report: &mut Report) {
    let options = game.rules.advance;
    let is_set = options.limit.is_some() || options.defender || options.compulsory;
    if !is_set || melee.advance {
        return;
    }
    let path = paths::rules().key("advance");
    let switch = paths::rules().key("combat").key("advance");
    let headline = "Options for advances are set, but there is no advance after combat.";
    let advice = "Switch the advance on under Melee, or take the options away.";
    report
        .warning(&IDLE_OPTION, path.clone(), headline.into(), advice)
        .propose(Fix::set("Switch on the advance after combat", switch, true))
        .propose(Fix::remove("Take the options away", path));
}

fn check_retreat(game: &Game, melee: &Combat, report: &mut Report) {
    let options = game.rules.retreat;
    let path = paths::rules().key("retreat");
    let minds_crowds = options.crowded != Crowded::Eliminate;
    if !minds_crowds && options.by == RetreatChooser::Owner {
        return;
    }
    if !has_retreats(game, melee) {
        let headline = "Options for retreats are set, but no result of melee is a retreat.";
        let advice = "Give a result a retreat, or take the options away.";
        report
            .warning(&IDLE_OPTION, path.clone(), headline.into(), advice)
            .propose(Fix::remove("Take the options away", path));
    } else if minds_crowds && game.rules.stacking.is_none() {
        let path = path.key("crowded");
        let headline = "There is a rule for retreats into full hexes, but no stacking limit.";
        let advice = "Switch stacking on, or take the option away.";
        report
            .warning(&IDLE_OPTION, path.clone(), headline.into(), advice)
            .propose(Fix::remove("Take the option away", path));
    }
}

/// A missing table is left to another check.
fn has_retreats(game: &Game, melee: &Combat) -> bool {
    let Some(table) = melee.table.as_ref().and_then(|id| game.tables.get(id)) else {
        return true;
    };
    let codes = table
        .rows
        .values()
        .flatten()
        .flat_map(|cell| codes_in(cell));
    let mut results = codes.filter_map(|code| game.results.get(code));
    results.any(|result| result.attacker.retreat > 0 || result.defender.retreat > 0)
}

fn check_support(game: &Game, melee: &Combat, support: &Support, report: &mut Report) {
    let path = paths::rules().key("combat").key("support");
    if support.types.is_empty() {
        let headline = "Artillery support is on, but no type of unit gives it.";
        let advice = "Add a type, or switch support off.";
        report
            .warning(&IDLE_OPTION, path.key("types"), headline.into(), advice)
            .propose(Fix::remove("Switch support off", path.clone()));
    }
    let table = melee.table.as_ref().and_then(|id| game.tables.get(id));
    if support.defender && table.is_some_and(|table| table.kind == Some(TableKind::Strength)) {
        let path = path.key("defender");
        let headline = "The defender may add support, but the table of melee ignores the defence.";
        let advice = "Use a table of odds or differences, or take the option away.";
        report
            .warning(&IDLE_OPTION, path.clone(), headline.into(), advice)
            .propose(Fix::remove("Take the option away", path));
    }
}

/// A type that is listed by mistake would give a finding for each unit, so they are told together.
fn check_ranges(game: &Game, support: &Support, report: &mut Report) {
    const MOST_NAMED: usize = 3;
    for unit_type in &support.types {
        let mut short = Vec::new();
        for (id, unit) in game.units.iter() {
            let reaches = unit.range.at(1).is_some_and(|range| range >= 2.0);
            if unit.unit_type.as_ref() == Some(unit_type) && !reaches {
                short.push(id);
            }
        }
        let Some(&first) = short.first() else {
            continue;
        };
        let named = short.iter().take(MOST_NAMED);
        let mut names: Vec<_> = named.map(|id| game.name_of(Kind::Unit, id)).collect();
        if short.len() > MOST_NAMED {
            names.push(format!("{} more", short.len() - MOST_NAMED));
        }
        let has = if short.len() == 1 { "has" } else { "have" };
        let headline = format!(
            "{} gives support, but {} {has} no range to give it from.",
            game.name_of(Kind::UnitType, unit_type),
            listed(&names)
        );
        let advice = "A supporter needs a range of 2 or more.";
        let path = paths::unit(first).key("range");
        let ranges = short
            .iter()
            .map(|id| (paths::unit(id).key("range"), Verb::To(2.into())));
        report
            .warning(&SUPPORT_WITHOUT_RANGE, path, headline, advice)
            .propose(Fix::new("Give a range of 2", ranges));
    }
}

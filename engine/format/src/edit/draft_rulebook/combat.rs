//! The drafted sections on combat, fire and morale.

use super::{Draft, as_text};
use crate::model::*;
use crate::wording::procedures;
use crate::wording::rules_in_words::use_of_table;

pub(super) fn write(draft: &mut Draft) {
    draft.chapter = "Combat";
    melee(draft);
    fire(draft);
    results(draft);
    draft.chapter = "Morale";
    morale(draft);
    disruption(draft);
    rout(draft);
}

fn has_phase(game: &Game, kind: PhaseKind) -> bool {
    game.rules.phases.values().any(|it| it.kind == Some(kind))
}

/// How to settle a fight on a table.
fn on_table(game: &Game, table: &TableId) -> String {
    let name = game.name_of(Kind::Table, table);
    let die = crate::document::Path::of(["tables", table.as_str(), "die"]);
    format!(
        "Use the table “{}”. {} Shift the column for terrain, roll {{{die}}}, and apply the result [[Results]].",
        as_text(&name),
        as_text(&use_of_table(game, table))
    )
}

fn melee(draft: &mut Draft) {
    let game = draft.game;
    let Some(rule) = &game.rules.combat else {
        return;
    };
    let section = draft.section("Attacks", &["rules.combat.table", "tables"]);
    section
        .say("In your combat phase, any of your combat units that are next to an enemy hex may attack it together. Each unit attacks once a phase, and each hex is attacked once.")
        .say("Add up the attackers' strength. Every combat unit in the hex defends, and terrain may multiply their total.");
    if let Some(table) = &rule.table {
        section.paragraph().say(on_table(game, table));
    }
    for (name, text) in procedures::of_melee(game) {
        let governs = match name {
            "Compulsory attacks" => &["rules.combat.compulsory"][..],
            "Several hexes" => &["rules.combat.several_hexes", "rules.combat.compulsory"],
            "Support" => &["rules.combat.support"],
            "Lower odds" => &["rules.combat.lower_odds"],
            _ => continue,
        };
        draft.section(name, governs).say(as_text(&text));
    }
}

fn fire(draft: &mut Draft) {
    let game = draft.game;
    let Some(rule) = &game.rules.fire else {
        return;
    };
    let section = draft.section("Fire", &["rules.fire"]);
    section
        .say("Units with a fire factor may add it together against one hex that each has in range and in sight. A hex may be shot at any number of times.")
        .say("A **line of sight** runs from centre to centre. Terrain that blocks sight blocks it, except in the two end hexes. Units never do.")
        .paragraph();
    if rule.fired_markers {
        section.say("A unit shoots once in the whole turn. Give it a Fired marker.");
    } else {
        section.say("A unit shoots once in a fire phase.");
        section.say_if(
            has_phase(game, PhaseKind::DefensiveFire),
            match rule.defensive_shots {
                Some(_) => "Its number of shots in defensive fire is {rules.fire.defensive_shots}.",
                None => "In defensive fire it may shoot once at each hex.",
            },
        );
    }
    if let Some(table) = &rule.table {
        section.say(on_table(game, table));
    }
}

fn results(draft: &mut Draft) {
    let game = draft.game;
    let rules = &game.rules;
    if rules.combat.is_none() && rules.fire.is_none() {
        return;
    }
    draft
        .section("Results", &["results"])
        .say("The defender takes his result first, and then the attacker. Each owner picks the units that suffer. A unit that loses a **step** is turned over, or is eliminated if that was its last.")
        .paragraph()
        .say("{results}");
    if game.result_that(|effects| effects.retreat > 0).is_some() {
        let chooser = match rules.retreat.by {
            RetreatChooser::Owner => "Its owner chooses the path.",
            RetreatChooser::Enemy => "Its enemy chooses the path.",
        };
        draft
            .section("Retreats", &["rules.retreat"])
            .say("Each hex of a retreat must be farther from where the unit began, open to it at some cost, and free of enemy combat units.")
            .say_if(rules.zoc.blocks_retreat, "It may not be in an enemy zone of control [[Zones of control]].")
            .say(chooser)
            .say("A unit with no path is eliminated.")
            .say(match rules.retreat.crowded {
                Crowded::Eliminate => "It may cross a full hex, but not end in one.",
                Crowded::RunOn => "If every path ends in a full hex, it goes on to the first that has room.",
                Crowded::Displace => "If every path ends in a full hex, it displaces a friend that is not in the fight, which retreats one hex in turn. No unit is displaced twice, and none may be lost by it.",
            });
    }
    if rules.combat.as_ref().is_some_and(|rule| rule.advance) {
        draft
            .section("Advance", &["rules.combat.advance", "rules.advance"])
            .say("When an attack leaves a hex empty, attackers that stood fast may enter it at once, as far as it has room.")
            .say_if(rules.advance.defender, "A defender who holds every hex may enter those that the attackers have left.")
            .say_if(rules.advance.limit.is_some(), "No more than {rules.advance.limit} may advance after one combat.")
            .say_if(rules.advance.compulsory, "One unit must, if any can.");
    }
}

fn morale(draft: &mut Draft) {
    let game = draft.game;
    let Some(rule) = &game.rules.morale else {
        return;
    };
    let modifiers = &rule.modifiers;
    let section = draft.section("Morale checks", &["rules.morale"]);
    section
        .say("To **check morale**, roll {rules.morale.die}. The unit passes if the roll is no more than its morale. If it fails, a unit in good order is disrupted, and a disrupted one routs [[Rout]].")
        .items([
            (true, "Subtract the command rating of the best friendly leader within a range of {rules.morale.leader_range}."),
            (rule.counter_modifier, "Add the unit's own morale modifier."),
            (modifiers.disrupted != 0, "Add {rules.morale.modifiers.disrupted} if it is disrupted."),
            (modifiers.routed != 0, "Add {rules.morale.modifiers.routed} if it is routed."),
            (modifiers.next_to_enemy != 0, "Add {rules.morale.modifiers.next_to_enemy} if it is next to an enemy combat unit."),
            (!modifiers.terrain.is_empty(), "Add what the terrain chart gives for its hex."),
        ]);
    if has_phase(game, PhaseKind::Rally) {
        section.paragraph().say("**Rally.** In your rally phase, each of your disrupted and routed units checks once. A disrupted unit that passes is in good order. A routed unit that passes is only disrupted, and one that fails runs again.");
    }
}

fn disruption(draft: &mut Draft) {
    let Some(rule) = draft.game.rules.disrupted else {
        return;
    };
    draft
        .section("Disruption", &["rules.disrupted"])
        .say("Mark a **disrupted** unit. It stays so until it rallies.")
        .items([
            (rule.no_attack, "It may not attack."),
            (rule.no_zoc, "It has no zone of control."),
        ])
        .multipliers(rule.times, "rules.disrupted.times");
}

fn rout(draft: &mut Draft) {
    let Some(rule) = &draft.game.rules.rout else {
        return;
    };
    draft
        .section("Rout", &["rules.rout"])
        .say("A unit that **routs** runs at once. The length of the run in hexes is {rules.rout.retreat}, whatever they cost.")
        .say_if(rule.step_loss, "It also loses a step, unless that is its last.")
        .items([
            (true, "Each hex must be farther from where it began, and nearer to a friendly leader or to its side's home. In its own movement phase it may move only so, too."),
            (true, "It may pass through other combat units, which then check morale [[Morale checks]], but may not end with one."),
            (rule.run_on, "If it would, it may run on to the first clear hex."),
            (true, "With no path it is eliminated."),
            (true, "While routed it cannot attack or shoot, and has no zone of control."),
            (rule.defense.is_some(), "It defends with a strength of {rules.rout.defense}."),
        ]);
}

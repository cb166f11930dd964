//! The drafted sections on the turn, movement, supply and the approach tracks.

use super::{Draft, as_text, has_leaders};
use crate::model::*;
use crate::wording::{names, procedures};

pub(super) fn write(draft: &mut Draft) {
    let rules = &draft.game.rules;
    draft.chapter = "The turn";
    if !rules.sequence.is_empty() {
        let section = draft.section("Sequence of play", &["rules.sequence", "rules.phases"]);
        section.say(
            "Each turn has these phases, in this order. One is finished before the next begins.",
        );
        section.paragraph().say("{rules.sequence}");
    }
    draft.chapter = "Movement";
    moving(draft);
    stacking(draft);
    zones_of_control(draft);
    elevation(draft);
    supply(draft);
    draft.chapter = "Off the map";
    tracks(draft);
    hidden_movement(draft);
}

fn moving(draft: &mut Draft) {
    let game = draft.game;
    draft
        .section("Moving", &["rules.movement", "terrain", "hexsides", "roads"])
        .say("In your movement phase you may move any of your units, each once. Finish one move before you begin the next.")
        .say("A unit pays **movement points** for each hex that it enters and each hexside that it crosses, as the terrain chart shows. It must be able to pay for the whole step.")
        .say_if(game.rules.movement.minimum_move, "A unit that has not moved may always enter one hex that is open to it, whatever that costs.")
        .paragraph()
        .say_if(!game.roads.is_empty(), "A step along a road costs the road's rate and nothing else.")
        .say("No unit may enter a hex that holds an enemy combat unit.")
        .say_if(has_leaders(game), "Leaders and HQs that are alone do not bar a hex, and are eliminated when an enemy combat unit enters it.")
        .say("A unit may leave the map from an edge hex. It is then eliminated, unless the scenario gives points for that.");
}

fn stacking(draft: &mut Draft) {
    let Some(rule) = draft.game.rules.stacking else {
        return;
    };
    let section = draft.section("Stacking", &["rules.stacking"]);
    section.say(match rule.by {
        StackingMeasure::Units => "The **stacking limit** is {rules.stacking.limit}: a hex holds no more combat units than that.",
        StackingMeasure::Strength => "The **stacking limit** is {rules.stacking.limit}: a hex holds no more points of printed strength than that.",
    });
    section.say("Leaders and HQs take no room.");
    section.say(match rule.checked {
        StackingCheck::Always => "The limit holds at every step, so a unit cannot pass through a full hex.",
        StackingCheck::EndOfPhase => "Units may pass through full hexes. If a hex is over the limit when a phase ends, its owner eliminates units until it is not.",
    });
}

fn zones_of_control(draft: &mut Draft) {
    let rule = draft.game.rules.zoc;
    let effects = [
        (rule.stop, "A unit that enters an enemy zone must stop."),
        (
            rule.lock,
            "A unit that begins its move in an enemy zone may not move.",
        ),
        (
            rule.enter_cost != 0.0,
            "Entering an enemy zone costs {rules.zoc.enter_cost} more.",
        ),
        (
            rule.leave_cost != 0.0,
            "Leaving an enemy zone costs {rules.zoc.leave_cost} more.",
        ),
        (
            rule.blocks_retreat,
            "A unit may not retreat into an enemy zone.",
        ),
    ];
    if effects.iter().any(|(holds, _)| *holds) {
        let can_rout = draft.game.rules.rout.is_some();
        let section = draft.section("Zones of control", &["rules.zoc"]);
        section.say("The six hexes round a combat unit are its **zone of control**.");
        section.say_if(can_rout, "A routed unit has none.");
        section.items(effects);
    }
}

fn elevation(draft: &mut Draft) {
    let Some(rule) = draft.game.rules.elevation else {
        return;
    };
    let section = draft.section("High ground", &["rules.elevation"]);
    section.say("Each hex has a level, which its tint shows.");
    section.items([
        (rule.up_cost != 0.0, "Off a road, each level climbed costs {rules.elevation.up_cost} more."),
        (rule.down_cost != 0.0, "Off a road, each level descended costs {rules.elevation.down_cost} more."),
        (rule.uphill_shift != 0, "If every attacker is lower than the defender, shift the column by {rules.elevation.uphill_shift}."),
        (rule.downhill_shift != 0, "If every attacker is higher than the defender, shift the column by {rules.elevation.downhill_shift}."),
        (rule.blocks_sight, "A hex that is higher than both ends of a line of sight blocks it. One that is lower than both never does."),
    ]);
}

fn supply(draft: &mut Draft) {
    let game = draft.game;
    let Some(rule) = &game.rules.supply else {
        return;
    };
    let section = draft.section("Supply", &["rules.supply"]);
    section
        .say("As each phase begins, every combat unit on the map traces a **line of supply** to one of its side's sources.")
        .say("The line takes only steps that the unit could take, and enters no hex with an enemy combat unit.")
        .say_if(rule.length.is_some(), "Its length in hexes is at most {rules.supply.length}.")
        .say_if(rule.cut_by_zoc, "It may not enter an enemy zone of control [[Zones of control]], unless a friendly combat unit stands there.");
    for (side, sources) in rule.sources.iter().filter(|(_, it)| !it.is_empty()) {
        let side = game.name_of(Kind::Side, side);
        section.item(as_text(&format!(
            "{side}: {}.",
            names(game, Kind::Area, sources)
        )));
    }
    section
        .paragraph()
        .say("A unit with no line is cut off until it next has one.");
    section.multipliers(rule.times, "rules.supply.times");
}

fn tracks(draft: &mut Draft) {
    let game = draft.game;
    if game.tracks.is_empty() {
        return;
    }
    let section = draft.section("Approach tracks", &["tracks", "rules.track"]);
    section.say("Some units march to the map along a track of boxes beside it.");
    let mut told = Vec::new();
    for (id, track) in game.tracks.iter() {
        let path = paths::track(id).key("speed");
        let speed = track.speed;
        let mut speeds = format!("foot {{{}}}", path.key("normal"));
        if speed.mounted() != speed.normal() {
            speeds += &format!(", mounted {{{}}}", path.key("mounted"));
        }
        if speed.leader() != speed.mounted() {
            speeds += &format!(", leaders alone {{{}}}", path.key("leader"));
        }
        let name = as_text(&game.name_of(Kind::Track, id));
        section.item(format!("**{name}.** Boxes a turn: {speeds}."));
        told.extend(procedures::of_track(game, track).into_iter().skip(1));
    }
    section
        .paragraph()
        .say("A unit that has just arrived in a box has used its move.");
    for (topic, text) in indexmap::IndexSet::<_>::from_iter(told) {
        section
            .paragraph()
            .say(format!("**{topic}.** {}", as_text(&text)));
    }
}

fn hidden_movement(draft: &mut Draft) {
    let game = draft.game;
    let Some(rule) = &game.rules.hidden else {
        return;
    };
    let sides = as_text(&names(game, Kind::Side, &rule.sides));
    draft
        .section("Hidden movement", &["rules.hidden"])
        .say("Units in one place may hide as a **force**. Set them aside, and put two markers in their place: one real, one a decoy. Each marker moves by itself, as the force would.")
        .say_if(!sides.is_empty(), format!("Only {sides} may hide."))
        .items([
            (true, "The most forces that a side may have hidden at one time is {rules.hidden.forces}."),
            (true, "Hiding is free as a force arrives or is set up. Later its cost in command points is {rules.hidden.cost}, and the units must be in good order and next to no enemy."),
            (true, "A marker has no zone of control and holds no hex, but no enemy may enter its hex."),
            (true, "Reveal a marker when an enemy is next to it, or when you wish in one of your phases. Remove a decoy. A real marker takes its decoy with it, and its units take its place."),
        ]);
}

//! The ordinary rules as players are told them. The charts and a drafted rulebook share these words.

use super::{capitalised, counted, listed, names};
use crate::model::*;

/// A phase, or a step of an activation, in the sequence of play.
pub struct PhaseInWords {
    pub number: usize,
    pub step: Option<usize>,
    pub name: String,
    pub what_is_done: String,
}

/// The phases of a turn in their order, each activation followed by its steps.
pub fn sequence_of_play(game: &Game) -> Vec<PhaseInWords> {
    let rules = &game.rules;
    let named = |id: &PhaseId, number, step| {
        let phase = rules.phases.get(id)?;
        Some(PhaseInWords {
            number,
            step,
            name: game.name_of(Kind::Phase, id),
            what_is_done: what_is_done(game, phase.kind, &phase.types, &phase.text),
        })
    };
    let mut sequence = Vec::new();
    let phases = rules
        .sequence
        .iter()
        .filter_map(|id| rules.phases.get_key_value(id));
    for ((id, phase), number) in phases.zip(1..) {
        sequence.extend(named(id, number, None));
        if phase.kind != Some(PhaseKind::Activate) {
            continue;
        }
        for (step, part) in phase.steps.iter().zip(1..) {
            match step {
                Step::Named(id) => sequence.extend(named(id, number, Some(part))),
                Step::Written(step) => sequence.push(PhaseInWords {
                    number,
                    step: Some(part),
                    name: name_of_step(step),
                    what_is_done: what_is_done(game, step.kind, &step.types, &step.text),
                }),
            }
        }
    }
    sequence
}

fn name_of_step(step: &WrittenStep) -> String {
    let side = step.side.as_ref().map_or("active", PhaseSide::as_str);
    name_or_id(step.name.as_deref(), format!("{side} side"))
}

fn what_is_done(
    game: &Game,
    kind: Option<PhaseKind>,
    types: &Option<Vec<UnitTypeId>>,
    text: &Option<String>,
) -> String {
    let what = match kind {
        None => "",
        Some(PhaseKind::Move) => "Move units.",
        Some(PhaseKind::Reinforce) => "Bring on reinforcements.",
        Some(PhaseKind::Fire) => "Fire at enemy units in range.",
        Some(PhaseKind::DefensiveFire) => "Fire in defence.",
        Some(PhaseKind::Combat) => "Attack enemy units in the next hex.",
        Some(PhaseKind::Rally) => "Try to rally disrupted and routed units.",
        Some(PhaseKind::Replace) => "Spend replacement steps.",
        Some(PhaseKind::Free) => text.as_deref().unwrap_or("Played by hand."),
        Some(PhaseKind::Activate) => {
            "Draw chits until none is left. Each formation that is drawn runs these steps."
        }
    };
    match types {
        Some(types) => {
            let types = names(game, Kind::UnitType, types).to_lowercase();
            format!("{what} Only {types}.")
        }
        None => what.into(),
    }
}

/// Some clauses as one sentence, or a dash if there are none.
pub fn sentence_of(clauses: &[String]) -> String {
    if clauses.is_empty() {
        return "–".into();
    }
    capitalised(&clauses.join("; ")) + "."
}

/// How long a scenario is, and what settles it.
pub fn length_in_words(scenario: &Scenario) -> Option<String> {
    let verdict = if scenario.outcomes.is_empty() {
        "Then the higher score wins."
    } else {
        "The outcomes below say who wins."
    };
    let last = scenario.turns?;
    let length = match scenario.first_turn() {
        1 => counted(last, "turn"),
        _ => format!("to the end of turn {last}"),
    };
    let times = match (
        scenario.name_of_turn(scenario.first_turn()),
        scenario.name_of_turn(last),
    ) {
        (Some(first), Some(last)) => format!(", from {first} to {last}"),
        _ => String::new(),
    };
    Some(format!("The game lasts {length}{times}. {verdict}"))
}

/// What a shift and a modifier do to an attack.
pub fn on_attack(shift: i32, modifier: i32) -> Vec<String> {
    let mut clauses = Vec::new();
    if shift != 0 {
        let way = if shift < 0 { "left" } else { "right" };
        clauses.push(format!("shift {} {way}", counted(shift.abs(), "column")));
    }
    if modifier != 0 {
        clauses.push(format!("{modifier:+} to the roll").replace('-', "−"));
    }
    clauses
}

/// What a result does to one side.
pub fn effects_in_words(effects: Effects) -> String {
    let some = |count: u32, verb: &str, noun: &str| {
        (count > 0).then(|| format!("{verb} {}", counted(count, noun)))
    };
    let clauses = [
        effects.eliminate.then(|| "all are eliminated".into()),
        some(effects.lose, "lose", "step"),
        effects
            .match_losses
            .then(|| "lose as much strength as the other side".into()),
        some(effects.disrupt, "disrupt", "unit"),
        effects.check.then(|| "all check morale".into()),
        some(effects.rout, "rout", "unit"),
        some(effects.retreat, "retreat", "hex"),
    ];
    sentence_of(&Vec::from_iter(clauses.into_iter().flatten()))
}

/// How a table's column is found, and what the rules that use it add.
pub fn use_of_table(game: &Game, table: &TableId) -> String {
    let kind = game.tables.get(table).and_then(|it| it.kind);
    let column = kind.map(|kind| match kind {
        TableKind::Odds => "Find the column by the odds, rounded down.",
        TableKind::Difference => "Find the column by the attacker's strength less the defender's.",
        TableKind::Strength => "Find the column by the attacker's strength.",
    });
    let mut sentences = indexmap::IndexSet::<String>::from_iter(column.map(String::from));
    if let Some(melee) = &game.rules.combat
        && melee.table.as_ref() == Some(table)
    {
        sentences.insert(below_in_words(melee.below_first_column).into());
        sentences.extend(melee.matchups.iter().map(|it| matchup_in_words(game, it)));
    }
    if let Some(fire) = &game.rules.fire
        && fire.table.as_ref() == Some(table)
    {
        sentences.insert(below_in_words(fire.below_first_column).into());
        sentences.extend(fire.matchups.iter().map(|it| matchup_in_words(game, it)));
    }
    Vec::from_iter(sentences).join(" ")
}

fn below_in_words(below: BelowFirstColumn) -> &'static str {
    match below {
        BelowFirstColumn::Refused => "Less than the first column is not allowed.",
        BelowFirstColumn::FirstColumn => "Less than the first column uses the first.",
        BelowFirstColumn::NoEffect => "Less than the first column has no effect.",
    }
}

/// “Cavalry against skirmishers: shift 1 column right.”
pub(super) fn matchup_in_words(game: &Game, matchup: &Matchup) -> String {
    let name = |id: &Option<UnitTypeId>| match id {
        Some(id) => game.name_of(Kind::UnitType, id),
        None => "Any unit".into(),
    };
    let effects = on_attack(matchup.shift, matchup.die_modifier);
    let effects = if effects.is_empty() {
        "no effect".into()
    } else {
        effects.join(", ")
    };
    format!(
        "{} against {}: {effects}.",
        name(&matchup.attacker),
        name(&matchup.defender).to_lowercase()
    )
}

/// What a victory condition gives its points for.
pub fn scored_for(game: &Game, scenario: &Scenario, victory: &Victory) -> String {
    let places = victory
        .areas
        .iter()
        .map(|it| game.full_name_of(Kind::Area, it));
    let places = listed(&Vec::from_iter(places));
    let within = if places.is_empty() {
        String::new()
    } else {
        format!(" in {places}")
    };
    let each = match victory.per {
        Per::Unit => "Each",
        Per::Step => "Each step of an",
        Per::Strength => "Each point of strength of an",
    };
    let mut words = match victory.goal {
        Some(Goal::Hexes) => format!("Each hex held: {places}."),
        Some(Goal::Eliminated) => format!("{each} enemy unit eliminated{within}."),
        Some(Goal::RoutedOrReduced) => {
            format!("{each} enemy unit on the map that is routed or reduced{within}.")
        }
        Some(Goal::Exits) => format!("{each} own unit that leaves the map from {places}."),
        None => String::new(),
    };
    let when = if scenario.held.is_empty() {
        "At the start"
    } else {
        "At the start, unless listed above"
    };
    if let Some(side) = &victory.held_by {
        words += &format!(" {when}: {}.", game.name_of(Kind::Side, side));
    }
    if let Some(points) = victory.wins_at {
        words += &format!(" {points} points from this win at once.");
    }
    words
}

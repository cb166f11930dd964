//! What the turns bring: reinforcements, and turn conditions.

use super::show_counters;
use super::special::sentence_at;
use crate::print::flow::{Flow, PLAIN, STRONG, Span, Style};
use crate::print::subject::Subject;
use sandtable_format::model::{
    Game, Kind, Order, Reinforcement, ReinforcementId, Scenario, SideId, name_or_id, paths,
};
use sandtable_format::wording::{compare, names};
use sandtable_scene::{Counter, ink};

/// By turn.
pub(crate) fn arrivals(scenario: &Scenario) -> Vec<(&ReinforcementId, &Reinforcement)> {
    let mut all: Vec<_> = scenario.reinforcements.iter().collect();
    all.sort_by_key(|(_, entry)| entry.turn);
    all
}

fn side_of<'a>(game: &'a Game, entry: &Reinforcement) -> Option<&'a SideId> {
    game.side_of_unit(game.units_in(entry).first()?)
}

/// A zone of up to `most` hexes is spelt out, since the map does not show it.
fn with_its_hexes(game: &Game, entrance: &str, most: usize) -> String {
    let name = game.name_of(Kind::Entrance, entrance);
    let zone = game.map.as_ref().and_then(|map| map.zones.get(entrance));
    match zone.filter(|zone| zone.edge.is_none() && (1..=most).contains(&zone.hexes.len())) {
        Some(zone) => format!("{name} ({})", names(game, Kind::Area, &zone.hexes)),
        None => name,
    }
}

/// Where and on what terms it comes.
fn terms(subject: &Subject, id: &ReinforcementId, entry: &Reinforcement) -> String {
    let game = subject.game();
    // A set-up cannot be made without knowing every hex of its zone.
    let most_hexes = if entry.turn == Some(0) { 200 } else { 6 };
    let ways: Vec<_> = entry
        .enter()
        .iter()
        .map(|way| with_its_hexes(game, way.as_str(), most_hexes))
        .collect();
    if entry.turn == Some(0) {
        return format!("Before play, its owner places it in {}.", ways.join(" or "));
    }
    let mut terms = format!("Enters at {}.", ways.join(" or "));
    if entry.when.is_some()
        && let Some(scenario) = &subject.in_force.scenario_id
    {
        terms += " ";
        terms += &sentence_at(subject, &paths::reinforcement(scenario, id));
    }
    if let Some(chance) = entry.chance {
        if let Some(on) = chance.on {
            let die = chance.die.unwrap_or_default();
            let rolls = on.to_string().replace('-', "–");
            terms += &format!(" Try {die} once a turn: it comes on a roll of {rolls}.");
        }
        if chance.tried {
            terms += " The first turn's roll has failed.";
        }
    }
    if let Some(draw) = entry.draw {
        terms += &format!(" Draw up to {draw} a turn at random.");
    }
    if entry.drawn > 0 {
        terms += &format!(" Of the first turn's draws, {} already made.", entry.drawn);
    }
    if entry.optional {
        terms += " It may be held back.";
    }
    terms
}

/// “Turn 3 (13:00)”.
pub(crate) fn turn_of(subject: &Subject, entry: &Reinforcement) -> String {
    let scenario = subject.scenario();
    scenario.map_or(String::new(), |it| {
        it.turn_in_words(entry.turn.unwrap_or(1))
    })
}

/// The heading of one reinforcement.
pub(crate) fn announce(
    flow: &mut Flow,
    subject: &Subject,
    id: &ReinforcementId,
    entry: &Reinforcement,
) {
    let game = subject.game();
    flow.gap(2.0);
    flow.leading(|flow| {
        let turn = Span::new(
            format!("{}   ", turn_of(subject, entry)),
            Style {
                color: ink::ROOF,
                ..STRONG
            },
        );
        let name = Span::new(format!("{}.  ", game.name_of_reinforcement(entry)), STRONG);
        flow.paragraph(&[turn, name, Span::new(terms(subject, id, entry), PLAIN)]);
        flow.gap(3.0);
    });
}

/// Those of one side, or of all.
pub(crate) fn reinforcements(flow: &mut Flow, subject: &Subject, side: Option<&SideId>) {
    let game = subject.game();
    let mut entries = subject.scenario().map(arrivals).unwrap_or_default();
    entries.retain(|(_, entry)| side.is_none() || side_of(game, entry) == side);
    if entries.iter().any(|(_, entry)| entry.turn != Some(0)) {
        flow.subheading("", "Still to come");
    }
    for (id, entry) in entries {
        announce(flow, subject, id, entry);
        let units = game.units_in(entry).into_iter();
        let faces = units.filter_map(|id| Counter::of(game, id, 1, Order::Good));
        show_counters(flow, faces.map(|face| (face, String::new())).collect());
    }
}

/// What each turn condition changes.
pub(crate) fn conditions(flow: &mut Flow, subject: &Subject) {
    let Some(scenario) = subject.scenario() else {
        return;
    };
    for (id, condition) in scenario.conditions.iter() {
        let before = &subject.in_force.reading;
        let after = subject.in_force.under(&[id]).reading;
        let mut heading = name_or_id(condition.name.as_deref(), id);
        if let Some(turns) = &condition.turns {
            let turns = turns.to_string().replace('-', "–");
            let noun = if turns.contains(['–', ',']) {
                "turns"
            } else {
                "turn"
            };
            heading += &format!(", {noun} {turns}");
        }
        flow.subheading("", &heading);
        if condition.when.is_some()
            && let Some(scenario) = &subject.in_force.scenario_id
        {
            flow.text(
                &sentence_at(subject, &paths::condition(scenario, id)),
                PLAIN,
            );
        }
        for told in &compare(before, &after) {
            flow.item("•", &[Span::new(told.announcement(subject.game()), PLAIN)]);
        }
    }
}

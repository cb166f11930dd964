//! What one side needs to begin: its briefing, where its units stand, and what is still to come.

use super::{show_counters, start, turns};
use crate::print::flow::{Flow, PLAIN, STRONG, Span, Style};
use crate::print::subject::Subject;
use crate::print::typeset::Typesetter;
use indexmap::IndexMap;
use sandtable_format::model::{
    CommandPoints, ForceId, Game, Kind, Order, Replacements, Scenario, SideId,
};
use sandtable_format::wording::{counted, names};
use sandtable_rules::board::Board;
use sandtable_scene::Counter;

/// Whether the other side must not read where this one starts.
fn has_secrets(game: &Game, scenario: &Scenario, side: &SideId) -> bool {
    let placed = scenario.hidden_forces.iter().flat_map(|force| &force.units);
    let mut units = placed
        .chain(&scenario.hidden)
        .flat_map(|force| game.units_of(force.as_str()));
    units.any(|unit| game.side_of_unit(unit) == Some(side))
}

/// A side's part of the card that both players read.
pub(crate) fn of_side(flow: &mut Flow, subject: &Subject, side: &SideId) {
    let game = subject.game();
    let Some(scenario) = subject.scenario() else {
        return;
    };
    flow.heading("", &format!("{} set-up", game.name_of(Kind::Side, side)));
    if has_secrets(game, scenario, side) {
        flow.text("This side has hidden forces. Its set-up is on a card of its own, which the other player does not read.", PLAIN);
    } else {
        forces(flow, subject, scenario, side);
    }
}

/// The card of a side with hidden forces, for its own player alone.
pub(crate) fn secrets(flow: &mut Flow, subject: &Subject, side: &SideId) {
    let game = subject.game();
    if let Some(scenario) = subject.scenario().filter(|it| has_secrets(game, it, side)) {
        let name = game.name_of(Kind::Side, side);
        flow.title(
            &format!("For the {name} player alone"),
            &format!("{}: {name} set-up", subject.setting()),
        );
        forces(flow, subject, scenario, side);
    }
}

/// A side's own card, as a module shows it.
pub(crate) fn for_module(flow: &mut Flow, subject: &Subject, side: &SideId) {
    if let Some(scenario) = subject.scenario() {
        flow.title(
            &subject.setting(),
            &format!("{} set-up", subject.game().name_of(Kind::Side, side)),
        );
        if has_secrets(subject.game(), scenario, side) {
            let text = "This side has hidden forces. Its pieces are laid out, and only its player sees what those are.";
            flow.text(text, PLAIN);
        } else {
            forces(flow, subject, scenario, side);
        }
    }
}

fn forces(flow: &mut Flow, subject: &Subject, scenario: &Scenario, side: &SideId) {
    let game = subject.game();
    let board = Board::compile(&subject.in_force);
    if let Some(briefing) = scenario.briefings.get(side) {
        Typesetter::new(subject).text(flow, briefing);
    }
    let lines = [
        particulars(game, scenario, side),
        start::of_side(&board, side),
        start::hidden_forces(&board, side),
    ];
    for line in lines.concat() {
        flow.item("•", &[Span::new(line, PLAIN)]);
    }
    at_the_start(flow, game, scenario, side);
    out_of_play(flow, game, scenario, side);
    turns::reinforcements(flow, subject, Some(side));
}

fn at_the_start(flow: &mut Flow, game: &Game, scenario: &Scenario, side: &SideId) {
    let mut forces = IndexMap::<_, Vec<_>>::new();
    for (id, setup) in scenario
        .setup
        .iter()
        .filter(|(id, _)| game.side_of_unit(id) == Some(side))
    {
        let Some((face, at)) = Counter::of(game, id, setup.step(), Order::Good).zip(setup.at())
        else {
            continue;
        };
        let state = if setup.order() == Order::Good {
            String::new()
        } else {
            format!(" {}", setup.order().word())
        };
        forces
            .entry(game.units[id].formation.as_ref())
            .or_default()
            .push((face, game.name_of(Kind::Spot, at) + &state));
    }
    if !forces.is_empty() {
        flow.subheading("", "At the start");
    }
    for (formation, mut counters) in forces {
        let mut name = formation.map_or(String::new(), |id| game.name_of(Kind::Formation, id));
        if counters.len() > 2 && counters.iter().all(|(_, at)| *at == counters[0].1) {
            name += &format!(", all in {}", counters[0].1);
            for (_, at) in &mut counters {
                at.clear();
            }
        }
        flow.leading(|flow| {
            flow.text(
                &name,
                Style {
                    color: sandtable_scene::ink::SOFT_INK,
                    ..STRONG
                },
            );
            flow.gap(2.0);
        });
        show_counters(flow, counters);
    }
}

/// The units that are gone before play begins, each over the last hex that it stood in.
fn out_of_play(flow: &mut Flow, game: &Game, scenario: &Scenario, side: &SideId) {
    for departure in start::DEPARTURES {
        let mut counters = Vec::new();
        for (id, entry) in &scenario.out_of_play {
            if entry.status == departure && game.side_of_unit(id) == Some(side) {
                let hex = entry
                    .hex
                    .as_ref()
                    .map(ToString::to_string)
                    .unwrap_or_default();
                counters.extend(
                    Counter::of(game, id, entry.step.unwrap_or(1), Order::Good)
                        .map(|face| (face, hex)),
                );
            }
        }
        if !counters.is_empty() {
            flow.subheading("", start::heading(departure));
            show_counters(flow, counters);
        }
    }
}

/// A side's command points, replacements, hidden forces and home, a line each.
fn particulars(game: &Game, scenario: &Scenario, side: &SideId) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(points) = scenario.command_points.get(side) {
        lines.push(command_points_in_words(points));
    }
    if let Some(replacements) = scenario.replacements.get(side) {
        lines.push(replacements_in_words(replacements, scenario.first_turn()));
    }
    let is_own = |force: &&ForceId| {
        let units = game.units_of(force.as_str());
        units
            .first()
            .is_some_and(|id| game.side_of_unit(id) == Some(side))
    };
    let hidden: Vec<_> = scenario.hidden.iter().filter(is_own).collect();
    if !hidden.is_empty() {
        lines.push(format!(
            "Hidden from the start: {}.",
            names(game, Kind::Force, &hidden)
        ));
    }
    if let Some(side) = game.sides.get(side)
        && !side.home.is_empty()
    {
        lines.push(format!("Home: {}.", names(game, Kind::Area, &side.home)));
    }
    lines
}

fn command_points_in_words(points: &CommandPoints) -> String {
    let mut words = format!("You begin with {}", counted(points.start, "command point"));
    if points.per_turn > 0 {
        words += &format!(", and {} more each later turn", points.per_turn);
        if let Some(most) = points.max {
            words += &format!(", up to {most}");
        }
    }
    words + "."
}

fn replacements_in_words(replacements: &Replacements, first_turn: u32) -> String {
    let mut in_hand = String::new();
    let mut from = replacements.from_turn.unwrap_or(1);
    if let Some(steps) = replacements.start {
        in_hand = format!("You begin with {}. ", counted(steps, "replacement step"));
        from = from.max(first_turn + 1);
    }
    let steps = counted(replacements.per_turn, "replacement step");
    let rest = if replacements.saved { "kept" } else { "lost" };
    format!(
        "{in_hand}From turn {from} you get {steps} a turn. Those that are not spent are {rest}."
    )
}

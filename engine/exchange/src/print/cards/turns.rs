//! The turn track, and the reinforcements that it leads to.

use super::show_counters;
use super::special::{TallyTrack, sentence_at};
use crate::print::abridge::abridged;
use crate::print::flow::{Flow, HAIRLINE, HEADING, PLAIN, STRONG, Span, Style, write_at};
use crate::print::subject::Subject;
use kurbo::{Point, Rect};
use sandtable_format::model::{
    Game, Kind, Order, Reinforcement, ReinforcementId, Scenario, SideId, name_or_id, paths,
};
use sandtable_scene::{Counter, Drawing, Face, Pen, ink, side_color};
use std::ops::RangeInclusive;

/// The most lines of news in one turn's box.
const MOST_NEWS: usize = 3;

/// By turn.
pub(crate) fn arrivals(scenario: &Scenario) -> Vec<(&ReinforcementId, &Reinforcement)> {
    let mut all: Vec<_> = scenario.reinforcements.iter().collect();
    all.sort_by_key(|(_, entry)| entry.turn);
    all
}

pub(crate) fn side_of<'a>(game: &'a Game, entry: &Reinforcement) -> Option<&'a SideId> {
    game.side_of_unit(game.units_in(entry).first()?)
}

/// A zone of up to `most` hexes is spelt out, since the map does not show it.
fn with_its_hexes(game: &Game, entrance: &str, most: usize) -> String {
    let name = game.name_of(Kind::Entrance, entrance);
    let zone = game.map.as_ref().and_then(|map| map.zones.get(entrance));
    match zone.filter(|zone| zone.edge.is_none() && (1..=most).contains(&zone.hexes.len())) {
        Some(zone) => format!("{name} ({})", super::names(game, Kind::Area, &zone.hexes)),
        None => name,
    }
}

/// Where and on what terms it comes.
pub(crate) fn terms(subject: &Subject, id: &ReinforcementId, entry: &Reinforcement) -> String {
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
    if let (Some(_), Some(scenario)) = (&entry.when, &subject.in_force.scenario_id) {
        terms += " ";
        terms += &sentence_at(subject, &paths::reinforcement(scenario, id));
    }
    if let Some((die, on)) = entry
        .chance
        .and_then(|chance| Some((chance.die.unwrap_or_default(), chance.on?)))
    {
        terms += &format!(
            " Try {die} once a turn: it comes on a roll of {}.",
            on.to_string().replace('-', "–")
        );
    }
    if entry.chance.is_some_and(|chance| chance.tried) {
        terms += " The first turn's roll has failed.";
    }
    terms.extend(
        entry
            .draw
            .map(|draw| format!(" Draw up to {draw} a turn at random.")),
    );
    if entry.drawn > 0 {
        terms += &format!(" Of the first turn's draws, {} already made.", entry.drawn);
    }
    terms
        + if entry.optional {
            " It may be held back."
        } else {
            ""
        }
}

/// A box for each turn, with room for a marker of this size. Returns where they are.
pub(crate) fn track(flow: &mut Flow, subject: &Subject, marker: f64) -> Vec<Rect> {
    let game = subject.game();
    let Some(scenario) = subject.scenario() else {
        return Vec::new();
    };
    flow.title(&subject.setting(), "Turn track");
    let width = flow.width / (flow.width / (marker + 40.0).max(76.0)).floor().max(1.0);
    flow.gallery(
        scenario.first_turn()..=scenario.turns.unwrap_or(0),
        (width, marker + 42.0),
        |turn, place| {
            let mut drawing = Drawing::default();
            let place = Rect {
                x1: place.x1 - 3.0,
                y1: place.y1 - 3.0,
                ..place
            };
            let holds = scenario
                .conditions
                .iter()
                .filter(|(_, it)| it.when.is_none() && it.allows_turn(turn));
            let mut news: Vec<_> = holds
                .map(|(id, it)| (name_or_id(it.name.as_deref(), id), ink::HINT))
                .collect();
            drawing.plate(
                Drawing::rounded(place, 3.0),
                if news.is_empty() {
                    ink::PALE
                } else {
                    ink::LILAC
                },
                Pen {
                    width: 0.8,
                    ..HAIRLINE
                },
            );
            // One that is overdue as play begins is due at once.
            let is_due = |entry: &&Reinforcement| {
                entry
                    .turn
                    .is_some_and(|due| due.max(scenario.first_turn()) == turn)
            };
            let due = scenario.reinforcements.values().filter(is_due);
            news.extend(due.map(|entry| {
                (
                    game.name_of_reinforcement(entry),
                    side_color(game, side_of(game, entry)).mixed(ink::INK, 0.3),
                )
            }));
            if news.len() > MOST_NEWS {
                news[MOST_NEWS - 1] = (
                    format!("and {} more", news.len() + 1 - MOST_NEWS),
                    ink::SOFT_INK,
                );
            }
            write_at(
                &mut drawing,
                &turn.to_string(),
                Style {
                    face: Face::SansBold,
                    ..HEADING
                },
                place.origin() + (6.0, 13.0),
                0.0,
            );
            for (line, (name, color)) in news.into_iter().take(MOST_NEWS).rev().enumerate() {
                let at = Point::new(place.center().x, place.y1 - 7.0 - 8.5 * line as f64);
                drawing
                    .text(abridged(&name, 24), at, Face::SansBold, 6.8, color)
                    .widest = place.width() - 6.0;
            }
            vec![drawing.into()]
        },
    )
}

/// The heading of one reinforcement.
pub(crate) fn announce(
    flow: &mut Flow,
    subject: &Subject,
    id: &ReinforcementId,
    entry: &Reinforcement,
) {
    let game = subject.game();
    flow.gap(6.0);
    flow.leading(|flow| {
        let turn = Span::new(
            format!("{}   ", entry.turn_in_words()),
            Style {
                color: ink::ROOF,
                ..STRONG
            },
        );
        let name = Span::new(format!("{}.  ", game.name_of_reinforcement(entry)), STRONG);
        flow.paragraph(
            &[turn, name, Span::new(terms(subject, id, entry), PLAIN)],
            0.0,
        );
        flow.gap(3.0);
    });
}

pub(crate) fn card(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    let Some(scenario) = subject.scenario() else {
        return;
    };
    track(flow, subject, subject.choices.counter.points());
    points_track(flow, scenario, subject.choices.counter.points());
    for tally in TallyTrack::all(game) {
        tally.draw(flow, subject, subject.choices.counter.points());
    }
    conditions(flow, subject, scenario);
    for (index, (id, entry)) in arrivals(scenario).into_iter().enumerate() {
        if index == 0 {
            flow.heading("", "Reinforcements");
        }
        announce(flow, subject, id, entry);
        let faces = game
            .units_in(entry)
            .into_iter()
            .filter_map(|id| Counter::of(game, id, 1, Order::Good));
        show_counters(flow, faces.map(|face| (face, String::new())).collect());
    }
}

/// A box for each number of command points that a side can have, as far as one row goes. Returns where they are.
pub(crate) fn points_track(flow: &mut Flow, scenario: &Scenario, marker: f64) -> Vec<Rect> {
    let later = scenario.turns.unwrap_or(1) - scenario.first_turn();
    let pools = scenario.command_points.values().map(|it| {
        (it.start + it.per_turn * later)
            .min(it.max.unwrap_or(u32::MAX))
            .max(it.start)
    });
    let Some(most) = pools.max() else {
        return Vec::new();
    };
    flow.heading("", "Command points");
    let most = most.min((flow.width / (marker + 8.0)) as u32 - 1);
    numbered_boxes(flow, 0..=most.into(), marker)
}

/// A track on which a marker of this size keeps count. Returns where its boxes are.
pub(super) fn numbered_boxes(
    flow: &mut Flow,
    numbers: RangeInclusive<i64>,
    marker: f64,
) -> Vec<Rect> {
    flow.gallery(numbers, (marker + 8.0, marker + 8.0), |points, place| {
        let mut drawing = Drawing::default();
        drawing.plate(
            Drawing::rounded(place.inflate(-1.5, -1.5), 3.0),
            ink::PALE,
            HAIRLINE,
        );
        drawing.text(
            points.to_string(),
            place.center(),
            Face::SansBold,
            14.0,
            ink::SOFT_INK,
        );
        vec![drawing.into()]
    })
}

/// What each turn condition changes.
fn conditions(flow: &mut Flow, subject: &Subject, scenario: &Scenario) {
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
        flow.heading("", &heading);
        if let (Some(_), Some(scenario)) = (&condition.when, &subject.in_force.scenario_id) {
            flow.text(
                &sentence_at(subject, &paths::condition(scenario, id)),
                PLAIN,
            );
        }
        for told in &sandtable_format::wording::compare(before, &after) {
            flow.item("•", &[Span::new(told.sentence(), PLAIN)]);
        }
    }
}

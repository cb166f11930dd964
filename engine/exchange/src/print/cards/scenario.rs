//! A scenario's card: its story, its own rules, each side's forces, and how it is won.

use super::{set_up, special, start, topics, turns};
use crate::print::flow::{Flow, PLAIN, SMALL, STRONG, Span};
use crate::print::subject::Subject;
use crate::print::typeset::Typesetter;
use sandtable_format::model::{Goal, Kind, Scenario, Zone, name_or_id};
use sandtable_format::wording::rules_in_words::{length_in_words, scored_for};
use sandtable_format::wording::{compare, counted};
use sandtable_rules::board::Board;

pub(crate) fn title(flow: &mut Flow, subject: &Subject) {
    flow.title(
        &format!("{} · Scenario", subject.game().title()),
        &subject.setting(),
    );
}

/// What both players read before they set up.
pub(crate) fn opening(flow: &mut Flow, subject: &Subject) {
    let Some(scenario) = subject.scenario() else {
        return;
    };
    Typesetter::new(subject).text(flow, scenario.briefing.as_deref().unwrap_or_default());
    let board = Board::compile(&subject.in_force);
    for line in length_in_words(scenario)
        .into_iter()
        .chain(start::for_all(&board))
    {
        flow.item("•", &[Span::new(line, PLAIN)]);
    }
    own_rules(flow, subject);
}

/// What the scenario changes, which the rulebook and the charts do not show.
fn own_rules(flow: &mut Flow, subject: &Subject) {
    let mut changes = compare(&subject.standard, &subject.in_force.reading);
    // The rest of the card shows the scenario as it is once changed.
    changes.retain(|told| told.path.words().first() != Some(&"scenarios"));
    if !changes.is_empty() {
        flow.heading("", "Special rules for this scenario");
    }
    for (told, number) in changes.iter().zip(1..) {
        flow.item(
            &format!("{number}."),
            &[Span::new(told.announcement(subject.game()), PLAIN)],
        );
    }
}

pub(crate) fn forces(flow: &mut Flow, subject: &Subject) {
    for side in subject.game().sides.keys() {
        set_up::of_side(flow, subject, side);
    }
}

pub(crate) fn victory(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    let Some(scenario) = subject.scenario() else {
        return;
    };
    if !scenario.victory.is_empty() {
        flow.heading("", "Victory");
    }
    for (id, victory) in scenario.victory.iter() {
        let name = name_or_id(victory.name.as_deref(), id);
        let scorer = victory
            .side
            .as_ref()
            .map_or("any side".into(), |it| game.name_of(Kind::Side, it));
        let points = counted(victory.points.unwrap_or(0), "point");
        let head = Span::new(format!("{name}: {points} to {scorer}.  "), STRONG);
        flow.item(
            "•",
            &[head, Span::new(scored_for(game, scenario, victory), PLAIN)],
        );
    }
    if has_objectives(scenario) {
        flow.text(
            "A hex is held by the side whose combat unit last stood in it or passed through.",
            SMALL,
        );
    }
    special::outcomes(flow, subject);
    zones(flow, subject);
}

pub(crate) fn has_objectives(scenario: &Scenario) -> bool {
    scenario
        .victory
        .values()
        .any(|victory| victory.goal == Some(Goal::Hexes))
}

/// The map does not show them.
fn zones(flow: &mut Flow, subject: &Subject) {
    const MOST_LABELS: usize = 150;
    let game = subject.game();
    let in_words = |zone: &Zone| {
        let mut parts = Vec::from_iter(
            zone.edge
                .map(|edge| format!("the whole {} edge", edge.word())),
        );
        parts.extend(
            zone.hexes
                .iter()
                .take(MOST_LABELS)
                .map(|area| game.name_of(Kind::Area, area)),
        );
        if zone.hexes.len() > MOST_LABELS {
            parts.push(format!("and {} more", zone.hexes.len() - MOST_LABELS));
        }
        sandtable_format::wording::capitalised(&parts.join(", ")) + "."
    };
    let zones = game.map.iter().flat_map(|map| map.zones.iter());
    let zones =
        Vec::from_iter(zones.map(|(id, zone)| (game.name_of(Kind::Zone, id), in_words(zone))));
    if !zones.is_empty() {
        flow.heading("", "Zones");
        topics(flow, zones);
    }
}

/// All of it, as a module shows it. That has the turn track and the arrivals on a board.
pub(crate) fn for_module(flow: &mut Flow, subject: &Subject) {
    if subject.scenario().is_some() {
        title(flow, subject);
        opening(flow, subject);
        turns::conditions(flow, subject);
        victory(flow, subject);
    }
}

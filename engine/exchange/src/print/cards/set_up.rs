//! What one side needs to begin: where its units stand, what is still to come, and how it scores.

use super::{counted, names, show_counters, special, start, turns};
use crate::print::flow::{Cell, Flow, PLAIN, SMALL, STRONG, Span, Style};
use crate::print::subject::Subject;
use indexmap::IndexMap;
use sandtable_format::model::{
    Departure, Game, Goal, Kind, Order, Per, Scenario, SideId, Victory, Zone, name_or_id,
};
use sandtable_rules::board::Board;
use sandtable_scene::Counter;

pub(crate) fn card(flow: &mut Flow, subject: &Subject, side: &SideId) {
    let game = subject.game();
    let Some(scenario) = subject.scenario() else {
        return;
    };
    flow.title(
        &subject.setting(),
        &format!("{} set-up", game.name_of(Kind::Side, side)),
    );
    let board = Board::compile(&subject.in_force);
    for line in particulars(game, scenario, side)
        .into_iter()
        .chain(start::lines(&board, side))
    {
        flow.item("•", &[Span::new(line, PLAIN)]);
    }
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
        flow.heading("", "At the start");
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
    out_of_play(flow, game, scenario, side);
    let own = turns::arrivals(scenario)
        .into_iter()
        .filter(|(_, entry)| turns::side_of(game, entry) == Some(side));
    let rows = own.map(|(id, entry)| {
        let turn = match entry.turn.unwrap_or(1) {
            0 => "Set-up".into(),
            turn => turn.to_string(),
        };
        let units = game.units_in(entry).len().to_string();
        vec![
            turn.into(),
            Cell::strong(game.name_of_reinforcement(entry)),
            units.into(),
            turns::terms(subject, id, entry).into(),
        ]
    });
    section(
        flow,
        "Still to come",
        &["Turn", "Force", "Units", ""],
        rows.collect(),
    );
    let rows = scenario.victory.iter().map(|(id, victory)| {
        let scorer = victory
            .side
            .as_ref()
            .map_or("Any".into(), |side| game.name_of(Kind::Side, side));
        let name = name_or_id(victory.name.as_deref(), id);
        let points = victory.points.unwrap_or(0).to_string();
        vec![
            Cell::strong(name),
            scorer.into(),
            points.into(),
            scored_for(game, scenario, victory).into(),
        ]
    });
    section(
        flow,
        "Victory",
        &["", "Side", "Points", "For"],
        rows.collect(),
    );
    if scenario
        .victory
        .values()
        .any(|victory| victory.goal == Some(Goal::Hexes))
    {
        flow.text(
            "A hex is held by the side whose combat unit last stood in it or passed through.",
            SMALL,
        );
    }
    special::outcomes(flow, subject);
    section(flow, "Zones", &["", "Hexes"], zones(subject));
}

/// The units that are gone before play begins, each over the last hex that it stood in.
fn out_of_play(flow: &mut Flow, game: &Game, scenario: &Scenario, side: &SideId) {
    for departure in [
        Departure::Eliminated,
        Departure::Exited,
        Departure::Withdrawn,
    ] {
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
            flow.heading("", start::heading(departure));
            show_counters(flow, counters);
        }
    }
}

/// The map does not show them.
fn zones(subject: &Subject) -> Vec<Vec<Cell>> {
    const MOST_LABELS: usize = 150;
    let game = subject.game();
    let row = |(id, zone): (_, &Zone)| {
        let edge = zone
            .edge
            .map(|edge| format!("the whole {} edge", edge.word()));
        let more = (zone.hexes.len() > MOST_LABELS)
            .then(|| format!("and {} more", zone.hexes.len() - MOST_LABELS));
        let hexes = edge
            .into_iter()
            .chain(
                zone.hexes
                    .iter()
                    .take(MOST_LABELS)
                    .map(|area| game.name_of(Kind::Area, area)),
            )
            .chain(more);
        vec![
            Cell::strong(game.name_of(Kind::Zone, id)),
            hexes.collect::<Vec<_>>().join(", ").into(),
        ]
    };
    game.map
        .iter()
        .flat_map(|map| map.zones.iter())
        .map(row)
        .collect()
}

fn section(flow: &mut Flow, heading: &str, columns: &[&str], rows: Vec<Vec<Cell>>) {
    if !rows.is_empty() {
        flow.heading("", heading);
        flow.table(columns, rows);
    }
}

fn particulars(game: &Game, scenario: &Scenario, side: &SideId) -> Vec<String> {
    let verdict = if scenario.outcomes.is_empty() {
        "Then the higher score wins."
    } else {
        "The outcomes below say who wins."
    };
    let length = scenario.turns.map(|last| match scenario.first_turn() {
        1 => format!("The game lasts {}. {verdict}", counted(last, "turn")),
        _ => format!("The game lasts to the end of turn {last}. {verdict}"),
    });
    let points = scenario.command_points.get(side).map(|points| {
        let more = if points.per_turn > 0 {
            format!(", and {} more each later turn", points.per_turn)
        } else {
            String::new()
        };
        let most = points
            .max
            .filter(|_| points.per_turn > 0)
            .map_or(String::new(), |most| format!(", up to {most}"));
        format!(
            "You begin with {}{more}{most}.",
            counted(points.start, "command point")
        )
    });
    let replacements = scenario.replacements.get(side).map(|it| {
        let steps = counted(it.per_turn, "replacement step");
        let rest = if it.saved { "kept" } else { "lost" };
        let from = it.from_turn.unwrap_or(1);
        let (in_hand, from) = match it.start {
            Some(steps) => (
                format!("You begin with {}. ", counted(steps, "replacement step")),
                from.max(scenario.first_turn() + 1),
            ),
            None => (String::new(), from),
        };
        format!(
            "{in_hand}From turn {from} you get {steps} a turn. Those that are not spent are {rest}."
        )
    });
    let is_own = |force: &&sandtable_format::model::ForceId| {
        game.units_of(force.as_str())
            .first()
            .is_some_and(|id| game.side_of_unit(id) == Some(side))
    };
    let hidden: Vec<_> = scenario.hidden.iter().filter(is_own).collect();
    let hidden = (!hidden.is_empty()).then(|| {
        format!(
            "Hidden from the start: {}.",
            names(game, Kind::Force, &hidden)
        )
    });
    let home = game
        .sides
        .get(side)
        .filter(|it| !it.home.is_empty())
        .map(|it| format!("Home: {}.", names(game, Kind::Area, &it.home)));
    [length, points, replacements, hidden, home]
        .into_iter()
        .flatten()
        .collect()
}

fn scored_for(game: &Game, scenario: &Scenario, victory: &Victory) -> String {
    let places = names(game, Kind::Area, &victory.areas);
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
    words.extend(
        victory
            .held_by
            .as_ref()
            .map(|side| format!(" {when}: {}.", game.name_of(Kind::Side, side))),
    );
    words.extend(
        victory
            .wins_at
            .map(|points| format!(" {points} points from this win at once.")),
    );
    words
}

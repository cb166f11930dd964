//! How a scenario takes up a game that is under way, in words for the set-up cards.

use sandtable_format::model::{BoxId, Decoy, Departure, Game, HiddenForce, Kind, SideId};
use sandtable_format::wording::{counted, listed, names};
use sandtable_rules::board::{Bearer, Board, Place, SideIx, UnitIx};

/// The ways of being out of play, in the order in which they are listed.
pub(crate) const DEPARTURES: [Departure; 3] = [
    Departure::Eliminated,
    Departure::Exited,
    Departure::Withdrawn,
];

/// When play begins, and how things then stand for both sides.
pub(crate) fn for_all(board: &Board) -> Vec<String> {
    let game = board.game();
    let mut lines = moment(board);
    for (holder, areas) in &board.scenario.held {
        if !areas.is_empty() {
            let holder = game.name_of(Kind::Side, holder);
            let areas = names(game, Kind::Area, areas);
            lines.push(format!("{holder} holds {areas} as play begins."));
        }
    }
    for (id, tally) in game.rules.tallies.iter() {
        let start = board
            .scenario
            .start
            .tallies
            .get(id)
            .copied()
            .unwrap_or(tally.start);
        lines.push(format!(
            "{} starts at {}.",
            game.name_of(Kind::Tally, id),
            tally.limited(start.into())
        ));
    }
    lines
}

fn index_of(board: &Board, side: &SideId) -> Option<SideIx> {
    board.sides().find(|&it| board[it].id == *side)
}

/// What a side has done by the time that play begins.
pub(crate) fn of_side(board: &Board, side: &SideId) -> Vec<String> {
    let Some(own) = index_of(board, side) else {
        return Vec::new();
    };
    [
        marked(board, own),
        on_tracks(board, own),
        earlier_in_the_turn(board, own),
    ]
    .concat()
}

/// Where a side's hidden forces and their decoys are.
pub(crate) fn hidden_forces(board: &Board, side: &SideId) -> Vec<String> {
    let forces = board.scenario.hidden_forces.iter();
    forces
        .filter_map(|force| hidden_force(board, index_of(board, side)?, force))
        .collect()
}

/// The markers that a side's units and the hexes begin with, and the points that it has scored.
fn marked(board: &Board, side: SideIx) -> Vec<String> {
    let ledger = &board.start().ledger;
    let mut lines = Vec::new();
    for state in board.states() {
        let mut names = Vec::new();
        for unit in board.units().filter(|&unit| board[unit].side == Some(side)) {
            if ledger.has(Bearer::Unit(unit), state) {
                names.push(board.unit_name(unit));
            }
        }
        for hex in ledger.marked_hexes() {
            if ledger.has(Bearer::Hex(hex), state) {
                names.push(format!("hex {}", board.ground().label(hex)));
            }
        }
        if !names.is_empty() {
            lines.push(format!("Marked {}: {}.", board[state].name, listed(&names)));
        }
    }
    if ledger.scored(side) != 0 {
        let points = counted(ledger.scored(side), "point");
        lines.push(format!("You have scored {points} by special rules."));
    }
    lines
}

/// The turn, the phase and the chits, unless play begins at the beginning.
fn moment(board: &Board) -> Vec<String> {
    let start = &board.scenario.start;
    let phase = board.first_phase();
    if board.sequence.is_empty()
        || (board.first_turn() == 1 && phase == Default::default() && start.cup.is_none())
    {
        return Vec::new();
    }
    let repeat = match board.occurrence_of(phase.phase) {
        1 => String::new(),
        times => format!(" (number {times} of that name in the turn)"),
    };
    let mut lines = vec![format!(
        "Play begins on turn {}, with {}{repeat}.",
        board.scenario.turn_with_name(board.first_turn()),
        board.phase_name(phase)
    )];
    match &start.cup {
        Some(cup) if cup.is_empty() => lines.push("No chit is left in the cup.".into()),
        Some(cup) => lines.push(format!(
            "Left in the cup: {}.",
            names(board.game(), Kind::Formation, cup)
        )),
        None => {}
    }
    lines
}

/// “has come from Camp, and has turned around”.
fn way(game: &Game, came_from: &BoxId, has_turned: bool) -> String {
    let turned = if has_turned {
        ", and has turned around"
    } else {
        ""
    };
    format!(
        "has come from {}{turned}",
        game.name_of(Kind::Box, came_from)
    )
}

fn unit_names(board: &Board, units: &[UnitIx]) -> String {
    listed(&Vec::from_iter(
        units.iter().map(|&unit| board.unit_name(unit)),
    ))
}

/// A line for the units of each box that face one way, or came as one group.
fn on_tracks(board: &Board, side: SideIx) -> Vec<String> {
    let mut alike = indexmap::IndexMap::<_, Vec<UnitIx>>::new();
    for unit in board.units().filter(|&unit| board[unit].side == Some(side)) {
        let place = board.start()[unit].at;
        if let (Place::Box(_), Some(setup)) = (place, board.scenario.setup.get(&board[unit].id)) {
            alike
                .entry((place, setup.came_from(), setup.has_turned(), setup.group()))
                .or_default()
                .push(unit);
        }
    }
    let mut lines = Vec::new();
    for ((place, came_from, has_turned, group), units) in alike {
        let mut facts = Vec::from_iter(group.map(|group| format!("is in group {group}")));
        facts.extend(came_from.map(|behind| way(board.game(), behind, has_turned)));
        if !facts.is_empty() {
            let each = if units.len() > 1 { "each of " } else { "" };
            let who = unit_names(board, &units);
            lines.push(format!(
                "In {}, {each}{who} {}.",
                board.place_name(place),
                facts.join(" and ")
            ));
        }
    }
    lines
}

fn hidden_force(board: &Board, side: SideIx, force: &HiddenForce) -> Option<String> {
    let units = board.members_of(force);
    let first = *units.first()?;
    if board[first].side != Some(side) {
        return None;
    }
    let number = force
        .number
        .map_or(String::new(), |number| format!(" {number}"));
    let place = board.place_name(board.start()[first].at);
    let mut line = format!(
        "Hidden force{number} is {}. Its real marker is in {place}. ",
        unit_names(board, &units)
    );
    line += &decoy_in_words(board.game(), force);
    Some(line)
}

fn decoy_in_words(game: &Game, force: &HiddenForce) -> String {
    if force.no_decoy {
        return "Its decoy is gone.".into();
    }
    let Some(decoy @ Decoy { at: Some(spot), .. }) = &force.decoy else {
        return "Its decoy is with it.".into();
    };
    let mut facts = vec![format!("is in {}", game.name_of(Kind::Spot, spot))];
    if let Some(behind) = &decoy.came_from {
        facts.push(way(game, behind, decoy.turned));
    }
    if decoy.moved {
        facts.push("has moved this turn".into());
    }
    if decoy.arrived {
        facts.push("has arrived this turn".into());
    }
    if decoy.no_extra_box {
        facts.push("can buy no extra box this turn".into());
    }
    format!("Its decoy {}.", facts.join("; it "))
}

fn earlier_in_the_turn(board: &Board, side: SideIx) -> Vec<String> {
    let start = &board.scenario.start;
    let marks = [
        ("Have moved this turn", &start.moved),
        ("Have fired this turn", &start.fired),
        ("Have arrived in a box this turn", &start.arrived),
        ("Can buy no extra box this turn", &start.no_extra_box),
    ];
    let mut lines = Vec::new();
    for (words, forces) in marks {
        let own: Vec<_> = board
            .units_of(forces)
            .into_iter()
            .filter(|&unit| board[unit].side == Some(side))
            .collect();
        if !own.is_empty() {
            lines.push(format!("{words}: {}.", unit_names(board, &own)));
        }
    }
    for (id, spent) in &start.points_spent {
        if let Some(commander) = board
            .unit(id.as_str())
            .filter(|&unit| board[unit].side == Some(side))
        {
            let points = counted(spent.0, "command point");
            lines.push(format!(
                "{} has spent {points} of his own this turn.",
                board.unit_name(commander)
            ));
        }
    }
    lines
}

/// What the units that went out of play in this way are listed under.
pub(crate) fn heading(departure: Departure) -> &'static str {
    match departure {
        Departure::Eliminated => "Eliminated before play begins",
        Departure::Exited => "Left the map before play begins",
        Departure::Withdrawn => "Withdrawn before play begins",
    }
}

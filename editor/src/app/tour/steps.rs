//! What the tour asks for, from a blank map to a first battle.

use crate::app::session::Session;
use crate::state::{Command, Notice, Scope, Tool, Workspace};
use sandtable_format::hex::Hex;
use sandtable_format::model::{FormationId, Game, SideId, UnitId};
use sandtable_rules::play::LogEntry;

/// One card of the tour.
pub struct Step {
    pub title: &'static str,
    pub text: &'static str,
    /// The name of the control to use next.
    pub control: fn(&Session) -> Option<&'static str>,
    pub is_done: fn(&Session) -> bool,
    /// What “Do it for me” does, if the step has that button.
    pub do_it: Option<fn(&mut Scope)>,
    /// The button that ends a step which is only to be read.
    pub next: Option<&'static str>,
    pub is_in_play: bool,
}

const READING: Step = Step {
    title: "",
    text: "",
    control: |_| None,
    is_done: |_| false,
    do_it: None,
    next: None,
    is_in_play: false,
};

pub const STEPS: [Step; 10] = [
    Step {
        title: "Paint a wood",
        text: "Click Woods at the left, then drag over a few hexes. Ctrl+Z takes anything back.",
        control: |it| way_to_tool(it, Tool::BRUSH, "Woods"),
        is_done: has_painted,
        do_it: Some(paint_woods),
        ..READING
    },
    Step {
        title: "Draw a road",
        text: "Click Road, then drag from hex to hex. Units move twice as fast along it.",
        control: |it| way_to_tool(it, Tool::ROAD, "Road"),
        is_done: has_road,
        do_it: Some(draw_road),
        ..READING
    },
    Step {
        title: "Raise a unit for Blue",
        text: "Go to Forces, click Add a unit and choose Infantry. Whole armies can be pasted there from a spreadsheet.",
        control: |it| {
            Some(if it.desk.workspace == Workspace::Forces {
                "Add a unit"
            } else {
                "Forces"
            })
        },
        is_done: |it| !it.project.game().units.is_empty(),
        do_it: Some(|scope| raise(scope, 0)),
        ..READING
    },
    Step {
        title: "And an enemy",
        text: "Type a name for Blue's unit, if you like. Then click Saffron Army at the left, and add a unit to that too.",
        control: way_to_add_enemy,
        is_done: |it| sides_of(it.project.game(), it.project.game().units.keys()) > 1,
        do_it: Some(raise_for_empty_sides),
        ..READING
    },
    Step {
        title: "Set them up",
        text: "Go back to Map. Your two counters wait under the map. Drag each onto a hex, two or three apart.",
        control: way_to_map,
        is_done: |it| sides_of(it.project.game(), it.project.placements.keys()) > 1,
        do_it: Some(set_up),
        ..READING
    },
    Step {
        title: "Sandtable checks as you go",
        text: "Findings, under the map, lists each mistake the moment you make it. It warned of your units until \
            you set them up. Only errors must be mended before you play.",
        next: Some("Next"),
        ..READING
    },
    Step {
        title: "Play it",
        text: "Click Start playtest, or press F5. The game is played as it stands, saved or not.",
        control: |_| Some("Start playtest"),
        is_done: |it| it.desk.workspace == Workspace::Playtest && it.views.playtest().is_some(),
        do_it: Some(|scope| scope.run(Command::Show(Workspace::Playtest))),
        ..READING
    },
    Step {
        title: "March on the enemy",
        text: "Click your counter. Each lit hex shows what it costs to get there. Click one next to the enemy. \
            Ctrl+Z takes a move back.",
        is_done: |it| are_face_to_face(it) || has_fought(it),
        is_in_play: true,
        ..READING
    },
    Step {
        title: "Attack",
        text: "Click End phase, which brings combat. Click an enemy that you stand next to, then Attack, and roll the die. \
            The bar above the map always says what comes next.",
        control: way_to_combat,
        is_done: has_fought,
        is_in_play: true,
        ..READING
    },
    Step {
        title: "That is a game",
        text: "The log gives the reason for every result. F5 goes back to editing, and Ctrl+S saves. Try a special \
            rule from the recipes in Rules next, or drag a unit to a later turn in Schedule.",
        next: Some("Finish"),
        ..READING
    },
];

/// The Map tab, until that workspace is on show.
fn way_to_map(session: &Session) -> Option<&'static str> {
    if session.desk.workspace == Workspace::Map {
        None
    } else {
        Some("Map")
    }
}

/// The Map tab and then the control that takes up a tool, until that is in hand.
fn way_to_tool(session: &Session, tool: Tool, control: &'static str) -> Option<&'static str> {
    if session.desk.map.tool == tool {
        way_to_map(session)
    } else {
        way_to_map(session).or(Some(control))
    }
}

fn way_to_add_enemy(session: &Session) -> Option<&'static str> {
    let listed = session.desk.forces.listed_formation.as_ref();
    if session.desk.workspace != Workspace::Forces {
        Some("Forces")
    } else if listed.map(FormationId::as_str) == Some("saffron-army") {
        Some("Add a unit")
    } else {
        Some("Saffron Army")
    }
}

fn way_to_combat(session: &Session) -> Option<&'static str> {
    let state = session.views.playtest()?.state();
    if state.combat_kind().is_none() && state.pending().is_none() {
        Some("End phase")
    } else {
        None
    }
}

/// Whether any hex has other terrain than the game's first.
fn has_painted(session: &Session) -> bool {
    let ground = session.project.ground();
    ground.hexes().any(|hex| ground.terrain(hex) != [0])
}

fn has_road(session: &Session) -> bool {
    let map = session.project.game().map.as_ref();
    map.is_some_and(|map| map.roads.values().any(|chains| !chains.is_empty()))
}

/// How many sides some units are of.
fn sides_of<'a>(game: &Game, units: impl Iterator<Item = &'a UnitId>) -> usize {
    units
        .filter_map(|unit| game.side_of_unit(unit))
        .collect::<std::collections::HashSet<&SideId>>()
        .len()
}

fn has_fought(session: &Session) -> bool {
    session.views.playtest().is_some_and(|it| {
        it.history()
            .any(|line| matches!(line.event, LogEntry::Fought(..)))
    })
}

/// Whether any unit of the playtest stands next to an enemy.
fn are_face_to_face(session: &Session) -> bool {
    let Some(playtest) = session.views.playtest() else {
        return false;
    };
    let board = playtest.board();
    let position = playtest.state().position();
    let placed = || {
        position
            .on_table()
            .iter()
            .filter_map(|&unit| Some((board[unit].side, position.hex_of(unit)?)))
    };
    placed().any(|(side, hex)| {
        placed().any(|(other, at)| side != other && board.ground().layout.distance(hex, at) == 1)
    })
}

fn paint_woods(scope: &mut Scope) {
    let hexes = [(3, 1), (4, 1), (4, 2), (5, 1), (6, 6), (7, 5)];
    let hexes = hexes.map(|(column, row)| Hex::new(column, row));
    scope.edit("Paint woods", move |edit, _| {
        edit.paint(&hexes, &"woods".into())
    });
}

fn draw_road(scope: &mut Scope) {
    scope.edit("Draw road", |edit, _| {
        for column in 0..9 {
            edit.draw_road(&"road".into(), Hex::new(column, 3), Hex::new(column + 1, 3))?;
        }
        Ok(())
    });
}

fn raise_for_empty_sides(scope: &mut Scope) {
    let game = scope.game();
    for (index, side) in game.sides.keys().enumerate() {
        let mut units = game.units.keys();
        if !units.any(|unit| game.side_of_unit(unit) == Some(side)) {
            raise(scope, index);
        }
    }
}

/// Adds a unit to the side with this place in the game.
fn raise(scope: &mut Scope, side: usize) {
    let game = scope.game();
    let side = game.sides.keys().nth(side);
    let formation = game
        .formations
        .keys()
        .find(|&id| game.side_of(Some(id)) == side)
        .cloned();
    if let Some((formation, unit_type)) = formation.zip(game.unit_types.keys().next().cloned()) {
        scope.edit("Add a unit", move |edit, desk| {
            desk.go_to(Workspace::Forces);
            edit.add_unit(&formation, &unit_type).map(drop)
        });
    }
}

/// The first unit of each side, facing one another across the middle.
fn set_up(scope: &mut Scope) {
    let game = scope.game();
    let ground = scope.project.ground();
    let firsts = game.sides.keys().filter_map(|side| {
        game.units
            .keys()
            .find(|unit| game.side_of_unit(unit) == Some(side))
    });
    let spots: Vec<_> = firsts
        .cloned()
        .zip([3, 6].map(|column| ground.label(Hex::new(column, 3))))
        .collect();
    if spots.len() < 2 {
        let text = "Each side needs a unit first. Add them in Forces.";
        scope.desk.notice = Some(Notice::problem(text));
        return;
    }
    scope.edit_scenario("Set up 2 units", move |edit, desk, scenario| {
        desk.take_up(Tool::SELECT);
        for (unit, hex) in &spots {
            edit.set_up(scenario, &[unit.as_str().into()], &hex.as_str().into())?;
        }
        Ok(())
    });
}

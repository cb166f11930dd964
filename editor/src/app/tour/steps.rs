//! What the tour asks for, from a blank map to a first battle.

use crate::app::session::Session;
use crate::state::{Command, Scope, Tool, Workspace};
use sandtable_format::hex::Hex;
use sandtable_format::model::{FormationId, Game, SideId, UnitId};
use sandtable_rules::play::LogEntry;

pub struct Step {
    pub title: &'static str,
    pub text: &'static str,
    /// The name of the control to use next.
    pub control: fn(&Session) -> Option<&'static str>,
    pub is_done: fn(&Session) -> bool,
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
        control: |it| {
            on_map(
                it,
                if it.desk.map.tool != Tool::BRUSH {
                    Some("Woods")
                } else {
                    None
                },
            )
        },
        is_done: |it| {
            it.project
                .ground()
                .hexes()
                .any(|hex| it.project.ground().terrain(hex) != [0])
        },
        do_it: Some(|scope| {
            let hexes = [(3, 1), (4, 1), (4, 2), (5, 1), (6, 6), (7, 5)]
                .map(|(column, row)| Hex::new(column, row));
            scope.edit("Paint woods", move |edit, _| {
                edit.paint(&hexes, &"woods".into())
            })
        }),
        ..READING
    },
    Step {
        title: "Draw a road",
        text: "Click Road, then drag from hex to hex. Units move twice as fast along it.",
        control: |it| {
            on_map(
                it,
                if it.desk.map.tool != Tool::ROAD {
                    Some("Road")
                } else {
                    None
                },
            )
        },
        is_done: |it| {
            it.project
                .game()
                .map
                .iter()
                .any(|map| map.roads.values().any(|chains| !chains.is_empty()))
        },
        do_it: Some(|scope| {
            scope.edit("Draw road", |edit, _| {
                (0..9).try_for_each(|column| {
                    edit.draw_road(&"road".into(), Hex::new(column, 3), Hex::new(column + 1, 3))
                })
            })
        }),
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
        control: |it| match it
            .desk
            .forces
            .listed_formation
            .as_ref()
            .map(FormationId::as_str)
        {
            _ if it.desk.workspace != Workspace::Forces => Some("Forces"),
            Some("saffron-army") => Some("Add a unit"),
            _ => Some("Saffron Army"),
        },
        is_done: |it| sides_of(it.project.game(), it.project.game().units.keys()) > 1,
        do_it: Some(|scope| {
            let has_unit = |side| {
                scope
                    .game()
                    .units
                    .keys()
                    .any(|unit| scope.game().side_of_unit(unit) == Some(side))
            };
            let lacking = scope
                .game()
                .sides
                .keys()
                .enumerate()
                .filter(|(_, side)| !has_unit(side));
            for side in Vec::from_iter(lacking.map(|(index, _)| index)) {
                raise(scope, side);
            }
        }),
        ..READING
    },
    Step {
        title: "Set them up",
        text: "Go back to Map. Your two counters wait under the map. Drag each onto a hex, two or three apart.",
        control: |it| on_map(it, None),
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
        control: |it| {
            it.views
                .playtest()
                .filter(|it| it.state().combat_kind().is_none() && it.state().pending().is_none())
                .map(|_| "End phase")
        },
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

/// A control of the Map workspace, or else the way there.
fn on_map(session: &Session, control: Option<&'static str>) -> Option<&'static str> {
    if session.desk.workspace == Workspace::Map {
        control
    } else {
        Some("Map")
    }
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
        return scope.desk.notice = Some(crate::state::Notice::problem(
            "Each side needs a unit first. Add them in Forces.",
        ));
    }
    scope.edit_scenario("Set up 2 units", move |edit, desk, scenario| {
        desk.take_up(Tool::SELECT);
        spots.iter().try_for_each(|(unit, hex)| {
            edit.set_up(scenario, &[unit.as_str().into()], &hex.as_str().into())
        })
    });
}

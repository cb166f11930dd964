//! The parts of a scenario's inspector that take up a game under way: the moment at which it starts, what has been
//! done by then, the hexes held and the units that are gone.

use super::places;
use crate::state::Scope;
use crate::widgets::fields::{Field, annotate, tick_box};
use crate::widgets::{
    self, Button, dropdown, icons, labelled, note, option, pieces, search_menu, section,
};
use crate::workspaces::arrival_odds::ArrivalOdds;
use crate::workspaces::force_commands;
use crate::workspaces::page;
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Departure, ForceId, Goal, Kind, Order, Scenario};
use sandtable_rules::board::{Board, Chit, PhaseIx};

/// The phase in which play begins and, in an activation, the chits. `path` is the scenario's `start`.
pub fn moment(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let odds = ArrivalOdds::of(ui, scope.project);
    let board = &odds.board;
    if board.sequence.is_empty() {
        return;
    }
    labelled(ui, "Starts with", |ui| first_phase(ui, scope, path, board));
    let chits = &board.sequence[board.first_phase().phase].chits;
    if !chits.is_empty() {
        labelled(ui, "Chit drawn", |ui| {
            first_chit(ui, scope, path, board, chits)
        });
        if let Some(chit) = board.chit(board.first_phase()) {
            labelled(ui, "Its step", |ui| {
                first_step(ui, scope, &path.key("step"), board, chit)
            });
        }
        cup(ui, scope, &path.key("cup"), board, chits);
    }
}

fn first_phase(ui: &mut Ui, scope: &mut Scope, path: &Path, board: &Board) {
    const FIRST: &str = "The first phase";
    let start = &board.scenario.start;
    let numbered = |name: &str, times: u32| {
        if times > 1 {
            format!("{name} ({times})")
        } else {
            name.to_owned()
        }
    };
    let shown = match &start.phase {
        Some(id) => numbered(
            &board.game().name_of(Kind::Phase, id),
            start.occurrence.unwrap_or(1),
        ),
        None => FIRST.into(),
    };
    let mut chosen = None;
    let list = dropdown(
        ui,
        "Starts with",
        None,
        &shown,
        ui.available_width(),
        |ui| {
            if option(ui, FIRST, start.phase.is_none()) {
                chosen = Some((None, 1));
            }
            for (index, phase) in board.sequence.iter().enumerate() {
                let times = board.occurrence_of(index);
                let is_current = phase.id == start.phase && times == start.occurrence.unwrap_or(1);
                if option(ui, &numbered(&phase.name, times), is_current) && !is_current {
                    chosen = Some((phase.id.as_ref().map(Value::from), times));
                }
            }
        },
    );
    annotate(ui, scope, &path.key("phase"), list);
    if let Some((phase, times)) = chosen {
        let path = path.clone();
        scope.edit("Choose the phase to start with", move |edit, _| {
            for key in ["occurrence", "chit", "step", "cup"] {
                edit.unset(&path.key(key))?;
            }
            if times > 1 {
                edit.set(&path.key("occurrence"), times)?;
            }
            edit.write(&path.key("phase"), phase)
        });
    }
}

fn first_chit(ui: &mut Ui, scope: &mut Scope, path: &Path, board: &Board, chits: &[Chit]) {
    const NONE: &str = "None yet";
    let current = board.scenario.start.chit.as_ref();
    let shown = current.map_or(NONE.into(), |id| board.game().name_of(Kind::Formation, id));
    let mut chosen = None;
    let list = dropdown(ui, "Chit drawn", None, &shown, ui.available_width(), |ui| {
        if option(ui, NONE, current.is_none()) {
            chosen = Some(None);
        }
        for chit in chits {
            if option(ui, &board.chit_name(chit), current == Some(&chit.formation)) {
                chosen = Some(Some(Value::from(&chit.formation)));
            }
        }
    });
    annotate(ui, scope, &path.key("chit"), list);
    if let Some(chit) = chosen {
        let path = path.clone();
        scope.edit("Choose the chit to start with", move |edit, _| {
            edit.unset(&path.key("step"))?;
            edit.write(&path.key("chit"), chit)
        });
    }
}

fn first_step(ui: &mut Ui, scope: &mut Scope, path: &Path, board: &Board, chit: &Chit) {
    let current = board
        .first_phase()
        .chit_and_step
        .map_or(0, |(_, step)| step);
    let name = |step: usize| {
        let side = chit.steps[step].side.map_or(String::new(), |side| {
            format!(" ({})", board.side_name(side))
        });
        format!("{}. {}{side}", step + 1, chit.steps[step].name)
    };
    let list = dropdown(
        ui,
        "Its step",
        None,
        &name(current),
        ui.available_width(),
        |ui| {
            for step in 0..chit.steps.len() {
                if option(ui, &name(step), step == current) {
                    let path = path.clone();
                    scope.edit("Choose the step to start with", move |edit, _| {
                        edit.set(&path, step as u32 + 1)
                    });
                }
            }
        },
    );
    annotate(ui, scope, path, list);
}

fn cup(ui: &mut Ui, scope: &mut Scope, path: &Path, board: &Board, chits: &[Chit]) {
    let start = &board.scenario.start;
    let others: Vec<_> = chits
        .iter()
        .filter(|chit| start.chit.as_ref() != Some(&chit.formation))
        .collect();
    let is_in_cup = |chit: &Chit| {
        start
            .cup
            .as_ref()
            .is_none_or(|cup| cup.contains(&chit.formation))
    };
    let caption = note(ui, "Still in the cup");
    annotate(ui, scope, path, caption);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for &chit in &others {
            let mut is_ticked = is_in_cup(chit);
            if tick_box(
                ui,
                &mut is_ticked,
                &format!("Chit of {}", board.chit_name(chit)),
            )
            .changed()
            {
                let stays = |other: &Chit| {
                    if other.formation == chit.formation {
                        is_ticked
                    } else {
                        is_in_cup(other)
                    }
                };
                let left = Value::list(
                    others
                        .iter()
                        .filter(|other| stays(other))
                        .map(|other| &other.formation),
                );
                let path = path.clone();
                scope.edit("Change the chits in the cup", move |edit, _| {
                    edit.set(&path, left)
                });
            }
        }
    });
}

/// Whether play begins after the start of a turn, so that something can have been done in it.
pub fn begins_in_mid_turn(ui: &Ui, scope: &Scope) -> bool {
    let board = &ArrivalOdds::of(ui, scope.project).board;
    board.first_phase() != PhaseIx::default() || board.scenario.start.cup.is_some()
}

/// The forces that have done one thing before play begins.
struct DoneList<'a> {
    label: &'static str,
    key: &'static str,
    forces: &'a [ForceId],
    /// Whether the game's rules have that thing at all.
    is_possible: bool,
}

/// What has been done in the first turn before play begins. `path` is the scenario's `start`.
pub fn earlier_in_the_turn(ui: &mut Ui, scope: &mut Scope, path: &Path, scenario: &Scenario) {
    let game = scope.game();
    let start = &scenario.start;
    let has_tracks = !game.tracks.is_empty();
    let lists = [
        DoneList {
            label: "Have moved",
            key: "moved",
            forces: &start.moved,
            is_possible: true,
        },
        DoneList {
            label: "Have fired",
            key: "fired",
            forces: &start.fired,
            is_possible: game.rules.fire.is_some(),
        },
        DoneList {
            label: "Have arrived in a box",
            key: "arrived",
            forces: &start.arrived,
            is_possible: has_tracks,
        },
        DoneList {
            label: "Can buy no extra box",
            key: "no_extra_box",
            forces: &start.no_extra_box,
            is_possible: has_tracks,
        },
    ];
    let is_empty = lists.iter().all(|list| list.forces.is_empty()) && start.points_spent.is_empty();
    if is_empty && !begins_in_mid_turn(ui, scope) {
        return;
    }
    section(ui, "Earlier in the first turn", |ui| {
        for list in lists {
            if list.is_possible || !list.forces.is_empty() {
                ui.label(list.label);
                let name = format!("those that {}", list.label.to_lowercase());
                widgets::id_list(ui, scope, &name, &path.key(list.key), Kind::Force, "Nobody");
            }
        }
        for (id, unit) in game.units.iter() {
            if unit.points.is_some_and(|points| points > 0) || start.points_spent.contains_key(id) {
                let name = game.name_of(Kind::Unit, id);
                labelled(ui, &name, |ui| {
                    let spent = path.key("points_spent").key(id);
                    Field::new(&format!("Points spent by {name}"), &spent)
                        .placeholder("0")
                        .width(44.0)
                        .show(ui, scope);
                    widgets::beside(ui, "own points spent");
                });
            }
        }
    });
}

/// `path` is the scenario's `held`.
pub fn held_hexes(ui: &mut Ui, scope: &mut Scope, path: &Path, scenario: &Scenario) {
    let has_objectives = scenario
        .victory
        .values()
        .any(|victory| victory.goal == Some(Goal::Hexes));
    let starts_late = scenario.first_turn() > 1 || scenario.is_under_way();
    if scenario.held.is_empty() && !(has_objectives && starts_late) {
        return;
    }
    let game = scope.game();
    section(ui, "Hexes already taken", |ui| {
        note(
            ui,
            "A side starts with these, whoever their victory condition gives them to first.",
        );
        for side in game.sides.keys() {
            let name = game.name_of(Kind::Side, side);
            page::side_line(ui, game, side);
            places(
                ui,
                scope,
                &path.key(side),
                &format!("Click the hexes that {name} holds as play begins."),
            );
        }
    });
}

/// The units that are gone before play begins. A click on one opens its inspector, which has the particulars.
pub fn out_of_play(ui: &mut Ui, scope: &mut Scope, scenario: &Scenario) {
    const MOST: usize = 60;
    let game = scope.game();
    section(ui, "Out of play at the start", |ui| {
        for (departure, label) in [
            (Departure::Eliminated, "Eliminated"),
            (Departure::Exited, "Left the map"),
            (Departure::Withdrawn, "Withdrawn"),
        ] {
            let units: Vec<_> = scenario
                .out_of_play
                .iter()
                .filter(|(_, entry)| entry.status == departure)
                .collect();
            if units.is_empty() {
                continue;
            }
            ui.label(label);
            ui.horizontal_wrapped(|ui| {
                for (unit, entry) in units.iter().take(MOST) {
                    pieces::unit_counter(
                        ui,
                        scope,
                        unit,
                        entry.step.unwrap_or(1),
                        Order::Good,
                        40.0,
                    );
                }
                widgets::note_the_rest(ui, units.len(), MOST);
            });
        }
        let opener = Button::new("Add a lost unit…")
            .icon(icons::PLUS)
            .tip("It starts eliminated: it scores for the enemy, and can be replaced")
            .show(ui);
        let choices = || {
            let in_play = game
                .units
                .keys()
                .filter(|&id| !scenario.out_of_play.contains_key(id));
            in_play
                .map(|id| (game.name_of(Kind::Unit, id), ForceId::from(id.as_str())))
                .collect()
        };
        if let Some(unit) = search_menu(&opener, choices) {
            force_commands::put_out_of_play(scope, vec![unit]);
        }
    });
}

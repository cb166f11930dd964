//! Units that are off the map: due, still to come, or lost.

use super::{counters, has_markers, order};
use crate::widgets::{self, Button, block, fields::tick_box, heading, note};
use crate::words::count;
use egui::Ui;
use sandtable_format::model::PhaseKind;
use sandtable_playtest::Playtest;
use sandtable_rules::board::{ArrivalIx, Place, Presence, UnitIx};
use sandtable_rules::play::{Input, LogEntry, Pending, State};

/// A tray for each kind. The umpire has them all in one.
pub fn show(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    let board = state.board();
    let position = state.position();
    let units = |test: &dyn Fn(UnitIx) -> bool| {
        board.units().filter(|&unit| test(unit)).collect::<Vec<_>>()
    };
    if playtest.hand().is_umpire {
        let off = units(&|unit| position.whereabouts(unit) == Place::Off);
        let help = "Click a counter and then a hex or box to put it there.";
        if let Some(unit) = tray(ui, playtest, "Off the map", &off, help) {
            playtest.select(vec![unit]);
        }
        return;
    }
    for arrival in board.arrivals() {
        due(ui, playtest, &state, arrival);
    }
    let help = "Click a counter, and then a lit place.";
    if let Some(unit) = tray(ui, playtest, "Due to return", &state.due_to_return(), help) {
        playtest.select(vec![unit]);
    }
    let is_replacing = state.phase().kind == PhaseKind::Replace;
    let reduced = units(&|unit| is_replacing && state.is_fit_for_replacement(unit));
    let help = "Click a counter to give it a step.";
    if let Some(unit) = tray(ui, playtest, "Reduced", &reduced, help) {
        playtest.play(&Input::Replace(unit, None));
    }
    cup(ui, playtest);
    expected(ui, playtest);
    let lost = units(&|unit| position[unit].presence == Presence::Eliminated);
    let help = if is_replacing {
        "Click one of yours to bring it back at home."
    } else {
        "Click a counter to rewind to just before it was lost."
    };
    match tray(ui, playtest, "Eliminated", &lost, help) {
        Some(unit) if is_replacing => playtest.select(vec![unit]),
        Some(unit) => rewind_to_loss(playtest, unit),
        None => {}
    }
}

/// The counters that are still to be placed before play begins.
pub fn set_up_tray(ui: &mut Ui, playtest: &mut Playtest) {
    let Some(entry) = playtest.state().setting_up() else {
        return;
    };
    let units = playtest.state().units_to_set_up(entry);
    let help = "Drag a counter into a lit hex. Undo takes the last one back.";
    if let Some(unit) = tray(ui, playtest, "To set up", &units, help) {
        playtest.select(vec![unit]);
    }
}

/// A section of counters, if there are any. Returns the one that is clicked.
fn tray(
    ui: &mut Ui,
    playtest: &Playtest,
    title: &str,
    units: &[UnitIx],
    help: &str,
) -> Option<UnitIx> {
    let mut clicked = None;
    if !units.is_empty() {
        block(ui, 14, |ui| {
            heading(ui, title, |ui| _ = note(ui, units.len().to_string()));
            clicked = counters(ui, playtest, units);
            note(ui, help);
        });
    }
    clicked
}

fn rewind_to_loss(playtest: &mut Playtest, unit: UnitIx) {
    let timeline = playtest.timeline();
    let is_loss =
        |event: &LogEntry| matches!(event, LogEntry::Eliminated(lost, _) if *lost == unit);
    let place = timeline
        .so_far()
        .iter()
        .rposition(|moment| moment.log.iter().any(|line| is_loss(&line.event)));
    let before = timeline.stops().rfind(|&stop| Some(stop) < place);
    if let Some(stop) = before {
        playtest.rewind(stop);
    }
}

fn due(ui: &mut Ui, playtest: &mut Playtest, state: &State, arrival: ArrivalIx) {
    let board = state.board();
    let due = state.due(arrival);
    if due.is_empty() {
        return;
    }
    block(ui, 14, |ui| {
        let remark = if board[arrival].optional {
            "optional"
        } else {
            ""
        };
        heading(ui, "Due now", |ui| _ = note(ui, remark));
        widgets::title(ui, board.arrival_name(arrival));
        if playtest.halt().is_some() {
            return;
        }
        let clicked = counters(ui, playtest, &due);
        let Some(most) = board[arrival].draw else {
            if let Some(unit) = clicked {
                playtest.toggle(unit, &due);
            }
            return ways_to_arrive(ui, playtest, state, &due);
        };
        let units = count(due.len(), "unit");
        let help =
            format!("{units} in the pool. Up to {most} are drawn each turn, while there is room.");
        note(ui, help);
        let is_drawing = matches!(state.pending(), Some(&Pending::Draw(pool)) if pool == arrival);
        if is_drawing && let Some(unit) = clicked {
            playtest.play(&Input::Draw(unit));
        } else {
            let draw = Button::new("Draw from this pool").tip("One of its units comes at random");
            order(ui, playtest, draw, Input::Call(arrival));
        }
    });
}

/// Units that are due can come all together, and under markers if their side has any.
fn ways_to_arrive(ui: &mut Ui, playtest: &mut Playtest, state: &State, due: &[UnitIx]) {
    let all = Button::new("Select them all").tip("Then click a lit place to bring them on");
    if playtest.selected() != due && all.clicked(ui) {
        playtest.select(due.to_vec());
    }
    let mut arrives_hidden = playtest.hand().arrives_hidden;
    if has_markers(state) && tick_box(ui, &mut arrives_hidden, "Arrive hidden").changed() {
        playtest.set_arrives_hidden(arrives_hidden);
    }
}

fn cup(ui: &mut Ui, playtest: &Playtest) {
    let state = playtest.state();
    let board = playtest.board();
    if state.cup().next().is_some() {
        block(ui, 14, |ui| {
            heading(ui, "Chits in the cup", |_| {});
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().interact_size.y = 16.0;
            for chit in state.cup() {
                ui.horizontal(|ui| {
                    widgets::side_icon(ui, board.game(), Some(&board[chit.side].id));
                    ui.add(egui::Label::new(board.chit_name(chit)).truncate());
                });
            }
        });
    }
}

fn expected(ui: &mut Ui, playtest: &Playtest) {
    let state = playtest.state();
    let board = playtest.board();
    let is_to_come = |&arrival: &ArrivalIx| {
        state.due(arrival).is_empty()
            && state.setting_up() != Some(arrival)
            && board[arrival]
                .units
                .iter()
                .any(|&unit| state.awaits_arrival(unit) && state.turn_of_return(unit).is_none())
    };
    let mut later: Vec<_> = board.arrivals().filter(is_to_come).collect();
    later.sort_by_key(|&arrival| board[arrival].turn);
    if !later.is_empty() {
        block(ui, 14, |ui| {
            heading(ui, "Still to come", |_| {});
            for arrival in later.into_iter().take(20) {
                let when = when_expected(state, arrival);
                egui::Sides::new()
                    .shrink_left()
                    .truncate()
                    .height(16.0)
                    .show(
                        ui,
                        |ui| ui.label(board.arrival_name(arrival)),
                        |ui| note(ui, when),
                    );
            }
        });
    }
}

fn when_expected(state: &State, arrival: ArrivalIx) -> String {
    let board = state.board();
    match (board[arrival].turn, board[arrival].chance) {
        (0, _) if state.setting_up().is_some() => "sets up next".into(),
        _ if !state.is_triggered(arrival) => "on a condition".into(),
        (turn, None) if turn > state.shown_turn() => {
            format!("turn {}", board.scenario.turn_with_name(turn))
        }
        (turn, Some(_)) if turn > state.turn() => {
            format!("turn {}, on a roll", board.scenario.turn_with_name(turn))
        }
        (_, None) => "waiting".into(),
        (_, Some(_)) => "on a roll".into(),
    }
}

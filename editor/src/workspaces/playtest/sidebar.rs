//! The score, the selected units with their orders, and the reinforcements.

use crate::state::{Playtest, order_of};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, block, heading, note, pieces, section};
use crate::words::count;
use egui::{RichText, Ui, vec2};
use sandtable_engine::board::{ArrivalIx, Place, Status, UnitIx};
use sandtable_engine::play::{Input, Pending, Purchase};
use sandtable_engine::{rules::victory, scene::Counter};

pub fn show(ui: &mut Ui, playtest: &mut Playtest) {
    block(ui, 16, |ui| standings(ui, playtest));
    if playtest.state().pending() == Some(&Pending::LoseExcess) {
        section(ui, "Over the stacking limit", |ui| {
            counters(ui, playtest, &playtest.state().excess())
                .into_iter()
                .for_each(|unit| playtest.play(&Input::Pick(sandtable_engine::play::Harm::Step, unit)));
        });
    }
    if let Some(place) = playtest
        .selected()
        .first()
        .map(|&unit| playtest.state().position()[unit].at)
        .filter(|&place| place != Place::Off)
    {
        block(ui, 16, |ui| selection(ui, playtest, place));
    }
    for arrival in playtest.board().arrivals() {
        due(ui, playtest, arrival);
    }
    expected(ui, playtest);
}

fn standings(ui: &mut Ui, playtest: &Playtest) {
    let (state, board) = (playtest.state(), playtest.board());
    heading(ui, "Sides", |_| {});
    for side in board.sides() {
        ui.horizontal(|ui| {
            widgets::side_icon(ui, board.game(), Some(&board[side].id));
            ui.label(RichText::new(board.side_name(side)).font(theme::bold(13.0)));
        });
        ui.add_space(-6.0);
        let width = (ui.available_width() - 8.0) / 2.0;
        ui.horizontal(|ui| {
            widgets::figure(
                ui,
                width - 12.0,
                &victory::score(board, state.position(), side).to_string(),
                "victory points",
            );
            widgets::figure(ui, width + 12.0, &state.pool(side).to_string(), "command points");
        });
    }
}

/// Returns the one that is clicked.
fn counters(ui: &mut Ui, playtest: &Playtest, units: &[UnitIx]) -> Option<UnitIx> {
    let (board, position) = (playtest.board(), playtest.state().position());
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        for &unit in units.iter().take(200) {
            let Some(face) =
                Counter::of(board.game(), &board[unit].id, position[unit].step, order_of(position[unit].status))
            else {
                continue;
            };
            clicked = clicked
                .or(pieces::counter(ui, &face, 41.0, playtest.selected().contains(&unit)).clicked().then_some(unit));
        }
    });
    clicked
}

/// Counters that are clicked into the selection and out of it. The selection stays among them.
fn choosable(ui: &mut Ui, playtest: &mut Playtest, units: &[UnitIx]) {
    if let Some(clicked) = counters(ui, playtest, units) {
        let chosen: Vec<_> =
            units.iter().copied().filter(|unit| playtest.selected().contains(unit) != (*unit == clicked)).collect();
        playtest.select(chosen);
    }
}

fn selection(ui: &mut Ui, playtest: &mut Playtest, place: Place) {
    let state = playtest.state().clone();
    let (board, stack) = (state.board(), state.position().stack(place));
    let load = match place {
        Place::Box(index) => board[index]
            .capacity
            .map(|most| format!("{} of {most}", stack.iter().filter(|&&unit| board.is_combat(unit)).count())),
        _ => None,
    };
    heading(ui, &format!("In {}", board.place_name(place)), |ui| {
        load.into_iter()
            .for_each(|load| drop(note(ui, load).on_hover_text("Combat units in the box, and the most that it holds")))
    });
    widgets::title(ui, board.group_name(playtest.selected()));
    if let Ok(march) = playtest.reach.as_ref().map(|reach| reach.start()) {
        ui.colored_label(
            colors(ui).second,
            match place {
                _ if march.halt.is_some() => "Its move is over.".into(),
                Place::Box(_) => format!(
                    "{} left this turn{}",
                    count(march.boxes_allowed.saturating_sub(march.boxes_moved) as usize, "box"),
                    if march.skips_delay { ", no delay roll" } else { "" }
                ),
                _ => format!("{} movement points left", state.situation().points_left(march)),
            },
        );
    }
    if let Place::Box(_) = place {
        track_orders(ui, playtest);
    } else if playtest.reach.as_ref().is_ok_and(|reach| state.situation().step(reach.start(), Place::Off).is_ok()) {
        let exits = playtest.selected().iter().all(|&unit| victory::scores_exit(board, state.position(), unit));
        if Button::new(if exits { "Exit the map" } else { "Leave the map and be eliminated" }).clicked(ui) {
            playtest.go_to(Place::Off);
        }
    }
    // A town may hold a whole army, so its units are listed by formation.
    let mut formations = indexmap::IndexMap::<_, Vec<_>>::new();
    stack.iter().for_each(|&unit| formations.entry(board.counter(unit).formation.as_ref()).or_default().push(unit));
    for (formation, units) in &formations {
        let name =
            formation.map_or(String::new(), |id| board.game().name_of(sandtable_engine::model::Kind::Formation, id));
        let is_whole = units.iter().all(|unit| playtest.selected().contains(unit));
        if formations.len() > 1
            && widgets::Row::new(&name, "select", is_whole)
                .show(ui, |_, _| {})
                .on_hover_text("Selects these. With Shift, adds them.")
                .clicked()
        {
            let kept = playtest
                .selected()
                .iter()
                .filter(|unit| ui.input(|input| input.modifiers.shift) && !units.contains(unit));
            playtest.select(kept.chain(units).copied().collect());
        }
        if let Some(clicked) = counters(ui, playtest, units) {
            playtest.select(
                stack.iter().copied().filter(|unit| playtest.selected().contains(unit) != (*unit == clicked)).collect(),
            );
        }
    }
    if stack.len() > 1 {
        note(ui, "Click a counter to leave it behind, or to take it along.");
    }
}

fn track_orders(ui: &mut Ui, playtest: &mut Playtest) {
    let (state, units) = (playtest.state().clone(), playtest.selected().to_vec());
    let board = state.board();
    let mut order = |ui: &mut Ui, name: &str, tip: String, input: Input| {
        if Button::new(name)
            .tip(tip)
            .unless(state.after(&input).err().map(|refusal| refusal.explain(board)))
            .clicked(ui)
        {
            playtest.play(&input);
        }
    };
    order(ui, "Turn around", "It takes their whole move.".into(), Input::Turn(units.clone()));
    let commanders = units.iter().copied().filter(|&unit| board[unit].points > 0).map(Some);
    for by in [None].into_iter().chain(commanders) {
        let (payer, points) = match by {
            Some(commander) => (format!("{}'s", board.unit_name(commander)), state.own_points(commander)),
            None => ("the pool".into(), state.phase().side.map_or(0, |side| state.pool(side))),
        };
        note(ui, format!("Spend a point of {payer} ({points} left)"));
        ui.horizontal_wrapped(|ui| {
            for (name, tip, on) in [
                ("Extra box", "One more box this turn.", Purchase::ExtraBox),
                ("No delay roll", "They leave this delay box without rolling.", Purchase::SkipDelay),
            ] {
                order(ui, name, tip.into(), Input::Spend { units: units.clone(), on, by });
            }
        });
    }
}

fn due(ui: &mut Ui, playtest: &mut Playtest, arrival: ArrivalIx) {
    let state = playtest.state().clone();
    let (board, due) = (state.board(), state.due(arrival));
    if due.is_empty() {
        return;
    }
    block(ui, 16, |ui| {
        heading(ui, "Due now", |ui| drop(note(ui, if board[arrival].optional { "optional" } else { "" })));
        widgets::title(ui, board.arrival_name(arrival));
        match (board[arrival].draw, state.pending()) {
            (Some(_), Some(&Pending::PlaceDrawn(pool, unit))) if pool == arrival => {
                counters(ui, playtest, &[unit]).into_iter().for_each(|unit| playtest.select(vec![unit]))
            }
            (Some(most), _) => {
                note(ui, format!("{} in the pool. Up to {most} a turn.", count(due.len(), "unit")));
                let refusal = state.after(&Input::Call(arrival)).err().map(|refusal| refusal.explain(board));
                if Button::new("Draw a unit").unless(refusal).clicked(ui) {
                    playtest.play(&Input::Call(arrival));
                }
            }
            (None, _) => {
                choosable(ui, playtest, &due);
                if playtest.selected() != due && Button::new("Select them all").clicked(ui) {
                    playtest.select(due);
                }
            }
        }
    });
}

fn expected(ui: &mut Ui, playtest: &Playtest) {
    let (state, board) = (playtest.state(), playtest.board());
    let is_to_come = |&arrival: &ArrivalIx| {
        state.due(arrival).is_empty()
            && board[arrival].units.iter().any(|&unit| state.position()[unit].status == Status::Waiting)
    };
    let mut later: Vec<_> = board.arrivals().filter(is_to_come).collect();
    later.sort_by_key(|&arrival| board[arrival].turn);
    if !later.is_empty() {
        section(ui, "Still to come", |ui| {
            for arrival in later.into_iter().take(20) {
                let turn = format!(
                    "turn {}{}",
                    board[arrival].turn,
                    if board[arrival].chance.is_some() { ", on a roll" } else { "" }
                );
                egui::Sides::new().shrink_left().truncate().height(16.0).show(
                    ui,
                    |ui| ui.label(board.arrival_name(arrival)),
                    |ui| note(ui, turn),
                );
            }
        });
    }
}

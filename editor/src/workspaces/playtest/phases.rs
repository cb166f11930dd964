//! The turn, and the sequence of play with the present phase lit.

use super::paint_side;
use crate::theme::colors;
use crate::widgets::{self, Lettering, icons, option};
use egui::{Sense, Shape, Ui, vec2};
use sandtable_playtest::{Mode, Playtest};
use sandtable_rules::board::{Board, PhaseIx};
use sandtable_rules::play::{Input, Ruling, State};
use std::cmp::Ordering;

/// The contents of the bar.
pub fn show(ui: &mut Ui, playtest: &mut Playtest) {
    turn(ui, playtest);
    let state = playtest.state();
    let board = playtest.board();
    let now = state.phase_index();
    let phases = phases_and_steps(board, now);
    ui.spacing_mut().item_spacing.x = 0.0;
    // The present phase always has room for its name; the others share what is left, each by its need.
    let ink = colors(ui).text;
    let own = 46.0 + Lettering::bold(12.5, ink).width_of(ui, &board.phase_name(now));
    let need = |index: PhaseIx| 40.0 + Lettering::body(12.5, ink).width_of(ui, &board[index].name);
    let needs: Vec<_> = phases
        .iter()
        .map(|&index| if index == now { 0.0 } else { need(index) })
        .collect();
    let share = (ui.available_width() - own) / needs.iter().sum::<f32>().max(1.0);
    for (index, need) in phases.into_iter().zip(needs) {
        let width = if index == now {
            own
        } else {
            (need * share).clamp(4.0, need.max(190.0))
        };
        chevron(ui, board, index, width, When::of(index, state));
    }
}

/// Where a phase lies in this turn.
#[derive(Clone, Copy, PartialEq)]
enum When {
    Past,
    Present,
    ToCome,
}

impl When {
    fn of(index: PhaseIx, state: &State) -> Self {
        let now = state.phase_index();
        match (index.phase, index.chit_and_step).cmp(&(now.phase, now.chit_and_step)) {
            _ if state.verdict().is_some() => Self::Past,
            _ if state.setting_up().is_some() => Self::ToCome,
            Ordering::Less => Self::Past,
            Ordering::Equal => Self::Present,
            Ordering::Greater => Self::ToCome,
        }
    }
}

/// The sequence of play. An activation that is under way shows as its steps.
fn phases_and_steps(board: &Board, now: PhaseIx) -> Vec<PhaseIx> {
    let mut all = Vec::new();
    for phase in 0..board.sequence.len() {
        let index = |chit_and_step| PhaseIx {
            phase,
            chit_and_step,
        };
        if phase == now.phase
            && let Some((chit, _)) = now.chit_and_step
            && let Some(spec) = board.chit(now)
        {
            all.extend((0..spec.steps.len()).map(|step| index(Some((chit, step)))));
        } else {
            all.push(index(None));
        }
    }
    all
}

fn turn(ui: &mut Ui, playtest: &mut Playtest) {
    let turn = playtest.state().shown_turn();
    let turns = playtest.board().turns;
    let scenario = &playtest.board().scenario;
    let (now, width) = match scenario.name_of_turn(turn) {
        _ if turn == 0 => ("Set-up".into(), 136.0),
        Some(name) => (format!("Turn {turn} of {turns} · {name}"), 190.0),
        None => (format!("Turn {turn} of {turns}"), 136.0),
    };
    let mut chosen = None;
    widgets::dropdown(ui, "Turn", None, &now, width, |ui| {
        let last = if playtest.mode() == Mode::Playing {
            turn
        } else {
            turns
        };
        for other in playtest.board().first_turn()..=last {
            let name = match other.cmp(&turn) {
                Ordering::Greater => format!("Skip to turn {}", scenario.turn_with_name(other)),
                _ => format!("Rewind to turn {}", scenario.turn_with_name(other)),
            };
            if option(ui, &name, other == turn) {
                chosen = Some(other);
            }
        }
    });
    match chosen {
        Some(later) if later > turn => playtest.play(&Input::Umpire(Ruling::SkipTo(later))),
        Some(earlier) => rewind_to_turn(playtest, earlier),
        None => {}
    }
}

fn rewind_to_turn(playtest: &mut Playtest, turn: u32) {
    let timeline = playtest.timeline();
    let begun = timeline
        .moments()
        .iter()
        .position(|moment| moment.turn >= turn);
    let stop = timeline.stops().find(|&stop| Some(stop) >= begun);
    if let Some(stop) = stop {
        playtest.rewind(stop);
    }
}

fn chevron(ui: &mut Ui, board: &Board, index: PhaseIx, width: f32, when: When) {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 30.0), Sense::hover());
    let notch = vec2(8.0_f32.min(width / 3.0), 0.0);
    let body = rect.with_max_x(rect.right() - 3.0);
    let (fill, edge) = if when == When::Present {
        (colors.tint, colors.accent)
    } else {
        (colors.field, colors.line)
    };
    let corners = vec![
        body.left_top(),
        body.right_top() - notch,
        body.right_center(),
        body.right_bottom() - notch,
        body.left_bottom(),
    ];
    ui.painter()
        .add(Shape::convex_polygon(corners, fill, (1.0, edge)));
    let at = rect.left_center() + vec2(14.0, 0.0);
    match board[index].side {
        _ if width < 28.0 => {}
        Some(side) => paint_side(ui, at, board, side),
        None => icons::DIE.paint(ui.painter(), at, colors.second),
    }
    if width > 64.0 {
        let name = match when {
            When::Present => board.phase_name(index),
            When::Past | When::ToCome => board[index].name.clone(),
        };
        let lettering = match when {
            When::Past => Lettering::body(12.5, colors.faint),
            When::Present => Lettering::bold(12.5, colors.text),
            When::ToCome => Lettering::body(12.5, colors.second),
        };
        let written = lettering.left(ui, at + vec2(12.0, 0.0), &name, width - 36.0);
        if when == When::Past && rect.right() - written.right() > 34.0 {
            let at = rect.right_center() - vec2(22.0, 0.0);
            icons::TICK.paint(ui.painter(), at, colors.faint);
        }
    }
    response.on_hover_text(board.phase_name(index));
}

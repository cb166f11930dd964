//! The turn, and the sequence of play with the present phase lit.

use crate::theme::{self, colors};
use crate::widgets::{self, icons, line_of_text, option};
use egui::{Align2, Sense, Shape, Ui, vec2};
use sandtable_playtest::{Mode, Playtest};
use sandtable_rules::board::{Board, PhaseIx};
use sandtable_rules::play::{Input, Ruling};
use std::cmp::Ordering;

pub fn show(ui: &mut Ui, playtest: &mut Playtest) {
    turn(ui, playtest);
    let state = playtest.state();
    let board = playtest.board();
    let now = state.phase_index();
    // An activation that is under way shows as its steps.
    let steps = |phase| match now.chit_and_step.zip(board.chit(now)) {
        Some(((chit, _), spec)) if phase == now.phase => (0..spec.steps.len())
            .map(|step| Some((chit, step)))
            .collect(),
        _ => vec![None],
    };
    let phases: Vec<_> = (0..board.sequence.len())
        .flat_map(|phase| {
            steps(phase).into_iter().map(move |chit_and_step| PhaseIx {
                phase,
                chit_and_step,
            })
        })
        .collect();
    ui.spacing_mut().item_spacing.x = 0.0;
    // The present phase always has room for its name; the others share what is left, each by its need.
    let width_of = |name, font| {
        ui.painter()
            .layout_no_wrap(name, font, colors(ui).text)
            .size()
            .x
    };
    let own = 46.0 + width_of(board.phase_name(now), theme::bold(12.5));
    let need = |index: PhaseIx| 40.0 + width_of(board[index].name.clone(), theme::body(12.5));
    let needs: Vec<_> = phases
        .iter()
        .map(|&index| if index == now { 0.0 } else { need(index) })
        .collect();
    let share = (ui.available_width() - own) / needs.iter().sum::<f32>().max(1.0);
    for (index, need) in phases.into_iter().zip(needs) {
        let when = (index.phase, index.chit_and_step).cmp(&(now.phase, now.chit_and_step));
        let width = if when == Ordering::Equal {
            own
        } else {
            (need * share).clamp(4.0, need.max(190.0))
        };
        chevron(
            ui,
            board,
            index,
            width,
            if state.verdict().is_some() {
                Ordering::Less
            } else if state.setting_up().is_some() {
                Ordering::Greater
            } else {
                when
            },
        );
    }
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
        Some(earlier) => {
            let timeline = playtest.timeline();
            let begun = timeline
                .moments()
                .iter()
                .position(|moment| moment.turn >= earlier);
            let stop = timeline.stops().find(|&stop| Some(stop) >= begun);
            if let Some(stop) = stop {
                playtest.rewind(stop);
            }
        }
        None => {}
    }
}

fn chevron(ui: &mut Ui, board: &Board, index: PhaseIx, width: f32, when: Ordering) {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 30.0), Sense::hover());
    let notch = vec2(8.0_f32.min(width / 3.0), 0.0);
    let body = rect.with_max_x(rect.right() - 3.0);
    let (fill, edge) = if when == Ordering::Equal {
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
        Some(side) => widgets::paint_side(
            ui.painter(),
            at,
            board.game(),
            Some(&board[side].id),
            colors,
        ),
        None => icons::DIE.paint(ui.painter(), at, colors.second),
    }
    let (name, font, ink) = match when {
        Ordering::Equal => (board.phase_name(index), theme::bold(12.5), colors.text),
        Ordering::Less => (board[index].name.clone(), theme::body(12.5), colors.faint),
        Ordering::Greater => (board[index].name.clone(), theme::body(12.5), colors.second),
    };
    if width > 64.0 {
        let end = line_of_text(
            ui,
            at + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            &name,
            font,
            ink,
            width - 36.0,
        )
        .right();
        if when == Ordering::Less && rect.right() - end > 34.0 {
            icons::TICK.paint(
                ui.painter(),
                rect.right_center() - vec2(22.0, 0.0),
                colors.faint,
            );
        }
    }
    response.on_hover_text(board.phase_name(index));
}

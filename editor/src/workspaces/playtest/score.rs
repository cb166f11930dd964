//! The score, with what each side's points are for, and what the sides have left to spend.

use super::paint_side;
use crate::theme::{self, colors};
use crate::widgets::{self, Lettering, heading};
use egui::{Sense, Ui, WidgetInfo, pos2, vec2};
use sandtable_format::model::{Goal, name_or_id};
use sandtable_rules::board::{Board, Objective, SideIx};
use sandtable_rules::play::State;

/// The width of one side's figures.
const COLUMN: f32 = 26.0;
const LINE: f32 = 18.0;

/// The totals, and under them a table with a column for each side.
pub fn show(ui: &mut Ui, state: &State) {
    let board = state.board();
    heading(ui, "Score", |_| {});
    totals(ui, state);
    ui.spacing_mut().item_spacing.y = 2.0;
    if !board.objectives.is_empty() {
        column_heads(ui, board, "Points for");
    }
    for objective in &board.objectives {
        line(ui, board, &points_are_for(board, objective), |side| {
            let may_score = objective.side.is_none_or(|only| only == side);
            if may_score {
                Some(state.situation().points(objective, side))
            } else {
                None
            }
        });
    }
    let scored = |side| i64::from(state.position().ledger.scored(side));
    if board.sides().any(|side| scored(side) != 0) {
        line(ui, board, "Special rules", |side| Some(scored(side)));
    }
    let has_points = !board.scenario.command_points.is_empty();
    let has_steps = !board.scenario.replacements.is_empty();
    if has_points || has_steps {
        ui.add_space(8.0);
        column_heads(ui, board, "Left to spend");
    }
    if has_points {
        line(ui, board, "Command points", |side| {
            Some(state.pool(side).into())
        });
    }
    if has_steps {
        line(ui, board, "Replacement steps", |side| {
            Some(state.replacements(side).into())
        });
    }
}

fn totals(ui: &mut Ui, state: &State) {
    let board = state.board();
    for pair in Vec::from_iter(board.sides()).chunks(2) {
        let width = (ui.available_width() - 8.0) / 2.0;
        ui.horizontal(|ui| {
            for &side in pair {
                let corner = ui.cursor().min + vec2(width - 14.0, 17.0);
                let score = state.situation().score(side);
                widgets::figure(ui, width, &score.to_string(), &board.side_name(side));
                paint_side(ui, corner, board, side);
            }
        });
    }
}

/// What the scoring side has done to earn a condition's points. Its name alone may say the opposite: a side's
/// points for “Losses” are for those of its enemy.
fn points_are_for(board: &Board, objective: &Objective) -> String {
    let given = board
        .scenario
        .victory
        .get(&objective.id)
        .and_then(|victory| victory.name.as_deref());
    let name = name_or_id(given, &objective.id);
    let enemies: Vec<_> = board
        .sides()
        .filter(|&side| Some(side) != objective.side)
        .collect();
    let enemy = match enemies[..] {
        [only] => board.side_name(only),
        _ => "Enemy".into(),
    };
    let deed = match objective.goal {
        Goal::Hexes => return format!("{name} held"),
        Goal::Eliminated => format!("{enemy} units eliminated"),
        Goal::RoutedOrReduced => format!("{enemy} units routed or reduced"),
        Goal::Exits => "Own units exited".into(),
    };
    let is_alike = |other: &&Objective| other.goal == objective.goal;
    let needs_name = board.objectives.iter().filter(is_alike).count() > 1;
    if needs_name {
        format!("{deed} ({name})")
    } else {
        deed
    }
}

/// A caption, and each side's shape over its column.
fn column_heads(ui: &mut Ui, board: &Board, caption: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, caption));
    Lettering::bold(11.5, colors(ui).faint).left(ui, rect.left_center(), caption, rect.width());
    for (index, side) in Vec::from_iter(board.sides()).into_iter().rev().enumerate() {
        let centre = pos2(rect.right() - 4.0 - COLUMN * index as f32, rect.center().y);
        paint_side(ui, centre, board, side);
    }
}

/// A line with a figure for each side, and a dash for one that it is not open to.
fn line(ui: &mut Ui, board: &Board, words: &str, figure: impl Fn(SideIx) -> Option<i64>) {
    let colors = colors(ui);
    let figures: Vec<_> = board.sides().map(|side| (side, figure(side))).collect();
    let room = (ui.available_width() - COLUMN * figures.len() as f32).max(COLUMN);
    let text = ui
        .painter()
        .layout(words.into(), theme::body(12.0), colors.second, room);
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), text.size().y + 3.0),
        Sense::hover(),
    );
    ui.painter()
        .galley(rect.min + vec2(0.0, 1.5), text, colors.second);
    for (index, (_, figure)) in figures.iter().rev().enumerate() {
        let at = pos2(
            rect.right() - COLUMN * index as f32,
            rect.top() + LINE / 2.0,
        );
        match figure {
            Some(figure) => {
                Lettering::bold(12.0, colors.text).right(ui, at, &figure.to_string(), COLUMN)
            }
            None => Lettering::bold(12.0, colors.faint).right(ui, at, "–", COLUMN),
        };
    }
    let by_side = figures
        .iter()
        .filter_map(|&(side, figure)| Some(format!("{} {}", board.side_name(side), figure?)));
    let told = format!("{words}: {}", by_side.collect::<Vec<_>>().join(", "));
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &told));
    response.on_hover_text(told);
}

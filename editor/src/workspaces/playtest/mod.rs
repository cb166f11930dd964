//! The Playtest workspace: the game as it stands, played by hand.

mod log;
mod prompt;
mod sidebar;
mod table;

use super::findings;
use crate::canvas::Canvas;
use crate::state::{Playtest, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, icons, line_of_text, note};
use crate::words::count;
use egui::{Align2, Panel, RichText, Sense, Shape, Ui, vec2};
use sandtable_engine::check::Finding;

pub fn show(ui: &mut Ui, scope: &mut Scope, canvas: &mut Canvas, playtest: &mut Playtest) {
    let seen = playtest.outline();
    widgets::bar(ui, Panel::top("phases"), 50.0, colors(ui).panel, |ui| phases(ui, playtest));
    super::side_panel(ui, Panel::left("playtest sidebar"), 260.0, |ui| sidebar::show(ui, playtest));
    log::show(ui, playtest);
    prompt::show(ui, scope, playtest);
    super::centre(ui, |ui| table::show(ui, scope, canvas, playtest));
    if seen != playtest.outline() {
        ui.ctx().request_repaint();
    }
}

fn phases(ui: &mut Ui, playtest: &Playtest) {
    let (colors, state, board) = (colors(ui), playtest.state(), playtest.board());
    ui.add_space(4.0);
    ui.label(RichText::new(format!("Turn {}", state.turn())).font(theme::bold(17.0)));
    note(ui, format!("of {}", board.turns));
    ui.add_space(16.0);
    ui.spacing_mut().item_spacing.x = 0.0;
    let width = (ui.available_width() / board.sequence.len() as f32).min(190.0);
    for (index, phase) in board.sequence.iter().enumerate() {
        let (rect, response) = ui.allocate_exact_size(vec2(width, 30.0), Sense::hover());
        let (is_now, is_past) = (
            index == state.phase_index().phase && state.verdict().is_none(),
            index < state.phase_index().phase || state.verdict().is_some(),
        );
        let (notch, body) = (vec2(8.0, 0.0), rect.with_max_x(rect.right() - 4.0));
        let (fill, edge) = if is_now { (colors.tint, colors.accent) } else { (colors.field, colors.line) };
        let corners = vec![
            body.left_top(),
            body.right_top() - notch,
            body.right_center(),
            body.right_bottom() - notch,
            body.left_bottom(),
        ];
        ui.painter().add(Shape::convex_polygon(corners, fill, (1.0, edge)));
        widgets::paint_side(
            ui.painter(),
            rect.left_center() + vec2(15.0, 0.0),
            board.game(),
            phase.side.map(|side| &board[side].id),
            colors,
        );
        let (font, ink) = if is_now {
            (theme::bold(12.5), colors.text)
        } else {
            (theme::body(12.5), if is_past { colors.faint } else { colors.second })
        };
        line_of_text(
            ui,
            rect.left_center() + vec2(28.0, 0.0),
            Align2::LEFT_CENTER,
            &phase.name,
            font,
            ink,
            width - if is_past { 58.0 } else { 40.0 },
        );
        if is_past {
            icons::TICK.paint(ui.painter(), rect.right_center() - vec2(22.0, 0.0), colors.faint);
        }
        response.on_hover_text(&phase.name);
    }
}

pub fn show_errors(ui: &mut Ui, scope: &mut Scope, errors: &[Finding]) {
    super::centre(ui, |ui| {
        let side = ((ui.available_width() - 1100.0) / 2.0).max(24.0);
        let page = ui.max_rect().shrink2(vec2(side, 48.0));
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(page));
        ui.heading("This scenario cannot be played yet");
        ui.colored_label(
            colors(ui).second,
            format!("It has {}. Click one to go to it, then press F5 again.", count(errors.len(), "error")),
        );
        ui.add_space(8.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().show_rows(ui, findings::ROW_HEIGHT, errors.len(), |ui, rows| {
            errors[rows].iter().for_each(|error| findings::row(ui, scope, error))
        });
    });
}

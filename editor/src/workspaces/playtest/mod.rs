//! The Playtest workspace: the game as it stands, played by hand or by bots.

mod answers;
mod attack_marks;
mod battle;
mod branches;
mod combat_table;
mod log;
mod overlays;
mod phases;
mod prompt;
mod prompt_text;
mod record_menu;
mod reserves;
mod saved_position;
mod score;
mod selection;
mod sidebar;
mod special;
mod table;
mod timeline;

pub use record_menu::save_example;
pub use saved_position::SavedPosition;

use super::findings;
use crate::canvas::Canvas;
use crate::state::{Pace, PlaytestScreen, Scope, face_of};
use crate::theme::colors;
use crate::widgets::folding::{self, Edge, SidePanel};
use crate::widgets::{self, Button, note, pieces};
use crate::words::count;
use egui::{Panel, Ui, vec2};
use sandtable_check::Finding;
use sandtable_playtest::{Mode, Playtest};
use sandtable_rules::board::{Board, Place, SideIx, UnitIx};
use sandtable_rules::play::{Input, State};

/// The whole workspace.
pub fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    canvas: &mut Canvas,
    playtest: &mut Playtest,
    screen: &mut PlaytestScreen,
) {
    // Moves that are there to be watched wait while a dialog covers them.
    if playtest.is_watching() && ui.memory(|memory| memory.top_modal_layer().is_some()) {
        ui.ctx().request_repaint_after_secs(0.5);
    } else if let Some(wait) = screen.tick(playtest, ui.input(|input| input.time)) {
        ui.ctx().request_repaint_after(wait);
    }
    let seen = playtest.changes();
    let is_small = ui.available_width() < 1500.0;
    let is_map_only = folding::is_map_only(ui.ctx());
    if !is_map_only {
        widgets::bar(ui, Panel::top("phases"), 42.0, colors(ui).panel, |ui| {
            phases::show(ui, playtest)
        });
    }
    if let Some(side) = playtest.awaited_at_screen() {
        super::centre(ui, |ui| hand_over(ui, playtest, side, &mut screen.pace));
    } else {
        let width = if is_small { 216.0 } else { 244.0 };
        let sidebar = SidePanel::new("the players and the score", Edge::Left, width);
        sidebar.show(ui, |ui| {
            sidebar::show(ui, scope, playtest, &mut screen.pace)
        });
        let width = if is_small { 260.0 } else { 320.0 };
        let log = SidePanel::new("the log", Edge::Right, width);
        log.show_unscrolled(ui, |ui| battle_and_log(ui, scope, playtest));
        prompt::show(ui, scope, playtest, screen.is_picking_hex);
        if !is_map_only {
            timeline::show(ui, playtest);
        }
        if playtest.mode() == Mode::Designing {
            branches::other_edition(ui, scope, playtest);
        }
        super::centre(ui, |ui| table::show(ui, scope, canvas, playtest, screen));
    }
    if seen != playtest.changes() {
        ui.ctx().request_repaint();
    }
}

fn battle_and_log(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    ui.spacing_mut().item_spacing.y = 0.0;
    // A low window has no room for both the whole table and the log.
    let has_log = !(widgets::is_low_window(ui) && battle::is_under_way(playtest));
    let most = ui.available_height() - if has_log { 150.0 } else { 0.0 };
    egui::ScrollArea::vertical()
        .id_salt("battle")
        .max_height(most)
        .show(ui, |ui| battle::show(ui, scope, playtest));
    if has_log {
        log::show(ui, scope, playtest);
    }
}

/// Covers the game until the side that is to play has the screen to itself.
fn hand_over(ui: &mut Ui, playtest: &mut Playtest, side: SideIx, pace: &mut Pace) {
    let name = playtest.board().side_name(side);
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.32);
        widgets::side_icon(
            ui,
            playtest.board().game(),
            Some(&playtest.board()[side].id),
        );
        ui.heading(format!("Hand over to the {name} player"));
        note(
            ui,
            "Some forces are hidden. The other side looks away until its own turn comes.",
        );
        ui.add_space(8.0);
        let button = Button::new("Show me the map")
            .primary()
            .height(36.0)
            .tip("Only once the other side looks away   Enter");
        if button.clicked(ui) || widgets::is_pressed(ui, egui::Key::Enter) {
            playtest.take_seat();
        }
        if playtest.mode() != Mode::Designing {
            return;
        }
        ui.add_space(24.0);
        note(ui, "Or give a side to a bot, without seeing its forces:");
        ui.allocate_ui_with_layout(
            vec2(240.0, 0.0),
            egui::Layout::top_down(egui::Align::Min),
            |ui| sidebar::players(ui, playtest, pace),
        );
    });
}

/// Counters in rows, the selected ones lit. Returns the one that is clicked.
fn counters(ui: &mut Ui, playtest: &Playtest, units: &[UnitIx]) -> Option<UnitIx> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 12.0);
        for &unit in units.iter().take(200) {
            if counter(ui, playtest, unit) {
                clicked = Some(unit);
            }
        }
    });
    clicked
}

fn counter(ui: &mut Ui, playtest: &Playtest, unit: UnitIx) -> bool {
    let Some(face) = face_of(playtest.state(), unit, playtest.viewer()) else {
        return false;
    };
    let response = pieces::counter(ui, &face, 42.0, playtest.selected().contains(&unit));
    // A counter that is off the map can be dragged onto it.
    if response.drag_started() && playtest.state().position()[unit].at == Place::Off {
        let id = playtest.board()[unit].id.as_str();
        response.dnd_set_drag_payload(pieces::Carried(vec![id.into()]));
    }
    response.clicked()
}

/// Whether the side whose phase it is has hidden-movement markers.
fn has_markers(state: &State) -> bool {
    let board = state.board();
    board
        .markers()
        .any(|marker| board[marker].side == state.phase().side)
}

/// Paints a side's shape in its colour.
fn paint_side(ui: &Ui, centre: egui::Pos2, board: &Board, side: SideIx) {
    let id = Some(&board[side].id);
    widgets::paint_side(ui.painter(), centre, board.game(), id, colors(ui));
}

/// A button that gives an input or, if that would be refused, says why.
fn order(ui: &mut Ui, playtest: &mut Playtest, button: Button, input: Input) {
    let refusal = playtest
        .state()
        .check(&input)
        .err()
        .map(|refusal| refusal.explain(playtest.board()));
    if button.unless(refusal).clicked(ui) {
        playtest.play(&input);
    }
}

/// Stands in for the workspace while errors bar play.
pub fn show_errors(ui: &mut Ui, scope: &mut Scope, errors: &[Finding]) {
    super::centre(ui, |ui| {
        let side = ((ui.available_width() - 1100.0) / 2.0).max(24.0);
        let page = ui.max_rect().shrink2(vec2(side, 48.0));
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(page));
        ui.heading("This scenario cannot be played yet");
        if errors.is_empty() {
            note(ui, "Sandtable failed to set it up. Your work is safe.");
            return;
        }
        ui.colored_label(
            colors(ui).second,
            format!(
                "It has {}. Click one to go to it, then press F5 again.",
                count(errors.len(), "error")
            ),
        );
        ui.add_space(8.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().show_rows(
            ui,
            findings::ROW_HEIGHT,
            errors.len(),
            |ui, rows| {
                for error in &errors[rows] {
                    findings::row(ui, scope, error);
                }
            },
        );
    });
}

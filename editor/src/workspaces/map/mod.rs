//! The Map workspace: the sheet, with the tools that draw on it.

mod aids;
mod amended;
mod asking;
pub mod clipboard;
pub mod commands;
mod keys;
mod minimap;
mod overlay;
mod palette;
pub mod reshaping;
mod tracing;

pub use aids::Aids;
pub use reshaping::ReshapePreview;

use super::{findings, inspector, tray};
use crate::canvas::{Canvas, Stage, point};
use crate::state::Command;
use crate::state::{Desk, Scope, Selection, Tool};
use crate::theme::{self, colors};
use crate::tools::{self, Hold, Keys, RAIL, Stroke};
use crate::widgets::{Button, folding, icons, pieces::Carried};
use egui::{CursorIcon, Panel, Ui, vec2};

/// The whole workspace.
pub fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    canvas: &mut Canvas,
    stroke: &mut Option<Stroke>,
    reshape_preview: &mut ReshapePreview,
    aids: &mut Aids,
) {
    scope.desk.camera.leave_field();
    if aids.tracing.show_aligning(ui, scope) {
        return;
    }
    let frame = egui::Frame::new().fill(colors(ui).bar).inner_margin(7);
    crate::widgets::begin_pane(ui);
    Panel::left("tool rail")
        .exact_size(48.0)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| ui.vertical_centered(|ui| rail(ui, scope)));
    palette::show(ui, scope);
    match scope.desk.map.draft {
        Some(_) => inspector::PANEL.show_open(ui, |ui| reshaping::show(ui, scope, reshape_preview)),
        None if scope.desk.map.asking.is_open => {
            inspector::PANEL.show_open(ui, |ui| aids.asking.show_panel(ui, scope))
        }
        None if scope.desk.shows_tracing() => aids.tracing.show_panel(ui, scope),
        None => inspector::show(ui, scope),
    }
    findings::show(ui, scope);
    if !folding::is_map_only(ui.ctx()) {
        tray::strip(ui, scope);
    }
    super::centre(ui, |ui| {
        let project = scope.project;
        let stage = canvas.show(ui, project, scope.desk, &project.piles, stroke.is_some());
        keys::take(ui, scope, &stage, stroke);
        take_pointer(ui, scope, &stage, stroke);
        aids.under_counters(ui, scope, &stage);
        overlay::draw(ui, scope, &stage, stroke.as_ref());
        aids.over_counters(scope, &stage);
        stroke_by_keyboard(scope, &stage);
        minimap::show(ui, scope, &stage, canvas);
        picking_banner(ui, scope, &stage);
    });
}

/// A press and a release that the keyboard's cursor has made.
fn stroke_by_keyboard(scope: &mut Scope, stage: &Stage) {
    let project = scope.project;
    let Some(ends) = stage.take_keyboard(project, scope.desk) else {
        return;
    };
    if let [Some(from), Some(to)] = ends.map(|end| project.point_of(&end)) {
        let keys = Keys {
            shift: false,
            command: false,
        };
        Stroke::press(scope, from, keys).release(scope, to);
    }
}

/// Takes up a tool that selects hexes, unless one is in hand.
fn take_up_hex_selection(desk: &mut Desk) {
    let tool = desk.map.tool;
    desk.take_up(if tool.selects_hexes() {
        tool
    } else {
        Tool::RECTANGLE
    });
}

fn rail(ui: &mut Ui, scope: &mut Scope) {
    // In a low window the buttons shrink, so that every tool stays in sight.
    let count = RAIL.iter().map(|group| group.len()).sum::<usize>() as f32;
    let pitch = ((ui.available_height() - 10.0 * (RAIL.len() - 1) as f32) / count)
        .clamp(20.0, 38.0)
        .floor();
    let height = (pitch - 1.0).min(34.0);
    ui.spacing_mut().item_spacing.y = pitch - height;
    for (index, group) in RAIL.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for tool in group.iter().map(|kit| kit.tool) {
            let command = Command::Use(tool);
            let tip = format!("{}   {}", tool.name, command.shortcut_text(ui.ctx()));
            if Button::icon_only(tool.icon, command.name())
                .height(height)
                .selected(scope.desk.map.tool == tool)
                .tip(tip)
                .clicked(ui)
            {
                scope.run(command);
            }
        }
    }
}

fn take_pointer(ui: &Ui, scope: &mut Scope, stage: &Stage, stroke: &mut Option<Stroke>) {
    if let Some(place) = stage
        .pointer()
        .and_then(|point| scope.project.place_at(point))
        && let Some(carried) = stage.response.dnd_release_payload::<Carried>()
    {
        tools::set_up(scope, &carried.0, &place);
        scope.desk.take_up(Tool::SELECT);
    }
    let pointer = ui.input(|input| input.pointer.clone());
    let egui::Modifiers { shift, command, .. } = ui.input(|input| input.modifiers);
    let Some(here) = pointer.interact_pos() else {
        return;
    };
    let on_sheet = |pos| stage.camera.to_sheet(point(pos));
    let is_pressed_here = stage.response.is_pointer_button_down_on() || stage.response.clicked();
    if pointer.primary_pressed() && is_pressed_here && !stage.is_panning {
        *stroke = Some(Stroke::press(
            scope,
            on_sheet(pointer.press_origin().unwrap_or(here)),
            Keys { shift, command },
        ));
    }
    match stroke.take() {
        Some(ended) if !pointer.primary_down() => ended.release(scope, on_sheet(here)),
        Some(mut going) => {
            if pointer.delta() != egui::Vec2::ZERO {
                going.drag(scope, on_sheet(here));
            }
            *stroke = Some(going);
        }
        None => {}
    }
    if stage.response.contains_pointer() {
        ui.set_cursor_icon(cursor(scope, stage, stroke.as_ref(), on_sheet(here)));
    }
}

fn cursor(
    scope: &Scope,
    stage: &Stage,
    stroke: Option<&Stroke>,
    pointer: kurbo::Point,
) -> CursorIcon {
    let map = &scope.desk.map;
    if stage.is_panning {
        CursorIcon::Grab
    } else if stroke.is_some_and(is_dragging_something) {
        CursorIcon::Grabbing
    } else if stroke.is_none() && would_move_hexes(scope, pointer) {
        CursorIcon::Move
    } else if map.tool == Tool::SELECT && map.picking.is_none() {
        CursorIcon::Default
    } else {
        CursorIcon::Crosshair
    }
}

/// As against drawing, or marking out a selection.
fn is_dragging_something(stroke: &Stroke) -> bool {
    stroke.has_moved
        && matches!(
            stroke.hold,
            Hold::Sheet
                | Hold::Box(..)
                | Hold::Units(_)
                | Hold::Panel(..)
                | Hold::Name { .. }
                | Hold::Patch(..)
        )
}

/// Whether a drag from a point would take the selected hexes along.
fn would_move_hexes(scope: &Scope, point: kurbo::Point) -> bool {
    let Selection::Hexes(hexes) = &scope.desk.selection else {
        return false;
    };
    let tool = scope.desk.map.tool;
    let hex = scope.project.ground().layout.hex_at(point);
    (tool == Tool::SELECT || tool.selects_hexes()) && hexes.contains(&hex)
}

fn picking_banner(ui: &Ui, scope: &mut Scope, stage: &Stage) {
    let Some(picking) = scope.desk.map.picking.clone() else {
        return;
    };
    let area = egui::Area::new(egui::Id::unique("picking"))
        .pivot(egui::Align2::RIGHT_TOP)
        .fixed_pos(stage.response.rect.right_top() + vec2(-8.0, 8.0));
    area.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style())
            .fill(colors(ui).tint)
            .stroke((1.0, colors(ui).accent))
            .inner_margin(egui::Margin::symmetric(12, 6))
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(egui::RichText::new(picking.prompt).font(theme::bold(13.0)));
                    if Button::new("Done")
                        .tip("Stop picking hexes   Esc")
                        .icon(icons::TICK)
                        .clicked(ui)
                    {
                        scope.desk.stop_picking();
                    }
                });
            });
    });
}

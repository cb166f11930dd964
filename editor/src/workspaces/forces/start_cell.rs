//! A cell of the Starts column, where a unit's hex, box or turn is typed.

use super::cells;
use crate::state::forces::TypedStart;
use crate::state::{Placement, Scope, Workspace};
use crate::theme::colors;
use crate::widgets::fields::{flatten, text_box};
use egui::{Key, Response, Ui};
use sandtable_format::edit::{EditError, Start};
use sandtable_format::model::{Kind, UnitId};

/// The cell of one unit. `name` is for screen readers.
pub fn show(ui: &mut Ui, scope: &mut Scope, unit: &UnitId, name: &str) -> Response {
    let id = ui.layer_id().id.with(("start", unit));
    let placement = scope.project.placements.get(unit);
    let mut text = match &scope.desk.forces.table.typed_start {
        Some(typed) if typed.field == id => typed.text.clone(),
        _ => Placement::start_of(placement).text(scope.game()),
    };
    flatten(ui);
    ui.visuals_mut().weak_text_color = Some(colors(ui).warning);
    let field = text_box(ui, id, name, &mut text, "In the tray", ui.available_width());
    if field.changed() {
        let typed = TypedStart {
            unit: unit.clone(),
            scenario: scope.scenario_id(),
            text,
            field: id,
        };
        if let Some(earlier) = scope.desk.forces.table.typed_start.replace(typed)
            && earlier.field != id
        {
            enter(scope, earlier);
        }
    }
    field.on_hover_ui(|ui| {
        let start = Placement::describe(placement, scope.game());
        ui.label(format!(
            "{start}. Type or paste a hex, a place name, a box, or a turn such as “Turn 3”."
        ));
    })
}

/// What is typed counts when its cell is left, since half a hex's number may be another hex. The cell may be left
/// for another workspace, so this is called in all of them.
pub fn finish_typing(ui: &Ui, scope: &mut Scope) {
    let is_in_forces = scope.desk.workspace == Workspace::Forces;
    let is_left = |typed: &mut TypedStart| {
        !is_in_forces || !ui.memory(|memory| memory.has_focus(typed.field))
    };
    if let Some(typed) = scope.desk.forces.table.typed_start.take_if(is_left) {
        if !ui.input(|input| input.key_pressed(Key::Escape)) {
            enter(scope, typed);
        }
        ui.ctx().request_repaint();
    }
}

fn enter(
    scope: &mut Scope,
    TypedStart {
        unit,
        scenario,
        text,
        ..
    }: TypedStart,
) {
    let name = scope.game().name_of(Kind::Unit, &unit);
    let start = Start::read(&text, &scope.project.in_force.reading);
    scope.edit(format!("Change where {name} starts"), move |edit, desk| {
        let start = start
            .map_err(|problem| EditError::Refused(format!("{name} starts as before. {problem}")))?;
        let moved = edit.set_starts(scenario.as_ref(), vec![(unit, start)])?;
        desk.notice = cells::notice_of_moves(&moved);
        Ok(())
    });
}

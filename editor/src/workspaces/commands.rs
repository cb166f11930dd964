//! The commands that add to the game or delete from it.

use super::force_commands::{
    add_formation, add_unit, as_forces, current_formation, delete_units, withdraw,
};
use super::{forces, things};
use crate::state::{AfterEdit, Command, Desk, Project, Scope, Selection, Tool, Workspace};
use crate::tools;
use sandtable_format::document::Path;
use sandtable_format::edit::{Edit, Outcome};
use sandtable_format::model::{ScenarioId, TrackId, paths};

/// Any other command is ignored.
pub fn run(command: Command, scope: &mut Scope) {
    match command {
        Command::Delete => delete(scope),
        Command::AddUnit => add_unit(scope, None),
        Command::AddFormation => add_formation(
            scope,
            current_formation(scope),
            scope.game().sides.keys().next().cloned(),
        ),
        Command::AddTrack => scope.edit("Add a track", |edit, desk| {
            desk.selection = Selection::Track(edit.add_track(None)?);
            desk.take_up(Tool::BOX);
            Ok(())
        }),
        Command::AddBox => {
            if let Some(track) = selected_track(scope.project, scope.desk) {
                tools::extend_track(scope, &track);
            }
        }
        Command::AddScenario => new_scenario(scope, "Add a scenario", |edit| edit.add_scenario()),
        Command::CopyScenario => {
            if let Some(id) = scope.scenario_id() {
                new_scenario(scope, "Copy the scenario", move |edit| {
                    edit.copy_scenario(&id)
                });
            }
        }
        Command::DeriveScenario => {
            if let Some(id) = scope.scenario_id() {
                new_scenario(scope, "Add a scenario", move |edit| {
                    edit.derive_scenario(&id)
                });
            }
        }
        Command::DeleteScenario => {
            if let Some(id) = scope.scenario_id() {
                things::delete(scope, &paths::scenario(&id));
            }
        }
        Command::Settings => {
            let workspace = match scope.desk.workspace {
                Workspace::Playtest => scope.desk.editing_workspace(),
                other => other,
            };
            scope.desk.go_to(workspace);
            scope.desk.form = Some(Path::default());
        }
        _ => {}
    }
}

/// Makes a scenario, and turns to it for its name.
fn new_scenario(
    scope: &mut Scope,
    step: &str,
    make: impl FnOnce(&mut Edit) -> Outcome<ScenarioId> + 'static,
) {
    scope.edit(step, move |edit, desk| {
        let id = make(edit)?;
        desk.go_to(Workspace::Schedule);
        desk.selection = Selection::Nothing;
        desk.spotlight
            .give_keyboard_to(paths::scenario(&id).key("name"));
        desk.after_edit(AfterEdit::ShowScenario(id));
        Ok(())
    });
}

/// The track that is selected, or that the selected box is on.
pub fn selected_track(project: &Project, desk: &Desk) -> Option<TrackId> {
    match &desk.selection {
        Selection::Track(id) => Some(id.clone()),
        Selection::Box(id) => Some(project.sheet.boxes.get(id)?.track.clone()),
        _ => None,
    }
}

fn delete(scope: &mut Scope) {
    match scope.desk.selection.clone() {
        Selection::Nothing => {}
        Selection::Hex(hex) => scope.edit("Remove the place name", move |edit, _| {
            edit.name_place(hex, "")
        }),
        Selection::Panel(id) => scope.edit("Take a panel off the sheet", move |edit, _| {
            edit.remove_panel(&id)
        }),
        Selection::Hexes(_) => tools::patch::clear(scope, "Clear hexes"),
        Selection::Box(_) | Selection::Track(_) | Selection::Zone(_) | Selection::Formation(_) => {
            if let Some(thing) = things::selected_thing(scope) {
                things::delete(scope, &thing);
            }
        }
        Selection::Units(units) if scope.desk.workspace == Workspace::Forces => {
            let has_cleared = forces::clear_cells(scope);
            if !has_cleared {
                delete_units(scope, units);
            }
        }
        Selection::Units(units) => withdraw(scope, as_forces(&units)),
        Selection::Reinforcement(id) => scope
            .edit_scenario("Put back in the tray", move |edit, _, scenario| {
                edit.unset(&paths::reinforcement(scenario, &id))
            }),
    }
}

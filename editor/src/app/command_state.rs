//! What a command is called as things stand, and when it cannot be used.

use super::session::Session;
use crate::state::Command::{self, *};
use crate::state::{Desk, Selection, Workspace};
use crate::widgets::Row;
use crate::workspaces::commands;
use egui::Ui;

fn needs_no_game(command: Command) -> bool {
    matches!(
        command,
        NewGame
            | Open
            | OpenByPath
            | OpenTurn
            | ImportMap
            | Quit
            | Palette
            | SwitchTheme
            | Manual
            | Tour
            | Shortcuts
            | About
    )
}

fn has_something_to_delete(desk: &Desk) -> bool {
    matches!(
        desk.workspace,
        Workspace::Map | Workspace::Forces | Workspace::Schedule
    ) && desk.selection != Selection::Nothing
}

/// Why a command cannot be used now.
pub fn obstacle(command: Command, session: Option<&Session>) -> Option<&'static str> {
    if needs_no_game(command) {
        return None;
    }
    let Some(session) = session else {
        return Some("No game is open.");
    };
    let project = &session.project;
    let desk = &session.desk;
    let is_playing = desk.workspace == Workspace::Playtest;
    let playtest = session.playtest_on_show();
    match command {
        Undo if session.step_name(Undo).is_none() => Some("There is nothing to undo."),
        Redo if session.step_name(Redo).is_none() => Some("There is nothing to redo."),
        Delete if !has_something_to_delete(desk) => Some("Nothing is selected."),
        ZoomIn | ZoomOut | ZoomToFit | ZoomToSheet | MapOnly if !desk.workspace.has_canvas() => {
            Some("The map is not on show.")
        }
        CutHexes | CopyHexes | PasteHexes | SelectAllHexes | SelectLikeHexes | TurnHexes(_)
        | CutOutHexes
            if desk.workspace != Workspace::Map || desk.map.draft.is_some() =>
        {
            Some("This is for editing the map.")
        }
        CutHexes | CopyHexes | SelectLikeHexes | TurnHexes(_) | CutOutHexes
            if desk.selected_hexes().is_empty() =>
        {
            Some("Select some hexes first, with the rectangle, the lasso or by terrain.")
        }
        Use(_) | ResizeMap | Numbering if is_playing => {
            Some("The tools are for editing. Press F5 to leave the playtest.")
        }
        TraceScan | Ask(_) if is_playing => Some("Press F5 to leave the playtest first."),
        Blink if desk.workspace != Workspace::Map || project.scan().is_none() => {
            Some("No scan is on show.")
        }
        RestartPlaytest | EndPhase | SaveRecord | SavePosition | SaveExample
            if playtest.is_none() =>
        {
            Some("No playtest is running.")
        }
        EndPhase if playtest.is_some_and(|it| !it.may_end_phase()) => {
            Some("The phase cannot be ended now. The bar above the map says what comes first.")
        }
        AddBox
            if desk.workspace != Workspace::Map
                || commands::selected_track(project, desk).is_none() =>
        {
            Some("Select a track or one of its boxes on the map first.")
        }
        AddVariant | AddCondition | AddAddendum | SecondPrinting | ImportUnits if is_playing => {
            Some("Press F5 to leave the playtest first.")
        }
        Save | SaveAs | SaveToPath | RestoreSave if project.lock().is_some() => {
            Some("Nothing can be saved: this game is from a later Sandtable.")
        }
        RestoreSave if project.file.is_none() => Some("The game has not been saved yet."),
        ExportBatch if session.views.balance.run.is_none() => {
            Some("No bot games have been played in Balance.")
        }
        SecondPrinting
            if project
                .game()
                .addenda
                .values()
                .all(|entry| entry.changes.is_empty()) =>
        {
            Some("No addendum changes the game.")
        }
        DeriveScenario | CopyScenario | DeleteScenario | AddCondition
            if project.in_force.scenario_id.is_none() =>
        {
            Some("The game has no scenario.")
        }
        _ => None,
    }
}

/// A command's name as things stand: Undo says what it undoes.
pub fn label(command: Command, session: Option<&Session>) -> String {
    match session.and_then(|session| session.step_name(command)) {
        Some(step) => format!("{}: {step}", command.name()),
        None => command.name(),
    }
}

/// A command's line in a menu or in the palette.
pub fn command_row(
    ui: &mut Ui,
    command: Command,
    session: Option<&Session>,
    selected: bool,
) -> egui::Response {
    let name = label(command, session);
    let obstacle = obstacle(command, session);
    let is_shown = session.and_then(|Session { desk, .. }| match command {
        Command::Toggle(layer) => Some(desk.shows(layer)),
        Command::ToggleMinimap => Some(!desk.canvas.hides_minimap),
        _ => None,
    });
    let remark = match is_shown {
        Some(true) => "Shown".into(),
        Some(false) => "Hidden".into(),
        None => command.shortcut_text(ui.ctx()),
    };
    let row = ui
        .add_enabled_ui(obstacle.is_none(), |ui| {
            Row::new(&name, &remark, selected).show(ui, |_, _| {})
        })
        .inner;
    if is_shown.is_some() {
        ui.ctx()
            .accesskit_node_builder(row.id, |node| node.set_value(remark));
    }
    row.on_disabled_hover_text(obstacle.unwrap_or_default())
}

impl Session {
    /// What Undo or Redo would take back or do again.
    fn step_name(&self, command: Command) -> Option<&str> {
        let playtest = self.playtest_on_show();
        match (command, self.desk.workspace) {
            (Undo, Workspace::Playtest) => playtest?.earlier().map(|_| "the last input"),
            (Redo, Workspace::Playtest) => playtest?.later().map(|_| "the next input"),
            (Undo, _) => self.project.history().undo_name(),
            (Redo, _) => self.project.history().redo_name(),
            _ => None,
        }
    }
}

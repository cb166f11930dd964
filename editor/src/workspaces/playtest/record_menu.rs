//! Keeping what has been played: as a record, a scenario or an example of play.

use crate::state::{Command, Notice, Scope};
use crate::widgets::{Button, Row, icons, option};
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Kind, id_for};
use sandtable_playtest::Playtest;

/// The Record button with its menu, which also lists the examples of play.
pub fn menu(ui: &mut Ui, scope: &mut Scope) {
    let button = Button::new("Record")
        .icon(icons::FOLDER)
        .tip("Save or load play, or keep it with the game")
        .show(ui);
    egui::Popup::menu(&button).show(|ui| {
        ui.set_width(420.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        for command in [
            Command::SaveRecord,
            Command::OpenRecord,
            Command::SavePosition,
            Command::SaveExample,
        ] {
            if option(ui, &command.name(), false) {
                scope.run(command);
            }
        }
        for (index, id) in scope.game().examples.keys().enumerate() {
            if index == 0 {
                ui.separator();
            }
            ui.horizontal(|ui| example_row(ui, scope, index, id.as_str()));
        }
    });
}

fn example_row(ui: &mut Ui, scope: &mut Scope, index: usize, id: &str) {
    let name = scope.game().name_of(Kind::Example, id);
    let path = Path::of(["examples", id]);
    let is_broken = scope.project.finding_at(&path.key("record")).is_some();
    let row = Row::new(&name, if is_broken { "broken" } else { "example" }, false);
    let shown = ui.allocate_ui(egui::vec2(382.0, 28.0), |ui| row.show(ui, |_, _| {}));
    if shown.inner.clicked() {
        scope.run(Command::PlayExample(index));
    }
    if Button::icon_only(icons::TRASH, format!("Delete the example {name}")).clicked(ui) {
        scope.edit("Delete an example of play", move |edit, _| {
            edit.unset(&path)
        });
    }
}

/// Keeps the play so far in the game, as an example with this name.
pub fn save_example(scope: &mut Scope, playtest: &Playtest, name: String) {
    let id = id_for(&name, Kind::Example, |id| {
        scope.game().examples.contains_key(id)
    });
    let example = Value::table([
        ("name", name.as_str().into()),
        ("record", playtest.example().into()),
    ]);
    scope.edit("Save an example of play", move |edit, desk| {
        edit.set(&Path::of(["examples", &id]), example)?;
        desk.notice = Some(Notice::done(format!(
            "“{name}” is kept with the game. An edit that breaks it shows as a finding."
        )));
        Ok(())
    });
}

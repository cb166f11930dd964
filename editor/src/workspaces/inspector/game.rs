//! The inspector of the game as a whole, which the map has while nothing is selected.

use super::nameplate;
use crate::state::{Command, Scope, Selection};
use crate::widgets::fields::{self, Field};
use crate::widgets::{self, Button, block, icons, labelled, note, section};
use crate::words::count;
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{Kind, paths};

/// Its title and scale, and the ways to the map's size, panels and tracks.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let ground = scope.project.ground();
    nameplate(
        ui,
        game.title(),
        &format!(
            "{} × {} hexes · {}",
            ground.columns,
            ground.rows,
            count(game.units.len(), "unit")
        ),
        icons::FLAG,
    );
    block(ui, 16, |ui| {
        fields::row(ui, scope, "Title", &Path::of(["title"]));
        fields::row(ui, scope, "Subtitle", &Path::of(["subtitle"]));
        labelled(ui, "Scale", |ui| {
            Field::new("Scale", &paths::map().key("metres_per_hex"))
                .width(70.0)
                .show(ui, scope);
            widgets::beside(ui, "metres a hex");
        });
    });
    section(ui, "The map", |ui| {
        ui.horizontal_wrapped(|ui| {
            for (name, icon, command) in [
                ("Resize…", icons::FIT, Command::ResizeMap),
                ("Numbering…", icons::NUMBER, Command::Numbering),
                ("Trace…", icons::PICTURE, Command::TraceScan),
                ("Ask the rules…", icons::QUESTION, Command::AskRules),
            ] {
                if Button::new(name).icon(icon).tip(command.name()).clicked(ui) {
                    scope.run(command);
                }
            }
        });
    });
    super::panel::list(ui, scope);
    section(ui, "Approach tracks", |ui| tracks(ui, scope));
    section(ui, "Everything else", |ui| {
        note(
            ui,
            "Terrain costs, combat and the sequence of play are under Rules. This form has every value of the game.",
        );
        if Button::new("All settings…")
            .tip("Every value that the game holds, in one form")
            .clicked(ui)
        {
            scope.run(Command::Settings);
        }
    });
}

fn tracks(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    for (id, track) in game.tracks.iter() {
        if widgets::Row::new(
            &game.name_of(Kind::Track, id),
            &count(track.boxes.len(), "box"),
            false,
        )
        .show(ui, |_, _| {})
        .clicked()
        {
            scope.desk.selection = Selection::Track(id.clone());
        }
    }
    if game.tracks.is_empty() {
        note(
            ui,
            "A track brings units to the map, box by box. Choose a track box in the palette, then click beside the map.",
        );
    }
    if Button::new("Add a track")
        .tip("A chain of boxes beside the map, by which reinforcements approach")
        .icon(icons::PLUS)
        .clicked(ui)
    {
        scope.run(Command::AddTrack);
    }
}

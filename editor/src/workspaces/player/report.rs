//! The page on which a player answers the designer's questions, and looks over his notes.

use crate::state::{Command, Scope};
use crate::widgets::fields::{text_area, text_box};
use crate::widgets::{self, Button, icons, labelled, note};
use crate::words;
use crate::workspaces::page::{self, card, rule_line};
use egui::Ui;
use sandtable_playtest::{PlayerGame, Venue};

/// What is typed goes straight into the player's game.
pub fn show(ui: &mut Ui, scope: &mut Scope, game: &mut PlayerGame) {
    let about = if game.playtest.is_over() {
        "One file takes the whole game to the designer, with your answers and your notes."
    } else {
        "The game is not over. You can report it as it stands, and again later."
    };
    crate::workspaces::centre(ui, |ui| {
        page::frame(ui, "report", |ui| {
            page::titled(ui, scope, "Your report", about, |ui, scope| {
                let save = Button::new("Save the report…")
                    .icon(icons::EXPORT)
                    .primary();
                if save.tip("Write the file to send back").clicked(ui) {
                    scope.run(Command::SaveReport);
                }
            });
            card(ui, |ui| names(ui, game));
            card(ui, |ui| questions(ui, scope, game));
            card(ui, |ui| pins(ui, scope, game));
        });
    });
}

fn names(ui: &mut Ui, game: &mut PlayerGame) {
    let sheet = &mut game.sheet;
    let mut names = vec![("Your name", &mut sheet.player)];
    if sheet.venue != Venue::AgainstBot {
        names.push(("Opponent", &mut sheet.opponent));
    }
    for (label, name) in names {
        labelled(ui, label, |ui| {
            text_box(ui, egui::Id::unique(label), label, name, "", 280.0);
        });
    }
}

fn questions(ui: &mut Ui, scope: &Scope, game: &mut PlayerGame) {
    let asked = scope
        .game()
        .playtesting
        .questions
        .iter()
        .map(String::as_str);
    ui.spacing_mut().item_spacing.y = 6.0;
    for (index, question) in asked.chain([words::OPEN_QUESTION]).enumerate() {
        ui.label(question);
        let id = egui::Id::unique(("answer", index));
        let width = ui.available_width();
        text_area(ui, id, question, game.answer_to(question), width, Some(2));
        ui.add_space(4.0);
    }
}

fn pins(ui: &mut Ui, scope: &mut Scope, game: &mut PlayerGame) {
    widgets::title(ui, "Your notes");
    if game.sheet.pins.is_empty() {
        note(
            ui,
            "“Pin a note”, above the map, puts one here. So does the button under a rule.",
        );
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    let mut taken_out = None;
    for (index, pin) in game.sheet.pins.iter_mut().enumerate() {
        rule_line(ui);
        let subject = words::subject_of(pin, scope.game());
        page::line(
            ui,
            scope,
            |ui, _| {
                note(ui, &subject);
            },
            |ui, _| {
                if Button::icon_only(icons::TRASH, format!("Delete note {}", index + 1)).clicked(ui)
                {
                    taken_out = Some(index);
                }
            },
        );
        let id = egui::Id::unique(("pin", index));
        let name = format!("Note {}", index + 1);
        text_area(ui, id, &name, &mut pin.text, ui.available_width(), Some(1));
    }
    if let Some(index) = taken_out {
        game.sheet.pins.remove(index);
    }
}

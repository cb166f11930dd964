//! What goes into the pack: the letter, the questions and the version of the game.

use crate::state::{Command, Scope};
use crate::widgets::fields::Field;
use crate::widgets::{self, Button, add_named, icons, note};
use crate::workspaces::page::{self, caption, card};
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::layers::AsOf;
use sandtable_format::model::Kind;
use sandtable_format::wording::listed;

/// The page “The pack”.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let about = "One file for your playtesters. They play it at one screen, against the bot or by file, and cannot edit it.";
    page::titled(ui, scope, "The pack", about, |ui, scope| {
        if Button::new("Export the pack…")
            .icon(icons::EXPORT)
            .primary()
            .clicked(ui)
        {
            scope.run(Command::WritePack);
        }
        if Button::new("See it as they will")
            .icon(icons::EYE)
            .clicked(ui)
        {
            scope.run(Command::TryPack);
        }
    });
    card(ui, |ui| {
        caption(
            ui,
            "Your letter",
            "The first thing that they read: what you want tried, and where to send the report.",
        );
        let path = Path::of(["playtesting", "letter"]);
        Field::new("Letter", &path)
            .prose(5)
            .width(ui.available_width())
            .show(ui, scope);
    });
    card(ui, |ui| questions(ui, scope));
    card(ui, |ui| version(ui, scope));
}

fn questions(ui: &mut Ui, scope: &mut Scope) {
    let list = Path::of(["playtesting", "questions"]);
    ui.spacing_mut().item_spacing.y = 6.0;
    page::line(
        ui,
        scope,
        |ui, _| {
            ui.label("Questions for afterwards");
        },
        |ui, scope| {
            if let Some(question) =
                add_named(ui, "Add a question", "Did either side feel helpless?")
            {
                let list = list.clone();
                scope.edit_file("Add a question", move |edit, _| {
                    edit.set_member(&list, question.into(), true)
                });
            }
        },
    );
    let asked = scope.game().playtesting.questions.len();
    if asked == 0 {
        note(
            ui,
            "With none, they are only asked whether they have anything to say.",
        );
    }
    for index in 0..asked {
        let path = list.member(index);
        let number = index + 1;
        page::line(
            ui,
            scope,
            |ui, scope| {
                let name = format!("Question {number}");
                Field::new(&name, &path)
                    .width(ui.available_width())
                    .show(ui, scope);
            },
            |ui, scope| {
                if Button::icon_only(icons::TRASH, format!("Delete question {number}")).clicked(ui)
                {
                    let path = path.clone();
                    scope.edit_file("Delete a question", move |edit, _| edit.unset(&path));
                }
            },
        );
    }
}

fn version(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let edition = &scope.project.edition;
    let date = match edition.pinned(game).as_of {
        AsOf::Day(day) => format!("with the addenda up to {}", day.in_full()),
        _ => "as printed".into(),
    };
    let variants = edition.variants.iter();
    let variants =
        Vec::from_iter(variants.map(|id| format!("“{}”", game.name_of(Kind::Variant, id))));
    let variants = match &variants[..] {
        [] => String::new(),
        some => format!(", and {} switched on", listed(some)),
    };
    let mut help = format!("The game {date}{variants}, and its pictures.");
    if !(game.addenda.is_empty() && game.variants.is_empty()) {
        help += " Choose another version in the bar above.";
    }
    caption(ui, "What is in it", &help);
    if let Some(id) = scope.scenario_id()
        && game.scenarios.len() > 1
    {
        let only = format!("Offer only “{}”", game.name_of(Kind::Scenario, &id));
        let choices = [(false, "Offer every scenario"), (true, only.as_str())];
        let chosen = &mut scope.desk.testers.packs_one_scenario;
        let width = ui.available_width().min(480.0);
        widgets::choose(ui, width, &choices, chosen);
    }
    widgets::note(
        ui,
        "Your private notes, a scan that you traced, and later addenda stay out.",
    );
}

//! The dialog that begins a game.

use crate::app::App;
use crate::app::files::leaving::Next;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::theme::colors;
use crate::widgets::fields::{first_field, text_box};
use crate::widgets::{self, answers, labelled, note, segmented};
use egui::{Context, Id, Ui};
use sandtable_format::edit::new_game;
use sandtable_format::file::Source;
use sandtable_format::hex::Orientation;
use sandtable_format::model::MAX_MAP_SIDE;

pub struct NewGame {
    title: String,
    /// Columns and rows, as typed.
    size: [String; 2],
    orientation: Orientation,
    problem: Option<String>,
    is_new: bool,
}

impl Default for NewGame {
    fn default() -> Self {
        Self {
            title: "My game".into(),
            size: ["16".into(), "13".into()],
            orientation: Orientation::Flat,
            problem: None,
            is_new: true,
        }
    }
}

impl Dialog for NewGame {
    /// The game, or none for Cancel.
    type Answer = Option<Source>;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, "New game");
        labelled(ui, "Title", |ui| {
            drop(first_field(
                ui,
                "Game title",
                &mut self.title,
                "Untitled",
                &mut self.is_new,
            ))
        });
        labelled(ui, "Map size", |ui| {
            for (name, text) in ["Columns", "Rows"].into_iter().zip(&mut self.size) {
                text_box(ui, Id::unique(("dialog", name)), name, text, "", 56.0);
                widgets::beside(ui, &name.to_lowercase());
            }
        });
        labelled(ui, "Hexes", |ui| {
            let choices = [
                (Orientation::Flat, "Flat-topped, in columns"),
                (Orientation::Pointy, "Pointy-topped, in rows"),
            ];
            self.orientation =
                segmented(ui, ui.available_width(), &choices, Some(self.orientation))
                    .unwrap_or(self.orientation);
        });
        note(
            ui,
            "It comes with two sides, terrain, unit types and a sequence of play.",
        );
        if let Some(problem) = &self.problem {
            ui.colored_label(colors(ui).error, problem);
        }
        if answers(ui, [("Create", true), ("Cancel", false)])? {
            self.create()
                .map(Some)
                .map_err(|problem| self.problem = Some(problem))
                .ok()
        } else {
            Some(None)
        }
    }

    fn answer(self, game: Option<Source>, app: &mut App, ctx: &Context) {
        if let Some(game) = game {
            app.leave_for(Next::Unsaved(game.into()), ctx);
        }
    }
}

impl NewGame {
    fn create(&self) -> Result<Source, String> {
        let side = |text: &String| {
            text.trim()
                .parse()
                .ok()
                .filter(|side| (1..=MAX_MAP_SIDE).contains(side))
        };
        let (columns, rows) = side(&self.size[0]).zip(side(&self.size[1])).ok_or(format!(
            "Columns and rows are whole numbers from 1 to {MAX_MAP_SIDE}."
        ))?;
        let title = Some(self.title.trim())
            .filter(|title| !title.is_empty())
            .unwrap_or("Untitled");
        new_game(title, columns, rows, self.orientation).map_err(|error| error.to_string())
    }
}

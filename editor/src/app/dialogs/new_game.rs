//! The dialog that begins a game, in one of the systems or with the rules of another game.

use super::system_cards::{Choice, SystemCards};
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::files::leaving::Next;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::theme::colors;
use crate::widgets::fields::{first_field, text_box};
use crate::widgets::{self, answers, labelled, note, segmented};
use egui::{Context, Id, Ui};
use sandtable_exchange::disk::read_game;
use sandtable_format::document::{Key, Value};
use sandtable_format::edit::{BlankMap, new_game_with, rules_of, with_sides_and_turns};
use sandtable_format::file::Source;
use sandtable_format::hex::Orientation;
use sandtable_format::model::{MAX_MAP_SIDE, MAX_TURNS, name_or_id};
use std::path::{Path, PathBuf};

const WIDTH: f32 = 780.0;

/// The dialog. Its numbers are kept as they are typed.
pub struct NewGame {
    title: String,
    /// An empty name is that of the rules that are chosen.
    sides: [String; 2],
    turns: String,
    columns: String,
    rows: String,
    orientation: Orientation,
    systems: SystemCards,
    problem: Option<String>,
    is_new: bool,
}

pub enum Answer {
    Create(Box<Source>),
    ChooseAnotherGame,
    Cancel,
}

impl Default for NewGame {
    fn default() -> Self {
        Self {
            title: "My game".into(),
            sides: Default::default(),
            turns: "10".into(),
            columns: "16".into(),
            rows: "13".into(),
            orientation: Orientation::Flat,
            systems: SystemCards::default(),
            problem: None,
            is_new: true,
        }
    }
}

impl Dialog for NewGame {
    type Answer = Answer;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Answer> {
        ui.set_width(WIDTH);
        widgets::title(ui, "New game");
        self.ask_about_battle(ui);
        self.ask_about_map(ui);
        widgets::heading(ui, "Rules to start from", |ui| {
            note(
                ui,
                "Each comes with its charts and a short rulebook, all yours to change.",
            );
        });
        // In a low window the buttons must stay in sight.
        let most = ui.ctx().content_rect().height() - 300.0;
        let cards = egui::ScrollArea::vertical()
            .max_height(most)
            .min_scrolled_height(most);
        let clicked = cards.show(ui, |ui| self.systems.show(ui)).inner;
        if clicked == Some(Choice::AnotherGame) {
            return Some(Answer::ChooseAnotherGame);
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(colors(ui).error, problem);
        }
        if !answers(ui, [("Create", true), ("Cancel", false)])? {
            return Some(Answer::Cancel);
        }
        match self.create() {
            Ok(game) => Some(Answer::Create(game.into())),
            Err(problem) => {
                self.problem = Some(problem);
                None
            }
        }
    }

    fn answer(self, answer: Answer, app: &mut App, ctx: &Context) {
        match answer {
            Answer::Create(game) => app.leave_for(Next::Unsaved(game), ctx),
            Answer::ChooseAnotherGame => app.choose_file(RulesFor(self), ctx),
            Answer::Cancel => {}
        }
    }

    fn is_busy(&self) -> bool {
        self.systems.is_busy()
    }
}

impl NewGame {
    fn ask_about_battle(&mut self, ui: &mut Ui) {
        labelled(ui, "Title", |ui| {
            first_field(
                ui,
                "Game title",
                &mut self.title,
                "Untitled",
                &mut self.is_new,
            );
        });
        let usual = self.usual_sides();
        labelled(ui, "Sides", |ui| {
            for (index, name) in ["First side", "Second side"].into_iter().enumerate() {
                let id = Id::unique(("dialog", name));
                let usual = usual.get(index).map_or("", String::as_str);
                text_box(ui, id, name, &mut self.sides[index], usual, 224.0);
                widgets::beside(ui, ["against", "for"][index]);
            }
            let id = Id::unique(("dialog", "Turns"));
            text_box(ui, id, "Turns", &mut self.turns, "", 56.0);
            widgets::beside(ui, "turns");
        });
    }

    fn usual_sides(&self) -> Vec<String> {
        let sides = self
            .systems
            .chosen()
            .and_then(|it| it.document().child("sides")?.as_table());
        let name = |(id, side): (&Key, &Value)| {
            name_or_id(side.child("name").and_then(Value::as_text), id)
        };
        sides.into_iter().flatten().map(name).collect()
    }

    fn ask_about_map(&mut self, ui: &mut Ui) {
        labelled(ui, "Map", |ui| {
            for (name, text) in [("Columns", &mut self.columns), ("Rows", &mut self.rows)] {
                text_box(ui, Id::unique(("dialog", name)), name, text, "", 56.0);
                widgets::beside(ui, &name.to_lowercase());
            }
            ui.add_space(12.0);
            let choices = [
                (Orientation::Flat, "Flat-topped, in columns"),
                (Orientation::Pointy, "Pointy-topped, in rows"),
            ];
            let chosen = segmented(ui, ui.available_width(), &choices, Some(self.orientation));
            self.orientation = chosen.unwrap_or(self.orientation);
        });
    }

    fn create(&self) -> Result<Source, String> {
        let length = |text: &str| match text.trim().parse() {
            Ok(hexes @ 1..=MAX_MAP_SIDE) => Ok(hexes),
            _ => Err(format!(
                "Columns and rows are whole numbers from 1 to {MAX_MAP_SIDE}."
            )),
        };
        let map = BlankMap {
            columns: length(&self.columns)?,
            rows: length(&self.rows)?,
            orientation: self.orientation,
        };
        let title = match self.title.trim() {
            "" => "Untitled",
            title => title,
        };
        let rules = self
            .systems
            .chosen()
            .ok_or("Choose the rules to start from.")?;
        let Ok(turns @ 1..=MAX_TURNS) = self.turns.trim().parse() else {
            return Err(format!("A game has from 1 to {MAX_TURNS} turns."));
        };
        new_game_with(rules, title, map)
            .and_then(|game| with_sides_and_turns(&game, &self.sides, turns))
            .map_err(|error| error.to_string())
    }

    fn take_rules_from(&mut self, file: &Path) -> Result<(), String> {
        let game = read_game(file).map_err(|error| crate::words::cannot_read(file, &error))?;
        let rules = rules_of(&game)
            .map_err(|why| format!("The rules of {} cannot be taken: {why}.", file.display()))?;
        self.systems.choose_another_game(rules);
        Ok(())
    }
}

/// The game whose rules are taken, with the dialog to go back to.
struct RulesFor(NewGame);

impl Purpose for RulesFor {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("game", "toml")
    }

    fn use_file(mut self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        self.0.problem = self.0.take_rules_from(&file).err();
        app.open_dialog(self.0);
    }

    fn give_up(self: Box<Self>, app: &mut App) {
        app.open_dialog(self.0);
    }

    fn takes_dropped(&self, _: &Path) -> bool {
        true
    }
}

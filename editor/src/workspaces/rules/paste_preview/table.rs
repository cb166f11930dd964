//! A pasted combat table as it was read, with its kind and its die to be chosen.

use super::{cell, doubt};
use crate::theme::{CONTROL_HEIGHT, colors};
use crate::widgets::fields::tick_box;
use crate::widgets::grid::{self, Grid};
use crate::widgets::{dropdown, note, option};
use egui::Ui;
use indexmap::IndexSet;
use sandtable_format::edit::{CodeMeaning, DoubtfulCode, PastedTable, UsualResult};
use sandtable_format::model::{CombatResult, Effects, Game, codes_in, name_or_id};
use sandtable_format::wording::rules_in_words::effects_in_words;
use sandtable_format::wording::{abridged, listed};

const ROLL_WIDTH: f32 = 64.0;
const COLUMN_WIDTH: f32 = 80.0;
const WIDTH_OF_MEANINGS: f32 = 800.0;
const ROW_HEIGHT: f32 = 24.0;

/// The room that its grid wants, or the meanings that are to be chosen among.
pub fn width(table: &PastedTable) -> f32 {
    let grid = ROLL_WIDTH + COLUMN_WIDTH * table.headings.len() as f32 + 16.0;
    if table.doubtful_codes.is_empty() {
        grid
    } else {
        grid.max(WIDTH_OF_MEANINGS)
    }
}

/// Its kind, its die, its cells, and what its codes will mean.
pub fn show(ui: &mut Ui, game: &Game, table: &mut PastedTable) {
    note(
        ui,
        "This is how it was read. It replaces the table on show.",
    );
    ui.horizontal(|ui| {
        choose_kind(ui, table);
        ui.add_space(8.0);
        choose_die(ui, table);
    });
    if let Some(text) = table.doubt_about_die() {
        doubt(ui, &text, |_| {});
    }
    if !table.doubtful_codes.is_empty() {
        let text = "The game has these codes already, but not with their usual meanings. Which does this table mean?";
        doubt(ui, text, |ui| {
            for code in &mut table.doubtful_codes {
                choose_meaning(ui, game, code);
            }
        });
    }
    show_cells(ui, table);
    offer_usual_meanings(ui, table);
    tell_of_known_codes(ui, game, table);
}

fn choose_kind(ui: &mut Ui, table: &mut PastedTable) {
    ui.label("Columns by");
    let shown = name_or_id(None, table.kind.word());
    dropdown(ui, "Kind of the pasted table", None, &shown, 120.0, |ui| {
        for &kind in &table.kinds {
            if option(ui, &name_or_id(None, kind.word()), kind == table.kind) {
                table.kind = kind;
            }
        }
    });
}

fn choose_die(ui: &mut Ui, table: &mut PastedTable) {
    ui.label("Die");
    let shown = table.die.to_string();
    dropdown(ui, "Die of the pasted table", None, &shown, 90.0, |ui| {
        for &die in &table.dice {
            if option(ui, &die.to_string(), die == table.die) {
                table.die = die;
            }
        }
    });
}

fn choose_meaning(ui: &mut Ui, game: &Game, doubt: &mut DoubtfulCode) {
    let Some(result) = game.results.get(&doubt.in_game) else {
        return;
    };
    let Some(usual) = UsualResult::of(&doubt.code).and_then(|usual| usual.result()) else {
        return;
    };
    let of_game = format!("The game's {} · {}", doubt.in_game, meaning_of(result));
    let as_usual = if doubt.code == doubt.in_game.as_str() {
        format!("As usual, in every table · {}", meaning_of(&usual))
    } else {
        format!("As usual · {}", meaning_of(&usual))
    };
    let choices = [
        (CodeMeaning::TheGames, &of_game),
        (CodeMeaning::Usual, &as_usual),
    ];
    let shown = match doubt.meaning {
        CodeMeaning::TheGames => &of_game,
        CodeMeaning::Usual => &as_usual,
    };
    ui.horizontal(|ui| {
        ui.add_sized([40.0, CONTROL_HEIGHT], egui::Label::new(&doubt.code));
        let name = format!("Meaning of {}", doubt.code);
        dropdown(ui, &name, None, shown, ui.available_width(), |ui| {
            for (meaning, words) in choices {
                if option(ui, words, meaning == doubt.meaning) {
                    doubt.meaning = meaning;
                }
            }
        });
    });
}

/// A row that the die cannot give is faint.
fn show_cells(ui: &mut Ui, table: &PastedTable) {
    let mut widths = vec![(ROLL_WIDTH, 0.0)];
    widths.extend(table.headings.iter().map(|_| (COLUMN_WIDTH, 1.0)));
    Grid::show(ui, "pasted table", &widths, |ui, grid| {
        let head = grid.head(ui);
        grid::heading(ui, head[0], &table.die.to_string());
        for (heading, &rect) in table.headings.iter().zip(&head[1..]) {
            grid::heading(ui, rect, heading);
        }
        for (roll, results) in table.rows() {
            let rects = grid.row(ui, ROW_HEIGHT);
            if !ui.clip_rect().y_range().intersects(rects[0].y_range()) {
                continue;
            }
            let ink = if table.die.totals().contains(&roll) {
                colors(ui).text
            } else {
                colors(ui).faint
            };
            let name = format!("Pasted roll {roll}");
            cell(ui, rects[0], &name, &roll.to_string(), ink);
            for ((heading, result), &rect) in table.headings.iter().zip(&results).zip(&rects[1..]) {
                cell(ui, rect, &format!("{name} at {heading}"), result, ink);
            }
        }
    });
}

/// A code that the game has already may not mean what the designer's table means by it.
fn tell_of_known_codes(ui: &mut Ui, game: &Game, table: &PastedTable) {
    let rows = table.rows();
    let mut codes = IndexSet::new();
    for results in rows.values() {
        codes.extend(results.iter().flat_map(|cell| codes_in(cell)));
    }
    for doubt in &table.doubtful_codes {
        codes.shift_remove(doubt.in_game.as_str());
    }
    let mut meanings = Vec::new();
    for code in codes {
        if let Some(result) = game.results.get(code) {
            meanings.push(format!("{code} · {}", meaning_of(result)));
        }
    }
    if !meanings.is_empty() {
        ui.label("The game has these codes already. They can be changed under Result codes.");
        note(ui, meanings.join("\n"));
    }
}

fn offer_usual_meanings(ui: &mut Ui, table: &mut PastedTable) {
    let mut meanings = Vec::new();
    let mut unusual = Vec::new();
    for code in &table.new_codes {
        match UsualResult::of(code).and_then(|usual| usual.result()) {
            Some(result) => meanings.push(format!("{code} · {}", meaning_of(&result))),
            None => unusual.push(code),
        }
    }
    if !meanings.is_empty() {
        tick_box(
            ui,
            &mut table.defines_usual,
            "Give the new codes their usual meanings",
        );
        note(ui, meanings.join("\n"));
    }
    if !unusual.is_empty() {
        let codes = abridged(&listed(&unusual), 80);
        ui.label(format!("To be defined once the table is taken: {codes}."));
    }
}

fn meaning_of(result: &CombatResult) -> String {
    let mut sentences = Vec::new();
    for (who, effects) in [
        ("Attackers", result.attacker),
        ("Defenders", result.defender),
    ] {
        if effects != Effects::default() {
            let words = effects_in_words(effects).to_lowercase();
            sentences.push(format!("{who}: {words}"));
        }
    }
    if sentences.is_empty() {
        return "No effect.".into();
    }
    sentences.join(" ")
}

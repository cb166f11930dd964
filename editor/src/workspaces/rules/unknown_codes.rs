//! The offer to define the codes that a table uses and the game lacks.

use super::results::define;
use crate::state::Scope;
use crate::theme::{RADIUS, colors};
use crate::widgets::fields::Field;
use crate::widgets::{self, Button, icons};
use crate::words::count;
use egui::Ui;
use indexmap::IndexSet;
use sandtable_engine::Severity;
use sandtable_format::document::Path;
use sandtable_format::edit::UsualResult;
use sandtable_format::model::{Game, ResultsTable, codes_in};

/// Names the codes of a table that mean nothing yet. False if there are none.
pub fn offer_to_define(ui: &mut Ui, scope: &mut Scope, path: &Path, table: &ResultsTable) -> bool {
    let unknown = unknown_codes(ui, scope.game(), path, table);
    if unknown.is_empty() {
        return false;
    }
    let frame = egui::Frame::new()
        .fill(colors(ui).warning.gamma_multiply(0.12))
        .corner_radius(RADIUS)
        .inner_margin(egui::Margin::symmetric(10, 6));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            widgets::severity_icon(ui, Severity::Warning);
            ui.label(format!(
                "This table has {} that the game does not know.",
                count(unknown.len(), "code")
            ));
            for code in unknown.iter().take(12) {
                let name = format!("Define {code}");
                let tip = "A table uses this code, but nothing says what it does";
                if Button::new(&name).tip(tip).clicked(ui) {
                    let code = code.clone();
                    scope.edit(name, move |edit, desk| define(edit, desk, &code));
                }
            }
        });
        offer_usual_meanings(ui, scope, &unknown);
    });
    true
}

/// The offer stands above the grid, which must not move while a cell is typed in or clicked.
fn unknown_codes(ui: &Ui, game: &Game, path: &Path, table: &ResultsTable) -> IndexSet<String> {
    let id = egui::Id::unique("unknown codes");
    let offered: IndexSet<String> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let is_released = ui.input(|input| input.pointer.any_released());
    if is_released {
        ui.ctx().request_repaint();
    }
    if is_released || ui.input(|input| input.pointer.any_down()) {
        return offered;
    }
    let mut unknown = IndexSet::new();
    for (roll, cells) in &table.rows {
        for (column, cell) in cells.iter().enumerate() {
            let is_typed = || Field::is_in_hand(ui, &path.key("rows").key(roll).member(column));
            let codes = codes_in(cell).filter(|&code| !game.results.contains_key(code));
            unknown.extend(
                codes
                    .filter(|&code| offered.contains(code) || !is_typed())
                    .map(String::from),
            );
        }
    }
    ui.data_mut(|data| data.insert_temp(id, unknown.clone()));
    unknown
}

fn offer_usual_meanings(ui: &mut Ui, scope: &mut Scope, unknown: &IndexSet<String>) {
    let meaning = |code: &String| {
        Some(format!(
            "{code}: {}",
            UsualResult::of(code)?.name.to_lowercase()
        ))
    };
    let meanings = Vec::from_iter(unknown.iter().filter_map(meaning));
    if meanings.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let button = Button::new("Use the usual meanings").icon(icons::TICK);
        if button
            .tip("Each can be changed afterwards, under Result codes")
            .clicked(ui)
        {
            let codes = Vec::from_iter(unknown.iter().cloned());
            scope.edit("Define the usual results", move |edit, _| {
                for code in &codes {
                    edit.define_usual_result(code)?;
                }
                Ok(())
            });
        }
        ui.colored_label(colors(ui).second, meanings.join(" · "));
    });
}

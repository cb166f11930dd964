//! The combat tables, one at a time, as a grid.

use super::page::{self, card};
use super::pasting::{self, OneValue};
use super::{chances, results, unknown_codes};
use crate::state::{PastePreview, Scope};
use crate::theme::colors;
use crate::widgets::Control;
use crate::widgets::fields::{self, Field, annotate};
use crate::widgets::grid::{self, Grid, ROW_HEIGHT};
use crate::widgets::{Button, add_named, icons, menu, note, option};
use crate::workspaces::things::thing_menu;
use egui::{Key, Rect, Ui};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{PastedTable, table_as_text};
use sandtable_format::model::{Kind, ResultsTable, TableKind, paths};

/// The page, which takes a paste from a spreadsheet too.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let all = Path::of(["tables"]);
    let chosen = scope
        .desk
        .rules
        .table
        .as_ref()
        .and_then(|path| game.tables.get_key_value(path.last()));
    let shown = chosen
        .or(game.tables.first())
        .map(|(id, table)| (all.key(id), table));
    if let Some(text) = pasting::take_paste(ui, scope, OneValue::ToField) {
        paste(ui, scope, shown.clone(), text);
    }
    let about = "A cell holds result codes split by spaces, or a dash for no effect. Each column is headed by its lowest value.";
    page::head(ui, scope, about, |ui, scope| {
        if let Some((_, table)) = &shown {
            pasting::buttons(ui, scope, || table_as_text(table));
        }
    });
    ui.horizontal_wrapped(|ui| {
        for id in game.tables.keys() {
            let is_shown = shown
                .as_ref()
                .is_some_and(|(path, _)| path.last() == id.as_str());
            if Button::new(game.name_of(Kind::Table, id))
                .selected(is_shown)
                .clicked(ui)
            {
                scope.desk.rules.show(&all.key(id));
            }
        }
        if let Some(name) = add_named(ui, "Add a table", "Such as Missile fire") {
            scope.edit("Add a table", move |edit, desk| {
                edit.add_table(&name).map(|path| desk.rules.show(&path))
            });
        }
    });
    pasting::outcome(ui, scope);
    let Some((path, table)) = shown else {
        note(
            ui,
            crate::words::keys("The game has no table yet. Add one, or paste one with Ctrl+V."),
        );
        return;
    };
    // An offer that came up above the table would move the cells from under the designer's hand.
    let id = egui::Id::unique("offer above the table");
    let is_typing = cell_in_hand(ui, &path, table).is_some()
        || ui.input(|it| it.pointer.any_down() || it.pointer.any_released());
    let is_above = !is_typing || ui.data(|data| data.get_temp(id)) == Some(true);
    let has_offered = is_above && unknown_codes::offer_to_define(ui, scope, &path, table);
    ui.data_mut(|data| data.insert_temp(id, has_offered));
    results::show_opened(ui, scope);
    card(ui, |ui| settings(ui, scope, &path, table));
    cells(ui, scope, &path, table);
    if !is_above {
        unknown_codes::offer_to_define(ui, scope, &path, table);
    }
    offer_rows(ui, scope, &path, table);
    chances::legend(ui);
}

fn paste(ui: &Ui, scope: &mut Scope, shown: Option<(Path, &ResultsTable)>, text: String) {
    let at = shown
        .as_ref()
        .and_then(|(path, table)| cell_in_hand(ui, path, table));
    let (path, old) = shown.unzip();
    match PastedTable::read(&text, scope.game(), old, at.is_some()) {
        Ok(Some(table)) => pasting::preview(ui, scope, PastePreview::Table { path, table }),
        Ok(None) => {
            if let Some((path, at)) = path.zip(at) {
                pasting::paste(ui, scope, "Paste into a table", move |edit| {
                    edit.paste_table_cells(&path, &text, at)
                });
            }
        }
        Err(refusal) => scope.desk.rules.pasted = Some(pasting::refused(&refusal)),
    }
}

/// Lowest first; one whose key is no number comes last.
fn rolls(table: &ResultsTable) -> Vec<&str> {
    let mut rolls: Vec<_> = table.rows.keys().map(String::as_str).collect();
    rolls.sort_by_key(|roll| roll.trim().parse().unwrap_or(i32::MAX));
    rolls
}

fn cell_in_hand(ui: &Ui, path: &Path, table: &ResultsTable) -> Option<(i32, usize)> {
    table.rows.keys().find_map(|roll| {
        let row = path.key("rows").key(roll);
        Some((
            roll.trim().parse().ok()?,
            (0..table.columns.len()).find(|&at| Field::is_in_hand(ui, &row.member(at)))?,
        ))
    })
}

fn settings(ui: &mut Ui, scope: &mut Scope, path: &Path, table: &ResultsTable) {
    let name = sandtable_format::model::name_or_id(None, path.last());
    let fields = |ui: &mut Ui, scope: &mut Scope| {
        let width = ((ui.available_width() - 370.0) * 0.8).clamp(90.0, 240.0);
        ui.label("Name");
        Field::new("Name of the table", &path.key("name"))
            .implied(name)
            .width(width)
            .show(ui, scope);
        ui.label("Columns by");
        Field::new("Columns by", &path.key("kind"))
            .width(110.0)
            .show(ui, scope);
        ui.label("Die");
        Field::new("Die of the table", &path.key("die"))
            .width(60.0)
            .show(ui, scope);
    };
    page::line(ui, scope, fields, |ui, scope| {
        thing_menu(ui, scope, path);
        page::citations(ui, scope, path);
    });
    let column = match table.kind {
        Some(TableKind::Difference) => {
            "The column is picked by the attack's strength less the defence's."
        }
        Some(TableKind::Strength) => "The column is picked by the strength of the attack alone.",
        _ => "The column is picked by the ratio of attack to defence.",
    };
    let settles = |block: &str| {
        scope.project.value(&paths::rules().key(block).key("table")) == Some(&path.last().into())
    };
    let used = match (settles("combat"), settles("fire")) {
        (true, true) => "Melee and fire are settled on this table.",
        (true, false) => "Melee is settled on this table.",
        (false, true) => "Fire is settled on this table.",
        (false, false) => "No rule uses this table yet: choose it on the Melee or the Fire page.",
    };
    note(ui, format!("{column} {used}"));
}

fn cells(ui: &mut Ui, scope: &mut Scope, path: &Path, table: &ResultsTable) {
    // A heading such as “-5 or less” needs more room than a result.
    let width = |heading: &String| {
        (
            (46.0 + 7.0 * heading.chars().count() as f32).clamp(84.0, 160.0),
            1.0,
        )
    };
    let widths: Vec<_> = [(64.0, 0.0)]
        .into_iter()
        .chain(table.columns.iter().map(width))
        .collect();
    let rolls = rolls(table);
    Grid::show(ui, path, &widths, |ui, grid| {
        let head = grid.head(ui);
        grid::heading(ui, head[0], &table.die.unwrap_or_default().to_string());
        for (column, (heading, &cell)) in table.columns.iter().zip(&head[1..]).enumerate() {
            column_heading(ui, scope, path, column, heading, cell);
        }
        for (index, &roll) in rolls.iter().enumerate() {
            let cells = grid.row(ui, ROW_HEIGHT);
            let row = path.key("rows").key(roll);
            if !ui.is_rect_visible(cells[0].expand2(egui::vec2(f32::MAX / 4.0, 200.0)))
                && !super::page::is_sought(scope, &row)
            {
                continue;
            }
            row_heading(ui, scope, &row, roll, cells[0]);
            for (column, (heading, &cell)) in table.columns.iter().zip(&cells[1..]).enumerate() {
                let field = result_cell(ui, scope, path, roll, column, heading, cell);
                if let Some(next) = next_row(ui, &field, index).and_then(|index| rolls.get(index)) {
                    scope
                        .desk
                        .spotlight
                        .give_keyboard_to(path.key("rows").key(next).member(column));
                    ui.ctx().request_repaint();
                }
            }
        }
        chances::row(ui, scope, grid, path, table);
    });
}

fn row_heading(ui: &mut Ui, scope: &mut Scope, row: &Path, roll: &str, cell: Rect) {
    let width = 22.0 + 7.5 * roll.len() as f32;
    let opener = Button::new(roll)
        .tip("Click for what can be done with this row")
        .quiet()
        .show(&mut grid::centred(ui, row, cell, width));
    menu(&opener.named(format!("Row {roll}")), 200.0, |ui| {
        if option(ui, "Delete this row", false) {
            let row = row.clone();
            scope.edit("Delete a row", move |edit, _| edit.unset(&row));
        }
    });
}

/// A field, on the tint of whoever its result hurts.
fn result_cell(
    ui: &mut Ui,
    scope: &mut Scope,
    table: &Path,
    roll: &str,
    column: usize,
    heading: &str,
    cell: Rect,
) -> egui::Response {
    let at = table.key("rows").key(roll).member(column);
    let shown = scope.project.value(&at).cloned();
    let codes = shown.as_ref().and_then(Value::as_text).unwrap_or("-");
    if let Some(ink) = chances::ink(scope.game(), codes, colors(ui)) {
        let inside_lines = cell
            .with_min_x(cell.left() + 1.0)
            .with_min_y(cell.top() + 1.0);
        ui.painter()
            .rect_filled(inside_lines, 0, ink.gamma_multiply(0.09));
    }
    let table = table.clone();
    let key = roll.to_owned();
    Field::new(&format!("Roll {roll} at {heading}"), &at)
        .flat()
        .through(shown, move |edit, typed| {
            let text = typed.as_ref().and_then(Value::as_text).unwrap_or_default();
            edit.set_cell(&table, &key, column, text)
        })
        .show(&mut grid::inside(ui, &at, cell), scope)
}

/// As in a spreadsheet, Enter and the arrows lead up and down a column.
fn next_row(ui: &Ui, cell: &egui::Response, row: usize) -> Option<usize> {
    let takes = |key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
    if cell.has_focus() && takes(Key::ArrowUp) {
        return row.checked_sub(1);
    }
    if (cell.has_focus() && takes(Key::ArrowDown)) || (cell.lost_focus() && takes(Key::Enter)) {
        Some(row + 1)
    } else {
        None
    }
}

fn column_heading(
    ui: &mut Ui,
    scope: &mut Scope,
    table: &Path,
    column: usize,
    heading: &str,
    cell: Rect,
) {
    let at = table.key("columns").member(column);
    let name = format!("Heading {heading}");
    let inside = &mut grid::inside(ui, &at, cell.with_min_x(cell.left() + 14.0));
    inside.spacing_mut().item_spacing.x = 0.0;
    fields::flatten(inside);
    inside.style_mut().override_font_id = Some(crate::theme::bold(13.0));
    let (field, entered) = fields::enter_text(
        inside,
        &at,
        &name,
        heading,
        "",
        inside.available_width() - 18.0,
    );
    annotate(inside, scope, &at, field);
    if let Some(new) = entered {
        let table = table.clone();
        scope.edit("Change a heading", move |edit, _| {
            edit.set_heading(&table, column, &new)
        });
    }
    inside.style_mut().override_font_id = None;
    let opener = Button::icon_only(icons::DOWN, format!("Column {heading}"))
        .height(18.0)
        .show(inside);
    menu(&opener, 220.0, |ui| column_menu(ui, scope, table, column));
}

fn column_menu(ui: &mut Ui, scope: &mut Scope, table: &Path, column: usize) {
    for (name, at) in [
        ("Insert a column before", column),
        ("Insert a column after", column + 1),
    ] {
        if option(ui, name, false) {
            let table = table.clone();
            scope.edit("Insert a column", move |edit, _| {
                edit.insert_column(&table, at)
            });
        }
    }
    if option(ui, "Delete this column", false) {
        let table = table.clone();
        scope.edit("Delete a column", move |edit, _| {
            edit.remove_column(&table, column)
        });
    }
}

fn offer_rows(ui: &mut Ui, scope: &mut Scope, path: &Path, table: &ResultsTable) {
    let rows = table.rows_by_roll();
    let totals = table.die.unwrap_or_default().totals();
    ui.horizontal_wrapped(|ui| {
        let button = Button::new("Add a column")
            .tip("It goes at the right end")
            .icon(icons::PLUS)
            .show(ui);
        if button.clicked() {
            let path = path.clone();
            let end = table.columns.len();
            scope.edit("Add a column", move |edit, _| {
                edit.insert_column(&path, end)
            });
        }
        let ends = rows.keys().next().zip(rows.keys().next_back());
        let beyond = ends
            .into_iter()
            .flat_map(|(low, high)| [low.saturating_sub(1), high.saturating_add(1)]);
        let mut offers: Vec<_> = beyond
            .map(|roll| (format!("Add row {roll}"), roll..=roll))
            .collect();
        if totals.clone().any(|roll| !rows.contains_key(&roll)) {
            offers.push(("Add the rows that the die lacks".into(), totals));
        }
        for (name, rolls) in offers {
            if Button::new(name)
                .icon(icons::PLUS)
                .tip("A modified roll stops at the first and the last row.")
                .clicked(ui)
            {
                let path = path.clone();
                scope.edit("Add a row", move |edit, _| edit.add_rows(&path, rolls));
            }
        }
    });
}

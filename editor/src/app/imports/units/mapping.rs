//! The left of the dialog: what each column of the file is taken to be.

use super::Contents;
use crate::theme::{self, colors};
use crate::widgets::fields::tick_box;
use crate::widgets::{self, dropdown, icons, labelled, line_of_text, option};
use egui::{Align2, Rect, ScrollArea, Ui, vec2};
use sandtable_exchange::import::units::{Column, HeadingRows, Mapping, Table, column_letters};

const LEFT_OUT: &str = "Leave out";

pub fn show(ui: &mut Ui, contents: &mut Contents) {
    widgets::heading(ui, "Columns", |_| {});
    let Contents {
        tables,
        sheet,
        mapping,
    } = contents;
    let mut fresh = None;
    if tables.len() > 1
        && let Some(chosen) = choose_sheet(ui, tables, *sheet)
    {
        *sheet = chosen;
        fresh = Some(Mapping::guess(&tables[chosen]));
    }
    let table = &tables[*sheet];
    if let Some(chosen) = choose_heading_rows(ui, table, mapping.heading_rows) {
        fresh = Some(Mapping::with_headings_in(table, chosen));
    }
    if let Some(fresh) = fresh {
        *mapping = Mapping {
            adds_missing: mapping.adds_missing,
            side: mapping.side.take(),
            ..fresh
        };
    }
    ScrollArea::vertical()
        .id_salt("columns of units")
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for index in 0..mapping.columns.len() {
                column(ui, table, mapping, index);
            }
        });
}

/// The sheet that is clicked, if one is.
fn choose_sheet(ui: &mut Ui, tables: &[Table], current: usize) -> Option<usize> {
    let name = |index: usize| tables[index].name.as_deref().unwrap_or_default();
    let mut chosen = None;
    labelled(ui, "Sheet", |ui| {
        let width = ui.available_width();
        dropdown(ui, "Sheet", None, name(current), width, |ui| {
            for index in 0..tables.len() {
                if option(ui, name(index), index == current) {
                    chosen = Some(index);
                }
            }
        });
    });
    chosen
}

/// The new choice, if one is made.
fn choose_heading_rows(
    ui: &mut Ui,
    table: &Table,
    current: Option<HeadingRows>,
) -> Option<Option<HeadingRows>> {
    let name_of = |rows| match rows {
        None => "There are none".into(),
        Some(HeadingRows { upper: None, lower }) => format!("In row {lower}"),
        Some(HeadingRows {
            upper: Some(upper),
            lower,
        }) => format!("In rows {upper} and {lower}"),
    };
    let mut chosen = None;
    labelled(ui, "Headings", |ui| {
        dropdown(
            ui,
            "Row of headings",
            None,
            &name_of(current),
            ui.available_width(),
            |ui| {
                for (number, text) in table.outline().take(20) {
                    if option(
                        ui,
                        &format!("Row {number}: {text}"),
                        current.is_some_and(|rows| rows.lower == number),
                    ) {
                        chosen = Some(Some(HeadingRows::one(number)));
                    }
                }
                if option(ui, &name_of(None), current.is_none()) {
                    chosen = Some(None);
                }
            },
        );
    });
    if let Some(rows) = current
        && let Some(both) = HeadingRows::two(table, rows.lower)
    {
        let mut has_two = rows.upper.is_some();
        if tick_box(ui, &mut has_two, "The row above is part of the headings").clicked() {
            chosen = Some(Some(if rows.upper.is_some() {
                HeadingRows::one(rows.lower)
            } else {
                both
            }));
        }
    }
    chosen
}

fn column(ui: &mut Ui, table: &Table, mapping: &mut Mapping, index: usize) {
    let examples = mapping
        .values(table, index)
        .take(3)
        .collect::<Vec<_>>()
        .join(" · ");
    let colors = colors(ui);
    let letters = column_letters(index);
    let heading = mapping.heading(index);
    if heading.is_empty() && examples.is_empty() {
        return;
    }
    let (_, rect) = ui.allocate_space(vec2(ui.available_width() - 10.0, 44.0));
    let current = mapping.columns[index];
    let choice = Rect::from_x_y_ranges(rect.right() - 150.0..=rect.right(), rect.y_range());
    let ink = if current.is_some() {
        colors.text
    } else {
        colors.faint
    };
    let width = rect.width() - 208.0;
    let write = |x, y, text: &str, font, ink| {
        line_of_text(
            ui,
            rect.min + vec2(x, y),
            Align2::LEFT_CENTER,
            text,
            font,
            ink,
            width,
        )
    };
    write(0.0, 22.0, &letters, theme::bold(11.0), colors.faint);
    write(
        26.0,
        14.0,
        if heading.is_empty() {
            "No heading"
        } else {
            heading
        },
        theme::bold(13.0),
        ink,
    );
    write(26.0, 31.0, &examples, theme::body(12.0), colors.faint);
    ui.painter()
        .hline(rect.x_range(), rect.top(), (1.0, colors.line));
    if current.is_some() {
        icons::ARROW.paint(
            ui.painter(),
            choice.left_center() - vec2(16.0, 0.0),
            colors.faint,
        );
    }
    let name = |column: Option<Column>| column.map_or(LEFT_OUT.into(), Column::heading);
    dropdown(
        &mut widgets::within(ui, index, choice),
        &format!("Column {letters}"),
        None,
        &name(current),
        150.0,
        |ui| {
            for column in [None].into_iter().chain(Column::usual().map(Some)) {
                if option(ui, &name(column), column == current) {
                    // A meaning goes from the column that had it.
                    for other in mapping.columns.iter_mut().filter(|other| **other == column) {
                        *other = None;
                    }
                    mapping.columns[index] = column;
                }
            }
        },
    );
}

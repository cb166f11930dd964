//! The left of the dialog: what each column of the file is taken to be.

use super::Contents;
use crate::theme::{self, colors};
use crate::widgets::{self, dropdown, icons, labelled, line_of_text, option};
use egui::{Align2, Rect, ScrollArea, Ui, vec2};
use sandtable_engine::exchange::units::{Column, Mapping, Table, column_letters};

const LEFT_OUT: &str = "Leave out";

pub fn show(ui: &mut Ui, contents: &mut Contents) {
    widgets::heading(ui, "Columns", |_| {});
    let Contents { tables, sheet, mapping } = contents;
    let mut fresh = None;
    if tables.len() > 1 {
        let name = |index: usize| tables[index].name.as_deref().unwrap_or_default();
        labelled(ui, "Sheet", |ui| {
            dropdown(ui, "Sheet", None, name(*sheet), ui.available_width(), |ui| {
                if let Some(index) = (0..tables.len()).filter(|&index| option(ui, name(index), index == *sheet)).last()
                {
                    (*sheet, fresh) = (index, Some(Mapping::guess(&tables[index])));
                }
            });
        });
    }
    let (table, none) = (&tables[*sheet], "There are none");
    labelled(ui, "Headings", |ui| {
        let shown = mapping.heading_row.map_or(none.into(), |number| format!("In row {number}"));
        dropdown(ui, "Row of headings", None, &shown, ui.available_width(), |ui| {
            let rows = table.outline().take(20).map(|(number, text)| (Some(number), format!("Row {number}: {text}")));
            for (row, name) in rows.chain([(None, none.into())]) {
                if option(ui, &name, row == mapping.heading_row) {
                    fresh = Some(Mapping::with_headings_in(table, row));
                }
            }
        });
    });
    if let Some(fresh) = fresh {
        (mapping.heading_row, mapping.columns) = (fresh.heading_row, fresh.columns);
    }
    ScrollArea::vertical().id_salt("columns of units").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        (0..mapping.columns.len()).for_each(|index| column(ui, table, mapping, index));
    });
}

fn column(ui: &mut Ui, table: &Table, mapping: &mut Mapping, index: usize) {
    let examples = mapping.values(table, index).take(3).collect::<Vec<_>>().join(" · ");
    let (colors, letters, heading) = (colors(ui), column_letters(index), mapping.heading(table, index));
    if heading.is_empty() && examples.is_empty() {
        return;
    }
    let (_, rect) = ui.allocate_space(vec2(ui.available_width() - 10.0, 44.0));
    let (current, choice) =
        (mapping.columns[index], Rect::from_x_y_ranges(rect.right() - 150.0..=rect.right(), rect.y_range()));
    let (ink, width) = (if current.is_some() { colors.text } else { colors.faint }, rect.width() - 208.0);
    let write = |x, y, text: &str, font, ink| {
        line_of_text(ui, rect.min + vec2(x, y), Align2::LEFT_CENTER, text, font, ink, width)
    };
    write(0.0, 22.0, &letters, theme::bold(11.0), colors.faint);
    write(26.0, 14.0, if heading.is_empty() { "No heading" } else { heading }, theme::bold(13.0), ink);
    write(26.0, 31.0, &examples, theme::body(12.0), colors.faint);
    ui.painter().hline(rect.x_range(), rect.top(), (1.0, colors.line));
    if current.is_some() {
        icons::ARROW.paint(ui.painter(), choice.left_center() - vec2(16.0, 0.0), colors.faint);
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
                    mapping.columns.iter_mut().filter(|other| **other == column).for_each(|other| *other = None);
                    mapping.columns[index] = column;
                }
            }
        },
    );
}

//! A pasted terrain chart as it was read, with a choice of meanings over each column.

use super::{cell, doubt};
use crate::theme::{self, colors};
use crate::widgets::grid::{self, Grid};
use crate::widgets::{self, Button, dropdown, line_of_text, note, option};
use egui::{Align2, Color32, Rect, Ui, vec2};
use sandtable_format::edit::{
    ChartColumn, ChartPart, ChartSection, ColumnChoice, ColumnReading, PastedChart, PastedColumn,
    PastedRow,
};
use sandtable_format::model::Game;

const NAME_WIDTH: f32 = 160.0;
const COLUMN_WIDTH: f32 = 140.0;
const ROW_HEIGHT: f32 = 28.0;

/// The room that its widest part wants.
pub fn width(chart: &PastedChart) -> f32 {
    let columns = chart
        .sections
        .iter()
        .map(|section| section.columns.len())
        .max()
        .unwrap_or(0);
    NAME_WIDTH + COLUMN_WIDTH * columns as f32 + 16.0
}

/// Each part of the chart, under the questions about its columns.
pub fn show(ui: &mut Ui, game: &Game, chart: &mut PastedChart) {
    note(
        ui,
        "This is how each column was read. Correct any that is wrong with the list under its heading.",
    );
    for (number, section) in chart.sections.iter_mut().enumerate() {
        ui.push_id(number, |ui| {
            for index in 0..section.columns.len() {
                ask_meaning(ui, section, index);
            }
            show_section(ui, game, section);
        });
    }
}

fn ask_meaning(ui: &mut Ui, section: &mut ChartSection, index: usize) {
    let column = &section.columns[index];
    let ColumnChoice::Unsettled(readings) = column.choice.clone() else {
        return;
    };
    let mut examples: Vec<&PastedRow> = Vec::new();
    for row in &section.rows {
        if !column.text(row).is_empty()
            && examples
                .iter()
                .all(|other| column.text(other) != column.text(row))
        {
            examples.push(row);
        }
    }
    let examples: Vec<_> = examples
        .iter()
        .take(2)
        .map(|row| format!("{} for {}", column.text(row), row.name()))
        .collect();
    let question = format!(
        "What does “{}” mean? It has {}.",
        column.heading,
        examples.join(" and ")
    );
    doubt(ui, &question, |ui| {
        ui.horizontal_wrapped(|ui| {
            for reading in readings {
                if Button::new(reading.answer()).clicked(ui) {
                    section.choose(index, ColumnChoice::Read(reading));
                }
            }
        });
    });
}

fn show_section(ui: &mut Ui, game: &Game, section: &mut ChartSection) {
    let mut widths = vec![(NAME_WIDTH, 1.0)];
    widths.extend(section.columns.iter().map(|_| (COLUMN_WIDTH, 1.0)));
    Grid::show(ui, "pasted chart", &widths, |ui, grid| {
        let head = grid.head(ui);
        let choices = grid.row(ui, 40.0);
        let caption = |rect: Rect, text| {
            let at = rect.left_center() + vec2(10.0, 0.0);
            line_of_text(
                ui,
                at,
                Align2::LEFT_CENTER,
                text,
                theme::body(12.0),
                colors(ui).faint,
                rect.width(),
            );
        };
        caption(head[0], "Pasted heading");
        caption(choices[0], "Read as");
        for index in 0..section.columns.len() {
            grid::heading(ui, head[index + 1], &section.columns[index].heading);
            offer_readings(
                &mut grid::inside(ui, index, choices[index + 1].shrink(2.0)),
                game,
                section,
                index,
            );
        }
        for row in &section.rows {
            let rects = grid.row(ui, ROW_HEIGHT);
            show_name(ui, rects[0], row);
            for (column, &rect) in section.columns.iter().zip(&rects[1..]) {
                let (text, ink) = as_read(ui, column, row);
                cell(
                    ui,
                    rect,
                    &format!("{} of pasted {}", column.heading, row.name()),
                    &text,
                    ink,
                );
            }
        }
    });
}

fn offer_readings(ui: &mut Ui, game: &Game, section: &mut ChartSection, index: usize) {
    let name_of = |choice: &ColumnChoice| match choice {
        ColumnChoice::LeftOut => "Leave out".into(),
        ColumnChoice::Read(reading) => reading.name(),
        ColumnChoice::Unsettled(_) => "Choose…".into(),
    };
    let PastedColumn {
        heading,
        choice: current,
        ..
    } = section.columns[index].clone();
    dropdown(
        ui,
        &format!("Reading of {heading}"),
        None,
        &name_of(&current),
        ui.available_width(),
        |ui| {
            let readings = ColumnReading::all(game).into_iter().map(ColumnChoice::Read);
            for choice in [ColumnChoice::LeftOut].into_iter().chain(readings) {
                if option(ui, &name_of(&choice), choice == current) {
                    section.choose(index, choice);
                }
            }
        },
    );
}

fn show_name(ui: &Ui, rect: Rect, row: &PastedRow) {
    let tag = match row.part {
        _ if !row.is_new => "",
        ChartPart::Terrain => "New",
        ChartPart::Hexsides => "New hexside",
        ChartPart::Roads => "New road",
    };
    let at = rect.left_center() + vec2(10.0, 0.0);
    let room = rect.width() - if row.is_new { 64.0 } else { 16.0 };
    let name = line_of_text(
        ui,
        at,
        Align2::LEFT_CENTER,
        row.name(),
        theme::body(13.0),
        colors(ui).text,
        room,
    );
    if row.is_new {
        let left = name.right_center() + vec2(6.0, 0.0);
        widgets::paint_tag(
            ui,
            left,
            None,
            tag,
            colors(ui).good,
            rect.right() - left.x - 4.0,
        );
    }
}

/// What the chart would get from a cell, in words that cannot be taken the other way round.
fn as_read(ui: &Ui, column: &PastedColumn, row: &PastedRow) -> (String, Color32) {
    let colors = colors(ui);
    let pasted = column.text(row).to_owned();
    let reading = match &column.choice {
        ColumnChoice::LeftOut => return (pasted, colors.faint),
        ColumnChoice::Unsettled(_) => return (pasted, colors.warning),
        ColumnChoice::Read(reading) => reading,
    };
    let Ok(value) = column.value(row) else {
        return (format!("{pasted} (cannot be read)"), colors.error);
    };
    let Some(value) = value else {
        let none = match reading.column {
            ChartColumn::Cost(_) if row.is_new => "1 MP",
            ChartColumn::Cost(_) => "as it is",
            ChartColumn::BlocksSight if row.part == ChartPart::Terrain => "does not block",
            _ => "–",
        };
        return (none.into(), colors.second);
    };
    let text = match (&reading.column, value.as_number()) {
        (ChartColumn::Cost(_), None) => "not allowed".into(),
        (ChartColumn::Cost(_), _) if row.part == ChartPart::Hexsides => format!("+{value} MP"),
        (ChartColumn::Cost(_), _) => format!("{value} MP"),
        (ChartColumn::Shift, Some(shift)) if shift < 0.0 => format!("{} left", -shift),
        (ChartColumn::Shift, _) => format!("{value} right"),
        (ChartColumn::DieModifier, number) => {
            format!("{:+} to the roll", number.unwrap_or_default())
        }
        (ChartColumn::DefenseTimes, _) => format!("defence ×{value}"),
        (ChartColumn::BlocksSight, _) => "blocks sight".into(),
        (ChartColumn::OneWay, _) => "one way".into(),
    };
    (text, colors.text)
}

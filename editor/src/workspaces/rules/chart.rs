//! The terrain effects chart: a grid each for terrain, hexsides and roads.

use super::page;
use super::pasting::{self, OneValue};
use crate::state::{PastePreview, Scope};
use crate::widgets::Control;
use crate::widgets::fields::{Field, annotate};
use crate::widgets::grid::{self, Grid};
use crate::widgets::looks::{paint_swatch, swatch};
use crate::widgets::{self, Button, SWITCH_WIDTH, add_named};
use crate::workspaces::looks;
use crate::workspaces::things::thing_menu;
use egui::{Rect, Ui, vec2};
use sandtable_format::document::Path;
use sandtable_format::edit::{ChartColumn, ChartPart, PastedChart, chart_as_text};
use sandtable_format::model::{Game, name_or_id};

/// The page, which takes a paste from a spreadsheet too.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    if let Some(text) = pasting::take_paste(ui, scope, OneValue::ToField) {
        paste(ui, scope, text);
    }
    let about = "A cost is in movement points, or “no” where a unit may not go. A negative shift helps the defender.";
    page::head(ui, scope, about, |ui, scope| {
        let reading = &scope.project.in_force.reading;
        pasting::buttons(ui, scope, || chart_as_text(reading))
    });
    pasting::outcome(ui, scope);
    for part in ChartPart::ALL {
        ui.push_id(part.title(), |ui| self::part(ui, scope, part));
    }
}

fn paste(ui: &Ui, scope: &mut Scope, text: String) {
    match PastedChart::read(&text, scope.game()) {
        Ok(Some(chart)) => pasting::preview(ui, scope, PastePreview::Chart(chart)),
        Ok(None) => {
            let at = cell_in_hand(ui, scope.game());
            let name = "Paste into the terrain chart";
            pasting::paste(ui, scope, name, move |edit| {
                edit.paste_chart_cells(&text, at.as_ref())
            });
        }
        Err(refusal) => scope.desk.rules.pasted = Some(pasting::refused(&refusal)),
    }
}

fn cell_in_hand(ui: &Ui, game: &Game) -> Option<Path> {
    ChartPart::ALL.into_iter().find_map(|part| {
        let rows = game
            .ids(part.kind())
            .into_iter()
            .map(|id| part.path().key(id));
        let columns = part.columns(game);
        rows.flat_map(|row| columns.iter().map(move |column| column.cell(&row)))
            .find(|cell| Field::is_in_hand(ui, cell))
    })
}

fn part(ui: &mut Ui, scope: &mut Scope, part: ChartPart) {
    let game = scope.game();
    let columns = part.columns(scope.game());
    let (add, example, cost) = match part {
        ChartPart::Terrain => (
            "Add a terrain",
            "Such as Rough",
            "Movement points to enter the hex. Each way of moving has a column; unit types say which they use.",
        ),
        ChartPart::Hexsides => (
            "Add a hexside",
            "Such as Wall",
            "Extra movement points to cross.",
        ),
        ChartPart::Roads => (
            "Add a road",
            "Such as Trail",
            "The cost of a hex along it, in place of terrain and hexside. With “no” a unit gains nothing from it.",
        ),
    };
    ui.add_space(4.0);
    page::title_line(ui, scope, part.title(), |ui, scope| {
        if let Some(name) = add_named(ui, add, example) {
            scope.edit(add, move |edit, _| edit.add_to_chart(part, &name).map(drop));
        }
        let gallery = Button::new("Ready-made…")
            .tip("Add one that has its look and usual effects already")
            .show(ui);
        looks::gallery(
            &gallery.named(format!("Ready-made {}", part.title().to_lowercase())),
            scope,
            &[part],
        );
        page::citations(ui, scope, &part.path());
    });
    let ids = game.ids(part.kind());
    if ids.is_empty() {
        widgets::note(ui, "The game has none.");
        return;
    }
    let widths = widths(game, columns.len(), ui.available_width());
    let headings: Vec<_> = columns.iter().map(ChartColumn::heading).collect();
    Grid::show(ui, part.title(), &widths, |ui, grid| {
        let titles = ["Name"]
            .into_iter()
            .chain(headings.iter().map(String::as_str))
            .chain(["Drawn as"]);
        for (cell, title) in grid.head(ui).into_iter().zip(titles) {
            grid::heading(ui, cell, title);
        }
        for (index, id) in ids.iter().enumerate() {
            let cells = grid.row(ui, 36.0);
            let picture =
                Rect::from_center_size(cells[0].left_center() + vec2(23.0, 0.0), vec2(32.0, 28.0));
            paint_swatch(ui.painter(), part, &swatch(game, part, index), picture);
            row(
                ui,
                scope,
                part,
                index,
                &part.path().key(id),
                &columns,
                &cells,
            );
        }
    });
    let helps = columns
        .iter()
        .zip(&headings)
        .filter(|(column, _)| !matches!(column, ChartColumn::Cost(_)));
    let helps = helps.map(|(column, heading)| {
        (
            &**heading,
            page::help(&column.cell(&part.path().key("any"))),
        )
    });
    page::legend(ui, [("Cost", cost)].into_iter().chain(helps));
}

/// Fixed widths for a grid with so many columns of values. The room is shared out as if it had
/// as many as the terrain's, so that the three grids keep like columns under one another.
fn widths(game: &Game, values: usize, room: f32) -> Vec<(f32, f32)> {
    const VALUE: f32 = 78.0;
    let mut widths = vec![(140.0, 1.6)];
    widths.extend(std::iter::repeat_n((VALUE, 1.0), values));
    widths.extend([(96.0, 0.6), (34.0, 0.0)]);
    let needed: f32 = widths.iter().map(|(least, _)| least).sum();
    let shares: f32 = widths.iter().map(|(_, share)| share).sum();
    let missing = (ChartPart::Terrain.columns(game).len() - values) as f32;
    let spare = (room - needed - VALUE * missing).max(0.0);
    widths
        .iter()
        .map(|(least, share)| (least + share * spare / (shares + missing), 0.0))
        .collect()
}

fn row(
    ui: &mut Ui,
    scope: &mut Scope,
    part: ChartPart,
    index: usize,
    row: &Path,
    columns: &[ChartColumn],
    cells: &[Rect],
) {
    let name = scope.game().name_of(part.kind(), row.last());
    let name_cell = &mut grid::inside(
        ui,
        (row, "name"),
        cells[0].with_min_x(cells[0].left() + 40.0),
    );
    Field::new(&format!("Name of {}", row.last()), &row.key("name"))
        .flat()
        .implied(name_or_id(None, row.last()))
        .show(name_cell, scope);
    for (column, &cell) in columns.iter().zip(&cells[1..]) {
        let label = format!("{} of {name}", column.heading());
        let path = column.cell(row);
        let field = Field::new(&label, &path).flat();
        match column {
            ChartColumn::BlocksSight | ChartColumn::OneWay => field
                .switch()
                .show(&mut grid::centred(ui, &path, cell, SWITCH_WIDTH), scope),
            ChartColumn::Cost(_) => {
                let shown = column
                    .value(&scope.project.in_force.reading.document, row)
                    .cloned();
                let row = row.clone();
                let column = column.clone();
                let field = field.through(shown, move |edit, value| {
                    edit.set_chart_cell(&row, &column, value)
                });
                field.show(&mut grid::inside(ui, &path, cell), scope)
            }
            _ => field
                .placeholder("–")
                .show(&mut grid::inside(ui, &path, cell), scope),
        };
    }
    let look = &mut grid::inside(ui, (row, "look"), cells[columns.len() + 1]);
    let shown = looks::look_name(scope.game(), part, index);
    let opener = widgets::dropdown_button(
        look,
        &format!("Look of {name}"),
        None,
        &shown,
        look.available_width(),
    );
    looks::picker(
        &annotate(look, scope, &row.key("look"), opener),
        scope,
        part,
        index,
    );
    thing_menu(
        &mut grid::inside(ui, (row, "menu"), cells[columns.len() + 2]),
        scope,
        row,
    );
}

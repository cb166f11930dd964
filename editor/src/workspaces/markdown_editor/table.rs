//! A table of the rulebook as a grid of cells to type in.

use crate::widgets::fields::text_box;
use crate::widgets::{Button, icons, note, stay_on_top};
use egui::{Popup, PopupCloseBehavior, Response, Ui};
use sandtable_format::pattern;

const MOST_COLUMNS: usize = 8;
const MOST_ROWS: usize = 40;

#[derive(Clone, Default)]
struct Cells {
    /// The first has the headings.
    rows: Vec<Vec<String>>,
    /// The cells of the line beneath the headings, which say how each column is set.
    rules: Vec<String>,
    is_new: bool,
}

/// The texts between the bars of a line. A bar with a backslash before it is part of a text.
fn cells_of_line(line: &str) -> Vec<String> {
    let line = line.trim().strip_prefix('|').unwrap_or(line);
    let closed_or_last = pattern!(r"((?:\\.|[^|])*)\||((?:\\.|[^|])+)$");
    let mut cells = Vec::new();
    for found in closed_or_last.captures_iter(line) {
        if let Some(cell) = found.get(1).or(found.get(2)) {
            cells.push(cell.as_str().trim().replace(r"\|", "|"));
        }
    }
    cells
}

impl Cells {
    fn blank() -> Self {
        Self {
            rows: vec![vec![String::new(); 2]; 3],
            rules: Vec::new(),
            is_new: true,
        }
    }

    fn read(table: &str) -> Self {
        let mut rows: Vec<_> = table.lines().map(cells_of_line).collect();
        let is_rule =
            |row: &Vec<String>| row.iter().all(|cell| pattern!(r"^:?-+:?$").is_match(cell));
        let rules = if rows.get(1).is_some_and(is_rule) {
            rows.remove(1)
        } else {
            Vec::new()
        };
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
        for row in &mut rows {
            row.resize(columns, String::new());
        }
        Self {
            rows,
            rules,
            is_new: false,
        }
    }

    /// Without the rows and columns that were left empty.
    fn written(&self) -> String {
        let is_filled =
            |column: &usize| self.rows.iter().any(|row| !row[*column].trim().is_empty());
        let columns = Vec::from_iter((0..self.rows[0].len()).filter(is_filled));
        let line = |cell: &dyn Fn(usize) -> String| {
            format!(
                "| {} |",
                Vec::from_iter(columns.iter().map(|&it| cell(it))).join(" | ")
            )
        };
        let mut lines = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if index == 0 || row.iter().any(|cell| !cell.trim().is_empty()) {
                lines.push(line(&|column| row[column].trim().replace('|', r"\|")));
            }
        }
        lines.insert(
            1,
            line(&|column| self.rules.get(column).cloned().unwrap_or("---".into())),
        );
        lines.join("\n")
    }

    fn show(&mut self, ui: &mut Ui, id: egui::Id) {
        let columns = self.rows[0].len();
        let width = (440.0 / columns as f32).clamp(64.0, 170.0);
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        egui::ScrollArea::vertical()
            .max_height(250.0)
            .min_scrolled_height(250.0)
            .show(ui, |ui| {
                for (index, row) in self.rows.iter_mut().enumerate() {
                    ui.horizontal(|ui| {
                        for (cell, column) in row.iter_mut().zip(1..) {
                            let (name, hint) = match index {
                                0 => (format!("Heading {column}"), "Heading"),
                                _ => (format!("Row {index}, column {column}"), ""),
                            };
                            text_box(ui, id.with(&name), &name, cell, hint, width);
                        }
                    });
                }
            });
    }

    fn done_button(&self) -> Button {
        let name = if self.is_new {
            "Insert the table"
        } else {
            "Change the table"
        };
        let mut cells = self.rows.iter().flatten();
        let is_blank = cells.all(|cell| cell.trim().is_empty());
        let obstacle = is_blank.then(|| "Fill in some cells first.".into());
        Button::new(name)
            .primary()
            .tip("Put it in the text")
            .unless(obstacle)
    }

    fn offer_more(&mut self, ui: &mut Ui) {
        let columns = self.rows[0].len();
        let is_full = |count, most| {
            (count >= most).then(|| format!("{most} is the most here. Type any more in the text."))
        };
        let row = Button::new("Row")
            .icon(icons::PLUS)
            .tip("One that is left empty is dropped");
        if row.unless(is_full(self.rows.len(), MOST_ROWS)).clicked(ui) {
            self.rows.push(vec![String::new(); columns]);
        }
        let column = Button::new("Column")
            .icon(icons::PLUS)
            .tip("One that is left empty is dropped");
        if column.unless(is_full(columns, MOST_COLUMNS)).clicked(ui) {
            for row in &mut self.rows {
                row.push(String::new());
            }
        }
    }
}

fn id_of_cells(opener: &Response) -> egui::Id {
    opener.id.with("cells")
}

/// To be called when the button is clicked: the cells are those of a table, or else blank.
pub fn fill(opener: &Response, table: Option<&str>) {
    let id = id_of_cells(opener);
    let kept = opener.ctx.data(|data| data.get_temp::<Cells>(id));
    let cells = match (table, kept) {
        (Some(table), _) => Cells::read(table),
        // A new table that was closed by a stray click is still there.
        (None, Some(kept)) if kept.is_new => kept,
        (None, _) => Cells::blank(),
    };
    opener.ctx.data_mut(|data| data.insert_temp(id, cells));
}

/// The cells, in a popup that opens from a button. Returns the table once it is done.
pub fn ask(opener: &Response) -> Option<String> {
    let id = id_of_cells(opener);
    let mut done = None;
    let popup = Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        stay_on_top(ui);
        let Some(mut cells) = ui.data_mut(|data| data.remove_temp::<Cells>(id)) else {
            return;
        };
        let help = "To change a table later, click in it and then here again.";
        note(ui, help);
        cells.show(ui, id);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            cells.offer_more(ui);
            if cells.done_button().clicked(ui) {
                done = Some(cells.written());
                ui.close();
            }
        });
        if done.is_none() {
            ui.data_mut(|data| data.insert_temp(id, cells));
        }
    });
    done
}

//! The chance of each result in each column of a table, as bars.

use super::page::remembered;
use crate::state::Scope;
use crate::theme::{self, Colors, colors};
use crate::widgets::grid::{self, Grid};
use crate::widgets::{line_of_text, note};
use egui::{Align2, Color32, Rect, Sense, Ui, WidgetInfo, vec2};
use sandtable_format::document::Path;
use sandtable_format::model::{Effects, Game, ResultsTable, codes_in};

const BAR_HEIGHT: f32 = 23.0;

/// The colour of whoever a cell hurts, if anyone.
pub fn ink(game: &Game, cell: &str, colors: &Colors) -> Option<Color32> {
    let results = || codes_in(cell).filter_map(|code| game.results.get(code));
    let hurts_attacker = results().any(|result| result.attacker != Effects::default());
    let hurts_defender = results().any(|result| result.defender != Effects::default());
    match (hurts_attacker, hurts_defender) {
        (true, true) => Some(colors.warning),
        (true, false) => Some(colors.error),
        (false, true) => Some(colors.good),
        (false, false) => None,
    }
}

/// The last row of the table's grid.
pub fn row(ui: &mut Ui, scope: &Scope, grid: &Grid, path: &Path, table: &ResultsTable) {
    let columns = remembered(ui, ("chances", path), scope.project, || {
        let owned = |column| {
            table
                .chances(column, 0)
                .into_iter()
                .map(|(cell, chance)| (cell.to_owned(), chance))
        };
        (0..table.columns.len())
            .map(|column| owned(column).collect())
            .collect::<Vec<Vec<_>>>()
    });
    let colors = colors(ui);
    let most = columns.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let cells = grid.row(ui, most as f32 * BAR_HEIGHT + 36.0);
    ui.painter().hline(
        cells[0].left()..=cells[cells.len() - 1].right(),
        cells[0].top() + 1.0,
        (2.0, colors.hover),
    );
    grid::heading(ui, cells[0].with_max_y(cells[0].top() + 34.0), "Chance");
    for (column, ((chances, heading), cell)) in columns
        .iter()
        .zip(&table.columns)
        .zip(&cells[1..])
        .enumerate()
    {
        bars(ui, scope.game(), column, heading, chances, *cell);
    }
}

/// The results of one column, each with its chance.
fn bars(ui: &Ui, game: &Game, column: usize, heading: &str, chances: &[(String, f64)], cell: Rect) {
    let colors = colors(ui);
    let whole = Rect::from_min_size(cell.min + vec2(8.0, 12.0), vec2(cell.width() - 15.0, 10.0));
    let mut left = whole.left();
    for (index, (result, chance)) in chances.iter().enumerate() {
        let ink = ink(game, result, colors).unwrap_or(colors.faint);
        let length = whole.width() * *chance as f32;
        // The results stand side by side at the top, to compare columns at a glance.
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(left..=left + (length - 1.0).max(0.5), whole.y_range()),
            2,
            ink,
        );
        left += length;
        let corner = whole.left_bottom() + vec2(0.0, 6.0 + index as f32 * BAR_HEIGHT);
        let track = Rect::from_min_size(corner, vec2(whole.width(), BAR_HEIGHT - 3.0));
        let bar = track.with_min_y(track.bottom() - 3.0);
        ui.painter().rect_filled(bar, 1, colors.hover);
        ui.painter()
            .rect_filled(bar.with_max_x(bar.left() + length), 1, ink);
        let percent = format!("{:.0}%", chance * 100.0);
        let font = theme::body(11.5);
        let figure = line_of_text(
            ui,
            track.right_top(),
            Align2::RIGHT_TOP,
            &percent,
            font.clone(),
            colors.second,
            40.0,
        );
        let name = if result == "-" { "None" } else { result };
        line_of_text(
            ui,
            track.min,
            Align2::LEFT_TOP,
            name,
            font,
            colors.text,
            figure.left() - track.left() - 2.0,
        );
        let words = || format!("{} at {heading}: {percent}", in_words(game, result));
        let response = ui.interact(
            track,
            ui.scope_id().with(("chance", column, index)),
            Sense::hover(),
        );
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, words()));
        response.on_hover_ui(|ui| {
            ui.label(words());
        });
    }
}

fn in_words(game: &Game, cell: &str) -> String {
    let names = codes_in(cell).map(|code| {
        game.results
            .get(code)
            .and_then(|result| result.name.as_deref())
            .unwrap_or(code)
    });
    let words = names.collect::<Vec<_>>().join(" and ");
    if words.is_empty() {
        "No effect".into()
    } else {
        words
    }
}

/// What the colours of results mean.
pub fn legend(ui: &mut Ui) {
    let colors = colors(ui);
    ui.horizontal_wrapped(|ui| {
        for (ink, meaning) in [
            (colors.error, "Hurts the attacker"),
            (colors.warning, "Hurts both"),
            (colors.good, "Hurts the defender"),
        ] {
            let (_, rect) = ui.allocate_space(vec2(12.0, 12.0));
            ui.painter().rect_filled(rect, 3, ink.gamma_multiply(0.6));
            note(ui, meaning);
            ui.add_space(6.0);
        }
        note(ui, "Chances are for a roll with no modifier.");
    });
}

//! How wide the columns of the table of units are.

use crate::state::unit_listing::{Listing, words_in};
use crate::state::{Placement, Project};
use crate::theme;
use egui::{FontId, Rangef, Ui};
use sandtable_exchange::import::units::{Attribute, TableColumn};

/// The width of the first column, which has the counter.
pub const COUNTER_COLUMN: f32 = 52.0;
/// The room round the words of a cell.
const PADDING: f32 = 22.0;
/// A longer name is a mistake, and would push everything else out of sight.
const WIDEST: f32 = 260.0;
/// So many rows are looked at, so that a table of thousands stays quick.
const MOST_MEASURED: usize = 400;

fn width_of(ui: &Ui, text: String, font: FontId) -> f32 {
    let galley = ui
        .painter()
        .layout_no_wrap(text, font, egui::Color32::WHITE);
    galley.size().x
}

/// The width that a column wants, and the least that shows all its words. A formation or a type
/// may take two lines.
fn widths(ui: &Ui, project: &Project, listing: &Listing, column: TableColumn) -> Rangef {
    let heading = width_of(ui, column.heading().to_uppercase(), theme::bold(10.5)) + 8.0;
    let words = |unit| match column {
        TableColumn::Start => {
            Some(Placement::start_of(project.placements.get(unit)).text(project.game()))
        }
        TableColumn::Value(it @ (Attribute::Name | Attribute::Formation | Attribute::Type)) => {
            Some(words_in(project, unit, it))
        }
        TableColumn::Value(_) => None,
    };
    let mut texts = Vec::from_iter(listing.units.iter().take(MOST_MEASURED).map_while(words));
    if texts.is_empty() {
        return Rangef::point(
            heading.max(44.0) + if listing.units.is_empty() { 16.0 } else { 0.0 },
        );
    }
    // The widest is nearly sure to be among the longest.
    texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
    texts.dedup();
    let each = texts
        .into_iter()
        .take(4)
        .map(|text| width_of(ui, text, theme::body(13.0)));
    let widest = each.fold(64.0, f32::max).min(WIDEST);
    let may_wrap = matches!(
        column,
        TableColumn::Value(Attribute::Formation | Attribute::Type)
    );
    let least = if may_wrap {
        f32::max(0.68 * widest, 60.0)
    } else {
        widest
    };
    Rangef::new(least + PADDING, widest + PADDING)
}

/// Each column's span from the table's left edge. Room to spare is shared out, and where there is too
/// little, words take two lines before the table has to scroll.
pub fn spans(
    ui: &Ui,
    project: &Project,
    listing: &Listing,
    room: f32,
) -> Vec<(TableColumn, Rangef)> {
    let each = listing
        .columns
        .iter()
        .map(|&it| widths(ui, project, listing, it));
    let widths = Vec::from_iter(each);
    let least: f32 = widths.iter().map(|it| it.min).sum();
    let wanted: f32 = widths.iter().map(|it| it.max).sum();
    let room = room - COUNTER_COLUMN;
    let granted = ((room - least) / (wanted - least).max(1.0)).clamp(0.0, 1.0);
    let stretch = (room / wanted).max(1.0);
    let mut left = COUNTER_COLUMN;
    let mut spans = Vec::new();
    for (&column, width) in listing.columns.iter().zip(widths) {
        let right = left + ((width.min + granted * width.span()) * stretch).floor();
        spans.push((column, Rangef::new(left, right)));
        left = right;
    }
    spans
}

//! The units, a row each, with their values to be typed over.

use crate::state::{Placement, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, fields::Field, line_of_text, note, pieces};
use egui::{Align2, Rangef, Rect, Sense, Ui, vec2};
use sandtable_engine::model::{Kind, Order, UnitId, paths};

const ROW_HEIGHT: f32 = 48.0;
const COUNTER_COLUMN: f32 = 62.0;

/// Heading, key, share of the width, and the least width of table at which it shows.
/// The column with no key tells where the unit starts.
const COLUMNS: [(&str, &str, f32, f32); 9] = [
    ("Name", "name", 2.4, 0.0),
    ("Formation", "formation", 2.5, 680.0),
    ("Type", "type", 2.1, 480.0),
    ("Combat", "combat", 1.0, 0.0),
    ("Morale", "morale", 1.0, 0.0),
    ("Move", "move", 1.0, 0.0),
    ("Rating", "command", 0.95, 900.0),
    ("Points", "points", 0.95, 900.0),
    ("Starts", "", 2.3, 580.0),
];

type Column = (&'static str, &'static str, Rangef);

pub fn show(ui: &mut Ui, scope: &mut Scope, units: &[&UnitId]) {
    let (colors, (head, _)) = (colors(ui), ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover()));
    let shown = COLUMNS.into_iter().filter(|column| column.3 <= head.width());
    let (unit, mut left) = (
        (head.width() - COUNTER_COLUMN - 8.0) / shown.clone().map(|column| column.2).sum::<f32>(),
        head.left() + COUNTER_COLUMN,
    );
    let mut place = |share: f32| {
        left += share * unit;
        Rangef::new(left - share * unit, left - 6.0)
    };
    let columns: Vec<Column> = shown.map(|(name, key, share, _)| (name, key, place(share))).collect();
    for (name, _, span) in &columns {
        line_of_text(
            ui,
            egui::pos2(span.min + 4.0, head.center().y + 2.0),
            Align2::LEFT_CENTER,
            &name.to_uppercase(),
            theme::bold(10.5),
            colors.faint,
            span.span() + 4.0,
        );
    }
    if units.is_empty() {
        ui.add_space(40.0);
        ui.vertical_centered(|ui| {
            widgets::title(ui, "No units here yet");
            note(ui, "Choose a formation at the left, then “Add a unit”.");
        });
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let sought = units
        .iter()
        .position(|&unit| scope.desk.scroll_to_selection && scope.desk.selected_units().last() == Some(unit));
    scope.desk.scroll_to_selection = false;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, units.len(), |ui, rows| {
        if let Some(index) = sought {
            let top = ui.cursor().top() + ROW_HEIGHT * (index as f32 - rows.start as f32);
            ui.scroll_to_rect(Rect::from_x_y_ranges(head.x_range(), top..=top + ROW_HEIGHT), None);
        }
        units[rows].iter().for_each(|id| row(ui, scope, id, &columns));
    });
}

fn row(ui: &mut Ui, scope: &mut Scope, id: &UnitId, columns: &[Column]) {
    let (colors, game) = (colors(ui), scope.game());
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with(id), Sense::CLICK | Sense::DRAG);
    if scope.desk.selected_units().contains(id) {
        ui.painter().rect_filled(rect, 0, colors.tint);
    }
    ui.painter().hline(rect.x_range(), rect.top(), (1.0, colors.line));
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Row, true, format!("Row of {}", game.name_of(Kind::Unit, id)))
    });
    pieces::select_or_carry(ui, scope.desk, id, &response);
    pieces::unit_counter(
        &mut widgets::within(ui, (id, "counter"), rect.with_min_x(rect.left() + 12.0)),
        scope,
        id,
        1,
        Order::Good,
        42.0,
    );
    for &(name, key, span) in columns {
        let cell = &mut widgets::within(ui, (id, key), Rect::from_x_y_ranges(span, rect.y_range()));
        if key.is_empty() {
            let placement = scope.project.placements.get(id);
            let ink = if placement.is_some() { colors.second } else { colors.warning };
            line_of_text(
                ui,
                cell.max_rect().left_center() + vec2(4.0, 0.0),
                Align2::LEFT_CENTER,
                &Placement::describe(placement, game),
                theme::body(12.0),
                ink,
                span.span(),
            );
            continue;
        }
        let (name, path) = (format!("{name} of {}", game.name_of(Kind::Unit, id)), paths::unit(id).key(key));
        if Field::new(&name, &path).cell().show(cell, scope).gained_focus() {
            scope.desk.select_unit(id, false);
        }
    }
}

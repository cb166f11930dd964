//! The units, a row each, with their values to be typed over. Only the rows in view are laid out.

use super::columns::{COUNTER_COLUMN, spans};
use super::start_cell;
use crate::state::unit_listing::{Cell, Listing, words_in};
use crate::state::{Desk, Scope};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::fields::{self, Field, annotate};
use crate::widgets::{self, icons, line_of_text, note, option, pieces};
use egui::{Align2, Rangef, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use sandtable_exchange::import::units::{Attribute, TableColumn};
use sandtable_format::document::Path;
use sandtable_format::model::{Kind, Order, UnitId, name_or_id, paths};
use sandtable_scene::Counter;

const ROW_HEIGHT: f32 = 42.0;
const HEAD_HEIGHT: f32 = 28.0;
const SCROLL_BAR: f32 = 12.0;

fn within(row: Rect, span: Rangef) -> Rect {
    Rect::from_x_y_ranges(row.left() + span.min..=row.left() + span.max, row.y_range())
}

/// What all the rows of a frame share.
struct Rows<'a> {
    listing: &'a Listing,
    spans: Vec<(TableColumn, Rangef)>,
    selected: Option<[Cell; 2]>,
}

/// The headings and the rows in view.
pub fn show(ui: &mut Ui, scope: &mut Scope, listing: &Listing) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (_, head) = ui.allocate_space(vec2(ui.available_width(), HEAD_HEIGHT));
    let rows = Rows {
        listing,
        spans: spans(ui, scope.project, listing, head.width() - SCROLL_BAR),
        selected: scope.desk.selected_cells(listing),
    };
    let width = rows
        .spans
        .last()
        .map_or(0.0, |(_, span)| span.max)
        .max(head.width() - SCROLL_BAR);
    if listing.units.is_empty() {
        say_why_empty(ui, scope);
    }
    let sought = rows.take_place_to_scroll_to(scope.desk);
    scope.desk.forces.table.has_moved &= rows.selected.is_some();
    scope.desk.forces.table.is_dragging &= ui.input(|input| input.pointer.primary_down());
    let bars = &mut ui.spacing_mut().scroll;
    bars.dormant_handle_opacity = 0.3;
    bars.floating_width = 6.0;
    bars.floating_allocated_width = 10.0;
    // The cursor is drawn around the whole cell.
    ui.visuals_mut().selection.stroke.width = 0.0;
    let area = egui::ScrollArea::both()
        .id_salt("units")
        .auto_shrink(false)
        .animated(false);
    let shown = area.show_rows(ui, ROW_HEIGHT, listing.units.len(), |ui, range| {
        let corner = ui.cursor().min - vec2(0.0, ROW_HEIGHT * range.start as f32);
        let line = |row: usize| {
            Rect::from_min_size(
                corner + vec2(0.0, ROW_HEIGHT * row as f32),
                vec2(width, ROW_HEIGHT),
            )
        };
        if let Some((row, span)) = sought {
            ui.scroll_to_rect(within(line(row), span), None);
            ui.ctx().request_repaint();
        }
        for row in range {
            ui.allocate_space(line(row).size());
            rows.show(ui, scope, row, line(row));
        }
        if let Some(cells) = rows.selected {
            let [from, to] = cells.map(|(row, column)| within(line(row), rows.spans[column].1));
            ui.painter().rect_stroke(
                from.union(to),
                2,
                (1.5, colors(ui).accent),
                StrokeKind::Inside,
            );
        }
        if scope.desk.forces.table.is_dragging {
            follow_drag(ui);
        }
    });
    let ui = &mut widgets::within(ui, "headings", head);
    ui.shrink_clip_rect(head);
    for &(key, span) in &rows.spans {
        show_heading(
            ui,
            scope,
            key,
            within(
                head.translate(vec2(-shown.state.clamped_offset().x, 0.0)),
                span,
            ),
        );
    }
    ui.painter()
        .hline(head.x_range(), head.bottom() - 0.5, (1.0, colors(ui).line));
}

fn say_why_empty(ui: &mut Ui, scope: &Scope) {
    let (title, advice) = match scope.desk.forces.table.query.filter.trim() {
        "" => (
            "No units here yet",
            "Click “Add a unit”, paste rows from a spreadsheet, or import one from the File menu.",
        ),
        _ => (
            "No unit fits the filter",
            "It looks in names, formations, types, sides and starts, and takes such tests as combat>3.",
        ),
    };
    ui.add_space(40.0);
    ui.vertical_centered(|ui| {
        widgets::title(ui, title);
        ui.add_space(6.0);
        note(ui, advice);
    });
}

/// A selection that is dragged to the top or the bottom scrolls on.
fn follow_drag(ui: &Ui) {
    let view = ui.clip_rect().y_range().shrink(8.0);
    let pointer = ui.ctx().pointer_latest_pos();
    if let Some(beyond) = pointer
        .map(|pointer| view.clamp(pointer.y) - pointer.y)
        .filter(|&beyond| beyond != 0.0)
    {
        ui.scroll_with_delta(vec2(0.0, beyond / 2.0));
        ui.ctx().request_repaint();
    }
}

/// A click sorts upward, the next downward, and the third not at all.
fn show_heading(ui: &Ui, scope: &mut Scope, key: TableColumn, rect: Rect) {
    let colors = colors(ui);
    let name = key.heading();
    let sort = &mut scope.desk.forces.table.query.sort;
    let response = ui
        .interact(rect, ui.scope_id().with(name), Sense::click())
        .on_hover_text("Click to sort");
    response.describe(|| WidgetInfo::labeled(Role::ColumnHeader, true, format!("Sort by {name}")));
    let is_descending = sort
        .filter(|&(own, _)| own == key)
        .map(|(_, is_descending)| is_descending);
    let ink = if is_descending.is_some() {
        colors.accent
    } else if response.hovered() {
        colors.text
    } else {
        colors.faint
    };
    let (at, anchor) = match key {
        TableColumn::Value(attribute) if !attribute.may_be_cleared() => {
            (rect.left_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER)
        }
        _ => (rect.center(), Align2::CENTER_CENTER),
    };
    let text = line_of_text(
        ui,
        at,
        anchor,
        &name.to_uppercase(),
        theme::bold(10.5),
        ink,
        rect.width(),
    );
    if let Some(is_descending) = is_descending {
        let arrow = if is_descending {
            icons::DOWN
        } else {
            icons::UP
        };
        arrow.paint(ui.painter(), text.right_center() + vec2(7.0, 0.0), ink);
    }
    if response.clicked() {
        *sort = match is_descending {
            None => Some((key, false)),
            Some(false) => Some((key, true)),
            Some(true) => None,
        };
        ui.ctx().request_repaint();
    }
}

impl Rows<'_> {
    /// The row and the span of a cursor that has moved, or of a unit that was selected elsewhere.
    fn take_place_to_scroll_to(&self, desk: &mut Desk) -> Option<(usize, Rangef)> {
        if let Some([_, (row, column)]) = self.selected
            && desk.forces.table.has_moved
        {
            return Some((row, self.spans[column].1));
        }
        if !desk.forces.scroll_to_selection {
            return None;
        }
        desk.forces.scroll_to_selection = false;
        let row = self
            .listing
            .units
            .get_index_of(desk.selected_units().last()?)?;
        Some((row, Rangef::new(0.0, COUNTER_COLUMN)))
    }

    fn show(&self, ui: &mut Ui, scope: &mut Scope, row: usize, rect: Rect) {
        let colors = colors(ui);
        let game = scope.game();
        let id = &self.listing.units[row];
        let name = game.name_of(Kind::Unit, id);
        let is_selected = scope.desk.selected_units().contains(id);
        let mut handle = ui.interact(rect, ui.scope_id().with(id), Sense::CLICK | Sense::DRAG);
        handle.describe(|| WidgetInfo::labeled(Role::Row, true, format!("Row of {name}")));
        if is_selected {
            let [from, to] = self.selected.map_or([rect; 2], |it| {
                it.map(|(_, column)| within(rect, self.spans[column].1))
            });
            ui.painter().rect_filled(rect, 0, colors.panel);
            ui.painter().rect_filled(from.union(to), 0, colors.tint);
        }
        ui.painter()
            .hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.line));
        if let Some(face) = Counter::of(game, id, 1, Order::Good) {
            let ui = &mut widgets::within(ui, (id, "counter"), rect.with_min_x(rect.left() + 10.0));
            let counter = pieces::counter(ui, &face, 39.0, is_selected && self.selected.is_none());
            handle |= pieces::mark_changes(ui, scope, id, counter);
        }
        if handle.clicked() {
            scope
                .desk
                .select_row(self.listing, row, ui.input(|input| input.modifiers));
        } else if handle.drag_started() {
            egui::DragAndDrop::set_payload(ui.ctx(), pieces::Carried::unit(scope.desk, id));
        }
        for (column, &(key, span)) in self.spans.iter().enumerate() {
            let cell = within(rect, span);
            ui.painter().vline(
                cell.left(),
                cell.y_range(),
                (1.0, colors.line.gamma_multiply(0.5)),
            );
            // The margin of a cell is the cell's too, and not the row's.
            ui.interact(
                cell,
                ui.scope_id().with((id, column)),
                Sense::CLICK | Sense::DRAG,
            );
            let inside = &mut widgets::within(ui, (id, key), cell.shrink2(vec2(2.0, 0.0)));
            let label = format!("{} of {name}", key.heading());
            let field = match key {
                TableColumn::Value(attribute) => control(inside, scope, id, attribute, &label),
                TableColumn::Start => start_cell::show(inside, scope, id, &label),
            };
            self.follow_pointer_and_focus(ui, scope, (row, column), cell, &field);
        }
    }

    /// Keeps the selection, the pointer and the keyboard together.
    fn follow_pointer_and_focus(
        &self,
        ui: &Ui,
        scope: &mut Scope,
        cell: Cell,
        rect: Rect,
        field: &Response,
    ) {
        let desk = &mut *scope.desk;
        let is_pressed = ui.input(|input| input.pointer.primary_pressed());
        let is_pointing =
            ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        let modifiers = ui.input(|input| input.modifiers);
        let is_tabbed_to = field.gained_focus() && !is_pointing;
        let is_under = ui.rect_contains_pointer(rect);
        let mut selected = self.selected;
        let is_reaching = if is_pressed {
            modifiers.shift
        } else {
            desk.forces.table.is_dragging
        };
        if is_under && is_pressed && modifiers.command {
            desk.select_row(self.listing, cell.0, modifiers);
        } else if let Some([from, _]) = selected
            && is_under
            && is_reaching
        {
            selected = Some([from, cell]);
        } else if is_under && is_pressed {
            selected = Some([cell; 2]);
            desk.forces.table.is_dragging = true;
            desk.forces.table.has_moved |= !field.contains_pointer();
        } else if is_tabbed_to {
            selected = Some([cell; 2]);
        }
        if let Some(cells) = selected
            && selected != self.selected
        {
            desk.select_cells(self.listing, cells);
            ui.ctx().request_repaint();
        }
        // Scrolling while the button is down would drag the selection over the next cell.
        let is_released = is_under && ui.input(|input| input.pointer.primary_released());
        if is_released || is_tabbed_to {
            ui.scroll_to_rect(rect, None);
        }
        let is_range = selected.is_some_and(|[from, to]| from != to);
        let is_cursor = selected.is_some_and(|[_, to]| to == cell);
        let has_arrived = is_cursor && !is_pointing && desk.forces.table.has_moved;
        if has_arrived {
            desk.forces.table.has_moved = false;
        }
        if is_range || (is_pointing && modifiers.command) {
            field.surrender_focus();
        } else if has_arrived {
            fields::take_up(ui, field.id);
        }
        if ui.memory(|memory| memory.has_focus(field.id)) {
            desk.forces.table.field = Some(field.id);
        }
    }
}

fn control(
    ui: &mut Ui,
    scope: &mut Scope,
    id: &UnitId,
    attribute: Attribute,
    name: &str,
) -> Response {
    let path = paths::unit(id).key(attribute.key());
    let kind = match attribute {
        Attribute::Formation => Kind::Formation,
        Attribute::Type => Kind::UnitType,
        Attribute::Name => {
            return Field::new(name, &path)
                .flat()
                .implied(name_or_id(None, id))
                .show(ui, scope);
        }
        _ => return Field::new(name, &path).flat().show(ui, scope),
    };
    let shown = words_in(scope.project, id, attribute);
    list_cell(ui, scope, &path, kind, name, shown)
}

/// A cell whose words may take two lines, and which opens a list of the game's things of a kind.
fn list_cell(
    ui: &mut Ui,
    scope: &mut Scope,
    path: &Path,
    kind: Kind,
    name: &str,
    shown: String,
) -> Response {
    let colors = colors(ui);
    let game = scope.game();
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), theme::CONTROL_HEIGHT),
        Sense::click(),
    );
    response.describe(|| WidgetInfo {
        current_text_value: Some(shown.clone()),
        ..WidgetInfo::labeled(Role::ComboBox, true, name)
    });
    let is_hot = response.hovered() || response.has_focus();
    let mut job =
        egui::text::LayoutJob::simple(shown, theme::body(13.0), colors.text, rect.width() - 16.0);
    job.wrap.max_rows = 2;
    let words = ui.painter().layout_job(job);
    let corner = rect.left_center() + vec2(8.0, -words.size().y / 2.0);
    ui.painter().galley(corner, words, colors.text);
    if is_hot {
        icons::DOWN.paint(
            ui.painter(),
            rect.right_center() - vec2(5.0, 0.0),
            colors.second,
        );
    }
    // With Shift or Ctrl, a click only selects.
    if !response.clicked() || ui.input(|input| input.modifiers.is_none()) {
        widgets::menu(&response, 220.0, |ui| {
            let current = scope.project.value(path).and_then(|value| value.as_text());
            for other in game.ids(kind) {
                if option(ui, &game.name_of(kind, other), current == Some(other)) {
                    let path = path.clone();
                    let other = other.to_owned();
                    scope.edit(format!("Change {name}"), move |edit, _| {
                        edit.set(&path, other)
                    });
                }
            }
        });
    }
    annotate(ui, scope, path, response)
}

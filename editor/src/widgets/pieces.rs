//! Counters as controls, and carrying units from one place to another.

use super::{Control, icons};
use crate::canvas::paint_in;
use crate::state::{Desk, Scope};
use crate::theme::{self, ON_PAPER, colors};
use egui::{Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use kurbo::Point;
use sandtable_format::model::{ForceId, Game, Kind, Order, UnitId};
use sandtable_scene::{COUNTER_SIZE, Counter, Detail, Drawing};

/// Units and formations that are being dragged.
pub struct Carried(pub Vec<ForceId>);

impl Carried {
    /// A unit, with the rest of the selection if it is part of that.
    pub fn unit(desk: &Desk, unit: &UnitId) -> Self {
        let units = if desk.selected_units().contains(unit) {
            desk.selected_units()
        } else {
            std::slice::from_ref(unit)
        };
        Self(units.iter().map(|unit| unit.as_str().into()).collect())
    }

    /// The units that are carried, with those of each formation.
    pub fn units<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a UnitId> {
        self.0
            .iter()
            .flat_map(|force| game.units_of(force.as_str()))
    }

    /// The name of the one force, or how many there are.
    pub fn name(&self, game: &Game) -> String {
        match &self.0[..] {
            [force] => game.name_of(Kind::Force, force),
            forces => format!("{} units", forces.len()),
        }
    }

    /// Draws whatever is being carried at the pointer.
    pub fn follow_pointer(ui: &Ui, game: &Game) {
        let Some(carried) = egui::DragAndDrop::payload::<Self>(ui.ctx()) else {
            return;
        };
        let Some(pointer) = ui.ctx().pointer_latest_pos() else {
            return;
        };
        let painter = ui.ctx().layer_painter(egui::LayerId::new(
            egui::Order::Tooltip,
            egui::Id::unique("carried"),
        ));
        let first = carried.units(game).next();
        if let Some(counter) = first.and_then(|unit| Counter::of(game, unit, 1, Order::Good)) {
            paint_counter(
                &painter,
                &counter,
                Rect::from_min_size(pointer + vec2(6.0, 6.0), vec2(42.0, 42.0)),
            );
        }
        let galley =
            painter.layout_no_wrap(carried.name(game), theme::bold(12.0), colors(ui).on_accent);
        let label = Rect::from_min_size(pointer + vec2(58.0, 20.0), galley.size());
        painter.rect_filled(label.expand2(vec2(6.0, 3.0)), 4, colors(ui).accent);
        painter.galley(label.min, galley, colors(ui).on_accent);
    }

    /// Makes a control a place to drop on, lit while something is over it. Returns what was dropped.
    pub fn dropped_on(
        ui: &Ui,
        target: &Response,
        accepts: impl Fn(&Self) -> bool,
    ) -> Option<Vec<ForceId>> {
        let carried = target.dnd_hover_payload::<Self>()?;
        if !accepts(&carried) {
            return None;
        }
        ui.painter().rect_stroke(
            target.rect,
            theme::RADIUS,
            (2.0, colors(ui).accent),
            StrokeKind::Inside,
        );
        Some(target.dnd_release_payload::<Self>()?.0.clone())
    }
}

/// Paints a counter as the map shows it. A small one has less on it.
pub fn paint_counter(painter: &egui::Painter, counter: &Counter, frame: Rect) {
    let detail = if frame.height() < 38.0 {
        Detail::Near
    } else {
        Detail::Full
    };
    let mut drawing = Drawing::default();
    counter.draw(&mut drawing, Point::ZERO, detail);
    let with_shadow = COUNTER_SIZE + 0.06;
    paint_in(painter, &drawing, (with_shadow, with_shadow), frame);
}

/// A counter as it is cut from the sheet: square, and with no shadow.
pub fn paint_as_printed(painter: &egui::Painter, counter: &Counter, frame: Rect) {
    let mut drawing = Drawing::default();
    counter.draw_for_print(&mut drawing, 0.0);
    paint_in(painter, &drawing, (COUNTER_SIZE, COUNTER_SIZE), frame);
}

/// A counter that can be clicked and dragged.
pub fn counter(ui: &mut Ui, counter: &Counter, size: f32, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::click_and_drag());
    response.describe(|| {
        WidgetInfo::selected(
            Role::Button,
            true,
            selected,
            format!("{} counter", counter.name),
        )
    });
    if ui.is_rect_visible(rect) {
        // A dark counter needs a light ground to stand out from a dark panel.
        let ground = if selected {
            colors(ui).accent
        } else if response.hovered() || response.has_focus() {
            ON_PAPER.line.gamma_multiply(0.9)
        } else {
            ON_PAPER.line.gamma_multiply(0.3)
        };
        ui.painter()
            .rect_filled(rect.expand(if selected { 1.5 } else { 0.0 }), 5, ground);
        paint_counter(ui.painter(), counter, rect.shrink(0.5));
    }
    response.on_hover_text(format!("{}  {}", counter.name, counter.factors))
}

/// A unit's counter that selects it when clicked and carries it when dragged.
pub fn unit_counter(
    ui: &mut Ui,
    scope: &mut Scope,
    unit: &UnitId,
    step: u32,
    order: Order,
    size: f32,
) {
    let Some(face) = Counter::of(scope.game(), unit, step, order) else {
        return;
    };
    let response = counter(ui, &face, size, scope.desk.selected_units().contains(unit));
    select_or_carry(ui, scope.desk, unit, &response);
    mark_changes(ui, scope, unit, response);
}

/// Marks a unit's counter if it is not as printed.
pub fn mark_changes(ui: &Ui, scope: &Scope, unit: &UnitId, counter: Response) -> Response {
    let Some(changes) = scope.project.amendments().counters.get(unit) else {
        return counter;
    };
    icons::change_mark(ui.painter(), counter.rect.right_top() + vec2(-2.0, 2.0));
    counter.on_hover_text(changes.join("\n"))
}

/// Has a click on a control select a unit, and a drag carry it.
pub fn select_or_carry(ui: &Ui, desk: &mut Desk, unit: &UnitId, response: &Response) {
    if response.clicked() {
        let is_adding = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        desk.select_unit(unit, is_adding);
    } else if response.drag_started() {
        response.dnd_set_drag_payload(Carried::unit(desk, unit));
    }
}

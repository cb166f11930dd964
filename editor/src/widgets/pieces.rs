//! Counters and dice as controls, and carrying units from one place to another.

use super::Control;
use super::fields::{Field, annotate};
use super::{figure, icons, note};
use crate::canvas::paint_in;
use crate::state::{Desk, Scope};
use crate::theme::{self, ON_PAPER, colors};
use egui::{Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use kurbo::Point;
use sandtable_format::document::Path;
use sandtable_format::model::{Color, Die, ForceId, Game, Kind, Order, Span, UnitId};
use sandtable_scene::{COUNTER_SIZE, Counter, Detail, Drawing, draw_die, ink};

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

    pub fn units<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a UnitId> {
        self.0
            .iter()
            .flat_map(|force| game.units_of(force.as_str()))
    }

    pub fn name(&self, game: &Game) -> String {
        match &self.0[..] {
            [force] => game.name_of(Kind::Force, force),
            forces => format!("{} units", forces.len()),
        }
    }

    /// Draws whatever is being carried at the pointer.
    pub fn follow_pointer(ui: &Ui, game: &Game) {
        let Some((carried, pointer)) =
            egui::DragAndDrop::payload::<Self>(ui.ctx()).zip(ui.ctx().pointer_latest_pos())
        else {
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
        target
            .dnd_hover_payload::<Self>()
            .filter(|carried| accepts(carried))?;
        ui.painter().rect_stroke(
            target.rect,
            theme::RADIUS,
            (2.0, colors(ui).accent),
            StrokeKind::Inside,
        );
        Some(target.dnd_release_payload::<Self>()?.0.clone())
    }
}

pub fn paint_counter(painter: &egui::Painter, counter: &Counter, frame: Rect) {
    let mut drawing = Drawing::default();
    counter.draw(
        &mut drawing,
        Point::ZERO,
        if frame.height() < 38.0 {
            Detail::Near
        } else {
            Detail::Full
        },
    );
    paint_in(
        painter,
        &drawing,
        (COUNTER_SIZE + 0.06, COUNTER_SIZE + 0.06),
        frame,
    );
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
        } else {
            ON_PAPER
                .line
                .gamma_multiply(if response.hovered() || response.has_focus() {
                    0.9
                } else {
                    0.3
                })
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

pub fn select_or_carry(ui: &Ui, desk: &mut Desk, unit: &UnitId, response: &Response) {
    if response.clicked() {
        desk.select_unit(
            unit,
            ui.input(|input| input.modifiers.shift || input.modifiers.command),
        );
    } else if response.drag_started() {
        response.dnd_set_drag_payload(Carried::unit(desk, unit));
    }
}

pub fn paint_die(painter: &egui::Painter, frame: Rect, face: i32, fill: Color, pips: Color) {
    let mut drawing = Drawing::default();
    draw_die(&mut drawing, Point::ZERO, 1.0, face, fill, pips);
    paint_in(painter, &drawing, (1.04, 1.04), frame);
}

/// A die's face to click. `lit` faces are those within a span.
pub fn die_face(ui: &mut Ui, face: i32, size: f32, lit: bool, name: String) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::click());
    response.describe(|| WidgetInfo::selected(Role::Button, true, lit, &name));
    let colors = colors(ui);
    let unlit = (
        Color(
            (if response.hovered() {
                colors.hover
            } else {
                colors.field
            })
            .to_array(),
        ),
        Color(colors.faint.to_array()),
    );
    let (fill, pips) = if lit { (ink::DELAY, ink::INK) } else { unlit };
    paint_die(ui.painter(), rect, face, fill, pips);
    response.on_hover_text(name)
}

/// A span as die faces to click, with its chance. `does` is what a roll within it does: “held”.
pub fn span(
    ui: &mut Ui,
    scope: &mut Scope,
    path: &Path,
    die: Die,
    current: Option<Span>,
    does: &str,
) {
    let lowest = *die.totals().start();
    if die.totals().count() > 24 {
        Field::new("Span", path).show(ui, scope);
    } else {
        let faces = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(7.0, 7.0);
            for face in die.totals() {
                let clicked = Span {
                    low: lowest,
                    high: face,
                };
                let shown = die_face(
                    ui,
                    face,
                    37.0,
                    current.is_some_and(|span| span.contains(face)),
                    format!("{does} on {clicked}"),
                );
                super::fields::offer_other_values(scope, path, &shown);
                if shown.clicked() {
                    // Clicking the last face of a span takes that face out of it.
                    let span = if current == Some(clicked) {
                        if face > lowest {
                            Some(Span {
                                high: face - 1,
                                ..clicked
                            })
                        } else {
                            None
                        }
                    } else {
                        Some(clicked)
                    };
                    let may_go = path.last() == "delay";
                    let path = path.clone();
                    scope.edit("Change the span", move |edit, _| match span {
                        Some(span) => edit.set(&path, span.to_string()),
                        None if may_go => edit.unset(&path),
                        None => Ok(()),
                    });
                }
            }
        });
        annotate(ui, scope, path, faces.response);
    }
    let Some(span) = current else {
        note(ui, "No roll is made. Click a face to set the span.");
        return;
    };
    let chance = die.chance(span);
    let width = (ui.available_width() - 8.0) / 2.0;
    // The expected number of failed tries before the first that goes the other way.
    let stays = if path.last() == "delay" {
        chance
    } else {
        1.0 - chance
    };
    let lost = if stays > 0.9999 {
        "for ever".into()
    } else {
        format!("{:.1} turns", stays / (1.0 - stays))
    };
    ui.horizontal(|ui| {
        figure(
            ui,
            width,
            &format!("{:.0}%", chance * 100.0),
            &format!(
                "{} on {}",
                does.to_lowercase(),
                span.to_string().replace('-', "–")
            ),
        );
        figure(ui, width, &lost, "lost on average");
    });
}

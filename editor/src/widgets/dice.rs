//! Dice as pictures and as controls.

use super::fields::{Field, annotate, offer_other_values};
use super::{Control, figure, note};
use crate::canvas::paint_in;
use crate::state::Scope;
use crate::theme::colors;
use egui::{Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use kurbo::Point;
use sandtable_format::document::Path;
use sandtable_format::model::{Color, Die, Span};
use sandtable_scene::{Drawing, draw_die, ink};

/// The span of a die with more totals than these is typed.
const MOST_FACES: usize = 24;

/// Paints one face of a die.
pub fn paint_die(painter: &egui::Painter, frame: Rect, face: i32, fill: Color, pips: Color) {
    let mut drawing = Drawing::default();
    draw_die(&mut drawing, Point::ZERO, 1.0, face, fill, pips);
    paint_in(painter, &drawing, (1.04, 1.04), frame);
}

/// A die's face to click. `lit` faces are those within a span.
pub fn die_face(ui: &mut Ui, face: i32, size: f32, lit: bool, name: String) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::click());
    response.describe(|| WidgetInfo::selected(Role::Button, true, lit, &name));
    if lit {
        paint_die(ui.painter(), rect, face, ink::DELAY, ink::INK);
    } else {
        let colors = colors(ui);
        let fill = if response.hovered() {
            colors.hover
        } else {
            colors.field
        };
        let pips = Color(colors.faint.to_array());
        paint_die(ui.painter(), rect, face, Color(fill.to_array()), pips);
    }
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
    if die.totals().count() > MOST_FACES {
        Field::new("Span", path).show(ui, scope);
    } else {
        let faces = ui.horizontal_wrapped(|ui| faces(ui, scope, path, die, current, does));
        annotate(ui, scope, path, faces.response);
    }
    if let Some(span) = current {
        figures(ui, path, die, span, does);
    } else {
        note(ui, "No roll is made. Click a face to set the span.");
    }
}

/// A roll within a delay's span holds units back. Within any other span it lets them come.
fn is_delay(span: &Path) -> bool {
    span.last() == "delay"
}

/// A click on a face makes the span end there, or before it if it ends there already.
fn faces(ui: &mut Ui, scope: &mut Scope, path: &Path, die: Die, current: Option<Span>, does: &str) {
    ui.spacing_mut().item_spacing = vec2(7.0, 7.0);
    let low = *die.totals().start();
    for face in die.totals() {
        let up_to_face = Span { low, high: face };
        let is_lit = current.is_some_and(|span| span.contains(face));
        let shown = die_face(ui, face, 37.0, is_lit, format!("{does} on {up_to_face}"));
        offer_other_values(scope, path, &shown);
        if !shown.clicked() {
            continue;
        }
        let span = if current != Some(up_to_face) {
            Some(up_to_face)
        } else if face > low {
            let high = face - 1;
            Some(Span { low, high })
        } else {
            None
        };
        let path = path.clone();
        scope.edit("Change the span", move |edit, _| match span {
            Some(span) => edit.set(&path, span.to_string()),
            None if is_delay(&path) => edit.unset(&path),
            None => Ok(()),
        });
    }
}

/// The chance of a roll within the span, and the turns that the rolls cost on average.
fn figures(ui: &mut Ui, path: &Path, die: Die, span: Span, does: &str) {
    let chance = die.chance(span);
    let chance_to_wait = if is_delay(path) { chance } else { 1.0 - chance };
    let lost = if chance_to_wait > 0.9999 {
        "for ever".into()
    } else {
        format!("{:.1} turns", chance_to_wait / (1.0 - chance_to_wait))
    };
    let rolls = span.to_string().replace('-', "–");
    let caption = format!("{} on {rolls}", does.to_lowercase());
    let width = (ui.available_width() - 8.0) / 2.0;
    ui.horizontal(|ui| {
        figure(ui, width, &format!("{:.0}%", chance * 100.0), &caption);
        figure(ui, width, &lost, "lost on average");
    });
}

//! What every control has, whoever draws it: a name for screen readers, a tooltip, and a ring while it has the
//! keyboard or the tour points at it.

use crate::theme::{RADIUS, colors};
use egui::{
    FocusDirection, Id, LayerId, Order, Response, Stroke, StrokeKind, Tooltip, Ui, WidgetInfo,
};

/// What the editor's controls add to egui's `Response`.
pub trait Control {
    /// Tells screen readers what it is. Its name is also its tooltip, unless it is given a better one.
    fn describe(&self, info: impl Fn() -> WidgetInfo);

    /// For one of egui's own controls.
    fn named(self, name: impl Into<String>) -> Self;
}

/// What has been learnt of the controls in this frame.
#[derive(Clone, Default)]
struct Notes {
    hovered: Option<(Id, String)>,
    sought: Option<&'static str>,
    found: Option<Id>,
}

fn with_notes<T>(ctx: &egui::Context, work: impl FnOnce(&mut Notes) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("controls"))))
}

/// Takes note of a control as it is drawn. Its name is worked out only if it is needed.
fn take_note(control: &Response, name: impl Fn() -> Option<String>) {
    if !control.sense.interactive() {
        return;
    }
    // The keyboard goes on to controls that are scrolled out of sight.
    let is_reached_by_f6 = super::panes::enrol(control);
    let is_by_key =
        || control.ctx.memory(|memory| memory.focused_via()) != Some(FocusDirection::None);
    if is_reached_by_f6 || (control.gained_focus() && is_by_key()) {
        control.scroll_to_me(None);
    }
    with_notes(&control.ctx, |notes| {
        if control.hovered() {
            notes.hovered = name().map(|name| (control.id, name));
        }
        if notes.sought.is_some() && name().as_deref() == notes.sought {
            notes.found = Some(control.id);
        }
    });
}

impl Control for Response {
    fn describe(&self, info: impl Fn() -> WidgetInfo) {
        self.widget_info(&info);
        take_note(self, || match info() {
            WidgetInfo {
                label: Some(name),
                current_text_value: Some(value),
                ..
            } if self.hovered() => Some(format!("{name}: {value}")),
            info => info.label,
        });
    }

    fn named(self, name: impl Into<String>) -> Self {
        let name = name.into();
        take_note(&self, || Some(name.clone()));
        self.accessible_name(name)
    }
}

/// Has the control with this name ringed in the next frame.
pub fn point_out(ctx: &egui::Context, name: Option<&'static str>) {
    let before = with_notes(ctx, |notes| std::mem::replace(&mut notes.sought, name));
    if before != name {
        ctx.request_repaint();
    }
}

/// To be called as a frame ends.
pub fn finish_controls(ui: &Ui) {
    super::panes::take_keys(ui);
    let ctx = ui.ctx();
    let hovered = with_notes(ctx, |notes| notes.hovered.take());
    let found = with_notes(ctx, |notes| notes.found.take());
    if let Some((id, name)) = hovered
        && !has_own_tooltip(ctx, id)
        && let Some(control) = ctx.read_response(id)
    {
        control.on_hover_text(&name);
    }
    if !ctx.text_edit_focused()
        && let Some(focused) = ctx.memory(|memory| memory.focused())
    {
        ring(ctx, focused, Stroke::new(1.5, colors(ui).text));
    }
    if let Some(found) = found {
        ring(ctx, found, Stroke::new(2.5, colors(ui).warning));
    }
}

/// Whether a tooltip has been shown for a control in this frame.
fn has_own_tooltip(ctx: &egui::Context, control: Id) -> bool {
    Tooltip::next_tooltip_id(ctx, control) != Tooltip::tooltip_id(control, 0)
}

/// Draws a ring clear of a control, so that it shows whatever colour that is.
fn ring(ctx: &egui::Context, control: Id, stroke: Stroke) {
    let Some(control) = ctx.read_response(control) else {
        return;
    };
    if !control.interact_rect.is_positive() {
        return;
    }
    let order = match control.layer_id.order {
        Order::Background => Order::Middle,
        _ => Order::Tooltip,
    };
    let painter = ctx.layer_painter(LayerId::new(order, Id::unique("rings")));
    let around = control.interact_rect.expand(2.0);
    painter.rect_stroke(around, RADIUS + 2, stroke, StrokeKind::Middle);
}

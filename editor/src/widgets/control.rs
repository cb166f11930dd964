//! What every control has, whoever draws it: a name for screen readers, a tooltip, and a ring while it has the
//! keyboard or the tour points at it.

use crate::theme::{RADIUS, colors};
use egui::{FocusDirection, Id, LayerId, Order, Response, StrokeKind, Tooltip, Ui, WidgetInfo};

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

fn note(control: &Response, name: impl Fn() -> Option<String>) {
    if control.sense.interactive() {
        // The keyboard goes on to controls that are scrolled out of sight.
        let is_by_key =
            || control.ctx.memory(|memory| memory.focused_via()) != Some(FocusDirection::None);
        if super::panes::enrol(control) || (control.gained_focus() && is_by_key()) {
            control.scroll_to_me(None);
        }
        with_notes(&control.ctx, |notes| {
            if control.hovered() {
                notes.hovered = name().map(|name| (control.id, name));
            }
            if notes
                .sought
                .is_some_and(|sought| name().is_some_and(|name| name == sought))
            {
                notes.found = Some(control.id);
            }
        });
    }
}

impl Control for Response {
    fn describe(&self, info: impl Fn() -> WidgetInfo) {
        self.widget_info(&info);
        note(self, || match info() {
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
        note(&self, || Some(name.clone()));
        self.accessible_name(name)
    }
}

/// Has the control with this name ringed in the next frame.
pub fn point_out(ctx: &egui::Context, name: Option<&'static str>) {
    if with_notes(ctx, |notes| std::mem::replace(&mut notes.sought, name)) != name {
        ctx.request_repaint();
    }
}

/// To be called as a frame ends.
pub fn finish_controls(ui: &Ui) {
    super::panes::take_keys(ui);
    let ctx = ui.ctx();
    let (hovered, found) = with_notes(ctx, |notes| (notes.hovered.take(), notes.found.take()));
    if let Some((id, name)) =
        hovered.filter(|&(id, _)| Tooltip::next_tooltip_id(ctx, id) == Tooltip::tooltip_id(id, 0))
        && let Some(control) = ctx.read_response(id)
    {
        control.on_hover_text(&name);
    }
    let focused = if ctx.text_edit_focused() {
        None
    } else {
        ctx.memory(|memory| memory.focused())
    };
    for (id, ink, width) in [
        (focused, colors(ui).text, 1.5),
        (found, colors(ui).warning, 2.5),
    ] {
        let Some(control) = id
            .and_then(|id| ctx.read_response(id))
            .filter(|it| it.interact_rect.is_positive())
        else {
            continue;
        };
        let over = LayerId::new(
            if control.layer_id.order == Order::Background {
                Order::Middle
            } else {
                Order::Tooltip
            },
            Id::unique("rings"),
        );
        // Clear of the control, so that it shows whatever colour that is.
        ctx.layer_painter(over).rect_stroke(
            control.interact_rect.expand(2.0),
            RADIUS + 2,
            (width, ink),
            StrokeKind::Middle,
        );
    }
}

//! Drop-downs, segmented choices, and the chips of what has been chosen.

use super::icons::{self, Icon};
use super::{Control, Lettering};
use crate::theme::{CONTROL_HEIGHT, RADIUS, colors};
use egui::{Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

/// A field that opens a list of [`option`]s. With an icon it also shows its name, and takes only
/// as much of `width` as it needs.
pub fn dropdown(
    ui: &mut Ui,
    name: &str,
    icon: Option<Icon>,
    value: &str,
    width: f32,
    options: impl FnOnce(&mut Ui),
) -> Response {
    let response = dropdown_button(ui, name, icon, value, width);
    egui::Popup::menu(&response)
        .width(response.rect.width().max(200.0))
        .show(|ui| {
            super::menus::stay_on_top(ui);
            super::menus::scrolling_options(ui, options);
        });
    response
}

/// The field of a [`dropdown`], to open something other than a list.
pub fn dropdown_button(
    ui: &mut Ui,
    name: &str,
    icon: Option<Icon>,
    value: &str,
    width: f32,
) -> Response {
    let colors = colors(ui);
    let lettering = Lettering::body(13.0, colors.text);
    let whole = lettering.width_of(ui, &format!("{name}: {value}")) + 62.0;
    // Where both do not fit, the value says more than the name.
    let shows_name = width >= whole.min(260.0);
    let width = match icon {
        Some(_) if shows_name => width.min(whole),
        Some(_) => width.min(lettering.width_of(ui, value) + 58.0),
        None => width,
    };
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::click());
    response.describe(|| WidgetInfo {
        current_text_value: Some(value.into()),
        ..WidgetInfo::labeled(Role::ComboBox, true, name)
    });
    let edge = if response.has_focus() {
        colors.accent
    } else {
        colors.line
    };
    let fill = if response.hovered() {
        colors.hover
    } else {
        colors.field
    };
    ui.painter()
        .rect(rect, RADIUS, fill, (1.0, edge), StrokeKind::Inside);
    let mut left = rect.left_center() + vec2(9.0, 0.0);
    if let Some(icon) = icon {
        icon.paint(ui.painter(), left + vec2(7.0, 0.0), colors.second);
        left.x += 22.0;
        if shows_name {
            let name = format!("{name}:");
            let taken = Lettering::body(13.0, colors.faint).left(ui, left, &name, width);
            left.x = taken.right() + 4.0;
        }
    }
    lettering.left(ui, left, value, rect.right() - left.x - 22.0);
    let arrow = rect.right_center() - vec2(13.0, 0.0);
    icons::DOWN.paint(ui.painter(), arrow, colors.second);
    response
}

/// One line of a [`dropdown`]; true when it is chosen.
pub fn option(ui: &mut Ui, name: &str, selected: bool) -> bool {
    super::Row::new(name, "", selected)
        .show(ui, |_, _| {})
        .clicked()
}

/// A few choices side by side. Returns the one that was clicked.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    width: f32,
    choices: &[(T, &str)],
    current: Option<T>,
) -> Option<T> {
    let colors = colors(ui);
    let (rect, whole) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::hover());
    ui.painter().rect(
        rect,
        RADIUS,
        colors.bar,
        (1.0, colors.line),
        StrokeKind::Inside,
    );
    let weight = |name: &str| name.chars().count() as f32 + 2.5;
    let unit = (width - 4.0) / choices.iter().map(|(_, name)| weight(name)).sum::<f32>();
    let mut left = rect.left() + 2.0;
    let mut clicked = None;
    for &(choice, name) in choices {
        let part = Rect::from_min_size(
            pos2(left, rect.top() + 2.0),
            vec2(weight(name) * unit, CONTROL_HEIGHT - 4.0),
        );
        let is_current = Some(choice) == current;
        left = part.right();
        let response = ui.interact(part, whole.id.with(name), Sense::click());
        response.describe(|| WidgetInfo::selected(Role::RadioButton, true, is_current, name));
        if is_current || response.has_focus() {
            let fill = if ui.visuals().dark_mode {
                colors.hover
            } else {
                colors.field
            };
            ui.painter().rect_filled(part, 4, fill);
        }
        let ink = if is_current || response.hovered() {
            colors.text
        } else {
            colors.faint
        };
        Lettering::body(12.5, ink).centred(ui, part.center(), name, part.width());
        if response.clicked() && clicked.is_none() {
            clicked = Some(choice);
        }
    }
    clicked
}

/// A [`segmented`] choice that changes a value in place.
pub fn choose<T: Copy + PartialEq>(ui: &mut Ui, width: f32, choices: &[(T, &str)], value: &mut T) {
    if let Some(chosen) = segmented(ui, width, choices, Some(*value)) {
        *value = chosen;
    }
}

/// A member of a list, with a cross; true when it is clicked to take it out.
pub fn chip(ui: &mut Ui, name: &str) -> bool {
    let colors = colors(ui);
    let lettering = Lettering::body(12.5, colors.text);
    let widest = ui.max_rect().width() - 30.0;
    let width = lettering.width_of(ui, name).min(widest);
    let (rect, whole) = ui.allocate_exact_size(vec2(width + 30.0, 24.0), Sense::hover());
    let right_end = rect.with_min_x(rect.right() - 22.0);
    let cross = ui.interact(right_end, whole.id.with("cross"), Sense::click());
    cross.describe(|| WidgetInfo::labeled(Role::Button, true, format!("Take out {name}")));
    ui.painter().rect_filled(rect, 4, colors.hover);
    lettering.left(ui, rect.left_center() + vec2(7.0, 0.0), name, width + 1.0);
    let ink = if cross.hovered() || cross.has_focus() {
        colors.error
    } else {
        colors.faint
    };
    icons::CROSS.paint(ui.painter(), cross.rect.center(), ink);
    cross.on_hover_text("Take out").clicked()
}

//! Buttons, drop-downs and segmented choices.

use super::Control;
use super::icons::{self, Icon};
use super::line_of_text;
use crate::theme::{self, CONTROL_HEIGHT, RADIUS, colors};
use egui::{
    Align2, Color32, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    /// The one filled button of a screen.
    Primary,
    /// No frame until it is pointed at.
    Quiet,
}

#[must_use]
pub struct Button {
    name: String,
    shows_name: bool,
    icon: Option<Icon>,
    style: Style,
    selected: bool,
    height: f32,
    tip: String,
    /// Why it cannot be used now.
    obstacle: Option<String>,
}

impl Button {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            shows_name: true,
            icon: None,
            style: Style::Plain,
            selected: false,
            height: CONTROL_HEIGHT,
            tip: String::new(),
            obstacle: None,
        }
    }

    pub fn cancel() -> Self {
        Self::new("Cancel").tip("Leave everything as it is")
    }

    /// An icon alone, with its name as the tooltip.
    pub fn icon_only(icon: Icon, name: impl Into<String>) -> Self {
        let button = Self::new(name);
        Self {
            shows_name: false,
            icon: Some(icon),
            style: Style::Quiet,
            tip: button.name.clone(),
            ..button
        }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    pub fn primary(self) -> Self {
        Self {
            style: Style::Primary,
            ..self
        }
    }

    pub fn plain(self) -> Self {
        Self {
            style: Style::Plain,
            ..self
        }
    }

    pub fn quiet(self) -> Self {
        Self {
            style: Style::Quiet,
            ..self
        }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    pub fn tip(self, tip: impl Into<String>) -> Self {
        Self {
            tip: tip.into(),
            ..self
        }
    }

    pub fn unless(self, obstacle: Option<String>) -> Self {
        Self { obstacle, ..self }
    }

    pub fn clicked(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let colors = colors(ui);
        let is_enabled = self.obstacle.is_none();
        let font = if self.style == Style::Primary {
            theme::bold(13.0)
        } else {
            theme::body(13.0)
        };
        let galley = ui
            .painter()
            .layout_no_wrap(self.name.clone(), font, Color32::PLACEHOLDER);
        let padding = self.height * 0.38;
        let icon_width = if self.icon.is_some() { 22.0 } else { 0.0 };
        let width = if self.shows_name {
            2.0 * padding + icon_width + galley.size().x
        } else {
            self.height
        };
        let (rect, response) = ui.allocate_exact_size(
            vec2(width, self.height),
            if is_enabled {
                Sense::click()
            } else {
                Sense::hover()
            },
        );
        response.describe(|| WidgetInfo::labeled(Role::Button, is_enabled, &self.name));
        let is_hot = is_enabled && response.hovered();
        let (fill, edge, ink) = match self.style {
            _ if self.selected => (colors.tint, Color32::TRANSPARENT, colors.accent),
            Style::Quiet if !is_enabled => (
                Color32::TRANSPARENT,
                Color32::TRANSPARENT,
                colors.faint.gamma_multiply(0.55),
            ),
            _ if !is_enabled => (Color32::TRANSPARENT, colors.line, colors.faint),
            Style::Primary => (
                if is_hot {
                    colors.accent.lerp_to_gamma(colors.text, 0.2)
                } else {
                    colors.accent
                },
                Color32::TRANSPARENT,
                colors.on_accent,
            ),
            Style::Plain => (
                if is_hot { colors.hover } else { colors.field },
                colors.line,
                colors.text,
            ),
            Style::Quiet if is_hot => (colors.hover, Color32::TRANSPARENT, colors.text),
            Style::Quiet => (Color32::TRANSPARENT, Color32::TRANSPARENT, colors.second),
        };
        ui.painter().rect(
            rect,
            RADIUS,
            fill,
            Stroke::new(
                1.0,
                if response.has_focus() {
                    colors.accent
                } else {
                    edge
                },
            ),
            StrokeKind::Inside,
        );
        if let Some(icon) = self.icon {
            icon.paint(
                ui.painter(),
                if self.shows_name {
                    rect.left_center() + vec2(padding + 7.0, 0.0)
                } else {
                    rect.center()
                },
                ink,
            );
        }
        if self.shows_name {
            ui.painter().galley(
                pos2(
                    rect.left() + padding + icon_width,
                    rect.center().y - galley.size().y / 2.0,
                ),
                galley,
                ink,
            );
        }
        match self.obstacle.unwrap_or(self.tip) {
            tip if tip.is_empty() => response,
            tip => response.on_hover_text(crate::words::keys(&tip)),
        }
    }
}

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
    let font = theme::body(13.0);
    let measure = |text: String| {
        ui.painter()
            .layout_no_wrap(text, font.clone(), colors.text)
            .size()
            .x
    };
    let whole = measure(format!("{name}: {value}")) + 62.0;
    // Where both do not fit, the value says more than the name.
    let shows_name = width >= whole.min(260.0);
    let width = match icon {
        Some(_) => width.min(if shows_name {
            whole
        } else {
            measure(value.into()) + 58.0
        }),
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
    ui.painter().rect(
        rect,
        RADIUS,
        if response.hovered() {
            colors.hover
        } else {
            colors.field
        },
        (1.0, edge),
        StrokeKind::Inside,
    );
    let mut left = rect.left_center() + vec2(9.0, 0.0);
    if let Some(icon) = icon {
        icon.paint(ui.painter(), left + vec2(7.0, 0.0), colors.second);
        left.x += 22.0;
        if shows_name {
            let name = format!("{name}:");
            left.x = line_of_text(
                ui,
                left,
                Align2::LEFT_CENTER,
                &name,
                font.clone(),
                colors.faint,
                width,
            )
            .right()
                + 4.0;
        }
    }
    line_of_text(
        ui,
        left,
        Align2::LEFT_CENTER,
        value,
        font,
        colors.text,
        rect.right() - left.x - 22.0,
    );
    icons::DOWN.paint(
        ui.painter(),
        rect.right_center() - vec2(13.0, 0.0),
        colors.second,
    );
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
            ui.painter().rect_filled(
                part,
                4,
                if ui.visuals().dark_mode {
                    colors.hover
                } else {
                    colors.field
                },
            );
        }
        let ink = if is_current || response.hovered() {
            colors.text
        } else {
            colors.faint
        };
        line_of_text(
            ui,
            part.center(),
            Align2::CENTER_CENTER,
            name,
            theme::body(12.5),
            ink,
            part.width(),
        );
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

/// A dialog's buttons, from the right. The first is filled, and Enter presses it.
pub fn answers<T, const N: usize>(ui: &mut Ui, choices: [(&str, T); N]) -> Option<T> {
    let mut answer = None;
    ui.add_space(4.0);
    let is_entered = super::is_entered(ui);
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), theme::CONTROL_HEIGHT),
        egui::Layout::right_to_left(egui::Align::Center),
        |ui| {
            for (index, (name, meaning)) in choices.into_iter().enumerate() {
                let is_chosen = match name {
                    _ if index == 0 => {
                        Button::new(name)
                            .primary()
                            .tip(format!("{name}   Enter"))
                            .clicked(ui)
                            || is_entered
                    }
                    "Cancel" => Button::cancel().clicked(ui),
                    _ => Button::new(name).clicked(ui),
                };
                if is_chosen {
                    answer = Some(meaning);
                }
            }
        },
    );
    answer
}

/// A member of a list, with a cross; true when it is clicked to take it out.
pub fn chip(ui: &mut Ui, name: &str) -> bool {
    let colors = colors(ui);
    let font = theme::body(12.5);
    let width = ui
        .painter()
        .layout_no_wrap(name.into(), font.clone(), colors.text)
        .size()
        .x
        .min(ui.max_rect().width() - 30.0);
    let (rect, whole) = ui.allocate_exact_size(vec2(width + 30.0, 24.0), Sense::hover());
    let cross = ui.interact(
        rect.with_min_x(rect.right() - 22.0),
        whole.id.with("cross"),
        Sense::click(),
    );
    cross.describe(|| WidgetInfo::labeled(Role::Button, true, format!("Take out {name}")));
    ui.painter().rect_filled(rect, 4, colors.hover);
    line_of_text(
        ui,
        rect.left_center() + vec2(7.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        font,
        colors.text,
        width + 1.0,
    );
    icons::CROSS.paint(
        ui.painter(),
        cross.rect.center(),
        if cross.hovered() || cross.has_focus() {
            colors.error
        } else {
            colors.faint
        },
    );
    cross.on_hover_text("Take out").clicked()
}

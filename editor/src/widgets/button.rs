//! Buttons, alone and as the answers of a dialog.

use super::Control;
use super::icons::Icon;
use crate::theme::{self, CONTROL_HEIGHT, Colors, RADIUS, colors};
use egui::{Color32, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    /// The one filled button of a screen.
    Primary,
    /// No frame until it is pointed at.
    Quiet,
}

/// The colours of a button as it now is.
struct Paint {
    fill: Color32,
    edge: Color32,
    ink: Color32,
}

impl Paint {
    fn without_edge(fill: Color32, ink: Color32) -> Self {
        let edge = Color32::TRANSPARENT;
        Self { fill, edge, ink }
    }
}

/// A button with a name, an icon or both.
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
    /// A plain button that shows its name.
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

    /// The button that closes a dialog and does nothing else.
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

    /// Puts an icon before its name.
    pub fn icon(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// Makes it the one filled button of its screen.
    pub fn primary(self) -> Self {
        Self {
            style: Style::Primary,
            ..self
        }
    }

    /// Gives it a frame, which an icon alone does not have at first.
    pub fn plain(self) -> Self {
        Self {
            style: Style::Plain,
            ..self
        }
    }

    /// Leaves out its frame until it is pointed at.
    pub fn quiet(self) -> Self {
        Self {
            style: Style::Quiet,
            ..self
        }
    }

    /// Lights it, as something that is switched on.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// Its padding follows its height.
    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Gives it a tooltip.
    pub fn tip(self, tip: impl Into<String>) -> Self {
        Self {
            tip: tip.into(),
            ..self
        }
    }

    /// With an obstacle it cannot be used, and its tooltip is that obstacle.
    pub fn unless(self, obstacle: Option<String>) -> Self {
        Self { obstacle, ..self }
    }

    /// Shows it; true when it is clicked.
    pub fn clicked(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    /// Draws it at the cursor.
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
        let sense = if is_enabled {
            Sense::click()
        } else {
            Sense::hover()
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width, self.height), sense);
        response.describe(|| WidgetInfo::labeled(Role::Button, is_enabled, &self.name));

        let Paint { fill, edge, ink } = self.paint(colors, &response);
        let edge = if response.has_focus() {
            colors.accent
        } else {
            edge
        };
        let painter = ui.painter();
        painter.rect(rect, RADIUS, fill, (1.0, edge), StrokeKind::Inside);
        if let Some(icon) = self.icon {
            let centre = if self.shows_name {
                rect.left_center() + vec2(padding + 7.0, 0.0)
            } else {
                rect.center()
            };
            icon.paint(painter, centre, ink);
        }
        if self.shows_name {
            let left = rect.left() + padding + icon_width;
            let top = rect.center().y - galley.size().y / 2.0;
            painter.galley(pos2(left, top), galley, ink);
        }
        let tip = self.obstacle.unwrap_or(self.tip);
        if tip.is_empty() {
            return response;
        }
        response.on_hover_text(crate::words::keys(&tip))
    }

    fn paint(&self, colors: &Colors, response: &Response) -> Paint {
        const CLEAR: Color32 = Color32::TRANSPARENT;
        if self.selected {
            return Paint::without_edge(colors.tint, colors.accent);
        }
        let framed = |fill, ink| Paint {
            fill,
            edge: colors.line,
            ink,
        };
        if self.obstacle.is_some() {
            return match self.style {
                Style::Quiet => Paint::without_edge(CLEAR, colors.faint.gamma_multiply(0.55)),
                Style::Plain | Style::Primary => framed(CLEAR, colors.faint),
            };
        }
        let is_hovered = response.hovered();
        match self.style {
            Style::Primary if is_hovered => {
                let fill = colors.accent.lerp_to_gamma(colors.text, 0.2);
                Paint::without_edge(fill, colors.on_accent)
            }
            Style::Primary => Paint::without_edge(colors.accent, colors.on_accent),
            Style::Plain if is_hovered => framed(colors.hover, colors.text),
            Style::Plain => framed(colors.field, colors.text),
            Style::Quiet if is_hovered => Paint::without_edge(colors.hover, colors.text),
            Style::Quiet => Paint::without_edge(CLEAR, colors.second),
        }
    }
}

/// A dialog's buttons, from the right. The first is filled, and Enter presses it.
pub fn answers<T, const N: usize>(ui: &mut Ui, choices: [(&str, T); N]) -> Option<T> {
    let mut answer = None;
    ui.add_space(4.0);
    let is_entered = super::is_entered(ui);
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(size, layout, |ui| {
        for (index, (name, meaning)) in choices.into_iter().enumerate() {
            let is_first = index == 0;
            let button = if is_first {
                Button::new(name).primary().tip(format!("{name}   Enter"))
            } else if name == "Cancel" {
                Button::cancel()
            } else {
                Button::new(name)
            };
            if button.clicked(ui) || (is_first && is_entered) {
                answer = Some(meaning);
            }
        }
    });
    answer
}

//! Panels that fold away to give the middle more room, and remember it from one run to the next.

use super::{Button, Control, begin_pane, icons, panel_frame, scrolling};
use crate::theme::{self, colors};
use egui::{Context, Id, Panel, Sense, Ui, WidgetInfo, vec2};

const FOOT_HEIGHT: f32 = 26.0;
const TAB_WIDTH: f32 = 26.0;

/// The edge of the window at which a panel lies.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Left,
    Right,
}

/// A panel at one side. In a small window it is narrower, so that the middle keeps some room.
#[derive(Clone, Copy)]
pub struct SidePanel {
    /// What the designer knows it as: “the inspector”.
    name: &'static str,
    edge: Edge,
    width: f32,
    is_folded_at_first: bool,
}

fn map_only_id() -> Id {
    Id::unique("the map alone")
}

/// Whether all panels have been put away, for as long as the map is on show.
pub fn is_map_only(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(map_only_id())) == Some(true)
}

/// Puts all panels away, or brings them back.
pub fn set_map_only(ctx: &Context, is_map_only: bool) {
    ctx.data_mut(|data| data.insert_temp(map_only_id(), is_map_only));
}

/// Whether the designer has folded a panel. Until he has chosen, there is no answer.
pub fn is_folded(ctx: &Context, name: &str) -> Option<bool> {
    ctx.data_mut(|data| data.get_persisted(Id::unique(("folded", name))))
}

/// Folds or unfolds the panel with this name.
pub fn set_folded(ctx: &Context, name: &str, is_folded: bool) {
    if self::is_folded(ctx, name) != Some(is_folded) {
        ctx.data_mut(|data| data.insert_persisted(Id::unique(("folded", name)), is_folded));
        ctx.request_repaint();
    }
}

impl SidePanel {
    /// A panel that is open until the designer folds it.
    pub const fn new(name: &'static str, edge: Edge, width: f32) -> Self {
        Self {
            name,
            edge,
            width,
            is_folded_at_first: false,
        }
    }

    /// Says how it is until the designer has chosen.
    pub fn folded_at_first(mut self, is_folded: bool) -> Self {
        self.is_folded_at_first = is_folded;
        self
    }

    /// Whether it is folded now.
    pub fn is_folded(self, ctx: &Context) -> bool {
        is_folded(ctx, self.name).unwrap_or(self.is_folded_at_first)
    }

    /// Opens it, even if only the map was on show.
    pub fn unfold(self, ctx: &Context) {
        set_folded(ctx, self.name, false);
        set_map_only(ctx, false);
    }

    fn panel(self, is_folded: bool) -> Panel {
        let id = Id::unique((self.name, is_folded));
        match self.edge {
            Edge::Left => Panel::left(id),
            Edge::Right => Panel::right(id),
        }
    }

    /// Its contents scroll. Folded, it is a tab with its name.
    pub fn show(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        self.show_unscrolled(ui, |ui| scrolling(ui, contents));
    }

    /// As [`Self::show`], for contents that see to their own scrolling.
    pub fn show_unscrolled(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        if is_map_only(ui.ctx()) {
            return;
        }
        if self.is_folded(ui.ctx()) {
            self.tab(ui);
            return;
        }
        self.open(ui, |ui| {
            self.foot(ui);
            begin_pane(ui);
            contents(ui);
        });
    }

    /// For contents that the work in hand cannot do without. It cannot be folded meanwhile.
    pub fn show_open(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        begin_pane(ui);
        self.open(ui, |ui| scrolling(ui, contents));
    }

    /// In place of the tab: a strip with as much of the panel as fits so narrow a room.
    pub fn show_strip(self, ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
        let strip = self.panel(true).exact_size(width).resizable(false);
        strip.frame(panel_frame(ui)).show(ui, |ui| {
            self.foot(ui);
            begin_pane(ui);
            scrolling(ui, contents);
        });
    }

    fn open(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        let least = (self.width * 0.96).round();
        let widest = if ui.ctx().content_rect().width() < 1200.0 {
            least
        } else {
            self.width * 1.6
        };
        let panel = self.panel(false).default_size(self.width);
        let panel = panel.size_range(least..=widest).frame(panel_frame(ui));
        panel.show(ui, contents);
    }

    /// The arrow that points the way in which the panel's inner edge would move.
    fn arrow(self, is_folded: bool) -> icons::Icon {
        if (self.edge == Edge::Left) == is_folded {
            icons::RIGHT
        } else {
            icons::LEFT
        }
    }

    fn foot(self, ui: &mut Ui) {
        let is_folded = self.is_folded(ui.ctx());
        let verb = if is_folded { "Unfold" } else { "Fold" };
        let name = format!("{verb} {}", self.name);
        let foot = Panel::bottom(Id::unique((self.name, is_folded, "foot")));
        let foot = foot.exact_size(FOOT_HEIGHT).resizable(false);
        foot.frame(panel_frame(ui)).show(ui, |ui| {
            let layout = match self.edge {
                _ if is_folded => egui::Layout::top_down(egui::Align::Center),
                Edge::Left => egui::Layout::right_to_left(egui::Align::Center),
                Edge::Right => egui::Layout::left_to_right(egui::Align::Center),
            };
            ui.with_layout(layout, |ui| {
                let button = Button::icon_only(self.arrow(is_folded), &name);
                if button.height(FOOT_HEIGHT - 2.0).tip(&name).clicked(ui) {
                    set_folded(ui.ctx(), self.name, !is_folded);
                }
            });
        });
    }

    fn tab(self, ui: &mut Ui) {
        let colors = colors(ui);
        let name = format!("Unfold {}", self.name);
        let tab = self.panel(true).exact_size(TAB_WIDTH).resizable(false);
        begin_pane(ui);
        tab.frame(panel_frame(ui)).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
            response.describe(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(rect, 0, colors.hover);
            }
            let top = rect.center_top() + vec2(0.0, 18.0);
            self.arrow(true).paint(ui.painter(), top, colors.second);
            let title = self.name.trim_start_matches("the ").to_uppercase();
            let title = ui
                .painter()
                .layout_no_wrap(title, theme::bold(10.5), colors.faint);
            let corner = top + vec2(title.size().y / 2.0, 18.0);
            let text = egui::epaint::TextShape::new(corner, title, colors.faint);
            ui.painter()
                .add(text.with_angle(std::f32::consts::FRAC_PI_2));
            if response.on_hover_text(&name).clicked() {
                self.unfold(ui.ctx());
            }
        });
    }
}

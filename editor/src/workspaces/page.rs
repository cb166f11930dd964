//! The parts that the pages are made of.

use super::labels;
pub use super::labels::help;
use crate::state::{Action, Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::fields::Field;
use crate::widgets::{self, Button, note};
use egui::{Align, Frame, Layout, Margin, RichText, Ui, vec2};
use sandtable_format::document::Path;
use sandtable_format::model::{Game, Kind, Shape, SideId, TextKind, paths};
use std::sync::Arc;

/// A scrolling column in the middle of the room. Each `page` keeps its own place in it.
pub fn frame(ui: &mut Ui, page: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    const WIDEST: f32 = 1000.0;
    egui::ScrollArea::vertical()
        .id_salt(page)
        .auto_shrink(false)
        .show(ui, |ui| {
            let margin = ((ui.available_width() - WIDEST) / 2.0).max(20.0).round();
            let column = ui.available_rect_before_wrap().shrink2(vec2(margin, 0.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                ui.add_space(18.0);
                ui.spacing_mut().item_spacing.y = 12.0;
                contents(ui);
                ui.add_space(18.0);
            })
        });
}

/// A line with `right` at its right end, and `left` in the room that remains.
pub fn line(
    ui: &mut Ui,
    scope: &mut Scope,
    left: impl FnOnce(&mut Ui, &mut Scope),
    right: impl FnOnce(&mut Ui, &mut Scope),
) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            right(ui, scope);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| left(ui, scope));
        },
    );
}

/// A [`line()`] with a title at the left.
pub fn title_line(
    ui: &mut Ui,
    scope: &mut Scope,
    title: impl Into<String>,
    tools: impl FnOnce(&mut Ui, &mut Scope),
) {
    line(ui, scope, |ui, _| _ = widgets::title(ui, title), tools);
}

/// A side's shape and name, on a line of their own.
pub fn side_line(ui: &mut Ui, game: &Game, side: &SideId) {
    ui.horizontal(|ui| {
        widgets::side_icon(ui, game, Some(side));
        ui.label(game.name_of(Kind::Side, side));
    });
}

/// The page's title and what it is for, with `tools` at the right.
pub fn head(ui: &mut Ui, scope: &mut Scope, about: &str, tools: impl FnOnce(&mut Ui, &mut Scope)) {
    titled(ui, scope, scope.desk.rules.page.name(), about, tools);
}

/// As [`head`], for a page that is not one of the rules.
pub fn titled(
    ui: &mut Ui,
    scope: &mut Scope,
    title: &str,
    about: &str,
    tools: impl FnOnce(&mut Ui, &mut Scope),
) {
    let title = RichText::new(title).heading();
    line(
        ui,
        scope,
        |ui, _| {
            ui.add(egui::Label::new(title).truncate());
        },
        tools,
    );
    if !about.is_empty() {
        ui.add_space(-8.0);
        ui.colored_label(colors(ui).second, about);
    }
}

/// Two columns of one width. Unlike egui's own, they do not stretch their text and their buttons.
pub fn halves(ui: &mut Ui, contents: impl FnOnce(&mut Ui, &mut Ui)) {
    ui.columns_const(|[left, right]| {
        left.vertical(|left| right.vertical(|right| contents(left, right)));
    });
}

/// A rounded panel as wide as the page.
pub fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> egui::Response {
    let frame = Frame::new()
        .fill(colors(ui).panel)
        .stroke((1.0, colors(ui).line))
        .corner_radius(8);
    let shown = frame
        .inner_margin(Margin::symmetric(16, 12))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 8.0;
            contents(ui)
        });
    shown.response
}

/// Parts what comes next from what came before in a card, if anything did.
pub fn rule_line(ui: &mut Ui) {
    if ui.cursor().top() <= ui.max_rect().top() {
        return;
    }
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 1.0));
    ui.painter()
        .hline(rect.x_range(), rect.center().y, (1.0, colors(ui).line));
}

/// A label with a line of help under it.
pub fn caption(ui: &mut Ui, label: &str, help: &str) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(label);
        note(ui, help);
    });
}

/// A caption, with a control of this width at its right.
pub fn setting(ui: &mut Ui, label: &str, help: &str, width: f32, control: impl FnOnce(&mut Ui)) {
    rule_line(ui);
    ui.horizontal_top(|ui| {
        let words = (ui.available_width() - width - 20.0).max(80.0);
        ui.allocate_ui(vec2(words, 0.0), |ui| {
            ui.set_width(words);
            caption(ui, label, help)
        });
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 32.0),
            Layout::right_to_left(Align::Center),
            control,
        );
    });
}

/// The setting of one plain value, with the format's own help.
pub fn value(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let label = labels::of_key(path);
    let shape = Shape::at(path);
    let width = match shape {
        Some(Shape::Bool) => 40.0,
        Some(Shape::Number { .. } | Shape::Text(TextKind::Die | TextKind::Span)) => 88.0,
        _ => 220.0,
    };
    setting(ui, &label, help(path), width, |ui| {
        let mut field = Field::new(&label, path).switch().width(width);
        if let Some(meaning) = labels::when_absent(path) {
            field = field.placeholder(meaning);
        }
        field.show(ui, scope);
    });
    origin(ui, scope, path);
}

/// Says which layer sets a value that an edit here would not reach, and leads to that layer.
pub fn origin(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let Some(layer) = scope.project.overrider_of(path) else {
        return;
    };
    ui.add_space(-6.0);
    let words = format!("Set by the {}. Edit it there", layer.describe(scope.game()));
    let link = ui.add(egui::Link::new(
        RichText::new(&words).small().color(colors(ui).addendum),
    ));
    link.describe(|| egui::WidgetInfo::labeled(egui::Role::Link, true, &words));
    if link.clicked() {
        scope
            .actions
            .push(Action::ChooseTarget(Some(layer.clone())));
    }
}

/// The name of a thing, which is what its id suggests until it is given one.
pub fn name_field(ui: &mut Ui, scope: &mut Scope, thing: &Path, width: f32) {
    let usual = sandtable_format::model::name_or_id(None, thing.last());
    setting(ui, "Name", help(&thing.key("name")), width, |ui| {
        Field::new(&format!("Name of {}", thing.last()), &thing.key("name"))
            .implied(usual)
            .width(width)
            .show(ui, scope);
    });
}

/// Links to the sections of the rulebook that govern a value, laid out from the right.
pub fn citations(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let governing = scope
        .game()
        .rulebook
        .iter()
        .filter(|(_, section)| section.governs.iter().any(|of| of.starts_with(path)));
    for (id, section) in governing.take(3).collect::<Vec<_>>().into_iter().rev() {
        let tip = format!(
            "Open “{}” in the rulebook",
            section.title.as_deref().unwrap_or(id.as_str())
        );
        if Button::new(format!("§{id}")).quiet().tip(tip).clicked(ui) {
            scope.desk.rules.show(&paths::section(id));
        }
    }
}

/// What the columns of a grid mean.
pub fn legend<'a>(ui: &mut Ui, entries: impl IntoIterator<Item = (&'a str, &'a str)>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (name, meaning) in entries {
            ui.horizontal_top(|ui| {
                let (_, rect) = ui.allocate_space(vec2(92.0, 15.0));
                let font = theme::bold(12.0);
                let ink = colors(ui).second;
                widgets::line_of_text(
                    ui,
                    rect.left_center(),
                    egui::Align2::LEFT_CENTER,
                    name,
                    font,
                    ink,
                    96.0,
                );
                ui.vertical(|ui| note(ui, meaning));
            });
        }
    });
}

/// Something worked out from the game and its findings, kept until they change.
pub fn remembered<T: Send + Sync + 'static>(
    ui: &Ui,
    key: impl egui::AsIdSalt,
    project: &Project,
    make: impl FnOnce() -> T,
) -> Arc<T> {
    cached(ui, key, (project.revision, project.is_checked), make)
}

/// Something that is kept from frame to frame for as long as `stamp` stays the same.
pub fn cached<Stamp, T>(
    ui: &Ui,
    key: impl egui::AsIdSalt,
    stamp: Stamp,
    make: impl FnOnce() -> T,
) -> Arc<T>
where
    Stamp: Clone + PartialEq + Send + Sync + 'static,
    T: Send + Sync + 'static,
{
    let id = egui::Id::unique(key);
    if let Some((kept_stamp, kept)) = ui.data(|data| data.get_temp::<(Stamp, Arc<T>)>(id))
        && kept_stamp == stamp
    {
        return kept;
    }
    let made = Arc::new(make());
    ui.data_mut(|data| data.insert_temp(id, (stamp, made.clone())));
    made
}

/// Brings a form into view in the frame in which it opens.
pub fn scroll_to_when_opened(ui: &Ui, form: &egui::Response, thing: &Path) {
    let id = egui::Id::unique("last opened");
    if ui.data(|data| data.get_temp::<Path>(id)).as_ref() != Some(thing) {
        form.scroll_to_me(None);
        ui.data_mut(|data| data.insert_temp(id, thing.clone()));
    }
}

/// Whether a finding has sent the designer to this value just now.
pub fn is_sought(scope: &Scope, path: &Path) -> bool {
    scope.desk.spotlight.wants_scroll_to(path)
}

//! A special rule as a sentence whose underlined parts are menus.

mod conditions;
mod effects;
mod numbers;
pub(super) mod tick_list;
mod units;
pub(super) mod values;

use crate::state::{Desk, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, Control};
use egui::{Id, Popup, PopupCloseBehavior, Rect, Response, RichText, Sense, Ui, WidgetInfo};
use sandtable_format::document::Path;
use sandtable_format::edit::{Edit, Outcome};
use sandtable_format::model::Tested;
use sandtable_format::wording::sentence::{Blank, BlankKind, Phrase, Role, Sentence};
use std::mem::discriminant;

/// The sentence of the thing at a path. Returns whether one of its menus is open.
pub fn show(ui: &mut Ui, scope: &mut Scope, thing: &Path, size: f32) -> bool {
    let Some(sentence) = Sentence::at(&scope.project.in_force.reading, thing) else {
        return false;
    };
    let mut has_open_menu = false;
    let shown = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(0.0, 5.0);
        ui.spacing_mut().interact_size.y = size + 4.0;
        for (index, phrase) in sentence.phrases.iter().enumerate() {
            let earlier = &sentence.phrases[..index];
            if earlier
                .last()
                .is_some_and(|before| !phrase.clings_to(before))
            {
                // Two menus side by side must not look like one.
                let is_between_blanks =
                    phrase.blank.is_some() && earlier[index - 1].blank.is_some();
                let space = if is_between_blanks { "  " } else { " " };
                ui.label(RichText::new(space).font(theme::body(size)));
            }
            let response = write(ui, scope, phrase, size);
            if let Some(blank) = &phrase.blank {
                has_open_menu |= menu(ui, scope, &response, blank, menu_id(blank, earlier));
            }
        }
    });
    shown
        .response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &sentence));
    has_open_menu
}

/// It stays the same while the words change, so that a menu stays open through its own edits.
fn menu_id(blank: &Blank, earlier: &[Phrase]) -> Id {
    let is_alike = |other: &&Blank| {
        other.path == blank.path && discriminant(&other.kind) == discriminant(&blank.kind)
    };
    let nth = earlier
        .iter()
        .filter_map(|it| it.blank.as_ref())
        .filter(is_alike)
        .count();
    Id::unique((&blank.path, discriminant(&blank.kind), nth))
}

fn write(ui: &mut Ui, scope: &mut Scope, phrase: &Phrase, size: f32) -> Response {
    let colors = colors(ui);
    let text = RichText::new(&phrase.text).font(theme::body(size));
    let Some(blank) = &phrase.blank else {
        return ui.add(egui::Label::new(text.color(colors.text)).selectable(false));
    };
    let is_value = matches!(blank.kind, BlankKind::Value | BlankKind::Form { .. });
    let is_changed = is_value && scope.project.in_force.changed_by(&blank.path).is_some();
    let text = match phrase.role {
        Role::Prompt => {
            let unbroken = format!("\u{a0}{}\u{a0}", phrase.text.replace(' ', "\u{a0}"));
            let text = RichText::new(unbroken).font(theme::body(size - 2.0));
            text.color(colors.second).background_color(colors.hover)
        }
        Role::Missing => text.color(colors.warning).underline(),
        Role::Words if is_changed => text.color(colors.addendum).underline(),
        Role::Words => text.color(colors.accent).underline(),
    };
    let response = ui.add(
        egui::Label::new(text)
            .selectable(false)
            .sense(Sense::click()),
    );
    response.describe(|| WidgetInfo::labeled(egui::Role::Button, true, &phrase.text));
    widgets::fields::offer_other_values(scope, &blank.path, &response);
    response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_text(tip(&blank.kind))
}

fn tip(kind: &BlankKind) -> &'static str {
    match kind {
        BlankKind::And => "Add a condition",
        BlankKind::Then => "Add something that happens",
        BlankKind::More => "Add a die roll, units, a hex or a limit",
        BlankKind::Condition(_) => {
            "Turn this condition round, give it an alternative, or remove it"
        }
        BlankKind::Units { .. } => "Choose the units",
        _ => "Click to change it",
    }
}

/// Returns whether it is open.
fn menu(ui: &Ui, scope: &mut Scope, opener: &Response, blank: &Blank, id: Id) -> bool {
    let is_fillable = matches!(
        blank.kind,
        BlankKind::Value | BlankKind::Units { .. } | BlankKind::Form { .. }
    );
    // A noun stands for the keys of its filter that say who a unit is.
    let is_noun = matches!(blank.kind, BlankKind::Units { .. });
    let is_meant = |it: &mut Path| {
        *it == blank.path
            || (is_noun && it.parent() == blank.path && units::KEYS.contains(&it.last()))
    };
    let is_due = is_fillable && scope.desk.rules.blank_to_fill.take_if(is_meant).is_some();
    if is_due {
        Popup::open_id(ui.ctx(), id);
    }
    // The words move as they change, and the menu must not move from under the pointer.
    if is_due || opener.clicked() {
        ui.data_mut(|data| {
            data.insert_temp(id, opener.rect);
            data.remove::<conditions::MenuProgress>(id);
            data.remove::<String>(tick_list::search_id());
        });
    }
    let anchor = ui
        .data(|data| data.get_temp::<Rect>(id))
        .unwrap_or(opener.rect);
    let popup = Popup::menu(opener).id(id).anchor(anchor);
    let shown = popup
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            widgets::stay_on_top(ui);
            ui.set_width(280.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            contents(ui, scope, blank, id);
        });
    shown.is_some()
}

fn contents(ui: &mut Ui, scope: &mut Scope, blank: &Blank, id: Id) {
    let path = &blank.path;
    match &blank.kind {
        BlankKind::Value => values::menu(ui, scope, path),
        BlankKind::Key(kind) => values::subject_of_range(ui, scope, path, *kind),
        BlankKind::Units { has_clauses } => units::menu(ui, scope, blank, *has_clauses, id),
        BlankKind::Hexes => conditions::on_hex(ui, scope, blank, id),
        BlankKind::Condition(at) => conditions::menu(ui, scope, blank, at, id),
        BlankKind::Connective { is_unless, told } => {
            conditions::connective(ui, scope, path, *is_unless, told)
        }
        BlankKind::And => conditions::add(ui, scope, blank, Tested::Game, id),
        BlankKind::Form { keys, is_optional } => {
            numbers::form(ui, scope, path, keys, blank.subjects);
            if *is_optional {
                removal(ui, scope, path, "Take this out");
            }
        }
        BlankKind::Amount => numbers::amount(ui, scope, path),
        BlankKind::Readings => values::readings(ui, scope, path),
        BlankKind::Forbids => values::forbids(ui, scope, path),
        BlankKind::Effect => effects::menu(ui, scope, path),
        BlankKind::Then => effects::add(ui, scope, blank),
        BlankKind::More => effects::more(ui, scope, path),
        BlankKind::Optional => removal(ui, scope, path, "Take this out"),
    }
}

/// Queues one edit of a rule. The work is given the path.
fn change(
    scope: &mut Scope,
    path: &Path,
    work: impl FnOnce(&mut Edit, &mut Desk, &Path) -> Outcome + 'static,
) {
    let path = path.clone();
    scope.edit("Change a special rule", move |edit, desk| {
        work(edit, desk, &path)
    });
}

/// A line of a menu that closes it.
fn command(ui: &mut Ui, name: &str) -> bool {
    let is_chosen = widgets::option(ui, name, false);
    if is_chosen {
        ui.close();
    }
    is_chosen
}

fn removal(ui: &mut Ui, scope: &mut Scope, part: &Path, name: &str) {
    if command(ui, name) {
        change(scope, part, |edit, _, part| edit.remove_from_rule(part));
    }
}

/// Controls within a menu, with room around them.
fn padded(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::Frame::new().inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        contents(ui);
    });
}

//! The menu of a noun such as “Red cavalry”: types, sides, tags and the order of battle.

use super::change;
use super::conditions::{self, MenuProgress};
use super::tick_list::{self, MenuLine};
use crate::state::Scope;
use crate::widgets::option;
use egui::{Id, Ui};
use sandtable_format::document::Value;
use sandtable_format::model::Tested;
use sandtable_format::wording::sentence::{Blank, choices_at};

/// The keys of a filter that say who a unit is.
pub const KEYS: [&str; 4] = ["type", "side", "tag", "is"];

/// If the noun `has_clauses`, a condition can be added to it too.
pub fn menu(ui: &mut Ui, scope: &mut Scope, blank: &Blank, has_clauses: bool, id: Id) {
    let filter = &blank.path;
    if MenuProgress::of(ui, id).is_adding {
        return conditions::add(ui, scope, blank, Tested::Unit, id);
    }
    let game = scope.game();
    let project = scope.project;
    let chosen = |key| {
        project
            .value(&filter.key(key))
            .map_or(&[][..], Value::members)
    };
    let is_anyone = KEYS
        .iter()
        .all(|key| project.value(&filter.key(key)).is_none());
    let mut lines = vec![MenuLine::choice("Any unit", is_anyone, None)];
    for (key, heading) in [
        ("type", "Of a type"),
        ("side", "Of a side"),
        ("tag", "With a tag"),
    ] {
        let mut choices = choices_at(game, &filter.key(key));
        // A rule's own unit is neither its own friend nor its own enemy.
        if !has_clauses {
            choices.retain(|(choice, _)| !matches!(choice.as_text(), Some("friend" | "enemy")));
        }
        if !choices.is_empty() {
            lines.push(MenuLine::Heading(heading));
        }
        for (choice, words) in choices {
            lines.push(MenuLine::choice(
                &words,
                chosen(key).contains(&choice),
                Some((key, choice)),
            ));
        }
    }
    lines.push(MenuLine::Heading("Certain formations or units"));
    lines.extend(tick_list::forces(game, chosen("is"), |id| Some(("is", id))));
    match tick_list::show(ui, lines) {
        Some(Some((key, choice))) => {
            let is_needed = false;
            change(scope, &filter.key(key), move |edit, _, path| {
                edit.toggle_choice(path, choice, is_needed)
            });
        }
        Some(None) => change(scope, filter, |edit, _, filter| {
            KEYS.iter()
                .try_for_each(|key| edit.remove_from_rule(&filter.key(key)))
        }),
        None => {}
    }
    if has_clauses {
        ui.separator();
        if option(ui, "Only those that…", false) {
            MenuProgress::begin_adding(ui, id);
        }
    }
}

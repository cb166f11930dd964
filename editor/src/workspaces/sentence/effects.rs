//! The menus of an event: what it does, and its die roll, units, hex and limit.

use super::{change, command, numbers};
use crate::state::Scope;
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Moment, word_of};
use sandtable_format::wording::sentence::{Blank, effects_on_offer};

/// Adds an effect to an event, and opens its first menu.
pub fn add(ui: &mut Ui, scope: &mut Scope, blank: &Blank) {
    for offer in effects_on_offer(scope.game(), blank.subjects) {
        if command(ui, &offer.label) {
            change(scope, &blank.path, move |edit, desk, list| {
                let effect = edit.push_member(list, offer.piece)?;
                desk.rules.blank_to_fill = offer.first_blank.map(|blank| effect.join(&blank));
                Ok(())
            });
        }
    }
}

/// The menu of an effect's verb.
pub fn menu(ui: &mut Ui, scope: &mut Scope, effect: &Path) {
    if scope.project.value(&effect.key("add")).is_some() {
        numbers::offer_for_each(ui, scope, effect);
    }
    let index = effect.last().parse::<usize>().unwrap_or(1) - 1;
    if index > 0 && command(ui, "Do this earlier") {
        change(scope, &effect.parent(), move |edit, _, list| {
            edit.move_member(list, index, index - 1)
        });
    }
    if command(ui, "Remove this effect") {
        change(scope, &effect.parent(), move |edit, _, list| {
            edit.remove_member(list, index)
        });
    }
}

/// The parts that an event can have, and does not yet.
pub fn more(ui: &mut Ui, scope: &mut Scope, event: &Path) {
    let Some(written) = scope.project.value(event) else {
        return;
    };
    let moment: Option<Moment> = word_of(written, "on");
    let anything = Value::empty_table;
    let mut offers = vec![
        (
            "Only on a die roll…",
            "chance",
            Value::table([("on", Value::from("1-3"))]),
        ),
        ("Only once in a game", "once", true.into()),
    ];
    match moment {
        Some(Moment::Order) => {
            offers.push(("It is given to a unit…", "each", anything()));
            offers.push(("A hex is chosen for it", "hex", anything()));
        }
        Some(Moment::Combat) => {
            offers.push(("For each attacker", "each", "attackers".into()));
            offers.push(("For each defender", "each", "defenders".into()));
            offers.push(("For each of some units…", "each", anything()));
        }
        _ => offers.push(("For each of some units…", "each", anything())),
    }
    offers.retain(|(_, key, _)| written.child(key).is_none());
    if offers.is_empty() {
        super::padded(ui, |ui| {
            _ = crate::widgets::note(ui, "It has all that an event can have.")
        });
    }
    for (label, key, value) in offers {
        if command(ui, label) {
            change(scope, &event.key(key), move |edit, desk, path| {
                if label.ends_with('…') {
                    desk.rules.blank_to_fill = Some(path.clone());
                }
                edit.set(path, value)
            });
        }
    }
}

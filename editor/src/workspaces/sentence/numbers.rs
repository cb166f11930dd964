//! The menus of numbers: what a modifier does, a range, and the terms of a count or a roll.

use super::tick_list::{self, MenuLine};
use super::{change, command, padded};
use crate::state::Scope;
use crate::widgets::fields::{Field, tick_box};
use crate::widgets::{self, labelled, note, stepper};
use crate::words::percent;
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Affected, Die, Span, Subjects, Tested, word_of};
use sandtable_format::wording::sentence::choices_at;

const CHANGES: [&str; 4] = ["to", "add", "times", "max"];

/// What a modifier does to its number: a usual change in one click, or any that is typed.
pub fn amount(ui: &mut Ui, scope: &mut Scope, rule: &Path) {
    let Some(written) = scope.project.value(rule) else {
        return;
    };
    let affected: Option<Affected> = word_of(written, "affects");
    let is_signed = affected.is_some_and(Affected::is_signed);
    let usual: &[(&str, &str, f64)] = match affected {
        Some(Affected::Shift) => &[
            ("One column to the right", "add", 1.0),
            ("One column to the left", "add", -1.0),
        ],
        _ if is_signed => &[("Raised by 1", "add", 1.0), ("Lowered by 1", "add", -1.0)],
        _ => &[
            ("Halved", "times", 0.5),
            ("Doubled", "times", 2.0),
            ("Raised by 1", "add", 1.0),
            ("Lowered by 1", "add", -1.0),
        ],
    };
    let is_all_it_does = |key, number| {
        CHANGES.iter().all(|&other| {
            let expected = if other == key { Some(number) } else { None };
            written.child(other).and_then(Value::as_number) == expected
        })
    };
    let lines = usual.iter().map(|&(words, key, number)| {
        MenuLine::choice(words, is_all_it_does(key, number), (key, number))
    });
    if let Some((key, number)) = tick_list::show(ui, lines.collect()) {
        ui.close();
        change(scope, rule, move |edit, _, rule| {
            for other in CHANGES {
                edit.unset(&rule.key(other))?;
            }
            if key != "add" {
                edit.unset(&rule.key("for_each"))?;
            }
            edit.set(&rule.key(key), Value::number(number))
        });
    }
    ui.separator();
    padded(ui, |ui| {
        for (key, label) in CHANGES
            .into_iter()
            .zip(["Set it to", "Add", "Multiply by", "At most"])
        {
            if !is_signed || key == "add" {
                labelled(ui, label, |ui| {
                    _ = Field::new(label, &rule.key(key))
                        .width(80.0)
                        .show(ui, scope)
                });
            }
        }
        note(
            ui,
            if is_signed {
                "With a minus sign it is taken away."
            } else {
                "Fill in any of them. They count in this order."
            },
        );
    });
    if written.child("add").is_some() {
        offer_for_each(ui, scope, rule);
    }
}

/// Has a modifier or an effect make its addition once for each of some units.
pub fn offer_for_each(ui: &mut Ui, scope: &mut Scope, holder: &Path) {
    let count = holder.key("for_each");
    if scope.project.value(&count).is_none() && command(ui, "Once for each of some units…") {
        change(scope, &count, |edit, desk, count| {
            desk.rules.blank_to_fill = Some(count.key("units"));
            edit.set(count, Value::empty_table())
        });
    }
}

/// A number, or those from one to another.
pub fn range(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let now = scope
        .project
        .value(path)
        .and_then(|it| it.members().first());
    let bound = |key| {
        let number = now?.as_number().or_else(|| now?.child(key)?.as_number());
        number.map(|number| number as i32)
    };
    let old = [bound("min"), bound("max")];
    let mut new = old;
    padded(ui, |ui| {
        for (index, label) in ["At least", "At most"].into_iter().enumerate() {
            new[index] =
                optional_number(ui, label, old[index], old[1 - index].unwrap_or(1), i32::MIN);
        }
    });
    if new == old {
        return;
    }
    let value = match new {
        [Some(min), Some(max)] if min == max => min.into(),
        _ => {
            let bounds = ["min", "max"].into_iter().zip(new);
            Value::table(bounds.filter_map(|(key, bound)| Some((key, bound?.into()))))
        }
    };
    change(scope, path, move |edit, _, path| edit.set(path, value));
}

/// A tick box, and a number while it is ticked.
fn optional_number(
    ui: &mut Ui,
    label: &str,
    now: Option<i32>,
    usual: i32,
    least: i32,
) -> Option<i32> {
    let mut new = now;
    ui.horizontal(|ui| {
        ui.set_height(28.0);
        let mut is_on = now.is_some();
        let left = ui.cursor().left();
        if tick_box(ui, &mut is_on, label).changed() {
            new = if is_on { Some(usual) } else { None };
        }
        ui.add_space(left + 148.0 - ui.cursor().left());
        if let Some(number) = now
            && let Some(number) = stepper(ui, &format!("{label}, number"), number, least..=999_999)
        {
            new = Some(number);
        }
    });
    new
}

/// Some keys of a count, a roll, a line or a withdrawal.
pub fn form(ui: &mut Ui, scope: &mut Scope, table: &Path, keys: &[&str], subjects: Subjects) {
    let is_near = table.last() == "near";
    for &key in keys {
        let path = table.key(key);
        let (label, usual, least) = match key {
            "min" => ("At least", 1, 0),
            "max" => ("At most", 0, 0),
            "within" if !is_near && !subjects.admit(Tested::Count, key) => continue,
            "within" => ("Within so many hexes", 1, 0),
            "length" => ("At most so many hexes", 6, 0),
            "return_in" => ("Returns after turns", 1, 1),
            _ => {
                other_term(ui, scope, &path);
                continue;
            }
        };
        let now = scope
            .project
            .value(&path)
            .and_then(Value::as_number)
            .map(|it| it as i32);
        let mut new = now;
        padded(ui, |ui| new = optional_number(ui, label, now, usual, least));
        if new != now {
            change(scope, &path, move |edit, _, path| {
                if path.last() == "return_in" && new.is_some() != now.is_some() {
                    let nowhere_yet = new.map(|_| Value::list::<Value>([]));
                    edit.write(&path.parent().key("enter"), nowhere_yet)?;
                }
                edit.write(path, new.map(Value::from))
            });
        }
    }
}

fn other_term(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let project = scope.project;
    match path.last() {
        "per" => {
            let now = project.value(path).cloned().unwrap_or("unit".into());
            let line =
                |(choice, words): (Value, String)| MenuLine::choice(&words, choice == now, choice);
            widgets::menu_heading(ui, "Counting");
            if let Some(measure) = tick_list::show(
                ui,
                choices_at(scope.game(), path)
                    .into_iter()
                    .map(line)
                    .collect(),
            ) {
                change(scope, path, move |edit, _, path| edit.set(path, measure));
            }
        }
        "on" => padded(ui, |ui| {
            let chance = project.value(&path.parent());
            let die: Die = chance.and_then(|it| word_of(it, "die")).unwrap_or_default();
            let span: Option<Span> = chance.and_then(|it| word_of(it, "on"));
            widgets::fields::row(ui, scope, "Rolls", path);
            let chance = percent(span.map_or(0.0, |span| die.chance(span)));
            note(ui, format!("Such as 1-4, or 6. The chance is {chance}."));
        }),
        "die" => padded(ui, |ui| widgets::fields::row(ui, scope, "Die", path)),
        _ => padded(ui, |ui| {
            _ = Field::new("Enemy zones of control cut it", path).show(ui, scope)
        }),
    }
}

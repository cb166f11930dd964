//! The menus of ids and words: terrains, markers, hexes, what a modifier changes, and the like.

use super::tick_list::{self, MenuLine};
use super::{change, command, numbers, padded};
use crate::state::Scope;
use crate::widgets::fields::{Field, enter_text};
use crate::widgets::{self, note};
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, Outcome, takes_several};
use sandtable_format::model::{Game, Kind, Shape, Subjects, TextKind, paths};
use sandtable_format::wording::sentence::{Sentence, choices_at, kinds_of_ban};

/// The kind of thing that the value at a path names, if it names any.
pub fn kind_named_at(path: &Path) -> Option<Kind> {
    let mut shapes = Shape::at(path)?.choices().iter();
    shapes.find_map(|shape| match shape {
        Shape::Text(TextKind::Id(kind)) => Some(*kind),
        _ => None,
    })
}

/// Whether the value at a path can name a hex.
pub fn takes_hexes(path: &Path) -> bool {
    kind_named_at(path).is_some_and(|kind| kind.targets().contains(&Kind::Hex))
}

/// What can be chosen at a path. Hexes that are chosen already are listed, so that they can go.
pub fn lines_at(game: &Game, path: &Path, chosen: &[Value]) -> Vec<MenuLine<Value>> {
    if kind_named_at(path) == Some(Kind::Force) {
        return tick_list::forces(game, chosen, |id| id);
    }
    let mut choices = choices_at(game, path);
    for member in chosen.iter().filter(|it| it.as_text() != Some("")) {
        if choices.iter().all(|(choice, _)| choice != member) {
            let name = member.as_text().unwrap_or_default();
            let words = if takes_hexes(path) {
                format!("Hex {name}")
            } else {
                name.into()
            };
            choices.push((member.clone(), words));
        }
    }
    let line = |(choice, words): (Value, String)| {
        MenuLine::choice(&words, chosen.contains(&choice), choice)
    };
    choices.into_iter().map(line).collect()
}

/// A list, a range or a field, by the shape of the value.
pub fn menu(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let shapes = Shape::at(path).map_or(&[][..], Shape::choices);
    let is_listed = |shape: &Shape| {
        matches!(
            shape,
            Shape::Bool | Shape::Word(_) | Shape::Text(TextKind::Id(_))
        )
    };
    if shapes.iter().any(is_listed) {
        list(ui, scope, path);
    } else if shapes.iter().any(|shape| matches!(shape, Shape::Record(_))) {
        numbers::range(ui, scope, path);
    } else {
        typed(ui, scope, path);
    }
}

fn typed(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let (name, hint) = match path.last() {
        "turns" => ("Turns", "One turn, or several: 3, 6-7"),
        "roll" => ("Die", "Such as d6, 2d6 or d10"),
        _ => (
            "Amount",
            "A whole number. With a minus sign it is taken away.",
        ),
    };
    padded(ui, |ui| {
        // Half-way through typing it is empty, and the sentence must not lose the blank.
        let shown = scope.project.value(path).cloned();
        let place = path.clone();
        let write = move |edit: &mut Edit, value: Option<Value>| {
            value.map_or(Ok(()), |it| edit.set(&place, it))
        };
        Field::new(name, path).through(shown, write).show(ui, scope);
        note(ui, hint);
    });
}

fn list(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    let kind = kind_named_at(path);
    if takes_hexes(path) && command(ui, "Pick hexes on the map…") {
        let takes_box = kind == Some(Kind::Entrance);
        let prompt = "Click the hexes that the rule is about.".into();
        scope.desk.pick_hexes(path.clone(), prompt, takes_box);
    }
    let is_side_of_order = matches!(path.words()[..], ["rules", "events", _, "side"]);
    if is_side_of_order && command(ui, "Either side") {
        change(scope, path, |edit, _, side| edit.unset(side));
    }
    let chosen = scope.project.value(path).map_or(&[][..], Value::members);
    let mut lines = lines_at(scope.game(), path, chosen);
    lines.retain(
        |line| !matches!(line, MenuLine::Choice { choice, .. } if is_out_of_scope(scope, path, choice)),
    );
    if lines.is_empty() && kind == Some(Kind::Tag) {
        padded(ui, |ui| {
            _ = note(
                ui,
                "No unit has a tag yet. Give tags in Forces, or to a whole type under Unit types.",
            )
        });
    }
    if let Some(choice) = tick_list::show(ui, lines) {
        if !takes_several(path) {
            ui.close();
        }
        change(scope, path, move |edit, _, path| choose(edit, path, choice));
    }
    if let Some(kind @ (Kind::State | Kind::Tally)) = kind {
        new_state_or_tally(ui, scope, path, kind);
    }
    if takes_several(path) && !chosen.is_empty() {
        ui.separator();
        command(ui, "Done");
    }
}

/// Whether a choice is the hex entered or attacked, in an event that has none.
fn is_out_of_scope(scope: &Scope, path: &Path, choice: &Value) -> bool {
    if path.last() != "hex" {
        return false;
    }
    let Some(thing) = Sentence::thing_at(path) else {
        return false;
    };
    let subjects = scope
        .project
        .value(&thing)
        .and_then(|rule| Subjects::of(&thing, rule));
    match choice.as_text() {
        Some("to") => !subjects.is_some_and(|it| it.to),
        Some("target") => !subjects.is_some_and(Subjects::has_target),
        _ => false,
    }
}

fn choose(edit: &mut Edit, path: &Path, choice: Value) -> Outcome {
    let is_needed = true;
    match path.words()[..] {
        ["rules", "modifiers", _, "affects"] => edit.set_affected(&path.parent(), choice),
        ["rules", "events", _, "on"] => edit.set_moment(&path.parent(), choice),
        _ if takes_several(path) => edit.toggle_choice(path, choice, is_needed),
        _ => edit.set(path, choice),
    }
}

fn new_state_or_tally(ui: &mut Ui, scope: &mut Scope, path: &Path, kind: Kind) {
    let (name, key) = match kind {
        Kind::State => ("New marker", "states"),
        _ => ("New tally", "tallies"),
    };
    let hint = "Or name a new one, then Enter";
    ui.add_space(4.0);
    let (_, entered) = enter_text(ui, path, name, "", hint, ui.available_width());
    if let Some(name) = entered.filter(|name| !name.trim().is_empty()) {
        ui.close();
        change(scope, path, move |edit, _, path| {
            let made = edit.add_named(&paths::rules().key(key), &name, Vec::new())?;
            choose(edit, path, made.last().into())
        });
    }
}

/// The tally or the side whose number a condition is about.
pub fn subject_of_range(ui: &mut Ui, scope: &mut Scope, entry: &Path, kind: Kind) {
    let game = scope.game();
    let line =
        |id: &str| MenuLine::choice(&game.name_of(kind, id), id == entry.last(), id.to_owned());
    if let Some(id) = tick_list::show(ui, game.ids(kind).into_iter().map(line).collect()) {
        ui.close();
        change(scope, entry, move |edit, _, entry| {
            edit.change_subject_of_range(entry, &id)
        });
    }
}

/// The list of what a ban can forbid.
pub fn forbids(ui: &mut Ui, scope: &mut Scope, rule: &Path) {
    let text = |keys: &[&str]| {
        scope
            .project
            .value(&rule.join(&Path::of(keys)))
            .and_then(Value::as_text)
    };
    let now = (text(&["forbids"]), text(&["when", "how"]));
    let line = |(words, forbids, way): (String, _, _)| {
        MenuLine::choice(&words, now == (Some(forbids), way), (forbids, way))
    };
    if let Some((forbids, way)) =
        tick_list::show(ui, kinds_of_ban().into_iter().map(line).collect())
    {
        ui.close();
        change(scope, rule, move |edit, _, rule| {
            edit.set_banned(rule, forbids, way)
        });
    }
}

/// A row of codes for each result: what it is read as.
pub fn readings(ui: &mut Ui, scope: &mut Scope, table: &Path) {
    let codes = scope.game().ids(Kind::Result);
    ui.set_width(360.0);
    padded(ui, |ui| {
        note(
            ui,
            "Beside a result, click what it counts as. The dash is no effect.",
        );
        for &code in &codes {
            let entry = table.key(code);
            let now = scope
                .project
                .value(&entry)
                .and_then(Value::as_text)
                .unwrap_or(code);
            widgets::labelled(ui, code, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
                    for &other in codes.iter().chain(&["-"]) {
                        let button = widgets::Button::new(other)
                            .selected(other == now)
                            .height(24.0);
                        let name = format!("Read {code} as {other}");
                        if widgets::Control::named(button.show(ui), name).clicked() {
                            let instead = Some(Value::from(other)).filter(|it| *it != code.into());
                            change(scope, &entry, move |edit, _, entry| match instead {
                                Some(instead) => edit.set(entry, instead),
                                None => edit.remove_from_rule(entry),
                            });
                        }
                    }
                });
            });
        }
    });
}

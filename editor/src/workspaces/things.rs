//! Renaming and deleting a thing of the game, and what is asked first.

use super::labels;
use crate::state::{Named, Notice, Question, Scope, Selection};
use crate::theme::colors;
use crate::widgets::fields::{focus, text_box};
use crate::widgets::{self, Button, answers, icons, menu, note, option};
use crate::words::count;
use egui::{Id, Ui};
use indexmap::IndexSet;
use sandtable_format::document::Path;
use sandtable_format::edit::uses;
use sandtable_format::model::{Kind, kind_at, paths};

/// What the key of a thing of this kind is to a designer.
fn key_noun(kind: Option<Kind>) -> &'static str {
    match kind {
        Some(Kind::Result) => "code",
        Some(Kind::Section) => "number",
        _ => "id",
    }
}

fn name_of(scope: &Scope, thing: &Path) -> String {
    match kind_at(thing) {
        Some(Kind::Section) => format!("section {}", thing.last()),
        None | Some(Kind::Result) => thing.last().into(),
        Some(kind) => scope.game().name_of(kind, thing.last()),
    }
}

/// A button with the menu that every thing with an id has.
pub fn thing_menu(ui: &mut Ui, scope: &mut Scope, thing: &Path) {
    thing_menu_with(ui, scope, thing, |_, _| {});
}

/// As [`thing_menu`], with `more` lines at its top.
pub fn thing_menu_with(
    ui: &mut Ui,
    scope: &mut Scope,
    thing: &Path,
    more: impl FnOnce(&mut Ui, &mut Scope),
) {
    let opener =
        Button::icon_only(icons::MORE, format!("More for {}", name_of(scope, thing))).show(ui);
    menu(&opener, 220.0, |ui| {
        more(ui, scope);
        if option(
            ui,
            &format!("Change its {}…", key_noun(kind_at(thing))),
            false,
        ) {
            rename(scope, Named::Thing(thing.clone()));
        }
        if option(ui, "Delete", false) {
            delete(scope, thing);
        }
    });
}

/// Asks for a new id.
pub fn rename(scope: &mut Scope, named: Named) {
    let text = match &named {
        Named::Thing(thing) => thing.last().into(),
        Named::MoveClass(class) => class.to_string(),
    };
    scope.desk.question = Some(Question::Rename {
        named,
        text,
        is_new: true,
        problem: None,
    });
}

/// Asks first, if anything uses it.
pub fn delete(scope: &mut Scope, thing: &Path) {
    delete_all(scope, name_of(scope, thing), vec![thing.clone()]);
}

/// Deletes things of one kind at once if nothing uses them, and otherwise says first what does.
pub fn delete_all(scope: &mut Scope, name: String, things: Vec<Path>) {
    let project = scope.project;
    let game = scope.game();
    let mut found = uses(project.history().document(), &things);
    found.extend(uses(&project.in_force.reading.document, &things));
    let mut uses = IndexSet::new();
    match things.first().map(Path::words).as_deref() {
        // A box is always linked within its own track.
        Some(&["tracks", track, ..]) => {
            found.retain(|path| !path.starts_with(&Path::of(["tracks", track])))
        }
        // And a phase is there to be in the sequence.
        Some(&["rules", "phases", _]) => {
            found.retain(|path| !path.starts_with(&Path::of(["rules", "sequence"])))
        }
        Some(&["terrain", id]) => {
            let ground = project.ground();
            let index = game.terrain.get_index_of(id).unwrap_or(usize::MAX);
            let hexes = ground
                .hexes()
                .filter(|&hex| ground.terrain(hex).contains(&index))
                .count();
            if hexes > 0 {
                uses.insert(format!(
                    "{} of the map, to be painted over",
                    count(hexes, "hex")
                ));
            }
        }
        _ => {}
    }
    uses.extend(found.iter().map(|path| labels::of_use(game, path)));
    if uses.is_empty() {
        delete_now(scope, name, things)
    } else {
        scope.desk.question = Some(Question::Delete {
            name,
            things,
            uses: uses.into_iter().collect(),
        })
    }
}

fn delete_now(scope: &mut Scope, name: String, things: Vec<Path>) {
    scope.edit(format!("Delete {name}"), move |edit, desk| {
        desk.notice = Some(Notice::done(format!(
            "Deleted {name}. Undo brings it back."
        )));
        edit.delete_things(&things)
    });
}

/// True when it is to close. An id that is taken up closes it too.
pub fn ask_id(
    ui: &mut Ui,
    scope: &mut Scope,
    named: &Named,
    text: &mut String,
    is_new: &mut bool,
    problem: Option<&str>,
) -> bool {
    let (old, name, noun) = match named {
        Named::Thing(thing) => (
            thing.last(),
            name_of(scope, thing),
            key_noun(kind_at(thing)),
        ),
        Named::MoveClass(class) => (class.as_str(), format!("the way of moving “{class}”"), "id"),
    };
    widgets::title(ui, format!("Change the {noun} of {name}"));
    let id = Id::unique("new id");
    if !ui.is_sizing_pass() && std::mem::take(is_new) {
        focus(ui, id, text);
    }
    text_box(
        ui,
        id,
        &format!("New {noun}"),
        text,
        "",
        ui.available_width(),
    );
    match problem {
        Some(problem) => ui.colored_label(colors(ui).error, problem),
        None => note(
            ui,
            "Everything in the game that names it follows: tables, changes, the rulebook and examples.",
        ),
    };
    let Some(is_wanted) = answers(ui, [("Rename", true), ("Cancel", false)]) else {
        return false;
    };
    let named = named.clone();
    let new = text.trim().to_owned();
    if !is_wanted || new == old {
        return true;
    }
    scope.edit(format!("Rename {old}"), move |edit, desk| {
        let outcome = match &named {
            Named::Thing(thing) => edit
                .rename(thing, &new)
                .map(|()| desk.note_rename(thing, &new)),
            Named::MoveClass(class) => edit.rename_move_class(class, &new),
        };
        let problem = outcome.as_ref().err().map(ToString::to_string);
        desk.question = if problem.is_some() {
            Some(Question::Rename {
                named,
                text: new,
                is_new: true,
                problem,
            })
        } else {
            None
        };
        outcome
    });
    false
}

/// Lists the uses of what is to be deleted. True when it is answered.
pub fn ask_to_delete(
    ui: &mut Ui,
    scope: &mut Scope,
    name: &str,
    things: &[Path],
    uses: &[String],
) -> bool {
    const MOST: usize = 9;
    widgets::title(ui, format!("Delete {name}?"));
    ui.label("It is in use:");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for place in uses.iter().take(MOST) {
            ui.colored_label(colors(ui).second, format!("•  {place}"));
        }
        if uses.len() > MOST {
            note(
                ui,
                format!("and in {}", count(uses.len() - MOST, "more place")),
            );
        }
    });
    note(
        ui,
        "It will be taken out wherever the game names it. Changes, rulebook text and examples stay as written.",
    );
    let answer = answers(ui, [("Keep it", false), ("Delete anyway", true)]);
    if answer == Some(true) {
        delete_now(scope, name.into(), things.to_vec());
    }
    answer.is_some()
}

/// The path of the box, track, zone or formation that is selected.
pub fn selected_thing(scope: &Scope) -> Option<Path> {
    Some(match &scope.desk.selection {
        Selection::Box(id) => paths::track_box(scope.game().find_box(id.as_str())?.0, id),
        Selection::Track(id) => paths::track(id),
        Selection::Zone(id) => paths::zone(id),
        Selection::Formation(id) => paths::formation(id),
        _ => return None,
    })
}

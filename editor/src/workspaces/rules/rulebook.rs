//! The form of one section of the rulebook.

use super::page::{self, caption, card, rule_line, setting};
use super::{labels, paper};
use crate::state::{Named, Scope};
use crate::widgets::fields::{Field, annotate};
use crate::widgets::{self, Button, add_named, chip, icons, note, search_menu};
use crate::workspaces::things::{self, thing_menu};
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Section, Shape, paths};
use sandtable_format::wording::sentence::Sentence;

pub fn show(ui: &mut Ui, scope: &mut Scope) {
    page::head(
        ui,
        scope,
        "What players read. Values are drawn from the game, so text and data cannot disagree.",
        |ui, scope| {
            if let Some(number) = add_named(ui, "Add a section", "Its number, such as 6.3") {
                scope.edit("Add a section", move |edit, desk| {
                    let path = paths::section(&number.as_str().into());
                    edit.add_entry(&path, Value::empty_table())?;
                    desk.spotlight.give_keyboard_to(path.key("title"));
                    desk.rules.opened = Some(path);
                    Ok(())
                });
            }
        },
    );
    match paper::open_section(scope) {
        Some((id, section)) => drop(ui.push_id(id, |ui| {
            card(ui, |ui| form(ui, scope, &paths::section(id), section))
        })),
        None => drop(note(ui, "The rulebook has no sections yet.")),
    }
}

fn form(ui: &mut Ui, scope: &mut Scope, path: &Path, section: &Section) {
    page::line(
        ui,
        scope,
        |ui, _| drop(widgets::title(ui, format!("Section {}", path.last()))),
        |ui, scope| {
            thing_menu(ui, scope, path);
            if Button::new("Renumber…")
                .tip("References to it follow")
                .quiet()
                .clicked(ui)
            {
                things::rename(scope, Named::Thing(path.clone()));
            }
        },
    );
    let width = (ui.available_width() * 0.5).min(280.0);
    setting(ui, "Title", page::help(&path.key("title")), width, |ui| {
        Field::new("Title of the section", &path.key("title"))
            .width(width)
            .show(ui, scope);
    });
    let text = path.key("text");
    setting(
        ui,
        "Text",
        "An inserted value stands in braces here, and shows as itself on the page.",
        130.0,
        |ui| {
            let button = Button::new("Insert a value")
                .tip("The text then always shows what the game has")
                .icon(icons::PLUS)
                .show(ui);
            if let Some(value) = search_menu(&button, || choices(scope, false)) {
                let mut words = section.text.clone().unwrap_or_default();
                let at = Field::cursor(ui, &text)
                    .and_then(|at| words.char_indices().nth(at))
                    .map_or(words.len(), |(at, _)| at);
                // The space that was typed last is not kept in the game.
                let space = if at == words.len() && words.ends_with(|last: char| last != '(') {
                    " "
                } else {
                    ""
                };
                words.insert_str(at, &format!("{space}{{{value}}}"));
                let text = text.clone();
                scope.edit("Insert a value", move |edit, _| edit.set(&text, words));
            }
        },
    );
    page::origin(ui, scope, &text);
    Field::new("Text of the section", &text)
        .prose(9)
        .show(ui, scope);
    rule_line(ui);
    caption(
        ui,
        "Governs",
        "The rules that this section explains. Refusals and the playtest's log cite it for them.",
    );
    let list = path.key("governs");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for member in scope.project.value(&list).map_or(&[][..], Value::members) {
            let governed = member.as_text().and_then(|text| text.parse().ok());
            if chip(
                ui,
                &governed.map_or_else(
                    || member.to_string(),
                    |path| labels::of_path(scope.game(), &path),
                ),
            ) {
                let list = list.clone();
                let member = member.clone();
                scope.edit("Change what a section governs", move |edit, _| {
                    edit.set_member(&list, member, false)
                });
            }
        }
        let button = Button::new("Add a rule")
            .tip("Refusals and the log cite this section for it")
            .icon(icons::PLUS)
            .height(24.0)
            .show(ui);
        if let Some(rule) =
            search_menu(&annotate(ui, scope, &list, button), || choices(scope, true))
        {
            let list = list.clone();
            scope.edit("Change what a section governs", move |edit, _| {
                edit.set_member(&list, rule.to_string().into(), true)
            });
        }
    });
}

/// The values that a text can show or, `with_wholes`, all that a section can govern.
fn choices(scope: &Scope, with_wholes: bool) -> Vec<(String, Path)> {
    fn walk(scope: &Scope, path: Path, with_wholes: bool, found: &mut Vec<Path>) {
        let value = scope.project.value(&path);
        let is_in_rule = Sentence::thing_at(&path).is_some_and(|rule| rule != path);
        let keys: Vec<_> = match (Shape::at(&path), value) {
            // A section governs a special rule as a whole, and can show only what that has.
            _ if is_in_rule && (with_wholes || value.is_none()) => return,
            (Some(Shape::Record(fields)), _) if value.is_some() || with_wholes => {
                fields.keys().cloned().collect()
            }
            (_, Some(Value::Table(entries))) => entries.keys().cloned().collect(),
            _ if matches!(path.last(), "name" | "symbol" | "look" | "color") => return,
            (_, Some(_)) => return found.push(path),
            (_, None) => {
                let has_usual = Shape::field_at(&path).is_some_and(|field| field.default.is_some());
                return found.extend((has_usual || with_wholes).then_some(path));
            }
        };
        found.extend((with_wholes && path != paths::rules()).then(|| path.clone()));
        let is_offered = |key: &&std::sync::Arc<str>| {
            !matches!(&***key, "rows" | "boxes" | "links" | "setup" | "changes")
        };
        for key in keys.iter().filter(is_offered) {
            walk(scope, path.key(key), with_wholes, found);
        }
    }
    let mut found = Vec::new();
    let phases = paths::rules().key("phases");
    for key in [
        "rules",
        "terrain",
        "hexsides",
        "roads",
        "tables",
        "results",
        "sides",
        "tracks",
        "scenarios",
    ] {
        walk(scope, Path::of([key]), with_wholes, &mut found);
    }
    // A phase as a whole can be governed, but has no value worth showing.
    found.retain(|path| !path.starts_with(&phases) || (with_wholes && path.parent() == phases));
    found.sort_by_key(|path| path.starts_with(&phases));
    found
        .into_iter()
        .map(|path| (labels::of_path(scope.game(), &path), path))
        .collect()
}

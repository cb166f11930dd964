//! The rulebook's page: drafting it, and the form of one section.

use super::labels;
use super::page::{self, caption, card, rule_line};
use crate::state::{Named, Notice, Scope};
use crate::widgets::fields::{Field, annotate};
use crate::widgets::{
    Button, add_named, chip, dropdown, icons, labelled, menu, note, option, search_menu,
};
use crate::workspaces::markdown_editor::{self, values::choices};
use crate::workspaces::things::{self, thing_menu_with};
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{DraftSection, has_own_rulebook};
use sandtable_format::model::{Section, SectionId, paths};
use sandtable_format::wording::listed;

/// The section whose form is open: the chosen one, or else the first that has a text.
pub fn open_section<'a>(scope: &Scope<'a>) -> Option<(&'a SectionId, &'a Section)> {
    let game = scope.game();
    let opened = scope.desk.rules.opened.as_ref();
    let chosen = opened.and_then(|path| game.rulebook.get_key_value(path.last()));
    chosen.or_else(|| {
        let sections = game.sections_in_order();
        let written = sections.iter().find(|(_, section)| section.text.is_some());
        written.or(sections.first()).copied()
    })
}

/// The page, with one section's form.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let about = "What players read. Its numbers are drawn from the game, and follow your edits.";
    page::head(ui, scope, about, |ui, scope| {
        if let Some(heading) = add_named(ui, "Add a section", "6.3 Retreats, or Designer's notes") {
            scope.edit("Add a section", move |edit, desk| {
                let path = edit.add_section(&heading)?;
                let has_title = edit.get(&path.key("title")).is_some();
                desk.spotlight
                    .give_keyboard_to(path.key(if has_title { "text" } else { "title" }));
                desk.rules.opened = Some(path);
                Ok(())
            });
        }
        offer_draft(ui, scope);
    });
    match open_section(scope) {
        Some((id, section)) => {
            ui.push_id(id, |ui| card(ui, |ui| form(ui, scope, id, section)));
        }
        None => {
            note(ui, "The rulebook has no sections yet.");
        }
    }
}

/// The designer's own words are replaced only if that is asked for a second time.
fn offer_draft(ui: &mut Ui, scope: &mut Scope) {
    let project = scope.project;
    let is_own = *page::remembered(ui, "own rulebook", project, || {
        has_own_rulebook(&project.in_force.reading)
    });
    let button = Button::new("Draft it from the rules")
        .tip("Write a rulebook from what is switched on, for you to edit");
    let button = if is_own { button } else { button.primary() }.show(ui);
    if !is_own {
        if button.clicked() {
            draft_all(scope);
        }
        return;
    }
    menu(&button, 340.0, |ui| {
        let missing = DraftSection::uncovered(project.game());
        let titles = Vec::from_iter(missing.iter().map(|it| it.title.to_lowercase()));
        egui::Frame::new()
            .inner_margin(8)
            .show(ui, |ui| match titles[..] {
                [] => note(ui, "The rulebook covers every rule that is in force."),
                _ => note(ui, format!("No section covers {}.", listed(&titles))),
            });
        if !missing.is_empty() && option(ui, "Add the missing sections", false) {
            scope.edit("Draft the missing sections", |edit, _| {
                edit.draft_missing_sections()
            });
        }
        if option(ui, "Replace all numbered sections with a new draft", false) {
            draft_all(scope);
        }
    });
}

fn draft_all(scope: &mut Scope) {
    scope.edit("Draft the rulebook", |edit, desk| {
        desk.rules.opened = None;
        desk.notice = Some(Notice::done(
            "The rulebook is drafted. Undo brings back what was there.",
        ));
        edit.draft_rulebook()
    });
}

fn choose_section(ui: &mut Ui, scope: &mut Scope, open: &SectionId) {
    let game = scope.game();
    let all = game.sections_in_order();
    let place = all.iter().position(|(id, _)| *id == open).unwrap_or(0);
    let mut chosen = None;
    ui.spacing_mut().item_spacing.x = 2.0;
    dropdown(
        ui,
        "Section",
        None,
        &game.heading_of_section(open),
        ui.available_width() - 64.0,
        |ui| {
            for &(id, _) in &all {
                if option(ui, &game.heading_of_section(id), id == open) {
                    chosen = Some(id);
                }
            }
        },
    );
    let neighbours = [
        (icons::UP, "Previous section", place.checked_sub(1)),
        (icons::DOWN, "Next section", Some(place + 1)),
    ];
    for (icon, name, index) in neighbours {
        let other = index.and_then(|index| all.get(index));
        if Button::icon_only(icon, name)
            .unless(other.is_none().then(|| "There is none.".into()))
            .clicked(ui)
        {
            chosen = other.map(|&(id, _)| id);
        }
    }
    if let Some(id) = chosen {
        scope.desk.rules.opened = Some(paths::section(id));
    }
}

fn form(ui: &mut Ui, scope: &mut Scope, id: &SectionId, section: &Section) {
    let path = &paths::section(id);
    page::line(
        ui,
        scope,
        |ui, scope| choose_section(ui, scope, id),
        |ui, scope| {
            thing_menu_with(ui, scope, path, |ui, scope| {
                if let Some(draft) = DraftSection::behind(scope.game(), section)
                    && option(ui, "Draft this section afresh", false)
                {
                    let id = id.clone();
                    scope.edit("Draft a section", move |edit, _| {
                        edit.redraft_section(&id, &draft)
                    });
                }
            });
            if Button::new("Renumber…")
                .tip("References to it follow. A word leaves it unnumbered.")
                .quiet()
                .clicked(ui)
            {
                things::rename(scope, Named::Thing(path.clone()));
            }
        },
    );
    labelled(ui, "Title", |ui| {
        Field::new("Title of the section", &path.key("title")).show(ui, scope);
    });
    if id.number().is_none() {
        Field::new("Before the numbered rules", &path.key("front")).show(ui, scope);
    }
    markdown_editor::show(ui, scope, "Text of the section", &path.key("text"), 9);
    note(
        ui,
        "What stands in braces is a value of the game. The page shows it as it now is.",
    );
    governs(ui, scope, path);
}

fn governs(ui: &mut Ui, scope: &mut Scope, path: &Path) {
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

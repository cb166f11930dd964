//! One entry: what it is, what players read, and what it does to the game.

use super::look_of;
use crate::state::Command;
use crate::state::{Action, Notice, Scope};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::fields::{Field, annotate, enter_text};
use crate::widgets::{self, Button, chip, dropdown, icons, note, option, search_menu};
use crate::workspaces::changes::{self, Changes};
use crate::workspaces::page::{self, remembered};
use crate::workspaces::{findings, things::thing_menu_with};
use egui::{RichText, Ui, vec2};
use sandtable_exchange::import::sheet::read_day;
use sandtable_format::document::Path;
use sandtable_format::layers::Layer;
use sandtable_format::model::{
    Addendum, AddendumId, AddendumKind, Day, Game, Kind, name_or_id, paths,
};
use sandtable_format::wording::{draft, leads, sections_touched, title_of};

/// The form of an entry. `changes` is what it does to the game.
pub fn show(ui: &mut Ui, scope: &mut Scope, id: &AddendumId, changes: &Changes) {
    let Some(entry) = scope.game().addenda.get(id) else {
        return;
    };
    let path = paths::addendum(id);
    head(ui, scope, id, entry, changes);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        date(ui, scope, &path.key("date"), entry.date);
        kind(ui, scope, &path.key("kind"), entry.kind);
        sections(ui, scope, &path.key("sections"), entry, changes);
    });
    conflict(ui, scope, id);
    ui.add_space(2.0);
    widgets::heading(ui, "What players read", |_| {});
    Field::new("What players read", &path.key("text"))
        .prose(3)
        .show(ui, scope);
    let text = entry.text.as_deref().unwrap_or_default().trim();
    let fresh = draft(&changes.told, &changes.after.game);
    if (text.is_empty() || text == scope.desk.addenda.draft_used)
        && !fresh.is_empty()
        && text != fresh
    {
        offer_draft(ui, scope, &path, fresh, !text.is_empty());
    }
    ui.add_space(2.0);
    data_changes(ui, scope, id, entry, changes);
    next_to_encode(ui, scope, id);
}

fn data_changes(
    ui: &mut Ui,
    scope: &mut Scope,
    id: &AddendumId,
    entry: &Addendum,
    changes: &Changes,
) {
    let layer = Layer::Addendum(id.clone());
    let is_target = scope.project.editing() == Some(&layer);
    let title = format!("Data changes  {}", entry.changes.len());
    page::line(
        ui,
        scope,
        |ui, _| widgets::heading(ui, &title, |_| {}),
        |ui, scope| record_button(ui, scope, &layer, entry),
    );
    if changes.told.is_empty() {
        let advice = if entry.is_unencoded() {
            "Not yet encoded: the game does not yet play as this entry says. Record what it changes."
        } else if is_target {
            "Go to any workspace and edit the game as usual. Each change is listed here."
        } else {
            "This entry is text only. Record changes if the game is to play otherwise."
        };
        note(ui, advice);
    } else {
        let list = paths::addendum(id).key("changes");
        changes::table(ui, scope, changes, Some(&list));
    }
    if entry.date.is_some() && (is_target || changes.told.is_empty()) {
        where_to_edit(ui, scope, &layer, entry, changes);
    }
}

fn record_button(ui: &mut Ui, scope: &mut Scope, layer: &Layer, entry: &Addendum) {
    let is_target = scope.project.editing() == Some(layer);
    let (name, icon) = if is_target {
        ("Stop recording", icons::TICK)
    } else {
        ("Record changes", icons::PEN)
    };
    let tip = "While it records, what you edit in any workspace goes into this entry.";
    let obstacle = entry.date.is_none().then(|| "Give it a date first.".into());
    let button = Button::new(name).icon(icon).selected(is_target).tip(tip);
    if button.unless(obstacle).clicked(ui) {
        let target = if is_target { None } else { Some(layer.clone()) };
        scope.actions.push(Action::ChooseTarget(target));
    }
}

fn head(ui: &mut Ui, scope: &mut Scope, id: &AddendumId, entry: &Addendum, changes: &Changes) {
    let path = paths::addendum(id);
    page::line(
        ui,
        scope,
        |ui, scope| {
            ui.style_mut().override_font_id = Some(theme::bold(19.0));
            Field::new("Name of the entry", &path.key("name"))
                .flat()
                .implied(name_or_id(None, id))
                .show(ui, scope);
        },
        |ui, scope| {
            thing_menu_with(ui, scope, &path, |ui, scope| {
                if !changes.told.is_empty() && option(ui, "Add a draft to its text", false) {
                    let text = format!(
                        "{}\n\n{}",
                        entry.text.as_deref().unwrap_or_default(),
                        draft(&changes.told, &changes.after.game)
                    );
                    set_text(scope, &path, text.trim().into());
                }
            });
            if let Some(day) = entry.date
                && Button::new("Playtest from here")
                    .icon(icons::PLAY)
                    .tip("Play the game as of this entry's date")
                    .clicked(ui)
            {
                scope
                    .actions
                    .push(Action::ShowEdition(scope.project.edition_on(Some(day))));
                scope.run(Command::Playtest);
            }
        },
    );
}

/// It counts only when it is left, since half a date would move the entry about.
fn date(ui: &mut Ui, scope: &mut Scope, path: &Path, day: Option<Day>) {
    let stored = day.map(Day::in_words).unwrap_or_default();
    let (response, typed) = enter_text(ui, path, "Date of the entry", &stored, "Its date", 104.0);
    annotate(ui, scope, path, response);
    match typed.map(|typed| read_day(&typed)) {
        Some(Ok(day)) => {
            let path = path.clone();
            scope.edit_file("Change the date of an addendum", move |edit, _| {
                edit.set(&path, day)
            });
            scope.desk.addenda.scroll_to_entry = true;
        }
        Some(Err(why)) => {
            scope.desk.notice = Some(Notice::problem(format!(
                "The date is left as it was: {why}."
            )))
        }
        None => {}
    }
}

fn kind(ui: &mut Ui, scope: &mut Scope, path: &Path, current: Option<AddendumKind>) {
    let shown = current.map_or("Its kind".into(), |kind| look_of(ui, kind).0);
    let list = dropdown(ui, "Kind of entry", None, &shown, 124.0, |ui| {
        for kind in AddendumKind::ALL {
            let path = path.clone();
            let name = look_of(ui, kind).0;
            if option(ui, &name, current == Some(kind)) {
                scope.edit_file("Change the kind of an addendum", move |edit, _| {
                    edit.set(&path, kind.word())
                });
            }
        }
    });
    annotate(ui, scope, path, list);
}

fn section_name(game: &Game, number: &str) -> String {
    let title = game
        .rulebook
        .get(number)
        .and_then(|section| section.title.as_deref());
    format!("§{number} {}", title.unwrap_or_default())
        .trim_end()
        .into()
}

fn sections(ui: &mut Ui, scope: &mut Scope, list: &Path, entry: &Addendum, changes: &Changes) {
    let game = &changes.after.game;
    ui.add_space(6.0);
    widgets::beside(ui, "Sections");
    let mut dropped = None;
    for (index, number) in entry.sections.iter().enumerate() {
        if chip(ui, &section_name(game, number)) {
            dropped = Some(number.clone());
        }
        if let Some(finding) = scope.project.finding_at(&list.member(index)) {
            widgets::severity_icon(ui, finding.severity).on_hover_text(finding.message());
        }
    }
    let chosen = choose_section(ui, game, entry);
    let suggested = if entry.sections.is_empty() {
        suggest_sections(ui, changes)
    } else {
        None
    };
    let is_cited = dropped.is_none();
    if let Some(number) = dropped.or(suggested).or(chosen) {
        let list = list.clone();
        scope.edit_file("Change the sections of an addendum", move |edit, _| {
            edit.set_member(&list, number.into(), is_cited)
        });
    }
}

/// A “+” that lists the sections not yet cited. Returns the number of the one chosen.
fn choose_section(ui: &mut Ui, game: &Game, entry: &Addendum) -> Option<String> {
    let opener = Button::icon_only(icons::PLUS, "Cite a section").show(ui);
    if game.rulebook.is_empty() {
        return widgets::ask_name(&opener, "Its number, such as 6.2");
    }
    search_menu(&opener, || {
        game.sections_in_order()
            .into_iter()
            .map(|(id, _)| id.as_str())
            .filter(|number| !entry.sections.iter().any(|cited| cited == number))
            .map(|number| (section_name(game, number), number.to_owned()))
            .collect()
    })
}

/// Buttons for the sections that speak of what is changed. Returns the number of the one clicked.
fn suggest_sections(ui: &mut Ui, changes: &Changes) -> Option<String> {
    let game = &changes.after.game;
    let changed: Vec<_> = changes.told.iter().map(|told| told.path.clone()).collect();
    let mut clicked = None;
    for id in sections_touched(game, &changed).into_iter().take(3) {
        let button = Button::new(format!("Cite {}", section_name(game, id.as_str())))
            .icon(icons::PLUS)
            .height(24.0)
            .tip("This section speaks of what the entry changes.");
        if button.clicked(ui) {
            clicked = Some(id.as_str().to_owned());
        }
    }
    clicked
}

fn conflict(ui: &mut Ui, scope: &mut Scope, id: &AddendumId) {
    let Some(finding) = scope
        .project
        .consequences
        .get(id)
        .and_then(|its| its.conflict.as_ref())
    else {
        return;
    };
    findings::callout(ui, scope, finding);
}

fn set_text(scope: &mut Scope, entry: &Path, text: String) {
    let path = entry.key("text");
    scope.edit_file("Use the draft of an addendum", move |edit, _| {
        edit.set(&path, text)
    });
}

fn offer_draft(ui: &mut Ui, scope: &mut Scope, entry: &Path, text: String, is_newer: bool) {
    egui::Frame::new()
        .fill(colors(ui).tint)
        .corner_radius(RADIUS)
        .inner_margin(10)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            if is_newer {
                ui.colored_label(
                    colors(ui).warning,
                    "The changes are no longer those that the text tells of.",
                );
            } else {
                ui.label("While the entry has no text, players read this:");
            }
            ui.label(RichText::new(&text).color(colors(ui).second));
            if Button::new("Use this draft")
                .tip("Make these words the text of the entry, to reword them")
                .icon(icons::PEN)
                .clicked(ui)
            {
                scope.desk.addenda.draft_used = text.clone();
                set_text(scope, entry, text);
            }
        });
}

/// Links to the values that the entry's sections govern and that its words name.
fn where_to_edit(
    ui: &mut Ui,
    scope: &mut Scope,
    layer: &Layer,
    entry: &Addendum,
    changes: &Changes,
) {
    const MOST: usize = 12;
    let leads = remembered(ui, ("leads", layer.path()), scope.project, || {
        leads(&changes.after, entry)
    });
    if leads.is_empty() {
        return;
    }
    ui.add_space(2.0);
    widgets::heading(ui, "What it is about", |_| {});
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        for path in leads.iter().take(MOST) {
            let button = Button::new(title_of(&changes.after.game, path)).icon(icons::ARROW);
            if button
                .tip("Go there, and record what you edit in this entry")
                .clicked(ui)
            {
                scope.actions.extend([
                    Action::ChooseTarget(Some(layer.clone())),
                    Action::Visit(path.clone()),
                ]);
            }
        }
    });
}

fn next_to_encode(ui: &mut Ui, scope: &mut Scope, id: &AddendumId) {
    let game = scope.game();
    let project = scope.project;
    let ids = project.chapters().iter().map(|chapter| &chapter.id);
    let others = ids
        .clone()
        .skip_while(|&other| other != id)
        .skip(1)
        .chain(ids.take_while(|&other| other != id));
    let Some(next) = others
        .into_iter()
        .find(|&other| game.addenda.get(other).is_some_and(Addendum::is_unencoded))
    else {
        return;
    };
    page::rule_line(ui);
    if Button::new(format!(
        "Next to encode: {}",
        game.name_of(Kind::Addendum, next)
    ))
    .tip("Go to the next entry that has words but changes nothing yet")
    .icon(icons::RIGHT)
    .quiet()
    .clicked(ui)
    {
        scope.desk.addenda.open(next.clone());
        // Edits that were meant for the next entry must not land in this one.
        if matches!(project.editing(), Some(Layer::Addendum(_))) {
            scope
                .actions
                .push(Action::ChooseTarget(Some(Layer::Addendum(next.clone()))));
        }
    }
}

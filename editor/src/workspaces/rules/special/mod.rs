//! The pages of a designer's own rules.

pub mod recipes;
pub mod states;
pub mod try_it;

use super::page::{self, card};
use crate::state::{Page, Scope};
use crate::theme::{self, colors};
use crate::widgets::fields::Field;
use crate::widgets::{self, Button, Control, add_named, icons, labelled, menu, note, option};
use crate::workspaces::sentence;
use crate::workspaces::things::thing_menu_with;
use egui::{RichText, Sense, Ui};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::NewRule;
use sandtable_format::model::{Kind, kind_at, name_or_id, paths};

const HEADINGS: [(Kind, &str); 3] = [
    (Kind::Modifier, "Modifiers"),
    (Kind::Ban, "Bans"),
    (Kind::Event, "Events and orders"),
];

const PURPOSES: [(NewRule, &str); 4] = [
    (
        NewRule::Modifier,
        "Change a number: strength, odds, movement…",
    ),
    (NewRule::Ban, "Forbid something: a move, an attack…"),
    (NewRule::Event, "Make something happen: weather, fatigue…"),
    (NewRule::Order, "Add an order: dig in, blow a bridge…"),
];

/// The page with a card for each modifier, ban and event.
pub fn rules(ui: &mut Ui, scope: &mut Scope) {
    page::head(
        ui,
        scope,
        "Each rule is a sentence. Click an underlined part to change it.",
        |ui, scope| {
            let opener = Button::new("New rule")
                .icon(icons::PLUS)
                .primary()
                .tip("Write a rule of your own")
                .show(ui);
            menu(&opener, 320.0, |ui| {
                for (kind, purpose) in PURPOSES {
                    if option(ui, purpose, false) {
                        add_rule(scope, kind);
                    }
                }
            });
            if Button::new("From a recipe…")
                .icon(icons::BOOK)
                .tip("Start from a ready-made rule")
                .clicked(ui)
            {
                scope.desk.rules.turn_to(Page::Recipes);
            }
        },
    );
    let all = scope.game().rules.special_rules();
    if all.is_empty() {
        card(ui, |ui| {
            widgets::title(ui, "The game has no special rules yet");
            note(
                ui,
                "Cavalry is halved against woods; an army breaks at 40 points of losses; a bridge can be blown. Say such a rule here, and the playtest, the bots and the printed kit all follow it. A recipe is the quickest start.",
            );
        });
    }
    for (kind, heading) in HEADINGS {
        let own: Vec<_> = all
            .iter()
            .filter(|path| kind_at(path) == Some(kind))
            .collect();
        if !own.is_empty() {
            widgets::heading(ui, heading, |_| {});
        }
        for rule in own {
            rule_card(ui, scope, rule);
        }
    }
}

fn add_rule(scope: &mut Scope, kind: NewRule) {
    scope.edit("Add a special rule", move |edit, desk| {
        let rule = edit.add_special_rule(kind)?;
        desk.spotlight.give_keyboard_to(rule.key("name"));
        desk.rules.opened = Some(rule);
        Ok(())
    });
}

/// The page with a card for each way in which the scenario can end.
pub fn outcomes(ui: &mut Ui, scope: &mut Scope) {
    let Some((id, scenario)) = scope.project.in_force.scenario() else {
        return page::head(
            ui,
            scope,
            "Outcomes belong to a scenario. Add one in the Schedule first.",
            |_, _| {},
        );
    };
    let name = scope.game().name_of(Kind::Scenario, id);
    let about = format!(
        "The ways in which “{name}” can end. The first that holds decides; with none, the higher score wins."
    );
    page::head(ui, scope, &about, |ui, scope| {
        if let Some(name) = add_named(ui, "Add an outcome", "Such as Decisive victory") {
            let table = paths::scenario(id).key("outcomes");
            let winner = scope
                .game()
                .sides
                .keys()
                .next()
                .map_or("draw".into(), Value::from);
            scope.edit("Add an outcome", move |edit, desk| {
                desk.rules.opened =
                    Some(edit.add_named(&table, &name, vec![("winner", winner)])?);
                Ok(())
            });
        }
    });
    if scenario.outcomes.is_empty() {
        note(
            ui,
            "It has none. Add one for each level of victory, the hardest first, or for a sudden end.",
        );
    }
    for key in scenario.outcomes.keys() {
        rule_card(ui, scope, &paths::outcome(id, key));
    }
}

fn rule_card(ui: &mut Ui, scope: &mut Scope, rule: &Path) {
    let is_open = scope.desk.rules.opened.as_ref() == Some(rule);
    let mut has_open_menu = false;
    let builder = egui::UiBuilder::new().id_salt(rule).sense(Sense::click());
    let shown = ui.scope_builder(builder, |ui| {
        card(ui, |ui| {
            head(ui, scope, rule, is_open);
            has_open_menu = sentence::show(ui, scope, rule, 15.0);
            findings(ui, scope, rule);
            if is_open && kind_at(rule) != Some(Kind::Outcome) {
                particulars(ui, scope, rule);
            }
        })
    });
    if is_open {
        let edge = (1.5, colors(ui).accent);
        ui.painter()
            .rect_stroke(shown.inner.rect, 8, edge, egui::StrokeKind::Inside);
        page::scroll_to_when_opened(ui, &shown.inner, rule);
    } else if has_open_menu || shown.response.clicked() {
        scope.desk.rules.opened = Some(rule.clone());
    }
}

fn head(ui: &mut Ui, scope: &mut Scope, rule: &Path, is_open: bool) {
    let name = scope
        .game()
        .name_of(kind_at(rule).unwrap_or(Kind::Modifier), rule.last());
    let title = |ui: &mut Ui, scope: &mut Scope| {
        if is_open {
            let usual = name_or_id(None, rule.last());
            Field::new("Name of the rule", &rule.key("name"))
                .implied(usual)
                .width(ui.available_width().min(300.0))
                .show(ui, scope);
            return;
        }
        let label = egui::Label::new(RichText::new(&name).font(theme::bold(14.0)));
        if ui
            .add(label.truncate().selectable(false).sense(Sense::click()))
            .named(format!("Open {name}"))
            .clicked()
        {
            scope.desk.rules.opened = Some(rule.clone());
        }
    };
    page::line(ui, scope, title, |ui, scope| {
        thing_menu_with(ui, scope, rule, |ui, scope| more(ui, scope, rule));
        if let Some(section) = scope
            .project
            .value(&rule.key("section"))
            .and_then(Value::as_text)
        {
            note(ui, format!("§{section}"));
        }
    });
}

fn more(ui: &mut Ui, scope: &mut Scope, rule: &Path) {
    let rule = rule.clone();
    let siblings = scope
        .project
        .value(&rule.parent())
        .and_then(Value::as_table);
    let is_first = siblings.and_then(|all| all.get_index_of(rule.last())) == Some(0);
    if option(ui, "Make a copy", false) {
        let rule = rule.clone();
        scope.edit("Copy a special rule", move |edit, desk| {
            desk.rules.opened = Some(edit.duplicate_rule(&rule)?);
            Ok(())
        });
    }
    if !is_first && option(ui, "Move it up", false) {
        scope.edit("Move a special rule up", move |edit, _| {
            edit.move_rule_up(&rule)
        });
    }
}

fn findings(ui: &mut Ui, scope: &Scope, rule: &Path) {
    let own = scope
        .project
        .findings_here()
        .filter(|it| it.path.starts_with(rule));
    for finding in own.take(3) {
        ui.horizontal_top(|ui| {
            widgets::severity_icon(ui, finding.severity);
            let ink = colors(ui).severity(finding.severity);
            ui.add(egui::Label::new(RichText::new(finding.message()).size(12.0).color(ink)).wrap());
        });
    }
}

/// What the rulebook prints beside the sentence, and a modifier's group.
fn particulars(ui: &mut Ui, scope: &mut Scope, rule: &Path) {
    page::rule_line(ui);
    labelled(ui, "Your words", |ui| {
        let hint = "Optional. The rulebook prints them before the sentence.";
        Field::new("Your own wording", &rule.key("text"))
            .placeholder(hint)
            .prose(1)
            .show(ui, scope);
    });
    labelled(ui, "Section", |ui| {
        Field::new("Section of the rulebook", &rule.key("section"))
            .placeholder("none")
            .width(70.0)
            .show(ui, scope);
        if kind_at(rule) == Some(Kind::Modifier) {
            ui.add_space(12.0);
            widgets::beside(ui, "Not cumulative within the group");
            Field::new("Group", &rule.key("group"))
                .placeholder("none")
                .width(110.0)
                .show(ui, scope);
        }
    });
}

//! The form of one phase, with the steps and chits of an activation.

use super::page::{self, caption, help, rule_line, setting};
use crate::state::Scope;
use crate::theme::colors;
use crate::widgets::Control;
use crate::widgets::fields::{Field, annotate, annotate_adder};
use crate::widgets::{Button, dropdown, icons, id_list, menu, menu_heading, option, reorder};
use crate::words::count;
use egui::{Sense, Ui, vec2};
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Kind, PhaseKind};

/// The file's word for each kind of phase, its name, and what is done in it.
pub const KINDS: [(&str, &str, &str); 9] = [
    (
        "move",
        "Move",
        "Units move. Reinforcements arrive too, unless the side has a phase for them.",
    ),
    (
        "reinforce",
        "Reinforce",
        "Reinforcements arrive, and keep their whole move.",
    ),
    (
        "fire",
        "Fire",
        "Each unit with a fire factor may shoot once.",
    ),
    (
        "defensive-fire",
        "Defensive fire",
        "Units shoot at enemies within their range, as a rule in the other side's turn.",
    ),
    ("combat", "Combat", "Units attack the hexes next to them."),
    (
        "rally",
        "Rally",
        "Routed and disrupted units check morale to recover.",
    ),
    (
        "replace",
        "Replace",
        "The side spends the scenario's replacement steps.",
    ),
    (
        "free",
        "Played by hand",
        "It shows your text and enforces nothing. It is for rules that Sandtable cannot play.",
    ),
    (
        "activate",
        "Chit pull",
        "Formations are drawn at random, and each runs the steps below.",
    ),
];

fn kind_of(scope: &Scope, phase: &Path) -> Option<(&'static str, &'static str, &'static str)> {
    let word = scope.project.value(&phase.key("kind"))?.as_text()?;
    KINDS.into_iter().find(|(known, ..)| *known == word)
}

fn side_name(scope: &Scope, side: &str) -> String {
    match side {
        _ if scope.game().sides.contains_key(side) => scope.game().name_of(Kind::Side, side),
        "active" => "The drawn formation".into(),
        "enemy" => "Its enemy".into(),
        _ => side.into(),
    }
}

pub fn summary(scope: &Scope, phase: &Path) -> String {
    let value = |key: &str| scope.project.value(&phase.key(key));
    let types = value("types").map(|types| {
        let names = types
            .members()
            .iter()
            .filter_map(Value::as_text)
            .map(|id| scope.game().name_of(Kind::UnitType, id));
        format!(
            "only {}",
            names.collect::<Vec<_>>().join(", ").to_lowercase()
        )
    });
    let parts = [
        kind_of(scope, phase).map(|(_, name, _)| name.into()),
        value("side")
            .and_then(Value::as_text)
            .map(|side| side_name(scope, side)),
        value("steps").map(|steps| count(steps.members().len(), "step")),
        types,
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// A list of the file's words, each with its name.
fn choice(
    ui: &mut Ui,
    scope: &mut Scope,
    name: &str,
    path: Path,
    width: f32,
    choices: Vec<(&str, String)>,
) {
    let current = scope.project.value(&path).and_then(Value::as_text);
    let shown = choices
        .iter()
        .find(|(word, _)| Some(*word) == current)
        .map_or(current.unwrap_or("Choose…"), |(_, name)| name);
    let list = dropdown(ui, name, None, shown, width, |ui| {
        for (word, name) in &choices {
            if option(ui, name, Some(*word) == current) {
                let path = path.clone();
                let word = Value::from(*word);
                scope.edit("Change a phase", move |edit, _| edit.set(&path, word));
            }
        }
    });
    annotate(ui, scope, &path, list);
}

fn kinds(is_step: bool) -> Vec<(&'static str, String)> {
    KINDS
        .iter()
        .filter(|(word, ..)| !(is_step && *word == "activate"))
        .map(|&(word, name, _)| (word, name.into()))
        .collect()
}

fn sides<'a>(scope: &Scope<'a>, is_step: bool) -> Vec<(&'a str, String)> {
    let relative: &[&str] = if is_step { &["active", "enemy"] } else { &[] };
    relative
        .iter()
        .copied()
        .chain(scope.game().ids(Kind::Side))
        .map(|side| (side, side_name(scope, side)))
        .collect()
}

pub fn form(ui: &mut Ui, scope: &mut Scope, phase: &Path) {
    let rules = &scope.game().rules;
    let kind = kind_of(scope, phase);
    let is_step = !rules.sequence.iter().any(|id| id.as_str() == phase.last());
    page::name_field(ui, scope, phase, 220.0);
    setting(
        ui,
        "What is done",
        kind.map_or("Choose the kind of phase.", |(.., about)| about),
        220.0,
        |ui| {
            choice(
                ui,
                scope,
                "Kind of phase",
                phase.key("kind"),
                220.0,
                kinds(false),
            )
        },
    );
    let is_activation = kind.is_some_and(|(word, ..)| word == "activate");
    if !is_activation || scope.project.value(&phase.key("side")).is_some() {
        setting(ui, "Side", "Whose phase it is.", 220.0, |ui| {
            choice(
                ui,
                scope,
                "Side of the phase",
                phase.key("side"),
                220.0,
                sides(scope, is_step),
            )
        });
    }
    rule_line(ui);
    if kind.is_some_and(|(word, ..)| word == "free") {
        caption(
            ui,
            "Text",
            "What the players do. The playtest shows it, and the kit prints it.",
        );
        Field::new("Text of the phase", &phase.key("text"))
            .prose(3)
            .show(ui, scope);
        return;
    }
    caption(ui, "Unit types", help(&phase.key("types")));
    id_list(
        ui,
        scope,
        "the phase's unit types",
        &phase.key("types"),
        Kind::UnitType,
        "All types",
    );
    if is_activation {
        rule_line(ui);
        caption(ui, "Chits", "The formations that have a chit in the cup.");
        id_list(
            ui,
            scope,
            "the chits",
            &phase.key("chits"),
            Kind::Formation,
            "Every formation with units of its own",
        );
        rule_line(ui);
        caption(
            ui,
            "Steps",
            "What each drawn formation runs, in order. Drag a step by its handle.",
        );
        steps(ui, scope, &phase.key("steps"));
    }
}

fn steps(ui: &mut Ui, scope: &mut Scope, list: &Path) {
    let game = scope.game();
    let members = scope.project.value(list).map_or(&[][..], Value::members);
    let rows: Vec<_> = (members.iter().enumerate())
        .map(|(index, member)| {
            ui.push_id(index, |ui| step(ui, scope, list, index, member))
                .response
                .rect
        })
        .collect();
    if let Some((from, to)) = reorder::dropped(ui, list, &rows) {
        let list = list.clone();
        scope.edit("Reorder the steps", move |edit, _| {
            edit.move_member(&list, from, to)
        });
    }
    let button = Button::new("Add a step")
        .tip("One more thing that an activated formation does")
        .icon(icons::PLUS)
        .show(ui);
    menu(&annotate_adder(ui, scope, list, button), 240.0, |ui| {
        let mut offer = |ui: &mut Ui, name: &str, step: Value| {
            if option(ui, name, false) {
                let list = list.clone();
                scope.edit("Add a step", move |edit, _| {
                    edit.push_member(&list, step).map(drop)
                });
            }
        };
        for (word, name) in kinds(true) {
            let side = if word == "defensive-fire" {
                "enemy"
            } else {
                "active"
            };
            offer(
                ui,
                &name,
                Value::table([("kind", word.into()), ("side", side.into())]),
            );
        }
        menu_heading(ui, "A phase of the game");
        for (id, _) in game
            .rules
            .phases
            .iter()
            .filter(|(_, phase)| phase.kind != Some(PhaseKind::Activate))
        {
            offer(ui, &game.name_of(Kind::Phase, id), id.into());
        }
    });
}

fn step(ui: &mut Ui, scope: &mut Scope, list: &Path, index: usize, member: &Value) {
    let path = list.member(index);
    let number = index + 1;
    let fields = |ui: &mut Ui, scope: &mut Scope| {
        let (rect, grip) = ui.allocate_exact_size(vec2(18.0, 28.0), Sense::drag());
        grip.describe(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Handle of step {number}"))
        });
        icons::GRIP.paint(ui.painter(), rect.center(), colors(ui).faint);
        reorder::handle(
            ui,
            &grip.on_hover_cursor(egui::CursorIcon::Grab),
            list,
            index,
        );
        let width = (ui.available_width() - 16.0) / 3.0;
        if let Some(id) = member.as_text() {
            Field::new(&format!("Phase of step {number}"), &path)
                .width(width)
                .show(ui, scope);
            let summary = summary(scope, &list.prefix(2).key(id));
            ui.add(egui::Label::new(egui::RichText::new(summary).small().weak()).truncate());
            return;
        }
        choice(
            ui,
            scope,
            &format!("Kind of step {number}"),
            path.key("kind"),
            width,
            kinds(true),
        );
        choice(
            ui,
            scope,
            &format!("Side of step {number}"),
            path.key("side"),
            width,
            sides(scope, true),
        );
        Field::new(&format!("Name of step {number}"), &path.key("name"))
            .placeholder("Name")
            .width(width)
            .show(ui, scope);
    };
    page::line(ui, scope, fields, |ui, scope| {
        if Button::icon_only(icons::CROSS, format!("Remove step {number}")).clicked(ui) {
            let list = list.clone();
            scope.edit("Remove a step", move |edit, _| {
                edit.remove_member(&list, index)
            });
        }
    });
    if member.child("kind") == Some(&"free".into()) {
        Field::new(&format!("Text of step {number}"), &path.key("text"))
            .prose(2)
            .show(ui, scope);
    } else if member.as_table().is_some() {
        ui.add_space(-6.0);
        ui.horizontal(|ui| {
            ui.add_space(28.0);
            id_list(
                ui,
                scope,
                &format!("the unit types of step {number}"),
                &path.key("types"),
                Kind::UnitType,
                "For all unit types",
            );
        });
    }
}

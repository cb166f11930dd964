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

/// A kind of phase, as the lists offer it.
#[derive(Clone, Copy)]
pub struct KindOnOffer {
    /// The file's word for it.
    pub word: &'static str,
    pub name: &'static str,
    /// What is done in it.
    about: &'static str,
}

/// Every kind, in the order of the lists.
pub const KINDS: [KindOnOffer; 9] = [
    KindOnOffer {
        word: "move",
        name: "Move",
        about: "Units move. Reinforcements arrive too, unless the side has a phase for them.",
    },
    KindOnOffer {
        word: "reinforce",
        name: "Reinforce",
        about: "Reinforcements arrive, and keep their whole move.",
    },
    KindOnOffer {
        word: "fire",
        name: "Fire",
        about: "Each unit with a fire factor may shoot once.",
    },
    KindOnOffer {
        word: "defensive-fire",
        name: "Defensive fire",
        about: "Units shoot at enemies within their range, as a rule in the other side's turn.",
    },
    KindOnOffer {
        word: "combat",
        name: "Combat",
        about: "Units attack the hexes next to them.",
    },
    KindOnOffer {
        word: "rally",
        name: "Rally",
        about: "Routed and disrupted units check morale to recover.",
    },
    KindOnOffer {
        word: "replace",
        name: "Replace",
        about: "The side spends the scenario's replacement steps.",
    },
    KindOnOffer {
        word: "free",
        name: "Played by hand",
        about: "It shows your text and enforces nothing. It is for rules that Sandtable cannot play.",
    },
    KindOnOffer {
        word: "activate",
        name: "Chit pull",
        about: "Formations are drawn at random, and each runs the steps below.",
    },
];

/// Whether a list is for a phase of the turn, or for a step of an activation.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Turn,
    Activation,
}

fn kind_of(scope: &Scope, phase: &Path) -> Option<KindOnOffer> {
    let word = scope.project.value(&phase.key("kind"))?.as_text()?;
    KINDS.into_iter().find(|kind| kind.word == word)
}

fn side_name(scope: &Scope, side: &str) -> String {
    match side {
        _ if scope.game().sides.contains_key(side) => scope.game().name_of(Kind::Side, side),
        "active" => "The drawn formation".into(),
        "enemy" => "Its enemy".into(),
        _ => side.into(),
    }
}

/// “Move · Red · only cavalry”.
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
        kind_of(scope, phase).map(|kind| kind.name.into()),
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

fn kinds(level: Level) -> Vec<(&'static str, String)> {
    KINDS
        .iter()
        .filter(|kind| level == Level::Turn || kind.word != "activate")
        .map(|kind| (kind.word, kind.name.into()))
        .collect()
}

fn sides<'a>(scope: &Scope<'a>, level: Level) -> Vec<(&'a str, String)> {
    let relative: &[&str] = match level {
        Level::Turn => &[],
        Level::Activation => &["active", "enemy"],
    };
    relative
        .iter()
        .copied()
        .chain(scope.game().ids(Kind::Side))
        .map(|side| (side, side_name(scope, side)))
        .collect()
}

/// The fields that a phase of its kind has.
pub fn form(ui: &mut Ui, scope: &mut Scope, phase: &Path) {
    let rules = &scope.game().rules;
    let kind = kind_of(scope, phase);
    let is_in_sequence = rules.sequence.iter().any(|id| id.as_str() == phase.last());
    let level = if is_in_sequence {
        Level::Turn
    } else {
        Level::Activation
    };
    page::name_field(ui, scope, phase, 220.0);
    setting(
        ui,
        "What is done",
        kind.map_or("Choose the kind of phase.", |kind| kind.about),
        220.0,
        |ui| {
            choice(
                ui,
                scope,
                "Kind of phase",
                phase.key("kind"),
                220.0,
                kinds(Level::Turn),
            )
        },
    );
    let is_activation = kind.is_some_and(|kind| kind.word == "activate");
    if !is_activation || scope.project.value(&phase.key("side")).is_some() {
        setting(ui, "Side", "Whose phase it is.", 220.0, |ui| {
            choice(
                ui,
                scope,
                "Side of the phase",
                phase.key("side"),
                220.0,
                sides(scope, level),
            )
        });
    }
    rule_line(ui);
    if kind.is_some_and(|kind| kind.word == "free") {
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
    let members = scope.project.value(list).map_or(&[][..], Value::members);
    let mut rows = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let row = ui.push_id(index, |ui| step(ui, scope, list, index, member));
        rows.push(row.response.rect);
    }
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
    let button = annotate_adder(ui, scope, list, button);
    menu(&button, 240.0, |ui| offer_steps(ui, scope, list));
}

fn offer_steps(ui: &mut Ui, scope: &mut Scope, list: &Path) {
    let game = scope.game();
    let mut offer = |ui: &mut Ui, name: &str, step: Value| {
        if option(ui, name, false) {
            let list = list.clone();
            scope.edit("Add a step", move |edit, _| {
                edit.push_member(&list, step).map(drop)
            });
        }
    };
    for (word, name) in kinds(Level::Activation) {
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
    for (id, phase) in game.rules.phases.iter() {
        if phase.kind != Some(PhaseKind::Activate) {
            offer(ui, &game.name_of(Kind::Phase, id), id.into());
        }
    }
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
            kinds(Level::Activation),
        );
        choice(
            ui,
            scope,
            &format!("Side of step {number}"),
            path.key("side"),
            width,
            sides(scope, Level::Activation),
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

//! What each code in the tables does.

use super::labels;
use super::page::{self, card, help, setting};
use crate::state::{Desk, Scope};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::fields::Field;
use crate::widgets::grid;
use crate::widgets::{Button, Row, SWITCH_WIDTH, add_named, icons, line_of_text, note};
use crate::words::count;
use crate::workspaces::things::thing_menu;
use egui::{Align2, Ui, vec2};

use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, Outcome};
use sandtable_format::model::{CombatResult, Effects, Shape};

const SIDES: [(&str, &str); 2] = [("attacker", "Attacker"), ("defender", "Defender")];
const COLUMN: f32 = 84.0;

fn path_of(code: &str) -> Path {
    Path::of(["results", code])
}

/// The page with a row for each code, or its form if it is open.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let about =
        "The codes in a cell add up. The defender takes its effects first, then the attacker.";
    page::head(ui, scope, about, |ui, scope| {
        if let Some(code) = add_named(ui, "Add a result", "Its code, such as DR") {
            scope.edit("Add a result", move |edit, desk| define(edit, desk, &code));
        }
    });
    let game = scope.game();
    let colors = colors(ui);
    ui.spacing_mut().item_spacing.y = 4.0;
    for (code, result) in game.results.iter() {
        let path = path_of(code.as_str());
        if scope.desk.rules.opened.as_ref() == Some(&path) {
            ui.push_id(code, |ui| card(ui, |ui| form(ui, scope, &path)));
            continue;
        }
        let name = result.name.as_deref().unwrap_or("Unnamed");
        let effects = in_words(result);
        let ink = super::chances::ink(game, code.as_str(), colors).unwrap_or(colors.faint);
        let row = Row {
            height: 38.0,
            lead: 48.0,
            is_card: true,
            ..Row::new(name, &effects, false)
        }
        .show(ui, |painter, rect| {
            _ = painter.rect_filled(rect.shrink2(vec2(0.0, 5.0)), 4, ink.gamma_multiply(0.2))
        });
        let badge = row.rect.left_center() + vec2(30.0, 0.0);
        line_of_text(
            ui,
            badge,
            Align2::CENTER_CENTER,
            code.as_str(),
            theme::bold(12.5),
            colors.text,
            46.0,
        );
        if row.named(format!("Result {code}")).clicked() {
            scope.desk.rules.opened = Some(path);
        }
    }
    if game.results.is_empty() {
        note(ui, "The game has no result codes yet.");
    }
}

/// Adds a code that does nothing yet, and opens its form.
pub fn define(edit: &mut Edit, desk: &mut Desk, code: &str) -> Outcome {
    edit.add_entry(&path_of(code), Value::empty_table())?;
    desk.rules.opened = Some(path_of(code));
    desk.spotlight.give_keyboard_to(path_of(code).key("name"));
    Ok(())
}

fn in_words(result: &CombatResult) -> String {
    let side = |who: &str, effects: Effects| {
        let some = |number: u32, before: &str, noun: &str| {
            (number > 0).then(|| format!("{before} {}", count(number as usize, noun)))
        };
        let parts = [
            effects.eliminate.then(|| "is eliminated".into()),
            some(effects.lose, "loses", "step"),
            effects.match_losses.then(|| "matches the losses".into()),
            some(effects.disrupt, "has", "unit").map(|words| words + " disrupted"),
            effects.check.then(|| "checks morale".into()),
            some(effects.rout, "has", "unit").map(|words| words + " routed"),
            some(effects.retreat, "retreats", "hex"),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("{who} {}.", parts.join(", ")))
    };
    let sides: Vec<_> = [
        side("Defender", result.defender),
        side("Attacker", result.attacker),
    ]
    .into_iter()
    .flatten()
    .collect();
    if sides.is_empty() {
        "No effect.".into()
    } else {
        sides.join(" ")
    }
}

fn form(ui: &mut Ui, scope: &mut Scope, result: &Path) {
    let code = result.last();
    page::title_line(ui, scope, format!("Result {code}"), |ui, scope| {
        let done = Button::new("Done").tip("Close this form").icon(icons::TICK);
        if scope.desk.rules.opened.is_some() && done.clicked(ui) {
            scope.desk.rules.opened = None;
        }
        thing_menu(ui, scope, result);
    });
    setting(ui, "Name", help(&result.key("name")), 260.0, |ui| {
        Field::new(&format!("Name of {code}"), &result.key("name"))
            .placeholder("As the log will say it")
            .width(260.0)
            .show(ui, scope);
    });
    let (_, head) = ui.allocate_space(vec2(ui.available_width(), 18.0));
    let column = |line: egui::Rect, index: usize| {
        let left = line.right() - COLUMN * (SIDES.len() - index) as f32;
        egui::Rect::from_x_y_ranges(left..=left + COLUMN, line.y_range())
    };
    for (index, (_, name)) in SIDES.iter().enumerate() {
        grid::heading(ui, column(head, index), name);
    }
    ui.add_space(-4.0);
    let Some(Shape::Record(effects)) = Shape::at(&result.key("attacker")) else {
        return;
    };
    ui.spacing_mut().item_spacing.y = 4.0;
    for (key, effect) in effects {
        let label = labels::of_key(&result.key("attacker").key(key));
        setting(
            ui,
            &label,
            help(&result.key("attacker").key(key)),
            2.0 * COLUMN,
            |ui| {
                let (_, line) = ui.allocate_space(vec2(2.0 * COLUMN, 32.0));
                for (index, (side, name)) in SIDES.into_iter().enumerate() {
                    let path = result.key(side).key(key);
                    let width = if matches!(effect.shape, Shape::Bool) {
                        SWITCH_WIDTH
                    } else {
                        56.0
                    };
                    let cell = &mut grid::centred(ui, &path, column(line, index), width);
                    Field::new(&format!("{name}: {label}"), &path)
                        .switch()
                        .show(cell, scope);
                }
            },
        );
    }
}

/// The form of a code that is being defined, so that the table need not be left.
pub fn show_opened(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let is_result =
        |path: &Path| *path == path_of(path.last()) && game.results.contains_key(path.last());
    if let Some(result) = scope.desk.rules.opened.clone().filter(is_result) {
        card(ui, |ui| form(ui, scope, &result));
    }
}

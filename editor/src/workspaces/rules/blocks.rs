//! The forms of the rules proper. Each is made from the format's description of its block, so that
//! a new key has a field as soon as the model has it.

use super::labels;
use super::page::{self, caption, card, help, rule_line};
use crate::state::{Project, Scope};
use crate::widgets::fields::{Field, annotate, annotate_adder};
use crate::widgets::grid::{self, Grid};
use crate::widgets::{self, Button, icons, id_list, note};
use crate::words::capitalised;
use crate::workspaces::inspector;
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Game, Kind, RulePage, Shape, TableKind, TextKind};

/// What holds without a block, if it can be switched off.
fn when_off(block: &Path) -> Option<&'static str> {
    Shape::shown_at(block)?.when_off.as_deref()
}

/// Whether a block can be switched off, and is.
pub fn is_off(project: &Project, block: &Path) -> bool {
    when_off(block).is_some() && project.value(block).is_none()
}

/// Values with which a rule works as soon as it is switched on.
fn first_values(game: &Game, block: &Path) -> Value {
    let mut values = Vec::new();
    if let Some(Shape::Record(fields)) = Shape::at(block) {
        for (key, field) in fields {
            let value = match field.shape {
                Shape::Text(TextKind::Id(Kind::Table)) => likeliest_table(game, block),
                Shape::List { .. } if &**key == "types" => types_with_a_range(game),
                _ => field.shown.starts_as.clone(),
            };
            values.extend(value.map(|value| (&**key, value)));
        }
    }
    Value::table(values)
}

/// The likeliest types to give support.
fn types_with_a_range(game: &Game) -> Option<Value> {
    let mut types = indexmap::IndexSet::new();
    for unit in game.units.values() {
        if unit.range.at(1).is_some_and(|range| range > 1.0) {
            types.extend(unit.unit_type.as_ref());
        }
    }
    if types.is_empty() {
        return None;
    }
    Some(Value::list(types))
}

/// Fire is usually settled by strength, and melee by odds or a difference.
fn likeliest_table(game: &Game, block: &Path) -> Option<Value> {
    let is_for_fire = block.last() == "fire";
    let mut tables = game.tables.iter();
    let suited = tables.find(|(_, table)| (table.kind == Some(TableKind::Strength)) == is_for_fire);
    let (id, _) = suited.or(game.tables.first())?;
    Some(id.into())
}

/// A card for each block of a page.
pub fn show(ui: &mut Ui, scope: &mut Scope, page: RulePage) {
    page::head(ui, scope, "", |_, _| {});
    for block in page.blocks() {
        ui.push_id(&block, |ui| card(ui, |ui| self::block(ui, scope, &block)));
    }
}

fn block(ui: &mut Ui, scope: &mut Scope, block: &Path) {
    let title = labels::of_key(block);
    let is_off = is_off(scope.project, block);
    let tools = |ui: &mut Ui, scope: &mut Scope| {
        if when_off(block).is_some() {
            let mut switch = widgets::switch(ui, !is_off, &format!("{title} rule"));
            // While it is on, a finding is about one of its fields.
            if is_off {
                switch = annotate(ui, scope, block, switch);
            }
            if switch.clicked() {
                toggle(scope, block.clone(), &title);
            }
            note(ui, if is_off { "Off" } else { "On" });
        }
        page::citations(ui, scope, block);
    };
    page::title_line(ui, scope, &title, tools);
    ui.add_space(-6.0);
    if is_off {
        let without = when_off(block).unwrap_or_default().to_lowercase();
        note(ui, format!("{} While it is off: {without}", help(block)));
    } else {
        note(ui, help(block));
        fields(ui, scope, block);
    }
}

fn toggle(scope: &mut Scope, block: Path, title: &str) {
    let title = title.to_lowercase();
    if is_off(scope.project, &block) {
        let first = first_values(scope.game(), &block);
        scope.edit(format!("Switch on {title}"), move |edit, desk| {
            let earlier = desk.rules.switched_off.remove(&block);
            edit.set(&block, earlier.unwrap_or(first))
        });
    } else {
        scope.edit(format!("Switch off {title}"), move |edit, desk| {
            if let Some(values) = edit.get(&block) {
                desk.rules
                    .switched_off
                    .insert(block.clone(), values.clone());
            }
            edit.unset(&block)
        });
    }
}

fn fields(ui: &mut Ui, scope: &mut Scope, record: &Path) {
    let Some(Shape::Record(fields)) = Shape::at(record) else {
        return;
    };
    for (path, field) in fields.iter().map(|(key, field)| (record.key(key), field)) {
        let label = labels::of_key(&path);
        match &field.shape {
            Shape::Record(_) if field.shown.when_off.is_some() => {
                rule_line(ui);
                ui.push_id(&path, |ui| block(ui, scope, &path));
            }
            Shape::Record(_) => {
                ui.add_space(10.0);
                widgets::heading(ui, &label, |_| {});
                ui.add_space(-6.0);
                note(ui, &field.help);
                self::fields(ui, scope, &path);
            }
            &Shape::Map {
                key: TextKind::Id(kind),
                ref value,
                ..
            } => {
                rule_line(ui);
                caption(ui, &label, &field.help);
                match **value {
                    Shape::Number { .. } => number_for_each(ui, scope, &path, kind),
                    _ => places_for_each(ui, scope, &path, kind),
                }
            }
            Shape::List { member, .. } => {
                rule_line(ui);
                caption(ui, &label, &field.help);
                match **member {
                    Shape::Text(TextKind::Id(kind)) => {
                        let none = capitalised(labels::when_absent(&path).unwrap_or("all"));
                        id_list(ui, scope, &label.to_lowercase(), &path, kind, &none)
                    }
                    _ => matchups(ui, scope, &path, member),
                }
            }
            _ => page::value(ui, scope, &path),
        }
    }
}

fn number_for_each(ui: &mut Ui, scope: &mut Scope, map: &Path, kind: Kind) {
    let game = scope.game();
    let across = (ui.available_width() / 120.0).max(1.0) as usize;
    for ids in game.ids(kind).chunks(across) {
        ui.columns(across, |columns| {
            for (ui, id) in columns.iter_mut().zip(ids) {
                let name = game.name_of(kind, id);
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.add(egui::Label::new(egui::RichText::new(&name).small()).truncate());
                Field::new(&format!("Modifier in {name}"), &map.key(id))
                    .placeholder("0")
                    .show(ui, scope);
            }
        });
    }
}

fn places_for_each(ui: &mut Ui, scope: &mut Scope, map: &Path, kind: Kind) {
    let game = scope.game();
    for id in game.ids(kind) {
        let name = game.name_of(kind, id);
        ui.push_id(id, |ui| {
            ui.set_max_width(ui.available_width().min(420.0));
            ui.horizontal(|ui| {
                widgets::side_icon(ui, game, Some(&id.into()));
                ui.label(&name);
            });
            ui.add_space(-6.0);
            inspector::places(
                ui,
                scope,
                &map.key(id),
                &format!("Click the hexes that supply {name}."),
            );
        });
    }
}

fn matchups(ui: &mut Ui, scope: &mut Scope, list: &Path, member: &Shape) {
    let Shape::Record(fields) = member else {
        return;
    };
    let count = scope
        .project
        .value(list)
        .map_or(0, |list| list.members().len());
    let labels: Vec<_> = fields
        .keys()
        .map(|key| labels::of_key(&list.member(0).key(key)))
        .collect();
    if count > 0 {
        let widths = fields.values().map(|field| {
            if field.required {
                (130.0, 1.0)
            } else {
                (96.0, 0.0)
            }
        });
        Grid::show(
            ui,
            list,
            &widths.chain([(34.0, 0.0)]).collect::<Vec<_>>(),
            |ui, grid| {
                for (cell, label) in grid.head(ui).into_iter().zip(&labels) {
                    grid::heading(ui, cell, label);
                }
                for index in 0..count {
                    let cells = grid.row(ui, 36.0);
                    for ((key, label), &cell) in fields.keys().zip(&labels).zip(&cells) {
                        let name = format!("{label} of matchup {}", index + 1);
                        let path = list.member(index).key(key);
                        Field::new(&name, &path)
                            .flat()
                            .show(&mut grid::inside(ui, &path, cell), scope);
                    }
                    let remove =
                        Button::icon_only(icons::CROSS, format!("Remove matchup {}", index + 1));
                    if remove.clicked(&mut grid::inside(ui, index, cells[fields.len()])) {
                        let list = list.clone();
                        scope.edit("Remove a matchup", move |edit, _| {
                            edit.remove_member(&list, index)
                        });
                    }
                }
            },
        );
        page::legend(
            ui,
            labels
                .iter()
                .zip(fields.values())
                .map(|(label, field)| (&**label, &*field.help)),
        );
    }
    add_matchup(ui, scope, list);
}

fn add_matchup(ui: &mut Ui, scope: &mut Scope, list: &Path) {
    let first = scope.game().unit_types.keys().next().map(Value::from);
    let obstacle = first
        .is_none()
        .then(|| "The game has no unit types.".into());
    let button = Button::new("Add a matchup")
        .tip("A modifier for one type of unit against another")
        .icon(icons::PLUS)
        .unless(obstacle)
        .show(ui);
    let button = annotate_adder(ui, scope, list, button);
    if let Some(first) = first
        && button.clicked()
    {
        let list = list.clone();
        let matchup = Value::table([("attacker", first.clone()), ("defender", first)]);
        scope.edit("Add a matchup", move |edit, _| {
            edit.push_member(&list, matchup).map(drop)
        });
    }
}

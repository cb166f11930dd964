//! The sides, and the types of unit.

use super::page::{self, caption, card, help, rule_line, setting};
use crate::state::{Named, Scope};
use crate::widgets::fields::{Field, annotate};
use crate::widgets::grid::{self, Grid};
use crate::widgets::{self, Button, SWITCH_WIDTH, add_named, ask_name, dropdown, icons, option};
use crate::workspaces::inspector;
use crate::workspaces::things::{self, thing_menu};
use egui::{Rect, Ui};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::new_unit_type;
use sandtable_format::model::{Kind, Unit, UnitTypeId, name_or_id, paths};
use sandtable_scene::{ResolvedStyle, ink};

/// The page with a card for each side.
pub fn sides(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    page::head(
        ui,
        scope,
        "Each side has its own formations, phases and score.",
        |ui, scope| {
            if let Some(name) = add_named(ui, "Add a side", "Such as Prussians") {
                let color = ink::SIDES[game.sides.len() % ink::SIDES.len()].to_string();
                scope.edit("Add a side", move |edit, _| {
                    edit.add_named(&Path::of(["sides"]), &name, vec![("color", color.into())])
                        .map(drop)
                });
            }
        },
    );
    for id in game.sides.keys() {
        let path = paths::side(id);
        let name = game.name_of(Kind::Side, id);
        let title = |ui: &mut Ui, _: &mut Scope| {
            widgets::side_icon(ui, game, Some(id));
            widgets::title(ui, &name);
        };
        let contents = |ui: &mut Ui| {
            page::line(ui, scope, title, |ui, scope| thing_menu(ui, scope, &path));
            page::name_field(ui, scope, &path, 220.0);
            setting(ui, "Colour", help(&path.key("color")), 220.0, |ui| {
                Field::new(&format!("Colour of {name}"), &path.key("color"))
                    .width(220.0)
                    .show(ui, scope);
            });
            rule_line(ui);
            caption(ui, "Home", help(&path.key("home")));
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width().min(420.0));
                inspector::places(
                    ui,
                    scope,
                    &path.key("home"),
                    &format!("Click the hexes of the home of {name}."),
                );
            });
        };
        ui.push_id(id, |ui| card(ui, contents));
    }
}

const TYPE_COLUMNS: [(&str, &str, f32, f32); 6] = [
    ("Name", "name", 140.0, 1.5),
    ("Role", "role", 110.0, 1.0),
    ("Moves as", "moves_as", 140.0, 1.0),
    ("Mounted", "mounted", 76.0, 0.0),
    ("Symbol", "look", 160.0, 1.0),
    ("Tags", "tags", 90.0, 1.0),
];

/// The page with a row for each type.
pub fn unit_types(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    page::head(
        ui,
        scope,
        "Every unit is of one type. Its factors are its own, and are set in Forces.",
        |ui, scope| {
            if let Some(name) = add_named(ui, "Add a unit type", "Such as Archers") {
                let values = new_unit_type(game, &name);
                scope.edit("Add a unit type", move |edit, _| {
                    edit.add_named(&Path::of(["unit_types"]), &name, values)
                        .map(drop)
                });
            }
        },
    );
    let widths: Vec<_> = TYPE_COLUMNS
        .iter()
        .map(|&(.., least, share)| (least, share))
        .chain([(34.0, 0.0)])
        .collect();
    Grid::show(ui, "unit types", &widths, |ui, grid| {
        for (cell, (name, ..)) in grid.head(ui).into_iter().zip(TYPE_COLUMNS) {
            grid::heading(ui, cell, name);
        }
        for id in game.unit_types.keys() {
            let cells = grid.row(ui, 36.0);
            unit_type(ui, scope, id, &cells);
        }
    });
    page::legend(
        ui,
        TYPE_COLUMNS[1..]
            .iter()
            .map(|&(name, key, ..)| (name, help(&Path::of(["unit_types", "any", key])))),
    );
}

fn unit_type(ui: &mut Ui, scope: &mut Scope, id: &UnitTypeId, cells: &[Rect]) {
    let row = paths::unit_type(id);
    let name = scope.game().name_of(Kind::UnitType, id);
    for ((heading, key, ..), &cell) in TYPE_COLUMNS.into_iter().zip(cells) {
        let label = format!("{heading} of {name}");
        let path = row.key(key);
        let field = Field::new(&label, &path);
        let inside = &mut grid::inside(ui, &path, cell);
        match key {
            "name" => {
                field
                    .flat()
                    .implied(name_or_id(None, id))
                    .show(inside, scope);
            }
            "tags" => {
                field.flat().show(inside, scope);
            }
            "moves_as" => move_class(inside, scope, id, &label),
            "mounted" => {
                field
                    .switch()
                    .show(&mut grid::centred(inside, key, cell, SWITCH_WIDTH), scope);
            }
            "look" => {
                let counter_style = ResolvedStyle::of_unit(
                    scope.game(),
                    &Unit {
                        unit_type: Some(id.clone()),
                        ..Unit::default()
                    },
                );
                widgets::symbols::picker(inside, scope, &label, &path, &counter_style, "By name")
            }
            _ => {
                field.placeholder("By name").show(inside, scope);
            }
        }
    }
    thing_menu(
        &mut grid::inside(ui, (id, "menu"), cells[TYPE_COLUMNS.len()]),
        scope,
        &row,
    );
}

fn move_class(ui: &mut Ui, scope: &mut Scope, id: &UnitTypeId, label: &str) {
    let game = scope.game();
    let path = paths::unit_type(id).key("moves_as");
    let current = game
        .unit_types
        .get(id)
        .and_then(|spec| spec.moves_as.as_ref());
    let shown = current.map_or("Choose…".into(), |class| name_or_id(None, class));
    ui.spacing_mut().item_spacing.x = 2.0;
    let list = dropdown(ui, label, None, &shown, ui.available_width() - 26.0, |ui| {
        for class in game.move_classes() {
            if option(ui, &name_or_id(None, class), Some(class) == current) {
                let path = path.clone();
                let class = Value::from(class);
                scope.edit("Change a way of moving", move |edit, _| {
                    edit.set(&path, class)
                });
            }
        }
        if let Some(class) = current {
            ui.separator();
            if option(ui, &format!("Rename “{shown}”…"), false) {
                things::rename(scope, Named::MoveClass(class.clone()));
            }
        }
    });
    annotate(ui, scope, &path, list);
    let name = format!("New way of moving for {}", game.name_of(Kind::UnitType, id));
    if let Some(class) = ask_name(
        &Button::icon_only(icons::PLUS, name).height(24.0).show(ui),
        "Such as Wheeled",
    ) {
        let id = id.clone();
        scope.edit("Add a way of moving", move |edit, _| {
            edit.add_move_class(&id, &class)
        });
    }
}

//! Inspectors of units, formations and sides.

use super::{delete_button, nameplate, placement, places, style};
use crate::state::{Scope, Workspace};
use crate::widgets::fields::{self, Field};
use crate::widgets::{
    self, Button, block, dropdown, icons, labelled, note, option, pieces, section,
};
use crate::words::count;
use crate::workspaces::{findings, force_commands};
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{FormationId, Game, Kind, Order, Role, Unit, UnitId, paths};
use sandtable_scene::Counter;

/// Of one unit, or of several.
pub fn units(ui: &mut Ui, scope: &mut Scope, ids: &[UnitId]) {
    let game = scope.game();
    let Some((id, unit)) = ids.first().and_then(|id| game.units.get_key_value(id)) else {
        return;
    };
    let formation = common_formation(game, unit, ids)
        .map_or(String::new(), |id| game.name_of(Kind::Formation, id));
    let what = match &unit.unit_type {
        Some(id) if ids.len() == 1 => format!("{} · {formation}", game.name_of(Kind::UnitType, id)),
        _ => formation.clone(),
    };
    let face = Counter::of(game, id, 1, Order::Good);
    widgets::nameplate(
        ui,
        &force_commands::name_units(scope, ids),
        &what,
        |painter, rect| {
            if let Some(face) = &face {
                pieces::paint_counter(painter, face, rect);
            }
        },
    );
    match ids {
        [_] => one_unit(ui, scope, id, unit),
        _ => block(ui, 16, |ui| {
            ui.horizontal_wrapped(|ui| {
                for id in ids.iter().take(40) {
                    pieces::unit_counter(ui, scope, id, 1, Order::Good, 46.0);
                }
            });
        }),
    }
    section(ui, "In this scenario", |ui| {
        placement::of_units(ui, scope, ids)
    });
    if let ([_], Workspace::Forces) = (ids, scope.desk.workspace) {
        section(ui, "Symbol and marks", |ui| {
            style::of_unit(ui, scope, id, unit)
        });
    }
    let selected: std::collections::HashSet<_> = ids.iter().map(UnitId::as_str).collect();
    findings::about(ui, scope, |finding| {
        unit_at(&finding.path).is_some_and(|unit| selected.contains(unit))
    });
    block(ui, 16, |ui| {
        ui.horizontal_wrapped(|ui| {
            if Button::new("Copy")
                .tip("Add a unit like this one")
                .icon(icons::COPY)
                .clicked(ui)
            {
                force_commands::copy_units(scope);
            }
            if Button::new("Delete from the game")
                .tip("It leaves every scenario too")
                .icon(icons::TRASH)
                .clicked(ui)
            {
                force_commands::delete_units(scope, ids.to_vec());
            }
            if let [id] = ids {
                super::id_button(ui, scope, paths::unit(id));
            }
        });
    });
}

/// The lowest formation over the first of some units that is over all the others too.
fn common_formation<'a>(
    game: &'a Game,
    first: &'a Unit,
    ids: &[UnitId],
) -> Option<&'a FormationId> {
    let is_over_all = |formation: &&FormationId| {
        ids.iter().filter_map(|id| game.units.get(id)).all(|unit| {
            game.chain_of_command(unit.formation.as_ref())
                .any(|above| above == *formation)
        })
    };
    game.chain_of_command(first.formation.as_ref())
        .find(is_over_all)
}

/// The id of the unit whose values, or whose start in a scenario, a path is among.
fn unit_at(path: &Path) -> Option<&str> {
    match path.words()[..] {
        ["units", unit, ..] | ["scenarios", _, "setup" | "out_of_play", unit, ..] => Some(unit),
        _ => None,
    }
}

fn one_unit(ui: &mut Ui, scope: &mut Scope, id: &UnitId, unit: &Unit) {
    let game = scope.game();
    let path = paths::unit(id);
    block(ui, 16, |ui| {
        for (name, key) in [
            ("Name", "name"),
            ("Short name", "short_name"),
            ("Formation", "formation"),
            ("Type", "type"),
        ] {
            fields::row(ui, scope, name, &path.key(key));
        }
        widgets::labelled(ui, "Tags", |ui| {
            Field::new("Tags", &path.key("tags"))
                .placeholder("for special rules")
                .show(ui, scope);
        });
    });
    section(ui, "Counter", |ui| {
        ui.horizontal(|ui| faces(ui, game, id, unit));
        if game.role_of(unit) == Role::Combat {
            combat_factors(ui, scope, &path);
        } else {
            let row = [
                ("Rating", "command"),
                ("Points", "points"),
                ("Move", "move"),
            ];
            factors(ui, scope, &path, row);
            note(
                ui,
                "Points are command points that he makes each turn for his own group.",
            );
        }
    });
}

/// The counter at each of its first steps.
fn faces(ui: &mut Ui, game: &Game, id: &UnitId, unit: &Unit) {
    for step in 1..=unit.steps().min(3) {
        let Some(face) = Counter::of(game, id, step, Order::Good) else {
            continue;
        };
        let caption = if step == 1 {
            "Full strength"
        } else {
            "Reduced"
        };
        ui.vertical(|ui| {
            let (rect, _) = ui.allocate_exact_size(egui::vec2(76.0, 76.0), egui::Sense::hover());
            pieces::paint_counter(ui.painter(), &face, rect);
            note(ui, caption);
        });
    }
}

/// Fields side by side, each given by its label and its key.
fn factors<const N: usize>(ui: &mut Ui, scope: &mut Scope, unit: &Path, row: [(&str, &str); N]) {
    let columns = row.map(|(name, key)| (name, key, String::new()));
    fields::columns(ui, scope, unit, columns);
}

fn combat_factors(ui: &mut Ui, scope: &mut Scope, unit: &Path) {
    let usual = [("Combat", "combat"), ("Morale", "morale"), ("Move", "move")];
    factors(ui, scope, unit, usual);
    let others = [
        ("Attack", "attack"),
        ("Defence", "defense"),
        ("Fire", "fire"),
        ("Range", "range"),
    ];
    factors(ui, scope, unit, others);
    note(ui, "Type 4/2 to give a unit a reduced side.");
    let label = match &scope.game().rules.morale {
        Some(morale) if morale.counter_modifier => "Morale modifier",
        _ => "Morale modifier (its rule is off)",
    };
    ui.horizontal(|ui| {
        Field::new("Morale modifier", &unit.key("morale_modifier"))
            .width(56.0)
            .show(ui, scope);
        widgets::beside(ui, label);
    });
}

/// Its name, its parent, its counters and its place in the scenario.
pub fn formation(ui: &mut Ui, scope: &mut Scope, id: &FormationId) {
    let game = scope.game();
    let path = paths::formation(id);
    let parent = game
        .formations
        .get(id)
        .and_then(|formation| formation.parent.as_ref());
    let units = game.units_of(id.as_str());
    nameplate(
        ui,
        &game.name_of(Kind::Formation, id),
        &format!("Formation · {}", count(units.len(), "unit")),
        icons::FLAG,
    );
    block(ui, 16, |ui| {
        fields::row(ui, scope, "Name", &path.key("name"));
        labelled(ui, "Belongs to", |ui| choose_parent(ui, scope, id, parent));
        if parent.is_none() {
            fields::row(ui, scope, "Side", &path.key("side"));
        }
    });
    section(ui, "Counters", |ui| {
        style::of_formation(ui, scope, id, &units)
    });
    if !units.is_empty() {
        section(ui, "In this scenario", |ui| {
            placement::offer(ui, scope, &[id.as_str().into()])
        });
    }
    findings::at(ui, scope, &path);
    delete_button(ui, scope, "Delete the formation");
}

/// The list leaves out the formation and all under it, so that no circle can be made.
fn choose_parent(ui: &mut Ui, scope: &mut Scope, id: &FormationId, parent: Option<&FormationId>) {
    let game = scope.game();
    let name = |parent: Option<&FormationId>| {
        parent.map_or("No other formation".into(), |id| {
            game.name_of(Kind::Formation, id)
        })
    };
    let width = ui.available_width();
    let list = dropdown(ui, "Belongs to", None, &name(parent), width, |ui| {
        let others = game
            .formations
            .keys()
            .filter(|other| game.chain_of_command(Some(other)).all(|above| above != id));
        for other in [None].into_iter().chain(others.map(Some)) {
            if option(ui, &name(other), other == parent) {
                let id = id.clone();
                let other = other.cloned();
                scope.edit("Move the formation", move |edit, _| {
                    edit.set_parent(&id, other.as_ref())
                });
            }
        }
    });
    fields::annotate(ui, scope, &paths::formation(id).key("parent"), list);
}

/// What the Forces workspace has while nothing is selected.
pub fn sides(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    nameplate(
        ui,
        "Sides",
        &format!(
            "{} · {}",
            count(game.formations.len(), "formation"),
            count(game.units.len(), "unit")
        ),
        icons::FLAG,
    );
    for id in game.sides.keys() {
        let path = paths::side(id);
        section(ui, &game.name_of(Kind::Side, id), |ui| {
            fields::row(ui, scope, "Name", &path.key("name"));
            style::of_side(ui, scope, id);
            note(ui, "Home, where its routed units run to");
            places(
                ui,
                scope,
                &path.key("home"),
                "Click the hexes of this side's home.",
            );
        });
    }
}

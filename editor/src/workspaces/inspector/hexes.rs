//! The inspector of several selected hexes.

use super::nameplate;
use crate::state::Command;
use crate::state::Hexes;
use crate::state::map::Draft;
use crate::state::{MapLayer, Scope, Selection, Tool};
use crate::widgets::{self, Button, block, icons, labelled, note, section, stepper};
use crate::words::count;
use egui::Ui;
use sandtable_format::edit::Resize;
use sandtable_format::hex::{Hex, Turn};
use sandtable_format::model::{Ground, Kind, paths};

/// The selection may take in gaps, which are no part of the map.
pub fn show(ui: &mut Ui, scope: &mut Scope, selected: &Hexes) {
    let game = scope.game();
    let ground = scope.project.ground();
    let (hexes, gaps): (Vec<_>, Vec<_>) = selected.iter().partition(|&&hex| ground.contains(hex));
    let mut counts: Vec<_> = game.terrain.keys().map(|id| (0, id)).collect();
    for &index in hexes.iter().flat_map(|&hex| ground.terrain(hex)) {
        counts[index].0 += 1;
    }
    counts.retain(|(number, _)| *number > 0);
    counts.sort_by_key(|(number, _)| -number);
    let terrains = counts.into_iter().map(|(number, id)| {
        format!(
            "{number} {}",
            game.name_of(Kind::Terrain, id).to_lowercase()
        )
    });
    let what = terrains.chain((!gaps.is_empty()).then(|| format!("{} cut out", gaps.len())));
    nameplate(
        ui,
        &count(selected.len(), "hex"),
        &what.collect::<Vec<_>>().join(" · "),
        icons::RECTANGLE,
    );
    if !hexes.is_empty() {
        arrange(ui, scope);
        section(ui, "All of them", |ui| paint(ui, scope, &hexes));
    }
    section(ui, "The map's outline", |ui| {
        ui.horizontal_wrapped(|ui| {
            let tip = "For an irregular outline. What would fall off is listed first.";
            if !hexes.is_empty() && Button::new("Cut out of the map…").tip(tip).clicked(ui) {
                scope.run(Command::CutOutHexes);
            }
            if let Some(plain) = game.terrain.keys().next().cloned()
                && !gaps.is_empty()
                && Button::new(format!("Put {} back", count(gaps.len(), "hex")))
                    .tip("Make these gaps part of the map again")
                    .clicked(ui)
            {
                scope.edit("Put hexes back", move |edit, _| edit.paint(&gaps, &plain));
            }
            if Button::new("Crop to these…")
                .tip("Resizes the map to the rectangle round them.")
                .clicked(ui)
            {
                scope
                    .desk
                    .begin_draft(Draft::Resize(crop_to(ground, selected)));
            }
        });
    });
}

/// Takes off the rows and columns between each edge and the nearest of some hexes.
fn crop_to(ground: &Ground, hexes: &Hexes) -> Resize {
    let margin = |distance: &dyn Fn(&Hex) -> i32| hexes.iter().map(distance).min().unwrap_or(0);
    Resize {
        north: -margin(&|hex| hex.row),
        east: -margin(&|hex| ground.columns - 1 - hex.column),
        south: -margin(&|hex| ground.rows - 1 - hex.row),
        west: -margin(&|hex| hex.column),
        ..Resize::default()
    }
}

fn arrange(ui: &mut Ui, scope: &mut Scope) {
    block(ui, 16, |ui| {
        let mut offer = |ui: &mut Ui, button: Button, command: Command| {
            if button
                .tip(format!(
                    "{}   {}",
                    command.name(),
                    command.shortcut_text(ui.ctx())
                ))
                .clicked(ui)
            {
                scope.run(command);
            }
        };
        ui.horizontal(|ui| {
            offer(
                ui,
                Button::new("Cut").icon(icons::SCISSORS),
                Command::CutHexes,
            );
            offer(
                ui,
                Button::new("Copy").icon(icons::COPY),
                Command::CopyHexes,
            );
            offer(
                ui,
                Button::new("Paste").icon(icons::PASTE),
                Command::PasteHexes,
            );
        });
        let rotations = [
            (Turn::Anticlockwise, icons::TURN_LEFT),
            (Turn::Clockwise, icons::TURN_RIGHT),
        ];
        for (label, turns) in [
            ("Rotate", rotations),
            (
                "Mirror",
                [(Turn::Mirror, icons::MIRROR), (Turn::Flip, icons::FLIP)],
            ),
        ] {
            labelled(ui, label, |ui| {
                for (command, icon) in turns.map(|(turn, icon)| (Command::TurnHexes(turn), icon)) {
                    offer(ui, Button::icon_only(icon, command.name()).plain(), command);
                }
            });
        }
        offer(
            ui,
            Button::new(Command::SelectLikeHexes.name()).icon(icons::WAND),
            Command::SelectLikeHexes,
        );
        note(
            ui,
            "Drag them to move them. Hexsides, roads, elevation and names go along.",
        );
        if scope.project.editing().is_none()
            && crate::widgets::fields::tick_box(
                ui,
                &mut scope.desk.map.moves_pieces,
                "Counters, zones and objectives too",
            )
            .changed()
        {
            crate::tools::patch::lay_again(scope);
        }
    });
}

fn paint(ui: &mut Ui, scope: &mut Scope, hexes: &[Hex]) {
    ui.add_enabled_ui(scope.desk.can_change(MapLayer::Terrain), |ui| {
        labelled(ui, "Terrain", |ui| choose_terrain(ui, scope, hexes))
    });
    ui.add_enabled_ui(scope.desk.can_change(MapLayer::Elevation), |ui| {
        labelled(ui, "Highest", |ui| raise_or_lower(ui, scope, hexes))
    });
    ui.horizontal(|ui| zone_or_clear(ui, scope, hexes));
}

fn choose_terrain(ui: &mut Ui, scope: &mut Scope, hexes: &[Hex]) {
    let game = scope.game();
    let ground = scope.project.ground();
    let shared = ground.terrain(hexes[0]);
    let shared = if hexes.iter().all(|&hex| ground.terrain(hex) == shared) {
        shared
    } else {
        &[]
    };
    let names: Vec<_> = game
        .terrain
        .keys()
        .map(|id| game.name_of(Kind::Terrain, id))
        .collect();
    let now = if shared.is_empty() {
        "Mixed".into()
    } else {
        shared
            .iter()
            .map(|&index| &*names[index])
            .collect::<Vec<_>>()
            .join(" and ")
    };
    let width = ui.available_width();
    widgets::dropdown(ui, "Terrain of the hexes", None, &now, width, |ui| {
        for (id, name) in game.terrain.keys().cloned().zip(&names) {
            if widgets::option(ui, name, *name == now) {
                let hexes = hexes.to_vec();
                scope.edit(format!("Paint {}", name.to_lowercase()), move |edit, _| {
                    edit.paint(&hexes, &id)
                });
            }
        }
    });
}

/// The stepper shows the highest level, and moves all the hexes by as much as that one.
fn raise_or_lower(ui: &mut Ui, scope: &mut Scope, hexes: &[Hex]) {
    let ground = scope.project.ground();
    let top = hexes
        .iter()
        .map(|&hex| ground.level(hex))
        .max()
        .unwrap_or(0);
    if let Some(new) = stepper(ui, "Highest level", top, -99..=99) {
        let moved = |hex| ground.level(hex).saturating_sub(top).saturating_add(new);
        let levels: Vec<_> = hexes.iter().map(|&hex| (hex, moved(hex))).collect();
        let name = if new > top {
            "Raise hexes"
        } else {
            "Lower hexes"
        };
        scope.edit(name, move |edit, _| {
            for (hex, level) in levels {
                edit.set_level(&[hex], level)?;
            }
            Ok(())
        });
    }
    widgets::beside(ui, "level");
}

fn zone_or_clear(ui: &mut Ui, scope: &mut Scope, hexes: &[Hex]) {
    if Button::new("Make a zone")
        .tip("Name these hexes, to use them as a home, an entrance or an objective")
        .icon(icons::ZONE)
        .clicked(ui)
    {
        let hexes = hexes.to_vec();
        scope.edit("Add a zone", move |edit, desk| {
            let id = edit.add_zone()?;
            edit.set(&paths::zone(&id).key("hexes"), edit.labels(&hexes))?;
            desk.take_up(Tool::ZONE);
            desk.spotlight
                .give_keyboard_to(paths::zone(&id).key("name"));
            desk.selection = Selection::Zone(id);
            Ok(())
        });
    }
    if Button::new("Clear them")
        .icon(icons::ERASE)
        .tip("Leaves plain, level ground.   Delete")
        .clicked(ui)
    {
        scope.run(Command::Delete);
    }
}

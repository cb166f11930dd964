//! Inspectors of the game as a whole, of a hex and of a zone.

use super::{delete_button, nameplate, places};
use crate::canvas::paint_in;
use crate::state::Command;
use crate::state::{Scope, Selection};
use crate::widgets::fields::{self, Field};
use crate::widgets::{self, Button, block, icons, labelled, note, section};
use crate::words::count;
use crate::workspaces::findings;
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Kind, ZoneId, paths};

pub fn game(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let ground = scope.project.ground();
    nameplate(
        ui,
        game.title(),
        &format!(
            "{} × {} hexes · {}",
            ground.columns,
            ground.rows,
            count(game.units.len(), "unit")
        ),
        icons::FLAG,
    );
    block(ui, 16, |ui| {
        fields::row(ui, scope, "Title", &Path::of(["title"]));
        fields::row(ui, scope, "Subtitle", &Path::of(["subtitle"]));
        labelled(ui, "Scale", |ui| {
            Field::new("Scale", &paths::map().key("metres_per_hex"))
                .width(70.0)
                .show(ui, scope);
            widgets::beside(ui, "metres a hex");
        });
    });
    section(ui, "The map", |ui| {
        ui.horizontal_wrapped(|ui| {
            for (name, icon, command) in [
                ("Resize…", icons::FIT, Command::ResizeMap),
                ("Numbering…", icons::NUMBER, Command::Numbering),
                ("Trace…", icons::PICTURE, Command::TraceScan),
                ("Ask the rules…", icons::QUESTION, Command::AskRules),
            ] {
                if Button::new(name).icon(icon).tip(command.name()).clicked(ui) {
                    scope.run(command);
                }
            }
        });
    });
    super::panel::list(ui, scope);
    section(ui, "Approach tracks", |ui| {
        for (id, track) in game.tracks.iter() {
            if widgets::Row::new(
                &game.name_of(Kind::Track, id),
                &count(track.boxes.len(), "box"),
                false,
            )
            .show(ui, |_, _| {})
            .clicked()
            {
                scope.desk.selection = Selection::Track(id.clone());
            }
        }
        if game.tracks.is_empty() {
            note(
                ui,
                "A track brings units to the map, box by box. Choose a track box in the palette, then click beside the map.",
            );
        }
        if Button::new("Add a track")
            .tip("A chain of boxes beside the map, by which reinforcements approach")
            .icon(icons::PLUS)
            .clicked(ui)
        {
            scope.run(Command::AddTrack);
        }
    });
    section(ui, "Everything else", |ui| {
        note(
            ui,
            "Terrain costs, combat and the sequence of play are under Rules. This form has every value of the game.",
        );
        if Button::new("All settings…")
            .tip("Every value that the game holds, in one form")
            .clicked(ui)
        {
            scope.run(Command::Settings);
        }
    });
}

pub fn hex(ui: &mut Ui, scope: &mut Scope, hex: Hex) {
    let game = scope.game();
    let ground = scope.project.ground();
    let label = ground.label(hex);
    let terrain = ground.terrain(hex);
    let name_at = |kind, index: usize| game.ids(kind).get(index).map(|id| game.name_of(kind, id));
    let terrain_name = terrain
        .iter()
        .filter_map(|&index| name_at(Kind::Terrain, index))
        .collect::<Vec<_>>()
        .join(" and ");
    let swatch = sandtable_scene::terrain_swatch(sandtable_scene::terrain_look(
        game,
        terrain.last().copied().unwrap_or(0),
    ));
    widgets::nameplate(
        ui,
        &format!("Hex {label}"),
        &format!("{terrain_name} · level {}", ground.level(hex)),
        |painter, rect| paint_in(painter, &swatch, (2.0, 1.8), rect),
    );
    findings::about(ui, scope, |finding| {
        finding.marks.contains(&SheetPlace::Hex(hex))
    });
    block(ui, 16, |ui| {
        super::hex::place_name(ui, scope, hex);
        super::hex::terrains(ui, scope, hex);
    });
    let mut lines = Vec::new();
    for other in ground.neighbours(hex) {
        let side = Hexside::between(hex, other);
        let other = ground.label(other);
        lines.extend(ground.hexside(side).iter().filter_map(|&(kind, _)| {
            Some((
                format!("{} toward {other}", name_at(Kind::Hexside, kind)?),
                side,
                false,
            ))
        }));
        lines.extend(ground.roads(side).iter().filter_map(|&kind| {
            Some((
                format!("{} to {other}", name_at(Kind::Road, kind)?),
                side,
                true,
            ))
        }));
    }
    if !lines.is_empty() {
        section(ui, "Hexsides and roads", |ui| {
            for (name, side, is_road) in lines {
                if widgets::chip(ui, &name) {
                    scope.edit(format!("Erase {}", name.to_lowercase()), move |edit, _| {
                        if is_road {
                            edit.erase_road(side)
                        } else {
                            edit.erase_hexside(side)
                        }
                    });
                }
            }
        });
    }
    super::hex::crossings(ui, scope, hex);
    super::hex::markers(ui, scope, hex);
    super::hex::looks(ui, scope, hex);
}

pub fn zone(ui: &mut Ui, scope: &mut Scope, id: &ZoneId) {
    let path = paths::zone(id);
    nameplate(
        ui,
        &scope.game().name_of(Kind::Zone, id),
        &format!(
            "Zone · {}",
            count(scope.project.ground().resolve(&[id]).len(), "hex")
        ),
        icons::ZONE,
    );
    findings::at(ui, scope, &path);
    block(ui, 16, |ui| {
        fields::row(ui, scope, "Name", &path.key("name"));
        fields::row(ui, scope, "Map edge", &path.key("edge"));
    });
    section(ui, "Hexes", |ui| {
        places(
            ui,
            scope,
            &path.key("hexes"),
            "Click the hexes of this zone.",
        )
    });
    delete_button(ui, scope, "Delete the zone");
}

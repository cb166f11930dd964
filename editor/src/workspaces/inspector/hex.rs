//! The inspector of one hex.

use crate::canvas::paint_in;
use crate::state::Scope;
use crate::widgets::Control;
use crate::widgets::fields::Field;
use crate::widgets::looks::{paint_swatch, swatch, terrain_option};
use crate::widgets::slider::{Slider, slide};
use crate::widgets::{self, Button, Row, block, icons, labelled, note, section};
use crate::workspaces::{findings, looks};
use egui::Ui;
use sandtable_format::document::Value;
use sandtable_format::edit::{ChartPart, Edit};
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::{Game, HexsideLook, Kind, PlaceName, RoadLook, SheetPlace, paths};
use sandtable_scene::{hexside_look, road_look, terrain_look, terrain_swatch};
use std::ops::RangeInclusive;

/// Its name, terrains, hexsides, roads, crossings, markers and looks.
pub fn show(ui: &mut Ui, scope: &mut Scope, hex: Hex) {
    nameplate(ui, scope, hex);
    findings::about(ui, scope, |finding| {
        finding.marks.contains(&SheetPlace::Hex(hex))
    });
    block(ui, 16, |ui| {
        place_name(ui, scope, hex);
        terrains(ui, scope, hex);
    });
    hexsides_and_roads(ui, scope, hex);
    crossings(ui, scope, hex);
    markers(ui, scope, hex);
    looks(ui, scope, hex);
}

/// The name of a terrain, a hexside or a road, by its place in the chart.
fn name_at(game: &Game, kind: Kind, index: usize) -> Option<String> {
    game.ids(kind).get(index).map(|id| game.name_of(kind, id))
}

fn nameplate(ui: &mut Ui, scope: &Scope, hex: Hex) {
    let game = scope.game();
    let ground = scope.project.ground();
    let terrain = ground.terrain(hex);
    let names: Vec<_> = terrain
        .iter()
        .filter_map(|&index| name_at(game, Kind::Terrain, index))
        .collect();
    let topmost = terrain.last().copied().unwrap_or(0);
    let swatch = terrain_swatch(terrain_look(game, topmost));
    widgets::nameplate(
        ui,
        &format!("Hex {}", ground.label(hex)),
        &format!("{} · level {}", names.join(" and "), ground.level(hex)),
        |painter, rect| paint_in(painter, &swatch, (2.0, 1.8), rect),
    );
}

/// A chip for each, with a cross that erases it.
fn hexsides_and_roads(ui: &mut Ui, scope: &mut Scope, hex: Hex) {
    let game = scope.game();
    let ground = scope.project.ground();
    let mut chips = Vec::new();
    for other in ground.neighbours(hex) {
        let side = Hexside::between(hex, other);
        let other = ground.label(other);
        for &(index, _) in ground.hexside(side) {
            if let Some(name) = name_at(game, Kind::Hexside, index) {
                chips.push((format!("{name} toward {other}"), side, Kind::Hexside));
            }
        }
        for &index in ground.roads(side) {
            if let Some(name) = name_at(game, Kind::Road, index) {
                chips.push((format!("{name} to {other}"), side, Kind::Road));
            }
        }
    }
    if chips.is_empty() {
        return;
    }
    section(ui, "Hexsides and roads", |ui| {
        for (name, side, kind) in chips {
            if widgets::chip(ui, &name) {
                let step = format!("Erase {}", name.to_lowercase());
                scope.edit(step, move |edit, _| match kind {
                    Kind::Road => edit.erase_road(side),
                    _ => edit.erase_hexside(side),
                });
            }
        }
    });
}

fn place_name(ui: &mut Ui, scope: &mut Scope, hex: Hex) {
    let label = scope.project.ground().label(hex);
    let path = paths::place_name(&label);
    let name = scope
        .game()
        .map
        .as_ref()
        .and_then(|map| map.labels.get(&label));
    labelled(ui, "Place name", |ui| {
        let write = move |edit: &mut Edit, text: Option<Value>| {
            edit.name_place(
                hex,
                text.as_ref().and_then(Value::as_text).unwrap_or_default(),
            )
        };
        Field::new("Place name", &path)
            .through(name.map(|name| name.text().into()), write)
            .show(ui, scope);
    });
    if let Some(name) = name {
        lettering(ui, scope, hex, name);
    }
}

/// A number that shapes a place name, with its slider.
struct LetteringSlider {
    title: &'static str,
    key: &'static str,
    value: f64,
    range: RangeInclusive<f32>,
    step: f32,
    usual: f64,
}

fn lettering(ui: &mut Ui, scope: &mut Scope, hex: Hex, name: &PlaceName) {
    let path = paths::place_name(&scope.project.ground().label(hex));
    let in_degrees = |title, key, value| LetteringSlider {
        title,
        key,
        value,
        range: -180.0..=180.0,
        step: 5.0,
        usual: 0.0,
    };
    let angle = (name.angle() + 180.0).rem_euclid(360.0) - 180.0;
    let sliders = [
        in_degrees("Turn", "angle", angle),
        in_degrees("Bend", "bend", name.bend()),
        LetteringSlider {
            title: "Size",
            key: "size",
            value: name.size(),
            range: 0.5..=5.0,
            step: 0.1,
            usual: 1.0,
        },
    ];
    for slider in sliders {
        let LetteringSlider {
            title,
            key,
            value,
            range,
            step,
            usual,
        } = slider;
        // The usual value is not written, so that a name that is put straight is plain text again.
        let write = move |edit: &mut Edit, value: Option<Value>| {
            edit.letter_place(hex, key, value.filter(|it| it.as_number() != Some(usual)))
        };
        labelled(ui, title, |ui| {
            let label = format!("{title} the name");
            let path = path.key(key);
            let slider = Slider {
                name: &label,
                value: value as f32,
                range,
                step,
                shades: None,
            };
            let (response, moved) = slider.show(ui, ui.available_width() - 60.0);
            let moved = moved.map(|moved| Value::number((f64::from(moved) * 10.0).round() / 10.0));
            slide(
                ui,
                scope,
                &response,
                &label,
                moved.map(|moved| move |edit: &mut Edit| write(edit, Some(moved))),
            );
            Field::new(&format!("{title} of the name"), &path)
                .through(scope.project.value(&path).cloned(), write)
                .show(ui, scope);
        });
    }
    labelled(ui, "Position", |ui| {
        if name.offset().is_none() {
            widgets::beside(ui, "Drag the name to move it.");
        } else if Button::new("Put the name back")
            .tip("Let it find its own place at its hex")
            .clicked(ui)
        {
            scope.edit("Put the name back", move |edit, _| {
                edit.move_place_name(hex, None)
            });
        }
    });
}

/// A list for each terrain of the hex, and one more to add another.
fn terrains(ui: &mut Ui, scope: &mut Scope, hex: Hex) {
    let game = scope.game();
    let ids = scope.game().ids(Kind::Terrain);
    let kinds = scope.project.ground().terrain(hex);
    for place in 0..=kinds.len() {
        let (title, name) = match place {
            0 => ("Terrain", "Terrain of the hex".into()),
            _ => ("And", format!("Terrain {} of the hex", place + 1)),
        };
        let own = kinds.get(place).copied();
        let mut chosen = None;
        let shown = own.map_or("Nothing more".into(), |kind| {
            game.name_of(Kind::Terrain, ids[kind])
        });
        labelled(ui, title, |ui| {
            widgets::dropdown(ui, &name, None, &shown, ui.available_width(), |ui| {
                if place > 0 && widgets::option(ui, "Nothing more", own.is_none()) {
                    chosen = Some(None);
                }
                for kind in (0..ids.len())
                    .filter(|kind| place == 0 || own == Some(*kind) || !kinds.contains(kind))
                {
                    let picture = || swatch(game, ChartPart::Terrain, kind);
                    if terrain_option(
                        ui,
                        &game.name_of(Kind::Terrain, ids[kind]),
                        own == Some(kind),
                        picture,
                    ) {
                        chosen = Some(Some(kind));
                    }
                }
            });
        });
        if let Some(chosen) = chosen {
            let mix = kinds
                .iter()
                .take(place)
                .chain(&chosen)
                .chain(kinds.iter().skip(place + 1));
            let mix: indexmap::IndexSet<_> = mix.map(|&kind| ids[kind]).collect();
            let names = Vec::from_iter(
                mix.iter()
                    .map(|id| game.name_of(Kind::Terrain, id).to_lowercase()),
            );
            let mix = Vec::from_iter(mix).join("+");
            scope.edit(format!("Paint {}", names.join(" and ")), move |edit, _| {
                edit.paint(&[hex], &mix.as_str().into())
            });
        }
    }
}

/// The states that a hex has as the scenario begins.
fn markers(ui: &mut Ui, scope: &mut Scope, hex: Hex) {
    let Some(scenario) = scope.scenario_id() else {
        return;
    };
    if !scope.game().rules.states.is_empty() {
        let label = scope.project.ground().label(hex);
        let list = paths::scenario(&scenario).key("hex_states").key(label);
        section(ui, "Markers at the start", |ui| {
            widgets::id_list(ui, scope, "the hex's markers", &list, Kind::State, "None");
        });
    }
}

/// A bridge or a ford for each side of the hex that has water on it.
fn crossings(ui: &mut Ui, scope: &mut Scope, hex: Hex) {
    let game = scope.game();
    let ground = scope.project.ground();
    let is_wet = |&other: &Hex| {
        let kinds = ground.hexside(Hexside::between(hex, other));
        kinds.iter().any(|&(kind, _)| {
            let look = hexside_look(game, kind).look;
            look.is_water() || look == HexsideLook::Ditch
        })
    };
    let banks: Vec<_> = ground.neighbours(hex).filter(is_wet).collect();
    if banks.is_empty() {
        return;
    }
    section(ui, "Bridges and fords", |ui| {
        for other in banks {
            let side = Hexside::between(hex, other);
            let label = ground.label(other);
            labelled(ui, &format!("To {label}"), |ui| {
                for (look, title) in [(RoadLook::Bridge, "Bridge"), (RoadLook::Ford, "Ford")] {
                    let is_there = ground
                        .roads(side)
                        .iter()
                        .any(|&kind| road_look(game, kind).look == look);
                    let button = Button::new(title)
                        .tip("Put one on this hexside, or take it away")
                        .selected(is_there)
                        .show(ui);
                    if button.named(format!("{title} to {label}")).clicked() {
                        let step = format!(
                            "{} a {}",
                            if is_there { "Erase" } else { "Draw" },
                            look.word()
                        );
                        scope.edit(step, move |edit, _| {
                            edit.set_crossing(side, if is_there { None } else { Some(look) })
                        });
                    }
                }
            });
        }
        note(
            ui,
            "Each is a kind of road, with its cost under Rules. A road over water has a bridge already.",
        );
    });
}

/// A way to the look of each terrain, hexside and road that the hex has.
fn looks(ui: &mut Ui, scope: &mut Scope, hex: Hex) {
    let game = scope.game();
    let ground = scope.project.ground();
    let sides = || {
        ground
            .neighbours(hex)
            .map(|other| Hexside::between(hex, other))
    };
    let mut rows: Vec<_> = ground
        .terrain(hex)
        .iter()
        .map(|&kind| (ChartPart::Terrain, kind))
        .collect();
    rows.extend(
        sides()
            .flat_map(|side| ground.hexside(side))
            .map(|&(kind, _)| (ChartPart::Hexsides, kind)),
    );
    rows.extend(
        sides()
            .flat_map(|side| ground.roads(side))
            .map(|&kind| (ChartPart::Roads, kind)),
    );
    section(ui, "Looks", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (at, &(part, index)) in rows.iter().enumerate() {
            if rows[..at].contains(&(part, index)) {
                continue;
            }
            let Some(id) = game.ids(part.kind()).get(index).copied() else {
                continue;
            };
            let name = game.name_of(part.kind(), id);
            let row = Row {
                lead: 34.0,
                height: 34.0,
                trail: 20.0,
                ..Row::new(&name, "Change", false)
            };
            let row = row.show(ui, |painter, rect| {
                paint_swatch(painter, part, &swatch(game, part, index), rect)
            });
            icons::DOWN.paint(
                ui.painter(),
                row.rect.right_center() - egui::vec2(14.0, 0.0),
                crate::theme::colors(ui).faint,
            );
            looks::picker(&row.named(format!("Look of {name}")), scope, part, index);
        }
    });
}

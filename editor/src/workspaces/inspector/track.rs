//! Inspectors of an approach track and of its boxes.

use super::{delete_button, nameplate, places};
use crate::canvas::paint_in;
use crate::state::{Scope, Selection};
use crate::widgets::fields::{self, Field};
use crate::widgets::{self, Button, block, dice, dropdown, icons, labelled, note, option, section};
use crate::words::count;
use crate::workspaces::{arrival_odds, findings};
use egui::Ui;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{BoxId, BoxKind, Kind, Track, TrackId, name_or_id, paths};
use sandtable_scene::box_swatch;

/// Its kind, capacity and links, and the odds of the forces on its track.
pub fn track_box(ui: &mut Ui, scope: &mut Scope, id: &BoxId) {
    let game = scope.game();
    let Some((track_id, track, spec)) = game.find_box(id.as_str()) else {
        return;
    };
    let path = paths::track_box(track_id, id);
    let kind = spec.kind();
    let what = format!(
        "{} box · {}",
        name_or_id(None, kind.word()),
        game.name_of(Kind::Track, track_id)
    );
    widgets::nameplate(ui, &game.name_of(Kind::Box, id), &what, |painter, rect| {
        paint_in(painter, &box_swatch(kind), (4.4, 3.2), rect)
    });
    block(ui, 16, |ui| {
        fields::row(ui, scope, "Name", &path.key("name"));
        labelled(ui, "Kind", |ui| {
            let kinds = [
                (BoxKind::Town, "Town"),
                (BoxKind::Travel, "Travel"),
                (BoxKind::Delay, "Delay"),
                (BoxKind::Entry, "Entry"),
            ];
            if let Some(kind) = widgets::segmented(ui, ui.available_width(), &kinds, Some(kind)) {
                let path = path.clone();
                scope.edit("Change the kind of box", move |edit, _| {
                    edit.set_box_kind(&path, kind)
                });
            }
        });
        labelled(ui, "Capacity", |ui| match kind {
            BoxKind::Town => widgets::beside(ui, "A town has no limit."),
            _ => {
                let usual = track
                    .capacity
                    .map_or("any".into(), |capacity| capacity.to_string());
                Field::new("Capacity", &path.key("capacity"))
                    .width(56.0)
                    .placeholder(usual)
                    .show(ui, scope);
                widgets::beside(
                    ui,
                    if spec.capacity.is_some() {
                        "combat units"
                    } else {
                        "same as the track"
                    },
                );
            }
        });
        labelled(ui, "Links", |ui| {
            ui.vertical(|ui| links(ui, scope, track, id));
        });
    });
    match kind {
        BoxKind::Delay => block(ui, 16, |ui| {
            let die = track.die.unwrap_or_default();
            widgets::heading(ui, "Delay", |ui| {
                note(ui, format!("rolled on leaving · {die}"));
            });
            dice::span(ui, scope, &path.key("delay"), die, spec.delay, "Held");
        }),
        BoxKind::Entry => section(ui, "Entry hexes", |ui| {
            places(
                ui,
                scope,
                &path.key("hexes"),
                "Click the hexes that this entry box leads to.",
            )
        }),
        BoxKind::Town | BoxKind::Travel => {}
    }
    findings::about(ui, scope, |finding| {
        finding.path.starts_with(&path) || finding.marks.contains(&SheetPlace::Box(id.clone()))
    });
    arrival_odds::through_box(ui, scope, id);
    speeds(ui, scope, track_id, track);
    block(ui, 16, |ui| {
        ui.horizontal_wrapped(|ui| {
            if Button::new("More about the track…")
                .tip("Its side, die, speeds and capacity")
                .clicked(ui)
            {
                scope.desk.selection = Selection::Track(track_id.clone());
            }
            track_buttons(ui, scope, track_id);
        });
    });
    delete_button(ui, scope, "Delete the box");
}

fn track_buttons(ui: &mut Ui, scope: &mut Scope, track: &TrackId) {
    if Button::new("Add a box")
        .tip("Add one that follows the selected box, or at the foot of the track")
        .clicked(ui)
    {
        crate::tools::extend_track(scope, track);
    }
    let tidy = Button::new("Tidy").tip("Lay all the track's boxes out afresh, by their links");
    if tidy.clicked(ui) {
        let track = track.clone();
        scope.edit("Tidy the track", move |edit, _| edit.tidy_track(&track));
    }
}

fn links(ui: &mut Ui, scope: &mut Scope, track: &Track, id: &BoxId) {
    let game = scope.game();
    let linked = track.neighbours(id);
    let width = ui.available_width();
    let mut changed = None;
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
    if !linked.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for &other in &linked {
                if widgets::chip(ui, &game.name_of(Kind::Box, other)) {
                    changed = Some((other, false));
                }
            }
        });
    }
    dropdown(ui, "Link to", None, "Link to…", width, |ui| {
        let others: Vec<_> = track
            .boxes
            .keys()
            .filter(|&other| other != id && !linked.contains(other))
            .collect();
        if others.is_empty() {
            note(ui, "There is no other box to link to.");
        }
        for other in others {
            if option(ui, &game.name_of(Kind::Box, other), false) {
                changed = Some((other, true));
            }
        }
    });
    if let Some((other, is_linked)) = changed {
        let id = id.clone();
        let other = other.clone();
        scope.edit(
            if is_linked {
                "Link boxes"
            } else {
                "Unlink boxes"
            },
            move |edit, _| edit.set_link(&id, &other, is_linked),
        );
    }
}

fn speeds(ui: &mut Ui, scope: &mut Scope, id: &TrackId, track: &Track) {
    block(ui, 16, |ui| {
        widgets::heading(ui, "Boxes a turn", |ui| {
            note(ui, "on the whole track");
        });
        let speeds = [
            ("Foot", "normal", track.speed.normal()),
            ("Mounted", "mounted", track.speed.mounted()),
            ("Leaders", "leader", track.speed.leader()),
        ];
        fields::columns(
            ui,
            scope,
            &paths::track(id).key("speed"),
            speeds.map(|(name, key, speed)| (name, key, speed.to_string())),
        );
    });
}

/// What all its boxes share.
pub fn track(ui: &mut Ui, scope: &mut Scope, id: &TrackId) {
    let Some(track) = scope.game().tracks.get(id) else {
        return;
    };
    let path = paths::track(id);
    nameplate(
        ui,
        &scope.game().name_of(Kind::Track, id),
        &format!("Approach track · {}", count(track.boxes.len(), "box")),
        icons::TRACK,
    );
    block(ui, 16, |ui| {
        fields::row(ui, scope, "Name", &path.key("name"));
        labelled(ui, "Side", |ui| {
            Field::new("Side", &path.key("side"))
                .placeholder("Any side")
                .show(ui, scope);
        });
        fields::row(ui, scope, "Beside map", &path.key("beside"));
        fields::row(ui, scope, "Delay die", &path.key("die"));
        labelled(ui, "Capacity", |ui| {
            Field::new("Capacity", &path.key("capacity"))
                .width(56.0)
                .placeholder("any")
                .show(ui, scope);
            widgets::beside(ui, "combat units a box");
        });
        ui.horizontal(|ui| track_buttons(ui, scope, id));
    });
    speeds(ui, scope, id, track);
    findings::at(ui, scope, &path);
    delete_button(ui, scope, "Delete the track");
}

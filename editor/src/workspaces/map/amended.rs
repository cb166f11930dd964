//! Marks on the hexes, boxes and counters that are not as printed, and what hovering over them tells.

use crate::canvas::{Stage, marks};
use crate::state::{Desk, MapLayer, Project};
use crate::theme::ON_PAPER;
use crate::widgets::icons;
use sandtable_format::model::Color;
use sandtable_format::model::SheetPlace;
use sandtable_scene::{COUNTER_SIZE, Detail};

/// Hovering tells nothing unless the pointer `is_idle`, with no stroke under way.
pub fn draw(stage: &Stage, project: &Project, desk: &Desk, is_idle: bool) {
    let amended = project.amendments();
    let visible = stage.camera.visible().inflate(2.0, 2.0);
    let is_visible = |place: &&SheetPlace| {
        project
            .point_of(place)
            .is_some_and(|point| visible.contains(point))
    };
    let places: Vec<_> = amended.places.keys().filter(is_visible).collect();
    let hexes = places.iter().filter_map(|place| {
        if let SheetPlace::Hex(hex) = place {
            Some(*hex)
        } else {
            None
        }
    });
    let ink = Color(ON_PAPER.addendum.to_array());
    stage.draw(|drawing| marks::rim(drawing, project.ground().layout, &hexes.collect(), ink));
    if stage.detail >= Detail::Plain {
        for place in &places {
            let corner = marks::outline(project, place)
                .into_iter()
                .min_by(|a, b| (a.x + a.y).total_cmp(&(b.x + b.y)));
            if let Some(corner) = corner {
                icons::change_mark(&stage.painter, stage.screen(corner));
            }
        }
    }
    let pointer = if is_idle { stage.pointer() } else { None };
    let place = pointer.and_then(|point| project.place_at(point));
    let mut told: Vec<_> = place
        .and_then(|place| amended.places.get(&place))
        .into_iter()
        .flatten()
        .collect();
    let has_marks = desk.shows(MapLayer::Counters)
        && stage.detail >= Detail::Plain
        && !amended.counters.is_empty();
    if has_marks {
        for pile in project
            .piles
            .iter()
            .filter(|pile| visible.contains(pile.point))
        {
            let mut changes = pile
                .ids()
                .filter_map(|id| amended.counters.get(id))
                .flatten()
                .peekable();
            if changes.peek().is_some() {
                icons::change_mark(
                    &stage.painter,
                    stage.screen(pile.point + (COUNTER_SIZE / 2.0, -COUNTER_SIZE / 2.0)),
                );
            }
            if pointer.is_some_and(|point| pile.covers(point)) {
                told.extend(changes);
            }
        }
    }
    if !told.is_empty() {
        stage.response.clone().on_hover_ui_at_pointer(|ui| {
            for line in told.iter().take(6) {
                ui.label(*line);
            }
        });
    }
}

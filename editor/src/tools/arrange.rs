//! The Select tool, which selects and moves whatever it is pressed on, and otherwise pans the sheet.

use super::{Hint, Hold, Kit, PAN, Stroke, counters, marquee, panels, place_names, track_boxes};
use crate::state::{Desk, MapLayer, Project, Scope, Selection, Tool};
use kurbo::Point;
use sandtable_format::model::{Game, SheetPlace};

pub const SELECT: Kit = Kit {
    drag,
    release,
    ..Kit::new(Tool::SELECT, press, hint)
};

fn hint(desk: &Desk, _: &Game) -> Hint {
    match desk.selection {
        Selection::Hexes(_) => marquee::hint(desk, ""),
        Selection::Box(_) => (
            "Drag the box to move it, or onto another box to link the two.".into(),
            &[("Del", "delete"), PAN],
        ),
        Selection::Panel(_) => (
            "Drag the panel round the map, or onto it. Drag its corner to resize it.".into(),
            &[("Del", "take it off"), PAN],
        ),
        Selection::Units(_) => (
            "Drag counters to another hex or box.".into(),
            &[("Del", "back to the tray"), PAN],
        ),
        _ => {
            let text = "Click a hex, box or counter. Drag a counter, box, name or panel to move it, and the map to pan.";
            (text.into(), &[("Wheel", "zoom")])
        }
    }
}

fn press(scope: &mut Scope, stroke: &mut Stroke) {
    take_hold(scope, stroke);
    if let Hold::Sheet = stroke.hold {
        stroke.hold = panels::grab(scope, stroke.origin)
            .or_else(|| marquee::grab(scope, stroke.origin, stroke.keys))
            .or_else(|| place_names::grab(scope, stroke.origin))
            .unwrap_or(Hold::Sheet);
    }
}

/// Takes hold of the counters under the press, or else of the box there, or else of the sheet.
pub(super) fn take_hold(scope: &mut Scope, stroke: &mut Stroke) {
    let project = scope.project;
    let point = stroke.origin;
    if scope.desk.can_change(MapLayer::Counters)
        && let Some(pile) = project.piles.iter().rev().find(|pile| pile.covers(point))
    {
        let chosen = scope.desk.selected_units();
        let is_part =
            !chosen.is_empty() && chosen.iter().all(|unit| pile.ids().any(|id| id == unit));
        stroke.hold = Hold::Units(if is_part {
            chosen.to_vec()
        } else {
            pile.ids().cloned().collect()
        });
    } else if let Some((id, site)) = project.sheet.box_at(point) {
        scope.desk.selection = Selection::Box(id.clone());
        stroke.hold = Hold::Box(id.clone(), site.rect.center() - point);
    } else {
        stroke.hold = Hold::Sheet;
    }
}

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    match &stroke.hold {
        Hold::Sheet => {
            let camera = &mut scope.desk.camera;
            camera.pan((point - stroke.origin) * camera.scale);
        }
        Hold::Box(id, to_centre) => track_boxes::drag(scope, stroke, id, point, point + *to_centre),
        Hold::Patch(..) => marquee::drag(scope, stroke, point),
        Hold::Panel(..) => panels::drag(scope, stroke, point),
        Hold::PanelCorner(_) => panels::resize(scope, stroke, point),
        Hold::Name { .. } => place_names::drag(scope, stroke, point),
        _ => {}
    }
}

pub(super) fn release(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let is_click = !stroke.has_moved;
    match &stroke.hold {
        Hold::Units(units) => {
            if !is_click && let Some(place) = scope.project.place_at(point) {
                counters::put_together(scope, units, &place);
            }
            scope.desk.selection = Selection::Units(units.clone());
        }
        Hold::Box(id, _) if !is_click => track_boxes::link(scope, id.clone(), point),
        Hold::Sheet if is_click && scope.desk.map.tool == Tool::BOX => {
            track_boxes::add_box(scope, point)
        }
        Hold::Sheet | Hold::Name { .. } if is_click => {
            scope.desk.selection = hex_or_track_at(scope.project, point)
        }
        _ => {}
    }
}

fn hex_or_track_at(project: &Project, point: Point) -> Selection {
    if let Some(SheetPlace::Hex(hex)) = project.place_at(point) {
        return Selection::Hex(hex);
    }
    let cards = &project.sheet.cards;
    let card = cards.iter().find(|card| card.rect.contains(point));
    card.and_then(|card| card.track.clone())
        .map_or(Selection::Nothing, Selection::Track)
}

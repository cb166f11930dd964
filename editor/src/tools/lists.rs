//! Filling in a list of hexes: a zone's, or one that a panel has sent the designer to pick.

use super::{Hint, Hold, Kit, PAN, Stroke, may_change};
use crate::state::{Desk, MapLayer, Scope, Selection, Tool};
use kurbo::Point;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Game, Kind, paths};

pub const ZONE: Kit = Kit {
    drag,
    ..Kit::new(Tool::ZONE, press, hint)
};

/// The list of hexes that clicks now go into.
fn open_list(desk: &Desk) -> Option<Path> {
    match (&desk.map.picking, &desk.selection) {
        (Some(picking), _) => Some(picking.list.clone()),
        (None, Selection::Zone(id)) => Some(paths::zone(id).key("hexes")),
        _ => None,
    }
}

fn hint(desk: &Desk, game: &Game) -> Hint {
    match &desk.selection {
        _ if desk.map.picking.is_some() => (
            "Click a hex to add it, or again to take it out.".into(),
            &[("Esc", "done"), PAN],
        ),
        Selection::Zone(id) => (
            format!(
                "Click or drag to put hexes in {}, or to take them out.",
                game.name_of(Kind::Zone, id)
            ),
            &[PAN],
        ),
        _ => (
            "Click or drag to make a new zone, or choose one in the palette.".into(),
            &[PAN],
        ),
    }
}

fn press(scope: &mut Scope, stroke: &mut Stroke) {
    let project = scope.project;
    let ground = scope.project.ground();
    let point = stroke.origin;
    if let Some(picking) = &scope.desk.map.picking
        && picking.takes_box
        && let Some((id, _)) = project.sheet.box_at(point)
    {
        let list = picking.list.clone();
        let id = Value::from(id);
        scope.edit("Choose where to enter", move |edit, _| edit.set(&list, id));
        return scope.desk.stop_picking();
    }
    if scope.desk.map.picking.is_some() || may_change(scope, MapLayer::Zones) {
        let listed = open_list(scope.desk)
            .and_then(|list| project.value(&list))
            .map_or(&[][..], Value::members);
        let label = ground.label(ground.layout.hex_at(point));
        let adds = !stroke.keys.shift && !listed.contains(&(&label).into());
        stroke.hold = Hold::List { adds };
        drag(scope, stroke, point);
    }
}

fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let game = scope.game();
    let ground = scope.project.ground();
    let Hold::List { adds } = stroke.hold else {
        return;
    };
    let swept = stroke.swept(ground.layout, point);
    if !swept.iter().any(|&hex| ground.contains(hex)) {
        return;
    }
    let listed = open_list(scope.desk).and_then(|list| scope.project.value(&list));
    let names_box = listed
        .and_then(Value::as_text)
        .is_some_and(|id| game.find_box(id).is_some());
    let name = if adds { "Add hexes" } else { "Take out hexes" };
    scope.edit_within(stroke.gesture, name, move |edit, desk| {
        if open_list(desk).is_none() {
            desk.selection = Selection::Zone(edit.add_zone()?);
        }
        let Some(list) = open_list(desk) else {
            return Ok(());
        };
        if names_box {
            edit.unset(&list)?;
        }
        edit.set_hexes(&list, &swept, adds)
    });
}

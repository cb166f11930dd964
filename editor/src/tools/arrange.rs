//! The tools that select and move things: track boxes, counters, panels and place names.

use super::{Hint, Hold, Kit, PAN, Stroke, marquee, panels, place_names};
use crate::state::{Action, Desk, MapLayer, Notice, Project, Scope, Selection, Tool};
use kurbo::Point;
use sandtable_analysis::spread;
use sandtable_format::hex::HEX_WIDTH;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{
    Beside, BoxId, BoxKind, ForceId, Game, Kind, Spot, TrackId, TrackLayout, UnitId, paths,
};
use sandtable_rules::board::Board;
use sandtable_scene::Card;

pub const SELECT: Kit = Kit {
    drag: |scope, stroke, point| match stroke.hold {
        Hold::Patch(..) => marquee::drag(scope, stroke, point),
        Hold::Panel(..) => panels::drag(scope, stroke, point),
        Hold::PanelCorner(_) => panels::resize(scope, stroke, point),
        Hold::Name { .. } => place_names::drag(scope, stroke, point),
        _ => drag(scope, stroke, point),
    },
    release,
    ..Kit::new(Tool::SELECT, select, hint_to_select)
};

pub const BOX: Kit = Kit {
    drag,
    release,
    ..Kit::new(
        Tool::BOX,
        |scope, stroke| stroke.hold = take_hold(scope, stroke.origin),
        hint_to_add_box,
    )
};

fn hint_to_select(desk: &Desk, _: &Game) -> Hint {
    match desk.selection {
        Selection::Hexes(_) => marquee::hint(desk, ""),
        Selection::Box(_) => {
            ("Drag the box to move it, or onto another box to link the two.".into(), &[("Del", "delete"), PAN])
        }
        Selection::Panel(_) => ("Drag the panel round the map, or onto it. Drag its corner to resize it.".into(), &[("Del", "take it off"), PAN]),
        Selection::Units(_) => ("Drag counters to another hex or box.".into(), &[("Del", "back to the tray"), PAN]),
        _ => (
            "Click a hex, box or counter. Drag a counter, box, name or panel to move it, and the map to pan.".into(),
            &[("Wheel", "zoom")],
        ),
    }
}

fn hint_to_add_box(desk: &Desk, _: &Game) -> Hint {
    let kind = desk.map.box_kind.unwrap_or(BoxKind::Town).word();
    let text = format!("Click beside the map to add this {kind} box, linked to the selected one.");
    (
        text + " Drag one box onto another to link them.",
        &[("Esc", "select"), PAN],
    )
}

fn select(scope: &mut Scope, stroke: &mut Stroke) {
    stroke.hold = match take_hold(scope, stroke.origin) {
        Hold::Sheet => panels::grab(scope, stroke.origin)
            .or_else(|| marquee::grab(scope, stroke.origin, stroke.keys))
            .or_else(|| place_names::grab(scope, stroke.origin))
            .unwrap_or(Hold::Sheet),
        hold => hold,
    };
}

fn take_hold(scope: &mut Scope, point: Point) -> Hold {
    let project = scope.project;
    if let Some(pile) = project
        .piles
        .iter()
        .rev()
        .find(|pile| pile.covers(point) && scope.desk.can_change(MapLayer::Counters))
    {
        let chosen = scope.desk.selected_units();
        let is_part =
            !chosen.is_empty() && chosen.iter().all(|unit| pile.ids().any(|id| id == unit));
        return Hold::Units(if is_part {
            chosen.to_vec()
        } else {
            pile.ids().cloned().collect()
        });
    }
    let Some((id, site)) = project.sheet.box_at(point) else {
        return Hold::Sheet;
    };
    scope.desk.selection = Selection::Box(id.clone());
    Hold::Box(id.clone(), site.rect.center() - point)
}

/// What a box that is dragged to a point would be joined to: another box or, for an entry box, a hex.
pub fn link_target(project: &Project, held: &BoxId, point: Point) -> Option<SheetPlace> {
    let other = project
        .sheet
        .boxes
        .iter()
        .find(|(id, site)| *id != held && site.rect.contains(point));
    let is_entry = project
        .sheet
        .boxes
        .get(held)
        .is_some_and(|site| site.kind == BoxKind::Entry);
    other.map(|(id, _)| SheetPlace::Box(id.clone())).or(project
        .place_at(point)
        .filter(|place| is_entry && matches!(place, SheetPlace::Hex(_))))
}

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let project = scope.project;
    match &stroke.hold {
        Hold::Sheet => scope
            .desk
            .camera
            .pan((point - stroke.origin) * scope.desk.camera.scale),
        // Over something that it can be joined to, the box springs back to where it was.
        Hold::Box(id, _) if link_target(project, id, point).is_some() => {
            scope.actions.push(Action::Abandon(stroke.gesture))
        }
        Hold::Box(id, offset) => {
            let Some((site, card)) = project
                .sheet
                .boxes
                .get(id)
                .and_then(|site| Some((site, project.sheet.card_of(&site.track)?)))
            else {
                return;
            };
            let path = paths::track_box(&site.track, id);
            let at = card.at(point + *offset);
            scope.edit_within(
                stroke.gesture,
                format!("Move {}", scope.game().name_of(Kind::Box, id)),
                move |edit, _| edit.move_box(&path, at),
            );
        }
        _ => {}
    }
}

fn release(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let project = scope.project;
    match (stroke.hold.clone(), stroke.has_moved) {
        (Hold::Units(units), has_moved) => {
            if let Some(place) = project.place_at(point)
                && has_moved
            {
                put(
                    scope,
                    units
                        .iter()
                        .map(|unit| (unit.clone(), spot_of(project, &place)))
                        .collect(),
                );
            }
            scope.desk.selection = Selection::Units(units);
        }
        (Hold::Box(id, _), true) => match (
            link_target(project, &id, point),
            project.sheet.boxes.get(&id),
        ) {
            (Some(SheetPlace::Box(other)), _) => scope.edit("Link boxes", move |edit, _| {
                edit.set_link(&id, &other, true)
            }),
            (Some(SheetPlace::Hex(hex)), Some(site)) => {
                let list = paths::track_box(&site.track, &id).key("hexes");
                scope.edit("Add an entry hex", move |edit, _| {
                    edit.set_hexes(&list, &[hex], true)
                });
            }
            _ => {}
        },
        (Hold::Sheet, false) if scope.desk.map.tool == Tool::BOX => add_box(
            scope,
            scope.desk.map.box_kind.unwrap_or(BoxKind::Town),
            point,
        ),
        (Hold::Sheet | Hold::Name { .. }, false) => {
            let track = project
                .sheet
                .cards
                .iter()
                .find(|card| card.rect.contains(point))
                .and_then(|card| card.track.clone());
            scope.desk.selection = match project.place_at(point) {
                Some(SheetPlace::Hex(hex)) => Selection::Hex(hex),
                _ => track.map_or(Selection::Nothing, Selection::Track),
            };
        }
        _ => {}
    }
}

/// Adds a box below the selected one, or else the lowest: a town to begin with, and then a stretch of road.
pub fn extend_track(scope: &mut Scope, track: &TrackId) {
    let sheet = &scope.project.sheet;
    let Some(card) = sheet.card_of(track) else {
        return;
    };
    let sites = || sheet.boxes.iter().filter(|(_, site)| site.track == *track);
    let selected = sites().find(|(id, _)| scope.desk.selection == Selection::Box((*id).clone()));
    let lowest =
        || sites().max_by(|(_, a), (_, b)| a.rect.center().y.total_cmp(&b.rect.center().y));
    let (kind, below) = match selected.or_else(lowest) {
        Some((_, site)) => (BoxKind::Travel, site.rect.center() + (0.0, 2.4 * HEX_WIDTH)),
        None => (BoxKind::Town, card.point(Point::new(3.3, 2.4))),
    };
    add_box_to(scope, card, kind, below);
}

fn add_box(scope: &mut Scope, kind: BoxKind, point: Point) {
    match scope.project.sheet.card_near(point) {
        Some(card) => add_box_to(scope, card, kind, point),
        None => {
            scope.desk.notice = Some(Notice::problem(
                "Boxes go on the track's card, beside the map.",
            ))
        }
    }
}

/// The box that a new one on a card follows on from.
fn box_before<'a>(scope: &'a Scope, card: &Card) -> Option<&'a BoxId> {
    let Selection::Box(id) = &scope.desk.selection else {
        return None;
    };
    let site = scope.project.sheet.boxes.get(id)?;
    if Some(&site.track) == card.track.as_ref() && site.kind != BoxKind::Entry {
        Some(id)
    } else {
        None
    }
}

/// Where on the sheet a click at a point would put a box.
pub fn place_for_new_box(scope: &Scope, card: &Card, kind: BoxKind, point: Point) -> Point {
    let wanted = card.at(point);
    let track = card
        .track
        .as_ref()
        .and_then(|id| scope.game().tracks.get(id));
    let free = track.and_then(|track| {
        TrackLayout::of(track).free_place_for_new(kind, wanted, box_before(scope, card))
    });
    card.point(free.unwrap_or(wanted))
}

/// The box goes to the free place nearest to the point.
fn add_box_to(scope: &mut Scope, card: &Card, kind: BoxKind, point: Point) {
    let last = box_before(scope, card).cloned();
    let card = card.clone();
    let at = card.at(point);
    scope.edit(format!("Add {} box", kind.word()), move |edit, desk| {
        let track = match &card.track {
            Some(track) => track.clone(),
            None => edit.add_track(None)?,
        };
        if card.track.is_none() && card.beside == Beside::West {
            edit.set(&paths::track(&track).key("beside"), "west")?;
        }
        let id = edit.add_box(&track, kind, at)?;
        // Boxes are mostly laid in the order of march, so each follows on from the last.
        if let Some(last) = last {
            edit.set_link(&last, &id, true)?;
        }
        // Only now, because a new link can shift the boxes that are laid out automatically.
        let middle = card.point(edit.move_box_clear(&id)?.unwrap_or(at));
        if !desk.camera.visible().contains(middle) {
            desk.camera.reveal(middle);
        }
        if kind == BoxKind::Entry {
            desk.pick_hexes(
                paths::track_box(&track, &id).key("hexes"),
                "Click the hexes that this entry box leads to.".into(),
                false,
            );
        }
        desk.selection = Selection::Box(id);
        Ok(())
    });
}

/// A place as a set-up writes it.
pub fn spot_of(project: &Project, place: &SheetPlace) -> Spot {
    match place {
        SheetPlace::Hex(hex) => project.ground().label(*hex).as_str().into(),
        SheetPlace::Box(id) => id.as_str().into(),
    }
}

fn put(scope: &mut Scope, spots: Vec<(UnitId, Spot)>) {
    let name = match &spots[..] {
        [(unit, _)] => format!("Set up {}", scope.game().name_of(Kind::Unit, unit)),
        _ => format!("Set up {} units", spots.len()),
    };
    scope.edit_scenario(name, move |edit, _, scenario| {
        spots
            .iter()
            .try_for_each(|(unit, spot)| edit.set_up(scenario, &[unit.as_str().into()], spot))
    });
}

/// Sets up what has been dropped on a hex or box. More units than a hex holds spread around it.
pub fn set_up(scope: &mut Scope, forces: &[ForceId], place: &SheetPlace) {
    let project = scope.project;
    if scope.desk.map.locked.contains(&MapLayer::Counters) {
        return scope.desk.notice = Some(Notice::problem(
            "The counters are locked. Unlock them under Layers.",
        ));
    }
    let units: Vec<_> = forces
        .iter()
        .flat_map(|force| project.game().units_of(force.as_str()))
        .cloned()
        .collect();
    let spots = match place {
        SheetPlace::Hex(hex) if units.len() > 1 => {
            let hexes = spread(&Board::compile(&project.in_force), &units, *hex);
            units
                .iter()
                .cloned()
                .zip(
                    hexes
                        .into_iter()
                        .map(|hex| spot_of(project, &SheetPlace::Hex(hex))),
                )
                .collect()
        }
        _ => units
            .iter()
            .map(|unit| (unit.clone(), spot_of(project, place)))
            .collect(),
    };
    if !units.is_empty() {
        put(scope, spots);
        scope.desk.selection = Selection::Units(units);
    }
}

//! Adding, moving and linking the boxes of an approach track.

use super::{Hint, Kit, PAN, Stroke, arrange};
use crate::state::{Action, Desk, Notice, Project, Scope, Selection, Tool};
use kurbo::Point;
use sandtable_format::hex::HEX_WIDTH;
use sandtable_format::model::{
    Beside, BoxId, BoxKind, Game, Kind, SheetPlace, TrackId, TrackLayout, paths,
};
use sandtable_scene::Card;

/// It moves what the Select tool moves, but a click on nothing adds a box.
pub const BOX: Kit = Kit {
    drag: arrange::drag,
    release: arrange::release,
    ..Kit::new(Tool::BOX, arrange::take_hold, hint)
};

fn kind_in_hand(desk: &Desk) -> BoxKind {
    desk.map.box_kind.unwrap_or(BoxKind::Town)
}

fn hint(desk: &Desk, _: &Game) -> Hint {
    let kind = kind_in_hand(desk).word();
    let text = format!("Click beside the map to add this {kind} box, linked to the selected one.");
    (
        text + " Drag one box onto another to link them.",
        &[("Esc", "select"), PAN],
    )
}

/// What a box that is dragged to a point would be joined to: another box or, for an entry box, a hex.
pub fn link_target(project: &Project, held: &BoxId, point: Point) -> Option<SheetPlace> {
    let boxes = &project.sheet.boxes;
    for (id, site) in boxes {
        if id != held && site.rect.contains(point) {
            return Some(SheetPlace::Box(id.clone()));
        }
    }
    if boxes.get(held)?.kind == BoxKind::Entry
        && let Some(SheetPlace::Hex(hex)) = project.place_at(point)
    {
        return Some(SheetPlace::Hex(hex));
    }
    None
}

/// Moves a box that is held at `point`, so that its centre is at `centre`.
pub(super) fn drag(scope: &mut Scope, stroke: &Stroke, id: &BoxId, point: Point, centre: Point) {
    let project = scope.project;
    // Over something that it can be joined to, the box springs back to where it was.
    if link_target(project, id, point).is_some() {
        scope.actions.push(Action::Abandon(stroke.gesture));
        return;
    }
    let Some(site) = project.sheet.boxes.get(id) else {
        return;
    };
    let Some(card) = project.sheet.card_of(&site.track) else {
        return;
    };
    let path = paths::track_box(&site.track, id);
    let at = card.at(centre);
    let name = format!("Move {}", scope.game().name_of(Kind::Box, id));
    scope.edit_within(stroke.gesture, name, move |edit, _| {
        edit.move_box(&path, at)
    });
}

/// Joins a box to whatever it is dropped on.
pub(super) fn link(scope: &mut Scope, id: BoxId, point: Point) {
    let project = scope.project;
    match link_target(project, &id, point) {
        Some(SheetPlace::Box(other)) => scope.edit("Link boxes", move |edit, _| {
            edit.set_link(&id, &other, true)
        }),
        Some(SheetPlace::Hex(hex)) => {
            let Some(site) = project.sheet.boxes.get(&id) else {
                return;
            };
            let list = paths::track_box(&site.track, &id).key("hexes");
            scope.edit("Add an entry hex", move |edit, _| {
                edit.set_hexes(&list, &[hex], true)
            });
        }
        None => {}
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

/// Adds a box of the kind in hand.
pub(super) fn add_box(scope: &mut Scope, point: Point) {
    let kind = kind_in_hand(scope.desk);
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

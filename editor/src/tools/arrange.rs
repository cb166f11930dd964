//! The tools that select and move things: track boxes and counters.

use super::{Hold, Stroke};
use crate::state::{Action, Layer, Notice, Project, Scope, Selection, Tool};
use kurbo::Point;
use sandtable_engine::board::{Board, Position};
use sandtable_engine::check::Mark;
use sandtable_engine::hex::Hex;
use sandtable_engine::model::{BoxId, BoxKind, ForceId, Kind, Spot, UnitId, paths};
use sandtable_engine::{rules::Situation, scene::BoxSite};

pub(super) fn press(scope: &mut Scope, point: Point) -> Hold {
    let project = scope.project;
    if let Some(pile) =
        project.piles.iter().rev().find(|pile| pile.covers(point) && scope.desk.can_change(Layer::Counters))
    {
        let chosen = scope.desk.selected_units();
        let is_part = !chosen.is_empty() && chosen.iter().all(|unit| pile.ids().any(|id| id == unit));
        return Hold::Units(if is_part { chosen.to_vec() } else { pile.ids().cloned().collect() });
    }
    let Some((id, site)) = project.sheet.box_at(point) else { return Hold::Sheet };
    scope.desk.selection = Selection::Box(id.clone());
    Hold::Box(id.clone(), site.rect.center() - point)
}

/// What a box that is dragged to a point would be joined to: another box or, for an entry box, a hex.
pub fn link_target(project: &Project, held: &BoxId, point: Point) -> Option<Mark> {
    let other = project.sheet.boxes.iter().find(|(id, site)| *id != held && site.rect.contains(point));
    let is_entry = project.sheet.boxes.get(held).is_some_and(|site| site.kind == BoxKind::Entry);
    other
        .map(|(id, _)| Mark::Box(id.clone()))
        .or(project.place_at(point).filter(|place| is_entry && matches!(place, Mark::Hex(_))))
}

pub(super) fn drag(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let project = scope.project;
    match &stroke.hold {
        Hold::Sheet => scope.desk.camera.pan((point - stroke.origin) * scope.desk.camera.scale),
        // Over something that it can be joined to, the box springs back to where it was.
        Hold::Box(id, _) if link_target(project, id, point).is_some() => {
            scope.actions.push(Action::Abandon(stroke.gesture))
        }
        Hold::Box(id, offset) => {
            let Some((site, card)) =
                project.sheet.boxes.get(id).and_then(|site| Some((site, project.sheet.card_of(&site.track)?)))
            else {
                return;
            };
            let (path, at) = (paths::track_box(&site.track, id), card.at(point + *offset));
            scope.edit_within(
                stroke.gesture,
                format!("Move {}", scope.game().name_of(Kind::Box, id)),
                move |edit, _| edit.move_box(&path, at),
            );
        }
        _ => {}
    }
}

pub(super) fn release(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let project = scope.project;
    match (stroke.hold.clone(), stroke.has_moved) {
        (Hold::Units(units), has_moved) => {
            if let Some(place) = project.place_at(point).filter(|_| has_moved) {
                put(scope, units.iter().map(|unit| (unit.clone(), spot_of(project, &place))).collect());
            }
            scope.desk.selection = Selection::Units(units);
        }
        (Hold::Box(id, _), true) => match (link_target(project, &id, point), project.sheet.boxes.get(&id)) {
            (Some(Mark::Box(other)), _) => scope.edit("Link boxes", move |edit, _| edit.set_link(&id, &other, true)),
            (Some(Mark::Hex(hex)), Some(site)) => {
                let list = paths::track_box(&site.track, &id).key("hexes");
                scope.edit("Add an entry hex", move |edit, _| edit.set_hexes(&list, &[hex], true));
            }
            _ => {}
        },
        (Hold::Sheet, false) if scope.desk.tool == Tool::Box => add_box(scope, point),
        (Hold::Sheet, false) => {
            let track =
                project.sheet.cards.iter().find(|card| card.rect.contains(point)).and_then(|card| card.track.clone());
            scope.desk.selection = match project.place_at(point) {
                Some(Mark::Hex(hex)) => Selection::Hex(hex),
                _ => track.map_or(Selection::Nothing, Selection::Track),
            };
        }
        _ => {}
    }
}

fn add_box(scope: &mut Scope, point: Point) {
    let Some(card) = scope.project.sheet.card_near(point) else {
        return scope.desk.notice = Some(Notice::problem("Boxes go on the track's card, beside the map."));
    };
    let (kind, track, at) = (scope.desk.box_kind.unwrap_or(BoxKind::Town), card.track.clone(), card.at(point));
    let leads_on = |(id, site): &(&BoxId, &BoxSite)| {
        scope.desk.selection == Selection::Box((*id).clone())
            && Some(&site.track) == track.as_ref()
            && site.kind != BoxKind::Entry
    };
    let last = scope.project.sheet.boxes.iter().find(leads_on).map(|(id, _)| id.clone());
    scope.edit(format!("Add {} box", kind.word()), move |edit, desk| {
        let track = track.map_or_else(|| edit.add_track(None), Ok)?;
        let id = edit.add_box(&track, kind, at)?;
        // Boxes are mostly laid in the order of march, so each follows on from the last.
        if let Some(last) = last {
            edit.set_link(&last, &id, true)?;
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

fn spot_of(project: &Project, place: &Mark) -> Spot {
    match place {
        Mark::Hex(hex) => project.ground().label(*hex).as_str().into(),
        Mark::Box(id) => id.as_str().into(),
    }
}

fn put(scope: &mut Scope, spots: Vec<(UnitId, Spot)>) {
    let name = match &spots[..] {
        [(unit, _)] => format!("Set up {}", scope.game().name_of(Kind::Unit, unit)),
        _ => format!("Set up {} units", spots.len()),
    };
    scope.edit_scenario(name, move |edit, _, scenario| {
        spots.iter().try_for_each(|(unit, spot)| edit.set_up(scenario, &[unit.as_str().into()], spot))
    });
}

/// Sets up what has been dropped on a hex or box. More units than a hex holds spread around it.
pub fn set_up(scope: &mut Scope, forces: &[ForceId], place: &Mark) {
    let project = scope.project;
    if scope.desk.map.locked.contains(&Layer::Counters) {
        return scope.desk.notice = Some(Notice::problem("The counters are locked. Unlock them under Layers."));
    }
    let units: Vec<_> = forces.iter().flat_map(|force| project.game().units_of(force.as_str())).cloned().collect();
    let spots = match place {
        Mark::Hex(hex) if units.len() > 1 => spread(project, &units, *hex),
        _ => units.iter().map(|unit| (unit.clone(), spot_of(project, place))).collect(),
    };
    if !units.is_empty() {
        put(scope, spots);
        scope.desk.selection = Selection::Units(units);
    }
}

fn spread(project: &Project, units: &[UnitId], centre: Hex) -> Vec<(UnitId, Spot)> {
    use sandtable_engine::board::Place;
    let (board, ground) = (Board::compile(&project.in_force), project.ground());
    let position = Position::set_up(&board);
    let start = Situation::new(&board, &position, 1);
    let mut hexes: Vec<_> = ground
        .layout
        .disc(centre, 12)
        .into_iter()
        .filter(|&hex| ground.contains(hex))
        .map(|hex| (hex, Vec::new()))
        .collect();
    hexes.sort_by_key(|(hex, _)| ground.layout.distance(centre, *hex));
    let mut place = |id: &UnitId| {
        let unit = board.unit(id.as_str())?;
        hexes.iter_mut().find_map(|(hex, comers)| {
            let mut with = [&comers[..], &[unit]].concat();
            with.sort();
            start.arrive(&with, Place::Hex(*hex), false).ok()?;
            *comers = with;
            Some(*hex)
        })
    };
    units.iter().map(|unit| (unit.clone(), spot_of(project, &Mark::Hex(place(unit).unwrap_or(centre))))).collect()
}

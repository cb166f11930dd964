//! The sheet in play: the counters, and the clicks and drags that give them orders.

use super::attack_marks;
use super::overlays::Overlays;
use crate::canvas::{Canvas, Stage, point, state_markers};
use crate::state::{PilesInPlay, PlaytestScreen, Project, Scope};
use crate::widgets::{self, pieces::Carried};
use egui::{Key, PointerButton, Ui};
use kurbo::{Point, Rect};
use sandtable_format::model::SheetPlace;
use sandtable_playtest::{Click, Playtest};
use sandtable_rules::board::{Place, UnitIx};
use std::collections::HashSet;
use std::sync::Arc;

/// How much of the sheet is kept in view around each place of the battle.
const SURROUNDINGS: kurbo::Size = kurbo::Size::new(6.0, 4.0);

/// Draws the sheet, and takes the pointer and the keyboard.
pub fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    canvas: &mut Canvas,
    playtest: &mut Playtest,
    screen: &mut PlaytestScreen,
) {
    let project = scope.project;
    follow_play(ui, scope, playtest);
    let needs_framing = !screen.is_framed && !ui.is_sizing_pass();
    screen.is_framed |= needs_framing;
    let is_picking_hex = screen.is_picking_hex;
    let marked_hex = screen.marked_hex;
    let piles = screen.piles(playtest, &project.sheet);
    let stage = canvas.show(ui, project, scope.desk, &piles.drawn, false);
    let marked_point = marked_hex.and_then(|hex| project.point_of(&SheetPlace::Hex(hex)));
    if needs_framing && let Some(field) = field_of_battle(project, playtest, piles) {
        let field = marked_point.map_or(field, |point| {
            field.union(Rect::from_center_size(point, SURROUNDINGS))
        });
        scope.desk.camera.close_in(field, project.sheet.frame);
        ui.ctx().request_repaint();
    }
    if !is_picking_hex {
        take_carried_counter(ui, project, &stage, playtest, piles);
        take_pointer(ui, scope, &stage, playtest, piles);
    } else if stage.response.clicked() {
        let place = stage
            .pointer()
            .and_then(|point| place_at(project, playtest, piles, point));
        screen.picked_hex = place.and_then(Place::hex);
        screen.is_picking_hex = screen.picked_hex.is_none();
    }
    if widgets::is_pressed(ui, Key::Escape) {
        screen.is_picking_hex = false;
        playtest.deselect();
    }
    // The pointer may have given an order.
    let piles = screen.piles(playtest, &project.sheet);
    let pointed_at = stage
        .pointer()
        .and_then(|point| place_at(project, playtest, piles, point));
    let overlays = Overlays {
        stage: &stage,
        project,
        playtest,
        piles,
        pointed_at,
    };
    attack_marks::under_counters(&overlays);
    overlays.under_counters();
    overlays.light_noted(marked_hex);
    stage.draw_pieces(project, scope.desk, &piles.drawn);
    state_markers::in_play(&stage, &playtest.state().situation(), &piles.drawn);
    overlays.over_counters();
    attack_marks::over_counters(&overlays);
    if let Some([from, to]) = stage.take_keyboard(project, scope.desk) {
        send_by_keyboard(playtest, piles, &from, &to);
    }
}

/// The keyboard's cursor clicks a place or, if it has come from another, carries the units of that there.
fn send_by_keyboard(
    playtest: &mut Playtest,
    piles: &PilesInPlay,
    from: &SheetPlace,
    to: &SheetPlace,
) {
    let mut click = Click::Plain;
    if from != to {
        playtest.pick_up(&units_at(piles, from));
        click = Click::Sending;
    }
    if let Some(place) = place_of(playtest, to) {
        playtest.point_at(place, &units_at(piles, to), click);
    }
}

fn units_at(piles: &PilesInPlay, place: &SheetPlace) -> Vec<UnitIx> {
    let there = piles.iter().filter(|(pile, _)| pile.place == *place);
    there.flat_map(|(_, pieces)| pieces.to_vec()).collect()
}

fn place_of(playtest: &Playtest, mark: &SheetPlace) -> Option<Place> {
    match mark {
        SheetPlace::Hex(hex) => Some(Place::Hex(*hex)),
        SheetPlace::Box(id) => playtest.board().track_box(id.as_str()).map(Place::Box),
    }
}

/// The part of the sheet in which counters stand, arrive and march, and that they fight for.
fn field_of_battle(project: &Project, playtest: &Playtest, piles: &PilesInPlay) -> Option<Rect> {
    let board = playtest.board();
    let mut places = Vec::new();
    let mut entrances = HashSet::new();
    for arrival in board.arrivals() {
        // Hundreds of reinforcements may share a whole edge of the map.
        if entrances.insert(Arc::as_ptr(&board[arrival].places)) {
            places.extend(board[arrival].places.iter().copied());
        }
    }
    for index in board.boxes() {
        places.push(Place::Box(index));
        places.extend(board[index].hexes.iter().copied().map(Place::Hex));
    }
    for objective in &board.objectives {
        places.extend(objective.hexes.iter().copied().map(Place::Hex));
    }
    let points = places
        .into_iter()
        .filter_map(|it| project.point_of(&board.sheet_place(it)?));
    let points = piles.iter().map(|(pile, _)| pile.point).chain(points);
    points
        .map(|point| Rect::from_center_size(point, SURROUNDINGS))
        .reduce(|all, one| all.union(one))
}

/// Brings into view the unit that a new question is about.
fn follow_play(ui: &Ui, scope: &mut Scope, playtest: &Playtest) {
    let id = egui::Id::unique("moment in view");
    let now = playtest.timeline().now();
    let last_seen = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), now));
    if last_seen != now
        && let Some(place) = place_in_question(playtest)
        && let Some(point) = scope.project.point_of(&place)
    {
        scope.desk.camera.reveal(point);
    }
}

/// Where the unit is that the awaited choice or roll is about.
fn place_in_question(playtest: &Playtest) -> Option<SheetPlace> {
    let state = playtest.state();
    state.pending()?;
    let to_pick = state.pick().and_then(|(_, among)| among.first().copied());
    let unit = to_pick.or(playtest.selected().first().copied())?;
    playtest.board().sheet_place(state.position()[unit].at)
}

/// A pile in a box overhangs it, and counts as the box.
fn place_at(
    project: &Project,
    playtest: &Playtest,
    piles: &PilesInPlay,
    point: Point,
) -> Option<Place> {
    match piles.at(point) {
        Some((pile, _)) => place_of(playtest, &pile.place),
        None => place_of(playtest, &project.place_at(point)?),
    }
}

/// A counter that is dragged from a tray lights its places, and is put where it is dropped.
fn take_carried_counter(
    ui: &Ui,
    project: &Project,
    stage: &Stage,
    playtest: &mut Playtest,
    piles: &PilesInPlay,
) {
    let Some(carried) = egui::DragAndDrop::payload::<Carried>(ui.ctx()) else {
        return;
    };
    let Some(unit) = carried
        .0
        .first()
        .and_then(|id| playtest.board().unit(id.as_str()))
    else {
        return;
    };
    if playtest.selected() != [unit] {
        playtest.select(vec![unit]);
    }
    if let Some(point) = stage.pointer()
        && let Some(place) = place_at(project, playtest, piles, point)
        && stage.response.dnd_release_payload::<Carried>().is_some()
    {
        playtest.point_at(place, &[], Click::Sending);
    }
}

fn take_pointer(
    ui: &Ui,
    scope: &mut Scope,
    stage: &Stage,
    playtest: &mut Playtest,
    piles: &PilesInPlay,
) {
    let response = &stage.response;
    let Some(pointer) = response.interact_pointer_pos() else {
        return;
    };
    if stage.is_panning {
        return;
    }
    let here = stage.camera.to_sheet(point(pointer));
    if response.drag_started_by(PointerButton::Primary) {
        let origin = ui
            .input(|input| input.pointer.press_origin())
            .unwrap_or(pointer);
        let is_carrying = pick_up_at(playtest, piles, stage.camera.to_sheet(point(origin)));
        ui.data_mut(|data| data.insert_temp(response.id, is_carrying));
    }
    let is_carrying = ui.data(|data| data.get_temp(response.id)).unwrap_or(false);
    if response.dragged_by(PointerButton::Primary) && !is_carrying {
        scope
            .desk
            .camera
            .pan(point(response.drag_delta().to_pos2()).to_vec2());
    }
    let is_dropped = is_carrying && response.drag_stopped_by(PointerButton::Primary);
    if response.secondary_clicked() || is_dropped {
        click_at(scope.project, playtest, piles, here, Click::Sending);
    } else if response.clicked() {
        click_at(scope.project, playtest, piles, here, Click::Plain);
    }
}

/// Returns whether there is a pile there that can be carried.
fn pick_up_at(playtest: &mut Playtest, piles: &PilesInPlay, point: Point) -> bool {
    let Some((_, units)) = piles.at(point) else {
        return false;
    };
    if !playtest.can_carry(units) {
        return false;
    }
    if !units.iter().any(|unit| playtest.selected().contains(unit)) {
        playtest.pick_up(units);
    }
    true
}

fn click_at(
    project: &Project,
    playtest: &mut Playtest,
    piles: &PilesInPlay,
    point: Point,
    click: Click,
) {
    let Some(place) = place_at(project, playtest, piles, point) else {
        return playtest.deselect();
    };
    if let Some((_, units)) = piles.at(point) {
        return playtest.point_at(place, units, click);
    }
    // Beside its counters, a place stands for them too, unless units are being moved.
    let is_moving = !playtest.selected().is_empty() && playtest.state().combat_kind().is_none();
    let units = match playtest.board().sheet_place(place) {
        Some(place) if !is_moving => units_at(piles, &place),
        _ => Vec::new(),
    };
    playtest.point_at(place, &units, click);
}

//! The sheet in play: the counters, and the clicks and drags that give them orders.

use super::overlays::Overlays;
use crate::canvas::{Canvas, Stage, point};
use crate::state::{Playtest, Project, Scope};
use crate::widgets;
use egui::{Key, PointerButton, Ui};
use kurbo::{Point, Rect};
use sandtable_format::model::SheetPlace;
use sandtable_rules::board::{Place, UnitIx};

pub fn show(ui: &mut Ui, scope: &mut Scope, canvas: &mut Canvas, playtest: &mut Playtest) {
    let project = scope.project;
    follow_play(ui, scope, playtest);
    let stage = canvas.show(ui, project, scope.desk, &playtest.piles.drawn, false);
    if !ui.is_sizing_pass() && std::mem::take(&mut playtest.is_new) {
        if let Some(field) = field_of_battle(project, playtest) {
            scope.desk.camera.close_in(field);
        }
        playtest.changes += 1;
    }
    take_pointer(ui, scope, &stage, playtest);
    if widgets::is_pressed(ui, Key::Escape) {
        playtest.deselect();
    }
    let pointed_at = stage
        .pointer()
        .and_then(|point| place_at(project, playtest, point));
    let overlays = Overlays {
        stage: &stage,
        project,
        playtest,
        pointed_at,
    };
    overlays.under_counters();
    stage.draw_pieces(project, scope.desk, &playtest.piles.drawn);
    overlays.over_counters();
    if let Some([from, to]) = stage.take_keyboard(project, scope.desk) {
        if from != to {
            playtest.pick_up(&units_at(playtest, &from));
        }
        if let Some(place) = place_of(playtest, &to) {
            playtest.point_at(place, &units_at(playtest, &to), from != to);
        }
    }
}

fn units_at(playtest: &Playtest, mark: &SheetPlace) -> Vec<UnitIx> {
    playtest
        .piles
        .iter()
        .filter(|(pile, _)| pile.place == *mark)
        .flat_map(|(_, pieces)| pieces.to_vec())
        .collect()
}

fn place_of(playtest: &Playtest, mark: &SheetPlace) -> Option<Place> {
    match mark {
        SheetPlace::Hex(hex) => Some(Place::Hex(*hex)),
        SheetPlace::Box(id) => playtest.board().track_box(id.as_str()).map(Place::Box),
    }
}

/// The part of the sheet on which counters stand or will arrive.
fn field_of_battle(project: &Project, playtest: &Playtest) -> Option<Rect> {
    let board = playtest.board();
    let entries = board.arrivals().flat_map(|arrival| &board[arrival].places);
    let from_tracks = board
        .boxes()
        .flat_map(|index| &board[index].hexes)
        .map(|&hex| Place::Hex(hex));
    let entries = entries
        .copied()
        .chain(from_tracks)
        .filter_map(|place| project.point_of(&board.sheet_place(place)?));
    let points = playtest
        .piles
        .iter()
        .map(|(pile, _)| pile.point)
        .chain(entries);
    points
        .map(|point| Rect::from_center_size(point, (6.0, 4.0)))
        .reduce(|all, one| all.union(one))
}

/// Brings into view the unit that a new question is about.
fn follow_play(ui: &Ui, scope: &mut Scope, playtest: &Playtest) {
    let id = egui::Id::unique("moment in view");
    let now = playtest.timeline().now();
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), now)) != now
        && playtest.state().pending().is_some()
    {
        let unit = playtest
            .state()
            .pick()
            .and_then(|(_, among)| among.first().copied())
            .or(playtest.selected().first().copied());
        let mark = unit.and_then(|unit| {
            playtest
                .board()
                .sheet_place(playtest.state().position()[unit].at)
        });
        if let Some(point) = mark.and_then(|mark| scope.project.point_of(&mark)) {
            scope.desk.camera.reveal(point);
        }
    }
}

/// A pile in a box overhangs it, and counts as the box.
fn place_at(project: &Project, playtest: &Playtest, point: Point) -> Option<Place> {
    let pile = playtest.piles.at(point);
    place_of(
        playtest,
        &pile
            .map(|(pile, _)| pile.place.clone())
            .or_else(|| project.place_at(point))?,
    )
}

fn take_pointer(ui: &Ui, scope: &mut Scope, stage: &Stage, playtest: &mut Playtest) {
    let response = &stage.response;
    let project = scope.project;
    let Some(here) = response
        .interact_pointer_pos()
        .map(|pos| stage.camera.to_sheet(point(pos)))
        .filter(|_| !stage.is_panning)
    else {
        return;
    };
    let pile_at =
        |playtest: &Playtest, point| playtest.piles.at(point).map(|(_, pieces)| pieces.to_vec());
    if response.drag_started_by(PointerButton::Primary) {
        let origin = ui
            .input(|input| input.pointer.press_origin())
            .map_or(here, |pos| stage.camera.to_sheet(point(pos)));
        let held = pile_at(playtest, origin).filter(|units| playtest.can_carry(units));
        ui.data_mut(|data| data.insert_temp(response.id, held.is_some()));
        if let Some(units) =
            held.filter(|units| !units.iter().any(|unit| playtest.selected().contains(unit)))
        {
            playtest.pick_up(&units);
        }
    }
    let is_carrying = ui.data(|data| data.get_temp(response.id)).unwrap_or(false);
    if response.dragged_by(PointerButton::Primary) && !is_carrying {
        scope
            .desk
            .camera
            .pan(point(response.drag_delta().to_pos2()).to_vec2());
    }
    let sends = response.secondary_clicked()
        || (is_carrying && response.drag_stopped_by(PointerButton::Primary));
    match place_at(project, playtest, here) {
        _ if !(sends || response.clicked()) => {}
        None => playtest.deselect(),
        Some(place) => {
            // Beside its counters, a place stands for them too, unless units are being moved.
            let is_moving =
                !playtest.selected().is_empty() && playtest.state().combat_kind().is_none();
            let mark = playtest.board().sheet_place(place).filter(|_| !is_moving);
            let pile = pile_at(playtest, here)
                .or_else(|| Some(units_at(playtest, &mark?)))
                .unwrap_or_default();
            playtest.point_at(place, &pile, sends);
        }
    }
}

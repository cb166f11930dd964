//! The sheet in play: the counters, where the selected ones can go, and the clicks that send them.

use crate::canvas::{Canvas, Stage, marks, point};
use crate::state::{Pile, Playtest, Project, Scope};
use crate::theme::ON_PAPER;
use crate::widgets;
use crate::words::count;
use egui::{Key, PointerButton, Ui};
use kurbo::Point;
use sandtable_engine::board::{Board, Place, UnitIx};
use sandtable_engine::check::Mark;
use sandtable_engine::rules::Destination;
use sandtable_engine::scene::Detail;

pub fn show(ui: &mut Ui, scope: &mut Scope, canvas: &mut Canvas, playtest: &mut Playtest) {
    let project = scope.project;
    let stage = canvas.show(ui, project, scope.desk, &playtest.piles, false);
    take_pointer(ui, scope, &stage, playtest);
    if widgets::is_pressed(ui, Key::Escape) && playtest.state().pending().is_none() {
        playtest.select(Vec::new());
    }
    let board = playtest.board();
    let lit: Vec<_> = match &playtest.reach {
        Ok(reach) => reach.places.iter().map(|(&place, way)| (place, Some(way))).collect(),
        Err(_) => playtest.landings.iter().map(|&(place, _)| (place, None)).collect(),
    };
    let visible = stage.camera.visible().inflate(3.0, 3.0);
    let is_visible = |mark: &Mark| project.point_of(mark).is_some_and(|point| visible.contains(point));
    let lit: Vec<_> =
        lit.into_iter().filter_map(|(place, way)| Some((Mark::of(board, place).filter(is_visible)?, way))).collect();
    stage.draw(|drawing| {
        lit.iter().for_each(|(mark, way)| {
            marks::legal(drawing, marks::outline(project, mark), way.is_some_and(|way| way.rolls > 0 || way.halts))
        })
    });
    let is_selected = |pile: &&Pile| units_of(board, pile).iter().any(|unit| playtest.selected().contains(unit));
    stage
        .draw(|drawing| playtest.piles.iter().filter(is_selected).for_each(|pile| marks::selected_pile(drawing, pile)));
    stage.draw_pieces(project, scope.desk, &playtest.piles);
    let pointed_at = stage.pointer().and_then(|point| place_at(project, playtest, point));
    if let Some((reach, path)) = playtest.reach.as_ref().ok().and_then(|reach| Some((reach, reach.path(pointed_at?)?)))
    {
        let points: Vec<_> = [reach.start().at]
            .into_iter()
            .chain(path)
            .filter_map(|place| project.point_of(&Mark::of(board, place)?))
            .collect();
        stage.draw(|drawing| marks::arrow(drawing, &points, stage.camera.scale));
    }
    lit.iter()
        .filter_map(|(mark, way)| Some((mark, (*way)?)))
        .for_each(|(mark, way)| price(&stage, project, mark, way));
}

fn price(stage: &Stage, project: &Project, mark: &Mark, way: &Destination) {
    let ink = if way.rolls > 0 || way.halts { ON_PAPER.warning } else { ON_PAPER.accent };
    match mark {
        Mark::Hex(hex) if stage.detail >= Detail::Plain => {
            marks::tag(stage, project.ground().layout.centre(*hex) + (0.0, 0.4), &way.cost.to_string(), ink)
        }
        Mark::Hex(_) => {}
        Mark::Box(id) => {
            let rolls = if way.rolls > 0 { format!(", {}", count(way.rolls as usize, "roll")) } else { String::new() };
            let top = project.sheet.boxes.get(id).map(|site| Point::new(site.rect.center().x, site.rect.y0 - 0.3));
            top.into_iter()
                .for_each(|at| marks::tag(stage, at, &format!("{}{rolls}", count(way.boxes as usize, "box")), ink));
        }
    }
}

fn units_of(board: &Board, pile: &Pile) -> Vec<UnitIx> {
    pile.ids().filter_map(|id| board.unit(id.as_str())).collect()
}

/// A pile in a box overhangs it, and counts as the box.
fn place_at(project: &Project, playtest: &Playtest, point: Point) -> Option<Place> {
    match playtest
        .piles
        .iter()
        .rev()
        .find(|pile| pile.covers(point))
        .map(|pile| pile.place.clone())
        .or_else(|| project.place_at(point))?
    {
        Mark::Hex(hex) => Some(Place::Hex(hex)),
        Mark::Box(id) => playtest.board().track_box(id.as_str()).map(Place::Box),
    }
}

fn take_pointer(ui: &Ui, scope: &mut Scope, stage: &Stage, playtest: &mut Playtest) {
    let (response, project) = (&stage.response, scope.project);
    let Some(here) =
        response.interact_pointer_pos().map(|pos| stage.camera.to_sheet(point(pos))).filter(|_| !stage.is_panning)
    else {
        return;
    };
    let pile_at = |playtest: &Playtest, point| {
        playtest.piles.iter().rev().find(|pile| pile.covers(point)).map(|pile| units_of(playtest.board(), pile))
    };
    let is_own = |playtest: &Playtest, units: &[UnitIx]| {
        units.iter().any(|&unit| playtest.board().acts_in(unit, playtest.state().phase()))
    };
    let is_free = playtest.state().pending().is_none();
    if response.drag_started_by(PointerButton::Primary) {
        let origin =
            ui.input(|input| input.pointer.press_origin()).map_or(here, |pos| stage.camera.to_sheet(point(pos)));
        let held = pile_at(playtest, origin).filter(|units| is_free && is_own(playtest, units));
        ui.data_mut(|data| data.insert_temp(response.id, held.is_some()));
        held.filter(|units| !units.iter().any(|unit| playtest.selected().contains(unit)))
            .into_iter()
            .for_each(|units| playtest.select_among(&units));
    }
    let is_carrying = ui.data(|data| data.get_temp(response.id)).unwrap_or(false);
    if response.dragged_by(PointerButton::Primary) && !is_carrying {
        scope.desk.camera.pan(point(response.drag_delta().to_pos2()).to_vec2());
    }
    let is_sent = response.secondary_clicked() || (is_carrying && response.drag_stopped_by(PointerButton::Primary));
    if !(is_sent || response.clicked()) {
        return;
    }
    let place = place_at(project, playtest, here);
    let is_landing = playtest.landings.iter().any(|&(landing, _)| Some(landing) == place);
    let stands_there = playtest.selected().first().map(|&unit| playtest.state().position()[unit].at) == place;
    // With nothing selected, a click anywhere in a box picks up what is in it.
    let pile = pile_at(playtest, here).or_else(|| {
        Some(playtest.state().position().stack(place.filter(|_| playtest.selected().is_empty())?).to_vec())
    });
    match (pile.filter(|units| !units.is_empty()), place) {
        (Some(units), _)
            if is_free && !is_sent && !is_landing && (playtest.selected().is_empty() || is_own(playtest, &units)) =>
        {
            playtest.select_among(&units)
        }
        (_, Some(place)) if !playtest.selected().is_empty() && !stands_there => playtest.go_to(place),
        (_, None) if is_free => playtest.select(Vec::new()),
        _ => {}
    }
}

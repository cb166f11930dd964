//! Hiding forces, moving their markers on the map, and showing them.
//!
//! Nothing here asks which marker of a pair is real. So nothing that the bot does can tell.

use super::atlas::Atlas;
use super::errands::Errands;
use super::survey::Survey;
use super::track_movement;
use super::valuation::number;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{Input, View};
use sandtable_rules::rules::Factor;
use std::cmp::Reverse;

/// A force with fewer combat units is not worth a pair of markers.
const SMALLEST_FORCE: usize = 2;

/// A commander's own points cannot be spent while he is hidden, so his force stays in the open.
pub(super) fn is_worth_hiding(view: &View, force: &[UnitIx]) -> bool {
    let board = view.board();
    let fighters = force.iter().filter(|&&unit| board.is_combat(unit));
    view.situation().chart.rules.hidden.is_some()
        && fighters.count() >= SMALLEST_FORCE
        && force.iter().all(|&unit| board[unit].points == 0)
}

/// The orders to hide those of some pieces that can do so for nothing, the largest force first.
pub(super) fn orders_to_hide(
    atlas: &Atlas,
    survey: &Survey,
    view: &View,
    pieces: &[UnitIx],
) -> Vec<Input> {
    let position = view.position();
    let mut forces = track_movement::groups(atlas, view, pieces);
    for stack in pieces.chunk_by(|&a, &b| position[a].at == position[b].at) {
        if let Place::Hex(hex) = position[stack[0]].at
            && !atlas.worth.is_objective(hex)
            && !is_time_to_show(atlas, survey, view, Place::Hex(hex), stack)
        {
            forces.push(stack.to_vec());
        }
    }
    forces.retain(|force| is_worth_hiding(view, force) && view.cost_to_hide(force) == 0);
    forces.sort_by_key(|force| Reverse(force.len()));
    let orders = forces.into_iter().map(|force| Input::Hide(force, None));
    orders.collect()
}

/// A hidden force neither fights nor holds ground. So it shows itself once it could strike or be
/// struck, and where it has an objective to hold.
pub(super) fn is_time_to_show(
    atlas: &Atlas,
    survey: &Survey,
    view: &View,
    place: Place,
    force: &[UnitIx],
) -> bool {
    let board = view.board();
    if !atlas.routes.is_at_the_map(place) {
        return false;
    }
    let Some((hex, _)) = atlas.routes.way_in(board, place) else {
        return false;
    };
    let situation = view.situation();
    let fighters = force.iter().filter(|&&unit| board.is_combat(unit));
    let speeds = fighters.map(|&unit| number(situation.factor(unit, Factor::Move)));
    let striking_distance = speeds.fold(0.0, f32::max) as i32 + 1;
    let layout = board.ground().layout;
    let mut goals = atlas.landmarks.iter().flat_map(|it| &it.hexes);
    survey.outlook.turns_left <= 1.0
        || survey.threats[atlas.index(hex) as usize].striking > 0.0
        || survey.foes.any_within(hex, striking_distance, |_| true)
        || goals.any(|&goal| layout.distance(hex, goal) < striking_distance)
}

/// The path of a marker that is on the map or about to enter it. The second of a pair finds its
/// twin's errand taken, and so may go elsewhere.
pub(super) fn path_of_marker(
    atlas: &Atlas,
    survey: &Survey,
    errands: &mut Errands,
    view: &View,
    marker: UnitIx,
) -> Option<Vec<Place>> {
    let board = view.board();
    let march = view.march_of(&[marker]).ok()?;
    let force = view.position().troops(board, marker);
    let &leading = force
        .iter()
        .find(|&&it| board.is_combat(it))
        .or(force.first())?;
    let errand = errands.of_force(atlas, survey, view, &force, leading, march.at);
    let field = errand.field(atlas, survey, view.turn(), board[leading].class);
    let to_go = |index: u32| field.map_or(0, |field| field[index as usize]);
    let mut best = march
        .at
        .hex()
        .map(|hex| (to_go(atlas.index(hex)), march.at));
    let reach = view.situation().reach(march);
    for (&place, way) in &reach.places {
        let Some(index) = place.hex().map(|hex| atlas.index(hex)) else {
            continue;
        };
        let is_quiet = way.rolls == 0 && !way.is_in_passing;
        if is_quiet
            && !survey.cells[index as usize].is_beside_foe
            && best.is_none_or(|(least, _)| to_go(index) < least)
        {
            best = Some((to_go(index), place));
        }
    }
    reach.path(best?.1)
}

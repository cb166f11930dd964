//! Edits of the map that no check of a scenario can see, so that its board need not be compiled.
//!
//! Those checks ask of terrain only who may enter it, and what it costs where units come on. A check
//! that asks more has to be allowed for here.

use super::memory::PastRun;
use super::touched::{Aspect, Touched};
use crate::special::things_with_tests;
use sandtable_format::document::Value;
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model::Ground;
use sandtable_rules::board::{Board, Place};

/// Whether all that has changed since a run is place names, and terrain that bars the same units as
/// before where none of them starts.
pub(super) fn is_harmless_paint(last: &PastRun, now: &InForce) -> bool {
    let Some(board) = &last.board else {
        return false;
    };
    let touched = Touched::between(&last.in_force, now);
    if !touched.is_within(&[Aspect::Terrain, Aspect::WetHexes, Aspect::PlaceNames]) {
        return false;
    }
    let before = &*last.in_force.reading.ground;
    let after = &*now.reading.ground;
    let Some(painted) = after.changed_since(before) else {
        return false;
    };
    let painted: Vec<_> = painted.collect();
    if painted.is_empty() {
        return true;
    }
    // Whether a hidden force is seen at the start depends on the lie of the land.
    let tests = things_with_tests(&now.reading);
    if board.scenario.hides_forces() || tests.iter().any(|(_, it)| may_ask_about_terrain(it)) {
        return false;
    }
    bars_the_same(board, before, after, &painted)
        && !painted.iter().any(|&hex| is_start(board, hex))
}

/// A hex that is closed to all is never the same, since findings name its terrain.
fn bars_the_same(board: &Board, before: &Ground, after: &Ground, hexes: &[Hex]) -> bool {
    let classes = board.game().move_classes().len();
    for chart in board.charts() {
        for &hex in hexes {
            let is_open = |ground, class| chart.terrain_cost(ground, class, hex).is_some();
            // The chart's last column is for units that name no way of moving.
            let is_alike =
                (0..=classes).all(|class| is_open(before, class) == is_open(after, class));
            if !is_alike || !(0..classes.max(1)).any(|class| is_open(after, class)) {
                return false;
            }
        }
    }
    true
}

fn is_start(board: &Board, hex: Hex) -> bool {
    let place = Place::Hex(hex);
    !board.start().stack(place).is_empty()
        || board.arrivals().any(|it| board[it].places.contains(&place))
        || board.boxes().any(|it| board[it].hexes.contains(&hex))
}

/// A turn condition that changes a special rule may make it ask anything.
fn may_ask_about_terrain(value: &Value) -> bool {
    match value {
        Value::List(members) => members.iter().any(may_ask_about_terrain),
        Value::Table(entries) => entries.iter().any(|(key, value)| match &**key {
            "terrain" | "level" => true,
            "path" => value
                .as_text()
                .is_some_and(|path| path.starts_with("rules")),
            _ => may_ask_about_terrain(value),
        }),
        _ => false,
    }
}

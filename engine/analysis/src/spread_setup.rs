//! Setting up a force that is too large for one hex.

use sandtable_format::hex::Hex;
use sandtable_format::model::UnitId;
use sandtable_rules::board::{Board, Place, UnitIx};
use sandtable_rules::rules::Situation;

/// How many hexes from the centre a unit may be put.
const FARTHEST: i32 = 12;

/// For each unit, the nearest hex to the centre that has room for it. One that finds none has the
/// centre.
pub fn spread(board: &Board, units: &[UnitId], centre: Hex) -> Vec<Hex> {
    let ground = board.ground();
    let start = Situation::new(board, board.start(), board.first_turn());
    let mut stacks: Vec<_> = ground
        .layout
        .disc(centre, FARTHEST)
        .into_iter()
        .filter(|&hex| ground.contains(hex))
        .map(|hex| (hex, Vec::new()))
        .collect();
    stacks.sort_by_key(|(hex, _)| ground.layout.distance(centre, *hex));
    let mut hexes = Vec::new();
    for id in units {
        let hex = match board.unit(id.as_str()) {
            Some(unit) => add_to_first_with_room(&start, unit, &mut stacks),
            None => None,
        };
        hexes.push(hex.unwrap_or(centre));
    }
    hexes
}

/// `stacks` has each hex with the units that have been given it so far.
fn add_to_first_with_room(
    start: &Situation,
    unit: UnitIx,
    stacks: &mut [(Hex, Vec<UnitIx>)],
) -> Option<Hex> {
    let pays_to_enter = false;
    for (hex, stack) in stacks {
        let mut with_unit = [&stack[..], &[unit]].concat();
        with_unit.sort();
        if start
            .arrive(&with_unit, Place::Hex(*hex), pays_to_enter)
            .is_ok()
        {
            *stack = with_unit;
            return Some(*hex);
        }
    }
    None
}

//! Setting up a force that is too large for one hex.

use sandtable_format::hex::Hex;
use sandtable_format::model::UnitId;
use sandtable_rules::board::{Board, Place};
use sandtable_rules::rules::Situation;

/// For each unit, the nearest hex to the centre that has room for it. One that finds none has the centre.
pub fn spread(board: &Board, units: &[UnitId], centre: Hex) -> Vec<Hex> {
    let ground = board.ground();
    let start = Situation::new(board, board.start(), board.first_turn());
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
    units
        .iter()
        .map(|unit| place(unit).unwrap_or(centre))
        .collect()
}

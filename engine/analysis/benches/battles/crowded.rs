//! A battle of any size, to time the bots on.

use super::base_game::BASE_GAME;
use super::battle::Battle;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use sandtable_analysis::bots::Dice;

/// Two equal armies that fill the halves of a square map, for three turns.
pub fn crowded(units: u32, size: u32) -> Battle {
    Battle::new(format!("{units} units"), &game(units, size), "main")
}

fn game(units: u32, size: u32) -> String {
    let mut dice = Dice::seed_from_u64(1);
    let mut terrain = String::new();
    for _ in 0..size {
        for _ in 0..size {
            terrain += if dice.random_bool(0.2) { "w " } else { ". " };
        }
        terrain.push('\n');
    }
    let digits = size.to_string().len().max(2);
    let label = |column: u32, row: u32| format!("{column:0digits$}{row:0digits$}");
    let middle = label(size / 2, size / 2);
    let mut counters = String::from("[units]\n");
    let mut setup = String::from("[scenarios.main.setup]\n");
    for side in ["blue", "red"] {
        let mut places = Vec::from_iter(0..(size / 2 - 1) * size);
        places.shuffle(&mut dice);
        for (number, place) in (0..units / 2).zip(places) {
            let depth = place / size;
            let column = if side == "blue" {
                1 + depth
            } else {
                size - depth
            };
            counters += &format!(
                "{side}-{number} = {{ formation = '{side}s', type = 'infantry', combat = [4, 2], move = 4 }}\n"
            );
            setup += &format!("{side}-{number} = '{}'\n", label(column, 1 + place % size));
        }
    }
    format!(
        "{BASE_GAME}{counters}{setup}
        [scenarios.main]
        turns = 3
        victory.losses = {{ for = 'eliminated', points = 1 }}
        victory.middle = {{ for = 'hexes', where = '{middle}', points = 3 }}
        [rules]
        sequence = ['blue-move', 'blue-combat', 'red-move', 'red-combat']
        stacking.limit = 2
        zoc.stop = true
        combat = {{ table = 'attrition', advance = true }}
        [map]
        hexes = 'flat'
        shifted = 'even'
        columns = {size}
        rows = {size}
        zones = {{ west.edge = 'west', east.edge = 'east' }}
        terrain = '''\n{terrain}'''\n"
    )
}

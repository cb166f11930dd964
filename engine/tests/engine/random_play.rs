//! Random play, in which what the rules list is compared with what they accept.

use crate::cases::game_of;
use crate::helpers::{Dice, FORD, document, for_all};
use sandtable_check::Playable;
use sandtable_format::layers::Edition;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{Input, Pending, Purchase, State};
use std::collections::{BTreeSet, HashSet};

const CROWDED: &str = r#"
    phases = "move red, reinforce blue, move blue"
    paint = { 0805 = "w", 0806 = "m", 0704 = "~", 0705 = "w+t", 0604 = "-", 0507 = "w" }
    game.map.hexsides = { stream = ["0905/0804", "0906/0806"], river = ["0805/0706", "0507/0607"] }
    game.map.roads.road = ["0905 0805 0706 0606"]
    game.tracks.approach.capacity = 3
    game.scenarios.main.turns = 3
    game.scenarios.main.command_points.red.per_turn = 2
    game.scenarios.main.conditions.mud = { turns = 2, changes = [{ path = "terrain.clear.move", to = 2 }] }
    game.units = { colonel.move = 3, marshal.move = 3, duke.move = 2, horse.move = 4, galloper.move = 4 }
    mass = { 0507 = [1, 2], slough = [3, 5] }
    reinforcements.pool = { turn = 1, units = ["z", "one", "bow"], enter = ["0901", "0801"], draw = 2 }
    reinforcements.luck = { turn = 1, units = ["m06", "m07"], enter = "lane", chance = { die = "d6", on = "1-4" } }
    [setup]
    a = "gate"
    guns = "gate"
    marshal = "gate"
    b = "defile"
    galloper = "defile"
    colonel = "fork"
    staff = "bog"
    c = "0806"
    horse = "0805"
    x = "0606"
    y = "0803"
    duke = "0904"
"#;

const EVERY_OPTION: &str = "
    game.rules.track = { group_counts_as_one = true, pool_needs_commander = true }
    game.rules.pools.all_or_none = true
    game.rules.zoc = { stop = false, lock = true }
    game.rules.stacking.checked = 'end-of-phase'";

/// Some of the units of the side in play that stand in one place.
fn group(state: &State, dice: &mut Dice) -> Vec<UnitIx> {
    let board = state.board();
    let position = state.position();
    let ready: Vec<_> = board
        .units()
        .filter(|&unit| position[unit].at != Place::Off && board.acts_in(unit, state.phase()))
        .collect();
    if ready.is_empty() {
        return ready;
    }
    let first = dice.pick(&ready);
    position
        .stack(position[first].at)
        .iter()
        .copied()
        .filter(|&unit| unit == first || !dice.one_in(3))
        .collect()
}

/// Plays to the end, and shows `watch` each group that is about to be given an order.
pub fn play_out(
    playable: &Playable,
    dice: &mut Dice,
    orders: usize,
    mut watch: impl FnMut(&State, &[UnitIx]),
) {
    let mut state = playable.start();
    for _ in 0..5000 {
        if state.verdict().is_some() {
            return;
        }
        let mut units = group(&state, dice);
        for _ in 0..dice.below(orders) {
            if dice.one_in(2) {
                units = group(&state, dice);
            }
            let Ok(march) = state.march_of(&units) else {
                continue;
            };
            watch(&state, &units);
            let reach = state.situation().reach(march);
            let places: Vec<_> = reach
                .places
                .keys()
                .copied()
                .filter(|&place| place != Place::Off)
                .collect();
            let input = match dice.below(7) {
                0 => Input::Turn(units.clone()),
                1 | 2 => Input::Spend {
                    units: units.clone(),
                    on: dice.pick(&[Purchase::ExtraBox, Purchase::SkipDelay]),
                    by: units.last().copied().filter(|_| dice.one_in(2)),
                },
                _ if places.is_empty() => continue,
                _ => Input::Move(units.clone(), reach.path(dice.pick(&places)).unwrap()),
            };
            match state.after(&input) {
                Ok(next) => state = next,
                Err(refusal) => assert!(
                    !matches!(input, Input::Move(..)),
                    "{}",
                    refusal.explain(state.board())
                ),
            }
        }
        // Moves are tried only where the phase cannot end without them.
        let mut inputs = state.candidates();
        if state.after(&Input::End).is_ok() {
            inputs.retain(|input| {
                !matches!(
                    input,
                    Input::Move(..) | Input::Turn(_) | Input::Spend { .. }
                )
            });
        }
        let first = dice.below(inputs.len());
        inputs.rotate_left(first);
        state = inputs
            .iter()
            .find_map(|input| state.after(input).ok())
            .expect("some input is accepted");
        assert!(
            state
                .log()
                .iter()
                .all(|event| !event.describe(state.board()).is_empty())
        );
        assert!(
            state
                .situation()
                .overfull()
                .all(|place| matches!(place, Place::Hex(_))),
            "a box is overfull"
        );
    }
    panic!("the game does not end");
}

/// Every place to which some run of single steps is accepted, with lucky rolls.
fn accepted(start: &State, units: &[UnitIx]) -> BTreeSet<Place> {
    let board = start.board();
    let ground = start.board().ground();
    let anywhere: Vec<_> = ground
        .hexes()
        .map(Place::Hex)
        .chain(board.boxes().map(Place::Box))
        .chain([Place::Off])
        .collect();
    let mut places = BTreeSet::new();
    let mut seen = HashSet::new();
    let mut open = vec![start.clone()];
    while let Some(state) = open.pop() {
        let at = state.position()[units[0]].at;
        // Only for speed: one ring beyond the neighbours is enough to show that no step jumps.
        let is_near = |to: &Place| match (at, *to) {
            (Place::Hex(from), Place::Hex(to)) => {
                ground.layout.distance(from, to) <= 1 + i32::from(seen.is_empty())
            }
            _ => true,
        };
        for to in anywhere.iter().copied().filter(is_near).collect::<Vec<_>>() {
            let Ok(mut next) = state.after(&Input::Move(units.to_vec(), vec![to])) else {
                continue;
            };
            if let Some(die) = next.pending().and_then(Pending::die) {
                next = next.after(&Input::Roll(*die.totals().end())).unwrap();
            }
            assert_eq!(next.position()[units[0]].at, to);
            places.insert(to);
            if next
                .march_of(units)
                .is_ok_and(|march| seen.insert(format!("{march:?}")))
            {
                open.push(next);
            }
        }
    }
    places.remove(&start.position()[units[0]].at);
    places
}

fn listed_is_accepted(game: &str, games: u32, orders: usize) {
    let playable = Playable::new(&document(game), &Edition::default()).unwrap();
    let compared = std::cell::Cell::new(0);
    for_all(games, Dice::any(), |mut dice| {
        play_out(&playable, &mut dice, orders, |state, units| {
            let reach = state.situation().reach(state.march_of(units).unwrap());
            let listed: BTreeSet<_> = reach.places.keys().copied().collect();
            assert_eq!(
                listed,
                accepted(state, units),
                "{}",
                state.board().group_name(units)
            );
            compared.set(compared.get() + listed.len());
        });
    });
    assert!(
        compared.get() > 300,
        "only {} places were compared",
        compared.get()
    );
}

#[test]
fn the_places_listed_are_those_accepted_in_the_ford() {
    listed_is_accepted(FORD, 1, 3);
}

#[test]
fn the_places_listed_are_those_accepted_in_a_crowd() {
    listed_is_accepted(&game_of(CROWDED), 4, 10);
}

#[test]
fn the_places_listed_are_those_accepted_with_every_option() {
    listed_is_accepted(&game_of(&format!("{EVERY_OPTION}{CROWDED}")), 4, 10);
}

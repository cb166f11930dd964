//! What traffic costs: seeded marches of a whole schedule, with no fighting and no command points.

use crate::arrivals::{Approach, Force};
use crate::batch::Batch;
use crate::entry_turns::EntryTurns;
use sandtable_rules::board::{BoxIx, Place};
use sandtable_rules::play::State;
use std::collections::BTreeMap;

/// How many marches the figures are taken from.
pub const MARCHES: u32 = 40;

/// How one force fared.
#[derive(Clone, Debug)]
pub struct Passage {
    /// The force that marched.
    pub force: Force,
    /// The entry box that it headed for.
    pub entry: BoxIx,
    /// The mean turn on which its combat units entered, those that never did counting as the turn
    /// after the last.
    pub in_traffic: f64,
    /// The same figure, exact, with the track to itself.
    pub alone: f64,
}

/// Where the marches of a scenario get stuck, and what that costs each force.
#[derive(Clone, Debug, Default)]
pub struct Jams {
    /// Each box that was full, or whose way onto the map was, with the moves that combat units
    /// lost to it in an average march. The worst comes first.
    pub places: Vec<(Place, f64)>,
    /// Each force that has combat units and comes by a track.
    pub passages: Vec<Passage>,
}

impl Jams {
    /// Marches the whole schedule [`MARCHES`] times. It gives up once the answer is no longer
    /// wanted.
    pub fn find(start: State, is_cancelled: &dyn Fn() -> bool) -> Option<Self> {
        let board = start.board().clone();
        let seed = 1;
        let batch = Batch::new(start, Vec::new(), seed);
        let mut moves_lost = BTreeMap::<Place, usize>::new();
        let mut turns_on_map = vec![0; board.units().count()];
        for number in 0..MARCHES {
            if is_cancelled() {
                return None;
            }
            let mut entries = EntryTurns::new(batch.start());
            for player in batch.march(number, |_, state| entries.watch(state)) {
                for &(place, units) in player.hold_ups() {
                    *moves_lost.entry(place).or_default() += units;
                }
            }
            for (unit, turn) in entries.turns {
                turns_on_map[unit.index()] += board.turns + 1 - turn;
            }
        }
        let mut places: Vec<_> = moves_lost
            .into_iter()
            .filter(|&(_, moves)| moves > 0)
            .map(|(place, moves)| (place, moves as f64 / f64::from(MARCHES)))
            .collect();
        places.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let passages = Force::all(&board)
            .into_iter()
            .filter_map(|force| Passage::of(force, &batch, &turns_on_map))
            .collect();
        Some(Self { places, passages })
    }
}

impl Passage {
    /// `turns_on_map` has, for each unit, the turns from its entry to the end, over all marches.
    fn of(force: Force, batch: &Batch, turns_on_map: &[u32]) -> Option<Self> {
        let board = batch.start().board();
        // The route is the one that the marchers take, which need not be the quickest onto the map.
        let Approach { route, chances } = batch.approach_of(&force)?;
        let of_combat_units: Vec<_> = force
            .units
            .iter()
            .filter(|&&unit| board.is_combat(unit))
            .map(|unit| turns_on_map[unit.index()])
            .collect();
        if of_combat_units.is_empty() {
            return None;
        }
        let too_late = board.turns + 1;
        let total: u32 = of_combat_units.iter().sum();
        let turns_in_traffic = f64::from(total) / f64::from(MARCHES) / of_combat_units.len() as f64;
        let turns_alone: f64 = (1..too_late)
            .map(|turn| chances.on(turn) * f64::from(too_late - turn))
            .sum();
        Some(Self {
            force,
            entry: *route.last()?,
            in_traffic: f64::from(too_late) - turns_in_traffic,
            alone: f64::from(too_late) - turns_alone,
        })
    }
}

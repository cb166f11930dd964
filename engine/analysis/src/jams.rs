//! What traffic costs: seeded marches of a whole schedule, with no fighting and no command points.

use super::arrivals::{Approach, Force};
use super::batch::Batch;
use super::tally::Entries;
use sandtable_rules::board::{BoxIx, Place};
use sandtable_rules::play::State;
use std::collections::BTreeMap;

pub const MARCHES: u32 = 40;

/// How one force fared.
#[derive(Clone, Debug)]
pub struct Passage {
    pub force: Force,
    pub entry: BoxIx,
    /// The mean turn on which its combat units entered, those that never did counting as the turn after the last.
    pub in_traffic: f64,
    /// The same figure, exact, with the track to itself.
    pub alone: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Jams {
    /// Each box that was full, or whose way onto the map was, with the moves that combat units
    /// lost to it in an average march. The worst comes first.
    pub places: Vec<(Place, f64)>,
    pub passages: Vec<Passage>,
}

impl Jams {
    /// Gives up once the answer is no longer wanted.
    pub fn find(start: State, is_cancelled: &dyn Fn() -> bool) -> Option<Self> {
        let board = start.board().clone();
        let batch = Batch::new(start, Vec::new(), 1);
        let mut held = BTreeMap::<Place, usize>::new();
        let too_late = board.turns + 1;
        let mut turns_saved = vec![0; board.units().count()];
        for number in 0..MARCHES {
            (!is_cancelled()).then_some(())?;
            let mut entries = Entries::new(batch.start());
            let players = batch.march(number, |_, state| entries.watch(state));
            for &(place, units) in players.iter().flat_map(|player| player.hold_ups()) {
                *held.entry(place).or_default() += units;
            }
            for (unit, turn) in entries.turns {
                turns_saved[unit.index()] += too_late - turn;
            }
        }
        let passage = |force: Force| {
            // The route is the one that the marchers take, which need not be the quickest onto the map.
            let Approach { route, chances } = batch.approach_of(&force)?;
            let saved: Vec<_> = force
                .units
                .iter()
                .filter(|&&unit| board.is_combat(unit))
                .map(|unit| turns_saved[unit.index()])
                .collect();
            let in_traffic = f64::from(too_late)
                - f64::from(saved.iter().sum::<u32>()) / f64::from(MARCHES) / saved.len() as f64;
            let alone = f64::from(too_late)
                - (1..too_late)
                    .map(|turn| chances.on(turn) * f64::from(too_late - turn))
                    .sum::<f64>();
            (!saved.is_empty()).then_some(Passage {
                force,
                entry: *route.last()?,
                in_traffic,
                alone,
            })
        };
        let mut places: Vec<_> = held
            .into_iter()
            .filter(|&(_, units)| units > 0)
            .map(|(place, units)| (place, units as f64 / f64::from(MARCHES)))
            .collect();
        places.sort_by(|a, b| b.1.total_cmp(&a.1));
        Some(Self {
            places,
            passages: Force::all(&board).into_iter().filter_map(passage).collect(),
        })
    }
}

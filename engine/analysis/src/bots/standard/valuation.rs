//! What units, hexes and blows are worth, all on one scale: an average unit is 1.

use super::aims::Aims;
use rustc_hash::FxHashMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Die, Effects, Goal, Order, Per, Span, codes_in};
use sandtable_rules::board::{Board, Objective, UnitIx};
use sandtable_rules::rules::{Odds, Situation};

/// The share of a unit's worth that it loses by each harm short of a step.
const DISRUPTION: f32 = 0.2;
const ROUT: f32 = 0.55;
const RETREAT: f32 = 0.1;
/// About how often a morale check is failed.
const FAILS: f32 = 0.45;
/// No hex is worth more units than this, however many points it gives.
const DEAREST_HEX: f32 = 5.0;

pub(super) struct Worth {
    units: Vec<f32>,
    /// What it changes for a side to hold each hex.
    hexes: FxHashMap<Hex, f32>,
    /// The victory points that an average unit stands for.
    points_a_unit: f32,
    pub average_strength: f32,
    /// Whether losses give points.
    pub losses_score: bool,
    /// What each cell of the tables does to the attacker and the defender.
    cells: FxHashMap<String, [Effects; 2]>,
    dice: FxHashMap<Die, Vec<(i32, f32)>>,
}

fn strength(board: &Board, unit: UnitIx) -> f32 {
    let counter = board.counter(unit);
    (counter.strength(1) + 0.5 * counter.fire.at(1).unwrap_or(0.0)) as f32
}

/// What a cell does to the attacker and to the defender.
fn effects_of(board: &Board, cell: &str) -> [Effects; 2] {
    let mut on_attacker = Effects::default();
    let mut on_defender = Effects::default();
    for result in codes_in(cell).filter_map(|code| board.game().results.get(code)) {
        on_attacker = on_attacker.and(result.attacker);
        on_defender = on_defender.and(result.defender);
    }
    [on_attacker, on_defender]
}

/// The points that one unit counts for in a condition.
pub(super) fn points_for(board: &Board, objective: &Objective, unit: UnitIx) -> f32 {
    let times = match objective.per {
        Per::Unit => 1.0,
        Per::Step => board.counter(unit).steps() as f32,
        Per::Strength => board.counter(unit).strength(1) as f32,
    };
    objective.points as f32 * times
}

impl Worth {
    pub fn new(board: &Board, aims: &Aims) -> Self {
        let fighters: Vec<_> = board
            .units()
            .filter(|&unit| board.is_combat(unit))
            .collect();
        let mean = |of: &dyn Fn(UnitIx) -> f32| {
            fighters.iter().map(|&unit| of(unit)).sum::<f32>() / fighters.len().max(1) as f32
        };
        let price = |unit: UnitIx| {
            let scoring = board.objectives.iter().filter(|it| {
                it.goal == Goal::Eliminated && (it.side.is_none() || it.side != board[unit].side)
            });
            scoring
                .map(|objective| points_for(board, objective, unit))
                .sum::<f32>()
                .max(0.0)
        };
        let average_strength = mean(&|unit| strength(board, unit)).max(0.1);
        let average_price = mean(&price);
        let to_hold = || {
            board
                .objectives
                .iter()
                .filter(|objective| objective.goal == Goal::Hexes)
        };
        let at_stake: f32 = to_hold()
            .map(|objective| 2.0 * objective.points.abs() as f32 * objective.hexes.len() as f32)
            .sum();
        let points_a_unit = average_price
            .max(at_stake / fighters.len().max(1) as f32)
            .max(0.1);
        let hexes = {
            let mut hexes = FxHashMap::<Hex, f32>::default();
            for objective in to_hold() {
                // Taking a hex that scores for either side both gains its points and denies them.
                let swing =
                    objective.points as f32 * if objective.side.is_none() { 2.0 } else { 1.0 };
                for &hex in &objective.hexes {
                    *hexes.entry(hex).or_default() += swing / points_a_unit;
                }
            }
            for &hex in &aims.hexes {
                *hexes.entry(hex).or_default() += DEAREST_HEX / (aims.hexes.len() as f32).sqrt();
            }
            for worth in hexes.values_mut() {
                *worth = worth.clamp(-DEAREST_HEX, DEAREST_HEX);
            }
            hexes
        };
        let unit = |unit| {
            0.5 * strength(board, unit) / average_strength
                + if average_price > 0.0 {
                    0.5 * price(unit) / average_price
                } else {
                    0.5
                }
        };
        let mut worth = Self {
            units: board.pieces().map(unit).collect(),
            hexes,
            points_a_unit,
            average_strength,
            losses_score: aims.count_losses
                || board.objectives.iter().any(|it| {
                    matches!(it.goal, Goal::Eliminated | Goal::RoutedOrReduced) && it.points > 0
                }),
            cells: FxHashMap::default(),
            dice: FxHashMap::default(),
        };
        worth.read_tables(board);
        worth
    }

    fn read_tables(&mut self, board: &Board) {
        for table in board
            .charts()
            .iter()
            .flat_map(|chart| [&chart.melee_table, &chart.fire_table])
            .flatten()
        {
            let die = table.printed.die.unwrap_or_default();
            let chances = || {
                die.totals()
                    .map(|roll| {
                        (
                            roll,
                            die.chance(Span {
                                low: roll,
                                high: roll,
                            }) as f32,
                        )
                    })
                    .collect()
            };
            self.dice.entry(die).or_insert_with(chances);
            for cell in table.printed.rows.values().flatten() {
                self.cells
                    .entry(cell.clone())
                    .or_insert_with(|| effects_of(board, cell));
            }
        }
    }

    /// What is left of a unit's worth on its present step.
    pub fn unit(&self, situation: &Situation, unit: UnitIx) -> f32 {
        let steps = situation.board.counter(unit).steps() as f32;
        self.units[unit.index()] * (1.0 - 0.8 * (situation.position[unit].step - 1) as f32 / steps)
    }

    pub fn hex(&self, hex: Hex) -> f32 {
        self.hexes.get(&hex).copied().unwrap_or(0.0)
    }

    pub(crate) fn of_points(&self, points: f32) -> f32 {
        points / self.points_a_unit
    }

    /// What a side can expect to gain by an attack or a shot. `prize` is the worth of emptying the
    /// hex.
    pub(crate) fn of_blow(&self, situation: &Situation, odds: &Odds, prize: f32) -> f32 {
        let (Some(column), Some(rolls)) = (odds.column(), self.dice.get(&odds.die())) else {
            return 0.0;
        };
        let modifier = odds.added_to_roll();
        let parties =
            [&odds.attackers, &odds.defenders].map(|units| Party::of(self, situation, units));
        let gain = |&(roll, chance): &(i32, f32)| {
            let cell = odds.table.row(roll + modifier)?.1.get(column)?;
            let [on_us, on_them] = match self.cells.get(cell) {
                Some(&effects) if odds.readings.is_empty() => effects,
                _ => effects_of(situation.board, &odds.read(cell)),
            };
            let ours = parties[0].harm(on_us);
            let theirs = parties[1].harm(on_them);
            let ours = if on_us.match_losses {
                ours.max(theirs * 1.2).min(parties[0].whole)
            } else {
                ours
            };
            let theirs = if on_them.match_losses {
                theirs.max(ours).min(parties[1].whole)
            } else {
                theirs
            };
            let empties = on_them.eliminate
                || on_them.retreat > 0
                || on_them.rout as usize >= odds.defenders.len();
            Some(chance * (theirs - ours + if empties { prize } else { 0.0 }))
        };
        rolls.iter().filter_map(gain).sum()
    }
}

/// One side of a fight.
struct Party {
    whole: f32,
    weakest: f32,
    cheapest_step: f32,
    /// What it is expected to lose when all its units check morale.
    checking: f32,
    count: u32,
}

impl Party {
    fn of(worth: &Worth, situation: &Situation, units: &[UnitIx]) -> Self {
        let mut party = Self {
            whole: 0.0,
            weakest: f32::MAX,
            cheapest_step: f32::MAX,
            checking: 0.0,
            count: units.len() as u32,
        };
        for &unit in units {
            let left = worth.unit(situation, unit);
            let piece = &situation.position[unit];
            let steps_left = (situation.board.counter(unit).steps() + 1)
                .saturating_sub(piece.step)
                .max(1);
            party.whole += left;
            party.weakest = party.weakest.min(left);
            party.cheapest_step = party.cheapest_step.min(left / steps_left as f32);
            party.checking += left
                * FAILS
                * if piece.order == Order::Good {
                    DISRUPTION
                } else {
                    ROUT
                };
        }
        party
    }

    fn harm(&self, effects: Effects) -> f32 {
        // Guns that attack by themselves have nothing at stake.
        if self.count == 0 {
            return 0.0;
        }
        let picked = |times: u32, share: f32| times.min(self.count) as f32 * share * self.weakest;
        let harm = effects.lose as f32 * self.cheapest_step
            + picked(effects.disrupt, DISRUPTION)
            + picked(effects.rout, ROUT)
            + if effects.check { self.checking } else { 0.0 }
            + if effects.retreat > 0 {
                RETREAT * self.whole
            } else {
                0.0
            };
        if effects.eliminate {
            self.whole
        } else {
            harm.min(self.whole)
        }
    }
}

//! What units, hexes and attacks are worth, all on one scale: the points for an average unit are at most a half.

mod strikes;

pub(super) use strikes::Stakes;

use super::aims::Aims;
use rustc_hash::FxHashMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Die, Effects, Goal, Order, Per, Span, codes_in};
use sandtable_rules::board::{Board, Objective, Points, Presence, UnitIx};
use sandtable_rules::rules::Situation;

/// The share of a unit's worth that it loses by each harm short of a step.
pub(super) const DISRUPTION: f32 = 0.21;
pub(super) const ROUT: f32 = 0.41;
pub(super) const RETREAT: f32 = 0.037;
/// About how often a morale check is failed.
pub(super) const FAILS: f32 = 0.45;
/// No hex is worth more units than this, however many points it gives.
const DEAREST_HEX: f32 = 5.0;
/// What an average unit is worth for its fighting, beside the points that its loss gives. The second
/// is the share of that which is left on the last turn.
const FIGHTING: f32 = 2.2;
const FIGHTING_AT_LAST: f32 = 0.14;
/// The power of the odds between the armies by which the smaller prizes its units more.
const SCARCITY: f32 = 0.45;
/// The share of its worth that a hex has on the first turn, when it may yet change hands.
const HEX_AT_FIRST: f32 = 0.65;

/// What one unit is worth at full strength.
#[derive(Clone, Copy, Default)]
struct UnitWorth {
    /// The points that its loss gives the enemy.
    price: f32,
    fighting: f32,
}

/// The worth of each unit and hex of a scenario, and what its tables do.
pub(super) struct Worth {
    units: Vec<UnitWorth>,
    average: UnitWorth,
    /// What it changes for a side to hold each hex.
    hexes: FxHashMap<Hex, f32>,
    /// The part of that which is victory points.
    scored: FxHashMap<Hex, f32>,
    /// Whether holding hexes may end the game early.
    hexes_win_at_once: bool,
    /// The victory points that 1 on the scale stands for.
    points_a_unit: f32,
    pub average_strength: f32,
    /// Whether losses give points.
    pub losses_score: bool,
    /// What each cell of the tables does to the attacker and the defender.
    cells: FxHashMap<String, CellEffects>,
    /// The rolls of each table's die, with their chances.
    dice: FxHashMap<Die, Vec<(i32, f32)>>,
}

/// What all the codes of a cell add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct CellEffects {
    pub attacker: Effects,
    pub defender: Effects,
}

impl CellEffects {
    pub fn of(board: &Board, cell: &str) -> Self {
        let mut sum = Self::default();
        for result in codes_in(cell).filter_map(|code| board.game().results.get(code)) {
            sum.attacker = sum.attacker.and(result.attacker);
            sum.defender = sum.defender.and(result.defender);
        }
        sum
    }
}

/// Each total of a die, with its chance.
pub(super) fn rolls_of(die: Die) -> Vec<(i32, f32)> {
    let chance = |roll| {
        die.chance(Span {
            low: roll,
            high: roll,
        })
    };
    let rolls = die.totals();
    rolls.map(|roll| (roll, chance(roll) as f32)).collect()
}

pub(super) fn number(points: Points) -> f32 {
    points.scaled() as f32 / Points::ONE.scaled() as f32
}

/// The share of the game that follows this turn.
pub(super) fn time_left(situation: &Situation) -> f32 {
    let turns = situation.board.turns.max(1);
    turns.saturating_sub(situation.turn) as f32 / turns as f32
}

/// A unit fights for the turns that are left, so it is worth less as they run out.
fn freshness(situation: &Situation) -> f32 {
    FIGHTING_AT_LAST + (1.0 - FIGHTING_AT_LAST) * time_left(situation)
}

fn strength(board: &Board, unit: UnitIx) -> f32 {
    let counter = board.counter(unit);
    (counter.strength(1) + 0.5 * counter.fire.at(1).unwrap_or(0.0)) as f32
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

/// The points that a unit's loss gives the enemy.
fn price(board: &Board, unit: UnitIx) -> f32 {
    let mut points = 0.0;
    for objective in &board.objectives {
        let is_enemys = objective.side.is_none() || objective.side != board[unit].side;
        if objective.goal == Goal::Eliminated && is_enemys {
            points += points_for(board, objective, unit);
        }
    }
    points.max(0.0)
}

/// How much each side prizes its units. An even exchange is a bad one for the smaller army.
fn scarcity(board: &Board, fighters: &[UnitIx]) -> Vec<f32> {
    let mut armies = vec![0.1; board.sides().count()];
    for &unit in fighters {
        if let Some(side) = board[unit].side {
            armies[side.index()] += strength(board, unit);
        }
    }
    let mean = armies.iter().sum::<f32>() / armies.len() as f32;
    let scarcity = |army: &f32| (mean / army).clamp(0.25, 4.0).powf(SCARCITY);
    armies.iter().map(scarcity).collect()
}

fn to_hold(board: &Board) -> impl Iterator<Item = &Objective> {
    board.objectives.iter().filter(|it| it.goal == Goal::Hexes)
}

fn points_of_hexes(board: &Board, points_a_unit: f32) -> FxHashMap<Hex, f32> {
    let mut hexes = FxHashMap::<Hex, f32>::default();
    for objective in to_hold(board) {
        // Taking a hex that scores for either side both gains its points and denies them.
        let swing = objective.points as f32 * if objective.side.is_none() { 2.0 } else { 1.0 };
        for &hex in &objective.hexes {
            *hexes.entry(hex).or_default() += swing / points_a_unit;
        }
    }
    hexes
}

fn worth_of_hexes(mut hexes: FxHashMap<Hex, f32>, aims: &Aims) -> FxHashMap<Hex, f32> {
    for &hex in &aims.hexes {
        *hexes.entry(hex).or_default() += DEAREST_HEX / (aims.hexes.len() as f32).sqrt();
    }
    for worth in hexes.values_mut() {
        *worth = worth.clamp(-DEAREST_HEX, DEAREST_HEX);
    }
    hexes
}

impl Worth {
    pub fn new(board: &Board, aims: &Aims) -> Self {
        let takes_part = |unit: UnitIx| {
            board.start()[unit].presence != Presence::Waiting || board[unit].arrival.is_some()
        };
        let fighters = board
            .units()
            .filter(|&it| board.is_combat(it) && takes_part(it));
        let fighters = Vec::from_iter(fighters);
        let count = fighters.len().max(1) as f32;
        let mean = |of: fn(&Board, UnitIx) -> f32| {
            fighters.iter().map(|&unit| of(board, unit)).sum::<f32>() / count
        };
        let average_strength = mean(strength).max(0.1);
        let average_price = mean(price);
        let at_stake: f32 = to_hold(board)
            .map(|objective| 2.0 * objective.points.abs() as f32 * objective.hexes.len() as f32)
            .sum();
        let points_a_unit = 2.0 * average_price.max(at_stake / count).max(0.1);
        let scarcity = scarcity(board, &fighters);
        let unit_worth = |unit: UnitIx| {
            // Even the weakest holds a hex.
            let size = 0.3 + 0.7 * strength(board, unit) / average_strength;
            let scarcity = board[unit].side.map_or(1.0, |side| scarcity[side.index()]);
            UnitWorth {
                price: price(board, unit) / points_a_unit,
                fighting: FIGHTING * size * scarcity,
            }
        };
        let scores_losses = |objective: &Objective| {
            matches!(objective.goal, Goal::Eliminated | Goal::RoutedOrReduced)
                && objective.points > 0
        };
        let scored = points_of_hexes(board, points_a_unit);
        let has_sudden_end = board.outcomes().any(|outcome| board[outcome].is_sudden);
        let mut worth = Self {
            units: board.pieces().map(unit_worth).collect(),
            average: UnitWorth {
                price: average_price / points_a_unit,
                fighting: FIGHTING,
            },
            hexes: worth_of_hexes(scored.clone(), aims),
            scored,
            hexes_win_at_once: (has_sudden_end && !aims.hexes.is_empty())
                || to_hold(board).any(|objective| objective.wins_at.is_some()),
            points_a_unit,
            average_strength,
            losses_score: aims.count_losses || board.objectives.iter().any(scores_losses),
            cells: FxHashMap::default(),
            dice: FxHashMap::default(),
        };
        worth.read_tables(board);
        worth
    }

    fn read_tables(&mut self, board: &Board) {
        for chart in &board.charts() {
            for table in chart.melee_table.iter().chain(&chart.fire_table) {
                let die = table.printed.die.unwrap_or_default();
                self.dice.entry(die).or_insert_with(|| rolls_of(die));
                for cell in table.printed.rows.values().flatten() {
                    let effects = self.cells.entry(cell.clone());
                    effects.or_insert_with(|| CellEffects::of(board, cell));
                }
            }
        }
    }

    /// What is left of a unit's worth on its present step.
    pub fn unit(&self, situation: &Situation, unit: UnitIx) -> f32 {
        let UnitWorth { price, fighting } = self.units[unit.index()];
        let steps = situation.board[unit].ratings.len().max(1) as f32;
        let lost = situation.position[unit].step.saturating_sub(1) as f32 / steps;
        price * (1.0 - 0.4 * lost) + fighting * freshness(situation) * (1.0 - lost)
    }

    /// What is left of a unit's worth that is not yet on the score, in the order that it is in.
    pub fn still_to_lose(&self, situation: &Situation, unit: UnitIx) -> f32 {
        let harm = match situation.position[unit].order {
            Order::Good => 0.0,
            Order::Disrupted => DISRUPTION,
            _ => ROUT,
        };
        self.unit(situation, unit) * (1.0 - harm) - self.units[unit.index()].price
    }

    pub fn average_unit(&self, situation: &Situation) -> f32 {
        self.average.price + self.average.fighting * freshness(situation)
    }

    pub fn is_objective(&self, hex: Hex) -> bool {
        self.hexes.contains_key(&hex)
    }

    /// Each hex that has a worth, with the part of it that shows in the score.
    pub fn hexes_with_score(&self) -> impl Iterator<Item = (Hex, f32)> {
        let scored = |hex| self.scored.get(hex).copied().unwrap_or(0.0);
        self.hexes.keys().map(move |hex| (*hex, scored(hex)))
    }

    pub fn hex_at_the_end(&self, hex: Hex) -> f32 {
        self.hexes.get(&hex).copied().unwrap_or(0.0)
    }

    /// What it is worth to hold a hex now.
    pub fn hex(&self, situation: &Situation, hex: Hex) -> f32 {
        let worth = self.hex_at_the_end(hex);
        if self.hexes_win_at_once {
            return worth;
        }
        let time_gone = 1.0 - time_left(situation);
        worth * (HEX_AT_FIRST + (1.0 - HEX_AT_FIRST) * time_gone * time_gone)
    }

    /// What some victory points come to on the scale.
    pub fn of_points(&self, points: f32) -> f32 {
        points / self.points_a_unit
    }
}

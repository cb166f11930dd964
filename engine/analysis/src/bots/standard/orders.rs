//! Which of a designer's orders to give. The bot tries each on a copy of the game, with a roll that
//! succeeds, and keeps it if the rules then favour its side more.

use super::atlas::Atlas;
use super::outlook::Standing;
use super::valuation::number;
use sandtable_format::hex::Hex;
use sandtable_format::model::{CombatKind, PhaseKind};
use sandtable_rules::board::{Bearer, Points, SideIx, UnitIx};
use sandtable_rules::play::{GivenOrder, Input, Pending, State, View};
use sandtable_rules::rules::{Attack, Factor, Situation, Verdict};

/// An order must promise at least this much, on the scale of `Worth`.
const LEAST_GAIN: f32 = 0.02;
/// Of the hexes for which one order could be given, no more are tried than this.
const MOST_TRIED: usize = 24;
/// Enemies within this many hexes are the ones that a unit is measured against.
const NEAR: i32 = 6;
/// What it is worth to close one step to the enemy.
const CLOSED_STEP: f32 = 0.3;

/// When in its phase the bot asks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    /// Only what helps with this phase's moves or attacks counts.
    Before,
    After,
}

/// The orders that seem to help, the best last.
pub(super) fn worth_giving(atlas: &Atlas, view: &View, side: SideIx, timing: Timing) -> Vec<Input> {
    let mut gains = Vec::new();
    let possible = view.possible_orders();
    for ways in possible.chunk_by(|one, next| (one.rule, one.unit) == (next.rule, next.unit)) {
        let spread = ways.iter().step_by(ways.len().div_ceil(MOST_TRIED));
        let each =
            spread.filter_map(|&order| Some((gain(atlas, view, side, order, timing)?, order)));
        gains.extend(each.max_by(|a, b| a.0.total_cmp(&b.0)));
    }
    gains.retain(|&(gain, _)| gain >= LEAST_GAIN);
    gains.sort_by(|a, b| a.0.total_cmp(&b.0));
    gains
        .into_iter()
        .map(|(_, order)| Input::Order(order))
        .collect()
}

fn gain(
    atlas: &Atlas,
    before: &State,
    side: SideIx,
    order: GivenOrder,
    timing: Timing,
) -> Option<f32> {
    let mut after = before.after(&Input::Order(order)).ok()?;
    if let Some(&Pending::EventRoll { die, span, .. }) = after.pending() {
        let roll = die.totals().find(|&roll| span.contains(roll))?;
        after.play(&Input::Roll(roll)).ok()?;
    }
    let mut gain = victory(atlas, &after, side) - victory(atlas, before, side);
    for unit in concerned(before, &after) {
        let sign = if before.board()[unit].side == Some(side) {
            1.0
        } else {
            -1.0
        };
        let fitness = |state| fitness(atlas, state, unit, side, timing);
        gain += sign * (fitness(&after) - fitness(before));
    }
    if timing == Timing::After {
        gain += obstacles(before, &after, side);
    }
    Some(gain)
}

/// What the score and the outcomes are worth to a side, were the game to end now.
fn victory(atlas: &Atlas, state: &State, side: SideIx) -> f32 {
    let situation = state.situation();
    let ending = situation
        .sudden_outcome()
        .unwrap_or_else(|| situation.final_ending());
    let by_verdict = match ending.verdict {
        Verdict::Won(winner) if winner == side => 1.0,
        Verdict::Won(_) => -1.0,
        Verdict::Draw => 0.0,
    };
    by_verdict + atlas.worth.of_points(situation.lead(side) as f32)
}

/// The units whose prospects an order may have changed. A tally may bear on anybody.
fn concerned(before: &State, after: &State) -> Vec<UnitIx> {
    let board = before.board();
    let [old, new] = [before, after].map(|state| &state.position().ledger);
    let differs = |bearer| !old.states_of(bearer).eq(new.states_of(bearer));
    let has_moved_tally = board.tallies().any(|it| old.tally(it) != new.tally(it));
    let is_concerned = |&unit: &UnitIx| {
        let hex = before.position().hex_of(unit);
        has_moved_tally
            || before.position()[unit] != after.position()[unit]
            || differs(Bearer::Unit(unit))
            || hex.is_some_and(|hex| differs(Bearer::Hex(hex)))
    };
    board
        .units()
        .filter(|&it| board.is_combat(it))
        .filter(is_concerned)
        .collect()
}

/// How much it counts that a unit is good at each thing.
#[derive(Default)]
struct Needs {
    moving: f32,
    attacking: f32,
    defending: f32,
}

impl Needs {
    fn of(timing: Timing, phase: PhaseKind, is_own: bool, is_near_enemy: bool) -> Self {
        let mut needs = Self::default();
        if timing == Timing::After {
            needs.moving = 0.05;
            needs.attacking = 0.2;
            needs.defending = 0.3;
        } else if !is_own {
            needs.defending = 0.4;
        } else if phase != PhaseKind::Move {
            needs.attacking = 0.4;
        } else if is_near_enemy {
            needs.moving = 0.15;
            needs.defending = 0.2;
        } else {
            needs.moving = 0.2;
        }
        needs
    }
}

/// What a unit is worth as it stands, with how well it would move, attack and defend.
fn fitness(atlas: &Atlas, state: &State, unit: UnitIx, side: SideIx, timing: Timing) -> f32 {
    let situation = state.situation();
    let Some(hex) = state.position().hex_of(unit) else {
        return 0.0;
    };
    let is_own = state.board()[unit].side == Some(side);
    let nearest = nearest_enemy(&situation, unit, hex);
    let needs = Needs::of(timing, state.phase().kind, is_own, nearest.is_some());
    let printed = number(situation.printed(unit, Factor::Move)).max(1.0);
    let mut fitness = 1.0 + needs.moving * number(situation.allowance(unit)) / printed;
    if let Some((enemy, enemy_hex)) = nearest {
        fitness += needs.attacking * edge(&situation, unit, hex, enemy_hex);
        fitness -= needs.defending * edge(&situation, enemy, enemy_hex, hex);
    }
    fitness * atlas.worth.unit(&situation, unit)
}

fn nearest_enemy(situation: &Situation, unit: UnitIx, hex: Hex) -> Option<(UnitIx, Hex)> {
    let board = situation.board;
    let is_enemy =
        |&other: &UnitIx| board.is_combat(other) && board[other].side != board[unit].side;
    let enemies = situation
        .position
        .on_table()
        .iter()
        .copied()
        .filter(is_enemy);
    let placed = enemies.filter_map(|enemy| Some((enemy, situation.position.hex_of(enemy)?)));
    let distance = |&(_, there): &(UnitIx, Hex)| board.ground().layout.distance(hex, there);
    placed
        .min_by_key(distance)
        .filter(|nearest| distance(nearest) <= NEAR)
}

/// How an attack by one unit would stand, where 1 is a doubling of the odds or a column.
fn edge(situation: &Situation, unit: UnitIx, from: Hex, target: Hex) -> f32 {
    const HOPELESS: f32 = -3.0;
    let layout = situation.board.ground().layout;
    let beside = situation.board.ground().neighbours(target);
    let origin = beside
        .min_by_key(|&hex| layout.distance(hex, from))
        .unwrap_or(from);
    if situation
        .check_strike_ban(unit, origin, CombatKind::Melee, &[target])
        .is_err()
    {
        return HOPELESS;
    }
    let odds = situation.odds_of(Attack {
        is_never_too_weak: true,
        ..Attack::by(&[unit], &[origin], &[target])
    });
    let Ok(odds) = odds else {
        return 0.0;
    };
    let strength = |points: Points| number(points).max(0.25);
    let ratio = (strength(odds.attack) / strength(odds.defense)).log2();
    (ratio + odds.columns_shifted() as f32 + 0.5 * odds.added_to_roll() as f32).max(HOPELESS)
}

/// Closing steps helps a side that is ahead, once the enemy comes near, and hinders one that is not.
fn obstacles(before: &State, after: &State, side: SideIx) -> f32 {
    let board = before.board();
    let layout = board.ground().layout;
    let mut closed = 0.0;
    let mut hexes = after.position().ledger.marked_hexes();
    hexes.extend(before.position().ledger.marked_hexes());
    for hex in hexes {
        let is_near = |unit| {
            before
                .position()
                .hex_of(unit)
                .is_some_and(|it| layout.distance(it, hex) <= NEAR)
        };
        let mut enemies = board.units().filter(|&it| board[it].side != Some(side));
        let Some(enemy) = enemies.find(|&it| board.is_combat(it) && is_near(it)) else {
            continue;
        };
        for from in board.ground().neighbours(hex) {
            let is_open = |state: &State| {
                state
                    .situation()
                    .toll_of_lone_step(enemy, Some(from), hex)
                    .is_ok()
            };
            closed += f32::from(is_open(before)) - f32::from(is_open(after));
        }
    }
    if Standing::of(before, side).is_ahead {
        closed * CLOSED_STEP
    } else {
        closed * -CLOSED_STEP
    }
}

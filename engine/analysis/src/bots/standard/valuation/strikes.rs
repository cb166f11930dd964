//! What an attack or a shot is worth, roll by roll.

use super::{CellEffects, DISRUPTION, FAILS, RETREAT, ROUT, Worth};
use sandtable_format::model::{Effects, Order};
use sandtable_rules::board::UnitIx;
use sandtable_rules::rules::{Odds, Situation};

/// An attacker who must match the defender's losses loses whole steps, and so this many times as much.
const OVERMATCHING: f32 = 1.2;

/// What hangs on a fight, beside what the table says.
#[derive(Clone, Copy, Default)]
pub struct Stakes {
    /// The worth of emptying the hexes that are attacked.
    pub prize: f32,
    /// The worth of each party's units that have nowhere to retreat to.
    pub trapped_attackers: f32,
    pub trapped_defenders: f32,
}

/// One roll for an attack, with its chance and what the attacker gains by it.
pub struct RollWorth {
    pub roll: i32,
    pub chance: f32,
    pub gain: f32,
}

impl Worth {
    /// What a side can expect to gain by an attack or a shot.
    pub fn of_strike(&self, situation: &Situation, odds: &Odds, stakes: Stakes) -> f32 {
        let rolls = self.of_each_roll(situation, odds, stakes);
        rolls.map(|it| it.chance * it.gain).sum()
    }

    pub fn of_each_roll(
        &self,
        situation: &Situation,
        odds: &Odds,
        stakes: Stakes,
    ) -> impl Iterator<Item = RollWorth> {
        let column = odds.column();
        let modifier = odds.added_to_roll();
        let attackers = AtRisk::of(self, situation, &odds.attackers, stakes.trapped_attackers);
        let defenders = AtRisk::of(self, situation, &odds.defenders, stakes.trapped_defenders);
        let worth_of_roll = move |&(roll, chance): &(i32, f32)| {
            let (_, cells) = odds.table.row(roll + modifier)?;
            let cell = cells.get(column?)?;
            let effects = match self.cells.get(cell) {
                Some(&effects) if odds.readings.is_empty() => effects,
                _ => CellEffects::of(situation.board, &odds.read(cell)),
            };
            let gain = gain(effects, &attackers, &defenders, stakes.prize);
            Some(RollWorth { roll, chance, gain })
        };
        let rolls = self.dice.get(&odds.die()).into_iter().flatten();
        rolls.filter_map(worth_of_roll)
    }
}

/// What the attacker gains by one cell: the defender's loss less his own, and the prize if the hexes
/// are emptied.
#[inline]
fn gain(effects: CellEffects, attackers: &AtRisk, defenders: &AtRisk, prize: f32) -> f32 {
    let CellEffects { attacker, defender } = effects;
    let mut ours = attackers.harm(attacker);
    let mut theirs = defenders.harm(defender);
    if attacker.match_losses {
        ours = ours.max(theirs * OVERMATCHING).min(attackers.whole);
    }
    if defender.match_losses {
        theirs = theirs.max(ours).min(defenders.whole);
    }
    let empties = defender.eliminate || defender.retreat > 0 || defender.rout >= defenders.count;
    let prize = if empties { prize } else { 0.0 };
    theirs - ours + prize
}

/// What one party to a combat stands to lose.
struct AtRisk {
    whole: f32,
    weakest: f32,
    cheapest_step: f32,
    /// What it is expected to lose when all its units check morale.
    checking: f32,
    /// What it loses outright by having to retreat.
    trapped: f32,
    count: u32,
}

impl AtRisk {
    fn of(worth: &Worth, situation: &Situation, units: &[UnitIx], trapped: f32) -> Self {
        let mut party = Self {
            trapped,
            whole: 0.0,
            weakest: f32::MAX,
            cheapest_step: f32::MAX,
            checking: 0.0,
            count: units.len() as u32,
        };
        for &unit in units {
            let left = worth.unit(situation, unit);
            let piece = &situation.position[unit];
            let steps = situation.board.counter(unit).steps();
            let steps_left = (steps + 1).saturating_sub(piece.step).max(1);
            let if_it_fails = if piece.order == Order::Good {
                DISRUPTION
            } else {
                ROUT
            };
            party.whole += left;
            party.weakest = party.weakest.min(left);
            party.cheapest_step = party.cheapest_step.min(left / steps_left as f32);
            party.checking += left * FAILS * if_it_fails;
        }
        party
    }

    fn harm(&self, effects: Effects) -> f32 {
        // Guns that attack by themselves have nothing at stake.
        if self.count == 0 {
            return 0.0;
        }
        if effects.eliminate {
            return self.whole;
        }
        let picked = |times: u32, share: f32| times.min(self.count) as f32 * share * self.weakest;
        let mut harm = effects.lose as f32 * self.cheapest_step
            + picked(effects.disrupt, DISRUPTION)
            + picked(effects.rout, ROUT);
        if effects.check {
            harm += self.checking;
        }
        if effects.retreat > 0 {
            harm += RETREAT * self.whole + self.trapped;
        }
        harm.min(self.whole)
    }
}

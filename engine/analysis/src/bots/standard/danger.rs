//! What a hex is worth to a unit that ends its move there, once the enemy has had his turn.

use super::atlas::{Atlas, NONE};
use super::stacks::felt;
use super::survey::Survey;
use super::valuation::number;
use sandtable_format::hex::Hex;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::rules::{Factor, Situation};

/// The chance that a hex in the enemy's reach is attacked, where the armies nearby are equal. He
/// cannot mass against all.
const SINGLED_OUT: f32 = 0.15;
/// How many times likelier that is for a unit with no friend beside it, and for one next to the enemy.
const ALONE: f32 = 1.6;
const IN_CONTACT: f32 = 1.3;
/// How sure the enemy is to take an empty objective that only our zones of control keep him from.
const SLIPPING_IN: f32 = 0.65;
/// The power of the odds between those armies by which that chance grows.
const SWAMPING: f32 = 1.7;
/// The share of what could strike a hex that is expected to.
const FOCUS: f32 = 0.66;
/// How much of an attack a friend in the next hex draws off.
const SHARING: f32 = 0.29;
/// How much a friend counts for that has yet to move, and so may not stay.
const UNSETTLED: f32 = 0.23;
/// How much a flank is guarded by a friend who is one hex off.
const A_GAP: f32 = 0.55;
/// How many units are taken to attack from one hex, at most.
const DEEPEST_COLUMN: u32 = 3;
/// How often an enemy who could get on both sides of a unit does so.
const ENCIRCLING: f32 = 0.49;
/// The enemy's weight over ours at which a unit begins to give ground, and how much each doubling
/// of it counts.
const OUTNUMBERED: f32 = 1.3;
const GIVING_GROUND: f32 = 0.28;
/// The share of its worth that a gun loses by standing where the enemy can get at it.
const GUNS_IN_FRONT: f32 = 0.2;
/// The chance that a leader at the front is caught, since his guard may attack and be thrown back.
const LEFT_BEHIND: f32 = 0.5;

/// Some friends in one hex.
#[derive(Clone, Copy, Default)]
struct Garrison {
    defense: f32,
    worth: f32,
    units: u32,
}

/// What the enemy could bring against a hex.
struct Onset {
    attack: f32,
    /// How likely it is that he attacks here, and not elsewhere.
    chance: f32,
    /// How likely it is that he cuts off the retreat.
    encircling: f32,
}

/// The outcome for a hex, or the change that a unit makes to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// What is lost there, less what the enemy loses.
    pub loss: f32,
    /// The chance that the hex is ours afterwards.
    pub holding: f32,
}

pub(super) struct Danger<'a> {
    pub atlas: &'a Atlas,
    pub survey: &'a Survey,
    pub situation: Situation<'a>,
}

impl Danger<'_> {
    /// What it changes for a hex that a unit stands in it.
    pub fn of(&self, unit: UnitIx, index: u32) -> Prospect {
        let hex = self.atlas.hex(index);
        let threat = self.survey.threats[index as usize];
        let is_objective = self.atlas.worth.is_objective(hex);
        if threat.striking == 0.0 && !is_objective {
            return Prospect::default();
        }
        let mut garrison = Garrison::default();
        for other in self.situation.combat_units(Place::Hex(hex)) {
            if other != unit && self.survey.is_settled[other.index()] {
                self.add(&mut garrison, other);
            }
        }
        let onset = self.onset(unit, index);
        let without = if garrison.units > 0 {
            self.prospect_of(garrison, hex, &onset)
        } else if is_objective && self.survey.holds(&self.situation, hex) {
            let mut lost = threat.openness;
            if lost > 0.0 {
                lost = lost.max(SLIPPING_IN);
            }
            Prospect {
                loss: 0.0,
                holding: 1.0 - lost,
            }
        } else {
            Prospect::default()
        };
        self.add(&mut garrison, unit);
        let with = self.prospect_of(garrison, hex, &onset);
        Prospect {
            loss: with.loss - without.loss,
            holding: with.holding - without.holding,
        }
    }

    /// The chance that a leader in a hex is caught there, be he alone or under a guard.
    pub fn chance_of_capture(&self, leader: UnitIx, index: u32) -> f32 {
        let hex = self.atlas.hex(index);
        let threat = self.survey.threats[index as usize];
        let mut garrison = Garrison::default();
        for guard in self.situation.combat_units(Place::Hex(hex)) {
            self.add(&mut garrison, guard);
        }
        if garrison.units == 0 || threat.striking == 0.0 {
            return threat.openness;
        }
        let onset = self.onset(leader, index);
        let chance = onset.chance * (1.0 - self.prospect_of(garrison, hex, &onset).holding);
        if self.survey.cells[index as usize].is_beside_foe {
            return chance.max(LEFT_BEHIND);
        }
        chance
    }

    fn add(&self, garrison: &mut Garrison, unit: UnitIx) {
        garrison.defense += number(self.situation.factor(unit, Factor::Defense));
        garrison.worth += self.atlas.worth.unit(&self.situation, unit);
        garrison.units += 1;
    }

    /// Friends on either hand leave the enemy fewer hexes to attack from. That is what a line is for.
    fn onset(&self, unit: UnitIx, index: u32) -> Onset {
        let threats = &self.survey.threats;
        let rules = &self.situation.chart.rules;
        let limit = self.situation.limit(Place::Hex(self.atlas.hex(index)));
        let depth = limit.unwrap_or(DEEPEST_COLUMN).min(DEEPEST_COLUMN) as f32;
        let mut front = 0.0;
        let mut friends = 0.0;
        let mut openness = [0.0; 6];
        for (side, next) in self.atlas.around()[index as usize].into_iter().enumerate() {
            if next == NONE {
                continue;
            }
            let guard = self.guard_in(next, unit);
            let threat = threats[next as usize];
            let room = threat.openness * threat.strongest * depth;
            front += (1.0 - guard) * threat.entering.min(room);
            openness[side] = (1.0 - guard) * threat.openness;
            friends += guard;
        }
        let threat = threats[index as usize];
        let melee = threat.striking.min(front);
        let supporting = if melee > 0.0 { threat.supporting } else { 0.0 };
        let mut encircling = 0.0_f32;
        if rules.zoc.blocks_retreat && threat.striking > threat.strongest {
            for side in 0..3 {
                encircling = encircling.max(openness[side].min(openness[side + 3]));
            }
        }
        let mut chance = SINGLED_OUT * self.odds_against(unit, index).powf(SWAMPING);
        chance *= 1.0 + (ALONE - 1.0) * f32::max(1.0 - friends, 0.0);
        if self.survey.cells[index as usize].is_beside_foe {
            chance *= IN_CONTACT;
        }
        Onset {
            attack: FOCUS * (melee + supporting) / (1.0 + SHARING * friends),
            chance: chance.min(1.0),
            encircling: ENCIRCLING * encircling,
        }
    }

    /// How sure it is that a friend will be standing in a hex.
    fn guard_in(&self, index: u32, unit: UnitIx) -> f32 {
        let place = Place::Hex(self.atlas.hex(index));
        let mut guard = 0.0;
        for other in self.situation.combat_units(place) {
            if other == unit || self.situation.board.are_enemies(other, unit) {
                continue;
            }
            if self.survey.is_settled[other.index()] {
                return 1.0;
            }
            guard = UNSETTLED;
        }
        guard
    }

    /// How a garrison would come out of what the enemy could bring against it.
    fn prospect_of(&self, garrison: Garrison, hex: Hex, onset: &Onset) -> Prospect {
        let column =
            self.atlas
                .attrition
                .against(&self.situation, hex, onset.attack, garrison.defense);
        let a_unit = garrison.worth / garrison.units as f32;
        let cut_off = onset.encircling * column.retreats;
        let loss = garrison.worth * (column.on_all + cut_off) + a_unit * column.on_one;
        let enemy_loss = column.on_attacker * self.atlas.worth.average_unit(&self.situation);
        Prospect {
            // An enemy who would lose more than we do need not attack.
            loss: onset.chance * (loss - enemy_loss).max(0.0),
            holding: 1.0 - column.empties,
        }
    }

    /// How far a hex is among more foes than friends, as a share of the unit's worth. It keeps a
    /// unit from outrunning its friends, and has a weak force give ground.
    pub fn isolation(&self, unit: UnitIx, index: u32) -> f32 {
        if !self.survey.outlook.enemy_moves_again {
            return 0.0;
        }
        let odds = self.odds_against(unit, index);
        if odds <= OUTNUMBERED {
            return 0.0;
        }
        GIVING_GROUND * (odds / OUTNUMBERED).log2()
    }

    /// What it costs a unit that fights from afar that the enemy could come next to it, as a share
    /// of its worth. Guns belong behind the line.
    pub fn overrun(&self, unit: UnitIx, index: u32) -> f32 {
        let threats = &self.survey.threats;
        if threats[index as usize].striking == 0.0 || !self.situation.gives_support(unit) {
            return 0.0;
        }
        let mut openness = 0.0_f32;
        for next in self.atlas.neighbours(index) {
            let unguarded = 1.0 - self.guard_in(next, unit);
            openness = openness.max(unguarded * threats[next as usize].openness);
        }
        GUNS_IN_FRONT * openness
    }

    /// How well a hex joins on to a line, from 0 to 2. Each flank counts whose friend is next to it
    /// or, where zones of control close the gap, one hex off.
    pub fn flanks(&self, unit: UnitIx, index: u32) -> f32 {
        if self.survey.threats[index as usize].striking == 0.0 {
            return 0.0;
        }
        let around = self.atlas.around();
        let mut guards = [0.0; 6];
        for (side, next) in around[index as usize].into_iter().enumerate() {
            if next == NONE {
                continue;
            }
            guards[side] = self.guard_in(next, unit);
            if guards[side] < 1.0 && self.situation.chart.rules.zoc.stop {
                for beyond in [side, (side + 1) % 6].map(|it| around[next as usize][it]) {
                    if beyond != NONE {
                        guards[side] = guards[side].max(A_GAP * self.guard_in(beyond, unit));
                    }
                }
            }
        }
        let mut best = 0.0_f32;
        for side in 0..6 {
            for other in [side + 2, side + 3] {
                best = best.max(guards[side] + guards[other % 6]);
            }
        }
        best
    }

    /// The enemy's weight on a hex over ours, with a unit there.
    fn odds_against(&self, unit: UnitIx, index: u32) -> f32 {
        let weights = self.survey.weights_on(self.atlas, index);
        if weights.foes == 0.0 {
            return 0.0;
        }
        let mut friends = weights.friends;
        if let Some(start) = self.situation.position.hex_of(unit) {
            let layout = self.situation.board.ground().layout;
            let speed = number(self.situation.factor(unit, Factor::Move));
            let share = felt(speed, layout.distance(start, self.atlas.hex(index)));
            friends -= share * number(self.situation.factor(unit, Factor::Attack));
        }
        let own = number(self.situation.factor(unit, Factor::Defense));
        weights.foes / (friends.max(0.0) + own).max(0.1)
    }
}

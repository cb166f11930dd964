//! Sharing a side's units out among the objectives and the enemy.

use super::atlas::{Atlas, Landmark, NONE};
use super::survey::Survey;
use super::valuation::{number, points_for};
use sandtable_format::hex::Hex;
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Factor, Situation};

/// How fast the appeal of a goal fades with each turn that it takes to get there.
const IMPATIENCE: f32 = 0.18;
/// How much of its appeal is left to a goal that cannot be reached in time.
const TOO_LATE: f32 = 0.064;
/// How fast an enemy matters less to an objective with each turn that he is from it.
const REMOTENESS: f32 = 0.85;
/// The share of its worth that an objective of ours has when no enemy is near.
const IN_THE_REAR: f32 = 0.057;
/// How much of the enemy's strength near an objective it calls for.
const NEED: f32 = 1.2;
/// The power by which an objective's appeal fades once it has what it needs.
const SURFEIT: f32 = 3.0;
/// The share of its worth by which an objective that is fought over draws any number of units.
const RALLYING: f32 = 0.064;
/// How fast that fades as it gets more than it needs.
const IDLING: f32 = 1.0;
/// How many of the enemy's units are taken to leave by a way off the map, if it is not guarded.
const GUARDING_AN_EXIT: f32 = 5.0;
/// How many times more it needs guarding if they could win the game at once.
const SUDDEN_DEATH: f32 = 20.0;
/// What it is worth to go for the enemy himself, where his losses score and where they do not.
const ZEAL: f32 = 0.38;
const ZEAL_WITHOUT_POINTS: f32 = 0.15;
/// How much of that is left to a side that is ahead.
const ZEAL_AHEAD: f32 = 0.82;
/// Odds of more than this make a side no bolder.
const BEST_ODDS: f32 = 1.5;
/// The movement points that enemies are taken to have who are not yet on the map.
const USUAL_SPEED: f32 = 4.0;

/// What a unit makes for in this move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Errand {
    Landmark(usize),
    Enemy,
    Stay,
}

impl Errand {
    /// The cost from each hex to where it leads.
    pub fn field<'a>(
        self,
        atlas: &'a Atlas,
        survey: &'a Survey,
        turn: u32,
        class: usize,
    ) -> Option<&'a [u32]> {
        match self {
            Self::Landmark(landmark) => Some(atlas.field_of(landmark, class)),
            Self::Enemy => Some(survey.field_of_foes(atlas, turn, class)),
            Self::Stay => None,
        }
    }
}

/// What a landmark is worth to the side, and the strength that it calls for and has been given.
struct Call {
    worth: f32,
    need: f32,
    sent: f32,
    /// How near the enemy is to it, from 0 to 1.
    peril: f32,
}

impl Call {
    fn new(atlas: &Atlas, survey: &Survey, situation: &Situation, landmark: &Landmark) -> Self {
        let layout = situation.board.ground().layout;
        let distance = |hex: Hex| layout.distance(hex, landmark.hexes[0]) as f32;
        let mut peril = 0.0_f32;
        let mut against = 0.0;
        let mut reckon_with = |turns: f32, strength: f32| {
            if turns <= survey.outlook.turns_left {
                let nearness = 1.0 / (1.0 + REMOTENESS * turns * turns);
                peril = peril.max(nearness);
                against += nearness * nearness * strength;
            }
        };
        for foe in &survey.foes.all {
            let strength = foe.attack.max(foe.defense);
            reckon_with(distance(foe.hex) / (foe.speed + 1.0), strength);
        }
        for foe in &survey.outlook.coming {
            reckon_with(foe.turns + distance(foe.hex) / USUAL_SPEED, foe.strength);
        }
        // What we hold matters as far as the enemy could take it.
        let if_held = if peril > 0.0 {
            IN_THE_REAR + peril
        } else {
            0.0
        };
        let mut worth = 0.0;
        for &hex in &landmark.hexes {
            let at_stake = if survey.holds(situation, hex) {
                if_held
            } else {
                1.0
            };
            worth += at_stake * atlas.worth.hex_at_the_end(hex).max(0.0);
        }
        if let Some(exit) = landmark.exit.map(|at| &situation.board.objectives[at]) {
            let mut points = GUARDING_AN_EXIT * exit.points as f32;
            if exit.wins_at.is_some() {
                points *= SUDDEN_DEATH;
            }
            worth = if_held * atlas.worth.of_points(points);
        }
        Self {
            worth,
            need: atlas.worth.average_strength + NEED * against,
            sent: 0.0,
            peril,
        }
    }

    /// What one more unit of average strength is worth to it.
    fn appeal(&self, atlas: &Atlas) -> f32 {
        let share = atlas.worth.average_strength / self.need;
        let want = 1.0 / (1.0 + (self.sent / self.need).powf(SURFEIT));
        self.worth * (share * want + RALLYING * self.peril / (1.0 + IDLING * self.sent / self.need))
    }
}

/// The errands of a side's units in one phase.
pub(super) struct Errands {
    calls: Vec<Call>,
    /// The worth of going for the enemy himself.
    zeal: f32,
    /// By unit.
    given: Vec<Option<Errand>>,
}

/// The turns that a unit takes over a cost.
pub(super) fn turns_for(allowance: Points, cost: u32) -> f32 {
    if cost == NONE {
        1e4
    } else {
        cost as f32 / allowance.scaled().max(1) as f32
    }
}

/// A side that is winning has no need to seek out a stronger enemy.
fn zeal(atlas: &Atlas, survey: &Survey) -> f32 {
    let odds = survey.outlook.odds.min(BEST_ODDS);
    let zeal = if atlas.worth.losses_score {
        ZEAL
    } else {
        ZEAL_WITHOUT_POINTS
    };
    let need = if survey.outlook.is_ahead {
        ZEAL_AHEAD * odds * odds
    } else {
        odds.max(0.6)
    };
    zeal * need * survey.style.zeal
}

impl Errands {
    /// Units nearest to an objective choose first, so that whoever stands in one keeps it. Guns
    /// choose last, and go only where others do.
    pub fn new(atlas: &Atlas, survey: &Survey, view: &View) -> Self {
        let situation = view.situation();
        let board = view.board();
        let layout = board.ground().layout;
        let call = |landmark| Call::new(atlas, survey, &situation, landmark);
        let mut errands = Self {
            zeal: zeal(atlas, survey),
            calls: atlas.landmarks.iter().map(call).collect(),
            given: vec![None; board.pieces().count()],
        };
        let mut hexes = Vec::from_iter(survey.friends.all.iter().map(|stack| stack.hex));
        hexes.sort_by_cached_key(|&hex| {
            let landmarks = atlas.landmarks.iter();
            landmarks.map(|it| layout.distance(hex, it.hexes[0])).min()
        });
        let mut units = Vec::new();
        for place in hexes.into_iter().map(Place::Hex) {
            units.extend(situation.combat_units(place).map(|unit| (unit, place)));
        }
        units.sort_by_key(|&(unit, _)| situation.gives_support(unit));
        for (unit, place) in units {
            errands.of(atlas, survey, view, unit, place);
        }
        errands
    }

    /// A unit's errand, which it is given if it has none yet.
    pub fn of(
        &mut self,
        atlas: &Atlas,
        survey: &Survey,
        view: &View,
        unit: UnitIx,
        at: Place,
    ) -> Errand {
        if let Some(errand) = self.given[unit.index()] {
            return errand;
        }
        let errand = self.of_force(atlas, survey, view, &[unit], unit, at);
        self.given[unit.index()] = Some(errand);
        errand
    }

    /// Gives an errand to some units that move as the `leading` one does.
    pub fn of_force(
        &mut self,
        atlas: &Atlas,
        survey: &Survey,
        view: &View,
        force: &[UnitIx],
        leading: UnitIx,
        at: Place,
    ) -> Errand {
        let situation = view.situation();
        let Some((hex, _)) = atlas.routes.way_in(view.board(), at) else {
            return Errand::Stay;
        };
        let errand = self.best(atlas, survey, &situation, leading, hex);
        if let Errand::Landmark(at) = errand {
            for &unit in force {
                let strength = number(situation.factor(unit, Factor::Attack));
                self.calls[at].sent += strength.max(0.3 * atlas.worth.average_strength);
            }
        }
        errand
    }

    fn best(
        &self,
        atlas: &Atlas,
        survey: &Survey,
        situation: &Situation,
        unit: UnitIx,
        hex: Hex,
    ) -> Errand {
        let board = situation.board;
        let appeal = |worth: f32, turns: f32| {
            let appeal = worth / (1.0 + IMPATIENCE * turns);
            if turns > survey.outlook.turns_left {
                TOO_LATE * appeal
            } else {
                appeal
            }
        };
        let allowance = situation.allowance(unit);
        let mut best = Errand::Stay;
        let mut most = 0.0;
        if let Some(hexes) = survey.foes.distance_to_nearest(hex) {
            let speed = number(allowance).max(0.5);
            best = Errand::Enemy;
            most = appeal(self.zeal, hexes as f32 / speed);
        }
        for (at, (call, landmark)) in self.calls.iter().zip(&atlas.landmarks).enumerate() {
            let exit = landmark.exit.map(|objective| &board.objectives[objective]);
            let worth = if let Some(exit) = exit
                && exit.side.is_none_or(|only| only == survey.side)
            {
                atlas.worth.of_points(points_for(board, exit, unit))
            } else if call.sent == 0.0 && situation.gives_support(unit) {
                // Guns go only where others do.
                0.0
            } else {
                call.appeal(atlas)
            };
            let cost = atlas.field_of(at, board[unit].class)[atlas.index(hex) as usize];
            let worth = worth * survey.style.liking_for(at);
            let appeal = appeal(worth, turns_for(allowance, cost));
            if cost != NONE && appeal > most {
                best = Errand::Landmark(at);
                most = appeal;
            }
        }
        best
    }
}

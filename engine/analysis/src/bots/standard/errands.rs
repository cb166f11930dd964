//! Sharing a side's units out among the objectives and the enemy.

use super::atlas::{Atlas, NONE};
use super::enemy_survey::{Survey, number};
use super::valuation::points_for;
use sandtable_format::hex::Hex;
use sandtable_rules::board::{Place, Presence, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Factor, Situation};

/// How fast the appeal of a goal fades with each turn that it takes to get there.
const IMPATIENCE: f32 = 0.3;
/// Enemies within this many hexes of an objective count as contesting it.
const NEAR: i32 = 4;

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
}

pub(super) struct Errands {
    calls: Vec<Call>,
    /// The worth of going for the enemy himself.
    zeal: f32,
    /// By unit.
    given: Vec<Option<Errand>>,
}

/// The turns that a unit takes over a cost.
pub(super) fn turns_for(situation: &Situation, unit: UnitIx, cost: u32) -> f32 {
    if cost == NONE {
        1e4
    } else {
        cost as f32 / situation.allowance(unit).scaled().max(1) as f32
    }
}

impl Errands {
    /// Units nearest to an objective choose first, so that whoever stands in one keeps it.
    pub fn new(atlas: &Atlas, survey: &Survey, view: &View) -> Self {
        let situation = view.situation();
        let board = view.board();
        let layout = board.ground().layout;
        let turns_left = (board.turns + 1 - view.turn()) as f32;
        let call = |landmark: &super::atlas::Landmark| {
            let distance = |hex: Hex| layout.distance(hex, landmark.hexes[0]);
            let foes = survey.foes.iter();
            let soonest = foes
                .clone()
                .map(|foe| distance(foe.hex) as f32 / foe.reach as f32)
                .fold(turns_left, f32::min);
            // What we hold matters as far as the enemy could take it, be he on the map yet or not.
            let peril = 0.05 + 0.9 / (1.0 + soonest * soonest * 2.0);
            let worth = |&hex: &Hex| {
                atlas.worth.hex(hex).max(0.0)
                    * if survey.holds(&situation, hex) {
                        peril
                    } else {
                        1.0
                    }
            };
            let against: f32 = foes
                .filter(|foe| distance(foe.hex) <= NEAR)
                .map(|foe| foe.defense)
                .sum();
            Call {
                worth: landmark.hexes.iter().map(worth).sum(),
                need: atlas.worth.average_strength + against,
                sent: 0.0,
            }
        };
        let friends = view
            .position()
            .on_table()
            .iter()
            .copied()
            .filter(|&unit| board[unit].side == Some(survey.side) && board.is_combat(unit));
        let mut units: Vec<_> = friends
            .filter_map(|unit| Some((unit, view.position().hex_of(unit)?)))
            .collect();
        // Units that are still to come count too, since a fight that is begun will draw them in.
        let strength = |is_own: bool| {
            let is_left = |unit: UnitIx| view.position()[unit].presence == Presence::InPlay;
            let arriving = board
                .arrivals()
                .flat_map(|arrival| &board[arrival].units)
                .filter(|&&unit| view.position()[unit].presence == Presence::Waiting);
            let left = board
                .units()
                .filter(|&unit| is_left(unit))
                .chain(arriving.copied());
            left.filter(|&unit| (board[unit].side == Some(survey.side)) == is_own)
                .map(|unit| number(situation.factor(unit, Factor::Attack)))
                .sum::<f32>()
        };
        let odds = (strength(true) / strength(false).max(0.1)).min(1.3);
        // A side that is winning has no need to seek out a stronger enemy.
        let zeal = if atlas.worth.losses_score { 0.8 } else { 0.25 }
            * if survey.is_ahead {
                0.5 * odds * odds
            } else {
                odds.max(0.6)
            };
        let mut errands = Self {
            zeal,
            calls: atlas.landmarks.iter().map(call).collect(),
            given: vec![None; board.pieces().count()],
        };
        units.sort_by_cached_key(|&(_, hex)| {
            atlas
                .landmarks
                .iter()
                .map(|it| layout.distance(hex, it.hexes[0]))
                .min()
        });
        for (unit, hex) in units {
            errands.of(atlas, survey, view, unit, Place::Hex(hex));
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
        let situation = view.situation();
        let board = view.board();
        let hex = match at {
            Place::Hex(hex) => Some(hex),
            Place::Box(index) => board[index].hexes.first().copied(),
            Place::Off => None,
        };
        let (None, Some(hex)) = (self.given[unit.index()], hex) else {
            return self.given[unit.index()].unwrap_or(Errand::Stay);
        };
        let index = board.ground().index(hex);
        let turns_left = (board.turns + 1 - view.turn()) as f32;
        let appeal = |worth: f32, turns: f32| {
            worth / (1.0 + IMPATIENCE * turns) * if turns > turns_left { 0.1 } else { 1.0 }
        };
        let nearest = survey.distance_to_a_foe(board.ground().layout, hex);
        let speed = number(situation.allowance(unit)).max(0.5);
        let mut best = nearest.map_or((0.0, Errand::Stay), |hexes| {
            (appeal(self.zeal, hexes as f32 / speed), Errand::Enemy)
        });
        for (at, (call, landmark)) in self.calls.iter().zip(&atlas.landmarks).enumerate() {
            let worth = match landmark.exit.map(|objective| &board.objectives[objective]) {
                Some(exit) if exit.side.is_none_or(|only| only == survey.side) => {
                    atlas.worth.of_points(points_for(board, exit, unit))
                }
                Some(_) => 0.0,
                None => call.worth / (1.0 + (call.sent / call.need).powi(2) * 2.0),
            };
            let cost = atlas.field_of(at, board[unit].class)[index];
            let appeal = if cost == NONE {
                0.0
            } else {
                appeal(worth, turns_for(&situation, unit, cost))
            };
            if appeal > best.0 {
                best = (appeal, Errand::Landmark(at));
            }
        }
        if let Errand::Landmark(at) = best.1 {
            self.calls[at].sent += number(situation.factor(unit, Factor::Attack))
                .max(0.3 * atlas.worth.average_strength);
        }
        *self.given[unit.index()].insert(best.1)
    }
}

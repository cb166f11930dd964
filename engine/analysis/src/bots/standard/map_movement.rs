//! Where one unit on the map, or about to enter it, goes.

use super::atlas::Atlas;
use super::combat::cover;
use super::enemy_survey::{Foe, Survey, number};
use super::errands::{Errand, turns_for};
use super::ways::Ways;
use sandtable_format::hex::Hex;
use sandtable_format::model::{How, Order, Role};
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Factor, Situation};

/// The most that cover adds to a hex, in turns of marching. A field of fire adds one.
const MOST_FOR_COVER: f32 = 0.6;

/// What it costs to end a move where an attack must be made that nobody has planned.
const UNPLANNED_ATTACK: f32 = 8.0;

/// The share of a friend's defence that counts for a unit, by the hexes between them.
const SUPPORT: [f32; 3] = [1.0, 0.8, 0.4];

/// A friendly combat unit on the map.
struct Friend {
    hex: Hex,
    defense: f32,
    is_shaken: bool,
    /// Whether it is under the command of the unit that is moving.
    is_own: bool,
}

pub(super) struct Mover<'a> {
    pub atlas: &'a Atlas,
    pub survey: &'a Survey,
    pub view: &'a View<'a>,
    pub unit: UnitIx,
}

impl Mover<'_> {
    fn situation(&self) -> Situation<'_> {
        self.view.situation()
    }

    fn friends_among(&self, pieces: &[UnitIx]) -> Vec<Friend> {
        let situation = self.situation();
        let position = self.view.position();
        let is_friend = |&&other: &&UnitIx| {
            other != self.unit
                && situation.board[other].side == Some(self.survey.side)
                && situation.board.is_combat(other)
        };
        let friend = |&other: &UnitIx| {
            let is_own = situation.board[self.unit]
                .chain_of_command
                .first()
                .is_some_and(|his| situation.board[other].chain_of_command.contains(his));
            let defense = number(situation.factor(other, Factor::Defense));
            Some(Friend {
                hex: position.hex_of(other)?,
                defense,
                is_shaken: position[other].order != Order::Good,
                is_own,
            })
        };
        pieces.iter().filter(is_friend).filter_map(friend).collect()
    }

    /// The pieces that could lend support in any of some hexes, and a few more.
    fn pieces_near(&self, hexes: impl Iterator<Item = u32>) -> Vec<UnitIx> {
        let mut first = Hex::new(i32::MAX, i32::MAX);
        let mut last = Hex::new(0, 0);
        for hex in hexes.map(|index| self.atlas.hex(index)) {
            first = Hex::new(first.column.min(hex.column), first.row.min(hex.row));
            last = Hex::new(last.column.max(hex.column), last.row.max(hex.row));
        }
        let margin = SUPPORT.len() as i32 - 1;
        let mut pieces = Vec::new();
        for column in (first.column - margin).max(0)..=last.column + margin {
            for row in (first.row - margin).max(0)..=last.row + margin {
                pieces.extend(
                    self.view
                        .position()
                        .stack(Place::Hex(Hex::new(column, row))),
                );
            }
        }
        pieces
    }

    /// What the unit can strike with from afar.
    fn fire(&self) -> Points {
        let situation = self.situation();
        if situation.gives_support(self.unit) {
            return situation.factor(self.unit, situation.supporting_factor(self.unit));
        }
        situation.factor(self.unit, Factor::Fire)
    }

    fn has_room(&self, hex: Hex) -> bool {
        self.situation().has_room(self.unit, Place::Hex(hex))
    }

    /// The best of some hexes for a unit on an errand. `jitter` keeps it from always breaking ties
    /// one way.
    pub fn choose(
        &self,
        hexes: impl DoubleEndedIterator<Item = u32> + Clone,
        errand: Errand,
        mut jitter: impl FnMut() -> f32,
    ) -> Option<u32> {
        let situation = self.situation();
        let atlas = self.atlas;
        if situation.board[self.unit].role != Role::Combat {
            let troops = self.friends_among(self.view.position().on_table());
            if !troops.is_empty() {
                return self.lead(hexes, &troops);
            }
        }
        let friends = self.friends_among(&self.pieces_near(hexes.clone()));
        let field = errand.field(
            atlas,
            self.survey,
            self.view.turn(),
            situation.board[self.unit].class,
        );
        let is_shaken = self.view.position()[self.unit].order != Order::Good;
        let shoots = self.fire() > Points::ZERO;
        let bonus = if self.survey.foes.is_empty() && self.view.setting_up().is_none() {
            0.0
        } else {
            MOST_FOR_COVER + if shoots { 1.0 } else { 0.0 }
        };
        let mut best: Option<(f32, u32)> = None;
        for index in hexes.rev() {
            let hex = atlas.hex(index);
            let progress = field.map_or(0.0, |field| {
                -turns_for(&situation, self.unit, field[index as usize])
            });
            let worth = if atlas.worth.hex(hex) != 0.0 {
                self.worth_of_standing_in(hex)
            } else {
                0.0
            };
            let appeal = progress * if is_shaken { 0.4 } else { 1.0 } + worth;
            if best.is_none_or(|(most, _)| appeal + bonus > most) && self.has_room(hex) {
                let appeal = appeal + self.safety(index, hex, &friends, is_shaken) + jitter();
                if best.is_none_or(|(most, _)| appeal >= most) {
                    best = Some((appeal, index));
                }
            }
        }
        best.map(|(_, index)| index)
    }

    fn worth_of_standing_in(&self, hex: Hex) -> f32 {
        let situation = self.situation();
        let is_guarded = situation
            .combat_units(Place::Hex(hex))
            .any(|other| other != self.unit);
        let share = match self.survey.holds(&situation, hex) {
            false => 1.0,
            true if self.survey.threat(&situation, hex) == 0.0 => 0.0,
            true => {
                if is_guarded {
                    0.1
                } else {
                    0.8
                }
            }
        };
        share * self.atlas.worth.hex(hex)
    }

    /// What cover, friends and a field of fire give in a hex, less the danger there.
    fn safety(&self, index: u32, hex: Hex, friends: &[Friend], is_shaken: bool) -> f32 {
        let situation = self.situation();
        let survey = self.survey;
        let threat = survey.threat(&situation, hex);
        let layout = situation.board.ground().layout;
        let fire = self.fire();
        let is_shooter = fire > Points::ZERO && fire >= situation.factor(self.unit, Factor::Attack);
        let is_in_sight = |foe: &Foe| situation.sight_blocked(hex, foe.hex).is_none();
        let can_hit =
            || survey.any_foe_within(layout, hex, situation.range(self.unit), is_in_sight);
        let shot = if fire > Points::ZERO && can_hit() {
            if is_shooter { 1.0 } else { 0.2 }
        } else {
            0.0
        };
        if threat == 0.0 {
            // At the set-up the enemy is still to come, so cover is worth having before he does.
            let is_setting_up = self.view.setting_up().is_some();
            let shelter = if is_setting_up {
                cover(&situation, hex)
            } else {
                0.0
            };
            return shot + 0.3 * shelter;
        }
        let support = |friend: &Friend| {
            friend.defense
                * SUPPORT
                    .get(layout.distance(hex, friend.hex) as usize)
                    .unwrap_or(&0.0)
        };
        let shelter = cover(&situation, hex);
        let own = number(situation.factor(self.unit, Factor::Defense)) * (1.0 + shelter)
            + friends.iter().map(support).sum::<f32>();
        let danger = (threat / own.max(0.1) - 0.8).clamp(0.0, 3.0)
            * (0.15 + 0.45 * survey.caution)
            * if is_shaken { 2.5 } else { 1.0 };
        let cell = survey.cells[index as usize];
        let contact = match cell.is_beside_foe {
            true if cell.is_in_zone && survey.must_attack => UNPLANNED_ATTACK,
            true if is_shooter || is_shaken => 1.2,
            true => 0.15 + 0.35 * survey.caution,
            false => 0.0,
        };
        shot + 0.3 * shelter - danger - contact
    }

    /// A leader stays under a friend's guard, where he has most units in his range, his own and the
    /// shaken first.
    fn lead(&self, hexes: impl Iterator<Item = u32>, friends: &[Friend]) -> Option<u32> {
        let situation = self.situation();
        let layout = situation.board.ground().layout;
        let rules = &situation.chart.rules;
        let range = rules
            .morale
            .as_ref()
            .map_or(1, |rule| rule.leader_range as i32);
        let need = |friend: &Friend| {
            if friend.is_shaken {
                3.0
            } else if self.survey.cells[situation.board.ground().index(friend.hex)].is_beside_foe {
                2.0
            } else {
                1.0
            }
        };
        let appeal = |index: u32| {
            let hex = self.atlas.hex(index);
            let mut help = 0.0;
            let mut nearest = i32::MAX;
            for friend in friends {
                let distance = layout.distance(hex, friend.hex);
                help += if distance <= range {
                    need(friend) * if friend.is_own { 1.0 } else { 0.4 }
                } else {
                    0.0
                };
                nearest = nearest.min(distance);
            }
            let is_exposed = nearest > 0 && help > 0.0 && self.survey.threat(&situation, hex) > 0.0;
            let is_in_front = self.survey.cells[index as usize].is_beside_foe;
            help - nearest as f32
                - if is_exposed { 8.0 } else { 0.0 }
                - if is_in_front { 2.5 } else { 0.0 }
        };
        hexes
            .map(|index| (appeal(index), index))
            .reduce(|a, b| if b.0 > a.0 { b } else { a })
            .map(|(_, index)| index)
    }

    /// The path of a routed unit that is in danger, by the rules' own search, since it may not go
    /// where it likes.
    pub(crate) fn flee(&self) -> Option<Vec<Place>> {
        let situation = self.situation();
        let here = self.view.position().hex_of(self.unit)?;
        let danger = Some(self.survey.threat(&situation, here)).filter(|&threat| threat > 0.0)?;
        let reach = situation.reach(self.view.march_of(&[self.unit]).ok()?);
        let quiet = reach
            .places
            .iter()
            .filter(|(_, way)| way.rolls == 0 && !way.is_in_passing);
        let hexes = quiet.filter_map(|(&place, _)| {
            if let Place::Hex(hex) = place {
                Some((self.survey.threat(&situation, hex), place))
            } else {
                None
            }
        });
        reach.path(
            hexes
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|&(threat, _)| threat < danger)?
                .1,
        )
    }

    /// The steps to its post, if it has one that it can still get to, or else to the best hex for
    /// its errand.
    pub fn path(
        &self,
        ways: &Ways,
        post: Option<u32>,
        errand: Errand,
        jitter: impl FnMut() -> f32,
    ) -> Option<Vec<Place>> {
        let post =
            post.filter(|post| ways.reached.contains(post) && self.has_room(self.atlas.hex(*post)));
        let exit = match errand {
            Errand::Landmark(at) if self.atlas.landmarks[at].exit.is_some() => {
                ways.reached.iter().copied().find(|&index| {
                    self.atlas.landmarks[at]
                        .hexes
                        .contains(&self.atlas.hex(index))
                })
            }
            _ => None,
        };
        let end = exit
            .or(post)
            .or_else(|| self.choose(ways.reached.iter().copied(), errand, jitter))?;
        let mut path = ways.path(self.atlas, self.view.position()[self.unit].at, end);
        let last_hex = self.atlas.hex(end);
        let exit_ban = || {
            self.situation()
                .check_lone_step(self.unit, last_hex, None, How::Exit)
        };
        if exit.is_some() && !ways.halts_in(end) && exit_ban().is_ok() {
            path.push(Place::Off);
        }
        (!path.is_empty()).then_some(path)
    }
}

//! Where one unit on the map, or about to enter it, goes.

use super::atlas::Atlas;
use super::attrition::Shelter;
use super::danger::Danger;
use super::errands::{Errand, turns_for};
use super::leaders;
use super::stacks::Stack;
use super::survey::Survey;
use super::ways::Ways;
use sandtable_format::hex::Hex;
use sandtable_format::model::{How, Order, Role};
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Factor, Situation};

// These are shares of the unit's worth.

/// What a turn of marching toward its errand gains.
const PROGRESS: f32 = 0.19;
/// How much more it gains when there is only just time to get there.
const HURRY: f32 = 0.52;
/// How much of that is left for a unit that is disrupted, and how much more it fears the enemy.
const SHAKEN_PROGRESS: f32 = 0.71;
const SHAKEN_FEAR: f32 = 1.1;
/// What a field of fire gains a unit that is made for shooting.
const FIELD_OF_FIRE: f32 = 0.67;
/// What cover gains before the enemy is there.
const COVER: f32 = 0.062;
/// What a friend on each flank gains.
const LINE: f32 = 0.038;
/// What it costs to stand next to the enemy without attacking, and more so for a unit that shoots.
const CONTACT: f32 = 0.017;
const SHOOTER_IN_CONTACT: f32 = 0.24;
/// What it costs to end a move where an attack must be made that nobody has planned.
const UNPLANNED_ATTACK: f32 = 2.0;
/// How much a friend's safety counts for beside the unit's own, when it joins his stack.
const RELIEF: f32 = 0.7;
/// The most that chance adds to a hex's appeal, so that no two games open alike.
const JITTER: f32 = 0.02;

// These are for a routed unit, in average enemy units near it.

const RALLYING: f32 = 1.1;
const AT_THE_EDGE: f32 = 1.1;

pub(super) struct Mover<'a> {
    atlas: &'a Atlas,
    survey: &'a Survey,
    view: &'a View<'a>,
    situation: Situation<'a>,
    unit: UnitIx,
    worth: f32,
    is_shaken: bool,
    /// What it can strike with from afar.
    fire: Points,
}

impl<'a> Mover<'a> {
    pub fn new(atlas: &'a Atlas, survey: &'a Survey, view: &'a View<'a>, unit: UnitIx) -> Self {
        let situation = view.situation();
        let fires_with = if situation.gives_support(unit) {
            situation.supporting_factor(unit)
        } else {
            Factor::Fire
        };
        Self {
            atlas,
            survey,
            view,
            situation,
            unit,
            worth: atlas.worth.unit(&situation, unit).max(0.05),
            is_shaken: view.position()[unit].order != Order::Good,
            fire: situation.factor(unit, fires_with),
        }
    }

    fn has_room(&self, hex: Hex) -> bool {
        self.situation.has_room(self.unit, Place::Hex(hex))
    }

    /// The best of some hexes for a unit on an errand. `lot` gives numbers from 0 to 1.
    pub fn choose(
        &self,
        hexes: impl DoubleEndedIterator<Item = u32> + Clone,
        errand: Errand,
        mut lot: impl FnMut() -> f32,
    ) -> Option<u32> {
        let Self {
            atlas,
            survey,
            situation,
            unit,
            ..
        } = self;
        if !situation.board.is_combat(*unit)
            && let Some(best) = leaders::best_hex(atlas, survey, situation, *unit, hexes.clone())
        {
            return Some(best);
        }
        let progress = self.progress(&mut hexes.clone(), errand);
        let here = situation.position.hex_of(*unit).map(|hex| atlas.index(hex));
        let jitter = JITTER * survey.style.whim * self.worth;
        let mut best: Option<(f32, u32)> = None;
        for index in hexes.rev() {
            // A unit moves only for a reason.
            let luck = if Some(index) == here { 1.0 } else { lot() };
            let appeal = progress(index) + self.appeal_of(index) + jitter * luck;
            if best.is_none_or(|(most, _)| appeal >= most) && self.has_room(atlas.hex(index)) {
                best = Some((appeal, index));
            }
        }
        best.map(|(_, index)| index)
    }

    /// What each hex is worth for an errand, beside the best of those that the unit can get to.
    pub fn progress(
        &self,
        hexes: &mut dyn Iterator<Item = u32>,
        errand: Errand,
    ) -> impl Fn(u32) -> f32 + use<'a> {
        let class = self.situation.board[self.unit].class;
        let field = errand.field(self.atlas, self.survey, self.view.turn(), class);
        let allowance = self.situation.allowance(self.unit);
        let turns_from = move |index: u32| {
            field.map_or(0.0, |field| turns_for(allowance, field[index as usize]))
        };
        let nearest = hexes.map(turns_from).fold(f32::MAX, f32::min);
        let haste = self.haste(errand, nearest);
        move |index| haste * (nearest - turns_from(index))
    }

    /// What a turn of marching is worth, to a unit that can get within so many of its goal.
    fn haste(&self, errand: Errand, turns_to_go: f32) -> f32 {
        let mut haste = PROGRESS * self.worth;
        if self.is_shaken {
            haste *= SHAKEN_PROGRESS;
        }
        if let Errand::Landmark(at) = errand {
            let mut hexes = self.atlas.landmarks[at].hexes.iter();
            let is_ours = hexes.all(|&it| self.survey.holds(&self.situation, it));
            if !is_ours {
                let lateness = (turns_to_go + 1.0) / self.survey.outlook.turns_left;
                haste *= 1.0 + HURRY * lateness.min(1.0);
            }
        }
        haste
    }

    /// What a hex gives in itself, less the danger there.
    fn appeal_of(&self, index: u32) -> f32 {
        let Self { atlas, survey, .. } = self;
        let hex = atlas.hex(index);
        let danger = Danger {
            atlas,
            survey,
            situation: self.situation,
        };
        let prospect = danger.of(self.unit, index);
        let mut fear = survey.caution();
        if self.is_shaken {
            fear *= SHAKEN_FEAR;
        }
        let loss = if prospect.loss < 0.0 {
            RELIEF * prospect.loss
        } else {
            prospect.loss
        };
        let mut share = self.field_of_fire(hex) - self.cost_of_contact(index);
        share -= fear * danger.isolation(self.unit, index);
        share += LINE * danger.flanks(self.unit, index);
        share -= danger.overrun(self.unit, index);
        share -= survey.want_of_supply(atlas, index);
        if self.view.setting_up().is_some() || survey.weights_on(atlas, index).foes > 0.0 {
            share += COVER * Shelter::of(&self.situation, hex).worth();
        }
        let mut appeal = share * self.worth - fear * loss;
        if prospect.holding != 0.0 {
            appeal += prospect.holding * atlas.worth.hex(&self.situation, hex);
        }
        appeal + survey.supply.chokepoints.get(&index).unwrap_or(&0.0)
    }

    fn is_shooter(&self) -> bool {
        self.fire > Points::ZERO && self.fire >= self.situation.factor(self.unit, Factor::Attack)
    }

    fn field_of_fire(&self, hex: Hex) -> f32 {
        if self.fire == Points::ZERO {
            return 0.0;
        }
        let range = self.situation.range(self.unit);
        let is_in_sight = |foe: &Stack| self.situation.sight_blocked(hex, foe.hex).is_none();
        if !self.survey.foes.any_within(hex, range, is_in_sight) {
            0.0
        } else if self.is_shooter() {
            FIELD_OF_FIRE
        } else {
            FIELD_OF_FIRE / 4.0
        }
    }

    fn cost_of_contact(&self, index: u32) -> f32 {
        let cell = self.survey.cells[index as usize];
        if !cell.is_beside_foe {
            0.0
        } else if cell.is_in_zone && self.survey.must_attack {
            UNPLANNED_ATTACK
        } else if self.is_shooter() || self.is_shaken {
            SHOOTER_IN_CONTACT
        } else {
            CONTACT
        }
    }

    /// The path of a routed unit, by the rules' own search, since it may not go where it likes. It
    /// makes for safety and a leader, and keeps off the edge over which a failed rally would send it.
    pub fn flee(&self) -> Option<Vec<Place>> {
        let Self {
            atlas,
            survey,
            situation,
            ..
        } = self;
        let board = situation.board;
        let layout = board.ground().layout;
        let morale = situation.chart.rules.morale.as_ref();
        let range = morale.map_or(0, |rule| rule.leader_range as i32);
        let mut leaders = Vec::new();
        for &piece in situation.position.on_table() {
            if board[piece].role == Role::Leader && !board.are_enemies(piece, self.unit) {
                leaders.extend(situation.position.hex_of(piece));
            }
        }
        let home = &board[survey.side].home;
        let appeal = |hex: Hex| {
            let foes =
                survey.weights_on(atlas, atlas.index(hex)).foes / atlas.worth.average_strength;
            let is_led = leaders.iter().any(|&it| layout.distance(hex, it) <= range);
            let is_at_the_edge = layout.neighbours(hex).iter().any(|it| home.contains(it));
            RALLYING * f32::from(is_led) - AT_THE_EDGE * f32::from(is_at_the_edge) - foes
        };
        let mut most = appeal(situation.position.hex_of(self.unit)?);
        let mut best = None;
        let reach = situation.reach(self.view.march_of(&[self.unit]).ok()?);
        for (&place, way) in &reach.places {
            if let Place::Hex(hex) = place
                && way.rolls == 0
                && !way.is_in_passing
                && appeal(hex) > most
            {
                most = appeal(hex);
                best = Some(place);
            }
        }
        reach.path(best?)
    }

    /// The steps off the map, if that is its errand and it can get there; else to its post, if it
    /// has one that it can still get to; else to the best hex for its errand.
    pub fn path(
        &self,
        ways: &Ways,
        post: Option<u32>,
        errand: Errand,
        lot: impl FnMut() -> f32,
    ) -> Option<Vec<Place>> {
        let exit = self.exit_within_reach(ways, errand);
        let end = if let Some(exit) = exit {
            exit
        } else if let Some(post) = post
            && ways.reached.contains(&post)
            && self.has_room(self.atlas.hex(post))
        {
            post
        } else {
            self.choose(ways.reached.iter().copied(), errand, lot)?
        };
        let mut path = ways.path(self.atlas, self.view.position()[self.unit].at, end);
        if exit.is_some() && !ways.halts_in(end) && self.may_exit_from(self.atlas.hex(end)) {
            path.push(Place::Off);
        }
        if path.is_empty() { None } else { Some(path) }
    }

    fn may_exit_from(&self, hex: Hex) -> bool {
        let ban = self
            .situation
            .check_lone_step(self.unit, hex, None, How::Exit);
        ban.is_ok()
    }

    fn exit_within_reach(&self, ways: &Ways, errand: Errand) -> Option<u32> {
        let Errand::Landmark(at) = errand else {
            return None;
        };
        let landmark = &self.atlas.landmarks[at];
        let exit = &self.situation.board.objectives[landmark.exit?];
        if exit.side.is_some_and(|only| only != self.survey.side) {
            return None;
        }
        let mut reached = ways.reached.iter().copied();
        reached.find(|&index| landmark.hexes.contains(&self.atlas.hex(index)))
    }
}

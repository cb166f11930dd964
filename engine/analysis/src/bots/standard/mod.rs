//! The bot that plays any game from its data. It looks no further ahead than the enemy's answer.
//! It shares its units out among the objectives, sets up the attacks that the tables favour, and
//! puts the rest where the enemy could do them least harm on their way.
//!
//! The weights at the head of each file were tuned by its play against itself, on the samples and
//! on the generated battles of `benches`.

mod after_combat;
mod aims;
mod atlas;
mod attack_plans;
mod attrition;
mod combat;
mod danger;
mod errands;
mod hiding;
mod judgement;
mod leaders;
mod map_movement;
mod move_phase;
mod orders;
mod outlook;
mod pairing;
mod routes;
mod stacks;
mod style;
mod supply_lines;
mod survey;
mod threats;
mod track_movement;
mod valuation;
mod ways;

pub use atlas::Atlas;
pub(super) use judgement::{luck_of_roll, worth_of_position};
pub use pairing::pair_off;
pub(super) use style::Style;

use super::current_phase::CurrentPhase;
use super::dice::Dice;
use errands::Errands;
use orders::Timing;
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{ArrivalIx, Place, SideIx, UnitIx};
use sandtable_rules::play::{AttackOrder, Harm, Input, Pending, View};
use std::sync::Arc;
use survey::Survey;
use track_movement::MarchAction;
use ways::Ways;

/// What is to be done in a phase. The last comes first.
enum Job {
    Order(Input),
    Draw(ArrivalIx),
    Arrive(Vec<UnitIx>),
    /// Looks for orders of the designer's that would help.
    SpecialOrders(Timing),
    March(Vec<UnitIx>),
    /// Shows the markers whose time has come, and hides what can be hidden for nothing.
    ShowAndHide,
    /// Works out the moves on the map, once all that is to be shown has been.
    PlanMoves,
    /// With the hex from which it is to attack.
    Move(UnitIx, Option<u32>),
    Fight,
}

pub(super) struct StandardBot {
    atlas: Arc<Atlas>,
    pub style: Style,
    only_marches: bool,
    phase: CurrentPhase,
    jobs: Vec<Job>,
    /// How many of the jobs do not hang on the last order.
    other_jobs: usize,
    plan: Option<(Survey, Errands)>,
    /// The compulsory attacks that are still to be made. The last comes first.
    attacks: Vec<AttackOrder>,
    ways: Ways,
    /// For a marcher: each place that has had no room, with how many combat units it held up.
    pub hold_ups: Vec<(Place, usize)>,
}

impl StandardBot {
    pub fn new(atlas: Arc<Atlas>) -> Self {
        Self {
            atlas,
            style: Style::PLAIN,
            only_marches: false,
            phase: CurrentPhase::default(),
            jobs: Vec::new(),
            other_jobs: 0,
            plan: None,
            attacks: Vec::new(),
            ways: Ways::default(),
            hold_ups: Vec::new(),
        }
    }

    /// A bot that does nothing but bring its forces onto the map.
    pub fn marcher(atlas: Arc<Atlas>) -> Self {
        Self {
            only_marches: true,
            ..Self::new(atlas)
        }
    }

    /// A job whose order is refused is given up, and the enemy is looked at afresh.
    pub(crate) fn take_refusal(&mut self) {
        self.jobs.truncate(self.other_jobs);
        self.plan = None;
    }

    /// The next input to try, or nothing once the phase is to end.
    pub fn propose(&mut self, view: &View, dice: &mut Dice) -> Option<Input> {
        let side = view.side_to_act()?;
        if let Some(pending) = view.pending() {
            return self.answer(pending, view, side, dice);
        }
        if self.phase.update(view) {
            self.begin_phase(view);
        }
        while let Some(job) = self.jobs.pop() {
            self.other_jobs = self.jobs.len();
            if let Some(input) = self.work(job, view, side, dice) {
                return Some(input);
            }
        }
        None
    }

    fn answer(
        &mut self,
        pending: &Pending,
        view: &View,
        side: SideIx,
        dice: &mut Dice,
    ) -> Option<Input> {
        let atlas = &*self.atlas;
        match pending {
            Pending::Pick(harm, among) => after_combat::pick(atlas, view, *harm, among),
            Pending::LoseExcess => {
                let mut own = view.excess();
                own.retain(|&unit| view.board()[unit].side == Some(side));
                after_combat::pick(atlas, view, Harm::Step, &own)
            }
            Pending::Retreat(owed) => after_combat::retreat(atlas, view, owed.first()?),
            Pending::Advance(offer) => Some(after_combat::advance(atlas, view, offer)),
            Pending::Support(declared, guns) => Some(combat::support(atlas, view, declared, guns)),
            &Pending::SetUp(entry) => self.set_up(view, side, entry, dice),
            &Pending::PlaceDrawn(_, unit) => self.arrive(view, side, &[unit], dice),
            _ => None,
        }
    }

    fn begin_phase(&mut self, view: &View) {
        let kind = view.phase().kind;
        let mut jobs = Vec::new();
        if matches!(kind, PhaseKind::Move | PhaseKind::Reinforce) {
            jobs = self.jobs_of_a_move_phase(view);
        } else if !self.only_marches && kind == PhaseKind::Replace {
            let replacements = after_combat::replacements(&self.atlas, view);
            jobs.extend(replacements.into_iter().rev().map(Job::Order));
        } else if !self.only_marches || !view.contacts().is_empty() {
            jobs.push(Job::Fight);
        }
        if !self.only_marches && view.special_orders().next().is_some() {
            jobs.insert(0, Job::SpecialOrders(Timing::Before));
            jobs.push(Job::SpecialOrders(Timing::After));
        }
        jobs.reverse();
        self.jobs = jobs;
        self.attacks.clear();
        self.plan = None;
    }

    /// A job that is not finished by its order puts itself back.
    fn work(&mut self, job: Job, view: &View, side: SideIx, dice: &mut Dice) -> Option<Input> {
        match job {
            // An earlier order may have spent the last replacement, or taken a decoy away.
            Job::Order(input) => {
                view.check(&input).ok()?;
                Some(input)
            }
            Job::Fight => {
                let input = self.fight(view, side)?;
                self.jobs.push(job);
                Some(input)
            }
            Job::Draw(pool) => {
                view.may_call(pool).ok()?;
                self.jobs.push(job);
                Some(Input::Call(pool))
            }
            Job::Arrive(units) => self.bring_on(view, side, &units, dice),
            Job::SpecialOrders(timing) => {
                let orders = orders::worth_giving(&self.atlas, view, side, timing);
                self.jobs.extend(orders.into_iter().map(Job::Order));
                None
            }
            Job::March(group) => self.march(view, group),
            Job::ShowAndHide => {
                self.show_and_hide(view, side, dice);
                None
            }
            Job::PlanMoves => {
                self.plan_moves(view, side, dice);
                None
            }
            Job::Move(unit, post) => self.move_piece(view, side, unit, post, dice),
        }
    }

    fn march(&mut self, view: &View, group: Vec<UnitIx>) -> Option<Input> {
        match track_movement::step(&self.atlas, view, &group, !self.only_marches) {
            MarchAction::Order(input) => {
                self.jobs.push(Job::March(group));
                return Some(input);
            }
            MarchAction::Split(ahead, behind) => self.jobs.extend([behind, ahead].map(Job::March)),
            MarchAction::HeldUp(full) => self.note_hold_up(view, Place::Box(full), &group),
            MarchAction::Done => {}
        }
        None
    }

    /// The attacks that must be made come first. Their plan holds until a result upsets it.
    fn fight(&mut self, view: &View, side: SideIx) -> Option<Input> {
        if view.contacts().is_empty() {
            return combat::best_strike(&self.atlas, view, view.combat_kind()?, side, self.style);
        }
        let planned = self.attacks.pop();
        if let Some(order) = planned
            && view.odds_of_attack(&order).is_ok()
        {
            return Some(Input::Attack(order));
        }
        self.attacks = pair_off(&self.atlas, view);
        self.attacks.reverse();
        self.attacks.pop().map(Input::Attack)
    }

    fn note_hold_up(&mut self, view: &View, place: Place, units: &[UnitIx]) {
        if self.only_marches {
            let fighters = units.iter().filter(|&&unit| view.board().is_combat(unit));
            self.hold_ups.push((place, fighters.count()));
        }
    }
}

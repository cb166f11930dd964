//! The bot that plays any game from its data. It looks no further ahead than the coming fight:
//! it shares its units out among the objectives, sets up the attacks that the tables favour, and
//! otherwise keeps to cover and to its friends. It hides no forces, and treats a decoy just as it
//! does the real marker.

mod aims;
mod atlas;
mod attack_plans;
mod combat;
mod enemy_survey;
mod errands;
mod map_movement;
mod orders;
mod pairing;
mod track_movement;
mod valuation;
mod ways;

pub use atlas::Atlas;
pub use pairing::pair_off;

use super::current_phase::CurrentPhase;
use super::dice::Dice;
use enemy_survey::Survey;
use errands::Errands;
use map_movement::Mover;
use orders::Timing;
use rand::Rng;
use rustc_hash::FxHashSet;
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{ArrivalIx, Place, SideIx, UnitIx};
use sandtable_rules::play::{AttackOrder, Harm, Input, Pending, View};
use sandtable_rules::rules::Factor;
use std::sync::Arc;
use ways::Ways;

/// The most that chance adds to a hex's appeal, so that no two games open alike.
const JITTER: f32 = 0.06;

/// What is to be done in a phase. The last comes first.
enum Job {
    Order(Input),
    Draw(ArrivalIx),
    Arrive(Vec<UnitIx>),
    /// Looks for orders of the designer's that would help.
    SpecialOrders(Timing),
    March(Vec<UnitIx>),
    /// Works out the moves on the map, once all that is to be revealed has been.
    PlanMoves,
    /// With the hex from which it is to attack.
    Move(UnitIx, Option<u32>),
    Fight,
}

pub(super) struct StandardBot {
    atlas: Arc<Atlas>,
    only_marches: bool,
    phase: CurrentPhase,
    jobs: Vec<Job>,
    /// How many of the jobs do not hang on the last order.
    other_jobs: usize,
    plan: Option<(Survey, Errands)>,
    /// The compulsory attacks that are still to be made. The last comes first.
    attacks: Vec<AttackOrder>,
    ways: Ways,
    pub hold_ups: Vec<(Place, usize)>,
}

impl StandardBot {
    pub fn new(atlas: Arc<Atlas>) -> Self {
        Self {
            atlas,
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

    pub fn propose(&mut self, view: &View, dice: &mut Dice) -> Option<Input> {
        let side = view.side_to_act()?;
        let atlas = &*self.atlas;
        match view.pending() {
            Some(Pending::Pick(harm, among)) => return combat::pick(atlas, view, *harm, among),
            Some(Pending::LoseExcess) => {
                let own: Vec<_> = view
                    .excess()
                    .into_iter()
                    .filter(|&unit| view.board()[unit].side == Some(side))
                    .collect();
                return combat::pick(atlas, view, Harm::Step, &own);
            }
            Some(Pending::Retreat(owed)) => return combat::retreat(atlas, view, owed.first()?),
            Some(Pending::Advance(offer)) => return Some(combat::advance(atlas, view, offer)),
            Some(Pending::Support(declared, guns)) => {
                return Some(combat::support(atlas, view, declared, guns));
            }
            Some(&Pending::SetUp(entry)) => return self.set_up(view, side, entry, dice),
            Some(&Pending::PlaceDrawn(_, unit)) => {
                return self.arrive(view, side, &[unit], dice);
            }
            Some(_) => return None,
            None => {}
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

    fn begin_phase(&mut self, view: &View) {
        let board = view.board();
        let kind = view.phase().kind;
        let mut jobs = Vec::new();
        if matches!(kind, PhaseKind::Move | PhaseKind::Reinforce) {
            let (pools, others): (Vec<_>, Vec<_>) = board
                .arrivals()
                .partition(|&arrival| board[arrival].draw.is_some());
            jobs.extend(pools.into_iter().map(Job::Draw));
            let is_at_the_map = |&marker: &UnitIx| match view.position()[marker].at {
                Place::Box(index) => self
                    .atlas
                    .march_from(index)
                    .is_some_and(|(_, next)| next.is_none()),
                place => place != Place::Off,
            };
            // A decoy is shown too. Were it alone to walk on, it would be known for what it is.
            let shown = board
                .markers()
                .filter(is_at_the_map)
                .filter(|&marker| view.acts(marker));
            jobs.extend(shown.map(|marker| Job::Order(Input::Reveal(marker))));
            // Those in play go first, and so make room for those that arrive.
            jobs.extend((kind == PhaseKind::Move).then_some(Job::PlanMoves));
            for arrival in others {
                let due = view.due(arrival);
                if !due.is_empty() {
                    jobs.push(Job::Arrive(due));
                }
            }
            for unit in view.due_to_return() {
                jobs.push(Job::Arrive(vec![unit]));
            }
        } else if !self.only_marches && kind == PhaseKind::Replace {
            jobs.extend(
                combat::refits(&self.atlas, view)
                    .into_iter()
                    .rev()
                    .map(Job::Order),
            );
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
            Job::Order(input) => view.check(&input).ok().map(|()| input),
            Job::Fight => self.fight(view, side).inspect(|_| self.jobs.push(job)),
            Job::Draw(pool) => view
                .may_call(pool)
                .ok()
                .map(|()| Input::Call(pool))
                .inspect(|_| self.jobs.push(job)),
            Job::Arrive(units) => self.bring_on(view, side, &units, dice),
            Job::SpecialOrders(timing) => {
                let orders = orders::worth_giving(&self.atlas, view, side, timing);
                self.jobs.extend(orders.into_iter().map(Job::Order));
                None
            }
            Job::March(group) => {
                match track_movement::step(&self.atlas, view, &group, !self.only_marches) {
                    track_movement::MarchAction::Order(input) => {
                        return Some(input).inspect(|_| self.jobs.push(Job::March(group)));
                    }
                    track_movement::MarchAction::Split(ahead, behind) => {
                        self.jobs.extend([behind, ahead].map(Job::March))
                    }
                    track_movement::MarchAction::HeldUp(full) => {
                        self.note_hold_up(view, Some(Place::Box(full)), &group)
                    }
                    track_movement::MarchAction::Done => {}
                }
                None
            }
            Job::PlanMoves => {
                self.plan_moves(view, side, dice);
                None
            }
            Job::Move(unit, post) => self.move_unit(view, side, unit, post, dice),
        }
    }

    /// Units come on together by a track, and one by one on the map, where each then moves.
    fn bring_on(
        &mut self,
        view: &View,
        side: SideIx,
        units: &[UnitIx],
        dice: &mut Dice,
    ) -> Option<Input> {
        let entrances = view.entrances_of(*units.first()?)?;
        let is_by_track = entrances.iter().all(|place| place.is_box());
        if (is_by_track || units.len() == 1)
            && let Some(input) = self.arrive(view, side, units, dice)
        {
            if !is_by_track {
                self.jobs.push(Job::Move(units[0], None));
            }
            return Some(input);
        }
        if units.len() == 1 {
            self.note_hold_up(view, entrances.first().copied(), units);
        } else {
            let one_by_one = units.iter().rev().map(|&unit| Job::Arrive(vec![unit]));
            self.jobs.extend(one_by_one);
        }
        None
    }

    /// The attacks that must be made come first. Their plan holds until a result upsets it.
    fn fight(&mut self, view: &View, side: SideIx) -> Option<Input> {
        if view.contacts().is_empty() {
            return combat::blow(&self.atlas, view, view.combat_kind()?, side);
        }
        if let Some(order) = self.attacks.pop()
            && view.odds_of_attack(&order).is_ok()
        {
            return Some(Input::Attack(order));
        }
        self.attacks = pair_off(&self.atlas, view);
        self.attacks.reverse();
        self.attacks.pop().map(Input::Attack)
    }

    /// The sturdiest units take the best ground first. Guns and leaders then go where those are.
    fn set_up(
        &mut self,
        view: &View,
        side: SideIx,
        entry: ArrivalIx,
        dice: &mut Dice,
    ) -> Option<Input> {
        let situation = view.situation();
        let mut units = view.units_to_set_up(entry);
        units.sort_by_key(|&unit| {
            let is_in_the_rear = !view.board().is_combat(unit) || situation.gives_support(unit);
            let defense = situation.factor(unit, Factor::Defense);
            (is_in_the_rear, std::cmp::Reverse(defense))
        });
        // Each unit that is placed changes what the next is needed for.
        self.plan = None;
        let mut units = units.into_iter();
        units.find_map(|unit| self.arrive(view, side, &[unit], dice))
    }

    fn note_hold_up(&mut self, view: &View, place: Option<Place>, units: &[UnitIx]) {
        let fighters = units
            .iter()
            .filter(|&&unit| view.board().is_combat(unit))
            .count();
        self.hold_ups.extend(
            place
                .filter(|_| self.only_marches)
                .map(|place| (place, fighters)),
        );
    }

    fn survey(&mut self, view: &View, side: SideIx, own: UnitIx) {
        self.plan.get_or_insert_with(|| {
            let survey = Survey::new(&self.atlas, view, own, side);
            let errands = Errands::new(&self.atlas, &survey, view);
            (survey, errands)
        });
    }

    /// Attackers move first, then the rest from the front to the rear, then those that enter the
    /// map, then leaders, who go where the troops have gone. The tracks close up last.
    fn plan_moves(&mut self, view: &View, side: SideIx, dice: &mut Dice) {
        let board = view.board();
        let atlas = self.atlas.clone();
        let pieces = acting_pieces(view, dice);
        self.jobs.extend(
            track_movement::groups(&atlas, view, &pieces)
                .into_iter()
                .map(Job::March),
        );
        let is_at_the_map = |&unit: &UnitIx| match view.position()[unit].at {
            Place::Box(index) => atlas
                .march_from(index)
                .is_some_and(|(_, next)| next.is_none()),
            _ => true,
        };
        let mut movers: Vec<_> = pieces.into_iter().filter(is_at_the_map).collect();
        // A march is over for a unit once it is well clear of the ways onto the map.
        movers.retain(|&unit| {
            !self.only_marches
                || view
                    .position()
                    .hex_of(unit)
                    .is_none_or(|hex| atlas.is_near_an_entry(hex))
        });
        let Some(&first) = movers.first() else { return };
        self.plan = None;
        self.survey(view, side, first);
        let Some((survey, errands)) = &mut self.plan else {
            return;
        };
        let posts = if self.only_marches {
            Vec::new()
        } else {
            attack_plans::posts(&atlas, survey, view, &mut self.ways, &movers)
        };
        let attackers = FxHashSet::from_iter(posts.iter().map(|&(unit, _)| unit));
        movers.retain(|unit| !attackers.contains(unit));
        movers.sort_by_cached_key(|&unit| {
            let hex = view
                .position()
                .hex_of(unit)
                .filter(|_| board.is_combat(unit));
            let to_go = hex.and_then(|hex| {
                let errand = errands.of(&atlas, survey, view, unit, Place::Hex(hex));
                Some(
                    errand.field(&atlas, survey, view.turn(), board[unit].class)?
                        [board.ground().index(hex)],
                )
            });
            (!board.is_combat(unit), hex.is_none(), to_go)
        });
        let in_order = posts
            .into_iter()
            .map(|(unit, post)| Job::Move(unit, Some(post)))
            .chain(movers.into_iter().map(|unit| Job::Move(unit, None)));
        self.jobs
            .extend(in_order.collect::<Vec<_>>().into_iter().rev());
    }

    fn move_unit(
        &mut self,
        view: &View,
        side: SideIx,
        unit: UnitIx,
        post: Option<u32>,
        dice: &mut Dice,
    ) -> Option<Input> {
        let march = view.march_of(&[unit]).ok()?;
        if view.board()[unit].marker.is_some() {
            // A force with no room to show itself in the entry box steps onto the map, to do so
            // there.
            let hex = view.situation().next_to(march.at).into_iter().find(|&to| {
                matches!((march.at, to), (Place::Box(_), Place::Hex(_)))
                    && view.situation().step(&march, to).is_ok()
            })?;
            return Some(Input::Move(vec![unit], vec![hex]));
        }
        self.survey(view, side, unit);
        let (survey, errands) = self.plan.as_mut()?;
        let mover = Mover {
            atlas: &self.atlas,
            survey,
            view,
            unit,
        };
        let path = if view.situation().is_routed(unit) && matches!(march.at, Place::Hex(_)) {
            mover.flee()
        } else {
            self.ways.find(&self.atlas, survey, view, unit, &march);
            mover.path(
                &self.ways,
                post,
                errands.of(&self.atlas, survey, view, unit, march.at),
                || JITTER * dice.random::<f32>(),
            )
        };
        if path.is_none() && matches!(march.at, Place::Box(_)) {
            self.note_hold_up(view, Some(march.at), &[unit]);
        }
        Some(Input::Move(vec![unit], path?))
    }

    /// Brings units on in the box that is nearest to the map or, failing a box, in the best hex
    /// that has room.
    fn arrive(
        &mut self,
        view: &View,
        side: SideIx,
        units: &[UnitIx],
        dice: &mut Dice,
    ) -> Option<Input> {
        let board = view.board();
        let pays = view.phase().kind == PhaseKind::Move && view.setting_up().is_none();
        let &unit = units.first()?;
        let open: Vec<_> = view
            .entrances_of(unit)?
            .iter()
            .copied()
            .filter(|&place| view.situation().arrive(units, place, pays).is_ok())
            .collect();
        let hexes = open.iter().filter_map(|place| {
            if let Place::Hex(hex) = place {
                Some(board.ground().index(*hex) as u32)
            } else {
                None
            }
        });
        let first = *open.first()?;
        self.survey(view, side, unit);
        let (survey, errands) = self.plan.as_mut()?;
        let errand = errands.of(&self.atlas, survey, view, unit, first);
        let hex = Mover {
            atlas: &self.atlas,
            survey,
            view,
            unit,
        }
        .choose(hexes, errand, || JITTER * dice.random::<f32>());
        let moves = |place: &Place| {
            if let Place::Box(index) = place {
                self.atlas
                    .march_from(*index)
                    .map_or(1e6, |(moves, _)| moves)
            } else {
                0.0
            }
        };
        let place = hex.map(|index| Place::Hex(self.atlas.hex(index))).or(open
            .iter()
            .copied()
            .min_by(|a, b| moves(a).total_cmp(&moves(b))))?;
        Some(Input::Arrive(units.to_vec(), place))
    }
}

/// The pieces whose phase it is, place by place. A coin decides which of a pair of markers in one
/// place comes first, since the real one would always do so.
fn acting_pieces(view: &View, dice: &mut Dice) -> Vec<UnitIx> {
    let position = view.position();
    let mut pieces: Vec<_> = position
        .on_table()
        .iter()
        .copied()
        .filter(|&piece| view.acts(piece))
        .collect();
    for index in 1..pieces.len() {
        let neighbours = [pieces[index - 1], pieces[index]];
        if view.board().pair_of(pieces[index]) == Some(neighbours)
            && position[neighbours[0]].at == position[neighbours[1]].at
            && dice.random_bool(0.5)
        {
            pieces.swap(index - 1, index);
        }
    }
    pieces
}

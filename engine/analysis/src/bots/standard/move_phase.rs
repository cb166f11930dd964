//! The order of work in a move phase and in the set-up: who is revealed, moves and arrives when.

use super::atlas::Atlas;
use super::errands::Errands;
use super::map_movement::Mover;
use super::survey::Survey;
use super::{Job, StandardBot, attack_plans, hiding, track_movement};
use crate::bots::dice::Dice;
use rand::Rng;
use rustc_hash::FxHashSet;
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{ArrivalIx, Place, SideIx, UnitIx};
use sandtable_rules::play::{Input, View};
use sandtable_rules::rules::Factor;
use std::cmp::Reverse;

impl StandardBot {
    /// The jobs of a phase in which units move or arrive, in the order in which they are done.
    pub(super) fn jobs_of_a_move_phase(&self, view: &View) -> Vec<Job> {
        let board = view.board();
        let (pools, others): (Vec<_>, Vec<_>) = board
            .arrivals()
            .partition(|&arrival| board[arrival].draw.is_some());
        let mut jobs = Vec::from_iter(pools.into_iter().map(Job::Draw));
        // Those in play go first, and so make room for those that arrive.
        if view.phase().kind == PhaseKind::Move {
            if board.markers().next().is_some() {
                jobs.push(Job::ShowAndHide);
            }
            jobs.push(Job::PlanMoves);
        }
        for arrival in others {
            let due = view.due(arrival);
            if !due.is_empty() {
                jobs.push(Job::Arrive(due));
            }
        }
        for unit in view.due_to_return() {
            jobs.push(Job::Arrive(vec![unit]));
        }
        jobs
    }

    /// Looks at the field, unless it has done so since the plan was last given up.
    fn survey(&mut self, view: &View, side: SideIx, own: UnitIx) {
        self.plan.get_or_insert_with(|| {
            let survey = Survey::new(&self.atlas, view, own, side, self.style);
            let errands = Errands::new(&self.atlas, &survey, view);
            (survey, errands)
        });
    }

    /// A decoy is shown just as its force would be. Were it alone to walk on, it would be known.
    pub(super) fn show_and_hide(&mut self, view: &View, side: SideIx, dice: &mut Dice) {
        let board = view.board();
        let pieces = acting_pieces(view, dice);
        let is_marker = |piece: &UnitIx| board[*piece].marker.is_some();
        let may_hide = !self.only_marches && view.cost_to_hide(&[]) == 0;
        let Some(&first) = pieces.iter().find(|piece| may_hide || is_marker(piece)) else {
            return;
        };
        self.survey(view, side, first);
        let Some((survey, _)) = self.plan.take() else {
            return;
        };
        let mut orders = Vec::new();
        for &marker in pieces.iter().filter(|piece| is_marker(piece)) {
            let place = view.position()[marker].at;
            let force = view.position().troops(board, marker);
            let has_marched = self.only_marches && self.atlas.routes.is_at_the_map(place);
            if has_marched || hiding::is_time_to_show(&self.atlas, &survey, view, place, &force) {
                orders.push(Input::Reveal(marker));
            }
        }
        if may_hide {
            orders.extend(hiding::orders_to_hide(&self.atlas, &survey, view, &pieces));
        }
        self.jobs.extend(orders.into_iter().rev().map(Job::Order));
    }

    /// Attackers move first, then the rest from the front to the rear, then those that enter the
    /// map, then leaders, who go where the troops have gone. The tracks close up last.
    pub(super) fn plan_moves(&mut self, view: &View, side: SideIx, dice: &mut Dice) {
        let position = view.position();
        let atlas = self.atlas.clone();
        let mut movers = acting_pieces(view, dice);
        let groups = track_movement::groups(&atlas, view, &movers);
        self.jobs.extend(groups.into_iter().map(Job::March));
        movers.retain(|&unit| atlas.routes.is_at_the_map(position[unit].at));
        if self.only_marches {
            // A march is over for a unit once it is well clear of the ways onto the map.
            movers.retain(|&it| {
                position
                    .hex_of(it)
                    .is_none_or(|hex| atlas.is_near_an_entry(hex))
            });
        }
        let Some(&first) = movers.first() else { return };
        self.plan = None;
        self.survey(view, side, first);
        let Some((survey, errands)) = &mut self.plan else {
            return;
        };
        let mut posts = Vec::new();
        if !self.only_marches {
            posts = attack_plans::posts(&atlas, survey, view, errands, &mut self.ways, &movers);
        }
        let attackers = FxHashSet::from_iter(posts.iter().map(|post| post.unit));
        movers.retain(|unit| !attackers.contains(unit));
        movers.sort_by_cached_key(|&unit| precedence(&atlas, survey, errands, view, unit));
        for unit in movers.into_iter().rev() {
            self.jobs.push(Job::Move(unit, None));
        }
        for post in posts.into_iter().rev() {
            self.jobs.push(Job::Move(post.unit, Some(post.index)));
        }
    }

    pub(super) fn move_piece(
        &mut self,
        view: &View,
        side: SideIx,
        unit: UnitIx,
        post: Option<u32>,
        dice: &mut Dice,
    ) -> Option<Input> {
        let march = view.march_of(&[unit]).ok()?;
        self.survey(view, side, unit);
        let atlas = &*self.atlas;
        let (survey, errands) = self.plan.as_mut()?;
        if view.board()[unit].marker.is_some() {
            let path = hiding::path_of_marker(atlas, survey, errands, view, unit)?;
            return Some(Input::Move(vec![unit], path));
        }
        let mover = Mover::new(atlas, survey, view, unit);
        let path = if view.situation().is_routed(unit) && !march.at.is_box() {
            mover.flee()
        } else {
            self.ways.find(atlas, survey, view, unit, &march);
            let errand = errands.of(atlas, survey, view, unit, march.at);
            mover.path(&self.ways, post, errand, || dice.random())
        };
        survey.is_settled[unit.index()] = true;
        let end = path.as_ref().and_then(|path| path.last());
        if let Place::Hex(hex) = end.copied().unwrap_or(march.at)
            && view.board().is_combat(unit)
        {
            survey.supply.take(atlas, atlas.index(hex));
        }
        if path.is_none() && march.at.is_box() {
            self.note_hold_up(view, march.at, &[unit]);
        }
        Some(Input::Move(vec![unit], path?))
    }

    /// Units come on together by a track, and one by one on the map, where each then moves.
    pub(super) fn bring_on(
        &mut self,
        view: &View,
        side: SideIx,
        units: &[UnitIx],
        dice: &mut Dice,
    ) -> Option<Input> {
        let entrances = view.entrances_of(*units.first()?)?;
        let is_by_track = entrances.iter().all(|place| place.is_box());
        if let Some(input) = self.arrive_hidden(view, side, units, dice) {
            return Some(input);
        }
        if (is_by_track || units.len() == 1)
            && let Some(input) = self.arrive(view, side, units, dice)
        {
            if !is_by_track {
                self.jobs.push(Job::Move(units[0], None));
            }
            return Some(input);
        }
        if units.len() > 1 {
            let one_by_one = units.iter().rev().map(|&unit| Job::Arrive(vec![unit]));
            self.jobs.extend(one_by_one);
        } else if let Some(&place) = entrances.first() {
            self.note_hold_up(view, place, units);
        }
        None
    }

    /// A force that comes on far from the fighting does so under markers, which then move.
    fn arrive_hidden(
        &mut self,
        view: &View,
        side: SideIx,
        units: &[UnitIx],
        dice: &mut Dice,
    ) -> Option<Input> {
        if self.only_marches || !hiding::is_worth_hiding(view, units) {
            return None;
        }
        let place = self.entrance(view, side, &units[..1], dice)?;
        let (survey, _) = self.plan.as_ref()?;
        if hiding::is_time_to_show(&self.atlas, survey, view, place, units) {
            return None;
        }
        let input = Input::Hide(units.to_vec(), Some(place));
        let after = view.after(&input).ok()?;
        if !place.is_box() {
            let real = after.position()[units[0]].hidden_in?;
            let mut markers = view.board().pair_of(real)?;
            if dice.random() {
                markers.reverse();
            }
            self.jobs.extend(markers.map(|it| Job::Move(it, None)));
        }
        Some(input)
    }

    /// The sturdiest units take the best ground first. Guns and leaders then go where those are.
    pub(super) fn set_up(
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
            (is_in_the_rear, Reverse(defense))
        });
        // Each unit that is placed changes what the next is needed for.
        self.plan = None;
        let mut units = units.into_iter();
        units.find_map(|unit| self.arrive(view, side, &[unit], dice))
    }

    pub(super) fn arrive(
        &mut self,
        view: &View,
        side: SideIx,
        units: &[UnitIx],
        dice: &mut Dice,
    ) -> Option<Input> {
        let place = self.entrance(view, side, units, dice)?;
        Some(Input::Arrive(units.to_vec(), place))
    }

    /// The best hex that has room for some units or, failing a hex, the box nearest to the map.
    fn entrance(
        &mut self,
        view: &View,
        side: SideIx,
        units: &[UnitIx],
        dice: &mut Dice,
    ) -> Option<Place> {
        let pays = view.phase().kind == PhaseKind::Move && view.setting_up().is_none();
        let &unit = units.first()?;
        let mut open = Vec::from_iter(view.entrances_of(unit)?.iter().copied());
        open.retain(|&place| view.situation().arrive(units, place, pays).is_ok());
        let &middle = open.get(open.len() / 2)?;
        self.survey(view, side, unit);
        let atlas = &*self.atlas;
        let (survey, errands) = self.plan.as_mut()?;
        let errand = errands.of(atlas, survey, view, unit, middle);
        let hexes = open.iter().filter_map(|it| Some(atlas.index(it.hex()?)));
        let mover = Mover::new(atlas, survey, view, unit);
        if let Some(index) = mover.choose(hexes, errand, || dice.random()) {
            return Some(Place::Hex(atlas.hex(index)));
        }
        let moves = |place: &Place| match *place {
            Place::Box(index) => atlas.routes.moves_from(index).unwrap_or(f64::MAX),
            _ => 0.0,
        };
        open.into_iter()
            .min_by(|a, b| moves(a).total_cmp(&moves(b)))
    }
}

/// When a piece that has no post moves. The earliest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    /// With the cost of the way to its goal, if it has one.
    OnMap(Option<u32>),
    Entering,
    NotACombatUnit,
}

/// A combat unit on the map is given its errand here, if it has none yet.
fn precedence(
    atlas: &Atlas,
    survey: &Survey,
    errands: &mut Errands,
    view: &View,
    unit: UnitIx,
) -> Precedence {
    let board = view.board();
    if !board.is_combat(unit) {
        return Precedence::NotACombatUnit;
    }
    let Some(hex) = view.position().hex_of(unit) else {
        return Precedence::Entering;
    };
    let errand = errands.of(atlas, survey, view, unit, Place::Hex(hex));
    let field = errand.field(atlas, survey, view.turn(), board[unit].class);
    Precedence::OnMap(field.map(|field| field[board.ground().index(hex)]))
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

//! The exact chance that a force first enters the map on each turn: marching as one group at its
//! own speed, by the route with the earliest mean arrival, with no traffic.

use crate::chances::{MOST_TURNS, NEGLIGIBLE};
use crate::march_plan::MarchPlan;
use crate::route::{Pace, RoutesToEntry};
use indexmap::IndexMap;
use sandtable_format::model::{BoxKind, Kind, PhaseKind, Role};
use sandtable_rules::board::{ArrivalIx, Board, BoxIx, PhaseSpec, Place, RuleIx, UnitIx};
use sandtable_rules::rules::Situation;
use std::collections::HashMap;

pub use crate::chances::Chances;

/// One way onto the map.
#[derive(Clone, Debug)]
pub struct Approach {
    /// The boxes from where the force starts to the entry box. There are none if it arrives on the
    /// map itself.
    pub route: Vec<BoxIx>,
    /// The turn on which the force enters the map this way.
    pub chances: Chances,
}

/// All that a march to an entry box depends on.
#[derive(PartialEq, Eq, Hash)]
struct MarchTerms {
    /// In rising order.
    starts: Vec<BoxIx>,
    entry: BoxIx,
    pace: Pace,
    moves_a_turn: usize,
    points: u32,
}

impl MarchTerms {
    /// From the best of its starts, with the turns counted from the one of placing.
    fn approach(&self, board: &Board) -> Option<Approach> {
        let routes = RoutesToEntry::new(board, self.entry, self.pace);
        let with_moves = |&start: &BoxIx| Some((start, routes.moves_from(start)?));
        let starts = self.starts.iter().filter_map(with_moves);
        let (start, _) = starts.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let route = Vec::from_iter(routes.boxes_from(start));
        let delays = route[..route.len() - 1]
            .iter()
            .map(|&index| self.pace.delay(board, index))
            .collect();
        let plan = MarchPlan::new(delays, self.pace.speed, self.points as usize);
        let chances = plan.turns(self.moves_a_turn);
        Some(Approach { route, chances })
    }
}

/// The marches that have been worked out on one board. Most forces of a long schedule march alike.
#[derive(Default)]
pub struct KnownMarches(HashMap<MarchTerms, Option<Approach>>);

/// Units that come onto the map as one.
#[derive(Clone, Debug)]
pub struct Force {
    /// Its units, leaders included.
    pub units: Vec<UnitIx>,
    /// The reinforcement that they are, or `None` if they are set up on a track.
    pub arrival: Option<ArrivalIx>,
    /// The boxes and hexes in which they may be placed.
    pub starts: Vec<Place>,
}

impl Force {
    /// The force that a reinforcement brings.
    pub fn arriving(board: &Board, arrival: ArrivalIx) -> Self {
        Self {
            units: board[arrival].units.clone(),
            arrival: Some(arrival),
            starts: board[arrival].places.iter().copied().collect(),
        }
    }

    /// Every force that has yet to come onto the map: each box's formations, then the
    /// reinforcements.
    pub fn all(board: &Board) -> Vec<Self> {
        let mut forces = Vec::new();
        for (place, stack) in board.start().stacks() {
            if !matches!(place, Place::Box(_)) {
                continue;
            }
            let mut formations = IndexMap::<_, Vec<_>>::new();
            for &unit in stack {
                let formation = board[unit].chain_of_command.first();
                formations.entry(formation).or_default().push(unit);
            }
            for units in formations.into_values() {
                if units.iter().any(|&unit| board.is_combat(unit)) {
                    forces.push(Self {
                        units,
                        arrival: None,
                        starts: vec![place],
                    });
                }
            }
        }
        for arrival in board.arrivals() {
            forces.push(Self::arriving(board, arrival));
        }
        forces
    }

    /// The name of its reinforcement or its formation or, failing those, of its units.
    pub fn name(&self, board: &Board) -> String {
        if let Some(arrival) = self.arrival {
            return board.arrival_name(arrival);
        }
        if let Some(&first) = self.units.first()
            && let Some(formation) = &board.counter(first).formation
        {
            return board.game().name_of(Kind::Formation, formation);
        }
        board.group_name(&self.units)
    }

    /// Its name in a table of odds, where the odds of a pool are those of its first draw.
    pub fn name_in_odds(&self, board: &Board) -> String {
        let is_pool = self
            .arrival
            .is_some_and(|arrival| board[arrival].draw.is_some());
        self.name(board) + if is_pool { " (first draw)" } else { "" }
    }

    /// Why its odds cannot be worked out, if a test or a special rule has a say in when it enters.
    pub fn beyond_odds(&self, board: &Board) -> Option<String> {
        if self.arrival.is_some_and(|it| board[it].when.is_some()) {
            return Some("It comes on a condition, which exact odds cannot allow for.".into());
        }
        let rule = board.rule_name(rule_on_entering(board, &self.units)?);
        Some(format!(
            "Exact odds cannot allow for the special rule {rule}."
        ))
    }

    /// One approach for each entry box that it could head for, in file order, then one for arriving
    /// on the map itself. It spends up to this many command points, each where it gains most. A force that
    /// is [beyond odds](Self::beyond_odds) has none.
    pub fn approaches(&self, board: &Board, points: u32) -> Vec<Approach> {
        self.approaches_knowing(board, points, &mut KnownMarches::default())
    }

    fn approaches_knowing(
        &self,
        board: &Board,
        points: u32,
        known: &mut KnownMarches,
    ) -> Vec<Approach> {
        if self.beyond_odds(board).is_some() {
            return Vec::new();
        }
        let placing = self.turn_of_placing(board);
        let mut approaches = self.marches(board, points, known);
        for approach in &mut approaches {
            approach.chances = placing.followed_by(&approach.chances);
        }
        let starts_on_map = self
            .starts
            .iter()
            .any(|start| matches!(start, Place::Hex(_)));
        if starts_on_map && !self.units.is_empty() {
            approaches.push(Approach {
                route: Vec::new(),
                chances: placing,
            });
        }
        approaches
    }

    /// The best march to each entry box, with its turns counted from the one of placing.
    fn marches(&self, board: &Board, points: u32, known: &mut KnownMarches) -> Vec<Approach> {
        let starts = self.starting_boxes();
        let moves_a_turn = self.moves_a_turn(board);
        if starts.is_empty() || moves_a_turn == 0 {
            return Vec::new();
        }
        let mut marches = Vec::new();
        for entry in board.boxes() {
            if board[entry].kind != BoxKind::Entry {
                continue;
            }
            let terms = MarchTerms {
                starts: starts.clone(),
                entry,
                pace: self.pace(board, entry),
                moves_a_turn,
                points,
            };
            let approach = known
                .0
                .entry(terms)
                .or_insert_with_key(|it| it.approach(board));
            marches.extend(approach.clone());
        }
        marches
    }

    /// The boxes among its starts, in rising order.
    fn starting_boxes(&self) -> Vec<BoxIx> {
        let mut boxes = Vec::new();
        for &start in &self.starts {
            if let Place::Box(index) = start {
                boxes.push(index);
            }
        }
        boxes.sort();
        boxes
    }

    /// How many move phases a turn has for the unit that has fewest.
    fn moves_a_turn(&self, board: &Board) -> usize {
        let moves_of = |&unit: &UnitIx| {
            board
                .phases()
                .filter(|phase| phase.kind == PhaseKind::Move && board.acts_in(unit, phase))
                .count()
        };
        self.units.iter().map(moves_of).min().unwrap_or(0)
    }

    /// How it marches on the track of an entry box.
    fn pace(&self, board: &Board, entry: BoxIx) -> Pace {
        let start = Situation::new(board, board.start(), board.first_turn());
        Pace {
            speed: start.track_speed(&self.units, entry) as usize,
            rolls_for_delay: self
                .units
                .iter()
                .any(|&unit| board[unit].role != Role::Leader),
        }
    }

    /// The soonest on average of the approaches that give an even chance of entering in time or, if
    /// none does, the likeliest.
    pub fn best_approach(&self, board: &Board, points: u32) -> Option<Approach> {
        self.best_approach_knowing(board, points, &mut KnownMarches::default())
    }

    /// The same, for one of many forces on a board.
    pub fn best_approach_knowing(
        &self,
        board: &Board,
        points: u32,
        known: &mut KnownMarches,
    ) -> Option<Approach> {
        // The lower the better. The chance is rounded, so that equal chances go by the mean turn.
        let rank = |approach: &Approach| {
            let in_time = approach.chances.by(board.turns).min(0.5);
            let mean_turn = approach.chances.mean().unwrap_or(f64::MAX);
            ((-in_time * 1e9).round(), mean_turn)
        };
        self.approaches_knowing(board, points, known)
            .into_iter()
            .reduce(|best, next| {
                if rank(&next) < rank(&best) {
                    next
                } else {
                    best
                }
            })
    }

    /// The first turn on which it can be placed. A scenario may begin after the force's phase, or
    /// after its turn.
    fn first_turn_of_placing(&self, board: &Board) -> u32 {
        let first_turn = board.first_turn();
        let Some(arrival) = self.arrival else {
            let is_too_late = self.has_missed(board, |phase| phase.kind == PhaseKind::Move);
            return if is_too_late {
                first_turn
            } else {
                first_turn - 1
            };
        };
        let has_rolled = board.scenario.reinforcements[arrival.index()]
            .chance
            .is_some_and(|chance| chance.tried);
        let is_too_late = has_rolled || self.has_missed(board, |phase| phase.takes_arrivals);
        board[arrival].turn.max(first_turn + u32::from(is_too_late))
    }

    /// Whether every such phase of the force's has gone by in the turn in which the scenario
    /// begins.
    fn has_missed(&self, board: &Board, is_such: impl Fn(&PhaseSpec) -> bool) -> bool {
        let is_own = |phase: &PhaseSpec| {
            is_such(phase) && self.units.iter().any(|&unit| board.acts_in(unit, phase))
        };
        board.phases().any(is_own) && !rest_of_first_turn(board).into_iter().any(is_own)
    }

    /// The turn on which it is placed. Units that are set up count as placed on the turn before
    /// their first move.
    fn turn_of_placing(&self, board: &Board) -> Chances {
        let spec = self.arrival.map(|arrival| &board[arrival]);
        let each_turn = spec
            .and_then(|spec| spec.chance)
            .map_or(1.0, |(die, span)| die.chance(span));
        let mut chances = Chances::default();
        if each_turn <= 0.0 {
            return chances;
        }
        let mut waiting = 1.0;
        let first = self.first_turn_of_placing(board) as usize;
        for turn in first..first + MOST_TURNS {
            chances.add(turn, waiting * each_turn);
            waiting *= 1.0 - each_turn;
            if waiting < NEGLIGIBLE {
                break;
            }
        }
        chances
    }
}

/// A special rule that could keep one of these units from coming onto the map: a ban on a step from
/// off it, or an event that withdraws units.
fn rule_on_entering(board: &Board, units: &[UnitIx]) -> Option<RuleIx> {
    let charts = board.charts();
    let mut rules = charts
        .iter()
        .flat_map(|chart| chart.special.bearing_on_entry(units));
    rules.next()
}

/// The phases, and the steps of chits, that are still to be played in the turn in which the
/// scenario begins.
fn rest_of_first_turn(board: &Board) -> Vec<&PhaseSpec> {
    let start = board.first_phase();
    let cup = board.scenario.start.cup.as_ref();
    let mut rest = Vec::new();
    for (index, phase) in board.sequence.iter().enumerate().skip(start.phase) {
        rest.push(phase);
        for (chit, spec) in phase.chits.iter().enumerate() {
            let is_in_cup = cup.is_none_or(|cup| cup.contains(&spec.formation));
            if index == start.phase
                && let Some((active, step)) = start.chit_and_step
                && active == chit
            {
                rest.extend(&spec.steps[step..]);
            } else if index > start.phase || is_in_cup {
                rest.extend(&spec.steps);
            }
        }
    }
    rest
}

//! The exact chance that a force first enters the map on each turn: marching as one group at its
//! own speed, by the route with the earliest mean arrival, with no traffic.

use super::route::{Pace, routes_to};
use sandtable_format::model::{BoxKind, PhaseKind, Role};
use sandtable_rules::board::{ArrivalIx, Board, BoxIx, PhaseSpec, Place, UnitIx};
use sandtable_rules::rules::Situation;
use std::collections::BTreeMap;

/// What is still unaccounted for when the reckoning stops, and the most turns that it goes on for.
const NEGLIGIBLE: f64 = 1e-13;
const MOST_TURNS: usize = 5000;

/// The chance of each turn, the scenario's end regardless.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chances(Vec<f64>);

impl Chances {
    pub fn on(&self, turn: u32) -> f64 {
        self.0.get(turn as usize).copied().unwrap_or(0.0)
    }

    pub fn by(&self, turn: u32) -> f64 {
        self.0
            .iter()
            .take(turn as usize + 1)
            .fold(0.0, |sum, chance| sum + chance)
    }

    pub fn earliest(&self) -> Option<u32> {
        self.0
            .iter()
            .position(|&chance| chance > 0.0)
            .map(|turn| turn as u32)
    }

    /// `None` if it may never happen.
    pub fn mean(&self) -> Option<f64> {
        let mean = self
            .0
            .iter()
            .zip(0..)
            .map(|(chance, turn)| chance * f64::from(turn))
            .sum();
        (self.0.iter().sum::<f64>() > 0.999).then_some(mean)
    }

    /// The first turn by which it has happened with at least this chance.
    pub fn turn_with(&self, chance: f64) -> Option<u32> {
        let mut sum = 0.0;
        (0..self.0.len() as u32).find(|&turn| {
            sum += self.on(turn);
            sum >= chance - 1e-9
        })
    }

    fn add(&mut self, turn: usize, chance: f64) {
        self.0.resize(self.0.len().max(turn + 1), 0.0);
        self.0[turn] += chance;
    }

    /// Of one thing that takes these turns, followed by another.
    fn then(&self, more: &Self) -> Self {
        let mut both = Self::default();
        for (first, a) in self
            .0
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance > 0.0)
        {
            for (second, b) in more.0.iter().enumerate() {
                both.add(first + second, a * b);
            }
        }
        both
    }
}

/// One way onto the map.
#[derive(Clone, Debug)]
pub struct Approach {
    /// From the box where the force starts to the entry box. Empty if it arrives on the map itself.
    pub route: Vec<BoxIx>,
    pub chances: Chances,
}

/// Units that come onto the map as one.
#[derive(Clone, Debug)]
pub struct Force {
    pub units: Vec<UnitIx>,
    /// `None` if they are set up on a track.
    pub arrival: Option<ArrivalIx>,
    pub starts: Vec<Place>,
}

impl Force {
    pub fn arriving(board: &Board, arrival: ArrivalIx) -> Self {
        Self {
            units: board[arrival].units.clone(),
            arrival: Some(arrival),
            starts: board[arrival].places.iter().copied().collect(),
        }
    }

    /// Every force that has yet to come onto the map: each box's formations, then the reinforcements.
    pub fn all(board: &Board) -> Vec<Self> {
        let position = board.start();
        let mut forces = Vec::new();
        for (place, stack) in position
            .stacks()
            .filter(|(place, _)| matches!(place, Place::Box(_)))
        {
            let mut formations = indexmap::IndexMap::<_, Vec<_>>::new();
            for &unit in stack {
                formations
                    .entry(board[unit].chain_of_command.first())
                    .or_default()
                    .push(unit);
            }
            let fights = |units: &Vec<UnitIx>| units.iter().any(|&unit| board.is_combat(unit));
            forces.extend(formations.into_values().filter(fights).map(|units| Self {
                units,
                arrival: None,
                starts: vec![place],
            }));
        }
        forces
            .into_iter()
            .chain(
                board
                    .arrivals()
                    .map(|arrival| Self::arriving(board, arrival)),
            )
            .collect()
    }

    pub fn name(&self, board: &Board) -> String {
        let formation = self
            .units
            .first()
            .and_then(|&unit| board.counter(unit).formation.as_ref());
        match (self.arrival, formation) {
            (Some(arrival), _) => board.arrival_name(arrival),
            (None, Some(formation)) => board
                .game()
                .name_of(sandtable_format::model::Kind::Formation, formation),
            (None, None) => board.group_name(&self.units),
        }
    }

    /// The odds of a pool are those of its first draw.
    pub fn name_in_odds(&self, board: &Board) -> String {
        let is_pool = self
            .arrival
            .is_some_and(|arrival| board[arrival].draw.is_some());
        self.name(board) + if is_pool { " (first draw)" } else { "" }
    }

    /// One for each entry box that it could head for, in file order, then one for arriving on the
    /// map itself. It spends up to this many command points, each where it gains most.
    pub fn approaches(&self, board: &Board, points: u32) -> Vec<Approach> {
        let released = self.released(board);
        let mut starts: Vec<_> = self
            .starts
            .iter()
            .filter_map(|&start| {
                if let Place::Box(index) = start {
                    Some(index)
                } else {
                    None
                }
            })
            .collect();
        starts.sort();
        let moves_a_turn = |&unit: &UnitIx| {
            board
                .phases()
                .filter(|phase| phase.kind == PhaseKind::Move && board.acts_in(unit, phase))
                .count()
        };
        let moves_a_turn = self.units.iter().map(moves_a_turn).min().unwrap_or(0);
        let mut approaches = Vec::new();
        for entry in board.boxes().filter(|&index| {
            board[index].kind == BoxKind::Entry && moves_a_turn > 0 && !starts.is_empty()
        }) {
            let pace = Pace {
                speed: Situation::new(board, board.start(), board.first_turn())
                    .track_speed(&self.units, entry) as usize,
                rolls: self
                    .units
                    .iter()
                    .any(|&unit| board[unit].role != Role::Leader),
            };
            let routes = routes_to(board, &starts, entry, pace);
            let from_starts = starts.iter().filter_map(|start| routes.get(start));
            if let Some(best) = from_starts.min_by(|a, b| a.moves[0].total_cmp(&b.moves[0])) {
                let route: Vec<_> = best.backward.iter().rev().copied().collect();
                let delays: Vec<_> = route[..route.len() - 1]
                    .iter()
                    .map(|&index| pace.delay(board, index))
                    .collect();
                let march = March::new(delays, pace.speed, points as usize).turns(moves_a_turn);
                approaches.push(Approach {
                    route,
                    chances: released.then(&march),
                });
            }
        }
        if !self.units.is_empty()
            && self
                .starts
                .iter()
                .any(|start| matches!(start, Place::Hex(_)))
        {
            approaches.push(Approach {
                route: Vec::new(),
                chances: released,
            });
        }
        approaches
    }

    /// The soonest on average of the approaches that give an even chance of entering in time or, if none does, the likeliest.
    pub fn best_approach(&self, board: &Board, points: u32) -> Option<Approach> {
        let rank = |it: &Approach| {
            (
                (-it.chances.by(board.turns).min(0.5) * 1e9).round(),
                it.chances.mean().unwrap_or(f64::MAX),
            )
        };
        self.approaches(board, points)
            .into_iter()
            .reduce(|a, b| if rank(&b) < rank(&a) { b } else { a })
    }

    /// The first turn on which it can be placed. A scenario may begin after the force's phase, or after its turn.
    fn first_chance(&self, board: &Board) -> u32 {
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

    /// Whether every such phase of the force's has gone by in the turn in which the scenario begins.
    fn has_missed(&self, board: &Board, is_such: impl Fn(&PhaseSpec) -> bool) -> bool {
        let is_its = |phase: &PhaseSpec| {
            is_such(phase) && self.units.iter().any(|&unit| board.acts_in(unit, phase))
        };
        let start = board.first_phase();
        let cup = board.scenario.start.cup.as_ref();
        for (index, phase) in board.sequence.iter().enumerate().skip(start.phase) {
            if is_its(phase) {
                return false;
            }
            for (chit, spec) in phase.chits.iter().enumerate() {
                let steps_gone = match start.chit_and_step {
                    _ if index > start.phase => 0,
                    Some((active, step)) if active == chit => step,
                    _ if cup.is_some_and(|cup| !cup.contains(&spec.formation)) => continue,
                    _ => 0,
                };
                if spec.steps[steps_gone..].iter().any(is_its) {
                    return false;
                }
            }
        }
        board.phases().any(is_its)
    }

    /// The turn on which it is placed. Units that are set up count as placed on the turn before their first move.
    fn released(&self, board: &Board) -> Chances {
        let spec = self.arrival.map(|arrival| &board[arrival]);
        let each_turn = spec
            .and_then(|spec| spec.chance)
            .map_or(1.0, |(die, span)| die.chance(span));
        let mut chances = Chances::default();
        let mut waiting = 1.0;
        let first = self.first_chance(board) as usize;
        for turn in (first..first + MOST_TURNS).filter(|_| each_turn > 0.0) {
            chances.add(turn, waiting * each_turn);
            waiting *= 1.0 - each_turn;
            if waiting < NEGLIGIBLE {
                break;
            }
        }
        chances
    }
}

/// A march along a route, with the best use of its command points worked out.
struct March {
    /// The chance of delay in each box but the last.
    delays: Vec<f64>,
    speed: usize,
    points: usize,
    /// Mean further moves by box, points in hand and boxes gone in this move; one past its speed is a box that was bought.
    moves: Vec<Vec<Vec<f64>>>,
}

/// Boxes along the route, points in hand, boxes gone in this move, and whether it has bought one this turn.
type Progress = (usize, usize, usize, bool);

impl March {
    fn new(delays: Vec<f64>, speed: usize, points: usize) -> Self {
        // No box can use more than two.
        let speed = speed.min(delays.len()).max(1);
        let points = points.min(2 * delays.len());
        let at_entry = (0..=speed + 1)
            .map(|gone| if gone == 0 { 0.0 } else { 1.0 })
            .collect();
        let mut march = Self {
            moves: vec![vec![at_entry; points + 1]; delays.len() + 1],
            delays,
            speed,
            points,
        };
        for (at, held) in (0..march.delays.len())
            .rev()
            .flat_map(|at| (0..=points).map(move |held| (at, held)))
        {
            let delay = march.delays[at];
            let ahead = &march.moves[at + 1];
            let skipping = held.checked_sub(1).map_or(f64::MAX, |left| ahead[left][1]);
            let afresh = (delay / (1.0 - delay) + ahead[held][1]).min(skipping);
            march.moves[at][held][0] = afresh;
            for gone in 1..=speed + 1 {
                march.moves[at][held][gone] = match held.checked_sub(1) {
                    _ if gone < speed => march.leaving(at, held, gone).0,
                    Some(left) if gone == speed => {
                        march.leaving(at, left, gone).0.min(1.0 + afresh)
                    }
                    _ => 1.0 + afresh,
                };
            }
        }
        march
    }

    /// The mean moves left on setting out from a box, and whether it then pays to skip the roll.
    fn leaving(&self, at: usize, held: usize, gone: usize) -> (f64, bool) {
        let delay = self.delays[at];
        let ahead = &self.moves[at + 1];
        let rolling =
            delay * (1.0 + self.moves[at][held][0]) + (1.0 - delay) * ahead[held][gone + 1];
        let skipping = held
            .checked_sub(1)
            .map(|left| ahead[left][gone + 1])
            .filter(|&moves| moves < rolling - 1e-9);
        (skipping.unwrap_or(rolling), skipping.is_some())
    }

    /// The turn on which it enters the map, counted from the one on which it is placed.
    fn turns(&self, moves_a_turn: usize) -> Chances {
        let mut chances = Chances::default();
        let mut marching = BTreeMap::from([((0, self.points, 0, false), 1.0)]);
        for index in 0..MOST_TURNS * moves_a_turn {
            let turn = 1 + index / moves_a_turn;
            let ends_turn = (index + 1) % moves_a_turn == 0;
            let mut halted = BTreeMap::<Progress, f64>::new();
            // Nothing goes back, so what is farthest behind has been reached by every way that there is.
            while let Some(((at, held, gone, has_bought), chance)) = marching.pop_first() {
                let mut halt = |held, has_bought: bool, chance| {
                    *halted
                        .entry((at, held, 0, has_bought && !ends_turn))
                        .or_default() += chance
                };
                let is_there = at == self.delays.len();
                let buys = !is_there
                    && gone == self.speed
                    && !has_bought
                    && held > 0
                    && self.leaving(at, held - 1, gone).0 < 1.0 + self.moves[at][held][0] - 1e-9;
                if is_there && gone == 0 {
                    chances.add(turn, chance);
                } else if is_there || (gone >= self.speed && !buys) {
                    halt(held, has_bought, chance);
                } else {
                    let held = held - usize::from(buys);
                    let has_bought = has_bought || buys;
                    let skips = self.leaving(at, held, gone).1;
                    let delay = if skips { 0.0 } else { self.delays[at] };
                    halt(held, has_bought, chance * delay);
                    *marching
                        .entry((at + 1, held - usize::from(skips), gone + 1, has_bought))
                        .or_default() += chance * (1.0 - delay);
                }
            }
            marching = halted;
            marching.retain(|_, chance| *chance > 0.0);
            if marching.values().sum::<f64>() < NEGLIGIBLE {
                break;
            }
        }
        chances
    }
}

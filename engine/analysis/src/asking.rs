//! Questions that a designer puts to the rules about the scenario as it is set up, answered for
//! every hex. A board is compiled from any draft, so they can be asked of a game with errors.

use indexmap::IndexSet;
use sandtable_format::hex::Hex;
use sandtable_format::model::{BoxId, BoxKind, UnitId};
use sandtable_rules::board::{Board, Place, Points, Position, UnitIx};
use sandtable_rules::rules::{March, Refusal, Situation};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A question that has an answer for each hex.
#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    /// Where a unit can get to in so many turns, from where it is set up unless a hex is given. All
    /// other units stand still.
    Reach {
        unit: UnitId,
        from: Option<Hex>,
        turns: u32,
    },
    /// What can be seen from a hex, up to a range.
    Sight { from: Hex, range: i32 },
    /// Which sides have a zone of control where.
    Zones,
    /// Where this unit would be in supply, with its side and way of moving.
    Supply { unit: UnitId },
    /// How far each hex is from an entry box.
    Distance { entry: BoxId, measure: Measure },
}

/// What a distance is counted in.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    /// Hexes, whatever their terrain.
    Hexes,
    /// What the steps cost this unit, as the enemy is set up.
    Points(UnitId),
    /// The turns that this unit needs.
    Turns(UnitId),
}

/// What the rules say of one hex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The first turn, counted from 1, on which a move can end there.
    Turn(u32),
    /// It is so many hexes or movement points away.
    Distance(Points),
    /// There is a line of sight to it.
    Seen,
    /// The line of sight to it is blocked.
    Hidden,
    /// A bit for each of the first 32 sides, by their place in the file, that has a zone of control
    /// there.
    Controlled(u32),
    /// It is a source of supply.
    Source,
    /// A line of supply can be traced from it.
    Supplied,
    /// No line of supply can be traced from it.
    CutOff,
    /// A combat unit of the side stands there with no line of supply.
    Stranded,
}

/// The answer to a [`Query`].
pub struct Answer {
    /// What is said of each hex, by its index.
    pub verdicts: Vec<Option<Verdict>>,
    /// Where it is measured from.
    pub origin: Option<Place>,
}

/// Answers a query for a turn, or fails with a sentence that says why not. Once it `is_stale`, the
/// answer is left unfinished.
pub fn ask(
    board: &Board,
    turn: u32,
    query: &Query,
    is_stale: &dyn Fn() -> bool,
) -> Result<Answer, String> {
    let mut asker = Asker {
        board,
        turn,
        position: board.start().clone(),
        verdicts: vec![None; board.ground().area()],
    };
    let origin = match query {
        Query::Reach { unit, from, turns } => {
            let unit = asker.unit(unit)?;
            let from = from.map_or(asker.position[unit].at, Place::Hex);
            asker.reach(unit, from, *turns, is_stale)?;
            Some(from)
        }
        &Query::Sight { from, range } => {
            asker.sight(from, range);
            Some(Place::Hex(from))
        }
        Query::Zones => {
            asker.zones()?;
            None
        }
        Query::Supply { unit } => {
            asker.supply(asker.unit(unit)?)?;
            None
        }
        Query::Distance { entry, measure } => Some(asker.distance(entry, measure, is_stale)?),
    };
    Ok(Answer {
        verdicts: asker.verdicts,
        origin,
    })
}

/// A copy of the set-up in which a unit can be tried elsewhere, and the verdicts so far.
struct Asker<'a> {
    board: &'a Board,
    turn: u32,
    position: Position,
    verdicts: Vec<Option<Verdict>>,
}

impl Asker<'_> {
    fn situation(&self) -> Situation<'_> {
        Situation::new(self.board, &self.position, self.turn)
    }

    fn unit(&self, id: &UnitId) -> Result<UnitIx, String> {
        let Some(unit) = self.board.unit(id.as_str()) else {
            return Err("That unit is not in the game.".into());
        };
        if self.board[unit].side.is_none() {
            let name = self.board.unit_name(unit);
            return Err(format!(
                "{name} has no side. Give it a formation in Forces."
            ));
        }
        Ok(unit)
    }

    fn judge_each_hex(&mut self, verdict: impl Fn(Situation, Hex) -> Option<Verdict>) {
        let ground = self.board.ground();
        let situation = Situation::new(self.board, &self.position, self.turn);
        for hex in ground.hexes() {
            self.verdicts[ground.index(hex)] = verdict(situation, hex);
        }
    }

    fn sight(&mut self, from: Hex, range: i32) {
        let layout = self.board.ground().layout;
        self.judge_each_hex(|situation, hex| {
            if !(1..=range).contains(&layout.distance(from, hex)) {
                return None;
            }
            match situation.sight_blocked(from, hex) {
                Some(_) => Some(Verdict::Hidden),
                None => Some(Verdict::Seen),
            }
        });
    }

    fn zones(&mut self) -> Result<(), String> {
        let board = self.board;
        self.judge_each_hex(|situation, hex| {
            let sides = situation
                .controllers(hex)
                .filter_map(|unit| 1_u32.checked_shl(board[unit].side?.index() as u32));
            sides
                .reduce(|all, side| all | side)
                .map(Verdict::Controlled)
        });
        if !self.has_verdict() {
            return Err(
                "No unit on the map has a zone of control. Set some combat units up.".into(),
            );
        }
        Ok(())
    }

    fn supply(&mut self, unit: UnitIx) -> Result<(), String> {
        let board = self.board;
        let situation = self.situation();
        if situation.chart.rules.supply.is_none() {
            return Err(
                "This game has no supply rule. You can give it one under Rules, Supply.".into(),
            );
        }
        let Some(supplied) = situation.supplied_hexes(unit) else {
            let side = board[unit]
                .side
                .map_or(String::new(), |side| board.side_name(side));
            return Err(format!(
                "{side} has no sources of supply, so its units are always supplied."
            ));
        };
        let sources = situation.supply_sources(unit).unwrap_or_default();
        let stranded = situation.unsupplied();
        let is_stranded =
            |other: UnitIx| board[other].side == board[unit].side && stranded.contains(&other);
        self.judge_each_hex(|situation, hex| {
            let verdict = if situation.combat_units(Place::Hex(hex)).any(is_stranded) {
                Verdict::Stranded
            } else if !supplied.contains(hex) {
                Verdict::CutOff
            } else if sources.contains(&hex) {
                Verdict::Source
            } else {
                Verdict::Supplied
            };
            Some(verdict)
        });
        Ok(())
    }

    fn distance(
        &mut self,
        entry: &BoxId,
        measure: &Measure,
        is_stale: &dyn Fn() -> bool,
    ) -> Result<Place, String> {
        let board = self.board;
        let entry = match board.track_box(entry.as_str()) {
            Some(index) if board[index].kind == BoxKind::Entry => index,
            _ => return Err("That entry box is not in the game.".into()),
        };
        let name = board.place_name(Place::Box(entry));
        let starts = board[entry].hexes.iter().copied();
        if board[entry].hexes.is_empty() {
            return Err(format!(
                "{name} leads to no hex yet. Select it and click Pick hexes."
            ));
        }
        match measure {
            Measure::Hexes => self.measure_from(starts, |_, _, _| Some(Points::ONE)),
            Measure::Points(unit) => {
                let unit = self.unit(unit)?;
                self.measure_from(starts, |situation, from, hex| {
                    Some(situation.toll_of_lone_step(unit, from, hex).ok()?.cost)
                });
                if !self.has_verdict() {
                    let unit = board.unit_name(unit);
                    return Err(format!("{unit} can enter no hex from {name}."));
                }
            }
            Measure::Turns(unit) => {
                self.reach(self.unit(unit)?, Place::Box(entry), board.turns, is_stale)?
            }
        }
        Ok(Place::Box(entry))
    }

    /// Gives each hex the cost of the cheapest way to it from off the map, by way of the starts.
    fn measure_from(
        &mut self,
        starts: impl Iterator<Item = Hex>,
        cost: impl Fn(Situation, Option<Hex>, Hex) -> Option<Points>,
    ) {
        let ground = self.board.ground();
        let situation = Situation::new(self.board, &self.position, self.turn);
        let mut queue: BinaryHeap<_> = starts
            .filter_map(|hex| Some(Reverse((cost(situation, None, hex)?, hex))))
            .collect();
        while let Some(Reverse((spent, hex))) = queue.pop() {
            if self.verdicts[ground.index(hex)].is_some() {
                continue;
            }
            self.verdicts[ground.index(hex)] = Some(Verdict::Distance(spent));
            for next in ground.neighbours(hex) {
                if self.verdicts[ground.index(next)].is_none()
                    && let Some(step) = cost(situation, Some(hex), next)
                {
                    queue.push(Reverse((spent.plus(step), next)));
                }
            }
        }
    }

    /// Gives each hex the first turn on which a unit's move can end there.
    fn reach(
        &mut self,
        unit: UnitIx,
        from: Place,
        turns: u32,
        is_stale: &dyn Fn() -> bool,
    ) -> Result<(), String> {
        let board = self.board;
        self.place_unit(unit, from)?;
        let why_halted = match self.situation().begin(&[unit]) {
            Ok(march) => self.situation().why_halted(&march),
            Err(refusal) => Some(refusal),
        };
        let mut stops = IndexSet::from([from]);
        for turns_gone in 0..turns {
            if is_stale() {
                break;
            }
            for stop in self.stops_after_move(unit, &stops, self.turn + turns_gone) {
                let is_new = stops.insert(stop);
                if is_new && let Place::Hex(hex) = stop {
                    self.verdicts[board.ground().index(hex)] = Some(Verdict::Turn(turns_gone + 1));
                }
            }
        }
        if self.has_verdict() {
            return Ok(());
        }
        let name = board.unit_name(unit);
        if let Place::Hex(_) = from
            && let Some(refusal) = why_halted
        {
            return Err(format!("{name} cannot move. {}", refusal.in_words(board)));
        }
        Err(format!("{name} does not reach the map in that time."))
    }

    /// Puts a unit where it is to be tried from, in or out of supply as it would be there.
    fn place_unit(&mut self, unit: UnitIx, place: Place) -> Result<(), String> {
        let board = self.board;
        if place == Place::Off {
            let name = board.unit_name(unit);
            return Err(format!(
                "{name} is not set up. Click a hex to try it from there."
            ));
        }
        if let Place::Hex(hex) = place
            && self.situation().holds_enemy(unit, hex)
        {
            return Err(Refusal::Enemy(hex).in_words(board));
        }
        if self.position[unit].at == Place::Off {
            self.position.bring_on(board, unit, place, unit);
        } else {
            self.position.put(board, unit, place);
        }
        self.position[unit].is_supplied = !self.situation().unsupplied().contains(&unit);
        Ok(())
    }

    /// Where a move can end that begins at any of the starts. No delay roll fails.
    fn stops_after_move(
        &mut self,
        unit: UnitIx,
        starts: &IndexSet<Place>,
        turn: u32,
    ) -> Vec<Place> {
        let board = self.board;
        let mut stops = Vec::new();
        let mut on_map = Vec::new();
        for &start in starts {
            self.position.put(board, unit, start);
            let situation = Situation::new(board, &self.position, turn);
            let Ok(march) = situation.begin(&[unit]) else {
                continue;
            };
            if let Place::Box(_) = start {
                for (place, way) in situation.reach(march).places {
                    if !way.is_in_passing {
                        stops.push(place);
                    }
                }
            } else {
                on_map.push(march);
            }
        }
        let situation = Situation::new(board, &self.position, turn);
        stops.extend(stops_on_map(board, situation, on_map));
        stops
    }

    fn has_verdict(&self) -> bool {
        self.verdicts.iter().any(Option::is_some)
    }
}

/// Where any of these marches can end. One search serves them all, since for one unit the way into
/// a hex that has cost least is the best.
fn stops_on_map(board: &Board, situation: Situation, mut marches: Vec<March>) -> Vec<Place> {
    let ground = board.ground();
    let mut stops = Vec::new();
    let mut is_settled = vec![false; ground.area()];
    let mut queue: BinaryHeap<_> = (0..marches.len())
        .map(|index| Reverse((Points::ZERO, index)))
        .collect();
    while let Some(Reverse((_, index))) = queue.pop() {
        let march = marches[index].clone();
        let Place::Hex(hex) = march.at else { continue };
        if is_settled[ground.index(hex)] {
            continue;
        }
        is_settled[ground.index(hex)] = true;
        if situation.can_stay(&march) {
            stops.push(march.at);
        }
        for next in ground.neighbours(hex) {
            if !is_settled[ground.index(next)]
                && let Ok(onward) = situation.step(&march, Place::Hex(next))
            {
                queue.push(Reverse((onward.spent().sum(), marches.len())));
                marches.push(onward);
            }
        }
    }
    stops
}

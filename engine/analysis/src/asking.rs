//! Questions that a designer puts to the rules about the scenario as it is set up, answered for every hex.
//! A board is compiled from any draft, so they can be asked of a game with errors.

use sandtable_format::hex::Hex;
use sandtable_format::model::{BoxId, BoxKind, UnitId};
use sandtable_rules::board::{Board, Place, Points, Position, UnitIx};
use sandtable_rules::rules::{March, Situation};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    /// From where the unit is set up, unless a hex is given. All other units stand still.
    Reach {
        unit: UnitId,
        from: Option<Hex>,
        turns: u32,
    },
    Sight {
        from: Hex,
        range: i32,
    },
    Zones,
    /// For this unit's side and way of moving.
    Supply {
        unit: UnitId,
    },
    Distance {
        entry: BoxId,
        measure: Measure,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Hexes,
    /// What terrain, hexsides and roads charge this unit.
    Points(UnitId),
    Turns(UnitId),
}

/// What the rules say of one hex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The first turn, counted from 1, on which a move can end there.
    Turn(u32),
    Distance(Points),
    Seen,
    Hidden,
    /// A bit for each of the first 32 sides, by their place in the file, that has a zone of control there.
    Controlled(u32),
    Source,
    Supplied,
    CutOff,
    /// A combat unit of the side stands there with no line of supply.
    Stranded,
}

pub struct Answer {
    /// For each hex by its index.
    pub verdicts: Vec<Option<Verdict>>,
    /// Where it is measured from.
    pub origin: Option<Place>,
}

/// Without an answer, a sentence that says why. Once it `is_stale`, the answer is left unfinished.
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
        Query::Zones => asker.zones().map(|()| None)?,
        Query::Supply { unit } => asker.supply(asker.unit(unit)?).map(|()| None)?,
        Query::Distance { entry, measure } => Some(asker.distance(entry, measure, is_stale)?),
    };
    Ok(Answer {
        verdicts: asker.verdicts,
        origin,
    })
}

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
        let unit = self
            .board
            .unit(id.as_str())
            .ok_or("That unit is not in the game.")?;
        let lacks_side = || {
            format!(
                "{} has no side. Give it a formation in Forces.",
                self.board.unit_name(unit)
            )
        };
        self.board[unit].side.map(|_| unit).ok_or_else(lacks_side)
    }

    fn judge(&mut self, verdict: impl Fn(Situation, Hex) -> Option<Verdict>) {
        let ground = self.board.ground();
        let situation = Situation::new(self.board, &self.position, self.turn);
        for hex in ground.hexes() {
            self.verdicts[ground.index(hex)] = verdict(situation, hex);
        }
    }

    fn sight(&mut self, from: Hex, range: i32) {
        let layout = self.board.ground().layout;
        self.judge(|situation, hex| {
            let is_in_range = (1..=range).contains(&layout.distance(from, hex));
            is_in_range.then(|| {
                situation
                    .sight_blocked(from, hex)
                    .map_or(Verdict::Seen, |_| Verdict::Hidden)
            })
        });
    }

    fn zones(&mut self) -> Result<(), String> {
        let board = self.board;
        self.judge(|situation, hex| {
            let sides = situation
                .controllers(hex)
                .filter_map(|unit| 1_u32.checked_shl(board[unit].side?.index() as u32));
            sides
                .reduce(|all, side| all | side)
                .map(Verdict::Controlled)
        });
        self.must_have_verdict(|| {
            "No unit on the map has a zone of control. Set some combat units up.".into()
        })
    }

    fn supply(&mut self, unit: UnitIx) -> Result<(), String> {
        let board = self.board;
        let situation = self.situation();
        if situation.chart.rules.supply.is_none() {
            return Err(
                "This game has no supply rule. You can give it one under Rules, Supply.".into(),
            );
        }
        let side = board[unit]
            .side
            .map_or(String::new(), |side| board.side_name(side));
        let supplied = situation.supplied_hexes(unit).ok_or(format!(
            "{side} has no sources of supply, so its units are always supplied."
        ))?;
        let sources = situation.supply_sources(unit).unwrap_or_default();
        let stranded = situation.unsupplied();
        let is_stranded =
            |other: UnitIx| board[other].side == board[unit].side && stranded.contains(&other);
        self.judge(|situation, hex| {
            Some(match supplied.contains(hex) {
                _ if situation.combat_units(Place::Hex(hex)).any(is_stranded) => Verdict::Stranded,
                true if sources.contains(&hex) => Verdict::Source,
                true => Verdict::Supplied,
                false => Verdict::CutOff,
            })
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
        let entry = board
            .track_box(entry.as_str())
            .filter(|&index| board[index].kind == BoxKind::Entry);
        let entry = entry.ok_or("That entry box is not in the game.")?;
        let name = board.place_name(Place::Box(entry));
        let starts = board[entry].hexes.iter().copied();
        if board[entry].hexes.is_empty() {
            return Err(format!(
                "{name} leads to no hex yet. Select it and click Pick hexes."
            ));
        }
        match measure {
            Measure::Hexes => self.spread(starts, |_, _, _| Some(Points::ONE)),
            Measure::Points(unit) => {
                let unit = self.unit(unit)?;
                self.spread(starts, |situation, from, hex| {
                    situation.cost(unit, from, hex).ok()
                });
                self.must_have_verdict(|| {
                    format!("{} can enter no hex from {name}.", board.unit_name(unit))
                })?
            }
            Measure::Turns(unit) => {
                self.reach(self.unit(unit)?, Place::Box(entry), board.turns, is_stale)?
            }
        }
        Ok(Place::Box(entry))
    }

    /// The cheapest way to each hex from off the map, by way of the starts.
    fn spread(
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
            if self.verdicts[ground.index(hex)].is_none() {
                self.verdicts[ground.index(hex)] = Some(Verdict::Distance(spent));
                let onward = ground
                    .neighbours(hex)
                    .filter(|&next| self.verdicts[ground.index(next)].is_none());
                queue.extend(onward.filter_map(|next| {
                    Some(Reverse((
                        spent.plus(cost(situation, Some(hex), next)?),
                        next,
                    )))
                }));
            }
        }
    }

    fn reach(
        &mut self,
        unit: UnitIx,
        from: Place,
        turns: u32,
        is_stale: &dyn Fn() -> bool,
    ) -> Result<(), String> {
        let board = self.board;
        let name = self.board.unit_name(unit);
        match (self.position[unit].at, from) {
            (_, Place::Off) => {
                return Err(format!(
                    "{name} is not set up. Click a hex to try it from there."
                ));
            }
            (_, Place::Hex(hex)) if self.situation().holds_enemy(unit, hex) => {
                return Err(sandtable_rules::rules::Refusal::Enemy(hex).in_words(board));
            }
            (Place::Off, _) => self.position.bring_on(board, unit, from, unit),
            _ => self.position.put(board, unit, from),
        }
        self.position[unit].is_supplied = !self.situation().unsupplied().contains(&unit);
        let start = self.situation().begin(&[unit]);
        let halted = start.map_or_else(Some, |march| self.situation().why_halted(&march));
        let mut stops = indexmap::IndexSet::from([from]);
        for passed in (0..turns).take_while(|_| !is_stale()) {
            for stop in self.one_turn(unit, stops.iter().copied(), self.turn + passed) {
                if let (true, Place::Hex(hex)) = (stops.insert(stop), stop) {
                    self.verdicts[board.ground().index(hex)] = Some(Verdict::Turn(passed + 1));
                }
            }
        }
        self.must_have_verdict(|| match (from, halted) {
            (Place::Hex(_), Some(refusal)) => {
                format!("{name} cannot move. {}", refusal.in_words(board))
            }
            _ => format!("{name} does not reach the map in that time."),
        })
    }

    /// Where a move can end that begins at any of the starts. One search serves them all, since for
    /// one unit the way into a hex that has cost least is the best. No delay roll fails.
    fn one_turn(
        &mut self,
        unit: UnitIx,
        starts: impl Iterator<Item = Place>,
        turn: u32,
    ) -> Vec<Place> {
        let board = self.board;
        let mut stops = Vec::new();
        let mut marches = Vec::<March>::new();
        for start in starts {
            self.position.put(board, unit, start);
            let situation = Situation::new(board, &self.position, turn);
            match (start, situation.begin(&[unit])) {
                (Place::Box(_), Ok(march)) => {
                    let places = situation.reach(march).places.into_iter();
                    stops.extend(
                        places
                            .filter(|(_, way)| !way.is_in_passing)
                            .map(|(place, _)| place),
                    );
                }
                (_, march) => marches.extend(march),
            }
        }
        let situation = Situation::new(board, &self.position, turn);
        let mut is_settled = vec![false; self.verdicts.len()];
        let mut queue: BinaryHeap<_> = (0..marches.len())
            .map(|index| Reverse((Points::ZERO, index)))
            .collect();
        while let Some(Reverse((_, index))) = queue.pop() {
            let march = marches[index].clone();
            let Place::Hex(hex) = march.at else { continue };
            if std::mem::replace(&mut is_settled[board.ground().index(hex)], true) {
                continue;
            }
            stops.extend(situation.can_stay(&march).then_some(march.at));
            let onward = board
                .ground()
                .neighbours(hex)
                .filter(|&next| !is_settled[board.ground().index(next)]);
            for next in onward.filter_map(|next| situation.step(&march, Place::Hex(next)).ok()) {
                queue.push(Reverse((next.spent().sum(), marches.len())));
                marches.push(next);
            }
        }
        stops
    }

    fn must_have_verdict(&self, otherwise: impl FnOnce() -> String) -> Result<(), String> {
        if self.verdicts.iter().any(Option::is_some) {
            Ok(())
        } else {
            Err(otherwise())
        }
    }
}

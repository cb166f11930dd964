//! The score and the winner (S4, O3).

use super::{Situation, Subject};
use crate::board::{Objective, OutcomeIx, Presence, SideIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Affected, Goal, Order, Per};

/// Who has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(SideIx),
    Draw,
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub verdict: Verdict,
    /// O3: the outcome that has decided it, if one has.
    pub outcome: Option<OutcomeIx>,
}

/// What is scored is counted in hundredths, since a strength may have a fraction.
pub(super) const WHOLE: i64 = 100;

impl Objective {
    fn is_open_to(&self, side: Option<SideIx>) -> bool {
        self.side.is_none() || self.side == side
    }

    fn counts_in(&self, hex: Option<Hex>) -> bool {
        self.hexes.is_empty() || hex.is_some_and(|hex| self.hexes.contains(&hex))
    }
}

impl Situation<'_> {
    /// M5: whether a unit that leaves the map in its own move exits, rather than being eliminated.
    pub fn scores_exit(&self, unit: UnitIx) -> bool {
        let piece = &self.position[unit];
        if piece.order == Order::Routed {
            return false;
        }
        self.board.objectives.iter().any(|objective| {
            objective.goal == Goal::Exits
                && objective.is_open_to(self.board[unit].side)
                && objective.counts_in(piece.last_hex)
        })
    }

    /// S4: the side whose combat unit was last in a hex. Until one is, it belongs to `held_by`.
    pub fn holder(&self, hex: Hex) -> Option<SideIx> {
        let objectives = self.board.objectives.iter();
        let mut naming = objectives.filter(|it| it.goal == Goal::Hexes && it.hexes.contains(&hex));
        let at_first = || naming.find_map(|objective| objective.held_by);
        self.position.holder(hex).or_else(at_first)
    }

    /// S4: what one condition gives one side, if the game ended now.
    pub fn points(&self, objective: &Objective, side: SideIx) -> i64 {
        if !objective.is_open_to(Some(side)) {
            return 0;
        }
        let for_each = i64::from(objective.points);
        if objective.goal == Goal::Hexes {
            let holder = |hex| self.position.holder(hex).or(objective.held_by);
            let hexes = objective.hexes.iter();
            return for_each * hexes.filter(|&&hex| holder(hex) == Some(side)).count() as i64;
        }
        let mut hundredths = 0;
        let mut modified = 0;
        for unit in self.board.units() {
            if !self.is_scored(objective, side, unit) {
                continue;
            }
            let worth = self.size_of(unit, objective.per) * for_each;
            let modifiers = self.modifiers_of(Affected::Points, &Subject::unit(unit));
            if modifiers.is_empty() {
                hundredths += worth;
            } else {
                modified += modifiers.applied_to_score(worth as f64 / WHOLE as f64);
            }
        }
        hundredths / WHOLE + modified
    }

    /// S4: whether a side scores for a unit under a condition.
    pub fn is_scored(&self, objective: &Objective, side: SideIx, unit: UnitIx) -> bool {
        let piece = &self.position[unit];
        let is_own = self.board[unit].side == Some(side);
        let is_of_goal = match objective.goal {
            Goal::Eliminated => !is_own && piece.presence == Presence::Eliminated,
            Goal::RoutedOrReduced => {
                let is_shaken = piece.order == Order::Routed || piece.step > 1;
                !is_own && is_shaken && piece.at.hex().is_some()
            }
            Goal::Exits => is_own && piece.presence == Presence::Exited,
            Goal::Hexes => false,
        };
        is_of_goal && objective.is_open_to(Some(side)) && objective.counts_in(piece.last_hex)
    }

    /// S4: how many units, steps or points of strength one unit counts for, in hundredths. An
    /// eliminated unit counts at full strength, and any other as it stands.
    pub(super) fn size_of(&self, unit: UnitIx, per: Per) -> i64 {
        let piece = &self.position[unit];
        let step = match piece.presence {
            Presence::Eliminated => 1,
            _ => piece.step,
        };
        let counter = self.board.counter(unit);
        match per {
            Per::Unit => WHOLE,
            Per::Step => WHOLE * i64::from((counter.steps() + 1).saturating_sub(step)),
            Per::Strength => (WHOLE as f64 * counter.strength(step)).round() as i64,
        }
    }

    /// S4: a side's points from all the conditions and from events, if the game ended now.
    pub fn score(&self, side: SideIx) -> i64 {
        let objectives = self.board.objectives.iter();
        let from_conditions: i64 = objectives.map(|it| self.points(it, side)).sum();
        from_conditions + i64::from(self.position.ledger.scored(side))
    }

    /// A side's score less the best of the others.
    pub fn lead(&self, side: SideIx) -> i64 {
        let others = self.board.sides().filter(|&other| other != side);
        self.score(side) - others.map(|other| self.score(other)).max().unwrap_or(0)
    }

    /// O3: after the last turn the first outcome that holds decides. S4: with none, the highest
    /// score wins, and a tie is a draw.
    pub fn final_ending(&self) -> Ending {
        if let Some(ending) = self.first_outcome(|_| true) {
            return ending;
        }
        self.highest_score(&self.board.sides().collect::<Vec<_>>())
    }

    /// O3: as a phase ends, a `sudden` outcome that holds ends the game.
    pub fn sudden_outcome(&self) -> Option<Ending> {
        self.first_outcome(|outcome| self.board[outcome].is_sudden)
    }

    /// S4: as a phase ends, a side that has reached a condition's `wins_at` wins at once. Should
    /// several have, the score decides among them.
    pub(crate) fn sudden_victory(&self) -> Option<Ending> {
        let mut winners = Vec::new();
        for side in self.board.sides() {
            let is_reached = |objective: &Objective| {
                let wins_at = objective.wins_at.map(i64::from);
                wins_at.is_some_and(|goal| self.points(objective, side) >= goal)
            };
            if self.board.objectives.iter().any(is_reached) {
                winners.push(side);
            }
        }
        if winners.is_empty() {
            return None;
        }
        Some(self.highest_score(&winners))
    }

    fn first_outcome(&self, is_tested: impl Fn(OutcomeIx) -> bool) -> Option<Ending> {
        let holds =
            |outcome: &OutcomeIx| self.holds(&self.board[*outcome].when, &Subject::default());
        let outcome = self
            .board
            .outcomes()
            .filter(|&it| is_tested(it))
            .find(holds)?;
        Some(Ending {
            verdict: self.board[outcome]
                .winner
                .map_or(Verdict::Draw, Verdict::Won),
            outcome: Some(outcome),
        })
    }

    fn highest_score(&self, sides: &[SideIx]) -> Ending {
        let best = sides.iter().map(|&side| self.score(side)).max();
        let has_best = |&side: &SideIx| Some(self.score(side)) == best;
        let leading: Vec<_> = sides.iter().copied().filter(has_best).collect();
        let verdict = match leading[..] {
            [side] => Verdict::Won(side),
            _ => Verdict::Draw,
        };
        Ending {
            verdict,
            outcome: None,
        }
    }
}

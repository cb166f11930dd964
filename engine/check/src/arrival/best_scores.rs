//! Whether each side could win, were everything to go its way.

use super::objectives;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use indexmap::IndexMap;
use sandtable_format::model::{Goal, Order, paths};
use sandtable_rules::board::{Board, Objective, Place, Position, Presence, SideIx};
use sandtable_rules::rules::Situation;

pub(crate) const CHECK: Check =
    Check::new(Run::Scenario(run), &[&UNREACHABLE_VICTORY, &CANNOT_WIN]);

pub(crate) const UNREACHABLE_VICTORY: Code = Code {
    name: "unreachable-victory",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A condition wins at more points than it could ever give.",
    matters: "The sudden victory that it promises cannot happen.",
    cure: "Lower the mark, or raise the points.",
    rests_on: Part::ALL,
};

pub(crate) const CANNOT_WIN: Code = Code {
    name: "cannot-win",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A side would not have the higher score even if everything went its way.",
    matters: "The best that its player can hope for is a draw.",
    cure: "Give it something to score, such as hexes that it holds at the start.",
    rests_on: Part::ALL,
};

/// How the game ends if everything goes one side's way.
struct BestCase {
    side: SideIx,
    /// The score of each side that has combat units, this one included.
    scores: IndexMap<SideIx, i64>,
    wins_at_once: bool,
}

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let sides: Vec<_> = board
        .sides()
        .filter(|&side| scenario.first_combat_unit(side).is_some())
        .collect();
    let is_told = report.has(&objectives::UNREACHABLE_OBJECTIVE);
    if sides.len() < 2 || board.objectives.is_empty() || is_told || scenario.has_special_scoring() {
        return;
    }

    let mut cases: Vec<_> = sides
        .iter()
        .map(|&side| BestCase::new(side, &sides))
        .collect();
    for objective in &board.objectives {
        let mut most = 0;
        for case in &mut cases {
            most = most.max(case.score(scenario, objective));
        }
        check_sudden_victory(scenario, objective, most, report);
    }

    // With penalties, a side can also win by what its enemy does.
    if has_penalties(board) || board.outcomes().next().is_some() || report.has(&UNREACHABLE_VICTORY)
    {
        return;
    }
    for case in &cases {
        if !case.wins_at_once {
            check_can_win(scenario, case, report);
        }
    }
}

/// The most that a side can score, where the victory conditions alone decide that and none is a
/// penalty.
pub(crate) fn most_points(scenario: &ScenarioAtStart, side: SideIx) -> Option<i64> {
    let board = scenario.board;
    let is_scored_by_hand = board.game().rules.has_free_phase();
    let has_history =
        !board.scenario.start.scored.is_empty() || !board.scenario.out_of_play.is_empty();
    if has_penalties(board) || is_scored_by_hand || has_history || scenario.has_special_scoring() {
        return None;
    }
    let mut case = BestCase::new(side, &[side]);
    let mut most = 0;
    for objective in &board.objectives {
        most += case.score(scenario, objective);
    }
    Some(most)
}

fn has_penalties(board: &Board) -> bool {
    board.objectives.iter().any(|it| it.points < 0)
}

impl BestCase {
    fn new(side: SideIx, sides: &[SideIx]) -> Self {
        Self {
            side,
            scores: sides.iter().map(|&side| (side, 0)).collect(),
            wins_at_once: false,
        }
    }

    /// Adds one victory condition to the scores, and returns what it gives this side.
    fn score(&mut self, scenario: &ScenarioAtStart, objective: &Objective) -> i64 {
        let position = best_position(scenario, objective, self.side);
        let end = Situation::new(scenario.board, &position, scenario.board.turns);
        let points = |side| end.points(objective, side);
        for (&side, score) in &mut self.scores {
            *score += points(side);
        }
        let own = points(self.side);
        self.wins_at_once |= objective.wins_at.is_some_and(|goal| own >= goal.into());
        own
    }
}

/// `most` is the most that the condition can give any side.
fn check_sudden_victory(
    scenario: &ScenarioAtStart,
    objective: &Objective,
    most: i64,
    report: &mut Report,
) {
    let Some(goal) = objective.wins_at else {
        return;
    };
    if most >= goal.into() {
        return;
    }
    let name = scenario.objective_name(objective);
    let path = paths::victory(scenario.id, &objective.id).key("wins_at");
    let headline = format!("“{name}” wins at {goal} points, but can give no more than {most}.");
    let advice = "Lower the mark, or raise the points.";
    let finding = report.warning(&UNREACHABLE_VICTORY, path.clone(), headline, advice);
    if most > 0 {
        let title = format!("Make it win at {most}");
        finding.propose(Fix::set(title, path, most as i32));
    }
}

fn check_can_win(scenario: &ScenarioAtStart, case: &BestCase, report: &mut Report) {
    let board = scenario.board;
    let own = case.scores[&case.side];
    let rivals = case.scores.iter().filter(|&(&side, _)| side != case.side);
    let Some((&rival, &theirs)) = rivals.max_by_key(|&(_, score)| score) else {
        return;
    };
    if own > theirs {
        return;
    }
    let why = if own == 0 {
        "nothing gives it points".into()
    } else {
        let rival = board.side_name(rival);
        format!("it can score {own} at most, and {rival} keeps {theirs}")
    };
    let path = paths::scenario(scenario.id).key("victory");
    let headline = format!("{} cannot win: {why}.", board.side_name(case.side));
    report
        .warning(&CANNOT_WIN, path, headline, "Give it more to score.")
        .about(&board[case.side].id);
}

/// The position in which a condition gives a side the most that it can, for the rules to score.
fn best_position(scenario: &ScenarioAtStart, objective: &Objective, side: SideIx) -> Position {
    if objective.goal == Goal::Hexes {
        return with_hexes_taken(scenario, objective, side);
    }
    let board = scenario.board;
    let mut position = scenario.start.position.clone();
    let hex = objective
        .hexes
        .first()
        .copied()
        .or(board.ground().hexes().next());
    for unit in scenario.forces() {
        let is_own = board[unit].side == Some(side);
        let piece = &mut position[unit];
        piece.at = hex.map_or(Place::Off, Place::Hex);
        piece.last_hex = hex;
        piece.step = 1;
        piece.presence = match objective.goal {
            Goal::Eliminated if !is_own => Presence::Eliminated,
            Goal::Exits if is_own => Presence::Exited,
            _ => Presence::InPlay,
        };
        piece.order = match objective.goal {
            Goal::RoutedOrReduced if !is_own => Order::Routed,
            _ => Order::Good,
        };
    }
    position
}

/// The position after one of a side's units has been through every hex that it could reach.
fn with_hexes_taken(scenario: &ScenarioAtStart, objective: &Objective, side: SideIx) -> Position {
    let board = scenario.board;
    let mut position = scenario.start.position.clone();
    let Some(unit) = scenario.first_combat_unit(side) else {
        return position;
    };
    // The weather or a special rule may open a way that the first turn does not have.
    let may_open = !board.scenario.conditions.is_empty() || scenario.may_open_steps();
    for &hex in &objective.hexes {
        let is_within_reach = scenario
            .reaches()
            .iter()
            .any(|reach| reach.side == Some(side) && reach.hexes.contains(hex));
        if may_open || is_within_reach {
            position.put(board, unit, Place::Hex(hex));
        }
    }
    position
}

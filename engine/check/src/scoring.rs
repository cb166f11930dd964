//! Whether each side could win, were everything to go its way.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject, objectives};
use sandtable_format::model::{Goal, name_or_id, paths};
use sandtable_rules::board::{Objective, Place, Position, SideIx, Status, UnitIx};
use sandtable_rules::rules::victory;

pub(super) const CHECK: Check =
    Check::new(Run::Scenario(run), &[&UNREACHABLE_VICTORY, &CANNOT_WIN]);

pub(super) const UNREACHABLE_VICTORY: Code = Code {
    name: "unreachable-victory",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A condition wins at more points than it could ever give.",
    matters: "The sudden victory that it promises cannot happen.",
    cure: "Lower the mark, or raise the points.",
    rests_on: Part::ALL,
};

pub(super) const CANNOT_WIN: Code = Code {
    name: "cannot-win",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A side would not have the higher score even if everything went its way.",
    matters: "The best that its player can hope for is a draw.",
    cure: "Give it something to score, such as hexes that it holds at the start.",
    rests_on: Part::ALL,
};

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let has_troops = |&side: &SideIx| {
        subject
            .forces()
            .any(|unit| board[unit].side == Some(side) && board.is_combat(unit))
    };
    let sides: Vec<_> = board.sides().filter(has_troops).collect();
    if sides.len() < 2
        || board.objectives.is_empty()
        || report.has(&objectives::UNREACHABLE_OBJECTIVE)
    {
        return;
    }
    // By side, at its best: every side's score, and whether it wins at once.
    let mut bests = vec![(vec![0; sides.len()], false); sides.len()];
    for objective in &board.objectives {
        let mut most = 0;
        for (&side, (scores, wins)) in sides.iter().zip(&mut bests) {
            let position = at_best(subject, objective, side);
            let points = |side| victory::points(board, &position, objective, side);
            for (&side, score) in sides.iter().zip(scores) {
                *score += points(side);
            }
            *wins |= objective
                .wins_at
                .is_some_and(|goal| points(side) >= goal.into());
            most = most.max(points(side));
        }
        if let Some(goal) = objective.wins_at.filter(|&goal| most < goal.into()) {
            let name = name_or_id(
                board.scenario.victory[&objective.id].name.as_deref(),
                &objective.id,
            );
            let path = paths::victory(subject.id, &objective.id).key("wins_at");
            let headline =
                format!("“{name}” wins at {goal} points, but can give no more than {most}.");
            report
                .warning(
                    &UNREACHABLE_VICTORY,
                    path.clone(),
                    headline,
                    "Lower the mark, or raise the points.",
                )
                .fix(
                    (most > 0)
                        .then(|| Fix::set(format!("Make it win at {most}"), path, most as i32)),
                );
        }
    }
    // With penalties, a side can also win by what its enemy does.
    if board
        .objectives
        .iter()
        .any(|objective| objective.points < 0)
        || report.has(&UNREACHABLE_VICTORY)
    {
        return;
    }
    for (index, (scores, _)) in bests.iter().enumerate().filter(|(_, (_, wins))| !wins) {
        let own = scores[index];
        let rivals = (0..sides.len()).filter(|&other| other != index);
        if let Some(rival) = rivals
            .max_by_key(|&other| scores[other])
            .filter(|&other| scores[other] >= own)
        {
            let why = match own {
                0 => "nothing gives it points".into(),
                _ => {
                    format!(
                        "it can score {own} at most, and {} keeps {}",
                        board.side_name(sides[rival]),
                        scores[rival]
                    )
                }
            };
            let headline = format!("{} cannot win: {why}.", board.side_name(sides[index]));
            let path = paths::scenario(subject.id).key("victory");
            report
                .warning(&CANNOT_WIN, path, headline, "Give it more to score.")
                .about(&board[sides[index]].id);
        }
    }
}

/// The position in which a condition gives a side the most that it can, for the rules to score.
fn at_best(subject: &Subject, objective: &Objective, side: SideIx) -> Position {
    let board = subject.board;
    let mut position = subject.start.position.clone();
    let is_own = |unit: UnitIx| board[unit].side == Some(side);
    if objective.goal == Goal::Hexes {
        // The weather may open a way that the first turn does not have.
        let can_reach = |hex| {
            !board.scenario.conditions.is_empty()
                || subject
                    .ranges()
                    .iter()
                    .any(|it| it.side == Some(side) && it.hexes.contains(hex))
        };
        if let Some(unit) = subject
            .forces()
            .find(|&unit| is_own(unit) && board.is_combat(unit))
        {
            let hexes = objective.hexes.iter().filter(|&&hex| can_reach(hex));
            for &hex in hexes {
                position.put(board, unit, Place::Hex(hex));
            }
        }
        return position;
    }
    let hex = objective
        .hexes
        .first()
        .copied()
        .or(board.ground().hexes().next());
    for unit in subject.forces() {
        let piece = &mut position[unit];
        piece.at = hex.map_or(Place::Off, Place::Hex);
        piece.last_hex = hex;
        piece.step = 1;
        piece.status = match (objective.goal, is_own(unit)) {
            (Goal::Eliminated, false) => Status::Eliminated,
            (Goal::RoutedOrReduced, false) => Status::Routed,
            (Goal::Exits, true) => Status::Exited,
            _ => Status::Good,
        };
    }
    position
}

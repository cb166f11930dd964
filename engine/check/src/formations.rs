//! The formation tree.

use super::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Game, Kind, MAX_CHAIN_OF_COMMAND, paths};
use std::collections::HashSet;

pub(super) const CHECK: Check = Check::new(Run::Game(run), &[&FORMATION_CYCLE, &NO_SIDE]);

pub(super) const FORMATION_CYCLE: Code = Code {
    name: "formation-cycle",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A formation is, through its parents, part of itself, or lies within 100 others or more.",
    matters: "The chain of command has no top to give its units a side.",
    cure: "Give one formation of the circle another parent, or none.",
    rests_on: &[],
};

pub(super) const NO_SIDE: Code = Code {
    name: "no-side",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A formation or a phase belongs to no side, or a formation's side is not that of its parent.",
    matters: "Nobody can be asked to play it.",
    cure: "Choose its side, or its parent.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let mut in_circle = HashSet::new();
    let mut is_too_deep = false;
    for (id, formation) in game.formations.iter() {
        let name = game.name_of(Kind::Formation, id);
        let path = paths::formation(id);
        let above: Vec<_> = game.chain_of_command(formation.parent.as_ref()).collect();
        if above.contains(&id) {
            if !in_circle.contains(id) {
                report
                    .error(
                        &FORMATION_CYCLE,
                        path.key("parent"),
                        format!("{name} is, through its parents, part of itself."),
                        "Give it another parent, or none.",
                    )
                    .fix([Fix::remove(
                        format!("Give {name} no parent"),
                        path.key("parent"),
                    )]);
            }
            in_circle.extend(above);
        } else if above.len() == MAX_CHAIN_OF_COMMAND {
            if !std::mem::replace(&mut is_too_deep, true) {
                let headline = format!(
                    "{name} lies within {MAX_CHAIN_OF_COMMAND} formations or more, which is too many."
                );
                report.error(
                    &FORMATION_CYCLE,
                    path.key("parent"),
                    headline,
                    "Give it a parent nearer the top.",
                );
            }
        } else if formation.parent.is_none() && formation.side.is_none() {
            report
                .error(
                    &NO_SIDE,
                    path.key("side"),
                    format!("{name} belongs to no side."),
                    "Give it a side, or a parent formation.",
                )
                .fix(side_choices(game, &path));
        } else if let Some((own, root)) = formation
            .side
            .as_ref()
            .zip(game.side_of(Some(id)))
            .filter(|(own, root)| {
                own != root
                    && [own, root]
                        .iter()
                        .all(|&&side| game.sides.contains_key(side))
            })
        {
            let headline = format!(
                "{name} is marked {}, but is part of a {} formation.",
                game.name_of(Kind::Side, own),
                game.name_of(Kind::Side, root)
            );
            report
                .error(
                    &NO_SIDE,
                    path.key("side"),
                    headline,
                    "Remove its side, or give it another parent.",
                )
                .fix([Fix::remove(
                    "Let it take its parent's side",
                    path.key("side"),
                )]);
        }
    }
}

/// A fix for each side that a formation or phase could be given to.
pub(super) fn side_choices(game: &Game, thing: &Path) -> Vec<Fix> {
    let give = |id| {
        Fix::set(
            format!("Give it to {}", game.name_of(Kind::Side, id)),
            thing.key("side"),
            id,
        )
    };
    game.sides.keys().take(4).map(give).collect()
}

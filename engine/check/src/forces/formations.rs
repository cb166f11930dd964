//! The formation tree.

use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Formation, FormationId, Game, Kind, MAX_CHAIN_OF_COMMAND, paths};
use sandtable_format::wording::agreeing;
use std::collections::HashSet;

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&FORMATION_CYCLE, &NO_SIDE]);

pub(crate) const FORMATION_CYCLE: Code = Code {
    name: "formation-cycle",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A formation is, through its parents, part of itself, or lies within 100 others or \
        more.",
    matters: "The chain of command has no top to give its units a side.",
    cure: "Give one formation of the circle another parent, or none.",
    rests_on: &[],
};

pub(crate) const NO_SIDE: Code = Code {
    name: "no-side",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A formation or a phase belongs to no side, or a formation's side is not that of its \
        parent.",
    matters: "Nobody can be asked to play it.",
    cure: "Choose its side, or its parent.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    // A circle, or a tree that is too deep, is told once and not for each formation in it.
    let mut in_circle = HashSet::new();
    let mut has_told_depth = false;
    for (id, formation) in game.formations.iter() {
        let above: Vec<_> = game.chain_of_command(formation.parent.as_ref()).collect();
        if above.contains(&id) {
            if !in_circle.contains(id) {
                report_circle(game, id, report);
            }
            in_circle.extend(above);
        } else if above.len() == MAX_CHAIN_OF_COMMAND {
            if !has_told_depth {
                report_too_deep(game, id, report);
            }
            has_told_depth = true;
        } else {
            check_side(game, id, formation, report);
        }
    }
}

fn report_circle(game: &Game, id: &FormationId, report: &mut Report) {
    let name = game.name_of(Kind::Formation, id);
    let path = paths::formation(id).key("parent");
    let headline = agreeing(&name, "is, through its parents, part of itself.");
    let advice = "Give it another parent, or none.";
    report
        .error(&FORMATION_CYCLE, path.clone(), headline, advice)
        .propose(Fix::remove(format!("Give {name} no parent"), path));
}

fn report_too_deep(game: &Game, id: &FormationId, report: &mut Report) {
    let name = game.name_of(Kind::Formation, id);
    let path = paths::formation(id).key("parent");
    let headline = agreeing(
        &name,
        &format!("lies within {MAX_CHAIN_OF_COMMAND} formations or more, which is too many."),
    );
    let advice = "Give it a parent nearer the top.";
    report.error(&FORMATION_CYCLE, path, headline, advice);
}

fn check_side(game: &Game, id: &FormationId, formation: &Formation, report: &mut Report) {
    let name = game.name_of(Kind::Formation, id);
    let path = paths::formation(id).key("side");
    let Some(own) = &formation.side else {
        if formation.parent.is_none() {
            let headline = agreeing(&name, "belongs to no side.");
            let advice = "Give it a side, or a parent formation.";
            report
                .error(&NO_SIDE, path, headline, advice)
                .propose_all(side_choices(game, &paths::formation(id)));
        }
        return;
    };
    if let Some(inherited) = game.side_of(Some(id))
        && own != inherited
        && game.sides.contains_key(own)
        && game.sides.contains_key(inherited)
    {
        let headline = format!(
            "{name} is marked {}, but is part of a {} formation.",
            game.name_of(Kind::Side, own),
            game.name_of(Kind::Side, inherited)
        );
        let advice = "Remove its side, or give it another parent.";
        report
            .error(&NO_SIDE, path.clone(), headline, advice)
            .propose(Fix::remove("Let it take its parent's side", path));
    }
}

/// A fix for each side that a formation or phase could be given to.
pub(crate) fn side_choices(game: &Game, thing: &Path) -> Vec<Fix> {
    let give = |id| {
        Fix::set(
            format!("Give it to {}", game.name_of(Kind::Side, id)),
            thing.key("side"),
            id,
        )
    };
    game.sides.keys().take(4).map(give).collect()
}

//! How to read the counters and the map, shown on the game's own.

use super::counter_at;
use crate::print::flow::{Flow, HAIRLINE, PLAIN, SMALL, write_at};
use crate::print::pieces::steps;
use crate::print::subject::Subject;
use kurbo::Point;
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::{Goal, Role, Unit};
use sandtable_scene::{Drawing, ink};
use std::collections::BTreeSet;

const SIDE: f64 = 40.0;

/// What its numbers are, from the left.
fn factors(unit: &Unit, role: Role) -> String {
    let strength = match role {
        Role::Combat if unit.attack.is_empty() && unit.defense.is_empty() => Some("strength"),
        Role::Combat => Some("attack/defence"),
        _ => unit.command.map(|_| "command rating"),
    };
    let names = [
        strength,
        unit.morale.at(1).map(|_| "morale"),
        unit.movement.at(1).map(|_| "movement points"),
    ];
    format!(
        "At the foot: {}.",
        names.into_iter().flatten().collect::<Vec<_>>().join(" - ")
    )
}

pub(crate) fn card(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    let mut samples = indexmap::IndexMap::new();
    for (id, unit) in game.units.iter() {
        let shoots = unit.fire.at(1).is_some_and(|fire| fire > 0.0);
        let supports =
            !shoots && !unit.range.is_empty() && game.rules.is_support(unit.unit_type.as_ref());
        let remarks = [
            (
                0,
                Some(factors(unit, game.role_of(unit))).filter(|_| !shoots),
            ),
            (
                0,
                shoots.then(|| "At the right: the strength of its fire, over its range.".into()),
            ),
            (
                0,
                supports.then(|| "At the right: the range of its support.".into()),
            ),
            (
                1,
                (unit.steps() > 1).then(|| {
                    "A pale band marks a reduced unit. The solid dots are its steps.".into()
                }),
            ),
        ];
        for (step, remark) in remarks
            .into_iter()
            .filter_map(|(step, remark)| Some((step, remark?)))
        {
            samples.entry(remark).or_insert((id, step));
        }
    }
    if !samples.is_empty() {
        flow.title(game.title(), "Reading the counters");
    }
    samples.sort_by_key(|remark, _| !remark.starts_with("At the foot"));
    for (remark, (id, step)) in samples {
        let mut words = Drawing::default();
        write_at(
            &mut words,
            &remark,
            PLAIN,
            Point::new(SIDE + 10.0, SIDE / 2.0),
            0.0,
        );
        let face = steps(game, id)
            .get(step)
            .map(|face| counter_at(face, Point::new(SIDE / 2.0, SIDE / 2.0), SIDE, 0.0));
        flow.strip(SIDE + 4.0, face.into_iter().chain([words.into()]));
    }
}

/// The tint of each level, and the sign of an objective.
pub(crate) fn map_key(flow: &mut Flow, subject: &Subject) {
    const MOST_LEVELS: usize = 18;
    let ground = subject.ground();
    let layout = Layout::default();
    let levels = BTreeSet::from_iter(ground.hexes().map(|hex| ground.level(hex)));
    let shown = levels
        .iter()
        .step_by(levels.len().div_ceil(MOST_LEVELS).max(1))
        .filter(|_| levels.len() > 1);
    flow.gallery(shown, (78.0, 30.0), |&level, place| {
        let mut drawing = Drawing::default();
        let centre = Point::new(place.x0 + 15.0, 13.0);
        drawing.plate(
            layout
                .outline(Hex::new(0, 0))
                .map(|corner| centre + corner.to_vec2() * 14.0),
            ink::level(level),
            HAIRLINE,
        );
        write_at(
            &mut drawing,
            &format!("Level {level}"),
            PLAIN,
            centre + (19.0, 0.0),
            0.0,
        );
        vec![drawing.into()]
    });
    let has_objectives = subject.scenario().is_some_and(|it| {
        it.victory
            .values()
            .any(|victory| victory.goal == Some(Goal::Hexes))
    });
    let remarks = [
        (levels.len() > 1, "Slope marks point downhill."),
        (
            has_objectives,
            "A number in a ring is the points for holding that hex.",
        ),
    ];
    flow.text(
        &remarks
            .into_iter()
            .filter_map(|(holds, remark)| holds.then_some(remark))
            .collect::<Vec<_>>()
            .join(" "),
        SMALL,
    );
}

//! Names that are too long for their counters.

use crate::machinery::{Aspect, Chapter, Check, Code, Part, Report, Run, Severity};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Kind, paths};
use sandtable_scene::is_legible;

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&NAME_TOO_LONG]).blind_to(&[
    Aspect::Terrain,
    Aspect::WetHexes,
    Aspect::TerrainsInUse,
    Aspect::Lines,
    Aspect::PlaceNames,
    Aspect::SetUp,
    Aspect::StartHexes,
    Aspect::Figures,
]);

pub(crate) const NAME_TOO_LONG: Code = Code {
    name: "name-too-long",
    chapter: Chapter::Forces,
    severities: &[Severity::Hint],
    means: "A unit's name fits a counter of half an inch only in letters too small to read.",
    matters: "Players cannot tell the unit from its neighbours on the set-up card.",
    cure: "Give the unit a short name, which is printed on its counter alone.",
    rests_on: &[Part::Forces],
};

/// An order of battle that is pasted in may have hundreds, so they are told together.
fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let mut too_long = Vec::new();
    for (id, unit) in game.units.iter() {
        let printed = unit
            .short_name
            .clone()
            .unwrap_or_else(|| game.name_of(Kind::Unit, id));
        if !is_legible(&printed) {
            too_long.push((paths::unit(id).key("short_name"), printed));
        }
    }
    let Some((path, name)) = too_long.first() else {
        return;
    };
    let headline = match too_long.len() {
        1 => format!("“{name}” is too long to read on a counter."),
        count => format!(
            "“{name}” and {} more are too long to read on a counter.",
            count - 1
        ),
    };
    let advice = "Give the unit a short name for its counter.";
    let finding = report.hint(&NAME_TOO_LONG, path.clone(), headline, advice);
    finding.places = too_long.into_iter().map(|(path, _)| path).collect();
}

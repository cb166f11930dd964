//! Scenarios that are based on themselves, or on too long a chain of others.

use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::layers::{InForce, MOST_BASES, bases_of};
use sandtable_format::model::{Kind, paths};

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&BASED_ON_ITSELF]);

pub(crate) const BASED_ON_ITSELF: Code = Code {
    name: "based-on-itself",
    chapter: Chapter::Arrival,
    severities: &[Severity::Error],
    means: "A scenario is based on itself, at once or through others, or has more than 10 beneath \
        it.",
    matters: "There is no first scenario for it to take its set-up from.",
    cure: "Base one of them on nothing.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let mut told = Vec::new();
    for id in game.scenarios.keys() {
        if told.contains(id) {
            continue;
        }
        let bases = bases_of(&in_force.reading.document, id);
        let last = bases.last().unwrap_or(id);
        let Some(next) = game.scenarios.get(last).and_then(|it| it.based_on.as_ref()) else {
            continue;
        };
        let name = game.name_of(Kind::Scenario, id);
        let headline = if next == id {
            format!("The scenario “{name}” is based on itself.")
        } else if bases.len() == MOST_BASES && game.scenarios.contains_key(next) {
            format!("The scenario “{name}” has more than {MOST_BASES} others beneath it.")
        } else {
            continue;
        };
        told.extend(bases);
        let path = paths::scenario(id).key("based_on");
        let advice = "Base one of the chain on nothing.";
        report
            .error(&BASED_ON_ITSELF, path.clone(), headline, advice)
            .propose(Fix::remove(format!("Base “{name}” on nothing"), path));
    }
}

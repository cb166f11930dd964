//! The designer's own rules, and the ways in which a scenario can end.

use super::topics;
use crate::print::flow::{Flow, SMALL};
use crate::print::subject::Subject;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{name_or_id, paths};
use sandtable_format::wording::sentence::in_print;

pub(crate) fn sentence_at(subject: &Subject, path: &Path) -> String {
    in_print(&subject.in_force.reading, path).unwrap_or_default()
}

/// Every special rule that all scenarios have, as the rulebook words it.
pub(crate) fn rules(flow: &mut Flow, subject: &Subject) {
    let reading = &subject.standard;
    let mut rules = Vec::new();
    for path in reading.game.rules.special_rules() {
        let text = |key| {
            reading
                .document
                .get(&path.key(key))
                .and_then(Value::as_text)
        };
        let section = text("section").map_or(String::new(), |it| format!(" ({it})"));
        let name = name_or_id(text("name"), path.last()) + &section;
        rules.push((name, in_print(reading, &path).unwrap_or_default()));
    }
    if !rules.is_empty() {
        flow.heading("", "Special rules");
        topics(flow, rules);
    }
}

/// The scenario's outcomes, in the order in which they are tested.
pub(crate) fn outcomes(flow: &mut Flow, subject: &Subject) {
    let Some((scenario_id, scenario)) = subject.in_force.scenario() else {
        return;
    };
    let mut outcomes = Vec::new();
    for (id, outcome) in scenario.outcomes.iter() {
        let name = name_or_id(outcome.name.as_deref(), id);
        outcomes.push((name, sentence_at(subject, &paths::outcome(scenario_id, id))));
    }
    if !outcomes.is_empty() {
        flow.heading("", "Outcomes");
        topics(flow, outcomes);
        flow.text(
            "The first that holds decides. With none, the higher score wins.",
            SMALL,
        );
    }
}

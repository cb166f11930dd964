//! The checks of the chapter “Special rules” of `docs/checks.md`.

mod claim;
mod claim_of_rule;
pub(crate) mod event_circles;
pub(crate) mod ill_formed;
pub(crate) mod never_applies;
pub(crate) mod scope_and_limits;
pub(crate) mod states_and_tallies;

use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Reading, paths};

/// Everything that can have a test: the special rules, and every scenario's outcomes, turn
/// conditions, and reinforcements that have one.
pub(crate) fn things_with_tests(reading: &Reading) -> Vec<(Path, &Value)> {
    let mut all = reading.game.rules.special_rules();
    for (id, scenario) in reading.game.scenarios.iter() {
        all.extend(scenario.outcomes.keys().map(|it| paths::outcome(id, it)));
        // A large game has hundreds of reinforcements, and few of them have a test.
        for (reinforcement_id, reinforcement) in scenario.reinforcements.iter() {
            if reinforcement.when.is_some() {
                all.push(paths::reinforcement(id, reinforcement_id));
            }
        }
        let conditions = scenario.conditions.keys();
        all.extend(conditions.map(|it| paths::condition(id, it)));
    }
    let with_value = |path: Path| reading.document.get(&path).map(|value| (path, value));
    all.into_iter().filter_map(with_value).collect()
}

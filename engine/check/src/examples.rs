//! Examples of play that no longer go as they are written.

use super::{Chapter, Check, Code, Playable, Report, Run, Severity};
use sandtable_format::document::Path;
use sandtable_format::layers::{AsOf, Edition, InForce};
use sandtable_format::model::{Game, Kind, ScenarioId};
use sandtable_rules::play::Record;

pub(super) const CHECK: Check = Check::new(Run::Editions, &[&BROKEN_EXAMPLE]);

pub(super) const BROKEN_EXAMPLE: Code = Code {
    name: "broken-example",
    chapter: Chapter::Changes,
    severities: &[Severity::Warning],
    means: "An example of play no longer goes as written, in the edition that its first lines name. Examples are \
        tried only while there are no errors.",
    matters: "Either an edit changed more than was meant, or the example now teaches the wrong thing.",
    cure: "Undo the edit, or play the example again and save it anew.",
    rests_on: &[],
};

pub(super) const CODE: &str = BROKEN_EXAMPLE.name;

/// Each example is played in the edition that its own first lines name, unless a date is given.
pub(super) fn run(
    in_force: &InForce,
    as_of: Option<AsOf>,
    report: &mut Report,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<()> {
    let game = in_force.game();
    let mut editions: Vec<(Edition, Option<Playable>)> = Vec::new();
    for (id, example) in game.examples.iter() {
        (!is_cancelled()).then_some(())?;
        let record = Record::parse(example.record.as_deref().unwrap_or_default());
        let scenario = record
            .as_ref()
            .ok()
            .and_then(|record| scenario_of(record, game))
            .cloned();
        let outcome = record
            .map_err(|fault| fault.to_string())
            .and_then(|record| {
                let edition = &Edition {
                    as_of: as_of.unwrap_or(record.edition.as_of),
                    ..record.edition.clone()
                };
                if let Some(lacking) = edition.lacking_in(game) {
                    return Err(format!("{lacking}."));
                }
                if editions.iter().all(|(known, _)| known != edition) {
                    editions.push((
                        edition.clone(),
                        Playable::after(&in_force.printed, edition, Some(in_force)).ok(),
                    ));
                }
                let playable = editions
                    .iter()
                    .find(|(known, _)| known == edition)
                    .and_then(|(_, playable)| playable.as_ref());
                let mut state = playable
                    .ok_or("the edition that it is played in has errors.")?
                    .start();
                let mut last_roll = None;
                let outcome = record.replay(&mut state, |state| {
                    last_roll = state
                        .events()
                        .iter()
                        .rfind(|event| event.roll().is_some())
                        .cloned()
                        .or(last_roll.take())
                });
                // An edit most often breaks an example by what it makes of a roll, some lines before it shows.
                let last_roll = last_roll.map(|event| {
                    format!(
                        " The last roll before that: {}",
                        event.in_words(state.board())
                    )
                });
                outcome.map_err(|fault| format!("{fault}{}", last_roll.unwrap_or_default()))
            });
        if let Err(why) = outcome {
            let finding = report.warning(
                &BROKEN_EXAMPLE,
                Path::of(["examples", id.as_str(), "record"]),
                format!(
                    "The example “{}” no longer plays as written: {why}",
                    game.name_of(Kind::Example, id)
                ),
                "Undo the edit that broke it, or play it again and save it anew.",
            );
            finding.scenarios.extend(scenario);
        }
    }
    Some(())
}

/// The scenario that a record plays, if the game has it.
fn scenario_of<'a>(record: &'a Record, game: &'a Game) -> Option<&'a ScenarioId> {
    let id = record
        .edition
        .scenario
        .as_ref()
        .or(game.scenarios.keys().next())?;
    game.scenarios.contains_key(id).then_some(id)
}

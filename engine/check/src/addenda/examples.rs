//! Examples of play that no longer go as they are written.

use crate::machinery::playable::Playable;
use crate::machinery::{Chapter, Code, Report, Severity};
use sandtable_format::document::Path;
use sandtable_format::layers::{AsOf, Edition, InForce};
use sandtable_format::model::{ExampleId, Game, Kind, ScenarioId};
use sandtable_rules::play::{Record, State};

pub(crate) const BROKEN_EXAMPLE: Code = Code {
    name: "broken-example",
    chapter: Chapter::Addenda,
    severities: &[Severity::Warning],
    means: "An example of play no longer goes as written, in the edition that its first lines \
        name, or one that is printed does not as of the date that is checked. Examples are tried only while there are no errors.",
    matters: "Either an edit changed more than was meant, or the example now teaches the wrong \
        thing. It is left out of the rulebook.",
    cure: "Undo the edit, or play the example again and save it anew.",
    rests_on: &[],
};

/// The editions that examples have been played in, each compiled once. One with errors is `None`.
type Editions = Vec<(Edition, Option<Playable>)>;

/// Plays an example as of a date, showing the start and then the state after each input. Returns its
/// edition, or why it does not go as written.
pub fn replay_example(
    in_force: &InForce,
    id: &ExampleId,
    as_of: AsOf,
    watch: impl FnMut(&State),
) -> Result<Edition, String> {
    let text = in_force
        .game()
        .examples
        .get(id)
        .and_then(|it| it.record.as_deref());
    let record = Record::parse(text.unwrap_or_default()).map_err(|fault| fault.to_string())?;
    play(in_force, &record, as_of, &mut Editions::new(), watch)?;
    Ok(Edition {
        as_of,
        ..record.edition
    })
}

/// Each example is played in the edition that its own first lines name. One that is printed is also
/// played as of `printed_on`.
pub(crate) fn run(
    in_force: &InForce,
    as_of: Option<AsOf>,
    printed_on: Option<AsOf>,
    report: &mut Report,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<()> {
    let game = in_force.game();
    let mut editions = Editions::new();
    let in_print = in_force.reading.examples_in_print();
    for (id, example) in game.examples.iter() {
        if is_cancelled() {
            return None;
        }
        let record = Record::parse(example.record.as_deref().unwrap_or_default());
        let outcome = match &record {
            Ok(record) => {
                let own = as_of.unwrap_or(record.edition.as_of);
                let other = printed_on.filter(|&date| date != own && in_print.contains(&id));
                let mut dates = [own].into_iter().chain(other);
                dates.try_for_each(|date| play(in_force, record, date, &mut editions, |_| {}))
            }
            Err(fault) => Err(fault.to_string()),
        };
        let Err(why) = outcome else { continue };
        let name = game.name_of(Kind::Example, id);
        let path = Path::of(["examples", id.as_str(), "record"]);
        let headline = format!("The example “{name}” no longer plays as written: {why}");
        let advice = "Undo the edit that broke it, or play it again and save it anew.";
        let finding = report.warning(&BROKEN_EXAMPLE, path, headline, advice);
        if let Ok(record) = &record
            && let Some(scenario) = scenario_of(record, game)
        {
            finding.scenarios.push(scenario.clone());
        }
    }
    Some(())
}

/// Replays a record, or says why it does not go as written.
fn play(
    in_force: &InForce,
    record: &Record,
    as_of: AsOf,
    editions: &mut Editions,
    mut watch: impl FnMut(&State),
) -> Result<(), String> {
    let edition = Edition {
        as_of,
        ..record.edition.clone()
    };
    if let Some(lacking) = edition.lacking_in(in_force.game()) {
        return Err(format!("{lacking}."));
    }
    let Some(playable) = compile_once(in_force, edition, editions) else {
        return Err("the edition that it is played in has errors.".into());
    };
    let mut state = playable.start();
    let mut last_roll = None;
    watch(&state);
    let outcome = record.replay(&mut state, |state| {
        watch(state);
        if let Some(event) = state.log().iter().rfind(|event| event.roll().is_some()) {
            last_roll = Some(event.clone());
        }
    });
    let Err(fault) = outcome else { return Ok(()) };
    let mut why = fault.to_string();
    // An edit most often breaks an example by what it makes of a roll, some lines before it shows.
    if let Some(event) = last_roll {
        why += &format!(
            " The last roll before that: {}",
            event.in_words(state.board())
        );
    }
    Err(why)
}

fn compile_once(in_force: &InForce, edition: Edition, editions: &mut Editions) -> Option<Playable> {
    if let Some((_, playable)) = editions.iter().find(|(known, _)| *known == edition) {
        return playable.clone();
    }
    let playable = Playable::after(&in_force.printed, &edition, Some(in_force)).ok();
    editions.push((edition, playable.clone()));
    playable
}

/// The scenario that a record plays, if the game has it.
fn scenario_of<'a>(record: &'a Record, game: &'a Game) -> Option<&'a ScenarioId> {
    match &record.edition.scenario {
        Some(id) if game.scenarios.contains_key(id) => Some(id),
        Some(_) => None,
        None => game.scenarios.keys().next(),
    }
}

//! Examples of play that no longer go as they are written.

use crate::machinery::memory::Memory;
use crate::machinery::playable::Playable;
use crate::machinery::{Chapter, Code, Report, Severity};
use sandtable_format::document::Path;
use sandtable_format::layers::{AsOf, Edition, InForce, Resolver};
use sandtable_format::model::{ExampleId, Game, Kind, ScenarioId};
use sandtable_format::wording::line_in_words;
use sandtable_rules::play::{Line, Record, RecordError, State};
use std::collections::HashMap;

pub(crate) const BROKEN_EXAMPLE: Code = Code {
    name: "broken-example",
    chapter: Chapter::Addenda,
    severities: &[Severity::Warning],
    means: "An example of play no longer goes as it is written. Each is tried on the version of the \
        game that it was saved from, and one that the rulebook prints is also tried as of the date \
        on show. Examples are tried only while there are no errors.",
    matters: "Either an edit changed more than was meant, or the example now teaches the wrong \
        thing. It is left out of the rulebook.",
    cure: "Undo the edit, or play the example again and save it anew.",
    rests_on: &[],
};

/// The editions that examples are played in, each compiled once. One with errors is `None`.
type Compiled = HashMap<Edition, Option<Playable>>;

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
    let edition = edition_on(&record, as_of);
    let compiled = compile_all(in_force, vec![edition.clone()], &|| false).unwrap_or_default();
    play(in_force, &record, &edition, &compiled, watch)?;
    Ok(edition)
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
    let in_print = in_force.reading.examples_in_print();
    let mut examples = Vec::new();
    for (id, example) in game.examples.iter() {
        let record = Record::parse(example.record.as_deref().unwrap_or_default());
        let mut editions = Vec::new();
        if let Ok(record) = &record {
            let own = as_of.unwrap_or(record.edition.as_of);
            editions.push(edition_on(record, own));
            if let Some(date) = printed_on
                && date != own
                && in_print.contains(&id)
            {
                editions.push(edition_on(record, date));
            }
        }
        examples.push((id, record, editions));
    }
    let editions = examples.iter().flat_map(|(.., editions)| editions.clone());
    let compiled = compile_all(in_force, editions.collect(), is_cancelled)?;

    for (id, record, editions) in examples {
        if is_cancelled() {
            return None;
        }
        let outcome = match &record {
            Ok(record) => editions
                .iter()
                .try_for_each(|edition| play(in_force, record, edition, &compiled, |_| {})),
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
    edition: &Edition,
    compiled: &Compiled,
    mut watch: impl FnMut(&State),
) -> Result<(), String> {
    if let Some(lacking) = edition.lacking_in(in_force.game()) {
        return Err(format!("{lacking}."));
    }
    let Some(Some(playable)) = compiled.get(edition) else {
        return Err("the edition that it is played in has errors.".into());
    };
    let mut state = playable.start();
    let mut last_roll = None;
    watch(&state);
    let outcome = record.replay(&mut state, |state| {
        watch(state);
        if let Some(entry) = state.log().iter().rfind(|entry| entry.roll().is_some()) {
            last_roll = Some(entry.clone());
        }
    });
    let Err(fault) = outcome else { return Ok(()) };
    let mut why = fault_in_words(in_force.game(), record, &fault);
    // An edit most often breaks an example by what it makes of a roll, some lines before it shows.
    if let Some(entry) = last_roll {
        why += &format!(
            " The last roll before that: {}",
            entry.in_words(state.board())
        );
    }
    Err(why)
}

/// The line at which an example breaks, and why, with names in place of ids.
fn fault_in_words(game: &Game, record: &Record, fault: &RecordError) -> String {
    let line = record.lines.iter().find(|line| line.number == fault.line);
    let Some(Line { number, text, .. }) = line else {
        return fault.to_string();
    };
    let why = fault.message.trim_start_matches(&format!("{text}: "));
    match Vec::from_iter(text.split_whitespace())[..] {
        ["expect", key, ref wanted @ ..] => {
            let fact = fact_in_words(game, key);
            format!(
                "line {number} expects {fact} to be {}. {why}",
                wanted.join(" ")
            )
        }
        ["refuse", ref rest @ ..] => {
            let order = rest.split(|&word| word == "because").next();
            let order = line_in_words(game, &order.unwrap_or_default().join(" "));
            format!("line {number}, “{order}”: {why}")
        }
        _ => format!("line {number}, “{}”: {why}", line_in_words(game, text)),
    }
}

/// A key of the state's summary, such as `units.r1.at`.
fn fact_in_words(game: &Game, key: &str) -> String {
    let words = match Vec::from_iter(key.split('.'))[..] {
        ["units", unit, "at"] => format!("the place of {}", game.name_of(Kind::Unit, unit)),
        ["units", unit, fact] => format!("the {fact} of {}", game.name_of(Kind::Unit, unit)),
        ["score", side] => format!("the score of {}", game.name_of(Kind::Side, side)),
        ref words => format!("the {}", words.join(" ")),
    };
    words.replace('_', " ")
}

fn edition_on(record: &Record, as_of: AsOf) -> Edition {
    Edition {
        as_of,
        ..record.edition.clone()
    }
}

/// They are taken by date, so that each has only a few more addenda to lay on and to check.
fn compile_all(
    in_force: &InForce,
    mut editions: Vec<Edition>,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<Compiled> {
    editions.sort_by_key(|edition| edition.as_of);
    let mut compiled = Compiled::new();
    let mut resolver = Resolver::after(in_force);
    let memory = Memory::default();
    for edition in editions {
        if is_cancelled() {
            return None;
        }
        compiled.entry(edition).or_insert_with_key(|edition| {
            Playable::of(&resolver.resolve(edition), edition, &memory).ok()
        });
    }
    Some(compiled)
}

/// The scenario that a record plays, if the game has it.
fn scenario_of<'a>(record: &'a Record, game: &'a Game) -> Option<&'a ScenarioId> {
    match &record.edition.scenario {
        Some(id) if game.scenarios.contains_key(id) => Some(id),
        Some(_) => None,
        None => game.scenarios.keys().next(),
    }
}

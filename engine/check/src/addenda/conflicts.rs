//! Addenda, variants and other entries whose changes cannot be applied, and their repair.

use crate::machinery::spelling::{Guess, nearest, nearest_path, respelt};
use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use crate::map::grid;
use sandtable_format::document::{Change, Path, Value, Verb};
use sandtable_format::layers::{Conflict, InForce, Skipped, value_at};
use sandtable_format::model::{Game, Kind, Shape, WrittenChange, read_part};
use sandtable_format::wording::{prose, tell_conflict, value_in_words};
use similar::{Algorithm, DiffTag};

pub(crate) const CHECK: Check =
    Check::new(Run::Layers(run), &[&ADDENDUM_CONFLICT]).also_under_conditions();

pub(crate) const ADDENDUM_CONFLICT: Code = Code {
    name: "addendum-conflict",
    chapter: Chapter::Addenda,
    severities: &[Severity::Error, Severity::Warning],
    means: "A change in an addendum, a scenario, a variant or a turn condition does not fit the \
        game that it is laid on. It is a warning for an addendum that is later than the date that \
        is checked.",
    matters: "The whole entry is skipped, so the game is played without it.",
    cure: "Repair the change, put back the value that it expects, or take the change out.",
    rests_on: &[],
};

pub(crate) fn run(in_force: &InForce, report: &mut Report) {
    for skipped in &in_force.skipped {
        let Skipped {
            layer,
            source,
            conflict,
        } = skipped;
        let change = change_at(&in_force.reading.document, source);
        if follows_from_other_error(in_force, skipped, change.as_ref(), report) {
            continue;
        }
        let layer = layer.describe(in_force.game());
        let why = tell_conflict(in_force.game(), conflict);
        let headline = format!("The {layer} cannot be applied: {why}.");
        let advice =
            "All its changes are skipped until you repair this one, or the value that it changes.";
        let finding = report.error(&ADDENDUM_CONFLICT, source.clone(), headline, advice);
        // With a source, the fixes are taken to have paths into the file already.
        finding.source = Some(in_force.source_of(source));
        if let Some(change) = &change
            && let Some((question, fix)) = misspelling(in_force, source, change, conflict)
        {
            finding.advice = format!("{question} {advice}");
            finding.propose(fix);
        }
        finding.propose_all(repairs(in_force, skipped));
    }
}

fn change_at(document: &Value, source: &Path) -> Option<Change> {
    read_part::<WrittenChange>(document, source)?.change()
}

/// A change cannot be blamed if it, or the value that it misses, could not be read.
fn follows_from_other_error(
    in_force: &InForce,
    skipped: &Skipped,
    change: Option<&Change>,
    report: &Report,
) -> bool {
    let is_unreadable = in_force
        .reading
        .problems
        .iter()
        .any(|problem| problem.path.starts_with(&skipped.source));
    let misses_ragged_map = report.has(&grid::RAGGED_MAP)
        && matches!(&skipped.conflict, Conflict::Missing(path) if path.words()[0] == "map");
    let misses_lost_value =
        change.is_some_and(|change| report.lost().any(|lost| change.path.starts_with(lost)));
    is_unreadable || misses_ragged_map || misses_lost_value
}

/// A misspelt word in a change's path or terrain: the question that offers another, and the fix.
fn misspelling(
    in_force: &InForce,
    source: &Path,
    change: &Change,
    conflict: &Conflict,
) -> Option<(String, Fix)> {
    let document = &in_force.reading.document;
    let offer = |wrong: &str, guess: Guess, key: &str, text: String| {
        let fix = Fix::set(
            format!("Change “{wrong}” to “{}”", guess.word),
            source.key(key),
            text,
        );
        (guess.question(), fix.plain_if(guess.is_sure))
    };
    match (conflict, &change.verb) {
        (Conflict::Missing(path), _) => {
            let (wrong, guess, meant) = nearest_path(document, path)?;
            Some(offer(wrong, guess, "path", meant.to_string()))
        }
        (Conflict::Unfit { .. }, Verb::To(Value::Text(mix))) => {
            let known = in_force.game().ids(Kind::Terrain);
            let wrong = mix.split('+').find(|id| !known.contains(id))?;
            let guess = nearest(wrong, known)?;
            Some(offer(wrong, guess, "to", respelt(mix, wrong, guess.word)))
        }
        _ => None,
    }
}

/// The ways to make a skipped change fit. The last is always to take it out.
fn repairs(in_force: &InForce, skipped: &Skipped) -> Vec<Fix> {
    let Skipped {
        source, conflict, ..
    } = skipped;
    // A change that an addendum has put there is not in the file to be mended.
    let written = in_force.printed.get(source);
    if written.is_none() || written != in_force.reading.document.get(source) {
        return Vec::new();
    }
    let mut fixes = Vec::new();
    if let Some(change) = change_at(&in_force.printed, source) {
        if is_made_already(&change, conflict) {
            let title = "Take this change out: the game has it already";
            return vec![Fix::remove(title, source.clone())];
        }
        fixes = rewritings(in_force, source, &change, conflict);
    }
    fixes.push(Fix::remove("Take this change out", source.clone()));
    fixes
}

fn is_made_already(change: &Change, conflict: &Conflict) -> bool {
    match (conflict, &change.verb) {
        (Conflict::Stale { found, .. }, Verb::To(wanted)) => found == wanted,
        (Conflict::AlreadyMember(..) | Conflict::NotMember(..), _) => true,
        (Conflict::Missing(_), Verb::Remove) => true,
        _ => false,
    }
}

/// The fixes that keep the change, and alter it or the value that it expects.
fn rewritings(in_force: &InForce, source: &Path, change: &Change, conflict: &Conflict) -> Vec<Fix> {
    let reading = &in_force.reading;
    let mut fixes = Vec::new();
    match (conflict, &change.verb) {
        (
            Conflict::Stale {
                path,
                expected,
                found,
            },
            _,
        ) => {
            let now = in_few_words(&reading.game, &change.path, found, "what is there now");
            let title = format!("Make the change start from {now}");
            fixes.push(Fix::set(title, source.key("from"), found.clone()));
            if value_at(&in_force.printed, &reading.ground, path).as_ref() == Some(found) {
                let before = in_few_words(&reading.game, &change.path, expected, "what it was");
                let title = format!("Put the printed game back to {before}");
                fixes.push(Fix::set(title, path.clone(), expected.clone()));
            }
        }
        (Conflict::AlreadyThere(_), Verb::Add(value)) => {
            let title = "Make it replace what is there";
            fixes.push(swap_verb(title, source, "add", "to", value));
        }
        (Conflict::NotOnce { path, old, count }, _) => {
            if *count == 0
                && let Some(fix) = reworded(in_force, source, path, old)
            {
                fixes.push(fix);
            }
        }
        (Conflict::Missing(path), Verb::To(value)) if can_be_added(in_force, change, path) => {
            let title = "Make it add the value";
            fixes.push(swap_verb(title, source, "to", "add", value));
        }
        _ => {}
    }
    fixes
}

/// A value in words, or `fallback` where those are too long for the title of a fix.
fn in_few_words(game: &Game, path: &Path, value: &Value, fallback: &str) -> String {
    let words = value_in_words(game, path, value);
    if words.len() < 40 {
        words
    } else {
        fallback.into()
    }
}

fn swap_verb(title: &str, source: &Path, old: &str, new: &str, value: &Value) -> Fix {
    Fix::new(
        title,
        [
            (source.key(old), Verb::Remove),
            (source.key(new), Verb::To(value.clone())),
        ],
    )
}

fn can_be_added(in_force: &InForce, change: &Change, path: &Path) -> bool {
    let holder = in_force.reading.document.get(&path.parent());
    let takes_any_key = Shape::at(&path.parent()).is_some_and(|shape| shape.is_ordered());
    change.from.is_none()
        && takes_any_key
        && holder.is_some_and(|holder| holder.as_table().is_some())
}

/// Points a rewording at the passage that is most like the one that it has lost.
fn reworded(in_force: &InForce, source: &Path, path: &Path, old: &str) -> Option<Fix> {
    let text = in_force.reading.document.get(path)?.as_text()?;
    let passage = passage_most_like(old, text)?;
    let is_alike = strsim::normalized_levenshtein(old, &passage) >= 0.6;
    let is_unique = text.find(&passage) == text.rfind(&passage);
    if !is_alike || !is_unique {
        return None;
    }
    let title = format!("Make it reword “{}” instead", passage.trim());
    Some(Fix::set(title, source.key("replace").key("old"), passage))
}

/// The stretch of a text that spans the runs of words which it shares with `old`.
fn passage_most_like(old: &str, text: &str) -> Option<String> {
    let sought = prose::tokens(old);
    let words = prose::tokens(text);
    let shared: Vec<_> = similar::capture_diff_slices(Algorithm::Patience, &sought, &words)
        .into_iter()
        .filter(|run| run.tag() == DiffTag::Equal && run.new_range().len() > 2)
        .collect();
    let first = shared.first()?;
    let last = shared.last()?;
    let start = first
        .new_range()
        .start
        .saturating_sub(first.old_range().start);
    let end = last.new_range().end + sought.len() - last.old_range().end;
    Some(words[start..end.min(words.len())].concat())
}

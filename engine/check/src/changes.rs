//! Addenda, variants and other entries whose changes cannot be applied, and their repair.

use super::spelling::{Guess, nearest, nearest_path, respelt};
use super::{Chapter, Check, Code, Fix, Report, Run, Severity, grid};
use sandtable_format::document::{Change, Path, Value, Verb};
use sandtable_format::layers::{Conflict, InForce, Skipped, value_at};
use sandtable_format::model::{Kind, Shape, WrittenChange, read_part};
use sandtable_format::wording::{prose, tell_conflict, value_in_words};
use similar::{Algorithm, DiffTag};

pub(super) const CHECK: Check =
    Check::new(Run::Layers(run), &[&ADDENDUM_CONFLICT]).also_under_conditions();

pub(super) const ADDENDUM_CONFLICT: Code = Code {
    name: "addendum-conflict",
    chapter: Chapter::Changes,
    severities: &[Severity::Error, Severity::Warning],
    means: "A change in an addendum, a scenario, a variant or a turn condition does not fit the game that it is \
        laid on. It is a warning for an addendum that is later than the date that is checked.",
    matters: "The whole entry is skipped, so the game is played without it.",
    cure: "Repair the change, put back the value that it expects, or take the change out.",
    rests_on: &[],
};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    for skipped @ Skipped {
        layer,
        source,
        conflict,
    } in &in_force.skipped
    {
        let change = read_part::<WrittenChange>(&in_force.reading.document, source)
            .and_then(|it| it.change());
        // It cannot be blamed for missing a value that could not be read.
        let is_lost = |lost: &Path| {
            change
                .as_ref()
                .is_some_and(|change| change.path.starts_with(lost))
        };
        if in_force
            .reading
            .problems
            .iter()
            .any(|problem| problem.path.starts_with(source))
            || (report.has(&grid::RAGGED_MAP)
                && matches!(conflict, Conflict::Missing(path) if path.words()[0] == "map"))
            || report.lost().any(is_lost)
        {
            continue;
        }
        let slip = change.and_then(|change| slip(in_force, source, &change, conflict));
        let layer = layer.describe(in_force.game());
        let conflict = tell_conflict(in_force.game(), conflict);
        let advice =
            "All its changes are skipped until you repair this one, or the value that it changes.";
        let advice = slip.as_ref().map_or(advice.into(), |(question, _)| {
            format!("{question} {advice}")
        });
        let headline = format!("The {layer} cannot be applied: {conflict}.");
        let finding = report.error(&ADDENDUM_CONFLICT, source.clone(), headline, advice);
        // These repairs are of the file already.
        finding.source = Some(in_force.source_of(source));
        finding
            .fix(slip.map(|(_, fix)| fix))
            .fix(repairs(in_force, skipped));
    }
}

/// A misspelt word in a change's path or terrain: the question that offers another, and the fix.
fn slip(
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

fn repairs(
    in_force: &InForce,
    Skipped {
        source, conflict, ..
    }: &Skipped,
) -> Vec<Fix> {
    let printed = &in_force.printed;
    let reading = &in_force.reading;
    // A change that an addendum has put there is not in the file to be mended.
    if printed.get(source).is_none() || printed.get(source) != reading.document.get(source) {
        return Vec::new();
    }
    let take_out = |title: &str| Fix::new(title, [(source.clone(), Verb::Remove)]);
    let Some(change) =
        read_part::<WrittenChange>(printed, source).and_then(|written| written.change())
    else {
        return vec![take_out("Take this change out")];
    };
    let words = |value: &Value| {
        Some(value_in_words(&reading.game, &change.path, value)).filter(|words| words.len() < 40)
    };
    let with_verb = |title: &str, old: &str, new: &str, value: &Value| {
        Fix::new(
            title,
            [
                (source.key(old), Verb::Remove),
                (source.key(new), Verb::To(value.clone())),
            ],
        )
    };
    let mut fixes = Vec::new();
    match (conflict, &change.verb) {
        (Conflict::Stale { found, .. }, Verb::To(wanted)) if found == wanted => {
            return vec![take_out("Take this change out: the game has it already")];
        }
        (Conflict::AlreadyMember(..) | Conflict::NotMember(..), _)
        | (Conflict::Missing(_), Verb::Remove) => {
            return vec![take_out("Take this change out: the game has it already")];
        }
        (
            Conflict::Stale {
                path,
                expected,
                found,
            },
            _,
        ) => {
            let title = format!(
                "Make the change start from {}",
                words(found).unwrap_or("what is there now".into())
            );
            fixes.push(Fix::new(
                title,
                [(source.key("from"), Verb::To(found.clone()))],
            ));
            if value_at(printed, &reading.ground, path).as_ref() == Some(found) {
                let title = format!(
                    "Put the printed game back to {}",
                    words(expected).unwrap_or("what it was".into())
                );
                fixes.push(Fix::new(
                    title,
                    [(path.clone(), Verb::To(expected.clone()))],
                ));
            }
        }
        (Conflict::AlreadyThere(_), Verb::Add(value)) => fixes.push(with_verb(
            "Make it replace what is there",
            "add",
            "to",
            value,
        )),
        (
            Conflict::NotOnce {
                path,
                old,
                count: 0,
            },
            _,
        ) => fixes.extend(reworded(in_force, source, path, old)),
        (Conflict::Missing(path), Verb::To(value)) if can_be_added(in_force, &change, path) => {
            fixes.push(with_verb("Make it add the value", "to", "add", value))
        }
        _ => {}
    }
    fixes.push(take_out("Take this change out"));
    fixes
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
    let sought = prose::tokens(old);
    let words = prose::tokens(text);
    let steps = similar::capture_diff_slices(Algorithm::Patience, &sought, &words);
    let alike = steps
        .iter()
        .map(|step| step.as_tag_tuple())
        .filter(|(tag, _, found)| *tag == DiffTag::Equal && found.len() > 2);
    let alike: Vec<_> = alike.map(|(_, sought, found)| (sought, found)).collect();
    let (first, from) = alike.first()?;
    let (last, to) = alike.last()?;
    let passage = words[from.start.saturating_sub(first.start)
        ..(to.end + sought.len() - last.end).min(words.len())]
        .concat();
    let is_it = strsim::normalized_levenshtein(old, &passage) >= 0.6
        && text.find(&passage) == text.rfind(&passage);
    let title = format!("Make it reword “{}” instead", passage.trim());
    is_it.then(|| {
        Fix::new(
            title,
            [(source.key("replace").key("old"), Verb::To(passage.into()))],
        )
    })
}

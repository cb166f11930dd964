//! Rulebook text that points at sections and values that are not there.

use super::spelling::nearest_path;
use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, references};
use indexmap::IndexMap;
use sandtable_format::document::{Change, Path, Value, Verb};
use sandtable_format::edit::citations;
use sandtable_format::layers::{Applier, Conflict, InForce, Scope};
use sandtable_format::model::{paths, placeholders};

pub(super) const CHECK: Check = Check::new(Run::Game(run), &[&BROKEN_SECTION_REFERENCE]);

pub(super) const BROKEN_SECTION_REFERENCE: Code = Code {
    name: "broken-section-reference",
    chapter: Chapter::Changes,
    severities: &[Severity::Warning, Severity::Hint],
    means: "The rulebook or an addendum cites a section that is not there. It is a hint in a game with no \
        rulebook.",
    matters: "Players are sent to a rule that they cannot find.",
    cure: "Correct the number, or add the section.",
    rests_on: &[Part::Rulebook],
};

/// A path in a section's text, or among those that it governs, which leads nowhere.
struct Mention {
    place: Path,
    written: String,
}

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let document = &in_force.reading.document;
    // A value is there if a change could set it, since paths reach further than the file does.
    let lost: Vec<_> = report.lost().cloned().collect();
    let is_there = |path: &Path| {
        document.get(path).is_some() || lost.iter().any(|lost| path.starts_with(lost)) || {
            let change = Change {
                path: path.clone(),
                from: None,
                verb: Verb::To(false.into()),
            };
            !matches!(
                Applier::new(document).apply(&mut document.clone(), &change, Scope::Anything),
                Err(Conflict::Missing(_))
            )
        }
    };
    // By the start of the path that leads nowhere, since one renamed thing breaks every path through it.
    let mut broken = IndexMap::<_, Vec<_>>::new();
    let mut note = |mention: Mention| {
        let start = |path: &Path| {
            (1..=path.depth())
                .map(|depth| path.prefix(depth))
                .find(|start| document.get(start).is_none())
        };
        let key = mention
            .written
            .parse()
            .ok()
            .as_ref()
            .and_then(start)
            .unwrap_or(Path::of([&mention.written]));
        broken.entry(key).or_default().push(mention);
    };
    for (id, section) in game.rulebook.iter() {
        let path = paths::section(id);
        let text = section.text.as_deref().unwrap_or_default();
        let shown = placeholders(text)
            .into_iter()
            .map(|range| &text[range])
            .filter(|written| !written.parse().is_ok_and(|path| is_there(&path)));
        for written in shown {
            note(Mention {
                place: path.key("text"),
                written: written.into(),
            });
        }
        for (index, governed) in section
            .governs
            .iter()
            .enumerate()
            .filter(|(_, governed)| !is_there(governed))
        {
            note(Mention {
                place: path.key("governs").member(index),
                written: governed.to_string(),
            });
        }
        let is_known = |number: &str| game.rulebook.keys().any(|id| id.is_within(number));
        for number in citations(text).filter(|number| !is_known(number)) {
            report
                .warning(
                    &BROKEN_SECTION_REFERENCE,
                    path.key("text"),
                    format!(
                        "Section {id} refers to {number}, but the rulebook has no such section."
                    ),
                    "Correct the number, or add the section.",
                )
                .about(number);
        }
    }
    for mentions in broken.values() {
        dead_end(document, mentions, report);
    }
}

fn dead_end(document: &Value, mentions: &[Mention], report: &mut Report) {
    let [Mention { place, written }, others @ ..] = mentions else {
        return;
    };
    let (what, advice) = match place.last() {
        "text" => (
            format!("shows {{{written}}}"),
            "Correct the path, or write {{ for a plain brace.",
        ),
        _ => (format!("governs {written}"), "Correct the path."),
    };
    let more = if others.is_empty() {
        String::new()
    } else {
        format!(" The rulebook has {} more like it.", others.len())
    };
    let headline = format!(
        "Section {} {what}, but the game has no such value.{more}",
        place.prefix(2).last()
    );
    let finding = report.error(
        &references::UNKNOWN_REFERENCE,
        place.clone(),
        headline,
        advice,
    );
    let Ok(path) = written.parse::<Path>() else {
        return;
    };
    let Some((wrong, guess, _)) = nearest_path(document, &path) else {
        return;
    };
    let mut texts = IndexMap::<_, String>::new();
    for Mention { place, written } in mentions {
        let meant = written
            .parse()
            .ok()
            .and_then(|path| Some(nearest_path(document, &path)?.2.to_string()));
        let Some((meant, old)) = meant.zip(document.get(place).and_then(Value::as_text)) else {
            continue;
        };
        let text = texts.entry(place.clone()).or_insert(old.into());
        *text = if place.last() == "text" {
            text.replace(&format!("{{{written}}}"), &format!("{{{meant}}}"))
        } else {
            meant
        };
    }
    let changes = texts
        .into_iter()
        .map(|(place, text)| (place, Verb::To(text.into())));
    let fix = Fix::new(format!("Change “{wrong}” to “{}”", guess.word), changes);
    finding.fix([fix.plain_if(guess.is_sure)]).advice = guess.question();
}

//! Rulebook text that points at sections and values that are not there.

use crate::file::references;
use crate::machinery::spelling::nearest_path;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use indexmap::IndexMap;
use sandtable_format::document::{Change, Path, Value, Verb};
use sandtable_format::edit::citations;
use sandtable_format::layers::{Applier, Conflict, InForce, Scope};
use sandtable_format::model::{Game, SectionId, paths, placeholders};

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&BROKEN_SECTION_REFERENCE]);

pub(crate) const BROKEN_SECTION_REFERENCE: Code = Code {
    name: "broken-section-reference",
    chapter: Chapter::Addenda,
    severities: &[Severity::Warning, Severity::Hint],
    means: "The rulebook or an addendum cites a section that is not there. It is a hint in a game \
        with no rulebook.",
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
    let lost: Vec<_> = report.lost().cloned().collect();
    let is_there = |path: &Path| {
        document.get(path).is_some()
            || lost.iter().any(|lost| path.starts_with(lost))
            || can_be_set(document, path)
    };
    let mut mentions = Vec::new();
    for (id, section) in game.rulebook.iter() {
        let path = paths::section(id);
        let text = section.text.as_deref().unwrap_or_default();
        for range in placeholders(text) {
            let written = &text[range];
            if !written.parse().is_ok_and(|shown| is_there(&shown)) {
                mentions.push(Mention {
                    place: path.key("text"),
                    written: written.into(),
                });
            }
        }
        for (index, governed) in section.governs.iter().enumerate() {
            if !is_there(governed) {
                mentions.push(Mention {
                    place: path.key("governs").member(index),
                    written: governed.to_string(),
                });
            }
        }
        check_citations(game, id, text, report);
    }

    // One renamed thing breaks every path through it, and is one mistake.
    let mut by_break = IndexMap::<_, Vec<_>>::new();
    for mention in mentions {
        let key = first_missing_part(document, &mention.written)
            .unwrap_or_else(|| Path::of([&mention.written]));
        by_break.entry(key).or_default().push(mention);
    }
    for mentions in by_break.values() {
        report_broken_path(document, mentions, report);
    }
}

/// A value is there if a change could set it, since paths reach further than the file does.
fn can_be_set(document: &Value, path: &Path) -> bool {
    let change = Change {
        path: path.clone(),
        from: None,
        verb: Verb::To(false.into()),
    };
    let outcome = Applier::new(document).apply(&mut document.clone(), &change, Scope::Anything);
    !matches!(outcome, Err(Conflict::Missing(_)))
}

/// The shortest start of a written path that leads nowhere.
fn first_missing_part(document: &Value, written: &str) -> Option<Path> {
    let path: Path = written.parse().ok()?;
    (1..=path.depth())
        .map(|depth| path.prefix(depth))
        .find(|start| document.get(start).is_none())
}

fn check_citations(game: &Game, id: &SectionId, text: &str, report: &mut Report) {
    for number in citations(text) {
        if game
            .section_numbers()
            .iter()
            .any(|other| other.is_within(number))
        {
            continue;
        }
        let path = paths::section(id).key("text");
        let headline =
            format!("Section {id} refers to {number}, but the rulebook has no such section.");
        let advice = "Correct the number, or add the section.";
        report
            .warning(&BROKEN_SECTION_REFERENCE, path, headline, advice)
            .about(number);
    }
}

fn report_broken_path(document: &Value, mentions: &[Mention], report: &mut Report) {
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
    finding.advice = guess.question();
    let title = format!("Change “{wrong}” to “{}”", guess.word);
    finding.propose(Fix::new(title, respellings(document, mentions)).plain_if(guess.is_sure));
}

/// The changes that correct each mention. Several may be in one text.
fn respellings(document: &Value, mentions: &[Mention]) -> Vec<(Path, Verb)> {
    let mut texts = IndexMap::<_, String>::new();
    for Mention { place, written } in mentions {
        if let Ok(path) = written.parse::<Path>()
            && let Some((_, _, meant)) = nearest_path(document, &path)
            && let Some(old) = document.get(place).and_then(Value::as_text)
        {
            let text = texts.entry(place.clone()).or_insert(old.into());
            *text = if place.last() == "text" {
                text.replace(&format!("{{{written}}}"), &format!("{{{meant}}}"))
            } else {
                meant.to_string()
            };
        }
    }
    texts
        .into_iter()
        .map(|(place, text)| (place, Verb::To(text.into())))
        .collect()
}

//! Rulebook text, briefings and credits that point at sections and values that are not there.

use super::examples::BROKEN_EXAMPLE;
use crate::file::pictures::MISSING_PICTURE;
use crate::file::references;
use crate::machinery::spelling::nearest_path;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use indexmap::IndexMap;
use sandtable_format::document::{Change, Path, Value, Verb};
use sandtable_format::edit::citations;
use sandtable_format::layers::{Applier, Conflict, InForce, Scope};
use sandtable_format::model::{Game, Kind, PicturePath, Reading, paths, placeholders};
use sandtable_format::wording::markdown::picture_files_in;
use sandtable_format::wording::of_path;

pub(crate) const CHECK: Check =
    Check::new(Run::Game(run), &[&BROKEN_SECTION_REFERENCE]).borrowing_an_error();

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

/// A text in Markdown.
struct Text<'a> {
    /// “Section 6.2”.
    holder: String,
    place: Path,
    markdown: &'a str,
}

/// A path in a section's text, or among those that it governs, which leads nowhere.
struct Mention {
    /// “Section 6.2”.
    holder: String,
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
    for text in texts(game) {
        for range in placeholders(text.markdown) {
            let written = &text.markdown[range];
            let shown = written.parse::<Path>().ok();
            if let Some(["examples", id]) = shown.as_ref().map(Path::words).as_deref() {
                check_example(game, &text, id, report);
            } else if !shown.is_some_and(|shown| is_there(&shown)) {
                mentions.push(Mention {
                    holder: text.holder.clone(),
                    place: text.place.clone(),
                    written: written.into(),
                });
            }
        }
        check_citations(game, &text, report);
        check_picture_files(&text, report);
    }
    for (id, section) in game.rulebook.iter() {
        for (index, governed) in section.governs.iter().enumerate() {
            if !is_there(governed) {
                mentions.push(Mention {
                    holder: format!("Section {}", game.citation_of(id)),
                    place: paths::section(id).key("governs").member(index),
                    written: governed.to_string(),
                });
            }
        }
    }

    // One renamed thing breaks every path through it, and is one mistake.
    let mut by_break = IndexMap::<_, Vec<_>>::new();
    for mention in mentions {
        let key = first_missing_part(document, &mention.written)
            .unwrap_or_else(|| Path::of([&mention.written]));
        by_break.entry(key).or_default().push(mention);
    }
    for mentions in by_break.values() {
        report_broken_path(&in_force.reading, mentions, report);
    }
}

/// The rulebook's sections, the briefings and the credits.
fn texts(game: &Game) -> Vec<Text<'_>> {
    let mut texts = Vec::new();
    let mut add = |holder: &str, place, markdown| {
        texts.push(Text {
            holder: holder.into(),
            place,
            markdown,
        })
    };
    for (id, section) in game.rulebook.iter() {
        if let Some(text) = section.text.as_deref() {
            let holder = format!("Section {}", game.citation_of(id));
            add(&holder, paths::section(id).key("text"), text);
        }
    }
    for (id, scenario) in game.scenarios.iter() {
        let holder = format!("A briefing of “{}”", game.name_of(Kind::Scenario, id));
        let path = paths::scenario(id);
        let base = scenario
            .based_on
            .as_ref()
            .and_then(|it| game.scenarios.get(it));
        // One that is taken over from another scenario is told of there.
        if let Some(text) = scenario.briefing.as_deref()
            && base.is_none_or(|base| base.briefing != scenario.briefing)
        {
            add(&holder, path.key("briefing"), text);
        }
        for (side, text) in &scenario.briefings {
            if base.is_none_or(|base| base.briefings.get(side) != Some(text)) {
                add(&holder, path.key("briefings").key(side), text);
            }
        }
    }
    if let Some(text) = game.credits.as_deref() {
        add("The text of the credits", Path::of(["credits"]), text);
    }
    texts
}

/// An example that is gone is no bar to play.
fn check_example(game: &Game, text: &Text, id: &str, report: &mut Report) {
    let Text { holder, place, .. } = text;
    if !game.examples.contains_key(id) {
        let headline = format!("{holder} shows the example “{id}”, which the game does not have.");
        let advice = "Insert another example, or take this one out of the text.";
        report
            .warning(&BROKEN_EXAMPLE, place.clone(), headline, advice)
            .about(id);
    }
}

/// Reports the names that cannot be those of pictures. Another check looks for the files of the rest.
fn check_picture_files(text: &Text, report: &mut Report) {
    let Text { holder, place, .. } = text;
    for file in picture_files_in(text.markdown) {
        if let Err(wanted) = file.parse::<PicturePath>() {
            let headline = format!("{holder} shows “{file}”, which is not {wanted}.");
            let advice = "Take it out, and add the picture with the toolbar.";
            report
                .warning(&MISSING_PICTURE, place.clone(), headline, advice)
                .about(file);
        }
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

fn check_citations(game: &Game, text: &Text, report: &mut Report) {
    let Text { holder, place, .. } = text;
    for number in citations(text.markdown) {
        let sections = game.section_numbers();
        if sections.iter().any(|other| other.is_within(number)) {
            continue;
        }
        let headline =
            format!("{holder} refers to {number}, but the rulebook has no such section.");
        let advice = "Correct the number, or add the section.";
        report
            .warning(&BROKEN_SECTION_REFERENCE, place.clone(), headline, advice)
            .about(number);
    }
}

fn is_governed(place: &Path) -> bool {
    place.parent().last() == "governs"
}

fn report_broken_path(reading: &Reading, mentions: &[Mention], report: &mut Report) {
    let [first, others @ ..] = mentions else {
        return;
    };
    let Mention {
        holder,
        place,
        written,
    } = first;
    let path = written.parse::<Path>().ok();
    let value = match &path {
        Some(path) => of_path(&reading.game, path),
        None => written.to_string(),
    };
    let (verb, advice) = if is_governed(place) {
        ("governs", "Choose another value, or take it out.")
    } else {
        (
            "shows",
            "Insert another value, or write {{ for a plain brace.",
        )
    };
    let more = if others.is_empty() {
        String::new()
    } else {
        format!(" The rulebook has {} more like it.", others.len())
    };
    let headline = format!("{holder} {verb} “{value}”, but the game has no such value.{more}");
    let finding = report.error(
        &references::UNKNOWN_REFERENCE,
        place.clone(),
        headline,
        advice,
    );
    let Some(path) = path else { return };
    let document = &reading.document;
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
    for Mention { place, written, .. } in mentions {
        if let Ok(path) = written.parse::<Path>()
            && let Some((_, _, meant)) = nearest_path(document, &path)
            && let Some(old) = document.get(place).and_then(Value::as_text)
        {
            let text = texts.entry(place.clone()).or_insert(old.into());
            *text = if is_governed(place) {
                meant.to_string()
            } else {
                text.replace(&format!("{{{written}}}"), &format!("{{{meant}}}"))
            };
        }
    }
    texts
        .into_iter()
        .map(|(place, text)| (place, Verb::To(text.into())))
        .collect()
}

//! Making every plain fix in a file's text, unasked.

use super::trial::Trial;
use super::{Finding, Fix};
use sandtable_format::document::{Change, Value, Verb};
use sandtable_format::file::Source;
use sandtable_format::layers::Edition;
use std::collections::HashSet;

pub struct Mended {
    /// The whole file, unless there was nothing to fix.
    pub text: Option<String>,
    /// Each finding with the fix that was made for it, in the order of making.
    pub made: Vec<(Finding, Fix)>,
}

/// Makes plain fixes, one at a time, until none is left.
pub fn mend(source: &Source, edition: &Edition) -> std::io::Result<Mended> {
    let mut mended = Mended {
        text: None,
        made: Vec::new(),
    };
    let mut latest = None;
    // No fix is made twice, so two that undo each other could not go on for ever.
    let mut done = HashSet::new();
    loop {
        let source = latest.as_ref().unwrap_or(source);
        // No fix of a missing picture is plain.
        let trial = Trial::of(source.document(), edition, &Default::default());
        let key = |finding: &Finding, fix: &Fix| (finding.path.clone(), fix.title.clone());
        let all = trial
            .findings
            .iter()
            .flat_map(|finding| finding.proposals.iter().map(move |fix| (finding, fix)));
        let mut plain =
            all.filter(|(finding, fix)| fix.is_plain && !done.contains(&key(finding, fix)));
        let Some((finding, fix, document)) =
            plain.find_map(|(it, fix)| Some((it, fix, trial.passes(it, fix)?)))
        else {
            return Ok(mended);
        };
        let text = match respelt_in_place(source, fix, &document)? {
            Some(text) => text,
            None => source.render(&document)?,
        };
        done.insert(key(finding, fix));
        mended.made.push((finding.clone(), fix.clone()));
        latest = Some(Source::parse(&text).map_err(std::io::Error::other)?);
        mended.text = Some(text);
    }
}

/// A misspelt header may have to join a table that is there, which saving cannot tell from a new
/// entry. Changing just its letters keeps its place and its comment.
fn respelt_in_place(source: &Source, fix: &Fix, wanted: &Value) -> std::io::Result<Option<String>> {
    let [
        Change {
            path: old,
            verb: Verb::Remove,
            ..
        },
        Change {
            path: new,
            verb: Verb::Add(_),
            ..
        },
        ..,
    ] = &fix.changes[..]
    else {
        return Ok(None);
    };
    let new = new.prefix(old.depth());
    // Unlike `text`, this has any byte-order mark.
    let whole = source.render(source.document())?;
    let old_key = old.last();
    let line = whole[..whole.floor_char_boundary(source.locate(old).start)].rfind('\n');
    let is_letter = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let is_key = |&at: &usize| {
        let before = &whole[..at];
        let after = &whole[at + old_key.len()..];
        !before.ends_with(is_letter)
            && after
                .trim_start_matches(['"', '\'', ' ', '\t'])
                .starts_with(['=', '.', ']'])
    };
    let places: Vec<_> = whole
        .match_indices(old_key)
        .map(|(at, _)| at)
        .filter(is_key)
        .collect();
    let nearby = places
        .iter()
        .filter(|&&at| at >= line.unwrap_or(0))
        .take(8)
        .map(std::slice::from_ref);
    // A table's key may be repeated in several headers or dotted keys.
    let mut texts = nearby.chain([&places[..]]).map(|places| {
        let mut text = whole.clone();
        for &at in places.iter().rev() {
            text.replace_range(at..at + old_key.len(), new.last());
        }
        text
    });
    Ok(texts.find(|text| Source::parse(text).is_ok_and(|read| read.document() == wanted)))
}

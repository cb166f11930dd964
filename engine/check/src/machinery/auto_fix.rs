//! Making every plain fix in a file's text, unasked.

use super::finding::Finding;
use super::fix::Fix;
use super::try_fixes::CheckedFile;
use sandtable_format::document::{Value, Verb};
use sandtable_format::file::Source;
use sandtable_format::layers::Edition;

/// A file after its plain fixes.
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
    loop {
        let source = latest.as_ref().unwrap_or(source);
        // No fix of a missing picture is plain.
        let file = CheckedFile::of(source.document(), edition, &Default::default());
        let Some((finding, fix, document)) = next_plain_fix(&file, &mended) else {
            return Ok(mended);
        };
        let text = match respelt_in_place(source, fix, &document)? {
            Some(text) => text,
            None => source.render(&document)?,
        };
        mended.made.push((finding.clone(), fix.clone()));
        latest = Some(Source::parse(&text).map_err(std::io::Error::other)?);
        mended.text = Some(text);
    }
}

/// The first plain fix that works, with its finding and the file after it.
fn next_plain_fix<'a>(
    file: &'a CheckedFile,
    so_far: &Mended,
) -> Option<(&'a Finding, &'a Fix, Value)> {
    for finding in &file.findings {
        for fix in finding.proposals.iter().filter(|fix| fix.is_plain) {
            // No fix is made twice, so two that undo each other cannot go on for ever.
            let is_made = so_far.made.iter().any(|(old_finding, old_fix)| {
                old_finding.path == finding.path && old_fix.title == fix.title
            });
            if !is_made && let Some(document) = file.try_fix(finding, fix) {
                return Some((finding, fix, document));
            }
        }
    }
    None
}

/// A misspelt header may have to join a table that is there, which saving cannot tell from a new
/// entry. Changing just its letters keeps its place and its comment.
fn respelt_in_place(source: &Source, fix: &Fix, wanted: &Value) -> std::io::Result<Option<String>> {
    let [removal, addition, ..] = &fix.changes[..] else {
        return Ok(None);
    };
    if !matches!(removal.verb, Verb::Remove) || !matches!(addition.verb, Verb::Add(_)) {
        return Ok(None);
    }
    let old = &removal.path;
    let new = addition.path.prefix(old.depth());
    // Unlike `Source::text`, this has any byte-order mark.
    let whole = source.render(source.document())?;
    let start = whole.floor_char_boundary(source.locate(old).start);
    let line_start = whole[..start].rfind('\n').unwrap_or(0);
    let offsets = offsets_of_key(&whole, old.last());

    // A table's key may be repeated in several headers or dotted keys, so the last try respells
    // all.
    let nearby = offsets.iter().filter(|&&at| at >= line_start).take(8);
    for chosen in nearby.map(std::slice::from_ref).chain([&offsets[..]]) {
        let mut text = whole.clone();
        for &at in chosen.iter().rev() {
            text.replace_range(at..at + old.last().len(), new.last());
        }
        if Source::parse(&text).is_ok_and(|read| read.document() == wanted) {
            return Ok(Some(text));
        }
    }
    Ok(None)
}

/// Where a word stands as a key in the text of a file.
fn offsets_of_key(text: &str, key: &str) -> Vec<usize> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let is_key = |&at: &usize| {
        let after = text[at + key.len()..].trim_start_matches(['"', '\'', ' ', '\t']);
        !text[..at].ends_with(is_letter) && after.starts_with(['=', '.', ']'])
    };
    text.match_indices(key)
        .map(|(at, _)| at)
        .filter(is_key)
        .collect()
}

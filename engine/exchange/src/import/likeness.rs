//! Knowing a sheet's entries again among a game's addenda, however they were cut and named.

use super::sheet::{Entry, Sheet};
use sandtable_format::model::{Addendum, AddendumId};
use sandtable_format::pattern;
use std::collections::HashSet;

/// The share of their words that two texts must have in common for one to be the other reworded.
const REWORDING_OVERLAP: f64 = 0.5;
/// The same, where no section or name ties the two together.
const REWORDING_OVERLAP_UNNAMED: f64 = 0.75;

/// What two entries are compared by. The date is not, since each edition of a sheet has a new one.
pub(super) struct Likeness {
    pub id: AddendumId,
    /// The text, but for letter case, spacing, hyphenation and the style of quotes.
    gist: String,
    /// The same of the name and the text together, for a head that was cut off at another word.
    named_gist: String,
    /// The same, after its first section.
    numbered_gist: String,
    words: HashSet<String>,
    name: String,
    /// The name without the heading that it has from the sheet, if it has more than that.
    short_name: Option<String>,
    sections: Vec<String>,
}

impl Likeness {
    fn new(id: AddendumId, name: Option<&str>, sections: &[String], text: &str) -> Self {
        let words = text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let words = words.map(str::to_lowercase).collect();
        let name = gist(name.unwrap_or_default());
        let gist = gist(text);
        Self {
            id,
            named_gist: format!("{name}{gist}"),
            numbered_gist: format!(
                "{}{name}{gist}",
                sections.first().map_or("", String::as_str)
            ),
            short_name: None,
            gist,
            words,
            name,
            sections: sections.to_vec(),
        }
    }

    /// `id` is the one that the entry would get in an empty game.
    pub(super) fn of_entry(id: AddendumId, entry: &Entry) -> Self {
        let mut likeness = Self::new(id, entry.name.as_deref(), &entry.sections, &entry.text);
        if let Some(heading) = &entry.under {
            likeness.short_name = likeness.name.strip_prefix(&gist(heading)).map(String::from);
        }
        likeness
    }

    /// An addendum that the game has.
    pub(super) fn of_addendum((id, addendum): (&AddendumId, &Addendum)) -> Self {
        Self::new(
            id.clone(),
            addendum.name.as_deref(),
            &addendum.sections,
            addendum.text.as_deref().unwrap_or_default(),
        )
    }

    fn says_the_same_as(&self, other: &Self) -> bool {
        self.gist == other.gist
            || self.named_gist == other.named_gist
            || self.gist == other.numbered_gist
    }

    fn shares_section(&self, other: &Self) -> bool {
        self.sections
            .iter()
            .any(|number| other.sections.contains(number))
    }

    /// One text may be said of two units or two sections. An entry that was renamed still has its id.
    fn may_share_subject(&self, other: &Self) -> bool {
        if !self.sections.is_empty() && !other.sections.is_empty() {
            return self.shares_section(other);
        }
        self.name.is_empty()
            || other.name.is_empty()
            || self.name == other.name
            || other.short_name.as_ref() == Some(&self.name)
            || self.id == other.id
    }

    /// How many fragments, from the first on, make up this addendum.
    fn run_in(&self, fragments: &[Fragment]) -> Option<usize> {
        let first = &fragments[0];
        let readings = [
            (&self.gist, &first.without_head),
            (&self.gist, &first.text),
            (&self.named_gist, &first.text),
            (&self.numbered_gist, &first.text),
        ];
        readings.into_iter().find_map(|(whole, opening)| {
            let rest = whole.strip_prefix(opening.as_str())?;
            if whole.is_empty() || (opening.is_empty() && !first.begins_entry) {
                return None;
            }
            Some(1 + fragments_making(rest, &fragments[1..])?)
        })
    }

    /// Whether another entry has most of this one's words.
    pub(super) fn is_reworded_in(&self, other: &Self) -> bool {
        let shared = || self.words.intersection(&other.words).count() as f64;
        let is_tied =
            self.shares_section(other) || !self.name.is_empty() && self.name == other.name;
        let overlap = if is_tied {
            REWORDING_OVERLAP
        } else {
            REWORDING_OVERLAP_UNNAMED
        };
        self.may_share_subject(other)
            && shared() > overlap * self.words.len().max(other.words.len()) as f64
    }
}

fn gist(text: &str) -> String {
    let plain = deunicode::deunicode(text).to_lowercase();
    let plain =
        pattern!(r"(?:\[([^\]]*)\])?\((?:#|http)[^)]*\)|<br ?/?>").replace_all(&plain, "$1 ");
    // A dash before a figure may be a minus.
    let plain = pattern!(r"-+\s*([^0-9\s-]|$)").replace_all(&plain, "$1");
    let plain = plain.replace(['\'', '"', '`', '*', '_'], "");
    plain
        .split_whitespace()
        .map(|word| word.trim_end_matches(['.', ':']))
        .collect()
}

/// For each entry of a sheet, the addendum that it is. `incoming` has the likeness of each.
pub(super) fn find_twins(
    sheet: &Sheet,
    incoming: &[Likeness],
    known: &[Likeness],
) -> Vec<Option<AddendumId>> {
    // Exact matches go first, so that a looser one cannot take the addendum that another entry is.
    let exact_twin = |new: &Likeness| {
        let is_exact = |old: &&Likeness| {
            old.says_the_same_as(new) && old.name == new.name && old.sections == new.sections
        };
        known.iter().find(is_exact).map(|old| old.id.clone())
    };
    let mut twins: Vec<_> = incoming.iter().map(exact_twin).collect();
    let claimed: HashSet<_> = twins.iter().flatten().collect();
    let mut unclaimed: Vec<_> = known
        .iter()
        .filter(|old| !claimed.contains(&old.id))
        .collect();
    for (new, twin) in incoming.iter().zip(&mut twins) {
        let fits = |old: &&Likeness| old.says_the_same_as(new) && old.may_share_subject(new);
        if twin.is_none()
            && let Some(index) = unclaimed.iter().position(fits)
        {
            *twin = Some(unclaimed.remove(index).id.clone());
        }
    }
    let others = twins_cut_otherwise(sheet, incoming, &unclaimed);
    twins
        .into_iter()
        .zip(others)
        .map(|(twin, other)| twin.or(other))
        .collect()
}

/// A passage of the sheet or a line that is left over, as it is compared.
struct Fragment {
    line: usize,
    /// The place of its entry in the sheet, unless it is left over.
    entry: Option<usize>,
    begins_entry: bool,
    /// It has no ruling of its own: it is a bare head, or only announces what follows.
    is_lead_in: bool,
    text: String,
    without_head: String,
}

fn fragments_of(sheet: &Sheet) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    for (index, entry) in sheet.entries.iter().enumerate() {
        fragments.extend(entry.passages.iter().map(|passage| {
            let begins_entry = passage.line == *entry.lines.start();
            Fragment {
                line: passage.line,
                entry: Some(index),
                begins_entry,
                is_lead_in: begins_entry
                    && (passage.without_head.is_empty() || passage.text.ends_with(':')),
                text: gist(&passage.text),
                without_head: gist(&passage.without_head),
            }
        }));
    }
    fragments.extend(sheet.leftovers.iter().map(|leftover| Fragment {
        line: leftover.line,
        entry: None,
        begins_entry: false,
        is_lead_in: false,
        text: gist(&leftover.text),
        without_head: gist(&leftover.text),
    }));
    fragments.sort_by_key(|fragment| fragment.line);
    fragments
}

/// For each entry, an addendum that holds some of it, if all that it rules is in addenda. An addendum
/// counts only if the sheet has all of its text, so an entry that has lost a paragraph is new.
fn twins_cut_otherwise(
    sheet: &Sheet,
    incoming: &[Likeness],
    known: &[&Likeness],
) -> Vec<Option<AddendumId>> {
    let fragments = fragments_of(sheet);
    let mut holders: Vec<Option<&AddendumId>> = vec![None; fragments.len()];
    let mut is_under_lead_in = false;
    for (start, fragment) in fragments.iter().enumerate() {
        // The subject matters where an addendum would begin with the entry's first ruling.
        let subject = match fragment.entry {
            Some(entry) if fragment.begins_entry || is_under_lead_in => Some(&incoming[entry]),
            _ => None,
        };
        is_under_lead_in = fragment.is_lead_in && holders[start].is_none();
        for old in known {
            if let Some(length) = old.run_in(&fragments[start..])
                && subject.is_none_or(|new| old.may_share_subject(new))
            {
                holders[start..start + length].fill(Some(&old.id));
            }
        }
    }
    let mut twins = vec![None; incoming.len()];
    let mut has_news = vec![false; incoming.len()];
    for (fragment, holder) in fragments.iter().zip(holders) {
        let Some(entry) = fragment.entry else {
            continue;
        };
        match holder {
            Some(id) => {
                twins[entry].get_or_insert_with(|| id.clone());
            }
            None => has_news[entry] |= !fragment.is_lead_in,
        }
    }
    for (twin, has_news) in twins.iter_mut().zip(has_news) {
        if has_news {
            *twin = None;
        }
    }
    twins
}

/// How many fragments make up just this text. Lines that are left over may be in it or not.
fn fragments_making(mut text: &str, fragments: &[Fragment]) -> Option<usize> {
    let mut length = 0;
    while !text.is_empty() {
        let fragment = fragments.get(length)?;
        match text.strip_prefix(&*fragment.text) {
            Some(rest) => text = rest,
            None if fragment.entry.is_none() => {}
            None => return None,
        }
        length += 1;
    }
    Some(length)
}

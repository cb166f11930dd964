//! Which entries of a sheet are new to a game, and adding those.

use super::sheet::{Entry, Sheet};
use sandtable_format::document::Value;
use sandtable_format::edit::{Edit, EditError, Outcome};
use sandtable_format::model::{Addendum, AddendumId, Game, Kind, id_for, name_or_id, paths};
use sandtable_format::pattern;
use std::collections::HashSet;

/// The share of their words that two texts must have in common for one to be the other reworded.
const REWORDING_OVERLAP: f64 = 0.5;
/// The same, where no section or name ties the two together.
const REWORDING_OVERLAP_UNNAMED: f64 = 0.75;

/// How an entry of a sheet stands to the game, with the id that it has or will have there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    New(AddendumId),
    AlreadyThere(AddendumId),
}

/// A sheet set beside the game that it is to go into.
#[derive(Clone, Debug)]
pub struct NewAddenda {
    pub sheet: Sheet,
    /// One for each entry of the sheet.
    standings: Vec<Standing>,
}

/// What two entries are compared by. The date is not, since each edition of a sheet has a new one.
struct Likeness {
    id: AddendumId,
    /// The text, but for letter case, spacing, hyphenation and the style of quotes.
    gist: String,
    /// The same of the name and the text together, for a head that was cut off at another word.
    named_gist: String,
    words: HashSet<String>,
    name: String,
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
            gist,
            words,
            name,
            sections: sections.to_vec(),
        }
    }

    fn of_addendum((id, addendum): (&AddendumId, &Addendum)) -> Self {
        Self::new(
            id.clone(),
            addendum.name.as_deref(),
            &addendum.sections,
            addendum.text.as_deref().unwrap_or_default(),
        )
    }

    fn says_the_same_as(&self, other: &Self) -> bool {
        self.gist == other.gist || self.named_gist == other.named_gist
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
            || self.id == other.id
    }

    fn is_reworded_in(&self, other: &Self) -> bool {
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
    // A dash before a figure may be a minus.
    let plain = pattern!(r"-+\s*([^0-9\s-]|$)").replace_all(&plain, "$1");
    let plain = plain.replace(['\'', '"', '`', '*', '_'], "");
    plain
        .split_whitespace()
        .map(|word| word.trim_end_matches(['.', ':']))
        .collect()
}

/// A passage of the sheet, as it is compared.
struct PassageGist {
    /// The place of its entry in the sheet.
    entry: usize,
    is_first: bool,
    text: String,
    without_head: String,
}

/// For each entry, an addendum that holds its first passage, if every passage is in one. That is how a sheet is
/// known again after its entries were split or joined. An addendum counts only if passages make up all of its text.
fn twins_cut_otherwise(
    entries: &[Entry],
    incoming: &[Likeness],
    known: &[&Likeness],
) -> Vec<Option<AddendumId>> {
    let mut passages = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        passages.extend(entry.passages.iter().map(|passage| PassageGist {
            entry: index,
            is_first: passage.line == *entry.lines.start(),
            text: gist(&passage.text),
            without_head: gist(&passage.without_head),
        }));
    }
    let mut holders: Vec<Option<&AddendumId>> = vec![None; passages.len()];
    for (start, passage) in passages.iter().enumerate() {
        if holders[start].is_some() || !(passage.is_first || holders[start - 1].is_some()) {
            continue;
        }
        let mut candidates = known
            .iter()
            .filter(|old| !passage.is_first || old.may_share_subject(&incoming[passage.entry]));
        if let Some((id, length)) =
            candidates.find_map(|old| Some((&old.id, run_of(&old.gist, &passages[start..])?)))
        {
            holders[start..start + length].fill(Some(id));
        }
    }
    let mut twins = vec![None; entries.len()];
    for (passage, holder) in passages.iter().zip(holders) {
        if passage.is_first || holder.is_none() {
            twins[passage.entry] = holder.cloned();
        }
    }
    twins
}

/// How many passages, from the first on, make up just this text.
fn run_of(text: &str, passages: &[PassageGist]) -> Option<usize> {
    let mut rest = text.strip_prefix(&*passages[0].without_head)?;
    let mut length = 1;
    while !rest.is_empty() {
        rest = rest.strip_prefix(&*passages.get(length)?.text)?;
        length += 1;
    }
    Some(length)
}

fn id_stem(entry: &Entry) -> String {
    entry.name.as_ref().map_or_else(
        || entry.first_words(),
        |name| name.chars().take(48).collect(),
    )
}

impl NewAddenda {
    pub fn new(mut sheet: Sheet, game: &Game) -> Self {
        let known: Vec<_> = game.addenda.iter().map(Likeness::of_addendum).collect();
        let likeness = |entry: &Entry| {
            let id = id_for(&id_stem(entry), Kind::Addendum, |_| false);
            Likeness::new(
                id.as_str().into(),
                entry.name.as_deref(),
                &entry.sections,
                &entry.text,
            )
        };
        let incoming: Vec<_> = sheet.entries.iter().map(likeness).collect();
        // Exact matches go first, so that a looser one cannot take the entry that another is.
        let mut twins = vec![None; incoming.len()];
        let mut claimed = HashSet::new();
        for is_exact in [true, false] {
            for (new, twin) in incoming
                .iter()
                .zip(&mut twins)
                .filter(|(_, twin)| twin.is_none())
            {
                let fits = |old: &&Likeness| {
                    if is_exact {
                        old.name == new.name && old.sections == new.sections
                    } else {
                        old.may_share_subject(new) && !claimed.contains(&old.id)
                    }
                };
                *twin = known
                    .iter()
                    .filter(|old| old.says_the_same_as(new))
                    .find(fits)
                    .map(|old| old.id.clone());
                claimed.extend(twin.clone());
            }
        }
        let unclaimed: Vec<_> = known
            .iter()
            .filter(|old| !claimed.contains(&old.id))
            .collect();
        for (twin, other) in
            twins
                .iter_mut()
                .zip(twins_cut_otherwise(&sheet.entries, &incoming, &unclaimed))
        {
            if twin.is_none() {
                claimed.extend(other.clone());
                *twin = other;
            }
        }
        let mut taken: HashSet<_> = game.addenda.keys().cloned().collect();
        let mut standings = Vec::new();
        for (index, twin) in twins.into_iter().enumerate() {
            let above = &sheet.entries[..index];
            let entry = &sheet.entries[index];
            let repeated = above
                .iter()
                .position(|other| is_repeat(entry, other))
                .map(|at| Standing::id(&standings[at]).clone());
            if let Some(id) = twin.or(repeated) {
                standings.push(Standing::AlreadyThere(id));
                continue;
            }
            let id = AddendumId::from(&*id_for(&id_stem(entry), Kind::Addendum, |id| {
                taken.contains(id)
            }));
            taken.insert(id.clone());
            standings.push(Standing::New(id));
            if let Some(old) = known
                .iter()
                .find(|old| !claimed.contains(&old.id) && old.is_reworded_in(&incoming[index]))
            {
                let name = name_or_id(game.addenda[&old.id].name.as_deref(), &old.id);
                sheet.entries[index].notes.push(format!(
                    "It looks like a rewording of “{name}”, which stays as it is."
                ));
            }
        }
        Self { sheet, standings }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Entry, &Standing)> {
        self.sheet.entries.iter().zip(&self.standings)
    }

    pub fn new_count(&self) -> usize {
        self.standings
            .iter()
            .filter(|standing| standing.is_new())
            .count()
    }

    /// Adds the new entries, with no data changes yet. The edit's target is the printed game.
    pub fn add_to(&self, edit: &mut Edit) -> Outcome {
        for (entry, standing) in self.entries().filter(|(_, standing)| standing.is_new()) {
            let date = entry
                .date
                .ok_or_else(|| EditError::Refused(format!("“{}” has no date.", entry.heading())))?;
            let sections = Some(&entry.sections).filter(|sections| !sections.is_empty());
            let fields = [
                ("name", entry.name.clone().map(Value::from)),
                ("date", Some(date.into())),
                ("kind", Some(entry.kind.word().into())),
                (
                    "sections",
                    sections.map(|sections| Value::list(sections.clone())),
                ),
                ("text", Some(entry.text.as_str().into())),
            ];
            let fields = fields
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?)));
            edit.set(&paths::addendum(standing.id()), Value::table(fields))?;
        }
        Ok(())
    }
}

fn is_repeat(a: &Entry, b: &Entry) -> bool {
    (&a.text, &a.name, &a.sections, a.kind, a.date)
        == (&b.text, &b.name, &b.sections, b.kind, b.date)
}

impl Standing {
    pub fn id(&self) -> &AddendumId {
        let (Self::New(id) | Self::AlreadyThere(id)) = self;
        id
    }

    pub fn is_new(&self) -> bool {
        matches!(self, Self::New(_))
    }
}

//! The living rulebook: each section as it now reads, and which entries made it so.

use super::notices::Notice;
use sandtable_format::model::{Reading, SectionId};
use sandtable_format::wording::prose;
use sandtable_format::wording::prose::{Fate, Run};
use similar::{Algorithm, DiffTag};
use std::collections::BTreeSet;

pub(super) struct Rulebook<'a> {
    pub sections: Vec<LivingSection<'a>>,
    /// The entries that no section shows in full, such as those about the map and the counters.
    pub others: Vec<&'a Notice<'a>>,
}

pub(super) struct LivingSection<'a> {
    pub number: String,
    pub title: String,
    pub paragraphs: Vec<Paragraph<'a>>,
    /// The entries that cite or retitle it, but leave its text as it is.
    pub notes: Vec<&'a Notice<'a>>,
}

pub(super) struct Paragraph<'a> {
    pub runs: Vec<Run>,
    /// With any, it has a change bar.
    pub changed_by: Vec<&'a Notice<'a>>,
}

/// A paragraph's words, and the places among the notices of those that changed it.
type Traced = (String, BTreeSet<usize>);

impl<'a> Rulebook<'a> {
    /// With `only_changes` it leaves out the untouched sections, and shows the words that are gone.
    pub(super) fn new(notices: &'a [Notice<'a>], game: &Reading, only_changes: bool) -> Self {
        let mut ids: Vec<_> = game.game.rulebook.keys().collect();
        let earlier = notices
            .first()
            .into_iter()
            .flat_map(|notice| notice.chapter.before.game.rulebook.keys());
        ids.extend(earlier.filter(|id| only_changes && !game.game.rulebook.contains_key(*id)));
        ids.sort_by_cached_key(|id| id.rank());
        let mut sections: Vec<_> = ids
            .iter()
            .map(|id| LivingSection::new(id, notices, game, only_changes))
            .collect();
        sections
            .retain(|it| !only_changes || !it.notes.is_empty() || it.changed_by().next().is_some());
        let is_shown = |notice: &Notice| {
            let mut shown = sections
                .iter()
                .flat_map(|section| section.notes.iter().copied());
            shown.any(|other| other.chapter.id == notice.chapter.id)
        };
        // A bar tells of the rule's new wording, but not of a counter or a hex that changes with it.
        let is_told_by_bars = |notice: &Notice| {
            let mut barred = sections.iter().flat_map(LivingSection::changed_by);
            let mut changes = notice.chapter.changes().into_iter().flatten();
            barred.any(|other| other.chapter.id == notice.chapter.id)
                && changes
                    .all(|change| matches!(change.path.words()[..], ["rules" | "rulebook", ..]))
        };
        let others = notices
            .iter()
            .filter(|notice| !is_shown(notice) && !is_told_by_bars(notice))
            .collect();
        Self { sections, others }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sections.is_empty() && self.others.is_empty()
    }
}

impl<'a> LivingSection<'a> {
    fn new(id: &SectionId, notices: &'a [Notice<'a>], game: &Reading, shows_removed: bool) -> Self {
        let first = notices
            .first()
            .map_or(game, |notice| &notice.chapter.before);
        let mut traced = retrace(Vec::new(), id, first, None);
        let mut notes = Vec::new();
        for (place, notice) in notices.iter().enumerate() {
            let before = &notice.chapter.before;
            let after = &notice.chapter.after;
            if !notice.changes.is_empty() && words(id, before) != words(id, after) {
                traced = retrace(traced, id, after, Some(place));
            } else if notice.sections.contains(&id.as_str())
                || title(id, before) != title(id, after)
            {
                notes.push(notice);
            }
        }
        let traced = retrace(traced, id, game, None);
        let mut marked = paragraphs(
            prose::marked_up(&filled(id, first), &filled(id, game)),
            shows_removed,
        );
        // Words that differ only by a variant or the scenario are no addendum's doing.
        for (runs, _) in marked
            .iter_mut()
            .zip(&traced)
            .filter(|(_, (_, places))| places.is_empty())
        {
            runs.retain(|run| run.fate != Fate::Removed);
            for run in runs.iter_mut() {
                run.fate = Fate::Kept;
            }
        }
        let paragraph = |(runs, (_, places)): (_, Traced)| Paragraph {
            runs,
            changed_by: places.into_iter().map(|place| &notices[place]).collect(),
        };
        let title = title(id, game)
            .or(title(id, first))
            .unwrap_or_default()
            .into();
        Self {
            number: id.to_string(),
            title,
            paragraphs: marked.into_iter().zip(traced).map(paragraph).collect(),
            notes,
        }
    }

    fn changed_by(&self) -> impl Iterator<Item = &'a Notice<'a>> {
        self.paragraphs
            .iter()
            .flat_map(|paragraph| paragraph.changed_by.iter().copied())
    }
}

fn title<'g>(id: &SectionId, game: &'g Reading) -> Option<&'g str> {
    game.game.rulebook.get(id)?.title.as_deref()
}

fn filled(id: &SectionId, game: &Reading) -> Vec<Run> {
    let text = game
        .game
        .rulebook
        .get(id)
        .and_then(|section| section.text.as_deref());
    prose::filled(text.unwrap_or_default().trim(), game)
}

fn words(id: &SectionId, game: &Reading) -> String {
    prose::without(&filled(id, game), Fate::Removed)
}

/// Follows a section's paragraphs into a later game, crediting those that differ to a notice.
fn retrace(old: Vec<Traced>, id: &SectionId, game: &Reading, by: Option<usize>) -> Vec<Traced> {
    let text = words(id, game);
    let old_words: Vec<_> = old.iter().map(|(words, _)| &**words).collect();
    let new_words: Vec<_> = text.split("\n\n").collect();
    let mut new: Vec<Traced> = new_words
        .iter()
        .map(|&words| (words.into(), BTreeSet::new()))
        .collect();
    for step in similar::capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
        let (tag, in_old, in_new) = step.as_tag_tuple();
        if in_old.len() == in_new.len() {
            for (from, to) in in_old.zip(in_new) {
                new[to].1.extend(
                    old[from]
                        .1
                        .iter()
                        .copied()
                        .chain(by.filter(|_| tag != DiffTag::Equal)),
                );
            }
        } else {
            // A paragraph that is gone leaves its bar on its neighbour.
            let neighbour = in_new.start.min(new.len() - 1);
            for to in if in_new.is_empty() {
                neighbour..neighbour + 1
            } else {
                in_new
            } {
                new[to].1.extend(
                    old[in_old.clone()]
                        .iter()
                        .flat_map(|(_, places)| places)
                        .copied()
                        .chain(by),
                );
            }
        }
    }
    new
}

/// Splits marked-up text where the later text has its paragraphs.
fn paragraphs(marked: Vec<Run>, shows_removed: bool) -> Vec<Vec<Run>> {
    let later = prose::without(&marked, Fate::Removed);
    let breaks: BTreeSet<_> = later.match_indices("\n\n").map(|(at, _)| at).collect();
    let mut done = Vec::new();
    let mut open = Vec::new();
    let mut at = 0;
    for run in marked {
        if run.fate == Fate::Removed {
            open.extend(shows_removed.then(|| Run {
                text: run.text.replace('\n', " "),
                ..run
            }));
            continue;
        }
        // The two halves of a break may be in different runs.
        let mut text = String::new();
        for letter in run.text.chars() {
            if breaks.contains(&at) {
                open.push(Run {
                    text: std::mem::take(&mut text),
                    ..run
                });
                done.push(std::mem::take(&mut open));
            } else if !at
                .checked_sub(1)
                .is_some_and(|before| breaks.contains(&before))
            {
                text.push(letter);
            }
            at += letter.len_utf8();
        }
        open.push(Run { text, ..run });
    }
    done.push(open);
    for runs in &mut done {
        runs.retain(|run| !run.text.is_empty());
    }
    done
}

//! The living rulebook: each section as it now reads, and which entries made it so.

use super::notices::Notice;
use super::paragraphs::{Traced, paragraphs, retrace};
use super::section_source::SectionSource;
use sandtable_format::layers::Chapter;
use sandtable_format::model::{Reading, SectionId, SectionPlace};
use sandtable_format::wording::markdown::{Block, blocks_of};
use sandtable_format::wording::prose::{self, Fate, Run};
use std::sync::Arc;

/// A shorter rulebook needs no table of contents.
const LEAST_SECTIONS_FOR_CONTENTS: usize = 8;

pub(super) struct Rulebook<'a> {
    pub sections: Vec<LivingSection<'a>>,
    /// The entries that no section shows in full, such as those about the map and the counters.
    pub others: Vec<&'a Notice<'a>>,
    /// Whether it shows any words that are gone.
    pub is_marked_up: bool,
}

pub(super) struct LivingSection<'a> {
    /// What a link to it names it by.
    pub anchor: String,
    pub number: String,
    pub title: String,
    /// Whether it is no part of another section.
    pub is_chapter: bool,
    pub passages: Vec<Passage<'a>>,
    shows_removed_words: bool,
    /// The entries that cite or retitle it, but leave its text as it is.
    pub notes: Vec<&'a Notice<'a>>,
}

/// Paragraphs that the same entries have changed.
pub(super) struct Passage<'a> {
    pub blocks: Vec<Block>,
    /// With any, it has a change bar.
    pub changed_by: Vec<&'a Notice<'a>>,
}

impl<'a> Rulebook<'a> {
    /// With `only_changes` it leaves out the untouched sections, and shows the words that are gone.
    pub(super) fn new(notices: &'a [Notice<'a>], game: &Reading, only_changes: bool) -> Self {
        let mut sources = SectionSource::all(game);
        if let Some(first) = notices.first()
            && only_changes
        {
            let mut gone = SectionSource::all(&first.chapter.before);
            gone.retain(|old| !sources.iter().any(|it| it.path == old.path));
            sources.extend(gone);
        }
        sources.sort_by(|a, b| a.place(game).cmp(&b.place(game)));
        let mut sections: Vec<LivingSection> = Vec::new();
        let mut has_special_heading = false;
        for source in &sources {
            let mut section = LivingSection::new(source, notices, game, only_changes);
            if only_changes && section.notes.is_empty() && section.changed_by().next().is_none() {
                continue;
            }
            if source.place(game) == SectionPlace::Special && !has_special_heading {
                sections.push(LivingSection::special_heading());
                has_special_heading = true;
            }
            let is_second = !section.number.is_empty()
                && sections.iter().any(|other| other.number == section.number);
            if is_second {
                section.number.clear();
            } else if let Some(id) = &source.id {
                section.anchor = id.to_string();
            }
            section.is_chapter = match source.number() {
                Some(number) => !sections
                    .iter()
                    .any(|it| it.is_chapter && holds(&it.number, number)),
                None => !source.is_special(),
            };
            sections.push(section);
        }
        let others = notices
            .iter()
            .filter(|notice| !is_told_in(&sections, notice))
            .collect();
        let is_marked_up = sections.iter().any(|it| it.shows_removed_words);
        Self {
            sections,
            others,
            is_marked_up,
        }
    }

    pub(super) fn needs_contents(&self) -> bool {
        self.sections.len() >= LEAST_SECTIONS_FOR_CONTENTS
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sections.is_empty() && self.others.is_empty()
    }
}

/// Whether an entry stands in a section as a note, or its bars there tell all that it changes.
fn is_told_in(sections: &[LivingSection], notice: &Notice) -> bool {
    let is_it = |other: &Notice| other.chapter.id == notice.chapter.id;
    let mut notes = sections.iter().flat_map(|it| it.notes.iter().copied());
    if notes.any(is_it) {
        return true;
    }
    // A bar tells of the rule's new wording, but not of a counter or a hex that changes with it.
    let mut barred = sections.iter().flat_map(LivingSection::changed_by);
    let mut changes = notice.chapter.changes().into_iter().flatten();
    barred.any(is_it)
        && changes.all(|change| matches!(change.path.words()[..], ["rules" | "rulebook", ..]))
}

/// Whether the section numbered `inner` is a part of that numbered `outer`.
fn holds(outer: &str, inner: &str) -> bool {
    !outer.is_empty() && SectionId::from(inner).is_within(outer)
}

impl<'a> LivingSection<'a> {
    fn special_heading() -> Self {
        Self {
            anchor: "special".into(),
            number: String::new(),
            title: "Special rules".into(),
            is_chapter: true,
            passages: Vec::new(),
            shows_removed_words: false,
            notes: Vec::new(),
        }
    }

    fn new(
        source: &SectionSource,
        notices: &'a [Notice<'a>],
        game: &Reading,
        shows_removed: bool,
    ) -> Self {
        let first = notices
            .first()
            .map_or(game, |notice| &notice.chapter.before);
        let mut traced = retrace(&[], &source.words(first), None);
        let mut notes = Vec::new();
        for (place, notice) in notices.iter().enumerate() {
            let Chapter { before, after, .. } = notice.chapter;
            let rewords =
                !Arc::ptr_eq(before, after) && source.words(before) != source.words(after);
            let cites = source
                .id
                .as_ref()
                .is_some_and(|it| notice.sections.contains(&it.as_str()));
            if rewords {
                traced = retrace(&traced, &source.words(after), Some(place));
            } else if cites || source.title(before) != source.title(after) {
                notes.push(notice);
            }
        }
        let traced = retrace(&traced, &source.words(game), None);
        let marked = prose::marked_up(&source.filled(first), &source.filled(game));
        let mut marked = paragraphs(marked, shows_removed);
        for (runs, paragraph) in marked.iter_mut().zip(&traced) {
            // Words that differ only by a variant or the scenario are no addendum's doing.
            if paragraph.changed_by.is_empty() {
                unmark(runs);
            }
        }
        let shows_removed_words = marked.iter().flatten().any(|run| run.fate == Fate::Removed);
        let passages = passages(marked, traced, notices);
        let title = source
            .title(game)
            .or(source.title(first))
            .unwrap_or_default();
        Self {
            anchor: source.path.words().join("-"),
            number: source.number().unwrap_or_default().into(),
            title,
            is_chapter: true,
            passages,
            shows_removed_words,
            notes,
        }
    }

    fn changed_by(&self) -> impl Iterator<Item = &'a Notice<'a>> {
        self.passages
            .iter()
            .flat_map(|passage| passage.changed_by.iter().copied())
    }
}

/// Leaves a paragraph as it now reads, with no sign of what has changed.
fn unmark(runs: &mut Vec<Run>) {
    runs.retain(|run| run.fate != Fate::Removed);
    for run in runs {
        run.fate = Fate::Kept;
    }
}

/// A list or a note may go on over several paragraphs, so those with the same bar are read together.
fn passages<'a>(
    marked: Vec<Vec<Run>>,
    traced: Vec<Traced>,
    notices: &'a [Notice<'a>],
) -> Vec<Passage<'a>> {
    let paragraphs = Vec::from_iter(marked.into_iter().zip(traced));
    let mut passages = Vec::new();
    for alike in paragraphs.chunk_by(|(_, a), (_, b)| a.changed_by == b.changed_by) {
        let runs = Vec::from_iter(alike.iter().map(|(runs, _)| runs.clone()));
        let (_, first) = &alike[0];
        passages.push(Passage {
            blocks: blocks_of(&runs.join(&prose::plain("\n\n")[0])),
            changed_by: first
                .changed_by
                .iter()
                .map(|&place| &notices[place])
                .collect(),
        });
    }
    passages
}

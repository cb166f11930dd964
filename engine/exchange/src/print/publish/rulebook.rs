//! The living rulebook: each section as it now reads, and which entries made it so.

use super::notices::Notice;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Reading, SectionId, SectionPlace, name_or_id};
use sandtable_format::wording::markdown::{Block, as_text, blocks_of};
use sandtable_format::wording::prose;
use sandtable_format::wording::prose::{Fate, Run};
use sandtable_format::wording::sentence::{Sentence, in_print};
use similar::{Algorithm, DiffTag};
use std::collections::BTreeSet;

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

/// What a section is written from: a section of the rulebook, a special rule, or the credits.
struct Source {
    path: Path,
    /// What it is cited by.
    id: Option<SectionId>,
}

impl Source {
    fn all(game: &Reading) -> Vec<Self> {
        let mut all = Vec::new();
        for id in game.game.rulebook.keys() {
            all.push(Self {
                path: Path::of(["rulebook", id.as_str()]),
                id: Some(id.clone()),
            });
        }
        for path in game.game.rules.special_rules() {
            let number = text_at(game, &path, "section").map(str::trim);
            let id = number.filter(|it| !it.is_empty()).map(SectionId::from);
            all.push(Self { path, id });
        }
        if game
            .game
            .credits
            .as_ref()
            .is_some_and(|it| !it.trim().is_empty())
        {
            all.push(Self {
                path: Path::of(["credits"]),
                id: None,
            });
        }
        all
    }

    fn place(&self, game: &Reading) -> SectionPlace<'_> {
        match &self.id {
            Some(id) => game.game.place_of_section(id),
            None if self.is_special() => SectionPlace::Special,
            None => SectionPlace::Back,
        }
    }

    fn is_credits(&self) -> bool {
        self.path.depth() == 1
    }

    fn number(&self) -> Option<&str> {
        match &self.id {
            Some(id) if self.is_special() => Some(id.as_str()),
            id => id.as_ref()?.number(),
        }
    }

    fn is_special(&self) -> bool {
        Sentence::thing_at(&self.path).is_some()
    }
}

/// A paragraph's words, and the places among the notices of those that changed it.
type Traced = (String, BTreeSet<usize>);

impl<'a> Rulebook<'a> {
    /// With `only_changes` it leaves out the untouched sections, and shows the words that are gone.
    pub(super) fn new(notices: &'a [Notice<'a>], game: &Reading, only_changes: bool) -> Self {
        let mut sources = Source::all(game);
        if let Some(first) = notices.first()
            && only_changes
        {
            let mut gone = Source::all(&first.chapter.before);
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

/// Whether the section with one number is a part of that with another.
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
        source: &Source,
        notices: &'a [Notice<'a>],
        game: &Reading,
        shows_removed: bool,
    ) -> Self {
        let first = notices
            .first()
            .map_or(game, |notice| &notice.chapter.before);
        let mut traced = retrace(Vec::new(), source, first, None);
        let mut notes = Vec::new();
        for (place, notice) in notices.iter().enumerate() {
            let before = &notice.chapter.before;
            let after = &notice.chapter.after;
            if !std::sync::Arc::ptr_eq(before, after)
                && words(source, before) != words(source, after)
            {
                traced = retrace(traced, source, after, Some(place));
            } else if source
                .id
                .as_ref()
                .is_some_and(|it| notice.sections.contains(&it.as_str()))
                || title(source, before) != title(source, after)
            {
                notes.push(notice);
            }
        }
        let traced = retrace(traced, source, game, None);
        let mut marked = paragraphs(
            prose::marked_up(&filled(source, first), &filled(source, game)),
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
        let shows_removed_words = marked.iter().flatten().any(|run| run.fate == Fate::Removed);
        let paragraphs = Vec::from_iter(
            marked
                .into_iter()
                .zip(traced.into_iter().map(|(_, places)| places)),
        );
        let mut passages = Vec::new();
        // A list or a note may go on over several paragraphs, so they are read together.
        for alike in paragraphs.chunk_by(|(_, a), (_, b)| a == b) {
            let runs = Vec::from_iter(alike.iter().map(|(runs, _)| runs.clone()));
            passages.push(Passage {
                blocks: blocks_of(&runs.join(&prose::plain("\n\n")[0])),
                changed_by: alike[0].1.iter().map(|&place| &notices[place]).collect(),
            });
        }
        let title = title(source, game)
            .or(title(source, first))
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

fn text_at<'g>(game: &'g Reading, holder: &Path, key: &str) -> Option<&'g str> {
    game.document.get(&holder.key(key)).and_then(Value::as_text)
}

fn title(source: &Source, game: &Reading) -> Option<String> {
    let path = &source.path;
    if source.is_credits() {
        return Some("Credits".into());
    }
    if !source.is_special() {
        return text_at(game, path, "title").map(String::from);
    }
    game.document.get(path)?;
    Some(name_or_id(text_at(game, path, "name"), path.last()))
}

/// A special rule has the designer's own wording, if any, and then its sentence.
fn filled(source: &Source, game: &Reading) -> Vec<Run> {
    let text = if source.is_credits() {
        game.game.credits.as_deref()
    } else {
        text_at(game, &source.path, "text")
    };
    let text = text.unwrap_or_default().trim();
    let mut runs = prose::filled(text, game);
    if let Some(sentence) = in_print(game, &source.path) {
        let gap = if text.is_empty() { "" } else { "\n\n" };
        runs.extend(prose::plain(&format!("{gap}{}", as_text(&sentence))));
    }
    runs
}

fn words(source: &Source, game: &Reading) -> String {
    prose::without(&filled(source, game), Fate::Removed)
}

/// Follows a section's paragraphs into a later game, crediting those that differ to a notice.
fn retrace(old: Vec<Traced>, source: &Source, game: &Reading, by: Option<usize>) -> Vec<Traced> {
    let text = words(source, game);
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
                new[to].1.extend(old[from].1.iter().copied());
                if tag != DiffTag::Equal {
                    new[to].1.extend(by);
                }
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
            if shows_removed {
                open.push(Run {
                    text: run.text.replace('\n', " "),
                    ..run
                });
            }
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

//! A first rulebook, written from the rules that are switched on.

mod combat;
mod movement;
mod scenarios;

use super::{Edit, Outcome, SYSTEMS};
use crate::document::{Change, Path, Value, Verb};
use crate::file::Source;
use crate::layers::Checksum;
use crate::model::{
    Game, Kind, Multipliers, Reading, Role, Section, SectionId, paths, placeholders,
};
use std::sync::LazyLock;

/// One rule in force, and a section that would explain it.
#[derive(Clone, Debug)]
pub struct DraftSection {
    chapter: &'static str,
    pub title: &'static str,
    /// `[[Title]]` in it cites the section with that title, if there is one.
    text: String,
    /// With none, it explains no rule, and no rulebook is short of it.
    governs: Vec<Path>,
}

/// The sections as they are being written.
struct Draft<'a> {
    game: &'a Game,
    chapter: &'static str,
    sections: Vec<DraftSection>,
}

impl Draft<'_> {
    /// Begins a section, with the dotted paths that it governs.
    fn section(&mut self, title: &'static str, governs: &[&str]) -> &mut DraftSection {
        self.sections.push_mut(DraftSection {
            chapter: self.chapter,
            title,
            text: String::new(),
            governs: governs.iter().map(|it| Path::of(it.split('.'))).collect(),
        })
    }
}

impl DraftSection {
    fn say(&mut self, sentence: impl AsRef<str>) -> &mut Self {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        self.text += sentence.as_ref();
        self
    }

    fn say_if(&mut self, holds: bool, sentence: impl AsRef<str>) -> &mut Self {
        if holds { self.say(sentence) } else { self }
    }

    fn paragraph(&mut self) -> &mut Self {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text += "\n\n";
        }
        self
    }

    fn item(&mut self, words: impl AsRef<str>) -> &mut Self {
        self.text += "\n- ";
        self.text += words.as_ref();
        self
    }

    /// A list of those sentences that hold.
    fn items<const N: usize>(&mut self, items: [(bool, &str); N]) -> &mut Self {
        for (holds, words) in items {
            if holds {
                self.item(words);
            }
        }
        self
    }

    /// A list of what the multipliers at a dotted path do.
    fn multipliers(&mut self, times: Multipliers, path: &str) {
        for (times, key, factor) in [
            (times.attack, "attack", "attack"),
            (times.defense, "defense", "defence"),
            (times.fire, "fire", "fire"),
            (times.movement, "move", "movement"),
        ] {
            if times.is_some_and(|times| times != 1.0) {
                self.item(format!("Multiply its {factor} by {{{path}.{key}}}."));
            }
        }
    }

    /// Every rule that is in force, in the order of a rulebook.
    pub fn all(game: &Game) -> Vec<Self> {
        let mut draft = Draft {
            game,
            chapter: "",
            sections: Vec::new(),
        };
        scenarios::introduction(&mut draft);
        movement::write(&mut draft);
        combat::write(&mut draft);
        scenarios::write(&mut draft);
        draft.sections
    }

    /// The rules in force that no section of the rulebook covers.
    pub fn uncovered(game: &Game) -> Vec<Self> {
        let mut all = Self::all(game);
        all.retain(|draft| {
            !draft.governs.is_empty() && !game.rulebook.values().any(|it| draft.is_covered_by(it))
        });
        all
    }

    /// Whether the rulebook covers most rules in force. One that does not is taken for a few notes, or
    /// for the exclusive rules of a game in a series.
    pub fn are_mostly_covered(game: &Game) -> bool {
        let rules = Self::all(game)
            .into_iter()
            .filter(|it| !it.governs.is_empty());
        2 * Self::uncovered(game).len() <= rules.count()
    }

    /// The rule that a section was drafted for, or that has its title.
    pub fn behind(game: &Game, section: &Section) -> Option<Self> {
        let mut all = Self::all(game).into_iter();
        all.find(|draft| {
            let is_same_rule =
                !draft.governs.is_empty() && draft.governs.first() == section.governs.first();
            is_same_rule || section.title.as_deref() == Some(draft.title)
        })
    }

    /// It changes with the draft's words, and not with the values that those show.
    pub fn stamp(&self) -> Value {
        Checksum::of(&self.text.as_str().into()).to_string().into()
    }

    /// The sections whose rule would be drafted in other words today.
    pub fn outdated(game: &Game) -> Vec<(&SectionId, Self)> {
        let mut outdated = Vec::new();
        for (id, section) in game.rulebook.iter() {
            if let Some(stamp) = &section.drafted
                && let Some(draft) = Self::behind(game, section)
                && draft.stamp().as_text() != Some(stamp)
            {
                outdated.push((id, draft));
            }
        }
        outdated
    }

    /// Its text, for a section of this game's rulebook.
    pub fn text_in(&self, game: &Game) -> String {
        self.text_among(&titles_of(game))
    }

    /// A section covers a rule if it governs it, shows one of its values, or is named for it.
    fn is_covered_by(&self, section: &Section) -> bool {
        let text = section.text.as_deref().unwrap_or_default();
        let shown = placeholders(text).into_iter();
        let shown = Vec::from_iter(shown.filter_map(|range| text[range].parse::<Path>().ok()));
        let title = section.title.as_deref().unwrap_or_default().to_lowercase();
        let is_meant = |path: &Path| self.governs.iter().any(|own| own.overlaps(path));
        let is_shown = |path: &Path| self.governs.iter().any(|own| path.starts_with(own));
        section.governs.iter().any(is_meant)
            || shown.iter().any(is_shown)
            || title.contains(&self.title.to_lowercase())
    }

    /// Its text, citing those of some numbered sections that it refers to.
    fn text_among(&self, numbers: &[(SectionId, String)]) -> String {
        let cite = |found: &regex::Captures| {
            let cited = numbers.iter().find(|(_, title)| *title == found[1]);
            cited.map_or(String::new(), |(number, _)| format!(" (see {number})"))
        };
        pattern!(r" \[\[(.*?)\]\]")
            .replace_all(self.text.trim(), cite)
            .into()
    }

    /// The changes that add some sections to a rulebook, in chapters after its last.
    pub fn changes_to_add(sections: &[Self], game: &Game) -> Vec<Change> {
        let chapters = game.section_numbers().into_iter();
        let chapters = chapters.filter_map(|id| id.as_str().split('.').next()?.parse::<u32>().ok());
        let mut chapter = chapters.max().unwrap_or(0).min(9999);
        let mut numbers = titles_of(game);
        let mut entries = Vec::new();
        for group in sections.chunk_by(|a, b| a.chapter == b.chapter) {
            chapter += 1;
            // A chapter of one section has no heading of its own, and that section is its “.0”.
            let has_heading = group.len() > 1;
            if has_heading {
                entries.push((format!("{chapter}.0"), group[0].chapter, None));
            }
            for (section, place) in group.iter().zip(usize::from(has_heading)..) {
                let number = format!("{chapter}.{place}");
                numbers.push((number.as_str().into(), section.title.into()));
                entries.push((number, section.title, Some(section)));
            }
        }
        let mut changes = Vec::new();
        for (number, title, section) in entries {
            let mut entry = vec![("title", title.into())];
            if let Some(section) = section {
                entry.push(("text", section.text_among(&numbers).into()));
                entry.push(("drafted", section.stamp()));
                if !section.governs.is_empty() {
                    entry.push((
                        "governs",
                        Value::list(section.governs.iter().map(Path::to_string)),
                    ));
                }
            }
            let path = paths::section(&number.as_str().into());
            changes.push(Change::new(path, Verb::Add(Value::table(entry))));
        }
        changes
    }
}

/// Whether any unit is a leader or an HQ.
fn has_leaders(game: &Game) -> bool {
    game.units
        .values()
        .any(|it| game.role_of(it) != Role::Combat)
}

fn titles_of(game: &Game) -> Vec<(SectionId, String)> {
    let numbered = game.rulebook.iter().filter(|(id, _)| id.number().is_some());
    numbered
        .filter_map(|(id, section)| Some((id.clone(), section.title.clone()?)))
        .collect()
}

/// Whether the rulebook has any words but those that a new game comes with.
pub fn has_own_rulebook(reading: &Reading) -> bool {
    static STOCK: LazyLock<Vec<Source>> = LazyLock::new(|| {
        let systems = SYSTEMS.into_iter();
        systems
            .filter_map(|text| Source::parse(text).ok())
            .collect()
    });
    reading.game.rulebook.keys().any(|id| {
        let path = paths::section(id).key("text");
        let text = reading.document.get(&path);
        STOCK
            .iter()
            .all(|stock| text.is_none() || stock.document().get(&path) != text)
    })
}

impl Edit<'_> {
    /// Writes a whole rulebook in place of the numbered sections.
    pub fn draft_rulebook(&mut self) -> Outcome {
        for id in self.reading().game.rulebook.keys() {
            if id.number().is_some() {
                self.unset(&paths::section(id))?;
            }
        }
        let game = self.reading().game;
        self.carry_out(&DraftSection::changes_to_add(
            &DraftSection::all(&game),
            &game,
        ))
    }

    /// Adds an empty section for “6.3”, “6.3 Retreats” or, with no number, “Designer's notes”.
    pub fn add_section(&mut self, heading: &str) -> Outcome<Path> {
        let numbered = pattern!(r"^§?\s*(\S*[0-9]\S*?)\.?(?:\s+(.*))?$");
        let (key, title) = match numbered.captures(heading.trim()) {
            Some(found) => (found[1].to_owned(), found.get(2).map(|it| it.as_str())),
            None => (self.key_of_unnumbered(heading), Some(heading.trim())),
        };
        let path = paths::section(&key.as_str().into());
        self.add_entry(
            &path,
            Value::table(title.map(|title| ("title", title.into()))),
        )?;
        Ok(path)
    }

    /// A key for a section that must not be taken for a number.
    fn key_of_unnumbered(&self, heading: &str) -> String {
        let key: String = self.unused_id(Kind::Section, heading);
        if SectionId::from(key.as_str()).number().is_none() {
            return key;
        }
        self.unused_id(Kind::Section, &format!("section {heading}"))
    }

    /// Adds a section for each rule that none covers.
    pub fn draft_missing_sections(&mut self) -> Outcome {
        let game = &self.seen.game;
        self.carry_out(&DraftSection::changes_to_add(
            &DraftSection::uncovered(game),
            game,
        ))
    }

    /// Writes a section's text afresh, from its rule as that now stands.
    pub fn redraft_section(&mut self, id: &SectionId, draft: &DraftSection) -> Outcome {
        let path = paths::section(id);
        self.set(&path.key("text"), draft.text_in(&self.seen.game))?;
        self.set(&path.key("drafted"), draft.stamp())
    }
}

/// A name of the designer's, which must not be read as Markdown or as a value.
fn as_text(words: &str) -> String {
    crate::wording::markdown::as_text(words).replace('{', "{{")
}

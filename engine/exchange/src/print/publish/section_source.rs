//! The parts of a game that the sections of its rulebook are written from.

use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Reading, SectionId, SectionPlace, name_or_id};
use sandtable_format::wording::markdown::as_text;
use sandtable_format::wording::prose::{self, Fate, Run};
use sandtable_format::wording::sentence::{Sentence, in_print};

/// What a section is written from: a section of the rulebook, a special rule, or the credits.
pub(super) struct SectionSource {
    pub path: Path,
    /// What it is cited by.
    pub id: Option<SectionId>,
}

impl SectionSource {
    pub(super) fn all(game: &Reading) -> Vec<Self> {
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

    pub(super) fn place(&self, game: &Reading) -> SectionPlace<'_> {
        match &self.id {
            Some(id) => game.game.place_of_section(id),
            None if self.is_special() => SectionPlace::Special,
            None => SectionPlace::Back,
        }
    }

    fn is_credits(&self) -> bool {
        self.path.depth() == 1
    }

    pub(super) fn number(&self) -> Option<&str> {
        match &self.id {
            Some(id) if self.is_special() => Some(id.as_str()),
            id => id.as_ref()?.number(),
        }
    }

    pub(super) fn is_special(&self) -> bool {
        Sentence::thing_at(&self.path).is_some()
    }

    /// Its title in a game, if it has one there.
    pub(super) fn title(&self, game: &Reading) -> Option<String> {
        let path = &self.path;
        if self.is_credits() {
            return Some("Credits".into());
        }
        if !self.is_special() {
            return text_at(game, path, "title").map(String::from);
        }
        game.document.get(path)?;
        Some(name_or_id(text_at(game, path, "name"), path.last()))
    }

    /// Its text, with its values filled in. A special rule has the designer's own wording, if any, and then its sentence.
    pub(super) fn filled(&self, game: &Reading) -> Vec<Run> {
        let text = if self.is_credits() {
            game.game.credits.as_deref()
        } else {
            text_at(game, &self.path, "text")
        };
        let text = text.unwrap_or_default().trim();
        let mut runs = prose::filled(text, game);
        if let Some(sentence) = in_print(game, &self.path) {
            let gap = if text.is_empty() { "" } else { "\n\n" };
            runs.extend(prose::plain(&format!("{gap}{}", as_text(&sentence))));
        }
        runs
    }

    /// The same, as plain text.
    pub(super) fn words(&self, game: &Reading) -> String {
        prose::without(&self.filled(game), Fate::Removed)
    }
}

fn text_at<'g>(game: &'g Reading, holder: &Path, key: &str) -> Option<&'g str> {
    game.document.get(&holder.key(key)).and_then(Value::as_text)
}

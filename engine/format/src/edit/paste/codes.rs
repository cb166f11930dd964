//! The result codes in pasted cells, matched to those of the game.

use super::is_blank;
use crate::edit::UsualResult;
use crate::edit::tables::NO_EFFECT;
use crate::model::{Game, ResultId};

/// A pasted code that the game has, but with another meaning than the usual one.
#[derive(Clone, Debug)]
pub struct DoubtfulCode {
    /// As it was pasted.
    pub code: String,
    /// It may differ in its capitals.
    pub in_game: ResultId,
    pub meaning: CodeMeaning,
}

/// What a [`DoubtfulCode`] is to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeMeaning {
    TheGames,
    Usual,
}

/// The codes that have been met in pasted cells.
pub(super) struct Codes<'a> {
    game: &'a Game,
    /// Those that the game lacks, as they were first spelled.
    pub(super) new: Vec<String>,
    pub(super) doubtful: Vec<DoubtfulCode>,
}

impl<'a> Codes<'a> {
    pub(super) fn of(game: &'a Game) -> Self {
        Self {
            game,
            new: Vec::new(),
            doubtful: Vec::new(),
        }
    }

    /// A cell as a table holds it. Doubtful codes stay as they were pasted, for [`settled`].
    pub(super) fn cell(&mut self, text: &str) -> String {
        let mut codes = Vec::new();
        for word in text.split(' ') {
            let word = word.trim_end_matches(',');
            if is_blank(word) {
                continue;
            }
            let parts = Vec::from_iter(word.split(['/', '+', ',']));
            if !self.is_known(word) && parts.iter().all(|part| self.is_known(part)) {
                codes.extend(parts.iter().map(|part| self.code(part)));
            } else {
                codes.push(self.code(word));
            }
        }
        if codes.is_empty() {
            NO_EFFECT.into()
        } else {
            codes.join(" ")
        }
    }

    fn is_known(&self, word: &str) -> bool {
        self.in_game(word).is_some() || self.new.iter().any(|code| is_alike(code, word))
    }

    fn in_game(&self, word: &str) -> Option<&'a ResultId> {
        let codes = || self.game.results.keys();
        let same = codes().find(|code| code.as_str() == word);
        same.or_else(|| codes().find(|code| is_alike(code.as_str(), word)))
    }

    fn code(&mut self, word: &str) -> String {
        let Some(in_game) = self.in_game(word) else {
            if let Some(code) = self.new.iter().find(|code| is_alike(code, word)) {
                return code.clone();
            }
            self.new.push(word.into());
            return word.into();
        };
        let result = &self.game.results[in_game];
        if UsualResult::of(word).is_none_or(|usual| usual.is_meant_by(result)) {
            return in_game.to_string();
        }
        if !self.doubtful.iter().any(|it| it.code == word) {
            // Small letters alone are careless typing, but Ar for AR is another game's code.
            let is_own_spelling = word != in_game.as_str() && word != word.to_lowercase();
            let meaning = if is_own_spelling {
                CodeMeaning::Usual
            } else {
                CodeMeaning::TheGames
            };
            self.doubtful.push(DoubtfulCode {
                code: word.into(),
                in_game: in_game.clone(),
                meaning,
            });
        }
        word.into()
    }
}

fn is_alike(code: &str, word: &str) -> bool {
    code.to_lowercase() == word.to_lowercase()
}

/// A cell with the game's spelling for each doubtful code that is to mean what the game's does.
pub(super) fn settled(cell: &str, doubtful: &[DoubtfulCode]) -> String {
    let mut codes = Vec::new();
    for code in cell.split(' ') {
        match doubtful.iter().find(|it| it.code == code) {
            Some(doubt) if doubt.meaning == CodeMeaning::TheGames => {
                codes.push(doubt.in_game.as_str());
            }
            _ => codes.push(code),
        }
    }
    codes.join(" ")
}

//! A change as an errata sheet puts it to players.

use super::change_in_words::{on_one_line, rewordings};
use super::prose::Fate;
use super::rules_in_words::matchup_in_words;
use super::{ChangeInWords, Subject, capitalised};
use crate::model::{Game, Kind, Shape, kind_at};

/// A text that is changed in more places than this is easier to read whole.
const MOST_REWORDINGS: usize = 2;

/// A first draft of what players read.
pub fn draft(told: &[ChangeInWords], game: &Game) -> String {
    let sentences = told.iter().map(|told| told.announcement(game));
    Vec::from_iter(sentences).join("\n")
}

impl ChangeInWords {
    /// “Woods cost foot units 3, not 2.”
    pub fn announcement(&self, game: &Game) -> String {
        if let Some(sentence) = self.of_cost(game).or_else(|| self.of_matchups(game)) {
            return sentence;
        }
        let what = self.what_in_a_sentence();
        let is_switch = matches!(Shape::at(&self.path), Some(Shape::Bool));
        match (&self.subject, self.before.as_deref(), self.after.as_deref()) {
            (Subject::Rule(_), Some(before), Some(after)) => {
                format!("{what}: “{before}” → “{after}”")
            }
            (Subject::Rule(_), None, Some(after)) => format!("{what} is new: “{after}”"),
            (Subject::Prose(runs), Some(_), Some(_)) => match rewordings(runs) {
                few if few.len() <= MOST_REWORDINGS => format!("{what}: {}", few.join("; ")),
                _ => format!("{what} is now: “{}”", on_one_line(runs, Fate::Removed)),
            },
            (Subject::Prose(runs), None, _) => {
                format!("{what} is new: “{}”", on_one_line(runs, Fate::Removed))
            }
            (_, _, Some("yes")) if is_switch => {
                // Players may have no other word of a rule that was off.
                let help = Shape::field_at(&self.path).map_or("", |field| &field.help);
                format!("{} now applies. {help}", self.switch())
                    .trim_end()
                    .into()
            }
            (_, _, Some(_)) if is_switch => format!("{} no longer applies.", self.switch()),
            (_, Some("not set"), Some(after)) => format!("{what} is now {after}."),
            (_, Some(_), Some("not set")) => format!("{what} no longer applies."),
            (_, Some(before), Some(after)) => format!("{what} is now {after}, not {before}."),
            (_, None, Some(after)) => format!("{what}: add {after}."),
            _ if kind_at(&self.path).is_some() => format!("{what} is removed."),
            (_, before, None) => format!("{what}: remove {}.", before.unwrap_or("it")),
        }
    }

    /// “Rout › Hexes that it runs” is a way through the forms, which players never see.
    fn what_in_a_sentence(&self) -> String {
        match self.what.rsplit_once(" › ") {
            Some((within, label)) => format!("{}: “{label}”", within.replace(" › ", ", ")),
            None => self.what.clone(),
        }
    }

    fn switch(&self) -> String {
        if self.what.contains(" › ") {
            return self.what_in_a_sentence();
        }
        format!("“{}”", self.what)
    }

    /// The whole list is told as it now stands, since its members have no names.
    fn of_matchups(&self, game: &Game) -> Option<String> {
        let (fight, matchups) = match self.path.words()[..] {
            ["rules", "combat", "matchups", ..] => ("melee", &game.rules.combat.as_ref()?.matchups),
            ["rules", "fire", "matchups", ..] => ("fire", &game.rules.fire.as_ref()?.matchups),
            _ => return None,
        };
        if matchups.is_empty() {
            return Some(format!(
                "In {fight}, no type of unit now has an edge on another."
            ));
        }
        let sentences = Vec::from_iter(matchups.iter().map(|it| matchup_in_words(game, it)));
        Some(format!(
            "In {fight}, type against type is now as follows. {}",
            sentences.join(" ")
        ))
    }

    fn of_cost(&self, game: &Game) -> Option<String> {
        let [table, id, "move", ref class @ ..] = self.path.words()[..] else {
            return None;
        };
        let name = match table {
            "terrain" => game.name_of(Kind::Terrain, id),
            "hexsides" => format!("{} hexsides", game.name_of(Kind::Hexside, id)),
            "roads" => game.name_of(Kind::Road, id),
            _ => return None,
        };
        let is_plural = name.ends_with('s') && !name.ends_with("ss");
        let (costs, is) = if is_plural {
            ("cost", "are")
        } else {
            ("costs", "is")
        };
        let who = match class {
            [class] => format!(
                "{} units",
                game.name_of(Kind::MoveClass, class).to_lowercase()
            ),
            _ => "all units".into(),
        };
        let after = self.after.as_deref()?;
        if after == "no" {
            return Some(format!("{} {is} closed to {who}.", capitalised(&name)));
        }
        after.parse::<f64>().ok()?;
        let before = self
            .before
            .as_deref()
            .filter(|it| it.parse::<f64>().is_ok());
        let before = before.map_or(String::new(), |before| format!(", not {before}"));
        Some(format!(
            "{} {costs} {who} {after}{before}.",
            capitalised(&name)
        ))
    }
}

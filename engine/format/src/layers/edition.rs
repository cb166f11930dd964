//! A choice of date, variants and scenario.

use crate::model::{Day, Game, Kind, ScenarioId, VariantId};
use serde::{Deserialize, Serialize};

/// Which addenda are in force.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize,
)]
#[serde(try_from = "Option<String>", into = "Option<String>")]
pub enum AsOf {
    Printed,
    Day(Day),
    #[default]
    Latest,
}

impl AsOf {
    /// Whether the addenda of a day are in force.
    pub fn covers(self, date: Day) -> bool {
        match self {
            Self::Printed => false,
            Self::Day(day) => date <= day,
            Self::Latest => true,
        }
    }
}

impl std::str::FromStr for AsOf {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("printed") {
            return Ok(Self::Printed);
        }
        text.parse()
            .map(Self::Day)
            .map_err(|wanted| format!("“{text}” is neither “printed” nor {wanted}"))
    }
}

/// As `--as-of` and a record's `as-of` line have it. They are left out for the latest.
impl From<AsOf> for Option<String> {
    fn from(as_of: AsOf) -> Self {
        match as_of {
            AsOf::Printed => Some("printed".into()),
            AsOf::Day(day) => Some(day.to_string()),
            AsOf::Latest => None,
        }
    }
}

impl TryFrom<Option<String>> for AsOf {
    type Error = String;

    fn try_from(text: Option<String>) -> Result<Self, String> {
        text.map_or(Ok(Self::Latest), |text| text.parse())
    }
}

/// Which version of the game is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Edition {
    /// Without one, the first.
    pub scenario: Option<ScenarioId>,
    pub as_of: AsOf,
    pub variants: Vec<VariantId>,
}

impl Edition {
    /// With another's scenario and variants, where it names none.
    pub fn or(mut self, other: &Self) -> Self {
        self.scenario = self.scenario.or(other.scenario.clone());
        if self.variants.is_empty() {
            self.variants = other.variants.clone();
        }
        self
    }

    /// Says so if it names a scenario or a variant that the game does not have.
    pub fn lacking_in(&self, game: &Game) -> Option<String> {
        let scenario = self.scenario.iter().map(|id| (Kind::Scenario, id.as_str()));
        let mut named = scenario.chain(self.variants.iter().map(|id| (Kind::Variant, id.as_str())));
        let (kind, id) = named.find(|(kind, id)| !game.ids(*kind).contains(id))?;
        let mut others = game.ids(kind).join(", ");
        if others.is_empty() {
            others = "none".into();
        }
        Some(format!(
            "the game has no {} “{id}”; it has {others}",
            kind.noun()
        ))
    }

    /// The same game, dated by its last addendum, so that a later one leaves it as it is.
    pub fn pinned(&self, game: &Game) -> Self {
        let last = game
            .addenda_dates()
            .into_iter()
            .rfind(|&day| self.as_of.covers(day));
        Self {
            as_of: last.map_or(AsOf::Printed, AsOf::Day),
            ..self.clone()
        }
    }

    /// The same game, with no date if it has every addendum.
    pub fn unpinned(&self, game: &Game) -> Self {
        if game
            .addenda_dates()
            .into_iter()
            .all(|day| self.as_of.covers(day))
        {
            return Self {
                as_of: AsOf::Latest,
                ..self.clone()
            };
        }
        self.pinned(game)
    }
}

//! The markers that come in the box.

use super::*;
use schemars::JsonSchema;
use serde::Deserialize;

/// The most of one marker that are printed.
pub const MOST_COPIES: u32 = 500;

/// A marker's name, or a table that also says how it looks.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Marker {
    Named(String),
    Designed(MarkerDesign),
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct MarkerDesign {
    /// What its front says.
    #[schemars(required)]
    pub name: Option<String>,
    /// Its colour.
    #[schemars(title = "Colour")]
    pub color: Option<Color>,
    /// A picture on its front.
    pub picture: Option<PicturePath>,
    /// What its back says. Without it, both sides are alike.
    pub back: Option<String>,
    /// The colour of its back.
    #[schemars(title = "Colour of the back")]
    pub back_color: Option<Color>,
    /// How many are printed. Without a number, one for five combat units.
    #[schemars(range(min = 0, max = MOST_COPIES))]
    pub quantity: Option<u32>,
}

impl Marker {
    pub fn name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Designed(design) => design.name.as_deref().unwrap_or_default(),
        }
    }

    /// All that is said of it.
    pub fn design(&self) -> MarkerDesign {
        match self {
            Self::Named(name) => MarkerDesign {
                name: Some(name.clone()),
                ..MarkerDesign::default()
            },
            Self::Designed(design) => design.clone(),
        }
    }

    /// Whether its front or its back has this name.
    pub fn serves_as(&self, name: &str) -> bool {
        let is_it = |side: &str| side.trim().eq_ignore_ascii_case(name);
        is_it(self.name()) || self.design().back.as_deref().is_some_and(is_it)
    }
}

impl Game {
    /// The first result in any table or event that does a certain thing to either side.
    pub fn result_that(&self, does_it: impl Fn(Effects) -> bool) -> Option<&ResultId> {
        let rows = self.tables.values().flat_map(|table| table.rows.values());
        let in_tables = rows.flatten().flat_map(|cell| codes_in(cell));
        let effects = self.rules.effects();
        let suffered = effects.filter_map(|effect| Some(effect.suffer.as_ref()?.as_str()));
        for code in in_tables.chain(suffered) {
            if let Some((id, result)) = self.results.get_key_value(code)
                && (does_it(result.attacker) || does_it(result.defender))
            {
                return Some(id);
            }
        }
        None
    }

    /// The markers that the ordinary rules know by name, each with whether they call for it.
    pub fn markers_of_rules(&self) -> [(&'static str, bool); 3] {
        let rules = &self.rules;
        let has_morale = rules.morale.is_some();
        let disrupts = has_morale || self.result_that(|it| it.disrupt > 0).is_some();
        let routs = has_morale || self.result_that(|it| it.rout > 0).is_some();
        [
            (
                "Fired",
                rules.fire.as_ref().is_some_and(|it| it.fired_markers),
            ),
            ("Disrupted", disrupts),
            ("Routed", routs && rules.rout.is_some()),
        ]
    }
}

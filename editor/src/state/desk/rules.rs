//! What is in hand in the Rules workspace.

use super::camera::Camera;
use super::notice::Notice;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Answers, Recipe};
use sandtable_format::model::{RulePage, Shape};
use std::collections::HashMap;

/// A page of the Rules workspace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    Sequence,
    Chart,
    Tables,
    Results,
    /// The forms of some blocks of rules.
    Rules(RulePage),
    Special,
    Recipes,
    States,
    Outcomes,
    Sides,
    UnitTypes,
    Variants,
    Conditions,
    Counters,
    Rulebook,
    Briefings,
    Cover,
}

use Page::*;

impl Page {
    /// The table of contents: each heading with its pages.
    pub fn groups() -> [(&'static str, Vec<Self>); 5] {
        [
            ("Charts", vec![Sequence, Chart, Tables, Results]),
            ("Your own rules", vec![Special, Recipes, States, Outcomes]),
            ("Rules", RulePage::ALL.map(Rules).into()),
            (
                "In the box",
                vec![Sides, UnitTypes, Counters, Rulebook, Briefings, Cover],
            ),
            ("Changes", vec![Variants, Conditions]),
        ]
    }

    /// Its name in the table of contents.
    pub fn name(self) -> &'static str {
        match self {
            Sequence => "Sequence of play",
            Chart => "Terrain effects",
            Tables => "Combat tables",
            Results => "Result codes",
            Rules(page) => page.name(),
            Special => "Special rules",
            Recipes => "Recipes",
            States => "States and tallies",
            Outcomes => "Outcomes",
            Sides => "Sides",
            UnitTypes => "Unit types",
            Counters => "Counters and markers",
            Briefings => "Briefings",
            Cover => "Cover and credits",
            Variants => "Variants",
            Conditions => "Turn conditions",
            Rulebook => "Rulebook",
        }
    }

    /// Other words by which a designer may search for it.
    pub fn other_words(self) -> &'static str {
        match self {
            Sequence => "phases turn order chits",
            Chart => "tec chart movement costs",
            Tables => "crt combat results table odds",
            Rules(RulePage::Movement) => "zoc zones of control movement",
            Rules(RulePage::Elevation) => "hills slopes high ground",
            Rules(RulePage::Melee) => "combat attacks",
            Rules(RulePage::Fire) => "ranged artillery",
            Rules(RulePage::Arrivals) => "reinforcements hidden movement",
            Special => "modifiers bans events",
            Outcomes => "victory levels sudden death",
            Counters => "counter style layout",
            Variants => "optional rules",
            Conditions => "weather night",
            _ => "",
        }
    }

    /// Whether a page of the kit is shown beside it.
    pub fn is_beside_print(self) -> bool {
        matches!(self, Counters | Rulebook | Briefings | Cover)
    }

    /// The page that edits a value.
    pub fn of(path: &Path) -> Option<Self> {
        let page = match path.words()[..] {
            ["rules", "sequence" | "phases", ..] => Sequence,
            ["unit_types", ..] => UnitTypes,
            ["rules", "markers", ..] | ["counters", ..] => Counters,
            ["scenarios", _, "briefing" | "briefings", ..] => Briefings,
            ["cover" | "credits"] => Cover,
            ["rules", "modifiers" | "bans" | "events", ..] => Special,
            ["rules", "states" | "tallies", ..] => States,
            ["scenarios", _, "outcomes", ..] => Outcomes,
            ["rules", _, ..] => Rules(Shape::shown_at(&path.prefix(2))?.page?),
            ["terrain" | "hexsides" | "roads", ..] => Chart,
            ["tables", ..] => Tables,
            ["results", ..] => Results,
            ["sides", ..] => Sides,
            ["rulebook", ..] => Rulebook,
            ["variants", ..] | ["scenarios", _, "changes", ..] => Variants,
            ["scenarios", _, "conditions", ..] => Conditions,
            _ => return None,
        };
        Some(page)
    }
}

/// The recipe that is chosen, with what has been put in its blanks.
#[derive(Clone, Debug, PartialEq)]
pub struct RecipeInHand {
    pub recipe: &'static Recipe,
    pub answers: Answers,
}

/// The Rules workspace's part of the desk.
#[derive(Debug, Default)]
pub struct RulesDesk {
    pub page: Page,
    /// The table on show.
    pub table: Option<Path>,
    /// The phase, result, section, marker or special rule whose form is open.
    pub opened: Option<Path>,
    /// What became of the last paste.
    pub pasted: Option<Notice>,
    /// The frame in which the clipboard was asked for its text.
    pub asked_to_paste: Option<u64>,
    /// The values of rules that were switched off, to come back with them.
    pub switched_off: HashMap<Path, Value>,
    /// The blank of a sentence that has just been added, whose menu is to open by itself.
    pub blank_to_fill: Option<Path>,
    pub recipe: Option<RecipeInHand>,
    /// What the list of recipes is narrowed to.
    pub recipe_sought: String,
    pub recipe_period: Option<&'static str>,
    /// That of the small map beside a rule or a recipe.
    pub camera: Camera,
}

impl RulesDesk {
    /// Turns to a page, with no form open on it.
    pub fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.opened = None;
        self.pasted = None;
    }

    /// Turns to the page of a value, and opens what holds it.
    pub fn show(&mut self, path: &Path) {
        let Some(page) = Page::of(path) else { return };
        self.turn_to(page);
        match page {
            Tables => self.table = Some(path.prefix(2)),
            Sequence | Special | Counters => self.opened = Some(path.prefix(3)),
            Outcomes => self.opened = Some(path.prefix(4)),
            _ => self.opened = Some(path.prefix(2)),
        }
    }

    pub(super) fn appearance(&self) -> impl PartialEq + use<> {
        (
            self.page,
            self.table.clone(),
            self.opened.clone(),
            self.pasted.clone(),
            self.recipe.clone(),
        )
    }
}

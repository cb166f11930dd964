//! What a column can hold, and the headings that it goes by.

use sandtable_format::document::Path;
use sandtable_format::model::Shape;
use std::collections::HashMap;
use std::sync::LazyLock;

/// The most steps that a unit's columns may spell out.
const MAX_STEPS: usize = 99;

/// Something that a row tells of its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    Id,
    Name,
    /// It only tells formations apart: a unit has its side from its formation.
    Side,
    Formation,
    Type,
    Combat,
    Attack,
    Defense,
    Move,
    Morale,
    Fire,
    Range,
    MoraleModifier,
    Command,
    Points,
    Size,
    Look,
}

use Attribute::*;

/// Each attribute's key in the file, its heading, and other headings that mean it, in the order of the enum.
const ATTRIBUTES: &[(Attribute, &str, &str, &[&str])] = &[
    (Id, "id", "Id", &["unit id", "identifier", "counter id"]),
    (
        Name,
        "name",
        "Name",
        &["unit", "unit name", "designation", "unit designation"],
    ),
    (Side, "side", "Side", &[]),
    (
        Formation,
        "formation",
        "Formation",
        &["formation id", "formation name", "parent formation", "fmn"],
    ),
    (Type, "type", "Type", &["unit type", "kind", "arm"]),
    (
        Combat,
        "combat",
        "Combat",
        &["strength", "str", "cbt", "cf", "cs", "cv", "sp", "sps"],
    ),
    (
        Attack,
        "attack",
        "Attack",
        &[
            "attacking",
            "offence",
            "offense",
            "offensive",
            "att",
            "atk",
            "attk",
            "af",
            "av",
        ],
    ),
    (
        Defense,
        "defense",
        "Defence",
        &["defend", "defending", "defensive", "def", "df", "dv"],
    ),
    (
        Move,
        "move",
        "Move",
        &[
            "movement", "moves", "mov", "mv", "mvt", "mvmt", "ma", "mf", "mp", "mps",
        ],
    ),
    (Morale, "morale", "Morale", &["mor", "mrl", "ml"]),
    (Fire, "fire", "Fire", &["firepower", "fp", "ff"]),
    (Range, "range", "Range", &["fire range", "rng", "rg"]),
    (
        MoraleModifier,
        "morale_modifier",
        "Morale modifier",
        &["morale mod", "morale drm"],
    ),
    (
        Command,
        "command",
        "Command",
        &[
            "rating",
            "command rating",
            "leader rating",
            "leadership",
            "cmd",
        ],
    ),
    (Points, "points", "Points", &["command points", "cp", "cps"]),
    (
        Size,
        "size",
        "Size mark",
        &["echelon", "unit size", "size symbol", "nato size"],
    ),
    (Look, "look", "Symbol", &[]),
];

/// Words that may follow the name of a factor and change nothing, as in “Attack factor”.
const FILLERS: [&str; 9] = [
    "factor",
    "factors",
    "strength",
    "str",
    "value",
    "rating",
    "points",
    "allowance",
    "level",
];

impl Attribute {
    /// The one that goes by this name, which is in small letters and without spaces.
    fn called(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<HashMap<String, Attribute>> = LazyLock::new(|| {
            let mut by_name = HashMap::new();
            for &(attribute, key, heading, others) in ATTRIBUTES {
                for name in [key, heading].iter().chain(others) {
                    by_name.insert(words(name).concat(), attribute);
                }
            }
            by_name
        });
        let without_filler = |filler| {
            BY_NAME
                .get(name.strip_suffix(filler)?)
                .filter(|factor| factor.has_steps())
        };
        BY_NAME
            .get(name)
            .or_else(|| FILLERS.into_iter().find_map(without_filler))
            .copied()
    }

    /// In the order of their columns.
    pub fn all() -> impl Iterator<Item = Self> {
        ATTRIBUTES.iter().map(|&(attribute, ..)| attribute)
    }

    /// Its key in the file.
    pub fn key(self) -> &'static str {
        let (_, key, ..) = ATTRIBUTES[self as usize];
        key
    }

    /// The heading that an export gives it.
    pub fn heading(self) -> &'static str {
        let (_, _, heading, _) = ATTRIBUTES[self as usize];
        heading
    }

    /// Whether it may have a value for each step.
    pub(crate) fn has_steps(self) -> bool {
        matches!(
            self,
            Combat | Attack | Defense | Move | Morale | Fire | Range
        )
    }

    /// Whether a blank cell means that the unit has none, and not just that the row does not say.
    pub fn may_be_cleared(self) -> bool {
        !matches!(self, Id | Name | Side | Formation | Type)
    }

    /// What the format allows under its key. `None` if a unit has no such key.
    pub(super) fn shape(self) -> Option<&'static Shape> {
        Shape::at(&Path::of(["units", "any", self.key()]))
    }
}

/// An attribute or, of a factor, one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    pub attribute: Attribute,
    /// 1 is full strength.
    pub step: usize,
}

impl From<Attribute> for Column {
    fn from(attribute: Attribute) -> Self {
        Self { attribute, step: 1 }
    }
}

impl Column {
    /// Those that a designer chooses among.
    pub fn usual() -> impl Iterator<Item = Self> {
        Attribute::all().flat_map(|attribute| {
            (1..=1 + usize::from(attribute.has_steps())).map(move |step| Self { attribute, step })
        })
    }

    /// “Combat”, “Reduced combat” or “Combat step 3”.
    pub fn heading(self) -> String {
        let heading = self.attribute.heading();
        match self.step {
            1 => heading.into(),
            2 => format!("Reduced {}", heading.to_lowercase()),
            step => format!("{heading} step {step}"),
        }
    }

    /// What a heading means, whatever its case and signs. A remark in brackets may follow it.
    pub fn named(heading: &str) -> Option<Self> {
        Self::spelt(heading).or_else(|| Self::spelt(heading.split_once(['(', '['])?.0))
    }

    /// Whether a heading is the column's own, and not one that merely means the same.
    pub(super) fn is_called(self, heading: &str) -> bool {
        words(heading) == words(&self.heading())
    }

    pub(super) fn spelt(heading: &str) -> Option<Self> {
        if heading.len() >= 80 {
            return None;
        }
        if heading.trim().eq_ignore_ascii_case("reduced") {
            return Some(Self {
                attribute: Combat,
                step: 2,
            });
        }
        let words = words(heading);
        let mut step = words.iter().rev().find_map(|word| step_named(word));
        let is_of_step = |word: &str| {
            word == "step" || step_named(word).is_some() || (word == "side" && step.is_some())
        };
        let mut name: String = words
            .iter()
            .map(String::as_str)
            .filter(|word| !is_of_step(word))
            .collect();
        if let Some(rest) = name.strip_prefix("reduced") {
            name = rest.into();
            step = Some(2);
        }
        let attribute = Attribute::called(&name)?;
        if step.is_some() && !attribute.has_steps() {
            return None;
        }
        Some(Self {
            attribute,
            step: step.unwrap_or(1),
        })
    }
}

fn step_named(word: &str) -> Option<usize> {
    match word {
        "full" | "front" | "obverse" | "fresh" => Some(1),
        "reduced" | "back" | "flipped" | "flip" | "reverse" | "spent" | "depleted" => Some(2),
        number => number
            .parse()
            .ok()
            .filter(|step| (1..=MAX_STEPS).contains(step)),
    }
}

/// The step that a heading over several factors stands for, such as “Back”, “Full strength” or “Step 2”.
pub(super) fn step_headed(heading: &str) -> Option<usize> {
    let words = words(heading);
    let is_filler =
        |word: &str| ["step", "side", "of", "counter"].contains(&word) || FILLERS.contains(&word);
    let telling: Vec<_> = words.iter().filter(|word| !is_filler(word)).collect();
    match telling[..] {
        [word] => step_named(word),
        _ => None,
    }
}

fn words(text: &str) -> Vec<String> {
    text.split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

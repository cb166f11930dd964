//! What a column can hold, and the headings that it goes by.

use crate::document::Path;
use crate::model::Shape;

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

/// Each attribute's key in the file, its heading, and other headings that mean it.
const ATTRIBUTES: &[(Attribute, &str, &str, &[&str])] = &[
    (Id, "id", "Id", &["unit id", "identifier", "counter id"]),
    (Name, "name", "Name", &["unit", "unit name", "designation"]),
    (Side, "side", "Side", &[]),
    (Formation, "formation", "Formation", &["formation id", "formation name", "parent formation"]),
    (Type, "type", "Type", &["unit type", "kind", "arm"]),
    (Combat, "combat", "Combat", &["strength", "combat strength", "combat factor", "cf", "sp"]),
    (Attack, "attack", "Attack", &["attack strength", "attack factor", "att", "atk"]),
    (
        Defense,
        "defense",
        "Defence",
        &["defence strength", "defense strength", "defence factor", "defense factor", "def"],
    ),
    (Move, "move", "Move", &["movement", "movement points", "movement allowance", "ma", "mp"]),
    (Morale, "morale", "Morale", &["morale rating"]),
    (Fire, "fire", "Fire", &["fire strength", "fire factor", "firepower"]),
    (Range, "range", "Range", &["fire range"]),
    (MoraleModifier, "morale_modifier", "Morale modifier", &["morale mod", "morale drm"]),
    (Command, "command", "Command", &["rating", "command rating", "leadership"]),
    (Points, "points", "Points", &["command points", "cp"]),
    (Size, "size", "Size mark", &["echelon", "unit size"]),
    (Look, "look", "Symbol", &[]),
];

impl Attribute {
    pub fn all() -> impl Iterator<Item = Self> {
        ATTRIBUTES.iter().map(|entry| entry.0)
    }

    pub fn key(self) -> &'static str {
        ATTRIBUTES[self as usize].1
    }

    pub fn heading(self) -> &'static str {
        ATTRIBUTES[self as usize].2
    }

    /// Whether it may have a value for each step.
    pub(crate) fn has_steps(self) -> bool {
        matches!(self, Combat | Attack | Defense | Move | Morale | Fire | Range)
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

    fn spelt(heading: &str) -> Option<Self> {
        let mut words = words(Some(heading).filter(|heading| heading.len() < 80)?);
        let mut step = None;
        words.retain(|word| {
            let stated = match word.as_str() {
                "step" => return false,
                "full" | "front" => Some(1),
                "reduced" | "back" | "flipped" => Some(2),
                number => number.parse().ok().filter(|step| (1..=MAX_STEPS).contains(step)),
            };
            step = stated.or(step);
            stated.is_none()
        });
        let name = match words.concat() {
            name if name.is_empty() && heading.trim().eq_ignore_ascii_case("reduced") => {
                return Some(Self { attribute: Combat, step: 2 });
            }
            name => name,
        };
        let (name, step) = name.strip_prefix("reduced").map_or((&*name, step), |name| (name, Some(2)));
        let is_it = |known: &str| known.to_lowercase().replace([' ', '_'], "") == name;
        let &(attribute, ..) = ATTRIBUTES
            .iter()
            .find(|(_, key, heading, others)| is_it(key) || is_it(heading) || others.iter().copied().any(is_it))?;
        (step.is_none() || attribute.has_steps()).then_some(Self { attribute, step: step.unwrap_or(1) })
    }
}

fn words(text: &str) -> Vec<String> {
    text.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

//! What each special rule can speak of (F5). The validator reports a key that is out of scope, the
//! editor never offers one, and the rules leave out a rule that has one.

use crate::document::{Path, Value};
use crate::model::{Affected, Banned, Kind, Moment, kind_at};
use serde::Deserialize;

/// The things that are in question when a rule is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subjects {
    pub unit: bool,
    pub from: bool,
    pub to: bool,
    /// It is about the way from `from` to `to`.
    pub step: bool,
    pub how: bool,
    pub strike: bool,
    pub combat: bool,
    pub result: bool,
    /// An order has a range if it has both a unit and a hex.
    pub range: bool,
    /// Its `to` is a hex that a player chooses.
    pub is_order: bool,
    /// It says where zones of control are, and so cannot ask that.
    pub decides_zones: bool,
    /// It says what the score is, and so cannot ask that.
    pub decides_score: bool,
}

/// What a table within a special rule is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tested {
    /// A test, which is about the game as a whole.
    Game,
    Unit,
    Hex,
    Count,
    /// A count whose `within` is measured from a hex.
    Near,
}

impl Tested {
    /// What the value of one of its keys is, if that is a filter, a count or a test in its turn.
    pub fn under(self, key: &str) -> Option<Self> {
        let inner = match (self, key) {
            (Self::Game | Self::Unit | Self::Hex, "not" | "any" | "all") => self,
            (Self::Game, "unit" | "attackers" | "defenders") => Self::Unit,
            (Self::Game, "all_attackers" | "all_defenders") => Self::Unit,
            (Self::Game, "from" | "to" | "target") | (Self::Unit, "at") => Self::Hex,
            (Self::Game, "count") => Self::Count,
            (Self::Hex, "near") => Self::Near,
            (Self::Hex, "zoc_of") | (Self::Count | Self::Near, "units") => Self::Unit,
            _ => return None,
        };
        Some(inner)
    }
}

/// One key of a test, a filter or a count, with its value.
pub struct TestedKey<'a> {
    pub path: Path,
    /// What the table that has it is.
    pub table: Tested,
    pub value: &'a Value,
    /// What can be spoken of there.
    pub subjects: Subjects,
    /// How many of `not`, `any` and `all` it lies within.
    pub depth: usize,
}

/// Reads a word of a rule, such as what it `affects`.
pub fn word_of<'a, T: Deserialize<'a>>(rule: &'a Value, key: &str) -> Option<T> {
    T::deserialize(rule.child(key)?).ok()
}

impl Subjects {
    const NONE: Self = Self {
        unit: false,
        from: false,
        to: false,
        step: false,
        how: false,
        strike: false,
        combat: false,
        result: false,
        range: false,
        is_order: false,
        decides_zones: false,
        decides_score: false,
    };
    const UNIT: Self = Self {
        unit: true,
        ..Self::NONE
    };
    const STEP: Self = Self {
        from: true,
        to: true,
        step: true,
        how: true,
        ..Self::UNIT
    };
    const STRIKE: Self = Self {
        strike: true,
        range: true,
        ..Self::UNIT
    };

    /// Those of the rule, outcome, reinforcement or turn condition at a path. `None` if it does not
    /// say what kind of rule it is.
    pub fn of(path: &Path, rule: &Value) -> Option<Self> {
        match kind_at(path)? {
            Kind::Modifier => word_of(rule, "affects").map(Self::of_modifier),
            Kind::Ban => word_of(rule, "forbids").map(Self::of_ban),
            Kind::Event => {
                let mut subjects = Self::before_each(rule)?;
                subjects.unit |= rule.child("each").is_some();
                Some(subjects)
            }
            _ => Some(Self::NONE),
        }
    }

    fn of_modifier(affected: Affected) -> Self {
        let mut subjects = match affected {
            Affected::Cost => Self::STEP,
            Affected::Attack | Affected::Fire => Self::STRIKE,
            Affected::Shift | Affected::Roll | Affected::Result => Self::NONE,
            _ => Self::UNIT,
        };
        subjects.combat = !matches!(
            affected,
            Affected::Move | Affected::Cost | Affected::Morale | Affected::Room | Affected::Points
        );
        subjects.decides_score = affected == Affected::Points;
        subjects
    }

    fn of_ban(banned: Banned) -> Self {
        match banned {
            Banned::Step | Banned::GoingOn => Self::STEP,
            Banned::Attack | Banned::Fire => Self::STRIKE,
            Banned::Zone => Self {
                how: false,
                decides_zones: true,
                ..Self::STEP
            },
            Banned::Replacement => Self {
                to: true,
                ..Self::UNIT
            },
        }
    }

    /// Those by which an event's `each` lists its units.
    pub fn before_each(event: &Value) -> Option<Self> {
        let mut subjects = Self::NONE;
        match word_of(event, "on")? {
            Moment::TurnStart | Moment::PhaseStart | Moment::PhaseEnd => {}
            Moment::Entered => subjects = Self::STEP,
            Moment::Combat => {
                subjects.combat = true;
                subjects.result = true;
            }
            Moment::Eliminated => {
                subjects.unit = true;
                subjects.from = true;
            }
            Moment::Order => {
                subjects.is_order = true;
                subjects.unit = event.child("each").is_some();
                subjects.to = event.child("hex").is_some();
                subjects.range = subjects.unit && subjects.to;
            }
        }
        Some(subjects)
    }

    /// Whether some hex is attacked.
    pub fn has_target(self) -> bool {
        self.strike || self.combat
    }

    /// Whether a table of some kind may have a key here.
    pub fn admit(self, table: Tested, key: &str) -> bool {
        match (table, key) {
            (Tested::Game, "score" | "lead") => !self.decides_score,
            (Tested::Game, "unit") | (Tested::Unit, "commands_it") => self.unit,
            (Tested::Game, "from") => self.from,
            (Tested::Game, "to") => self.to,
            (Tested::Game, "how") => self.how,
            (Tested::Game, "along") => self.step,
            (Tested::Game, "across") => self.step || self.strike,
            (Tested::Game, "range") => self.range,
            (Tested::Game, "target" | "kind") => self.has_target(),
            (Tested::Game, "attackers" | "defenders") => self.combat,
            (Tested::Game, "all_attackers" | "all_defenders") => self.combat,
            (Tested::Game, "result") => self.result,
            (Tested::Unit, "traces") => !self.step && !self.decides_score,
            (Tested::Hex, "zoc_of") => !self.decides_zones && !self.decides_score,
            (Tested::Count, "within") => self.unit || self.has_target(),
            _ => true,
        }
    }
}

/// Every key of every test, filter and count in a rule, outer ones first.
pub fn tested_keys<'a>(path: &Path, rule: &'a Value) -> Vec<TestedKey<'a>> {
    let mut keys = Vec::new();
    let Some(subjects) = Subjects::of(path, rule) else {
        return keys;
    };
    let mut tables = vec![
        (Path::of(["when"]), Tested::Game, subjects),
        (Path::of(["hex"]), Tested::Hex, subjects),
        (Path::of(["for_each"]), Tested::Count, subjects),
    ];
    if let Some(own) = Subjects::before_each(rule) {
        tables.push((Path::of(["each"]), Tested::Unit, own));
    }
    for index in 0..rule.child("do").map_or(0, |list| list.members().len()) {
        let count = Path::of(["do"]).member(index).key("for_each");
        tables.push((count, Tested::Count, subjects));
    }
    for (within, table, subjects) in tables {
        if let Some(value) = rule.get(&within) {
            let root = TestedKey {
                path: path.join(&within),
                table,
                value,
                subjects,
                depth: 0,
            };
            add_keys_of(root, &mut keys);
        }
    }
    keys
}

/// Here `holder.table` is what the value itself is.
fn add_keys_of<'a>(holder: TestedKey<'a>, keys: &mut Vec<TestedKey<'a>>) {
    let members = holder.value.as_list().unwrap_or_default();
    for (index, value) in members.iter().enumerate() {
        let member = TestedKey {
            path: holder.path.member(index),
            value,
            ..holder
        };
        add_keys_of(member, keys);
    }
    for (key, value) in holder.value.entries() {
        let depth = holder.depth + usize::from(matches!(&**key, "not" | "any" | "all"));
        let entry = |table| TestedKey {
            path: holder.path.key(key),
            table,
            value,
            subjects: holder.subjects,
            depth,
        };
        keys.push(entry(holder.table));
        if let Some(inner) = holder.table.under(key) {
            add_keys_of(entry(inner), keys);
        }
    }
}

/// The paths of the keys in a rule that speak of a subject which it lacks.
pub fn out_of_scope(path: &Path, rule: &Value) -> Vec<Path> {
    let mut found: Vec<Path> = Vec::new();
    for key in tested_keys(path, rule) {
        let is_told = found.iter().any(|outer| key.path.starts_with(outer));
        if !is_told && !key.subjects.admit(key.table, key.path.last()) {
            found.push(key.path);
        }
    }
    if kind_at(path) == Some(Kind::Event)
        && let Some(subjects) = Subjects::of(path, rule)
    {
        let names_party = rule.child("each").and_then(Value::as_text).is_some();
        if names_party && !subjects.combat {
            found.push(path.key("each"));
        }
        let effects = rule.child("do").and_then(Value::as_list);
        for (index, effect) in effects.unwrap_or_default().iter().enumerate() {
            if let Some(key) = key_out_of_scope(effect, subjects) {
                found.push(path.key("do").member(index).key(key));
            }
        }
    }
    found
}

/// The key of an effect that needs a subject which its event lacks.
fn key_out_of_scope(effect: &Value, subjects: Subjects) -> Option<&'static str> {
    if let Some(hexes) = effect.child("hex") {
        let is_lacking = |hex: &Value| match hex.as_text() {
            Some("to") => !subjects.to,
            Some("target") => !subjects.has_target(),
            _ => false,
        };
        if hexes.members().iter().any(is_lacking) {
            return Some("hex");
        }
        return None;
    }
    let mut on_the_unit = ["set", "clear", "suffer", "withdraw"].into_iter();
    on_the_unit.find(|key| !subjects.unit && effect.child(key).is_some())
}

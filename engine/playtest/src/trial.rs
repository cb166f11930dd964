//! Trying a special rule on a position: what passes its filters, and which of its conditions hold
//! for one unit, step or attack.

use sandtable_format::document::{Path, Value};
use sandtable_format::hex::Hex;
use sandtable_format::model::{self, CombatKind, How, Subjects, out_of_scope, word_of};
use sandtable_format::wording::sentence::{conditions_of, hex_in_words, units_in_words};
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::rules::{Attack, Odds, Situation, Subject};

/// One rule, and the position that it is tried on.
pub struct Trial<'a> {
    situation: Situation<'a>,
    path: &'a Path,
    rule: &'a Value,
    subjects: Subjects,
}

/// What a rule is tried for: a unit or some attackers, and the hex that is entered or attacked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    pub units: Vec<UnitIx>,
    pub hex: Option<Hex>,
}

/// What the hex of a case is to the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HexPart {
    /// It is attacked or shot at.
    Target,
    /// The unit moves into it.
    Entered,
}

/// What comes of a trial.
pub struct TrialResult {
    pub case: Case,
    /// The units on the map that pass its filters, in file order, if it has any filter of units.
    pub units: Option<Vec<UnitIx>>,
    /// Likewise the hexes.
    pub hexes: Option<Vec<Hex>>,
    /// Each condition in words, and whether it holds. `None` is for one that the position cannot settle.
    pub conditions: Vec<(String, Option<bool>)>,
}

impl<'a> Trial<'a> {
    /// There is none for a rule that speaks of something out of its scope.
    pub fn new(situation: Situation<'a>, path: &'a Path) -> Option<Self> {
        let rule = situation.board.reading().document.get(path)?;
        if !out_of_scope(path, rule).is_empty() {
            return None;
        }
        let subjects = Subjects::of(path, rule)?;
        Some(Self {
            situation,
            path,
            rule,
            subjects,
        })
    }

    /// Whether a case has units.
    pub fn takes_unit(&self) -> bool {
        self.subjects.unit || self.subjects.combat
    }

    /// Whether a case has a hex, and as what.
    pub fn hex_part(&self) -> Option<HexPart> {
        match self.subjects {
            subjects if subjects.has_target() => Some(HexPart::Target),
            Subjects { to: true, .. } => Some(HexPart::Entered),
            _ => None,
        }
    }

    /// The units that a case can have. A hidden one is in no hex.
    pub fn units_on_map(&self) -> impl Iterator<Item = UnitIx> {
        let Situation {
            board, position, ..
        } = self.situation;
        board
            .units()
            .filter(|&unit| position.hex_of(unit).is_some())
    }

    /// A click on a hex. A friend there becomes the unit or, with `adds`, joins it. Anything else
    /// becomes the case's hex, if it has one.
    pub fn click(&self, case: &mut Case, hex: Hex, adds: bool) {
        let Situation {
            board, position, ..
        } = self.situation;
        if !board.ground().contains(hex) {
            return;
        }
        let there: Vec<_> = self
            .units_on_map()
            .filter(|&unit| position.hex_of(unit) == Some(hex))
            .collect();
        let is_enemy = |unit| {
            case.units
                .first()
                .is_some_and(|&own| board.are_enemies(own, unit))
        };
        // Another click on a stack goes on to its next unit.
        let last = there.iter().rposition(|unit| case.units.contains(unit));
        let next = there.get(last.map_or(0, |last| (last + 1) % there.len()));
        let takes_hex = self.hex_part().is_some();
        if let Some(&unit) = next
            && self.takes_unit()
            && !(takes_hex && is_enemy(unit))
        {
            if !adds || !self.subjects.combat {
                case.units.clear();
            }
            if !case.units.contains(&unit) {
                case.units.push(unit);
            }
        } else if takes_hex {
            case.hex = Some(hex);
        }
    }

    /// With no case, it takes one for which the rule is likely to apply.
    pub fn run(&self, case: Option<Case>) -> TrialResult {
        let units = self.units_passing();
        let mut case = case.unwrap_or_else(|| self.likely_attacker_or_unit(units.as_deref()));
        case.units
            .retain(|&unit| self.situation.position.hex_of(unit).is_some());
        let hexes = self.hexes_passing(case.units.first().copied());
        if case.hex.is_none() && self.hex_part().is_some() {
            case.hex = self.likely_hex(&case, hexes.as_deref());
        }
        TrialResult {
            conditions: self.conditions(&case),
            case,
            units,
            hexes,
        }
    }

    /// Whether the rule's unit, or the only party that it speaks of, is the defender.
    fn is_about_defender(&self) -> bool {
        let word = |key| self.rule.child(key).and_then(Value::as_text);
        matches!(word("affects"), Some("defense" | "retreat")) || word("each") == Some("defenders")
    }

    /// The filters that the conditions have under any of some keys, with their `not`s.
    fn filters_under(&self, keys: &[&str]) -> Vec<Value> {
        let mut filters = Vec::new();
        for (_, piece) in conditions_of(self.situation.board.game(), self.path, self.rule) {
            let denied = piece
                .child("not")
                .filter(|it| it.as_table().is_some_and(|it| it.len() == 1));
            for key in keys {
                filters.extend(piece.child(key).cloned());
                if let Some(filter) = denied.and_then(|it| it.child(key)) {
                    filters.push(Value::table([("not", filter.clone())]));
                }
            }
        }
        filters
    }

    /// The rule's `each`, if that is a filter of units and not a word such as `defenders`.
    fn filter_of_each(&self) -> Option<&Value> {
        self.rule.child("each").filter(|it| it.as_table().is_some())
    }

    fn units_passing(&self) -> Option<Vec<UnitIx>> {
        let mut filters = self.filters_under(&["unit"]);
        filters.extend(self.filter_of_each().cloned());
        let mut joined_by = "all";
        if filters.is_empty() {
            filters =
                self.filters_under(&["attackers", "all_attackers", "defenders", "all_defenders"]);
            joined_by = "any";
        }
        let filter = self
            .situation
            .board
            .unit_filter(&read_joined(joined_by, filters)?);
        let passes = |&unit: &UnitIx| {
            self.situation
                .unit_passes(&filter, unit, &Subject::unit(unit))
        };
        Some(self.units_on_map().filter(passes).collect())
    }

    fn hexes_passing(&self, unit: Option<UnitIx>) -> Option<Vec<Hex>> {
        let mut filters = self.filters_under(&["to", "target"]);
        filters.extend(self.rule.child("hex").cloned());
        if filters.is_empty() {
            filters = self.filters_under(&["from"]);
            let mut of_units = self.filters_under(&["unit"]);
            of_units.extend(self.rule.child("each").cloned());
            filters.extend(of_units.iter().filter_map(|it| it.child("at").cloned()));
        }
        let board = self.situation.board;
        let filter = board.hex_filter(&read_joined("all", filters)?);
        let subject = Subject {
            unit,
            ..Subject::default()
        };
        let passes = |&hex: &Hex| self.situation.hex_passes(&filter, hex, &subject);
        Some(board.ground().hexes().filter(passes).collect())
    }

    fn likely_attacker_or_unit(&self, passing: Option<&[UnitIx]>) -> Case {
        let Situation {
            board, position, ..
        } = self.situation;
        let any_unit = || self.units_on_map().find(|&unit| board.is_combat(unit));
        let unit = passing
            .and_then(|units| units.first().copied())
            .or_else(any_unit);
        match unit {
            Some(defender) if self.is_about_defender() => Case {
                units: Vec::from_iter(self.nearest_enemy(defender, None)),
                hex: position.hex_of(defender),
            },
            Some(unit) if self.takes_unit() => Case {
                units: vec![unit],
                hex: None,
            },
            _ => Case::default(),
        }
    }

    /// With `hexes`, one that stands in any of them is preferred.
    fn nearest_enemy(&self, unit: UnitIx, hexes: Option<&[Hex]>) -> Option<UnitIx> {
        let Situation {
            board, position, ..
        } = self.situation;
        let from = position.hex_of(unit)?;
        let enemies = self
            .units_on_map()
            .filter(|&it| board.is_combat(it) && board.are_enemies(unit, it));
        enemies.min_by_key(|&enemy| {
            let hex = position.hex_of(enemy).unwrap_or(from);
            (
                hexes.is_some_and(|hexes| !hexes.contains(&hex)),
                board.ground().layout.distance(from, hex),
            )
        })
    }

    fn likely_hex(&self, case: &Case, passing: Option<&[Hex]>) -> Option<Hex> {
        let Situation {
            board, position, ..
        } = self.situation;
        let Some(&unit) = case.units.first() else {
            return passing?.first().copied();
        };
        if self.subjects.has_target() {
            return position.hex_of(self.nearest_enemy(unit, passing)?);
        }
        let from = position.hex_of(unit)?;
        let distance = |&hex: &Hex| (hex == from, board.ground().layout.distance(from, hex));
        let nearest = passing.and_then(|hexes| hexes.iter().copied().min_by_key(distance));
        nearest.or(board.ground().neighbours(from).next())
    }

    fn combat_kind(&self) -> CombatKind {
        let is_of_fire = ["affects", "forbids"]
            .iter()
            .any(|key| self.rule.child(key) == Some(&"fire".into()));
        let named = self
            .rule
            .child("when")
            .and_then(|test| word_of(test, "kind"));
        named.unwrap_or(if is_of_fire {
            CombatKind::Fire
        } else {
            CombatKind::Melee
        })
    }

    fn odds(&self, case: &Case) -> Option<Odds> {
        let position = self.situation.position;
        let origins: Vec<_> = case
            .units
            .iter()
            .filter_map(|&unit| position.hex_of(unit))
            .collect();
        let attack = Attack {
            combat_kind: self.combat_kind(),
            attackers: &case.units,
            origins: &origins,
            supporters: &[],
            defending_supporters: &[],
            targets: &[case.hex?],
            is_never_too_weak: true,
        };
        self.situation.odds_of(attack).ok()
    }

    /// Each condition in words, and whether it holds for a case.
    fn conditions(&self, case: &Case) -> Vec<(String, Option<bool>)> {
        let position = self.situation.position;
        let odds = if self.subjects.combat {
            self.odds(case)
        } else {
            None
        };
        let mut unit = case.units.first().copied();
        if self.is_about_defender() {
            unit = odds
                .as_ref()
                .and_then(|odds| odds.defenders.first().copied());
        }
        let has_target = self.subjects.has_target();
        // In `entered` the unit is in its new hex already.
        let is_entered = self.rule.child("on") == Some(&"entered".into());
        let moved = if is_entered {
            unit.zip(case.hex.map(Place::Hex))
        } else {
            None
        };
        let way = self
            .rule
            .get(&Path::of(["when", "how"]))
            .and_then(|it| it.members().first());
        let subject = Subject {
            unit: if self.subjects.unit { unit } else { None },
            from: if self.subjects.from {
                unit.and_then(|unit| position.hex_of(unit))
            } else {
                None
            },
            to: if has_target { None } else { case.hex },
            how: Some(way.and_then(read_value).unwrap_or(How::Move)),
            targets: if has_target { case.hex.as_slice() } else { &[] },
            kind: Some(self.combat_kind()),
            combat: odds.as_ref(),
            elsewhere: moved.as_slice(),
            ..Subject::default()
        };
        let tests = self.tests().into_iter();
        tests
            .map(|(words, test)| (words, self.holds(&test, &subject)))
            .collect()
    }

    /// The rule's `each`, `hex` and conditions, each in words and as a test.
    fn tests(&self) -> Vec<(String, Value)> {
        let game = self.situation.board.game();
        let mut tests = Vec::new();
        if let Some(each) = self.filter_of_each() {
            let words = format!("the unit is among the {}", units_in_words(game, each));
            tests.push((words, Value::table([("unit", each.clone())])));
        }
        if let Some(filter) = self.rule.child("hex") {
            let words = hex_in_words(game, self.subjects, filter);
            tests.push((words, Value::table([("to", filter.clone())])));
        }
        tests.extend(conditions_of(game, self.path, self.rule));
        tests
    }

    /// `None` is for a test that the position cannot settle.
    fn holds(&self, test: &Value, subject: &Subject) -> Option<bool> {
        if !self.can_settle(test, subject) {
            return None;
        }
        let test: model::Test = read_value(test)?;
        let test = self.situation.board.test(Some(&test));
        Some(self.situation.holds(&test, subject))
    }

    /// Whether a case and the position have all that a test asks about.
    fn can_settle(&self, test: &Value, subject: &Subject) -> bool {
        let mut keys = test.as_table().into_iter().flatten();
        keys.all(|(key, value)| match &**key {
            "not" | "any" | "all" => value
                .members()
                .iter()
                .all(|it| self.can_settle(it, subject)),
            "result" => false,
            "phase" => self.situation.phase.is_some(),
            "unit" | "from" => subject.unit.is_some(),
            "to" | "target" | "across" | "along" | "range" => {
                subject.to.is_some() || !subject.targets.is_empty()
            }
            "attackers" | "defenders" | "all_attackers" | "all_defenders" => {
                subject.combat.is_some()
            }
            _ => true,
        })
    }
}

/// Some filters as one, unless there are none.
fn read_joined<T: for<'de> serde::Deserialize<'de>>(
    joined_by: &str,
    filters: Vec<Value>,
) -> Option<T> {
    if filters.is_empty() {
        return None;
    }
    read_value(&Value::table([(joined_by, Value::list(filters))]))
}

fn read_value<T: for<'de> serde::Deserialize<'de>>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

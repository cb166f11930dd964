//! Turning a rule's test into a [`Claim`]. What cannot change in play, such as a unit's type or a
//! hex's terrain, is asked of the rules. Anything else may be so or not.

use super::claim::Claim;
use super::states_and_tallies::values_of_tally;
use crate::arrival::best_scores::most_points;
use crate::machinery::ScenarioAtStart;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{self, Count, Game, Measure, PhaseKind, Range, Tested, Turns};
use sandtable_rules::board::{PhaseSpec, UnitIx};
use sandtable_rules::rules::Subject;
use serde::Deserialize;
use std::ops::RangeInclusive;

const HOWS: [&str; 5] = ["move", "arrive", "retreat", "advance", "exit"];
const KINDS: [&str; 2] = ["melee", "fire"];
const STATUSES: [&str; 6] = [
    "good",
    "disrupted",
    "routed",
    "eliminated",
    "exited",
    "waiting",
];

/// What a filter is about: the key of the test that leads to it, or `each`.
type About<'a> = &'a str;

/// Makes the claims of rules of one kind.
pub(super) struct Claims<'a> {
    scenario: &'a ScenarioAtStart<'a>,
    /// What the rule affects or forbids, or the moment at which it happens.
    subject: &'a str,
    last_turn: u32,
    /// The values that each variable which has been spoken of can have at all.
    limits: Vec<Claim>,
}

impl<'a> Claims<'a> {
    /// For the rule at a path.
    pub fn new(scenario: &'a ScenarioAtStart, path: &Path, rule: &'a Value) -> Self {
        let mut words = ["affects", "forbids", "on"].into_iter();
        let subject = words.find_map(|key| rule.child(key)?.as_text());
        let mut last_turn = scenario.board.turns;
        // The scenarios share the game's rules.
        if path.words()[0] == "rules" {
            let lengths = scenario.board.game().scenarios.values();
            last_turn = lengths.filter_map(|it| it.turns).fold(last_turn, u32::max);
        }
        Self {
            scenario,
            subject: subject.unwrap_or_default(),
            last_turn,
            limits: Vec::new(),
        }
    }

    /// That a rule's test holds, with an event's filters.
    pub fn of_rule(&mut self, rule: &Value) -> Claim {
        let mut parts = Vec::new();
        for (key, kind, about) in [
            ("when", Tested::Game, ""),
            ("each", Tested::Unit, "each"),
            ("hex", Tested::Hex, "to"),
        ] {
            if let Some(table) = rule.child(key) {
                parts.push(self.table(kind, about, table));
            }
        }
        Claim::All(parts)
    }

    /// Whether a claim that these have made can be so in this game.
    pub fn allow(&self, claim: Claim) -> bool {
        let mut all = self.limits.clone();
        all.insert(0, claim);
        Claim::All(all).is_possible()
    }

    /// That every key of a test or a filter holds.
    fn table(&mut self, kind: Tested, about: About, table: &Value) -> Claim {
        let mut parts = Vec::new();
        for (key, value) in table.as_table().into_iter().flatten() {
            let mut members = || {
                value
                    .members()
                    .iter()
                    .map(|it| self.table(kind, about, it))
                    .collect()
            };
            parts.push(match (kind, &**key) {
                (_, "not") => Claim::All(members()).not(),
                (_, "any") => Claim::Any(members()),
                (_, "all") => Claim::All(members()),
                (Tested::Unit, _) => self.unit_key(about, key, value),
                (Tested::Hex, _) => self.hex_key(about, key, value),
                _ => self.test_key(key, value),
            });
        }
        Claim::All(parts)
    }

    fn test_key(&mut self, key: &str, value: &Value) -> Claim {
        let game = self.scenario.board.game();
        match key {
            "unit" => self.table(Tested::Unit, key, value),
            "target" if has_several_targets(game) => self.some(Tested::Hex, key, value),
            "from" | "to" | "target" => self.in_hex(key, value),
            "attackers" | "defenders" | "all_attackers" | "all_defenders" => {
                self.some(Tested::Unit, key, value)
            }
            "turns" => self.turns(value),
            "phase" => self.phase(value),
            "how" => self.word(key, value, &HOWS, self.hows()),
            "kind" => self.word(key, value, &KINDS, self.kinds()),
            "range" => self.number(key.into(), value, 0..=i64::MAX),
            "count" => {
                let counts = value.members().iter();
                Claim::All(counts.map(|it| self.count(key, it)).collect())
            }
            "tally" | "score" | "lead" => {
                let entries = value.as_table().into_iter().flatten();
                Claim::All(entries.map(|(id, it)| self.figure(key, id, it)).collect())
            }
            "across" => facts(key, value, |id| {
                let sides = game.map.as_ref().and_then(|map| map.hexsides.get(id));
                sides.is_some_and(|it| !it.is_empty())
            }),
            "along" => facts(key, value, |id| {
                let roads = game.map.as_ref().and_then(|map| map.roads.get(id));
                roads.is_some_and(|it| !it.is_empty())
            }),
            _ => facts(key, value, |_| true),
        }
    }

    fn unit_key(&mut self, about: About, key: &str, value: &Value) -> Claim {
        let board = self.scenario.board;
        let variable = format!("{} {key}", unit_of(about));
        match key {
            "is" | "type" | "tag" => self.units_with(about, key, value),
            "side" => {
                let sides = value.members().iter();
                Claim::Any(sides.map(|it| self.side(about, it)).collect())
            }
            "at" => self.in_hex(&variable, value),
            "status" => self.word(&variable, value, &STATUSES, &STATUSES),
            "reduced" => {
                let has_steps = board.units().map(|unit| board.counter(unit).steps() > 1);
                let can_be_reduced = self.units(about, has_steps);
                let is_reduced = Claim::All(vec![can_be_reduced, Claim::fact(variable)]);
                if *value == true.into() {
                    is_reduced
                } else {
                    is_reduced.not()
                }
            }
            "supplied" => {
                let has_supply = board.charts().iter().any(|it| it.rules.supply.is_some());
                let can_be_cut_off = if has_supply {
                    Claim::ALWAYS
                } else {
                    Claim::NEVER
                };
                let is_cut_off = Claim::All(vec![can_be_cut_off, Claim::fact(variable)]);
                if *value == false.into() {
                    is_cut_off
                } else {
                    is_cut_off.not()
                }
            }
            _ => facts(&variable, value, |_| true),
        }
    }

    fn side(&mut self, about: About, side: &Value) -> Claim {
        match (about, side.as_text()) {
            ("unit", Some("friend")) => Claim::ALWAYS,
            ("unit", Some("enemy")) => Claim::NEVER,
            (_, Some("friend")) => Claim::fact(format!("{about} friend")),
            (_, Some("enemy")) => Claim::fact(format!("{about} friend")).not(),
            _ => self.units_with(about, "side", side),
        }
    }

    fn units_with(&mut self, about: About, key: &str, value: &Value) -> Claim {
        let ScenarioAtStart { board, start, .. } = self.scenario;
        let Some(written) = filter_of::<model::UnitFilter>(key, value) else {
            return Claim::fact(format!("{about} {key}"));
        };
        let filter = board.unit_filter(&written);
        let passes = |unit| start.unit_passes(&filter, unit, &Subject::default());
        self.units(about, board.units().map(passes))
    }

    /// That the unit is one of those that pass, given in the order of the board.
    fn units(&mut self, about: About, passes: impl Iterator<Item = bool>) -> Claim {
        let board = self.scenario.board;
        let needs_fighter = about == "unit"
            && matches!(
                self.subject,
                "attack" | "defense" | "fire" | "room" | "zone"
            );
        let can_be_it = board
            .units()
            .map(|unit| !needs_fighter || board.is_combat(unit));
        self.limits.push(Claim::among(unit_of(about), can_be_it));
        Claim::among(unit_of(about), passes)
    }

    /// That there is such a hex, as there is not for an arrival's `from`, and it passes a filter.
    fn in_hex(&mut self, about: About, filter: &Value) -> Claim {
        let exists = Claim::fact(format!("{about} exists"));
        Claim::All(vec![self.table(Tested::Hex, about, filter), exists])
    }

    fn hex_key(&mut self, about: About, key: &str, value: &Value) -> Claim {
        let ScenarioAtStart { board, start, .. } = self.scenario;
        let variable = format!("{about} {key}");
        if matches!(key, "terrain" | "in" | "level")
            && let Some(written) = filter_of(key, value)
        {
            let filter = board.hex_filter(&written);
            let hexes = || board.ground().hexes();
            self.limits.push(Claim::among(about, hexes().map(|_| true)));
            let passes = |hex| start.hex_passes(&filter, hex, &Subject::default());
            return Claim::among(about, hexes().map(passes));
        }
        match key {
            "zoc_of" => self.some(Tested::Unit, &variable, value),
            "near" => self.count(&variable, value),
            _ => facts(&variable, value, |_| true),
        }
    }

    /// That some unit or hex among several passes a filter.
    fn some(&mut self, kind: Tested, about: About, filter: &Value) -> Claim {
        let mut own = self.afresh();
        let passes = own.table(kind, "some", filter);
        if !own.allow(passes) {
            return Claim::NEVER;
        }
        Claim::fact(format!("{about} {filter:?}"))
    }

    /// For a filter whose variables have nothing to do with those of the rule.
    fn afresh(&self) -> Self {
        Self {
            limits: Vec::new(),
            ..*self
        }
    }

    fn count(&mut self, about: About, written: &Value) -> Claim {
        let Ok(count) = Count::deserialize(written) else {
            return Claim::fact(about.into());
        };
        let most = self.most_of(count.per, written.child("units"));
        let variable = format!(
            "{about} {:?} {:?} {:?}",
            count.per, count.within, count.units
        );
        self.limits
            .push(Claim::Within(variable.clone(), vec![0..=most]));
        Claim::Within(variable, vec![count.wanted().numbers()])
    }

    /// The most that the units which could pass a filter can come to.
    fn most_of(&self, per: Measure, filter: Option<&Value>) -> i64 {
        let board = self.scenario.board;
        let passes = filter.map_or(Claim::ALWAYS, |it| {
            self.afresh().table(Tested::Unit, "some", it)
        });
        let size = |unit: UnitIx| {
            let counter = board.counter(unit);
            let strengths = (1..=counter.steps()).map(|step| counter.strength(step).ceil() as i64);
            match per {
                Measure::Unit => 1,
                Measure::Step => counter.steps().max(1).into(),
                Measure::Strength => strengths.max().unwrap_or(0),
                Measure::Command => counter.command.unwrap_or(0).into(),
            }
        };
        let could_pass = |unit: &UnitIx| passes.may_hold_for("some", unit.index() as i64);
        board.units().filter(could_pass).map(size).sum()
    }

    /// A tally, a score or a lead.
    fn figure(&mut self, key: &str, id: &str, ranges: &Value) -> Claim {
        let board = self.scenario.board;
        let most = |side| most_points(self.scenario, side);
        let own = board.side(id).and_then(most);
        let rivals = board.sides().filter(|&side| board[side].id.as_str() != id);
        let theirs: Option<Vec<_>> = rivals.map(most).collect();
        let possible = match (key, own, theirs) {
            ("tally", ..) => values_of_tally(self.scenario.in_force, id),
            ("score", Some(own), _) => 0..=own,
            ("lead", Some(own), Some(theirs)) => -theirs.into_iter().max().unwrap_or(0)..=own,
            _ => i64::MIN..=i64::MAX,
        };
        self.number(format!("{key} {id}"), ranges, possible)
    }

    fn number(&mut self, variable: String, ranges: &Value, possible: RangeInclusive<i64>) -> Claim {
        self.limits
            .push(Claim::Within(variable.clone(), vec![possible]));
        let ranges = ranges
            .members()
            .iter()
            .filter_map(|it| Range::deserialize(it).ok());
        Claim::Within(variable, ranges.map(Range::numbers).collect())
    }

    fn turns(&mut self, value: &Value) -> Claim {
        // Turn 0 is the free set-up.
        let played = 0..=self.last_turn.into();
        self.limits.push(Claim::Within("turn".into(), vec![played]));
        let turns = value
            .members()
            .iter()
            .filter_map(|it| Turns::deserialize(it).ok());
        let spans = turns.flat_map(|turns| turns.0);
        Claim::Within(
            "turn".into(),
            spans.map(|it| it.low.into()..=it.high.into()).collect(),
        )
    }

    fn phase(&mut self, value: &Value) -> Claim {
        let board = self.scenario.board;
        let phases: Vec<_> = board.sequence.iter().chain(board.phases()).collect();
        let fitting = phases.iter().map(|phase| self.comes_up_in(phase));
        self.limits.push(Claim::among("phase", fitting));
        let is_named = |phase: &&PhaseSpec| {
            let id = phase.own_id.as_ref();
            id.is_some_and(|id| value.members().contains(&id.into()))
        };
        Claim::among("phase", phases.iter().map(is_named))
    }

    /// Whether rules of this kind are ever asked in a phase.
    fn comes_up_in(&self, phase: &PhaseSpec) -> bool {
        let is_melee = phase.kind == PhaseKind::Combat;
        let is_fire = matches!(phase.kind, PhaseKind::Fire | PhaseKind::DefensiveFire);
        match self.subject {
            "attack" => is_melee,
            "fire" => is_fire,
            "defense" | "shift" | "roll" | "result" | "retreat" | "combat" => is_melee || is_fire,
            "replacement" => phase.kind == PhaseKind::Replace,
            "turn-start" => {
                let first = self.scenario.board.sequence.first();
                first.is_some_and(|first| first.own_id == phase.own_id)
            }
            _ => true,
        }
    }

    fn hows(&self) -> &'static [&'static str] {
        match self.subject {
            "cost" | "going-on" => &HOWS[..2],
            "entered" => &HOWS[..4],
            _ => &HOWS,
        }
    }

    fn kinds(&self) -> &'static [&'static str] {
        match self.subject {
            "attack" => &KINDS[..1],
            "fire" => &KINDS[1..],
            _ => &KINDS,
        }
    }

    /// A key that has one of a few words at a time.
    fn word(&mut self, variable: &str, value: &Value, all: &[&str], possible: &[&str]) -> Claim {
        self.limits.push(Claim::among(
            variable,
            all.iter().map(|word| possible.contains(word)),
        ));
        Claim::among(
            variable,
            all.iter()
                .map(|&word| value.members().contains(&word.into())),
        )
    }
}

/// Whether one melee can be against several hexes.
fn has_several_targets(game: &Game) -> bool {
    let melee = game.rules.combat.as_ref();
    melee.is_some_and(|it| it.several_hexes || it.compulsory)
}

/// The unit of an event's `each` is the unit of its test.
fn unit_of(about: About<'_>) -> &str {
    if about == "each" { "unit" } else { about }
}

fn filter_of<T: for<'de> Deserialize<'de>>(key: &str, value: &Value) -> Option<T> {
    T::deserialize(&Value::table([(key, value.clone())])).ok()
}

/// That any member of a list is so, of those that can be.
fn facts(variable: &str, value: &Value, can_be: impl Fn(&str) -> bool) -> Claim {
    let possible = value
        .members()
        .iter()
        .filter(|it| it.as_text().is_none_or(&can_be));
    Claim::Any(
        possible
            .map(|it| Claim::fact(format!("{variable} {it:?}")))
            .collect(),
    )
}

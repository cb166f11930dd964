//! Tests, filters and counts, compiled (F1 to F4). A name that stands for nothing matches nothing.

use super::logic::{Logic, Nested};
use crate::board::{Board, Deeds, SideIx, StateIx, TallyIx, UnitIx};
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::Hex;
use sandtable_format::model::{
    self, CombatKind, How, Measure, Party, PhaseId, Range, Relation, ResultId, Status, Turns,
};
use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// When a special rule applies.
#[derive(Debug)]
pub struct Test(pub(crate) Logic<TestKey>);

/// Which units are meant.
#[derive(Debug)]
pub struct UnitFilter(pub(crate) Logic<UnitKey>);

/// Which hexes are meant.
#[derive(Debug)]
pub struct HexFilter(pub(crate) Logic<HexKey>);

#[derive(Debug)]
pub(crate) enum UnitKey {
    /// Whether each unit, in file order, is one of them.
    Among(Vec<bool>),
    Side(Vec<Whose>),
    State(Vec<StateIx>),
    Status(Vec<Status>),
    Reduced(bool),
    Supplied(bool),
    Did(Deeds),
    DidThisPhase(Deeds),
    CommandsIt(bool),
    At(Box<HexFilter>),
    Traces(Line),
}

#[derive(Debug)]
pub(crate) enum HexKey {
    Terrain(Vec<usize>),
    In(OrderedSet<Hex>),
    Level(Ranges),
    State(Vec<StateIx>),
    HeldBy(Vec<Whose>),
    ZoneOf(Box<UnitFilter>),
    Near(Box<Count>),
}

#[derive(Debug)]
pub(crate) enum TestKey {
    Turns(Vec<Turns>),
    Phase(Vec<PhaseId>),
    Tally(Option<TallyIx>, Ranges),
    How(Vec<How>),
    Kind(Vec<CombatKind>),
    Result(Vec<ResultId>),
    Range(Ranges),
    Across(Vec<usize>),
    Along(Vec<usize>),
    Unit(UnitFilter),
    From(HexFilter),
    To(HexFilter),
    Target(HexFilter),
    SomeOf(Party, UnitFilter),
    AllOf(Party, UnitFilter),
    Score(Option<SideIx>, Ranges),
    Lead(Option<SideIx>, Ranges),
    Count(Count),
    /// C2: every attacker's level compares so with that of the attacked hex. No file can say this.
    Height(Ordering),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Whose {
    Side(SideIx),
    Friend,
    Enemy,
}

/// Ranges of which any will do.
#[derive(Debug)]
pub(crate) struct Ranges(Vec<RangeInclusive<i64>>);

impl Ranges {
    fn of(ranges: &[Range]) -> Self {
        Self(ranges.iter().map(|range| range.numbers()).collect())
    }

    pub fn contain(&self, number: i64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }
}

/// A line that is traced as one of supply is (M8).
#[derive(Debug)]
pub(crate) struct Line {
    pub ends: Arc<OrderedSet<Hex>>,
    pub length: Option<u32>,
    pub cut_by_zoc: bool,
}

/// The units that a count or an event's `each` looks at.
#[derive(Debug)]
pub(crate) struct Selection {
    pub filter: UnitFilter,
    /// The only units that could ever pass, in file order. It spares a search of all the others.
    pub candidates: Vec<UnitIx>,
    /// F3: whether the filter has a `status` at its top, and so looks at units out of play too.
    pub has_status: bool,
}

#[derive(Debug)]
pub(crate) struct Count {
    pub units: Selection,
    pub per: Measure,
    pub within: Option<i32>,
    pub wanted: RangeInclusive<i64>,
}

impl Board {
    /// Compiles a test. Without one, a rule always applies.
    pub fn test(&self, test: Option<&model::Test>) -> Test {
        Test(test.map_or(Logic::All(Vec::new()), |test| self.test_logic(test)))
    }

    /// The keys that are quick to ask come first.
    fn test_logic(&self, test: &model::Test) -> Logic<TestKey> {
        let game = self.game();
        let mut keys = Vec::new();
        if let Some(turns) = &test.turns {
            keys.push(TestKey::Turns(turns.to_vec()));
        }
        if let Some(phases) = &test.phase {
            keys.push(TestKey::Phase(phases.to_vec()));
        }
        for (id, ranges) in &test.tally {
            keys.push(TestKey::Tally(self.tally(id.as_str()), Ranges::of(ranges)));
        }
        if let Some(ways) = &test.how {
            keys.push(TestKey::How(ways.to_vec()));
        }
        if let Some(kinds) = &test.kind {
            keys.push(TestKey::Kind(kinds.to_vec()));
        }
        if let Some(results) = &test.result {
            keys.push(TestKey::Result(results.to_vec()));
        }
        keys.extend(test.range.as_deref().map(Ranges::of).map(TestKey::Range));
        if let Some(ids) = &test.across {
            let kinds = ids.iter().filter_map(|id| game.hexsides.get_index_of(id));
            keys.push(TestKey::Across(kinds.collect()));
        }
        if let Some(ids) = &test.along {
            let kinds = ids.iter().filter_map(|id| game.roads.get_index_of(id));
            keys.push(TestKey::Along(kinds.collect()));
        }
        let hexes = |filter: &Option<_>| filter.as_ref().map(|it| self.hex_filter(it));
        let units = |filter: &Option<_>| filter.as_ref().map(|it| self.unit_filter(it));
        keys.extend(hexes(&test.to).map(TestKey::To));
        keys.extend(units(&test.unit).map(TestKey::Unit));
        keys.extend(hexes(&test.from).map(TestKey::From));
        keys.extend(hexes(&test.target).map(TestKey::Target));
        for (party, some, all) in [
            (Party::Attackers, &test.attackers, &test.all_attackers),
            (Party::Defenders, &test.defenders, &test.all_defenders),
        ] {
            keys.extend(units(some).map(|filter| TestKey::SomeOf(party, filter)));
            keys.extend(units(all).map(|filter| TestKey::AllOf(party, filter)));
        }
        for count in test.count.iter() {
            keys.push(TestKey::Count(self.count(count)));
        }
        for (id, ranges) in &test.score {
            keys.push(TestKey::Score(self.side(id.as_str()), Ranges::of(ranges)));
        }
        for (id, ranges) in &test.lead {
            keys.push(TestKey::Lead(self.side(id.as_str()), Ranges::of(ranges)));
        }
        let nested = Nested {
            not: &test.not,
            any: &test.any,
            all: &test.all,
        };
        Logic::of(keys, nested, |inner| self.test_logic(inner))
    }

    /// Compiles a filter of units.
    pub fn unit_filter(&self, filter: &model::UnitFilter) -> UnitFilter {
        let mut keys = Vec::new();
        keys.extend(self.units_named_by(filter).map(UnitKey::Among));
        if let Some(sides) = &filter.side {
            keys.push(UnitKey::Side(self.whose(sides)));
        }
        if let Some(statuses) = &filter.status {
            keys.push(UnitKey::Status(statuses.to_vec()));
        }
        keys.extend(filter.reduced.map(UnitKey::Reduced));
        keys.extend(filter.supplied.map(UnitKey::Supplied));
        keys.extend(filter.did.as_deref().map(Deeds::of).map(UnitKey::Did));
        if let Some(deeds) = &filter.did_this_phase {
            keys.push(UnitKey::DidThisPhase(Deeds::of(deeds)));
        }
        keys.extend(filter.commands_it.map(UnitKey::CommandsIt));
        if let Some(ids) = &filter.state {
            keys.push(UnitKey::State(self.states_of(ids)));
        }
        if let Some(hexes) = &filter.at {
            keys.push(UnitKey::At(Box::new(self.hex_filter(hexes))));
        }
        if let Some(line) = &filter.traces {
            let areas = line.to.as_deref().unwrap_or_default();
            keys.push(UnitKey::Traces(Line {
                ends: self.ground().resolve(areas).into(),
                length: line.length,
                cut_by_zoc: line.cut_by_zoc,
            }));
        }
        let nested = Nested {
            not: &filter.not,
            any: &filter.any,
            all: &filter.all,
        };
        UnitFilter(Logic::of(keys, nested, |inner| self.unit_filter(inner).0))
    }

    /// Whether each unit passes those keys of a filter that never change in play, if it has any.
    fn units_named_by(&self, filter: &model::UnitFilter) -> Option<Vec<bool>> {
        if filter.is.is_none() && filter.unit_type.is_none() && filter.tag.is_none() {
            return None;
        }
        let named = filter.is.as_deref().map(|forces| self.units_of(forces));
        let named = named.as_ref();
        let types = filter.unit_type.as_ref();
        let tags = filter.tag.as_ref();
        let passes = |unit: UnitIx| {
            let counter = self.counter(unit);
            let is_of_type = |id| counter.unit_type.as_ref() == Some(id);
            let has_tag = |tag| self.game().has_tag(counter, tag);
            named.is_none_or(|units| units.binary_search(&unit).is_ok())
                && types.is_none_or(|types| types.iter().any(is_of_type))
                && tags.is_none_or(|tags| tags.iter().any(has_tag))
        };
        Some(self.units().map(passes).collect())
    }

    /// Compiles a filter of hexes.
    pub fn hex_filter(&self, filter: &model::HexFilter) -> HexFilter {
        let mut keys = Vec::new();
        if let Some(ids) = &filter.terrain {
            let kinds = ids
                .iter()
                .filter_map(|id| self.game().terrain.get_index_of(id));
            keys.push(HexKey::Terrain(kinds.collect()));
        }
        if let Some(areas) = filter.areas.as_deref() {
            keys.push(HexKey::In(self.ground().resolve(areas)));
        }
        keys.extend(filter.level.as_deref().map(Ranges::of).map(HexKey::Level));
        if let Some(ids) = &filter.state {
            keys.push(HexKey::State(self.states_of(ids)));
        }
        if let Some(sides) = &filter.held_by {
            keys.push(HexKey::HeldBy(self.whose(sides)));
        }
        if let Some(units) = &filter.zoc_of {
            keys.push(HexKey::ZoneOf(Box::new(self.unit_filter(units))));
        }
        if let Some(count) = &filter.near {
            keys.push(HexKey::Near(Box::new(self.count(count))));
        }
        let nested = Nested {
            not: &filter.not,
            any: &filter.any,
            all: &filter.all,
        };
        HexFilter(Logic::of(keys, nested, |inner| self.hex_filter(inner).0))
    }

    pub(super) fn count(&self, count: &model::Count) -> Count {
        let everyone = model::UnitFilter::default();
        Count {
            units: self.selection(count.units.as_ref().unwrap_or(&everyone)),
            per: count.per,
            within: count.within.map(|hexes| hexes as i32),
            wanted: count.wanted().numbers(),
        }
    }

    pub(super) fn selection(&self, filter: &model::UnitFilter) -> Selection {
        let named = self.units_named_by(filter);
        let could_pass = |unit: &UnitIx| {
            let must_command = filter.commands_it == Some(true);
            let is_named = named.as_ref().is_none_or(|named| named[unit.0]);
            is_named && !(must_command && self.is_combat(*unit))
        };
        Selection {
            filter: self.unit_filter(filter),
            candidates: self.units().filter(could_pass).collect(),
            has_status: filter.status.is_some(),
        }
    }

    pub(super) fn whose(&self, sides: &[model::Whose]) -> Vec<Whose> {
        let compile = |whose: &model::Whose| match whose {
            model::Whose::Relative(Relation::Friend) => Some(Whose::Friend),
            model::Whose::Relative(Relation::Enemy) => Some(Whose::Enemy),
            model::Whose::Side(id) => self.side(id.as_str()).map(Whose::Side),
        };
        sides.iter().filter_map(compile).collect()
    }
}

impl Test {
    /// Whether it could hold as one of these units comes onto the map, and so has no hex yet.
    pub(super) fn may_hold_on_entry(&self, units: &[UnitIx]) -> bool {
        let unit_could_pass = |key: &UnitKey| match key {
            UnitKey::Among(among) => units.iter().any(|unit| among[unit.0]),
            UnitKey::At(_) => false,
            _ => true,
        };
        self.0.could_hold(&|key| match key {
            TestKey::From(_) | TestKey::Across(_) | TestKey::Along(_) => false,
            TestKey::How(kinds) => kinds.contains(&How::Move) || kinds.contains(&How::Arrive),
            TestKey::Unit(filter) => filter.0.could_hold(&unit_could_pass),
            _ => true,
        })
    }
}

//! The hexes by which units come onto the map, from an entry box or as reinforcements.

use crate::machinery::{
    Chapter, Check, Code, Finding, Fix, Part, Report, Run, ScenarioAtStart, Severity,
};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use sandtable_format::document::{Path, Value};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Affected, Kind, PhaseKind, paths};
use sandtable_rules::board::{ArrivalIx, BoxIx, Place, Points, UnitIx};
use sandtable_rules::rules::Refusal;

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&IMPASSABLE_ENTRY, &ENTRY_BLOCKED, &ENTRY_NOT_ON_EDGE],
);

pub(crate) const IMPASSABLE_ENTRY: Code = Code {
    name: "impassable-entry",
    chapter: Chapter::Arrival,
    severities: &[Severity::Error, Severity::Warning],
    means: "An entry hex cannot be entered. It is a warning where only some units are barred, or \
        are too slow to pay for it.",
    matters: "Units wait at the edge for the whole game.",
    cure: "Change the terrain, or pick another hex.",
    rests_on: &[],
};

pub(crate) const ENTRY_BLOCKED: Code = Code {
    name: "entry-blocked",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning, Severity::Hint],
    means: "No entry hex has room at the start. It is a warning where the enemy holds them all, or \
        they are needed on turn 1.",
    matters: "Reinforcements wait until someone makes room.",
    cure: "Move the units that stand there, or add a hex.",
    rests_on: &[Part::Forces, Part::Ground, Part::Rules],
};

pub(crate) const ENTRY_NOT_ON_EDGE: Code = Code {
    name: "entry-not-on-edge",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "An entry box leads to a hex inside the map.",
    matters: "Units appear behind the lines.",
    cure: "Pick an edge hex. Dismiss it for a tunnel or a landing ground.",
    rests_on: &[Part::Ground],
};

/// A way onto the map: an entry box, or the hexes of a reinforcement.
struct Entrance<'a> {
    scenario: &'a ScenarioAtStart<'a>,
    name: String,
    /// Where the file lists its hexes.
    list: Path,
    hexes: Vec<Hex>,
    /// The units that may come this way.
    units: Vec<UnitIx>,
    is_needed_on_turn_one: bool,
    /// A free set-up costs nothing, and its room has a check of its own.
    is_set_up: bool,
    entry_box: Option<BoxIx>,
}

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let units_by_box = scenario.units_by_box();
    for index in board.boxes() {
        if !board[index].hexes.is_empty() {
            let entrance = Entrance::of_box(scenario, index, &units_by_box);
            entrance.check_on_edge(report);
            entrance.check_passable(report);
        }
    }
    for arrival in board.arrivals() {
        Entrance::of_arrival(scenario, arrival).check_passable(report);
    }
}

impl<'a> Entrance<'a> {
    fn of_box(
        scenario: &'a ScenarioAtStart,
        index: BoxIx,
        units_by_box: &IndexMap<BoxIx, Vec<UnitIx>>,
    ) -> Self {
        let board = scenario.board;
        let spec = &board[index];
        let on_track = units_by_box
            .iter()
            .filter(|&(&start, _)| board[start].track == spec.track)
            .flat_map(|(_, units)| units);
        Self {
            scenario,
            name: scenario.name(Kind::Box, &spec.id),
            list: paths::track_box(&spec.track, &spec.id).key("hexes"),
            hexes: spec.hexes.iter().copied().collect(),
            units: on_track.copied().collect(),
            is_needed_on_turn_one: !scenario.start.position.stack(Place::Box(index)).is_empty(),
            is_set_up: false,
            entry_box: Some(index),
        }
    }

    fn of_arrival(scenario: &'a ScenarioAtStart, arrival: ArrivalIx) -> Self {
        let spec = &scenario.board[arrival];
        Self {
            scenario,
            name: scenario.board.arrival_name(arrival),
            list: scenario.arrival_path(arrival).key("enter"),
            hexes: spec.places.iter().copied().filter_map(Place::hex).collect(),
            units: spec.units.clone(),
            is_needed_on_turn_one: spec.turn == 1,
            is_set_up: spec.turn == 0,
            entry_box: None,
        }
    }

    /// Where a hex is named in the list, if it is there by its label and not through a zone.
    fn mention_of(&self, hex: Hex) -> Option<Path> {
        let list = self.scenario.in_force.reading.document.get(&self.list)?;
        let label = Value::from(&self.scenario.board.ground().label(hex));
        let index = list.members().iter().position(|member| *member == label)?;
        if list.as_list().is_some() {
            Some(self.list.member(index))
        } else {
            Some(self.list.clone())
        }
    }

    fn path_of(&self, hex: Hex) -> Path {
        self.mention_of(hex).unwrap_or(self.list.clone())
    }

    fn mark_box(&self, finding: &mut Finding) {
        if let Some(index) = self.entry_box {
            finding.mark_place(self.scenario.board, Place::Box(index));
        }
    }

    fn check_on_edge(&self, report: &mut Report) {
        let ground = self.scenario.board.ground();
        for &hex in &self.hexes {
            if ground.is_edge(hex) {
                continue;
            }
            let headline = format!(
                "{} leads to {}, which is not on the edge of the map.",
                self.name,
                ground.label(hex)
            );
            let advice = "Pick an edge hex, unless units are meant to appear inland.";
            report
                .warning(&ENTRY_NOT_ON_EDGE, self.path_of(hex), headline, advice)
                .mark_hexes([hex]);
        }
    }

    fn check_passable(&self, report: &mut Report) {
        let scenario = self.scenario;
        let class_count = scenario.move_class_count();
        let is_closed =
            |&hex: &Hex| !(0..class_count).any(|class| scenario.is_ever_open(class, hex));
        let closed: Vec<_> = self.hexes.iter().copied().filter(is_closed).collect();
        let are_all_closed = closed.len() == self.hexes.len();
        for (index, &hex) in closed.iter().enumerate() {
            // A zone such as a whole map edge may well take in some water.
            if self.mention_of(hex).is_some() || (are_all_closed && index == 0) {
                self.report_closed(hex, are_all_closed, report);
            }
        }
        if !are_all_closed && let Some(finding) = self.report_stuck_unit(report) {
            finding.mark_hexes(self.hexes.iter().copied().take(12));
            self.mark_box(finding);
        }
    }

    fn report_closed(&self, hex: Hex, are_all_closed: bool, report: &mut Report) {
        let board = self.scenario.board;
        let label = board.ground().label(hex);
        let verb = match self.entry_box {
            Some(_) => "leads into",
            None => "enters in",
        };
        let headline = format!(
            "{} {verb} the {} of {label}, which no unit can enter.",
            self.name,
            board.terrain_name(hex)
        );
        let advice = "Change the terrain, or pick another hex.";
        let finding = report.error(&IMPASSABLE_ENTRY, self.path_of(hex), headline, advice);
        finding.mark_hexes([hex]);
        self.mark_box(finding);
        if !are_all_closed && let Some(path) = self.mention_of(hex) {
            finding.propose(Fix::remove(format!("Take {label} out of its hexes"), path));
        }
    }

    /// Tells of the first unit that cannot come this way, for the gravest reason that there is.
    fn report_stuck_unit<'r>(&self, report: &'r mut Report) -> Option<&'r mut Finding> {
        let board = self.scenario.board;
        let name = &self.name;
        let path = self.list.clone();
        if let Some(unit) = self.first_barred_unit() {
            let headline = format!("{} cannot enter any hex of {name}.", board.unit_name(unit));
            let advice = "Add a hex whose terrain is open to it.";
            return Some(report.warning(&IMPASSABLE_ENTRY, path, headline, advice));
        }
        if self.is_set_up {
            return None;
        }
        if let Some(&unit) = self.units.iter().find(|&&unit| self.is_too_slow(unit)) {
            let headline = format!(
                "{} has too few movement points for any hex of {name}.",
                board.unit_name(unit)
            );
            let advice = "Add a cheaper hex, or let it move faster.";
            return Some(report.warning(&IMPASSABLE_ENTRY, path, headline, advice));
        }
        let &unit = self.units.iter().find(|&&unit| !self.has_room(unit))?;
        // Friends can be expected to make room in time; the enemy cannot.
        let is_held_by_enemy = self
            .hexes
            .iter()
            .all(|&hex| self.scenario.start.holds_enemy(unit, hex));
        let severity = if self.is_needed_on_turn_one || is_held_by_enemy {
            Severity::Warning
        } else {
            Severity::Hint
        };
        let headline = format!(
            "At the start, no entry hex of {name} has room for {}.",
            board.unit_name(unit)
        );
        let advice = "Move the units that stand there, or add another hex.";
        Some(report.add(severity, &ENTRY_BLOCKED, path, headline, advice))
    }

    /// The first unit to which the terrain of every hex is closed.
    fn first_barred_unit(&self) -> Option<UnitIx> {
        let mut seen_classes = FxHashSet::default();
        for &unit in &self.units {
            let class = self.scenario.board[unit].class;
            let is_new_class = seen_classes.insert(class);
            let is_open = |&hex: &Hex| self.scenario.is_ever_open(class, hex);
            if is_new_class && !self.hexes.iter().any(is_open) {
                return Some(unit);
            }
        }
        None
    }

    fn is_too_slow(&self, unit: UnitIx) -> bool {
        let ScenarioAtStart { board, start, .. } = self.scenario;
        let pays_to_enter =
            self.entry_box.is_some() || board.arrival_phase(board[unit].side) == PhaseKind::Move;
        let is_too_dear = |&hex: &Hex| {
            let outcome = start.arrive(&[unit], Place::Hex(hex), pays_to_enter);
            matches!(
                outcome,
                Err(Refusal::TooDear { .. } | Refusal::ClosedTerrain(..))
            )
        };
        // A turn condition or a special rule may make the way cheaper later.
        pays_to_enter
            && start.allowance(unit) > Points::ZERO
            && board.scenario.conditions.is_empty()
            && !start.chart.special.modifies(Affected::Cost)
            && !start.chart.special.modifies(Affected::Move)
            && self.hexes.iter().all(is_too_dear)
    }

    fn has_room(&self, unit: UnitIx) -> bool {
        self.hexes
            .iter()
            .any(|&hex| self.scenario.has_room(unit, hex))
    }
}

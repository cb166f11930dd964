//! The hexes by which units come onto the map, from an entry box or as reinforcements.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject};
use sandtable_format::document::{Path, Value};
use sandtable_format::hex::Hex;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Kind, PhaseKind, paths};
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::rules::Refusal;
use std::cell::OnceCell;

pub(super) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&IMPASSABLE_ENTRY, &ENTRY_BLOCKED, &ENTRY_NOT_ON_EDGE],
);

pub(super) const IMPASSABLE_ENTRY: Code = Code {
    name: "impassable-entry",
    chapter: Chapter::Arrival,
    severities: &[Severity::Error, Severity::Warning],
    means: "An entry hex cannot be entered. It is a warning where only some units are barred, or are too slow to \
        pay for it.",
    matters: "Units wait at the edge for the whole game.",
    cure: "Change the terrain, or pick another hex.",
    rests_on: &[],
};

pub(super) const ENTRY_BLOCKED: Code = Code {
    name: "entry-blocked",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning, Severity::Hint],
    means: "No entry hex has room at the start. It is a warning where the enemy holds them all, or they are \
        needed on turn 1.",
    matters: "Reinforcements wait until someone makes room.",
    cure: "Move the units that stand there, or add a hex.",
    rests_on: &[Part::Forces, Part::Ground, Part::Rules],
};

pub(super) const ENTRY_NOT_ON_EDGE: Code = Code {
    name: "entry-not-on-edge",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "An entry box leads to a hex inside the map.",
    matters: "Units appear behind the lines.",
    cure: "Pick an edge hex. Dismiss it for a tunnel or a landing ground.",
    rests_on: &[Part::Ground],
};

/// Whether a way of moving can be in a hex at all: its terrain is open, or a road leads in.
pub(super) fn can_stand(subject: &Subject, class: usize, hex: Hex) -> bool {
    let ground = subject.board.ground();
    let chart = subject.start.chart;
    chart.terrain_cost(ground, class, hex).is_some()
        || ground
            .neighbours(hex)
            .any(|from| chart.step_cost(ground, class, from, hex).is_some())
}

/// A way onto the map.
struct Door {
    name: String,
    list: Path,
    hexes: Vec<Hex>,
    /// The units that may come this way, and the first turn on which any can.
    users: Vec<UnitIx>,
    turn: u32,
    mark: Option<SheetPlace>,
}

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let marchers = super::track_routes::marchers(subject);
    for index in board
        .boxes()
        .filter(|&index| !board[index].hexes.is_empty())
    {
        let spec = &board[index];
        let users = marchers
            .iter()
            .filter(|(start, _)| board[**start].track == spec.track)
            .flat_map(|(_, units)| units)
            .copied()
            .collect();
        let door = Door {
            name: subject.name(Kind::Box, &spec.id),
            list: paths::track_box(&spec.track, &spec.id).key("hexes"),
            hexes: spec.hexes.iter().copied().collect(),
            users,
            turn: if subject.start.position.stack(Place::Box(index)).is_empty() {
                2
            } else {
                1
            },
            mark: Some(SheetPlace::Box(spec.id.clone())),
        };
        for &hex in door
            .hexes
            .iter()
            .filter(|&&hex| !board.ground().is_edge(hex))
        {
            let headline = format!(
                "{} leads to {}, which is not on the edge of the map.",
                door.name,
                board.ground().label(hex)
            );
            report
                .warning(
                    &ENTRY_NOT_ON_EDGE,
                    door.path_of(subject, hex),
                    headline,
                    "Pick an edge hex, unless units are meant to appear inland.",
                )
                .mark([SheetPlace::Hex(hex)]);
        }
        door.check(subject, report);
    }
    for arrival in board.arrivals() {
        let spec = &board[arrival];
        let hexes = spec
            .places
            .iter()
            .filter_map(|place| {
                if let Place::Hex(hex) = place {
                    Some(*hex)
                } else {
                    None
                }
            })
            .collect();
        let list = paths::reinforcement(subject.id, &spec.id).key("enter");
        Door {
            name: board.arrival_name(arrival),
            list,
            hexes,
            users: spec.units.clone(),
            turn: spec.turn,
            mark: None,
        }
        .check(subject, report);
    }
}

impl Door {
    /// Where a hex is named in the list, if it is there by its label and not through a zone.
    fn member(&self, subject: &Subject, hex: Hex) -> Option<Path> {
        let list = subject.in_force.reading.document.get(&self.list)?;
        let label = Value::from(&subject.board.ground().label(hex));
        let index = list.members().iter().position(|member| *member == label)?;
        Some(if list.as_list().is_some() {
            self.list.member(index)
        } else {
            self.list.clone()
        })
    }

    fn path_of(&self, subject: &Subject, hex: Hex) -> Path {
        self.member(subject, hex).unwrap_or(self.list.clone())
    }

    fn check(&self, subject: &Subject, report: &mut Report) {
        let board = subject.board;
        let ground = subject.board.ground();
        let is_open = |class, hex| {
            (1..=board.turns)
                .any(|turn| board.chart(turn).terrain_cost(ground, class, hex).is_some())
        };
        let classes = board.game().move_classes().len().max(1);
        let closed: Vec<_> = self
            .hexes
            .iter()
            .copied()
            .filter(|&hex| !(0..classes).any(|class| is_open(class, hex)))
            .collect();
        // A zone such as a whole map edge may well take in some water.
        let all_closed = closed.len() == self.hexes.len();
        let at_fault = closed.iter().enumerate().filter(|&(index, &hex)| {
            self.member(subject, hex).is_some() || (all_closed && index == 0)
        });
        for (_, &hex) in at_fault {
            let verb = if self.mark.is_some() {
                "leads into"
            } else {
                "enters in"
            };
            let headline = format!(
                "{} {verb} the {} of {}, which no unit can enter.",
                self.name,
                board.terrain_name(hex),
                ground.label(hex)
            );
            report
                .error(
                    &IMPASSABLE_ENTRY,
                    self.path_of(subject, hex),
                    headline,
                    "Change the terrain, or pick another hex.",
                )
                .mark([SheetPlace::Hex(hex)])
                .mark(self.mark.clone())
                .fix(
                    self.member(subject, hex)
                        .filter(|_| !all_closed)
                        .map(|path| {
                            Fix::remove(
                                format!("Take {} out of its hexes", ground.label(hex)),
                                path,
                            )
                        }),
                );
        }
        if all_closed {
            return;
        }
        let marks = || {
            self.hexes
                .iter()
                .copied()
                .take(12)
                .map(SheetPlace::Hex)
                .chain(self.mark.clone())
        };
        let has_no_room = |unit: UnitIx| {
            self.hexes.iter().all(|&hex| {
                subject
                    .start
                    .arrive(&[unit], Place::Hex(hex), false)
                    .is_err()
            })
        };
        let is_too_slow = |unit: UnitIx| {
            let pays =
                self.mark.is_some() || board.arrival_phase(board[unit].side) == PhaseKind::Move;
            let is_too_dear = |&hex: &Hex| {
                let refusal = subject.start.arrive(&[unit], Place::Hex(hex), true);
                matches!(
                    refusal,
                    Err(Refusal::TooDear { .. } | Refusal::ClosedTerrain(..))
                )
            };
            pays && subject.start.allowance(unit) > Points::ZERO
                && board.scenario.conditions.is_empty()
                && self.hexes.iter().all(is_too_dear)
        };
        // The last class is that of units which name no way of moving.
        let admits: Vec<_> = (0..=classes).map(|_| OnceCell::new()).collect();
        let is_admitted = |class: usize| {
            *admits[class].get_or_init(|| self.hexes.iter().any(|&hex| is_open(class, hex)))
        };
        if let Some(&unit) = self
            .users
            .iter()
            .find(|&&unit| !is_admitted(board[unit].class))
        {
            let headline = format!(
                "{} cannot enter any hex of {}.",
                board.unit_name(unit),
                self.name
            );
            report
                .warning(
                    &IMPASSABLE_ENTRY,
                    self.list.clone(),
                    headline,
                    "Add a hex whose terrain is open to it.",
                )
                .mark(marks());
        } else if let Some(&unit) = self.users.iter().find(|&&unit| is_too_slow(unit)) {
            let headline = format!(
                "{} has too few movement points for any hex of {}.",
                board.unit_name(unit),
                self.name
            );
            report
                .warning(
                    &IMPASSABLE_ENTRY,
                    self.list.clone(),
                    headline,
                    "Add a cheaper hex, or let it move faster.",
                )
                .mark(marks());
        } else if let Some(&unit) = self.users.iter().find(|&&unit| has_no_room(unit)) {
            // Friends can be expected to make room in time; the enemy cannot.
            let is_serious = self.turn == 1
                || self
                    .hexes
                    .iter()
                    .all(|&hex| subject.start.holds_enemy(unit, hex));
            let headline = format!(
                "At the start, no entry hex of {} has room for {}.",
                self.name,
                board.unit_name(unit)
            );
            let severity = if is_serious {
                Severity::Warning
            } else {
                Severity::Hint
            };
            report
                .add(
                    severity,
                    &ENTRY_BLOCKED,
                    self.list.clone(),
                    headline,
                    "Move the units that stand there, or add another hex.",
                )
                .mark(marks());
        }
    }
}

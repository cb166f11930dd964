//! Where on the map units can get to.

use super::{
    Chapter, Check, Code, Part, Report, Run, Severity, Subject, entries, objectives, track_routes,
};
use rayon::prelude::*;
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::paths;
use sandtable_rules::board::{HexSet, Place, SideIx, UnitIx};
use sandtable_rules::rules::flood;
use std::collections::{BTreeMap, BTreeSet};

pub(super) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&ROAD_INTO_IMPASSABLE, &UNREACHABLE_GROUND],
);

pub(super) const ROAD_INTO_IMPASSABLE: Code = Code {
    name: "road-into-impassable",
    chapter: Chapter::Map,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A road enters a hex that no unit could otherwise enter, such as a lake. It is a warning where the \
        road ends there, away from the edge.",
    matters: "A road opens any hex, so units can march into the water and stand there.",
    cure: "Move the road or repaint the hex. Dismiss it for a bridge or a pier.",
    rests_on: &[Part::Ground],
};

pub(super) const UNREACHABLE_GROUND: Code = Code {
    name: "unreachable-ground",
    chapter: Chapter::Map,
    severities: &[Severity::Hint],
    means: "Open ground is cut off from every combat unit of a scenario.",
    matters: "A bridge or a ford may be missing.",
    cure: "Open a way there. Dismiss it for an island that is only scenery.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Tracks],
};

/// The hexes, by index, that one side's combat units with one way of moving could ever reach.
pub(super) struct Range {
    pub side: Option<SideIx>,
    pub hexes: HexSet,
}

pub(super) fn ranges(subject: &Subject) -> Vec<Range> {
    let board = subject.board;
    let ground = subject.board.ground();
    let chart = subject.start.chart;
    let mut starts = BTreeMap::<_, Vec<Hex>>::new();
    let mut begin = |units: &[UnitIx], places: &mut dyn Iterator<Item = Place>| {
        let mut hexes = Vec::new();
        for place in places {
            match place {
                Place::Hex(hex) => hexes.push(hex),
                Place::Box(start) => {
                    let on_track = board
                        .boxes()
                        .filter(|&index| board[index].track == board[start].track);
                    hexes.extend(on_track.flat_map(|index| &board[index].hexes))
                }
                Place::Off => {}
            }
        }
        let fighters = units.iter().filter(|&&unit| board.is_combat(unit));
        for (side, class) in fighters
            .map(|&unit| (board[unit].side, board[unit].class))
            .collect::<BTreeSet<_>>()
        {
            let open = hexes
                .iter()
                .filter(|&&hex| entries::can_stand(subject, class, hex));
            starts.entry((side, class)).or_default().extend(open);
        }
    };
    for (place, units) in subject.start.position.stacks() {
        begin(units, &mut std::iter::once(place));
    }
    for arrival in board.arrivals() {
        begin(
            &board[arrival].units,
            &mut board[arrival].places.iter().copied(),
        );
    }
    let starts = starts
        .into_par_iter()
        .filter(|(_, hexes)| !hexes.is_empty());
    starts
        .map(|((side, class), hexes)| Range {
            side,
            hexes: flood(ground, chart, class, hexes, false),
        })
        .collect()
}

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let ground = subject.board.ground();
    let is_open_on = |turn, classes: &BTreeSet<usize>, hex| {
        classes
            .iter()
            .any(|&class| board.chart(turn).terrain_cost(ground, class, hex).is_some())
    };
    let is_open_at_first = |classes: &BTreeSet<usize>, mix: &[usize]| {
        classes
            .iter()
            .any(|&class| board.chart(1).cost_of_mix(class, mix).is_some())
    };
    let all = (0..board.game().move_classes().len().max(1)).collect();
    for hex in HexSet::by_terrain(ground, |mix| {
        mix.is_some_and(|mix| !is_open_at_first(&all, mix))
    })
    .iter()
    {
        let ways = ground
            .neighbours(hex)
            .filter(|&next| !ground.roads(Hexside::between(hex, next)).is_empty())
            .count();
        if ways > 0 && !(1..=board.turns).any(|turn| is_open_on(turn, &all, hex)) {
            road(subject, hex, ways == 1 && !ground.is_edge(hex), report);
        }
    }

    let is_told = report.has(&objectives::UNREACHABLE_OBJECTIVE)
        || report.has(&track_routes::NO_ROUTE_TO_MAP);
    if is_told || subject.ranges().is_empty() {
        return;
    }
    let classes = subject
        .forces()
        .filter(|&unit| board.is_combat(unit))
        .map(|unit| board[unit].class)
        .collect();
    let mut beyond = HexSet::by_terrain(ground, |mix| {
        mix.is_some_and(|mix| is_open_at_first(&classes, mix))
    });
    for range in subject.ranges() {
        beyond.subtract(&range.hexes);
    }
    let beyond: Vec<_> = beyond.iter().collect();
    if let Some(&first) = beyond.first() {
        let more = if beyond.len() > 1 {
            format!(", nor {} more", beyond.len() - 1)
        } else {
            String::new()
        };
        let headline = format!(
            "No combat unit can reach {}{more}, though the ground is open.",
            ground.label(first)
        );
        let advice = "Open a way there, unless it is only scenery.";
        let finding = report.hint(
            &UNREACHABLE_GROUND,
            paths::hex_terrain(&ground.label(first)),
            headline,
            advice,
        );
        finding.mark(beyond.into_iter().map(SheetPlace::Hex));
    }
}

/// A road through closed terrain may be a bridge; one that stops in it leads nowhere.
fn road(subject: &Subject, hex: Hex, ends_there: bool, report: &mut Report) {
    let label = subject.board.ground().label(hex);
    let terrain = subject.board.terrain_name(hex);
    let (severity, verb) = if ends_there {
        (Severity::Warning, "ends in")
    } else {
        (Severity::Hint, "runs through")
    };
    let headline =
        format!("A road {verb} the {terrain} of {label}, which only the road lets units enter.");
    let advice = "Move the road or change the terrain, unless it is a bridge or a pier.";
    report
        .add(
            severity,
            &ROAD_INTO_IMPASSABLE,
            paths::hex_terrain(&label),
            headline,
            advice,
        )
        .mark([SheetPlace::Hex(hex)]);
}

//! Where on the map units can get to.

use super::{Code, Mark, Part, Report, Severity, Subject, entries, objectives, track_routes};
use crate::board::{Place, SideIx};
use crate::hex::{Hex, Hexside};
use crate::model::paths;
use crate::rules::flood;
use std::collections::{BTreeMap, BTreeSet};

pub(super) const ROAD_INTO_IMPASSABLE: Code = Code {
    name: "road-into-impassable",
    severities: &[Severity::Warning, Severity::Hint],
    means: "A road enters a hex that no unit could otherwise enter, such as a lake. It is a warning where the \
        road ends there, away from the edge.",
    matters: "A road opens any hex, so units can march into the water and stand there.",
    cure: "Move the road or repaint the hex. Dismiss it for a bridge or a pier.",
    rests_on: &[Part::Ground],
};

pub(super) const UNREACHABLE_GROUND: Code = Code {
    name: "unreachable-ground",
    severities: &[Severity::Hint],
    means: "Open ground is cut off from every combat unit of a scenario.",
    matters: "A bridge or a ford may be missing.",
    cure: "Open a way there. Dismiss it for an island that is only scenery.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Tracks],
};

/// The hexes, by index, that one side's combat units with one way of moving could ever reach.
pub(super) struct Range {
    pub side: Option<SideIx>,
    pub hexes: Vec<bool>,
}

pub(super) fn ranges(subject: &Subject) -> Vec<Range> {
    let (board, ground, chart) = (subject.board, subject.board.ground(), subject.start.chart);
    let arriving = board
        .arrivals()
        .flat_map(|arrival| board[arrival].places.iter().map(move |&place| (place, &board[arrival].units[..])));
    let mut starts = BTreeMap::<_, BTreeSet<Hex>>::new();
    for (place, units) in subject.start.position.stacks().chain(arriving) {
        let hexes: Vec<Hex> = match place {
            Place::Hex(hex) => vec![hex],
            Place::Box(start) => board
                .boxes()
                .filter(|&index| board[index].track == board[start].track)
                .flat_map(|index| board[index].hexes.iter().copied())
                .collect(),
            Place::Off => Vec::new(),
        };
        let fighters = units.iter().filter(|&&unit| board.is_combat(unit));
        for (side, class) in fighters.map(|&unit| (board[unit].side, board[unit].class)).collect::<BTreeSet<_>>() {
            let open = hexes.iter().filter(|&&hex| entries::can_stand(subject, class, hex));
            starts.entry((side, class)).or_default().extend(open);
        }
    }
    let starts = starts.into_iter().filter(|(_, hexes)| !hexes.is_empty());
    starts.map(|((side, class), hexes)| Range { side, hexes: flood(ground, chart, class, hexes, false) }).collect()
}

pub(super) fn run(subject: &Subject, report: &mut Report) {
    let (board, ground) = (subject.board, subject.board.ground());
    let is_open_on = |turn, classes: &BTreeSet<usize>, hex| {
        classes.iter().any(|&class| board.chart(turn).terrain_cost(ground, class, hex).is_some())
    };
    let all = (0..board.game().move_classes().len().max(1)).collect();
    for hex in ground.hexes().filter(|&hex| !is_open_on(1, &all, hex)) {
        let ways = ground.neighbours(hex).filter(|&next| !ground.roads(Hexside::between(hex, next)).is_empty()).count();
        if ways > 0 && !(1..=board.turns).any(|turn| is_open_on(turn, &all, hex)) {
            road(subject, hex, ways == 1 && !ground.is_edge(hex), report);
        }
    }

    let is_told = report.has(&objectives::UNREACHABLE_OBJECTIVE) || report.has(&track_routes::NO_ROUTE_TO_MAP);
    if is_told || subject.ranges().is_empty() {
        return;
    }
    let classes = subject.forces().filter(|&unit| board.is_combat(unit)).map(|unit| board[unit].class).collect();
    let is_reached = |hex| subject.ranges().iter().any(|range| range.hexes[ground.index(hex)]);
    let beyond: Vec<_> = ground.hexes().filter(|&hex| !is_reached(hex) && is_open_on(1, &classes, hex)).collect();
    if let Some(&first) = beyond.first() {
        let more = if beyond.len() > 1 { format!(", nor {} more", beyond.len() - 1) } else { String::new() };
        let headline = format!("No combat unit can reach {}{more}, though the ground is open.", ground.label(first));
        let advice = "Open a way there, unless it is only scenery.";
        let finding = report.hint(&UNREACHABLE_GROUND, paths::hex_terrain(&ground.label(first)), headline, advice);
        finding.mark(beyond.into_iter().map(Mark::Hex));
    }
}

/// A road through closed terrain may be a bridge; one that stops in it leads nowhere.
fn road(subject: &Subject, hex: Hex, ends_there: bool, report: &mut Report) {
    let (label, terrain) = (subject.board.ground().label(hex), subject.board.terrain_name(hex));
    let (severity, verb) = if ends_there { (Severity::Warning, "ends in") } else { (Severity::Hint, "runs through") };
    let headline = format!("A road {verb} the {terrain} of {label}, which only the road lets units enter.");
    let advice = "Move the road or change the terrain, unless it is a bridge or a pier.";
    report.add(severity, &ROAD_INTO_IMPASSABLE, paths::hex_terrain(&label), headline, advice).mark([Mark::Hex(hex)]);
}

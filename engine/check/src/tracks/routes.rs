//! Whether the units on a track can get to the map.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use indexmap::IndexMap;
use sandtable_format::document::Path;
use sandtable_format::model::{BoxKind, Kind, SheetPlace, paths};
use sandtable_rules::board::{ArrivalIx, Board, BoxIx, Place};
use std::collections::{BTreeSet, HashSet};

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&UNREACHABLE_BOX, &NO_ROUTE_TO_MAP, &GROUP_TOO_LARGE],
);

pub(crate) const UNREACHABLE_BOX: Code = Code {
    name: "unreachable-box",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "No unit can get to a box.",
    matters: "A link is probably missing.",
    cure: "Link it to the rest of its track, or delete it.",
    rests_on: &[Part::Tracks, Part::Placing],
};

pub(crate) const NO_ROUTE_TO_MAP: Code = Code {
    name: "no-route-to-map",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "No chain of links leads from a box in use to an entry box.",
    matters: "Units that start or arrive there never reach the battle.",
    cure: "Link it to an entry box.",
    rests_on: &[Part::Tracks, Part::Placing],
};

pub(crate) const GROUP_TOO_LARGE: Code = Code {
    name: "group-too-large",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "The arriving combat units of one formation are more than a box on their way holds.",
    matters: "They must split up, and each part rolls and pays for itself.",
    cure: "Raise the box's capacity, or split the formation.",
    rests_on: &[Part::Tracks, Part::Forces],
};

/// Every box that is joined to `start`, nearest first, with the box before it on a shortest way.
fn explore(board: &Board, start: BoxIx) -> IndexMap<BoxIx, Option<BoxIx>> {
    let mut before = IndexMap::from([(start, None)]);
    let mut next = 0;
    while let Some((&at, _)) = before.get_index(next) {
        for &link in &board[at].links {
            before.entry(link).or_insert(Some(at));
        }
        next += 1;
    }
    before
}

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let starts = starting_boxes(scenario);
    let mut seen = HashSet::new();
    for first in board.boxes() {
        if seen.contains(&first) {
            continue;
        }
        let joined: Vec<_> = explore(board, first).into_keys().collect();
        seen.extend(joined.iter().copied());
        check_joined_boxes(board, &joined, &starts, report);
    }
    for arrival in board.arrivals() {
        if board[arrival].draw.is_none()
            && let Some(narrowest) = narrowest_box(board, arrival)
        {
            check_group_sizes(scenario, arrival, narrowest, report);
        }
    }
}

fn box_path(board: &Board, index: BoxIx) -> Path {
    paths::track_box(&board[index].track, &board[index].id)
}

fn is_entry(board: &Board, index: BoxIx) -> bool {
    board[index].kind == BoxKind::Entry
}

fn leads_to_map(board: &Board, start: BoxIx) -> bool {
    explore(board, start)
        .into_keys()
        .any(|index| is_entry(board, index))
}

/// The boxes in which any scenario has units, since this one may use a track only in part.
fn starting_boxes(scenario: &ScenarioAtStart) -> HashSet<BoxIx> {
    let board = scenario.board;
    let mut starts: HashSet<_> = scenario.units_by_box().into_keys().collect();
    for written in board.game().scenarios.values() {
        let set_up = written
            .setup
            .values()
            .filter_map(|entry| Some(entry.at()?.as_str()));
        let arriving = written
            .reinforcements
            .values()
            .flat_map(|entry| entry.enter())
            .map(|name| name.as_str());
        for name in set_up.chain(arriving) {
            starts.extend(board.track_box(name));
        }
    }
    starts
}

/// Checks one set of boxes that are linked to each other, and to no others.
fn check_joined_boxes(
    board: &Board,
    joined: &[BoxIx],
    starts: &HashSet<BoxIx>,
    report: &mut Report,
) {
    let first = joined[0];
    let track = || {
        board
            .boxes()
            .filter(|&other| board[other].track == board[first].track)
    };
    let starts_on_track: Vec<_> = track().filter(|index| starts.contains(index)).collect();
    let own_start = joined.iter().copied().find(|index| starts.contains(index));
    // A track that nobody uses is judged from its first box.
    let is_reached = if starts_on_track.is_empty() {
        track().next() == Some(first)
    } else {
        own_start.is_some()
    };
    let has_entry = joined.iter().any(|&index| is_entry(board, index));
    if is_reached {
        if !has_entry {
            report_no_route(board, own_start.unwrap_or(first), report);
        }
        return;
    }
    // A break in the road is one mistake, and is told where the units are stuck.
    let is_beyond_break = has_entry
        && starts_on_track
            .iter()
            .any(|&start| !leads_to_map(board, start));
    if !is_beyond_break {
        report_unreachable(board, joined, report);
    }
}

fn report_no_route(board: &Board, start: BoxIx, report: &mut Report) {
    let name = board.place_name(Place::Box(start));
    let headline = format!("No way leads from {name} to the map.");
    let advice = "Link it to an entry box.";
    report
        .warning(&NO_ROUTE_TO_MAP, box_path(board, start), headline, advice)
        .mark_place(board, Place::Box(start));
}

fn report_unreachable(board: &Board, joined: &[BoxIx], report: &mut Report) {
    let name = board.place_name(Place::Box(joined[0]));
    let more = match joined.len() - 1 {
        0 => String::new(),
        count => format!(", nor the {count} linked to it"),
    };
    let path = box_path(board, joined[0]);
    let headline = format!("No unit can reach {name}{more}.");
    let advice = "Link it to the rest of the track, or delete it.";
    let marks = joined
        .iter()
        .map(|&index| SheetPlace::Box(board[index].id.clone()));
    report
        .warning(&UNREACHABLE_BOX, path, headline, advice)
        .mark(marks);
}

/// The box that holds least on a reinforcement's shortest ways to each entry box.
fn narrowest_box(board: &Board, arrival: ArrivalIx) -> Option<BoxIx> {
    let mut on_the_way = BTreeSet::new();
    for &place in board[arrival].places.iter() {
        let Place::Box(start) = place else { continue };
        let before = explore(board, start);
        for &entry in before.keys().filter(|&&index| is_entry(board, index)) {
            let way_back = std::iter::successors(Some(entry), |index| before[index]);
            on_the_way.extend(way_back);
        }
    }
    on_the_way
        .into_iter()
        .filter(|&index| board[index].capacity.is_some())
        .min_by_key(|&index| board[index].capacity)
}

fn check_group_sizes(
    scenario: &ScenarioAtStart,
    arrival: ArrivalIx,
    narrowest: BoxIx,
    report: &mut Report,
) {
    let board = scenario.board;
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for &unit in &board[arrival].units {
        if let Some(formation) = &board.counter(unit).formation {
            groups.entry(formation).or_default().push(unit);
        }
    }
    let place = Place::Box(narrowest);
    let capacity = board[narrowest].capacity.unwrap_or(0);
    for (formation, units) in groups {
        let needed = scenario
            .start
            .room_needed(units.iter().copied(), place)
            .whole();
        if needed <= capacity {
            continue;
        }
        let group = scenario.name(Kind::Formation, formation);
        let narrow = board.place_name(place);
        let path = scenario.arrival_path(arrival).key("units");
        let headline = format!(
            "{group} arrives with {needed} combat units, but {narrow} on its way holds {capacity}."
        );
        let advice = "It cannot pass as one group. Raise the capacity, or split the formation.";
        let title = format!("Let {narrow} hold {needed}");
        let fix = Fix::set(title, box_path(board, narrowest).key("capacity"), needed);
        report
            .warning(&GROUP_TOO_LARGE, path, headline, advice)
            .about(formation)
            .mark_place(board, place)
            .propose(fix);
    }
}

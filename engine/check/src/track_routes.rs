//! Whether the units on a track can get to the map.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject};
use indexmap::IndexMap;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{BoxKind, Kind, paths};
use sandtable_rules::board::{Board, BoxIx, Place, UnitIx};
use std::collections::{BTreeSet, HashSet};

pub(super) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&UNREACHABLE_BOX, &NO_ROUTE_TO_MAP, &GROUP_TOO_LARGE],
);

pub(super) const UNREACHABLE_BOX: Code = Code {
    name: "unreachable-box",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "No unit can get to a box.",
    matters: "A link is probably missing.",
    cure: "Link it to the rest of its track, or delete it.",
    rests_on: &[Part::Tracks, Part::Placing],
};

pub(super) const NO_ROUTE_TO_MAP: Code = Code {
    name: "no-route-to-map",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "No chain of links leads from a box in use to an entry box.",
    matters: "Units that start or arrive there never reach the battle.",
    cure: "Link it to an entry box.",
    rests_on: &[Part::Tracks, Part::Placing],
};

pub(super) const GROUP_TOO_LARGE: Code = Code {
    name: "group-too-large",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "The arriving combat units of one formation are more than a box on their way holds.",
    matters: "They must split up, and each part rolls and pays for itself.",
    cure: "Raise the box's capacity, or split the formation.",
    rests_on: &[Part::Tracks, Part::Forces],
};

/// The units that are set up or arrive in each box.
pub(super) fn marchers(subject: &Subject) -> IndexMap<BoxIx, Vec<UnitIx>> {
    let board = subject.board;
    let arriving = board.arrivals().flat_map(|arrival| {
        board[arrival]
            .places
            .iter()
            .map(move |&place| (place, &board[arrival].units[..]))
    });
    let mut marchers = IndexMap::<_, Vec<_>>::new();
    for (place, units) in subject.start.position.stacks().chain(arriving) {
        if let Place::Box(index) = place {
            marchers.entry(index).or_default().extend(units);
        }
    }
    marchers
}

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

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let path = |index: BoxIx| paths::track_box(&board[index].track, &board[index].id);
    let mark = |index: BoxIx| SheetPlace::Box(board[index].id.clone());
    let marchers = marchers(subject);
    // A track that this scenario leaves idle, or uses only in part, is judged by all scenarios.
    let mut starts: HashSet<_> = marchers.keys().copied().collect();
    for scenario in board.game().scenarios.values() {
        let set_up = scenario
            .setup
            .values()
            .filter_map(|setup| Some(setup.at()?.as_str()));
        let arriving = scenario
            .reinforcements
            .values()
            .flat_map(|entry| entry.enter())
            .map(|name| name.as_str());
        starts.extend(
            set_up
                .chain(arriving)
                .filter_map(|name| board.track_box(name)),
        );
    }
    let mut seen = HashSet::new();
    for first in board.boxes() {
        if !seen.insert(first) {
            continue;
        }
        let joined: Vec<_> = explore(board, first).into_keys().collect();
        seen.extend(&joined);
        let on_track = || {
            board
                .boxes()
                .filter(|&other| board[other].track == board[first].track)
        };
        let is_reached = if on_track().any(|other| starts.contains(&other)) {
            joined.iter().any(|index| starts.contains(index))
        } else {
            on_track().next() == Some(first)
        };
        // A break in the road is one mistake, and is told where the units are stuck.
        let is_cut = |&start: &BoxIx| {
            !explore(board, start)
                .keys()
                .any(|&index| board[index].kind == BoxKind::Entry)
        };
        if !is_reached
            && on_track()
                .filter(|index| starts.contains(index))
                .any(|start| is_cut(&start))
            && !is_cut(&first)
        {
            continue;
        }
        if !is_reached {
            let more = if joined.len() > 1 {
                format!(", nor the {} linked to it", joined.len() - 1)
            } else {
                String::new()
            };
            let headline = format!(
                "No unit can reach {}{more}.",
                board.place_name(Place::Box(first))
            );
            report
                .warning(
                    &UNREACHABLE_BOX,
                    path(first),
                    headline,
                    "Link it to the rest of the track, or delete it.",
                )
                .mark(joined.iter().copied().map(mark));
        } else if !joined
            .iter()
            .any(|&index| board[index].kind == BoxKind::Entry)
        {
            let start = joined
                .iter()
                .copied()
                .find(|index| starts.contains(index))
                .unwrap_or(first);
            let headline = format!(
                "No way leads from {} to the map.",
                board.place_name(Place::Box(start))
            );
            report
                .warning(
                    &NO_ROUTE_TO_MAP,
                    path(start),
                    headline,
                    "Link it to an entry box.",
                )
                .mark([mark(start)]);
        }
    }
    for arrival in board
        .arrivals()
        .filter(|&arrival| board[arrival].draw.is_none())
    {
        let mut on_the_way = BTreeSet::new();
        for &place in &board[arrival].places {
            let Place::Box(start) = place else { continue };
            let before = explore(board, start);
            let entries = before
                .keys()
                .copied()
                .filter(|&index| board[index].kind == BoxKind::Entry);
            on_the_way.extend(
                entries.flat_map(|entry| std::iter::successors(Some(entry), |index| before[index])),
            );
        }
        let Some(narrowest) = on_the_way
            .into_iter()
            .filter(|&index| board[index].capacity.is_some())
            .min_by_key(|&index| board[index].capacity)
        else {
            continue;
        };
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for &unit in &board[arrival].units {
            groups
                .entry(board.counter(unit).formation.as_ref())
                .or_default()
                .push(unit);
        }
        for (formation, units) in groups
            .iter()
            .filter_map(|(formation, units)| Some((formation.as_ref()?, units)))
        {
            let needed = subject
                .start
                .room_needed(units.iter().copied(), Place::Box(narrowest));
            let capacity = board[narrowest].capacity.unwrap_or(0);
            if needed > capacity {
                let group = subject.name(Kind::Formation, formation);
                let narrow = board.place_name(Place::Box(narrowest));
                let headline = format!(
                    "{group} arrives with {needed} combat units, but {narrow} on its way holds {capacity}."
                );
                let path = paths::reinforcement(subject.id, &board[arrival].id).key("units");
                report
                    .warning(
                        &GROUP_TOO_LARGE,
                        path,
                        headline,
                        "It cannot pass as one group. Raise the capacity, or split the formation.",
                    )
                    .about(formation)
                    .fix([Fix::set(
                        format!("Let {narrow} hold {needed}"),
                        paths::track_box(&board[narrowest].track, &board[narrowest].id)
                            .key("capacity"),
                        needed,
                    )])
                    .mark([mark(narrowest)]);
            }
        }
    }
}

//! Forces that a player sets up before play, and that do not fit where they must stand.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use sandtable_format::document::Verb;
use sandtable_format::wording::agreeing;
use sandtable_rules::board::{ArrivalIx, Place, Position, UnitIx};
use sandtable_rules::rules::Situation;

pub(crate) const CHECK: Check = Check::new(Run::Scenario(run), &[&SET_UP_TOO_SMALL, &ODD_SET_UP]);

pub(crate) const SET_UP_TOO_SMALL: Code = Code {
    name: "set-up-too-small",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "The hexes of a free set-up have no room for all its units, beside those that stand \
        there already or are set up earlier.",
    matters: "The units that are left over come on as reinforcements, once there is room.",
    cure: "Give it more hexes, or fewer units.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Rules],
};

pub(crate) const ODD_SET_UP: Code = Code {
    name: "odd-set-up",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A free set-up is optional, a pool, by chance or on a test. It is a warning where it has units \
        of several sides.",
    matters: "The set-up ignores those terms. With several sides, players place them by turns in \
        the order of the file.",
    cure: "Take the terms away, or give each side a set-up of its own.",
    rests_on: &[Part::Forces],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let mut position = None;
    for entry in board.arrivals().filter(|&entry| board[entry].turn == 0) {
        let position = position.get_or_insert_with(|| board.start().clone());
        check_room(scenario, entry, position, report);
        check_terms(scenario, entry, report);
    }
}

/// `position` has the units of earlier entries, and gains those of this one.
fn check_room(
    scenario: &ScenarioAtStart,
    entry: ArrivalIx,
    position: &mut Position,
    report: &mut Report,
) {
    let board = scenario.board;
    let spec = &board[entry];
    let open_places = |unit: UnitIx| {
        let places = spec.places.iter();
        places
            .filter(|&&place| can_stand(scenario.start, unit, place))
            .count()
    };
    // Those with the least choice go first, and of those the strongest, who may take most room.
    let mut units = spec.units.clone();
    units.retain(|&unit| position.whereabouts(unit) == Place::Off);
    units.sort_by_cached_key(|&unit| {
        let strength = board.counter(unit).strength(1).ceil() as u32;
        (open_places(unit), std::cmp::Reverse(strength))
    });
    let mut left_over = 0;
    for &unit in &units {
        let situation = Situation::new(board, position, board.first_turn());
        let mut places = spec.places.iter();
        match places.find(|&&place| can_stand(situation, unit, place)) {
            Some(&place) => position.bring_on(board, unit, place, unit),
            None => left_over += 1,
        }
    }
    if left_over == 0 || spec.places.is_empty() {
        return;
    }
    let headline = format!(
        "The set-up of {} has room for only {} of its {} units.",
        board.arrival_name(entry),
        units.len() - left_over,
        units.len()
    );
    let path = scenario.arrival_path(entry).key("enter");
    let advice = "Give it more hexes, or fewer units.";
    report
        .warning(&SET_UP_TOO_SMALL, path, headline, advice)
        .mark_hexes(spec.places.iter().filter_map(|place| place.hex()).take(12));
}

fn can_stand(situation: Situation, unit: UnitIx, place: Place) -> bool {
    let pays = false;
    situation.arrive(&[unit], place, pays).is_ok()
}

fn check_terms(scenario: &ScenarioAtStart, entry: ArrivalIx, report: &mut Report) {
    let board = scenario.board;
    let spec = &board[entry];
    let name = board.arrival_name(entry);
    let path = scenario.arrival_path(entry);
    let mut neighbours = spec.units.windows(2);
    if neighbours.any(|pair| board[pair[0]].side != board[pair[1]].side) {
        let headline = format!("The set-up of {name} has units of several sides.");
        let advice = "Give each side a set-up of its own.";
        report.warning(&ODD_SET_UP, path.key("units"), headline, advice);
    }
    let terms = [
        ("optional", spec.optional),
        ("draw", spec.draw.is_some()),
        ("chance", spec.chance.is_some()),
        ("when", spec.when.is_some()),
    ];
    let set = terms.into_iter().filter(|&(_, is_set)| is_set);
    let set: Vec<_> = set.map(|(key, _)| path.key(key)).collect();
    if let Some(first) = set.first().cloned() {
        let headline = agreeing(
            &name,
            "is set up before play, so it needs no roll, draw, test or choice.",
        );
        let advice = "Those count only for units that find no room.";
        let removals = set.into_iter().map(|path| (path, Verb::Remove));
        report
            .hint(&ODD_SET_UP, first, headline, advice)
            .propose(Fix::new("Take those terms away", removals));
    }
}

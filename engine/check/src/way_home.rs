//! Units that are walled in.

use super::{Chapter, Check, Code, Part, Report, Run, Severity, Subject, entries};
use rayon::prelude::*;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::paths;
use sandtable_rules::board::SideIx;
use sandtable_rules::rules::flood;
use std::collections::{BTreeMap, BTreeSet};

pub(super) const CHECK: Check = Check::new(Run::Scenario(run), &[&NO_WAY_HOME]);

pub(super) const NO_WAY_HOME: Code = Code {
    name: "no-way-home",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning],
    means: "Terrain cuts a combat unit off from its side's home.",
    matters: "It cannot run home when it routs, and is probably walled in by mistake.",
    cure: "Open a way, or move the unit.",
    rests_on: &[Part::Ground, Part::Forces],
};

fn run(subject: &Subject, report: &mut Report) {
    let Subject { board, start, .. } = subject;
    let ground = subject.board.ground();
    let fighters = || {
        start
            .position
            .in_play()
            .iter()
            .filter(|&&unit| board.is_combat(unit))
    };
    let kinds: BTreeSet<_> = fighters()
        .filter_map(|&unit| Some((board[unit].side?, board[unit].class)))
        .collect();
    let ways = |(side, class): (SideIx, _)| {
        (
            (side, class),
            flood(
                ground,
                start.chart,
                class,
                board[side].home.iter().copied(),
                true,
            ),
        )
    };
    let ways_home: BTreeMap<_, _> = kinds.into_par_iter().map(ways).collect();
    for &unit in fighters() {
        let Some((hex, side)) = start.position.hex_of(unit).zip(board[unit].side) else {
            continue;
        };
        let class = board[unit].class;
        let has_home = !board[side].home.is_empty();
        if has_home
            && !ways_home[&(side, class)].contains(hex)
            && entries::can_stand(subject, class, hex)
        {
            let name = board.unit_name(unit);
            let label = ground.label(hex);
            let headline =
                format!("{name} starts in {label}, from where it has no way to its side's home.");
            let path = paths::setup(subject.id, &board[unit].id);
            let advice = "Open a way through the terrain, or move the unit.";
            report
                .warning(&NO_WAY_HOME, path, headline, advice)
                .mark([SheetPlace::Hex(hex)]);
        }
    }
}

//! Units that are walled in.

use crate::machinery::{Chapter, Check, Code, Part, Report, Run, ScenarioAtStart, Severity};
use rayon::prelude::*;
use sandtable_format::wording::agreeing;
use sandtable_rules::board::{Board, Chart, HexSet, SideIx, UnitIx};
use sandtable_rules::rules::flood;
use std::collections::{BTreeMap, BTreeSet};

pub(crate) const CHECK: Check = Check::new(Run::Scenario(run), &[&NO_WAY_HOME]);

pub(crate) const NO_WAY_HOME: Code = Code {
    name: "no-way-home",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning],
    means: "Terrain cuts a combat unit off from its side's home.",
    matters: "It cannot run home when it routs, and is probably walled in by mistake.",
    cure: "Open a way, or move the unit.",
    rests_on: &[Part::Ground, Part::Forces],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    if scenario.may_open_steps() {
        return;
    }
    let ScenarioAtStart { board, start, .. } = scenario;
    let in_play = start.position.on_table().iter().copied();
    let units: Vec<_> = in_play.filter(|&unit| board.is_combat(unit)).collect();
    let ways_home = ways_home(board, start.chart, &units);
    for unit in units {
        let Some(hex) = start.position.hex_of(unit) else {
            continue;
        };
        let Some(side) = board[unit].side else {
            continue;
        };
        let class = board[unit].class;
        let is_cut_off = !board[side].home.is_empty() && !ways_home[&(side, class)].contains(hex);
        // A unit that cannot even be where it stands has a finding of its own.
        if is_cut_off && scenario.can_stand(class, hex) {
            let name = board.unit_name(unit);
            let label = board.ground().label(hex);
            let headline = agreeing(
                &name,
                &format!("starts in {label}, from where it has no way to its side's home."),
            );
            let advice = "Open a way through the terrain, or move the unit.";
            report
                .warning(&NO_WAY_HOME, scenario.setup_path(unit), headline, advice)
                .mark_hexes([hex]);
        }
    }
}

/// For each side and way of moving among the units, the hexes from which a way leads home.
fn ways_home(board: &Board, chart: &Chart, units: &[UnitIx]) -> BTreeMap<(SideIx, usize), HexSet> {
    let movers: BTreeSet<_> = units
        .iter()
        .filter_map(|&unit| Some((board[unit].side?, board[unit].class)))
        .collect();
    let backward = true;
    movers
        .into_par_iter()
        .map(|(side, class)| {
            let home = board[side].home.iter().copied();
            let hexes = flood(board.ground(), chart, class, home, backward);
            ((side, class), hexes)
        })
        .collect()
}

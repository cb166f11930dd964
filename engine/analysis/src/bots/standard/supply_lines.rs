//! Where a side's units are supplied, and the hexes in which one unit would cut a line of supply.

use super::atlas::Atlas;
use super::stacks::Stacks;
use super::survey::{Cell, Survey};
use rustc_hash::FxHashMap;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Situation, SupplyTree};
use std::cmp::Reverse;

/// The share of its worth that a unit loses by being out of supply.
const UNSUPPLIED: f32 = 0.7;
/// The same for a line that the enemy has only the chance of cutting.
const GUARDING: f32 = 0.045;
/// No hex is worth more than this for the lines through it.
const DEAREST_CUT: f32 = 4.0;
/// Of the hexes with most lines through them, so many are put to the rules.
const MOST_TRIED: usize = 6;

#[derive(Default)]
pub(super) struct SupplyLines {
    /// Where the side's units are supplied, if they need to be.
    supplied: Option<SupplyTree>,
    /// What it is worth to stand in a hex, to cut the enemy's lines or to keep ours open.
    pub chokepoints: FxHashMap<u32, f32>,
}

impl SupplyLines {
    pub fn new(atlas: &Atlas, survey: &Survey, view: &View) -> Self {
        let situation = view.situation();
        let mut lines = Self::default();
        if situation.chart.rules.supply.is_none() {
            return lines;
        }
        let fighter = |stacks: &Stacks| stacks.fighter(view.board());
        let (Some(friend), Some(foe)) = (fighter(&survey.friends), fighter(&survey.foes)) else {
            return lines;
        };
        let is_in_our_reach = |index: u32| {
            let hex = atlas.hex(index);
            let layout = view.board().ground().layout;
            survey.friends.any_within(hex, 8, |stack| {
                !survey.is_settled[stack.fastest.index()]
                    && layout.distance(stack.hex, hex) as f32 <= stack.speed
            })
        };
        if let Some(his) = situation.supply_tree(foe) {
            let busy = busiest_hexes(atlas, &situation, &survey.foes, &his, is_in_our_reach);
            for (index, cut_off) in try_cuts(atlas, &situation, friend, &survey.foes, &his, busy) {
                lines.add(index, UNSUPPLIED * cut_off);
            }
        }
        if let Some(ours) = situation.supply_tree(friend) {
            let is_in_his_reach = |index: u32| survey.threats[index as usize].openness == 1.0;
            let busy = busiest_hexes(atlas, &situation, &survey.friends, &ours, is_in_his_reach);
            for (index, cut_off) in try_cuts(atlas, &situation, foe, &survey.friends, &ours, busy) {
                lines.add(index, GUARDING * cut_off);
            }
            lines.supplied = Some(ours);
        }
        lines
    }

    fn add(&mut self, index: u32, worth: f32) {
        *self.chokepoints.entry(index).or_default() += worth.min(DEAREST_CUT);
    }

    /// The share of its worth that a unit loses in a hex for want of supply. It opens its own hex
    /// where an enemy zone would close it, so there it is enough that the next is supplied.
    pub fn want_in(&self, atlas: &Atlas, index: u32, cell: Cell) -> f32 {
        let Some(supplied) = &self.supplied else {
            return 0.0;
        };
        let mut near = atlas.neighbours(index);
        if supplied.reaches(index) || (cell.is_in_zone && near.any(|it| supplied.reaches(it))) {
            0.0
        } else {
            UNSUPPLIED
        }
    }

    /// A friend has gone to a chokepoint, and those round it are no longer needed.
    pub fn take(&mut self, atlas: &Atlas, index: u32) {
        if self.chokepoints.remove(&index).is_some() {
            for next in atlas.neighbours(index) {
                self.chokepoints.remove(&next);
            }
        }
    }
}

/// The empty hexes through which most of an army's shortest lines of supply run.
fn busiest_hexes(
    atlas: &Atlas,
    situation: &Situation,
    army: &Stacks,
    tree: &SupplyTree,
    is_in_reach: impl Fn(u32) -> bool,
) -> Vec<u32> {
    let mut lines = vec![0_u32; atlas.around().len()];
    for stack in &army.all {
        lines[atlas.index(stack.hex) as usize] += 1;
    }
    for &index in tree.outward.iter().rev() {
        if let Some(next) = tree.next_from(index) {
            lines[next as usize] += lines[index as usize];
        }
    }
    let is_empty = |index: u32| {
        situation
            .position
            .stack(Place::Hex(atlas.hex(index)))
            .is_empty()
    };
    let mut hexes = tree.outward.clone();
    hexes.retain(|&index| lines[index as usize] > 0 && is_empty(index) && is_in_reach(index));
    hexes.sort_by_key(|&index| Reverse(lines[index as usize]));
    hexes.truncate(MOST_TRIED);
    hexes
}

/// Puts a raider in each hex in turn, and asks the rules how much of an army's worth is then cut off.
fn try_cuts(
    atlas: &Atlas,
    situation: &Situation,
    raider: UnitIx,
    army: &Stacks,
    before: &SupplyTree,
    hexes: Vec<u32>,
) -> Vec<(u32, f32)> {
    let mut position = situation.position.clone();
    let mut cuts = Vec::new();
    for index in hexes {
        position.put(situation.board, raider, Place::Hex(atlas.hex(index)));
        let raided = Situation {
            position: &position,
            ..*situation
        };
        let Some(after) = army
            .fighter(situation.board)
            .and_then(|it| raided.supply_tree(it))
        else {
            continue;
        };
        let mut cut_off = 0.0;
        for stack in &army.all {
            let at = atlas.index(stack.hex);
            if before.reaches(at) && !after.reaches(at) {
                let units = situation.combat_units(Place::Hex(stack.hex));
                cut_off += units.map(|it| atlas.worth.unit(situation, it)).sum::<f32>();
            }
        }
        if cut_off > 0.0 {
            cuts.push((index, cut_off));
        }
    }
    cuts
}

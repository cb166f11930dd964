//! Where the enemy could go in his next move, and what he could strike there.

use super::atlas::{Atlas, NONE};
use super::stacks::Stack;
use super::survey::Cell;
use sandtable_rules::board::Points;
use sandtable_rules::rules::Situation;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How much a foe counts for where only our zones of control keep him out. They may move, or break.
const LEAK: f32 = 0.34;

/// What the enemy could do about one hex.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    /// How sure it is that some foe could enter it, from 0 to 1.
    pub openness: f32,
    /// The attack strength that could enter it, and that of the strongest unit which could.
    pub entering: f32,
    pub strongest: f32,
    /// The attack strength that could come next to it.
    pub striking: f32,
    /// The strength that could join in from afar.
    pub supporting: f32,
}

/// One search serves for each foe in turn, so each mark is the number of the foe that made it.
struct ThreatSearch<'a> {
    atlas: &'a Atlas,
    cells: &'a [Cell],
    threats: Vec<Threat>,
    foe_number: u32,
    entered_by: Vec<u32>,
    struck_by: Vec<u32>,
    /// The least cost to each hex that the foe has been offered, with his number.
    costs: Vec<(u32, u32)>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// The hexes in which our zones have halted him, with the cost so far.
    halts: Vec<(u32, u32)>,
}

/// The threat to each hex.
pub(super) fn threats(
    atlas: &Atlas,
    situation: &Situation,
    cells: &[Cell],
    foes: &[&Stack],
) -> Vec<Threat> {
    let mut search = ThreatSearch {
        atlas,
        cells,
        threats: vec![Threat::default(); cells.len()],
        foe_number: 0,
        entered_by: vec![0; cells.len()],
        struck_by: vec![0; cells.len()],
        costs: vec![(0, 0); cells.len()],
        open: BinaryHeap::new(),
        halts: Vec::new(),
    };
    for foe in foes {
        search.follow(situation, foe);
    }
    search.threats
}

impl ThreatSearch<'_> {
    fn follow(&mut self, situation: &Situation, foe: &Stack) {
        self.foe_number += 1;
        let ground = situation.board.ground();
        let zones = &situation.chart.rules.zoc;
        let class = situation.board[foe.fastest].class;
        let steps = situation.chart.steps(ground, class);
        let allowance = (foe.speed * Points::ONE.scaled() as f32) as u32;
        let start = ground.index(foe.hex) as u32;
        let is_locked = zones.lock && self.cells[start as usize].is_beside_friend;
        self.open.push(Reverse((0, start)));
        while let Some(Reverse((cost, index))) = self.open.pop() {
            if self.has_entered(index) {
                continue;
            }
            self.enter(index, foe, 1.0);
            let is_in_zone = self.cells[index as usize].is_beside_friend;
            if is_locked || (zones.stop && is_in_zone && index != start) {
                self.halts.push((cost, index));
            } else {
                self.step_on(steps, cost, index, allowance);
            }
        }
        // He counts for less in the hexes beyond our zones.
        while let Some((cost, index)) = self.halts.pop() {
            self.step_on(steps, cost, index, allowance);
        }
        while let Some(Reverse((cost, index))) = self.open.pop() {
            if !self.has_entered(index) {
                self.enter(index, foe, LEAK);
                self.step_on(steps, cost, index, allowance);
            }
        }
        if foe.support > 0.0 {
            self.add_support(situation, foe);
        }
    }

    fn step_on(&mut self, steps: &[[u32; 6]], so_far: u32, from: u32, allowance: u32) {
        let around = self.atlas.around()[from as usize];
        for (to, step) in around.into_iter().zip(steps[from as usize]) {
            let cost = so_far.saturating_add(step);
            if to == NONE || cost > allowance {
                continue;
            }
            let (offered_to, least) = self.costs[to as usize];
            if offered_to != self.foe_number || cost < least {
                self.costs[to as usize] = (self.foe_number, cost);
                self.open.push(Reverse((cost, to)));
            }
        }
    }

    fn has_entered(&self, index: u32) -> bool {
        self.entered_by[index as usize] == self.foe_number
    }

    /// Adds a share of the foe's strength to the threat to a hex, and to those next to it.
    fn enter(&mut self, index: u32, foe: &Stack, share: f32) {
        self.entered_by[index as usize] = self.foe_number;
        let attack = share * (foe.attack - foe.support);
        let threat = &mut self.threats[index as usize];
        threat.openness = threat.openness.max(share);
        threat.entering += attack;
        threat.strongest = threat.strongest.max(foe.strongest);
        for next in self.atlas.around()[index as usize] {
            if next != NONE && self.struck_by[next as usize] != self.foe_number {
                self.struck_by[next as usize] = self.foe_number;
                self.threats[next as usize].striking += attack;
            }
        }
    }

    /// Guns are taken to bear on what they would have in range after a step or two.
    fn add_support(&mut self, situation: &Situation, foe: &Stack) {
        const FURTHEST: i32 = 12;
        let ground = situation.board.ground();
        let range = (foe.range + foe.speed as i32 / 2).min(FURTHEST);
        for hex in ground.layout.disc(foe.hex, range) {
            if ground.in_frame(hex) {
                self.threats[ground.index(hex)].supporting += foe.support;
            }
        }
    }
}

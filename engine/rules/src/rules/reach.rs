//! Where a move can go, and by which path.

use super::{March, Refusal, Situation};
use crate::board::{Chart, HexSet, Place, Points};
use indexmap::IndexMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::Ground;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// The best way to one place.
#[derive(Clone, Debug)]
pub struct Destination {
    /// The most movement points that any of the units spends on the way.
    pub cost: Points,
    pub boxes: u32,
    /// Delay rolls and morale checks on the way.
    pub rolls: u32,
    /// Whether the move ends there, in an enemy zone of control.
    pub halts: bool,
    /// Whether the units would have to move on from there (R7).
    pub is_in_passing: bool,
    node: usize,
}

#[derive(Debug)]
struct Node {
    march: March,
    rolls: u32,
    before: Option<usize>,
}

impl Node {
    fn is_no_worse_than(&self, other: &Node) -> bool {
        self.rolls <= other.rolls
            && self.march.boxes_moved <= other.march.boxes_moved
            && self
                .march
                .spent()
                .zip(other.march.spent())
                .all(|(ours, theirs)| ours <= theirs)
    }
}

#[derive(Debug)]
pub struct Reach {
    nodes: Vec<Node>,
    /// Every place but the one where the move stands.
    pub places: IndexMap<Place, Destination>,
}

impl Reach {
    /// The move as it stands.
    pub fn start(&self) -> &March {
        &self.nodes[0].march
    }

    /// The steps to a place: those with fewest rolls, and of these the cheapest.
    pub fn path(&self, to: Place) -> Option<Vec<Place>> {
        let back = std::iter::successors(Some(self.places.get(&to)?.node), |&node| {
            self.nodes[node].before
        });
        let mut path: Vec<_> = back.map(|node| self.nodes[node].march.at).collect();
        path.pop();
        path.reverse();
        Some(path)
    }
}

impl Situation<'_> {
    /// Units that move differently have no one cheapest path, so a way is dropped only where
    /// another is no worse for every one of them.
    pub fn reach(&self, start: March) -> Reach {
        let mut reach = Reach {
            nodes: vec![Node {
                march: start,
                rolls: 0,
                before: None,
            }],
            places: IndexMap::new(),
        };
        let mut queue = BinaryHeap::from([Reverse((0, Points::default(), 0, 0))]);
        let mut settled: HashMap<_, Vec<usize>> = HashMap::new();
        while let Some(Reverse((rolls, cost, boxes, index))) = queue.pop() {
            let march = reach.nodes[index].march.clone();
            let rivals = settled.entry((march.at, march.came_from)).or_default();
            if rivals
                .iter()
                .any(|&rival| reach.nodes[rival].is_no_worse_than(&reach.nodes[index]))
            {
                continue;
            }
            rivals.push(index);
            if march.at != reach.start().at {
                reach.places.entry(march.at).or_insert(Destination {
                    cost,
                    boxes,
                    rolls,
                    halts: march.halt.is_some(),
                    is_in_passing: !self.can_stay(&march),
                    node: index,
                });
            }
            let rolls = rolls + u32::from(self.roll_to_leave(&march).is_some());
            for next in self
                .next_to(march.at)
                .into_iter()
                .filter_map(|to| self.step(&march, to).ok())
            {
                let cost = next
                    .spent()
                    .zip(reach.start().spent())
                    .map(|(now, before)| now.minus(before))
                    .max()
                    .unwrap_or_default();
                let rolls = rolls + self.checks_on_entering(&next).len() as u32;
                queue.push(Reverse((
                    rolls,
                    cost,
                    next.boxes_moved - reach.start().boxes_moved,
                    reach.nodes.len(),
                )));
                reach.nodes.push(Node {
                    march: next,
                    rolls,
                    before: Some(index),
                });
            }
        }
        reach
    }

    /// Why a move has nowhere to go: what stops the first step that it faces.
    pub fn why_halted(&self, march: &March) -> Option<Refusal> {
        let refusals = self
            .next_to(march.at)
            .into_iter()
            .filter_map(|to| self.step(march, to).err());
        refusals.min_by_key(|refusal| {
            matches!(refusal, Refusal::FacesAway(..) | Refusal::FacesToward(..))
        })
    }

    /// Why a place is out of reach: what stops the best attempt at it.
    pub fn why_not(&self, reach: &Reach, to: Place) -> Refusal {
        let ends =
            std::iter::once(0).chain(reach.places.values().map(|destination| destination.node));
        let mut beside = ends
            .map(|node| &reach.nodes[node].march)
            .filter(|march| self.next_to(march.at).contains(&to));
        beside
            .find_map(|march| self.step(march, to).err())
            .unwrap_or_else(|| match (reach.start().at, to) {
                (Place::Hex(_), Place::Box(_)) => Refusal::NoWayBack,
                (Place::Box(_), _) if !self.is_group(reach.start().units()) => Refusal::NotAGroup,
                _ => Refusal::OutOfReach(to),
            })
    }
}

/// The hexes that terrain lets one way of moving get to from any start in any number of turns; or,
/// `backward`, get from to any start.
pub fn flood(
    ground: &Ground,
    chart: &Chart,
    class: usize,
    starts: impl IntoIterator<Item = Hex>,
    backward: bool,
) -> HexSet {
    chart
        .passages(ground, class)
        .spread(starts, &HexSet::none(ground), None, backward)
}

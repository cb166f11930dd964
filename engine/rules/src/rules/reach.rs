//! Where a move can go, and by which path.

use super::{March, Refusal, Situation};
use crate::board::{Chart, HexSet, Place, Points};
use indexmap::IndexMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::Ground;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// Every place that a move can get to.
#[derive(Debug)]
pub struct Reach {
    /// Every way that the search tried. The first is the move as it stands.
    ways: Vec<Way>,
    /// Every place but the one where the move stands.
    pub places: IndexMap<Place, Destination>,
}

/// The best way to one place.
#[derive(Clone, Debug)]
pub struct Destination {
    /// The most movement points that any of the units spends on the way.
    pub cost: Points,
    /// How many boxes of a track the way enters.
    pub boxes: u32,
    /// The delay rolls and morale checks on the way.
    pub rolls: u32,
    /// Whether the move ends there, in an enemy zone of control.
    pub halts: bool,
    /// R7: whether the units would have to move on from there.
    pub is_in_passing: bool,
    way: usize,
}

/// The move after some steps.
#[derive(Debug)]
struct Way {
    march: March,
    rolls: u32,
    /// The way that is one step shorter.
    before: Option<usize>,
}

/// A way that has yet to be followed. The order of the fields is the order of preference.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    rolls: u32,
    cost: Points,
    boxes: u32,
    way: usize,
}

impl Way {
    fn is_no_worse_than(&self, other: &Way) -> bool {
        let mut spent = self.march.spent().zip(other.march.spent());
        self.rolls <= other.rolls
            && self.march.boxes_moved <= other.march.boxes_moved
            && spent.all(|(ours, theirs)| ours <= theirs)
    }
}

impl Reach {
    /// The move as it stands.
    pub fn start(&self) -> &March {
        &self.ways[0].march
    }

    /// The steps to a place: those with fewest rolls, and of these the cheapest.
    pub fn path(&self, to: Place) -> Option<Vec<Place>> {
        let mut way = &self.ways[self.places.get(&to)?.way];
        let mut path = Vec::new();
        while let Some(before) = way.before {
            path.push(way.march.at);
            way = &self.ways[before];
        }
        path.reverse();
        Some(path)
    }

    fn add_way(&mut self, way: Way) -> Queued {
        let spent = way.march.spent().zip(self.start().spent());
        let cost = spent.map(|(now, before)| now.minus(before)).max();
        let queued = Queued {
            rolls: way.rolls,
            cost: cost.unwrap_or_default(),
            boxes: way.march.boxes_moved - self.start().boxes_moved,
            way: self.ways.len(),
        };
        self.ways.push(way);
        queued
    }
}

impl Situation<'_> {
    /// Searches outward from a move, best way first. Units that move differently have no one
    /// cheapest path, so a way is dropped only where another is no worse for every one of them.
    pub fn reach(&self, start: March) -> Reach {
        let mut reach = Reach {
            ways: vec![Way {
                march: start,
                rolls: 0,
                before: None,
            }],
            places: IndexMap::new(),
        };
        let mut queue = BinaryHeap::from([Reverse(Queued::default())]);
        let mut followed: HashMap<_, Vec<usize>> = HashMap::new();
        while let Some(Reverse(best)) = queue.pop() {
            let way = &reach.ways[best.way];
            let march = way.march.clone();
            let rivals = followed.entry((march.at, march.came_from)).or_default();
            let is_no_worse = |&rival: &usize| reach.ways[rival].is_no_worse_than(way);
            if rivals.iter().any(is_no_worse) {
                continue;
            }
            rivals.push(best.way);
            if march.at != reach.start().at {
                reach.places.entry(march.at).or_insert(Destination {
                    cost: best.cost,
                    boxes: best.boxes,
                    rolls: best.rolls,
                    halts: march.halt.is_some(),
                    is_in_passing: !self.can_stay(&march),
                    way: best.way,
                });
            }
            let delay_rolls = u32::from(self.roll_to_leave(&march).is_some());
            for to in self.next_to(march.at) {
                let Ok(next) = self.step(&march, to) else {
                    continue;
                };
                let queued = reach.add_way(Way {
                    rolls: best.rolls + delay_rolls + self.checks_on_entering(&next),
                    march: next,
                    before: Some(best.way),
                });
                queue.push(Reverse(queued));
            }
        }
        reach
    }

    /// Why a move has nowhere to go: what stops the first step that it faces.
    pub fn why_halted(&self, march: &March) -> Option<Refusal> {
        let faces_elsewhere = |refusal: &Refusal| {
            matches!(refusal, Refusal::FacesAway(..) | Refusal::FacesToward(..))
        };
        self.next_to(march.at)
            .into_iter()
            .filter_map(|to| self.step(march, to).err())
            .min_by_key(faces_elsewhere)
    }

    /// Why a place is out of reach: what stops the best attempt at it.
    pub fn why_not(&self, reach: &Reach, to: Place) -> Refusal {
        let start = reach.start();
        let destinations = reach.places.values();
        let ends = destinations.map(|destination| &reach.ways[destination.way].march);
        for march in std::iter::once(start).chain(ends) {
            if self.next_to(march.at).contains(&to)
                && let Err(refusal) = self.step(march, to)
            {
                return refusal;
            }
        }
        match (start.at, to) {
            (Place::Hex(_), Place::Box(_)) => Refusal::NoWayBack,
            (Place::Box(_), _) if !self.is_group(start.units()) => Refusal::NotAGroup,
            _ => Refusal::OutOfReach(to),
        }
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
    let passages = chart.passages(ground, class);
    passages.spread(starts, &HexSet::new(ground), None, backward)
}

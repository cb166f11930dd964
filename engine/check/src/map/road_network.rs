//! The roads, or the railways, as a network: its pieces, and the ends at which they stop.

use kurbo::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::{Cost, Ground, MoveCost, Reading, RoadId, RoadLook, TerrainLook};

/// A hex that a road enters and does not leave.
#[derive(Clone, Copy)]
pub(super) struct RoadEnd {
    pub hex: Hex,
    /// The way that the road runs as it arrives, of length 1.
    pub heading: Vec2,
    /// Its place in the game's table of roads.
    pub kind: usize,
    /// It has no reason to stop: it neither leaves the map, nor comes to a village, a named place
    /// or a shore.
    pub is_loose: bool,
}

/// All the roads of a map, or all its railways. Bridges and fords belong to both.
pub(super) struct RoadNetwork<'a> {
    reading: &'a Reading,
    /// For each kind of road, whether it is of this network.
    has_kind: Vec<bool>,
    /// For each terrain, whether it is a village or the like.
    built_up_terrains: Vec<bool>,
    /// Every end, loose or not, in the order of the hexes.
    pub ends: Vec<RoadEnd>,
    /// The hexes of each piece that has a loose end. No other piece needs to be traced.
    pub pieces: Vec<Vec<Hex>>,
    piece_by_hex: FxHashMap<Hex, usize>,
}

impl<'a> RoadNetwork<'a> {
    /// Railways are a network of their own, since a road is not meant to join one.
    pub fn all(reading: &'a Reading) -> Vec<Self> {
        let looks: Vec<_> = reading
            .game
            .roads
            .iter()
            .map(|(id, kind)| kind.look_as(id))
            .collect();
        let is_crossing = |look| matches!(look, RoadLook::Bridge | RoadLook::Ford);
        let terrains = reading.game.terrain.iter();
        let built_up_terrains: Vec<_> = terrains
            .map(|(id, terrain)| terrain.look_as(id).is_some_and(TerrainLook::is_built_up))
            .collect();
        let mut networks = Vec::new();
        for is_railway in [false, true] {
            let is_own = |look| !is_crossing(look) && (look == RoadLook::Railway) == is_railway;
            if looks.iter().any(|&look| is_own(look)) {
                let has_kind = looks
                    .iter()
                    .map(|&look| is_own(look) || is_crossing(look))
                    .collect();
                let mut network = Self {
                    reading,
                    has_kind,
                    built_up_terrains: built_up_terrains.clone(),
                    ends: Vec::new(),
                    pieces: Vec::new(),
                    piece_by_hex: Default::default(),
                };
                network.find_ends(|kind| is_own(looks[kind]));
                network.trace_pieces();
                networks.push(network);
            }
        }
        networks
    }

    fn ground(&self) -> &'a Ground {
        &self.reading.ground
    }

    fn kinds_over(&self, side: Hexside) -> impl Iterator<Item = usize> {
        self.ground()
            .roads(side)
            .iter()
            .copied()
            .filter(|&kind| self.has_kind[kind])
    }

    /// The hexes that the network leads to from a hex.
    pub fn joined_to(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        let is_joined = move |&next: &Hex| {
            self.kinds_over(Hexside::between(hex, next))
                .next()
                .is_some()
        };
        self.ground().neighbours(hex).filter(is_joined)
    }

    /// A bridge or a ford that no road leads to has no end, since it is all that it is meant to be.
    fn find_ends(&mut self, is_road: impl Fn(usize) -> bool) {
        let ground = self.ground();
        let links = self.count_links();
        let mut ends = Vec::new();
        for index in (0..links.len()).filter(|&index| links[index] == 1) {
            let hex = ground.hex_at(index);
            let Some(before) = self.joined_to(hex).next() else {
                continue;
            };
            let lead_in = [hex].into_iter().chain(self.joined_to(before));
            let mut kinds =
                lead_in.flat_map(|next| self.kinds_over(Hexside::between(before, next)));
            let Some(kind) = kinds.find(|&kind| is_road(kind)) else {
                continue;
            };
            let step = ground.layout.centre(hex) - ground.layout.centre(before);
            let ahead = ground.layout.hex_at(ground.layout.centre(hex) + step);
            ends.push(RoadEnd {
                hex,
                heading: step.normalize(),
                kind,
                is_loose: !self.has_reason_to_stop(before, hex, ahead, &links),
            });
        }
        self.ends = ends;
    }

    /// For each hex, by its index, how many of its sides the network crosses.
    fn count_links(&self) -> Vec<u8> {
        let ground = self.ground();
        let mut links = vec![0; ground.area()];
        for (side, kinds) in ground.all_roads_with_kinds() {
            if kinds.iter().any(|&kind| self.has_kind[kind]) {
                for hex in side.hexes().into_iter().filter(|&hex| ground.in_frame(hex)) {
                    links[ground.index(hex)] += 1;
                }
            }
        }
        links
    }

    /// Whether a road that comes from `before` rightly ends in `hex`, short of `ahead`.
    fn has_reason_to_stop(&self, before: Hex, hex: Hex, ahead: Hex, links: &[u8]) -> bool {
        let ground = self.ground();
        let leaves_map =
            !ground.contains(ahead) || (ground.is_edge(hex) && !ground.is_edge(before));
        // Many maps draw no roads within a village.
        let is_at_rim = ground
            .neighbours(hex)
            .any(|next| self.is_built_up(next) && links[ground.index(next)] == 0);
        leaves_map || is_at_rim || self.is_destination(hex) || !self.is_open(&[hex, ahead])
    }

    fn trace_pieces(&mut self) {
        let loose: Vec<_> = self
            .ends
            .iter()
            .filter(|end| end.is_loose)
            .map(|end| end.hex)
            .collect();
        for start in loose {
            if self.piece_by_hex.contains_key(&start) {
                continue;
            }
            let mut hexes = Vec::new();
            let mut waiting = vec![start];
            while let Some(hex) = waiting.pop() {
                if self.piece_by_hex.insert(hex, self.pieces.len()).is_none() {
                    hexes.push(hex);
                    waiting.extend(self.joined_to(hex));
                }
            }
            self.pieces.push(hexes);
        }
    }

    /// Whether the network leads from one hex to another in so many steps, or fewer.
    pub fn leads_to(&self, from: Hex, to: Hex, steps: usize) -> bool {
        let mut reached = FxHashSet::from_iter([from]);
        for _ in 0..steps {
            let further: Vec<_> = reached
                .iter()
                .flat_map(|&hex| self.joined_to(hex))
                .collect();
            reached.extend(further);
        }
        reached.contains(&to)
    }

    /// The place among [`Self::pieces`] of the one that runs through a hex.
    pub fn piece_of(&self, hex: Hex) -> Option<usize> {
        self.piece_by_hex.get(&hex).copied()
    }

    /// Whether there is a road besides this piece.
    pub fn has_more_than(&self, piece: usize) -> bool {
        self.ends
            .iter()
            .any(|end| self.piece_of(end.hex) != Some(piece))
    }

    /// Whether a kind of road is of this network.
    pub fn has(&self, kind: &RoadId) -> bool {
        self.reading
            .game
            .roads
            .get_index_of(kind)
            .is_some_and(|kind| self.has_kind[kind])
    }

    /// Whether a hex is built up or has a name.
    pub fn is_destination(&self, hex: Hex) -> bool {
        let Reading { game, ground, .. } = self.reading;
        game.map
            .as_ref()
            .is_some_and(|map| map.labels.contains_key(&ground.label(hex)))
            || self.is_built_up(hex)
    }

    pub fn is_built_up(&self, hex: Hex) -> bool {
        self.ground()
            .terrain(hex)
            .iter()
            .any(|&kind| self.built_up_terrains[kind])
    }

    /// Whether a hex is missing, or closed to every unit.
    fn is_closed(&self, hex: Hex) -> bool {
        let Reading { game, ground, .. } = self.reading;
        let mut terrains = ground
            .terrain(hex)
            .iter()
            .filter_map(|&kind| game.terrain.get_index(kind));
        !ground.contains(hex) || terrains.any(|(_, terrain)| bars_all(terrain.cost.as_ref()))
    }

    /// Whether some unit could walk along these hexes with no road.
    pub fn is_open(&self, way: &[Hex]) -> bool {
        let Reading { game, ground, .. } = self.reading;
        let crossed = way
            .windows(2)
            .flat_map(|step| ground.hexside(Hexside::between(step[0], step[1])));
        let mut hexsides = crossed.filter_map(|&(kind, _)| game.hexsides.get_index(kind));
        !way.iter().any(|&hex| self.is_closed(hex))
            && !hexsides.any(|(_, kind)| bars_all(kind.cost.as_ref()))
    }
}

fn bars_all(cost: Option<&MoveCost>) -> bool {
    let is_forbidden = |cost: &Cost| matches!(cost, Cost::Forbidden(_));
    match cost {
        Some(MoveCost::Same(cost)) => is_forbidden(cost),
        Some(MoveCost::ByClass(costs)) => !costs.is_empty() && costs.values().all(is_forbidden),
        None => false,
    }
}

//! Rivers, streams and canals that are in pieces.

use crate::machinery::{Aspect, Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::{Path, Verb};
use sandtable_format::hex::{Corner, Hexside};
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    HexsideId, HexsideLook, Kind, Reading, TerrainLook, parse_hexside, paths,
};

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&RIVER_IN_PIECES]).blind_to(&[
    Aspect::Terrain,
    Aspect::TerrainsInUse,
    Aspect::PlaceNames,
    Aspect::SetUp,
    Aspect::StartHexes,
    Aspect::Figures,
]);

pub(crate) const RIVER_IN_PIECES: Code = Code {
    name: "river-in-pieces",
    chapter: Chapter::Map,
    severities: &[Severity::Hint],
    means: "A river, a stream or a canal stops, and goes on again at most three hexsides further. \
        A gap that has a road, a ford or any other kind of hexside in it is taken to be meant.",
    matters: "Units cross at the gap as if there were no water. Moving or erasing hexes often \
        leaves one.",
    cure: "Draw the water across the gap. Dismiss it for a ford, or for two springs that lie close \
        together.",
    rests_on: &[Part::Ground],
};

/// How many hexsides a gap may be wide.
const WIDEST_GAP: usize = 3;
/// The two ends of a stream that is no longer than this, in hexsides, may lie close together with
/// no gap between.
const LONGEST_BEND: usize = 24;

/// The corner at which water stops on dry land.
#[derive(Clone, Copy)]
struct RiverEnd {
    corner: Corner,
    last_side: Hexside,
    /// Its place in the game's table of hexsides.
    kind: usize,
}

/// Bare hexsides that lead from one end of water to another.
struct Gap {
    from: RiverEnd,
    to: Corner,
    sides: Vec<Hexside>,
}

struct Rivers<'a> {
    reading: &'a Reading,
    /// For each kind of hexside.
    is_water: Vec<bool>,
}

fn run(in_force: &InForce, report: &mut Report) {
    let reading = &*in_force.reading;
    let kinds = reading.game.hexsides.iter();
    let is_water = kinds
        .map(|(id, kind)| kind.look_as(id).is_some_and(HexsideLook::is_water))
        .collect();
    let rivers = Rivers { reading, is_water };
    let ends = rivers.ends();
    let corners: FxHashSet<_> = ends.iter().map(|end| end.corner).collect();
    let mut gaps: Vec<_> = ends
        .iter()
        .filter_map(|end| rivers.gap_from(end, &corners))
        .collect();
    // A narrow gap is the likelier reading of an end that has two.
    gaps.sort_by_key(|gap| gap.sides.len());
    let mut told = FxHashSet::default();
    let mut paths_by_side = None;
    for gap in gaps {
        if told.contains(&gap.from.corner) || told.contains(&gap.to) {
            continue;
        }
        told.extend([gap.from.corner, gap.to]);
        let paths_by_side = paths_by_side.get_or_insert_with(|| hexside_paths(reading));
        report_gap(reading, &gap, paths_by_side, report);
    }
}

impl Rivers<'_> {
    fn has_water(&self, side: Hexside) -> bool {
        let kinds = self.reading.ground.hexside(side);
        kinds.iter().any(|&(kind, _)| self.is_water[kind])
    }

    /// Where water stops on dry land, in the order of the corners.
    fn ends(&self) -> Vec<RiverEnd> {
        let ground = &self.reading.ground;
        let mut ends = Vec::new();
        for (last_side, kinds) in ground.all_hexsides() {
            let Some(&(kind, _)) = kinds.iter().find(|&&(kind, _)| self.is_water[kind]) else {
                continue;
            };
            let Some(corners) = ground.layout.ends(last_side) else {
                continue;
            };
            for corner in corners {
                let mut onward = ground
                    .layout
                    .spokes(corner)
                    .into_iter()
                    .filter(|&side| side != last_side);
                if onward.all(|side| !self.has_water(side)) && self.is_dry_land(corner) {
                    ends.push(RiverEnd {
                        corner,
                        last_side,
                        kind,
                    });
                }
            }
        }
        ends.sort_by_key(|end| end.corner);
        ends
    }

    /// A river rightly ends at the map's edge, in open water and in a marsh.
    fn is_dry_land(&self, corner: Corner) -> bool {
        let Reading { game, ground, .. } = self.reading;
        let kinds = corner
            .hexes()
            .into_iter()
            .flat_map(|hex| ground.terrain(hex));
        let mut looks = kinds
            .filter_map(|&kind| game.terrain.get_index(kind))
            .filter_map(|(id, terrain)| terrain.look_as(id));
        corner.hexes().into_iter().all(|hex| ground.contains(hex))
            && !looks.any(TerrainLook::is_wet)
    }

    fn far_end(&self, side: Hexside, from: Corner) -> Option<Corner> {
        self.reading
            .ground
            .layout
            .ends(side)?
            .into_iter()
            .find(|&end| end != from)
    }

    /// The gap to the nearest other end that bare hexsides lead to.
    fn gap_from(&self, end: &RiverEnd, ends: &FxHashSet<Corner>) -> Option<Gap> {
        let ground = &self.reading.ground;
        let mut ways = vec![(end.corner, Vec::new())];
        for _ in 0..WIDEST_GAP {
            let mut longer = Vec::new();
            for (corner, sides) in &ways {
                for side in ground.layout.spokes(*corner) {
                    if !self.has_water(side)
                        && !sides.contains(&side)
                        && let Some(next) = self.far_end(side, *corner)
                    {
                        longer.push((next, [&sides[..], &[side]].concat()));
                    }
                }
            }
            ways = longer;
            let found = ways
                .iter()
                .find(|(corner, _)| ends.contains(corner) && !self.flows_to(end.corner, *corner));
            if let Some((corner, sides)) = found {
                let is_bare = |&side: &Hexside| {
                    ground.hexside(side).is_empty() && ground.roads(side).is_empty()
                };
                // A road or another kind of hexside shows that the gap is meant.
                if !sides.iter().all(is_bare) {
                    return None;
                }
                return Some(Gap {
                    from: *end,
                    to: *corner,
                    sides: sides.clone(),
                });
            }
        }
        None
    }

    /// Whether a short stretch of water joins two corners.
    fn flows_to(&self, from: Corner, to: Corner) -> bool {
        let mut seen = FxHashSet::from_iter([from]);
        let mut front = vec![from];
        for _ in 0..LONGEST_BEND {
            for corner in std::mem::take(&mut front) {
                for side in self.reading.ground.layout.spokes(corner) {
                    if self.has_water(side)
                        && let Some(next) = self.far_end(side, corner)
                        && seen.insert(next)
                    {
                        front.push(next);
                    }
                }
            }
        }
        seen.contains(&to)
    }
}

/// Where the file has each hexside.
fn hexside_paths(reading: &Reading) -> FxHashMap<Hexside, Path> {
    let mut by_side = FxHashMap::default();
    let Some(map) = &reading.game.map else {
        return by_side;
    };
    for (kind, pairs) in map.hexsides.iter() {
        let list = paths::map_hexsides(kind);
        for (index, pair) in pairs.iter().enumerate() {
            if let Some((a, b)) = parse_hexside(reading.ground.numbering, pair) {
                by_side.insert(Hexside::between(a, b), list.member(index));
            }
        }
    }
    by_side
}

fn report_gap(
    reading: &Reading,
    gap: &Gap,
    paths_by_side: &FxHashMap<Hexside, Path>,
    report: &mut Report,
) {
    let Reading { game, ground, .. } = reading;
    let kind: HexsideId = game.ids(Kind::Hexside)[gap.from.kind].into();
    let list = paths::map_hexsides(&kind);
    let noun = game.name_of(Kind::Hexside, &kind).to_lowercase();
    let labels = |side: &Hexside| side.hexes().map(|hex| ground.numbering.label(hex));
    let headline = format!(
        "The {noun} has a gap between {}.",
        labels(&gap.sides[0]).join(" and ")
    );
    let path = paths_by_side
        .get(&gap.from.last_side)
        .unwrap_or(&list)
        .clone();
    let insertions = gap
        .sides
        .iter()
        .map(|side| (list.clone(), Verb::Insert(labels(side).join("/").into())));
    let title = format!("Draw the {noun} across the gap");
    let advice = "Draw it across, unless units are meant to pass there.";
    report
        .hint(&RIVER_IN_PIECES, path, headline, advice)
        .mark_hexes(gap.sides[0].hexes())
        .propose(Fix::new(title, insertions));
}

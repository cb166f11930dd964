//! Roads and railways that are in pieces. Every finding starts from a road that stops for no
//! reason.

use super::road_network::{RoadEnd, RoadNetwork};
use crate::machinery::{Chapter, Check, Code, Finding, Fix, Part, Report, Run, Severity};
use indexmap::IndexSet;
use kurbo::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::Verb;
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Kind, Reading, RoadId, paths};
use std::cell::OnceCell;

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&ROAD_IN_PIECES]);

pub(crate) const ROAD_IN_PIECES: Code = Code {
    name: "road-in-pieces",
    chapter: Chapter::Map,
    severities: &[Severity::Hint],
    means: "A road or a railway stops in open country a little short of another, or a piece of it \
        joins nothing. A road may end at the map's edge, a village, a named place or a shore, and \
        at a river that cannot be crossed.",
    matters: "Units lose the road's rate at the gap. Moving or erasing hexes often leaves one.",
    cure: "Draw the road across the gap, or erase the stray piece. Dismiss it for a road that is \
        meant to stop.",
    rests_on: &[Part::Ground],
};

/// How far apart, in hexes, the loose ends of two pieces may be if they point at each other.
const WIDEST_GAP: i32 = 6;
/// How far apart they may be if they do not, or if they are of one piece, which joins them the long
/// way round.
const NARROW_GAP: i32 = 3;
/// How far a loose end may be from any other part of a road that it seems to miss.
const NEAR_MISS: i32 = 2;
/// Two hexes that are this near to each other by road are of a fork or a bend, and have no gap
/// between them.
const SHORT_WAY_ROUND: usize = 5;

/// Hexes with no road between them, from a loose end to the road that it should join.
struct Gap {
    end: RoadEnd,
    /// The shortest ways across that are open. Each has both ends of the gap.
    ways: Vec<Vec<Hex>>,
    to: Hex,
    /// How nearly the roads point across it: the higher, the straighter. `None` if either points
    /// away.
    aim: Option<f64>,
    is_between_loose_ends: bool,
}

fn run(in_force: &InForce, report: &mut Report) {
    let reading = &*in_force.reading;
    for network in RoadNetwork::all(reading) {
        if !network.pieces.is_empty() {
            check_network(reading, &network, report);
        }
    }
}

/// One cut leaves two loose ends and often a stray piece, so the likeliest reading goes first.
fn check_network(reading: &Reading, network: &RoadNetwork, report: &mut Report) {
    let mut reporter = Reporter {
        reading,
        network,
        chains: OnceCell::new(),
        told_ends: Default::default(),
        told_pieces: Default::default(),
        joined_pieces: Default::default(),
    };
    let gaps = find_gaps(reading, network);
    for gap in &gaps {
        if gap.aim.is_some() && gap.is_between_loose_ends && !reporter.has_told_an_end_of(gap) {
            reporter.report_gap(gap, report);
        }
    }
    for piece in 0..network.pieces.len() {
        if !reporter.told_pieces.contains(&piece) && is_stray(reading, network, piece) {
            reporter.report_stray(piece, report);
        }
    }
    for gap in &gaps {
        if !reporter.has_told_an_end_of(gap) && !reporter.has_joined_pieces_beside(gap) {
            reporter.report_gap(gap, report);
        }
    }
}

/// Every gap from a loose end, the shortest and straightest first.
fn find_gaps(reading: &Reading, network: &RoadNetwork) -> Vec<Gap> {
    let ends: FxHashMap<_, _> = network.ends.iter().map(|end| (end.hex, end)).collect();
    let mut gaps = Vec::new();
    for &end in network.ends.iter().filter(|end| end.is_loose) {
        for to in reading.ground.layout.disc(end.hex, WIDEST_GAP) {
            if let Some(gap) = gap_between(reading, network, end, to, ends.get(&to).copied()) {
                gaps.push(gap);
            }
        }
    }
    let length = |gap: &Gap| gap.ways[0].len();
    let straightness = |gap: &Gap| gap.aim.unwrap_or(0.0);
    gaps.sort_by(|a, b| {
        length(a)
            .cmp(&length(b))
            .then(straightness(b).total_cmp(&straightness(a)))
    });
    gaps
}

/// The gap from a loose end to a hex, if it looks like one. `other_end` is the end in that hex.
fn gap_between(
    reading: &Reading,
    network: &RoadNetwork,
    end: RoadEnd,
    to: Hex,
    other_end: Option<&RoadEnd>,
) -> Option<Gap> {
    let distance = reading.ground.layout.distance(end.hex, to);
    let is_near_road = || distance <= NEAR_MISS && network.joined_to(to).count() >= 2;
    if to == end.hex || (other_end.is_none() && !is_near_road()) {
        return None;
    }
    let aim = aim(reading, &end, to, other_end.map(|other| other.heading));
    let is_one_piece = network.piece_of(to) == network.piece_of(end.hex);
    if is_one_piece && aim.is_none() {
        return None;
    }
    let is_between_loose_ends = other_end.is_some_and(|other| other.is_loose);
    let widest = if !is_between_loose_ends {
        NEAR_MISS
    } else if is_one_piece || aim.is_none() {
        NARROW_GAP
    } else {
        WIDEST_GAP
    };
    if distance > widest || (is_one_piece && network.leads_to(end.hex, to, SHORT_WAY_ROUND)) {
        return None;
    }
    let ways = open_ways(reading, network, end.hex, to);
    if ways.is_empty() {
        return None;
    }
    Some(Gap {
        end,
        ways,
        to,
        aim,
        is_between_loose_ends,
    })
}

/// How nearly the roads point across a gap. `heading` is that of the road that ends at `to`. A road
/// that runs on through `to` has none.
fn aim(reading: &Reading, from: &RoadEnd, to: Hex, heading: Option<Vec2>) -> Option<f64> {
    // A right angle, whatever the rounding.
    const SIDEWAYS: f64 = 0.01;
    let layout = reading.ground.layout;
    let across = (layout.centre(to) - layout.centre(from.hex)).normalize();
    let there = from.heading.dot(across);
    let back = heading.map_or(0.0, |heading| heading.dot(-across));
    let is_aimed = there.min(back) > -SIDEWAYS && there + back > SIDEWAYS;
    if is_aimed {
        Some(((there + back) * 100.0).round())
    } else {
        None
    }
}

/// The shortest ways across that are open. There is none where a village lies between, since many
/// maps stop their roads at its rim.
fn open_ways(reading: &Reading, network: &RoadNetwork, from: Hex, to: Hex) -> Vec<Vec<Hex>> {
    let layout = reading.ground.layout;
    let mut ways = vec![layout.line(from, to)];
    if layout.distance(from, to) == 2 {
        let between = layout
            .neighbours(from)
            .into_iter()
            .filter(|&hex| layout.distance(hex, to) == 1);
        ways = between.map(|hex| vec![from, hex, to]).collect();
    }
    let mut hexes_between = ways.iter().flat_map(|way| &way[1..way.len() - 1]);
    if hexes_between.any(|&hex| network.is_built_up(hex)) {
        return Vec::new();
    }
    ways.into_iter()
        .filter(|way| network.is_open(way))
        .collect()
}

/// Whether a piece comes from nowhere and leads nowhere, on a map that has other roads.
fn is_stray(reading: &Reading, network: &RoadNetwork, piece: usize) -> bool {
    let ground = &reading.ground;
    let is_near_village = |hex| ground.neighbours(hex).any(|next| network.is_built_up(next));
    let has_purpose =
        |&hex: &Hex| ground.is_edge(hex) || network.is_destination(hex) || is_near_village(hex);
    !network.pieces[piece].iter().any(has_purpose) && network.has_more_than(piece)
}

/// For each hex, the chains that run through it.
fn chains_by_hex(reading: &Reading) -> FxHashMap<Hex, Vec<(&RoadId, usize)>> {
    let mut by_hex = FxHashMap::<_, Vec<_>>::default();
    let Some(map) = &reading.game.map else {
        return by_hex;
    };
    for (kind, chains) in map.roads.iter() {
        for (index, chain) in chains.iter().enumerate() {
            let labels = chain.split_whitespace();
            for hex in labels.filter_map(|label| reading.ground.hex(label)) {
                by_hex.entry(hex).or_default().push((kind, index));
            }
        }
    }
    by_hex
}

/// Words the findings of one network, and remembers what they have covered.
struct Reporter<'a> {
    reading: &'a Reading,
    network: &'a RoadNetwork<'a>,
    /// Worked out for the first finding.
    chains: OnceCell<FxHashMap<Hex, Vec<(&'a RoadId, usize)>>>,
    told_ends: FxHashSet<Hex>,
    told_pieces: FxHashSet<usize>,
    /// The pieces on the two sides of each gap that has been told, the lower first.
    joined_pieces: FxHashSet<[Option<usize>; 2]>,
}

impl<'a> Reporter<'a> {
    /// The chains through a hex, each by its kind and its place in that kind's list.
    fn chains_through(&self, hex: Hex) -> &[(&'a RoadId, usize)] {
        self.chains
            .get_or_init(|| chains_by_hex(self.reading))
            .get(&hex)
            .map_or(&[], Vec::as_slice)
    }

    fn has_told_an_end_of(&self, gap: &Gap) -> bool {
        self.told_ends.contains(&gap.end.hex) || self.told_ends.contains(&gap.to)
    }

    /// Whether a gap lies between two pieces, and another between those two has been told.
    fn has_joined_pieces_beside(&self, gap: &Gap) -> bool {
        let [one, other] = self.pieces_beside(gap);
        one != other && self.joined_pieces.contains(&[one, other])
    }

    fn pieces_beside(&self, gap: &Gap) -> [Option<usize>; 2] {
        let mut pieces = [gap.end.hex, gap.to].map(|hex| self.network.piece_of(hex));
        pieces.sort();
        pieces
    }

    fn label(&self, hex: Hex) -> String {
        self.reading.ground.numbering.label(hex)
    }

    fn kind_of(&self, end: &RoadEnd) -> RoadId {
        self.reading.game.ids(Kind::Road)[end.kind].into()
    }

    fn noun(&self, end: &RoadEnd) -> String {
        self.reading
            .game
            .name_of(Kind::Road, self.kind_of(end))
            .to_lowercase()
    }

    fn hint<'r>(
        &self,
        end: &RoadEnd,
        headline: String,
        advice: &str,
        report: &'r mut Report,
    ) -> &'r mut Finding {
        let chain = self.chains_through(end.hex).first();
        let path = chain.map_or(paths::map().key("roads"), |&(kind, index)| {
            paths::map_roads(kind).member(index)
        });
        let finding = report.hint(&ROAD_IN_PIECES, path, headline, advice);
        // A dismissal stays with the hex, however the chains are redrawn.
        finding.anchor = Some(paths::hex_terrain(&self.reading.ground.label(end.hex)));
        finding
    }

    fn report_gap(&mut self, gap: &Gap, report: &mut Report) {
        let ends = [gap.end.hex, gap.to];
        self.told_ends.extend(ends);
        let pieces = self.pieces_beside(gap);
        self.told_pieces.extend(pieces.into_iter().flatten());
        self.joined_pieces.insert(pieces);
        let noun = self.noun(&gap.end);
        let headline = format!(
            "The {noun} has a gap between {} and {}.",
            self.label(gap.end.hex),
            self.label(gap.to)
        );
        let advice = "Draw it across, unless it is meant to stop there.";
        let finding = self.hint(&gap.end, headline, advice, report);
        finding.mark_hexes(ends);
        for way in &gap.ways {
            let labels: Vec<_> = way.iter().map(|&hex| self.label(hex)).collect();
            let title = match &labels[1..labels.len() - 1] {
                [] => format!("Join {} to {}", labels[0], labels[1]),
                between => format!("Run the {noun} through {}", between.join(" ")),
            };
            let chains = paths::map_roads(&self.kind_of(&gap.end));
            let insertion = Verb::Insert(labels.join(" ").into());
            finding.propose(Fix::new(title, [(chains, insertion)]));
        }
    }

    fn report_stray(&mut self, piece: usize, report: &mut Report) {
        self.told_pieces.insert(piece);
        let hexes = &self.network.pieces[piece];
        self.told_ends.extend(hexes);
        let Some(end) = self.network.ends.iter().find(|end| end.hex == hexes[0]) else {
            return;
        };
        let headline = format!(
            "The piece of {} at {} joins nothing.",
            self.noun(end),
            self.label(end.hex)
        );
        let finding = self.hint(end, headline, "Join it to the others, or erase it.", report);
        finding.mark_hexes(hexes.iter().copied());
        finding.propose(self.erase(hexes));
    }

    /// Deletes each chain of this network that runs through one of the hexes.
    fn erase(&self, hexes: &[Hex]) -> Fix {
        let chains: IndexSet<_> = hexes
            .iter()
            .flat_map(|&hex| self.chains_through(hex))
            .collect();
        let mut deletions = Vec::new();
        for &(kind, index) in chains {
            let list = paths::map_roads(kind);
            if self.network.has(kind)
                && let Some(chain) = self.reading.document.get(&list.member(index))
            {
                deletions.push((list, Verb::Delete(chain.clone())));
            }
        }
        Fix::new("Erase this piece", deletions)
    }
}

//! Hexsides and roads between hexes that do not touch.

use super::{Mark, Report};
use crate::layers::InForce;
use crate::model::{Kind, Reading, parse_chain, parse_hexside, paths};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let Reading { game, ground, .. } = &*in_force.reading;
    let Some(map) = &game.map else { return };
    let hexsides = map.hexsides.iter().flat_map(|(kind, pairs)| {
        let pairs =
            pairs.iter().enumerate().filter_map(|(index, pair)| Some((index, parse_hexside(ground.numbering, pair)?)));
        pairs.map(move |(index, pair)| (Kind::Hexside, kind.as_str(), index, pair))
    });
    let roads = map.roads.iter().flat_map(|(kind, chains)| {
        let steps = chains
            .iter()
            .enumerate()
            .flat_map(|(index, chain)| parse_chain(ground.numbering, chain).map(move |step| (index, step)));
        steps.map(move |(index, step)| (Kind::Road, kind.as_str(), index, step))
    });
    for (what, kind, index, (a, b)) in hexsides.chain(roads) {
        if ground.layout.distance(a, b) != 1 && ground.contains(a) && ground.contains(b) {
            let (list, verb, advice) = match what {
                Kind::Road => (
                    paths::map_roads(&kind.into()),
                    "runs from",
                    "Put in the hexes between them, or end the road there.",
                ),
                _ => (paths::map_hexsides(&kind.into()), "lies between", "Name two neighbours, or remove it."),
            };
            let joint = if what == Kind::Road { "to" } else { "and" };
            let name = game.name_of(what, kind).to_lowercase();
            let headline =
                format!("A {name} {verb} {} {joint} {}, which do not touch.", ground.label(a), ground.label(b));
            report.error("not-adjacent", list.member(index), headline, advice).mark([a, b].map(Mark::Hex));
        }
    }
}

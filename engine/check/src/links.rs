//! Hexsides and roads between hexes that do not touch.

use super::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::Path;
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Kind, Reading, parse_chain, parse_hexside, paths};

pub(super) const CHECK: Check = Check::new(Run::Game(run), &[&NOT_ADJACENT]);

pub(super) const NOT_ADJACENT: Code = Code {
    name: "not-adjacent",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "A hexside or a road joins hexes that do not touch.",
    matters: "The stream or road has a gap where it seems to have none.",
    cure: "Put in the hexes between, or correct the wrong one.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let Reading { game, ground, .. } = &*in_force.reading;
    let Some(map) = game.map.as_ref().filter(|_| !ground.has_sound_links()) else {
        return;
    };
    let hexsides = map.hexsides.iter().flat_map(|(kind, pairs)| {
        let pairs = pairs
            .iter()
            .enumerate()
            .filter_map(|(index, pair)| Some((index, parse_hexside(ground.numbering, pair)?)));
        pairs.map(move |(index, pair)| (Kind::Hexside, kind.as_str(), index, pair))
    });
    let roads = map.roads.iter().flat_map(|(kind, chains)| {
        let steps = chains.iter().enumerate().flat_map(|(index, chain)| {
            parse_chain(ground.numbering, chain).map(move |step| (index, step))
        });
        steps.map(move |(index, step)| (Kind::Road, kind.as_str(), index, step))
    });
    // One wrong hex in a chain spoils the step to it and the step from it.
    let mut last = None;
    for (what, kind, index, (a, b)) in hexsides.chain(roads) {
        if ground.layout.distance(a, b) != 1 && ground.contains(a) && ground.contains(b) {
            if last.replace((what, kind, index, b)) == Some((what, kind, index, a)) {
                continue;
            }
            let (list, verb, advice) = match what {
                Kind::Road => (
                    paths::map_roads(&kind.into()),
                    "runs from",
                    "Put in the hexes between them, or end the road there.",
                ),
                _ => (
                    paths::map_hexsides(&kind.into()),
                    "lies between",
                    "Name two neighbours, or remove it.",
                ),
            };
            let joint = if what == Kind::Road { "to" } else { "and" };
            let name = game.name_of(what, kind).to_lowercase();
            let headline = format!(
                "A {name} {verb} {} {joint} {}, which do not touch.",
                ground.label(a),
                ground.label(b)
            );
            let path = list.member(index);
            let fix = match what {
                Kind::Road => bridge(&in_force.reading, &path, a, b),
                _ => Some(Fix::remove("Remove this hexside", path.clone())),
            };
            report
                .error(&NOT_ADJACENT, path, headline, advice)
                .mark([a, b].map(SheetPlace::Hex))
                .fix(fix);
        }
    }
}

/// Closes the gap in a chain between two of its hexes, by a shortest way.
fn bridge(
    Reading {
        document, ground, ..
    }: &Reading,
    chain: &Path,
    from: Hex,
    to: Hex,
) -> Option<Fix> {
    let mut labels: Vec<String> = document
        .get(chain)?
        .as_text()?
        .split_whitespace()
        .map(String::from)
        .collect();
    let gap = labels
        .windows(2)
        .position(|pair| (ground.hex(&pair[0]), ground.hex(&pair[1])) == (Some(from), Some(to)))?;
    let after = labels.get(gap + 2).and_then(|label| ground.hex(label));
    let distance = |a, b| ground.layout.distance(a, b);
    // A hex that touches neither of its neighbours in the chain is itself the mistake.
    let stray = after
        .filter(|&after| distance(to, after) != 1 || from == to)
        .map(|_| labels.remove(gap + 1));
    let to = after.filter(|_| stray.is_some()).unwrap_or(to);
    let nearer = move |hex| {
        ground
            .neighbours(hex)
            .filter(move |&next| distance(next, to) < distance(hex, to))
    };
    let way: Vec<_> = std::iter::successors(nearer(from).next(), |&hex| nearer(hex).next())
        .take_while(|&hex| hex != to)
        .collect();
    let is_only_way = stray.is_none() && way.len() == 1 && nearer(from).count() == 1;
    let between: Vec<_> = way
        .into_iter()
        .map(|hex| ground.label(hex).to_string())
        .collect();
    let title = match (&between[..], stray) {
        ([], stray) => format!("Take {} out of the road", stray?),
        ([only], _) => format!("Run the road through {only}"),
        (many, _) => format!("Run the road through the {} hexes between", many.len()),
    };
    labels.splice(gap + 1..gap + 1, between);
    Some(Fix::set(title, chain.clone(), labels.join(" ")).plain_if(is_only_way))
}

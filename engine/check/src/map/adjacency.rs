//! Hexsides and roads between hexes that do not touch.

use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::Path;
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Ground, HexsideId, Kind, Reading, RoadId, parse_chain, parse_hexside, paths,
};

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&NOT_ADJACENT]);

pub(crate) const NOT_ADJACENT: Code = Code {
    name: "not-adjacent",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "A hexside or a road joins hexes that do not touch.",
    matters: "The stream or road has a gap where it seems to have none.",
    cure: "Put in the hexes between, or correct the wrong one.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let reading = &*in_force.reading;
    if reading.ground.has_sound_links() {
        return;
    }
    let Some(map) = &reading.game.map else {
        return;
    };
    for (kind, pairs) in map.hexsides.iter() {
        for (index, pair) in pairs.iter().enumerate() {
            check_hexside(reading, kind, index, pair, report);
        }
    }
    for (kind, chains) in map.roads.iter() {
        for (index, chain) in chains.iter().enumerate() {
            check_road(reading, kind, index, chain, report);
        }
    }
}

/// A hex that is off the map is left to the check of references.
fn are_apart(ground: &Ground, a: Hex, b: Hex) -> bool {
    ground.layout.distance(a, b) != 1 && ground.contains(a) && ground.contains(b)
}

fn check_hexside(
    reading: &Reading,
    kind: &HexsideId,
    index: usize,
    pair: &str,
    report: &mut Report,
) {
    let Reading { game, ground, .. } = reading;
    if let Some((a, b)) = parse_hexside(ground.numbering, pair)
        && are_apart(ground, a, b)
    {
        let name = game.name_of(Kind::Hexside, kind).to_lowercase();
        let path = paths::map_hexsides(kind).member(index);
        let headline = format!(
            "A {name} lies between {} and {}, which do not touch.",
            ground.label(a),
            ground.label(b)
        );
        let advice = "Name two neighbours, or remove it.";
        report
            .error(&NOT_ADJACENT, path.clone(), headline, advice)
            .mark_hexes([a, b])
            .propose(Fix::remove("Remove this hexside", path));
    }
}

fn check_road(reading: &Reading, kind: &RoadId, index: usize, chain: &str, report: &mut Report) {
    let Reading { game, ground, .. } = reading;
    let mut end_of_last_gap = None;
    for (from, to) in parse_chain(ground.numbering, chain) {
        if !are_apart(ground, from, to) {
            continue;
        }
        // One wrong hex in a chain spoils the step to it and the step from it.
        let is_told = end_of_last_gap == Some(from);
        end_of_last_gap = Some(to);
        if is_told {
            continue;
        }
        let name = game.name_of(Kind::Road, kind).to_lowercase();
        let path = paths::map_roads(kind).member(index);
        let headline = format!(
            "A {name} runs from {} to {}, which do not touch.",
            ground.label(from),
            ground.label(to)
        );
        let advice = "Put in the hexes between them, or end the road there.";
        let finding = report.error(&NOT_ADJACENT, path.clone(), headline, advice);
        finding.mark_hexes([from, to]);
        if let Some(fix) = close_gap(reading, &path, from, to) {
            finding.propose(fix);
        }
    }
}

/// Closes the gap in a chain between two of its hexes, by a shortest way.
fn close_gap(reading: &Reading, chain: &Path, from: Hex, mut to: Hex) -> Option<Fix> {
    let ground = &reading.ground;
    let text = reading.document.get(chain)?.as_text()?;
    let mut labels: Vec<_> = text.split_whitespace().map(String::from).collect();
    let gap = labels
        .windows(2)
        .position(|pair| ground.hex(&pair[0]) == Some(from) && ground.hex(&pair[1]) == Some(to))?;

    // A hex that touches neither of its neighbours in the chain is itself the mistake.
    let mut stray = None;
    if let Some(after) = labels.get(gap + 2).and_then(|label| ground.hex(label))
        && (ground.layout.distance(to, after) != 1 || from == to)
    {
        stray = Some(labels.remove(gap + 1));
        to = after;
    }

    let between = labels_between(ground, from, to);
    let is_only_way =
        stray.is_none() && between.len() == 1 && steps_toward(ground, from, to).count() == 1;
    let title = match &between[..] {
        [] => format!("Take {} out of the road", stray?),
        [only] => format!("Run the road through {only}"),
        many => format!("Run the road through the {} hexes between", many.len()),
    };
    labels.splice(gap + 1..gap + 1, between);
    Some(Fix::set(title, chain.clone(), labels.join(" ")).plain_if(is_only_way))
}

/// The neighbours of a hex that are nearer to another.
fn steps_toward(ground: &Ground, from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
    let distance = ground.layout.distance(from, to);
    ground
        .neighbours(from)
        .filter(move |&next| ground.layout.distance(next, to) < distance)
}

/// The hexes of a shortest way, without its two ends.
fn labels_between(ground: &Ground, from: Hex, to: Hex) -> Vec<String> {
    let mut labels = Vec::new();
    let mut hex = from;
    while let Some(next) = steps_toward(ground, hex, to).next()
        && next != to
    {
        labels.push(ground.label(next).to_string());
        hex = next;
    }
    labels
}

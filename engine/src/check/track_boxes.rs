//! Each box of a track by itself.

use super::{Mark, Report};
use crate::layers::InForce;
use crate::model::{BoxKind, Kind, paths};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (track_id, track) in game.tracks.iter() {
        let die = track.die.unwrap_or_default();
        for (id, spec) in track.boxes.iter() {
            let (name, path) = (game.name_of(Kind::Box, id), paths::track_box(track_id, id));
            let first = report.findings.len();
            match spec.span() {
                Some(span) if die.always_within(span) => {
                    let headline = format!("{name} delays on {span}, so on a {die} nothing ever leaves it.");
                    report.error("delay-never-clears", path.key("delay"), headline, "Narrow the span.");
                }
                Some(span) if span.low != *die.totals().start() => {
                    let lowest = *die.totals().start();
                    let effect = match span.low {
                        _ if die.chance(span) == 0.0 => format!("which a {die} never rolls"),
                        low if low < lowest => format!("but a {die} never rolls below {lowest}"),
                        _ => format!("so a roll of {lowest} lets a unit go"),
                    };
                    report.warning(
                        "odd-delay-span",
                        path.key("delay"),
                        format!("{name} delays on {span}, {effect}."),
                        format!("Spans usually start at {lowest}."),
                    );
                }
                _ => {}
            }
            if spec.kind() == BoxKind::Entry
                && spec.hexes.iter().all(|area| game.ids(Kind::Zone).contains(&area.as_str()))
                && in_force.reading.ground.resolve(&spec.hexes).is_empty()
            {
                report.error(
                    "entry-without-hexes",
                    path.key("hexes"),
                    format!("{name} leads to no hex."),
                    "Pick its entry hexes on the map.",
                );
            }
            for (key, kind, is_set) in
                [("delay", BoxKind::Delay, spec.delay.is_some()), ("hexes", BoxKind::Entry, !spec.hexes.is_empty())]
            {
                if is_set && spec.kind() != kind {
                    let headline = format!("{name} is a {} box, so its “{key}” has no effect.", spec.kind().word());
                    report.warning(
                        "wrong-kind-of-box",
                        path.key(key),
                        headline,
                        format!("Change its kind to {}, or remove that.", kind.word()),
                    );
                }
            }
            report.findings[first..].iter_mut().for_each(|finding| finding.marks.push(Mark::Box(id.clone())));
        }
        for (index, chain) in track.links.iter().enumerate() {
            for stranger in
                chain.split_whitespace().filter(|&id| !track.boxes.contains_key(id) && game.find_box(id).is_some())
            {
                let headline = format!(
                    "{} links to {}, a box of another track.",
                    game.name_of(Kind::Track, track_id),
                    game.name_of(Kind::Box, stranger)
                );
                report.error(
                    "unknown-reference",
                    paths::track(track_id).key("links").member(index),
                    headline,
                    "Link only boxes of one track.",
                );
            }
        }
    }
}

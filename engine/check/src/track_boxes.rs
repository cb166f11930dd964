//! Each box of a track by itself.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, references};
use sandtable_format::layers::InForce;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{BoxKind, Kind, Span, paths};

pub(super) const CHECK: Check = Check::new(
    Run::Game(run),
    &[
        &DELAY_NEVER_CLEARS,
        &ODD_DELAY_SPAN,
        &WRONG_KIND_OF_BOX,
        &ENTRY_WITHOUT_HEXES,
    ],
);

pub(super) const DELAY_NEVER_CLEARS: Code = Code {
    name: "delay-never-clears",
    chapter: Chapter::Tracks,
    severities: &[Severity::Error],
    means: "Every roll of the die keeps a unit in a delay box.",
    matters: "The road is closed for good.",
    cure: "Narrow the span, or change the track's die.",
    rests_on: &[],
};

pub(super) const ODD_DELAY_SPAN: Code = Code {
    name: "odd-delay-span",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A delay span does not start at the die's lowest roll.",
    matters: "Players expect low rolls to delay, and a roll below the span lets a unit go.",
    cure: "Start the span at the lowest roll.",
    rests_on: &[Part::Tracks],
};

pub(super) const WRONG_KIND_OF_BOX: Code = Code {
    name: "wrong-kind-of-box",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A box has a delay span or entry hexes, and is not of the kind that uses them.",
    matters: "They have no effect.",
    cure: "Change the box's kind, or remove them.",
    rests_on: &[Part::Tracks],
};

pub(super) const ENTRY_WITHOUT_HEXES: Code = Code {
    name: "entry-without-hexes",
    chapter: Chapter::Arrival,
    severities: &[Severity::Error],
    means: "An entry box or a reinforcement leads to no hex.",
    matters: "Its units have no way onto the map.",
    cure: "Pick its hexes on the map.",
    rests_on: &[Part::Ground],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (track_id, track) in game.tracks.iter() {
        let die = track.die.unwrap_or_default();
        for (id, spec) in track.boxes.iter() {
            let name = game.name_of(Kind::Box, id);
            let path = paths::track_box(track_id, id);
            let first = report.findings.len();
            let (lowest, highest) = die.totals().into_inner();
            let delay_on = |high| {
                let span = Span { low: lowest, high };
                Fix::set(
                    format!("Delay on {span}"),
                    path.key("delay"),
                    span.to_string(),
                )
            };
            match spec.span() {
                Some(span) if die.always_within(span) => {
                    let headline =
                        format!("{name} delays on {span}, so on a {die} nothing ever leaves it.");
                    report
                        .error(
                            &DELAY_NEVER_CLEARS,
                            path.key("delay"),
                            headline,
                            "Narrow the span.",
                        )
                        .fix([delay_on(highest - 1)]);
                }
                Some(span) if span.low != lowest => {
                    let effect = match span.low {
                        _ if die.chance(span) == 0.0 => format!("which a {die} never rolls"),
                        low if low < lowest => format!("but a {die} never rolls below {lowest}"),
                        _ => format!("so a roll of {lowest} lets a unit go"),
                    };
                    report
                        .warning(
                            &ODD_DELAY_SPAN,
                            path.key("delay"),
                            format!("{name} delays on {span}, {effect}."),
                            format!("Spans usually start at {lowest}."),
                        )
                        .fix(
                            std::collections::BTreeSet::from([
                                lowest + span.high - span.low,
                                span.high,
                            ])
                            .into_iter()
                            .map(delay_on),
                        );
                }
                _ => {}
            }
            if spec.kind() == BoxKind::Entry
                && spec
                    .hexes
                    .iter()
                    .all(|area| game.ids(Kind::Zone).contains(&area.as_str()))
                && in_force.reading.ground.resolve(&spec.hexes).is_empty()
            {
                report.error(
                    &ENTRY_WITHOUT_HEXES,
                    path.key("hexes"),
                    format!("{name} leads to no hex."),
                    "Pick its entry hexes on the map.",
                );
            }
            for (key, kind, is_set) in [
                ("delay", BoxKind::Delay, spec.delay.is_some()),
                ("hexes", BoxKind::Entry, !spec.hexes.is_empty()),
            ] {
                if is_set && spec.kind() != kind {
                    let headline = format!(
                        "{name} is a {} box, so its “{key}” has no effect.",
                        spec.kind().word()
                    );
                    report
                        .warning(
                            &WRONG_KIND_OF_BOX,
                            path.key(key),
                            headline,
                            format!("Change its kind to {}, or remove that.", kind.word()),
                        )
                        .fix([
                            Fix::set(
                                format!("Change its kind to {}", kind.word()),
                                path.key("kind"),
                                kind.word(),
                            ),
                            Fix::remove(format!("Remove its “{key}”"), path.key(key)),
                        ]);
                }
            }
            for finding in &mut report.findings[first..] {
                finding.marks.push(SheetPlace::Box(id.clone()));
            }
        }
        let linked = track
            .links
            .iter()
            .enumerate()
            .flat_map(|(index, chain)| chain.split_whitespace().map(move |id| (index, id)));
        let mut strangers =
            linked.filter(|&(_, id)| !track.boxes.contains_key(id) && game.find_box(id).is_some());
        if let Some((index, stranger)) = strangers.next() {
            let name = game.name_of(Kind::Track, track_id);
            let stranger = game.name_of(Kind::Box, stranger);
            let headline = format!("{name} links to {stranger}, a box of another track.");
            let path = paths::track(track_id).key("links").member(index);
            report.error(
                &references::UNKNOWN_REFERENCE,
                path,
                headline,
                "Link only boxes of one track.",
            );
        }
    }
}

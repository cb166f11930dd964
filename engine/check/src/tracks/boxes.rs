//! Each box of a track by itself.

use crate::file::references;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    BoxKind, Die, Game, Kind, Reading, SheetPlace, Span, Track, TrackBox, TrackId, paths,
};
use std::collections::BTreeSet;

pub(crate) const CHECK: Check = Check::new(
    Run::Game(run),
    &[
        &DELAY_NEVER_CLEARS,
        &ODD_DELAY_SPAN,
        &WRONG_KIND_OF_BOX,
        &ENTRY_WITHOUT_HEXES,
    ],
);

pub(crate) const DELAY_NEVER_CLEARS: Code = Code {
    name: "delay-never-clears",
    chapter: Chapter::Tracks,
    severities: &[Severity::Error],
    means: "Every roll of the die keeps a unit in a delay box.",
    matters: "The road is closed for good.",
    cure: "Narrow the span, or change the track's die.",
    rests_on: &[],
};

pub(crate) const ODD_DELAY_SPAN: Code = Code {
    name: "odd-delay-span",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A delay span does not start at the die's lowest roll.",
    matters: "Players expect low rolls to delay, and a roll below the span lets a unit go.",
    cure: "Start the span at the lowest roll.",
    rests_on: &[Part::Tracks],
};

pub(crate) const WRONG_KIND_OF_BOX: Code = Code {
    name: "wrong-kind-of-box",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A box has a delay span or entry hexes, and is not of the kind that uses them.",
    matters: "They have no effect.",
    cure: "Change the box's kind, or remove them.",
    rests_on: &[Part::Tracks],
};

pub(crate) const ENTRY_WITHOUT_HEXES: Code = Code {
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
        for (id, spec) in track.boxes.iter() {
            let check = BoxCheck {
                spec,
                name: game.name_of(Kind::Box, id),
                path: paths::track_box(track_id, id),
            };
            let known = report.findings.len();
            check.check_delay(track.die.unwrap_or_default(), report);
            check.check_entry_hexes(&in_force.reading, report);
            if spec.delay.is_some() {
                check.require_kind(BoxKind::Delay, "delay", report);
            }
            if !spec.hexes.is_empty() {
                check.require_kind(BoxKind::Entry, "hexes", report);
            }
            for finding in &mut report.findings[known..] {
                finding.mark([SheetPlace::Box(id.clone())]);
            }
        }
        check_links(game, track_id, track, report);
    }
}

/// A box that is being checked.
struct BoxCheck<'a> {
    spec: &'a TrackBox,
    name: String,
    path: Path,
}

impl BoxCheck<'_> {
    fn check_delay(&self, die: Die, report: &mut Report) {
        let Some(span) = self.spec.span() else {
            return;
        };
        let name = &self.name;
        let path = self.path.key("delay");
        let lowest = *die.totals().start();
        let delay_up_to = |high| {
            let span = Span { low: lowest, high };
            Fix::set(format!("Delay on {span}"), path.clone(), span.to_string())
        };
        if die.always_within(span) {
            let headline =
                format!("{name} delays on {span}, so on a {die} nothing ever leaves it.");
            let advice = "Narrow the span.";
            report
                .error(&DELAY_NEVER_CLEARS, path.clone(), headline, advice)
                .propose(delay_up_to(die.totals().end() - 1));
        } else if span.low != lowest {
            let upshot = if die.chance(span) == 0.0 {
                format!("which a {die} never rolls")
            } else if span.low < lowest {
                format!("but a {die} never rolls below {lowest}")
            } else {
                format!("so a roll of {lowest} lets a unit go")
            };
            let headline = format!("{name} delays on {span}, {upshot}.");
            let advice = format!("Spans usually start at {lowest}.");
            // The span keeps either its width or its upper end.
            let upper_ends = BTreeSet::from([lowest + span.high - span.low, span.high]);
            report
                .warning(&ODD_DELAY_SPAN, path.clone(), headline, advice)
                .propose_all(upper_ends.into_iter().map(delay_up_to));
        }
    }

    fn check_entry_hexes(&self, reading: &Reading, report: &mut Report) {
        let Self { spec, name, path } = self;
        if spec.kind() != BoxKind::Entry {
            return;
        }
        // A name that stands for nothing is left to the check of references.
        let zones = reading.game.ids(Kind::Zone);
        let names_only_zones = spec.hexes.iter().all(|area| zones.contains(&area.as_str()));
        if names_only_zones && reading.ground.resolve(&spec.hexes).is_empty() {
            let headline = format!("{name} leads to no hex.");
            let advice = "Pick its entry hexes on the map.";
            report.error(&ENTRY_WITHOUT_HEXES, path.key("hexes"), headline, advice);
        }
    }

    /// The box has a value at `key`, which only one kind of box uses.
    fn require_kind(&self, kind: BoxKind, key: &str, report: &mut Report) {
        let Self { spec, name, path } = self;
        if spec.kind() == kind {
            return;
        }
        let actual = spec.kind().word();
        let wanted = kind.word();
        let headline = format!("{name} is a {actual} box, so its “{key}” has no effect.");
        let advice = format!("Change its kind to {wanted}, or remove that.");
        let title = format!("Change its kind to {wanted}");
        report
            .warning(&WRONG_KIND_OF_BOX, path.key(key), headline, advice)
            .propose(Fix::set(title, path.key("kind"), wanted))
            .propose(Fix::remove(format!("Remove its “{key}”"), path.key(key)));
    }
}

/// Tells of a track's first link to a box of another track.
fn check_links(game: &Game, track_id: &TrackId, track: &Track, report: &mut Report) {
    let is_foreign = |id: &&str| !track.boxes.contains_key(*id) && game.find_box(id).is_some();
    for (index, chain) in track.links.iter().enumerate() {
        if let Some(foreign) = chain.split_whitespace().find(is_foreign) {
            let name = game.name_of(Kind::Track, track_id);
            let foreign = game.name_of(Kind::Box, foreign);
            let path = paths::track(track_id).key("links").member(index);
            let headline = format!("{name} links to {foreign}, a box of another track.");
            let advice = "Link only boxes of one track.";
            report.error(&references::UNKNOWN_REFERENCE, path, headline, advice);
            return;
        }
    }
}

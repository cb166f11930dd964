//! Track boxes that lie on one another, or on a link between two others.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use sandtable_format::document::Value;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Kind, Overlap, SheetPlace, TrackLayout, paths};

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&BOX_ON_BOX, &BOX_ON_LINK]);

pub(crate) const BOX_ON_BOX: Code = Code {
    name: "box-on-box",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A box of a track is drawn over another.",
    matters: "Players cannot read the one beneath, or tell which of them a counter is in.",
    cure: "Drag it to a free place on the card.",
    rests_on: &[Part::Tracks],
};

pub(crate) const BOX_ON_LINK: Code = Code {
    name: "box-on-link",
    chapter: Chapter::Tracks,
    severities: &[Severity::Hint],
    means: "The link between two boxes runs behind a third.",
    matters: "Players will take the third for a stop on that road, which it is not.",
    cure: "Drag the box off the link, or link it in.",
    rests_on: &[Part::Tracks],
};

/// The search for a free place is slow on a crowded card. Later boxes get theirs as the first are
/// moved.
const MOST_FIXES: usize = 8;

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (track_id, track) in game.tracks.iter() {
        let layout = TrackLayout::of(track);
        for (index, (id, overlap)) in layout.overlaps().into_iter().enumerate() {
            let name = game.name_of(Kind::Box, id);
            let path = paths::track_box(track_id, id).key("at");
            let finding = match overlap {
                Overlap::Box(other) => {
                    let headline = format!("{name} lies on {}.", game.name_of(Kind::Box, other));
                    let advice = "Drag it to a free place.";
                    report.warning(&BOX_ON_BOX, path.clone(), headline, advice)
                }
                Overlap::Link(ends) => {
                    let [from, to] = ends.map(|end| game.name_of(Kind::Box, end));
                    let headline = format!("{name} lies on the link between {from} and {to}.");
                    let advice = "Drag it off the link, or link it in.";
                    report.hint(&BOX_ON_LINK, path.clone(), headline, advice)
                }
            };
            finding.mark([SheetPlace::Box(id.clone())]);
            if index < MOST_FIXES
                && let Some(free) = layout.free_place_for(id)
            {
                let at = Value::list([free.x, free.y].map(Value::number));
                finding.propose(Fix::set(format!("Move {name} to a free place"), path, at));
            }
        }
    }
}

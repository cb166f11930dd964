//! The validator. It asks `rules` and never restates them.
//!
//! A finding is an error only where play could not go on or the file does not say what its author
//! meant. Doubtful design is a warning or a hint. To add a check, write a file with its codes, a `run`
//! function and a `CHECK`, and name that in the list below.

mod addenda;
mod box_overlaps;
mod cascade;
mod catalogue;
mod changes;
mod conditions;
mod consequences;
mod costs;
mod dismissing;
mod entries;
mod examples;
mod factors;
mod fighting;
mod finding;
mod fix;
mod forces;
mod formations;
mod grid;
mod ground;
mod ids;
mod lateness;
mod later_conflicts;
mod links;
mod mending;
mod objectives;
mod opening;
mod phases;
mod pictures;
mod playable;
mod rank_findings;
mod references;
mod river_gaps;
mod road_gaps;
mod road_network;
mod rolls;
mod rulebook;
mod running;
mod schedule;
mod scoring;
mod sequence;
mod setup;
mod spelling;
mod start;
mod subject;
mod tables;
mod track_boxes;
mod track_routes;
mod trial;
mod unused;
mod values;
mod variants;
mod way_home;
mod won_at_start;

pub use catalogue::{Code, codes, explain, manual};
pub use consequences::{Consequences, consequences};
pub use dismissing::restoration;
pub use finding::{Finding, Severity};
pub use fix::Fix;
pub use mending::{Mended, mend};
pub use playable::Playable;
pub use running::{Review, check, review};
pub use spelling::nearest_word;
pub use trial::offer_fixes;
pub use values::describe_path;

use cascade::Part;
use catalogue::Chapter;
use finding::Report;
use rank_findings::{distinct, merge, settle, trace};
use running::{Check, Depth, Inquiry, Run};
use subject::Subject;

/// In the order in which they run. A check may leave unsaid what an earlier one has said.
const CHECKS: &[Check] = &[
    values::CHECK,
    ids::CHECK,
    grid::CHECK,
    references::CHECK,
    links::CHECK,
    costs::CHECK,
    formations::CHECK,
    forces::CHECK,
    sequence::CHECK,
    tables::CHECK,
    track_boxes::CHECK,
    rulebook::CHECK,
    fighting::CHECK,
    factors::CHECK,
    addenda::CHECK,
    unused::CHECK,
    road_gaps::CHECK,
    river_gaps::CHECK,
    box_overlaps::CHECK,
    changes::CHECK,
    pictures::CHECK,
    setup::CHECK,
    way_home::CHECK,
    schedule::CHECK,
    start::CHECK,
    entries::CHECK,
    conditions::CHECK,
    track_routes::CHECK,
    lateness::CHECK,
    objectives::CHECK,
    scoring::CHECK,
    won_at_start::CHECK,
    ground::CHECK,
    opening::CHECK,
    phases::CHECK,
    rolls::CHECK,
    variants::CHECK,
    examples::CHECK,
];

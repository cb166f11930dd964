//! The validator. It puts its questions to the crate of rules, and never restates a rule.
//!
//! A finding is an error only where play could not go on or the file does not say what its author
//! meant. Doubtful design is a warning or a hint.
//!
//! There is a folder of checks for each chapter of `docs/checks.md`, and `machinery` runs them. One
//! file holds a check's explanation, detection and fixes. If its codes are of several chapters, it
//! is in the folder of its main one. `docs/extending.md` tells how to add a check.

mod addenda;
mod arrival;
mod file;
mod forces;
mod machinery;
mod map;
mod rules;
mod special;
mod tracks;

pub use addenda::examples::replay_example;
pub use machinery::auto_fix::{Mended, mend};
pub use machinery::catalogue::{codes, explain, manual};
pub use machinery::code::{Code, Severity};
pub use machinery::consequences::{Consequences, consequences};
pub use machinery::dismissals::restoration;
pub use machinery::finding::Finding;
pub use machinery::fix::Fix;
pub use machinery::memory::Memory;
pub use machinery::path_in_words::describe_path;
pub use machinery::playable::Playable;
pub use machinery::review::{Review, check, review};
pub use machinery::spelling::nearest_word;
pub use machinery::try_fixes::offer_fixes;

/// The checks of one edition, in the order in which those of each kind run. A check may leave
/// unsaid what an earlier one has said.
const CHECKS: &[machinery::Check] = &[
    file::keys_and_values::CHECK,
    file::ids::CHECK,
    map::grid::CHECK,
    file::references::CHECK,
    map::adjacency::CHECK,
    map::move_costs::CHECK,
    forces::formations::CHECK,
    forces::units::CHECK,
    rules::sequence::CHECK,
    rules::tables::CHECK,
    tracks::boxes::CHECK,
    special::scope_and_limits::CHECK,
    special::ill_formed::CHECK,
    special::states_and_tallies::CHECK,
    special::event_circles::CHECK,
    arrival::bases::CHECK,
    addenda::rulebook::CHECK,
    addenda::coverage::CHECK,
    addenda::coverage::DRAFTS_CHECK,
    rules::missing_rules::CHECK,
    rules::idle_options::CHECK,
    forces::factors::CHECK,
    forces::long_names::CHECK,
    addenda::addendum_texts::CHECK,
    file::unused::CHECK,
    map::covered_hexes::CHECK,
    map::road_gaps::CHECK,
    map::river_gaps::CHECK,
    tracks::box_overlaps::CHECK,
    addenda::conflicts::CHECK,
    file::pictures::CHECK,
    forces::setup::CHECK,
    forces::walled_in::CHECK,
    arrival::reinforcements::CHECK,
    arrival::scenario_start::CHECK,
    arrival::entry_hexes::CHECK,
    arrival::free_set_up::CHECK,
    addenda::turn_conditions::CHECK,
    tracks::routes::CHECK,
    arrival::late_arrivals::CHECK,
    arrival::objectives::CHECK,
    arrival::best_scores::CHECK,
    arrival::won_at_start::CHECK,
    map::unreachable_ground::CHECK,
    forces::doubtful_setup::CHECK,
    rules::phases::CHECK,
    rules::unreachable_rows::CHECK,
    special::never_applies::CHECK,
];

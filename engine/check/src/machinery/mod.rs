//! What the checks are written with, and what runs them, ranks their findings and tries their
//! fixes.
//!
//! `review` is the way in. It has `run_checks` call each check, `cascade` hold back what only
//! follows from an error, and `rank_findings` put the rest in order.

pub(crate) mod auto_fix;
pub(crate) mod cascade;
pub(crate) mod catalogue;
pub(crate) mod check;
pub(crate) mod code;
pub(crate) mod consequences;
pub(crate) mod dismissals;
pub(crate) mod finding;
pub(crate) mod fix;
pub(crate) mod harmless_paint;
pub(crate) mod memory;
pub(crate) mod path_in_words;
pub(crate) mod playable;
pub(crate) mod rank_findings;
pub(crate) mod review;
pub(crate) mod run_checks;
pub(crate) mod scenario_at_start;
pub(crate) mod spelling;
pub(crate) mod touched;
pub(crate) mod try_fixes;

pub(crate) use check::{Check, Run};
pub(crate) use code::{Chapter, Code, Part, Severity};
pub(crate) use finding::{Finding, Report};
pub(crate) use fix::Fix;
pub(crate) use scenario_at_start::ScenarioAtStart;
pub(crate) use touched::{Aspect, Touched};

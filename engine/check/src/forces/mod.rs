//! The checks of the chapter “Forces and set-up” of `docs/checks.md`.

pub(crate) mod doubtful_setup;
pub(crate) mod factors;
pub(crate) mod formations;
pub(crate) mod long_names;
pub(crate) mod setup;
pub(crate) mod units;
pub(crate) mod walled_in;

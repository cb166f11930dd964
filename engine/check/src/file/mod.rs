//! The checks of the chapter “The file” of `docs/checks.md`.

pub(crate) mod ids;
pub(crate) mod keys_and_values;
pub(crate) mod pictures;
pub(crate) mod references;
pub(crate) mod unused;

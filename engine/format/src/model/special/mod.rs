//! A designer's own rules, as the file has them: modifiers, bans and events, the tests that they
//! share, and the states and tallies that they speak of (`docs/special-rules.md`).

mod effects;
mod filters;
mod kinds;
mod scope;

pub use effects::*;
pub use filters::*;
pub use kinds::*;
pub use scope::*;

//! The one evaluator of special rules. Every number and every ban goes through it, be it built in or
//! the designer's. Comments cite `docs/special-rules.md`.

mod bans;
mod counts;
mod evaluate;
mod lines;
mod modifiers;
mod subject;

pub(super) use lines::Tracing;
pub(super) use modifiers::Holding;
pub use subject::Subject;

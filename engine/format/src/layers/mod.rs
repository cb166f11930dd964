//! Base + addenda + scenario + variants = the game in force, and where each value came from.

mod apply;
mod chronicle;
mod difference;
mod edition;
mod fingerprint;
mod grid_cell;
mod in_force;
mod inheritance;
mod inner_paths;
mod layer;
mod resolver;
mod stack;
mod tried_value;

pub(crate) use apply::BESIDE_THE_GAME;
pub use apply::{Applier, Conflict, Scope};
pub(crate) use chronicle::with_addenda;
pub use chronicle::{Chapter, addenda_in_order, chronicle, conflicts_of_addenda};
pub(crate) use difference::difference;
pub use edition::{AsOf, Edition};
pub use fingerprint::{Checksum, Fingerprint, public_data};
pub use in_force::{Applied, InForce, Skipped};
pub use inheritance::{MOST_BASES, bases_of, detached, stated_at, with_whole_scenarios};
pub(crate) use inheritance::{has_inheritance, redirected, restated};
pub use inner_paths::value_at;
pub use layer::Layer;
pub use resolver::Resolver;
pub use tried_value::TriedValue;

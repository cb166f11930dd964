//! The game as an ordered tree of values. Branches are shared, so a copy costs nothing and an
//! edit costs what it touches. Nothing here knows what the values mean.

mod change;
mod deserialize;
mod grid;
mod path;
mod value;

pub use change::{Change, Rewording, Verb};
pub use grid::Grid;
pub use path::Path;
pub use value::{Date, Key, Ordered, OrderedSet, Table, Value};

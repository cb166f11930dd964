//! The printed sheet as a display list in map units. It knows nothing of screens or of play, so
//! that the canvas and any export draw the same thing.
//!
//! Every variation comes from a hash of the hex or corner that it belongs to: nothing shimmers,
//! and painting a hex changes only it and its neighbours.

mod counter;
mod drawing;
mod ground;
pub mod ink;
mod lettering;
mod lines;
mod livery;
mod looks;
mod noise;
mod region;
mod sheet;
mod stamps;
mod symbols;
mod tracks;

pub use counter::{COUNTER_SIZE, Counter, draw_stack};
pub use drawing::{Detail, Drawing, Face, Pen, Picture, Shape, Text};
pub use ground::Scenery;
pub use lines::{hexside_swatch, road_swatch};
pub use livery::Livery;
pub use looks::{hexside_look, road_look, side_color, terrain_look};
pub use sheet::{BoxSite, Card, Sheet};
pub use stamps::terrain_swatch;
pub use tracks::{box_outline, box_size, box_swatch, draw_die};

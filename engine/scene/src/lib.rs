//! The printed sheet as a display list in map units. It knows nothing of screens, so
//! that the canvas and any export draw the same thing.
//!
//! Every variation comes from a hash of the hex or corner that it belongs to: nothing shimmers,
//! and painting a hex changes only it and its neighbours.

mod counter;
mod counter_face;
mod counter_facts;
mod counter_style;
mod cover;
mod drawing;
mod fonts;
mod ground;
mod heat;
mod hex_numbers;
mod hexsides;
mod hidden_start;
pub mod ink;
mod lines;
mod looks;
mod noise;
mod panels;
mod piles;
mod place_names;
mod planting;
mod region;
mod relief;
pub mod render;
mod roads;
mod sheet;
mod signs;
mod stamps;
mod styles;
mod symbols;
mod tracks;
mod washes;

pub(crate) use counter::draw_stack;
pub use counter::{COUNTER_SIZE, Counter};
pub use counter_face::is_legible;
pub use counter_facts::name_of_fact;
pub use counter_style::ResolvedStyle;
pub use drawing::{Detail, Dots, Drawing, Pen, Picture, Shape, Stamped, Text};
pub use fonts::{Face, MONOSPACE};
pub use ground::Scenery;
pub use heat::Heat;
pub use hexsides::hexside_swatch;
pub use looks::side_color;
pub use panels::{PanelSite, TallyTrack, TrackSpace};
pub use piles::{FormationColors, Pile};
pub use place_names::PlacedName;
pub use roads::road_swatch;
pub use sheet::{BoxSite, Card, Sheet};
pub use stamps::terrain_swatch;
pub use styles::{LineStyle, OwnStamp, TerrainStyle, hexside_look, road_look, terrain_look};
pub use tracks::{box_outline, box_swatch, draw_die};

//! The typed reading of a document, which may be full of mistakes.
//!
//! The types are the one description of the format: the JSON Schema is generated from them, and
//! [`Shape`] is compiled from that schema to find wrong values, unknown keys and every reference.
//! So every field can be absent here, even one that the format requires.

mod chart;
mod combat_rules;
mod counters;
mod drop_invalid;
mod forces;
mod game;
mod ground;
mod ids;
mod links;
mod looks;
mod map;
mod markers;
mod notation;
mod panels;
pub mod paths;
mod phases;
mod picture;
mod reading;
mod record_line;
mod references;
mod rules;
mod scan;
mod scenario;
mod schema;
mod shape;
mod sheet_place;
mod special;
mod start;
mod tables;
mod texts;
mod topic;
mod track;
mod track_layout;
mod usage;

pub use chart::*;
pub use combat_rules::*;
pub use counters::*;
pub use drop_invalid::{Flaw, Problem, read_part};
pub use forces::*;
pub use game::{Entries, FORMAT, Game};
pub use ground::{Ground, NO_HEX};
pub use ids::*;
pub use links::{parse_chain, parse_hexside};
pub use looks::*;
pub use map::*;
pub use markers::*;
pub use notation::*;
pub use panels::*;
pub use phases::*;
pub use picture::{MissingPictures, PicturePath};
pub use reading::Reading;
pub use record_line::{Header, InputKind, RecordLine, WrittenInput, list_members};
pub use references::{
    Fate, Reference, definitions, references, references_within, rewrite_record, rewrite_references,
};
pub use rules::*;
pub use scan::Scan;
pub use scenario::*;
pub use schema::json_schema;
pub use shape::{Field, OnDelete, Shape, Shown, TextKind, kind_at};
pub use sheet_place::SheetPlace;
pub use special::*;
pub use start::*;
pub use tables::*;
pub use texts::*;
pub use topic::Topic;
pub use track::*;
pub use track_layout::{FIRST_BOX_PLACE, Overlap, TrackLayout, box_size};
pub use usage::Usage;

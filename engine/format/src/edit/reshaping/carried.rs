//! A document in its new frame, with what befell it on the way.

use crate::document::{Path, Value};
use crate::model::ZoneId;

pub(super) struct Carried {
    pub document: Value,
    /// Each place in the old document that names a hex that is gone, with that label.
    pub fallen: Vec<(Path, String)>,
    /// Texts with a word that may or may not be a label that has changed.
    pub doubtful: Vec<(Path, String)>,
    pub has_edge_zones: bool,
    /// Zones that were an edge, and are now a list of its hexes.
    pub pinned: Vec<ZoneId>,
    /// Zones whose edge is now other ground.
    pub following: Vec<ZoneId>,
}

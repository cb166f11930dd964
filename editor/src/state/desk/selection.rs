//! What is selected. All workspaces share it.

use sandtable_format::hex::Hex;
use sandtable_format::model::{
    BoxId, FormationId, PanelId, ReinforcementId, TrackId, UnitId, ZoneId,
};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Places within the map's frame, be there a hex or not.
pub type Hexes = Arc<BTreeSet<Hex>>;

/// What the inspector shows, and what commands such as Delete act on.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    Hex(Hex),
    /// It is never empty.
    Hexes(Hexes),
    Box(BoxId),
    Track(TrackId),
    Zone(ZoneId),
    Panel(PanelId),
    /// It is never empty.
    Units(Vec<UnitId>),
    Formation(FormationId),
    Reinforcement(ReinforcementId),
}

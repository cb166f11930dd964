//! What the things on a board are called.

use super::{ArrivalIx, Board, Place, SideIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Kind, SheetPlace};
use sandtable_format::wording::listed;

impl Board {
    pub fn side_name(&self, side: SideIx) -> String {
        self.game().name_of(Kind::Side, &self[side].id)
    }

    /// A marker and its decoy have the same name, so that no text tells them apart.
    pub fn unit_name(&self, unit: UnitIx) -> String {
        match self[unit].marker {
            Some(marker) => format!("Hidden force {}", marker.force),
            None => self.game().name_of(Kind::Unit, &self[unit].id),
        }
    }

    /// The name of a terrain or another kind of thing, by its place in the file.
    pub(crate) fn kind_name(&self, kind: Kind, index: usize) -> String {
        self.game()
            .ids(kind)
            .get(index)
            .map_or(String::new(), |id| self.game().name_of(kind, id))
    }

    pub fn arrival_name(&self, arrival: ArrivalIx) -> String {
        self.game()
            .name_of_reinforcement(&self.scenario.reinforcements[arrival.0])
    }

    /// A few units by name; many by their number and the formation that they share.
    pub fn group_name(&self, units: &[UnitIx]) -> String {
        let names: Vec<_> = units
            .iter()
            .take(4)
            .map(|&unit| self.unit_name(unit))
            .collect();
        if units.len() <= 3 {
            return listed(&names);
        }
        let is_shared = |formation: &&usize| {
            units
                .iter()
                .all(|&unit| self[unit].chain_of_command.contains(formation))
        };
        let shared = self[units[0]]
            .chain_of_command
            .iter()
            .find(is_shared)
            .and_then(|&index| self.game().formations.get_index(index));
        let of = shared.map(|(id, _)| format!(" of {}", self.game().name_of(Kind::Formation, id)));
        format!("{} units{}", units.len(), of.unwrap_or_default())
    }

    /// A place as the sheet has it. What is off the map has none.
    pub fn sheet_place(&self, place: Place) -> Option<SheetPlace> {
        match place {
            Place::Hex(hex) => Some(SheetPlace::Hex(hex)),
            Place::Box(index) => Some(SheetPlace::Box(self[index].id.clone())),
            Place::Off => None,
        }
    }

    /// A place as a designer calls it.
    pub fn place_name(&self, place: Place) -> String {
        match place {
            Place::Box(index) => self.game().name_of(Kind::Box, &self[index].id),
            _ => self.place_id(place),
        }
    }

    /// A place as a record writes it.
    pub(crate) fn place_id(&self, place: Place) -> String {
        match place {
            Place::Hex(hex) => self.ground().numbering.label(hex),
            Place::Box(index) => self[index].id.to_string(),
            Place::Off => "off".into(),
        }
    }

    /// The terrain of a hex, in lower case.
    pub fn terrain_name(&self, hex: Hex) -> String {
        let ids = self
            .ground()
            .terrain(hex)
            .iter()
            .filter_map(|&index| self.game().terrain.get_index(index));
        listed(
            &ids.map(|(id, _)| self.game().name_of(Kind::Terrain, id).to_lowercase())
                .collect::<Vec<_>>(),
        )
    }
}

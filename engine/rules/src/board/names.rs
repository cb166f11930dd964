//! What the things on a board are called.

use super::{ArrivalIx, Board, Chit, PhaseIx, Place, SideIx, UnitIx};
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::{FormationId, Kind, SheetPlace};
use sandtable_format::wording::{in_the_plural, is_plural, listed};

/// A larger group is told by its number.
const MOST_UNITS_NAMED: usize = 3;

impl Board {
    /// A side's name.
    pub fn side_name(&self, side: SideIx) -> String {
        self.game().name_of(Kind::Side, &self[side].id)
    }

    /// A unit's name. A marker and its decoy have the same, so that no text tells them apart.
    pub fn unit_name(&self, unit: UnitIx) -> String {
        match self[unit].marker {
            Some(marker) => format!("Hidden force {}", marker.force),
            None => self.game().name_of(Kind::Unit, &self[unit].id),
        }
    }

    /// The name of a terrain or another kind of thing, by its place in the file.
    pub(crate) fn kind_name(&self, kind: Kind, index: usize) -> String {
        match self.game().ids(kind).get(index) {
            Some(id) => self.game().name_of(kind, id),
            None => String::new(),
        }
    }

    /// A reinforcement's name.
    pub fn arrival_name(&self, arrival: ArrivalIx) -> String {
        let entry = &self.scenario.reinforcements[arrival.0];
        self.game().name_of_reinforcement(entry)
    }

    /// A phase's name. A step of an activation is named together with its formation.
    pub fn phase_name(&self, index: PhaseIx) -> String {
        let name = &self[index].name;
        let Some(chit) = self.chit(index) else {
            return name.clone();
        };
        if self[index].side == Some(chit.side) {
            format!("{}: {name}", self.chit_name(chit))
        } else {
            format!("{name} against {}", self.chit_name(chit))
        }
    }

    /// The name of a chit's formation.
    pub fn chit_name(&self, chit: &Chit) -> String {
        self.game().name_of(Kind::Formation, &chit.formation)
    }

    /// A few units by name; many by their number and the formation that they share.
    pub fn group_name(&self, units: &[UnitIx]) -> String {
        let count = units.len();
        if count <= MOST_UNITS_NAMED {
            let names: Vec<_> = units.iter().map(|&unit| self.unit_name(unit)).collect();
            return listed(&names);
        }
        let Some(id) = self.formation_above(units) else {
            return format!("{count} units");
        };
        let formation = self.game().name_of(Kind::Formation, id);
        format!("{count} units of {formation}")
    }

    /// Some units' name with what is said of them, which is given in the singular. A leader is one
    /// man, whatever his name ends in.
    pub fn said_of(&self, units: &[UnitIx], predicate: &str) -> String {
        let name = self.group_name(units);
        let are_many = match *units {
            [unit] => self.is_combat(unit) && is_plural(&name),
            _ => true,
        };
        if are_many {
            format!("{name} {}", in_the_plural(predicate))
        } else {
            format!("{name} {predicate}")
        }
    }

    /// The nearest formation that includes all these units.
    fn formation_above(&self, units: &[UnitIx]) -> Option<&FormationId> {
        let includes_all = |formation: &usize| {
            let is_in_it = |&unit: &UnitIx| self[unit].chain_of_command.contains(formation);
            units.iter().all(is_in_it)
        };
        let chain = &self[*units.first()?].chain_of_command;
        let index = chain.iter().copied().find(includes_all)?;
        let (id, _) = self.game().formations.get_index(index)?;
        Some(id)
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

    pub(crate) fn hex_name(&self, hex: Hex) -> String {
        self.place_name(Place::Hex(hex))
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
        let mut names = Vec::new();
        for &kind in self.ground().terrain(hex) {
            if let Some((id, _)) = self.game().terrain.get_index(kind) {
                names.push(self.game().name_of(Kind::Terrain, id).to_lowercase());
            }
        }
        listed(&names)
    }

    /// What lies along the side between two hexes, in lower case.
    pub(crate) fn hexside_name(&self, one: Hex, other: Hex) -> String {
        let mut names = Vec::new();
        for &(kind, _) in self.ground().hexside(Hexside::between(one, other)) {
            if let Some((id, _)) = self.game().hexsides.get_index(kind) {
                names.push(self.game().name_of(Kind::Hexside, id).to_lowercase());
            }
        }
        names.join(" and ")
    }
}

//! Where reinforcements have room to come on (M6, T1).

use super::{Halt, March, Refusal, Situation};
use crate::board::{Place, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::How;

impl Situation<'_> {
    /// M6, T1: the move of waiting units as they arrive, if there is room for them. In a move phase
    /// an arrival `pays` for its hex, and may go on.
    pub fn arrive(&self, units: &[UnitIx], place: Place, pays: bool) -> Result<March, Refusal> {
        self.arrive_under(None, units, place, pays)
    }

    /// M6: whether units can be put in a place at no cost.
    pub fn check_room_to_arrive(&self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        self.check_arrival_room(&March::new(units, place))
    }

    /// As [`Self::arrive`], for units that may be hidden under a marker.
    pub(crate) fn arrive_under(
        &self,
        marker: Option<UnitIx>,
        units: &[UnitIx],
        place: Place,
        pays: bool,
    ) -> Result<March, Refusal> {
        let mut march = March::new(units, place);
        march.marker = marker;
        self.check_arrival_room(&march)?;
        if place.is_box() {
            march.halt = Some(Halt::Arrived);
        }
        let Place::Hex(hex) = place else {
            return Ok(march);
        };
        if !pays {
            self.check_bans_of_march(&march, None, Some(hex), How::Arrive)?;
            return Ok(march);
        }
        self.fix_allowances(&mut march, How::Arrive);
        self.enter(&march, None, hex, How::Arrive)
    }

    fn check_arrival_room(&self, march: &March) -> Result<(), Refusal> {
        match march.at {
            Place::Hex(hex) => self.check_hex_is_open(march, hex)?,
            Place::Box(_) => {}
            Place::Off => return Err(Refusal::NoUnits),
        }
        self.check_room(march, march.at)
    }

    /// M6: no enemy or routed combat unit is there, and the units can enter its terrain.
    fn check_hex_is_open(&self, march: &March, hex: Hex) -> Result<(), Refusal> {
        if march.troops().any(|unit| self.holds_enemy(unit, hex)) {
            return Err(Refusal::Enemy(hex));
        }
        let stack = self.position.stack(march.at);
        if stack.iter().any(|&unit| self.is_routed(unit)) {
            return Err(Refusal::RoutedThere(hex));
        }
        for unit in march.troops() {
            if self.cost(unit, None, hex).is_err() {
                return Err(Refusal::ClosedTerrain(march.marker.unwrap_or(unit), hex));
            }
        }
        Ok(())
    }
}

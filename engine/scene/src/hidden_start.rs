//! The units that a scenario sets up hidden, and where their markers lie (T11).

use sandtable_format::document::OrderedSet;
use sandtable_format::layers::InForce;
use sandtable_format::model::{ForceId, SideId, Spot, UnitId};

#[derive(Clone, Copy)]
pub(crate) struct StartingMarker<'a> {
    pub at: &'a Spot,
    pub side: Option<&'a SideId>,
    /// Whether it is a decoy that stands apart from its real marker.
    pub is_lone_decoy: bool,
}

#[derive(Default)]
pub(crate) struct HiddenStart<'a> {
    pub units: OrderedSet<&'a UnitId>,
    /// In the order of their places, which tells nothing of which are real.
    pub markers: Vec<StartingMarker<'a>>,
}

impl<'a> HiddenStart<'a> {
    pub(crate) fn of(in_force: &'a InForce) -> Self {
        let mut start = Self::default();
        let game = in_force.game();
        let Some((_, scenario)) = in_force.scenario() else {
            return start;
        };
        if game.rules.hidden.is_none() {
            return start;
        }
        let units_of = |forces: &'a [ForceId]| {
            forces
                .iter()
                .flat_map(|force| game.units_of(force.as_str()))
        };
        let marker_of = |unit: &UnitId| {
            let side = game.side_of(game.units.get(unit)?.formation.as_ref());
            Some(StartingMarker {
                at: scenario.setup.get(unit)?.at()?,
                side,
                is_lone_decoy: false,
            })
        };
        // Those of `hidden` that are set up in one place are one force.
        for unit in units_of(&scenario.hidden) {
            start.units.insert(unit);
            let Some(real) = marker_of(unit) else {
                continue;
            };
            if start.markers.iter().all(|other| other.at != real.at) {
                let decoy = real;
                start.markers.extend([real, decoy]);
            }
        }
        for force in &scenario.hidden_forces {
            start.units.extend(units_of(&force.units));
            let Some(real) = units_of(&force.units).find_map(marker_of) else {
                continue;
            };
            if !force.no_decoy {
                let at = force
                    .decoy
                    .as_ref()
                    .and_then(|decoy| decoy.at.as_ref())
                    .unwrap_or(real.at);
                start.markers.push(StartingMarker {
                    at,
                    side: real.side,
                    is_lone_decoy: at != real.at,
                });
            }
            start.markers.push(real);
        }
        start.markers.sort_by_key(|marker| marker.at);
        start
    }
}

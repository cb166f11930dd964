//! The question that the designer is putting to the rules on the map.

use super::{Project, Selection};
use sandtable_analysis::asking::{Measure, Query};
use sandtable_format::hex::Hex;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{BoxId, BoxKind, Role, UnitId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Reach,
    Sight,
    Zones,
    Supply,
    Distance,
}

impl Topic {
    pub const ALL: [Self; 5] = [
        Self::Reach,
        Self::Sight,
        Self::Zones,
        Self::Supply,
        Self::Distance,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Reach => "A unit's reach",
            Self::Sight => "Sight from a hex",
            Self::Zones => "Zones of control",
            Self::Supply => "Supply",
            Self::Distance => "Distance from an entry box",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Yardstick {
    #[default]
    Hexes,
    Points,
    Turns,
}

/// What is asked about is whatever was last selected, so that it stays while the designer paints.
#[derive(Clone, Debug, PartialEq)]
pub struct AskingDesk {
    pub is_open: bool,
    pub topic: Topic,
    pub unit: Option<UnitId>,
    /// A hex that has been selected since the unit was.
    pub hex: Option<Hex>,
    pub entry: Option<BoxId>,
    pub turns: u32,
    pub range: u32,
    pub yardstick: Yardstick,
    /// The turn whose conditions hold.
    pub turn: u32,
    followed: Selection,
}

impl Default for AskingDesk {
    fn default() -> Self {
        Self {
            is_open: false,
            topic: Topic::default(),
            unit: None,
            hex: None,
            entry: None,
            turns: 2,
            range: 12,
            yardstick: Yardstick::default(),
            turn: 1,
            followed: Selection::Nothing,
        }
    }
}

impl AskingDesk {
    /// Takes up what has been selected, and lets go of what the game no longer has.
    pub fn follow(&mut self, project: &Project, selection: &Selection) {
        let is_entry = |id: &BoxId| {
            project
                .sheet
                .boxes
                .get(id)
                .is_some_and(|site| site.kind == BoxKind::Entry)
        };
        match selection {
            _ if self.followed == *selection => {}
            Selection::Units(units) => {
                self.unit = units.last().cloned();
                self.hex = None;
            }
            Selection::Hex(hex) => self.hex = Some(*hex),
            Selection::Box(id) if is_entry(id) => self.entry = Some(id.clone()),
            _ => {}
        }
        self.followed = selection.clone();
        let game = project.game();
        let on_map = || {
            project
                .piles
                .iter()
                .filter(|pile| matches!(pile.place, SheetPlace::Hex(_)))
                .flat_map(|pile| pile.ids())
        };
        let fights = |id: &&UnitId| {
            game.units
                .get(*id)
                .is_some_and(|unit| game.role_of(unit) == Role::Combat)
        };
        let first_unit = || on_map().chain(game.units.keys()).find(fights).cloned();
        self.unit = self
            .unit
            .take()
            .filter(|id| game.units.contains_key(id))
            .or_else(first_unit);
        self.entry = self
            .entry
            .take()
            .filter(is_entry)
            .or_else(|| Self::entries(project).next().cloned());
        self.hex.take_if(|hex| !project.ground().contains(*hex));
    }

    pub fn entries(project: &Project) -> impl Iterator<Item = &BoxId> {
        project
            .sheet
            .boxes
            .iter()
            .filter(|(_, site)| site.kind == BoxKind::Entry)
            .map(|(id, _)| id)
    }

    /// Without one, what the designer has to do first.
    pub fn query(&self, project: &Project) -> Result<Query, &'static str> {
        let unit = || {
            self.unit
                .clone()
                .ok_or("The game has no unit yet. Add one in Forces.")
        };
        Ok(match self.topic {
            Topic::Reach => Query::Reach {
                unit: unit()?,
                from: self.hex,
                turns: self.turns,
            },
            Topic::Sight => {
                let pile = project
                    .piles
                    .iter()
                    .find(|pile| pile.ids().any(|id| Some(id) == self.unit.as_ref()));
                let stands_in = pile.and_then(|pile| {
                    if let SheetPlace::Hex(hex) = pile.place {
                        Some(hex)
                    } else {
                        None
                    }
                });
                Query::Sight {
                    from: self.hex.or(stands_in).ok_or("Click a hex to look from.")?,
                    range: self.range as i32,
                }
            }
            Topic::Zones => Query::Zones,
            Topic::Supply => Query::Supply { unit: unit()? },
            Topic::Distance => Query::Distance {
                entry: self
                    .entry
                    .clone()
                    .ok_or("The game has no entry box yet. Add one from the palette.")?,
                measure: match self.yardstick {
                    Yardstick::Hexes => Measure::Hexes,
                    Yardstick::Points => Measure::Points(unit()?),
                    Yardstick::Turns => Measure::Turns(unit()?),
                },
            },
        })
    }
}

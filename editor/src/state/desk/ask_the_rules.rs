//! The question that the designer is putting to the rules on the map.

use super::selection::Selection;
use crate::state::project::Project;
use sandtable_analysis::asking::{Measure, Query};
use sandtable_format::hex::Hex;

use sandtable_format::model::{BoxId, BoxKind, Role, SheetPlace, UnitId};

/// What can be asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inquiry {
    #[default]
    Reach,
    Sight,
    Zones,
    Supply,
    Distance,
}

impl Inquiry {
    /// In the order in which they are offered.
    pub const ALL: [Self; 5] = [
        Self::Reach,
        Self::Sight,
        Self::Zones,
        Self::Supply,
        Self::Distance,
    ];

    /// Its name in the panel and in the menu.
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

/// What a distance is measured in.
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
    pub topic: Inquiry,
    pub unit: Option<UnitId>,
    /// A hex that has been selected since the unit was.
    pub hex: Option<Hex>,
    pub entry: Option<BoxId>,
    pub turns: u32,
    pub range: u32,
    pub yardstick: Yardstick,
    /// The turn whose conditions hold.
    pub turn: u32,
    /// The selection that was last taken up.
    followed: Selection,
}

impl Default for AskingDesk {
    fn default() -> Self {
        Self {
            is_open: false,
            topic: Inquiry::default(),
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
        if self.followed != *selection {
            self.followed = selection.clone();
            match selection {
                Selection::Units(units) => {
                    self.unit = units.last().cloned();
                    self.hex = None;
                }
                Selection::Hex(hex) => self.hex = Some(*hex),
                Selection::Box(id) if is_entry_box(project, id) => self.entry = Some(id.clone()),
                _ => {}
            }
        }
        let units = &project.game().units;
        if self.unit.as_ref().is_none_or(|id| !units.contains_key(id)) {
            self.unit = first_combat_unit(project).cloned();
        }
        if self
            .entry
            .as_ref()
            .is_none_or(|id| !is_entry_box(project, id))
        {
            self.entry = Self::entries(project).next().cloned();
        }
        if self.hex.is_some_and(|hex| !project.ground().contains(hex)) {
            self.hex = None;
        }
    }

    /// The entry boxes, from which a distance can be measured.
    pub fn entries(project: &Project) -> impl Iterator<Item = &BoxId> {
        project
            .sheet
            .boxes
            .keys()
            .filter(|id| is_entry_box(project, id))
    }

    /// The question for the rules, or else what the designer has to do first.
    pub fn query(&self, project: &Project) -> Result<Query, &'static str> {
        let unit = self
            .unit
            .clone()
            .ok_or("The game has no unit yet. Add one in Forces.");
        let query = match self.topic {
            Inquiry::Reach => Query::Reach {
                unit: unit?,
                from: self.hex,
                turns: self.turns,
            },
            Inquiry::Sight => {
                let from = self.hex.or_else(|| self.hex_of_unit(project));
                Query::Sight {
                    from: from.ok_or("Click a hex to look from.")?,
                    range: self.range as i32,
                }
            }
            Inquiry::Zones => Query::Zones,
            Inquiry::Supply => Query::Supply { unit: unit? },
            Inquiry::Distance => {
                let no_entry = "The game has no entry box yet. Add one from the palette.";
                let entry = self.entry.clone().ok_or(no_entry)?;
                let measure = match self.yardstick {
                    Yardstick::Hexes => Measure::Hexes,
                    Yardstick::Points => Measure::Points(unit?),
                    Yardstick::Turns => Measure::Turns(unit?),
                };
                Query::Distance { entry, measure }
            }
        };
        Ok(query)
    }

    fn hex_of_unit(&self, project: &Project) -> Option<Hex> {
        let unit = self.unit.as_ref()?;
        let pile = project
            .piles
            .iter()
            .find(|pile| pile.ids().any(|id| id == unit))?;
        match pile.place {
            SheetPlace::Hex(hex) => Some(hex),
            SheetPlace::Box(_) => None,
        }
    }
}

fn is_entry_box(project: &Project, id: &BoxId) -> bool {
    let site = project.sheet.boxes.get(id);
    site.is_some_and(|site| site.kind == BoxKind::Entry)
}

/// One that is set up on the map comes before any other.
fn first_combat_unit(project: &Project) -> Option<&UnitId> {
    let game = project.game();
    let on_map = project
        .piles
        .iter()
        .filter(|pile| matches!(pile.place, SheetPlace::Hex(_)))
        .flat_map(|pile| pile.ids());
    on_map.chain(game.units.keys()).find(|&id| {
        let unit = game.units.get(id);
        unit.is_some_and(|unit| game.role_of(unit) == Role::Combat)
    })
}

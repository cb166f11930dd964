//! What is in hand in the Rules workspace, and the questions that come before a rename or a deletion.

use super::Notice;
use sandtable_check::Finding;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Gesture, OverriddenEdit, PastedChart, PastedTable};
use sandtable_format::model::{Day, MoveClass};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    Sequence,
    Chart,
    Tables,
    Results,
    Movement,
    Elevation,
    Melee,
    Fire,
    Morale,
    Supply,
    Arrivals,
    Sides,
    UnitTypes,
    Variants,
    Conditions,
    Rulebook,
}

use Page::*;

impl Page {
    pub const GROUPS: [(&str, &[Self]); 4] = [
        ("Charts", &[Sequence, Chart, Tables, Results]),
        (
            "Rules",
            &[Movement, Elevation, Melee, Fire, Morale, Supply, Arrivals],
        ),
        ("In the box", &[Sides, UnitTypes, Rulebook]),
        ("Changes", &[Variants, Conditions]),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Sequence => "Sequence of play",
            Chart => "Terrain effects",
            Tables => "Combat tables",
            Results => "Result codes",
            Movement => "Moving and stacking",
            Elevation => "Elevation",
            Melee => "Melee",
            Fire => "Fire",
            Morale => "Morale and rout",
            Supply => "Supply",
            Arrivals => "Arrival and hiding",
            Sides => "Sides",
            UnitTypes => "Unit types and markers",
            Variants => "Variants",
            Conditions => "Turn conditions",
            Rulebook => "Rulebook",
        }
    }

    /// The keys under `rules` that it has a form for.
    pub fn blocks(self) -> &'static [&'static str] {
        match self {
            Movement => &["stacking", "zoc", "movement"],
            Elevation => &["elevation"],
            Melee => &["combat"],
            Fire => &["fire"],
            Morale => &["morale", "disrupted", "rout"],
            Supply => &["supply"],
            Arrivals => &["track", "pools", "hidden"],
            _ => &[],
        }
    }

    /// The page that edits a value.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.words()[..] {
            ["rules", "sequence" | "phases", ..] => Sequence,
            ["rules", "markers", ..] | ["unit_types", ..] => UnitTypes,
            ["rules", block, ..] => *Self::GROUPS
                .iter()
                .flat_map(|(_, pages)| *pages)
                .find(|page| page.blocks().contains(&block))?,
            ["terrain" | "hexsides" | "roads", ..] => Chart,
            ["tables", ..] => Tables,
            ["results", ..] => Results,
            ["sides", ..] => Sides,
            ["rulebook", ..] => Rulebook,
            ["variants", ..] | ["scenarios", _, "changes", ..] => Variants,
            ["scenarios", _, "conditions", ..] => Conditions,
            _ => return None,
        })
    }
}

#[derive(Debug, Default)]
pub struct RulesDesk {
    pub page: Page,
    /// The table on show.
    pub table: Option<Path>,
    /// The phase, result or section whose form is open.
    pub opened: Option<Path>,
    /// What became of the last paste.
    pub pasted: Option<Notice>,
    /// The frame in which the clipboard was asked for its text.
    pub asked_to_paste: Option<u64>,
    /// The values of rules that were switched off, to come back with them.
    pub switched_off: HashMap<Path, Value>,
}

impl RulesDesk {
    pub fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.opened = None;
        self.pasted = None;
    }

    /// Turns to the page of a value, and opens what holds it.
    pub fn show(&mut self, path: &Path) {
        let Some(page) = Page::of(path) else { return };
        self.turn_to(page);
        match page {
            Tables => self.table = Some(path.prefix(2)),
            Sequence => self.opened = Some(path.prefix(3)),
            _ => self.opened = Some(path.prefix(2)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Thing(Path),
    /// It has no entry of its own in the game.
    MoveClass(MoveClass),
}

#[derive(Debug)]
pub enum Question {
    Rename {
        named: Named,
        text: String,
        is_new: bool,
        problem: Option<String>,
    },
    /// With what the things are called together, and where they are used.
    Delete {
        name: String,
        things: Vec<Path>,
        uses: Vec<String>,
    },
    WhichIsMeant(Box<Unsettled>),
    /// Whether to fold the addenda up to this day into the printed game.
    Fold(Day),
    /// Which of its fixes is to cure a finding.
    Repair(Box<Finding>),
    Dismiss {
        finding: Box<Finding>,
        reason: String,
        is_new: bool,
    },
    Explain(Box<Finding>),
    /// Whether a paste was read rightly.
    Paste(Box<PastePreview>),
}

/// A paste that has been read, and not yet taken.
#[derive(Clone, Debug)]
pub enum PastePreview {
    Chart(PastedChart),
    Table {
        /// The table that it replaces, if the game has one.
        path: Option<Path>,
        table: PastedTable,
    },
}

/// An edit that has been made, and that a later addendum overrides.
#[derive(Clone, Debug)]
pub struct Unsettled {
    pub name: String,
    pub gesture: Gesture,
    pub doubt: OverriddenEdit,
}

//! The questions that a workspace asks before it goes on.

use sandtable_check::Finding;
use sandtable_exchange::import::units::{Landing, Missing};
use sandtable_format::document::Path;
use sandtable_format::edit::{Gesture, OverriddenEdit, PastedChart, PastedTable};
use sandtable_format::model::{Day, MoveClass};

/// Something whose id can be changed.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Thing(Path),
    /// It has no entry of its own in the game.
    MoveClass(MoveClass),
}

/// What is being asked, with what has been typed in answer so far.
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
    /// Whether an edit is meant for the printed game, or for the addendum that overrides it.
    WhichIsMeant(Box<OverriddenStep>),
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
    MakeMissing(Box<MissingForPaste>),
}

/// Pasted units that wait for the formations and unit types that they name.
#[derive(Debug)]
pub struct MissingForPaste {
    pub landing: Landing,
    pub text: String,
    pub missing: Missing,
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
pub struct OverriddenStep {
    pub name: String,
    pub gesture: Gesture,
    pub overridden: OverriddenEdit,
}

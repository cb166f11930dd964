//! What the Testers workspace has on show.

use sandtable_playtest::{GameId, Pin};

/// A page of the Testers workspace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TestersPage {
    #[default]
    Pack,
    Games,
    Notes,
    Answers,
}

/// The Testers workspace's part of the desk.
#[derive(Debug, Default)]
pub struct TestersDesk {
    pub page: TestersPage,
    /// Whether the pack offers only the scenario on show.
    pub packs_one_scenario: bool,
    pub lists_notes_by_scenario: bool,
}

/// A reported game that is to be replayed, from its start or at a note.
pub struct ReplayRequest {
    pub game: GameId,
    pub pin: Option<Pin>,
}

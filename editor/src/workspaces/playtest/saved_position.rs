//! Saving the position as a scenario.

use crate::state::{Notice, Scope};
use sandtable_format::document::Value;
use sandtable_rules::play::State;

/// The scenario that the position would make. It is taken as the dialog opens, since a bot may play on behind it.
pub struct SavedPosition {
    scenario: Value,
    /// What to call it unless the designer says otherwise.
    pub name: String,
    /// Which moment is saved, and what of it.
    pub explanation: String,
    /// The words on the button that saves it.
    pub button: &'static str,
}

impl SavedPosition {
    /// Of the start of the phase that a game is in.
    pub fn of(state: &State) -> Self {
        let turn = state.turn();
        let phase = state.board().phase_name(state.phase_index());
        let name = match state.phase_index() {
            index if index == Default::default() => format!("From turn {turn}"),
            _ => format!("From turn {turn}, {phase}"),
        };
        let (mut explanation, button) = if state.is_at_phase_start() {
            let words = format!(
                "It starts right here, on turn {turn} with “{phase}”. Every unit, the score, the points in hand and \
                 all that is still to come stay as they are."
            );
            (words, "Add it to the game")
        } else {
            let why = if state.verdict().is_some() {
                "The game is over"
            } else {
                "This phase is under way"
            };
            let words = format!(
                "{why}, and a scenario can start only where a phase does. This saves the position as it was when \
                 “{phase}” of turn {turn} began, without what has been played since."
            );
            (words, "Save the start of this phase")
        };
        if state.has_secrets() {
            explanation +=
                " Anyone who opens the scenario in the editor can see which markers are real.";
        }
        Self {
            scenario: state.as_scenario(),
            name,
            explanation,
            button,
        }
    }

    /// Queues the edit that adds it under this name.
    pub fn add_to_the_game(self, scope: &mut Scope, name: String) {
        scope.edit("Save the position as a scenario", move |edit, desk| {
            edit.put_position(&name, self.scenario)?;
            let news = format!("“{name}” is now a scenario. Choose it under Scenario, at the top.");
            desk.notice = Some(Notice::done(news));
            Ok(())
        });
    }
}

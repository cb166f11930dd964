//! The one way from a draft to a game in play.

use super::finding::Finding;
use super::memory::Memory;
use super::rank_findings::rank;
use super::run_checks::Checker;
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};
use sandtable_rules::board::Board;
use sandtable_rules::play::State;
use std::sync::Arc;

/// A scenario with no errors.
#[derive(Clone, Debug)]
pub struct Playable(Arc<Board>);

impl Playable {
    /// Compiles an edition's scenario, or fails with the errors that bar play.
    pub fn new(printed: &Value, edition: &Edition) -> Result<Self, Vec<Finding>> {
        Self::after(printed, edition, None)
    }

    /// As [`Self::new`], but what is unchanged since `earlier` is not read again.
    pub fn after(
        printed: &Value,
        edition: &Edition,
        earlier: Option<&InForce>,
    ) -> Result<Self, Vec<Finding>> {
        let in_force = InForce::resolve(printed, edition, earlier);
        Self::of(&in_force, edition, &Memory::default())
    }

    /// `in_force` is the game that the edition gives.
    pub(crate) fn of(
        in_force: &InForce,
        edition: &Edition,
        memory: &Memory,
    ) -> Result<Self, Vec<Finding>> {
        let checker = Checker {
            printed: &in_force.printed,
            missing_pictures: &Default::default(),
            earlier: Some(&in_force.reading),
            memory,
            is_cancelled: &|| false,
        };
        let (board, findings) = checker.check_for_play(in_force, edition);
        let errors: Vec<_> = rank(findings)
            .into_iter()
            .filter(Finding::is_error)
            .collect();
        if errors.is_empty() {
            Ok(Self(board))
        } else {
            Err(errors)
        }
    }

    /// Sets the scenario up for a new game.
    pub fn start(&self) -> State {
        State::start(self.0.clone())
    }
}

//! The one way from a draft to a game in play.

use super::{Depth, Finding, Inquiry, Severity, merge};
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};
use sandtable_rules::board::Board;
use sandtable_rules::play::State;
use std::sync::Arc;

/// A scenario with no errors.
#[derive(Clone, Debug)]
pub struct Playable(Arc<Board>);

impl Playable {
    /// Fails with the errors that bar play.
    pub fn new(printed: &Value, edition: &Edition) -> Result<Self, Vec<Finding>> {
        Self::after(printed, edition, None)
    }

    /// What is unchanged since `earlier` is not read again.
    pub fn after(
        printed: &Value,
        edition: &Edition,
        earlier: Option<&InForce>,
    ) -> Result<Self, Vec<Finding>> {
        let in_force = InForce::resolve(printed, edition, earlier);
        let edition = Edition {
            scenario: in_force.scenario_id.clone(),
            ..edition.clone()
        };
        let inquiry = Inquiry {
            printed,
            missing_pictures: &Default::default(),
            earlier: Some(&in_force.reading),
            is_cancelled: &|| false,
        };
        let mut errors = merge(
            inquiry
                .findings(Depth::Errors, &edition)
                .unwrap_or_default(),
        );
        errors.retain(|finding| finding.severity == Severity::Error);
        if errors.is_empty() {
            Ok(Self(Arc::new(Board::compile(&in_force))))
        } else {
            Err(errors)
        }
    }

    pub fn start(&self) -> State {
        State::start(self.0.clone())
    }
}

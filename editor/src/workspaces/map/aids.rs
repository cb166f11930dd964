//! What helps the designer beside the tools: the scan, and the questions to the rules.

use super::{asking::Asking, tracing::Tracing};
use crate::canvas::Stage;
use crate::state::Scope;
use egui::Ui;

/// What they keep from frame to frame.
#[derive(Default)]
pub struct Aids {
    pub tracing: Tracing,
    pub asking: Asking,
}

impl Aids {
    /// Whether either waits for a thread.
    pub fn is_busy(&self) -> bool {
        self.tracing.is_busy() || self.asking.is_busy()
    }

    /// Draws the marks and tints that counters may cover.
    pub fn under_counters(&mut self, ui: &Ui, scope: &mut Scope, stage: &Stage) {
        super::tracing::mark_hexes(scope, stage);
        self.asking.draw(ui, scope, stage);
    }

    /// Draws the signs that must stay in sight.
    pub fn over_counters(&mut self, scope: &mut Scope, stage: &Stage) {
        self.asking.draw_over_counters(scope, stage);
    }
}

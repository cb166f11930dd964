//! What helps the designer beside the tools: the scan, and the questions to the rules.

use super::{asking::Asking, tracing::Tracing};
use crate::canvas::Stage;
use crate::state::Scope;
use egui::Ui;

#[derive(Default)]
pub struct Aids {
    pub tracing: Tracing,
    pub asking: Asking,
}

impl Aids {
    pub fn is_busy(&self) -> bool {
        self.tracing.is_busy() || self.asking.is_busy()
    }

    pub fn under_counters(&mut self, ui: &Ui, scope: &mut Scope, stage: &Stage) {
        super::tracing::mark_hexes(scope, stage);
        self.asking.draw(ui, scope, stage);
    }

    pub fn over_counters(&mut self, scope: &mut Scope, stage: &Stage) {
        self.asking.draw_over_counters(scope, stage);
    }
}

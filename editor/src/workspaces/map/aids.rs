//! What helps the designer beside the tools: the scan, the questions to the rules and the minimap.

use super::{asking::Asking, minimap::Minimap, tracing::Tracing};
use crate::canvas::Stage;
use crate::state::Scope;
use egui::Ui;

#[derive(Default)]
pub struct Aids {
    pub tracing: Tracing,
    pub asking: Asking,
    minimap: Minimap,
}

impl Aids {
    pub fn is_busy(&self) -> bool {
        self.tracing.is_busy() || self.asking.is_busy()
    }

    pub fn under_counters(&mut self, ui: &Ui, scope: &mut Scope, stage: &Stage) {
        super::tracing::mark_hexes(scope, stage);
        self.asking.draw(ui, scope, stage);
    }

    pub fn over_counters(&mut self, ui: &Ui, scope: &mut Scope, stage: &Stage) {
        self.asking.draw_over_counters(scope, stage);
        self.minimap.show(ui, scope, stage);
    }
}

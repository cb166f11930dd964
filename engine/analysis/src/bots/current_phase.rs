//! How a bot tells that a new phase has begun, and so that it needs a new plan.

use sandtable_rules::board::PhaseIx;
use sandtable_rules::play::View;

/// The turn and the phase in which a bot was last asked for an order.
#[derive(Default)]
pub(super) struct CurrentPhase(Option<(u32, PhaseIx)>);

impl CurrentPhase {
    /// Catches up with the game, and says whether that is in another phase.
    pub fn update(&mut self, view: &View) -> bool {
        let now = Some((view.shown_turn(), view.phase_index()));
        let has_changed = self.0 != now;
        self.0 = now;
        has_changed
    }
}

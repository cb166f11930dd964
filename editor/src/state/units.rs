//! How the table of units is being looked at.

use super::{Desk, Notice};
use crate::words::count;
use sandtable_engine::exchange::units::Plan;

impl Desk {
    /// Says what an import did. Its ids are kept as they are, since the next import goes by them.
    pub fn note_import(&mut self, plan: &Plan) {
        self.chosen_ids.extend(plan.entries.iter().filter(|entry| entry.is_new).map(|entry| entry.id.to_string()));
        let (added, changed) = (count(plan.added(), "unit"), plan.changed());
        self.notice = Some(Notice::done(format!("Added {added} and changed {changed}.")));
    }
}

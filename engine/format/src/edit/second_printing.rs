//! A second printing: the addenda up to a date become the printed game.

use super::{Edit, Outcome, refuse};
use crate::document::Value;
use crate::layers::{AsOf, Layer, addenda_in_order, with_addenda};
use crate::model::{AddendumId, Day, Kind, Reading};

/// What folding would do.
pub struct Folding {
    pub folded: Vec<AddendumId>,
    /// Entries that change no data. Nothing else holds what they say, so they stay.
    pub kept: Vec<AddendumId>,
    /// The first entry that cannot be applied, which bars folding.
    pub in_conflict: Option<Layer>,
    game: Value,
}

impl Folding {
    /// What folding in the addenda of this day and earlier would do.
    pub fn up_to(printed: &Value, day: Day) -> Self {
        let entries = addenda_in_order(printed)
            .into_iter()
            .filter(|&(date, _)| date <= day)
            .map(|(_, id)| id);
        let (kept, folded) =
            entries.partition(|id| Layer::Addendum(id.clone()).changes(printed).is_empty());
        let (game, skipped) = with_addenda(printed, AsOf::Day(day));
        Self {
            folded,
            kept,
            in_conflict: skipped.into_iter().next().map(|skipped| skipped.layer),
            game,
        }
    }
}

impl Edit<'_> {
    /// The target must be the printed game.
    pub fn fold_addenda(&mut self, day: Day) -> Outcome {
        let Folding {
            folded,
            in_conflict,
            game,
            ..
        } = Folding::up_to(&self.as_stated(), day);
        if let Some(layer) = in_conflict {
            let entry = layer.describe(&Reading::of(game).game);
            return refuse(format!("The {entry} cannot be applied. Repair it first."));
        }
        self.replace_file(game);
        self.delete(
            Kind::Addendum,
            &folded.iter().map(AddendumId::as_str).collect::<Vec<_>>(),
        )
    }
}

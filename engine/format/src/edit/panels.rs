//! Adding, moving and taking away the panels of the map sheet.

use super::{Edit, Outcome, written_place};
use crate::document::{Path, Value};
use crate::model::{Kind, MapCorner, Panel, PanelId, PanelKind, id_for, paths};
use kurbo::Vec2;

/// What an entry must say, to show the same thing as a panel.
fn entry_for(panel: &Panel) -> Value {
    let mut entry = vec![("kind", panel.kind.map_or("", PanelKind::word).into())];
    entry.extend(panel.tally.as_ref().map(|id| ("tally", id.into())));
    entry.extend(panel.table.as_ref().map(|id| ("table", id.into())));
    entry.extend(panel.text.as_deref().map(|text| ("text", text.into())));
    Value::table(entry)
}

impl Edit<'_> {
    /// Gives one of the usual panels an entry, if it has none yet. Returns the entry's path.
    pub(super) fn claim_panel(&mut self, id: &PanelId) -> Outcome<Path> {
        let path = paths::panel(id);
        let all = self.seen.game.all_panels();
        if self.get(&path).is_none()
            && !self.seen.game.panels.contains_key(id)
            && let Some((_, panel)) = all.iter().find(|(other, _)| other == id)
        {
            self.set(&path, entry_for(panel))?;
        }
        Ok(path)
    }

    /// A usual panel that was hidden comes back.
    pub fn add_panel(&mut self, panel: &Panel) -> Outcome<PanelId> {
        let all = self.seen.game.all_panels();
        if let Some((id, _)) = all.iter().find(|(_, it)| it.hidden && it.is_like(panel)) {
            self.unset(&paths::panel(id).key("hidden"))?;
            return Ok(id.clone());
        }
        let taken = self.taken_ids(Kind::Panel);
        let is_taken =
            |id: &str| taken.contains(id) || all.iter().any(|(other, _)| other.as_str() == id);
        let stem = panel.kind.map_or("panel", PanelKind::word);
        let id = id_for(stem, Kind::Panel, is_taken).as_str().into();
        self.set(&paths::panel(&id), entry_for(panel))?;
        Ok(id)
    }

    /// `at` is in hex widths from a corner of the map.
    pub fn move_panel(
        &mut self,
        id: &PanelId,
        from: MapCorner,
        at: Vec2,
        width: Option<f64>,
    ) -> Outcome {
        let path = self.claim_panel(id)?;
        if let Some(width) = width {
            self.set(&path.key("width"), Value::number(width))?;
        }
        self.set(&path.key("at"), written_place(at))?;
        let corner = (from != MapCorner::default()).then(|| from.word().into());
        self.write(&path.key("from"), corner)
    }

    /// Has a panel placed for the designer again.
    pub fn release_panel(&mut self, id: &PanelId) -> Outcome {
        let path = paths::panel(id);
        self.unset(&path.key("at"))?;
        self.unset(&path.key("from"))
    }

    /// A usual panel would come back if its entry went, so it is hidden.
    pub fn remove_panel(&mut self, id: &PanelId) -> Outcome {
        let game = &self.seen.game;
        let usual = game.usual_panels().len();
        if game.all_panels()[..usual]
            .iter()
            .any(|(other, _)| other == id)
        {
            let path = self.claim_panel(id)?;
            return self.set(&path.key("hidden"), true);
        }
        self.unset(&paths::panel(id))
    }
}

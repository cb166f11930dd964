//! What is kept from one run of the editor to the next.

use crate::state::SavedView;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MOST_RECENT: usize = 8;
const MOST_VIEWS: usize = 100;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Preferences {
    pub is_light: bool,
    /// What the person at this computer is called in reports.
    pub player_name: String,
    /// The last opened comes first.
    pub recent: Vec<PathBuf>,
    /// The last left comes first.
    views: Vec<(PathBuf, SavedView)>,
}

impl Preferences {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage
            .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY))
            .unwrap_or_default()
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, self);
    }

    pub fn theme(&self) -> egui::Theme {
        egui::Theme::from_dark_mode(!self.is_light)
    }

    /// How a game was on show when it was last left.
    pub fn view_of(&self, file: &Path) -> Option<SavedView> {
        self.views
            .iter()
            .find(|(other, _)| other == file)
            .map(|(_, view)| view.clone())
    }

    /// Only the views of the games that were last left are kept.
    pub fn keep_view(&mut self, file: &Path, view: SavedView) {
        self.views.retain(|(other, _)| other != file);
        self.views.insert(0, (file.into(), view));
        self.views.truncate(MOST_VIEWS);
    }

    /// Puts a file at the head of the recent games.
    pub fn remember(&mut self, file: &Path) {
        self.recent.retain(|other| other != file);
        self.recent.insert(0, file.into());
        self.recent.truncate(MOST_RECENT);
    }
}

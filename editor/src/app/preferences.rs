//! What is kept from one run of the editor to the next.

use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MOST_RECENT: usize = 8;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Preferences {
    pub is_light: bool,
    /// The last opened comes first.
    pub recent: Vec<PathBuf>,
}

impl Preferences {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY)).unwrap_or_default()
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, self);
    }

    pub fn theme(&self) -> egui::Theme {
        egui::Theme::from_dark_mode(!self.is_light)
    }

    pub fn remember(&mut self, file: &Path) {
        self.recent.retain(|other| other != file);
        self.recent.insert(0, file.into());
        self.recent.truncate(MOST_RECENT);
    }
}

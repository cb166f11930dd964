//! Where a designer was in a game, to be put back there when it is next opened.

use super::{Desk, MapLayer, Project, Workspace};
use serde::{Deserialize, Serialize};

/// The part of the desk that is kept with the editor's preferences.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct SavedView {
    workspace: Workspace,
    scenario: Option<String>,
    /// The point in the middle and the scale, unless the whole sheet was in view.
    camera: Option<[f64; 3]>,
    toggled: Vec<MapLayer>,
    hides_minimap: bool,
}

impl SavedView {
    /// The view as it is. A playtest is kept as the workspace that it was started from.
    pub fn of(project: &Project, desk: &Desk) -> Self {
        Self {
            workspace: desk.editing_workspace(),
            scenario: project.edition.scenario.as_ref().map(ToString::to_string),
            camera: desk.camera.centre_and_scale(),
            toggled: desk.canvas.toggled.clone(),
            hides_minimap: desk.canvas.hides_minimap,
        }
    }

    /// Puts the designer back, as far as the game still allows.
    pub fn restore(self, project: &mut Project, desk: &mut Desk) {
        let mut edition = project.edition.clone();
        edition.scenario = match self.scenario.as_deref() {
            Some(id) if project.game().scenarios.contains_key(id) => Some(id.into()),
            _ => None,
        };
        project.show(edition);
        desk.workspace = self.workspace;
        desk.canvas.toggled = self.toggled;
        desk.canvas.hides_minimap = self.hides_minimap;
        if let Some(camera) = self.camera {
            desk.camera.set_centre_and_scale(camera);
        }
    }
}

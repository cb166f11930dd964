//! Where a designer was in a game, to be put back there when it is next opened.

use super::{Desk, Layer, Project, Workspace};
use sandtable_format::layers::Edition;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct View {
    workspace: Workspace,
    scenario: Option<String>,
    /// The point in the middle and the scale, unless the whole sheet was in view.
    camera: Option<[f64; 3]>,
    toggled: Vec<Layer>,
    hides_minimap: bool,
}

impl View {
    pub fn of(project: &Project, desk: &Desk) -> Self {
        Self {
            workspace: if desk.workspace == Workspace::Playtest {
                desk.before_playtest
            } else {
                desk.workspace
            },
            scenario: project.edition.scenario.as_ref().map(ToString::to_string),
            camera: desk.camera.outlook(),
            toggled: desk.toggled.clone(),
            hides_minimap: desk.hides_minimap,
        }
    }

    pub fn restore(self, project: &mut Project, desk: &mut Desk) {
        let scenario = self
            .scenario
            .as_deref()
            .filter(|&id| project.game().scenarios.contains_key(id))
            .map(Into::into);
        project.show(Edition {
            scenario,
            ..project.edition.clone()
        });
        desk.workspace = self.workspace;
        desk.toggled = self.toggled;
        desk.hides_minimap = self.hides_minimap;
        if let Some(outlook) = self.camera {
            desk.camera.take_outlook(outlook);
        }
    }
}

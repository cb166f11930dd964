//! Going from one workspace to another, and taking up the map's tools.

use super::Desk;
use super::map::{Draft, Picking};
use super::selection::Selection;
use super::tool::Tool;
use super::tracing::Aligning;
use super::workspace::Workspace;
use sandtable_format::document::Path;
use sandtable_format::model::TerrainId;

impl Desk {
    /// Turns to a workspace, which ends the picking of hexes and closes the general form.
    pub fn go_to(&mut self, workspace: Workspace) {
        self.before_playtest = self.editing_workspace();
        self.workspace = workspace;
        self.map.picking = None;
        self.form = None;
    }

    /// The workspace on show or, during a playtest, the one that it was started from.
    pub fn editing_workspace(&self) -> Workspace {
        if self.workspace == Workspace::Playtest {
            self.before_playtest
        } else {
            self.workspace
        }
    }

    /// Goes to the map with a tool in hand.
    pub fn take_up(&mut self, tool: Tool) {
        self.workspace = Workspace::Map;
        self.map.tool = tool;
        self.map.picking = None;
        self.map.draft = None;
    }

    /// Chooses the terrain to paint. A tool that paints terrain stays in hand.
    pub fn take_up_terrain(&mut self, terrain: TerrainId) {
        self.map.terrain = Some(terrain);
        self.map.shapes_level = false;
        let tool = self.map.tool;
        self.take_up(if tool.paints_terrain() {
            tool
        } else {
            Tool::BRUSH
        });
    }

    /// Chooses the level to paint. A line or ring stays in hand.
    pub fn take_up_level(&mut self, level: i32) {
        self.map.level = level;
        self.map.shapes_level = true;
        let tool = self.map.tool;
        self.take_up(if tool.is_shape() { tool } else { Tool::LEVEL });
    }

    /// Goes to the map to try out a reshaping of it.
    pub fn begin_draft(&mut self, draft: Draft) {
        self.take_up(Tool::SELECT);
        self.map.draft = Some(draft);
        self.form = None;
    }

    /// Goes to the map to fill in a list of hexes, and comes back here afterwards.
    pub fn pick_hexes(&mut self, list: Path, prompt: String, takes_box: bool) {
        self.map.draft = None;
        self.map.picking = Some(Picking {
            list,
            prompt,
            takes_box,
            then: self.workspace,
        });
        self.workspace = Workspace::Map;
    }

    /// Goes back to the workspace from which hexes were being picked.
    pub fn stop_picking(&mut self) {
        if let Some(picking) = self.map.picking.take() {
            self.workspace = picking.then;
        }
    }

    /// Whether the tracing panel stands in for the inspector.
    pub fn shows_tracing(&self) -> bool {
        self.map.tracing.is_open && !self.map.asking.is_open && self.selection == Selection::Nothing
    }

    /// Goes to the map, and clears whatever would cover the tracing panel.
    pub fn open_tracing(&mut self) {
        self.go_to(Workspace::Map);
        self.selection = Selection::Nothing;
        self.map.asking.is_open = false;
        self.map.tracing.is_open = true;
        self.map.draft = None;
    }

    /// Shows the whole scan, for its hexes to be clicked.
    pub fn begin_aligning(&mut self) {
        self.map.tracing.aligning = Some(Aligning::START);
        self.camera.fit();
    }
}

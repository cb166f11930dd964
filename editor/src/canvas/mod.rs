//! The sheet on the screen: pan and zoom, the cached map, tracks and counters. The Map and
//! Playtest workspaces draw their own marks on it.

mod cursor;
mod curved_text;
mod gallery;
pub mod marks;
mod overview;
mod paint;
mod scan;
mod stage;
pub mod state_markers;
mod tiles;

pub use gallery::{Gallery, Hung};
pub use paint::{paint, paint_in};
pub use scan::grid_lines;
pub use stage::Stage;

use crate::state::{Camera, Desk, Extents, MapLayer, Pile, Project, Tool, Workspace};
use egui::{PointerButton, Pos2, Response, Ui};
use kurbo::{Point, Rect};
use sandtable_format::hex::Hex;
use sandtable_format::model::{BoxId, Kind, SheetPlace};
use sandtable_scene::{Detail, Drawing};
use std::collections::HashSet;
use std::sync::Arc;
use tiles::TileStyle;

/// With more piles than this, so many may be in view that they are better painted with the map than drawn in each frame.
const CROWD: usize = 500;
/// The key under which a window remembers [`keep_rough`].
const ROUGH: &str = "rough maps";

/// A position of egui's as a point of the engine's. It is still on the screen.
pub fn point(pos: Pos2) -> Point {
    Point::new(pos.x.into(), pos.y.into())
}

/// The reverse of [`point`].
pub fn pos(point: Point) -> Pos2 {
    Pos2::new(point.x as f32, point.y as f32)
}

/// As [`point`], for a rectangle.
pub fn rect(rect: egui::Rect) -> Rect {
    Rect::from_points(point(rect.min), point(rect.max))
}

/// What is kept from frame to frame to draw one game.
#[derive(Default)]
pub struct Canvas {
    tiles: tiles::Tiles,
    pub overview: overview::Overview,
}

/// Keeps every canvas of a window to its overview, which needs no thread.
pub fn keep_rough(ctx: &egui::Context) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique(ROUGH), true));
}

fn is_kept_rough(ctx: &egui::Context) -> bool {
    ctx.data(|data| data.get_temp(egui::Id::unique(ROUGH))) == Some(true)
}

impl Canvas {
    /// Fills the `Ui`, takes the pan and zoom input, and draws everything that lies under counters.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        desk: &mut Desk,
        piles: &Arc<[Pile]>,
        is_dragging: bool,
    ) -> Stage {
        let is_placing_first_box = desk.workspace == Workspace::Map
            && desk.map.tool == Tool::BOX
            && project.game().tracks.is_empty();
        let extents = if is_placing_first_box {
            Extents::with_room_for_tracks(&project.sheet)
        } else {
            Extents::of(&project.sheet)
        };
        let mut stage = Stage::open(ui, &mut desk.camera, extents, is_dragging);
        // In play, what is lit lies under the counters.
        stage.has_counters = piles.len() > CROWD
            && desk.workspace == Workspace::Map
            && desk.shows(MapLayer::Counters)
            && project.scan().is_none()
            && (Detail::Plain..=Detail::Near).contains(&stage.detail);
        self.draw_sheet(&stage, project, desk, piles);
        desk.canvas.pointed_at = stage
            .pointer()
            .and_then(|point| project.place_at(point))
            .map_or(String::new(), |place| describe(project, &place));
        stage
    }

    /// A picture of a game's map that fills `frame`.
    pub fn thumbnail(&mut self, ui: &Ui, project: &Project, response: Response, frame: egui::Rect) {
        let map = project.sheet.frame;
        let room = rect(frame);
        let mut camera = Camera::showing(map, room);
        let filling_scale = (room.width() / map.width()).max(room.height() / map.height());
        camera.zoom(filling_scale / camera.scale);
        let stage = Stage {
            response,
            painter: ui.painter_at(frame),
            camera,
            detail: Detail::at(camera.scale),
            is_panning: false,
            has_counters: false,
        };
        let style = TileStyle {
            detail: Detail::Near,
            has_numbers: false,
            hides_covered_numbers: false,
            has_counters: false,
        };
        // A player looks at it too, and it would show where a hidden force really is.
        let has_secrets = project
            .in_force
            .scenario()
            .is_some_and(|(_, it)| it.hides_forces());
        let piles = if has_secrets {
            &Arc::default()
        } else {
            &project.piles
        };
        self.draw_map(&stage, project, piles, style);
        stage.draw_counters(project, piles);
    }

    /// A small map of this height within a panel, with a camera of its own. It has no counters yet.
    pub fn inset(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        camera: &mut Camera,
        piles: &Arc<[Pile]>,
        height: f32,
    ) -> Stage {
        let size = egui::vec2(ui.available_width(), height);
        let is_dragging = false;
        let stage = ui
            .allocate_ui(size, |ui| {
                Stage::open(ui, camera, Extents::only(project.sheet.frame), is_dragging)
            })
            .inner;
        if stage.response.dragged_by(PointerButton::Primary) {
            camera.pan(point(stage.response.drag_delta().to_pos2()).to_vec2());
        }
        // The wheel has zoomed, and must not scroll the panel too.
        if stage.response.hovered() {
            ui.input_mut(|input| input.smooth_scroll_delta = egui::Vec2::ZERO);
        }
        let has_numbers = stage.detail == Detail::Full;
        let style = TileStyle {
            detail: stage.detail,
            has_numbers,
            hides_covered_numbers: has_numbers,
            has_counters: false,
        };
        self.draw_map(&stage, project, piles, style);
        stage
    }

    /// Whether some of the map in view has yet to be painted.
    pub fn is_busy(&self) -> bool {
        self.tiles.is_busy()
    }

    fn draw_map(
        &mut self,
        stage: &Stage,
        project: &Project,
        piles: &Arc<[Pile]>,
        style: TileStyle,
    ) {
        let frame = stage.screen_rect(project.sheet.frame);
        let mut overview = || self.overview.paint(&stage.painter, project, frame);
        if style.detail == Detail::Overview || is_kept_rough(stage.painter.ctx()) {
            self.tiles.put_away();
            overview();
        } else {
            self.tiles.draw(stage, project, piles, style, overview);
        }
    }

    fn draw_sheet(&mut self, stage: &Stage, project: &Project, desk: &Desk, piles: &Arc<[Pile]>) {
        stage.draw(|drawing| project.sheet.draw_paper(drawing));
        let scan = scan::ShownScan::of(stage.painter.ctx(), project, desk);
        let shows_numbers = stage.detail == Detail::Full && desk.shows(MapLayer::Numbers);
        // A scan lies over the map, and the numbers over that.
        let has_numbers = shows_numbers && scan.is_none();
        let style = TileStyle {
            detail: stage.detail,
            has_numbers,
            hides_covered_numbers: has_numbers && desk.shows(MapLayer::Counters),
            has_counters: stage.has_counters,
        };
        self.draw_map(stage, project, piles, style);
        if let Some(scan) = &scan {
            scan.draw(stage, project);
        }
        let visible = stage.camera.visible();
        stage.draw(|drawing| {
            if shows_numbers && scan.is_some_and(|scan| scan.has_grid()) {
                let shown: &[Pile] = if desk.shows(MapLayer::Counters) {
                    piles
                } else {
                    &[]
                };
                draw_numbers(drawing, project, shown, visible);
            }
            project.sheet.draw_neat_line(drawing);
            draw_tracks(drawing, project, visible, stage.detail);
        });
    }
}

/// The numbers of the hexes that no pile covers.
fn draw_numbers(drawing: &mut Drawing, project: &Project, piles: &[Pile], visible: Rect) {
    let near = visible.inflate(2.0, 2.0);
    let shown = piles.iter().filter(|pile| near.contains(pile.point));
    let covered: HashSet<_> = shown.map(|pile| &pile.place).collect();
    let is_covered = |hex| covered.contains(&SheetPlace::Hex(hex));
    project.scenery.draw_numbers(drawing, visible, is_covered);
}

/// An entry hex that has been found impassable is drawn as a mistake.
fn draw_tracks(drawing: &mut Drawing, project: &Project, visible: Rect, detail: Detail) {
    let findings = project.findings_here();
    let impassable = Vec::from_iter(findings.filter(|it| it.code == "impassable-entry"));
    let is_bad = |id: &BoxId, hex: Hex| {
        impassable.iter().any(|finding| {
            finding.marks.contains(&SheetPlace::Hex(hex))
                && finding.marks.contains(&SheetPlace::Box(id.clone()))
        })
    };
    project.sheet.draw_tracks(drawing, visible, detail, is_bad);
}

/// What the status bar says of a place, such as “0504 · Woods”.
fn describe(project: &Project, place: &SheetPlace) -> String {
    let game = project.game();
    let ground = project.ground();
    match place {
        SheetPlace::Box(id) => game.name_of(Kind::Box, id),
        SheetPlace::Hex(hex) => {
            let terrain = ground
                .terrain(*hex)
                .iter()
                .filter_map(|&index| game.terrain.get_index(index))
                .map(|(id, _)| game.name_of(Kind::Terrain, id));
            std::iter::once(ground.numbering.label(*hex))
                .chain(terrain)
                .collect::<Vec<_>>()
                .join(" · ")
        }
    }
}

//! The sheet on the screen: pan and zoom, the cached map, tracks and counters. The Map and
//! Playtest workspaces draw their own marks on it.

mod cursor;
mod curved_text;
mod gallery;
pub mod marks;
mod overview;
mod paint;
mod scan;
pub mod state_markers;
mod tiles;

pub use gallery::{Gallery, Hung};
pub use paint::{paint, paint_in};
pub use scan::grid_lines;

use crate::state::{Camera, Desk, Extents, MapLayer, Pile, Project, Tool, Workspace};
use crate::theme::{color32, colors};
use egui::{PointerButton, Pos2, Response, Sense, Ui};
use kurbo::{Point, Rect};
use sandtable_format::model::Kind;
use sandtable_format::model::SheetPlace;
use sandtable_scene::{COUNTER_SIZE, Detail, Drawing, ink};
use std::collections::HashSet;
use std::sync::Arc;
use tiles::Style;

/// With more piles than this, so many may be in view that they are better painted with the map than drawn in each frame.
const CROWD: usize = 500;

pub fn point(pos: Pos2) -> Point {
    Point::new(pos.x.into(), pos.y.into())
}

pub fn pos(point: Point) -> Pos2 {
    Pos2::new(point.x as f32, point.y as f32)
}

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
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique("rough maps"), true));
}

/// The canvas during one frame.
pub struct Stage {
    pub response: Response,
    pub painter: egui::Painter,
    pub camera: Camera,
    pub detail: Detail,
    /// Whether the primary button is the canvas's own for now, to pan with.
    pub is_panning: bool,
    /// Whether the counters on the map have been painted with it.
    has_counters: bool,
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
        let mut camera = Camera::showing(project.sheet.frame, rect(frame));
        camera.zoom(
            (rect(frame).width() / project.sheet.frame.width())
                .max(rect(frame).height() / project.sheet.frame.height())
                / camera.scale,
        );
        let stage = Stage {
            response,
            painter: ui.painter_at(frame),
            camera,
            detail: Detail::at(camera.scale),
            is_panning: false,
            has_counters: false,
        };
        let style = Style {
            detail: Detail::Near,
            has_numbers: false,
            minds_counters: false,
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
        let style = Style {
            detail: stage.detail,
            has_numbers,
            minds_counters: has_numbers,
            has_counters: false,
        };
        self.draw_map(&stage, project, piles, style);
        stage
    }

    /// Whether some of the map in view has yet to be painted.
    pub fn is_busy(&self) -> bool {
        self.tiles.is_busy()
    }

    fn draw_map(&mut self, stage: &Stage, project: &Project, piles: &Arc<[Pile]>, style: Style) {
        let frame = project.sheet.frame;
        let frame = egui::Rect::from_min_max(
            stage.screen(frame.origin()),
            stage.screen((frame.x1, frame.y1).into()),
        );
        let mut overview = || self.overview.paint(&stage.painter, project, frame);
        let is_rough = stage
            .painter
            .ctx()
            .data(|data| data.get_temp(egui::Id::unique("rough maps")))
            == Some(true);
        if style.detail == Detail::Overview || is_rough {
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
        let minds_counters = has_numbers && desk.shows(MapLayer::Counters);
        self.draw_map(
            stage,
            project,
            piles,
            Style {
                detail: stage.detail,
                has_numbers,
                minds_counters,
                has_counters: stage.has_counters,
            },
        );
        if let Some(scan) = &scan {
            scan.draw(stage, project);
        }
        stage.draw(|drawing| {
            if shows_numbers && scan.is_some_and(|scan| scan.has_grid()) {
                let near = stage.camera.visible().inflate(2.0, 2.0);
                let shown = piles
                    .iter()
                    .filter(|pile| near.contains(pile.point) && desk.shows(MapLayer::Counters));
                let covered: HashSet<_> = shown.map(|pile| &pile.place).collect();
                project
                    .scenery
                    .draw_numbers(drawing, stage.camera.visible(), |hex| {
                        covered.contains(&SheetPlace::Hex(hex))
                    });
            }
            project.sheet.draw_neat_line(drawing);
            let bad: Vec<_> = project
                .findings_here()
                .filter(|finding| finding.code == "impassable-entry")
                .collect();
            project
                .sheet
                .draw_tracks(drawing, stage.camera.visible(), stage.detail, |id, hex| {
                    bad.iter().any(|finding| {
                        finding.marks.contains(&SheetPlace::Hex(hex))
                            && finding.marks.contains(&SheetPlace::Box(id.clone()))
                    })
                });
            project.sheet.draw_objectives(
                drawing,
                project.in_force.scenario().map(|(_, scenario)| scenario),
                piles,
                stage.camera.visible(),
                stage.detail,
            );
        });
    }
}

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

impl Stage {
    /// Fills the `Ui` with the empty desk, and takes the pan and zoom input. Some of `bounds` stays in view.
    pub fn open(ui: &mut Ui, camera: &mut Camera, bounds: Extents, is_dragging: bool) -> Self {
        let (id, area) = ui.allocate_space(ui.available_size());
        // Its rim is left to the handles of the panels, so that a drag for one of those paints nothing.
        let within_rim = area.shrink(ui.style().interaction.resize_grab_radius_side);
        let response = ui
            .interact(within_rim, id, Sense::click_and_drag())
            .with_new_rect(area);
        let painter = ui.painter_at(area);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map canvas"));
        camera.settle(rect(response.rect), bounds, is_dragging);
        let is_panning =
            !ui.ctx().text_edit_focused() && ui.input(|input| input.key_down(egui::Key::Space));
        if response.dragged_by(PointerButton::Middle)
            || response.dragged_by(PointerButton::Secondary)
            || (is_panning && response.dragged())
        {
            camera.pan(point(response.drag_delta().to_pos2()).to_vec2());
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) =
                ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            let (turned, slid) = if crate::platform::is_scrolled_by_fingers(ui.ctx()) {
                (0.0, scroll)
            } else {
                (scroll.y, egui::vec2(scroll.x, 0.0))
            };
            if scroll != egui::Vec2::ZERO || pinch != 1.0 {
                camera.zoom_about(point(pointer), f64::from(pinch * (turned * 0.003).exp()));
                camera.pan(point(slid.to_pos2()).to_vec2());
            }
        }
        painter.rect_filled(response.rect, 0.0, colors(ui).desk);
        Stage {
            response,
            painter,
            camera: *camera,
            detail: Detail::at(camera.scale),
            is_panning,
            has_counters: false,
        }
    }

    /// The point of the sheet under the pointer.
    pub fn pointer(&self) -> Option<Point> {
        let pointer = self.response.ctx.pointer_latest_pos()?;
        if !self.response.contains_pointer() {
            return None;
        }
        Some(self.camera.to_sheet(point(pointer)))
    }

    pub fn screen(&self, point: Point) -> Pos2 {
        pos(self.camera.to_screen(point))
    }

    pub fn draw(&self, make: impl FnOnce(&mut Drawing)) {
        let mut drawing = Drawing::default();
        make(&mut drawing);
        paint(&self.painter, &drawing, self.camera);
    }

    /// Place names, then panels, then counters.
    pub fn draw_pieces(&self, project: &Project, desk: &Desk, piles: &[Pile]) {
        if desk.shows(MapLayer::Names) {
            let visible = self.camera.visible();
            let scenery = project.scenery.around_counters(piles, visible);
            self.draw(|drawing| scenery.draw_names(drawing, visible, self.detail));
        }
        self.draw(|drawing| project.sheet.draw_panels(drawing, self.camera.visible()));
        if self.has_counters {
            let in_boxes = piles
                .iter()
                .filter(|pile| matches!(pile.place, SheetPlace::Box(_)));
            self.draw_counters(project, &Vec::from_iter(in_boxes.cloned()));
        } else if desk.shows(MapLayer::Counters) {
            self.draw_counters(project, piles);
        }
    }

    pub fn draw_counters(&self, project: &Project, piles: &[Pile]) {
        let visible = self.camera.visible().inflate(1.5, 1.5);
        let shown = piles.iter().filter(|pile| visible.contains(pile.point));
        if self.detail > Detail::Far {
            return self.draw(|drawing| {
                for pile in shown {
                    pile.draw(drawing, project.game(), self.detail);
                }
            });
        }
        // From afar there may be thousands, and each is only a few pixels of its colour.
        let side = (COUNTER_SIZE * self.camera.scale).max(2.0) as f32;
        let mut squares = egui::Mesh::default();
        squares.reserve_vertices(8 * piles.len().min(4000));
        squares.reserve_triangles(4 * piles.len().min(4000));
        for pile in shown {
            let square =
                egui::Rect::from_center_size(self.screen(pile.point), egui::Vec2::splat(side));
            if self.detail == Detail::Far {
                squares
                    .add_colored_rect(square.expand(0.8), color32(pile.color.mixed(ink::INK, 0.7)));
            }
            squares.add_colored_rect(square, color32(pile.color));
        }
        self.painter.add(squares);
    }
}

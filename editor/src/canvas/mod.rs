//! The sheet on the screen: pan and zoom, the cached map, tracks and counters. The Map and
//! Playtest workspaces draw their own marks on it.

mod curving;
mod gallery;
pub mod marks;
mod paint;
mod scan;
mod tiles;

pub use gallery::{Gallery, Hung};
pub use paint::{paint, paint_in};
pub use scan::grid_lines;

use crate::state::{Camera, Desk, Layer, Pile, Project};
use crate::theme::colors;
use egui::{PointerButton, Pos2, Response, Sense, Ui};
use kurbo::{Point, Rect};
use sandtable_engine::check::Mark;
use sandtable_engine::model::Kind;
use sandtable_engine::scene::{Detail, Drawing};
use std::collections::HashSet;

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
}

/// The canvas during one frame.
pub struct Stage {
    pub response: Response,
    pub painter: egui::Painter,
    pub camera: Camera,
    pub detail: Detail,
    /// Whether the primary button is the canvas's own for now, to pan with.
    pub is_panning: bool,
}

impl Canvas {
    /// Fills the `Ui`, takes the pan and zoom input, and draws everything that lies under counters.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        desk: &mut Desk,
        piles: &[Pile],
        is_dragging: bool,
    ) -> Stage {
        let stage = Stage::open(ui, &mut desk.camera, project.sheet.paper, is_dragging);
        self.draw_sheet(&stage, project, desk, piles);
        desk.pointed_at = stage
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
        };
        self.tiles.draw(&stage, project, Detail::Near);
        stage.draw_counters(project, &project.piles);
    }

    fn draw_sheet(&mut self, stage: &Stage, project: &Project, desk: &Desk, piles: &[Pile]) {
        stage.draw(|drawing| project.sheet.draw_paper(drawing));
        self.tiles.draw(stage, project, stage.detail);
        let scan = scan::ShownScan::of(stage.painter.ctx(), project, desk).inspect(|scan| scan.draw(stage, project));
        stage.draw(|drawing| {
            if stage.detail == Detail::Full && desk.shows(Layer::Numbers) && scan.is_none_or(|scan| scan.has_grid()) {
                let covered: HashSet<_> =
                    piles.iter().map(|pile| &pile.place).filter(|_| desk.shows(Layer::Counters)).collect();
                project.scenery.draw_numbers(drawing, stage.camera.visible(), |hex| covered.contains(&Mark::Hex(hex)));
            }
            project.sheet.draw_neat_line(drawing);
            project.sheet.draw_title(drawing);
            let bad: Vec<_> = project.findings_here().filter(|finding| finding.code == "impassable-entry").collect();
            project.sheet.draw_tracks(drawing, stage.detail, |id, hex| {
                bad.iter().any(|finding| {
                    finding.marks.contains(&Mark::Hex(hex)) && finding.marks.contains(&Mark::Box(id.clone()))
                })
            });
            project.sheet.draw_objectives(
                drawing,
                project.in_force.scenario().map(|(_, scenario)| scenario),
                stage.detail,
            );
        });
    }
}

fn describe(project: &Project, place: &Mark) -> String {
    let (game, ground) = (project.game(), project.ground());
    match place {
        Mark::Box(id) => game.name_of(Kind::Box, id),
        Mark::Hex(hex) => {
            let terrain = ground
                .terrain(*hex)
                .iter()
                .filter_map(|&index| game.terrain.get_index(index))
                .map(|(id, _)| game.name_of(Kind::Terrain, id));
            std::iter::once(ground.numbering.label(*hex)).chain(terrain).collect::<Vec<_>>().join(" · ")
        }
    }
}

impl Stage {
    /// Fills the `Ui` with the empty desk, and takes the pan and zoom input. Some of `bounds` stays in view.
    pub fn open(ui: &mut Ui, camera: &mut Camera, bounds: Rect, is_dragging: bool) -> Self {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map canvas"));
        camera.settle(rect(response.rect), bounds, is_dragging);
        let is_panning = !ui.ctx().text_edit_focused() && ui.input(|input| input.key_down(egui::Key::Space));
        if response.dragged_by(PointerButton::Middle)
            || response.dragged_by(PointerButton::Secondary)
            || (is_panning && response.dragged())
        {
            camera.pan(point(response.drag_delta().to_pos2()).to_vec2());
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            if scroll != egui::Vec2::ZERO || pinch != 1.0 {
                camera.zoom_about(point(pointer), f64::from(pinch * (scroll.y * 0.003).exp()));
                camera.pan((f64::from(scroll.x), 0.0).into());
            }
        }
        painter.rect_filled(response.rect, 0.0, colors(ui).desk);
        Stage { response, painter, camera: *camera, detail: Detail::at(camera.scale), is_panning }
    }

    /// The point of the sheet under the pointer.
    pub fn pointer(&self) -> Option<Point> {
        let pointer = self.response.ctx.pointer_latest_pos().filter(|_| self.response.contains_pointer())?;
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

    /// Place names, then counters.
    pub fn draw_pieces(&self, project: &Project, desk: &Desk, piles: &[Pile]) {
        if desk.shows(Layer::Names) {
            self.draw(|drawing| project.scenery.draw_names(drawing, self.camera.visible(), self.detail));
        }
        if desk.shows(Layer::Counters) {
            self.draw_counters(project, piles);
        }
    }

    pub fn draw_counters(&self, project: &Project, piles: &[Pile]) {
        let visible = self.camera.visible().inflate(1.5, 1.5);
        self.draw(|drawing| {
            for pile in piles.iter().filter(|pile| visible.contains(pile.point)) {
                pile.draw(drawing, project.game(), self.detail);
            }
        });
    }
}

//! The canvas during one frame: its pan and zoom, and drawing on it in the sheet's own units.

use super::{paint, point, pos, rect};
use crate::state::{Camera, Desk, Extents, MapLayer, Pile, Project};
use crate::theme::{color32, colors};
use egui::{PointerButton, Pos2, Response, Sense, Ui};
use kurbo::{Point, Rect};
use sandtable_format::model::SheetPlace;
use sandtable_scene::{COUNTER_SIZE, Detail, Drawing, ink};

/// The canvas during one frame.
pub struct Stage {
    pub response: Response,
    pub painter: egui::Painter,
    pub camera: Camera,
    pub detail: Detail,
    /// Whether the primary button is the canvas's own for now, to pan with.
    pub is_panning: bool,
    /// Whether the counters on the map have been painted with it.
    pub(super) has_counters: bool,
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
            follow_wheel(ui, camera, pointer);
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

    /// Where a point of the sheet is on the screen.
    pub fn screen(&self, point: Point) -> Pos2 {
        pos(self.camera.to_screen(point))
    }

    /// Where a rectangle of the sheet is on the screen.
    pub(super) fn screen_rect(&self, area: Rect) -> egui::Rect {
        let far_corner = Point::new(area.x1, area.y1);
        egui::Rect::from_min_max(self.screen(area.origin()), self.screen(far_corner))
    }

    /// Paints what `make` draws, over all that has been painted so far.
    pub fn draw(&self, make: impl FnOnce(&mut Drawing)) {
        let mut drawing = Drawing::default();
        make(&mut drawing);
        paint(&self.painter, &drawing, self.camera);
    }

    /// Place names, then panels, then counters, then the points that hexes are worth.
    pub fn draw_pieces(&self, project: &Project, desk: &Desk, piles: &[Pile]) {
        let visible = self.camera.visible();
        if desk.shows(MapLayer::Names) {
            let scenery = project.scenery.around_counters(piles, visible);
            self.draw(|drawing| scenery.draw_names(drawing, visible, self.detail));
        }
        self.draw(|drawing| project.sheet.draw_panels(drawing, visible));
        if self.has_counters {
            let in_boxes = piles
                .iter()
                .filter(|pile| matches!(pile.place, SheetPlace::Box(_)));
            self.draw_counters(project, &Vec::from_iter(in_boxes.cloned()));
        } else if desk.shows(MapLayer::Counters) {
            self.draw_counters(project, piles);
        }
        let scenario = project.in_force.scenario().map(|(_, scenario)| scenario);
        let sheet = &project.sheet;
        self.draw(|it| sheet.draw_objectives(it, scenario, piles, visible, self.detail));
    }

    /// Those of some piles that are in view.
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

/// A wheel or a pinch zooms about the pointer. Fingers that scroll, and a wheel that is tilted, pan.
fn follow_wheel(ui: &Ui, camera: &mut Camera, pointer: Pos2) {
    let scroll = ui.input(|input| input.smooth_scroll_delta());
    let pinch = ui.input(|input| input.zoom_delta());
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

//! The whole map in a corner of the canvas, while part of it is out of view.

use crate::canvas::{Stage, point, pos, rect};
use crate::command::Command;
use crate::jobs::Revision;
use crate::state::{Camera, Project, Scope};
use crate::theme::{ON_PAPER, color32, colors};
use crate::widgets::{Button, icons, within};
use egui::{Color32, Rect, Sense, StrokeKind, Ui, Vec2, vec2};
use sandtable_engine::scene::{ink, side_color};

/// The most room that it takes.
const ROOM: Vec2 = vec2(176.0, 132.0);

#[derive(Default)]
pub struct Minimap {
    texture: Option<(Revision, egui::TextureHandle)>,
}

impl Minimap {
    pub fn show(&mut self, ui: &Ui, scope: &mut Scope, stage: &Stage) {
        let (frame, visible) = (scope.project.sheet.frame, stage.camera.visible());
        if scope.desk.hides_minimap || visible.contains_rect(frame) || stage.response.rect.size().min_elem() < 240.0 {
            return;
        }
        let shape = vec2(frame.width() as f32, frame.height() as f32);
        let size = (shape * (ROOM / shape).min_elem()).max(Vec2::splat(40.0));
        let corner = stage.response.rect.right_bottom() - size - vec2(16.0, 16.0);
        egui::Area::new(egui::Id::unique("minimap")).fixed_pos(corner).constrain(false).show(ui.ctx(), |ui| {
            let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
            let camera = Camera::showing(frame, rect(area));
            if let Some(pointer) = response.interact_pointer_pos() {
                scope.desk.camera.centre_on(camera.to_sheet(point(area.clamp(pointer))));
            }
            self.paint(ui, scope.project, area, camera, visible);
            let button = Rect::from_min_size(area.right_top() - vec2(18.0, 0.0), vec2(18.0, 18.0));
            if ui.rect_contains_pointer(area) && !response.dragged() {
                let hide = Button::icon_only(icons::CROSS, "Hide the minimap").plain().height(18.0);
                if hide.tip("Hide it. The View menu brings it back.").clicked(&mut within(ui, "hide", button)) {
                    scope.run(Command::ToggleMinimap);
                }
            }
        });
    }

    fn paint(&mut self, ui: &Ui, project: &Project, area: Rect, camera: Camera, visible: kurbo::Rect) {
        let on_screen = |part: kurbo::Rect| {
            Rect::from_min_max(pos(camera.to_screen(part.origin())), pos(camera.to_screen((part.x1, part.y1).into())))
        };
        let map = on_screen(project.sheet.frame);
        self.texture.take_if(|(revision, _)| *revision != project.revision);
        let (_, texture) = self.texture.get_or_insert_with(|| (project.revision, picture(ui, project, map.size())));
        ui.painter().rect(area.expand(4.0), 6, colors(ui).panel, (1.0, colors(ui).line), StrokeKind::Inside);
        let painter = ui.painter_at(area);
        painter.image(texture.id(), map, Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0), Color32::WHITE);
        for pile in &project.piles {
            let formation = pile.ids().next().and_then(|id| project.game().units.get(id)?.formation.as_ref());
            let color = color32(side_color(project.game(), project.game().side_of(formation)));
            painter.rect_filled(Rect::from_center_size(pos(camera.to_screen(pile.point)), Vec2::splat(4.0)), 1, color);
        }
        let window = on_screen(visible).intersect(area.shrink(1.0));
        let window = window.union(Rect::from_center_size(window.center(), Vec2::splat(5.0)));
        painter.rect_stroke(window, 1, (3.5, color32(ink::WHITE)), StrokeKind::Middle);
        painter.rect_stroke(window, 1, (1.5, ON_PAPER.accent), StrokeKind::Middle);
    }
}

/// A hex for each pixel, so that it costs the same however large the map is.
fn picture(ui: &Ui, project: &Project, size: Vec2) -> egui::TextureHandle {
    let (frame, [width, height]) = (project.sheet.frame, [size.x, size.y].map(|length| length.max(1.0) as usize));
    let color = |index: usize| {
        let (x, y) = (((index % width) as f64 + 0.5) / width as f64, ((index / width) as f64 + 0.5) / height as f64);
        let hex = project.ground().layout.hex_at(frame.origin() + (x * frame.width(), y * frame.height()));
        color32(project.scenery.color(hex))
    };
    let image = egui::ColorImage::new([width, height], (0..width * height).map(color).collect());
    ui.ctx().load_texture("minimap", image, egui::TextureOptions::LINEAR)
}

//! The whole map in a corner of the canvas, while part of it is out of view.

use crate::canvas::{Canvas, Stage, point, pos, rect};
use crate::state::Command;
use crate::state::{Camera, Project, Scope};
use crate::theme::{ON_PAPER, color32, colors};
use crate::widgets::{Button, icons, within};
use egui::{Rect, Sense, StrokeKind, Ui, Vec2, vec2};
use sandtable_scene::ink;

/// The most room that it takes.
const ROOM: Vec2 = vec2(176.0, 132.0);

/// A click or a drag on it moves the view.
pub fn show(ui: &Ui, scope: &mut Scope, stage: &Stage, canvas: &mut Canvas) {
    let frame = scope.project.sheet.frame;
    let visible = stage.camera.visible();
    if scope.desk.canvas.hides_minimap
        || visible.contains_rect(frame)
        || stage.response.rect.size().min_elem() < 240.0
    {
        return;
    }
    let shape = vec2(frame.width() as f32, frame.height() as f32);
    let size = (shape * (ROOM / shape).min_elem()).max(Vec2::splat(40.0));
    let corner = stage.response.rect.right_bottom() - size - vec2(16.0, 16.0);
    egui::Area::new(egui::Id::unique("minimap"))
        .fixed_pos(corner)
        .constrain(false)
        .show(ui.ctx(), |ui| {
            let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
            let camera = Camera::showing(frame, rect(area));
            if let Some(pointer) = response.interact_pointer_pos() {
                scope
                    .desk
                    .camera
                    .centre_on(camera.to_sheet(point(area.clamp(pointer))));
            }
            paint(ui, canvas, scope.project, area, camera, visible);
            let button = Rect::from_min_size(area.right_top() - vec2(18.0, 0.0), vec2(18.0, 18.0));
            if ui.rect_contains_pointer(area) && !response.dragged() {
                let hide = Button::icon_only(icons::CROSS, "Hide the minimap")
                    .plain()
                    .height(18.0);
                if hide
                    .tip("Hide it. The View menu brings it back.")
                    .clicked(&mut within(ui, "hide", button))
                {
                    scope.run(Command::ToggleMinimap);
                }
            }
        });
}

fn paint(
    ui: &Ui,
    canvas: &mut Canvas,
    project: &Project,
    area: Rect,
    camera: Camera,
    visible: kurbo::Rect,
) {
    let on_screen = |part: kurbo::Rect| {
        Rect::from_min_max(
            pos(camera.to_screen(part.origin())),
            pos(camera.to_screen((part.x1, part.y1).into())),
        )
    };
    let map = on_screen(project.sheet.frame);
    ui.painter().rect(
        area.expand(4.0),
        6,
        colors(ui).panel,
        (1.0, colors(ui).line),
        StrokeKind::Inside,
    );
    let painter = ui.painter_at(area);
    canvas.overview.paint(&painter, project, map);
    let mut dots = egui::Mesh::default();
    let size = Vec2::splat(if project.piles.len() > 500 { 1.5 } else { 4.0 });
    // Of a great army, a sample shows the same front.
    for pile in project.piles.iter().step_by(1 + project.piles.len() / 1000) {
        dots.add_colored_rect(
            Rect::from_center_size(pos(camera.to_screen(pile.point)), size),
            color32(pile.color),
        );
    }
    painter.add(dots);
    let window = on_screen(visible).intersect(area.shrink(1.0));
    let window = window.union(Rect::from_center_size(window.center(), Vec2::splat(5.0)));
    painter.rect_stroke(window, 1, (3.5, color32(ink::WHITE)), StrokeKind::Middle);
    painter.rect_stroke(window, 1, (1.5, ON_PAPER.accent), StrokeKind::Middle);
}

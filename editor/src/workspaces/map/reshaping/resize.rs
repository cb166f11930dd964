//! The form for resizing, and the new frame drawn over the map.

use super::in_view;
use crate::canvas::{Stage, marks};
use crate::state::{Project, Scope};
use crate::theme::ON_PAPER;
use crate::widgets::{self, block, fields::tick_box, icons, labelled, note, stepper};
use crate::words::{capitalised, count};
use crate::workspaces::inspector::nameplate;
use egui::Ui;
use kurbo::Rect;
use sandtable_format::edit::{Reshaped, Resize};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Color, Edge, Ground, MAX_MAP_SIDE};
use sandtable_scene::{Drawing, Pen, ink};

/// The first and last hex of the new frame, as the map now counts them.
fn bounds(ground: &Ground, resize: &Resize) -> [Hex; 2] {
    [
        Hex::new(-resize.west, -resize.north),
        Hex::new(
            ground.columns - 1 + resize.east,
            ground.rows - 1 + resize.south,
        ),
    ]
}

fn frame(ground: &Ground, resize: &Resize) -> Rect {
    let [first, last] = bounds(ground, resize);
    let near = [
        first,
        last,
        Hex::new(first.column + 1, first.row),
        Hex::new(first.column, first.row + 1),
        Hex::new(last.column - 1, last.row),
        Hex::new(last.column, last.row - 1),
    ];
    let within = near
        .into_iter()
        .filter(|&hex| is_within([first, last], hex));
    let start = Rect::from_center_size(ground.layout.centre(first), (0.0, 0.0));
    within
        .flat_map(|hex| ground.layout.outline(hex))
        .fold(start, |rect, corner| rect.union_pt(corner))
}

fn is_within([first, last]: [Hex; 2], hex: Hex) -> bool {
    (first.column..=last.column).contains(&hex.column) && (first.row..=last.row).contains(&hex.row)
}

/// Returns why there is nothing to carry out.
pub fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    resize: &mut Resize,
    reshaped: Option<&Reshaped>,
) -> Option<String> {
    let ground = scope.project.ground();
    let most = MAX_MAP_SIDE as i32;
    let columns = ground.columns + resize.west + resize.east;
    let rows = ground.rows + resize.north + resize.south;
    let size = format!(
        "{} × {} becomes {} × {}",
        ground.columns,
        ground.rows,
        columns.max(0),
        rows.max(0)
    );
    nameplate(ui, "Resize the map", &size, icons::FIT);
    block(ui, 16, |ui| {
        note(ui, "Add hexes at any edge. A minus takes them off.");
        for edge in Edge::ALL {
            let name = capitalised(edge.word());
            let line = if matches!(edge, Edge::North | Edge::South) {
                "row"
            } else {
                "column"
            };
            labelled(ui, &name, |ui| {
                if let Some(new) = stepper(ui, &name, *resize.at(edge), -most..=most) {
                    *resize.at(edge) = new;
                    keep_in_view(scope, frame(ground, resize));
                }
                widgets::beside(
                    ui,
                    &match *resize.at(edge) {
                        0 => format!("{line}s"),
                        more @ 1.. => format!("+{}", count(more as usize, line)),
                        fewer => format!("−{}", count(fewer.unsigned_abs() as usize, line)),
                    },
                );
            });
        }
        let moves_corner = resize.west != 0 || resize.north != 0;
        let has_choice_of_labels = reshaped
            .is_some_and(|it| it.could_keep_labels && (it.relabelled.is_some() || moves_corner));
        if has_choice_of_labels || resize.renumbers {
            tick_box(
                ui,
                &mut resize.renumbers,
                "Number afresh from the new corner",
            )
            .on_hover_text("Otherwise every hex keeps the label that it has.");
        }
        if reshaped.is_some_and(|it| it.has_edge_zones) {
            tick_box(
                ui,
                &mut resize.zones_follow,
                "Edge zones go with their edge",
            )
            .on_hover_text(
                "Otherwise a zone such as a home edge stays on the hexes that it has now.",
            );
        }
    });
    Edge::ALL
        .into_iter()
        .all(|edge| *resize.at(edge) == 0)
        .then(|| "Say how much an edge is to change first.".into())
}

fn keep_in_view(scope: &mut Scope, frame: Rect) {
    let view = scope.desk.camera.visible();
    let frame = frame.inflate(1.5, 1.5);
    // One who has zoomed in on an edge means to stay there.
    if view.contains_rect(scope.project.sheet.frame) && !view.contains_rect(frame) {
        let middle = view.center();
        let all = view.union(frame);
        let reach = |from: f64, to: f64, middle: f64| 2.0 * (middle - from).max(to - middle);
        let factors = [
            view.width() / reach(all.x0, all.x1, middle.x),
            view.height() / reach(all.y0, all.y1, middle.y),
        ];
        scope.desk.camera.zoom(factors[0].min(factors[1]));
    }
}

/// New ground is green, and what falls off is red.
pub fn draw(stage: &Stage, project: &Project, resize: &Resize) {
    const NEW: Color = Color::hex(0x1a6e3e);
    let ground = project.ground();
    let layout = project.ground().layout;
    let bounds = bounds(ground, resize);
    let frame = frame(ground, resize);
    stage.draw(|drawing| {
        for hex in in_view(stage, layout).into_iter().flatten() {
            let corners = layout.outline(hex);
            match (is_within(bounds, hex), ground.in_frame(hex)) {
                (true, false) => drawing.plate(
                    corners,
                    ink::LEVELS[0].mixed(NEW, 0.22),
                    Pen::pixels(NEW, 0.8),
                ),
                (false, true) => {
                    drawing.fill(corners, ink::ERROR.faded(0.35));
                    drawing.line([corners[1], corners[4]], Pen::pixels(ink::ERROR, 1.2));
                }
                _ => {}
            }
        }
        marks::selected(drawing, Drawing::square(frame).into());
    });
    let size = format!(
        "{} × {}",
        (bounds[1].column - bounds[0].column + 1).max(0),
        (bounds[1].row - bounds[0].row + 1).max(0)
    );
    marks::tag(
        stage,
        (frame.center().x, frame.y0).into(),
        &size,
        ON_PAPER.accent,
    );
}

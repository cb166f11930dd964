//! The map's picture on the sheet: under the grid while it is traced, or in place of the map as its art.

use super::{Gallery, Hung, Stage};
use crate::state::{Desk, Project, Tool, TracingView, Workspace};
use kurbo::{Rect, Size};
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::Color;
use sandtable_scene::{Detail, Drawing, Pen, Picture, Shape, ink};

pub(super) struct ShownScan {
    picture: Picture,
    /// It ends at the neat line.
    bounds: Rect,
    grid: Option<Color>,
}

impl ShownScan {
    /// There is none while the picture is loading or missing, so that the drawn map shows.
    pub fn of(ctx: &egui::Context, project: &Project, desk: &Desk) -> Option<Self> {
        let (path, scan) = project.scan()?;
        let is_editing = desk.workspace == Workspace::Map;
        let placement = scan.placement(project.ground().layout)?;
        if !scan.art && !is_editing {
            return None;
        }
        let Hung::Ready(_) = Gallery::look_up(ctx, path) else {
            return None;
        };
        let view = if is_editing {
            desk.map.tracing.view
        } else {
            TracingView::Both
        };
        // While the map is painted, what is beneath the art has to show.
        let is_shown_as_art = scan.art && (!is_editing || desk.map.tool == Tool::SELECT);
        let (opacity, grid) = match view {
            TracingView::Map => return None,
            TracingView::Scan => (1.0, None),
            TracingView::Both if is_shown_as_art && scan.grid => {
                (1.0, Some(ink::ROAD_CASING.faded(0.5)))
            }
            TracingView::Both if is_shown_as_art => (1.0, None),
            TracingView::Both => (scan.opacity() as f32 / 100.0, Some(ink::ENTRY.faded(0.7))),
        };
        let picture = Picture {
            path: path.clone(),
            frame: Size::new(1.0, 1.0),
            placement,
            opacity,
            is_cropped: false,
            ink: None,
            stand_in: Drawing::default(),
        };
        Some(Self {
            bounds: project.sheet.frame,
            picture,
            grid,
        })
    }

    /// Whether the hexes are drawn over it.
    pub fn has_grid(&self) -> bool {
        self.grid.is_some()
    }

    /// Draws the picture, and its grid if it has one.
    pub fn draw(&self, stage: &Stage, project: &Project) {
        let clip = stage.screen_rect(self.bounds);
        let drawing = Drawing {
            shapes: vec![Shape::Picture(self.picture.clone())],
        };
        super::paint(&stage.painter.with_clip_rect(clip), &drawing, stage.camera);
        if let Some(color) = self.grid
            && stage.detail >= Detail::Plain
        {
            let ground = project.ground();
            let hexes = project
                .scenery
                .places_in(stage.camera.visible().inflate(1.0, 1.0));
            stage.draw(|drawing| {
                for line in grid_lines(ground.layout, hexes, |hex| ground.contains(hex)) {
                    drawing.line(line, Pen::pixels(color, 1.0));
                }
            });
        }
    }
}

/// The sides of those hexes that `is_there`, each once.
pub fn grid_lines(
    layout: Layout,
    hexes: impl Iterator<Item = Hex>,
    is_there: impl Fn(Hex) -> bool,
) -> Vec<Vec<kurbo::Point>> {
    let mut lines = Vec::new();
    for hex in hexes.filter(|&hex| is_there(hex)) {
        let corners = layout.outline(hex);
        for side in 3..6 {
            if !is_there(layout.neighbour(hex, side)) {
                lines.push(vec![corners[side], corners[(side + 1) % 6]]);
            }
        }
        lines.push(corners[..4].into());
    }
    lines
}

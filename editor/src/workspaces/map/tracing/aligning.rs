//! Aligning the scan: the picture alone, three clicks, and a look at the grid that they give.

use super::fitting::{FallingOff, resize_to};
use crate::canvas::{Gallery, Hung, Stage, grid_lines, marks, paint, rect};
use crate::jobs::Errand;
use crate::state::{Aligning, Camera, Notice, Scope, TracingView};
use crate::theme::{self, ON_PAPER, color32, colors};
use crate::widgets::{self, Button, icons, labelled, note};
use egui::{CursorIcon, Key, Ui, vec2};
use kurbo::{Affine, Point, Size};
use sandtable_exchange::import::tracing::{Corners, Lattice, find_lattice};
use sandtable_format::hex::{Hex, Orientation, Shifted};
use sandtable_format::model::{MAX_MAP_SIDE, PicturePath};
use sandtable_scene::{Drawing, Pen, ink};

/// While it is aligned, the picture's longer side is this many units of the canvas.
const SHOWN_SIDE: f64 = 50.0;
const CORNERS: [&str; 3] = ["top left", "top right", "bottom left"];

/// The work that aligning has on threads. The step that it has reached is on the desk.
#[derive(Default)]
pub struct Aligner {
    counting: Errand<Option<Lattice>>,
    falling_off: FallingOff,
}

impl Aligner {
    /// Whether it waits for a thread.
    pub fn is_busy(&self) -> bool {
        self.counting.is_busy() || self.falling_off.is_busy()
    }

    /// Fills the workspace while a scan is being aligned. False if none is.
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) -> bool {
        let step = scope.desk.map.tracing.aligning.take();
        let (Some((picture, _)), Some(mut step)) = (scope.project.scan(), step) else {
            self.counting.cancel();
            self.falling_off = FallingOff::default();
            return false;
        };
        let before = step.clone();
        if let (Aligning::Counting(fallback), Some(found)) = (&step, self.counting.collect()) {
            let found = found.ok().flatten();
            step = Aligning::Checking {
                lattice: found.unwrap_or(*fallback),
                is_counted: found.is_some(),
            };
        }
        let mut is_over = widgets::is_pressed(ui, Key::Escape);
        super::panel(ui, |ui| {
            is_over |= super::is_closed(ui, "Align the scan", "Stop aligning");
            widgets::block(ui, 16, |ui| {
                is_over |= guide(ui, scope, &mut step, &mut self.falling_off)
            });
        });
        crate::workspaces::centre(ui, |ui| match Gallery::look_up(ui.ctx(), picture) {
            Hung::Ready(textures) => {
                self.show_picture(ui, scope, picture, textures.size, &mut step)
            }
            Hung::Loading => {
                ui.centered_and_justified(|ui| note(ui, "Reading the picture…"));
            }
            Hung::Failed(_) => is_over = true,
        });
        if is_over {
            scope.desk.camera.fit();
        }
        if is_over || step != before {
            ui.ctx().request_repaint();
        }
        scope.desk.map.tracing.aligning = if is_over { None } else { Some(step) };
        true
    }

    fn show_picture(
        &mut self,
        ui: &mut Ui,
        scope: &mut Scope,
        picture: &PicturePath,
        size: Size,
        step: &mut Aligning,
    ) {
        let bounds =
            kurbo::Rect::from_center_size(Point::ZERO, size * (SHOWN_SIDE / size.max_side()));
        let stage = Stage::open(
            ui,
            &mut scope.desk.camera,
            crate::state::Extents::only(bounds),
            false,
        );
        let mut drawing = Drawing::default();
        drawing.fill(Drawing::square(bounds), ink::WHITE);
        drawing.picture(picture, bounds);
        paint(&stage.painter, &drawing, stage.camera);
        let points = match step {
            Aligning::Clicking(points, _) => points.clone(),
            Aligning::Counting(lattice) | Aligning::Checking { lattice, .. } => {
                lattice.corners.points().into()
            }
        };
        if let Aligning::Checking { lattice, .. } = step {
            draw_lattice(&stage, lattice);
        }
        for (point, number) in points.iter().zip(1..) {
            marks::tag(
                &stage,
                Affine::scale(SHOWN_SIDE) * *point,
                &format!("{number}"),
                ON_PAPER.accent,
            );
        }
        let Aligning::Clicking(points, problem) = &mut *step else {
            return;
        };
        let Some(pointer) = stage.pointer() else {
            return;
        };
        if stage.is_panning || !bounds.contains(pointer) {
            return;
        }
        ui.set_cursor_icon(CursorIcon::Crosshair);
        magnify(&stage, &drawing, pointer);
        if stage.response.clicked() {
            points.push(Affine::scale(1.0 / SHOWN_SIDE) * pointer);
            *problem = None;
        }
        match <[Point; 3]>::try_from(&points[..]).map(Corners::new) {
            Ok(Ok(corners)) => *step = self.count(ui, scope, picture, corners),
            Ok(Err(problem)) => *step = Aligning::Clicking(Vec::new(), Some(problem)),
            Err(_) => {}
        }
    }

    fn count(
        &mut self,
        ui: &Ui,
        scope: &Scope,
        picture: &PicturePath,
        corners: Corners,
    ) -> Aligning {
        let ground = scope.project.ground();
        let album = scope.project.album.clone();
        let picture = picture.clone();
        let layout = ground.layout;
        self.counting.start(ui.ctx(), move |_| {
            find_lattice(&album.decode(&picture).ok()?, corners, layout.shifted)
        });
        Aligning::Counting(Lattice {
            corners,
            layout,
            columns: ground.columns.max(2),
            rows: ground.rows.max(2),
        })
    }
}

/// The picture around the pointer, enlarged, so that a centre can be hit without zooming.
fn magnify(stage: &Stage, drawing: &Drawing, pointer: Point) {
    const SIDE: f32 = 132.0;
    let at = stage.screen(pointer);
    let toward_middle = (stage.response.rect.center() - at).to_pos2();
    let glass = egui::Rect::from_center_size(
        at + vec2(toward_middle.x.signum(), toward_middle.y.signum()) * (SIDE / 2.0 + 24.0),
        vec2(SIDE, SIDE),
    );
    let span = f64::from(SIDE) / (2.5 * stage.camera.scale);
    let painter = stage.painter.with_clip_rect(glass);
    let seen = kurbo::Rect::from_center_size(pointer, (span, span));
    painter.rect_filled(glass, 0, color32(ink::SHEET));
    paint(&painter, drawing, Camera::showing(seen, rect(glass)));
    painter.hline(glass.x_range(), glass.center().y, (1.0, ON_PAPER.accent));
    painter.vline(glass.center().x, glass.y_range(), (1.0, ON_PAPER.accent));
    painter.rect_stroke(glass, 0, (2.0, ON_PAPER.accent), egui::StrokeKind::Inside);
}

fn draw_lattice(stage: &Stage, lattice: &Lattice) {
    let to_canvas = lattice.to_picture().then_scale(SHOWN_SIDE);
    let seen = to_canvas
        .inverse()
        .transform_rect_bbox(stage.camera.visible())
        .inflate(2.0, 2.0);
    let [first, last] =
        [seen.origin(), Point::new(seen.x1, seen.y1)].map(|point| lattice.layout.hex_at(point));
    let columns = first.column.max(0)..=last.column.min(lattice.columns - 1);
    let hexes = (first.row.max(0)..=last.row.min(lattice.rows - 1))
        .flat_map(|row| columns.clone().map(move |column| Hex::new(column, row)));
    let is_there = |hex: Hex| {
        (0..lattice.columns).contains(&hex.column) && (0..lattice.rows).contains(&hex.row)
    };
    stage.draw(|drawing| {
        for line in grid_lines(lattice.layout, hexes.take(20_000), is_there) {
            drawing.line(
                line.into_iter()
                    .map(|point| to_canvas * point)
                    .collect::<Vec<_>>(),
                Pen::pixels(ink::ENTRY, 1.4),
            );
        }
    });
}

/// True once the alignment is taken.
fn guide(
    ui: &mut Ui,
    scope: &mut Scope,
    step: &mut Aligning,
    falling_off: &mut FallingOff,
) -> bool {
    let mut is_taken = false;
    match step {
        Aligning::Clicking(points, problem) => {
            ask_for_click(ui, points, *problem);
            return false;
        }
        Aligning::Counting(_) => {
            ui.label("Counting the hexes…");
        }
        Aligning::Checking {
            lattice,
            is_counted,
        } => {
            let advice = if *is_counted {
                "The hexes have been counted. See that the violet grid lies on the picture's, and correct it if not."
            } else {
                "No printed grid could be made out. Say how many columns and rows the three hexes span."
            };
            ui.label(advice);
            correct(ui, lattice);
            is_taken = offer(ui, scope, *lattice, falling_off);
        }
    }
    if Button::new("Click the three again")
        .tip("Start the alignment afresh")
        .quiet()
        .icon(icons::UNDO)
        .clicked(ui)
    {
        *step = Aligning::START;
    }
    is_taken
}

fn ask_for_click(ui: &mut Ui, points: &mut Vec<Point>, problem: Option<&str>) {
    if let Some(problem) = problem {
        ui.colored_label(colors(ui).warning, problem);
    }
    let prompt = format!(
        "Click the centre of the {} hex.",
        CORNERS[points.len().min(2)]
    );
    ui.label(
        egui::RichText::new(prompt)
            .font(theme::bold(13.5))
            .color(colors(ui).accent),
    );
    sketch(ui, points.len());
    note(
        ui,
        "Take the outermost whole hexes of the map. The wheel zooms, and the right button pans.",
    );
    if !points.is_empty()
        && Button::new("Take back the last click")
            .tip("Click that hex again")
            .icon(icons::UNDO)
            .clicked(ui)
    {
        points.pop();
    }
}

/// A little map that shows which hex is meant.
fn sketch(ui: &mut Ui, done: usize) {
    let (_, frame) = ui.allocate_space(vec2(ui.available_width(), 150.0));
    let layout = sandtable_format::hex::Layout::default();
    let mut drawing = Drawing::default();
    let middle = layout
        .centre(Hex::new(3, 1))
        .midpoint(layout.centre(Hex::new(3, 2)))
        .to_vec2()
        - kurbo::Vec2::new(0.0, 0.43);
    for hex in (0..7).flat_map(|column| (0..4).map(move |row| Hex::new(column, row))) {
        let corner = [Hex::new(0, 0), Hex::new(6, 0), Hex::new(0, 3)]
            .iter()
            .position(|&corner| corner == hex);
        let fill = if corner == Some(done) {
            ink::ACCENT_TINT
        } else {
            ink::SHEET
        };
        drawing.plate(
            layout.outline(hex).map(|point| point - middle),
            fill,
            Pen::pixels(ink::SOFT_INK, 1.0),
        );
        if let Some(index) = corner {
            let face = sandtable_scene::Face::SansBold;
            drawing.text(
                format!("{}", index + 1),
                layout.centre(hex) - middle,
                face,
                0.9,
                ink::INK,
            );
        }
    }
    crate::canvas::paint_in(ui.painter(), &drawing, (11.2, 8.0), frame);
}

fn correct(ui: &mut Ui, lattice: &mut Lattice) {
    for (name, count) in [
        ("Columns", &mut lattice.columns),
        ("Rows", &mut lattice.rows),
    ] {
        labelled(ui, name, |ui| {
            *count = widgets::stepper(ui, name, *count, 2..=MAX_MAP_SIDE as i32).unwrap_or(*count)
        });
    }
    let layout = &mut lattice.layout;
    labelled(ui, "Hexes", |ui| {
        let choices = [
            (Orientation::Flat, "Flat top"),
            (Orientation::Pointy, "Pointy top"),
        ];
        widgets::choose(ui, ui.available_width(), &choices, &mut layout.orientation);
    });
    let (line, even, odd) = match layout.orientation {
        Orientation::Flat => ("2nd column", "Lower", "Higher"),
        Orientation::Pointy => ("2nd row", "To the right", "To the left"),
    };
    labelled(ui, line, |ui| {
        let choices = [(Shifted::Even, even), (Shifted::Odd, odd)];
        widgets::choose(ui, ui.available_width(), &choices, &mut layout.shifted);
    });
    if lattice.distortion() > 0.15 {
        ui.colored_label(
            colors(ui).warning,
            "With these numbers the picture would be stretched.",
        );
    }
}

/// True if one of the offers is taken.
fn offer(ui: &mut Ui, scope: &mut Scope, lattice: Lattice, falling_off: &mut FallingOff) -> bool {
    let ground = scope.project.ground();
    let Lattice {
        columns,
        rows,
        layout,
        ..
    } = lattice;
    let is_alike = (ground.columns, ground.rows, ground.layout) == (columns, rows, layout);
    ui.add_space(4.0);
    let name = if is_alike {
        "Use this alignment".into()
    } else {
        format!("Align, and make the map {columns} × {rows}")
    };
    falling_off.follow(ui, scope.project, lattice);
    let waiting = falling_off
        .is_busy()
        .then(|| "What would fall off is still being worked out.".into());
    let fits_map = Button::new(name)
        .tip("Lay the grid on the picture like this")
        .icon(icons::TICK)
        .primary()
        .unless(waiting)
        .clicked(ui);
    falling_off.show(ui, scope.project, lattice);
    let keep = Button::new(format!(
        "Align, and keep the map {} × {}",
        ground.columns, ground.rows
    ))
    .unless(
        (ground.layout != layout)
            .then(|| "The map's hexes are not laid out as the picture's are.".into()),
    );
    let is_taken = fits_map || (!is_alike && keep.clicked(ui));
    if is_taken {
        let resize = if fits_map {
            resize_to(scope.project, lattice)
        } else {
            None
        };
        scope.edit_file("Align the scan", move |edit, desk| {
            if let Some(resize) = resize {
                edit.resize(resize)?;
            }
            edit.set_layout(layout)?;
            desk.map.tracing.view = TracingView::Both;
            desk.notice = Some(Notice::done(
                "The scan is aligned. Next, type two labels, then paint.",
            ));
            edit.align_scan(lattice.alignment())
        });
    }
    is_taken
}

//! A piece of the map, a box or a counter, before and after a change.

use crate::canvas::{marks, paint, rect};
use crate::state::Camera;
use crate::theme::{color32, colors};
use egui::Ui;
use kurbo::{Point, Rect};
use sandtable_format::hex::Hex;
use sandtable_format::model::{BoxId, Color, Order, Reading, UnitId};
use sandtable_format::wording::{ChangeInWords, Subject};
use sandtable_scene::{COUNTER_SIZE, Counter, Detail, Drawing, Scenery, Sheet, ink};
use std::sync::Arc;

/// The widest stretch of the sheet that one picture shows, in its own units.
const WIDEST: f64 = 45.0;
/// Width to height.
const PROPORTION: f64 = 1.6;

/// A drawing, with the part of it that is to be shown.
pub struct Picture {
    drawing: Drawing,
    shows: Rect,
    is_on_paper: bool,
}

/// That of the pictures of a change. It is 0 for one that has none.
pub fn height(subject: &Subject) -> f32 {
    match subject {
        Subject::Hexes { .. } | Subject::Box(_) => 104.0,
        Subject::Counter(_) => 60.0,
        Subject::Value | Subject::Prose(_) | Subject::Rule(_) => 0.0,
    }
}

/// The pictures before and after a change, from the games before and after it.
pub fn pair(told: &ChangeInWords, games: [&Arc<Reading>; 2]) -> [Picture; 2] {
    match &told.subject {
        Subject::Hexes { before, after } => {
            let [earlier, later] = games;
            let centres = before
                .iter()
                .chain(after)
                .map(|&hex| later.ground.layout.centre(hex));
            let shows = around(centres.map(|centre| Rect::from_center_size(centre, (3.4, 3.4))));
            let unit = match told.path.words()[..] {
                ["scenarios", _, "setup", unit, ..] => Some(unit.into()),
                _ => None,
            };
            [
                rimmed(earlier, before, ink::ERROR, shows, unit.as_ref()),
                rimmed(later, after, ink::ACCENT, shows, unit.as_ref()),
            ]
        }
        Subject::Box(id) => boxes(games, id),
        Subject::Counter(id) => games.map(|game| faces(game, id)),
        Subject::Value | Subject::Prose(_) | Subject::Rule(_) => games.map(|_| Picture {
            drawing: Drawing::default(),
            shows: Rect::ZERO,
            is_on_paper: false,
        }),
    }
}

/// Some hexes with a rim round them and, if its set-up is what changes, a unit in the first.
fn rimmed(
    game: &Arc<Reading>,
    hexes: &[Hex],
    rim: Color,
    shows: Rect,
    unit: Option<&UnitId>,
) -> Picture {
    let mut drawing = ground(game, hexes, shows, unit);
    let hexes = hexes.iter().copied().collect();
    marks::rim(&mut drawing, game.ground.layout, &hexes, rim);
    Picture::on_paper(drawing, shows)
}

/// Both pictures show the same part of the sheet, so that a box is seen to move.
fn boxes(games: [&Arc<Reading>; 2], id: &BoxId) -> [Picture; 2] {
    let sheets = games.map(|game| Sheet::new(game.clone(), None));
    let sites = sheets.iter().filter_map(|sheet| sheet.boxes.get(id));
    let shows = around(sites.map(|site| site.rect.inflate(0.5, 0.5)));
    sheets.map(|sheet| {
        let mut drawing = Drawing::default();
        sheet.draw_tracks(&mut drawing, sheet.paper, Detail::Full, |_, _| false);
        Picture::on_paper(drawing, shows)
    })
}

fn around(parts: impl Iterator<Item = Rect>) -> Rect {
    let all = parts
        .reduce(|all, part| all.union(part))
        .unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0));
    let width = all.width().max(all.height() * PROPORTION).min(WIDEST);
    Rect::from_center_size(all.center(), (width, width / PROPORTION))
}

fn ground(game: &Arc<Reading>, hexes: &[Hex], shows: Rect, unit: Option<&UnitId>) -> Drawing {
    let scenery = Scenery::new(game.clone());
    let detail = if shows.width() < 20.0 {
        Detail::Near
    } else {
        Detail::Plain
    };
    // The frame may be of another shape than what it is to show.
    let mut drawing = scenery.draw(
        shows.inflate(shows.width() * 0.4, shows.height() * 0.4),
        detail,
    );
    scenery.draw_names(&mut drawing, shows, detail);
    if let Some(unit) = unit
        && let Some(counter) = Counter::of(&game.game, unit, 1, Order::Good)
        && let Some(&hex) = hexes.first()
    {
        counter.draw(&mut drawing, game.ground.layout.centre(hex), detail);
    }
    drawing
}

/// The front of a counter and, if it has one, its back.
fn faces(game: &Reading, id: &UnitId) -> Picture {
    let mut drawing = Drawing::default();
    let pitch = COUNTER_SIZE + 0.12;
    let steps = game
        .game
        .units
        .get(id)
        .map_or(0, |unit| unit.steps().min(2));
    for step in 1..=steps {
        if let Some(counter) = Counter::of(&game.game, id, step, Order::Good) {
            let centre = Point::new((f64::from(step) - 0.5) * pitch, pitch / 2.0);
            counter.draw(&mut drawing, centre, Detail::Full);
        }
    }
    Picture {
        drawing,
        shows: Rect::new(0.0, 0.0, 2.0 * pitch, pitch),
        is_on_paper: false,
    }
}

impl Picture {
    fn on_paper(drawing: Drawing, shows: Rect) -> Self {
        Self {
            drawing,
            shows,
            is_on_paper: true,
        }
    }

    /// Paints it at the left of a cell. `name` is for screen readers.
    pub fn show(&self, ui: &Ui, cell: egui::Rect, name: &str) {
        let widest = cell.height()
            * if self.is_on_paper {
                PROPORTION as f32
            } else {
                2.0
            };
        let frame = cell.with_max_x(cell.right().min(cell.left() + widest));
        let response = ui.interact(frame, ui.scope_id().with(name), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
        let painter = ui.painter().with_clip_rect(frame);
        if self.is_on_paper {
            painter.rect_filled(frame, 0, color32(ink::SHEET));
        }
        paint(
            &painter,
            &self.drawing,
            Camera::showing(self.shows, rect(frame)),
        );
        if self.is_on_paper {
            painter.rect_stroke(frame, 0, (1.0, colors(ui).line), egui::StrokeKind::Inside);
        }
    }
}
